"""What every facade's edge has in common: turning the core's errors into its own, once."""

import functools
from collections.abc import Callable
from typing import ParamSpec, TypeAlias, TypeVar

from ..core.errors import ArgumentTypeError, EngineError, StorageError

_P = ParamSpec("_P")
_R = TypeVar("_R")

Translate: TypeAlias = Callable[[str, EngineError], Exception]
"""Makes a facade's own error from the name that the user called and the core's error."""

FAILURES = (EngineError, MemoryError)
"""What a boundary catches. Errors from a user's callback are neither, and pass untouched."""


def as_engine_error(failure: BaseException) -> EngineError:
    """One of `FAILURES` as the core's error."""
    return failure if isinstance(failure, EngineError) else StorageError("not enough memory")


def guard(function: Callable[_P, _R], translate: Translate) -> Callable[_P, _R]:
    """`function`, raising what `translate` makes of any failure in the core."""

    @functools.wraps(function)
    def guarded(*arguments: _P.args, **options: _P.kwargs) -> _R:
        try:
            return function(*arguments, **options)
        except FAILURES as failure:
            raise translate(guarded.__name__, as_engine_error(failure)) from None

    return guarded


def foreign_operand(value: object) -> ArgumentTypeError:
    """The error for a NumPy array or another dialect's tensor, given where one's own was expected."""
    kind = type(value)
    origin = kind.__module__.removeprefix("tensorglot.frontends.").partition(".")[0]
    return ArgumentTypeError(
        "got a {origin} {kind}; pass it through tensorglot.frontends.convert(x, facade) first",
        origin=origin,
        kind=kind.__name__,
    )
