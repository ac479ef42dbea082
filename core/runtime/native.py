"""Machine code for a Python function: from memory, else from the disk cache, else from numba."""

import hashlib
import os
import sys
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import llvmlite

from ..interrupts import uninterrupted
from . import cache as disk
from . import machine
from .sources import fingerprint

_R = TypeVar("_R")
_CODE_GENERATORS = ("compiler", "halves", "lowering", "machine", "pipeline", "vectors", "workshop")

load_watchers: list[Callable[[bool], AbstractContextManager[object]]] = []
"""Each is entered around a function's first use in the process, and is told whether it must be compiled."""

_lock = threading.RLock()
_loaded: dict[str, int] = {}

if sys.platform != "win32":
    # A child forked in the middle of a compilation would inherit locks that nobody releases.
    os.register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release)


@cache
def _toolchain() -> str:
    generators = [Path(__file__).with_name(f"{name}.py").read_bytes() for name in _CODE_GENERATORS]
    host = (sys.platform, sys.version_info[:2], llvmlite.__version__, machine.CPU_NAME, machine.CPU_FEATURES)
    return hashlib.sha256(b"".join([*generators, repr(host).encode()])).hexdigest()


def compiled(job: Callable[[], _R]) -> _R:
    """The result of a function that imports and runs numba. This is the only way to do either."""
    from .workshop import run_compiler

    with _lock, uninterrupted():
        return run_compiler(job)


def _address(function: Callable[..., Any], types: tuple[str, ...], is_kernel: bool) -> int:
    symbol = f"{function.__name__.strip('_<>')}_{fingerprint(function, types, is_kernel, _toolchain())}"

    def build() -> bytes:
        from . import compiler

        return (compiler.compile_kernel if is_kernel else compiler.compile_function)(function, types, symbol)

    with _lock, uninterrupted(), ExitStack() as watching:
        if symbol not in _loaded:
            object_code = disk.read(symbol)
            for watcher in load_watchers:
                watching.enter_context(watcher(object_code is None))
            if object_code is None:
                object_code = compiled(build)
                disk.write(symbol, object_code)
            _loaded[symbol] = machine.load(object_code, symbol)
        return _loaded[symbol]


def kernel_address(loop: Callable[..., Any], parameters: tuple[str, ...]) -> int:
    """The entry `(words, start, stop)` of `loop(start, stop, *arguments)` for these parameter types."""
    return _address(loop, parameters, is_kernel=True)


def function_address(function: Callable[..., Any], prototype: tuple[str, ...]) -> int:
    """A C function with these result and parameter types."""
    return _address(function, prototype, is_kernel=False)
