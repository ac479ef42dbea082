"""The tensor class: what torch.rb defines by hand. The methods that it generates are in `_functions`."""

from __future__ import annotations

import builtins
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

import numpy as np

from ...core import dtypes, ops
from ...core import tensor as core
from ...core.autograd import engine, graph
from ...core.errors import DTypeError, EngineError, ShapeError
from .._boundary import FAILURES
from ._dialect import (
    DEVICE_TYPES,
    ArgumentError,
    Error,
    check_device,
    dtype_named,
    guarded,
    name_of,
    noted,
    translate,
)
from ._enumerable import Enumerable
from ._functions.attributes import Attributes
from ._functions.binary import Binary
from ._functions.copies import Copies
from ._functions.factories import Factories
from ._functions.joining import Joining
from ._functions.layers import Layers
from ._functions.matrices import Matrices
from ._functions.ordering import Ordering
from ._functions.products import Products
from ._functions.reductions import Reductions
from ._functions.sampling import Sampling
from ._functions.selection import Selection
from ._functions.signals import Signals
from ._functions.unary import Unary
from ._functions.views import Views
from ._indexing import core_key
from ._native import method
from ._operators import Operators, check_own
from ._options import CPU, Device
from ._printing import inspect_tensor
from ._storage import ByteStorage


class Tensor(
    Operators, Enumerable["Tensor"], core.Tensor, Attributes, Binary, Copies, Factories, Joining,
    Layers, Matrices, Ordering, Products, Reductions, Sampling, Selection, Signals, Unary, Views,
):  # fmt: skip
    """An n-dimensional array that can record its gradient. `Tensor(...)` is `FloatTensor(...)`."""

    __slots__ = ()
    __module__ = "tensorglot.frontends.ruby_style"

    def __new__(cls, *arguments: Any) -> Tensor:
        return FloatTensor(*arguments)

    @property
    def shape(self) -> list[int]:
        """The size of each dimension."""
        return list(self._array.shape)

    @property
    def dtype(self) -> str:
        """The name of the element type, such as "float32"."""
        return name_of(self._array.dtype)

    @property
    def device(self) -> Device:
        """Always the CPU."""
        return CPU

    @property
    @guarded
    def data(self) -> Tensor:
        """The same memory, outside the graph."""
        return ops.detach(self)

    @property
    def grad(self) -> Tensor | Any:  # `Any` for None, so that `w - rate * w.grad` needs no assertion
        """The tensor that `backward` has accumulated, or None before that."""
        return graph.grad_of(self)

    @grad.setter
    @method
    def grad(self, grad: Tensor | None) -> None:
        try:
            graph.set_grad(self, grad)
        except (ShapeError, DTypeError) as error:
            fault = "size" if isinstance(error, ShapeError) else "type"
            raise noted(
                ArgumentError(f"assigned grad has data of a different {fault}"), error.describe()
            ) from None

    @property
    @guarded
    def requires_grad(self) -> bool:
        """Whether gradients flow to or through this tensor."""
        return graph.requires_grad(self)

    @requires_grad.setter
    @method
    def requires_grad(self, requires_grad: bool) -> None:
        graph.set_requires_grad(self, requires_grad)

    @method
    def backward(
        self, gradient: Tensor | None = None, retain_graph: bool | None = None, create_graph: bool = False
    ) -> None:
        """Add this tensor's gradient to each leaf's `grad`. `retain_graph` defaults to `create_graph`."""
        engine.backward([self], [gradient], retain_graph, create_graph)

    @method
    def to(
        self,
        target: Tensor | Device | str | None = None,
        also: str | None = None,
        /,
        *,
        device: Device | str | None = None,
        dtype: str | None = None,
        non_blocking: bool = False,
        copy: bool = False,
    ) -> Tensor:
        """This tensor on a device, in a dtype, or both. It is copied only if it must be, or with `copy`."""
        if isinstance(target, Tensor):
            target = target.dtype
        elif isinstance(target, Device) or (target is not None and _names_device(target)):
            check_device(target)
            target = None
        check_device(device)
        names = [name for name in (target, also, dtype) if name is not None]
        if len(names) > 1:
            raise ArgumentError(f"to(): only one dtype can be given, not {' and '.join(names)}")
        result = ops.cast(self, dtype_named(names[0])) if names else self
        return ops.clone(self) if copy and result is self else result

    @method
    def type(self, dtype: object) -> Tensor:
        """This tensor in a dtype, given by name or as a class such as `FloatTensor`."""
        try:
            name = dtype._dtype if isinstance(dtype, type) and issubclass(dtype, _Typed) else dtype
            target = dtype_named(name if isinstance(name, str) else "")
        except EngineError:
            shown = "Object" if dtype is object else getattr(dtype, "__name__", dtype)
            raise Error(f"Invalid type: {shown}") from None
        return ops.cast(self, target)

    @method
    def is_eql(self, other: object) -> bool:
        """Ruby's `eql?`: whether the other is this very object."""
        return self is other

    @method
    def inspect(self) -> str:
        """The tensor as torch.rb prints it."""
        return inspect_tensor(self)

    @method
    def to_s(self) -> str:
        """The same as `inspect`."""
        return repr(self)

    def __repr__(self) -> str:
        return self.inspect()

    def __format__(self, specification: str) -> str:
        return format(self.item() if specification else self.inspect(), specification)

    def __getitem__(self, key: Any) -> Tensor:
        try:
            if builtins.type(key) is int:
                return ops.select(self, 0, key)
            return ops.index(self, core_key(Tensor, key))
        except FAILURES as failure:
            raise translate("[]", failure) from None

    def __setitem__(self, key: Any, value: Tensor | complex | Sequence[Any] | np.ndarray) -> None:
        if value is None:
            raise ArgumentError("Tensor does not support deleting items")
        try:
            if builtins.type(value) not in (Tensor, float, int):
                if isinstance(value, (Sequence, np.ndarray)):
                    value = ops.from_data(Tensor, value, self._array.dtype)
                check_own(self, value)
            ops.assign(self, core_key(Tensor, key), value)  # pyright: ignore[reportArgumentType]
        except FAILURES as failure:
            raise translate("[]=", failure) from None

    def __delitem__(self, key: Any) -> None:
        raise ArgumentError("Tensor does not support deleting items")

    def __len__(self) -> builtins.int:
        if not self._array.ndim:
            raise ArgumentError("a 0-D tensor has no length, and cannot be iterated over")
        return self._array.shape[0]

    def __iter__(self) -> Iterator[Tensor]:
        return (self[position] for position in range(len(self)))

    def __bool__(self) -> builtins.bool:
        return bool(self.item())

    def __int__(self) -> builtins.int:
        return self.to_i()

    def __float__(self) -> builtins.float:
        return self.to_f()

    def __complex__(self) -> complex:
        return complex(self.item())

    def __index__(self) -> builtins.int:
        if self._array.dtype.kind not in "iu" or self._array.size != 1:
            raise ArgumentError("only an integer tensor of one element can be used as an index")
        return self.item()


