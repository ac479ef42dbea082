"""What CUDA's packages need of Python, when the CPU stands in for a GPU."""

import os
from typing import Any

from ....frontends import lua_style as torch
from ....frontends.lua_style import internal


def is_asked_for() -> bool:
    """Whether the user has asked for this."""
    return internal.is_cuda_on_cpu()


def memory() -> tuple[int, int]:
    """The free and the total bytes. Where the system does not say, the total is 4 GiB, and all is free."""
    known = getattr(os, "sysconf_names", {})
    total = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") if "SC_PHYS_PAGES" in known else 4 << 30
    return os.sysconf("SC_AVPHYS_PAGES") * os.sysconf(
        "SC_PAGE_SIZE"
    ) if "SC_AVPHYS_PAGES" in known else total, total


def convert(net: Any, to_cudnn: bool, is_excluded: Any) -> Any:
    """`cudnn.convert`."""
    return torch.cudnn.convert(net, torch.cudnn if to_cudnn else torch.nn, is_excluded)
