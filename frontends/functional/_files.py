"""Saving and loading, in the formats of libtorch and PyTorch. Loading runs nothing from the file."""

import os
from collections.abc import Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np

from ...core import ops
from ...core.errors import ArgumentError, ShapeError
from ...core.formats import BinaryFile
from ...core.tensor import array_of, count_of, dtype_of, shape_of
from .._boundary import file_errors
from ._dialect import typed
from ._parameters import check_count, parameters_of, with_values
from ._tensor import Tensor

__all__ = ["load", "loadBinary", "loadParams", "pickleLoad", "pickleSave", "save", "saveBinary", "saveParams"]

# The formats are imported where they are used, since zipfile would slow every import of the dialect.

_Model = TypeVar("_Model")
_Path: TypeAlias = str | os.PathLike[str] | BinaryFile


def _save_list(tensors: Sequence[Tensor], path: _Path) -> None:
    from ...core.formats import archive

    with file_errors():
        archive.save({str(position): t for position, t in enumerate(tensors)}, path)


def _list_keys(named: dict[str, Tensor]) -> list[str]:
    return [str(position) for position in range(len(named))]


@typed
def save(tensors: Sequence[Tensor], path: _Path) -> None:
    """Write a list of tensors as a libtorch archive, under the keys "0", "1" and so on."""
    _save_list(tensors, path)


@typed
def load(path: _Path) -> list[Tensor]:
    """Read a list that `save` wrote."""
    from ...core.formats import archive

    with file_errors():
        named = archive.load(Tensor, path)
    if strays := sorted(named.keys() - _list_keys(named)):
        raise ArgumentError(
            "{path} does not hold a list: its keys must count from 0, but one is {key!r}",
            path=path,
            key=strays[0],
        )
    return [named[key] for key in _list_keys(named)]


@typed
def saveParams(model: object, path: _Path) -> None:
    """`save` the model's parameters, in `flattenParameters` order."""
    _save_list([parameter.toDependent for parameter in parameters_of(model)], path)


@typed
def loadParams(model: _Model, path: _Path) -> _Model:
    """A new, trainable model like this one, with the parameters that `saveParams` wrote.

    Named weights of any other format also load: they are taken in the file's order.
    """
    from ...core.formats import weights

    with file_errors():
        named = weights.load(Tensor, path)
    keys = _list_keys(named)
    values = [named[key] for key in (keys if named.keys() == set(keys) else named)]
    parameters = parameters_of(model)
    check_count("tensors in the file", values, parameters)
    for position, (parameter, value) in enumerate(zip(parameters, values)):
        if shape_of(value) != shape_of(parameter.toDependent):
            raise ShapeError(
                "parameter {position} has shape {shape}, but {given} in the file",
                position=position,
                shape=shape_of(parameter.toDependent),
                given=shape_of(value),
            )
    return with_values(model, parameters, values)


@typed
def pickleSave(value: Any, path: _Path) -> None:
    """Write a PyTorch checkpoint of None, bools, numbers, strings, tensors, lists and dicts."""
    from ...core.formats import checkpoint

    with file_errors():
        checkpoint.save(value, path)


@typed
def pickleLoad(path: _Path) -> Any:
    """Read a PyTorch checkpoint, safetensors, an index of shards or a model's folder, as plain values."""
    from ...core.formats import weights

    with file_errors():
        return weights.load_value(Tensor, path)


@typed
def saveBinary(handle: BinaryFile, t: Tensor) -> None:
    """Write the elements alone, in row-major order and the machine's byte order, as NumPy's `tofile` does."""
    from ...core.formats.files import replacing

    with file_errors(), replacing(handle) as file:
        file.write(array_of(t).tobytes())


@typed
def loadBinary(handle: BinaryFile, like: Tensor) -> Tensor:
    """The next elements of an open file, as a tensor with the shape and dtype of `like`."""
    from ...core.formats.files import next_bytes

    with file_errors():
        data = next_bytes(handle, count_of(like) * dtype_of(like).itemsize)
    return ops.from_data(Tensor, np.frombuffer(data, dtype_of(like)).reshape(shape_of(like)), dtype_of(like))
