"""Special functions."""

from typing import Self

from ....core import ops
from ....core.ops import special
from .._dialect import TensorBase, checked
from .._kinds import OptionalFloats, one
from .._results import twin
from .families import unary, unary_, with_scalar, with_scalar_, with_tensor, with_tensor_


class Special(TensorBase):
    """Error, gamma and Bessel functions."""

    __slots__ = ()

    MustErfc, Erfc = unary(special.erfc, "`1 - Erf`.")
    MustErfc_, Erfc_ = unary_(special.erfc, "`Erfc`, in place.")
    MustSpecialErfc, SpecialErfc = unary(special.erfc, "`1 - Erf`.")
    MustSpecialErfcx, SpecialErfcx = unary(special.erfcx, "`exp(self**2) * Erfc`.")
    MustErfinv, Erfinv = unary(special.erfinv, "The inverse of `Erf`.")
    MustErfinv_, Erfinv_ = unary_(special.erfinv, "`Erfinv`, in place.")
    MustSpecialErfinv, SpecialErfinv = unary(special.erfinv, "The inverse of `Erf`.")
    MustSpecialNdtr, SpecialNdtr = unary(special.ndtr, "The standard normal distribution function.")
    MustSpecialNdtri, SpecialNdtri = unary(special.ndtri, "The inverse of `SpecialNdtr`.")
    MustSpecialLogNdtr, SpecialLogNdtr = unary(special.log_ndtr, "The logarithm of `SpecialNdtr`.")
    MustSpecialEntr, SpecialEntr = unary(special.entr, "`-self * log(self)`.")
    MustLgamma, Lgamma = unary(special.lgamma, "The logarithm of the gamma function's magnitude.")
    MustLgamma_, Lgamma_ = unary_(special.lgamma, "`Lgamma`, in place.")
    MustSpecialGammaln, SpecialGammaln = unary(
        special.lgamma, "The logarithm of the gamma function's magnitude."
    )
    MustDigamma, Digamma = unary(special.digamma, "The derivative of `Lgamma`.")
    MustDigamma_, Digamma_ = unary_(special.digamma, "`Digamma`, in place.")
    MustSpecialDigamma, SpecialDigamma = unary(special.digamma, "The derivative of `Lgamma`.")
    MustSpecialPsi, SpecialPsi = unary(special.digamma, "The derivative of `Lgamma`.")
    MustIgamma, Igamma = with_tensor(special.igamma, "The regularised lower incomplete gamma function.")
    MustIgamma_, Igamma_ = with_tensor_(special.igamma, "`Igamma`, in place.")
    MustSpecialGammainc, SpecialGammainc = with_tensor(
        special.igamma, "The regularised lower incomplete gamma function."
    )
    MustIgammac, Igammac = with_tensor(special.igammac, "The regularised upper incomplete gamma function.")
    MustIgammac_, Igammac_ = with_tensor_(special.igammac, "`Igammac`, in place.")
    MustSpecialGammaincc, SpecialGammaincc = with_tensor(
        special.igammac, "The regularised upper incomplete gamma function."
    )
    MustXlogy, Xlogy = with_tensor(special.xlogy, "`self * log(other)`, and 0 where `self` is.")
    MustXlogy_, Xlogy_ = with_tensor_(special.xlogy, "`Xlogy`, in place.")
    MustXlogyScalarOther, XlogyScalarOther = with_scalar(
        special.xlogy, "`self * log(other)`, and 0 where `self` is."
    )
    MustXlogyScalarOther_, XlogyScalarOther_ = with_scalar_(special.xlogy, "`XlogyScalarOther`, in place.")
    MustSpecialXlogy, SpecialXlogy = with_tensor(special.xlogy, "`self * log(other)`, and 0 where `self` is.")
    MustSpecialXlogyOtherScalar, SpecialXlogyOtherScalar = with_scalar(
        special.xlogy, "`self * log(other)`, and 0 where `self` is."
    )
    MustSpecialXlog1py, SpecialXlog1py = with_tensor(
        special.xlog1py, "`self * log(1 + other)`, and 0 where `self` is."
    )
    MustSpecialXlog1pyOtherScalar, SpecialXlog1pyOtherScalar = with_scalar(
        special.xlog1py, "`self * log(1 + other)`, and 0 where `self` is."
    )
    MustSpecialZeta, SpecialZeta = with_tensor(special.zeta, "Hurwitz's zeta function.")
    MustSpecialZetaOtherScalar, SpecialZetaOtherScalar = with_scalar(special.zeta, "Hurwitz's zeta function.")
    MustI0, I0 = unary(special.i0, "The modified Bessel function I0.")
    MustI0_, I0_ = unary_(special.i0, "`I0`, in place.")
    MustSpecialI0, SpecialI0 = unary(special.i0, "The modified Bessel function I0.")
    MustSpecialModifiedBesselI0, SpecialModifiedBesselI0 = unary(
        special.i0, "The modified Bessel function I0."
    )
    MustSpecialI1, SpecialI1 = unary(special.i1, "The modified Bessel function I1.")
    MustSpecialModifiedBesselI1, SpecialModifiedBesselI1 = unary(
        special.i1, "The modified Bessel function I1."
    )
    MustSpecialI0e, SpecialI0e = unary(special.i0e, "I0, scaled by `exp(-abs(self))`.")
    MustSpecialI1e, SpecialI1e = unary(special.i1e, "I1, scaled by `exp(-abs(self))`.")
    MustSpecialBesselJ0, SpecialBesselJ0 = unary(special.j0, "The Bessel function J0.")
    MustSpecialBesselJ1, SpecialBesselJ1 = unary(special.j1, "The Bessel function J1.")
    MustSpecialBesselY0, SpecialBesselY0 = unary(special.y0, "The Bessel function Y0.")
    MustSpecialBesselY1, SpecialBesselY1 = unary(special.y1, "The Bessel function Y1.")
    MustSpecialModifiedBesselK0, SpecialModifiedBesselK0 = unary(
        special.k0, "The modified Bessel function K0."
    )
    MustSpecialModifiedBesselK1, SpecialModifiedBesselK1 = unary(
        special.k1, "The modified Bessel function K1."
    )

    @checked
    def MustPolygamma(self, n: int, del_: bool = False) -> Self:
        """The `n`th derivative of `Digamma`."""
        return special.polygamma(self, n)

    Polygamma = twin(MustPolygamma)

    @checked
    def MustPolygamma_(self, n: int) -> None:
        """`Polygamma`, in place."""
        ops.in_place(special.polygamma, self, n)

    Polygamma_ = twin(MustPolygamma_)

    @checked
    def MustSpecialPolygamma(self, n: int, del_: bool = False) -> Self:
        """The `n`th derivative of `Digamma`."""
        return special.polygamma(self, n)

    SpecialPolygamma = twin(MustSpecialPolygamma)

    @checked
    def MustMvlgamma(self, p: int, del_: bool = False) -> Self:
        """The logarithm of the gamma function in `p` dimensions."""
        return special.multigammaln(self, p)

    Mvlgamma = twin(MustMvlgamma)

    @checked
    def MustMvlgamma_(self, p: int) -> None:
        """`Mvlgamma`, in place."""
        ops.in_place(special.multigammaln, self, p)

    Mvlgamma_ = twin(MustMvlgamma_)

    @checked
    def MustSpecialMultigammaln(self, p: int, del_: bool = False) -> Self:
        """The logarithm of the gamma function in `p` dimensions."""
        return special.multigammaln(self, p)

    SpecialMultigammaln = twin(MustSpecialMultigammaln)

    @checked
    def MustLogit(self, eps: OptionalFloats, del_: bool = False) -> Self:
        """The inverse of `Sigmoid`, after clamping to within an optional `eps` of 0 and 1."""
        return special.logit(self, one(eps))

    Logit = twin(MustLogit)

    @checked
    def MustLogit_(self, eps: OptionalFloats) -> None:
        """`Logit`, in place."""
        ops.in_place(special.logit, self, one(eps))

    Logit_ = twin(MustLogit_)

    @checked
    def MustSpecialLogit(self, eps: OptionalFloats, del_: bool = False) -> Self:
        """The inverse of `Sigmoid`, after clamping to within an optional `eps` of 0 and 1."""
        return special.logit(self, one(eps))

    SpecialLogit = twin(MustSpecialLogit)
