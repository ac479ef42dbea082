"""Looking inside containers and models for tensors."""

import dataclasses
from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ..core.errors import escaped
from ..core.tensor import Tensor
from .names import alias_of

_BRACKETS = {list: "[]", tuple: "()", dict: "{}", set: "{}", frozenset: "{}", deque: "[]"}
_ATOMS = (int, float, str, bool, bytes, complex, type(None))


class Parts(NamedTuple):
    """A value as its brackets and the items between them. An item's key is None, or is as `label` shows."""

    opening: str
    items: list[tuple[Any, Any]]
    closing: str
    label: str = ""


def _is_ours(cls: type) -> bool:
    return cls.__module__.startswith("tensorglot.")


def _has_own_repr(cls: type) -> bool:
    """Whether somebody wrote a `repr` for this class, which is then theirs to decide."""
    owner = next(base for base in cls.__mro__ if "__repr__" in vars(base))
    if dataclasses.is_dataclass(owner):
        return "__create_fn__" not in getattr(
            getattr(owner.__repr__, "__wrapped__", None), "__qualname__", ""
        )
    is_standard = owner is object or owner in _BRACKETS or owner.__module__ == "collections"
    return not is_standard and not (issubclass(owner, tuple) and hasattr(owner, "_fields"))


def _attributes(value: Any) -> list[tuple[str, Any]]:
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value) if field.repr]
        return [(name, getattr(value, name)) for name in names if hasattr(value, name)]
    if isinstance(value, tuple):
        return list(zip(getattr(value, "_fields", ()), value))
    stored = getattr(value, "__dict__", {}).items()
    found = [(escaped(name), each) for name, each in stored if not name.startswith("_")]
    if _is_ours(type(value)) and alias_of(value) == "ts":  # its layers keep weights and children privately
        names = [name for name, each in vars(type(value)).items() if isinstance(each, property)]
        found[:0] = [(name, getattr(value, name)) for name in names if not name.startswith("_")]
        found += [(name[1:], each) for name, each in stored if name[0] == "_" and isinstance(each, list)]
    return found


def parts_of(value: Any) -> Parts | None:
    """A container, record or plain object taken apart, or None for a value that prints itself."""
    cls = type(value)
    if cls in _ATOMS or _has_own_repr(cls):
        return None
    base = next((base for base in _BRACKETS if isinstance(value, base)), None)
    if base is None or hasattr(cls, "_fields"):
        return Parts(f"{cls.__name__}(", _attributes(value), ")", "{}=")
    opening, closing = _BRACKETS[base]
    if base in (frozenset, deque) or cls.__repr__ is not base.__repr__:
        opening, closing = f"{cls.__name__}({opening}", f"{closing})"
    if base is dict:
        return Parts(opening, list(value.items()), closing, "{!r}: ")
    return Parts(opening, [(None, each) for each in value], closing)


def _members(value: Any, opens_models: bool) -> list[Any]:
    if opens_models and any(map(_is_ours, type(value).__mro__)) and hasattr(value, "__dict__"):
        return [*vars(value).values(), *(value.values() if isinstance(value, dict) else ())]
    if type(value) in (list, tuple):
        return value
    parts = parts_of(value)
    return [each for _, each in parts.items] if parts else []


def tensors_in(value: object, opens_models: bool = False) -> Iterator[Tensor | np.ndarray]:
    """Each tensor and array that printing a value reaches. With `opens_models`, parameters as well."""
    seen, unvisited = dict[int, object](), [value]  # kept alive, so that no id is used twice
    while unvisited:
        value = unvisited.pop()
        if id(value) not in seen:
            seen[id(value)] = value
            if isinstance(value, Tensor | np.ndarray):
                yield value
            else:
                unvisited += [each for each in _members(value, opens_models) if type(each) not in _ATOMS]


def holds_tensors(value: object) -> bool:
    """Whether printing a value would print a tensor."""
    return any(True for _ in tensors_in(value))
