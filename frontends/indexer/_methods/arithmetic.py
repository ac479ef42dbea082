"""Elementwise arithmetic on two or more operands, which broadcast."""

from typing import Any, Self

from ....core import ops
from ....core.errors import ArgumentError
from .._dialect import TensorBase, checked, given
from .._kinds import ScalarLike, number, number_or_none
from .._results import twin
from .families import with_scalar, with_scalar_, with_tensor, with_tensor_

_DIVISIONS = {"": ops.div, "trunc": ops.trunc_divide, "floor": ops.floor_divide}


def _divided(x: Any, other: Any, mode: str) -> Any:
    if mode not in _DIVISIONS:
        raise ArgumentError('the rounding mode is "trunc", "floor" or "", not {mode!r}', mode=mode)
    return _DIVISIONS[mode](x, other)


def _subtracted_from(x: Any, other: Any) -> Any:
    return ops.sub(other, x)


class Arithmetic(TensorBase):
    """Each overload has its own name: `Add` takes a tensor, and `AddScalar` a number."""

    __slots__ = ()

    MustAdd, Add = with_tensor(ops.add, "`self + other`.")
    MustAdd_, Add_ = with_tensor_(ops.add, "`Add`, in place.")
    MustAddScalar, AddScalar = with_scalar(ops.add, "`self + other`.")
    MustAddScalar_, AddScalar_ = with_scalar_(ops.add, "`AddScalar`, in place.")
    MustSub, Sub = with_tensor(ops.sub, "`self - other`.")
    MustSub_, Sub_ = with_tensor_(ops.sub, "`Sub`, in place.")
    MustSubScalar, SubScalar = with_scalar(ops.sub, "`self - other`.")
    MustSubScalar_, SubScalar_ = with_scalar_(ops.sub, "`SubScalar`, in place.")
    MustSubtract, Subtract = with_tensor(ops.sub, "`self - other`.")
    MustSubtract_, Subtract_ = with_tensor_(ops.sub, "`Subtract`, in place.")
    MustSubtractScalar, SubtractScalar = with_scalar(ops.sub, "`self - other`.")
    MustSubtractScalar_, SubtractScalar_ = with_scalar_(ops.sub, "`SubtractScalar`, in place.")
    MustRsub, Rsub = with_tensor(_subtracted_from, "`other - self`.")
    MustRsubScalar, RsubScalar = with_scalar(_subtracted_from, "`other - self`.")
    MustMul, Mul = with_tensor(ops.mul, "`self * other`.")
    MustMul_, Mul_ = with_tensor_(ops.mul, "`Mul`, in place.")
    MustMulScalar, MulScalar = with_scalar(ops.mul, "`self * other`.")
    MustMulScalar_, MulScalar_ = with_scalar_(ops.mul, "`MulScalar`, in place.")
    MustMultiply, Multiply = with_tensor(ops.mul, "`self * other`.")
    MustMultiply_, Multiply_ = with_tensor_(ops.mul, "`Multiply`, in place.")
    MustMultiplyScalar, MultiplyScalar = with_scalar(ops.mul, "`self * other`.")
    MustMultiplyScalar_, MultiplyScalar_ = with_scalar_(ops.mul, "`MultiplyScalar`, in place.")
    MustDiv, Div = with_tensor(ops.div, "`self / other`.")
    MustDiv_, Div_ = with_tensor_(ops.div, "`Div`, in place.")
    MustDivScalar, DivScalar = with_scalar(ops.div, "`self / other`.")
    MustDivScalar_, DivScalar_ = with_scalar_(ops.div, "`DivScalar`, in place.")
    MustDivide, Divide = with_tensor(ops.div, "`self / other`.")
    MustDivide_, Divide_ = with_tensor_(ops.div, "`Divide`, in place.")
    MustDivideScalar, DivideScalar = with_scalar(ops.div, "`self / other`.")
    MustDivideScalar_, DivideScalar_ = with_scalar_(ops.div, "`DivideScalar`, in place.")
    MustTrueDivide, TrueDivide = with_tensor(ops.div, "`self / other`.")
    MustTrueDivide_, TrueDivide_ = with_tensor_(ops.div, "`TrueDivide`, in place.")
    MustTrueDivideScalar, TrueDivideScalar = with_scalar(ops.div, "`self / other`.")
    MustTrueDivideScalar_, TrueDivideScalar_ = with_scalar_(ops.div, "`TrueDivideScalar`, in place.")
    MustFloorDivide, FloorDivide = with_tensor(ops.floor_divide, "The quotient, rounded down.")
    MustFloorDivide_, FloorDivide_ = with_tensor_(ops.floor_divide, "`FloorDivide`, in place.")
    MustFloorDivideScalar, FloorDivideScalar = with_scalar(ops.floor_divide, "The quotient, rounded down.")
    MustFloorDivideScalar_, FloorDivideScalar_ = with_scalar_(
        ops.floor_divide, "`FloorDivideScalar`, in place."
    )
    MustRemainder, Remainder = with_scalar(ops.remainder, "The remainder, with `other`'s sign.")
    MustRemainder_, Remainder_ = with_scalar_(ops.remainder, "`Remainder`, in place.")
    MustRemainderTensor, RemainderTensor = with_tensor(ops.remainder, "The remainder, with `other`'s sign.")
    MustRemainderTensor_, RemainderTensor_ = with_tensor_(ops.remainder, "`RemainderTensor`, in place.")
    MustFmod, Fmod = with_scalar(ops.fmod, "The remainder, with `self`'s sign.")
    MustFmod_, Fmod_ = with_scalar_(ops.fmod, "`Fmod`, in place.")
    MustFmodTensor, FmodTensor = with_tensor(ops.fmod, "The remainder, with `self`'s sign.")
    MustFmodTensor_, FmodTensor_ = with_tensor_(ops.fmod, "`FmodTensor`, in place.")
    MustPow, Pow = with_tensor(ops.pow, "`self ** other`.")
    MustPowTensorScalar, PowTensorScalar = with_scalar(ops.pow, "`self ** other`.")
    MustPow_, Pow_ = with_scalar_(ops.pow, "`self ** other`, in place.")
    MustPowTensor_, PowTensor_ = with_tensor_(ops.pow, "`self ** other`, in place.")
    MustMaximum, Maximum = with_tensor(ops.maximum, "The larger of each pair.")
    MustMaxOther, MaxOther = with_tensor(ops.maximum, "The larger of each pair.")
    MustMinimum, Minimum = with_tensor(ops.minimum, "The smaller of each pair.")
    MustMinOther, MinOther = with_tensor(ops.minimum, "The smaller of each pair.")
    MustAtan2, Atan2 = with_tensor(ops.atan2, "The angle of the point (`other`, `self`).")
    MustAtan2_, Atan2_ = with_tensor_(ops.atan2, "`Atan2`, in place.")
    MustArctan2, Arctan2 = with_tensor(ops.atan2, "The angle of the point (`other`, `self`).")
    MustArctan2_, Arctan2_ = with_tensor_(ops.atan2, "`Arctan2`, in place.")
    MustFmax, Fmax = with_tensor(ops.fmax, "`Maximum`, passing over NaN.")
    MustFmin, Fmin = with_tensor(ops.fmin, "`Minimum`, passing over NaN.")
    MustHypot, Hypot = with_tensor(ops.hypot, "`sqrt(self**2 + other**2)`.")
    MustHypot_, Hypot_ = with_tensor_(ops.hypot, "`Hypot`, in place.")
    MustCopysign, Copysign = with_tensor(ops.copysign, "This magnitude, with `other`'s sign.")
    MustCopysign_, Copysign_ = with_tensor_(ops.copysign, "`Copysign`, in place.")
    MustCopysignScalar, CopysignScalar = with_scalar(ops.copysign, "This magnitude, with `other`'s sign.")
    MustCopysignScalar_, CopysignScalar_ = with_scalar_(ops.copysign, "`CopysignScalar`, in place.")
    MustNextafter, Nextafter = with_tensor(ops.nextafter, "The next representable number toward `other`.")
    MustNextafter_, Nextafter_ = with_tensor_(ops.nextafter, "`Nextafter`, in place.")
    MustLogaddexp, Logaddexp = with_tensor(ops.logaddexp, "`log(exp(self) + exp(other))`.")
    MustLogaddexp2, Logaddexp2 = with_tensor(ops.logaddexp2, "`log2(2**self + 2**other)`.")
    MustLdexp, Ldexp = with_tensor(ops.ldexp, "`self * 2**other`.")
    MustLdexp_, Ldexp_ = with_tensor_(ops.ldexp, "`Ldexp`, in place.")
    MustHeaviside, Heaviside = with_tensor(ops.heaviside, "0 below zero, 1 above it, and `other` there.")
    MustHeaviside_, Heaviside_ = with_tensor_(ops.heaviside, "`Heaviside`, in place.")
    MustGcd, Gcd = with_tensor(ops.gcd, "The greatest common divisor.")
    MustGcd_, Gcd_ = with_tensor_(ops.gcd, "`Gcd`, in place.")
    MustLcm, Lcm = with_tensor(ops.lcm, "The least common multiple.")
    MustLcm_, Lcm_ = with_tensor_(ops.lcm, "`Lcm`, in place.")
    MustFloatPower, FloatPower = with_tensor(ops.float_power, "`self ** other`, as Double.")
    MustFloatPowerTensorScalar, FloatPowerTensorScalar = with_scalar(
        ops.float_power, "`self ** other`, as Double."
    )

    @checked
    def MustDivTensorMode(self, other: Self, roundingMode: str, del_: bool = False) -> Self:
        """The quotient, rounded by "trunc" or "floor"."""
        return _divided(self, other, roundingMode)

    DivTensorMode = twin(MustDivTensorMode)

    @checked
    def MustDivTensorMode_(self, other: Self, roundingMode: str) -> None:
        """`DivTensorMode`, in place."""
        ops.in_place(_divided, self, other, roundingMode)

    DivTensorMode_ = twin(MustDivTensorMode_)

    @checked
    def MustDivScalarMode(self, other: ScalarLike, roundingMode: str, del_: bool = False) -> Self:
        """The quotient, rounded by "trunc" or "floor"."""
        return _divided(self, number(other), roundingMode)

    DivScalarMode = twin(MustDivScalarMode)

    @checked
    def MustDivScalarMode_(self, other: ScalarLike, roundingMode: str) -> None:
        """`DivScalarMode`, in place."""
        ops.in_place(_divided, self, number(other), roundingMode)

    DivScalarMode_ = twin(MustDivScalarMode_)

    @checked
    def MustDivideTensorMode(self, other: Self, roundingMode: str, del_: bool = False) -> Self:
        """The quotient, rounded by "trunc" or "floor"."""
        return _divided(self, other, roundingMode)

    DivideTensorMode = twin(MustDivideTensorMode)

    @checked
    def MustDivideTensorMode_(self, other: Self, roundingMode: str) -> None:
        """`DivideTensorMode`, in place."""
        ops.in_place(_divided, self, other, roundingMode)

    DivideTensorMode_ = twin(MustDivideTensorMode_)

    @checked
    def MustDivideScalarMode(self, other: ScalarLike, roundingMode: str, del_: bool = False) -> Self:
        """The quotient, rounded by "trunc" or "floor"."""
        return _divided(self, number(other), roundingMode)

    DivideScalarMode = twin(MustDivideScalarMode)

    @checked
    def MustDivideScalarMode_(self, other: ScalarLike, roundingMode: str) -> None:
        """`DivideScalarMode`, in place."""
        ops.in_place(_divided, self, number(other), roundingMode)

    DivideScalarMode_ = twin(MustDivideScalarMode_)

    @checked
    def MustAddcmul(self, tensor1: Self, tensor2: Self, del_: bool = False) -> Self:
        """`self + tensor1 * tensor2`."""
        return ops.addcmul(self, tensor1, tensor2)

    Addcmul = twin(MustAddcmul)

    @checked
    def MustAddcmul_(self, tensor1: Self, tensor2: Self) -> None:
        """`Addcmul`, in place."""
        ops.in_place(ops.addcmul, self, tensor1, tensor2)

    Addcmul_ = twin(MustAddcmul_)

    @checked
    def MustAddcdiv(self, tensor1: Self, tensor2: Self, del_: bool = False) -> Self:
        """`self + tensor1 / tensor2`."""
        return ops.addcdiv(self, tensor1, tensor2)

    Addcdiv = twin(MustAddcdiv)

    @checked
    def MustAddcdiv_(self, tensor1: Self, tensor2: Self) -> None:
        """`Addcdiv`, in place."""
        ops.in_place(ops.addcdiv, self, tensor1, tensor2)

    Addcdiv_ = twin(MustAddcdiv_)

    @checked
    def MustLerp(self, end: Self, weight: ScalarLike, del_: bool = False) -> Self:
        """`self + weight * (end - self)`."""
        return ops.lerp(self, end, number(weight))

    Lerp = twin(MustLerp)

    @checked
    def MustLerp_(self, end: Self, weight: ScalarLike) -> None:
        """`Lerp`, in place."""
        ops.in_place(ops.lerp, self, end, number(weight))

    Lerp_ = twin(MustLerp_)

    @checked
    def MustLerpTensor(self, end: Self, weight: Self, del_: bool = False) -> Self:
        """`self + weight * (end - self)`."""
        return ops.lerp(self, end, weight)

    LerpTensor = twin(MustLerpTensor)

    @checked
    def MustLerpTensor_(self, end: Self, weight: Self) -> None:
        """`LerpTensor`, in place."""
        ops.in_place(ops.lerp, self, end, weight)

    LerpTensor_ = twin(MustLerpTensor_)

    @checked
    def MustClamp(self, min: ScalarLike | None, max: ScalarLike | None, del_: bool = False) -> Self:
        """Each element raised to `min`, then lowered to `max`."""
        return ops.clamp(self, number_or_none(min), number_or_none(max))

    Clamp = twin(MustClamp)

    @checked
    def MustClamp_(self, min: ScalarLike | None, max: ScalarLike | None) -> None:
        """`Clamp`, in place."""
        ops.in_place(ops.clamp, self, number_or_none(min), number_or_none(max))

    Clamp_ = twin(MustClamp_)

    @checked
    def MustClip(self, min: ScalarLike | None, max: ScalarLike | None, del_: bool = False) -> Self:
        """Each element raised to `min`, then lowered to `max`."""
        return ops.clamp(self, number_or_none(min), number_or_none(max))

    Clip = twin(MustClip)

    @checked
    def MustClip_(self, min: ScalarLike | None, max: ScalarLike | None) -> None:
        """`Clip`, in place."""
        ops.in_place(ops.clamp, self, number_or_none(min), number_or_none(max))

    Clip_ = twin(MustClip_)

    @checked
    def MustClampTensor(self, min: Self | None, max: Self | None, del_: bool = False) -> Self:
        """`Clamp` between two tensors, of which one may be absent."""
        return ops.clamp(self, given(min), given(max))

    ClampTensor = twin(MustClampTensor)

    @checked
    def MustClampTensor_(self, min: Self | None, max: Self | None) -> None:
        """`ClampTensor`, in place."""
        ops.in_place(ops.clamp, self, given(min), given(max))

    ClampTensor_ = twin(MustClampTensor_)

    @checked
    def MustClipTensor(self, min: Self | None, max: Self | None, del_: bool = False) -> Self:
        """`Clamp` between two tensors, of which one may be absent."""
        return ops.clamp(self, given(min), given(max))

    ClipTensor = twin(MustClipTensor)

    @checked
    def MustClipTensor_(self, min: Self | None, max: Self | None) -> None:
        """`ClipTensor`, in place."""
        ops.in_place(ops.clamp, self, given(min), given(max))

    ClipTensor_ = twin(MustClipTensor_)

    @checked
    def MustClampMin(self, min: ScalarLike, del_: bool = False) -> Self:
        """Each element raised to `min`."""
        return ops.clamp(self, number(min))

    ClampMin = twin(MustClampMin)

    @checked
    def MustClampMin_(self, min: ScalarLike) -> None:
        """`ClampMin`, in place."""
        ops.in_place(ops.clamp, self, number(min))

    ClampMin_ = twin(MustClampMin_)

    @checked
    def MustClampMinTensor(self, min: Self, del_: bool = False) -> Self:
        """Each element raised to `min`."""
        return ops.clamp(self, min)

    ClampMinTensor = twin(MustClampMinTensor)

    @checked
    def MustClampMinTensor_(self, min: Self) -> None:
        """`ClampMinTensor`, in place."""
        ops.in_place(ops.clamp, self, min)

    ClampMinTensor_ = twin(MustClampMinTensor_)

    @checked
    def MustClampMax(self, max: ScalarLike, del_: bool = False) -> Self:
        """Each element lowered to `max`."""
        return ops.clamp(self, None, number(max))

    ClampMax = twin(MustClampMax)

    @checked
    def MustClampMax_(self, max: ScalarLike) -> None:
        """`ClampMax`, in place."""
        ops.in_place(ops.clamp, self, None, number(max))

    ClampMax_ = twin(MustClampMax_)

    @checked
    def MustClampMaxTensor(self, max: Self, del_: bool = False) -> Self:
        """Each element lowered to `max`."""
        return ops.clamp(self, None, max)

    ClampMaxTensor = twin(MustClampMaxTensor)

    @checked
    def MustClampMaxTensor_(self, max: Self) -> None:
        """`ClampMaxTensor`, in place."""
        ops.in_place(ops.clamp, self, None, max)

    ClampMaxTensor_ = twin(MustClampMaxTensor_)
