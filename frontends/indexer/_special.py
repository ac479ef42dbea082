"""The special functions that gotch does not spell as methods."""

from ...core import ops
from ._generating import generated
from ._kinds import ScalarLike
from ._tensor import Tensor

__all__ = [
    "MustSpecialAiryAi", "MustSpecialChebyshevPolynomialT", "MustSpecialChebyshevPolynomialTNScalar",
    "MustSpecialChebyshevPolynomialTXScalar", "MustSpecialChebyshevPolynomialU",
    "MustSpecialChebyshevPolynomialUNScalar", "MustSpecialChebyshevPolynomialUXScalar",
    "MustSpecialChebyshevPolynomialV", "MustSpecialChebyshevPolynomialVNScalar",
    "MustSpecialChebyshevPolynomialVXScalar", "MustSpecialChebyshevPolynomialW",
    "MustSpecialChebyshevPolynomialWNScalar", "MustSpecialChebyshevPolynomialWXScalar",
    "MustSpecialHermitePolynomialH", "MustSpecialHermitePolynomialHNScalar",
    "MustSpecialHermitePolynomialHXScalar", "MustSpecialHermitePolynomialHe",
    "MustSpecialHermitePolynomialHeNScalar", "MustSpecialHermitePolynomialHeXScalar",
    "MustSpecialLaguerrePolynomialL", "MustSpecialLaguerrePolynomialLNScalar",
    "MustSpecialLaguerrePolynomialLXScalar", "MustSpecialLegendrePolynomialP",
    "MustSpecialLegendrePolynomialPNScalar", "MustSpecialLegendrePolynomialPXScalar",
    "MustSpecialScaledModifiedBesselK0", "MustSpecialScaledModifiedBesselK1",
    "MustSpecialShiftedChebyshevPolynomialT", "MustSpecialShiftedChebyshevPolynomialTNScalar",
    "MustSpecialShiftedChebyshevPolynomialTXScalar", "MustSpecialShiftedChebyshevPolynomialU",
    "MustSpecialShiftedChebyshevPolynomialUNScalar", "MustSpecialShiftedChebyshevPolynomialUXScalar",
    "MustSpecialShiftedChebyshevPolynomialV", "MustSpecialShiftedChebyshevPolynomialVNScalar",
    "MustSpecialShiftedChebyshevPolynomialVXScalar", "MustSpecialShiftedChebyshevPolynomialW",
    "MustSpecialShiftedChebyshevPolynomialWNScalar", "MustSpecialShiftedChebyshevPolynomialWXScalar",
    "MustSpecialSphericalBesselJ0", "SpecialAiryAi", "SpecialChebyshevPolynomialT",
    "SpecialChebyshevPolynomialTNScalar", "SpecialChebyshevPolynomialTXScalar", "SpecialChebyshevPolynomialU",
    "SpecialChebyshevPolynomialUNScalar", "SpecialChebyshevPolynomialUXScalar", "SpecialChebyshevPolynomialV",
    "SpecialChebyshevPolynomialVNScalar", "SpecialChebyshevPolynomialVXScalar", "SpecialChebyshevPolynomialW",
    "SpecialChebyshevPolynomialWNScalar", "SpecialChebyshevPolynomialWXScalar", "SpecialHermitePolynomialH",
    "SpecialHermitePolynomialHNScalar", "SpecialHermitePolynomialHXScalar", "SpecialHermitePolynomialHe",
    "SpecialHermitePolynomialHeNScalar", "SpecialHermitePolynomialHeXScalar", "SpecialLaguerrePolynomialL",
    "SpecialLaguerrePolynomialLNScalar", "SpecialLaguerrePolynomialLXScalar", "SpecialLegendrePolynomialP",
    "SpecialLegendrePolynomialPNScalar", "SpecialLegendrePolynomialPXScalar", "SpecialScaledModifiedBesselK0",
    "SpecialScaledModifiedBesselK1", "SpecialShiftedChebyshevPolynomialT",
    "SpecialShiftedChebyshevPolynomialTNScalar", "SpecialShiftedChebyshevPolynomialTXScalar",
    "SpecialShiftedChebyshevPolynomialU", "SpecialShiftedChebyshevPolynomialUNScalar",
    "SpecialShiftedChebyshevPolynomialUXScalar", "SpecialShiftedChebyshevPolynomialV",
    "SpecialShiftedChebyshevPolynomialVNScalar", "SpecialShiftedChebyshevPolynomialVXScalar",
    "SpecialShiftedChebyshevPolynomialW", "SpecialShiftedChebyshevPolynomialWNScalar",
    "SpecialShiftedChebyshevPolynomialWXScalar", "SpecialSphericalBesselJ0",
]  # fmt: skip


