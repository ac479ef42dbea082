"""Elementwise arithmetic on two or more operands, which broadcast."""

from typing import Any

from ....core import dtypes, ops
from ....core.checks import require_dtype
from ....core.errors import ArgumentError
from ..._aten import binary as aten_binary
from ..._aten import forms as aten_forms
from .._dialect import TensorBase
from .._generating import (
    Tensor,
    generated,
    in_place,
    with_scalar,
    with_scalar_,
    with_tensor,
    with_tensor_,
)
from .._kinds import ScalarLike


def _div_tensor_mode(self: Any, other: Tensor, roundingMode: str, del_: bool = False) -> Tensor: ...
def _div_tensor_mode_(self: Any, other: Tensor, roundingMode: str) -> None: ...
def _div_scalar_mode(self: Any, other: ScalarLike, roundingMode: str, del_: bool = False) -> Tensor: ...
def _div_scalar_mode_(self: Any, other: ScalarLike, roundingMode: str) -> None: ...
def _addcmul(self: Any, tensor1: Tensor, tensor2: Tensor, del_: bool = False) -> Tensor: ...
def _addcmul_(self: Any, tensor1: Tensor, tensor2: Tensor) -> None: ...
def _lerp(self: Any, end: Tensor, weight: ScalarLike, del_: bool = False) -> Tensor: ...
def _lerp_(self: Any, end: Tensor, weight: ScalarLike) -> None: ...
def _lerp_tensor(self: Any, end: Tensor, weight: Tensor, del_: bool = False) -> Tensor: ...
def _lerp_tensor_(self: Any, end: Tensor, weight: Tensor) -> None: ...
def _clamp(self: Any, min: ScalarLike | None, max: ScalarLike | None, del_: bool = False) -> Tensor: ...
def _clamp_(self: Any, min: ScalarLike | None, max: ScalarLike | None) -> None: ...
def _clamp_tensor(self: Any, min: Tensor | None, max: Tensor | None, del_: bool = False) -> Tensor: ...
def _clamp_tensor_(self: Any, min: Tensor | None, max: Tensor | None) -> None: ...
def _clamp_min(self: Any, min: ScalarLike, del_: bool = False) -> Tensor: ...
def _clamp_min_(self: Any, min: ScalarLike) -> None: ...
def _clamp_min_tensor(self: Any, min: Tensor, del_: bool = False) -> Tensor: ...
def _clamp_min_tensor_(self: Any, min: Tensor) -> None: ...
def _clamp_max(self: Any, max: ScalarLike, del_: bool = False) -> Tensor: ...
def _clamp_max_(self: Any, max: ScalarLike) -> None: ...
def _clamp_max_tensor(self: Any, max: Tensor, del_: bool = False) -> Tensor: ...
def _clamp_max_tensor_(self: Any, max: Tensor) -> None: ...


_DIVISIONS = {"": ops.div, "trunc": ops.trunc_divide, "floor": ops.floor_divide}


def _divided(x: Any, other: Any, mode: str) -> Any:
    if mode not in _DIVISIONS:
        raise ArgumentError('the rounding mode is "trunc", "floor" or "", not {mode!r}', mode=mode)
    return _DIVISIONS[mode](x, other)


def _float_power_(x: Any, exponent: Any) -> None:
    require_dtype(x, "a tensor that takes the result", dtypes.float64, dtypes.complex128)
    ops.in_place(ops.float_power, x, exponent)


