"""Elementwise functions. A suffix gives the operands' kinds: `t` a tensor, `s` a number."""

from typing import Literal

from ..._aten import binary, unary
from .._dialect import primed
from .._tensor import Tensor
from ._binding import binds, like

__all__ = [
    "abs", "absolute", "acos", "acosh", "add", "addScalar", "addcdiv", "addcmul", "allclose", "angle",
    "arccos", "arccosh", "arcsin", "arcsinh", "arctan", "arctan2", "arctanh", "asin", "asinh", "atan",
    "atan2", "atanh", "bitwiseXor", "bitwiseXorScalar", "bitwise_and_st", "bitwise_and_ts", "bitwise_and_tt",
    "bitwise_left_shift_st", "bitwise_left_shift_ts", "bitwise_left_shift_tt", "bitwise_not", "bitwise_or_st",
    "bitwise_or_ts", "bitwise_or_tt", "bitwise_right_shift_st", "bitwise_right_shift_ts",
    "bitwise_right_shift_tt", "bitwise_xor_st", "ceil", "clamp_max_ts", "clamp_max_tt", "clamp_min_ts",
    "clamp_min_tt", "clamp_tss", "clamp_ttt", "clip_tss", "clip_ttt", "complex", "conj", "conj_physical",
    "copysign_ts", "copysign_tt", "cos", "cosh", "deg2rad", "digamma", "div", "divScalar", "div_tss",
    "div_tts", "divide_ts", "divide_tss", "divide_tt", "divide_tts", "eq", "eqScalar", "equal", "erf", "erfc",
    "erfinv", "exp", "exp2", "expm1", "fix", "float_power_st", "float_power_ts", "float_power_tt", "floor",
    "floor_divide_ts", "floor_divide_tt", "fmax", "fmin", "fmod", "fmodScalar", "frac", "frexp", "gcd", "ge",
    "geScalar", "greater_equal_ts", "greater_equal_tt", "greater_ts", "greater_tt", "gt", "gtScalar",
    "heaviside", "hypot", "i0", "igamma", "igammac", "imag", "isclose", "isfinite", "isinf", "isnan",
    "isneginf", "isposinf", "isreal", "lcm", "ldexp", "le", "leScalar", "lerp", "lerpScalar", "less_equal_ts",
    "less_equal_tt", "less_ts", "less_tt", "lgamma", "log", "log1p", "log2", "log10", "logaddexp",
    "logaddexp2", "logical_and", "logical_not", "logical_or", "logical_xor", "logit", "lt", "ltScalar",
    "maximum", "minimum", "mul", "mulScalar", "multiply_ts", "multiply_tt", "mvlgamma", "nan_to_num", "ne",
    "neScalar", "neg", "negative", "nextafter", "not_equal_ts", "not_equal_tt", "polar", "polygamma",
    "positive", "pow", "powScalar", "rad2deg", "real", "reciprocal", "relu", "remainder", "remainderScalar",
    "remainder_st", "resolve_conj", "resolve_neg", "round_t", "round_tl", "rsqrt", "rsub", "rsubScalar",
    "sgn", "sigmoid", "sign", "signbit", "sin", "sinc", "sinh", "sqrt", "square", "sub", "subScalar",
    "subtract_tss", "subtract_tts", "tan", "tanh", "true_divide_ts", "true_divide_tt", "trunc",
    "view_as_complex", "view_as_real", "xlogy_st", "xlogy_ts", "xlogy_tt",
]  # fmt: skip


@binds(unary.abs)
def abs(input: Tensor) -> Tensor: ...


