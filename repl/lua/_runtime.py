"""Choosing a Lua, and the text that crosses to it."""

import importlib
from types import ModuleType

from ._errors import Unavailable

RUNTIMES = {"LuaJIT 2.1": "luajit21", "Lua 5.1": "lua51"}
"""Best first. lupa has no LuaJIT on macOS, and later Luas print and format numbers differently."""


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


def to_lua(text: str) -> str:
    """Text as a Lua string, which crosses with one character for each of its bytes."""
    return text if text.isascii() else text.encode("utf-8", "surrogateescape").decode("latin-1")


def from_lua(string: str) -> str:
    """The text in a Lua string. Bytes that are not UTF-8 become surrogates, which `to_lua` turns back."""
    return string if string.isascii() else string.encode("latin-1").decode("utf-8", "surrogateescape")
