"""Saying when a kernel is being compiled."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from .settings import styled

_NOTICE = "Compiling for first use. The result is cached (see `tensorglot warmup`)."


@contextmanager
def watching_kernels() -> Iterator[None]:
    """A block that tells a terminal, once, that it is waiting for the compiler."""
    from ..core.runtime.native import load_watchers

    is_due = sys.stderr.isatty()

    @contextmanager
    def watch(must_compile: bool) -> Iterator[None]:
        nonlocal is_due
        if must_compile and is_due:
            is_due = False
            print(styled(_NOTICE, sys.stderr, dim=True), file=sys.stderr, flush=True)
        yield

    load_watchers.append(watch)
    try:
        yield
    finally:
        load_watchers.remove(watch)
