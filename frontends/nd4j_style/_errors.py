"""This dialect's errors, and the boundary that makes them of the core's."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

import numpy as np

from ...core.errors import ArgumentTypeError, BoundsError, EngineError, TensorError
from .._boundary import FAILURES, as_engine_error, guard
from ._data_type import name_of

_P = ParamSpec("_P")
_R = TypeVar("_R")


class ND4JException(TensorError, ValueError):
    """Any failure in this dialect. The text starts with the method's name or the op's label."""


class ND4JTypeException(ND4JException, TypeError):
    """An argument of the wrong Python type."""


class ND4JIndexException(ND4JException, IndexError):
    """An index outside its dimension."""


_CLASSES: dict[type, type[ND4JException]] = {
    ArgumentTypeError: ND4JTypeException,
    BoundsError: ND4JIndexException,
}


def translate(name: str, failure: BaseException) -> ND4JException:
    """The core's failure in the call `name`, with dtypes under their `DataType` names."""
    error = as_engine_error(failure)
    facts = {key: name_of(fact) if isinstance(fact, np.dtype) else fact for key, fact in error.facts.items()}
    message = EngineError(error.template, **facts).describe()
    return _CLASSES.get(type(error), ND4JException)(f"{name}: {message}")


def boundary(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """`function`, raising this dialect's errors under its own name."""
    return guard(function, translate)


@contextmanager
def reporting(name: str) -> Iterator[None]:
    """A block that raises this dialect's errors under a name of the caller's choice."""
    try:
        yield
    except FAILURES as failure:
        raise translate(name, failure) from None