def _names_device(name: str) -> bool:
    return name.partition(":")[0] in DEVICE_TYPES


class _Typed:
    """A constructor of one dtype: it takes a list (values), ints (a shape) or a tensor (to cast)."""

    _dtype: ClassVar[str]

    def __new__(cls, *arguments: Any) -> Tensor:
        try:
            dtype = dtypes.named(cls._dtype)
            match arguments:
                case [Tensor() as x]:
                    return ops.cast(x, dtype)
                case [list() | tuple() | np.ndarray() as values]:
                    return ops.from_data(Tensor, values, dtype)
                case [ByteStorage() as storage] if dtype == dtypes.uint8:
                    return ops.from_data(Tensor, np.frombuffer(storage.bytes(), dtype))
                case _:
                    return ops.zeros(Tensor, arguments or (0,), dtype)
        except FAILURES as failure:
            raise translate(cls.__name__, failure) from None


class BoolTensor(_Typed):
    """Makes a bool tensor from a list of values, from sizes, or from another tensor."""

    _dtype = "bool"


class ByteTensor(_Typed):
    """Makes a uint8 tensor from a list of values, from sizes, from another tensor or from a `ByteStorage`."""

    _dtype = "uint8"


class CharTensor(_Typed):
    """Makes an int8 tensor from a list of values, from sizes, or from another tensor."""

    _dtype = "int8"


class ShortTensor(_Typed):
    """Makes an int16 tensor from a list of values, from sizes, or from another tensor."""

    _dtype = "int16"


class IntTensor(_Typed):
    """Makes an int32 tensor from a list of values, from sizes, or from another tensor."""

    _dtype = "int32"


class LongTensor(_Typed):
    """Makes an int64 tensor from a list of values, from sizes, or from another tensor."""

    _dtype = "int64"


class HalfTensor(_Typed):
    """Makes a float16 tensor from a list of values, from sizes, or from another tensor."""

    _dtype = "float16"


class FloatTensor(_Typed):
    """Makes a float32 tensor from a list of values, from sizes, or from another tensor."""

    _dtype = "float32"


class DoubleTensor(_Typed):
    """Makes a float64 tensor from a list of values, from sizes, or from another tensor."""

    _dtype = "float64"
