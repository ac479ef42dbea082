"""Storages whose memory is a file's."""

import mmap
import os
import shutil
from pathlib import Path

import numpy as np

from .dtypes import DType
from .errors import ArgumentError, StorageError
from .storage import Storage, check_shape


def shared_memory_path(name: str) -> Path:
    """Where Linux keeps the POSIX shared memory object of this name."""
    if "/" in name.lstrip("/"):
        raise ArgumentError("the name of shared memory cannot hold a slash, as {name!r} does", name=name)
    return Path("/dev/shm", name.lstrip("/"))


def _check_room(path: Path, length: int) -> None:
    """A file grows as it is written, and a write through a mapping to a full disk kills the process."""
    held = path.stat().st_size if path.exists() else 0
    if length - held > shutil.disk_usage(path.parent).free:
        raise ValueError(f"the disk has no room for {length} bytes")


def map_file(path: str | os.PathLike[str], dtype: DType, count: int | None, shared: bool) -> Storage:
    """The first `count` elements of a file, or all of it. The storage cannot grow.

    Writes reach the file only if `shared`; the file is then created or lengthened to hold `count`.
    """
    check_shape((count or 0,))
    flags = (os.O_RDWR | (os.O_CREAT if count else 0)) if shared else os.O_RDONLY
    try:
        if shared and count:
            _check_room(Path(path), count * dtype.itemsize)
        descriptor = os.open(path, flags | getattr(os, "O_NONBLOCK", 0), 0o666)  # a FIFO must not block
        try:
            held = os.fstat(descriptor).st_size
            length = (held // dtype.itemsize if count is None else count) * dtype.itemsize
            if not length or (length > held and not shared):
                needed = max(length, dtype.itemsize)
                raise ValueError(f"it has {held} bytes, and {needed} are needed")
            if length > held:
                os.ftruncate(descriptor, length)
            memory = mmap.mmap(descriptor, length, access=mmap.ACCESS_WRITE if shared else mmap.ACCESS_COPY)
        finally:
            os.close(descriptor)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise StorageError("cannot map {path!r}: {reason}", path=os.fspath(path), reason=reason) from None
    return Storage(np.frombuffer(memory, dtype), borrowed=True)