absolute = like(abs, "absolute", unary.absolute)
angle = like(abs, "angle", unary.angle)
view_as_real = like(abs, "view_as_real", unary.view_as_real)
view_as_complex = like(abs, "view_as_complex", unary.view_as_complex)
sgn = like(abs, "sgn", unary.sgn)
real = like(abs, "real", unary.real)
imag = like(abs, "imag", unary.imag)
conj = like(abs, "conj", unary.conj)
conj_physical = like(abs, "conj_physical", unary.conj_physical)
resolve_conj = like(abs, "resolve_conj", unary.resolve_conj)
resolve_neg = like(abs, "resolve_neg", unary.resolve_neg)
acos = like(abs, "acos", unary.acos)
arccos = like(abs, "arccos", unary.arccos)
acosh = like(abs, "acosh", unary.acosh)
arccosh = like(abs, "arccosh", unary.arccosh)
asinh = like(abs, "asinh", unary.asinh)
arcsinh = like(abs, "arcsinh", unary.arcsinh)
atanh = like(abs, "atanh", unary.atanh)
arctanh = like(abs, "arctanh", unary.arctanh)
asin = like(abs, "asin", unary.asin)
arcsin = like(abs, "arcsin", unary.arcsin)
atan = like(abs, "atan", unary.atan)
arctan = like(abs, "arctan", unary.arctan)
bitwise_not = like(abs, "bitwise_not", unary.bitwise_not)
logical_not = like(abs, "logical_not", unary.logical_not)
ceil = like(abs, "ceil", unary.ceil)
cos = like(abs, "cos", unary.cos)
cosh = like(abs, "cosh", unary.cosh)
erf = like(abs, "erf", unary.erf)
erfc = like(abs, "erfc", unary.erfc)
exp = like(abs, "exp", unary.exp)
exp2 = like(abs, "exp2", unary.exp2)
expm1 = like(abs, "expm1", unary.expm1)
floor = like(abs, "floor", unary.floor)
frac = like(abs, "frac", unary.frac)
isnan = like(abs, "isnan", unary.isnan)
isreal = like(abs, "isreal", unary.isreal)
log = like(abs, "log", unary.log)
log10 = like(abs, "log10", unary.log10)
log1p = like(abs, "log1p", unary.log1p)
log2 = like(abs, "log2", unary.log2)
rad2deg = like(abs, "rad2deg", unary.rad2deg)
deg2rad = like(abs, "deg2rad", unary.deg2rad)
reciprocal = like(abs, "reciprocal", unary.reciprocal)
neg = like(abs, "neg", unary.neg)
negative = like(abs, "negative", unary.negative)
round_t = like(abs, "round_t", unary.round)
relu = like(abs, "relu", unary.relu)
rsqrt = like(abs, "rsqrt", unary.rsqrt)
sigmoid = like(abs, "sigmoid", unary.sigmoid)
sin = like(abs, "sin", unary.sin)
sinc = like(abs, "sinc", unary.sinc)
sinh = like(abs, "sinh", unary.sinh)
sqrt = like(abs, "sqrt", unary.sqrt)
square = like(abs, "square", unary.square)
tan = like(abs, "tan", unary.tan)
tanh = like(abs, "tanh", unary.tanh)
trunc = like(abs, "trunc", unary.trunc)
fix = like(abs, "fix", unary.fix)
positive = like(abs, "positive", unary.positive)
lgamma = like(abs, "lgamma", unary.lgamma)
digamma = like(abs, "digamma", unary.digamma)
erfinv = like(abs, "erfinv", unary.erfinv)
i0 = like(abs, "i0", unary.i0)
sign = like(abs, "sign", unary.sign)
signbit = like(abs, "signbit", unary.signbit)
isfinite = like(abs, "isfinite", unary.isfinite)
isinf = like(abs, "isinf", unary.isinf)
isposinf = like(abs, "isposinf", unary.isposinf)
isneginf = like(abs, "isneginf", unary.isneginf)


@binds(binary.add)
def add(input: Tensor, other: Tensor, alpha: float) -> Tensor: ...


sub = like(add, "sub", binary.sub)
subtract_tts = like(add, "subtract_tts", binary.subtract)
rsub = like(add, "rsub", binary.rsub)


@binds(binary.add)
def addScalar(input: Tensor, other: float, alpha: float) -> Tensor: ...


subScalar = like(addScalar, "subScalar", binary.sub)
subtract_tss = like(addScalar, "subtract_tss", binary.subtract)
rsubScalar = like(addScalar, "rsubScalar", binary.rsub)


@binds(binary.copysign)
def copysign_tt(input: Tensor, other: Tensor) -> Tensor: ...


