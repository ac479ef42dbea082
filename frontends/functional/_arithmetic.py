"""Elementwise arithmetic and comparisons. In the `Scalar` forms the tensor is the left operand."""

from collections.abc import Callable

from ...core import ops
from .._boundary import FAILURES
from ._checking import expect, typed
from ._errors import translated
from ._tensor import Operand, Scalar, Tensor, pairwise


def add(a: Operand, b: Operand) -> Tensor:
    """`a + b`. Two sparse tensors give a sparse one."""
    return pairwise("add", ops.add, a, b)


def sub(a: Operand, b: Operand) -> Tensor:
    """`a - b`."""
    return pairwise("sub", ops.sub, a, b)


def mul(a: Operand, b: Operand) -> Tensor:
    """`a * b`."""
    return pairwise("mul", ops.mul, a, b)


def div(a: Operand, b: Operand) -> Tensor:
    """`a / b`, which is a float even for integers."""
    return pairwise("div", ops.div, a, b)


def powt(base: Operand, exponent: Operand) -> Tensor:
    """`base ** exponent`."""
    return pairwise("powt", ops.power, base, exponent)


def _with_scalar(name: str, op: Callable[..., Tensor], a: Scalar, t: Tensor) -> Tensor:
    if type(t) is not Tensor or type(a) not in (float, int):
        a, t = expect(name, "a", Scalar, a), expect(name, "t", Tensor, t)
    try:
        return op(t, a)
    except FAILURES as failure:
        raise translated(name, failure) from None


def addScalar(a: Scalar, t: Tensor) -> Tensor:
    """`t + a`."""
    return _with_scalar("addScalar", ops.add, a, t)


def subScalar(a: Scalar, t: Tensor) -> Tensor:
    """`t - a`."""
    return _with_scalar("subScalar", ops.sub, a, t)


def mulScalar(a: Scalar, t: Tensor) -> Tensor:
    """`t * a`."""
    return _with_scalar("mulScalar", ops.mul, a, t)


def divScalar(a: Scalar, t: Tensor) -> Tensor:
    """`t / a`."""
    return _with_scalar("divScalar", ops.div, a, t)


def pow(a: Scalar, t: Tensor) -> Tensor:
    """`t ** a`."""
    return _with_scalar("pow", ops.power, a, t)


@typed
def clamp(low: float, high: float, t: Tensor) -> Tensor:
    """Each element raised to `low`, then lowered to `high`."""
    return ops.clamp(t, low, high)


@typed
def clampMin(low: float, t: Tensor) -> Tensor:
    """Each element raised to `low`."""
    return ops.clamp(t, low, None)


@typed
def clampMax(high: float, t: Tensor) -> Tensor:
    """Each element lowered to `high`."""
    return ops.clamp(t, None, high)


def gt(a: Operand, b: Operand) -> Tensor:
    """Where `a > b`: hasktorch's `>.` operator."""
    return pairwise("gt", ops.gt, a, b)


def lt(a: Operand, b: Operand) -> Tensor:
    """Where `a < b`: hasktorch's `<.` operator."""
    return pairwise("lt", ops.lt, a, b)


def ge(a: Operand, b: Operand) -> Tensor:
    """Where `a >= b`: hasktorch's `>=.` operator."""
    return pairwise("ge", ops.ge, a, b)


def le(a: Operand, b: Operand) -> Tensor:
    """Where `a <= b`: hasktorch's `<=.` operator."""
    return pairwise("le", ops.le, a, b)


def eq(a: Operand, b: Operand) -> Tensor:
    """Where `a == b`: hasktorch's `==.` operator."""
    return pairwise("eq", ops.eq, a, b)


def ne(a: Operand, b: Operand) -> Tensor:
    """Where `a != b`: hasktorch's `/=.` operator."""
    return pairwise("ne", ops.ne, a, b)


@typed
def gtScalar(t: Tensor, a: float) -> Tensor:
    """Where `t > a`."""
    return ops.gt(t, a)


@typed
def ltScalar(t: Tensor, a: float) -> Tensor:
    """Where `t < a`."""
    return ops.lt(t, a)


@typed
def geScalar(t: Tensor, a: float) -> Tensor:
    """Where `t >= a`."""
    return ops.ge(t, a)


@typed
def leScalar(t: Tensor, a: float) -> Tensor:
    """Where `t <= a`."""
    return ops.le(t, a)


@typed
def eqScalar(t: Tensor, a: float) -> Tensor:
    """Where `t == a`."""
    return ops.eq(t, a)


@typed
def neScalar(t: Tensor, a: float) -> Tensor:
    """Where `t != a`."""
    return ops.ne(t, a)


@typed
def isclose(rtol: float, atol: float, equalNan: bool, a: Tensor, b: Tensor) -> Tensor:
    """Where `|a - b| <= atol + rtol * |b|`."""
    return ops.isclose(a, b, rtol, atol, equalNan)


@typed
def allclose(a: Tensor, b: Tensor, rtol: float, atol: float, equal_nan: bool) -> bool:
    """Whether `isclose` holds everywhere. Here the tensors come first."""
    return ops.allclose(a, b, rtol, atol, equal_nan)


@typed
def isnan(t: Tensor) -> Tensor:
    """Where an element is NaN."""
    return ops.isnan(t)


@typed
def logicalAnd(a: Tensor, b: Tensor) -> Tensor:
    """Where both are nonzero."""
    return ops.logical_and(a, b)


@typed
def logicalOr(a: Tensor, b: Tensor) -> Tensor:
    """Where either is nonzero."""
    return ops.logical_or(a, b)


@typed
def logicalXor(a: Tensor, b: Tensor) -> Tensor:
    """Where exactly one is nonzero."""
    return ops.logical_xor(a, b)


@typed
def logicalNot(t: Tensor) -> Tensor:
    """Where an element is zero."""
    return ops.logical_not(t)


@typed
def bitwiseNot(t: Tensor) -> Tensor:
    """Every bit of each integer or bool flipped."""
    return ops.bitwise_not(t)
