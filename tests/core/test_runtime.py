"""The thread pool and the kernel cache."""

import multiprocessing
import os
import platform
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hostile import tensor
from tensorglot.core import ops
from tensorglot.core.runtime.sources import fingerprint

PROGRAM = """
import sys, numpy
from tensorglot.core import ops, tensor
zero = ops.zeros(tensor.Tensor, (1,), numpy.dtype("float32"))
print(ops.item(ops.exp(zero)), "numba" in sys.modules)
"""


def computes_correctly(seed):
    array = np.random.default_rng(seed).standard_normal((200, 300)).astype(np.float32)
    x, wide = tensor(array), np.tanh(array.astype(float))
    expected = (wide @ array.T).sum(0)
    results = [ops.sum(ops.mm(ops.tanh(x), ops.t(x)), 0) for _ in range(30)]
    return all(np.allclose(np.asarray(each), expected, atol=1e-2) for each in results)


def test_eight_threads_at_once():
    with ThreadPoolExecutor(8) as executor:
        assert all(executor.map(computes_correctly, range(8)))


@pytest.mark.skipif(sys.platform == "win32", reason="there is no fork")
def test_a_forked_child():
    assert computes_correctly(0)
    with multiprocessing.get_context("fork").Pool(1) as children:
        assert children.apply_async(computes_correctly, (1,)).get(timeout=120)


def start(cache):
    environment = os.environ | {"TENSORGLOT_CACHE_DIR": str(cache)}
    return subprocess.Popen(
        [sys.executable, "-c", PROGRAM], env=environment, stdout=subprocess.PIPE, text=True
    )


def output(process):
    return process.communicate(timeout=120)[0].strip()


def test_the_cache_survives_two_writers_and_damage_and_spares_numba(tmp_path):
    assert [output(each)[:3] for each in [start(tmp_path), start(tmp_path)]] == ["1.0", "1.0"]
    assert output(start(tmp_path)) == "1.0 False"
    entry = next(tmp_path.glob("pointwise*"))
    entry.write_bytes(entry.read_bytes()[:-40])
    assert output(start(tmp_path)) == "1.0 True"
    assert output(start(tmp_path)) == "1.0 False"


def test_a_cache_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert output(start(tmp_path / "file" / "cache")) == "1.0 True"


def test_the_cache_key_follows_helpers_and_constants():
    def key(helper_body="x + STEP", step=1):
        namespace = {"STEP": step}
        exec(f"def helper(x): return {helper_body}\ndef loop(x): return helper(x)", namespace)
        return fingerprint(namespace["loop"])

    assert key() == key()
    assert len({key(), key("x - STEP"), key(step=2)}) == 3


@pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs Linux and 2 cores"
)
def test_a_worker_is_kept_off_its_callers_core():
    script = """
import os
from tensorglot.core import set_num_threads
from tensorglot.frontends import ruby_style as Torch
set_num_threads(2)
cores = os.sched_getaffinity(0)
Torch.rand(500, 500).exp()
masks = [os.sched_getaffinity(int(thread)) for thread in os.listdir("/proc/self/task")]
assert os.sched_getaffinity(0) == cores
assert [len(cores - mask) for mask in masks if mask != cores] == [1]
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="compiles for an x86 CPU")
def test_loops_for_intel_take_four_whole_vectors_at_once_and_other_numba_code_is_unchanged():
    script = """
import numba
from tensorglot.core.runtime import compiler
from tensorglot.core.runtime.primitives import overlap_iterations

def ratios(x, count):
    for i in range(count):
        overlap_iterations()
        x[i] = x[i] / (x[i] * x[i] + x[i] * x[i] * x[i])

for options in (compiler._OPTIONS, {"error_model": "numpy"}):
    code = numba.cfunc("void(CPointer(float32), int64)", **options)(ratios).inspect_llvm()
    print(code.split("define ")[1].count("fdiv <16 x float>"))
"""
    intel = {"NUMBA_CPU_NAME": "skylake-avx512", "NUMBA_CPU_FEATURES": "+avx2,+fma,+avx512f"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=os.environ | intel, text=True)
    ours, others = map(int, printed.split())
    assert ours >= 4
    assert others == 0
