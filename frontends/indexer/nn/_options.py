"""Go's functional options: `WithX(value)` makes one, and a constructor applies them to its defaults."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

_Settings = TypeVar("_Settings")


@dataclass(frozen=True)
class Option:
    """A new value for one field. Each constructor takes its own subclass, and refuses the others."""

    _field: str
    _value: Any


def applied(settings: _Settings, options: Sequence[Option]) -> _Settings:
    """`settings`, after each option has set its field."""
    for option in options:
        setattr(settings, option._field, option._value)
    return settings


def as_keywords(options: Sequence[Option]) -> dict[str, Any]:
    """The options as keyword arguments. The last of two wins."""
    return {option._field: option._value for option in options}
