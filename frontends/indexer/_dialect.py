"""How gotch's boundary differs. It does the work of Go's compiler, and uses Go's names for types."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import numpy as np

from ...core import tensor as core
from ...core.errors import ArgumentTypeError, TensorError
from .._boundary import Boundary, Dialect, Rule, Wording
from ._kinds import ScalarValue, dtype_or_none

_F = TypeVar("_F", bound=Callable[..., Any])


class Error(TensorError, RuntimeError):
    """What a function returns as `err`, and what its `Must` twin raises."""

    def Error(self) -> str:
        """The message, as Go's `error` gives it."""
        return str(self)


class WrongTypeError(Error, TypeError):
    """An argument that Go's compiler would have refused."""


UNNAMED = "<generated>"
"""Stands for a generated function's name, until `learn_names` finds it."""


def learn_names(namespace: Mapping[str, Any], prefix: str = "") -> None:
    """Tell each generated function the name that it was assigned to, for its errors, `help` and pickle."""
    for name, function in namespace.items():
        if getattr(function, "__name__", "").endswith(UNNAMED):
            function.__name__, function.__qualname__, function.__module__ = name, prefix + name, __package__
            plain = name.removeprefix("Must").removesuffix("_")
            function.__doc__ = function.__doc__ and function.__doc__.replace(UNNAMED, plain)


class TensorBase(core.Tensor):
    """What the dialect's tensor and each group of its methods derive from."""

    __slots__ = ()
    _defined = True

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        learn_names(vars(cls), "Tensor.")


BOUNDARY = Boundary(
    Dialect(
        tensor=lambda: TensorBase,
        errors={Exception: Error, ArgumentTypeError: WrongTypeError},
        wording=Wording(
            wanted={int: "int64", float: "float64", ScalarValue: "Scalar", TensorBase: "Tensor"},
            given=lambda value, wanted: "a list" if type(value) is list else type(value).__name__,
            dtype=lambda dtype: dtype_or_none(dtype) or dtype,
        ),
    )
)
translate, check_fields = BOUNDARY.translate, BOUNDARY.check_fields


def checked(function: _F) -> _F:
    """`function`, raising `Error` for an argument of the wrong type and for any failure in the core."""
    return BOUNDARY.checked(function)


def refusal(name: str, wanted: str, value: object) -> ArgumentTypeError:
    """The error for an argument of the wrong type."""
    return BOUNDARY.rules.mismatch(name, Rule(wanted, lambda cls: None), value)


def given(x: core.T | None) -> core.T | None:
    """An optional tensor, which is absent when it is nil or `NewTensor()`."""
    return x if isinstance(x, TensorBase) and x._defined else None


def is_foreign(value: object) -> bool:
    """Whether this is a NumPy array or another dialect's tensor."""
    return isinstance(value, (core.Tensor, np.ndarray)) and not isinstance(value, TensorBase)
