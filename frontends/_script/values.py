"""What a model's code can hold, beyond tensors and Python's data, and the errors that it can end in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from ...core.errors import ArgumentError, BoundsError, EngineError, StorageError
from ...core.tensor import Tensor

if TYPE_CHECKING:
    from .program import Class

Key: TypeAlias = str | bool | int | float
"""A dict's keys. Hashing a tuple could take any time, and Ctrl-C would not stop it."""

FAULTS = (EngineError, ArithmeticError, LookupError, MemoryError, RecursionError, TypeError, ValueError)
"""What running ill-typed code can raise. Nothing checks its types beforehand."""


class ScriptError(EngineError):
    """Code that cannot be run, or an exception that it raises itself."""


class Object:
    """A module, or an instance of another of the archive's classes."""

    __slots__ = ("attributes", "cls", "saved_state")

    def __init__(self, cls: "Class") -> None:
        self.cls = cls
        self.attributes: dict[str, Any] = {}
        self.saved_state: list[Any] = []  # the argument for its `__setstate__`, until that has run

    def __repr__(self) -> str:
        return f"<{self.cls.name!r} object>"


@dataclass(frozen=True)
class Member:
    """One value of an enum."""

    cls: str
    name: str
    value: Key


def kind_of(value: object) -> str:
    """What to call a value's type in a message."""
    return "Tensor" if isinstance(value, Tensor) else "None" if value is None else type(value).__name__


def as_key(value: Any) -> Key:
    """A dict's key, checked."""
    if not isinstance(value, Key):
        raise ScriptError("a dict's key must be a string or a number, not {kind}", kind=kind_of(value))
    return value


def as_error(fault: BaseException) -> EngineError:
    """One of `FAULTS` as the core's error."""
    match fault:
        case EngineError():
            return fault
        case RecursionError():
            return ScriptError("calls or values are nested too deeply")
        case MemoryError():
            return StorageError("not enough memory")
        case KeyError():
            return ScriptError("there is no key {key:.200}", key=str(fault))
    return (BoundsError if isinstance(fault, IndexError) else ArgumentError)("{reason}", reason=str(fault))


def reworded(fault: BaseException, before: str = "", after: str = "") -> EngineError:
    """The same error with more text. It keeps its facts, for the caller's dialect to word."""
    error = as_error(fault)
    opening, closing = [text.replace("{", "{{").replace("}", "}}") for text in (before, after)]
    if error.facts:
        return type(error)(opening + error.template + closing, **error.facts)
    return type(error)(opening + "{reason}" + closing, reason=error.template)


def copied(value: Any, change: Callable[[Any], Any], copies: dict[int, Any]) -> Any:
    """A value with new containers, and `change` applied to the rest. What was shared stays shared."""
    if id(value) in copies:
        return copies[id(value)]
    if type(value) is list:
        copy = copies[id(value)] = []
        copy += [copied(each, change, copies) for each in value]
    elif type(value) is dict:
        copy = copies[id(value)] = {}
        copy.update({key: copied(each, change, copies) for key, each in value.items()})
    elif type(value) is tuple:
        copy = copies[id(value)] = tuple([copied(each, change, copies) for each in value])
    else:
        copy = copies[id(value)] = change(value)
    return copy
