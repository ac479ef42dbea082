"""Live views, through which Python code reads and writes Lua's tables and calls its functions.

Lua owns the state. Python holds a view only while it is using it, because a cycle through both heaps
would never be freed.
"""

from __future__ import annotations

import functools
import inspect
from collections.abc import Iterator, MutableMapping, MutableSequence
from types import MethodType
from typing import TYPE_CHECKING, Any

from ...core.formats.t7.values import List, Table
from ...frontends.lua_style.internal import Object
from ._runtime import to_lua

if TYPE_CHECKING:
    from ._bridge import Bridge

own = object.__getattribute__


class View:
    """Stands for a Lua value. `_link` is its bridge and lupa's handle on it."""

    __slots__ = ()
    _link: tuple[Bridge, Any]


class Function(View):
    """A Lua function, with any leading arguments. Several results make a tuple."""

    def __init__(self, bridge: Bridge, function: Any, *leading: Any) -> None:
        self._link, self._leading = (bridge, function), leading

    def __repr__(self) -> str:
        return "<Lua function>"

    def __call__(self, *arguments: Any) -> Any:
        bridge, function = self._link
        bridge.pressure.relieve()
        results = bridge.call(function, *self._leading, *arguments)
        return tuple(results) if len(results) > 1 else results[0] if results else None


class _Table(View):
    """The link is kept in the list's or dict's own storage, so a `List` or a `Table` can become a view."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        """Two tables are equal only if they are one, as in Lua. A list or a dict compares by contents."""
        return self is other if isinstance(other, View) else self.copy() == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return repr(self.copy())

    def __getattr__(self, name: str) -> Any:
        """A table's functions are its methods, as a data set's `size` is."""
        value = None if name.startswith("_") else self._read(name)
        if value is None:
            raise AttributeError(f"the table has no field {name!r}")
        return Function(*value._link, self) if isinstance(value, Function) else value

    def _read(self, key: Any) -> Any:
        bridge, table = self._link
        return bridge.resolve(bridge.lua.get(table, *bridge.encode(key)))

    def _write(self, key: Any, value: Any) -> None:
        bridge, table = self._link
        bridge.pressure.relieve()
        bridge.lua.set(table, *bridge.encode(key), *bridge.encode(value))

    def _field(self, key: Any) -> Any:
        if (value := self._read(key)) is None:
            raise KeyError(key)
        return value

    def get(self, key: Any, default: Any = None) -> Any:
        return default if (value := self._read(key)) is None else value

    def items(self) -> Any:
        return self._pairs()

    def _pairs(self) -> list[tuple[Any, Any]]:
        bridge, table = self._link
        flat = bridge.elements(bridge.lua.flatten(table))
        return list(zip(flat[::2], flat[1::2]))


class Record(_Table, MutableMapping[Any, Any], Table):  # pyright: ignore
    """A table as a dict. Setting a key to None removes it."""

    __slots__ = ()

    def __init__(self, bridge: Bridge, table: Any) -> None:
        dict.clear(self)
        dict.__setitem__(self, View, (bridge, table))

    @property
    def _link(self) -> tuple[Bridge, Any]:  # pyright: ignore[reportIncompatibleVariableOverride]
        return dict.__getitem__(self, View)

    def __getitem__(self, key: Any) -> Any:
        return self._field(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        self._write(key, value)

    def __delitem__(self, key: Any) -> None:
        self._write(key, None)

    def __contains__(self, key: Any) -> bool:
        return self._read(key) is not None

    def __iter__(self) -> Iterator[Any]:
        return (key for key, _ in self._pairs())

    def __len__(self) -> int:
        return len(self._pairs())

    def __or__(self, other: Any) -> Any:
        return self.copy() | other

    def __ror__(self, other: Any) -> Any:
        return other | self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (), None, None, iter(self._pairs())

    def copy(self) -> dict[Any, Any]:
        return dict(self._pairs())


class Items(_Table, MutableSequence[Any], List):  # pyright: ignore
    """A table as a list, counting from 0. Other keys are fields: an empty table may be meant as a dict."""

    __slots__ = ()

    def __init__(self, bridge: Bridge, table: Any) -> None:
        list.__init__(self, [(bridge, table)])

    @property
    def _link(self) -> tuple[Bridge, Any]:  # pyright: ignore[reportIncompatibleVariableOverride]
        return list.__getitem__(self, 0)

    def __len__(self) -> int:
        return len(self._link[1])

    def __iter__(self) -> Iterator[Any]:
        return iter(self.copy())

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice):
            return self.copy()[key]
        if not isinstance(key, int):
            return self._field(key)
        if (value := self._read(self._place(key))) is None and not 0 <= key < len(self):
            raise IndexError(f"the table has no item {self._place(key)}")
        return value

    def __setitem__(self, key: Any, value: Any) -> None:
        if isinstance(key, slice):
            items = self.copy()
            items[key] = value
            self._replace(items)
        else:
            self._write(self._place(key) if isinstance(key, int) else key, value)

    def __delitem__(self, key: Any) -> None:
        items = self.copy()
        del items[key]
        self._replace(items)

    def __contains__(self, value: Any) -> bool:
        return value in self.copy() or (isinstance(value, str) and self._read(value) is not None)

    def __add__(self, other: Any) -> Any:
        return [*self, *other]

    def __radd__(self, other: Any) -> Any:
        return [*other, *self]

    def __mul__(self, count: Any) -> Any:
        return self.copy() * count

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (), None, iter(self)

    def _place(self, index: int) -> int:
        return index + 1 if index >= 0 else len(self) + index + 1

    def _replace(self, items: list[Any]) -> None:
        for index, item in enumerate(items + [None] * (len(self) - len(items)), 1):
            self._write(index, item)

    def append(self, value: Any) -> None:
        self._write(len(self) + 1, value)

    def insert(self, index: Any, value: Any) -> None:
        self[index:index] = [value]

    def sort(self, **options: Any) -> None:
        self._replace(sorted(self, **options))

    def copy(self) -> list[Any]:
        bridge, table = self._link
        return bridge.elements(table)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        return Record(*self._link).setdefault(key, default)

    def update(self, *others: Any, **fields: Any) -> None:
        Record(*self._link).update(*others, **fields)


class _Fields(Record):
    """What `vars` gives for an object: its own fields, without its class's."""

    def _read(self, key: Any) -> Any:
        bridge, table = self._link
        return bridge.resolve(bridge.lua.raw_get(table, *bridge.encode(key)))


