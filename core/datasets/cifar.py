"""CIFAR-10 and CIFAR-100, in their binary versions: records of one or two labels, and then a picture."""

import errno
import math
from pathlib import Path

import numpy as np

from ..formats.files import FilePath, as_path, opened
from ..formats.streams import FormatError
from ..storage import Array

_SHAPE = (3, 32, 32)


def cifar10(folder: FilePath, train: bool = True) -> tuple[Array, Array]:
    """uint8 images [n, 3, 32, 32] and int64 labels [n], from CIFAR-10's `.bin` files.

    They are in `folder`, or in its `cifar-10-batches-bin`. Nothing is downloaded.
    """
    names = [f"data_batch_{number}.bin" for number in range(1, 6)] if train else ["test_batch.bin"]
    return _read([_find(as_path(folder), "cifar-10-batches-bin", name) for name in names], 1, 10)


def cifar100(folder: FilePath, train: bool = True) -> tuple[Array, Array]:
    """`cifar10` for CIFAR-100, whose folder is `cifar-100-binary`. The labels are the fine ones."""
    return _read([_find(as_path(folder), "cifar-100-binary", "train.bin" if train else "test.bin")], 2, 100)


def _find(folder: Path, inner: str, name: str) -> Path:
    for path in (folder / name, folder / inner / name):
        if path.is_file():
            return path
    raise FileNotFoundError(errno.ENOENT, "No such file of CIFAR's binary version", str(folder / name))


def _read(paths: list[Path], labels: int, classes: int) -> tuple[Array, Array]:
    records = [_records(path, labels, classes) for path in paths]
    images = np.concatenate([each[:, labels:] for each in records]).reshape(-1, *_SHAPE)
    return images, np.concatenate([each[:, labels - 1] for each in records]).astype(np.int64)


def _records(path: Path, labels: int, classes: int) -> Array:
    with opened(path) as file:
        contents, size = np.frombuffer(file.read(), np.uint8), labels + math.prod(_SHAPE)
    if not contents.size or contents.size % size:
        reason = f"it is truncated or of another kind: {contents.size} bytes are not records of {size}"
    elif (highest := contents[labels - 1 :: size].max()) >= classes:
        reason = f"it has the label {highest}"
    else:
        return contents.reshape(-1, size)
    raise FormatError("cannot read {path} as CIFAR-{n}: {reason}", path=path, n=classes, reason=reason)
