"""Maths on each element. Two tensors need the same type and number of elements, not the same sizes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, overload

from ...core import dtypes, ops
from ...core.dtypes import DType
from ...core.tensor import dtype_of
from ...core.torch7 import ops as torch7
from ._base import Tensor, paired, store, tensor_class
from ._forms import family, in_place, like, member, overloaded, passing_family, with_result
from ._kinds import Bytes, Real
from ._types import FLOATING, INTEGRAL, widest

__all__ = [
    "abs", "acos", "add", "addcdiv", "addcmul", "asin", "atan", "atan2", "bitand", "bitor", "bitxor",
    "cbitand", "cbitor", "cbitxor", "cdiv", "ceil", "cfmod", "cinv", "clamp", "clshift", "cmax", "cmin",
    "cmod", "cmul", "cos", "cosh", "cpow", "cremainder", "crshift", "csub", "div", "eq", "exp", "floor",
    "fmod", "frac", "ge", "gt", "le", "lerp", "log", "log1p", "lshift", "lt", "mod", "mul", "ne", "neg",
    "pow", "remainder", "round", "rshift", "rsqrt", "sigmoid", "sign", "sin", "sinh", "sqrt", "tan", "tanh",
    "trunc",
]  # fmt: skip

_Op = Callable[..., Any]


def compute(op: _Op, res: Tensor | None, x: Tensor, *others: Any) -> Tensor:
    """`op(x, *others)`, written straight into `res` if that has `x`'s sizes."""
    if res is None or res is x or res._array.shape == x._array.shape:
        return op(x, *others, res)
    return store(res, op(x, *others))


def _on_numbers(op: _Op, dtype: DType, first: float, *others: float) -> Any:
    return torch7.as_element(ops.item(op(ops.full(tensor_class(), (), first, widest(dtype)), *others)), dtype)


@overload
def _of_one(x: Tensor) -> Tensor: ...
@overload
def _of_one(res: Tensor, x: Tensor) -> Tensor: ...
@overload
def _of_one(number: Real) -> float: ...
@passing_family
def _of_one(op: _Op, x: Any = None, res: Any = None, number: float = 0, dtype: Any = None) -> Any:
    if res is None:
        return _on_numbers(op, dtype, number) if x is None else op(x)
    return op(x, res) if res is x or res._array.shape == x._array.shape else store(res, op(x))


@overload
def _by_number(x: Tensor, value: Real) -> Tensor: ...
@overload
def _by_number(res: Tensor, x: Tensor, value: Real) -> Tensor: ...
@passing_family
def _by_number(op: _Op, x: Tensor, value: Any, res: Tensor | None = None) -> Tensor:
    if res is None:
        return op(x, value)
    return op(x, value, res) if res is x or res._array.shape == x._array.shape else store(res, op(x, value))


_combined: _Op = _by_number


@overload
def _by_tensor(x: Tensor, y: Tensor) -> Tensor: ...
@overload
def _by_tensor(res: Tensor, x: Tensor, y: Tensor) -> Tensor: ...
@passing_family
def _by_tensor(op: _Op, x: Tensor, y: Tensor, res: Tensor | None = None) -> Tensor:
    return _combined(op, x, paired(x, y), res)


@overload
def _by_either(x: Tensor, y: Tensor) -> Tensor: ...
@overload
def _by_either(res: Tensor, x: Tensor, y: Tensor) -> Tensor: ...
@overload
def _by_either(x: Tensor, value: Real) -> Tensor: ...
@overload
def _by_either(res: Tensor, x: Tensor, value: Real) -> Tensor: ...
@passing_family
def _by_either(op: _Op, x: Tensor, y: Any = None, value: float = 0, res: Any = None) -> Tensor:
    return _combined(op, x, value if y is None else paired(x, y), res)


@overload
def _compared(x: Tensor, y: Tensor) -> Tensor: ...
@overload
def _compared(flags: Bytes, x: Tensor, y: Tensor) -> Tensor: ...
@overload
def _compared(x: Tensor, value: Real) -> Tensor: ...
@overload
def _compared(flags: Bytes, x: Tensor, value: Real) -> Tensor: ...
@overload
def _compared(res: Tensor, x: Tensor, y: Tensor) -> Tensor: ...
@overload
def _compared(res: Tensor, x: Tensor, value: Real) -> Tensor: ...
@passing_family
def _compared(
    op: _Op, x: Tensor, y: Any = None, value: float = 0, flags: Any = None, res: Any = None
) -> Tensor:
    return _combined(op, x, value if y is None else paired(x, y), flags if res is None else res)


