"""Bessel's J, Y and K and Airy's Ai of one element, in float64.

Near zero each is its power series. Beyond, it is a wave or a decay times a slowly varying factor. The tables
are Chebyshev fits of those factors in t - 1/2, where t is the series' reach over the argument.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..runtime.primitives import fma, like, polynomial, select, widen
from .composing import Scalar, mostly, shortcuts
from .scalars import exp, log
from .trigonometry import cos, sin

# fmt: off
_P0 = (
    0.5635841248143049, -0.002368072349877095, -0.0021662928390341917, 0.0003562574189374546,
    7.937212463852843e-05, -7.549363588825953e-05, 2.0675214643308686e-05, 7.2688045947751335e-06,
    -1.1870491037524296e-05, 6.8352478485581966e-06, -8.787190466413062e-07, -2.56168082617308e-06,
    3.281001282933779e-06, -2.5752731462158557e-06, 9.870459477929416e-07, 1.8150951485504562e-06,
    -3.029205480440293e-06, 3.7446172463070236e-07, 1.1464260254471449e-06,
)
_Q0 = (
    -0.008738277480854154, -0.01718060155427245, 0.0008411842509490862, 0.0004206207124382025,
    -0.0001642699766577996, 3.1247828872857944e-06, 3.0480337608964723e-05, -1.8991272867568325e-05,
    3.5576272798243744e-06, 4.495258305788004e-06, -5.708513374769042e-06, 3.417818948760134e-06,
    -5.203645209704762e-07, -1.3965050658062834e-06, 2.3578121114551486e-06, -2.570565829230975e-06,
    7.411527077051291e-07, 2.0431888856739735e-06, -1.7467155427083472e-06,
)
_P1 = (
    0.5652040547540004, 0.0039880022895725665, 0.003724400219062838, -0.00047016957295281246,
    -0.00011511064151201108, 9.377871032494094e-05, -2.293828412525726e-05, -9.619778150461812e-06,
    1.3873686161660067e-05, -7.53564829915538e-06, 7.016078581420794e-07, 3.0235878376096685e-06,
    -3.6573525305302425e-06, 2.759613854849195e-06, -9.682649890243343e-07, -2.0655645714153944e-06,
    3.298823201161013e-06, -3.3962531153512197e-07, -1.2897030058341766e-06,
)
_Q1 = (
    0.026337725798172625, 0.052256604833299226, -0.0011985843361900182, -0.0006240101278299321,
    0.00020819638967786168, 1.086229543358666e-06, -3.783845053021386e-05, 2.1845353995972067e-05,
    -3.4476913178805557e-06, -5.469071183121292e-06, 6.464948473343234e-06, -3.6864523578981807e-06,
    4.208034503079276e-07, 1.6525551393079971e-06, -2.6154129336383217e-06, 2.720430134795191e-06,
    -6.91739919799272e-07, -2.2216045415946615e-06, 1.8470378240772607e-06,
)
_P_AIRY = (
    0.398087690523542, -0.003184699779211948, -0.002400049685952757, 0.001116083904646592,
    -0.00017268045568518705, -0.0002142049578026084, 0.0002795467378872896, -0.00019814204887355153,
    7.129034492182571e-05, 4.657785617492964e-05, -0.00012821249968128075, 0.00016071558865315977,
    -0.00014451825725481806, 0.00010910211321375239, -4.2744718342769345e-05, -0.00024219093354284083,
    0.0004984822272271169, 0.00046847677097921933, -0.0012044596162185954, -0.00271927642204777,
    0.005079243755699804, 0.004525736229354147, -0.009702770693575334, -0.0020904593161020523,
    0.0061778618071107756,
)
_Q_AIRY = (
    -0.006721941666683741, -0.012726308098743594, 0.001842223982304065, 0.00043391038153536664,
    -0.0006071316355946723, 0.00033680578049703053, -6.36384859542286e-05, -0.00010960349824875078,
    0.00017888406763561356, -0.0001674841415181364, 0.00010369009484061437, -1.4080546484954385e-05,
    -7.595727693046108e-05, 0.00014395216058096205, -0.0001977253041895781, 0.0002484166772896867,
    -9.901114252572991e-05, -0.0003611539283298726, 5.863833302568263e-05, 0.0013397165347191116,
    0.0001268808745727741, -0.0046960690055317805, 0.0027669379320904427, 0.004529729176051225,
    -0.004098727454093746,
)
_AIRY_DECAY = (
    0.27772788145966926, -0.007860426844767069, 0.0014576347088757987, -0.00045269124445713197,
    0.00018608620440767456, -9.191794250510386e-05, 5.183179464783787e-05, -3.23440510199925e-05,
    2.188033559507621e-05, -1.579940638246423e-05, 1.2056424265088001e-05, -9.861273342710528e-06,
    8.388587937512772e-06, -5.630855305991353e-06, 4.150867244938592e-06, -1.2251698112751205e-05,
    1.4645111262663912e-05, 1.2536033714578596e-05, -1.8282251246187438e-05, -2.89053765085688e-05,
    3.446173302544097e-05,
)
_K0 = (
    1.2185953385133905, -0.062142923649779795, 0.012131567241101282, -0.0038381524538630752,
    0.0015929687587247074, -0.00079152657371167, 0.00044814372132833747, -0.0002804694251189896,
    0.00019015171154485215, -0.00013771570511472247, 0.00010542522120131134, -8.408420092061155e-05,
    6.982670715670734e-05, -6.574248421595098e-05, 6.239682198528636e-05, -2.177066202103776e-05,
    3.117910890399703e-06, -0.000162095735110455, 0.00021322563512558764, 0.0002303053499323864,
    -0.00032714898211999127, -0.0003690469250799325, 0.00045831088371836435,
)
_K1 = (
    1.363151890371342, 0.2066994755077313, -0.022266919520298353, 0.005885793238974708, -0.002233443513003556,
    0.0010510037280753895, -0.0005735172728159759, 0.0003494438533571918, -0.0002321174434151416,
    0.00016540504058036278, -0.00012496062822808335, 9.862010224037674e-05, -8.117279615749911e-05,
    7.5480219708804e-05, -7.097450332450324e-05, 2.6103784953636782e-05, -5.463236638925629e-06,
    0.0001784657906188198, -0.00023353349723430675, -0.00025031664769144626, 0.0003551296316426051,
    0.0004042010493535655, -0.00050045041935304,
)
# fmt: on
_WAVE_REACH, _DECAY_REACH, _AIRY_REACH = 4.0, 2.0, 2.0  # the last is of 2/3 |x|**1.5
_TERMS = 17
_GAMMA_LESS_LOG_2 = np.euler_gamma - math.log(2)


def _series(order: int) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The coefficients in x**2 / 4 of I, and of the part of K that has no logarithm."""
    plain = [1 / (math.factorial(k) * math.factorial(k + order)) for k in range(_TERMS)]
    harmonic = [math.fsum(1 / n for n in range(1, k + 1)) for k in range(_TERMS + 1)]
    return tuple(plain), tuple(c * (harmonic[k] + harmonic[k + order]) / 2 for k, c in enumerate(plain))


