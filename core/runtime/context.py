"""What a thread brings to a kernel: scratch memory, and word of Ctrl-C.

The pool looks for Ctrl-C between items. A kernel whose one item can take long, or which needs more
memory than `stack` gives, takes a last parameter of type `Context`, which the launcher fills in.
"""

from typing import Any, Protocol

import numpy as np

from .primitives import Pointer, atomic_add, atomic_load, call_c, call_entry, pointer_to, stack

SCRATCH_BYTES = 272 * 1024
_WORK_BETWEEN_CHECKS = 2**22  # simple operations: about a millisecond

# STOP is the address of the launch's flag. INTERPRETER is the main thread's state if it may stop the launch.
SCRATCH, ALLOWANCE, CHECK, STOP, INTERPRETER, _TICK, FIELDS = range(7)


class Context(Pointer, Protocol):
    """One thread's part in one launch."""


def scratch_memory(context: Any, model: Any) -> Any:
    """A pointer to `SCRATCH_BYTES` of the thread's own uninitialised memory, aligned to a cache line."""
    return pointer_to(model, (context[SCRATCH] + 63) & -64)


def interrupted(context: Any, work: int) -> bool:
    """Whether to return at once, with the result unfinished, rather than do `work` more simple operations."""
    context[ALLOWANCE] -= work
    if context[ALLOWANCE] >= 0:
        return False
    call_entry(context[CHECK], context, 0, 0)
    return context[ALLOWANCE] < 0


def new_scratch() -> int:
    """The address of memory for a context, or 0 if there is none left."""
    return call_c("malloc", np.int64, (SCRATCH_BYTES + 64,))


def prepare(context: Any, scratch: int, check_address: int, stop: int) -> None:
    """Fill in a new context."""
    context[SCRATCH], context[CHECK], context[STOP] = scratch, check_address, stop
    context[ALLOWANCE], context[INTERPRETER], context[_TICK] = _WORK_BETWEEN_CHECKS, 0, 0


def _tick() -> int:
    """A number that changes eight times a second."""
    now = stack(np.int64, 2)
    call_c("timespec_get", np.int32, (now, np.int32(1)))
    return 8 * now[0] + (now[1] >> 27 & 7)


def check(context: Pointer, start: int, stop: int) -> None:
    """Renew the allowance, unless one of Python's signal handlers has raised.

    They run only once a tick, because waiting for the interpreter lock can take milliseconds.
    """
    flag = pointer_to(context, context[STOP])
    if context[INTERPRETER] and not atomic_load(flag):
        if context[_TICK] and context[_TICK] != _tick():
            call_c("PyEval_RestoreThread", np.int32, (context[INTERPRETER],))
            if call_c("PyErr_CheckSignals", np.int32, ()):
                atomic_add(flag, 1)
            call_c("PyEval_SaveThread", np.int64, ())
            context[_TICK] = 0
        if not context[_TICK]:
            context[_TICK] = _tick()
    context[ALLOWANCE] = -1 if atomic_load(flag) else _WORK_BETWEEN_CHECKS
