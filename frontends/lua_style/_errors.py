"""The dialect's errors: the core's, reworded with Torch7's names and counting from 1."""

import functools
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import numpy as np

from ...core.errors import ArgumentTypeError, BoundsError, EngineError, TensorError
from .._boundary import FAILURES, as_engine_error
from ._types import NAMES

_P = ParamSpec("_P")
_R = TypeVar("_R")


class Error(TensorError, RuntimeError):
    """What Torch7 reports with a Lua error. The message starts with the function's name."""


class RangeError(Error, IndexError):
    """An index outside its dimension or storage."""


class InvalidArguments(Error, TypeError):
    """Arguments that fit none of a function's call forms."""


class FileError(OSError, Error):
    """A file that the system will not open, read or write."""


class MissingFile(FileError, FileNotFoundError):
    """A file or folder that does not exist."""


_CLASSES = {BoundsError: RangeError, ArgumentTypeError: InvalidArguments}


def _in_dialect(fact: Any) -> Any:
    if isinstance(fact, np.dtype):
        return NAMES.get(fact, fact)
    return "x".join(map(str, fact)) if isinstance(fact, tuple) else fact


def translate(name: str, failure: BaseException) -> Error:
    """The error to raise when the function `name` fails in the core."""
    error = as_engine_error(failure)
    reworded = EngineError(error.template, **{key: _in_dialect(fact) for key, fact in error.facts.items()})
    return _CLASSES.get(type(error), Error)(f"{name}: {reworded.describe(origin=1)}")


def guarded(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """`function`, raising the dialect's errors for the core's."""
    return _guarding(function, FAILURES)


def file_guard(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """`function`, raising the dialect's errors for the core's and for the system's."""
    return _guarding(function, (*FAILURES, OSError))


def _guarding(function: Callable[_P, _R], failures: tuple[type[Exception], ...]) -> Callable[_P, _R]:
    @functools.wraps(function)
    def guarded(*arguments: _P.args, **options: _P.kwargs) -> _R:
        try:
            return function(*arguments, **options)
        except Error:
            raise
        except failures as failure:
            name = _called(function.__name__, arguments)
            error = _refusal(name, failure) if isinstance(failure, OSError) else translate(name, failure)
            raise error from None

    return guarded


def _refusal(name: str, failure: OSError) -> FileError:
    place = f"cannot open <{failure.filename}>: " if failure.filename else ""
    kind = MissingFile if isinstance(failure, FileNotFoundError) else FileError
    error = kind(f"{name}: {place}{failure.strerror or failure}")
    error.errno = failure.errno
    return error


def _called(name: str, arguments: tuple[Any, ...]) -> str:
    """A constructor goes by its class's name."""
    if name == "__new__":
        return arguments[0].__name__
    return type(arguments[0]).__name__ if name == "__init__" else name
