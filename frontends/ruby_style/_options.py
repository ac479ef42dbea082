"""Dtypes, devices and layouts, as the dialect names them."""

import functools
from typing import TypedDict

from ...core import dtypes
from ...core.autograd.graph import set_requires_grad
from ...core.dtypes import DType
from ...core.tensor import T
from ._dialect import Error
from ._native import method, native

_ALIASES = {
    "short": "int16",
    "int": "int32",
    "long": "int64",
    "half": "float16",
    "float": "float32",
    "double": "float64",
    "cfloat": "complex64",
    "cdouble": "complex128",
}


def dtype_named(name: str) -> DType:
    """The core's dtype for a name or an alias."""
    return dtypes.named(_ALIASES.get(name, name))


@functools.cache
def name_of(dtype: DType) -> str:
    """A dtype's name, which NumPy is slow to work out."""
    return dtype.name


def optional_dtype(name: str | None) -> DType | None:
    """`dtype_named`, passing None through."""
    return None if name is None else dtype_named(name)


class Device:
    """Where a tensor lives. The only device is "cpu"."""

    __slots__ = ()

    @method
    def __init__(self, name: str) -> None:
        check_device(name)

    def type(self) -> str:
        """Always "cpu"."""
        return "cpu"

    def index(self) -> None:
        """Always None: the CPU has no number."""

    def inspect(self) -> str:
        """The device as torch.rb prints it."""
        return 'device(type: "cpu")'

    __repr__ = inspect
    __str__ = type

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Device)

    def __hash__(self) -> int:
        return hash("cpu")


def check_device(device: Device | str | None) -> None:
    """Refuse any device but the CPU."""
    if isinstance(device, str) and device not in ("cpu", "cpu:0"):
        raise Error(f'the only device is "cpu", not "{device}"')


CPU = object.__new__(Device)


@native
def device(name: Device | str) -> Device:
    """The device with this name. Any name but "cpu" is an error."""
    check_device(name)
    return CPU


class TensorOptions(TypedDict, total=False):
    """The keywords that every factory takes."""

    dtype: str | None
    layout: str | None
    device: Device | str | None
    requires_grad: bool | None


def chosen_dtype(options: TensorOptions, default: DType = dtypes.float32) -> DType:
    """The dtype that a factory should make, once its other options have been checked."""
    check_device(options.get("device"))
    if options.get("layout") not in (None, "strided"):
        raise Error(f'the only layout is "strided", not "{options.get("layout")}"')
    name = options.get("dtype")
    return default if name is None else dtype_named(name)


def finished(x: T, options: TensorOptions) -> T:
    """A factory's new tensor, made a leaf of the graph if the options ask for that."""
    return set_requires_grad(x, True) if options.get("requires_grad") else x
