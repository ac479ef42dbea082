"""Passing variables between a Python namespace and Lua's globals."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ...core.errors import TensorError
from ...core.tensor import Tensor
from ...frontends import convert, lua_style
from ...frontends.lua_style.internal import Object
from ._bridge import Bridge
from ._views import View

_NUMBERS = (bool, int, float, np.integer, np.floating, np.bool_)


def _copy(root: Any, leaf: Callable[[Any], Any] = lambda value: value) -> Any:
    """Nested lists and dicts copied, with `leaf` applied to all else."""
    copies: dict[int, tuple[Any, Any]] = {}

    def copy_of(value: Any) -> Any:
        if not isinstance(value, list | tuple | dict):
            return leaf(value)
        if id(value) not in copies:
            copy: Any = {} if isinstance(value, dict) else []
            copies[id(value)] = copy, value
            if isinstance(value, dict):
                copy.update((leaf(key), copy_of(item)) for key, item in value.items())
            else:
                copy += map(copy_of, value)
        return copies[id(value)][0]

    return copy_of(root)


def _for_lua(value: Any) -> Any:
    if isinstance(value, Tensor | np.ndarray) and not isinstance(value, lua_style.Tensor):
        return convert(value, lua_style)
    if value is None or isinstance(value, (*_NUMBERS, str, Tensor, lua_style.Storage, Object, View)):
        return value
    raise TypeError


def _is_same(a: Any, b: Any, compared: set[int]) -> bool:
    if type(a) is not type(b) or not isinstance(a, list | dict):
        return a is b or (isinstance(a, (*_NUMBERS, str)) and type(a) is type(b) and bool(a == b))
    if id(a) in compared:
        return True
    compared.add(id(a))
    if isinstance(a, dict):
        return len(a) == len(b) and all(key in b and _is_same(a[key], b[key], compared) for key in a)
    return len(a) == len(b) and all(_is_same(first, second, compared) for first, second in zip(a, b))


class _Changes:
    """Remembers one side's values, so that only what has changed overwrites the other side's."""

    def __init__(self) -> None:
        self._known: dict[str, Any] = {}

    def note(self, name: str, value: Any) -> bool:
        """Remember a value, and say whether it is news."""
        copy = _copy(value)
        is_news = name not in self._known or not _is_same(self._known[name], copy, set())
        self._known[name] = copy
        return is_news


class Variables:
    """The variables that the two languages share. Tensors and modules are shared; tables are copied."""

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._python, self._lua = _Changes(), _Changes()
        self.changed()  # what Lua starts with is no news

    def _globals(self) -> Any:
        return self._bridge.viewed(self._bridge.runtime.globals())

    def put(self, namespace: Mapping[str, object]) -> None:
        """Set Lua's globals, skipping whatever Lua has no form for."""
        for name, value in list(namespace.items()):
            if name.startswith("_") or not name.isascii() or self._bridge.module.is_reserved(name):
                continue
            try:
                crossing = _copy(value, _for_lua)
                if self._python.note(name, value):
                    self._globals()[name] = crossing
                    self._lua.note(name, self._globals().get(name))
            except (TypeError, TensorError, RecursionError):
                continue

    def changed(self) -> dict[str, object]:
        """The globals that Lua code has set or changed."""
        changed = {}
        for name, value in self._globals().items():
            if not isinstance(name, str) or name.startswith("_") or self._bridge.module.is_reserved(name):
                continue
            try:
                if self._lua.note(name, value):
                    changed[name] = _copy(value)
                    self._python.note(name, changed[name])
            except RecursionError:
                continue
        return changed
