import numpy as np
import pytest
from PIL import Image, ImageEnhance, ImageOps
from scipy import ndimage
from tensorglot.frontends import indexer as ts
from tensorglot.frontends.indexer import vision
from tensorglot.frontends.indexer.vision import aug


def tensor(pixels):
    planes = pixels.transpose(2, 0, 1)
    return ts.MustOfSlice(planes.ravel()).MustView(list(planes.shape))


def array(x):
    return np.asarray(x).transpose(1, 2, 0)


def test_saving_and_loading(tmp_path, pixels):
    for name in ("a.png", "b.BMP", "no suffix"):
        assert vision.Save(tensor(pixels).MustTotype(ts.Float).MustUnsqueeze(0), tmp_path / name) is None
        np.testing.assert_array_equal(array(vision.MustLoad(tmp_path / name)), pixels, strict=True)
    assert "1 to 4 channels" in str(vision.Save(ts.MustZeros([2, 3, 4, 4]), tmp_path / "c.png"))
    assert not (tmp_path / "c.png").exists()


def test_enlarging_is_catmull_rom(pixels):
    dull = pixels // 2 + 64
    expected = np.asarray(Image.fromarray(dull).resize((40, 25), Image.Resampling.BICUBIC), int)
    assert abs(array(vision.MustResize(tensor(dull), 40, 25)) - expected)[4:-4, 4:-4].max() <= 1


def test_shrinking_is_mitchell_even_at_the_same_size():
    spike = np.array([[[0], [0], [180], [0], [0]]], np.uint8)
    assert vision.MustResize(tensor(spike), 5, 1).Vals() == [0, 10, 160, 10, 0]
    assert "empty" in str(vision.Resize(tensor(spike), 0, 1)[1])


def test_keeping_the_ratio_crops_the_middle(png, pixels):
    expected = array(vision.MustResize(tensor(pixels), 9, 6))[:, 1:7]
    np.testing.assert_array_equal(array(vision.MustLoadAndResize(png, 6, 6)), expected)


def test_imagenet(png, pixels):
    net = vision.NewImageNet()
    x = net.MustLoadImage(png)
    expected = (pixels / 255 - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]
    np.testing.assert_allclose(array(x), expected, atol=1e-6)
    assert abs(array(net.MustUnNormalize(x)) - pixels.astype(int)).max() <= 1
    scores = ts.MustZeros([1, 1000])
    scores[0, 105], scores[0, 1] = 0.5, 0.25
    assert [(each.Pvalue, each.Label[:5]) for each in net.Top(scores, 2)] == [(0.5, "koala"), (0.25, "goldf")]
    assert len(net.Classes()) == net.ClassCount()
    with pytest.raises(ts.Error, match="1000 scores"):
        net.Top(ts.MustZeros([2, 1000]), 1)


def test_folders(classes):
    assert vision.MustLoadDir(classes / "train" / "ants", 3, 2).Vals() == [10] * 18 + [20] * 18
    data = vision.NewImageNet().MustLoadFromDir(classes)
    assert (data.TrainImages.MustSize(), data.TestLabels.Vals(), data.Labels) == (
        [3, 3, 224, 224],
        [0, 0, 1],
        2,
    )
    (classes / "val" / "bees" / "c.JPEG").unlink()
    assert "no picture files" in str(vision.NewImageNet().LoadFromDir(classes)[1])


def test_cifar(cifar):
    folder, images = cifar
    data = vision.CFLoadDir(folder)
    np.testing.assert_allclose(data.TrainImages, images[1:].reshape(10, 3, 32, 32) / 255, rtol=1e-6)
    assert (data.TestLabels.Vals(), data.Labels) == ([0, 9], 10)


def test_each_picture_of_a_batch_gets_its_own_draws():
    ts.ManualSeed(0)
    one = np.arange(1, 33, dtype=np.float32).reshape(2, 4, 4)
    batch = ts.MustOfSlice(np.tile(one.ravel(), 80)).MustView([80, 2, 4, 4])

    def kinds(x):
        return {each.tobytes() for each in np.asarray(x)}

    assert kinds(vision.RandomFlip(batch)) == {one.tobytes(), one[..., ::-1].tobytes()}
    padded = np.pad(one, [(0, 0), (1, 1), (1, 1)], "reflect")
    shifts = {padded[:, i : i + 4, j : j + 4].tobytes() for i in range(3) for j in range(3)}
    assert kinds(vision.RandomCrop(batch, 1)) == shifts
    cut = vision.Augmentation(batch, False, 0, 3)
    assert len(kinds(cut)) == 4
    assert {*(np.asarray(cut) == 0).sum((1, 2, 3))} == {18}


def transformed(pixels, *options):
    transformer, err = aug.Compose(*options)
    assert err is None
    return array(transformer.Transform(tensor(pixels)))


def _enhanced(kind):
    return lambda image: kind(image).enhance(1.5)


def _blurred(image):
    return ndimage.gaussian_filter(np.asarray(image, float), 1, radius=(1, 2), axes=(0, 1), mode="mirror")


