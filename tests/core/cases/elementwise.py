import numpy as np
import scipy.special
from op_case import Case, uniform
from tensorglot.core import ops

SHAPE = (3, 4)
POSITIVE = uniform(SHAPE, 0.3, 3)
UNIT = uniform(SHAPE, -0.9, 0.9)
REAL = ("float32", "float64", "float16")
NUMERIC = (*REAL, "int64", "int8", "complex128")


def mask(rng):
    return rng.random(SHAPE) < 0.5


def unary(name, reference, values=SHAPE, dtypes=(*REAL, "complex128")):
    return Case(name, getattr(ops, name), reference, (values,), dtypes)


def binary(name, reference, dtypes=REAL, **options):
    return Case(name, getattr(ops, name), reference, ((2, 1, 4), uniform(SHAPE, 0.5, 2)), dtypes, **options)


def complex_of(real, imaginary):
    return ops.add(real, ops.mul(imaginary, 1j))


CASES = [
    unary("neg", np.negative, dtypes=NUMERIC),
    unary("abs", np.abs, dtypes=NUMERIC),
    unary("sign", np.sign, dtypes=NUMERIC),
    unary("square", np.square, dtypes=NUMERIC),
    unary("floor", np.floor, dtypes=(*REAL, "int32")),
    unary("ceil", np.ceil, dtypes=REAL),
    unary("trunc", np.trunc, dtypes=REAL),
    unary("round", np.rint, dtypes=REAL),
    unary("round_half_away", lambda x: np.sign(x) * np.floor(abs(x) + 0.5), dtypes=REAL),
    unary("frac", lambda x: np.modf(x)[0], dtypes=REAL),
    unary("reciprocal", np.reciprocal, POSITIVE),
    unary("sqrt", np.sqrt, POSITIVE),
    unary("rsqrt", lambda x: x**-0.5, POSITIVE),
    unary("exp", np.exp),
    unary("expm1", np.expm1),
    *(unary(name, getattr(np, name), POSITIVE) for name in ("log", "log2", "log10", "log1p")),
    *(unary(name, getattr(np, name), UNIT) for name in ("sin", "cos", "tan", "asin", "acos", "atan")),
    *(unary(name, getattr(np, name)) for name in ("sinh", "cosh", "tanh")),
    unary("erf", scipy.special.erf, dtypes=REAL),
    unary("sigmoid", scipy.special.expit, dtypes=REAL),
    unary("relu", lambda x: x.clip(0), dtypes=(*REAL, "int64")),
    binary("add", np.add, NUMERIC),
    binary("sub", np.subtract, NUMERIC),
    binary("mul", np.multiply, NUMERIC),
    binary("div", np.divide, (*REAL, "complex128")),
    binary("floor_divide", np.floor_divide, (*REAL, "int64")),
    binary("trunc_divide", lambda a, b: np.trunc(a / b), ("float64", "int64")),
    binary("remainder", np.remainder, (*REAL, "int64")),
    binary("fmod", np.fmod, (*REAL, "int64")),
    binary("maximum", np.maximum, (*REAL, "int16")),
    binary("minimum", np.minimum, (*REAL, "int16")),
    binary("atan2", np.arctan2),
    *(
        binary(name, reference, (*REAL, "int64"), gradients=0)
        for name, reference in {
            "eq": np.equal,
            "ne": np.not_equal,
            "lt": np.less,
            "le": np.less_equal,
            "gt": np.greater,
            "ge": np.greater_equal,
            "logical_and": np.logical_and,
            "logical_or": np.logical_or,
            "logical_xor": np.logical_xor,
        }.items()
    ),
    *(
        binary(name, getattr(np, name), ("int64", "int32"), gradients=0)
        for name in ("bitwise_and", "bitwise_or", "bitwise_xor", "bitwise_left_shift", "bitwise_right_shift")
    ),
    Case("power", ops.pow, np.power, (POSITIVE, (4,))),
    Case("power of a number", lambda x: ops.pow(x, 3), lambda x: x**3, (SHAPE,), NUMERIC),
    Case("number to a power", lambda x: ops.pow(2.5, x), lambda x: 2.5**x, (SHAPE,)),
    Case("number minus", lambda x: ops.sub(2, x), lambda x: 2 - x, (SHAPE,), NUMERIC),
    Case("number over", lambda x: ops.div(2, x), lambda x: 2 / x, (POSITIVE,)),
    Case("add_scaled", lambda a, b: ops.add_scaled(a, b, -2), lambda a, b: a - 2 * b, (SHAPE, (4,)), NUMERIC),
    Case("addcmul", lambda *x: ops.addcmul(*x, 0.5), lambda x, a, b: x + 0.5 * a * b, (SHAPE, (4,), (3, 1))),
    Case(
        "addcdiv", lambda *x: ops.addcdiv(*x, 0.5), lambda x, a, b: x + 0.5 * a / b, (SHAPE, (4,), POSITIVE)
    ),
    Case("lerp", ops.lerp, lambda a, b, w: a + w * (b - a), (SHAPE, (4,), UNIT)),
    Case("clamp", lambda x: ops.clamp(x, -0.5, 0.7), lambda x: x.clip(-0.5, 0.7), (SHAPE,)),
    Case(
        "clamp above",
        lambda x: ops.clamp(x, None, 1),
        lambda x: x.clip(None, 1),
        (SHAPE,),
        ("float32", "int8"),
    ),
    Case("clamp by tensors", ops.clamp, np.clip, (SHAPE, uniform((4,), -1, 0), uniform((3, 1), 0, 1))),
    Case("where", ops.where, np.where, (mask, SHAPE, (4,)), NUMERIC),
    Case("masked_fill", lambda x, m: ops.masked_fill(x, m, 3), lambda x, m: np.where(m, 3, x), (SHAPE, mask)),
    Case(
        "through complex numbers",
        lambda a, b: ops.abs(ops.div(ops.exp(complex_of(a, b)), ops.add(ops.conj(complex_of(b, a)), 3))),
        lambda a, b: abs(np.exp(a + 1j * b) / (b - 1j * a + 3)),
        (SHAPE, SHAPE),
    ),
]
