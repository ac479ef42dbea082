"""Maths on each element. Two tensors need the same type and number of elements, not the same sizes."""

from collections.abc import Callable
from typing import Any

from ...core import dtypes, ops
from ...core.dtypes import DType
from ...core.tensor import shape_of
from ...core.torch7 import ops as torch7
from ._base import Tensor, paired, store, tensor_class
from ._forms import family_member, forms
from ._kinds import Bytes, Real
from ._types import FLOATING, INTEGRAL, NUMERIC

_Op = Callable[..., Any]


def compute(op: _Op, res: Tensor | None, x: Tensor, *others: Any) -> Tensor:
    """`op(x, *others)` with `x`'s sizes, written straight into `res` if that has them."""
    operands = [paired(x, other) if isinstance(other, Tensor) else other for other in others]
    if res is None:
        return op(x, *operands)
    return op(x, *operands, out=res) if shape_of(res) == shape_of(x) else store(res, op(x, *operands))


def _on_numbers(op: _Op, dtype: DType, first: float, *others: float) -> Any:
    wide = dtypes.float64 if dtype in FLOATING else dtypes.int64
    return torch7.as_element(ops.item(op(ops.full(tensor_class(), (), first, wide), *others)), dtype)


def _of_one(name: str, op: _Op, doc: str, types: frozenset[DType] = FLOATING) -> Callable[..., Any]:
    def body(dtype: DType, x: Tensor | None = None, number: Real = 0, res: Tensor | None = None) -> Any:
        return _on_numbers(op, dtype, number) if x is None else compute(op, res, x)

    return forms("[res] x", "number", types=types)(family_member(body, name, doc))


def _of_two(
    name: str, op: _Op, doc: str, *operands: str, types: frozenset[DType] = NUMERIC
) -> Callable[..., Tensor]:
    def body(x: Tensor, value: Real = 0, y: Tensor | None = None, res: Tensor | None = None) -> Tensor:
        return compute(op, res, x, value if y is None else y)

    return forms(*[f"[res] x {operand}" for operand in operands], types=types)(family_member(body, name, doc))


def _comparison(name: str, op: _Op, relation: str) -> Callable[..., Tensor]:
    def body(
        x: Tensor,
        value: Real = 0,
        y: Tensor | None = None,
        flags: Bytes | None = None,
        res: Tensor | None = None,
    ) -> Tensor:
        if res is None:
            res = ops.empty(tensor_class(), shape_of(x), dtypes.uint8) if flags is None else flags
        return compute(op, res, x, value if y is None else y)

    doc = f"1 where `x` is {relation} the other operand, else 0: a ByteTensor, unless `res` has `x`'s type."
    return forms("[flags] x value", "[flags] x y", "res x value", "res x y")(family_member(body, name, doc))


abs = _of_one("abs", ops.abs, "The absolute value.", FLOATING | {dtypes.int32, dtypes.int64})
sign = _of_one("sign", ops.sign, "-1, 0 or 1.", NUMERIC)
neg = _of_one("neg", ops.neg, "The negative.")
cinv = _of_one("cinv", ops.reciprocal, "The reciprocal.")
sqrt = _of_one("sqrt", ops.sqrt, "The square root.")
rsqrt = _of_one("rsqrt", ops.rsqrt, "The reciprocal of the square root.")
exp = _of_one("exp", ops.exp, "The exponential.")
log = _of_one("log", ops.log, "The natural logarithm.")
log1p = _of_one("log1p", ops.log1p, "`log(1 + x)`, accurate near 0.")
sigmoid = _of_one("sigmoid", ops.sigmoid, "`1 / (1 + exp(-x))`.")
sin = _of_one("sin", ops.sin, "The sine.")
cos = _of_one("cos", ops.cos, "The cosine.")
tan = _of_one("tan", ops.tan, "The tangent.")
asin = _of_one("asin", ops.asin, "The arcsine.")
acos = _of_one("acos", ops.acos, "The arccosine.")
atan = _of_one("atan", ops.atan, "The arctangent.")
sinh = _of_one("sinh", ops.sinh, "The hyperbolic sine.")
cosh = _of_one("cosh", ops.cosh, "The hyperbolic cosine.")
tanh = _of_one("tanh", ops.tanh, "The hyperbolic tangent.")
floor = _of_one("floor", ops.floor, "Rounded down.")
ceil = _of_one("ceil", ops.ceil, "Rounded up.")
trunc = _of_one("trunc", ops.trunc, "Rounded toward zero.")
round = _of_one("round", ops.round_half_away, "Rounded to the nearest whole number, halves away from zero.")
frac = _of_one("frac", ops.frac, "The fractional part, with the sign of `x`.")

mul = _of_two("mul", ops.mul, "Times a number.", "value")
cmul = _of_two("cmul", ops.mul, "Times a tensor's elements.", "y")
div = _of_two("div", torch7.divide, "Divided by a number. Integers round toward zero.", "value")
cdiv = _of_two("cdiv", torch7.divide, "Divided by a tensor's elements. Integers round toward zero.", "y")
cpow = _of_two("cpow", ops.pow, "Raised to a tensor's elements.", "y")
fmod = _of_two("fmod", ops.fmod, "The remainder by a number, with the sign of `x`.", "value")
cfmod = _of_two("cfmod", ops.fmod, "The remainders by a tensor's elements, with the sign of `x`.", "y")
mod = _of_two("mod", ops.fmod, "Another name for `fmod`.", "value")
cmod = _of_two("cmod", ops.fmod, "Another name for `cfmod`.", "y")
remainder = _of_two("remainder", torch7.remainder, "The remainder by a number, with its sign.", "value")
cremainder = _of_two("cremainder", torch7.remainder, "The remainders by `y`, with its signs.", "y")
cmax = _of_two("cmax", torch7.larger, "The larger of each element and the other operand.", "y", "value")
cmin = _of_two("cmin", torch7.smaller, "The smaller of each element and the other operand.", "y", "value")