logical_xor = like(copysign_tt, "logical_xor", binary.logical_xor)
logical_and = like(copysign_tt, "logical_and", binary.logical_and)
logical_or = like(copysign_tt, "logical_or", binary.logical_or)
div = like(copysign_tt, "div", binary.div)
divide_tt = like(copysign_tt, "divide_tt", binary.divide)
true_divide_tt = like(copysign_tt, "true_divide_tt", binary.true_divide)
floor_divide_tt = like(copysign_tt, "floor_divide_tt", binary.floor_divide)
gcd = like(copysign_tt, "gcd", binary.gcd)
lcm = like(copysign_tt, "lcm", binary.lcm)
ldexp = like(copysign_tt, "ldexp", binary.ldexp)
logaddexp = like(copysign_tt, "logaddexp", binary.logaddexp)
logaddexp2 = like(copysign_tt, "logaddexp2", binary.logaddexp2)
xlogy_tt = like(copysign_tt, "xlogy_tt", binary.xlogy)
mul = like(copysign_tt, "mul", binary.mul)
multiply_tt = like(copysign_tt, "multiply_tt", binary.multiply)
bitwise_and_tt = like(copysign_tt, "bitwise_and_tt", binary.bitwise_and)
bitwise_or_tt = like(copysign_tt, "bitwise_or_tt", binary.bitwise_or)
bitwiseXor = like(copysign_tt, "bitwiseXor", binary.bitwise_xor)
bitwise_left_shift_tt = like(copysign_tt, "bitwise_left_shift_tt", binary.bitwise_left_shift)
bitwise_right_shift_tt = like(copysign_tt, "bitwise_right_shift_tt", binary.bitwise_right_shift)
ne = like(copysign_tt, "ne", binary.ne)
not_equal_tt = like(copysign_tt, "not_equal_tt", binary.not_equal)
eq = like(copysign_tt, "eq", binary.eq)
ge = like(copysign_tt, "ge", binary.ge)
greater_equal_tt = like(copysign_tt, "greater_equal_tt", binary.greater_equal)
le = like(copysign_tt, "le", binary.le)
less_equal_tt = like(copysign_tt, "less_equal_tt", binary.less_equal)
gt = like(copysign_tt, "gt", binary.gt)
greater_tt = like(copysign_tt, "greater_tt", binary.greater)
lt = like(copysign_tt, "lt", binary.lt)
less_tt = like(copysign_tt, "less_tt", binary.less)
atan2 = like(copysign_tt, "atan2", binary.atan2)
arctan2 = like(copysign_tt, "arctan2", binary.arctan2)
fmod = like(copysign_tt, "fmod", binary.fmod)
hypot = like(copysign_tt, "hypot", binary.hypot)
igamma = like(copysign_tt, "igamma", binary.igamma)
igammac = like(copysign_tt, "igammac", binary.igammac)
nextafter = like(copysign_tt, "nextafter", binary.nextafter)
remainder = like(copysign_tt, "remainder", binary.remainder)
fmin = like(copysign_tt, "fmin", binary.fmin)
fmax = like(copysign_tt, "fmax", binary.fmax)
maximum = like(copysign_tt, "maximum", binary.maximum)
minimum = like(copysign_tt, "minimum", binary.minimum)


@binds(binary.copysign)
def copysign_ts(input: Tensor, other: float) -> Tensor: ...


divScalar = like(copysign_ts, "divScalar", binary.div)
divide_ts = like(copysign_ts, "divide_ts", binary.divide)
true_divide_ts = like(copysign_ts, "true_divide_ts", binary.true_divide)
floor_divide_ts = like(copysign_ts, "floor_divide_ts", binary.floor_divide)
xlogy_ts = like(copysign_ts, "xlogy_ts", binary.xlogy)
mulScalar = like(copysign_ts, "mulScalar", binary.mul)
multiply_ts = like(copysign_ts, "multiply_ts", binary.multiply)
bitwise_and_ts = like(copysign_ts, "bitwise_and_ts", binary.bitwise_and)
bitwise_or_ts = like(copysign_ts, "bitwise_or_ts", binary.bitwise_or)
bitwiseXorScalar = like(copysign_ts, "bitwiseXorScalar", binary.bitwise_xor)
bitwise_left_shift_ts = like(copysign_ts, "bitwise_left_shift_ts", binary.bitwise_left_shift)
bitwise_right_shift_ts = like(copysign_ts, "bitwise_right_shift_ts", binary.bitwise_right_shift)
neScalar = like(copysign_ts, "neScalar", binary.ne)
not_equal_ts = like(copysign_ts, "not_equal_ts", binary.not_equal)
eqScalar = like(copysign_ts, "eqScalar", binary.eq)
geScalar = like(copysign_ts, "geScalar", binary.ge)
greater_equal_ts = like(copysign_ts, "greater_equal_ts", binary.greater_equal)
leScalar = like(copysign_ts, "leScalar", binary.le)
less_equal_ts = like(copysign_ts, "less_equal_ts", binary.less_equal)
gtScalar = like(copysign_ts, "gtScalar", binary.gt)
greater_ts = like(copysign_ts, "greater_ts", binary.greater)
ltScalar = like(copysign_ts, "ltScalar", binary.lt)
less_ts = like(copysign_ts, "less_ts", binary.less)
fmodScalar = like(copysign_ts, "fmodScalar", binary.fmod)
remainderScalar = like(copysign_ts, "remainderScalar", binary.remainder)


