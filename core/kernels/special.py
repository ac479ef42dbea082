"""The commoner special functions of one element.

Most work in float64, where `by_precision` gives float32 operands a shorter polynomial. The tables are
Chebyshev fits, but for that of erfc's logarithm, a least-squares fit weighted by erfc.
"""

import math
from typing import Any

import numpy as np

from ..runtime.primitives import by_precision, call_c, fma, intrinsic, like, polynomial, select, widen
from .composing import Scalar, mostly
from .scalars import exp, exp_of_nonpositive, log, log1p, minimum

# fmt: off
# erf(x) / x - 1 in x**2, up to 1; and log erfc(x) in x - 1, until erf rounds to 1.
_ERF_NEAR_32 = (
    0.128379166, -0.376126269, 0.112835975, -0.0268543288, 0.00518931194, -0.000801885499, 7.88249711e-05,
)
_ERF_NEAR_64 = (
    0.12837916709551256, -0.37612638903183543, 0.1128379167094513, -0.026866170643256995,
    0.005223977607269946, -0.0008548325982543225, 0.00012055295112667001, -1.4924740785377576e-05,
    1.6447471190594618e-06, -1.6208829856810202e-07, 1.3721520406351094e-08, -7.798543850549947e-10,
)
_ERF_FAR_32 = (
    -1.84960552, -2.63896685, -0.843118012, -0.0415017205, 0.00989231635, -0.00182701284, 0.000185749177,
)
_ERF_FAR_64 = (
    -1.8496055099332485, -2.638967514234724, -0.8431072563623561, -0.0415610979624847, 0.010033824504698186,
    -0.0019778969427797027, 0.00023729907541630783, 2.6344093362028748e-05, -2.7291247468750404e-05,
    9.799446640306832e-06, -2.2613636775616933e-06, 3.0050931294170717e-07, 6.433410027683924e-09,
    -1.3412538493861278e-08, 3.1159461330281375e-09, -3.5305329978192847e-10, 1.691208346786583e-11,
)
# With t = 4 / (4 + z): erfcx(z / sqrt 2) / t, in t - 1/2.
_ERFCX_32 = (
    0.377642565, 0.607896631, 0.774274788, 0.746088639, 0.483173186, 0.120603475, -0.111358548, -0.103810567,
    0.0171076335, 0.0551868867, -0.000886314138, -0.0216913759,
)
_ERFCX_64 = (
    0.37764256520787576, 0.6078966419718923, 0.7742748014844298, 0.7460874318385464, 0.483172599127343,
    0.120643023478181, -0.11135015574553515, -0.10437238191423415, 0.017068071604714567, 0.05916032444487021,
    -0.0009770221319242603, -0.03598859458850576, 0.0014677171489167608, 0.024254918844104613,
    -0.005159622523692948, -0.016790079105520064, 0.00892806658495148, 0.010470946335777895,
    -0.011385761976808758, -0.00467794074612044, 0.011234235563875948, 0.0006158944058723209,
    -0.007823729794730417, 0.0005032234516481298, 0.002854905285883562,
)
# erfinv(x) / x in w - 2.75, where w = -log(1 - x**2);
# and erfinv(x) / sqrt w in log w - 4, where w = -log(1 - x).
_INVERSE_NEAR_32 = (
    1.56278961, 0.244330277, -0.00503599022, -0.00103862879, 0.000209089674, -9.45240179e-06, -2.58273465e-06,
    4.73274139e-07, -4.45018048e-09, -7.13687643e-09, 6.30064393e-10,
)
_INVERSE_NEAR_64 = (
    1.5627896112343589, 0.2443302590150765, -0.005035975749999743, -0.0010385819182155353,
    0.00020906626774487466, -9.486052874691266e-06, -2.5688350007235442e-06, 4.829529903068139e-07,
    -8.219309000307245e-09, -8.285167865189639e-09, 1.1138680453182992e-09, 3.337087540997702e-11,
    -2.5646127189748072e-11, 2.279622225781915e-12, 2.472705894117919e-13, -7.398853217547351e-14,
    3.4654289179906587e-15, 1.1369472469006152e-15, -1.9110074328065424e-16, -5.681854259776778e-18,
    3.787759749391486e-18, -7.708426748861298e-20, -3.400771093578886e-20,
)
_INVERSE_FAR_32 = (
    0.976295525, 0.0192070728, -0.00737309388, 0.00172217209, -0.000248863739, 1.4370015e-05, 2.72184242e-06,
    -1.52962328e-06, 1.59486115e-07,
)
_INVERSE_FAR_64 = (
    0.9762955227925423, 0.019207087547253424, -0.007373022141721269, 0.0017220663432799225,
    -0.0002492301224156878, 1.4388991430334014e-05, 3.2414386144613197e-06, -1.1709890410877565e-06,
    2.0204440332806215e-07, -1.9300547820399333e-08, -5.472495896303255e-10, 6.673942482925117e-10,
    -1.5710560682690472e-10, 2.2095674461812652e-11, -1.3652418796876721e-12, -2.427227477082179e-13,
    9.454869970965508e-14, -1.8071577087778713e-14, 2.691535731512349e-15, -2.3392141506369495e-16,
    -4.706192524698029e-17, 1.8634089315299916e-17, -1.787381786006062e-18,
)
# lgamma(2 + r) / r, and digamma(3/2 + r) over the distance from its root, for r within a half of zero.
_LGAMMA_32 = (
    0.422784335, 0.322467018, -0.0673522813, 0.0205816306, -0.00738617764, 0.00287882691, -0.0011858377,
    0.000570346921, -0.000253861847,
)
_LGAMMA_64 = (
    0.42278433509846713, 0.32246703342411326, -0.0673523010531956, 0.020580808427780335,
    -0.007385551028937974, 0.002890510331036772, -0.0011927539009204018, 0.0005096695153484373,
    -0.00022315497868931946, 9.945767440096764e-05, -4.492371708374659e-05, 2.0505584372896933e-05,
    -9.456338120610123e-06, 4.3847319318293745e-06, -1.9741884532905586e-06, 9.199898075671394e-07,
    -5.812501250599261e-07, 2.7880013392491846e-07,
)
_DIGAMMA_32 = (
    0.951055875, -0.423627499, 0.240542659, -0.148398759, 0.0949807003, -0.0620574628, 0.0408948805,
    -0.0257789427, 0.0169091673, -0.0163877838, 0.0112328753,
)
_DIGAMMA_64 = (
    0.951055876031833, -0.4236274212814606, 0.2405424842407739, -0.14840492305388006, 0.09498872445498366,
    -0.06192213327556183, 0.04076083381023946, -0.02697579665686472, 0.017907252496345213,
    -0.011908220169786002, 0.007926943794456376, -0.0052799364178857415, 0.0035190141649363805,
    -0.0023455016279107115, 0.0015565879761797945, -0.0010364227247828023, 0.0007234757252061551,
    -0.00048606417050412354, 0.00022695205071257896, -0.00014460384609240088, 0.0002599100450715037,
    -0.00017837342400462423,
)
# fmt: on
_DIGAMMA_ROOT, _DIGAMMA_ROOT_LOW = 1.4616321449683622, 9.549995429965697e-17
_BERNOULLI = (1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6, -3617 / 510)
_STIRLING = tuple(each / (2 * k * (2 * k - 1)) for k, each in enumerate(_BERNOULLI, 1))
_DIGAMMA_SERIES = tuple(each / (2 * k) for k, each in enumerate(_BERNOULLI, 1))
_LOW_DEGREE = 16
_ASYMPTOTIC = 9  # from here on, those two series are exact to the last bit
_ROOT_2, _LOG_ROOT_TAU = math.sqrt(2), math.log(math.tau) / 2


