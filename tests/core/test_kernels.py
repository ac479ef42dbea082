"""The compiled paths, at sizes that run threaded and leave ragged ends."""

import tracemalloc

import numpy as np
import pytest
import scipy.special
from hostile import tensor
from tensorglot import core
from tensorglot.core import buffers, ops, planning
from tensorglot.core.planning import forget_plans
from tensorglot.core.tensor import Tensor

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
        np.testing.assert_allclose(ops.sum(x, dim), wide.sum(dim), rtol=1e-7, atol=1e-9)
        np.testing.assert_allclose(ops.var(x, dim), wide.var(dim, ddof=1), rtol=1e-7, atol=1e-12)
        np.testing.assert_allclose(ops.cumsum(x, dim), wide.cumsum(dim), rtol=1e-7, atol=1e-9)
        np.testing.assert_allclose(ops.softmax(x, dim), scipy.special.softmax(wide, dim), rtol=2e-6)
        np.testing.assert_array_equal(ops.argmax(x, dim), array.argmax(dim))
        np.testing.assert_array_equal(ops.min_along(x, dim)[0], array.min(dim))
        values, order = ops.sort(x, dim, descending=True)
        np.testing.assert_array_equal(np.asarray(order), np.argsort(-array, dim, kind="stable"))
        np.testing.assert_array_equal(np.asarray(ops.gather(x, dim, order)), np.asarray(values))
        np.testing.assert_array_equal(np.asarray(ops.scatter(ops.zeros_like(x), dim, order, values)), array)


@pytest.mark.parametrize("place", [None, 1, 32_767, 32_768, -1])
def test_equality_notices_one_difference_anywhere(place):
    other = MATRIX.copy()
    if place is not None:
        other.flat[place] += 1
    for test in (ops.equal, ops.allclose):
        assert test(tensor(MATRIX), tensor(other)) == (place is None)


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
    [ops.sum, ops.var, ops.tanh, lambda x: ops.sum(x, 0), lambda x: ops.mm(x, ops.t(x))],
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
    held = [ops.add(a, b), ops.add(a, b, a)]  # compiles
    buffers.release()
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


def test_idle_buffers_stay_within_the_cap(monkeypatch):
    monkeypatch.setattr(buffers, "MAX_IDLE_BYTES", 2**22)
    buffers.release()
    tracemalloc.start()
    held = [ops.empty(Tensor, (rows, 1000), np.dtype("float32")) for rows in range(100, 200, 2)]
    held.clear()
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert 2**21 < kept < 1.05 * 2**22


def test_an_array_that_grows_step_by_step_seldom_needs_new_memory(monkeypatch):
    made = []
    monkeypatch.setattr(
        buffers, "_new_block", lambda size, new=buffers._new_block: made.append(size) or new(size)
    )
    buffers.release()
    for length in range(100, 200):
        buffers.lend((length, 4096), np.dtype("uint8"), length * 4096)
    assert len(made) < 8


def test_buffers_freed_earlier_and_just_now_share_the_cap():
    def free_more_than_the_cap(columns):
        held = [ops.empty(Tensor, (rows, columns), np.dtype("float32")) for rows in range(100, 200, 2)]
        held.clear()
        return tracemalloc.get_traced_memory()[0] / buffers.MAX_IDLE_BYTES

    buffers.release()
    tracemalloc.start()
    first, second = free_more_than_the_cap(20_000), free_more_than_the_cap(50_000)
    ops.empty(Tensor, (20_000,), np.dtype("float32"))
    after_allocating = tracemalloc.get_traced_memory()[0] / buffers.MAX_IDLE_BYTES
    tracemalloc.stop()
    buffers.release()
    assert 0.5 < first < 1.01
    assert 0.5 < second < 1.01
    assert 0.5 < after_allocating < 1.01


