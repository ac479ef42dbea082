"""The immutable tensor, its operators and its indexes."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NoReturn, Self, TypeAlias, TypeVar

import numpy as np

from ...core import dtypes, ops, sparse
from ...core.errors import ArgumentError
from ...core.ops.exchange import index_list
from ...core.tensor import Tensor as CoreTensor
from ...core.tensor import array_of, dtype_of, shape_of
from .._boundary import FAILURES, is_plain_index
from ._dialect import BOUNDARY, NotOneNumber, TypeMismatch, refuse_foreign, translate
from ._printing import heading, values_after
from ._slices import Slice
from ._types import dtype_name, own_dtype

__all__ = ["IndependentTensor", "Tensor"]

_F = TypeVar("_F", bound=Callable[..., Any])
_HOLDERS = {bool: dtypes.bool_, int: dtypes.int64, float: dtypes.float64, complex: dtypes.complex128}
_NUMBERS = (int, float, complex, np.number)


def as_tensor(value: Any) -> Tensor:
    """A tensor, or a number as a 0-d one."""
    return BOUNDARY.read("value", Tensor, value)


def sparse_sum(a: SparseTensor, b: Any) -> Tensor:
    """The sum of two sparse tensors. Any other operand is refused."""
    return (
        SparseTensor.holding(sparse.add(a.entries, b.entries)) if type(b) is SparseTensor else ops.add(a, b)
    )


def pairwise(function: _F) -> _F:
    """`typed`, for a function of two operands. If both are numbers, the first becomes a tensor."""

    def of_numbers(a: complex, b: complex, /) -> Tensor:
        return function(as_tensor(a), b)

    return BOUNDARY.checked(function, bodies=[of_numbers, function])


def _operators(symbol: str, op: Callable[..., Any]) -> tuple[_Operator, _Operator]:
    def forward(x: Tensor, other: Any) -> Tensor:
        other = BOUNDARY.read("other", Operand, other)
        return sparse_sum(x, other) if symbol == "+" and type(x) is SparseTensor else op(x, other)

    def reflected(x: Tensor, other: Any) -> Tensor:
        return op(BOUNDARY.read("other", Operand, other), x)

    return BOUNDARY.operator(symbol, op, forward), BOUNDARY.operator(symbol, lambda x, y: op(y, x), reflected)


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

    __add__, __radd__ = _operators("+", ops.add)
    __sub__, __rsub__ = _operators("-", ops.sub)
    __mul__, __rmul__ = _operators("*", ops.mul)
    __truediv__, __rtruediv__ = _operators("/", ops.div)
    __pow__, __rpow__ = _operators("**", ops.pow)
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
        return ops.item(ops.all(_equals(self, other)))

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
            raise translate("t[index]", failure) from None

    def __len__(self) -> int:
        shape = sizes_of(self)
        if not shape:
            raise TypeMismatch("a 0-D tensor has no length and cannot be iterated: use F.asValue")
        return shape[0]

    @property
    def shape(self) -> tuple[int, ...]:
        """The sizes, where scikit-learn and other Python libraries look for them."""
        return sizes_of(self)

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
        return dtype_name(dtype_of(self))


Operand: TypeAlias = Tensor | complex
"""A tensor, or a number that stands for a 0-d one."""

Scalar: TypeAlias = complex | bool
"""Any Python or NumPy number."""

_Operator: TypeAlias = Callable[[Tensor, Operand], Tensor]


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
            raise TypeMismatch(
                f"IndependentTensor: expected Tensor, but got {type(self.toDependent).__name__}"
            )


def _index_item(item: Any) -> Any:
    if isinstance(item, Slice):
        return slice(item.start, item.end, item.step)
    if isinstance(item, tuple) and not item:
        return slice(None)
    if isinstance(item, list | np.ndarray):
        return index_list(Tensor, item)
    refuse_foreign(item)
    return item


def core_index(index: Any) -> tuple[Any, ...]:
    """An index as the core takes it."""
    items = index if isinstance(index, tuple) else (index,)
    return items if is_plain_index(Tensor, items) else tuple(map(_index_item, items))


def item_as(dtype: dtypes.DType, t: Tensor) -> Any:
    """The only element as a Python number, refused if the dtype cannot hold it."""
    value = ops.item(t)
    return value if _HOLDERS.get(type(value)) is dtype else ops.item(ops.full(Tensor, (), value, dtype))


def _show(t: Tensor, may_abridge: bool) -> str:
    prefix = heading(dtype_of(stored(t)), sizes_of(t))
    if not isinstance(t, SparseTensor):
        return values_after(prefix, array_of(t), may_abridge)
    indices = values_after("  indices ", array_of(t.entries.indices), may_abridge)
    values = values_after("  values  ", array_of(t.entries.values), may_abridge)
    return f"{prefix}Sparse\n{indices}\n{values}"


_shown = BOUNDARY.guard(_show, "show")
_negated = BOUNDARY.guard(ops.neg, "-")
_magnitude = BOUNDARY.guard(ops.abs, "abs")
_as_float = BOUNDARY.guard(lambda t: item_as(dtypes.float64, t), "float")
_as_int = BOUNDARY.guard(lambda t: item_as(dtypes.int64, t), "int")


_equals: Callable[[Tensor, Any], Tensor] = _operators("==", ops.eq)[0]


def _aliased(x: Any) -> Tensor:
    own_dtype(dtype_of(x))
    return ops.alias(x, Tensor)


_receive = BOUNDARY.guard(_aliased, "convert")
