"""`:time`: how long a statement takes once its kernels are loaded."""

import statistics
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from ...core.runtime.native import load_watchers
from ..session import Session
from ..subcommands._common import counted

_ENOUGH_SECONDS = 0.5
_LEAST_BATCH_SECONDS = 0.002  # far above the clock's own cost


def _duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size * 0.9995:
            return f"{seconds / size:.{3 if seconds < 999 else 6}g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def time_it(session: Session, source: str) -> str:
    """Run a statement for about half a second, or once if it is slower than that."""
    codes, loads = session.compile(source), []

    def seconds_each(count: int) -> float:
        start = perf_counter()
        for _ in range(count):
            session.run(codes)
        return (perf_counter() - start) / count

    @contextmanager
    def note_load(must_compile: bool) -> Iterator[None]:
        loads.append(must_compile)
        yield

    load_watchers.append(note_load)
    try:
        first = seconds_each(1)
    finally:
        load_watchers.remove(note_load)
    if first >= _ENOUGH_SECONDS and not loads:
        return f"{_duration(first)} (1 run)"
    end, count, runs, times = perf_counter() + _ENOUGH_SECONDS, 1, 0, []
    while not times or perf_counter() < end:
        times.append(seconds_each(count))
        runs += count
        if times[-1] * count < _LEAST_BATCH_SECONDS:
            count *= 2
    text = f"{_duration(statistics.median(times))} (median of {counted(runs, 'run')}"
    text += f"; best {_duration(min(times))})"
    return text + (f", after {_duration(first)} for the first, which compiled" if any(loads) else "")
