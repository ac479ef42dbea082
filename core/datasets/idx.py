"""MNIST, and the sets that copy its file names and its IDX format."""

import errno
import gzip
from pathlib import Path

import numpy as np

from .. import dtypes
from ..formats.files import FilePath, as_path, reading
from ..formats.identify import Kind
from ..formats.streams import MOST_INFLATION, FormatError, Stream
from ..storage import Array

_UNSIGNED_BYTES = b"\0\0\x08"


def mnist(folder: FilePath, train: bool = True) -> tuple[Array, Array]:
    """uint8 images [n, 28, 28] and int64 labels [n] from a folder of MNIST's files, gzipped or not.

    `train` picks the `train-*` files, and otherwise the `t10k-*` ones. Nothing is downloaded.
    """
    folder, part = as_path(folder), "train" if train else "t10k"
    images, labels = _read(folder, f"{part}-images", 3), _read(folder, f"{part}-labels", 1)
    if len(images) != len(labels):
        raise FormatError(
            "{folder} has {images} images but {labels} labels",
            folder=folder,
            images=len(images),
            labels=len(labels),
        )
    return images, labels.astype(np.int64)


def _find(folder: Path, stem: str, rank: int) -> Path:
    paths = [folder / f"{stem}{joint}idx{rank}-ubyte{ending}" for joint in "-." for ending in ("", ".gz")]
    for path in paths:
        if path.is_file():
            return path
    raise FileNotFoundError(errno.ENOENT, "No such MNIST file, gzipped or not", str(paths[0]))


def _read(folder: Path, stem: str, rank: int) -> Array:
    with reading(_find(folder, stem, rank), Kind.IDX, Kind.GZIP) as (stream, kind):
        if kind is Kind.GZIP:
            stream = Stream(gzip.GzipFile(fileobj=stream.file), stream.remaining * MOST_INFLATION)
        if stream.take(4) != _UNSIGNED_BYTES + bytes([rank]):
            raise FormatError("it does not hold a {rank}-D array of bytes", rank=rank)
        array = stream.array(stream.unpack(f">{rank}I"), dtypes.uint8)
        if stream.read(1):
            raise FormatError("it holds more data than its header declares")
        return array
