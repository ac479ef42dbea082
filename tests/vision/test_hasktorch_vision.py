import itertools

import numpy as np
import pytest
from PIL import Image
from tensorglot.frontends import functional as F
from tensorglot.frontends.functional import Vision as V


def array(image):
    return np.asarray(V.fromDynImage(image))[0]


def black(png):
    return V.centerCrop(20, 10, V.readImageAsRGB8WithScaling(png, 1, 1, False)[0])


@pytest.mark.parametrize("write", [V.writePng, V.writeBitmap])
def test_files_come_back(write, png, pixels):
    t = V.readImageAsRGB8(png)
    assert F.shape(V.hwc2chw(t)) == [1, 3, 12, 18]
    for given, kind, channels in ((V.chw2hwc(V.hwc2chw(t)), V.RGB8, 3), (t[0, :, :, 0], V.Y8, 1)):
        write(png, given)
        back, found = V.readImage(png)
        assert found is kind
        np.testing.assert_array_equal(back, pixels[None, ..., :channels], strict=True)
    for wrong in (F.toType(F.Float, t), V.hwc2chw(t)):
        with pytest.raises(F.RunFailure, match="expected UInt8"):
            write(png, wrong)


def test_sixteen_bits_are_kept(png):
    Image.fromarray(np.array([[1, 65535]], np.uint16)).save(png)
    t, kind = V.readImage(png)
    assert (F.asValue(t), F.dtype(t), kind) == ([[[[1], [65535]]]], F.Int32, V.Y16)


def test_resizing_takes_the_nearest_pixels(png, pixels):
    def scaled(*arguments):
        return np.asarray(V.readImageAsRGB8WithScaling(png, *arguments)[1])[0]

    np.testing.assert_array_equal(scaled(6, 24, False), pixels[:, ::3].repeat(2, 0))
    np.testing.assert_array_equal(scaled(6, 9, True), np.pad(pixels[::3, ::3], [(2, 3), (0, 0), (0, 0)]))
    np.testing.assert_array_equal(scaled(11, 6, True), np.pad(pixels[::2, ::2], [(0, 0), (1, 1), (0, 0)]))


def test_cropping_pads_what_is_too_small(png, pixels):
    image = V.centerCrop(5, 15, V.readImageAsRGB8WithScaling(png, 18, 12, False)[0])
    assert (image.imageWidth, image.imageHeight) == (5, 15)
    np.testing.assert_array_equal(array(image), np.pad(pixels[:, 6:11], [(1, 2), (0, 0), (0, 0)]))


def test_drawing(png):
    def marked(colour):
        return np.argwhere((array(image) == colour).all(-1)).tolist()

    image = black(png)
    before = V.fromDynImage(image)
    V.drawLine(4, 2, 0, 0, (1, 2, 3), image)
    assert marked((1, 2, 3)) == [[1, 1], [1, 2], [2, 3], [2, 4]]
    V.drawRect(17, 7, 19, 30, (4, 5, 6), image)
    assert marked((4, 5, 6)) == [[7, 17], [7, 18], [7, 19], [8, 17], [8, 19], [9, 17], [9, 19]]
    V.drawString(" -", 0, 0, (7, 7, 7), (8, 8, 8), image)
    assert marked((7, 7, 7)) == [[3, column] for column in range(9, 14)]
    assert len(marked((8, 8, 8))) == 2 * 64 - 5
    np.testing.assert_array_equal(before, V.fromImages([black(png)]))


def test_mnist(mnist):
    folder, images, labels = mnist
    train, test = V.initMnist(folder)
    assert (V.length(test), V.getLabel(train, 2), F.shape(V.getImage(train, 0))) == (5, 4, [784])
    expected = images[[4, 0]].reshape(2, 784).astype(np.float32)
    np.testing.assert_array_equal(V.getImages(2, 784, train, [4, 0, 1]), expected, strict=True)
    batches = V.MNIST(batchSize=2, mnistData=train)
    assert [F.asValue(y) for _, y in batches.streamSamples(0)] == [labels[:2], labels[2:4]]
    assert len([*F.streamFromMap(F.datasetOpts(1), batches)[0]]) == 2
    with pytest.raises(F.RunFailure):
        batches.getItem(2)
    indexes = V.randomIndexes(5)
    assert indexes[3:60] == list(itertools.islice(V.randomIndexes(5), 3, 60))
    assert {*indexes[:60]} == {*range(5)}
    assert F.asValue(V.getLabels(3, train, indexes)) == [labels[at] for at in indexes[:3]]


def test_dispImage(capsys):
    V.dispImage(F.asTensor([[float(column >= 14) for column in range(28)]] * 28))
    assert capsys.readouterr().out == "       @@@@@@@\n" * 14