def _singular(order: int, sign: float) -> Scalar:
    """Near zero: K, negated at order 0, if `sign` is 1; and Y times pi / 2 if it is -1."""
    plain, weighted = _series(order)

    def singular(x: Any) -> Any:
        square = 0.25 * sign * x * x
        value = fma(log(x) + _GAMMA_LESS_LOG_2, polynomial(square, plain), -polynomial(square, weighted))
        return select(x == 0, sign * math.inf, fma(0.5 * x, value, sign / x)) if order else value

    return singular


def _waving(make: Callable[[Scalar, Scalar], Scalar], angle: Scalar) -> Scalar:
    """`make(sine, cosine)`, which takes the C library's two only where its angle is huge."""
    (quick_sin, is_far), (quick_cos, _) = shortcuts[sin], shortcuts[cos]
    return mostly(make(quick_sin, quick_cos), lambda x: is_far(angle(widen(x))), make(sin, cos))


def _ordinary(order: int, is_second_kind: bool) -> Scalar:
    (plain, _), singular = _series(order), _singular(order, -1.0)
    in_phase, out_of_phase = (_P1, _Q1) if order else (_P0, _Q0)
    turns = order + is_second_kind  # each delays the wave by a right angle

    def make(sine: Scalar, cosine: Scalar) -> Scalar:
        def bessel(x: Any) -> Any:
            size = widen(x) if is_second_kind else abs(widen(x))
            if is_second_kind:
                near = 2 / math.pi * singular(size)
            else:
                near = polynomial(-0.25 * size * size, plain) * (0.5 * size if order else 1.0)
            t, s, c = _WAVE_REACH / size - 0.5, sine(size), cosine(size)
            p, q = polynomial(t, in_phase), polynomial(t, out_of_phase)
            wave = fma(p, s - c, q * (s + c)) if turns == 1 else fma(p, s + c, q * (c - s))
            value = select(size < _WAVE_REACH, near, (-wave if turns == 2 else wave) / math.sqrt(size))
            return like(x, value * math.copysign(1.0, widen(x)) if order > is_second_kind else value)

        return bessel

    return _waving(make, lambda x: x)


