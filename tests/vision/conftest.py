import gzip
import struct

import numpy as np
import pytest
from PIL import Image


@pytest.fixture
def pixels():
    return np.random.default_rng(0).integers(0, 256, (12, 18, 3), np.uint8)


@pytest.fixture
def png(tmp_path, pixels):
    Image.fromarray(pixels).save(tmp_path / "picture.png")
    return tmp_path / "picture.png"


@pytest.fixture
def mnist(tmp_path):
    """A folder, and the images and labels that both its parts have."""
    images = np.random.default_rng(1).integers(0, 256, (5, 28, 28), np.uint8)
    labels = np.array([3, 1, 4, 1, 5], np.uint8)
    (folder := tmp_path / "MNIST" / "raw").mkdir(parents=True)
    for part in ("train", "t10k"):
        for name, array in (("images-idx3", images), ("labels-idx1", labels)):
            header = struct.pack(f">I{array.ndim}I", 0x800 + array.ndim, *array.shape)
            (folder / f"{part}-{name}-ubyte.gz").write_bytes(gzip.compress(header + array.tobytes()))
    return folder, images, labels.tolist()


@pytest.fixture
def cifar(tmp_path):
    """A folder of six files of two records, and their images. A file's labels are its number and 9."""
    images = np.random.default_rng(2).integers(0, 256, (6, 2, 3, 32, 32), np.uint8)
    (folder := tmp_path / "cifar-10-batches-bin").mkdir()
    for n, (first, second) in enumerate(images):
        contents = bytes([n]) + first.tobytes() + b"\x09" + second.tobytes()
        (folder / (f"data_batch_{n}.bin" if n else "test_batch.bin")).write_bytes(contents)
    return folder, images


@pytest.fixture
def classes(tmp_path):
    """`train` and `val`, with two ants and a bee in each, among what users really leave in folders."""
    for part in (tmp_path / "train", tmp_path / "val"):
        for name in ("ants", "bees/nested.jpg", ".ipynb_checkpoints", "__MACOSX"):
            (part / name).mkdir(parents=True)
        Image.new("L", (9, 7), 10).save(part / "ants" / "a.PNG")
        Image.new("RGBA", (5, 8), (20, 20, 20, 128)).save(part / "ants" / "b.png")
        Image.new("RGB", (6, 6), (30, 30, 30)).save(part / "bees" / "c.JPEG")
        for name in (".DS_Store", "list.txt", "ants/._a.PNG", "ants/Thumbs.db"):
            (part / name).write_bytes(b"\0")
    return tmp_path
