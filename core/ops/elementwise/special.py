"""Special functions of real numbers, most of which SciPy computes."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ... import ops
from ...checks import as_int, as_real
from ...errors import ArgumentError, AutogradError
from ...storage import Array
from ...tensor import T, Tensor, array_of
from ..precision import inexact, rounds_once
from .arithmetic import add, div, mul, sub
from .functions import floating, from_scipy, log, log1p, of_two_reals
from .pointwise import Binary, Pointwise, Unary

_ROOT_PI, _ROOT_TAU = math.sqrt(math.pi), math.sqrt(math.tau)
_LARGEST_DEGREE = 2**16  # a polynomial costs time in proportion to its degree


def _no_gradient(g: Tensor) -> Tensor:
    raise AutogradError("the gradient of this special function by this argument is not available")


def _function(name: str, gradient: Callable[..., Any], array: Callable[..., Any] | None = None) -> Unary:
    """SciPy's function of this name, unless `array` computes it."""
    return floating(name, array or from_scipy(name), gradient, accepts="f")


def _bell(x: Tensor, width: float) -> Tensor:
    return ops.exp(mul(ops.square(x), -width))


erfc = _function("erfc", lambda g, a: mul(mul(g, -2 / _ROOT_PI), _bell(a, 1)))
erfcx = _function("erfcx", lambda g, a, y: mul(g, sub(mul(mul(a, y), 2), 2 / _ROOT_PI)))
erfinv = _function("erfinv", lambda g, y: mul(mul(g, _ROOT_PI / 2), _bell(y, -1)))
ndtr = _function("ndtr", lambda g, a: mul(div(g, _ROOT_TAU), _bell(a, 0.5)))
ndtri = _function("ndtri", lambda g, y: mul(mul(g, _ROOT_TAU), _bell(y, -0.5)))
log_ndtr = _function(
    "log_ndtr", lambda g, a, y: mul(div(g, _ROOT_TAU), ops.exp(sub(mul(ops.square(a), -0.5), y)))
)
entr = _function("entr", lambda g, a: mul(g, sub(-1, ops.log(a))))

lgamma = _function(
    "lgamma",
    lambda g, a: mul(g, digamma(a)),
    lambda x: from_scipy("gammaln")(np.where(np.isinf(x), abs(x), x)),
)
digamma = _function("digamma", lambda g, a: mul(g, polygamma(a, 1)))


def polygamma(x: T, order: int) -> T:
    """The derivative of `digamma` of some order."""
    if as_int(order) < 0:
        raise ArgumentError("the order cannot be negative, but is {order}", order=order)
    if not order:
        return digamma(x)

    def derivative(values: Array) -> Array:
        return from_scipy("polygamma")(np.asarray(order), values.astype(np.float64))

    gradient = (lambda g, a: mul(g, polygamma(a, order + 1)),)
    return Pointwise("polygamma", None, derivative, gradient, accepts="f", to_float=True)(x)


@rounds_once
def multigammaln(x: T, dimension: int) -> T:
    """The logarithm of the multivariate gamma function."""
    if as_int(dimension) < 1:
        raise ArgumentError("the dimension must be positive, not {dimension}", dimension=dimension)
    x = inexact(x)
    shifts: T = ops.arange(x._dialect, 0, -dimension / 2, -0.5, array_of(x).dtype)
    return add(
        ops.sum(lgamma(add(ops.unsqueeze(x, -1), shifts)), -1),
        dimension * (dimension - 1) * math.log(math.pi) / 4,
    )


def _logit_gradient(g: Tensor, a: Tensor) -> Tensor:
    return ops.where(ops.logical_or(ops.lt(a, 0), ops.gt(a, 1)), math.nan, div(g, mul(a, sub(1, a))))


_logit = _function("logit", _logit_gradient)


@rounds_once
def logit(x: T, eps: float | None = None) -> T:
    """The inverse of the sigmoid, after clamping to `[eps, 1 - eps]` if `eps` is given."""
    if eps is None or as_real(eps) < 0:
        return _logit(x)
    x = inexact(x)
    return _logit(ops.where(ops.lt(x, eps), eps, ops.clamp(x, None, 1 - eps)))


def _times_logarithm(name: str, logarithm: Unary, shift: int) -> Binary:
    def by_factor(g: Tensor, a: Tensor, b: Any) -> Tensor:
        b = b if isinstance(b, Tensor) else ops.full_like(g, b)
        return ops.where(ops.logical_and(ops.eq(a, 0), ops.le(b, -shift)), 0, mul(g, logarithm(b)))

    return of_two_reals(name, from_scipy(name), by_factor, lambda g, a, b: mul(g, div(a, add(b, shift))))


xlogy = _times_logarithm("xlogy", log, 0)
xlog1py = _times_logarithm("xlog1py", log1p, 1)


def _zeta_gradient(g: Tensor, a: Any, b: Tensor) -> Tensor:
    return ops.neg(mul(mul(g, a), zeta(add(a, 1) if isinstance(a, Tensor) else a + 1, b)))


