"""`FloatTensor`, `FloatStorage` and the rest: constructors whose `isinstance` checks the element type."""

from typing import TYPE_CHECKING, Any

from ...core import dtypes
from ...core.dtypes import DType
from ...core.tensor import dtype_of
from .._boundary import FAILURES
from . import _layout, _storage
from ._dialect import translate
from ._storage import Storage, element_type
from ._tensor import Tensor

__all__ = [
    "ByteStorage", "ByteTensor", "CharStorage", "CharTensor", "DoubleStorage", "DoubleTensor", "FloatStorage",
    "FloatTensor", "HalfStorage", "HalfTensor", "IntStorage", "IntTensor", "LongStorage", "LongTensor",
    "ShortStorage", "ShortTensor",
]  # fmt: skip


class Constructor(type):
    """The class of a constructor, which has no instances of its own."""

    _dtype: DType

    if not TYPE_CHECKING:  # which would take its result for every constructor's

        def __call__(cls, *arguments: Any) -> Any:
            construct = _layout.construct if issubclass(cls, Tensor) else _storage.construct
            try:
                return construct(cls._dtype, arguments)
            except FAILURES as failure:
                raise translate(cls.__name__, failure) from None

    def __instancecheck__(cls, value: Any) -> bool:
        if issubclass(cls, Tensor):
            return isinstance(value, Tensor) and dtype_of(value) == cls._dtype
        return isinstance(value, Storage) and element_type(value) == cls._dtype


class ByteTensor(Tensor, metaclass=Constructor):
    """A tensor of unsigned 8-bit integers. It takes the arguments of `Tensor`."""

    _dtype = dtypes.uint8


class CharTensor(Tensor, metaclass=Constructor):
    """A tensor of signed 8-bit integers. It takes the arguments of `Tensor`."""

    _dtype = dtypes.int8


class ShortTensor(Tensor, metaclass=Constructor):
    """A tensor of 16-bit integers. It takes the arguments of `Tensor`."""

    _dtype = dtypes.int16


class IntTensor(Tensor, metaclass=Constructor):
    """A tensor of 32-bit integers. It takes the arguments of `Tensor`."""

    _dtype = dtypes.int32


class LongTensor(Tensor, metaclass=Constructor):
    """A tensor of 64-bit integers. It takes the arguments of `Tensor`."""

    _dtype = dtypes.int64


class FloatTensor(Tensor, metaclass=Constructor):
    """A tensor of 32-bit floats. It takes the arguments of `Tensor`."""

    _dtype = dtypes.float32


class DoubleTensor(Tensor, metaclass=Constructor):
    """A tensor of 64-bit floats. It takes the arguments of `Tensor`."""

    _dtype = dtypes.float64


class HalfTensor(Tensor, metaclass=Constructor):
    """A tensor of 16-bit floats. It takes the arguments of `Tensor`."""

    _dtype = dtypes.float16


class ByteStorage(Storage, metaclass=Constructor):
    """A storage of unsigned 8-bit integers. It takes the arguments of `Storage`."""

    _dtype = dtypes.uint8


class CharStorage(Storage, metaclass=Constructor):
    """A storage of signed 8-bit integers. It takes the arguments of `Storage`."""

    _dtype = dtypes.int8


class ShortStorage(Storage, metaclass=Constructor):
    """A storage of 16-bit integers. It takes the arguments of `Storage`."""

    _dtype = dtypes.int16


class IntStorage(Storage, metaclass=Constructor):
    """A storage of 32-bit integers. It takes the arguments of `Storage`."""

    _dtype = dtypes.int32


class LongStorage(Storage, metaclass=Constructor):
    """A storage of 64-bit integers. It takes the arguments of `Storage`."""

    _dtype = dtypes.int64


class FloatStorage(Storage, metaclass=Constructor):
    """A storage of 32-bit floats. It takes the arguments of `Storage`."""

    _dtype = dtypes.float32


class DoubleStorage(Storage, metaclass=Constructor):
    """A storage of 64-bit floats. It takes the arguments of `Storage`."""

    _dtype = dtypes.float64


class HalfStorage(Storage, metaclass=Constructor):
    """A storage of 16-bit floats. It takes the arguments of `Storage`."""

    _dtype = dtypes.float16
