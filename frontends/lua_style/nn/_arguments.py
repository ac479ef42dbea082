"""Reading a constructor's arguments by their annotations. None is Lua's nil, and picks the default."""

from collections.abc import Callable, Sequence
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args

import numpy as np

from ....core.errors import ArgumentError
from ....core.ops.exchange import plain_numbers
from ..._boundary import Boundary, Rule, as_is, instance_of
from .._base import NUMBERS, Tensor, whole
from .._classes import Object, name_of
from .._dialect import DIALECT
from .._storage import Storage, read_longs

_F = TypeVar("_F", bound=Callable[..., Any])

_ANY_VALUE = Rule("a value", lambda cls: plain_numbers if issubclass(cls, np.generic) else as_is)


def _number(read: Callable[[Any], Any]) -> Rule:
    return Rule("a number", lambda cls: read if issubclass(cls, NUMBERS) and cls is not bool else None)


def _own_rule(annotation: Any) -> Rule | None:
    """Lua has one type of number, and its tables stand for lists, so only single classes are checked."""
    kinds: Any = get_args(annotation) if isinstance(annotation, UnionType) else (annotation,)
    if len({*kinds} - {NoneType}) > 1 or not all(type(kind) is type for kind in kinds):
        return _ANY_VALUE
    if annotation is int:
        return _number(whole)
    if annotation is float:
        return _number(lambda value: value if type(value) is int else float(value))
    if len(kinds) > 1 or annotation is NoneType:
        return None
    if annotation is bool:
        return instance_of("a bool", bool, np.bool_, reader=bool)
    return instance_of(f"a {'tensor' if annotation is Tensor else kinds[0].__name__.lstrip('_')}", annotation)


_BOUNDARY = Boundary(DIALECT._replace(own_rule=_own_rule))


def checked(method: _F) -> _F:
    """A method that reads its arguments, and reports the core's errors under its class's name."""
    return _BOUNDARY.checked(method, called=lambda name, owner: name_of(owner))


class _Checked(Object):
    """The library's own subclasses have `checked` constructors."""

    def __init_subclass__(cls, typename: str | None = None) -> None:
        super().__init_subclass__(typename)
        library = __name__.rsplit(".", 2)[0]
        if "__init__" in vars(cls) and cls.__module__.startswith(f"{library}."):
            cls.__init__ = checked(cls.__init__)

    def __str__(self) -> str:
        return name_of(self)

    def __repr__(self) -> str:
        return str(self)


def require(condition: object, template: str, **facts: Any) -> None:
    if not condition:
        raise ArgumentError(template, **facts)


def given_or(value: Any, default: Any) -> Any:
    return default if value is None else value


def read_sizes(sizes: Sequence[Any]) -> list[int]:
    """Sizes given as numbers, or as one LongStorage."""
    if len(sizes) == 1 and isinstance(sizes[0], Storage):
        return read_longs(sizes[0])
    require(sizes, "expected at least one size")
    return [whole(size) for size in sizes]
