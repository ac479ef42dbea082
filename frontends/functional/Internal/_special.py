"""Special functions. A suffix gives the operands' kinds: `t` a tensor, `s` a number."""

from ..._aten import special
from ..._aten.types import Ints
from .._tensor import Tensor
from .._types import DType
from ._binding import binds, like

__all__ = [
    "special_airy_ai", "special_bessel_j0", "special_bessel_j1", "special_bessel_y0", "special_bessel_y1",
    "special_chebyshev_polynomial_t_st", "special_chebyshev_polynomial_t_ts",
    "special_chebyshev_polynomial_t_tt", "special_chebyshev_polynomial_u_st",
    "special_chebyshev_polynomial_u_ts", "special_chebyshev_polynomial_u_tt",
    "special_chebyshev_polynomial_v_st", "special_chebyshev_polynomial_v_ts",
    "special_chebyshev_polynomial_v_tt", "special_chebyshev_polynomial_w_st",
    "special_chebyshev_polynomial_w_ts", "special_chebyshev_polynomial_w_tt", "special_digamma",
    "special_entr", "special_erf", "special_erfc", "special_erfcx", "special_erfinv", "special_exp2",
    "special_expit", "special_expm1", "special_gammainc", "special_gammaincc", "special_gammaln",
    "special_hermite_polynomial_h_st", "special_hermite_polynomial_h_ts", "special_hermite_polynomial_h_tt",
    "special_hermite_polynomial_he_st", "special_hermite_polynomial_he_ts",
    "special_hermite_polynomial_he_tt", "special_i0", "special_i0e", "special_i1", "special_i1e",
    "special_laguerre_polynomial_l_st", "special_laguerre_polynomial_l_ts",
    "special_laguerre_polynomial_l_tt", "special_legendre_polynomial_p_st",
    "special_legendre_polynomial_p_ts", "special_legendre_polynomial_p_tt", "special_log1p",
    "special_log_ndtr", "special_log_softmax", "special_logit", "special_logsumexp",
    "special_modified_bessel_i0", "special_modified_bessel_i1", "special_modified_bessel_k0",
    "special_modified_bessel_k1", "special_multigammaln", "special_ndtr", "special_ndtri",
    "special_polygamma", "special_psi", "special_round", "special_scaled_modified_bessel_k0",
    "special_scaled_modified_bessel_k1", "special_shifted_chebyshev_polynomial_t_st",
    "special_shifted_chebyshev_polynomial_t_ts", "special_shifted_chebyshev_polynomial_t_tt",
    "special_shifted_chebyshev_polynomial_u_st", "special_shifted_chebyshev_polynomial_u_ts",
    "special_shifted_chebyshev_polynomial_u_tt", "special_shifted_chebyshev_polynomial_v_st",
    "special_shifted_chebyshev_polynomial_v_ts", "special_shifted_chebyshev_polynomial_v_tt",
    "special_shifted_chebyshev_polynomial_w_st", "special_shifted_chebyshev_polynomial_w_ts",
    "special_shifted_chebyshev_polynomial_w_tt", "special_sinc", "special_softmax",
    "special_spherical_bessel_j0", "special_xlog1py_st", "special_xlog1py_ts", "special_xlog1py_tt",
    "special_xlogy_st", "special_xlogy_ts", "special_xlogy_tt", "special_zeta_st", "special_zeta_ts",
    "special_zeta_tt",
]  # fmt: skip


@binds(special.special_entr)
def special_entr(input: Tensor) -> Tensor: ...


