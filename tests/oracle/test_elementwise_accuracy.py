"""Every compiled function over a spread of all bit patterns, against NumPy and SciPy in a wider type."""

import itertools

import mpmath
import numpy as np
import pytest
import scipy.special as sp
from hostile import tensor
from tensorglot.core import dtypes, ops, planning
from tensorglot.core.torch7.ops import shift_right

EDGES = [np.nan, np.inf, 0.0, 1e-44, 1e-38, 1e-20, 0.5, 1.0, 2.0, 3.0, 10.0, 88.7, 89.4, 710.4, 1e30, 3.4e38]
EDGES += [-each for each in EDGES]


def spread(dtype, count, seed=0):
    """Any bits, the usual ranges, and the neighbours of whole and half numbers and of right angles."""
    rng = np.random.default_rng(seed)
    near = rng.choice([0.5, np.pi / 2], count) * rng.integers(-9, 9, count) * rng.choice([1, 1, 30011], count)
    near *= 1 + rng.normal(0, 1, count) * 10 ** rng.uniform(-17, 0, count)
    usual = [rng.uniform(-reach, reach, count) for reach in (1, 4, 30, 110, 760, 1e6)]
    patterns = np.frombuffer(rng.bytes(2 * count * dtype().itemsize), dtype)
    return np.concatenate([patterns, np.concatenate([near, *usual, EDGES]).astype(dtype)])


def worst_ulp(ours, exact, operands):
    """The largest error, once NaNs, infinities and the signs of zeros are found to agree."""
    rounded = exact.astype(ours.dtype)
    largest = np.finfo(ours.dtype).max
    is_plain = np.isfinite(rounded) | ((abs(ours) > 0.999999 * largest) & np.isfinite(ours))
    differs = ~is_plain & (ours != rounded) & ((ours == ours) | (rounded == rounded))
    differs |= (ours == 0) & (exact == 0) & (np.signbit(ours) != np.signbit(exact))
    differs |= is_plain & (ours != ours)
    assert not differs.any(), [each[differs][:5] for each in (*operands, ours, exact)]
    errors = np.where(is_plain, abs(ours - exact) / np.spacing(np.minimum(abs(rounded), largest / 2)), 0)
    return float(errors.max()), [each[errors.argmax()] for each in operands]


def sinc(x):
    whole = np.rint(x)
    pi = np.arccos(x.dtype.type(-1))
    return np.where(x == 0, 1, np.sin(pi * (x - whole)) * (1 - 2 * (whole % 2)) / (pi * x))


def logit(p):
    return np.where(abs(p - 0.5) < 0.25, 2 * np.arctanh(2 * p - 1), np.log(p / (1 - p)))


def odd(function):
    return lambda x: np.copysign(function(x), x)


def limit_at_infinity(function):
    return lambda x: np.where(np.isinf(x), function(np.sign(x) * 800), function(x))


ELEMENTARY = {
    name: getattr(np, name) for name in ["exp2", "expm1", "log2", "log10", "log1p", "sin", "cos", "tan"]
}
ELEMENTARY |= {name: getattr(np, name) for name in ["sinh", "cosh", "asin", "acos", "atan", "asinh", "acosh"]}
ELEMENTARY |= {"atanh": np.atanh, "logit": logit}
SPECIAL = {name: getattr(sp, name) for name in ["erf", "erfc", "erfcx", "ndtr", "ndtri", "log_ndtr"]}
SPECIAL |= {
    "entr": sp.entr,
    "digamma": sp.digamma,
    "i0e": sp.i0e,
    "i1e": odd(sp.i1e),
    "erfinv": odd(sp.erfinv),
}
SPECIAL |= {"lgamma": lambda x: sp.gammaln(np.where(np.isinf(x), np.inf, x))}
SPECIAL |= {"i0": limit_at_infinity(sp.i0), "i1": odd(limit_at_infinity(sp.i1))}
WIDER = {np.float32: np.float64, np.float64: np.longdouble}
PRECISIONS = [np.float32, np.float64][: 1 + (np.finfo(np.longdouble).eps < 1e-18)]


@pytest.fixture(autouse=True)
def _quiet():
    with np.errstate(all="ignore"):
        yield


@pytest.mark.parametrize(
    ("name", "dtype"), [*itertools.product(ELEMENTARY, PRECISIONS), *itertools.product(SPECIAL, [np.float32])]
)
def test_within_3_ulp(name, dtype):
    x = spread(dtype, 100_000 if dtype is np.float32 else 10_000)
    ours, exact = (
        np.asarray(getattr(ops, name)(tensor(x))),
        (ELEMENTARY | SPECIAL)[name](x.astype(WIDER[dtype])),
    )
    if name in ("lgamma", "log_ndtr"):  # whose zeros have no agreed sign
        ours, exact = ours + 0, exact + 0
    error, where = worst_ulp(ours, exact, [x])
    print(f"ULP {name} {dtype.__name__} {error:.2f} {where}")
    assert error <= 3, where


