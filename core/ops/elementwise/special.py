"""Special functions of real numbers, of which SciPy computes the rarest."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ... import ops
from ...checks import as_int, as_real
from ...errors import ArgumentError, AutogradError
from ...kernels import bessel, special
from ...kernels.composing import Scalar
from ...kernels.from_scipy import from_scipy
from ...planning import planned
from ...tensor import T, Tensor, array_of
from ..precision import inexact, rounds_once
from ..writing import writes_directly
from .arithmetic import add, div, mul, sub
from .functions import floating, log, log1p, of_two_reals
from .logic import eq, gt, isinf, lt, where
from .pointwise import Binary, Pointwise, Unary, composed, unary
from .trigonometry import sin

_ROOT_PI, _ROOT_TAU = math.sqrt(math.pi), math.sqrt(math.tau)
_LARGEST_DEGREE = 2**16  # of a polynomial or of `multigammaln`, which cost time in proportion


def no_gradient(g: Tensor) -> Tensor:
    """The rule for an operand that has none."""
    raise AutogradError("the gradient of this special function by this argument is not available")


def _function(name: str, gradient: Callable[..., Any], scalar: Scalar) -> Unary:
    return floating(name, scalar, None, gradient, cost=15)


def _bell(x: Tensor, width: float) -> Tensor:
    return ops.exp(mul(ops.square(x), -width))


erf = _function("erf", lambda g, a: mul(mul(g, 2 / _ROOT_PI), _bell(a, 1)), special.erf)
erfc = _function("erfc", lambda g, a: mul(mul(g, -2 / _ROOT_PI), _bell(a, 1)), special.erfc)
erfcx = _function("erfcx", lambda g, a, y: mul(g, sub(mul(mul(a, y), 2), 2 / _ROOT_PI)), special.erfcx)
erfinv = _function("erfinv", lambda g, y: mul(mul(g, _ROOT_PI / 2), _bell(y, -1)), special.erfinv)
ndtr = _function("ndtr", lambda g, a: mul(div(g, _ROOT_TAU), _bell(a, 0.5)), special.ndtr)
ndtri = _function("ndtri", lambda g, y: mul(mul(g, _ROOT_TAU), _bell(y, -0.5)), special.ndtri)
log_ndtr = _function(
    "log_ndtr",
    lambda g, a, y: mul(div(g, _ROOT_TAU), ops.exp(sub(mul(ops.square(a), -0.5), y))),
    special.log_ndtr,
)
entr = _function("entr", lambda g, a: mul(g, sub(-1, ops.log(a))), special.entr)
lgamma = _function("lgamma", lambda g, a: mul(g, digamma(a)), special.lgamma)
digamma = _function("digamma", lambda g, a: mul(g, polygamma(a, 1)), special.digamma)
_zeta, _gamma = from_scipy("zeta"), from_scipy("gamma")


@planned
def _polygammas(order: int) -> Unary:
    factor, power = (-1) ** (order + 1) * _gamma(np.asarray(order + 1.0)), np.asarray(order + 1.0)
    return floating(
        "polygamma",
        special.trigamma if order == 1 else None,  # which is the gradient of `digamma`
        lambda x: factor * _zeta(power, x),
        lambda g, a: mul(g, polygamma(a, order + 1)),
        accepts="f",
    )


def polygamma(x: T, order: int) -> T:
    """The derivative of `digamma` of some order."""
    if as_int(order) < 0:
        raise ArgumentError("the order cannot be negative, but is {order}", order=order)
    return _polygammas[as_int(order)](x) if order else digamma(x)


_with_lgamma = composed(
    "multigammaln",
    lambda total, x, shift, constant: add(total, add(lgamma(sub(x, shift)), constant)),
    [lambda g: g, lambda g, b, c: mul(g, digamma(sub(b, c)))],
    parameters=2,
)


@rounds_once
def multigammaln(x: T, dimension: int) -> T:
    """The logarithm of the multivariate gamma function."""
    if as_int(dimension) < 1:
        raise ArgumentError("the dimension must be positive, not {dimension}", dimension=dimension)
    if dimension > _LARGEST_DEGREE:
        raise ArgumentError("the dimension cannot exceed {limit}", limit=_LARGEST_DEGREE)
    x = inexact(x)
    total = lgamma(x)
    for step in range(1, dimension):
        total = _with_lgamma(total, x, step / 2, step * math.log(math.pi) / 2)
    return total


def _logit_gradient(g: Tensor, a: Tensor) -> Tensor:
    return ops.where(ops.logical_or(ops.lt(a, 0), ops.gt(a, 1)), math.nan, div(g, mul(a, sub(1, a))))


def _clamped_logit_gradient(g: Tensor, a: Tensor, b: Tensor, c: Tensor) -> Tensor:
    return where(ops.logical_or(lt(a, b), gt(a, c)), 0, _logit_gradient(g, a))


_logit = _function("logit", _logit_gradient, special.logit)
_clamped_logit = composed(
    "logit",
    lambda x, low, high: _logit(where(lt(x, low), low, where(gt(x, high), high, x))),
    [_clamped_logit_gradient],
    to_float=True,
    parameters=2,
)


def logit(x: T, eps: float | None = None) -> T:
    """The inverse of the sigmoid, after clamping to `[eps, 1 - eps]` if `eps` is given."""
    if eps is None or as_real(eps) < 0:
        return _logit(x)
    return _clamped_logit.with_numbers(x, float(eps), 1 - float(eps))


def _times_logarithm(name: str, scalar: Scalar, logarithm: Unary, shift: int) -> Binary:
    return of_two_reals(
        name,
        scalar,
        lambda g, a, b: where(ops.logical_and(eq(a, 0), ops.le(b, -shift)), 0, mul(g, logarithm(b))),
        lambda g, a, b: mul(g, div(a, add(b, shift))),
    )


xlogy = _times_logarithm("xlogy", special.xlogy, log, 0)
xlog1py = _times_logarithm("xlog1py", special.xlog1py, log1p, 1)


def _zeta_gradient(g: Tensor, a: Any, b: Tensor) -> Tensor:
    return ops.neg(mul(mul(g, a), zeta(add(a, 1) if isinstance(a, Tensor) else a + 1, b)))


def _gamma_density(g: Tensor, a: Tensor, b: Tensor) -> Tensor:
    return mul(g, ops.exp(sub(sub(mul(sub(a, 1), ops.log(b)), b), lgamma(a))))


zeta = of_two_reals("zeta", None, no_gradient, _zeta_gradient, array=_zeta)
igamma = of_two_reals("igamma", None, no_gradient, _gamma_density, array=from_scipy("gammainc"))
igammac = of_two_reals(
    "igammac",
    None,
    no_gradient,
    lambda g, a, b: _gamma_density(ops.neg(g), a, b),
    array=from_scipy("gammaincc"),
)


def _over_argument(y: Tensor, a: Tensor) -> Tensor:
    """`y / a` for a first-order Bessel function `y`, whose limit at 0 is a half."""
    is_zero = ops.eq(a, 0)
    return ops.where(is_zero, 0.5, div(y, ops.where(is_zero, 1, a)))


i0 = _function("i0", lambda g, a: mul(g, i1(a)), special.modified_bessel(0, False))
i1 = _function(
    "i1", lambda g, a, y: mul(g, sub(i0(a), _over_argument(y, a))), special.modified_bessel(1, False)
)
i0e = _function(
    "i0e", lambda g, a, y: mul(g, sub(i1e(a), mul(ops.sign(a), y))), special.modified_bessel(0, True)
)
i1e = _function(
    "i1e",
    lambda g, a, y: mul(g, sub(sub(i0e(a), mul(ops.sign(a), y)), _over_argument(y, a))),
    special.modified_bessel(1, True),
)
j0 = _function("j0", lambda g, a: ops.neg(mul(g, j1(a))), bessel.j0)
j1 = _function("j1", lambda g, a, y: mul(g, sub(j0(a), _over_argument(y, a))), bessel.j1)
y0 = _function("y0", lambda g, a: ops.neg(mul(g, y1(a))), bessel.y0)
y1 = _function("y1", lambda g, a, y: mul(g, sub(y0(a), div(y, a))), bessel.y1)
k0 = _function("k0", lambda g, a: ops.neg(mul(g, k1(a))), bessel.decaying(0, False))
k1 = _function("k1", lambda g, a, y: ops.neg(mul(g, add(k0(a), div(y, a)))), bessel.decaying(1, False))
k0e = _function("k0e", lambda g, a, y: mul(g, sub(y, k1e(a))), bessel.decaying(0, True))
k1e = _function("k1e", lambda g, a, y: mul(g, sub(sub(y, k0e(a)), div(y, a))), bessel.decaying(1, True))
spherical_j0 = unary(
    composed(
        "spherical_j0",
        lambda x: where(isinf(x), 0, where(eq(x, 0), 1, div(sin(x), x))),
        [no_gradient],
        to_float=True,
    )
)
airy_ai = _function("airy_ai", no_gradient, bessel.airy_ai)


def _polynomial(name: str, scalar: Scalar, slope: float = 1, offset: float = 0, shifted: float = 0) -> Binary:
    """A family of polynomials, as `(x, degree)`. Degrees are cut to integers, and a negative one gives 0."""
    evaluate = Pointwise(name, scalar, None, (no_gradient,), "f", to_float=True, parameters=3, cost=100)

    def op(x: Any, degree: Any, /, out: Any = None) -> Any:
        degrees = array_of(degree) if isinstance(degree, Tensor) else np.asarray(as_real(degree))
        top = degrees.item(degrees.argmax()).real if degrees.size else 0
        if top > _LARGEST_DEGREE or (top != top and (degrees.astype(float) > _LARGEST_DEGREE).any()):
            raise ArgumentError("the degree cannot exceed {limit}", limit=_LARGEST_DEGREE).during(name)
        return evaluate.apply(x, degree, slope, offset, shifted, out=out)

    return writes_directly(op)


chebyshev_t = _polynomial("chebyshev_t", special.chebyshev)
chebyshev_u = _polynomial("chebyshev_u", special.chebyshev, 2)
chebyshev_v = _polynomial("chebyshev_v", special.chebyshev, 2, -1)
chebyshev_w = _polynomial("chebyshev_w", special.chebyshev, 2, 1)
shifted_chebyshev_t = _polynomial("shifted_chebyshev_t", special.chebyshev, shifted=1)
shifted_chebyshev_u = _polynomial("shifted_chebyshev_u", special.chebyshev, 2, shifted=1)
shifted_chebyshev_v = _polynomial("shifted_chebyshev_v", special.chebyshev, 2, -1, shifted=1)
shifted_chebyshev_w = _polynomial("shifted_chebyshev_w", special.chebyshev, 2, 1, shifted=1)
hermite_h = _polynomial("hermite_h", special.hermite_h, 2)
hermite_he = _polynomial("hermite_he", special.hermite_he)
laguerre = _polynomial("laguerre", special.laguerre, -1, 1)
legendre = _polynomial("legendre", special.legendre)
