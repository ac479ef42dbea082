"""tds's containers, which are the file format's own `Vec` and `Hash`. They are outside any Lua state."""

import itertools
import threading
from typing import Any

from ....core.formats.t7.values import Hash, Key, Vec
from ....frontends import lua_style as torch
from .._bridge import Bridge

_MOST_ITEMS = 2**31
_counting = threading.Lock()


def start(bridge: Bridge) -> None:
    """From now on, the containers cross as userdata. Until then a file gives tables for them."""
    bridge.box_as(Vec, "tds.Vec")
    bridge.box_as(Hash, "tds.Hash")


def _checked(value: Any) -> Any:
    if not isinstance(value, str | float | int | torch.Tensor | torch.Storage | Vec | Hash | None):
        kind = torch.typename(value) or (
            "table" if isinstance(value, list | dict) else "function or userdata"
        )
        raise TypeError(f"tds: unsupported key/value type <{kind}>")
    return value


def _place(index: Any) -> int:
    if type(index) not in (int, float) or not 1 <= index <= _MOST_ITEMS:
        raise TypeError("tds: positive number expected as key")
    return int(index) - 1


def _key(table: Hash, key: Any) -> Any:
    """Python holds true equal to 1. A file's hash has a plain bool, unless it has both."""
    if key is None or key != key:
        raise TypeError("tds: hash index is nil or NaN")
    return Key(key) if isinstance(key, bool) and not any(each is key for each in table) else _checked(key)


def new(is_hash: bool) -> Vec | Hash:
    """An empty container."""
    return Hash() if is_hash else Vec()


def length(container: Vec | Hash) -> int:
    """How many items it has."""
    return len(container)


def keys(table: Hash) -> list[Any]:
    """A hash's keys."""
    return list(table)


def get(container: Vec | Hash, key: Any) -> Any:
    """An item, or nil."""
    if isinstance(container, Hash):
        return container.get(_key(container, key))
    return container[at] if (at := _place(key)) < len(container) else None


def put(container: Vec | Hash, key: Any, value: Any) -> None:
    """Set an item. A vector grows to hold it, and nil removes a hash's."""
    if isinstance(container, Vec):
        container.extend(itertools.repeat(None, _place(key) + 1 - len(container)))
        container[_place(key)] = _checked(value)
    elif value is None:
        container.pop(_key(container, key), None)
    else:
        container[_key(container, key)] = _checked(value)


def insert(vector: Vec, value: Any, index: Any) -> None:
    """Put an item in at an index, or at the end."""
    if index is not None:
        vector.extend(itertools.repeat(None, _place(index) - len(vector)))
    vector.insert(len(vector) if index is None else _place(index), _checked(value))


def remove(vector: Vec, index: Any) -> None:
    """Take out the item at an index, or the last."""
    at = _place(len(vector) if index is None else index)
    del vector[at : at + 1]


def resize(vector: Vec, size: Any) -> None:
    """Cut a vector short, or lengthen it with nil."""
    size = _place(size + 1)
    vector[size:] = []
    vector.extend(itertools.repeat(None, size - len(vector)))


def increment(cell: Vec) -> float:
    """Add 1 to a vector's first item at one stroke, and return what it was."""
    with _counting:
        cell[0] += 1
        return cell[0] - 1
