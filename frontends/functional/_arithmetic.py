"""Elementwise arithmetic and comparisons. In the `Scalar` forms the tensor is the left operand."""

from ...core import ops
from ._dialect import typed
from ._tensor import Operand, Scalar, SparseTensor, Tensor, pairwise, sparse_sum

__all__ = [
    "add", "addScalar", "allclose", "bitwiseNot", "clamp", "clampMax", "clampMin", "div", "divScalar", "eq",
    "eqScalar", "ge", "geScalar", "gt", "gtScalar", "isclose", "isnan", "le", "leScalar", "logicalAnd",
    "logicalNot", "logicalOr", "logicalXor", "lt", "ltScalar", "mul", "mulScalar", "ne", "neScalar", "pow",
    "powt", "sub", "subScalar",
]  # fmt: skip


@pairwise
def add(a: Operand, b: Operand) -> Tensor:
    """`a + b`. Two sparse tensors give a sparse one."""
    return sparse_sum(a, b) if type(a) is SparseTensor else ops.add(a, b)


@pairwise
def sub(a: Operand, b: Operand) -> Tensor:
    """`a - b`."""
    return ops.sub(a, b)


@pairwise
def mul(a: Operand, b: Operand) -> Tensor:
    """`a * b`."""
    return ops.mul(a, b)


@pairwise
def div(a: Operand, b: Operand) -> Tensor:
    """`a / b`, which is a float even for integers."""
    return ops.div(a, b)


@pairwise
def powt(base: Operand, exponent: Operand) -> Tensor:
    """`base ** exponent`."""
    return ops.pow(base, exponent)


@typed
def addScalar(a: Scalar, t: Tensor) -> Tensor:
    """`t + a`."""
    return ops.add(t, a)


@typed
def subScalar(a: Scalar, t: Tensor) -> Tensor:
    """`t - a`."""
    return ops.sub(t, a)


@typed
def mulScalar(a: Scalar, t: Tensor) -> Tensor:
    """`t * a`."""
    return ops.mul(t, a)


@typed
def divScalar(a: Scalar, t: Tensor) -> Tensor:
    """`t / a`."""
    return ops.div(t, a)


@typed
def pow(a: Scalar, t: Tensor) -> Tensor:
    """`t ** a`."""
    return ops.pow(t, a)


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


@pairwise
def gt(a: Operand, b: Operand) -> Tensor:
    """Where `a > b`: hasktorch's `>.` operator."""
    return ops.gt(a, b)


@pairwise
def lt(a: Operand, b: Operand) -> Tensor:
    """Where `a < b`: hasktorch's `<.` operator."""
    return ops.lt(a, b)


@pairwise
def ge(a: Operand, b: Operand) -> Tensor:
    """Where `a >= b`: hasktorch's `>=.` operator."""
    return ops.ge(a, b)


@pairwise
def le(a: Operand, b: Operand) -> Tensor:
    """Where `a <= b`: hasktorch's `<=.` operator."""
    return ops.le(a, b)


@pairwise
def eq(a: Operand, b: Operand) -> Tensor:
    """Where `a == b`: hasktorch's `==.` operator."""
    return ops.eq(a, b)


@pairwise
def ne(a: Operand, b: Operand) -> Tensor:
    """Where `a != b`: hasktorch's `/=.` operator."""
    return ops.ne(a, b)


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
