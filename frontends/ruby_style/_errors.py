"""The dialect's two errors, and the boundary that turns the core's into them."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from ...core import errors
from .._boundary import as_engine_error, guard

_P = ParamSpec("_P")
_R = TypeVar("_R")


class Error(errors.TensorError, RuntimeError):
    """A failure of shape, dtype, index range or autograd."""

    __module__ = "tensorglot.frontends.ruby_style"


class ArgumentError(Error, TypeError):
    """Arguments that a function cannot take."""

    __module__ = "tensorglot.frontends.ruby_style"


def translate(name: str, failure: BaseException) -> Error:
    """The dialect's error for a failure of the core during a call of `name`."""
    error = as_engine_error(failure)
    kind = ArgumentError if isinstance(error, errors.ArgumentError) else Error
    return kind(f"{name}(): {error.describe()}")


def guarded(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """`function`, raising the dialect's errors. For one that checks its own arguments; else use `native`."""
    return guard(function, translate)