def test_a_freed_buffer_is_reused():
    buffers.release()
    address = np.asarray(ops.empty(Tensor, (500, 1000), np.dtype("float32"))).ctypes.data
    other = np.empty((500, 1000), np.float32)  # would take the memory if it had gone back to the system
    assert np.asarray(ops.empty(Tensor, other.shape, other.dtype)).ctypes.data == address


@pytest.mark.parametrize("step", [1, 2, 3, 7])
@pytest.mark.parametrize("dtype", [np.uint8, np.float32, np.float64])
def test_elements_a_step_apart(step, dtype):
    array = RNG.integers(0, 100, (131, 1025)).astype(dtype)
    x, expected = ops.slice_along(tensor(array), 1, None, None, step), array[:, ::step]
    np.testing.assert_array_equal(np.asarray(ops.add(x, x)), expected + expected)
    assert ops.item(ops.sum(x)) == expected.sum(dtype=np.float64)
    np.testing.assert_array_equal(np.asarray(ops.sum(x, 0)), expected.sum(0))


@pytest.mark.parametrize("descending", [False, True])
def test_sorting_doubles_that_differ_only_in_their_last_bits(descending):
    array = RNG.standard_normal((3, 900))
    array[1] = 1 + RNG.integers(0, 300, 900) * np.finfo(float).eps
    array[:, 5], array[:, 70], array[:, 80] = np.nan, -0.0, 0.0
    key = np.nan_to_num(-array, nan=-np.inf) if descending else array
    values, order = map(np.asarray, ops.sort(tensor(array), 1, descending))
    np.testing.assert_array_equal(order, key.argsort(kind="stable"))
    np.testing.assert_array_equal(values, np.take_along_axis(array, order, 1))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(
    "op",
    [
        *(ops.add, ops.sub, ops.mul, ops.div, ops.maximum, ops.minimum, ops.lt, ops.eq),
        *(lambda a, b: ops.div(a, 0.3), lambda a, b: ops.sub(7, a), lambda a, b: ops.add_scaled(a, b, 0.3)),
        *(lambda a, b: ops.clamp(a, -0.5, 0.0), lambda a, b: ops.where(ops.gt(a, 0), a, b)),
        *[lambda a, b, op=op: op(a) for op in (ops.neg, ops.sign, ops.abs, ops.relu, ops.sqrt, ops.rsqrt)],
    ],
)
def test_an_op_gives_the_same_bits_once_it_is_hot(op, dtype, monkeypatch):
    values = np.array([*SPECIAL, *RNG.standard_normal(9)], dtype)
    a, b = (tensor(each) for each in np.meshgrid(values, values))
    results = []
    for calls in (10**9, 0):
        monkeypatch.setattr(planning, "_HOT_CALLS", calls)
        forget_plans()
        results.append(np.nan_to_num(np.asarray(op(ops.t(a), ops.t(b))), nan=123).tobytes())
    assert results[0] == results[1]


@pytest.mark.parametrize("dtype", ["bool", "uint8", "int8", "int16", "int32", "int64", "float16"])
def test_large_reductions_of_every_other_dtype(dtype):
    array = RNG.integers(-1, 2, (150, 333)).astype(dtype)
    x, wide = tensor(array), array.astype(float)
    for dim in (None, 0, 1):
        np.testing.assert_array_equal(np.asarray(ops.sum(x, dim)), wide.sum(dim))
        np.testing.assert_array_equal(np.asarray(ops.sum(ops.t(x), dim)), wide.T.sum(dim))
        np.testing.assert_array_equal(np.asarray(ops.argmax(x, dim)), array.argmax(dim))
    for dim in (0, 1):
        np.testing.assert_array_equal(np.asarray(ops.cumsum(x, dim)), wide.cumsum(dim))
        np.testing.assert_array_equal(np.asarray(ops.cumsum(x, dim, array.dtype)), array.cumsum(dim, dtype))
    np.testing.assert_array_equal(np.asarray(ops.sum(x, dtype=array.dtype)), array.sum(dtype=dtype))
