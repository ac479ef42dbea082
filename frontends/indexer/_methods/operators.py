"""Python's conveniences: operators, `[]`, `len`, iteration and truth. They raise on failure."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import numpy as np

from ....core import dtypes, ops
from ....core.errors import ArgumentError, ArgumentTypeError, ShapeError
from ....core.tensor import count_of, dtype_of, shape_of
from ..._boundary import FAILURES
from .._dialect import BOUNDARY, TensorBase, checked, is_foreign, refusal, translate
from .._idx import IndexSelect, Select, TensorIndexer, indexed, indexers_for
from .._kinds import ScalarLike, ScalarValue, number
from .._scalar import Scalar

if TYPE_CHECKING:
    from .._tensor import Tensor

_Op: TypeAlias = Callable[[Any, Any], Any]
_Operator: TypeAlias = Callable[[Any, "Tensor | ScalarLike | complex"], "Tensor"]
_OPERANDS = TensorBase | ScalarValue | int | float | complex | np.number | np.bool_


def _operand(value: Any) -> Any:
    if not isinstance(value, _OPERANDS):
        raise refusal("the operand", "a Tensor or a number", value)
    return value if isinstance(value, TensorBase) else number(value)  # pyright: ignore[reportArgumentType]


def _only_element(x: TensorBase) -> float:
    if count_of(x) != 1:  # matplotlib, like NumPy, takes a TypeError to mean a sequence
        raise ArgumentTypeError("a tensor of {count} elements is not a number", count=count_of(x))
    if dtypes.is_complex(dtype_of(x)):
        raise ArgumentTypeError("a complex number is not a real one; use MustReal or Vals")
    return ops.item(x)


def _operator(symbol: str, op: _Op) -> _Operator:
    return BOUNDARY.operator(f"operator {symbol}", op, lambda x, other: op(x, _operand(other)))


def _operators(symbol: str, op: _Op) -> tuple[_Operator, _Operator, _Operator]:
    """An operator's plain, reflected and in-place forms."""
    return (
        _operator(symbol, op),
        _operator(symbol, lambda x, other: op(other, x)),
        _operator(f"{symbol}=", lambda x, other: ops.in_place(op, x, other)),
    )


def _equality(symbol: str, op: _Op) -> Any:
    compare: Any = _operator(symbol, op)

    def apply(self: Any, other: object) -> Any:
        return compare(self, other) if isinstance(other, _OPERANDS) or is_foreign(other) else NotImplemented

    return apply


class Operators(TensorBase):
    """Comparisons are elementwise, and a tensor hashes by identity."""

    __slots__ = ()

    __add__, __radd__, __iadd__ = _operators("+", ops.add)
    __sub__, __rsub__, __isub__ = _operators("-", ops.sub)
    __mul__, __rmul__, __imul__ = _operators("*", ops.mul)
    __truediv__, __rtruediv__, __itruediv__ = _operators("/", ops.div)
    __floordiv__, __rfloordiv__, __ifloordiv__ = _operators("//", ops.floor_divide)
    __mod__, __rmod__, __imod__ = _operators("%", ops.remainder)
    __pow__, __rpow__, __ipow__ = _operators("**", ops.pow)
    __matmul__, __rmatmul__ = _operators("@", ops.matmul)[:2]
    __and__, __rand__, __iand__ = _operators("&", ops.bitwise_and)
    __or__, __ror__, __ior__ = _operators("|", ops.bitwise_or)
    __xor__, __rxor__, __ixor__ = _operators("^", ops.bitwise_xor)
    __lshift__, __rlshift__, __ilshift__ = _operators("<<", ops.bitwise_left_shift)
    __rshift__, __rrshift__, __irshift__ = _operators(">>", ops.bitwise_right_shift)

    __lt__ = _operator("<", ops.lt)
    __le__ = _operator("<=", ops.le)
    __gt__ = _operator(">", ops.gt)
    __ge__ = _operator(">=", ops.ge)
    __eq__ = _equality("==", ops.eq)
    __ne__ = _equality("!=", ops.ne)
    __hash__ = object.__hash__

    @checked
    def __neg__(self) -> Self:
        return ops.neg(self)

    def __pos__(self) -> Self:
        return self

    @checked
    def __abs__(self) -> Self:
        return ops.abs(self)

    @checked
    def __invert__(self) -> Self:
        return ops.bitwise_not(self)

    @checked
    def __bool__(self) -> bool:
        if count_of(self) != 1:
            raise ShapeError(
                "a tensor of {count} elements has no truth value; use MustEqual, MustAll or MustAny",
                count=count_of(self),
            )
        return bool(ops.item(self))

    @checked
    def __float__(self) -> float:
        return float(_only_element(self))

    @checked
    def __int__(self) -> int:
        return Scalar(_only_element(self)).MustToInt()

    @checked
    def __len__(self) -> int:
        if not shape_of(self):
            raise ArgumentTypeError("a 0-d tensor has no rows")
        return shape_of(self)[0]

    @property
    def shape(self) -> tuple[int, ...]:
        """The sizes, where scikit-learn and other Python libraries look for them."""
        return shape_of(self)

    def __iter__(self) -> Iterator[Self]:
        return map(self.__getitem__, range(len(self)))

    @checked
    def __contains__(self, value: Any) -> bool:
        return ops.item(ops.any(ops.eq(self, _operand(value))))

    def Idx(self, index: TensorIndexer | Sequence[TensorIndexer]) -> Self:
        """The part that one indexer picks, or a list of up to 7 applied from left to right."""
        try:
            if type(index) is Select and type(index.Index) is int and self._array.ndim:
                return ops.select(self, 0, index.Index)
            return indexed(self, index if isinstance(index, (list, tuple)) else (index,))  # pyright: ignore[reportArgumentType]
        except FAILURES as failure:
            raise translate("Idx", failure) from None

    def __getitem__(self, key: Any) -> Self:
        try:
            if type(key) is int and self._array.ndim:
                return ops.select(self, 0, key)
            return indexed(self, indexers_for(self, key))
        except FAILURES as failure:
            raise translate("Idx", failure) from None

    @checked
    def __setitem__(self, key: Any, value: Any) -> None:
        indexers, value = indexers_for(self, key), _operand(value)
        if any(isinstance(each, IndexSelect) for each in indexers):
            raise ArgumentError(
                "an index list picks a copy, so cannot be assigned to; use IndexCopy_ or IndexFill_"
            )
        ops.assign(indexed(self, indexers), ..., value)