j0, j1, y0, y1 = _ordinary(0, False), _ordinary(1, False), _ordinary(0, True), _ordinary(1, True)


def decaying(order: int, is_scaled: bool) -> Scalar:
    """K0 or K1, times exp(x) if scaled."""
    singular, factor = _singular(order, 1.0), _K1 if order else _K0

    def bessel(x: Any) -> Any:
        wide = widen(x)
        near = singular(wide) if order else -singular(wide)
        far = polynomial(_DECAY_REACH / wide - 0.5, factor) / math.sqrt(wide)
        near, far = (near * exp(wide), far) if is_scaled else (near, far * exp(-wide))
        return like(x, select(wide < _DECAY_REACH, near, far))

    return bessel


def _airy_series(first: float, power: int) -> tuple[float, ...]:
    """The coefficients in x**3 of a solution of y'' = xy that starts with x to some power."""
    steps = [1 / (n * (n - 1)) for n in range(3 + power, 40, 3)]
    return tuple(first * math.prod(steps[:k]) for k in range(len(steps) + 1))


_AIRY_LEVEL = _airy_series(3 ** (-2 / 3) / math.gamma(2 / 3), 0)
_AIRY_SLOPE = _airy_series(-(3 ** (-1 / 3)) / math.gamma(1 / 3), 1)


def _airy_angle(x: Any) -> Any:
    return 2 * abs(x) * math.sqrt(abs(x)) / 3


def _airy(sine: Scalar, cosine: Scalar) -> Scalar:
    def airy(x: Any) -> Any:
        wide = widen(x)
        cube, angle = wide * wide * wide, _airy_angle(wide)
        near = fma(wide, polynomial(cube, _AIRY_SLOPE), polynomial(cube, _AIRY_LEVEL))
        t, s, c = _AIRY_REACH / angle - 0.5, sine(angle), cosine(angle)
        wave = fma(polynomial(t, _P_AIRY), s + c, polynomial(t, _Q_AIRY) * (c - s))
        far = select(x < 0, wave, polynomial(t, _AIRY_DECAY) * exp(-angle)) / math.sqrt(math.sqrt(abs(wide)))
        return like(x, select(angle < _AIRY_REACH, near, select(x == math.inf, math.nan, far)))

    return airy


airy_ai = _waving(_airy, _airy_angle)
