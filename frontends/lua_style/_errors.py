"""The dialect's errors: the core's, reworded with Torch7's names and counting from 1."""

from typing import Any

import numpy as np

from ...core.errors import ArgumentTypeError, BoundsError, EngineError, TensorError
from .._boundary import as_engine_error
from ._types import NAMES


class Error(TensorError, RuntimeError):
    """What Torch7 reports with a Lua error. The message starts with the function's name."""


class RangeError(Error, IndexError):
    """An index outside its dimension or storage."""


class InvalidArguments(Error, TypeError):
    """Arguments that fit none of a function's call forms."""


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
