"""How a layer's methods report the core's errors."""

import functools
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

from ....core.errors import BoundsError
from ..._boundary import FAILURES
from .._classes import name_of
from .._dialect import translate

_P = ParamSpec("_P")
_R = TypeVar("_R")


def _reworded(failure: BaseException) -> BaseException:
    """A layer gives the core a negative index only when it was given one below 1."""
    if isinstance(failure, BoundsError) and (index := failure.facts.get("index", 0)) < 0:
        return BoundsError("index {given} is out of range; indices and classes start at 1", given=index + 1)
    return failure


def layer_error(layer: Any, failure: BaseException) -> Exception:
    """The error to raise for one of `FAILURES`."""
    return translate(name_of(layer), _reworded(failure))


def reported(method: Callable[Concatenate[Any, _P], _R]) -> Callable[Concatenate[Any, _P], _R]:
    """A method that reports the core's errors under its class's name."""

    @functools.wraps(method)
    def call(self: Any, /, *arguments: _P.args, **keywords: _P.kwargs) -> _R:
        try:
            return method(self, *arguments, **keywords)
        except FAILURES as failure:
            raise layer_error(self, failure) from None

    return call
