"""Running a built-in layer on a plain copy of its fields, which is many times quicker than on a view.

`library/layers.lua` keeps the copy up to date, and takes back the fields that a call has set.
"""

import functools
from collections.abc import Callable
from typing import Any

from ...core.buffers import LARGE_BYTES
from ...core.tensor import array_of
from ...frontends import lua_style as torch
from ...frontends.lua_style.internal import Object, duplicated, is_attribute, name_of, stored
from ._bridge import Bridge
from ._runtime import from_lua

_METHODS = (
    "updateOutput",
    "updateGradInput",
    "accGradParameters",
    "accUpdateGradParameters",
    "zeroGradParameters",
    "updateParameters",
)


def _is_same(a: Any, b: Any) -> bool:
    if type(a) is list is type(b):
        return len(a) == len(b) and all(map(_is_same, a, b))
    return a is b or (type(a) is int is type(b) and a == b)


def _set_and_note(layer: Any, name: str, value: Any) -> None:
    fields = vars(layer)
    if (old := fields.get(name)) is not value and not _is_same(old, value):
        fields[name] = value
        layer._changes.extend((name, value))


@functools.cache
def _noting(cls: type[Object]) -> type[Object]:
    """A subclass that notes which fields are set. The underscore keeps it out of the registry."""
    return type("_Mirrored", (cls,), {"__setattr__": _set_and_note, "_changes": None})


class _Mirror:
    """Holds the copy, which would move into Lua if it crossed by itself."""

    __slots__ = ("changes", "layer")

    def __init__(self, view: Any) -> None:
        self.layer, self.changes = object.__new__(_noting(view._plain)), []
        vars(self.layer).update(_typename=name_of(view), _changes=self.changes)


def _copy_field(mirror: _Mirror, name: str, value: Any = None) -> None:
    fields = vars(mirror.layer)
    if is_attribute(type(mirror.layer), name, value):
        fields[name] = from_lua(value) if type(value) is str else value
        if value is None:
            del fields[name]


def _runners(bridge: Bridge, name: str) -> dict[str, Callable[..., Any]]:
    tensor, count = torch.Tensor, bridge.pressure.add

    def run(mirror: _Mirror, *arguments: Any) -> Any:
        result = getattr(mirror.layer, name)(*arguments)
        if type(result) is tensor and (array := array_of(result)).nbytes >= LARGE_BYTES:  # it may have grown
            count(array)
        if not mirror.changes:
            return None
        changes = tuple(mirror.changes)
        mirror.changes.clear()
        return changes

    run.__name__ = name
    return {
        name: run,
        # A list crosses most quickly as its items.
        f"{name}_of_list": lambda mirror, *items: run(mirror, list(items)),
        f"{name}_of_list_and": lambda mirror, second, *items: run(mirror, list(items), second),
    }


def mirror_library(bridge: Bridge) -> dict[str, Any]:
    """What `library/layers.lua` needs. Each method returns the names and values of the fields that it set."""
    quick = {key: runner for name in _METHODS for key, runner in _runners(bridge, name).items()}
    quick |= {"copy_field": _copy_field, "store": stored}
    others = {"new": lambda view: _Mirror(view), "duplicate": lambda values: duplicated(list(values))}
    return others | {name: bridge.tensor_function(function) for name, function in quick.items()}