@pytest.mark.parametrize("dtype", PRECISIONS)
def test_sinc_within_3_ulp(dtype):
    x = spread(dtype, 30_000)
    error, where = worst_ulp(np.asarray(ops.sinc(tensor(x))) + 0, sinc(x.astype(WIDER[dtype])) + 0, [x])
    print(f"ULP sinc {error:.2f} {where}")
    assert error <= 3, where


@pytest.mark.parametrize("name", SPECIAL)
def test_special_functions_of_doubles(name):
    x = spread(np.float64, 10_000)
    x = x[~((abs(x) > 700) & (abs(x) < 720)) & ~((abs(x) < 1e-308) & (x != 0))]  # SciPy overflows too soon
    x = x[(x > 0) | (abs(x - np.rint(x)) > 0.1)] if name == "digamma" else x  # it loses digits near poles
    ours, theirs = np.asarray(getattr(ops, name)(tensor(x))), SPECIAL[name](x)
    floor = 1e-14 if name in ("lgamma", "digamma") else 1e-300  # SciPy loses digits at roots
    np.testing.assert_allclose(ours, theirs, rtol=3e-13, atol=floor)


def test_trigamma():
    x = spread(np.float64, 3000)
    x = x[~((x < -1000) & np.isfinite(x))]  # SciPy adds a term for each step to zero
    np.testing.assert_allclose(np.asarray(ops.polygamma(tensor(x), 1)), sp.zeta(2, x), 1e-14, 1e-300)


BESSEL = {name: getattr(sp, name) for name in ["j0", "j1", "y0", "y1", "k0", "k1", "k0e", "k1e"]}
BESSEL["airy_ai"] = lambda x: sp.airy(x)[0]


@pytest.mark.parametrize("name", BESSEL)
def test_bessel_and_airy_functions(name):
    x = spread(np.float64, 3000)
    x = x[~((abs(x) > 100) & np.isfinite(x)) & ~((abs(x) < 1e-300) & (x != 0))]  # SciPy's phase drifts
    floor = 0 if name[0] == "k" else np.where((x > 0) & (name == "airy_ai"), 1e-300, 2e-15 * (1 + abs(x)))
    ours, theirs = np.asarray(getattr(ops, name)(tensor(x))), BESSEL[name](x)
    is_close = np.isclose(ours, theirs, 5e-13 if name == "airy_ai" else 1e-14, np.nan_to_num(floor), True)
    assert is_close.all(), [each[~is_close][:5] for each in (x, ours, theirs)]


@pytest.mark.parametrize("name", ["j0", "j1", "y0", "y1"])
def test_bessel_functions_keep_their_phase_far_out(name):
    x, exact = 10.0 ** np.arange(2, 39, 3), getattr(mpmath, f"bessel{name[0]}")
    theirs = [float(exact(int(name[1]), each)) for each in x]
    assert np.all(abs(np.asarray(getattr(ops, name)(tensor(x))) - theirs) < 1e-14 / np.sqrt(x))


def pairs(dtype, count):
    a, b = (np.random.default_rng(seed).permutation(spread(dtype, count, seed)) for seed in (1, 2))
    edges = np.array([*itertools.product(EDGES, EDGES)], dtype)
    return np.concatenate([a, edges[:, 0]]), np.concatenate([b, edges[:, 1]])


@pytest.mark.parametrize("name", ["pow", "atan2", "hypot"])
@pytest.mark.parametrize("dtype", PRECISIONS)
def test_two_operands_within_3_ulp(name, dtype):
    a, b = pairs(dtype, 30_000)
    if name == "pow":  # and exponents that bring the result to anywhere in range
        reach = np.log(np.finfo(dtype).max) * np.random.default_rng(3).uniform(-1.2, 1.1, a.size)
        a, b = np.concatenate([a, abs(a)]), np.concatenate([b, (reach / np.log(abs(a))).astype(dtype)])
        a, b = (np.where(each != each, np.nan, each) for each in (a, b))  # C tells signalling NaNs apart
    exact = getattr(np, name)(a.astype(WIDER[dtype]), b.astype(WIDER[dtype]))
    error, where = worst_ulp(np.asarray(getattr(ops, name)(tensor(a), tensor(b))), exact, [a, b])
    print(f"ULP {name} {dtype.__name__} {error:.2f} {where}")
    assert error <= 3, where


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_results_that_fit_are_exact(dtype):
    limit = 2 ** (np.finfo(dtype).nmant + 1)
    cases = [(a, b, a**b) for a in range(-300, 300) for b in range(53) if abs(a**b) <= limit]
    cases += [(a * a, 0.5, a) for a in range(4000)] + [(2, b, 2.0**b) for b in range(-149, 128)]
    a, b, expected = np.array(cases, dtype).T
    np.testing.assert_array_equal(np.asarray(ops.pow(tensor(a), tensor(b))), expected)
    twos, tens = np.arange(-149, 128).astype(dtype), np.arange(11 if dtype is np.float32 else 23)
    np.testing.assert_array_equal(np.asarray(ops.log2(ops.exp2(tensor(twos)))), twos)
    np.testing.assert_array_equal(np.asarray(ops.log10(tensor((10.0**tens).astype(dtype)))), tens)