abs = member(_of_one, "abs", ops.abs, "The absolute value.", FLOATING | {dtypes.int32, dtypes.int64})
sign = member(_of_one, "sign", ops.sign, "-1, 0 or 1.")
neg = member(_of_one, "neg", ops.neg, "The negative.", FLOATING)
cinv = member(_of_one, "cinv", ops.reciprocal, "The reciprocal.", FLOATING)
sqrt = member(_of_one, "sqrt", ops.sqrt, "The square root.", FLOATING)
rsqrt = member(_of_one, "rsqrt", ops.rsqrt, "The reciprocal of the square root.", FLOATING)
exp = member(_of_one, "exp", ops.exp, "The exponential.", FLOATING)
log = member(_of_one, "log", ops.log, "The natural logarithm.", FLOATING)
log1p = member(_of_one, "log1p", ops.log1p, "`log(1 + x)`, accurate near 0.", FLOATING)
sigmoid = member(_of_one, "sigmoid", ops.sigmoid, "`1 / (1 + exp(-x))`.", FLOATING)
sin = member(_of_one, "sin", ops.sin, "The sine.", FLOATING)
cos = member(_of_one, "cos", ops.cos, "The cosine.", FLOATING)
tan = member(_of_one, "tan", ops.tan, "The tangent.", FLOATING)
asin = member(_of_one, "asin", ops.asin, "The arcsine.", FLOATING)
acos = member(_of_one, "acos", ops.acos, "The arccosine.", FLOATING)
atan = member(_of_one, "atan", ops.atan, "The arctangent.", FLOATING)
sinh = member(_of_one, "sinh", ops.sinh, "The hyperbolic sine.", FLOATING)
cosh = member(_of_one, "cosh", ops.cosh, "The hyperbolic cosine.", FLOATING)
tanh = member(_of_one, "tanh", ops.tanh, "The hyperbolic tangent.", FLOATING)
floor = member(_of_one, "floor", ops.floor, "Rounded down.", FLOATING)
ceil = member(_of_one, "ceil", ops.ceil, "Rounded up.", FLOATING)
trunc = member(_of_one, "trunc", ops.trunc, "Rounded toward zero.", FLOATING)
round = member(
    _of_one,
    "round",
    ops.round_half_away,
    "Rounded to the nearest whole number, halves away from zero.",
    FLOATING,
)
frac = member(_of_one, "frac", ops.frac, "The fractional part, with the sign of `x`.", FLOATING)

mul = member(_by_number, "mul", ops.mul, "Times a number.")
cmul = member(_by_tensor, "cmul", ops.mul, "Times a tensor's elements.")
div = member(_by_number, "div", torch7.divide, "Divided by a number. Integers round toward zero.")
cdiv = member(
    _by_tensor, "cdiv", torch7.divide, "Divided by a tensor's elements. Integers round toward zero."
)
cpow = member(_by_tensor, "cpow", ops.pow, "Raised to a tensor's elements.")
fmod = member(_by_number, "fmod", ops.fmod, "The remainder by a number, with the sign of `x`.")
cfmod = member(_by_tensor, "cfmod", ops.fmod, "The remainders by a tensor's elements, with the sign of `x`.")
mod = member(_by_number, "mod", ops.fmod, "Another name for `fmod`.")
cmod = member(_by_tensor, "cmod", ops.fmod, "Another name for `cfmod`.")
remainder = member(_by_number, "remainder", torch7.remainder, "The remainder by a number, with its sign.")
cremainder = member(_by_tensor, "cremainder", torch7.remainder, "The remainders by `y`, with its signs.")
cmax = member(_by_either, "cmax", torch7.larger, "The larger of each element and the other operand.")
cmin = member(_by_either, "cmin", torch7.smaller, "The smaller of each element and the other operand.")