lshift = _of_two("lshift", torch7.shift_left, "Shifted left; a float is multiplied by a power of 2.", "value")
clshift = _of_two("clshift", torch7.shift_left, "`lshift` by a tensor's elements.", "y")
rshift = _of_two("rshift", torch7.shift_right, "Shifted right, as unsigned; a float is divided.", "value")
crshift = _of_two("crshift", torch7.shift_right, "`rshift` by a tensor's elements.", "y")
bitand = _of_two("bitand", ops.bitwise_and, "Bitwise and with a number.", "value", types=INTEGRAL)
cbitand = _of_two("cbitand", ops.bitwise_and, "Bitwise and with a tensor.", "y", types=INTEGRAL)
bitor = _of_two("bitor", ops.bitwise_or, "Bitwise or with a number.", "value", types=INTEGRAL)
cbitor = _of_two("cbitor", ops.bitwise_or, "Bitwise or with a tensor.", "y", types=INTEGRAL)
bitxor = _of_two("bitxor", ops.bitwise_xor, "Bitwise exclusive or with a number.", "value", types=INTEGRAL)
cbitxor = _of_two("cbitxor", ops.bitwise_xor, "Bitwise exclusive or with a tensor.", "y", types=INTEGRAL)

lt = _comparison("lt", ops.lt, "less than")
le = _comparison("le", ops.le, "at most")
gt = _comparison("gt", ops.gt, "greater than")
ge = _comparison("ge", ops.ge, "at least")
eq = _comparison("eq", ops.eq, "equal to")
ne = _comparison("ne", ops.ne, "different from")


@forms("[res] x value", "[res] x [value] y", shortcut=lambda x, y: ops.add(x, paired(x, y)))
def add(x: Tensor, value: Real = 1, y: Tensor | None = None, res: Tensor | None = None) -> Tensor:
    """`x + value`, or `x + value * y`."""
    if y is None or value == 1:
        return compute(ops.add, res, x, value if y is None else y)
    return compute(ops.add_scaled, res, x, y, value)


@forms("[res] x value", "[res] x [value] y")
def csub(
    x: Tensor, dtype: DType, value: Real = 1, y: Tensor | None = None, res: Tensor | None = None
) -> Tensor:
    """`x - value`, or `x - value * y`."""
    if y is None or value == 1:
        return compute(ops.sub, res, x, value if y is None else y)
    return compute(ops.add_scaled, res, x, y, torch7.as_element(-value, dtype))


@forms("[res] x [value] y z")
def addcmul(x: Tensor, y: Tensor, z: Tensor, value: Real = 1, res: Tensor | None = None) -> Tensor:
    """`x + value * y * z`."""
    return compute(ops.addcmul, res, x, y, z, value)


@forms("[res] x [value] y z")
def addcdiv(x: Tensor, y: Tensor, z: Tensor, value: Real = 1, res: Tensor | None = None) -> Tensor:
    """`x + value * y / z`."""
    return compute(torch7.addcdiv, res, x, y, z, value)


@forms("[res] x low high")
def clamp(x: Tensor, low: Real, high: Real, res: Tensor | None = None) -> Tensor:
    """`low` where `x` is below it, else `high` where `x` is above that, else `x`."""
    return compute(torch7.clamp, res, x, low, high)


@forms("[res] x exponent", "[res] base x", "base exponent", types=FLOATING)
def pow(
    dtype: DType,
    x: Tensor | None = None,
    base: Real | None = None,
    exponent: Real = 1,
    res: Tensor | None = None,
) -> Any:
    """Each element raised to `exponent`, or `base` raised to each element."""
    if x is None:
        return _on_numbers(ops.pow, dtype, base or 0, exponent)
    if base is None:
        return compute(ops.pow, res, x, exponent)
    return compute(lambda exponents, out=None: ops.pow(base, exponents, out), res, x)


@forms("[res] x y", "a b", types=FLOATING)
def atan2(
    dtype: DType,
    x: Tensor | None = None,
    y: Tensor | None = None,
    a: Real = 0,
    b: Real = 0,
    res: Tensor | None = None,
) -> Any:
    """The arctangent of `x / y`, in the quadrant that their signs give. Two numbers give a number."""
    return _on_numbers(ops.atan2, dtype, a, b) if x is None else compute(ops.atan2, res, x, y)


@forms("[res] x y weight", "a b weight", types=FLOATING)
def lerp(
    weight: Real,
    dtype: DType,
    x: Tensor | None = None,
    y: Tensor | None = None,
    a: Real = 0,
    b: Real = 0,
    res: Tensor | None = None,
) -> Any:
    """`x + weight * (y - x)`. Two numbers give a number."""
    return _on_numbers(ops.lerp, dtype, a, b, weight) if x is None else compute(ops.lerp, res, x, y, weight)