EXACT_PAIRS = [
    "fmod",
    "remainder",
    "floor_divide",
    "trunc_divide",
    "copysign",
    "nextafter",
    "heaviside",
    "isclose",
]
EXACT_PAIRS += ["logical_and", "logical_xor", "lt"]
EXACT = [
    "floor",
    "ceil",
    "trunc",
    "round",
    "round_half_away",
    "frac",
    "signbit",
    "isinf",
    "isfinite",
    "angle",
]
EXACT += ["deg2rad", "nan_to_num", "frexp"]
WHOLE_PAIRS = ["fmod", "remainder", "floor_divide", "trunc_divide", "gcd", "lcm", "pow", "maximum", "fmin"]
WHOLE_PAIRS += ["bitwise_left_shift", "bitwise_right_shift", "bitwise_xor"]


def assert_kernel_agrees_with_numpy(op, *arrays):
    """Small tensors go to NumPy, and large ones to the kernel."""

    def results(*parts):
        result = op(*map(tensor, parts))
        return np.stack(
            [
                np.asarray(each).astype(np.longdouble)
                for each in (result if type(result) is tuple else [result])
            ]
        )

    small = np.concatenate([results(*parts) for parts in zip(*[np.array_split(x, 9) for x in arrays])], 1)
    large = results(*arrays)
    differs = ((small != large) | (np.signbit(small) != np.signbit(large))) & (
        (small == small) | (large == large)
    )
    assert not differs.any(), [each[differs.any(0)][:5] for each in (*arrays, small[0], large[0])]


@pytest.fixture
def _never_hot(monkeypatch):
    monkeypatch.setattr(planning, "_HOT_CALLS", np.inf)
    planning.forget_plans()


@pytest.mark.usefixtures("_never_hot")
@pytest.mark.parametrize("name", EXACT + EXACT_PAIRS)
@pytest.mark.parametrize("dtype", ["bfloat16", "float32", "float64"])
def test_exact_kernels_give_numpys_bits(name, dtype):
    arrays = [
        each.astype(dtypes.named(dtype)) for each in pairs(np.float64 if "64" in dtype else np.float32, 8000)
    ]
    arrays = [np.where(each != each, each.dtype.type(np.nan), each) for each in arrays]
    order = np.argsort(abs(arrays[0] / arrays[1]))  # so that most blocks have no huge quotient
    assert_kernel_agrees_with_numpy(
        getattr(ops, name), *[x[order] for x in arrays[: 1 + (name in EXACT_PAIRS)]]
    )


@pytest.mark.usefixtures("_never_hot")
@pytest.mark.parametrize("name", WHOLE_PAIRS)
@pytest.mark.parametrize("dtype", [np.uint8, np.int8, np.int64])
def test_integer_kernels_give_numpys_results(name, dtype):
    limits, rng = np.iinfo(dtype), np.random.default_rng(0)
    values = np.concatenate([np.arange(-70, 70), [limits.min, limits.max], rng.integers(-(2**63), 2**63, 30)])
    a, b = (each.ravel() for each in np.meshgrid(*[values.astype(dtype)] * 2))
    assert_kernel_agrees_with_numpy(
        getattr(ops, name), a, np.where(b == 0, 1, b) if name in EXACT_PAIRS else b
    )


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_ldexp_rounds_once(dtype):
    x = spread(dtype, 10_000)
    exponents = (np.random.default_rng(0).uniform(-2.5, 2.5, x.size) * np.finfo(dtype).maxexp).astype(
        np.int32
    )
    np.testing.assert_array_equal(np.asarray(ops.ldexp(tensor(x), tensor(exponents))), np.ldexp(x, exponents))


@pytest.mark.usefixtures("_never_hot")
@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.int64])
def test_torch7s_shift_brings_in_zeros(dtype):
    a, b = np.meshgrid(np.random.default_rng(0).integers(-(2**63), 2**63, 300), np.arange(-3, 70))
    assert_kernel_agrees_with_numpy(shift_right, a.ravel().astype(dtype), b.ravel().astype(dtype))
