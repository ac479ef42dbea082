"""Unusual machines and settings, and Ctrl-C while code loads. Each new process tries several things."""

import errno
import os
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import platformdirs
import pytest
from tensorglot.core.interrupts import uninterrupted
from tensorglot.core.runtime import cache

ONE_KERNEL = """
import numpy, signal, sys, threading
from tensorglot.core import ops, tensor
def compute():
    print(ops.item(ops.exp(ops.zeros(tensor.Tensor, (1,), numpy.dtype("float32")))))
"""

NUMBA_SETTINGS = {
    "DISABLE_JIT": 1,
    "OPT": 0,
    "BOUNDSCHECK": 1,
    "DEBUGINFO": 1,
    "DEBUG_JIT": 1,
    "DEBUG_TYPEINFER": 1,
    "DUMP_IR": 1,
    "ENABLE_AVX": 0,
    "EXTEND_VARIABLE_LIFETIMES": 1,
    "SLP_VECTORIZE": 1,
}


def printed(source, *flags, cwd=None, **variables):
    """A program's lines. A variable given as None is removed."""
    environment = {name: str(value) for name, value in (os.environ | variables).items() if value is not None}
    command = [sys.executable, *flags, "-c", ONE_KERNEL + textwrap.dedent(source)]
    done = subprocess.run(command, env=environment, cwd=cwd, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr[-2000:]
    return done.stdout.splitlines()


def test_a_first_compile_ignores_numbas_settings_and_outlives_ctrl_c(tmp_path):
    (tmp_path / ".numba_config.yaml").write_text("loop_vectorize: 0\ncpu_name: generic\n")
    source = """
        def press(event, arguments):
            if event == "import" and arguments[0] == "numba.np":
                signal.raise_signal(signal.SIGINT)
        sys.addaudithook(press)
        try:
            compute()
        except KeyboardInterrupt:
            print("interrupted")
        compute()
        import numba
        generator = numba.core.registry.cpu_target.target_context.codegen()
        print(numba.njit(compute) is compute, int(numba.config.OPT), "+avx" in generator.magic_tuple()[2])
    """
    variables = {f"NUMBA_{name}": value for name, value in NUMBA_SETTINGS.items()}
    lines = printed(source, cwd=tmp_path, TENSORGLOT_CACHE_DIR=tmp_path / "cache", **variables)
    assert lines == ["interrupted", "1.0", "True 0 False"]
    printed("compute()", TENSORGLOT_CACHE_DIR=tmp_path / "usual")  # symbols are numbered in compile order
    sizes, usual = (
        {entry.name: entry.stat().st_size for entry in (tmp_path / name).iterdir()}
        for name in ("cache", "usual")
    )
    assert sizes and sizes == usual


@pytest.mark.skipif(sys.platform == "win32", reason="has no pwd")
def test_a_first_compile_with_no_home_a_small_stack_an_unnamed_cpu_and_a_changed_numba(tmp_path):
    source = """
        import pwd
        from llvmlite import binding
        from numba.core import typed_passes
        pwd.getpwuid = {}.__getitem__
        binding.get_host_cpu_name = lambda: "generic"
        del typed_passes.NativeLowering
        threading.stack_size(256 * 1024)
        (thread := threading.Thread(target=compute)).start()
        thread.join()
        from tensorglot.core.runtime import machine
        features = binding.get_host_cpu_features().flatten()
        print(threading.stack_size() // 1024, machine.CPU_FEATURES == features)
        from tensorglot.repl import completion, lua, shell, terminal
        terminal._history("python")
        completion.complete_python(shell.Session(), "from json import dump")
        lua.Session().evaluate("torch.LongStorage(2):size()")
    """
    unset = dict.fromkeys(
        ["HOME", "XDG_CACHE_HOME", "TENSORGLOT_CACHE_DIR", "NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES"]
    )
    unset |= dict.fromkeys(
        ["XDG_DATA_HOME", "XDG_STATE_HOME", "TENSORGLOT_HISTORY_DIR", "TENSORGLOT_LUA_DIR"]
    )
    assert printed(source, cwd=tmp_path, **unset) == ["1.0", "256 True", "2"]
    assert not list(tmp_path.iterdir())


def test_every_module_loads_without_docstrings_and_lazy_imports_outlive_ctrl_c():
    source = """
        import importlib, pkgutil
        from tensorglot.frontends import ruby_style as Torch
        inside = {"scipy._lib", "scipy.special._basic", "tensorglot.frontends.ruby_style.NN.F"}
        def press(event, arguments):
            if event == "import" and arguments[0] in inside:
                inside.remove(arguments[0])
                signal.raise_signal(signal.SIGINT)
        sys.addaudithook(press)
        with_scipy = lambda: Torch.Special.gammainc(Torch.ones(1), Torch.zeros(1)).item()
        for work in [with_scipy] * 3 + [lambda: Torch.NN.F.relu.__name__] * 2:
            try:
                print(work())
            except KeyboardInterrupt:
                print("interrupted", [name for name in ("scipy", "scipy.special") if name in sys.modules])
        print(sys.modules["scipy"].__spec__.origin == sys.modules["scipy"].__file__)
        for package in map(importlib.import_module, ["tensorglot.frontends", "tensorglot.repl"]):
            for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
                if not module.name.endswith("spawned"):
                    importlib.import_module(module.name)
        from tensorglot.repl import cli, shell
        for statement in (":help", "torch.add?", "Torch.ones??", ":help load"):
            shell.Session().evaluate(statement).strip()[0]
        cli.main(["--help"])
    """
    both = "interrupted ['scipy', 'scipy.special']"
    lines = printed(source, "-OO")
    assert lines[:6] == ["interrupted ['scipy']", both, "0.0", both, "relu", "True"]


def test_ctrl_c_waits_and_then_reaches_the_programs_own_handler():
    events = []
    usual = signal.signal(signal.SIGINT, lambda *_: events.append("heard"))
    try:
        with uninterrupted():
            with uninterrupted():
                signal.raise_signal(signal.SIGINT)
            events.append("finished")
        signal.raise_signal(signal.SIGINT)
    finally:
        signal.signal(signal.SIGINT, usual)
    assert events == ["finished", "heard", "heard"]


def test_a_full_disk_leaves_nothing_in_the_cache(tmp_path, monkeypatch):
    def write_half(path, data):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setenv("TENSORGLOT_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(Path, "write_bytes", write_half)
    cache.write("key", b"code")
    assert cache.read("key") is None and not list(tmp_path.iterdir())


def test_a_home_that_was_not_expanded_is_not_a_cache_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TENSORGLOT_CACHE_DIR", raising=False)
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda name: Path("~/.cache", name))
    cache.write("key", b"code")
    assert not list(tmp_path.iterdir())
