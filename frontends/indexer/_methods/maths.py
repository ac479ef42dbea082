"""Functions of each element."""

from typing import Any

from ....core import ops
from .._dialect import TensorBase
from .._generating import OptionalFloat, Tensor, generated, in_place, unary, unary_
from .._kinds import DType


def _frexp(self: Any, del_: bool = False) -> tuple[Tensor, Tensor]: ...
def _round_decimals(self: Any, decimals: int, del_: bool = False) -> Tensor: ...
def _round_decimals_(self: Any, decimals: int) -> None: ...
def _nan_to_num(
    self: Any, nan: OptionalFloat, posinf: OptionalFloat, neginf: OptionalFloat, del_: bool = False
) -> Tensor: ...
def _nan_to_num_(self: Any, nan: OptionalFloat, posinf: OptionalFloat, neginf: OptionalFloat) -> None: ...
def _softmax(self: Any, dim: int, dtype: DType = DType.Float, del_: bool = False) -> Tensor: ...


class Maths(TensorBase):
    """The elementary functions. Those with a fractional result give Float for an integer tensor."""

    __slots__ = ()

    MustAbs, Abs = generated(ops.abs, unary, "The absolute value.")
    MustAbs_, Abs_ = in_place(ops.abs, unary_)
    MustAbsolute, Absolute = generated(ops.abs, unary, "The absolute value.")
    MustAbsolute_, Absolute_ = in_place(ops.abs, unary_)
    MustNeg, Neg = generated(ops.neg, unary, "`-self`.")
    MustNeg_, Neg_ = in_place(ops.neg, unary_)
    MustNegative, Negative = generated(ops.neg, unary, "`-self`.")
    MustNegative_, Negative_ = in_place(ops.neg, unary_)
    MustSign, Sign = generated(ops.sign, unary, "-1, 0 or 1, by the sign.")
    MustSign_, Sign_ = in_place(ops.sign, unary_)
    MustSgn, Sgn = generated(ops.sign, unary, "Each element over its magnitude, and 0 for 0.")
    MustSgn_, Sgn_ = in_place(ops.sign, unary_)
    MustSquare, Square = generated(ops.square, unary, "`self * self`.")
    MustSquare_, Square_ = in_place(ops.square, unary_)
    MustReciprocal, Reciprocal = generated(ops.reciprocal, unary, "`1 / self`.")
    MustReciprocal_, Reciprocal_ = in_place(ops.reciprocal, unary_)
    MustSqrt, Sqrt = generated(ops.sqrt, unary, "The square root.")
    MustSqrt_, Sqrt_ = in_place(ops.sqrt, unary_)
    MustRsqrt, Rsqrt = generated(ops.rsqrt, unary, "The reciprocal of the square root.")
    MustRsqrt_, Rsqrt_ = in_place(ops.rsqrt, unary_)
    MustFloor, Floor = generated(ops.floor, unary, "Rounded down.")
    MustFloor_, Floor_ = in_place(ops.floor, unary_)
    MustCeil, Ceil = generated(ops.ceil, unary, "Rounded up.")
    MustCeil_, Ceil_ = in_place(ops.ceil, unary_)
    MustTrunc, Trunc = generated(ops.trunc, unary, "Rounded toward zero.")
    MustTrunc_, Trunc_ = in_place(ops.trunc, unary_)
    MustFix, Fix = generated(ops.trunc, unary, "Rounded toward zero.")
    MustFix_, Fix_ = in_place(ops.trunc, unary_)
    MustRound, Round = generated(ops.round, unary, "Rounded to the nearest integer, halves to the even one.")
    MustRound_, Round_ = in_place(ops.round, unary_)
    MustFrac, Frac = generated(ops.frac, unary, "The fractional part, with its sign.")
    MustFrac_, Frac_ = in_place(ops.frac, unary_)
    MustExp, Exp = generated(ops.exp, unary, "The exponential.")
    MustExp_, Exp_ = in_place(ops.exp, unary_)
    MustExpm1, Expm1 = generated(ops.expm1, unary, "`exp(self) - 1`, exact near zero.")
    MustExpm1_, Expm1_ = in_place(ops.expm1, unary_)
    MustSpecialExpm1, SpecialExpm1 = generated(ops.expm1, unary, "`exp(self) - 1`, exact near zero.")
    MustLog, Log = generated(ops.log, unary, "The natural logarithm.")
    MustLog_, Log_ = in_place(ops.log, unary_)
    MustLog2, Log2 = generated(ops.log2, unary, "The logarithm to base 2.")
    MustLog2_, Log2_ = in_place(ops.log2, unary_)
    MustLog10, Log10 = generated(ops.log10, unary, "The logarithm to base 10.")
    MustLog10_, Log10_ = in_place(ops.log10, unary_)
    MustLog1p, Log1p = generated(ops.log1p, unary, "`log(1 + self)`, exact near zero.")
    MustLog1p_, Log1p_ = in_place(ops.log1p, unary_)
    MustSpecialLog1p, SpecialLog1p = generated(ops.log1p, unary, "`log(1 + self)`, exact near zero.")
    MustSin, Sin = generated(ops.sin, unary, "The sine.")
    MustSin_, Sin_ = in_place(ops.sin, unary_)
    MustCos, Cos = generated(ops.cos, unary, "The cosine.")
    MustCos_, Cos_ = in_place(ops.cos, unary_)
    MustTan, Tan = generated(ops.tan, unary, "The tangent.")
    MustTan_, Tan_ = in_place(ops.tan, unary_)
    MustAsin, Asin = generated(ops.asin, unary, "The inverse sine.")
    MustAsin_, Asin_ = in_place(ops.asin, unary_)
    MustArcsin, Arcsin = generated(ops.asin, unary, "The inverse sine.")
    MustArcsin_, Arcsin_ = in_place(ops.asin, unary_)
    MustAcos, Acos = generated(ops.acos, unary, "The inverse cosine.")
    MustAcos_, Acos_ = in_place(ops.acos, unary_)
    MustArccos, Arccos = generated(ops.acos, unary, "The inverse cosine.")
    MustArccos_, Arccos_ = in_place(ops.acos, unary_)
    MustAtan, Atan = generated(ops.atan, unary, "The inverse tangent.")
    MustAtan_, Atan_ = in_place(ops.atan, unary_)
    MustArctan, Arctan = generated(ops.atan, unary, "The inverse tangent.")
    MustArctan_, Arctan_ = in_place(ops.atan, unary_)
    MustSinh, Sinh = generated(ops.sinh, unary, "The hyperbolic sine.")
    MustSinh_, Sinh_ = in_place(ops.sinh, unary_)
    MustCosh, Cosh = generated(ops.cosh, unary, "The hyperbolic cosine.")
    MustCosh_, Cosh_ = in_place(ops.cosh, unary_)
    MustTanh, Tanh = generated(ops.tanh, unary, "The hyperbolic tangent.")
    MustTanh_, Tanh_ = in_place(ops.tanh, unary_)
    MustErf, Erf = generated(ops.erf, unary, "The error function.")
    MustErf_, Erf_ = in_place(ops.erf, unary_)
    MustSpecialErf, SpecialErf = generated(ops.erf, unary, "The error function.")
    MustSigmoid, Sigmoid = generated(ops.sigmoid, unary, "The logistic function.")
    MustSigmoid_, Sigmoid_ = in_place(ops.sigmoid, unary_)
    MustSpecialExpit, SpecialExpit = generated(ops.sigmoid, unary, "The logistic function.")
    MustRelu, Relu = generated(ops.relu, unary, "`max(self, 0)`.")
    MustRelu_, Relu_ = in_place(ops.relu, unary_)
    MustAsinh, Asinh = generated(ops.asinh, unary, "The inverse hyperbolic sine.")
    MustAsinh_, Asinh_ = in_place(ops.asinh, unary_)
    MustArcsinh, Arcsinh = generated(ops.asinh, unary, "The inverse hyperbolic sine.")
    MustArcsinh_, Arcsinh_ = in_place(ops.asinh, unary_)
    MustAcosh, Acosh = generated(ops.acosh, unary, "The inverse hyperbolic cosine.")
    MustAcosh_, Acosh_ = in_place(ops.acosh, unary_)
    MustArccosh, Arccosh = generated(ops.acosh, unary, "The inverse hyperbolic cosine.")
    MustArccosh_, Arccosh_ = in_place(ops.acosh, unary_)
    MustAtanh, Atanh = generated(ops.atanh, unary, "The inverse hyperbolic tangent.")
    MustAtanh_, Atanh_ = in_place(ops.atanh, unary_)
    MustArctanh, Arctanh = generated(ops.atanh, unary, "The inverse hyperbolic tangent.")
    MustArctanh_, Arctanh_ = in_place(ops.atanh, unary_)
    MustExp2, Exp2 = generated(ops.exp2, unary, "`2 ** self`.")
    MustExp2_, Exp2_ = in_place(ops.exp2, unary_)
    MustSpecialExp2, SpecialExp2 = generated(ops.exp2, unary, "`2 ** self`.")
    MustDeg2rad, Deg2rad = generated(ops.deg2rad, unary, "Degrees as radians.")
    MustDeg2rad_, Deg2rad_ = in_place(ops.deg2rad, unary_)
    MustRad2deg, Rad2deg = generated(ops.rad2deg, unary, "Radians as degrees.")
    MustRad2deg_, Rad2deg_ = in_place(ops.rad2deg, unary_)
    MustSinc, Sinc = generated(ops.sinc, unary, "`sin(pi * self) / (pi * self)`, and 1 at zero.")
    MustSinc_, Sinc_ = in_place(ops.sinc, unary_)
    MustSpecialSinc, SpecialSinc = generated(
        ops.sinc, unary, "`sin(pi * self) / (pi * self)`, and 1 at zero."
    )
    MustAngle, Angle = generated(ops.angle, unary, "The angle from the positive real axis, in radians.")
    MustFrexp, Frexp = generated(ops.frexp, _frexp, "The mantissas, and the exponents of 2.")
    MustRoundDecimals, RoundDecimals = generated(
        ops.round_decimals, _round_decimals, "Rounded to a number of decimal places."
    )
    MustRoundDecimals_, RoundDecimals_ = in_place(ops.round_decimals, _round_decimals_)
    MustSpecialRound, SpecialRound = generated(
        ops.round_decimals, _round_decimals, "Rounded to a number of decimal places."
    )
    MustNanToNum, NanToNum = generated(
        ops.nan_to_num,
        _nan_to_num,
        "NaN and the infinities replaced, by default with 0 and the dtype's limits.",
    )
    MustNanToNum_, NanToNum_ = in_place(ops.nan_to_num, _nan_to_num_)
    MustSoftmax, Softmax = generated(
        ops.softmax, _softmax, "The exponentials, scaled to add up to 1 along `dim`."
    )
    MustSpecialSoftmax, SpecialSoftmax = generated(
        ops.softmax, _softmax, "The exponentials, scaled to add up to 1 along `dim`."
    )
    MustLogSoftmax, LogSoftmax = generated(ops.log_softmax, _softmax, "The logarithm of `Softmax`.")
    MustSpecialLogSoftmax, SpecialLogSoftmax = generated(
        ops.log_softmax, _softmax, "The logarithm of `Softmax`."
    )
