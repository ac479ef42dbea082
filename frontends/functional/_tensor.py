"""The immutable tensor, its operators and its indexes."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NoReturn, Self, TypeAlias

import numpy as np

from ...core import dtypes, ops, sparse
from ...core.errors import ArgumentError
from ...core.ops.exchange import index_list
from ...core.tensor import Tensor as CoreTensor
from ...core.tensor import array_of, dtype_of, shape_of
from .._boundary import FAILURES, guard
from ._checking import mismatch, refuse_foreign
from ._errors import NotOneNumber, TypeMismatch, translated
from ._printing import heading, values_after
from ._slices import Slice
from ._types import own_dtype

_NUMBERS = (int, float, complex, np.number)


def _operand(value: Any, expected: str = "a Tensor or a number") -> Any:
    if isinstance(value, Tensor):
        return value
    if isinstance(value, bool | np.bool_):
        raise mismatch(expected, value, "a == b is one bool, so use F.eq(a, b) to compare elementwise")
    if isinstance(value, _NUMBERS):
        return dtypes.as_number(value)
    refuse_foreign(value, Tensor)
    if isinstance(value, IndependentTensor):
        raise mismatch(expected, value, "use F.toDependent(p) to compute with a parameter")
    raise mismatch(expected, value, "make one with F.asTensor" if isinstance(value, list | tuple) else "")


def _on_any_operands(op: Callable[..., Any], a: Any, b: Any) -> Any:
    a, b = _operand(a), _operand(b)
    if op is ops.add and isinstance(a, SparseTensor) and isinstance(b, SparseTensor):
        return SparseTensor.holding(sparse.add(a.entries, b.entries))
    return op(a if isinstance(b, Tensor) else Tensor._accept(a), b)


def pairwise(name: str, op: Callable[..., Any], a: Any, b: Any) -> Tensor:
    """The boundary of an elementwise op on two operands. It is quicker than `typed`."""
    try:
        if type(a) is Tensor and type(b) in _PLAIN:
            return op(a, b)
        return _on_any_operands(op, a, b)
    except FAILURES as failure:
        raise translated(name, failure) from None


def _operators(symbol: str, op: Callable[..., Any]) -> tuple[_Operator, _Operator]:
    def forward(self: Tensor, other: Operand) -> Tensor:
        try:  # `pairwise` again, since one call fewer is a tenth of the time of a small sum
            if type(self) is Tensor and type(other) in _PLAIN:
                return op(self, other)
            return _on_any_operands(op, self, other)
        except FAILURES as failure:
            raise translated(symbol, failure) from None

    def reflected(self: Tensor, other: Operand) -> Tensor:
        return pairwise(symbol, op, other, self)

    return forward, reflected


def _boundary(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    return guard(function, lambda _, error: translated(name, error))


def _refusal(message: str) -> Callable[..., NoReturn]:
    def refuse(*_: object) -> NoReturn:
        raise TypeMismatch(message)

    return refuse


class Tensor(CoreTensor):
    """An immutable tensor. Make one with `asTensor` or a factory; it has operators but no methods.

    `a == b` is one bool. `len` and iteration go over the first dimension.
    """

    __slots__ = ()

    __init__ = _refusal("Tensor has no constructor: use F.asTensor, or a factory such as F.zeros")

    @staticmethod
    def _accept(value: Any, expected: str = "Tensor") -> Tensor:
        if type(value) is Tensor:
            return value
        value = _operand(value, expected)
        return value if isinstance(value, Tensor) else ops.from_data(Tensor, value)

    __add__, __radd__ = _operators("+", ops.add)
    __sub__, __rsub__ = _operators("-", ops.sub)
    __mul__, __rmul__ = _operators("*", ops.mul)
    __truediv__, __rtruediv__ = _operators("/", ops.div)
    __pow__, __rpow__ = _operators("**", ops.power)
    __matmul__, __rmatmul__ = _operators("@", ops.matmul)

    def __neg__(self) -> Tensor:
        return _negated(self)

    def __abs__(self) -> Tensor:
        return _magnitude(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(
            other, (CoreTensor, IndependentTensor, np.ndarray, np.bool_, list, tuple, *_NUMBERS)
        ):
            return NotImplemented
        return ops.item(ops.all_of(pairwise("==", ops.eq, self, other)))

    __lt__ = __le__ = __gt__ = __ge__ = _refusal(
        "tensors have no order: use F.lt, F.le, F.gt or F.ge to compare elementwise"
    )
    __bool__ = _refusal("a tensor is not a bool: use F.all, F.any or F.asValue")
    __contains__ = _refusal("`in` is ambiguous for a tensor: use F.any(F.eq(value, t))")
    __setitem__ = __delitem__ = _refusal("tensors are immutable: F.maskedFill(t, index, value) makes a copy")

    def __getitem__(self, index: Any) -> Tensor:
        try:
            if type(index) is int:
                return ops.select(self, 0, index)
            return ops.index(self, core_index(index))
        except FAILURES as failure:
            raise translated("t[index]", failure) from None

    def __len__(self) -> int:
        shape = sizes_of(self)
        if not shape:
            raise TypeMismatch("a 0-D tensor has no length and cannot be iterated: use F.asValue")
        return shape[0]

    def __iter__(self) -> Iterator[Tensor]:
        return map(self.__getitem__, range(len(self)))

    def __float__(self) -> float:
        if (count := math.prod(sizes_of(self))) != 1:
            raise NotOneNumber(f"float: a tensor of {count} elements is not a number")
        return _as_float(self)

    def __int__(self) -> int:
        return _as_int(self)

    def __copy__(self) -> Self:
        return self

    def __str__(self) -> str:
        return _shown(self, False)

    def __repr__(self) -> str:
        return _shown(self, True)

    def _dtype_name(self) -> str:
        return own_dtype(dtype_of(self)).name


Operand: TypeAlias = Tensor | complex
"""A tensor, or a number that stands for a 0-d one."""

Scalar: TypeAlias = complex | bool
"""Any Python or NumPy number."""

_Operator: TypeAlias = Callable[[Tensor, Operand], Tensor]
_PLAIN = (Tensor, float, int)


class SparseTensor(Tensor):
    """A tensor that holds `entries` and no array, so that any op that wants one refuses it."""

    __slots__ = ("entries",)

    entries: sparse.Coo[Tensor]

    @classmethod
    def holding(cls, entries: sparse.Coo[Tensor]) -> Tensor:
        x = object.__new__(cls)
        x.entries = entries
        return x

    def __getattr__(self, name: str) -> NoReturn:
        if name in CoreTensor.__slots__:
            raise ArgumentError("a Sparse tensor can only be added to another; use F.toDense first")
        raise AttributeError(name)

    def __reduce__(self) -> tuple[Any, ...]:
        return SparseTensor.holding, (self.entries,)


def sizes_of(t: Tensor) -> tuple[int, ...]:
    """The shape of a tensor of either layout."""
    return t.entries.shape if isinstance(t, SparseTensor) else shape_of(t)


def stored(t: Tensor) -> Tensor:
    """The strided tensor that holds the elements: `t` itself, or a sparse tensor's values."""
    return t.entries.values if isinstance(t, SparseTensor) else t