special_ndtri = like(special_entr, "special_ndtri", special.special_ndtri)
special_log_ndtr = like(special_entr, "special_log_ndtr", special.special_log_ndtr)
special_expm1 = like(special_entr, "special_expm1", special.special_expm1)
special_exp2 = like(special_entr, "special_exp2", special.special_exp2)
special_psi = like(special_entr, "special_psi", special.special_psi)
special_digamma = like(special_entr, "special_digamma", special.special_digamma)
special_gammaln = like(special_entr, "special_gammaln", special.special_gammaln)
special_erf = like(special_entr, "special_erf", special.special_erf)
special_erfc = like(special_entr, "special_erfc", special.special_erfc)
special_erfcx = like(special_entr, "special_erfcx", special.special_erfcx)
special_erfinv = like(special_entr, "special_erfinv", special.special_erfinv)
special_ndtr = like(special_entr, "special_ndtr", special.special_ndtr)
special_i0 = like(special_entr, "special_i0", special.special_i0)
special_i0e = like(special_entr, "special_i0e", special.special_i0e)
special_i1 = like(special_entr, "special_i1", special.special_i1)
special_i1e = like(special_entr, "special_i1e", special.special_i1e)
special_expit = like(special_entr, "special_expit", special.special_expit)
special_sinc = like(special_entr, "special_sinc", special.special_sinc)
special_log1p = like(special_entr, "special_log1p", special.special_log1p)
special_airy_ai = like(special_entr, "special_airy_ai", special.special_airy_ai)
special_bessel_j0 = like(special_entr, "special_bessel_j0", special.special_bessel_j0)
special_bessel_j1 = like(special_entr, "special_bessel_j1", special.special_bessel_j1)
special_bessel_y0 = like(special_entr, "special_bessel_y0", special.special_bessel_y0)
special_bessel_y1 = like(special_entr, "special_bessel_y1", special.special_bessel_y1)
special_modified_bessel_i0 = like(
    special_entr, "special_modified_bessel_i0", special.special_modified_bessel_i0
)
special_modified_bessel_i1 = like(
    special_entr, "special_modified_bessel_i1", special.special_modified_bessel_i1
)
special_modified_bessel_k0 = like(
    special_entr, "special_modified_bessel_k0", special.special_modified_bessel_k0
)
special_modified_bessel_k1 = like(
    special_entr, "special_modified_bessel_k1", special.special_modified_bessel_k1
)
special_scaled_modified_bessel_k0 = like(
    special_entr, "special_scaled_modified_bessel_k0", special.special_scaled_modified_bessel_k0
)
special_scaled_modified_bessel_k1 = like(
    special_entr, "special_scaled_modified_bessel_k1", special.special_scaled_modified_bessel_k1
)
special_spherical_bessel_j0 = like(
    special_entr, "special_spherical_bessel_j0", special.special_spherical_bessel_j0
)


@binds(special.special_xlog1py)
def special_xlog1py_tt(input: Tensor, other: Tensor) -> Tensor: ...


special_xlogy_tt = like(special_xlog1py_tt, "special_xlogy_tt", special.special_xlogy)
special_zeta_tt = like(special_xlog1py_tt, "special_zeta_tt", special.special_zeta)
special_gammainc = like(special_xlog1py_tt, "special_gammainc", special.special_gammainc)
special_gammaincc = like(special_xlog1py_tt, "special_gammaincc", special.special_gammaincc)


@binds(special.special_xlog1py)
def special_xlog1py_st(input: float, other: Tensor) -> Tensor: ...


special_xlogy_st = like(special_xlog1py_st, "special_xlogy_st", special.special_xlogy)
special_zeta_st = like(special_xlog1py_st, "special_zeta_st", special.special_zeta)


@binds(special.special_xlog1py)
def special_xlog1py_ts(input: Tensor, other: float) -> Tensor: ...


special_xlogy_ts = like(special_xlog1py_ts, "special_xlogy_ts", special.special_xlogy)
special_zeta_ts = like(special_xlog1py_ts, "special_zeta_ts", special.special_zeta)


@binds(special.special_log_softmax)
def special_log_softmax(input: Tensor, dim: int, dtype: DType) -> Tensor: ...


special_softmax = like(special_log_softmax, "special_softmax", special.special_softmax)


@binds(special.special_chebyshev_polynomial_t)
def special_chebyshev_polynomial_t_tt(x: Tensor, n: Tensor) -> Tensor: ...


