"""The special functions that gotch does not spell as methods."""

from ...core import ops
from ._dialect import checked
from ._kinds import ScalarLike, number
from ._results import twin
from ._tensor import Tensor

__all__ = [
    "MustSpecialAiryAi",
    "MustSpecialChebyshevPolynomialT",
    "MustSpecialChebyshevPolynomialTNScalar",
    "MustSpecialChebyshevPolynomialU",
    "MustSpecialChebyshevPolynomialUNScalar",
    "MustSpecialChebyshevPolynomialV",
    "MustSpecialChebyshevPolynomialVNScalar",
    "MustSpecialChebyshevPolynomialW",
    "MustSpecialChebyshevPolynomialWNScalar",
    "MustSpecialHermitePolynomialH",
    "MustSpecialHermitePolynomialHNScalar",
    "MustSpecialHermitePolynomialHe",
    "MustSpecialHermitePolynomialHeNScalar",
    "MustSpecialLaguerrePolynomialL",
    "MustSpecialLaguerrePolynomialLNScalar",
    "MustSpecialLegendrePolynomialP",
    "MustSpecialLegendrePolynomialPNScalar",
    "MustSpecialScaledModifiedBesselK0",
    "MustSpecialScaledModifiedBesselK1",
    "MustSpecialShiftedChebyshevPolynomialT",
    "MustSpecialShiftedChebyshevPolynomialTNScalar",
    "MustSpecialShiftedChebyshevPolynomialU",
    "MustSpecialShiftedChebyshevPolynomialUNScalar",
    "MustSpecialShiftedChebyshevPolynomialV",
    "MustSpecialShiftedChebyshevPolynomialVNScalar",
    "MustSpecialShiftedChebyshevPolynomialW",
    "MustSpecialShiftedChebyshevPolynomialWNScalar",
    "MustSpecialSphericalBesselJ0",
    "SpecialAiryAi",
    "SpecialChebyshevPolynomialT",
    "SpecialChebyshevPolynomialTNScalar",
    "SpecialChebyshevPolynomialU",
    "SpecialChebyshevPolynomialUNScalar",
    "SpecialChebyshevPolynomialV",
    "SpecialChebyshevPolynomialVNScalar",
    "SpecialChebyshevPolynomialW",
    "SpecialChebyshevPolynomialWNScalar",
    "SpecialHermitePolynomialH",
    "SpecialHermitePolynomialHNScalar",
    "SpecialHermitePolynomialHe",
    "SpecialHermitePolynomialHeNScalar",
    "SpecialLaguerrePolynomialL",
    "SpecialLaguerrePolynomialLNScalar",
    "SpecialLegendrePolynomialP",
    "SpecialLegendrePolynomialPNScalar",
    "SpecialScaledModifiedBesselK0",
    "SpecialScaledModifiedBesselK1",
    "SpecialShiftedChebyshevPolynomialT",
    "SpecialShiftedChebyshevPolynomialTNScalar",
    "SpecialShiftedChebyshevPolynomialU",
    "SpecialShiftedChebyshevPolynomialUNScalar",
    "SpecialShiftedChebyshevPolynomialV",
    "SpecialShiftedChebyshevPolynomialVNScalar",
    "SpecialShiftedChebyshevPolynomialW",
    "SpecialShiftedChebyshevPolynomialWNScalar",
    "SpecialSphericalBesselJ0",
]


@checked
def MustSpecialAiryAi(x: Tensor) -> Tensor:
    """Airy's function Ai."""
    return ops.airy_ai(x)


SpecialAiryAi = twin(MustSpecialAiryAi)


@checked
def MustSpecialSphericalBesselJ0(x: Tensor) -> Tensor:
    """The spherical Bessel function of order 0."""
    return ops.spherical_j0(x)


SpecialSphericalBesselJ0 = twin(MustSpecialSphericalBesselJ0)


@checked
def MustSpecialScaledModifiedBesselK0(x: Tensor) -> Tensor:
    """K0, scaled by `exp(x)`."""
    return ops.k0e(x)


SpecialScaledModifiedBesselK0 = twin(MustSpecialScaledModifiedBesselK0)


@checked
def MustSpecialScaledModifiedBesselK1(x: Tensor) -> Tensor:
    """K1, scaled by `exp(x)`."""
    return ops.k1e(x)


