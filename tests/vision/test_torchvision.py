import functools
import hashlib
import http.server
import tarfile
import threading

import numpy as np
import pytest
from PIL import Image
from tensorglot.frontends import ruby_style as Torch
from tensorglot.frontends.ruby_style import TorchVision
from tensorglot.frontends.ruby_style.TorchVision import Datasets, Models, Transforms, Utils
from tensorglot.frontends.ruby_style.TorchVision.Transforms import F


def test_a_picture_becomes_a_normalised_tensor(png, pixels):
    prepare = Transforms.Compose([Transforms.ToTensor(), Transforms.Normalize([0.5], [1, 2, 4])])
    expected = ((pixels / 255 - 0.5) / [1, 2, 4]).transpose(2, 0, 1)
    for given in (TorchVision.Image.new_from_file(png), pixels, Image.fromarray(pixels)):
        np.testing.assert_allclose(prepare.call(given), expected, atol=1e-6)
    assert F.to_tensor(np.array([[1, 2, 3], [4, 5, 6]])).to_a() == [[[1, 2, 3], [4, 5, 6]]]


def test_normalising_in_place_and_its_refusals():
    x = Torch.full([2, 1, 1], 9.0)
    assert (F.normalize(x, [3], [3]).to_a(), x.sum().item()) == ([[[2]], [[2]]], 18)
    assert (F.normalize(x, [3], [3], inplace=True) is x, x.sum().item()) == (True, 4)
    with pytest.raises(Torch.ArgumentError, match="division by zero"):
        F.normalize(x, [0], [0])
    with pytest.raises(Torch.Error, match="mean has 3 values"):
        F.normalize(x, [0, 0, 0], [1])


def test_crops_and_flips(pixels):
    image, x = Utils.image_from_array(pixels), Torch.from_numo(pixels.transpose(2, 0, 1))
    for change, expected in [
        (Transforms.RandomHorizontalFlip(p=1), pixels[:, ::-1]),
        (Transforms.RandomVerticalFlip(p=1), pixels[::-1]),
        (Transforms.RandomVerticalFlip(p=0), pixels),
        (lambda img: F.crop(img, 5, 4, 3, 2), pixels[5:8, 4:6]),
        (Transforms.CenterCrop(5), pixels[4:9, 7:12]),
        (Transforms.CenterCrop([15, 2]), np.pad(pixels[:, 8:10], [(1, 2), (0, 0), (0, 0)])),
    ]:
        np.testing.assert_array_equal(change(image), expected)
        assert change(Image.fromarray(pixels)).tobytes() == expected.tobytes()
        np.testing.assert_array_equal(change(x), expected.transpose(2, 0, 1))


def test_resizing_is_lanczos(pixels):
    large = pixels.repeat(3, 0).repeat(3, 1) // 2 + 64
    image = Utils.image_from_array(large)
    assert (F.resize(image, 25).size(), F.resize(image, [7, 9]).size()) == ([37, 25], [7, 9])
    expected = np.asarray(Image.fromarray(large).resize((37, 25), Image.Resampling.LANCZOS), int)
    assert abs(np.asarray(F.resize(image, 25)) - expected)[3:-3, 3:-3].max() <= 1


def test_random_crops_follow_the_seed_and_their_bounds(pixels):
    image, crop = Utils.image_from_array(pixels), Transforms.RandomResizedCrop(4)
    Torch.manual_seed(0)
    boxes = [crop.params(image, [0.3, 0.5], [1, 2]) for _ in range(20)]
    assert all(i + h <= 12 and j + w <= 18 and 54 <= h * w <= 120 and h <= w for i, j, h, w in boxes)
    Torch.manual_seed(0)
    assert crop.params(image, [0.3, 0.5], [1, 2]) == boxes[0] != boxes[1]
    assert crop.params(image, [9, 9], [1, 1]) == [0, 3, 12, 12]
    assert crop(image).size() == [4, 4]


def test_grids(tmp_path):
    x = Torch.arange(1.0, 4).view(3, 1, 1, 1)
    rows = [[9] * 5, [9, 1, 9, 2, 9], [9] * 5, [9, 3, 9, 9, 9], [9] * 5]
    assert Utils.make_grid(x, nrow=2, padding=1, pad_value=9).to_a() == [rows] * 3
    assert Utils.make_grid(Torch.ones(2, 5)).shape == [3, 2, 5]
    each = Utils.make_grid(
        [Torch.tensor([[[0.0, n]]]) for n in (1, 5)], padding=0, normalize=True, scale_each=True
    )
    np.testing.assert_allclose(each[0], [[0, 1, 0, 1]], atol=1e-4)
    Utils.save_image(x, tmp_path / "grid.png", padding=0, normalize=True, range=[0, 2.5])
    assert np.asarray(Image.open(tmp_path / "grid.png"))[..., 0].tolist() == [[102, 204, 255]]