lshift = member(
    _by_number, "lshift", torch7.shift_left, "Shifted left; a float is multiplied by a power of 2."
)
clshift = member(_by_tensor, "clshift", torch7.shift_left, "`lshift` by a tensor's elements.")
rshift = member(_by_number, "rshift", torch7.shift_right, "Shifted right, as unsigned; a float is divided.")
crshift = member(_by_tensor, "crshift", torch7.shift_right, "`rshift` by a tensor's elements.")
bitand = member(_by_number, "bitand", ops.bitwise_and, "Bitwise and with a number.", INTEGRAL)
cbitand = member(_by_tensor, "cbitand", ops.bitwise_and, "Bitwise and with a tensor.", INTEGRAL)
bitor = member(_by_number, "bitor", ops.bitwise_or, "Bitwise or with a number.", INTEGRAL)
cbitor = member(_by_tensor, "cbitor", ops.bitwise_or, "Bitwise or with a tensor.", INTEGRAL)
bitxor = member(_by_number, "bitxor", ops.bitwise_xor, "Bitwise exclusive or with a number.", INTEGRAL)
cbitxor = member(_by_tensor, "cbitxor", ops.bitwise_xor, "Bitwise exclusive or with a tensor.", INTEGRAL)

_MASK = "1 where `x` is {} the other operand, else 0: a ByteTensor, unless `res` has `x`'s type."
lt = member(_compared, "lt", torch7.lt, _MASK.format("less than"))
le = member(_compared, "le", torch7.le, _MASK.format("at most"))
gt = member(_compared, "gt", torch7.gt, _MASK.format("greater than"))
ge = member(_compared, "ge", torch7.ge, _MASK.format("at least"))
eq = member(_compared, "eq", torch7.eq, _MASK.format("equal to"))
ne = member(_compared, "ne", torch7.ne, _MASK.format("different from"))


@overload
def add(x: Tensor, value: Real) -> Tensor: ...
@overload
def add(res: Tensor, x: Tensor, value: Real) -> Tensor: ...
@overload
def add(x: Tensor, y: Tensor) -> Tensor: ...
@overload
def add(res: Tensor, x: Tensor, y: Tensor) -> Tensor: ...
@overload
def add(x: Tensor, value: Real, y: Tensor) -> Tensor: ...
@overload
def add(res: Tensor, x: Tensor, value: Real, y: Tensor) -> Tensor: ...
@overloaded(direct=ops.add)
def add(x: Tensor, y: Tensor | None = None, value: float = 1, res: Tensor | None = None) -> Tensor:
    """`x + value`, or `x + value * y`."""
    if y is None or value == 1:
        return _combined(ops.add, x, value if y is None else paired(x, y), res)
    return compute(ops.add_scaled, res, x, paired(x, y), value)


@like(add, direct=ops.sub)
def csub(x: Tensor, y: Tensor | None = None, value: float = 1, res: Tensor | None = None) -> Tensor:
    """`x - value`, or `x - value * y`."""
    if y is None or value == 1:
        return _combined(ops.sub, x, value if y is None else paired(x, y), res)
    return compute(ops.add_scaled, res, x, paired(x, y), torch7.as_element(-value, dtype_of(x)))


@overload
def _of_three(x: Tensor, y: Tensor, z: Tensor) -> Tensor: ...
@overload
def _of_three(res: Tensor, x: Tensor, y: Tensor, z: Tensor) -> Tensor: ...
@overload
def _of_three(x: Tensor, value: Real, y: Tensor, z: Tensor) -> Tensor: ...
@overload
def _of_three(res: Tensor, x: Tensor, value: Real, y: Tensor, z: Tensor) -> Tensor: ...
@family
def _of_three(op: _Op, x: Tensor, y: Tensor, z: Tensor, value: float = 1, res: Any = None) -> Tensor:
    return compute(op, res, x, paired(x, y), paired(x, z), value)


addcmul = member(_of_three, "addcmul", ops.addcmul, "`x + value * y * z`.")
addcdiv = member(_of_three, "addcdiv", torch7.addcdiv, "`x + value * y / z`.")


@with_result()
def clamp(x: Tensor, low: Real, high: Real, res: Tensor | None = None) -> Tensor:
    """`low` where `x` is below it, else `high` where `x` is above that, else `x`."""
    return compute(torch7.clamp, res, x, low, high)