def erf(x: Any) -> Any:
    size = minimum(abs(x), like(x, by_precision(x, 4, 6)))
    near = fma(size, polynomial(size * size, by_precision(x, _ERF_NEAR_32, _ERF_NEAR_64)), size)
    far = exp_of_nonpositive(polynomial(size - like(x, 1), by_precision(x, _ERF_FAR_32, _ERF_FAR_64)))
    return math.copysign(select(size < 1, near, like(x, 1) - far), x)


def _scaled_tail(x: Any, stretch: float) -> Any:
    """erfcx(|x| * stretch / sqrt 2), in float64."""
    t = (4 / stretch) / (4 / stretch + abs(widen(x)))
    return select(x == 0, like(t, 1), t * polynomial(t - 0.5, by_precision(x, _ERFCX_32, _ERFCX_64)))


def _exp_of_square(x: Any, factor: float) -> Any:
    """exp(factor * x**2) in float64, without the square's rounding. The factor is a power of two."""
    size = minimum(abs(widen(x)), 40.0)
    square = size * size
    return exp(factor * square) * by_precision(x, 1.0, fma(fma(size, size, -square), factor, 1))


def erfc(x: Any) -> Any:
    tail = _scaled_tail(x, _ROOT_2) * _exp_of_square(x, -1.0)
    return like(x, select(x < 0, 2 - tail, tail))


