"""What the calls of `image` have in common."""

import functools
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from .._base import Tensor, check_rank
from .._forms import plain

_R = TypeVar("_R")


def picture(x: Tensor) -> Tensor:
    """`x`, which has to be height x width, or have channels before that."""
    check_rank(x, 2, 3)
    return x


def by_name(body: Callable[..., _R]) -> Callable[..., _R]:
    """A function that takes its arguments in order, with None for a default, or by name, or in one dict.

    As in Torch7, a dict may hold other keys too.
    """
    checked, names = plain()(body), body.__code__.co_varnames[: body.__code__.co_argcount]
    flags = {name for name in names if body.__annotations__[name] is bool}

    @functools.wraps(body, assigned=("__name__", "__qualname__", "__doc__"))
    def call(*arguments: Any, **named: Any) -> _R:
        if arguments and _is_table_of_names(arguments[0]):
            arguments = tuple(map(dict(arguments[0]).get, names))
        if len(arguments) > len(names) or named.keys() & names[: len(arguments)]:
            return checked(*arguments, **named)  # which says what is wrong
        given = {
            name: value for name, value in (dict(zip(names, arguments)) | named).items() if value is not None
        }
        return checked(**given | {name: bool(given[name]) for name in flags & given.keys()})

    return call


def _is_table_of_names(value: Any) -> bool:
    """Lua's empty table comes as a list."""
    return isinstance(value, Mapping) or (isinstance(value, list) and not value)
