"""The dialect's error, and how the core's errors become it."""

import numpy as np

from ...core.errors import ArgumentTypeError, EngineError, TensorError
from .._boundary import as_engine_error
from ._kinds import DTYPES


class Error(TensorError, RuntimeError):
    """What a function returns as `err`, and what its `Must` twin raises."""

    def Error(self) -> str:
        """The message, as Go's `error` gives it."""
        return str(self)


class WrongTypeError(Error, TypeError):
    """An argument that Go's compiler would have refused."""


def translated(name: str, failure: BaseException) -> Error:
    """A failure in the core as this dialect reports it, for the function that the user called."""
    error = as_engine_error(failure)
    facts = {
        key: DTYPES.get(fact, fact) if isinstance(fact, np.dtype) else fact
        for key, fact in error.facts.items()
    }
    kind = WrongTypeError if isinstance(error, ArgumentTypeError) else Error
    return kind(f"{name}: {EngineError(error.template, **facts).describe()}")