def erfcx(x: Any) -> Any:
    tail = _scaled_tail(x, _ROOT_2)
    return like(x, select(x < 0, 2 * _exp_of_square(x, 1.0) - tail, tail))


def ndtr(x: Any) -> Any:
    tail = 0.5 * _scaled_tail(x, 1.0) * _exp_of_square(x, -0.5)
    return like(x, select(x < 0, tail, 1 - tail))


def log_ndtr(x: Any) -> Any:
    scaled = 0.5 * _scaled_tail(x, 1.0)
    return like(
        x, select(x < 0, fma(-0.5 * widen(x), x, log(scaled)), log1p(-scaled * _exp_of_square(x, -0.5)))
    )


def _inverse_erf(x: Any, rest: Any) -> Any:
    """erfinv(x) in float64, given 1 - |x| as well, since the caller knows one of them better."""
    is_near = rest > 2.0**-9
    w = -log(select(is_near, fma(-rest, rest, rest + rest), rest))
    t = select(is_near, widen(w) - 2.75, widen(log(w)) - 4)
    near = x * polynomial(t, by_precision(x, _INVERSE_NEAR_32, _INVERSE_NEAR_64))
    far = math.sqrt(w) * polynomial(t, by_precision(x, _INVERSE_FAR_32, _INVERSE_FAR_64))
    return select(is_near, near, math.copysign(select(rest == 0, widen(w), far), widen(x)))


def erfinv(x: Any) -> Any:
    return like(x, _inverse_erf(x, like(x, 1) - abs(x)))


def ndtri(p: Any) -> Any:
    return like(p, _ROOT_2 * _inverse_erf(fma(p, 2, -1), like(p, 2) * minimum(p, like(p, 1) - p)))


def _lgamma(x: Any) -> Any:
    wide = widen(x)
    whole = intrinsic("rint", wide)
    r, product = wide - whole, select(whole < 2, wide * select(whole < 1, wide + 1, 1), 1)
    for step in range(2, _ASYMPTOTIC):
        product *= select(whole > step, r + step, 1)
    is_far, inverse = whole > _ASYMPTOTIC, 1 / wide
    logarithm = log(select(is_far, wide, product))
    near = fma(
        r, polynomial(r, by_precision(x, _LGAMMA_32, _LGAMMA_64)), select(whole < 2, -logarithm, logarithm)
    )
    series = fma(inverse, polynomial(inverse * inverse, _STIRLING), _LOG_ROOT_TAU - 0.5)
    return like(x, select(is_far, fma(wide - 0.5, logarithm - 1, series), near))


def _digamma(x: Any) -> Any:
    wide = widen(x)
    whole = intrinsic("floor", wide)
    base = wide - (whole - 1)
    # The reciprocals of the steps between the base and x are added as one fraction.
    above, below = select(whole < 1, like(wide, -1), 0), select(whole < 1, wide, 1)
    for step in range(1, _ASYMPTOTIC):
        term = select(whole > step, wide - step, 1)
        above, below = fma(above, term, select(whole > step, below, 0)), below * term
    is_far = whole > _ASYMPTOTIC
    ratio = select(is_far, like(wide, 1), above) / select(is_far, wide, below)
    slope = polynomial(base - 1.5, by_precision(x, _DIGAMMA_32, _DIGAMMA_64))
    far = log(wide) - ratio * fma(ratio, polynomial(ratio * ratio, _DIGAMMA_SERIES), 0.5)
    return like(x, select(is_far, far, fma(base - _DIGAMMA_ROOT - _DIGAMMA_ROOT_LOW, slope, ratio)))


def _reflected_digamma(x: Any) -> Any:
    wide = widen(x)
    r = wide - intrinsic("rint", wide)
    reflected = _digamma(1 - wide) - math.pi / call_c("tan", np.float64, (math.pi * r,))
    return like(x, select(r == 0, like(wide, math.nan), reflected))


def _trigamma(x: Any) -> Any:
    wide = widen(x)
    inverse = 1 / (wide + _ASYMPTOTIC)
    total = fma(inverse * inverse, fma(inverse, polynomial(inverse * inverse, _BERNOULLI), 0.5), inverse)
    for step in range(_ASYMPTOTIC - 1, -1, -1):
        total += 1 / ((wide + step) * (wide + step))
    return like(x, total)


