"""Torch7's Lua programs, run on `lua_style`. This needs the extra: `pip install "tensorglot[lua]"`."""

from ._errors import LuaError, Unavailable
from ._session import Session, run_script

__all__ = ["LuaError", "Session", "Unavailable", "run_script"]
