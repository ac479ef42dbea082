"""Every `Case` in `cases/`, put through the same checks."""

import re
import runpy
from pathlib import Path

import numpy as np
import pytest
from hostile import Hostile, tensor
from tensorglot.core import dtypes, ops
from tensorglot.core.autograd.engine import grad
from tensorglot.core.autograd.graph import requires_grad, set_requires_grad
from tensorglot.core.errors import DTypeError
from tensorglot.core.tensor import Tensor, dtype_of

CASES = [
    pytest.param(case, id=f"{path.stem}-{case.name}")
    for path in sorted(Path(__file__).with_name("cases").glob("*.py"))
    for case in runpy.run_path(str(path))["CASES"]
]
TOLERANCES = {"float16": 2e-2, "float32": 1e-4, "complex64": 1e-4}
STEP = 1e-6


def as_list(result):
    return list(result) if isinstance(result, tuple | list) else [result]


def assert_matches(results, expected, dtype):
    tolerance = TOLERANCES.get(dtype, 1e-9)
    for result, wanted in zip(as_list(results), as_list(expected), strict=True):
        assert np.asarray(result).shape == np.shape(wanted)
        np.testing.assert_allclose(np.asarray(result), wanted, rtol=tolerance, atol=tolerance)


def scattered(array):
    """A tensor of the same values, with reversed dimension order, gaps and an offset in memory."""
    room = np.zeros([2 * size + 1 for size in array.shape[::-1]], array.dtype)
    view = ops.index(tensor(room), (slice(1, None, 2),) * array.ndim)
    return ops.copy(ops.permute(view, range(array.ndim)[::-1]), tensor(array))


@pytest.mark.parametrize("case", CASES)
def test_values(case):
    for dtype in case.dtypes:
        arrays = case.arrays(dtype)
        inputs = [tensor(array) for array in arrays]
        results = case.op(*inputs)
        assert all(type(result) is Hostile for result in as_list(results))
        with np.errstate(all="ignore"):
            assert_matches(results, case.reference(*[array.copy() for array in arrays]), dtype)
        for x, array in zip(inputs, arrays):
            np.testing.assert_array_equal(np.asarray(x), array)


@pytest.mark.parametrize("case", CASES)
def test_strided_inputs(case):
    arrays = case.arrays(case.dtypes[0])
    expected = [np.asarray(each) for each in as_list(case.op(*map(tensor, arrays)))]
    assert_matches(case.op(*map(scattered, arrays)), expected, case.dtypes[0])


@pytest.mark.parametrize("case", CASES)
def test_out(case):
    inputs = [tensor(array) for array in case.arrays(case.dtypes[0])]
    expected = [np.asarray(each) for each in as_list(case.op(*inputs))]
    empty = [tensor(np.zeros(0, each.dtype)) for each in expected]
    strided = [scattered(np.zeros_like(each)) for each in expected]
    for outs in (empty, strided):
        assert ops.into(outs, case.op, *inputs) is outs
        assert_matches(outs, expected, case.dtypes[0])


# Torch7 has no arithmetic in 16 bits. Two ops depend on the dtype, and the other cases are several ops each.
ROUND_OTHERWISE = re.compile(
    "torch7|nextafter|nan_to_num|in place on views|hann|hamming|blackman|bartlett|kaiser"
)


@pytest.mark.parametrize("case", [each for each in CASES if not ROUND_OTHERWISE.search(each.id)])
@pytest.mark.parametrize("name", ["float16", "bfloat16"])
def test_a_16_bit_result_is_the_float32_result_rounded_once(case, name):
    half, unit = dtypes.named(name), 2**-10 if name == "float16" else 2**-7
    narrow = [each.astype(half) if each.dtype == np.float32 else each for each in case.arrays("float32")]
    wide = [each.astype(np.float32) if each.dtype == half else each for each in narrow]
    try:
        results = as_list(case.op(*map(tensor, narrow)))
    except DTypeError:
        assert "float16" not in case.dtypes  # factorisations, Fourier transforms and complex parts refuse
        return
    for result, expected in zip(results, as_list(case.op(*map(tensor, wide))), strict=True):
        if dtype_of(result) == half:
            got, wanted = np.asarray(result).astype(np.float32), np.asarray(expected)
            noise = 1e-6 * np.abs(wanted[np.isfinite(wanted)]).max(initial=1)
            np.testing.assert_allclose(got, wanted, rtol=unit / 2, atol=noise)


def projected(tensors, seed):
    """A fixed random linear function of some tensors, as a real 0-d tensor."""
    rng = np.random.default_rng(seed)
    total = tensor(np.float64(0))
    for x in tensors:
        if dtype_of(x).kind in "fc":
            weights = rng.standard_normal(np.asarray(x).shape) * (1 + 2j if dtype_of(x).kind == "c" else 1)
            total = ops.add(total, ops.real(ops.sum(ops.mul(x, tensor(np.asarray(weights))))))
    return total


def gradients(loss, leaves):
    found = grad([loss], leaves, create_graph=True) if requires_grad(loss) else [None] * len(leaves)
    return [ops.zeros_like(x) if each is None else each for x, each in zip(leaves, found)]


def derivative_of_order(case, arrays, order):
    """A scalar made of the op's gradients of this order (0 is its value), and the leaves under it."""
    inputs = [tensor(array) for array in arrays]
    leaves = [set_requires_grad(x, True) for x in inputs if dtype_of(x).kind == "f"]
    loss = projected(as_list(case.op(*inputs)), 0)
    for level in range(order):
        loss = projected(gradients(loss, leaves), level + 1)
    return loss, leaves


@pytest.mark.parametrize(
    ("case", "order"),
    [
        pytest.param(each.values[0], order, id=f"{each.id}-{order + 1}")
        for each in CASES
        for order in range(each.values[0].gradients)
    ],
)
def test_gradients_match_finite_differences(case, order):
    arrays = case.arrays("float64")
    loss, leaves = derivative_of_order(case, arrays, order)
    recorded = gradients(loss, leaves)
    if order == 0:  # with no graph being built, a fused backward kernel may stand in
        assert_matches(grad([loss], leaves), [np.asarray(each) for each in recorded], "float64")
    rng = np.random.default_rng(1)
    floating = [i for i, array in enumerate(arrays) if array.dtype.kind == "f"]
    for position, gradient in zip(floating, recorded, strict=True):
        assert isinstance(gradient, Tensor)
        direction = rng.standard_normal(arrays[position].shape)

        def moved(step, position=position, direction=direction):
            shifted = [np.asarray(a + step * direction) if i == position else a for i, a in enumerate(arrays)]
            return ops.item(derivative_of_order(case, shifted, order)[0])

        slope = (moved(STEP) - moved(-STEP)) / (2 * STEP)
        assert np.sum(np.asarray(gradient) * direction) == pytest.approx(slope, rel=1e-4, abs=1e-6)
