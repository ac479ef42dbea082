"""Special functions, the less common elementwise ones, and complex numbers."""

import numpy as np
import scipy.special as sp
from numpy.polynomial import chebyshev, hermite, hermite_e, laguerre, legendre
from op_case import Case, indices, uniform
from tensorglot.core import ops

ANY, ROW, POSITIVE, UNIT = (3, 4), (4,), uniform((3, 4), 0.5, 3), uniform((3, 4), 0.1, 0.9)
ODD = np.array([np.nan, -np.inf, -0.0, 0.0, 1.5, np.inf])

ONE_OPERAND = [
    (ops.asinh, np.arcsinh, ANY),
    (ops.acosh, np.arccosh, uniform((3, 4), 1.2, 4)),
    (ops.atanh, np.arctanh, UNIT),
    (ops.exp2, lambda x: 2**x, ANY),
    (ops.deg2rad, np.radians, ANY),
    (ops.rad2deg, np.degrees, ANY),
    (ops.sinc, np.sinc, np.array([-1.3, 0, 0.4])),
    (ops.frexp, np.frexp, ANY),
    (ops.lgamma, sp.gammaln, POSITIVE),
    *[
        (getattr(ops, name), getattr(sp, name), ANY)
        for name in ("erfc", "erfcx", "ndtr", "log_ndtr", "i0", "i1", "i0e", "i1e", "j0", "j1")
    ],
    *[
        (getattr(ops, name), getattr(sp, name), POSITIVE)
        for name in ("entr", "digamma", "y0", "y1", "k0", "k1", "k0e", "k1e")
    ],
    *[(getattr(ops, name), getattr(sp, name), UNIT) for name in ("erfinv", "ndtri", "logit")],
]
TWO_OPERANDS = [
    *[
        (getattr(ops, name), getattr(np, name), ROW)
        for name in ("hypot", "copysign", "logaddexp", "logaddexp2", "fmax", "fmin")
    ],
    (ops.ldexp, lambda a, b: a * 2**b, ROW),
    (ops.xlogy, lambda a, b: a * np.log(b), POSITIVE),
    (ops.xlog1py, lambda a, b: a * np.log1p(b), POSITIVE),
    (ops.complex_from_parts, lambda a, b: a + 1j * b, ROW),
    (ops.polar, lambda a, b: a * np.exp(1j * b), ROW),
]
WITHOUT_GRADIENT = [
    (ops.signbit, np.signbit, (ODD,)),
    (ops.isposinf, np.isposinf, (ODD,)),
    (ops.isneginf, np.isneginf, (ODD,)),
    (ops.isreal, np.isreal, (np.array([1j, 2]),)),
    (ops.nan_to_num, np.nan_to_num, (ODD,)),
    (ops.heaviside, np.heaviside, (ODD[1:], np.array(0.5))),
    (ops.nextafter, np.nextafter, (ANY, ROW)),
    (ops.gcd, np.gcd, (indices(ANY, 30), indices(ROW, 30))),
    (ops.lcm, np.lcm, (indices(ANY, 30), indices(ROW, 30))),
    (ops.airy_ai, lambda x: sp.airy(x)[0], (ANY,)),
    (ops.spherical_j0, lambda x: sp.spherical_jn(0, x), (POSITIVE,)),
]
FOURTH_DEGREE = [0, 0, 0, 0, 1]
POLYNOMIALS = [
    (ops.chebyshev_t, lambda x: chebyshev.chebval(x, FOURTH_DEGREE)),
    (ops.chebyshev_u, lambda x: np.sin(5 * np.arccos(x)) / np.sin(np.arccos(x))),
    (ops.chebyshev_v, lambda x: np.cos(4.5 * np.arccos(x)) / np.cos(np.arccos(x) / 2)),
    (ops.chebyshev_w, lambda x: np.sin(4.5 * np.arccos(x)) / np.sin(np.arccos(x) / 2)),
    (ops.shifted_chebyshev_t, lambda x: np.cos(4 * np.arccos(2 * x - 1))),
    (ops.hermite_h, lambda x: hermite.hermval(x, FOURTH_DEGREE)),
    (ops.hermite_he, lambda x: hermite_e.hermeval(x, FOURTH_DEGREE)),
    (ops.laguerre, lambda x: laguerre.lagval(x, FOURTH_DEGREE)),
    (ops.legendre, lambda x: legendre.legval(x, FOURTH_DEGREE)),
]

CASES = [
    *[Case(op.__name__, op, reference, (values,)) for op, reference, values in ONE_OPERAND],
    *[Case(op.__name__, op, reference, (ANY, second)) for op, reference, second in TWO_OPERANDS],
    *[Case(op.__name__, op, reference, inputs, gradients=0) for op, reference, inputs in WITHOUT_GRADIENT],
    *[
        Case(op.__name__, lambda x, op=op: op(x, 4), reference, (UNIT,), gradients=0)
        for op, reference in POLYNOMIALS
    ],
    Case("float_power", ops.float_power, np.float_power, (POSITIVE, ROW)),
    Case("round_decimals", lambda x: ops.round_decimals(x, 2), lambda x: x.round(2), (ANY,)),
    Case("polygamma", lambda x: ops.polygamma(x, 2), lambda x: sp.polygamma(2, x), (POSITIVE,)),
    Case("multigammaln", lambda x: ops.multigammaln(x, 2), lambda x: sp.multigammaln(x, 2), (POSITIVE,)),
    Case("logit-clamped", lambda x: ops.logit(x, 0.2), lambda x: sp.logit(x.clip(0.2, 0.8)), (ANY,)),
    Case("zeta", lambda x: ops.zeta(2.5, x), lambda x: sp.zeta(2.5, x), (POSITIVE,)),
    Case("igamma", lambda x: ops.igamma(2.5, x), lambda x: sp.gammainc(2.5, x), (POSITIVE,)),
    Case("igammac", lambda x: ops.igammac(2.5, x), lambda x: sp.gammaincc(2.5, x), (POSITIVE,)),
    Case(
        "angle",
        lambda a, b: ops.angle(ops.complex_from_parts(a, b)),
        lambda a, b: np.arctan2(b, a),
        (ANY, ROW),
    ),
    Case(
        "view_as_complex",
        lambda x: ops.view_as_complex(ops.clone(x)),
        lambda x: x[:, 0] + 1j * x[:, 1],
        ((3, 2),),
    ),
    Case(
        "view_as_real",
        lambda x: ops.view_as_real(ops.mul(x, 1 + 2j)),
        lambda x: np.stack([x, 2 * x], -1),
        (ANY,),
    ),
]
