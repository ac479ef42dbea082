"""Asking what a value is, and the library's settings."""

from __future__ import annotations

import os

import numpy as np

from ... import core
from ...core.formats.t7.values import Function
from ...core.tensor import dtype_of
from . import _types
from ._base import Tensor, is_number
from ._classes import Object, name_of
from ._files import File
from ._forms import plain
from ._random import Generator
from ._storage import Storage, element_type
from ._types import ALL, Default

__all__ = [
    "getdefaulttensortype", "getnumcores", "getnumthreads", "isStorage", "isTensor", "setdefaulttensortype",
    "setnumthreads", "type", "typename",
]  # fmt: skip


def typename(value: object) -> str | None:
    """The name of a Torch7 object's class, such as "torch.FloatTensor"; None for any other value."""
    if isinstance(value, Tensor):
        return _types.tensor_name(dtype_of(value))
    if isinstance(value, Storage):
        return _types.storage_name(element_type(value))
    if isinstance(value, Object):
        return name_of(value)
    if isinstance(value, File):
        return f"torch.{value.__class__.__name__}"
    return "torch.Generator" if isinstance(value, Generator) else None


def type(value: object) -> str:
    """The name of a Torch7 object's class, or else what Lua would call the value's type."""
    match value:
        case None:
            return "nil"
        case bool() | np.bool_():
            return "boolean"
        case str() | bytes():
            return "string"
        case list() | tuple() | dict():
            return "table"
        case Function():
            return "function"
    return typename(value) or (
        "number" if is_number(value) else "function" if callable(value) else "userdata"
    )


def isTensor(value: object) -> bool:
    """Whether a value is a tensor of this dialect."""
    return isinstance(value, Tensor)


def isStorage(value: object) -> bool:
    """Whether a value is a storage."""
    return isinstance(value, Storage)


@plain(ALL)
def getdefaulttensortype() -> str:
    """The name of the type that `Tensor` and the factories make."""
    return _types.tensor_name(Default.dtype)


@plain(ALL)
def setdefaulttensortype(name: str) -> None:
    """Choose the type that `Tensor`, `Storage` and the factories make, such as "torch.FloatTensor"."""
    Default.choose(_types.named(name))


def getnumcores() -> int:
    """The number of processors in the machine."""
    return os.cpu_count() or 1


def getnumthreads() -> int:
    """The number of threads that kernels use."""
    return core.get_num_threads()


@plain(ALL)
def setnumthreads(count: int) -> None:
    """Set the number of threads that kernels use, in every dialect."""
    core.set_num_threads(count)
