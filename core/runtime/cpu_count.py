"""How many cores, and how much memory, this process may use."""

import ctypes
import math
import os
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PurePosixPath


class _MemoryStatus(ctypes.Structure):
    """Windows' `MEMORYSTATUSEX`."""

    _fields_ = (
        ("dwLength", ctypes.c_uint32),
        ("dwMemoryLoad", ctypes.c_uint32),
        ("ullTotalPhys", ctypes.c_uint64),
        ("others", ctypes.c_uint64 * 6),
    )


def _words(path: Path) -> list[str]:
    try:
        return os.fsdecode(path.read_bytes()).split()
    except OSError:
        return []


def _limits(root: Path, controller: str, old_files: list[str], new_file: str) -> Iterator[list[int]]:
    """The numbers in these files, for each control group of version 1 or 2 that holds and limits us."""
    for membership in _words(root / "proc/self/cgroup"):
        controllers, _, name = membership.partition(":")[2].partition(":")
        if controllers and controller not in controllers.split(","):
            continue
        group = PurePosixPath(name.lstrip("/"))
        for level in (group, *group.parents):  # a container sees its own group at the top
            folder = root / "sys/fs/cgroup" / (controller if controllers else "") / level
            words = [
                word for file in (old_files if controllers else [new_file]) for word in _words(folder / file)
            ]
            if words and all(word.isdecimal() and int(word) for word in words):
                yield [int(word) for word in words]


def usable_cores(root: Path = Path("/")) -> int:
    """The cores in the process's affinity mask, or fewer if a container's quota allows fewer."""
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    quotas = _limits(root, "cpu", ["cpu.cfs_quota_us", "cpu.cfs_period_us"], "cpu.max")
    return max(min([allowed, *(math.ceil(each[0] / each[1]) for each in quotas if len(each) == 2)]), 1)


def _installed_memory() -> int:
    if sys.platform != "win32":
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    status = _MemoryStatus(dwLength=ctypes.sizeof(_MemoryStatus))
    ctypes.windll.kernel32.GlobalMemoryStatusEx(ctypes.byref(status))
    return status.ullTotalPhys


@cache
def usable_memory(root: Path = Path("/")) -> int:
    """The machine's memory in bytes, or less if a container's limit is lower. Swap is not counted."""
    limits = _limits(root, "memory", ["memory.limit_in_bytes"], "memory.max")
    return min([max(_installed_memory(), 0) or sys.maxsize, *(each[0] for each in limits)])
