"""A tensor's operators. Each is one thin layer over a core op, since small calls must be quick."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from ...core import dtypes, ops
from ...core.errors import DTypeError, ShapeError
from ...core.tensor import Tensor as AnyTensor
from .._aten.types import Scalar
from .._boundary import FAILURES, foreign_operand
from ._dialect import BOUNDARY, Error, translate

if TYPE_CHECKING:
    from ._tensor import Tensor


def check_own(x: AnyTensor, other: object) -> None:
    """Refuse a NumPy array, or a tensor of another dialect than `x`'s."""
    if isinstance(other, (AnyTensor, np.ndarray)) and not isinstance(other, x._dialect):
        raise foreign_operand(other)


def _binary(name: str, op: Callable[[Any, Any], Any]) -> Callable[[Tensor, Tensor | Scalar], Tensor]:
    def on_any_operand(x: Tensor, other: Any) -> Tensor:
        check_own(x, other)
        return op(x, other)

    return BOUNDARY.operator(name, op, on_any_operand)


def _reflected(name: str, op: Callable[[Any, Any], Any]) -> Callable[[Tensor, Tensor | Scalar], Tensor]:
    return _binary(name, lambda x, other: op(other, x))


def _unary(name: str, op: Callable[[Any], Any]) -> Callable[[Tensor], Tensor]:
    return BOUNDARY.guard(lambda x: op(x), name)


def _comparison(name: str, compare: Callable[[Any, Any], bool]) -> Callable[[Tensor, object], bool]:
    """Ruby's comparison: of two single values, giving a bool."""

    def compare_items(x: Tensor, other: object) -> bool:
        if name in ("==", "!=") and not isinstance(
            other, AnyTensor | int | float | complex | np.number | np.bool_
        ):
            return name == "!="
        check_own(x, other)
        value = ops.item(other) if isinstance(other, AnyTensor) else dtypes.as_number(other)
        own = ops.item(x)
        if name not in ("==", "!=") and complex in (type(own), type(value)):
            raise DTypeError("complex numbers have no order")
        return compare(own, value)

    def apply(self: Tensor, other: object) -> bool:
        try:
            return compare_items(self, other)
        except ShapeError as failure:
            mask = compare.__name__
            raise Error(f"{name}: {failure.describe()}; for a mask, use x.{mask}(y)") from None
        except FAILURES as failure:
            raise translate(name, failure) from None

    return apply


class Operators:
    """`& | ^` are logical, and comparisons are of single values. As in Ruby, `x += y` is `x = x + y`."""

    __slots__ = ()

    __add__, __radd__ = _binary("add", ops.add), _reflected("add", ops.add)
    __sub__, __rsub__ = _binary("sub", ops.sub), _reflected("sub", ops.sub)
    __mul__, __rmul__ = _binary("mul", ops.mul), _binary("mul", ops.mul)
    __truediv__, __rtruediv__ = _binary("div", ops.div), _reflected("div", ops.div)
    __floordiv__ = _binary("floor_divide", ops.floor_divide)
    __rfloordiv__ = _reflected("floor_divide", ops.floor_divide)
    __mod__, __rmod__ = _binary("remainder", ops.remainder), _reflected("remainder", ops.remainder)
    __pow__, __rpow__ = _binary("pow", ops.pow), _reflected("pow", ops.pow)
    __matmul__, __rmatmul__ = _binary("matmul", ops.matmul), _reflected("matmul", ops.matmul)
    __lshift__, __rlshift__ = _binary("<<", ops.bitwise_left_shift), _reflected("<<", ops.bitwise_left_shift)
    __rshift__, __rrshift__ = (
        _binary(">>", ops.bitwise_right_shift),
        _reflected(">>", ops.bitwise_right_shift),
    )
    __and__ = __rand__ = _binary("logical_and", ops.logical_and)
    __or__ = __ror__ = _binary("logical_or", ops.logical_or)
    __xor__ = __rxor__ = _binary("logical_xor", ops.logical_xor)

    __neg__ = _unary("neg", ops.neg)
    __pos__ = _unary("positive", lambda x: x)
    __abs__ = _unary("abs", ops.abs)
    __invert__ = _unary("bitwise_not", ops.bitwise_not)

    __eq__: Any = _comparison("==", operator.eq)
    __ne__: Any = _comparison("!=", operator.ne)
    __lt__, __le__ = _comparison("<", operator.lt), _comparison("<=", operator.le)
    __gt__, __ge__ = _comparison(">", operator.gt), _comparison(">=", operator.ge)
    __hash__: Any = object.__hash__
