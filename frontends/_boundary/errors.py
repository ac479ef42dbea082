"""The one translator of the core's errors. A kind of failure is the same Python kind in every dialect."""

import contextlib
import functools
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from ...core import dtypes
from ...core.errors import ArgumentError, ArgumentTypeError, BoundsError, EngineError, StorageError
from .dialect import Dialect, Wording

FAILURES = (EngineError, MemoryError)
"""What a boundary catches. Errors from a user's callback are neither, and pass untouched."""

_PYTHON_KINDS: dict[type, type[Exception]] = {ArgumentTypeError: TypeError, BoundsError: IndexError}
_DTYPE_WORDS = r"\b(?:u?int(?:8|16|32|64)|b?float16|float(?:32|64)|complex(?:64|128)|bool(?= tensor))\b"


class _FileFailure(EngineError):
    """Carries the system's refusal, its `__cause__`, to the boundary."""


@contextlib.contextmanager
def file_errors() -> Iterator[None]:
    """A block, or a function, whose `OSError`s are ours to translate and not a user's."""
    try:
        yield
    except OSError as error:
        raise _FileFailure("{reason}", reason=error) from error


def foreign_operand(value: object) -> ArgumentTypeError:
    """The error for a NumPy array or another dialect's tensor, given where one's own was expected."""
    kind = type(value)
    origin = kind.__module__.removeprefix("tensorglot.frontends.").partition(".")[0]
    return ArgumentTypeError(
        "got a {origin} {kind}; pass it through tensorglot.frontends.convert(x, facade) first",
        origin=origin,
        kind=kind.__name__,
    )


def _new_error(own: type[Exception], kind: type[Exception], *arguments: Any) -> Exception:
    return _of_both(own, kind)(*arguments)


@functools.cache
def _of_both(own: type[Exception], kind: type[Exception]) -> type[Exception]:
    """A dialect's error class, or a subclass under the same name that is also one of Python's kinds."""
    if issubclass(own, kind) and not issubclass(kind, OSError):
        return own
    members = {
        "__module__": own.__module__,
        "__doc__": own.__doc__,
        "__str__": Exception.__str__,  # OSError's would show `errno` in place of the message
        "__reduce__": lambda error: (_new_error, (own, kind, *error.args), _system_facts(error)),
    }
    return type(own.__name__, (own,) if issubclass(own, kind) else (kind, own), members)


def _system_facts(error: BaseException) -> dict[str, Any]:
    return {name: getattr(error, name) for name in ("errno", "strerror", "filename") if hasattr(error, name)}


def _in_own_words(fact: Any, wording: Wording) -> Any:
    if isinstance(fact, np.dtype):
        return wording.dtype(fact)
    return wording.shape(fact) if isinstance(fact, tuple) else fact


def _message(error: EngineError, dialect: Dialect) -> str:
    wording = dialect.wording
    template = error.template
    if error.facts or "{" not in template:
        template = re.sub(_DTYPE_WORDS, lambda word: str(wording.dtype(dtypes.named(word[0]))), template)
    facts = {name: _in_own_words(fact, wording) for name, fact in error.facts.items()}
    return EngineError(template, **facts).describe(dialect.first_index)


def translate(dialect: Dialect, name: str, failure: BaseException) -> Exception:
    """The dialect's error for a failure during a call of `name`."""
    if isinstance(failure, OverflowError):
        failure = ArgumentError("a number is out of range")
    elif not isinstance(failure, EngineError):
        failure = StorageError("not enough memory")
    cause = failure.__cause__
    if isinstance(failure, _FileFailure) and isinstance(cause, OSError):
        if isinstance(cause, dialect.errors[Exception]):  # a boundary further in has worded it
            return cause
        kind = next(each for each in type(cause).__mro__ if each.__module__ == "builtins")
        kinds, message, facts = kind.__mro__, dialect.wording.file(cause), _system_facts(cause)
    else:
        kind = _PYTHON_KINDS.get(type(failure), Exception)
        kinds, message, facts = type(failure).__mro__, _message(failure, dialect), {}
    own = next(dialect.errors[each] for each in kinds if each in dialect.errors)
    error = _new_error(own, kind, dialect.wording.failure.format(name=name, message=message))
    error.__setstate__(facts)
    return error
