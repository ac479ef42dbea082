"""The special functions that gotch does not spell as methods."""

from ...core import ops
from ._generating import generated
from ._kinds import ScalarLike
from ._tensor import Tensor

__all__ = [
    "MustSpecialAiryAi", "MustSpecialChebyshevPolynomialT", "MustSpecialChebyshevPolynomialTNScalar",
    "MustSpecialChebyshevPolynomialU", "MustSpecialChebyshevPolynomialUNScalar",
    "MustSpecialChebyshevPolynomialV", "MustSpecialChebyshevPolynomialVNScalar",
    "MustSpecialChebyshevPolynomialW", "MustSpecialChebyshevPolynomialWNScalar",
    "MustSpecialHermitePolynomialH", "MustSpecialHermitePolynomialHNScalar", "MustSpecialHermitePolynomialHe",
    "MustSpecialHermitePolynomialHeNScalar", "MustSpecialLaguerrePolynomialL",
    "MustSpecialLaguerrePolynomialLNScalar", "MustSpecialLegendrePolynomialP",
    "MustSpecialLegendrePolynomialPNScalar", "MustSpecialScaledModifiedBesselK0",
    "MustSpecialScaledModifiedBesselK1", "MustSpecialShiftedChebyshevPolynomialT",
    "MustSpecialShiftedChebyshevPolynomialTNScalar", "MustSpecialShiftedChebyshevPolynomialU",
    "MustSpecialShiftedChebyshevPolynomialUNScalar", "MustSpecialShiftedChebyshevPolynomialV",
    "MustSpecialShiftedChebyshevPolynomialVNScalar", "MustSpecialShiftedChebyshevPolynomialW",
    "MustSpecialShiftedChebyshevPolynomialWNScalar", "MustSpecialSphericalBesselJ0", "SpecialAiryAi",
    "SpecialChebyshevPolynomialT", "SpecialChebyshevPolynomialTNScalar", "SpecialChebyshevPolynomialU",
    "SpecialChebyshevPolynomialUNScalar", "SpecialChebyshevPolynomialV", "SpecialChebyshevPolynomialVNScalar",
    "SpecialChebyshevPolynomialW", "SpecialChebyshevPolynomialWNScalar", "SpecialHermitePolynomialH",
    "SpecialHermitePolynomialHNScalar", "SpecialHermitePolynomialHe", "SpecialHermitePolynomialHeNScalar",
    "SpecialLaguerrePolynomialL", "SpecialLaguerrePolynomialLNScalar", "SpecialLegendrePolynomialP",
    "SpecialLegendrePolynomialPNScalar", "SpecialScaledModifiedBesselK0", "SpecialScaledModifiedBesselK1",
    "SpecialShiftedChebyshevPolynomialT", "SpecialShiftedChebyshevPolynomialTNScalar",
    "SpecialShiftedChebyshevPolynomialU", "SpecialShiftedChebyshevPolynomialUNScalar",
    "SpecialShiftedChebyshevPolynomialV", "SpecialShiftedChebyshevPolynomialVNScalar",
    "SpecialShiftedChebyshevPolynomialW", "SpecialShiftedChebyshevPolynomialWNScalar",
    "SpecialSphericalBesselJ0",
]  # fmt: skip


