"""Special functions."""

from typing import Self

from ....core import ops
from .._dialect import TensorBase, checked
from .._kinds import OptionalFloats, one
from .._results import twin
from .families import unary, unary_, with_scalar, with_scalar_, with_tensor, with_tensor_


class Special(TensorBase):
    """Error, gamma and Bessel functions."""

    __slots__ = ()

    MustErfc, Erfc = unary(ops.erfc, "`1 - Erf`.")
    MustErfc_, Erfc_ = unary_(ops.erfc, "`Erfc`, in place.")
    MustSpecialErfc, SpecialErfc = unary(ops.erfc, "`1 - Erf`.")
    MustSpecialErfcx, SpecialErfcx = unary(ops.erfcx, "`exp(self**2) * Erfc`.")
    MustErfinv, Erfinv = unary(ops.erfinv, "The inverse of `Erf`.")
    MustErfinv_, Erfinv_ = unary_(ops.erfinv, "`Erfinv`, in place.")
    MustSpecialErfinv, SpecialErfinv = unary(ops.erfinv, "The inverse of `Erf`.")
    MustSpecialNdtr, SpecialNdtr = unary(ops.ndtr, "The standard normal distribution function.")
    MustSpecialNdtri, SpecialNdtri = unary(ops.ndtri, "The inverse of `SpecialNdtr`.")
    MustSpecialLogNdtr, SpecialLogNdtr = unary(ops.log_ndtr, "The logarithm of `SpecialNdtr`.")
    MustSpecialEntr, SpecialEntr = unary(ops.entr, "`-self * log(self)`.")
    MustLgamma, Lgamma = unary(ops.lgamma, "The logarithm of the gamma function's magnitude.")
    MustLgamma_, Lgamma_ = unary_(ops.lgamma, "`Lgamma`, in place.")
    MustSpecialGammaln, SpecialGammaln = unary(ops.lgamma, "The logarithm of the gamma function's magnitude.")
    MustDigamma, Digamma = unary(ops.digamma, "The derivative of `Lgamma`.")
    MustDigamma_, Digamma_ = unary_(ops.digamma, "`Digamma`, in place.")
    MustSpecialDigamma, SpecialDigamma = unary(ops.digamma, "The derivative of `Lgamma`.")
    MustSpecialPsi, SpecialPsi = unary(ops.digamma, "The derivative of `Lgamma`.")
    MustIgamma, Igamma = with_tensor(ops.igamma, "The regularised lower incomplete gamma function.")
    MustIgamma_, Igamma_ = with_tensor_(ops.igamma, "`Igamma`, in place.")
    MustSpecialGammainc, SpecialGammainc = with_tensor(
        ops.igamma, "The regularised lower incomplete gamma function."
    )
    MustIgammac, Igammac = with_tensor(ops.igammac, "The regularised upper incomplete gamma function.")
    MustIgammac_, Igammac_ = with_tensor_(ops.igammac, "`Igammac`, in place.")
    MustSpecialGammaincc, SpecialGammaincc = with_tensor(
        ops.igammac, "The regularised upper incomplete gamma function."
    )
    MustXlogy, Xlogy = with_tensor(ops.xlogy, "`self * log(other)`, and 0 where `self` is.")
    MustXlogy_, Xlogy_ = with_tensor_(ops.xlogy, "`Xlogy`, in place.")
    MustXlogyScalarOther, XlogyScalarOther = with_scalar(
        ops.xlogy, "`self * log(other)`, and 0 where `self` is."
    )
    MustXlogyScalarOther_, XlogyScalarOther_ = with_scalar_(ops.xlogy, "`XlogyScalarOther`, in place.")
    MustSpecialXlogy, SpecialXlogy = with_tensor(ops.xlogy, "`self * log(other)`, and 0 where `self` is.")
    MustSpecialXlogyOtherScalar, SpecialXlogyOtherScalar = with_scalar(
        ops.xlogy, "`self * log(other)`, and 0 where `self` is."
    )
    MustSpecialXlog1py, SpecialXlog1py = with_tensor(
        ops.xlog1py, "`self * log(1 + other)`, and 0 where `self` is."
    )
    MustSpecialXlog1pyOtherScalar, SpecialXlog1pyOtherScalar = with_scalar(
        ops.xlog1py, "`self * log(1 + other)`, and 0 where `self` is."
    )
    MustSpecialZeta, SpecialZeta = with_tensor(ops.zeta, "Hurwitz's zeta function.")
    MustSpecialZetaOtherScalar, SpecialZetaOtherScalar = with_scalar(ops.zeta, "Hurwitz's zeta function.")
    MustI0, I0 = unary(ops.i0, "The modified Bessel function I0.")
    MustI0_, I0_ = unary_(ops.i0, "`I0`, in place.")
    MustSpecialI0, SpecialI0 = unary(ops.i0, "The modified Bessel function I0.")
    MustSpecialModifiedBesselI0, SpecialModifiedBesselI0 = unary(ops.i0, "The modified Bessel function I0.")
    MustSpecialI1, SpecialI1 = unary(ops.i1, "The modified Bessel function I1.")
    MustSpecialModifiedBesselI1, SpecialModifiedBesselI1 = unary(ops.i1, "The modified Bessel function I1.")
    MustSpecialI0e, SpecialI0e = unary(ops.i0e, "I0, scaled by `exp(-abs(self))`.")
    MustSpecialI1e, SpecialI1e = unary(ops.i1e, "I1, scaled by `exp(-abs(self))`.")
    MustSpecialBesselJ0, SpecialBesselJ0 = unary(ops.j0, "The Bessel function J0.")
    MustSpecialBesselJ1, SpecialBesselJ1 = unary(ops.j1, "The Bessel function J1.")
    MustSpecialBesselY0, SpecialBesselY0 = unary(ops.y0, "The Bessel function Y0.")
    MustSpecialBesselY1, SpecialBesselY1 = unary(ops.y1, "The Bessel function Y1.")
    MustSpecialModifiedBesselK0, SpecialModifiedBesselK0 = unary(ops.k0, "The modified Bessel function K0.")
    MustSpecialModifiedBesselK1, SpecialModifiedBesselK1 = unary(ops.k1, "The modified Bessel function K1.")

    @checked
    def MustPolygamma(self, n: int, del_: bool = False) -> Self:
        """The `n`th derivative of `Digamma`."""
        return ops.polygamma(self, n)

    Polygamma = twin(MustPolygamma)

    @checked
    def MustPolygamma_(self, n: int) -> None:
        """`Polygamma`, in place."""
        ops.in_place(ops.polygamma, self, n)

    Polygamma_ = twin(MustPolygamma_)

    @checked
    def MustSpecialPolygamma(self, n: int, del_: bool = False) -> Self:
        """The `n`th derivative of `Digamma`."""
        return ops.polygamma(self, n)

    SpecialPolygamma = twin(MustSpecialPolygamma)

    @checked
    def MustMvlgamma(self, p: int, del_: bool = False) -> Self:
        """The logarithm of the gamma function in `p` dimensions."""
        return ops.multigammaln(self, p)

    Mvlgamma = twin(MustMvlgamma)

    @checked
    def MustMvlgamma_(self, p: int) -> None:
        """`Mvlgamma`, in place."""
        ops.in_place(ops.multigammaln, self, p)

    Mvlgamma_ = twin(MustMvlgamma_)

    @checked
    def MustSpecialMultigammaln(self, p: int, del_: bool = False) -> Self:
        """The logarithm of the gamma function in `p` dimensions."""
        return ops.multigammaln(self, p)

    SpecialMultigammaln = twin(MustSpecialMultigammaln)

    @checked
    def MustLogit(self, eps: OptionalFloats, del_: bool = False) -> Self:
        """The inverse of `Sigmoid`, after clamping to within an optional `eps` of 0 and 1."""
        return ops.logit(self, one(eps))

    Logit = twin(MustLogit)

    @checked
    def MustLogit_(self, eps: OptionalFloats) -> None:
        """`Logit`, in place."""
        ops.in_place(ops.logit, self, one(eps))

    Logit_ = twin(MustLogit_)

    @checked
    def MustSpecialLogit(self, eps: OptionalFloats, del_: bool = False) -> Self:
        """The inverse of `Sigmoid`, after clamping to within an optional `eps` of 0 and 1."""
        return ops.logit(self, one(eps))

    SpecialLogit = twin(MustSpecialLogit)
