"""multiprocessing, and the thread count."""

import ctypes
import multiprocessing
import operator
import os
import subprocess
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest
from call_samples import FACADES, contents
from tensorglot.core import TensorError, get_num_threads, set_num_threads
from tensorglot.core.runtime.cpu_count import usable_cores, usable_memory
from tensorglot.frontends import convert, lua_style, ruby_style
from trainers import TRAINERS, losses

METHODS = [method for method in ("fork", "spawn") if method in multiprocessing.get_all_start_methods()]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="affinity and fork are tested on Linux")


@pytest.fixture
def threads():
    before = get_num_threads()
    yield
    set_num_threads(before)


@pytest.fixture(scope="module", params=METHODS)
def in_child(request):
    """Calls a function in a child that was started while the parent's pool had a worker."""
    before = get_num_threads()
    set_num_threads(2)
    ruby_style.ones(500, 500).exp()
    with multiprocessing.get_context(request.param).Pool(1) as children:
        set_num_threads(before)
        yield lambda function, *arguments: children.apply_async(function, arguments).get(timeout=240)


def test_tensors_go_both_ways(in_child):
    for facade in FACADES:
        x = convert(np.linspace(0, 1, 90_000, dtype=np.float32).reshape(300, 300).T, facade)
        result = in_child(operator.add, x, x)
        assert type(result) is type(x) and np.array_equal(result, x + x)


def test_a_childs_writes_stay_its_own(in_child):
    x = lua_style.ones(2)
    assert contents(in_child(operator.iadd, x, 1)) == contents(x + 1) != contents(x)


def test_training_goes_on_in_a_child(in_child):
    for make in TRAINERS:
        trainer = make()
        losses(trainer)
        assert in_child(losses, trainer) == losses(trainer)


def test_errors_come_back_in_their_dialect(in_child):
    for facade in FACADES:
        x, y = convert(np.ones(2), facade), convert(np.ones(3), facade)
        with pytest.raises(TensorError) as here:
            x + y
        with pytest.raises(here.type) as there:
            in_child(operator.add, x, y)
        assert str(there.value) == str(here.value)


@on_linux
def test_a_fork_while_another_thread_draws():
    done = threading.Event()

    def draw():
        while not done.is_set():
            ruby_style.rand(200_000)

    ruby_style.rand(200_000)
    drawer = threading.Thread(target=draw)
    drawer.start()
    children = [
        multiprocessing.get_context("fork").Process(target=ruby_style.rand, args=(9,)) for _ in range(6)
    ]
    try:
        for child in children:
            child.start()
    finally:
        done.set()
        drawer.join()
    try:
        for child in children:
            child.join(30)
            assert child.exitcode == 0
    finally:
        for child in children:
            child.kill()


def test_there_is_one_setting_and_results_do_not_depend_on_it(threads):
    x, results = convert(np.random.default_rng(0).random((400, 400), np.float32), ruby_style), []
    for count in (1, np.int64(3)):
        set_num_threads(count)
        assert lua_style.getnumthreads() == count
        results.append((x.exp() @ x).sum().item())
    lua_style.setnumthreads(2)
    assert get_num_threads() == 2 and results[0] == results[1]


@pytest.mark.parametrize("count", [0, -1, 257, 2**70, 1.5, "2", None, True])
def test_a_bad_count_changes_nothing(count, threads):
    set_num_threads(3)
    with pytest.raises(TensorError, match="from 1 to 256"):
        set_num_threads(count)
    assert get_num_threads() == 3


def started_with(setting, prelude=""):
    program = f"{prelude}\nfrom tensorglot.core import get_num_threads\nprint(get_num_threads())"
    environment = os.environ | {"TENSORGLOT_NUM_THREADS": setting}
    return subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)


def test_the_environment_variable():
    assert started_with(" 5\r\n").stdout == "5\n"
    assert int(started_with("").stdout) == min(usable_cores(), 256)


@pytest.mark.parametrize("setting", ["0", "many", "1.5", "257"])
def test_a_bad_environment_variable_is_named(setting):
    assert f"TENSORGLOT_NUM_THREADS must be from 1 to 256, not '{setting}'" in started_with(setting).stderr


@on_linux
def test_the_default_follows_the_affinity_mask():
    prelude = "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])"
    assert started_with("", prelude).stdout == "1\n"


V1 = "3:cpuset:/\n2:cpu,cpuacct:/docker/abc\n0::/\n"
QUOTAS = {
    "no control groups": (None, {}, 16),
    "no limit": ("0::/\n", {"cpu.max": "max 100000\n"}, 16),
    "a container": ("0::/\n", {"cpu.max": "200000 100000\n"}, 2),
    "part of a core": ("0::/\n", {"cpu.max": "5000 100000\n"}, 1),
    "rounded up": ("0::/\n", {"cpu.max": "250000 100000\n"}, 3),
    "more than there are": ("0::/\n", {"cpu.max": "9900000 100000\n"}, 16),
    "an ancestor's": ("0::/a/b\n", {"a/cpu.max": "300000 100000", "a/b/cpu.max": "800000 100000"}, 3),
    "version 1": (V1, {"cpu/cpu.cfs_quota_us": "400000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 4),
    "version 1, no limit": (V1, {"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 16),
    "nonsense": ("?\n", {"cpu.max": "1 0"}, 16),
}


def write_groups(root, membership, files):
    texts = {f"sys/fs/cgroup/{path}": text for path, text in files.items()}
    for path, text in (texts | ({"proc/self/cgroup": membership} if membership else {})).items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)


@on_linux
@pytest.mark.parametrize("name", QUOTAS)
def test_a_control_groups_quota(name, tmp_path, monkeypatch):
    membership, files, expected = QUOTAS[name]
    write_groups(tmp_path, membership, files)
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: set(range(16)))
    assert usable_cores(tmp_path) == expected


@on_linux
@pytest.mark.parametrize(
    ("membership", "files", "expected"),
    [
        (None, {}, 2**30),
        ("0::/\n", {"memory.max": "max\n"}, 2**30),
        ("0::/\n", {"memory.max": "5000\n"}, 5000),
        ("0::/a/b\n", {"a/memory.max": "3000\n", "a/b/memory.max": "max\n"}, 3000),
        ("4:memory:/docker/abc\n" + V1, {"memory/memory.limit_in_bytes": "7000\n"}, 7000),
        ("4:memory:/\n", {"memory/memory.limit_in_bytes": "9223372036854771712\n"}, 2**30),
    ],
)
def test_a_control_groups_memory_limit(membership, files, expected, tmp_path, monkeypatch):
    write_groups(tmp_path, membership, files)
    monkeypatch.setattr(os, "sysconf", lambda name: 2**15)
    assert usable_memory(tmp_path) == expected


def test_the_memory_of_a_windows_machine(tmp_path, monkeypatch):
    def report(reference):
        words = ctypes.cast(reference, ctypes.POINTER(ctypes.c_uint64))
        words[1] = 3 << 30 if words[0] == 64 else 0  # the call fails unless it is told the record's size

    windll = SimpleNamespace(kernel32=SimpleNamespace(GlobalMemoryStatusEx=report))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(ctypes, "windll", windll, raising=False)
        assert usable_memory(tmp_path) == 3 << 30
