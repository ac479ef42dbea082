"""An array's operators, and the ops under the standard's promotion that they share with its functions."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from ...core import ops
from ...core.errors import ArgumentTypeError
from ...core.ops import standard
from ...core.tensor import Tensor
from .._boundary import foreign_operand
from ._dialect import BOUNDARY, Scalar, guard
from ._promotion import DEFAULTS, promoted, promoting

if TYPE_CHECKING:
    from ._array import Array

    _Operator = Callable[[Array, Array | Scalar], Array]

add, subtract, multiply = promoting(ops.add), promoting(ops.sub), promoting(ops.mul)
divide, floor_divide = promoting(ops.div, floats=True), promoting(standard.floor_divide)
remainder, power = promoting(ops.remainder), promoting(ops.pow)
bitwise_and, bitwise_or = promoting(ops.bitwise_and), promoting(ops.bitwise_or)
bitwise_xor = promoting(ops.bitwise_xor)
left_shift, right_shift = promoting(ops.bitwise_left_shift), promoting(ops.bitwise_right_shift)
equal, not_equal = promoting(ops.eq, compares=True), promoting(ops.ne, compares=True)
less, less_equal = promoting(ops.lt, compares=True), promoting(ops.le, compares=True)
greater, greater_equal = promoting(ops.gt, compares=True), promoting(ops.ge, compares=True)


def matmul(a: Any, b: Any, out: Any = None, /) -> Any:
    """The matrix product."""
    if not (isinstance(a, Tensor) and isinstance(b, Tensor)):
        raise ArgumentTypeError("expected two arrays, but got a number")
    if out is not None:
        return ops.in_place(matmul, out, b)
    return ops.matmul(a, b) if a._array.dtype is b._array.dtype else ops.matmul(*promoted((a, b)))


def operand(x: Tensor, other: Any) -> Any:
    """An array of `x`'s dialect or a Python number, or else NotImplemented."""
    if type(other) in DEFAULTS or isinstance(other, x._dialect):
        return other
    if isinstance(other, Tensor | np.ndarray):
        raise foreign_operand(other)
    if isinstance(other, int | float | complex | np.number | np.bool_):
        return BOUNDARY.read("the operand", Scalar, other)
    if isinstance(other, list | tuple):
        raise ArgumentTypeError("got a {kind}; pass it through asarray first", kind=type(other).__name__)
    return NotImplemented


def _operator(name: str, op: Callable[..., Any]) -> _Operator:
    def on_any_operand(x: Tensor, other: Any) -> Any:
        return NotImplemented if (other := operand(x, other)) is NotImplemented else op(x, other)

    return BOUNDARY.operator(name, op, on_any_operand)


def _forms(name: str, op: Callable[..., Any]) -> tuple[_Operator, _Operator, _Operator]:
    """An operator, its reflection and its in-place form."""
    return (
        _operator(name, op),
        _operator(name, lambda x, other: op(other, x)),
        _operator(name, lambda x, other: op(x, other, x)),
    )


def _unary(name: str, op: Callable[[Any], Any]) -> Callable[[Array], Array]:
    return guard(lambda x: op(x), name)


class Operators:
    """All are elementwise, but for `@`. `x += y` writes to `x`."""

    __slots__ = ()

    __add__, __radd__, __iadd__ = _forms("add", add)
    __sub__, __rsub__, __isub__ = _forms("subtract", subtract)
    __mul__, __rmul__, __imul__ = _forms("multiply", multiply)
    __truediv__, __rtruediv__, __itruediv__ = _forms("divide", divide)
    __floordiv__, __rfloordiv__, __ifloordiv__ = _forms("floor_divide", floor_divide)
    __mod__, __rmod__, __imod__ = _forms("remainder", remainder)
    __pow__, __rpow__, __ipow__ = _forms("pow", power)
    __matmul__, __rmatmul__, __imatmul__ = _forms("matmul", matmul)
    __and__, __rand__, __iand__ = _forms("bitwise_and", bitwise_and)
    __or__, __ror__, __ior__ = _forms("bitwise_or", bitwise_or)
    __xor__, __rxor__, __ixor__ = _forms("bitwise_xor", bitwise_xor)
    __lshift__, __rlshift__, __ilshift__ = _forms("bitwise_left_shift", left_shift)
    __rshift__, __rrshift__, __irshift__ = _forms("bitwise_right_shift", right_shift)

    __neg__, __pos__ = _unary("negative", ops.neg), _unary("positive", ops.clone)
    __abs__, __invert__ = _unary("abs", ops.abs), _unary("bitwise_invert", ops.bitwise_not)

    __eq__: Any = _operator("equal", equal)
    __ne__: Any = _operator("not_equal", not_equal)
    __lt__, __le__ = _operator("less", less), _operator("less_equal", less_equal)
    __gt__, __ge__ = _operator("greater", greater), _operator("greater_equal", greater_equal)
    __hash__: Any = None