@binds(binary.clamp)
def clamp_tss(input: Tensor, min: float | None, max: float | None) -> Tensor: ...


clip_tss = like(clamp_tss, "clip_tss", binary.clip)


@binds(binary.clamp)
def clamp_ttt(input: Tensor, min: Tensor | None, max: Tensor | None) -> Tensor: ...


clip_ttt = like(clamp_ttt, "clip_ttt", binary.clip)


@binds(binary.div)
def div_tts(input: Tensor, other: Tensor, rounding_mode: Literal["trunc", "floor"] | None) -> Tensor: ...


divide_tts = like(div_tts, "divide_tts", binary.divide)


@binds(binary.div)
def div_tss(input: Tensor, other: float, rounding_mode: Literal["trunc", "floor"] | None) -> Tensor: ...


divide_tss = like(div_tss, "divide_tss", binary.divide)


@binds(binary.xlogy)
def xlogy_st(input: float, other: Tensor) -> Tensor: ...


bitwise_and_st = like(xlogy_st, "bitwise_and_st", binary.bitwise_and)
bitwise_or_st = like(xlogy_st, "bitwise_or_st", binary.bitwise_or)
bitwise_xor_st = like(xlogy_st, "bitwise_xor_st", binary.bitwise_xor)
bitwise_left_shift_st = like(xlogy_st, "bitwise_left_shift_st", binary.bitwise_left_shift)
bitwise_right_shift_st = like(xlogy_st, "bitwise_right_shift_st", binary.bitwise_right_shift)
remainder_st = like(xlogy_st, "remainder_st", binary.remainder)


@binds(binary.addcmul)
def addcmul(input: Tensor, tensor1: Tensor, tensor2: Tensor, value: float) -> Tensor: ...


addcdiv = like(addcmul, "addcdiv", binary.addcdiv)


@binds(binary.pow)
def pow(input: Tensor, exponent: Tensor) -> Tensor: ...


float_power_tt = like(pow, "float_power_tt", binary.float_power)


@binds(binary.allclose)
def allclose(input: Tensor, other: Tensor, rtol: float, atol: float, equal_nan: bool) -> bool: ...
@binds(binary.clamp_max)
def clamp_max_ts(input: Tensor, max: float) -> Tensor: ...
@binds(binary.clamp_max)
def clamp_max_tt(input: Tensor, max: Tensor) -> Tensor: ...
@binds(binary.clamp_min)
def clamp_min_ts(input: Tensor, min: float) -> Tensor: ...
@binds(binary.clamp_min)
def clamp_min_tt(input: Tensor, min: Tensor) -> Tensor: ...
@binds(binary.complex)
def complex(real: Tensor, imag: Tensor) -> Tensor: ...
@binds(binary.polar)
def polar(abs: Tensor, angle: Tensor) -> Tensor: ...
@binds(binary.isclose)
def isclose(input: Tensor, other: Tensor, rtol: float, atol: float, equal_nan: bool) -> Tensor: ...
@binds(unary.nan_to_num)
def nan_to_num(input: Tensor, nan: float | None, posinf: float | None, neginf: float | None) -> Tensor: ...
@binds(unary.mvlgamma)
def mvlgamma(input: Tensor, p: int) -> Tensor: ...
@binds(unary.round)
def round_tl(input: Tensor, decimals: int) -> Tensor: ...
@binds(unary.logit)
def logit(input: Tensor, eps: float | None) -> Tensor: ...
@binds(unary.frexp)
def frexp(input: Tensor) -> tuple[Tensor, Tensor]: ...
@binds(binary.heaviside)
def heaviside(input: Tensor, values: Tensor) -> Tensor: ...
@binds(unary.polygamma)
def polygamma(n: int, input: Tensor) -> Tensor: ...
@binds(binary.lerp)
def lerpScalar(input: Tensor, end: Tensor, weight: float) -> Tensor: ...
@binds(binary.lerp)
def lerp(input: Tensor, end: Tensor, weight: Tensor) -> Tensor: ...
@binds(binary.equal)
def equal(input: Tensor, other: Tensor) -> bool: ...
@binds(binary.float_power)
def float_power_st(input: float, exponent: Tensor) -> Tensor: ...
@binds(binary.float_power)
def float_power_ts(input: Tensor, exponent: float) -> Tensor: ...


def _powScalar(input: float, exponent: Tensor) -> Tensor:
    return binary.pow(input, exponent)


@primed(_powScalar)
def powScalar(input: Tensor, exponent: float) -> Tensor:
    """`input` raised to `exponent`. Either may be the number."""
    return binary.pow(input, exponent)
