"""Reaching the file system. The formats are imported on first use, since zipfile imports slowly."""

import os
from collections.abc import Mapping
from typing import TypeAlias

from ...core.formats import BinaryFile
from ...core.tensor import T, Tensor
from .._boundary import file_errors

FilePath: TypeAlias = str | os.PathLike[str]
PathOrFile: TypeAlias = FilePath | BinaryFile

SOLE_NAME = "0"
"""What libtorch calls a tensor that is saved alone."""


def read_archive(cls: type[T], path: PathOrFile) -> dict[str, T]:
    """The tensors in a libtorch archive."""
    from ...core.formats import archive

    with file_errors():
        return archive.load(cls, path)


def read_weights(cls: type[T], path: PathOrFile) -> dict[str, T]:
    """The tensors in a libtorch archive, a checkpoint of a state dict, safetensors, shards or a folder."""
    from ...core.formats import weights

    with file_errors():
        return weights.load(cls, path)


def write_archive(tensors: Mapping[str, Tensor], path: PathOrFile) -> None:
    """Write a libtorch archive."""
    from ...core.formats import archive

    with file_errors():
        archive.save(tensors, path)
