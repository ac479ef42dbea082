"""Functions of each element."""

from typing import Self

from ....core import ops
from .._dialect import TensorBase, checked
from .._kinds import DType, OptionalFloats, one
from .._results import twin
from .families import unary, unary_


class Maths(TensorBase):
    """The elementary functions. Those with a fractional result give Float for an integer tensor."""

    __slots__ = ()

    MustAbs, Abs = unary(ops.abs, "The absolute value.")
    MustAbs_, Abs_ = unary_(ops.abs, "`Abs`, in place.")
    MustAbsolute, Absolute = unary(ops.abs, "The absolute value.")
    MustAbsolute_, Absolute_ = unary_(ops.abs, "`Absolute`, in place.")
    MustNeg, Neg = unary(ops.neg, "`-self`.")
    MustNeg_, Neg_ = unary_(ops.neg, "`Neg`, in place.")
    MustNegative, Negative = unary(ops.neg, "`-self`.")
    MustNegative_, Negative_ = unary_(ops.neg, "`Negative`, in place.")
    MustSign, Sign = unary(ops.sign, "-1, 0 or 1, by the sign.")
    MustSign_, Sign_ = unary_(ops.sign, "`Sign`, in place.")
    MustSgn, Sgn = unary(ops.sign, "-1, 0 or 1, by the sign.")
    MustSgn_, Sgn_ = unary_(ops.sign, "`Sgn`, in place.")
    MustSquare, Square = unary(ops.square, "`self * self`.")
    MustSquare_, Square_ = unary_(ops.square, "`Square`, in place.")
    MustReciprocal, Reciprocal = unary(ops.reciprocal, "`1 / self`.")
    MustReciprocal_, Reciprocal_ = unary_(ops.reciprocal, "`Reciprocal`, in place.")
    MustSqrt, Sqrt = unary(ops.sqrt, "The square root.")
    MustSqrt_, Sqrt_ = unary_(ops.sqrt, "`Sqrt`, in place.")
    MustRsqrt, Rsqrt = unary(ops.rsqrt, "The reciprocal of the square root.")
    MustRsqrt_, Rsqrt_ = unary_(ops.rsqrt, "`Rsqrt`, in place.")
    MustFloor, Floor = unary(ops.floor, "Rounded down.")
    MustFloor_, Floor_ = unary_(ops.floor, "`Floor`, in place.")
    MustCeil, Ceil = unary(ops.ceil, "Rounded up.")
    MustCeil_, Ceil_ = unary_(ops.ceil, "`Ceil`, in place.")
    MustTrunc, Trunc = unary(ops.trunc, "Rounded toward zero.")
    MustTrunc_, Trunc_ = unary_(ops.trunc, "`Trunc`, in place.")
    MustFix, Fix = unary(ops.trunc, "Rounded toward zero.")
    MustFix_, Fix_ = unary_(ops.trunc, "`Fix`, in place.")
    MustRound, Round = unary(ops.round, "Rounded to the nearest integer, halves to the even one.")
    MustRound_, Round_ = unary_(ops.round, "`Round`, in place.")
    MustFrac, Frac = unary(ops.frac, "The fractional part, with its sign.")
    MustFrac_, Frac_ = unary_(ops.frac, "`Frac`, in place.")
    MustExp, Exp = unary(ops.exp, "The exponential.")
    MustExp_, Exp_ = unary_(ops.exp, "`Exp`, in place.")
    MustExpm1, Expm1 = unary(ops.expm1, "`exp(self) - 1`, exact near zero.")
    MustExpm1_, Expm1_ = unary_(ops.expm1, "`Expm1`, in place.")
    MustSpecialExpm1, SpecialExpm1 = unary(ops.expm1, "`exp(self) - 1`, exact near zero.")
    MustLog, Log = unary(ops.log, "The natural logarithm.")
    MustLog_, Log_ = unary_(ops.log, "`Log`, in place.")
    MustLog2, Log2 = unary(ops.log2, "The logarithm to base 2.")
    MustLog2_, Log2_ = unary_(ops.log2, "`Log2`, in place.")
    MustLog10, Log10 = unary(ops.log10, "The logarithm to base 10.")
    MustLog10_, Log10_ = unary_(ops.log10, "`Log10`, in place.")
    MustLog1p, Log1p = unary(ops.log1p, "`log(1 + self)`, exact near zero.")
    MustLog1p_, Log1p_ = unary_(ops.log1p, "`Log1p`, in place.")
    MustSpecialLog1p, SpecialLog1p = unary(ops.log1p, "`log(1 + self)`, exact near zero.")
    MustSin, Sin = unary(ops.sin, "The sine.")
    MustSin_, Sin_ = unary_(ops.sin, "`Sin`, in place.")
    MustCos, Cos = unary(ops.cos, "The cosine.")
    MustCos_, Cos_ = unary_(ops.cos, "`Cos`, in place.")
    MustTan, Tan = unary(ops.tan, "The tangent.")
    MustTan_, Tan_ = unary_(ops.tan, "`Tan`, in place.")
    MustAsin, Asin = unary(ops.asin, "The inverse sine.")
    MustAsin_, Asin_ = unary_(ops.asin, "`Asin`, in place.")
    MustArcsin, Arcsin = unary(ops.asin, "The inverse sine.")
    MustArcsin_, Arcsin_ = unary_(ops.asin, "`Arcsin`, in place.")
    MustAcos, Acos = unary(ops.acos, "The inverse cosine.")
    MustAcos_, Acos_ = unary_(ops.acos, "`Acos`, in place.")
    MustArccos, Arccos = unary(ops.acos, "The inverse cosine.")
    MustArccos_, Arccos_ = unary_(ops.acos, "`Arccos`, in place.")
    MustAtan, Atan = unary(ops.atan, "The inverse tangent.")
    MustAtan_, Atan_ = unary_(ops.atan, "`Atan`, in place.")
    MustArctan, Arctan = unary(ops.atan, "The inverse tangent.")
    MustArctan_, Arctan_ = unary_(ops.atan, "`Arctan`, in place.")
    MustSinh, Sinh = unary(ops.sinh, "The hyperbolic sine.")
    MustSinh_, Sinh_ = unary_(ops.sinh, "`Sinh`, in place.")
    MustCosh, Cosh = unary(ops.cosh, "The hyperbolic cosine.")
    MustCosh_, Cosh_ = unary_(ops.cosh, "`Cosh`, in place.")
    MustTanh, Tanh = unary(ops.tanh, "The hyperbolic tangent.")
    MustTanh_, Tanh_ = unary_(ops.tanh, "`Tanh`, in place.")
    MustErf, Erf = unary(ops.erf, "The error function.")
    MustErf_, Erf_ = unary_(ops.erf, "`Erf`, in place.")
    MustSpecialErf, SpecialErf = unary(ops.erf, "The error function.")
    MustSigmoid, Sigmoid = unary(ops.sigmoid, "The logistic function.")
    MustSigmoid_, Sigmoid_ = unary_(ops.sigmoid, "`Sigmoid`, in place.")
    MustSpecialExpit, SpecialExpit = unary(ops.sigmoid, "The logistic function.")
    MustRelu, Relu = unary(ops.relu, "`max(self, 0)`.")
    MustRelu_, Relu_ = unary_(ops.relu, "`Relu`, in place.")
    MustAsinh, Asinh = unary(ops.asinh, "The inverse hyperbolic sine.")
    MustAsinh_, Asinh_ = unary_(ops.asinh, "`Asinh`, in place.")
    MustArcsinh, Arcsinh = unary(ops.asinh, "The inverse hyperbolic sine.")
    MustArcsinh_, Arcsinh_ = unary_(ops.asinh, "`Arcsinh`, in place.")
    MustAcosh, Acosh = unary(ops.acosh, "The inverse hyperbolic cosine.")
    MustAcosh_, Acosh_ = unary_(ops.acosh, "`Acosh`, in place.")
    MustArccosh, Arccosh = unary(ops.acosh, "The inverse hyperbolic cosine.")
    MustArccosh_, Arccosh_ = unary_(ops.acosh, "`Arccosh`, in place.")
    MustAtanh, Atanh = unary(ops.atanh, "The inverse hyperbolic tangent.")
    MustAtanh_, Atanh_ = unary_(ops.atanh, "`Atanh`, in place.")
    MustArctanh, Arctanh = unary(ops.atanh, "The inverse hyperbolic tangent.")
    MustArctanh_, Arctanh_ = unary_(ops.atanh, "`Arctanh`, in place.")
    MustExp2, Exp2 = unary(ops.exp2, "`2 ** self`.")
    MustExp2_, Exp2_ = unary_(ops.exp2, "`Exp2`, in place.")
    MustSpecialExp2, SpecialExp2 = unary(ops.exp2, "`2 ** self`.")
    MustDeg2rad, Deg2rad = unary(ops.deg2rad, "Degrees as radians.")
    MustDeg2rad_, Deg2rad_ = unary_(ops.deg2rad, "`Deg2rad`, in place.")
    MustRad2deg, Rad2deg = unary(ops.rad2deg, "Radians as degrees.")
    MustRad2deg_, Rad2deg_ = unary_(ops.rad2deg, "`Rad2deg`, in place.")
    MustSinc, Sinc = unary(ops.sinc, "`sin(pi * self) / (pi * self)`, and 1 at zero.")
    MustSinc_, Sinc_ = unary_(ops.sinc, "`Sinc`, in place.")
    MustSpecialSinc, SpecialSinc = unary(ops.sinc, "`sin(pi * self) / (pi * self)`, and 1 at zero.")
    MustAngle, Angle = unary(ops.angle, "Pi for a negative element, and otherwise 0.")

    @checked
    def MustFrexp(self, del_: bool = False) -> tuple[Self, Self]:
        """The mantissas, and the exponents of 2."""
        return ops.frexp(self)

    Frexp = twin(MustFrexp)

    @checked
    def MustRoundDecimals(self, decimals: int, del_: bool = False) -> Self:
        """Rounded to a number of decimal places."""
        return ops.round_decimals(self, decimals)

    RoundDecimals = twin(MustRoundDecimals)

    @checked
    def MustRoundDecimals_(self, decimals: int) -> None:
        """`RoundDecimals`, in place."""
        ops.in_place(ops.round_decimals, self, decimals)

    RoundDecimals_ = twin(MustRoundDecimals_)

    @checked
    def MustSpecialRound(self, decimals: int, del_: bool = False) -> Self:
        """Rounded to a number of decimal places."""
        return ops.round_decimals(self, decimals)

    SpecialRound = twin(MustSpecialRound)

    @checked
    def MustNanToNum(
        self, nan: OptionalFloats, posinf: OptionalFloats, neginf: OptionalFloats, del_: bool = False
    ) -> Self:
        """NaN and the infinities replaced, by default with 0 and the dtype's limits."""
        return ops.nan_to_num(self, one(nan), one(posinf), one(neginf))

    NanToNum = twin(MustNanToNum)

    @checked
    def MustNanToNum_(self, nan: OptionalFloats, posinf: OptionalFloats, neginf: OptionalFloats) -> None:
        """`NanToNum`, in place."""
        ops.in_place(ops.nan_to_num, self, one(nan), one(posinf), one(neginf))

    NanToNum_ = twin(MustNanToNum_)

    @checked
    def MustSoftmax(self, dim: int, dtype: DType = DType.Float, del_: bool = False) -> Self:
        """The exponentials, scaled to add up to 1 along `dim`."""
        return ops.softmax(self, dim, dtype.value)

    Softmax = twin(MustSoftmax)

    @checked
    def MustSpecialSoftmax(self, dim: int, dtype: DType = DType.Float, del_: bool = False) -> Self:
        """The exponentials, scaled to add up to 1 along `dim`."""
        return ops.softmax(self, dim, dtype.value)

    SpecialSoftmax = twin(MustSpecialSoftmax)

    @checked
    def MustLogSoftmax(self, dim: int, dtype: DType = DType.Float, del_: bool = False) -> Self:
        """The logarithm of `Softmax`."""
        return ops.log_softmax(self, dim, dtype.value)

    LogSoftmax = twin(MustLogSoftmax)

    @checked
    def MustSpecialLogSoftmax(self, dim: int, dtype: DType = DType.Float, del_: bool = False) -> Self:
        """The logarithm of `Softmax`."""
        return ops.log_softmax(self, dim, dtype.value)

    SpecialLogSoftmax = twin(MustSpecialLogSoftmax)