def _gamma_density(g: Tensor, a: Any, b: Tensor) -> Tensor:
    a = a if isinstance(a, Tensor) else ops.full_like(g, a)
    return mul(g, ops.exp(sub(sub(mul(sub(a, 1), ops.log(b)), b), lgamma(a))))


zeta = of_two_reals("zeta", from_scipy("zeta"), _no_gradient, _zeta_gradient)
igamma = of_two_reals("igamma", from_scipy("gammainc"), _no_gradient, _gamma_density)
igammac = of_two_reals(
    "igammac", from_scipy("gammaincc"), _no_gradient, lambda g, a, b: _gamma_density(ops.neg(g), a, b)
)


def _over_argument(y: Tensor, a: Tensor) -> Tensor:
    """`y / a` for a first-order Bessel function `y`, whose limit at 0 is a half."""
    is_zero = ops.eq(a, 0)
    return ops.where(is_zero, 0.5, div(y, ops.where(is_zero, 1, a)))


i0 = _function("i0", lambda g, a: mul(g, i1(a)))
i1 = _function("i1", lambda g, a, y: mul(g, sub(i0(a), _over_argument(y, a))))
i0e = _function("i0e", lambda g, a, y: mul(g, sub(i1e(a), mul(ops.sign(a), y))))
i1e = _function("i1e", lambda g, a, y: mul(g, sub(sub(i0e(a), mul(ops.sign(a), y)), _over_argument(y, a))))
j0 = _function("j0", lambda g, a: ops.neg(mul(g, j1(a))))
j1 = _function("j1", lambda g, a, y: mul(g, sub(j0(a), _over_argument(y, a))))
y0 = _function("y0", lambda g, a: ops.neg(mul(g, y1(a))))
y1 = _function("y1", lambda g, a, y: mul(g, sub(y0(a), div(y, a))))
k0 = _function("k0", lambda g, a: ops.neg(mul(g, k1(a))))
k1 = _function("k1", lambda g, a, y: ops.neg(mul(g, add(k0(a), div(y, a)))))
k0e = _function("k0e", lambda g, a, y: mul(g, sub(y, k1e(a))))
k1e = _function("k1e", lambda g, a, y: mul(g, sub(sub(y, k0e(a)), div(y, a))))
spherical_j0 = _function(
    "spherical_j0", _no_gradient, lambda x: np.where(np.isinf(x), 0, np.where(x == 0, 1, np.sin(x) / x))
)
airy_ai = _function("airy_ai", _no_gradient, lambda x: from_scipy("airy")(x)[0])


def _polynomial(name: str, evaluate: Callable[[Array, Array], Array], shifted: bool = False) -> Binary:
    """A family of polynomials, as `(x, degree)`. Degrees are cut to integers, and a negative one gives 0."""

    def array(x: Array, degree: Array) -> Array:
        if (degree > _LARGEST_DEGREE).any():
            raise ArgumentError("the degree cannot exceed {limit}", limit=_LARGEST_DEGREE)
        is_valid, x = degree > -1, x.astype(np.float64)
        whole = np.where(is_valid, degree, 0).astype(np.long)
        return np.where(is_valid, evaluate(whole, 2 * x - 1 if shifted else x), 0)

    return of_two_reals(name, array, _no_gradient)


_first_kind, _second_kind = from_scipy("eval_chebyt"), from_scipy("eval_chebyu")


def _third_kind(degree: Array, x: Array) -> Array:
    return _second_kind(degree, x) - _second_kind(degree - 1, x)


def _fourth_kind(degree: Array, x: Array) -> Array:
    return _second_kind(degree, x) + _second_kind(degree - 1, x)


chebyshev_t = _polynomial("chebyshev_t", _first_kind)
chebyshev_u = _polynomial("chebyshev_u", _second_kind)
chebyshev_v = _polynomial("chebyshev_v", _third_kind)
chebyshev_w = _polynomial("chebyshev_w", _fourth_kind)
shifted_chebyshev_t = _polynomial("shifted_chebyshev_t", _first_kind, shifted=True)
shifted_chebyshev_u = _polynomial("shifted_chebyshev_u", _second_kind, shifted=True)
shifted_chebyshev_v = _polynomial("shifted_chebyshev_v", _third_kind, shifted=True)
shifted_chebyshev_w = _polynomial("shifted_chebyshev_w", _fourth_kind, shifted=True)
hermite_h = _polynomial("hermite_h", from_scipy("eval_hermite"))
hermite_he = _polynomial("hermite_he", from_scipy("eval_hermitenorm"))
laguerre = _polynomial("laguerre", from_scipy("eval_laguerre"))
legendre = _polynomial("legendre", from_scipy("eval_legendre"))

erf = floating(
    "erf",
    from_scipy("erf"),
    lambda g, a: mul(mul(g, 2 / math.sqrt(math.pi)), ops.exp(ops.neg(ops.square(a)))),
    accepts="f",
)