special_chebyshev_polynomial_u_tt = like(
    special_chebyshev_polynomial_t_tt,
    "special_chebyshev_polynomial_u_tt",
    special.special_chebyshev_polynomial_u,
)
special_chebyshev_polynomial_v_tt = like(
    special_chebyshev_polynomial_t_tt,
    "special_chebyshev_polynomial_v_tt",
    special.special_chebyshev_polynomial_v,
)
special_chebyshev_polynomial_w_tt = like(
    special_chebyshev_polynomial_t_tt,
    "special_chebyshev_polynomial_w_tt",
    special.special_chebyshev_polynomial_w,
)
special_hermite_polynomial_h_tt = like(
    special_chebyshev_polynomial_t_tt, "special_hermite_polynomial_h_tt", special.special_hermite_polynomial_h
)
special_hermite_polynomial_he_tt = like(
    special_chebyshev_polynomial_t_tt,
    "special_hermite_polynomial_he_tt",
    special.special_hermite_polynomial_he,
)
special_laguerre_polynomial_l_tt = like(
    special_chebyshev_polynomial_t_tt,
    "special_laguerre_polynomial_l_tt",
    special.special_laguerre_polynomial_l,
)
special_legendre_polynomial_p_tt = like(
    special_chebyshev_polynomial_t_tt,
    "special_legendre_polynomial_p_tt",
    special.special_legendre_polynomial_p,
)
special_shifted_chebyshev_polynomial_t_tt = like(
    special_chebyshev_polynomial_t_tt,
    "special_shifted_chebyshev_polynomial_t_tt",
    special.special_shifted_chebyshev_polynomial_t,
)
special_shifted_chebyshev_polynomial_u_tt = like(
    special_chebyshev_polynomial_t_tt,
    "special_shifted_chebyshev_polynomial_u_tt",
    special.special_shifted_chebyshev_polynomial_u,
)
special_shifted_chebyshev_polynomial_v_tt = like(
    special_chebyshev_polynomial_t_tt,
    "special_shifted_chebyshev_polynomial_v_tt",
    special.special_shifted_chebyshev_polynomial_v,
)
special_shifted_chebyshev_polynomial_w_tt = like(
    special_chebyshev_polynomial_t_tt,
    "special_shifted_chebyshev_polynomial_w_tt",
    special.special_shifted_chebyshev_polynomial_w,
)


@binds(special.special_chebyshev_polynomial_t)
def special_chebyshev_polynomial_t_st(x: float, n: Tensor) -> Tensor: ...


special_chebyshev_polynomial_u_st = like(
    special_chebyshev_polynomial_t_st,
    "special_chebyshev_polynomial_u_st",
    special.special_chebyshev_polynomial_u,
)
special_chebyshev_polynomial_v_st = like(
    special_chebyshev_polynomial_t_st,
    "special_chebyshev_polynomial_v_st",
    special.special_chebyshev_polynomial_v,
)
special_chebyshev_polynomial_w_st = like(
    special_chebyshev_polynomial_t_st,
    "special_chebyshev_polynomial_w_st",
    special.special_chebyshev_polynomial_w,
)
special_hermite_polynomial_h_st = like(
    special_chebyshev_polynomial_t_st, "special_hermite_polynomial_h_st", special.special_hermite_polynomial_h
)
special_hermite_polynomial_he_st = like(
    special_chebyshev_polynomial_t_st,
    "special_hermite_polynomial_he_st",
    special.special_hermite_polynomial_he,
)
special_laguerre_polynomial_l_st = like(
    special_chebyshev_polynomial_t_st,
    "special_laguerre_polynomial_l_st",
    special.special_laguerre_polynomial_l,
)
special_legendre_polynomial_p_st = like(
    special_chebyshev_polynomial_t_st,
    "special_legendre_polynomial_p_st",
    special.special_legendre_polynomial_p,
)
special_shifted_chebyshev_polynomial_t_st = like(
    special_chebyshev_polynomial_t_st,
    "special_shifted_chebyshev_polynomial_t_st",
    special.special_shifted_chebyshev_polynomial_t,
)
special_shifted_chebyshev_polynomial_u_st = like(
    special_chebyshev_polynomial_t_st,
    "special_shifted_chebyshev_polynomial_u_st",
    special.special_shifted_chebyshev_polynomial_u,
)
special_shifted_chebyshev_polynomial_v_st = like(
    special_chebyshev_polynomial_t_st,
    "special_shifted_chebyshev_polynomial_v_st",
    special.special_shifted_chebyshev_polynomial_v,
)
special_shifted_chebyshev_polynomial_w_st = like(
    special_chebyshev_polynomial_t_st,
    "special_shifted_chebyshev_polynomial_w_st",
    special.special_shifted_chebyshev_polynomial_w,
)


