"""How many cores this process may use."""

import math
import os
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath


def _words(path: Path) -> list[str]:
    try:
        return os.fsdecode(path.read_bytes()).split()
    except OSError:
        return []


def _quotas(root: Path) -> Iterator[int]:
    """The CPU limit, in whole cores, of each control group that holds the process: version 2 or 1."""
    for membership in _words(root / "proc/self/cgroup"):
        controllers, _, name = membership.partition(":")[2].partition(":")
        if controllers and "cpu" not in controllers.split(","):
            continue
        group = PurePosixPath(name.lstrip("/"))
        for level in (group, *group.parents):  # a container sees its own group at the top
            folder = root / "sys/fs/cgroup" / ("cpu" if controllers else "") / level
            files = ("cpu.cfs_quota_us", "cpu.cfs_period_us") if controllers else ("cpu.max",)
            match [word for file in files for word in _words(folder / file)]:
                case [quota, period] if quota.isdecimal() and period.isdecimal() and int(period):
                    yield math.ceil(int(quota) / int(period))


def usable_cores(root: Path = Path("/")) -> int:
    """The cores in the process's affinity mask, or fewer if a container's quota allows fewer."""
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return max(min([allowed, *_quotas(root)]), 1)
