"""Compiled kernels as Python builtins.

One native function serves every kernel. It turns the call's arguments into 64-bit words and hands
them to the pool. It uses only functions of CPython's stable ABI, and reads no object's fields.
"""

import ctypes
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from . import machine, native, pool
from .context import FIELDS, INTERPRETER, SCRATCH, check, new_scratch, prepare
from .pool import MAX_WORDS
from .primitives import (
    Pointer,
    address_of,
    atomic_load,
    atomic_replace,
    call_c,
    call_entry,
    like,
    pointer_to,
    stack,
    to_bits,
)

CONTIGUOUS, STRIDED, INTEGER, REAL, SINGLE, CONTEXT = range(6)
"""How an argument becomes a word: an array's address, an int64, or the bits of a float64.

A SINGLE is a REAL that the kernel rounds to float32. A CONTEXT comes last, and the caller leaves it out.
"""

MAX_ARGUMENTS = MAX_WORDS - 1
_KEEP_LOCK_BELOW = 8192  # less work than this is quicker than handing the interpreter lock over
_VIEW_WORDS = 16  # room for one opaque Py_buffer
_VIEWS = MAX_ARGUMENTS * _VIEW_WORDS
_MAX_RANK = 64
_PYBUF_STRIDES, _PYBUF_C_CONTIGUOUS = 0x18, 0x38
_METH_FASTCALL = 0x80
_ENTRY, _POOL, _ORIGIN, _ARITY, _TAKES_CONTEXT, _MAY_STOP, _KINDS = range(7)

_origin = np.zeros(_MAX_RANK, np.int64)


def _real(argument: int, is_single: bool) -> float:
    value = call_c("PyFloat_AsDouble", np.float64, (argument,))
    if is_single and 2.0**53 <= abs(value) <= 2.0**63 and not call_c("PyErr_Occurred", np.int64, ()):
        whole = call_c("PyLong_AsLongLong", np.int64, (argument,))
        if not call_c("PyErr_Occurred", np.int64, ()):
            return like(value, like(np.float32, whole))  # by way of float64 it would be rounded twice
        call_c("PyErr_Clear", np.int32, ())
    return value


def _run(binding: Pointer, words: Pointer, count: int, cost: int) -> bool:
    """Run the kernel, and return whether that failed, with Python's exception set."""
    state, context, stop = pointer_to(words, binding[_POOL]), stack(np.int64, FIELDS), stack(np.int64, 1)
    prepare(context, 0, state[pool.CHECKER], address_of(stop))
    words[binding[_ARITY]], stop[0], spare = address_of(context), 0, state + pool.SPARE_SCRATCH
    if binding[_TAKES_CONTEXT]:
        scratch = atomic_load(spare)
        context[SCRATCH] = scratch if scratch and atomic_replace(spare, scratch, 0) else new_scratch()
        if not context[SCRATCH]:
            call_c("PyErr_NoMemory", np.int64, ())
            return True
    if count * cost < _KEEP_LOCK_BELOW:
        call_entry(binding[_ENTRY], words, 0, count)
    else:
        is_main = call_c("PyThread_get_thread_ident", np.int64, ()) == state[pool.MAIN_THREAD]
        thread = call_c("PyEval_SaveThread", np.int64, ())
        context[INTERPRETER] = thread if is_main and binding[_MAY_STOP] else 0
        pool.run(state, binding[_ENTRY], words, binding[_ARITY], count, cost)
        call_c("PyEval_RestoreThread", np.int32, (thread,))
    if context[SCRATCH] and not atomic_replace(spare, 0, context[SCRATCH]):
        call_c("free", np.int32, (context[SCRATCH],))
    return stop[0] != 0


def _launch(binding_object: int, arguments: Pointer, given: int) -> int:
    binding = pointer_to(arguments, call_c("PyLong_AsLongLong", np.int64, (binding_object,)))
    if given != binding[_ARITY] + 2:
        call_c("PyErr_BadArgument", np.int32, ())
        return 0
    count = call_c("PyLong_AsLongLong", np.int64, (arguments[0],))
    cost = max(call_c("PyLong_AsLongLong", np.int64, (arguments[1],)), 1)
    words, views = stack(np.int64, MAX_WORDS), stack(np.int64, _VIEWS)
    held = 0
    for position in range(binding[_ARITY]):
        argument, kind = arguments[position + 2], binding[_KINDS + position]
        if kind == INTEGER:
            words[position] = call_c("PyLong_AsLongLong", np.int64, (argument,))
        elif kind >= REAL:
            words[position] = to_bits(_real(argument, kind == SINGLE))
        else:
            view = views + held * _VIEW_WORDS
            flags = np.int32(_PYBUF_STRIDES if kind == STRIDED else _PYBUF_C_CONTIGUOUS)
            if call_c("PyObject_GetBuffer", np.int32, (argument, view, flags)):
                break
            words[position] = call_c("PyBuffer_GetPointer", np.int64, (view, binding[_ORIGIN]))
            held += 1
    failed = call_c("PyErr_Occurred", np.int64, ()) != 0 or (count > 0 and _run(binding, words, count, cost))
    for position in range(held):
        call_c("PyBuffer_Release", np.int32, (views + position * _VIEW_WORDS,))
    return 0 if failed else call_c("PyLong_FromLongLong", np.int64, (0,))


class _MethodDefinition(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("function", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


@cache
def _definition() -> Any:
    machine.keep_forever(pool.state)[pool.WORKER_MAIN] = native.function_address(
        pool.work, ("void", "int64*")
    )
    pool.state[pool.CHECKER] = native.function_address(check, ("void", "int64*", "int64", "int64"))
    launch = native.function_address(_launch, ("int64", "int64", "int64*", "int64"))
    return machine.keep_forever(_MethodDefinition(b"kernel", launch, _METH_FASTCALL, None))


@cache
def bind(entry: int, kinds: Sequence[int], may_stop: bool = False) -> Callable[..., object]:
    """The builtin `(count, cost, *arguments)` that runs the kernel at `entry`.

    Only if it `may_stop` does Ctrl-C end it half way, so that is not for one that updates a user's tensor.
    """
    if len(kinds) > MAX_ARGUMENTS:
        raise TypeError(f"a kernel takes at most {MAX_ARGUMENTS} arguments")
    takes_context = CONTEXT in kinds
    fields = [entry, pool.state.ctypes.data, _origin.ctypes.data, len(kinds) - takes_context]
    fields += [takes_context, may_stop, *kinds]
    binding = machine.keep_forever(np.array(fields, np.int64))
    prototype = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p)
    new_builtin = prototype(("PyCFunction_NewEx", ctypes.pythonapi))
    return new_builtin(ctypes.addressof(_definition()), binding.ctypes.data, None)
