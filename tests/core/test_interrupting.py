"""Ctrl-C ends a long op half way, and every kernel fits on a small thread's stack."""

import contextlib
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from hostile import tensor
from tensorglot import core
from tensorglot.core import ops
from tensorglot.core.kernels import matmul, sorting
from tensorglot.core.nn import convolution, pooling
from tensorglot.core.nn.geometry import sliding_windows
from tensorglot.core.runtime.kernel import kernel
from tensorglot.core.runtime.primitives import Pointer, stack

needs_timers = pytest.mark.skipif(sys.platform == "win32", reason="there is no interval timer")


def ones(*shape, dtype=np.float32):
    return tensor(np.ones(shape, dtype))


def repeated(*shape, dtype=np.float32):
    return ops.expand(ones(dtype=dtype), shape)


def weight_gradient(n):
    axes = sliding_windows((3 * n, 3 * n), (n, n), 1, 0, 1)
    return convolution._weight_for, ones(1, 200, 2 * n + 1, 2 * n + 1), ones(1, 1, 3 * n, 3 * n), axes, 1


def convolving(n):
    return convolution.convolve, 2, ones(1, 1, 20 * n, 20 * n), ones(12, 1, n, n)


def transposing(n):
    return convolution.convolve_transposed, 2, ones(1, 1, 20 * n, 20 * n), ones(1, 12, n, n)


# Each gives an op and its arguments. At the size beside it, one launch or call of NumPy takes many seconds.
LONG = {
    "convolution": (convolving, 100),
    "transposed convolution": (transposing, 100),
    "weight gradient": (weight_gradient, 200),
    "sliding maxima": (lambda n: (pooling.max_pool, 2, ones(1, 1, 4 * n, 4 * n), n, 1), 500),
    "other maxima": (lambda n: (pooling.max_pool, 2, ones(1, 1, 4 * n, 4 * n), n, 3), 500),
    "average of a line": (lambda n: (pooling.avg_pool, 1, ones(1, 1, 2 * n), n, 1), 200_000),
    "average of rows": (lambda n: (pooling.avg_pool, 2, ones(1, 1, 2 * n, 2), (n, 1), 1), 200_000),
    "matmul": (lambda n: (ops.mm, repeated(100, n * 10), repeated(n * 10, 100)), 2 * 10**7),
    "integer matmul": (lambda n: (ops.mm, *[repeated(n, n, dtype=np.int32)] * 2), 3000),
    "sum": (lambda n: (ops.sum, repeated(n * 100, n * 100)), 4000),
}


class Stop(BaseException):
    pass


def stop(*_):
    raise Stop


@pytest.fixture
def ring():
    """`ring(handler)` runs a signal's handler, as Ctrl-C does, after 50 ms of computing."""
    before = signal.getsignal(signal.SIGVTALRM), core.get_num_threads()

    def start(handler, again=0.0):
        signal.signal(signal.SIGVTALRM, handler)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.05, again)

    yield start
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, before[0])
    core.set_num_threads(before[1])


@needs_timers
@pytest.mark.parametrize(("name", "threads"), [*[(name, 2) for name in LONG], ("matmul", 1), ("sum", 1)])
def test_a_long_op_ends_half_way_and_the_next_one_is_right(name, threads, ring):
    prepare, size = LONG[name]
    (op, *small), (_, *large) = prepare(20), prepare(size)
    expected = np.asarray(op(*small))
    core.set_num_threads(threads)
    started = time.process_time()
    ring(stop)
    with pytest.raises(Stop):
        op(*large)
    assert time.process_time() - started < 4
    np.testing.assert_array_equal(np.asarray(op(*small)), expected)


@needs_timers
def test_a_handler_that_computes_and_returns_leaves_the_result_whole(ring):
    a, small, seen = repeated(100, 2**22), ones(100, 100), []
    ops.mm(small, small)
    ring(lambda *_: seen.append(np.asarray(ops.mm(small, ops.mul(small, 2))).min()), again=0.05)
    assert (np.asarray(ops.mm(a, ops.t(a))) == 2**22).all()
    assert set(seen) == {200}


@needs_timers
def test_an_update_in_place_is_never_left_half_done(ring):
    x = ops.mul(ones(2**25), 3)
    expected = ops.item(ops.in_place(ops.pow, ops.mul(ones(1), 3), 1.5))
    ring(stop)
    with contextlib.suppress(Stop):
        ops.in_place(ops.pow, x, 1.5)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    assert (np.asarray(x) == expected).all()


@pytest.mark.parametrize("shapes", [[(9, 4), (4, 7)], [(5, 1, 3, 4), (2, 4, 6)], [(1, 90), (3, 90, 1)]])
def test_a_product_in_several_calls_of_numpy(shapes, monkeypatch):
    a, b = (np.random.default_rng(0).integers(-9, 9, shape) for shape in shapes)
    monkeypatch.setattr(matmul, "_INTEGER_WORK_AT_ONCE", 10)
    np.testing.assert_array_equal(np.asarray(ops.matmul(tensor(a), tensor(b))), a @ b)


@pytest.mark.parametrize("dtype", [np.int16, np.float32])
def test_a_sort_on_a_thread_of_its_own(dtype, monkeypatch):
    array = np.random.default_rng(0).integers(0, 50, (3, 400)).astype(dtype)
    monkeypatch.setattr(sorting, "_LONG_SORT", 100)
    order = array.argsort(kind="stable")
    np.testing.assert_array_equal(np.asarray(ops.argsort(tensor(array))), order)
    np.testing.assert_array_equal(sorting.order(np.tile(array, (20, 1))), np.tile(order, (20, 1)))


@pytest.mark.parametrize("work", [1, 300, 3000])
def test_a_plane_of_maxima_in_several_items(work, monkeypatch):
    x = tensor(np.random.default_rng(0).standard_normal((2, 2, 4, 9, 70)).astype(np.float32))
    whole = pooling.max_pool_with_indices(3, x, 2, 1, 1)
    monkeypatch.setattr(pooling.loops, "_LONG_PLANE", work)
    np.testing.assert_array_equal(pooling.max_pool_with_indices(3, x, 2, 1, 1), whole)


def test_a_kernel_cannot_put_a_large_buffer_on_the_stack():
    @kernel
    def greedy(start: int, stop: int, out: Pointer) -> None:
        out[0] = stack(out, 2048)[start]

    with pytest.raises(Exception, match="too many for the stack"):
        greedy(1, 1, np.zeros(1))


def test_the_kernels_with_large_buffers_run_on_small_threads_and_workers():
    script = """
import threading
threading.stack_size(256 * 1024)
from tensorglot.core import set_num_threads
from tensorglot.frontends import ruby_style as Torch
set_num_threads(3)
def work():
    x = Torch.ones(500, 500)
    image = Torch.conv2d(x.view(1, 1, 500, 500), Torch.ones(1, 1, 3, 3))
    print(x.mm(x).sum(0).max().item(), (x.t() + x).max().item(), image.max().item())
work()
threading.Thread(target=work).start()
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "250000.0 2.0 9.0\n" * 2
