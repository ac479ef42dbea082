"""Special functions."""

from typing import Any

from ....core import ops
from .._dialect import TensorBase
from .._generating import (
    OptionalFloat,
    Tensor,
    generated,
    in_place,
    unary,
    unary_,
    with_scalar,
    with_scalar_,
    with_tensor,
    with_tensor_,
)


def _polygamma(self: Any, n: int, del_: bool = False) -> Tensor: ...
def _polygamma_(self: Any, n: int) -> None: ...
def _mvlgamma(self: Any, p: int, del_: bool = False) -> Tensor: ...
def _mvlgamma_(self: Any, p: int) -> None: ...
def _logit(self: Any, eps: OptionalFloat, del_: bool = False) -> Tensor: ...
def _logit_(self: Any, eps: OptionalFloat) -> None: ...


class Special(TensorBase):
    """Error, gamma and Bessel functions."""

    __slots__ = ()

    MustErfc, Erfc = generated(ops.erfc, unary, "`1 - Erf`.")
    MustErfc_, Erfc_ = in_place(ops.erfc, unary_)
    MustSpecialErfc, SpecialErfc = generated(ops.erfc, unary, "`1 - Erf`.")
    MustSpecialErfcx, SpecialErfcx = generated(ops.erfcx, unary, "`exp(self**2) * Erfc`.")
    MustErfinv, Erfinv = generated(ops.erfinv, unary, "The inverse of `Erf`.")
    MustErfinv_, Erfinv_ = in_place(ops.erfinv, unary_)
    MustSpecialErfinv, SpecialErfinv = generated(ops.erfinv, unary, "The inverse of `Erf`.")
    MustSpecialNdtr, SpecialNdtr = generated(ops.ndtr, unary, "The standard normal distribution function.")
    MustSpecialNdtri, SpecialNdtri = generated(ops.ndtri, unary, "The inverse of `SpecialNdtr`.")
    MustSpecialLogNdtr, SpecialLogNdtr = generated(ops.log_ndtr, unary, "The logarithm of `SpecialNdtr`.")
    MustSpecialEntr, SpecialEntr = generated(ops.entr, unary, "`-self * log(self)`.")
    MustLgamma, Lgamma = generated(ops.lgamma, unary, "The logarithm of the gamma function's magnitude.")
    MustLgamma_, Lgamma_ = in_place(ops.lgamma, unary_)
    MustSpecialGammaln, SpecialGammaln = generated(
        ops.lgamma, unary, "The logarithm of the gamma function's magnitude."
    )
    MustDigamma, Digamma = generated(ops.digamma, unary, "The derivative of `Lgamma`.")
    MustDigamma_, Digamma_ = in_place(ops.digamma, unary_)
    MustSpecialDigamma, SpecialDigamma = generated(ops.digamma, unary, "The derivative of `Lgamma`.")
    MustSpecialPsi, SpecialPsi = generated(ops.digamma, unary, "The derivative of `Lgamma`.")
    MustIgamma, Igamma = generated(
        ops.igamma, with_tensor, "The regularised lower incomplete gamma function."
    )
    MustIgamma_, Igamma_ = in_place(ops.igamma, with_tensor_)
    MustSpecialGammainc, SpecialGammainc = generated(
        ops.igamma, with_tensor, "The regularised lower incomplete gamma function."
    )
    MustIgammac, Igammac = generated(
        ops.igammac, with_tensor, "The regularised upper incomplete gamma function."
    )
    MustIgammac_, Igammac_ = in_place(ops.igammac, with_tensor_)
    MustSpecialGammaincc, SpecialGammaincc = generated(
        ops.igammac, with_tensor, "The regularised upper incomplete gamma function."
    )
    MustXlogy, Xlogy = generated(ops.xlogy, with_tensor, "`self * log(other)`, and 0 where `self` is.")
    MustXlogy_, Xlogy_ = in_place(ops.xlogy, with_tensor_)
    MustXlogyScalarOther, XlogyScalarOther = generated(
        ops.xlogy, with_scalar, "`self * log(other)`, and 0 where `self` is."
    )
    MustXlogyScalarOther_, XlogyScalarOther_ = in_place(ops.xlogy, with_scalar_)
    MustSpecialXlogy, SpecialXlogy = generated(
        ops.xlogy, with_tensor, "`self * log(other)`, and 0 where `self` is."
    )
    MustSpecialXlogyOtherScalar, SpecialXlogyOtherScalar = generated(
        ops.xlogy, with_scalar, "`self * log(other)`, and 0 where `self` is."
    )
    MustSpecialXlog1py, SpecialXlog1py = generated(
        ops.xlog1py, with_tensor, "`self * log(1 + other)`, and 0 where `self` is."
    )
    MustSpecialXlog1pyOtherScalar, SpecialXlog1pyOtherScalar = generated(
        ops.xlog1py, with_scalar, "`self * log(1 + other)`, and 0 where `self` is."
    )
    MustSpecialZeta, SpecialZeta = generated(ops.zeta, with_tensor, "Hurwitz's zeta function.")
    MustSpecialZetaOtherScalar, SpecialZetaOtherScalar = generated(
        ops.zeta, with_scalar, "Hurwitz's zeta function."
    )
    MustI0, I0 = generated(ops.i0, unary, "The modified Bessel function I0.")
    MustI0_, I0_ = in_place(ops.i0, unary_)
    MustSpecialI0, SpecialI0 = generated(ops.i0, unary, "The modified Bessel function I0.")
    MustSpecialModifiedBesselI0, SpecialModifiedBesselI0 = generated(
        ops.i0, unary, "The modified Bessel function I0."
    )
    MustSpecialI1, SpecialI1 = generated(ops.i1, unary, "The modified Bessel function I1.")
    MustSpecialModifiedBesselI1, SpecialModifiedBesselI1 = generated(
        ops.i1, unary, "The modified Bessel function I1."
    )
    MustSpecialI0e, SpecialI0e = generated(ops.i0e, unary, "I0, scaled by `exp(-abs(self))`.")
    MustSpecialI1e, SpecialI1e = generated(ops.i1e, unary, "I1, scaled by `exp(-abs(self))`.")
    MustSpecialBesselJ0, SpecialBesselJ0 = generated(ops.j0, unary, "The Bessel function J0.")
    MustSpecialBesselJ1, SpecialBesselJ1 = generated(ops.j1, unary, "The Bessel function J1.")
    MustSpecialBesselY0, SpecialBesselY0 = generated(ops.y0, unary, "The Bessel function Y0.")
    MustSpecialBesselY1, SpecialBesselY1 = generated(ops.y1, unary, "The Bessel function Y1.")
    MustSpecialModifiedBesselK0, SpecialModifiedBesselK0 = generated(
        ops.k0, unary, "The modified Bessel function K0."
    )
    MustSpecialModifiedBesselK1, SpecialModifiedBesselK1 = generated(
        ops.k1, unary, "The modified Bessel function K1."
    )
    MustPolygamma, Polygamma = generated(ops.polygamma, _polygamma, "The `n`th derivative of `Digamma`.")
    MustPolygamma_, Polygamma_ = in_place(ops.polygamma, _polygamma_)
    MustSpecialPolygamma, SpecialPolygamma = generated(
        ops.polygamma, _polygamma, "The `n`th derivative of `Digamma`."
    )
    MustMvlgamma, Mvlgamma = generated(
        ops.multigammaln, _mvlgamma, "The logarithm of the gamma function in `p` dimensions."
    )
    MustMvlgamma_, Mvlgamma_ = in_place(ops.multigammaln, _mvlgamma_)
    MustSpecialMultigammaln, SpecialMultigammaln = generated(
        ops.multigammaln, _mvlgamma, "The logarithm of the gamma function in `p` dimensions."
    )
    MustLogit, Logit = generated(
        ops.logit, _logit, "The inverse of `Sigmoid`, after clamping to within an optional `eps` of 0 and 1."
    )
    MustLogit_, Logit_ = in_place(ops.logit, _logit_)
    MustSpecialLogit, SpecialLogit = generated(
        ops.logit, _logit, "The inverse of `Sigmoid`, after clamping to within an optional `eps` of 0 and 1."
    )