SpecialScaledModifiedBesselK1 = twin(MustSpecialScaledModifiedBesselK1)


@checked
def MustSpecialChebyshevPolynomialT(x: Tensor, n: Tensor) -> Tensor:
    """The Chebyshev polynomial of the first kind and degree `n`."""
    return ops.chebyshev_t(x, n)


SpecialChebyshevPolynomialT = twin(MustSpecialChebyshevPolynomialT)


@checked
def MustSpecialChebyshevPolynomialTNScalar(x: Tensor, n: ScalarLike) -> Tensor:
    """The Chebyshev polynomial of the first kind and degree `n`."""
    return ops.chebyshev_t(x, number(n))


SpecialChebyshevPolynomialTNScalar = twin(MustSpecialChebyshevPolynomialTNScalar)


@checked
def MustSpecialChebyshevPolynomialU(x: Tensor, n: Tensor) -> Tensor:
    """The Chebyshev polynomial of the second kind and degree `n`."""
    return ops.chebyshev_u(x, n)


SpecialChebyshevPolynomialU = twin(MustSpecialChebyshevPolynomialU)


@checked
def MustSpecialChebyshevPolynomialUNScalar(x: Tensor, n: ScalarLike) -> Tensor:
    """The Chebyshev polynomial of the second kind and degree `n`."""
    return ops.chebyshev_u(x, number(n))


SpecialChebyshevPolynomialUNScalar = twin(MustSpecialChebyshevPolynomialUNScalar)


@checked
def MustSpecialChebyshevPolynomialV(x: Tensor, n: Tensor) -> Tensor:
    """The Chebyshev polynomial of the third kind and degree `n`."""
    return ops.chebyshev_v(x, n)


SpecialChebyshevPolynomialV = twin(MustSpecialChebyshevPolynomialV)


@checked
def MustSpecialChebyshevPolynomialVNScalar(x: Tensor, n: ScalarLike) -> Tensor:
    """The Chebyshev polynomial of the third kind and degree `n`."""
    return ops.chebyshev_v(x, number(n))


SpecialChebyshevPolynomialVNScalar = twin(MustSpecialChebyshevPolynomialVNScalar)


@checked
def MustSpecialChebyshevPolynomialW(x: Tensor, n: Tensor) -> Tensor:
    """The Chebyshev polynomial of the fourth kind and degree `n`."""
    return ops.chebyshev_w(x, n)


SpecialChebyshevPolynomialW = twin(MustSpecialChebyshevPolynomialW)


@checked
def MustSpecialChebyshevPolynomialWNScalar(x: Tensor, n: ScalarLike) -> Tensor:
    """The Chebyshev polynomial of the fourth kind and degree `n`."""
    return ops.chebyshev_w(x, number(n))


SpecialChebyshevPolynomialWNScalar = twin(MustSpecialChebyshevPolynomialWNScalar)


@checked
def MustSpecialShiftedChebyshevPolynomialT(x: Tensor, n: Tensor) -> Tensor:
    """The shifted Chebyshev polynomial of the first kind and degree `n`."""
    return ops.shifted_chebyshev_t(x, n)


SpecialShiftedChebyshevPolynomialT = twin(MustSpecialShiftedChebyshevPolynomialT)


@checked
def MustSpecialShiftedChebyshevPolynomialTNScalar(x: Tensor, n: ScalarLike) -> Tensor:
    """The shifted Chebyshev polynomial of the first kind and degree `n`."""
    return ops.shifted_chebyshev_t(x, number(n))


SpecialShiftedChebyshevPolynomialTNScalar = twin(MustSpecialShiftedChebyshevPolynomialTNScalar)


@checked
def MustSpecialShiftedChebyshevPolynomialU(x: Tensor, n: Tensor) -> Tensor:
    """The shifted Chebyshev polynomial of the second kind and degree `n`."""
    return ops.shifted_chebyshev_u(x, n)


SpecialShiftedChebyshevPolynomialU = twin(MustSpecialShiftedChebyshevPolynomialU)


@checked
def MustSpecialShiftedChebyshevPolynomialUNScalar(x: Tensor, n: ScalarLike) -> Tensor:
    """The shifted Chebyshev polynomial of the second kind and degree `n`."""
    return ops.shifted_chebyshev_u(x, number(n))


