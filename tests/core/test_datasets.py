import gzip
import struct

import numpy as np
import pytest
from tensorglot.core import datasets
from tensorglot.core.formats import FormatError

IMAGES = np.arange(5 * 28 * 28).astype(np.uint8).reshape(5, 28, 28)
LABELS = np.array([3, 1, 4, 1, 5], np.uint8)


def idx(array):
    return struct.pack(f">I{array.ndim}I", 0x800 + array.ndim, *array.shape) + array.tobytes()


def write(folder, images, labels, part="train", joint="-", ending=""):
    (folder / f"{part}-images{joint}idx3-ubyte{ending}").write_bytes(images)
    (folder / f"{part}-labels{joint}idx1-ubyte{ending}").write_bytes(labels)


def test_digits_are_the_published_ones():
    images, labels = datasets.digits()
    assert (images.shape, images.dtype, labels.dtype) == ((1797, 8, 8), np.uint8, np.int64)
    assert (images.max(), images.sum()) == (16, 561718)
    assert images[0, 0].tolist() == [0, 0, 5, 13, 9, 1, 0, 0]
    assert np.bincount(labels).tolist() == [178, 182, 177, 183, 181, 182, 181, 179, 174, 180]


def test_each_call_gives_its_own_digits():
    datasets.digits()[0][:] = 0
    assert datasets.digits()[0].any()


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(("part", "joint", "ending"), [("train", "-", ""), ("t10k", ".", ".gz")])
def test_mnist_is_read_by_content(tmp_path, pack, part, joint, ending):
    write(tmp_path, pack(idx(IMAGES)), pack(idx(LABELS)), part, joint, ending)
    images, labels = datasets.mnist(tmp_path, train=part == "train")
    np.testing.assert_array_equal(images, IMAGES, strict=True)
    np.testing.assert_array_equal(labels, LABELS.astype(np.int64), strict=True)


@pytest.mark.parametrize(
    ("images", "message"),
    [
        (idx(IMAGES)[:-1], "truncated"),
        (gzip.compress(idx(IMAGES))[:-20], "truncated"),
        (gzip.compress(idx(IMAGES)[:-1]), "truncated"),
        (gzip.compress(idx(IMAGES))[:-8] + bytes(8), "damaged"),
        (gzip.compress(struct.pack(">4I", 0x803, 2**31, 28, 28)), "declares"),
        (idx(IMAGES) + b"\0", "more data"),
        (idx(LABELS), "3-D array"),
        (idx(IMAGES[:4]), "4 images but 5 labels"),
        (b"<!DOCTYPE html><title>403</title>", "HTML page"),
    ],
    ids=range(9),
)
def test_bad_mnist_files_are_explained(tmp_path, images, message):
    write(tmp_path, images, idx(LABELS))
    with pytest.raises(FormatError, match=message):
        datasets.mnist(tmp_path)


def test_a_missing_mnist_file_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="train-images-idx3-ubyte"):
        datasets.mnist(tmp_path)