def _special_airy_ai(x: Tensor) -> Tensor: ...
def _polynomial(x: Tensor, n: Tensor) -> Tensor: ...
def _at_number(x: ScalarLike, n: Tensor) -> Tensor: ...
def _of_degree(x: Tensor, n: ScalarLike) -> Tensor: ...


MustSpecialAiryAi, SpecialAiryAi = generated(ops.airy_ai, _special_airy_ai, "Airy's function Ai.")
MustSpecialSphericalBesselJ0, SpecialSphericalBesselJ0 = generated(
    ops.spherical_j0, _special_airy_ai, "The spherical Bessel function of order 0."
)
MustSpecialScaledModifiedBesselK0, SpecialScaledModifiedBesselK0 = generated(
    ops.k0e, _special_airy_ai, "K0, scaled by `exp(x)`."
)
MustSpecialScaledModifiedBesselK1, SpecialScaledModifiedBesselK1 = generated(
    ops.k1e, _special_airy_ai, "K1, scaled by `exp(x)`."
)
MustSpecialChebyshevPolynomialT, SpecialChebyshevPolynomialT = generated(
    ops.chebyshev_t, _polynomial, "The Chebyshev polynomial of the first kind and degree `n`."
)
MustSpecialChebyshevPolynomialTNScalar, SpecialChebyshevPolynomialTNScalar = generated(
    ops.chebyshev_t, _of_degree, "The Chebyshev polynomial of the first kind and degree `n`."
)
MustSpecialChebyshevPolynomialU, SpecialChebyshevPolynomialU = generated(
    ops.chebyshev_u, _polynomial, "The Chebyshev polynomial of the second kind and degree `n`."
)
MustSpecialChebyshevPolynomialUNScalar, SpecialChebyshevPolynomialUNScalar = generated(
    ops.chebyshev_u, _of_degree, "The Chebyshev polynomial of the second kind and degree `n`."
)
MustSpecialChebyshevPolynomialV, SpecialChebyshevPolynomialV = generated(
    ops.chebyshev_v, _polynomial, "The Chebyshev polynomial of the third kind and degree `n`."
)
MustSpecialChebyshevPolynomialVNScalar, SpecialChebyshevPolynomialVNScalar = generated(
    ops.chebyshev_v, _of_degree, "The Chebyshev polynomial of the third kind and degree `n`."
)
MustSpecialChebyshevPolynomialW, SpecialChebyshevPolynomialW = generated(
    ops.chebyshev_w, _polynomial, "The Chebyshev polynomial of the fourth kind and degree `n`."
)
MustSpecialChebyshevPolynomialWNScalar, SpecialChebyshevPolynomialWNScalar = generated(
    ops.chebyshev_w, _of_degree, "The Chebyshev polynomial of the fourth kind and degree `n`."
)
MustSpecialShiftedChebyshevPolynomialT, SpecialShiftedChebyshevPolynomialT = generated(
    ops.shifted_chebyshev_t, _polynomial, "The shifted Chebyshev polynomial of the first kind and degree `n`."
)
MustSpecialShiftedChebyshevPolynomialTNScalar, SpecialShiftedChebyshevPolynomialTNScalar = generated(
    ops.shifted_chebyshev_t, _of_degree, "The shifted Chebyshev polynomial of the first kind and degree `n`."
)
MustSpecialShiftedChebyshevPolynomialU, SpecialShiftedChebyshevPolynomialU = generated(
    ops.shifted_chebyshev_u,
    _polynomial,
    "The shifted Chebyshev polynomial of the second kind and degree `n`.",
)
MustSpecialShiftedChebyshevPolynomialUNScalar, SpecialShiftedChebyshevPolynomialUNScalar = generated(
    ops.shifted_chebyshev_u, _of_degree, "The shifted Chebyshev polynomial of the second kind and degree `n`."
)
MustSpecialShiftedChebyshevPolynomialV, SpecialShiftedChebyshevPolynomialV = generated(
    ops.shifted_chebyshev_v, _polynomial, "The shifted Chebyshev polynomial of the third kind and degree `n`."
)
MustSpecialShiftedChebyshevPolynomialVNScalar, SpecialShiftedChebyshevPolynomialVNScalar = generated(
    ops.shifted_chebyshev_v, _of_degree, "The shifted Chebyshev polynomial of the third kind and degree `n`."
)
MustSpecialShiftedChebyshevPolynomialW, SpecialShiftedChebyshevPolynomialW = generated(
    ops.shifted_chebyshev_w,
    _polynomial,
    "The shifted Chebyshev polynomial of the fourth kind and degree `n`.",
)
MustSpecialShiftedChebyshevPolynomialWNScalar, SpecialShiftedChebyshevPolynomialWNScalar = generated(
    ops.shifted_chebyshev_w, _of_degree, "The shifted Chebyshev polynomial of the fourth kind and degree `n`."
)
MustSpecialHermitePolynomialH, SpecialHermitePolynomialH = generated(
    ops.hermite_h, _polynomial, "The physicists' Hermite polynomial of degree `n`."
)
MustSpecialHermitePolynomialHNScalar, SpecialHermitePolynomialHNScalar = generated(
    ops.hermite_h, _of_degree, "The physicists' Hermite polynomial of degree `n`."
)
MustSpecialHermitePolynomialHe, SpecialHermitePolynomialHe = generated(
    ops.hermite_he, _polynomial, "The probabilists' Hermite polynomial of degree `n`."
)
MustSpecialHermitePolynomialHeNScalar, SpecialHermitePolynomialHeNScalar = generated(
    ops.hermite_he, _of_degree, "The probabilists' Hermite polynomial of degree `n`."
)
MustSpecialLaguerrePolynomialL, SpecialLaguerrePolynomialL = generated(
    ops.laguerre, _polynomial, "The Laguerre polynomial of degree `n`."
)
MustSpecialLaguerrePolynomialLNScalar, SpecialLaguerrePolynomialLNScalar = generated(
    ops.laguerre, _of_degree, "The Laguerre polynomial of degree `n`."
)
MustSpecialLegendrePolynomialP, SpecialLegendrePolynomialP = generated(
    ops.legendre, _polynomial, "The Legendre polynomial of degree `n`."
)
MustSpecialLegendrePolynomialPNScalar, SpecialLegendrePolynomialPNScalar = generated(
    ops.legendre, _of_degree, "The Legendre polynomial of degree `n`."
)
MustSpecialChebyshevPolynomialTXScalar, SpecialChebyshevPolynomialTXScalar = generated(
    ops.chebyshev_t, _at_number, "`SpecialChebyshevPolynomialT` at one number."
)
MustSpecialChebyshevPolynomialUXScalar, SpecialChebyshevPolynomialUXScalar = generated(
    ops.chebyshev_u, _at_number, "`SpecialChebyshevPolynomialU` at one number."
)
MustSpecialChebyshevPolynomialVXScalar, SpecialChebyshevPolynomialVXScalar = generated(
    ops.chebyshev_v, _at_number, "`SpecialChebyshevPolynomialV` at one number."
)
MustSpecialChebyshevPolynomialWXScalar, SpecialChebyshevPolynomialWXScalar = generated(
    ops.chebyshev_w, _at_number, "`SpecialChebyshevPolynomialW` at one number."
)
MustSpecialShiftedChebyshevPolynomialTXScalar, SpecialShiftedChebyshevPolynomialTXScalar = generated(
    ops.shifted_chebyshev_t, _at_number, "`SpecialShiftedChebyshevPolynomialT` at one number."
)
MustSpecialShiftedChebyshevPolynomialUXScalar, SpecialShiftedChebyshevPolynomialUXScalar = generated(
    ops.shifted_chebyshev_u, _at_number, "`SpecialShiftedChebyshevPolynomialU` at one number."
)
MustSpecialShiftedChebyshevPolynomialVXScalar, SpecialShiftedChebyshevPolynomialVXScalar = generated(
    ops.shifted_chebyshev_v, _at_number, "`SpecialShiftedChebyshevPolynomialV` at one number."
)
MustSpecialShiftedChebyshevPolynomialWXScalar, SpecialShiftedChebyshevPolynomialWXScalar = generated(
    ops.shifted_chebyshev_w, _at_number, "`SpecialShiftedChebyshevPolynomialW` at one number."
)
MustSpecialHermitePolynomialHXScalar, SpecialHermitePolynomialHXScalar = generated(
    ops.hermite_h, _at_number, "`SpecialHermitePolynomialH` at one number."
)
MustSpecialHermitePolynomialHeXScalar, SpecialHermitePolynomialHeXScalar = generated(
    ops.hermite_he, _at_number, "`SpecialHermitePolynomialHe` at one number."
)
MustSpecialLaguerrePolynomialLXScalar, SpecialLaguerrePolynomialLXScalar = generated(
    ops.laguerre, _at_number, "`SpecialLaguerrePolynomialL` at one number."
)
MustSpecialLegendrePolynomialPXScalar, SpecialLegendrePolynomialPXScalar = generated(
    ops.legendre, _at_number, "`SpecialLegendrePolynomialP` at one number."
)