@pytest.mark.parametrize(
    ("option", "reference", "slack"),
    [
        (aug.WithRandomHFlip(1), ImageOps.mirror, 0),
        (aug.WithRandomVFlip(1), ImageOps.flip, 0),
        (aug.WithRandomInvert(1), ImageOps.invert, 0),
        (aug.WithRandomInvert(0), lambda image: image, 0),
        (aug.WithRandomEqualize(1), ImageOps.equalize, 0),
        (aug.WithRandomAutocontrast(1), ImageOps.autocontrast, 1),
        (aug.WithRandomSolarize(aug.WithSolarizePvalue(1)), ImageOps.solarize, 0),
        (aug.WithRandomPosterize(aug.WithPosterizePvalue(1)), lambda image: ImageOps.posterize(image, 4), 0),
        (aug.WithRandomGrayscale(1), lambda image: image.convert("L").convert("RGB"), 1),
        (aug.WithColorJitter(aug.WithColorBrightness([1.5, 1.5])), _enhanced(ImageEnhance.Brightness), 1),
        (aug.WithColorJitter(aug.WithColorContrast([1.5, 1.5])), _enhanced(ImageEnhance.Contrast), 1),
        (aug.WithColorJitter(aug.WithColorSaturation([1.5, 1.5])), _enhanced(ImageEnhance.Color), 1),
        (aug.WithColorJitter(aug.WithColorHue([1 / 3, 1 / 3])), lambda image: np.roll(image, 1, 2), 0),
        (
            aug.WithRandomAdjustSharpness(aug.WithSharpnessPvalue(1), aug.WithSharpnessFactor(1.5)),
            _enhanced(ImageEnhance.Sharpness),
            1,
        ),
        (aug.WithGaussianBlur([5, 3], [1]), _blurred, 0.51),
        (aug.WithRotate(90), lambda image: image.rotate(90), 0),
        (aug.WithRandRotate(180, 180), lambda image: image.rotate(180), 0),
        (aug.WithRandomAffine(), lambda image: image, 0),
        (
            aug.WithRandomAffine(aug.WithAffineDegree([20, 20]), aug.WithAffineFillValue([1, 0, 0])),
            lambda image: image.rotate(-20, fillcolor="red"),
            0,
        ),
        (aug.WithRandomPerspective(aug.WithPerspectivePvalue(1), aug.WithPerspectiveScale(0)), np.asarray, 0),
        (aug.WithCenterCrop([4, 7]), lambda image: image.crop((8, 10, 15, 14)), 0),
        (
            aug.WithRandomCrop([26, 26], [1] * 4, False, "constant"),
            lambda image: ImageOps.expand(image, 1),
            0,
        ),
        (aug.WithNormalize(aug.WithNormalizeStd([2])), lambda image: np.asarray(image) // 2, 1),
    ],
)
def test_a_step_against_pillow(option, reference, slack):
    pixels = np.random.default_rng(0).integers(30, 200, (24, 24, 3), np.uint8)
    expected = np.asarray(reference(Image.fromarray(pixels)), float)
    np.testing.assert_allclose(transformed(pixels, option), expected, rtol=0, atol=slack)


def test_random_steps():
    ts.ManualSeed(0)
    white = np.full((20, 30, 3), 255, np.uint8)
    options = aug.WithCutoutPvalue(1), aug.WithCutoutScale([0.06, 0.06]), aug.WithCutoutRatio([4, 4])
    rows, columns = np.nonzero(transformed(white, aug.WithRandomCutout(*options))[..., 0] == 0)
    assert (len({*rows}), len({*columns})) == (12, 3)
    slanted = transformed(white, aug.WithRandomPerspective(aug.WithPerspectivePvalue(1)))
    assert slanted[5:15, 8:22].all() and not slanted.all()
    assert transformed(white, aug.WithRandomCrop([25, 5], None, True, "replicate")).shape == (25, 5, 3)
    assert aug.OneOf(0, aug.WithResize(1, 1)) is None


def test_zooming(pixels):
    padded = np.pad(pixels, [(3, 3), (4, 4), (0, 0)], "reflect")
    expected = array(vision.MustResize(tensor(padded), 18, 12))
    np.testing.assert_array_equal(transformed(pixels, aug.WithZoomOut(0.5)), expected)
    ts.ManualSeed(0)  # whose first draw is below 0.5
    expected = array(vision.MustResize(tensor(pixels[3:9, 4:14]), 18, 12))
    np.testing.assert_array_equal(transformed(pixels, aug.WithZoomIn(0.5)), expected)


def test_the_order_is_fixed(pixels):
    options = aug.WithCenterCrop([2, 2]), None, aug.OneOf(1, aug.WithResize(5, 7))
    assert transformed(pixels, *options).shape == (2, 2, 3)


@pytest.mark.parametrize(
    "call",
    [
        lambda: aug.WithRandomHFlip(2),
        lambda: aug.WithGaussianBlur([4], [1]),
        lambda: aug.WithColorHue([0.6]),
        lambda: aug.MustRotate(ts.MustZeros([3, 2, 2]), float("nan")),
        lambda: vision.MustResize(ts.MustZeros([3, 2, 2]), 10**7, 10**7),
        lambda: aug.WithAffineShear([1]),
        lambda: aug.WithAffineMode("cubic"),
        lambda: aug.WithRandomCutout(aug.WithPosterizeBits(1)),
        lambda: aug.MustCompose().Transform(ts.MustZeros([3, 2, 2])),
        lambda: vision.RandomCutout(ts.MustZeros([1, 3, 2, 2]), 3),
    ],
)
def test_refusals(call):
    with pytest.raises(ts.Error):
        call()
