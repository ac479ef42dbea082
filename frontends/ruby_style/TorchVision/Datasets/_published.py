"""MNIST, its relatives and CIFAR, in the folders where torchvision-ruby keeps them."""

from pathlib import Path
from typing import Any, ClassVar

from .....core import datasets, dtypes, ops
from .....core.formats import weights
from ...._boundary import file_errors
from ..._dialect import Error
from ..._native import method
from ..._tensor import Tensor
from .._image import FilePath, image_from_array
from ._base import Transform, VisionDataset
from ._downloads import fetch, unpack


class _Published(VisionDataset):
    data: Any
    targets: Any

    @method
    def __init__(
        self,
        root: FilePath,
        *,
        train: bool = True,
        download: bool = False,
        transform: Transform = None,
        target_transform: Transform = None,
    ) -> None:
        super().__init__(root, transform=transform, target_transform=target_transform)
        self.train = train
        with file_errors():
            if not self._has_read():
                if download:
                    self.download()
                if not self._has_read():
                    raise Error("Dataset not found. You can use download: true to download it")

    def _has_read(self) -> bool:
        try:
            self.data, self.targets = self._read()
        except FileNotFoundError:
            return False
        return True

    def _read(self) -> tuple[Any, Any]:
        raise NotImplementedError

    def download(self) -> None:
        """Fetch the files that are missing, and check them against their published digests."""
        raise NotImplementedError

    def __getitem__(self, index: int) -> list[Any]:
        at = self._position(index)
        return self._item(image_from_array(self.data[at]), int(self.targets[at]))

    def size(self) -> int:
        """How many pictures there are."""
        return len(self.data)


class MNIST(_Published):
    """Handwritten digits, from the four files in `root/MNIST/raw`. `data` and `targets` are uint8 tensors."""

    _NAME, _MIRROR = "MNIST", "https://ossci-datasets.s3.amazonaws.com/mnist/"
    _FILES = ("train-images-idx3", "train-labels-idx1", "t10k-images-idx3", "t10k-labels-idx1")
    _DIGESTS: ClassVar[tuple[str, ...]] = (
        "440fcabf73cc546fa21475e81ea370265605f56be210a4024d2ca8f203523609",
        "3552534a0a558bbed6aed32b30c495cca23d567ec52cac8be1a0730e8010255c",
        "8d422c7b0a1c1c79245a5bcf07fe86e33eeafee792b84584aec276f5a2dbc4e6",
        "f7ae60f92e00ec6debd23a6088c31dbd2371eca3ffa0defaefb259924204aec6",
    )

    def raw_folder(self) -> str:
        """Where the files are, gzipped or not."""
        return str(Path(self.root, self._NAME, "raw"))

    def processed_folder(self) -> str:
        """Where torchvision-ruby saves `training.pt` and `test.pt`, which are read if they are there."""
        return str(Path(self.root, self._NAME, "processed"))

    def _read(self) -> tuple[Any, Any]:
        saved = Path(self.processed_folder(), "training.pt" if self.train else "test.pt")
        if not saved.is_file():
            images, labels = datasets.mnist(self.raw_folder(), self.train)
            return ops.from_data(Tensor, images), ops.from_data(Tensor, labels, dtypes.uint8)
        match weights.load_value(Tensor, saved):
            case Tensor() as images, Tensor() as labels if labels.shape == images.shape[:-2] != []:
                return images, labels
        raise Error(f"{saved} does not hold images and their labels")

    @method
    def download(self) -> None:
        """Fetch the files that are missing, and check them against their published digests."""
        for stem, digest in zip(self._FILES, self._DIGESTS):
            fetch(self._MIRROR, Path(self.raw_folder(), f"{stem}-ubyte.gz"), digest)


class FashionMNIST(MNIST):
    """Zalando's pictures of clothes, laid out as `MNIST` is, in `root/FashionMNIST/raw`."""

    _NAME, _MIRROR = "FashionMNIST", "http://fashion-mnist.s3-website.eu-central-1.amazonaws.com/"
    _DIGESTS = (
        "3aede38d61863908ad78613f6a32ed271626dd12800ba2636569512369268a84",
        "a04f17134ac03560a47e3764e11b92fc97de4d1bfaf8ba1a3aa29af54cc90845",
        "346e55b948d973a97e58d2351dde16a484bd415d4595297633bb08f03db6a073",
        "67da17c76eaffca5446c3361aaab5c3cd6d1c2608764d35dfb1850b086bf8dd5",
    )


class KMNIST(MNIST):
    """Cursive Japanese characters, laid out as `MNIST` is, in `root/KMNIST/raw`."""

    _NAME, _MIRROR = "KMNIST", "https://codh.rois.ac.jp/kmnist/dataset/kmnist/"
    _DIGESTS = (
        "51467d22d8cc72929e2a028a0428f2086b092bb31cfb79c69cc0a90ce135fde4",
        "e38f9ebcd0f3ebcdec7fc8eabdcdaef93bb0df8ea12bee65224341c8183d8e17",
        "edd7a857845ad6bb1d0ba43fe7e794d164fe2dce499a1694695a792adfac43c5",
        "20bb9a0ef54c7db3efc55a92eef5582c109615df22683c380526788f98e42a1c",
    )


class CIFAR10(_Published):
    """Small photographs, from `root/cifar-10-batches-bin`. `data` is an array of n x 32 x 32 x 3."""

    _MIRROR, _ARCHIVE = "https://www.cs.toronto.edu/~kriz/", "cifar-10-binary.tar.gz"
    _DIGEST = "c4a38c50a1bc5f3a1c5537f2155ab9d68f9f25eb1ed8d9ddda3db29a59bca1dd"
    _reader = staticmethod(datasets.cifar10)

    def _read(self) -> tuple[Any, Any]:
        images, labels = self._reader(self.root, self.train)
        return images.transpose(0, 2, 3, 1), labels.tolist()

    @method
    def download(self) -> None:
        """Fetch the archive if it is missing, check it against its published digest, and unpack it."""
        fetch(self._MIRROR, Path(self.root, self._ARCHIVE), self._DIGEST)
        unpack(Path(self.root, self._ARCHIVE))


class CIFAR100(CIFAR10):
    """`CIFAR10` with 100 classes, from `root/cifar-100-binary`."""

    _ARCHIVE = "cifar-100-binary.tar.gz"
    _DIGEST = "58a81ae192c23a4be8b1804d68e518ed807d710a4eb253b1f2a199162a40d8ec"
    _reader = staticmethod(datasets.cifar100)
