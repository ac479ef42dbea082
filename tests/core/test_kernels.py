"""The compiled paths, at sizes that run threaded and leave ragged ends."""

import tracemalloc

import numpy as np
import pytest
import scipy.special
from hostile import tensor
from tensorglot import core
from tensorglot.core import ops

RNG = np.random.default_rng(0)
MATRIX = RNG.standard_normal((301, 517)).astype(np.float32)
SPECIAL = [np.nan, np.inf, -np.inf, 0.0, -0.0, 1e-42, -1.0, 1e30, -1e30]
FUNCTIONS = {"exp": np.exp, "log": np.log, "tanh": np.tanh, "sigmoid": scipy.special.expit}


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize(("dtype", "wider"), [(np.float32, np.float64), (np.float64, np.longdouble)])
def test_within_3_ulp(name, dtype, wider):
    patterns = np.frombuffer(RNG.bytes(1_000_000 * dtype().itemsize), dtype)
    x = np.concatenate([patterns[np.isfinite(patterns)], RNG.normal(0, 3, 1_000_000).astype(dtype)])
    with np.errstate(all="ignore"):
        exact = FUNCTIONS[name](x.astype(wider))
        rounded = exact.astype(dtype)
        ours, finite = np.asarray(getattr(ops, name)(tensor(x))), np.isfinite(rounded)
        np.testing.assert_array_equal(ours[~finite], rounded[~finite])
        assert np.max(abs(ours - exact)[finite] / np.spacing(abs(rounded[finite]))) <= 3


@pytest.mark.parametrize("name", FUNCTIONS)
def test_special_values(name):
    x = np.array(SPECIAL, np.float32)
    with np.errstate(all="ignore"):
        expected = FUNCTIONS[name](x)
    ours = np.asarray(getattr(ops, name)(tensor(x)))
    np.testing.assert_allclose(ours, expected, rtol=1e-6)
    assert list(np.signbit(ours[ours == 0])) == list(np.signbit(expected[expected == 0]))


@pytest.mark.parametrize("op", [ops.exp, ops.tanh, ops.sigmoid, ops.sin, ops.relu, lambda x: ops.div(x, 3)])
def test_a_value_does_not_depend_on_size_or_layout(op):
    whole = np.asarray(op(tensor(MATRIX)))
    np.testing.assert_array_equal(np.asarray(op(tensor(MATRIX[7, 3:8]))), whole[7, 3:8])
    np.testing.assert_array_equal(np.asarray(op(ops.t(tensor(MATRIX)))), whole.T)


@pytest.mark.parametrize("shape", [(70_001,), (301, 517), (20_000, 3), (3, 20_000), (5, 130, 1030)])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_along_each_dimension(shape, dtype):
    array = RNG.standard_normal(shape).round(2).astype(dtype)  # rounded, to make ties
    x, wide = tensor(array), array.astype(np.float64)
    for dim in range(len(shape)):
        np.testing.assert_allclose(ops.total(x, dim), wide.sum(dim), rtol=1e-7, atol=1e-9)
        np.testing.assert_allclose(ops.var(x, dim), wide.var(dim, ddof=1), rtol=1e-7, atol=1e-12)
        np.testing.assert_allclose(ops.cumsum(x, dim), wide.cumsum(dim), rtol=1e-7, atol=1e-9)
        np.testing.assert_allclose(ops.softmax(x, dim), scipy.special.softmax(wide, dim), rtol=2e-6)
        np.testing.assert_array_equal(ops.argmax(x, dim), array.argmax(dim))
        np.testing.assert_array_equal(ops.min_along(x, dim)[0], array.min(dim))
        values, order = ops.sort(x, dim, descending=True)
        np.testing.assert_array_equal(np.asarray(order), np.argsort(-array, dim, kind="stable"))
        np.testing.assert_array_equal(np.asarray(ops.gather(x, dim, order)), np.asarray(values))
        np.testing.assert_array_equal(np.asarray(ops.scatter(ops.zeros_like(x), dim, order, values)), array)


def test_nan_wins_extrema_and_sorts_last():
    array = MATRIX.copy()
    array[::3, 40], array[::5, 515], array[2] = np.nan, -np.nan, -np.inf
    for dim in (0, 1):
        np.testing.assert_array_equal(np.asarray(ops.argmax(tensor(array), dim)), array.argmax(dim))
        np.testing.assert_array_equal(np.asarray(ops.argmin(tensor(array), dim)), array.argmin(dim))
    np.testing.assert_array_equal(np.asarray(ops.argsort(tensor(array))), array.argsort(kind="stable"))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(
    ("m", "k", "n"),
    [(131, 300, 277), (2, 700, 129), (1000, 17, 9), (64, 64, 64), (601, 1103, 1), (1, 203, 700)],
)
def test_matmul_in_every_layout(m, k, n, dtype):
    batch = 1 if 1 in (m, n) else 2
    a, b = RNG.standard_normal((batch, m, k)).astype(dtype), RNG.standard_normal((batch, k, n)).astype(dtype)

    def layouts(array):
        yield tensor(array)
        yield ops.transpose(tensor(array.swapaxes(1, 2)), 1, 2)
        yield ops.slice_along(tensor(array.repeat(2, 2)), 2, None, None, 2)

    for left in layouts(a):
        for right in layouts(b):
            np.testing.assert_allclose(
                ops.matmul(left, right), a.astype(float) @ b, atol=2e3 * np.finfo(dtype).eps
            )


@pytest.mark.parametrize(
    "op",
    [ops.total, ops.var, ops.tanh, lambda x: ops.total(x, 0), lambda x: ops.mm(x, ops.t(x))],
)
def test_the_same_bits_on_any_number_of_threads(op):
    before, results = core.get_num_threads(), set()
    try:
        for threads in (1, 2, 5):
            core.set_num_threads(threads)
            results.add(np.asarray(op(tensor(MATRIX))).tobytes())
    finally:
        core.set_num_threads(before)
    assert len(results) == 1


@pytest.mark.parametrize(
    "other",
    [
        lambda: ops.t(tensor(np.ones((700, 700), np.float32))),
        lambda: tensor(np.ones((700, 1), np.float32)),
        lambda: tensor(np.ones((700, 700), np.int64)),
    ],
)
def test_an_elementwise_op_allocates_only_its_output(other):
    a, b = tensor(np.ones((700, 700), np.float32)), other()
    held = [ops.add(a, b) for _ in range(40)]  # compiles, and takes every idle block of this size
    tracemalloc.start()
    held.append(ops.add(a, b))
    fresh = tracemalloc.get_traced_memory()[1]
    ops.add(a, b, a)
    both = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert 700 * 700 * 4 <= fresh <= both < 1.1 * 700 * 700 * 4


def test_a_reused_buffer_is_never_one_that_a_view_still_holds():
    kept = np.asarray(ops.add(tensor(MATRIX), 1))[5:, ::2]
    for _ in range(5):
        ops.mul(tensor(MATRIX), 0)
    np.testing.assert_array_equal(kept, MATRIX[5:, ::2] + 1)