SpecialShiftedChebyshevPolynomialUNScalar = twin(MustSpecialShiftedChebyshevPolynomialUNScalar)


@checked
def MustSpecialShiftedChebyshevPolynomialV(x: Tensor, n: Tensor) -> Tensor:
    """The shifted Chebyshev polynomial of the third kind and degree `n`."""
    return ops.shifted_chebyshev_v(x, n)


SpecialShiftedChebyshevPolynomialV = twin(MustSpecialShiftedChebyshevPolynomialV)


@checked
def MustSpecialShiftedChebyshevPolynomialVNScalar(x: Tensor, n: ScalarLike) -> Tensor:
    """The shifted Chebyshev polynomial of the third kind and degree `n`."""
    return ops.shifted_chebyshev_v(x, number(n))


SpecialShiftedChebyshevPolynomialVNScalar = twin(MustSpecialShiftedChebyshevPolynomialVNScalar)


@checked
def MustSpecialShiftedChebyshevPolynomialW(x: Tensor, n: Tensor) -> Tensor:
    """The shifted Chebyshev polynomial of the fourth kind and degree `n`."""
    return ops.shifted_chebyshev_w(x, n)


SpecialShiftedChebyshevPolynomialW = twin(MustSpecialShiftedChebyshevPolynomialW)


@checked
def MustSpecialShiftedChebyshevPolynomialWNScalar(x: Tensor, n: ScalarLike) -> Tensor:
    """The shifted Chebyshev polynomial of the fourth kind and degree `n`."""
    return ops.shifted_chebyshev_w(x, number(n))


SpecialShiftedChebyshevPolynomialWNScalar = twin(MustSpecialShiftedChebyshevPolynomialWNScalar)


@checked
def MustSpecialHermitePolynomialH(x: Tensor, n: Tensor) -> Tensor:
    """The physicists' Hermite polynomial of degree `n`."""
    return ops.hermite_h(x, n)


SpecialHermitePolynomialH = twin(MustSpecialHermitePolynomialH)


@checked
def MustSpecialHermitePolynomialHNScalar(x: Tensor, n: ScalarLike) -> Tensor:
    """The physicists' Hermite polynomial of degree `n`."""
    return ops.hermite_h(x, number(n))


SpecialHermitePolynomialHNScalar = twin(MustSpecialHermitePolynomialHNScalar)


@checked
def MustSpecialHermitePolynomialHe(x: Tensor, n: Tensor) -> Tensor:
    """The probabilists' Hermite polynomial of degree `n`."""
    return ops.hermite_he(x, n)


SpecialHermitePolynomialHe = twin(MustSpecialHermitePolynomialHe)


@checked
def MustSpecialHermitePolynomialHeNScalar(x: Tensor, n: ScalarLike) -> Tensor:
    """The probabilists' Hermite polynomial of degree `n`."""
    return ops.hermite_he(x, number(n))


SpecialHermitePolynomialHeNScalar = twin(MustSpecialHermitePolynomialHeNScalar)


@checked
def MustSpecialLaguerrePolynomialL(x: Tensor, n: Tensor) -> Tensor:
    """The Laguerre polynomial of degree `n`."""
    return ops.laguerre(x, n)


SpecialLaguerrePolynomialL = twin(MustSpecialLaguerrePolynomialL)


@checked
def MustSpecialLaguerrePolynomialLNScalar(x: Tensor, n: ScalarLike) -> Tensor:
    """The Laguerre polynomial of degree `n`."""
    return ops.laguerre(x, number(n))


SpecialLaguerrePolynomialLNScalar = twin(MustSpecialLaguerrePolynomialLNScalar)


@checked
def MustSpecialLegendrePolynomialP(x: Tensor, n: Tensor) -> Tensor:
    """The Legendre polynomial of degree `n`."""
    return ops.legendre(x, n)


SpecialLegendrePolynomialP = twin(MustSpecialLegendrePolynomialP)


@checked
def MustSpecialLegendrePolynomialPNScalar(x: Tensor, n: ScalarLike) -> Tensor:
    """The Legendre polynomial of degree `n`."""
    return ops.legendre(x, number(n))


SpecialLegendrePolynomialPNScalar = twin(MustSpecialLegendrePolynomialPNScalar)