class Arithmetic(TensorBase):
    """Each overload has its own name: `Add` takes a tensor, and `AddScalar` a number."""

    __slots__ = ()

    MustAdd, Add = generated(ops.add, with_tensor, "`self + other`.")
    MustAdd_, Add_ = in_place(ops.add, with_tensor_)
    MustAddScalar, AddScalar = generated(ops.add, with_scalar, "`self + other`.")
    MustAddScalar_, AddScalar_ = in_place(ops.add, with_scalar_)
    MustSub, Sub = generated(ops.sub, with_tensor, "`self - other`.")
    MustSub_, Sub_ = in_place(ops.sub, with_tensor_)
    MustSubScalar, SubScalar = generated(ops.sub, with_scalar, "`self - other`.")
    MustSubScalar_, SubScalar_ = in_place(ops.sub, with_scalar_)
    MustSubtract, Subtract = generated(ops.sub, with_tensor, "`self - other`.")
    MustSubtract_, Subtract_ = in_place(ops.sub, with_tensor_)
    MustSubtractScalar, SubtractScalar = generated(ops.sub, with_scalar, "`self - other`.")
    MustSubtractScalar_, SubtractScalar_ = in_place(ops.sub, with_scalar_)
    MustRsub, Rsub = generated(aten_binary.rsub, with_tensor, "`other - self`.")
    MustRsubScalar, RsubScalar = generated(aten_binary.rsub, with_scalar, "`other - self`.")
    MustMul, Mul = generated(ops.mul, with_tensor, "`self * other`.")
    MustMul_, Mul_ = in_place(ops.mul, with_tensor_)
    MustMulScalar, MulScalar = generated(ops.mul, with_scalar, "`self * other`.")
    MustMulScalar_, MulScalar_ = in_place(ops.mul, with_scalar_)
    MustMultiply, Multiply = generated(ops.mul, with_tensor, "`self * other`.")
    MustMultiply_, Multiply_ = in_place(ops.mul, with_tensor_)
    MustMultiplyScalar, MultiplyScalar = generated(ops.mul, with_scalar, "`self * other`.")
    MustMultiplyScalar_, MultiplyScalar_ = in_place(ops.mul, with_scalar_)
    MustDiv, Div = generated(ops.div, with_tensor, "`self / other`.")
    MustDiv_, Div_ = in_place(ops.div, with_tensor_)
    MustDivScalar, DivScalar = generated(ops.div, with_scalar, "`self / other`.")
    MustDivScalar_, DivScalar_ = in_place(ops.div, with_scalar_)
    MustDivide, Divide = generated(ops.div, with_tensor, "`self / other`.")
    MustDivide_, Divide_ = in_place(ops.div, with_tensor_)
    MustDivideScalar, DivideScalar = generated(ops.div, with_scalar, "`self / other`.")
    MustDivideScalar_, DivideScalar_ = in_place(ops.div, with_scalar_)
    MustTrueDivide, TrueDivide = generated(ops.div, with_tensor, "`self / other`.")
    MustTrueDivide_, TrueDivide_ = in_place(ops.div, with_tensor_)
    MustTrueDivideScalar, TrueDivideScalar = generated(ops.div, with_scalar, "`self / other`.")
    MustTrueDivideScalar_, TrueDivideScalar_ = in_place(ops.div, with_scalar_)
    MustFloorDivide, FloorDivide = generated(ops.floor_divide, with_tensor, "The quotient, rounded down.")
    MustFloorDivide_, FloorDivide_ = in_place(ops.floor_divide, with_tensor_)
    MustFloorDivideScalar, FloorDivideScalar = generated(
        ops.floor_divide, with_scalar, "The quotient, rounded down."
    )
    MustFloorDivideScalar_, FloorDivideScalar_ = in_place(ops.floor_divide, with_scalar_)
    MustRemainder, Remainder = generated(ops.remainder, with_scalar, "The remainder, with `other`'s sign.")
    MustRemainder_, Remainder_ = in_place(ops.remainder, with_scalar_)
    MustRemainderTensor, RemainderTensor = generated(
        ops.remainder, with_tensor, "The remainder, with `other`'s sign."
    )
    MustRemainderTensor_, RemainderTensor_ = in_place(ops.remainder, with_tensor_)
    MustFmod, Fmod = generated(ops.fmod, with_scalar, "The remainder, with `self`'s sign.")
    MustFmod_, Fmod_ = in_place(ops.fmod, with_scalar_)
    MustFmodTensor, FmodTensor = generated(ops.fmod, with_tensor, "The remainder, with `self`'s sign.")
    MustFmodTensor_, FmodTensor_ = in_place(ops.fmod, with_tensor_)
    MustPow, Pow = generated(ops.pow, with_tensor, "`self ** other`.")
    MustPowTensorScalar, PowTensorScalar = generated(ops.pow, with_scalar, "`self ** other`.")
    MustPow_, Pow_ = generated(aten_forms.in_place(ops.pow), with_scalar_, "`self ** other`, in place.")
    MustPowTensor_, PowTensor_ = generated(
        aten_forms.in_place(ops.pow), with_tensor_, "`self ** other`, in place."
    )
    MustMaximum, Maximum = generated(ops.maximum, with_tensor, "The larger of each pair.")
    MustMaxOther, MaxOther = generated(ops.maximum, with_tensor, "The larger of each pair.")
    MustMinimum, Minimum = generated(ops.minimum, with_tensor, "The smaller of each pair.")
    MustMinOther, MinOther = generated(ops.minimum, with_tensor, "The smaller of each pair.")
    MustAtan2, Atan2 = generated(ops.atan2, with_tensor, "The angle of the point (`other`, `self`).")
    MustAtan2_, Atan2_ = in_place(ops.atan2, with_tensor_)
    MustArctan2, Arctan2 = generated(ops.atan2, with_tensor, "The angle of the point (`other`, `self`).")
    MustArctan2_, Arctan2_ = in_place(ops.atan2, with_tensor_)
    MustFmax, Fmax = generated(ops.fmax, with_tensor, "`Maximum`, passing over NaN.")
    MustFmin, Fmin = generated(ops.fmin, with_tensor, "`Minimum`, passing over NaN.")
    MustHypot, Hypot = generated(ops.hypot, with_tensor, "`sqrt(self**2 + other**2)`.")
    MustHypot_, Hypot_ = in_place(ops.hypot, with_tensor_)
    MustCopysign, Copysign = generated(ops.copysign, with_tensor, "This magnitude, with `other`'s sign.")
    MustCopysign_, Copysign_ = in_place(ops.copysign, with_tensor_)
    MustCopysignScalar, CopysignScalar = generated(
        ops.copysign, with_scalar, "This magnitude, with `other`'s sign."
    )
    MustCopysignScalar_, CopysignScalar_ = in_place(ops.copysign, with_scalar_)
    MustNextafter, Nextafter = generated(
        ops.nextafter, with_tensor, "The next representable number toward `other`."
    )
    MustNextafter_, Nextafter_ = in_place(ops.nextafter, with_tensor_)
    MustLogaddexp, Logaddexp = generated(ops.logaddexp, with_tensor, "`log(exp(self) + exp(other))`.")
    MustLogaddexp2, Logaddexp2 = generated(ops.logaddexp2, with_tensor, "`log2(2**self + 2**other)`.")
    MustLdexp, Ldexp = generated(ops.ldexp, with_tensor, "`self * 2**other`.")
    MustLdexp_, Ldexp_ = in_place(ops.ldexp, with_tensor_)
    MustHeaviside, Heaviside = generated(
        ops.heaviside, with_tensor, "0 below zero, 1 above it, and `other` there."
    )
    MustHeaviside_, Heaviside_ = in_place(ops.heaviside, with_tensor_)
    MustGcd, Gcd = generated(ops.gcd, with_tensor, "The greatest common divisor.")
    MustGcd_, Gcd_ = in_place(ops.gcd, with_tensor_)
    MustLcm, Lcm = generated(ops.lcm, with_tensor, "The least common multiple.")
    MustLcm_, Lcm_ = in_place(ops.lcm, with_tensor_)
    MustFloatPower, FloatPower = generated(ops.float_power, with_tensor, "`self ** other`, as Double.")
    MustFloatPowerTensorScalar, FloatPowerTensorScalar = generated(
        ops.float_power, with_scalar, "`self ** other`, as Double."
    )
    MustFloatPower_, FloatPower_ = generated(
        _float_power_, with_scalar_, "`FloatPowerTensorScalar`, in place."
    )
    MustFloatPowerTensor_, FloatPowerTensor_ = generated(
        _float_power_, with_tensor_, "`FloatPower`, in place."
    )
    MustDivTensorMode, DivTensorMode = generated(
        _divided, _div_tensor_mode, 'The quotient, rounded by "trunc" or "floor".'
    )
    MustDivTensorMode_, DivTensorMode_ = in_place(_divided, _div_tensor_mode_)
    MustDivScalarMode, DivScalarMode = generated(
        _divided, _div_scalar_mode, 'The quotient, rounded by "trunc" or "floor".'
    )
    MustDivScalarMode_, DivScalarMode_ = in_place(_divided, _div_scalar_mode_)
    MustDivideTensorMode, DivideTensorMode = generated(
        _divided, _div_tensor_mode, 'The quotient, rounded by "trunc" or "floor".'
    )
    MustDivideTensorMode_, DivideTensorMode_ = in_place(_divided, _div_tensor_mode_)
    MustDivideScalarMode, DivideScalarMode = generated(
        _divided, _div_scalar_mode, 'The quotient, rounded by "trunc" or "floor".'
    )
    MustDivideScalarMode_, DivideScalarMode_ = in_place(_divided, _div_scalar_mode_)
    MustAddcmul, Addcmul = generated(ops.addcmul, _addcmul, "`self + tensor1 * tensor2`.")
    MustAddcmul_, Addcmul_ = in_place(ops.addcmul, _addcmul_)
    MustAddcdiv, Addcdiv = generated(ops.addcdiv, _addcmul, "`self + tensor1 / tensor2`.")
    MustAddcdiv_, Addcdiv_ = in_place(ops.addcdiv, _addcmul_)
    MustLerp, Lerp = generated(ops.lerp, _lerp, "`self + weight * (end - self)`.")
    MustLerp_, Lerp_ = in_place(ops.lerp, _lerp_)
    MustLerpTensor, LerpTensor = generated(ops.lerp, _lerp_tensor, "`self + weight * (end - self)`.")
    MustLerpTensor_, LerpTensor_ = in_place(ops.lerp, _lerp_tensor_)
    MustClamp, Clamp = generated(ops.clamp, _clamp, "Each element raised to `min`, then lowered to `max`.")
    MustClamp_, Clamp_ = in_place(ops.clamp, _clamp_)
    MustClip, Clip = generated(ops.clamp, _clamp, "Each element raised to `min`, then lowered to `max`.")
    MustClip_, Clip_ = in_place(ops.clamp, _clamp_)
    MustClampTensor, ClampTensor = generated(
        ops.clamp, _clamp_tensor, "`Clamp` between two tensors, of which one may be absent."
    )
    MustClampTensor_, ClampTensor_ = in_place(ops.clamp, _clamp_tensor_)
    MustClipTensor, ClipTensor = generated(
        ops.clamp, _clamp_tensor, "`Clamp` between two tensors, of which one may be absent."
    )
    MustClipTensor_, ClipTensor_ = in_place(ops.clamp, _clamp_tensor_)
    MustClampMin, ClampMin = generated(ops.clamp, _clamp_min, "Each element raised to `min`.")
    MustClampMin_, ClampMin_ = in_place(ops.clamp, _clamp_min_)
    MustClampMinTensor, ClampMinTensor = generated(
        ops.clamp, _clamp_min_tensor, "Each element raised to `min`."
    )
    MustClampMinTensor_, ClampMinTensor_ = in_place(ops.clamp, _clamp_min_tensor_)
    MustClampMax, ClampMax = generated(aten_binary.clamp_max, _clamp_max, "Each element lowered to `max`.")
    MustClampMax_, ClampMax_ = in_place(aten_binary.clamp_max, _clamp_max_)
    MustClampMaxTensor, ClampMaxTensor = generated(
        aten_binary.clamp_max, _clamp_max_tensor, "Each element lowered to `max`."
    )
    MustClampMaxTensor_, ClampMaxTensor_ = in_place(aten_binary.clamp_max, _clamp_max_tensor_)
