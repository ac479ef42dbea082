"""The array object."""

import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from ...core import ops
from ...core.checks import require_rank, shape_with_rank
from ...core.errors import ArgumentError, ArgumentTypeError, DTypeError
from ...core.tensor import Tensor
from .._boundary import FAILURES
from ._dialect import Device, DType, Scalar, checked, guard, translate
from ._indexing import read, write
from ._operators import Operators, operand
from ._printing import formatted

VERSIONS = ("2021.12", "2022.12", "2023.12", "2024.12", "2025.12")
_NAMESPACE = __name__.rpartition(".")[0]


def _value(x: Tensor, wanted: str, kinds: str) -> Any:
    if x._array.dtype.kind not in kinds:
        raise DTypeError("an array of {dtype} is not {wanted}", dtype=x._array.dtype, wanted=wanted)
    return ops.item(x)


class Array(Operators, Tensor):
    """An array of the standard. `asarray`, the other creation functions and `convert` make one."""

    __slots__ = ()

    def __init__(self, *arguments: object) -> None:
        raise translate("Array", ArgumentTypeError("make an array with asarray"))

    @property
    def dtype(self) -> DType:
        """The data type of the elements."""
        return self._array.dtype

    @property
    def device(self) -> Device:
        """Always "cpu"."""
        return "cpu"

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return self._array.ndim

    @property
    def shape(self) -> tuple[int, ...]:
        """The size of each axis."""
        return self._array.shape

    @property
    def size(self) -> int:
        """The number of elements."""
        return self._array.size

    @property
    @guard
    def T(self) -> "Array":
        """A view of a matrix, transposed. For a stack of them there is `mT`."""
        require_rank(self, "the array", 2)
        return ops.t(self)

    @property
    @guard
    def mT(self) -> "Array":
        """A view with the last two axes swapped."""
        shape_with_rank(self, 2)
        return ops.transpose(self, -2, -1)

    @checked
    def to_device(self, device: Device, /, *, stream: None = None) -> "Array":
        """The array itself, as there is one device."""
        return self

    def __array_namespace__(self, /, *, api_version: str | None = None) -> ModuleType:
        """The module of functions. The latest revision's serves for the earlier ones too."""
        if api_version is not None and api_version not in VERSIONS:
            raise translate("__array_namespace__", ArgumentError("no revision {it!r}", it=api_version))
        return sys.modules[_NAMESPACE]

    def __dlpack__(  # pyright: ignore[reportIncompatibleMethodOverride]
        self,
        /,
        *,
        stream: object = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        """A capsule that shares the memory with another library."""
        return super().__dlpack__(stream=stream, max_version=max_version, dl_device=dl_device, copy=copy)

    def __getitem__(self, key: Any, /) -> "Array":
        try:
            return read(self, key)
        except FAILURES as failure:
            raise translate("index", failure) from None

    def __setitem__(self, key: Any, value: "Array | Scalar", /) -> None:
        try:
            if (given := operand(self, value)) is NotImplemented:
                raise ArgumentTypeError("expected an array or a number, not {it}", it=type(value).__name__)
            write(self, key, given)
        except FAILURES as failure:
            raise translate("index", failure) from None

    def __len__(self) -> int:
        if not self._array.ndim:
            raise translate("len", ArgumentTypeError("a 0-D array has no length"))
        return len(self._array)

    def __iter__(self) -> Iterator["Array"]:
        return map(self.__getitem__, range(len(self)))

    @guard
    def __bool__(self) -> bool:
        return bool(ops.item(self))

    @guard
    def __int__(self) -> int:
        return int(_value(self, "real", "biufV"))

    @guard
    def __float__(self) -> float:
        return float(_value(self, "real", "biufV"))

    @guard
    def __complex__(self) -> complex:
        return complex(ops.item(self))

    @guard
    def __index__(self) -> int:
        if self._array.ndim:
            raise ArgumentTypeError("only a 0-D array is an index")
        return _value(self, "an index", "iu")

    @guard
    def __format__(self, spec: str) -> str:
        return format(ops.item(self), spec) if spec else repr(self)

    @guard
    def __repr__(self) -> str:
        return formatted(self)
