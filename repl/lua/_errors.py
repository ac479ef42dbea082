"""The errors of the Lua bridge."""

from typing import Any


class Unavailable(ImportError):
    """Lua is not installed. The message gives the command that installs it."""


class LuaError(Exception):
    """An error that Lua code did not catch: its file, line and message, then the Lua stack."""


class Thrown(LuaError):
    """A Lua callback's error, on its way through Python frames back to Lua. It may be any Lua value."""

    def __init__(self, value: Any) -> None:
        super().__init__(value)
        self.value = value
