"""The errors of the Lua bridge."""

import dis
import inspect
import re
from collections.abc import Sequence
from typing import Any

from ...core.errors import LAYOUT, TensorError, escaped
from ...frontends import lua_style as torch

_ABOUT_OBJECTS = TypeError, ValueError, AttributeError, LookupError, ArithmeticError, StopIteration
_LUA_TYPES = {"nil": type(None), "boolean": bool, "number": int | float, "string": str, "table": list | dict}
_LUA_WORDS = {
    python: lua
    for lua, words in {
        "nil": "None|NoneType",
        "true": "True",
        "false": "False",
        "boolean": "bool",
        "number": "int|float",
        "string": "str",
        "table": "list or a dict|list|dict|Items|Record",
        "function": "Function|_ElementFunction",
        "userdata": "_LuaObject",
    }.items()
    for python in words.split("|")
}
_PYTHON_WORD = re.compile(rf"(?<= )({'|'.join(_LUA_WORDS)})(?![^\s,;])(?! of )")


class Unavailable(ImportError):
    """Lua is not installed. The message gives the command that installs it."""


class LuaError(Exception):
    """An error that Lua code did not catch: its file, line and message, then the Lua stack."""

    def __str__(self) -> str:
        return escaped(super().__str__(), keep=LAYOUT)  # it may quote a file


class Thrown(LuaError):
    """A Lua callback's error, on its way through Python frames back to Lua. It may be any Lua value."""

    def __init__(self, value: Any) -> None:
        super().__init__(value)
        self.value = value


def _kind_of(value: Any) -> str:
    name = next((name for name, kinds in _LUA_TYPES.items() if isinstance(value, kinds)), None)
    return name or torch.typename(value) or ("function" if callable(value) else "userdata")


def _is_worded(error: BaseException) -> bool:
    """Whether someone wrote the message for a user, rather than Python about its own objects."""
    if isinstance(error, UnicodeError) or not isinstance(error, _ABOUT_OBJECTS):
        return True
    last: Any = error.__traceback__
    while last.tb_next:
        last = last.tb_next
    code = last.tb_frame.f_code
    return (
        code.co_filename.endswith((".pyx", ".pxi"))
        or code.co_code[last.tb_lasti] == dis.opmap["RAISE_VARARGS"]
    )


def message_of(error: BaseException, function: Any, arguments: Sequence[Any]) -> str:
    """What Lua is told when a function fails."""
    if isinstance(error, RecursionError):
        return "stack overflow"
    if isinstance(error, MemoryError):
        return "not enough memory"
    if isinstance(error, TensorError) and not isinstance(error, OSError):
        return _PYTHON_WORD.sub(lambda word: _LUA_WORDS[word[0]], str(error))
    if _is_worded(error):
        return str(error)
    name = getattr(function, "__name__", "")
    is_known_to_lua = name[:1].isalpha() and inspect.isfunction(function)
    return (
        f"{name}: " * is_known_to_lua + f"invalid arguments: {' '.join(map(_kind_of, arguments)) or 'none'}"
    )
