"""Elementwise functions of one tensor."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._aten import unary as aten
from ..._aten.forms import in_place
from .._native import method, native

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = [
    "abs", "abs_", "absolute", "acos", "acos_", "acosh", "acosh_", "angle", "arccos", "arccos_", "arccosh",
    "arccosh_", "arcsin", "arcsin_", "arcsinh", "arcsinh_", "arctan", "arctan_", "arctanh", "arctanh_",
    "asin", "asin_", "asinh", "asinh_", "atan", "atan_", "atanh", "atanh_", "bitwise_not", "ceil", "ceil_",
    "conj", "conj_physical", "conj_physical_", "cos", "cos_", "cosh", "cosh_", "deg2rad", "deg2rad_",
    "digamma", "erf", "erf_", "erfc", "erfc_", "erfinv", "exp", "exp2", "exp2_", "exp_", "expm1", "expm1_",
    "fix", "fix_", "floor", "floor_", "frac", "frac_", "frexp", "i0", "i0_", "imag", "isfinite", "isinf",
    "isnan", "isneginf", "isposinf", "isreal", "lgamma", "log", "log1p", "log1p_", "log2", "log2_", "log10",
    "log10_", "log_", "logical_not", "logit", "logit_", "mvlgamma", "nan_to_num", "nan_to_num_", "neg",
    "neg_", "negative", "negative_", "polygamma", "positive", "rad2deg", "rad2deg_", "real", "reciprocal",
    "reciprocal_", "relu", "relu_", "resolve_conj", "resolve_neg", "round", "round_", "rsqrt", "rsqrt_",
    "sgn", "sigmoid", "sigmoid_", "sign", "signbit", "sin", "sin_", "sinc", "sinc_", "sinh", "sinh_", "sqrt",
    "sqrt_", "square", "square_", "tan", "tan_", "tanh", "tanh_", "trunc", "trunc_", "view_as_complex",
    "view_as_real",
]  # fmt: skip

abs, abs_ = native(aten.abs), native(in_place(aten.abs))
absolute = native(aten.absolute, "absolute")
neg, neg_ = native(aten.neg), native(in_place(aten.neg))
negative, negative_ = native(aten.negative, "negative"), native(in_place(aten.negative), "negative_")
sgn = native(aten.sgn)
sign = native(aten.sign)
square, square_ = native(aten.square), native(in_place(aten.square))
sqrt, sqrt_ = native(aten.sqrt), native(in_place(aten.sqrt))
rsqrt, rsqrt_ = native(aten.rsqrt), native(in_place(aten.rsqrt))
reciprocal, reciprocal_ = native(aten.reciprocal), native(in_place(aten.reciprocal))
floor, floor_ = native(aten.floor), native(in_place(aten.floor))
ceil, ceil_ = native(aten.ceil), native(in_place(aten.ceil))
trunc, trunc_ = native(aten.trunc), native(in_place(aten.trunc))
fix, fix_ = native(aten.fix, "fix"), native(in_place(aten.fix), "fix_")
frac, frac_ = native(aten.frac), native(in_place(aten.frac))
exp, exp_ = native(aten.exp), native(in_place(aten.exp))
exp2, exp2_ = native(aten.exp2), native(in_place(aten.exp2))
expm1, expm1_ = native(aten.expm1), native(in_place(aten.expm1))
log, log_ = native(aten.log), native(in_place(aten.log))
log2, log2_ = native(aten.log2), native(in_place(aten.log2))
log10, log10_ = native(aten.log10), native(in_place(aten.log10))
log1p, log1p_ = native(aten.log1p), native(in_place(aten.log1p))
sin, sin_ = native(aten.sin), native(in_place(aten.sin))
cos, cos_ = native(aten.cos), native(in_place(aten.cos))
tan, tan_ = native(aten.tan), native(in_place(aten.tan))
asin, asin_ = native(aten.asin), native(in_place(aten.asin))
acos, acos_ = native(aten.acos), native(in_place(aten.acos))
atan, atan_ = native(aten.atan), native(in_place(aten.atan))
arcsin, arcsin_ = native(aten.arcsin, "arcsin"), native(in_place(aten.arcsin), "arcsin_")
arccos, arccos_ = native(aten.arccos, "arccos"), native(in_place(aten.arccos), "arccos_")
arctan, arctan_ = native(aten.arctan, "arctan"), native(in_place(aten.arctan), "arctan_")
sinh, sinh_ = native(aten.sinh), native(in_place(aten.sinh))
cosh, cosh_ = native(aten.cosh), native(in_place(aten.cosh))
tanh, tanh_ = native(aten.tanh), native(in_place(aten.tanh))
asinh, asinh_ = native(aten.asinh), native(in_place(aten.asinh))
acosh, acosh_ = native(aten.acosh), native(in_place(aten.acosh))
atanh, atanh_ = native(aten.atanh), native(in_place(aten.atanh))
arcsinh, arcsinh_ = native(aten.arcsinh, "arcsinh"), native(in_place(aten.arcsinh), "arcsinh_")
arccosh, arccosh_ = native(aten.arccosh, "arccosh"), native(in_place(aten.arccosh), "arccosh_")
arctanh, arctanh_ = native(aten.arctanh, "arctanh"), native(in_place(aten.arctanh), "arctanh_")
sinc, sinc_ = native(aten.sinc), native(in_place(aten.sinc))
deg2rad, deg2rad_ = native(aten.deg2rad), native(in_place(aten.deg2rad))
rad2deg, rad2deg_ = native(aten.rad2deg), native(in_place(aten.rad2deg))
angle = native(aten.angle)
erf, erf_ = native(aten.erf), native(in_place(aten.erf))
erfc, erfc_ = native(aten.erfc), native(in_place(aten.erfc))
erfinv = native(aten.erfinv)
lgamma = native(aten.lgamma)
digamma = native(aten.digamma)
i0, i0_ = native(aten.i0), native(in_place(aten.i0))
sigmoid, sigmoid_ = native(aten.sigmoid), native(in_place(aten.sigmoid))
relu, relu_ = native(aten.relu), native(in_place(aten.relu))
isnan = native(aten.isnan)
isinf = native(aten.isinf)
isposinf = native(aten.isposinf)
isneginf = native(aten.isneginf)
isreal = native(aten.isreal)
signbit = native(aten.signbit)
isfinite = native(aten.isfinite)
logical_not = native(aten.logical_not)
bitwise_not = native(aten.bitwise_not)
real = native(aten.real)
imag = native(aten.imag)
conj = native(aten.conj)
conj_physical, conj_physical_ = native(aten.conj_physical), native(in_place(aten.conj_physical))
resolve_conj = native(aten.resolve_conj)
resolve_neg = native(aten.resolve_neg)
view_as_real = native(aten.view_as_real)
view_as_complex = native(aten.view_as_complex)
positive = native(aten.positive)
round, round_ = native(aten.round), native(in_place(aten.round))
frexp = native(aten.frexp)
nan_to_num, nan_to_num_ = native(aten.nan_to_num), native(in_place(aten.nan_to_num))
logit, logit_ = native(aten.logit), native(in_place(aten.logit))
mvlgamma = native(aten.mvlgamma)
polygamma = native(aten.polygamma)


def _polygamma(input: Tensor, n: int) -> Tensor:
    """The n-th derivative of `digamma`."""
    return aten.polygamma(n, input)


class Unary:
    """The methods, and the in-place ones."""

    __slots__ = ()

    abs, abs_ = method(aten.abs), method(in_place(aten.abs))
    absolute, absolute_ = method(aten.absolute, "absolute"), method(in_place(aten.absolute), "absolute_")
    neg, neg_ = method(aten.neg), method(in_place(aten.neg))
    negative, negative_ = method(aten.negative, "negative"), method(in_place(aten.negative), "negative_")
    sgn, sgn_ = method(aten.sgn), method(in_place(aten.sgn))
    sign, sign_ = method(aten.sign), method(in_place(aten.sign))
    square, square_ = method(aten.square), method(in_place(aten.square))
    sqrt, sqrt_ = method(aten.sqrt), method(in_place(aten.sqrt))
    rsqrt, rsqrt_ = method(aten.rsqrt), method(in_place(aten.rsqrt))
    reciprocal, reciprocal_ = method(aten.reciprocal), method(in_place(aten.reciprocal))
    floor, floor_ = method(aten.floor), method(in_place(aten.floor))
    ceil, ceil_ = method(aten.ceil), method(in_place(aten.ceil))
    trunc, trunc_ = method(aten.trunc), method(in_place(aten.trunc))
    fix, fix_ = method(aten.fix, "fix"), method(in_place(aten.fix), "fix_")
    frac, frac_ = method(aten.frac), method(in_place(aten.frac))
    exp, exp_ = method(aten.exp), method(in_place(aten.exp))
    exp2, exp2_ = method(aten.exp2), method(in_place(aten.exp2))
    expm1, expm1_ = method(aten.expm1), method(in_place(aten.expm1))
    log, log_ = method(aten.log), method(in_place(aten.log))
    log2, log2_ = method(aten.log2), method(in_place(aten.log2))
    log10, log10_ = method(aten.log10), method(in_place(aten.log10))
    log1p, log1p_ = method(aten.log1p), method(in_place(aten.log1p))
    sin, sin_ = method(aten.sin), method(in_place(aten.sin))
    cos, cos_ = method(aten.cos), method(in_place(aten.cos))
    tan, tan_ = method(aten.tan), method(in_place(aten.tan))
    asin, asin_ = method(aten.asin), method(in_place(aten.asin))
    acos, acos_ = method(aten.acos), method(in_place(aten.acos))
    atan, atan_ = method(aten.atan), method(in_place(aten.atan))
    arcsin, arcsin_ = method(aten.arcsin, "arcsin"), method(in_place(aten.arcsin), "arcsin_")
    arccos, arccos_ = method(aten.arccos, "arccos"), method(in_place(aten.arccos), "arccos_")
    arctan, arctan_ = method(aten.arctan, "arctan"), method(in_place(aten.arctan), "arctan_")
    sinh, sinh_ = method(aten.sinh), method(in_place(aten.sinh))
    cosh, cosh_ = method(aten.cosh), method(in_place(aten.cosh))
    tanh, tanh_ = method(aten.tanh), method(in_place(aten.tanh))
    asinh, asinh_ = method(aten.asinh), method(in_place(aten.asinh))
    acosh, acosh_ = method(aten.acosh), method(in_place(aten.acosh))
    atanh, atanh_ = method(aten.atanh), method(in_place(aten.atanh))
    arcsinh, arcsinh_ = method(aten.arcsinh, "arcsinh"), method(in_place(aten.arcsinh), "arcsinh_")
    arccosh, arccosh_ = method(aten.arccosh, "arccosh"), method(in_place(aten.arccosh), "arccosh_")
    arctanh, arctanh_ = method(aten.arctanh, "arctanh"), method(in_place(aten.arctanh), "arctanh_")
    sinc, sinc_ = method(aten.sinc), method(in_place(aten.sinc))
    deg2rad, deg2rad_ = method(aten.deg2rad), method(in_place(aten.deg2rad))
    rad2deg, rad2deg_ = method(aten.rad2deg), method(in_place(aten.rad2deg))
    angle = method(aten.angle)
    erf, erf_ = method(aten.erf), method(in_place(aten.erf))
    erfc, erfc_ = method(aten.erfc), method(in_place(aten.erfc))
    erfinv, erfinv_ = method(aten.erfinv), method(in_place(aten.erfinv))
    lgamma, lgamma_ = method(aten.lgamma), method(in_place(aten.lgamma))
    digamma, digamma_ = method(aten.digamma), method(in_place(aten.digamma))
    i0, i0_ = method(aten.i0), method(in_place(aten.i0))
    sigmoid, sigmoid_ = method(aten.sigmoid), method(in_place(aten.sigmoid))
    relu, relu_ = method(aten.relu), method(in_place(aten.relu))
    isnan = method(aten.isnan)
    isinf = method(aten.isinf)
    isposinf = method(aten.isposinf)
    isneginf = method(aten.isneginf)
    isreal = method(aten.isreal)
    signbit = method(aten.signbit)
    isfinite = method(aten.isfinite)
    logical_not, logical_not_ = method(aten.logical_not), method(in_place(aten.logical_not))
    bitwise_not, bitwise_not_ = method(aten.bitwise_not), method(in_place(aten.bitwise_not))
    real = method(aten.real)
    imag = method(aten.imag)
    conj = method(aten.conj)
    conj_physical, conj_physical_ = method(aten.conj_physical), method(in_place(aten.conj_physical))
    resolve_conj = method(aten.resolve_conj)
    resolve_neg = method(aten.resolve_neg)
    positive = method(aten.positive)
    round, round_ = method(aten.round), method(in_place(aten.round))
    frexp = method(aten.frexp)
    nan_to_num, nan_to_num_ = method(aten.nan_to_num), method(in_place(aten.nan_to_num))
    logit, logit_ = method(aten.logit), method(in_place(aten.logit))
    mvlgamma, mvlgamma_ = method(aten.mvlgamma), method(in_place(aten.mvlgamma))
    polygamma, polygamma_ = method(_polygamma, "polygamma"), method(in_place(_polygamma), "polygamma_")