@overload
def pow(x: Tensor, exponent: Real) -> Tensor: ...
@overload
def pow(res: Tensor, x: Tensor, exponent: Real) -> Tensor: ...
@overload
def pow(base: Real, x: Tensor) -> Tensor: ...
@overload
def pow(res: Tensor, base: Real, x: Tensor) -> Tensor: ...
@overload
def pow(base: Real, exponent: Real) -> float: ...
@overloaded(FLOATING)
def pow(x: Any = None, exponent: float = 1, base: Any = None, res: Any = None, dtype: Any = None) -> Any:
    """Each element raised to `exponent`, or `base` raised to each element."""
    if x is None:
        return _on_numbers(ops.pow, dtype, base, exponent)
    if base is None:
        return _combined(ops.pow, x, exponent, res)
    return compute(lambda exponents, out=None: ops.pow(base, exponents, out), res, x)


@overload
def atan2(x: Tensor, y: Tensor) -> Tensor: ...
@overload
def atan2(res: Tensor, x: Tensor, y: Tensor) -> Tensor: ...
@overload
def atan2(a: Real, b: Real) -> float: ...
@overloaded(FLOATING)
def atan2(
    x: Any = None, y: Any = None, res: Any = None, a: float = 0, b: float = 0, dtype: Any = None
) -> Any:
    """The arctangent of `x / y`, in the quadrant that their signs give. Two numbers give a number."""
    return _on_numbers(ops.atan2, dtype, a, b) if x is None else _combined(ops.atan2, x, paired(x, y), res)


@overload
def lerp(x: Tensor, y: Tensor, weight: Real) -> Tensor: ...
@overload
def lerp(res: Tensor, x: Tensor, y: Tensor, weight: Real) -> Tensor: ...
@overload
def lerp(a: Real, b: Real, weight: Real) -> float: ...
@overloaded(FLOATING)
def lerp(
    weight: float,
    x: Any = None,
    y: Any = None,
    res: Any = None,
    a: float = 0,
    b: float = 0,
    dtype: Any = None,
) -> Any:
    """`x + weight * (y - x)`. Two numbers give a number."""
    if x is None:
        return _on_numbers(ops.lerp, dtype, a, b, weight)
    return compute(ops.lerp, res, x, paired(x, y), weight)


class Methods:
    __slots__ = ()

    lt = lt
    le = le
    gt = gt
    ge = ge
    eq = eq
    ne = ne
    abs = in_place(abs)
    sign = in_place(sign)
    neg = in_place(neg)
    cinv = in_place(cinv)
    sqrt = in_place(sqrt)
    rsqrt = in_place(rsqrt)
    exp = in_place(exp)
    log = in_place(log)
    log1p = in_place(log1p)
    sigmoid = in_place(sigmoid)
    sin = in_place(sin)
    cos = in_place(cos)
    tan = in_place(tan)
    asin = in_place(asin)
    acos = in_place(acos)
    atan = in_place(atan)
    atan2 = in_place(atan2)
    sinh = in_place(sinh)
    cosh = in_place(cosh)
    tanh = in_place(tanh)
    floor = in_place(floor)
    ceil = in_place(ceil)
    trunc = in_place(trunc)
    round = in_place(round)
    frac = in_place(frac)
    add = in_place(add)
    csub = in_place(csub)
    mul = in_place(mul)
    cmul = in_place(cmul)
    div = in_place(div)
    cdiv = in_place(cdiv)
    pow = in_place(pow)
    cpow = in_place(cpow)
    fmod = in_place(fmod)
    cfmod = in_place(cfmod)
    mod = in_place(mod)
    cmod = in_place(cmod)
    remainder = in_place(remainder)
    cremainder = in_place(cremainder)
    cmax = in_place(cmax)
    cmin = in_place(cmin)
    clamp = in_place(clamp)
    lerp = in_place(lerp)
    addcmul = in_place(addcmul)
    addcdiv = in_place(addcdiv)
    lshift = in_place(lshift)
    clshift = in_place(clshift)
    rshift = in_place(rshift)
    crshift = in_place(crshift)
    bitand = in_place(bitand)
    cbitand = in_place(cbitand)
    bitor = in_place(bitor)
    cbitor = in_place(cbitor)
    bitxor = in_place(bitxor)
    cbitxor = in_place(cbitxor)
