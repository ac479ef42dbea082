"""The language's ops on strings, and those by which a model speaks: printing, warning and raising."""

import operator
import re
import warnings
from typing import Any

from ...core import ops
from ...core.errors import LAYOUT, ArgumentError, escaped
from ...core.tensor import Tensor, count_of, shape_of
from .table import Body, Table
from .values import Member, ScriptError

OPS = Table()

_METHODS = (
    "capitalize", "center", "count", "endswith", "expandtabs", "find", "index", "isalnum", "isalpha",
    "isdecimal", "isdigit", "isidentifier", "islower", "isnumeric", "isprintable", "isspace", "istitle",
    "isupper", "ljust", "lower", "lstrip", "partition", "replace", "rfind", "rindex", "rjust", "rpartition",
    "rsplit", "rstrip", "split", "splitlines", "startswith", "strip", "swapcase", "title", "upper", "zfill",
)  # fmt: skip
_MOST_SHOWN = 100


def _method(method: Body) -> Body:
    def body(text: str, *arguments: str | bool | int | None) -> Any:
        return method(text, *arguments)

    return body


def _of_int(function: Body) -> Body:
    def body(number: int) -> str:
        return function(number)

    return body


for _name in _METHODS:
    OPS(_name)(_method(getattr(str, _name)))
for _name in ("lt", "le", "gt", "ge", "__contains__"):
    OPS(_name)(_method(getattr(operator, _name)))
for _function in (chr, hex, oct, bin):
    OPS(_function.__name__)(_of_int(_function))
OPS("ord")(_method(ord))


@OPS("str")
def _shown(value: Any) -> str:
    """A value as libtorch prints it, but for a tensor."""
    match value:
        case float():
            return f"{int(value)}." if value.is_integer() and abs(value) < 1e10 else f"{value:.17g}"
        case list():
            return f"[{', '.join([_shown(each) for each in value])}]"
        case tuple():
            return f"({', '.join([_shown(each) for each in value])}{',' * (len(value) == 1)})"
        case dict():
            return "{" + ", ".join([f"{_shown(key)}: {_shown(each)}" for key, each in value.items()]) + "}"
        case Tensor():
            is_small = count_of(value) <= _MOST_SHOWN
            return f"tensor({ops.to_list(value)})" if is_small else f"tensor(size={[*shape_of(value)]})"
        case Member():
            return f"Enum<{value.cls}.{value.name}>"
    return str(value)


@OPS("join")
def _join(separator: str, parts: list[str]) -> str:
    return separator.join(parts)


@OPS("format")
def _format(template: str, *values: Any) -> str:
    """Not Python's own, whose fields can reach any attribute."""
    first, *rest = template.split("{}")
    if len(values) < len(rest):
        raise ArgumentError("too few arguments for the format")
    return first + "".join([_shown(value) + text for value, text in zip(values, rest)])


@OPS("percentFormat")
def _percent_format(template: str, *values: Any) -> str:
    waiting = [*values][::-1]

    def filled(field: re.Match[str]) -> str:
        if field[0] == "%%":
            return "%"
        value = waiting.pop()
        return field[0] % (value if field[0] != "%s" and type(value) in (int, float) else _shown(value))

    return re.sub(r"%[%sdiefEFc]", filled, template)


@OPS("print", "prim::Print")
def _print(*values: Any) -> None:
    print(escaped(" ".join(map(_shown, values)), keep=LAYOUT))


@OPS("warn")
def _warn(message: str, stacklevel: int = 2) -> None:
    warnings.warn(escaped(message, keep=LAYOUT), stacklevel=1)


@OPS("prim::RaiseException")
def _raise(message: str, cls: str | None = None) -> None:
    kind = (cls or "Exception").removeprefix("builtins.")
    raise ScriptError("the model raised {kind}: {message}", kind=kind, message=message)
