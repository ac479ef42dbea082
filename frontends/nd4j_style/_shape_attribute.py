"""`shape`, which ND4J calls and scikit-learn reads."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

_F = TypeVar("_F", bound=Callable[[Any], list[int]])


class _Sizes(tuple[int, ...]):
    __slots__ = ()

    def __call__(self) -> list[int]:
        return list(self)


class _Attribute:
    def __init__(self, method: Callable[[Any], list[int]]) -> None:
        self.__wrapped__, self.__doc__ = method, method.__doc__

    def __get__(self, x: object, owner: type) -> Any:
        return self.__wrapped__ if x is None else _Sizes(self.__wrapped__(x))


def also_as_attribute(method: _F) -> _F:
    """A method that gives sizes, made so that it is those sizes even when it is not called."""
    return cast(_F, _Attribute(method))
