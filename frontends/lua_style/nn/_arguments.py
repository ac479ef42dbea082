"""Reading a constructor's arguments by their annotations. None is Lua's nil, and picks the default."""

import functools
import inspect
from collections.abc import Callable, Sequence
from types import NoneType, UnionType
from typing import Any, ParamSpec, TypeVar, get_args

import numpy as np

from ....core.errors import ArgumentError, ArgumentTypeError
from ....core.ops.exchange import plain_numbers
from ..._boundary import FAILURES
from .._base import Tensor, is_number, unexpected, whole
from .._classes import Object, name_of
from .._errors import translate
from .._storage import Storage, read_longs

_P = ParamSpec("_P")
_R = TypeVar("_R")


def _read(name: str, value: Any, annotation: Any) -> Any:
    if isinstance(value, np.generic):
        value = plain_numbers(value)
    kinds = get_args(annotation) if isinstance(annotation, UnionType) else (annotation,)
    kind, *others = [each for each in kinds if each is not NoneType]
    if others or kind is Any or type(value) in kinds:
        return value
    if kind is int and is_number(value):
        return whole(value)
    if kind in (int, float):
        if not is_number(value):
            raise unexpected(value, f"a number for {name}")
        return value if type(value) is int else float(value)
    if type(kind) is type and not isinstance(value, kind):
        raise unexpected(value, f"a {'tensor' if kind is Tensor else kind.__name__.lstrip('_')} for {name}")
    return value


def checked(method: Callable[_P, _R]) -> Callable[_P, _R]:
    """A method that reads its arguments, and reports the core's errors under its class's name."""
    signature = functools.cache(lambda: inspect.signature(method))

    def bound(arguments: Sequence[Any], keywords: dict[str, Any]) -> inspect.BoundArguments:
        try:
            call = signature().bind(*arguments, **keywords)
        except TypeError as error:
            raise ArgumentTypeError("{reason}", reason=error) from None
        for name, value in call.arguments.items():
            parameter = signature().parameters[name]
            if value is None and parameter.default is not parameter.empty:
                call.arguments[name] = parameter.default
            elif name != "self" and parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
                call.arguments[name] = _read(name, value, method.__annotations__.get(name, Any))
        return call

    @functools.wraps(method)
    def call(*arguments: _P.args, **keywords: _P.kwargs) -> _R:
        try:
            read = bound(arguments, keywords)
            return method(*read.args, **read.kwargs)
        except FAILURES as failure:
            owner: Any = arguments[0]
            raise translate(name_of(owner), failure) from None

    return call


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