class Instance(View):
    """An object of a Torch7 class. Lua's methods, patches included, come before those of the Python class."""

    __slots__ = ()
    _plain: type[Object]
    _in_python: frozenset[str]

    def __new__(cls, *arguments: Any, **keywords: Any) -> Any:
        return cls._plain(*arguments, **keywords)

    def __getattribute__(self, name: str) -> Any:
        cls = type(self)
        if name in cls._in_python:
            return own(self, name)
        bridge, table = own(self, "_link")
        if name == "__dict__":
            return _Fields(bridge, table)
        found = bridge.lua.member(table, to_lua(name), bridge.is_idle())
        if found is None:
            return own(self, name)
        if type(found) is not tuple:
            return bridge.resolve(found)
        if len(found) == 2:  # a Python method, which need not be called by way of Lua
            return MethodType(bridge.objects[found[0]].method, self)
        value = bridge.resolve(found)
        if isinstance(value, Function) and (found[3] or callable(getattr(cls, name, None))):
            return Function(*value._link, self)
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        bridge, table = own(self, "_link")
        if name in type(self)._in_python and isinstance(getattr(type(self), name, None), property):
            object.__setattr__(self, name, value)
        else:
            bridge.pressure.relieve()
            bridge.lua.set(table, 0, to_lua(name), *bridge.encode(value))

    def __delattr__(self, name: str) -> None:
        setattr(self, name, None)

    @property
    def _version(self) -> int:
        bridge, table = self._link
        return bridge.lua.version(table)

    def __str__(self) -> str:
        bridge, _ = self._link
        return bridge.call(bridge.lua.tostring, self)[0]

    def __call__(self, *arguments: Any) -> Any:
        return Function(*self._link)(*arguments)

    def __getitem__(self, key: Any) -> Any:
        """An item by Lua's own key, as a data set that is a class gives it."""
        return Record(*self._link)[key]

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return object.__new__, (self._plain,), vars(self).copy()


def members_of(cls: type) -> dict[str, Any]:
    """A class's attributes as written, with those that it inherits."""
    return {name: member for base in reversed(cls.__mro__) for name, member in vars(base).items()}


_FACADE = "tensorglot.frontends.lua_style"
_NOT_COPIED = ("__module__", "__doc__", "__annotations__")


@functools.cache
def live_class(cls: type[Object]) -> type[Instance]:
    """The class of views on Lua objects whose nearest Python class is `cls`."""
    in_python = {"_link", "_plain", "_typename", "_version", "_unnamed"}
    for name, member in members_of(cls).items():
        is_private_method = name.startswith("_") and inspect.isroutine(member)
        if (
            is_private_method
            or isinstance(member, property | staticmethod | classmethod)
            or name.startswith("__")
        ):
            in_python.add(name)
    for base in cls.__mro__:  # the library's private constants, whose names a script may use for fields
        if base.__module__.startswith(_FACADE):
            in_python |= {name for name, value in vars(base).items() if name[0] == "_" and value is not None}
    namespace = {"_plain": cls, "_in_python": frozenset(in_python - {"__dict__"}), "__slots__": ()}
    # `cls` has to come first for its instances to be able to change class, so the overrides are copied.
    namespace |= {name: member for name, member in vars(Instance).items() if name not in _NOT_COPIED}
    live = type("_Live", (cls, Instance), namespace)  # the underscore keeps it out of the registry
    live.__name__ = live.__qualname__ = cls.__name__
    return live