def _special_airy_ai(x: Tensor) -> Tensor: ...
def _special_chebyshev_polynomial_t(x: Tensor, n: Tensor) -> Tensor: ...
def _special_chebyshev_polynomial_tnscalar(x: Tensor, n: ScalarLike) -> Tensor: ...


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
    ops.chebyshev_t,
    _special_chebyshev_polynomial_t,
    "The Chebyshev polynomial of the first kind and degree `n`.",
)
MustSpecialChebyshevPolynomialTNScalar, SpecialChebyshevPolynomialTNScalar = generated(
    ops.chebyshev_t,
    _special_chebyshev_polynomial_tnscalar,
    "The Chebyshev polynomial of the first kind and degree `n`.",
)
MustSpecialChebyshevPolynomialU, SpecialChebyshevPolynomialU = generated(
    ops.chebyshev_u,
    _special_chebyshev_polynomial_t,
    "The Chebyshev polynomial of the second kind and degree `n`.",
)
MustSpecialChebyshevPolynomialUNScalar, SpecialChebyshevPolynomialUNScalar = generated(
    ops.chebyshev_u,
    _special_chebyshev_polynomial_tnscalar,
    "The Chebyshev polynomial of the second kind and degree `n`.",
)
MustSpecialChebyshevPolynomialV, SpecialChebyshevPolynomialV = generated(
    ops.chebyshev_v,
    _special_chebyshev_polynomial_t,
    "The Chebyshev polynomial of the third kind and degree `n`.",
)
MustSpecialChebyshevPolynomialVNScalar, SpecialChebyshevPolynomialVNScalar = generated(
    ops.chebyshev_v,
    _special_chebyshev_polynomial_tnscalar,
    "The Chebyshev polynomial of the third kind and degree `n`.",
)
MustSpecialChebyshevPolynomialW, SpecialChebyshevPolynomialW = generated(
    ops.chebyshev_w,
    _special_chebyshev_polynomial_t,
    "The Chebyshev polynomial of the fourth kind and degree `n`.",
)
MustSpecialChebyshevPolynomialWNScalar, SpecialChebyshevPolynomialWNScalar = generated(
    ops.chebyshev_w,
    _special_chebyshev_polynomial_tnscalar,
    "The Chebyshev polynomial of the fourth kind and degree `n`.",
)
MustSpecialShiftedChebyshevPolynomialT, SpecialShiftedChebyshevPolynomialT = generated(
    ops.shifted_chebyshev_t,
    _special_chebyshev_polynomial_t,
    "The shifted Chebyshev polynomial of the first kind and degree `n`.",
)
MustSpecialShiftedChebyshevPolynomialTNScalar, SpecialShiftedChebyshevPolynomialTNScalar = generated(
    ops.shifted_chebyshev_t,
    _special_chebyshev_polynomial_tnscalar,
    "The shifted Chebyshev polynomial of the first kind and degree `n`.",
)
MustSpecialShiftedChebyshevPolynomialU, SpecialShiftedChebyshevPolynomialU = generated(
    ops.shifted_chebyshev_u,
    _special_chebyshev_polynomial_t,
    "The shifted Chebyshev polynomial of the second kind and degree `n`.",
)
MustSpecialShiftedChebyshevPolynomialUNScalar, SpecialShiftedChebyshevPolynomialUNScalar = generated(
    ops.shifted_chebyshev_u,
    _special_chebyshev_polynomial_tnscalar,
    "The shifted Chebyshev polynomial of the second kind and degree `n`.",
)
MustSpecialShiftedChebyshevPolynomialV, SpecialShiftedChebyshevPolynomialV = generated(
    ops.shifted_chebyshev_v,
    _special_chebyshev_polynomial_t,
    "The shifted Chebyshev polynomial of the third kind and degree `n`.",
)
MustSpecialShiftedChebyshevPolynomialVNScalar, SpecialShiftedChebyshevPolynomialVNScalar = generated(
    ops.shifted_chebyshev_v,
    _special_chebyshev_polynomial_tnscalar,
    "The shifted Chebyshev polynomial of the third kind and degree `n`.",
)
MustSpecialShiftedChebyshevPolynomialW, SpecialShiftedChebyshevPolynomialW = generated(
    ops.shifted_chebyshev_w,
    _special_chebyshev_polynomial_t,
    "The shifted Chebyshev polynomial of the fourth kind and degree `n`.",
)
MustSpecialShiftedChebyshevPolynomialWNScalar, SpecialShiftedChebyshevPolynomialWNScalar = generated(
    ops.shifted_chebyshev_w,
    _special_chebyshev_polynomial_tnscalar,
    "The shifted Chebyshev polynomial of the fourth kind and degree `n`.",
)
MustSpecialHermitePolynomialH, SpecialHermitePolynomialH = generated(
    ops.hermite_h, _special_chebyshev_polynomial_t, "The physicists' Hermite polynomial of degree `n`."
)
MustSpecialHermitePolynomialHNScalar, SpecialHermitePolynomialHNScalar = generated(
    ops.hermite_h, _special_chebyshev_polynomial_tnscalar, "The physicists' Hermite polynomial of degree `n`."
)
MustSpecialHermitePolynomialHe, SpecialHermitePolynomialHe = generated(
    ops.hermite_he, _special_chebyshev_polynomial_t, "The probabilists' Hermite polynomial of degree `n`."
)
MustSpecialHermitePolynomialHeNScalar, SpecialHermitePolynomialHeNScalar = generated(
    ops.hermite_he,
    _special_chebyshev_polynomial_tnscalar,
    "The probabilists' Hermite polynomial of degree `n`.",
)
MustSpecialLaguerrePolynomialL, SpecialLaguerrePolynomialL = generated(
    ops.laguerre, _special_chebyshev_polynomial_t, "The Laguerre polynomial of degree `n`."
)
MustSpecialLaguerrePolynomialLNScalar, SpecialLaguerrePolynomialLNScalar = generated(
    ops.laguerre, _special_chebyshev_polynomial_tnscalar, "The Laguerre polynomial of degree `n`."
)
MustSpecialLegendrePolynomialP, SpecialLegendrePolynomialP = generated(
    ops.legendre, _special_chebyshev_polynomial_t, "The Legendre polynomial of degree `n`."
)
MustSpecialLegendrePolynomialPNScalar, SpecialLegendrePolynomialPNScalar = generated(
    ops.legendre, _special_chebyshev_polynomial_tnscalar, "The Legendre polynomial of degree `n`."
)