@binds(special.special_chebyshev_polynomial_t)
def special_chebyshev_polynomial_t_ts(x: Tensor, n: float) -> Tensor: ...


special_chebyshev_polynomial_u_ts = like(
    special_chebyshev_polynomial_t_ts,
    "special_chebyshev_polynomial_u_ts",
    special.special_chebyshev_polynomial_u,
)
special_chebyshev_polynomial_v_ts = like(
    special_chebyshev_polynomial_t_ts,
    "special_chebyshev_polynomial_v_ts",
    special.special_chebyshev_polynomial_v,
)
special_chebyshev_polynomial_w_ts = like(
    special_chebyshev_polynomial_t_ts,
    "special_chebyshev_polynomial_w_ts",
    special.special_chebyshev_polynomial_w,
)
special_hermite_polynomial_h_ts = like(
    special_chebyshev_polynomial_t_ts, "special_hermite_polynomial_h_ts", special.special_hermite_polynomial_h
)
special_hermite_polynomial_he_ts = like(
    special_chebyshev_polynomial_t_ts,
    "special_hermite_polynomial_he_ts",
    special.special_hermite_polynomial_he,
)
special_laguerre_polynomial_l_ts = like(
    special_chebyshev_polynomial_t_ts,
    "special_laguerre_polynomial_l_ts",
    special.special_laguerre_polynomial_l,
)
special_legendre_polynomial_p_ts = like(
    special_chebyshev_polynomial_t_ts,
    "special_legendre_polynomial_p_ts",
    special.special_legendre_polynomial_p,
)
special_shifted_chebyshev_polynomial_t_ts = like(
    special_chebyshev_polynomial_t_ts,
    "special_shifted_chebyshev_polynomial_t_ts",
    special.special_shifted_chebyshev_polynomial_t,
)
special_shifted_chebyshev_polynomial_u_ts = like(
    special_chebyshev_polynomial_t_ts,
    "special_shifted_chebyshev_polynomial_u_ts",
    special.special_shifted_chebyshev_polynomial_u,
)
special_shifted_chebyshev_polynomial_v_ts = like(
    special_chebyshev_polynomial_t_ts,
    "special_shifted_chebyshev_polynomial_v_ts",
    special.special_shifted_chebyshev_polynomial_v,
)
special_shifted_chebyshev_polynomial_w_ts = like(
    special_chebyshev_polynomial_t_ts,
    "special_shifted_chebyshev_polynomial_w_ts",
    special.special_shifted_chebyshev_polynomial_w,
)


@binds(special.special_logit)
def special_logit(input: Tensor, eps: float | None) -> Tensor: ...
@binds(special.special_polygamma)
def special_polygamma(n: int, input: Tensor) -> Tensor: ...
@binds(special.special_logsumexp)
def special_logsumexp(input: Tensor, dim: Ints, keepdim: bool) -> Tensor: ...
@binds(special.special_round)
def special_round(input: Tensor, decimals: int) -> Tensor: ...
@binds(special.special_multigammaln)
def special_multigammaln(input: Tensor, p: int) -> Tensor: ...
