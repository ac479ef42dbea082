"""DLPack, both ways. NumPy does the work, but has no bfloat16, so that passes through it as int16."""

import ctypes
from contextlib import suppress
from typing import Any

import numpy as np

from . import dtypes
from .errors import StorageError
from .storage import Array

_INT16, _BFLOAT16 = (0, 16, 1), (4, 16, 1)  # code, bits and lanes

_capsule_name = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)(("PyCapsule_GetName", ctypes.pythonapi))
_capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


class _Header(ctypes.Structure):
    """The start of a `DLTensor`."""

    _fields_ = (
        ("data", ctypes.c_void_p),
        ("device", ctypes.c_int32 * 2),
        ("rank", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
        ("lanes", ctypes.c_uint16),
    )


class _Versioned(ctypes.Structure):
    """The start of a `DLManagedTensorVersioned`."""

    _fields_ = (
        ("version", ctypes.c_uint32 * 2),
        ("manager", ctypes.c_void_p),
        ("deleter", ctypes.c_void_p),
        ("flags", ctypes.c_uint64),
        ("header", _Header),
    )


def _relabel(capsule: Any, old: tuple[int, int, int], new: tuple[int, int, int]) -> bool:
    """Change a capsule's element type if it is `old`, and say whether it was."""
    name = _capsule_name(capsule)
    address = _capsule_pointer(capsule, name)
    if name == b"dltensor":
        header = _Header.from_address(address)
    elif name == b"dltensor_versioned" and _Versioned.from_address(address).version[0] == 1:
        header = _Versioned.from_address(address).header
    else:
        return False
    matches = (header.code, header.bits, header.lanes) == old
    if matches:
        header.code, header.bits, header.lanes = new
    return matches


def capsule_for(array: Array, **options: Any) -> Any:
    """What `__dlpack__` returns.

    PyTorch ignores the protocol's read-only flag, so read-only memory is copied unless `copy` is False.
    """
    if not array.flags.writeable and options.get("copy") is None:
        options["copy"] = True
    if array.dtype.name != "bfloat16":
        return array.__dlpack__(**options)
    capsule = array.view(np.int16).__dlpack__(**options)
    _relabel(capsule, _INT16, _BFLOAT16)
    return capsule


class _Relabelling:
    """A producer that presents another's bfloat16 as int16."""

    def __init__(self, producer: Any) -> None:
        self._producer, self.is_bfloat16, self.is_versioned = producer, False, True

    def __dlpack__(self, **options: Any) -> Any:
        capsule = self._producer.__dlpack__(**options)
        self.is_versioned = _capsule_name(capsule) != b"dltensor"
        self.is_bfloat16 = _relabel(capsule, _BFLOAT16, _INT16)
        return capsule


class _Writable:
    """An array's memory, without its read-only flag."""

    def __init__(self, array: Array) -> None:
        self._array = array
        self.__array_interface__ = array.__array_interface__ | {"data": (array.ctypes.data, False)}


def _says_read_only(producer: Any) -> bool:
    """Whether an object says so through another protocol, as immutable arrays do."""
    with suppress(TypeError, ValueError, BufferError), memoryview(producer) as view:
        return view.readonly
    with suppress(TypeError, ValueError, RuntimeError):
        if hasattr(producer, "__array_interface__") or hasattr(producer, "__array__"):
            return not np.asarray(producer).flags.writeable
    return False


def shared_array(producer: Any) -> Array:
    """The memory of any object that has `__dlpack__`."""
    kind, relabelling = type(producer).__name__, _Relabelling(producer)
    if getattr(producer, "is_neg", bool)():  # PyTorch would export the memory without its pending sign
        raise StorageError("cannot share this {kind}: call resolve_neg() on it first", kind=kind)
    try:
        array = np.from_dlpack(relabelling)
    except (BufferError, RuntimeError, ValueError) as error:
        raise StorageError("cannot share this {kind}: {reason}", kind=kind, reason=str(error)) from None
    # Before version 1.0 there was no read-only flag, so NumPy assumes it. A producer would refuse instead.
    if not relabelling.is_versioned and not _says_read_only(producer):
        array = np.asarray(_Writable(array))
    return array.view(dtypes.named("bfloat16")) if relabelling.is_bfloat16 else array
