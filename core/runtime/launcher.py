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
from .primitives import Pointer, call_c, call_entry, pointer_to, stack, to_bits

CONTIGUOUS, STRIDED, INTEGER, REAL = range(4)
"""How an argument becomes a word: an array's address, an int64, or the bits of a float64."""

MAX_ARGUMENTS = 32
_KEEP_LOCK_BELOW = 8192  # less work than this is quicker than handing the interpreter lock over
_VIEW_WORDS = 16  # room for one opaque Py_buffer
_VIEWS = MAX_ARGUMENTS * _VIEW_WORDS
_MAX_RANK = 64
_PYBUF_STRIDES, _PYBUF_C_CONTIGUOUS = 0x18, 0x38
_METH_FASTCALL = 0x80
_ENTRY, _POOL, _ORIGIN, _ARITY, _KINDS = range(5)

_origin = np.zeros(_MAX_RANK, np.int64)


def _launch(binding_object: int, arguments: Pointer, given: int) -> int:
    binding = pointer_to(arguments, call_c("PyLong_AsLongLong", np.int64, (binding_object,)))
    if given != binding[_ARITY] + 2:
        call_c("PyErr_BadArgument", np.int32, ())
        return 0
    count = call_c("PyLong_AsLongLong", np.int64, (arguments[0],))
    cost = max(call_c("PyLong_AsLongLong", np.int64, (arguments[1],)), 1)
    words, views = stack(np.int64, MAX_ARGUMENTS), stack(np.int64, _VIEWS)
    held = 0
    for position in range(binding[_ARITY]):
        argument, kind = arguments[position + 2], binding[_KINDS + position]
        if kind == INTEGER:
            words[position] = call_c("PyLong_AsLongLong", np.int64, (argument,))
        elif kind == REAL:
            words[position] = to_bits(call_c("PyFloat_AsDouble", np.float64, (argument,)))
        else:
            view = views + held * _VIEW_WORDS
            flags = np.int32(_PYBUF_STRIDES if kind == STRIDED else _PYBUF_C_CONTIGUOUS)
            if call_c("PyObject_GetBuffer", np.int32, (argument, view, flags)):
                break
            words[position] = call_c("PyBuffer_GetPointer", np.int64, (view, binding[_ORIGIN]))
            held += 1
    failed = call_c("PyErr_Occurred", np.int64, ())
    if not failed and count > 0:
        if count * cost < _KEEP_LOCK_BELOW:
            call_entry(binding[_ENTRY], words, 0, count)
        else:
            thread = call_c("PyEval_SaveThread", np.int64, ())
            pool.run(pointer_to(words, binding[_POOL]), binding[_ENTRY], words, count, cost)
            call_c("PyEval_RestoreThread", np.int32, (thread,))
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
    launch = native.function_address(_launch, ("int64", "int64", "int64*", "int64"))
    return machine.keep_forever(_MethodDefinition(b"kernel", launch, _METH_FASTCALL, None))


@cache
def bind(entry: int, kinds: Sequence[int]) -> Callable[..., object]:
    """The builtin `(count, cost, *arguments)` that runs the kernel at `entry`."""
    if len(kinds) > MAX_ARGUMENTS:
        raise TypeError(f"a kernel takes at most {MAX_ARGUMENTS} arguments")
    fields = [entry, pool.state.ctypes.data, _origin.ctypes.data, len(kinds), *kinds]
    binding = machine.keep_forever(np.array(fields, np.int64))
    prototype = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p)
    new_builtin = prototype(("PyCFunction_NewEx", ctypes.pythonapi))
    return new_builtin(ctypes.addressof(_definition()), binding.ctypes.data, None)