@dataclass(frozen=True)
class IndependentTensor:
    """A leaf of the graph, which `grad` can differentiate by. Make one with `makeIndependent`."""

    toDependent: Tensor

    __array_ufunc__ = None

    def __post_init__(self) -> None:
        if not isinstance(self.toDependent, Tensor):
            raise translated("IndependentTensor", mismatch("Tensor", self.toDependent))


def _index_item(item: Any) -> Any:
    if isinstance(item, Slice):
        return slice(item.start, item.end, item.step)
    if isinstance(item, tuple) and not item:
        return slice(None)
    if isinstance(item, list):
        return index_list(Tensor, item)
    refuse_foreign(item, Tensor)
    return item


def core_index(index: Any) -> tuple[Any, ...]:
    """An index as the core takes it."""
    return tuple(map(_index_item, index)) if isinstance(index, tuple) else (_index_item(index),)


def item_as(dtype: dtypes.DType, t: Tensor) -> Any:
    """The only element as a Python number, refused if the dtype cannot hold it."""
    return ops.item(ops.full(Tensor, (), ops.item(t), dtype))


def _show(t: Tensor, may_abridge: bool) -> str:
    prefix = heading(dtype_of(stored(t)), sizes_of(t))
    if not isinstance(t, SparseTensor):
        return values_after(prefix, array_of(t), may_abridge)
    indices = values_after("  indices ", array_of(t.entries.indices), may_abridge)
    values = values_after("  values  ", array_of(t.entries.values), may_abridge)
    return f"{prefix}Sparse\n{indices}\n{values}"


_shown = _boundary("show", _show)
_negated = _boundary("-", ops.neg)
_magnitude = _boundary("abs", ops.absolute)
_as_float = _boundary("float", lambda t: item_as(dtypes.float64, t))
_as_int = _boundary("int", lambda t: item_as(dtypes.int64, t))


def _receive(x: CoreTensor) -> Tensor:
    """Any dialect's tensor as a view in this one, for `convert`."""
    try:
        return ops.alias(x, Tensor)
    except FAILURES as failure:
        raise translated("convert", failure) from None