def _reflected_trigamma(x: Any) -> Any:
    wide = widen(x)
    ratio = math.pi / call_c("sin", np.float64, (math.pi * (wide - intrinsic("rint", wide)),))
    return like(x, select(x == -math.inf, math.inf, ratio * ratio - _trigamma(1 - wide)))


trigamma = mostly(_trigamma, lambda x: x < 0, _reflected_trigamma)
lgamma = mostly(_lgamma, lambda x: x < 0, lambda x: like(x, call_c("lgamma", np.float64, (widen(x),))))
digamma = mostly(_digamma, lambda x: x < 0, _reflected_digamma)


def logit(p: Any) -> Any:
    one, centred = like(p, 1), fma(p, 2, -1)
    least = minimum(p, one - p) + like(p, 0)  # -0 becomes 0
    is_tiny = least < 2.0**-100  # so that its reciprocal may overflow
    size = log1p(abs(centred) / select(is_tiny & (least > 0), least * like(p, 2.0**52), least))
    return math.copysign(size + select(is_tiny, like(p, 52 * math.log(2)), 0), centred)


def entr(x: Any) -> Any:
    return select(x < 0, like(x, -math.inf), select(x == 0, like(x, 0), -x * log(x)))


def xlogy(a: Any, b: Any) -> Any:
    return select((a == 0) & (b == b), like(a, 0), a * log(b))


def xlog1py(a: Any, b: Any) -> Any:
    return select((a == 0) & (b == b), like(a, 0), a * log1p(b))


def modified_bessel(order: int, is_scaled: bool) -> Scalar:
    """I0 or I1, times exp(-|x|) if scaled: the Taylor series in x**2 / 4, or the asymptotic one in 1 / x."""
    near_32, near_64 = (
        tuple(1 / (math.factorial(k) * math.factorial(k + order)) for k in range(count)) for count in (18, 37)
    )
    ratios = [((2 * k - 1) ** 2 - 4 * order) / (8 * k) for k in range(1, 28)]
    far_64 = tuple(math.prod(ratios[:k]) / math.sqrt(math.tau) for k in range(28))
    far_32 = far_64[:13]

    def bessel(x: Any) -> Any:
        size = abs(widen(x))
        is_near, half = size < by_precision(x, 10, 20), 0.5 * size
        near = polynomial(half * half, by_precision(x, near_32, near_64)) * (half if order else 1.0)
        root = math.sqrt(1 / size)
        far = polynomial(1 / size, by_precision(x, far_32, far_64)) * root
        if is_scaled:
            value = select(is_near, near * exp(-size), far)
        else:
            value = select(is_near, near, select(root == 0, size, far * exp(half) * exp(half)))
        return like(x, math.copysign(value, widen(x)) if order else value)

    return bessel


def orthogonal(advance: Scalar) -> Scalar:
    """The polynomials whose first is `slope * z + offset`, where z is x, or 2x - 1 if `shifted` is 1.

    `advance(k, z, last, earlier)` gives the one after degree k.
    """

    def up_to(last_step: Scalar) -> Scalar:
        def evaluate(x: Any, degree: Any, slope: Any, offset: Any, shifted: Any) -> Any:
            z = fma(widen(x), shifted + 1, -shifted)
            earlier, last = 1.0, fma(z, slope, offset)
            result = select(degree >= 1, last, degree > -1)
            for k in range(1, last_step(degree)):
                earlier, last = last, advance(k, z, last, earlier)
                result = select(degree >= k + 1, last, result)
            return like(x, result)

        return evaluate

    # A loop of a fixed length vectorises, whatever the degrees.
    quick, careful = up_to(lambda degree: _LOW_DEGREE), up_to(lambda degree: like(np.int64, degree))
    return mostly(quick, lambda x, degree, slope, offset, shifted: degree > _LOW_DEGREE, careful)


chebyshev = orthogonal(lambda k, z, last, earlier: fma(z + z, last, -earlier))
hermite_h = orthogonal(lambda k, z, last, earlier: 2 * fma(z, last, -k * earlier))
hermite_he = orthogonal(lambda k, z, last, earlier: fma(z, last, -k * earlier))
laguerre = orthogonal(lambda k, z, last, earlier: fma(2 * k + 1 - z, last, -k * earlier) * (1 / (k + 1)))
legendre = orthogonal(lambda k, z, last, earlier: fma((2 * k + 1) * z, last, -k * earlier) * (1 / (k + 1)))