def test_mnist(mnist, tmp_path):
    _, images, labels = mnist
    data = Datasets.MNIST(tmp_path, transform=Transforms.ToTensor(), target_transform=lambda y: y + 1)
    assert (data.size(), data.data.shape, data.targets.to_a()) == (5, [5, 28, 28], labels)
    x, y = Torch.Utils.Data.DataLoader(data, batch_size=2).first()
    np.testing.assert_allclose(x, images[:2, None] / 255, rtol=1e-6)
    assert y.to_a() == [4, 2]
    with pytest.raises(Torch.Error, match="index 5 is out of range"):
        data[5]
    with pytest.raises(
        TorchVision.Error, match=r"^Dataset not found. You can use download: true to download it$"
    ):
        Datasets.KMNIST(tmp_path)
    (processed := tmp_path / "KMNIST" / "processed").mkdir(parents=True)
    Torch.save([data.data, data.targets], processed / "training.pt")
    assert Datasets.KMNIST(tmp_path)[-1][1] == 5


def test_cifar(cifar, tmp_path):
    folder, images = cifar
    data = Datasets.CIFAR10(tmp_path)
    assert (data.data.shape, data.targets[:4]) == ((10, 32, 32, 3), [1, 9, 2, 9])
    np.testing.assert_array_equal(data[2][0], images[2, 0].transpose(1, 2, 0))
    (tmp_path / "cifar-100-binary").mkdir()
    (tmp_path / "cifar-100-binary" / "test.bin").write_bytes(bytes([3, 49]) + bytes(3072))
    assert Datasets.CIFAR100(tmp_path, train=False).targets == [49]
    for contents, reason in ((bytes(3000), "truncated"), (bytes([10]) * 3073, "label 10")):
        (folder / "test_batch.bin").write_bytes(contents)
        with pytest.raises(Torch.Error, match=rf"test_batch\.bin.*{reason}"):
            Datasets.CIFAR10(tmp_path, train=False)


def test_image_folders(classes):
    data = Datasets.ImageFolder(classes / "train", transform=lambda image: np.asarray(image)[0, 0].tolist())
    assert (data.classes, data.to_a()) == (["ants", "bees"], [[[10] * 3, 0], [[20] * 3, 0], [[30] * 3, 1]])
    assert Datasets.ImageFolder(classes / "val", is_valid_file=lambda path: path.endswith("G")).targets == [
        0,
        1,
    ]
    with pytest.raises(Torch.Error, match="Found 0 files in subfolders"):
        Datasets.ImageFolder(classes)


@pytest.fixture
def mirror(tmp_path):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def _digest(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def test_downloads_are_checked(mnist, cifar, mirror, tmp_path, monkeypatch):
    monkeypatch.setattr(Datasets.MNIST, "_MIRROR", f"{mirror}MNIST/raw/")
    with pytest.raises(Torch.Error, match="Bad hash"):
        Datasets.MNIST(tmp_path / "new", download=True)
    assert not [*(tmp_path / "new/MNIST/raw").iterdir()]
    digests = [_digest(mnist[0] / f"{stem}-ubyte.gz") for stem in Datasets.MNIST._FILES]
    monkeypatch.setattr(Datasets.MNIST, "_DIGESTS", digests)
    assert Datasets.MNIST(tmp_path / "new", download=True).targets.to_a() == mnist[2]

    with tarfile.open(path := tmp_path / "cifar-10-binary.tar.gz", "w:gz") as archive:
        archive.add(cifar[0], cifar[0].name)
    monkeypatch.setattr(Datasets.CIFAR10, "_MIRROR", mirror)
    monkeypatch.setattr(Datasets.CIFAR10, "_DIGEST", _digest(path))
    assert Datasets.CIFAR10(tmp_path / "new", train=False, download=True).targets == [0, 9]


def test_pretrained_weights_come_through_the_hub(mirror, tmp_path, monkeypatch):
    monkeypatch.setattr(Models._weights, "_PUBLISHED_AT", mirror)
    monkeypatch.setenv("TORCH_HOME", str(tmp_path / "home"))
    net = Models.ResNet18(num_classes=2)
    assert (len(net.modules()), len(net.parameters())) == (68, 62)
    Torch.save(net.state_dict(), tmp_path / "resnet18-f37072fd.pth")
    assert Models.ResNet18(pretrained=True, num_classes=2).fc.weight.equal(net.fc.weight)
