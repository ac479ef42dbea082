"""Holding Ctrl-C back while code loads, and saying when a kernel is being compiled."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from .settings import styled

_NOTICE = "Compiling for first use. The result is cached (see `tensorglot warmup`)."


@contextmanager
def uninterrupted() -> Iterator[None]:
    """A block that Ctrl-C ends only when it is done. A half-imported package would stay broken."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    pressed = []
    signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if pressed:
        raise KeyboardInterrupt


@contextmanager
def watching_kernels() -> Iterator[None]:
    """A block that tells a terminal, once, that it is waiting for the compiler."""
    with uninterrupted():
        from ..core.runtime.native import load_watchers

    is_due = sys.stderr.isatty()

    @contextmanager
    def watch(must_compile: bool) -> Iterator[None]:
        nonlocal is_due
        with uninterrupted():
            if must_compile and is_due:
                is_due = False
                print(styled(_NOTICE, sys.stderr, dim=True), file=sys.stderr, flush=True)
            yield

    load_watchers.append(watch)
    try:
        yield
    finally:
        load_watchers.remove(watch)
