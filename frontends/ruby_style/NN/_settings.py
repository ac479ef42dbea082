"""The settings of layers and optimizers: checked on the way in, and printed in Ruby's words."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from .._native import method

_F = TypeVar("_F", bound=Callable[..., Any])


def constructor(function: _F) -> _F:
    """An `__init__` or `__new__` that checks its arguments, and names its class in errors."""
    function.__name__ = function.__qualname__.split(".")[-2]
    return method(function)


def _in_ruby(value: Any) -> str:
    """A setting as Ruby's `inspect` shows it."""
    if isinstance(value, str):
        return f'"{value}"'
    if isinstance(value, Sequence):
        return f"[{', '.join(map(_in_ruby, value))}]"
    if isinstance(value, float) and "e" in repr(value) and "." not in repr(value):
        return repr(value).replace("e", ".0e")
    return "nil" if value is None else str(value).lower()


def described(*values: Any, **settings: Any) -> str:
    """Settings as torch.rb lists them when it prints a layer."""
    return ", ".join([*map(_in_ruby, values), *[f"{name}: {_in_ruby(v)}" for name, v in settings.items()]])
