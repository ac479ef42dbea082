"""Choosing a Lua, and the text that crosses to it."""

import contextlib
import ctypes
import importlib
import os
from types import ModuleType

from ._errors import Unavailable

RUNTIMES = {"LuaJIT 2.1": "luajit21", "Lua 5.1": "lua51"}
"""Best first. lupa has no LuaJIT on macOS, and later Luas print and format numbers differently."""

_shared: dict[str, ctypes.CDLL] = {}


def find_runtime(wanted: str | None) -> tuple[str, ModuleType]:
    """The name and the lupa module of the `wanted` runtime, or else of the best one installed."""
    if wanted is not None and wanted not in RUNTIMES:
        raise ValueError(f"the runtimes are {' and '.join(map(repr, RUNTIMES))}, not {wanted!r}")
    for name in [wanted] if wanted else RUNTIMES:
        try:
            return name, importlib.import_module(f"lupa.{RUNTIMES[name]}")
        except ImportError:
            continue
    raise Unavailable(f'{wanted or "Lua"} is not installed. Install it with: pip install "tensorglot[lua]"')


def share_symbols(name: str) -> bool:
    """Let modules written in C call a runtime's functions. Only one runtime in a process can do so."""
    if not _shared and os.name == "posix":
        for other in RUNTIMES:  # one that was loaded afterwards would call this one's functions
            with contextlib.suppress(Unavailable):
                find_runtime(other)
        _shared[name] = ctypes.CDLL(find_runtime(name)[1].__file__, os.RTLD_GLOBAL)
    return name in _shared


def to_lua(text: str) -> str:
    """Text as a Lua string, which crosses with one character for each of its bytes."""
    return text if text.isascii() else text.encode("utf-8", "surrogateescape").decode("latin-1")


def from_lua(string: str) -> str:
    """The text in a Lua string. Bytes that are not UTF-8 become surrogates, which `to_lua` turns back."""
    return string if string.isascii() else string.encode("latin-1").decode("utf-8", "surrogateescape")
