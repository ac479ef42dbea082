"""The host CPU as LLVM sees it, and loading object code into this process. Needs llvmlite, not numba."""

import ctypes
import os
import sys
from functools import cache
from typing import Any

from llvmlite import binding as llvm


def _host_features() -> str:
    """These are known even for a CPU that is too new for LLVM to name, which it calls generic."""
    try:
        return llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot ask this system
        return ""


# numba's own overrides, so that another instruction set can be tried on one machine.
_ASKED_FOR = os.environ.get("NUMBA_CPU_NAME")
CPU_NAME: str = _ASKED_FOR or llvm.get_host_cpu_name()
CPU_FEATURES: str = os.environ.get("NUMBA_CPU_FEATURES", "" if _ASKED_FOR == "generic" else _host_features())

_PYTHON_FUNCTIONS = (
    "PyBuffer_GetPointer",
    "PyBuffer_Release",
    "PyErr_BadArgument",
    "PyErr_CheckSignals",
    "PyErr_Clear",
    "PyErr_NoMemory",
    "PyErr_Occurred",
    "PyEval_RestoreThread",
    "PyEval_SaveThread",
    "PyFloat_AsDouble",
    "PyLong_AsLongLong",
    "PyLong_FromLongLong",
    "PyObject_GetBuffer",
    "PyThread_acquire_lock",
    "PyThread_allocate_lock",
    "PyThread_get_thread_ident",
    "PyThread_release_lock",
    "PyThread_start_new_thread",
)


def keep_forever(value: Any) -> Any:
    """Never free `value`: pool threads may still be using it while the interpreter shuts down."""
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(value))
    return value


def address_of_function(function: Any) -> int:
    """Where a ctypes function's code is."""
    return ctypes.cast(function, ctypes.c_void_p).value or 0


@cache
def _initialise() -> None:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    llvm.initialize_native_asmparser()
    for name in _PYTHON_FUNCTIONS:
        llvm.add_symbol(name, address_of_function(getattr(ctypes.pythonapi, name)))
    if sys.platform == "win32":
        llvm.add_symbol("sched_yield", address_of_function(ctypes.windll.kernel32.SwitchToThread))
        llvm.add_symbol("timespec_get", address_of_function(ctypes.cdll.ucrtbase["_timespec64_get"]))


def target_machine(narrow: bool = False) -> Any:
    """A new LLVM code generator for this CPU. A narrow one leaves out AVX-512 that runs in halves."""
    _initialise()
    features = f"{CPU_FEATURES},-avx512f" if narrow and CPU_NAME == "znver4" else CPU_FEATURES
    triple = llvm.get_process_triple()
    relocation = "static" if triple.startswith("x86") else "default"
    return llvm.Target.from_triple(triple).create_target_machine(
        cpu=CPU_NAME, features=features, opt=3, reloc=relocation, codemodel="jitdefault", jit=True
    )


@cache
def _engine() -> Any:
    return keep_forever(llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine()))


def load(object_code: bytes, symbol: str) -> int:
    """Link object code into the process and return the address of one of its functions."""
    engine = _engine()
    engine.add_object_file(llvm.ObjectFileRef.from_data(keep_forever(object_code)))
    engine.finalize_object()
    return engine.get_function_address(symbol)
