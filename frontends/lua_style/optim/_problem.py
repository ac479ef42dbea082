"""The arguments that every optimiser takes, checked."""

import contextlib
from collections.abc import Callable, MutableMapping, Sequence
from typing import Any, TypeAlias

from ....core.errors import ArgumentError, ArgumentTypeError, DTypeError
from ....core.tensor import dtype_of
from .._base import (
    Tensor,
    check_not_blank,
    converted,
    described,
    in_lua,
    is_number,
    paired,
    unexpected,
    whole,
)
from .._types import FLOATING

Feval: TypeAlias = Callable[[Tensor], Sequence[Any]]
Options: TypeAlias = MutableMapping[str, Any]


class Problem:
    """A function to minimise, the point `x`, the options and the state. None counts as absent."""

    def __init__(self, opfunc: Feval, x: Tensor, config: Options | None, state: Options | None) -> None:
        if not callable(opfunc):
            raise unexpected(opfunc, "a function")
        if not isinstance(x, Tensor) or dtype_of(x) not in FLOATING:
            raise unexpected(x, "a FloatTensor or DoubleTensor")
        check_not_blank(x)
        for table in (config, state):
            if not isinstance(table, MutableMapping | None):
                raise unexpected(table, "a dict")
        self.opfunc, self.x = opfunc, x
        self.config: Options = {} if config is None else config
        self.state = self.config if state is None else state

    def option(self, name: str, default: float) -> Any:
        """A number from the options."""
        return _number(self.config, name, default)

    def count(self, name: str, default: int, least: int = 0) -> int:
        """A whole number from the options."""
        if (value := whole(self.option(name, default))) < least:
            raise ArgumentError(
                "{name} must be at least {least}, not {value}", name=name, least=least, value=value
            )
        return value

    def by_element(self, name: str) -> Tensor | None:
        """An option that has a number for each element of `x`."""
        value = self.config.get(name)
        if value is None:
            return None
        return self.like_x(converted(value, dtype_of(self.x)) if isinstance(value, Tensor) else value, name)

    def kept_number(self, name: str, default: float = 0) -> Any:
        """A number from the state."""
        return _number(self.state, name, default)

    def kept_tensor(self, name: str) -> Tensor | None:
        """A tensor from the state."""
        value = self.state.get(name)
        return None if value is None else self.like_x(value, f"the state's {name}")

    def like_x(self, value: Any, name: str) -> Tensor:
        """A tensor with the type of `x` and as many elements, in its shape."""
        if not isinstance(value, Tensor):
            raise unexpected(value, f"a tensor as {name}")
        if dtype_of(value) != dtype_of(self.x):
            raise DTypeError(
                "{name} is a {kind}, but x is a {own}",
                name=name,
                kind=described(value),
                own=described(self.x),
            )
        return paired(self.x, value)

    def evaluate(self) -> tuple[Any, Tensor]:
        """The loss, which may be any value, and the gradient at `x`."""
        results = self.opfunc(self.x)
        if not isinstance(results, tuple | list) or len(results) < 2:
            raise ArgumentTypeError("the function must return the loss and its gradient")
        return results[0], self.like_x(results[1], "the gradient")

    def objective(self, x: Tensor) -> tuple[float, Tensor]:
        """`evaluate`, for the methods that compare losses."""
        loss, gradient = self.evaluate()
        return as_real(loss, "the loss"), gradient


def as_real(value: Any, name: str) -> float:
    if not is_number(value):
        raise unexpected(value, f"a number as {name}")
    return float(value)


def _number(table: Options, name: str, default: float) -> Any:
    value = table.get(name)
    if isinstance(value, bool | str) and in_lua.get():  # Torch7 reads it with `or`, and does arithmetic on it
        with contextlib.suppress(ValueError):
            value = None if value is False else float(value) if isinstance(value, str) else value
    return default if value is None else value if type(value) is int else as_real(value, name)
