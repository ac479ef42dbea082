"""Values and calls crossing between Python and Lua. `library/bridge.lua` is the other half.

A value goes to Lua as a tag and a payload. The tag 0 means the payload itself, and a higher one numbers
the class of the userdata to box a handle in.
A Python function returns such a pair, or a negative tag.
"""

import inspect
import weakref
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType, NoneType
from typing import Any, NamedTuple

import numpy as np

from ...core.buffers import LARGE_BYTES
from ...core.errors import ArgumentError
from ...core.formats.t7.values import Key, List, Table
from ...core.tensor import array_of
from ...frontends import lua_style as torch
from ...frontends.lua_style.internal import (
    NAMES,
    Object,
    core_storage,
    fields_of,
    name_of,
    storage_name,
    tensor_name,
)
from ._arguments import call_again
from ._errors import Thrown, message_of
from ._memory import FIRST_HANDLE, SMALL_BYTES, Handles, Pressure
from ._runtime import from_lua, to_lua
from ._views import Function, Instance, Items, Record, View, live_class, own

LIBRARY = Path(__file__).with_name("library")

_FIRST_ARGUMENT, _SEVERAL, _FAILED, _RETHROWN = -1, -2, -3, -4
_VIEWS = {1: (Items,), 2: (Record,), 3: (Function,), 4: (Items, Record)}  # 4 is an empty table
_PLAIN = frozenset({int, float, bool, NoneType})
_AS_THEY_ARE = _PLAIN | {str}
_REFUSALS = TypeError, torch.Error
_CHUNK = 1000  # values in one call; Lua's stack holds 8,000
_MAX_DEPTH = 100
_FEW = 32
_MANY_VIEWS = 4096

_Pair = tuple[int, Any]
_Pending = list[tuple[Any, Any]]
_Made = dict[int, tuple[Any, Any]]


class _Exported(NamedTuple):
    """What Lua calls, and what Python calls in its stead."""

    function: Callable[..., Any]
    method: Callable[..., Any] | None


class _Helpers:
    """The functions of `bridge.lua`, as attributes that are quick to read."""

    def __init__(self, table: Any) -> None:
        vars(self).update(table.items())

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(name)


class Bridge:
    """One Lua state."""

    def __init__(self, lupa: ModuleType) -> None:
        self.runtime = lupa.LuaRuntime(
            encoding="latin-1",
            unpack_returned_tuples=True,
            register_eval=False,
            register_builtins=False,
            overflow_handler=float,
        )
        source = (LIBRARY / "bridge.lua").read_bytes()
        self.objects = objects = Handles()
        host = FIRST_HANDLE, objects.hold(-0.0), self._enter, objects.hold, objects.release
        self.module, helpers = self.runtime.execute(source, *host, name="@[tensorglot]/bridge.lua")
        self.lua = _Helpers(helpers)
        self.abort: BaseException | None = None
        """An interrupt or an exit, which no `pcall` may catch."""
        self.classes: dict[str, type[Object]] = {}
        self.define: Callable[[type[Object]], None] = lambda cls: None
        self._table_type = type(helpers)
        self._references = frozenset({self._table_type, type(self.lua.get)})
        self._tags: dict[type, int] = {object: self.lua.tag("python.object")}
        self._tensor_tags = {dtype: self.lua.tag(tensor_name(dtype)) for dtype in NAMES}
        self._storage_tags = {dtype: self.lua.tag(storage_name(dtype)) for dtype in NAMES}
        self._views: dict[int, Callable[[], Any]] = {}
        self._most_views = _MANY_VIEWS
        self._in_use: list[Any] | None = None
        self.pressure = Pressure(self.lua.collect)

    def box_as(self, cls: type, name: str) -> None:
        """Make a Python class's instances cross as userdata of the Lua class `name`."""
        self._tags[cls] = self.lua.tag(name)

    def is_idle(self) -> bool:
        """Whether no Lua code is waiting for Python."""
        return self._in_use is None

    # From Lua to Python

    def resolve(self, found: Any) -> Any:
        """The value that a Lua helper returned. A table or a function comes described, and gives a view."""
        if type(found) is not tuple:
            return from_lua(found) if type(found) is str else self.objects.get(found, found)
        handle, identity, kind, base = found
        view = self._views.get(identity, NoneType)()
        if type(kind) is str:
            kind = from_lua(kind)
            if not isinstance(view, Instance) or own(view, "_typename") != kind:
                view = object.__new__(live_class(self.classes.get(base, Object)))
                self._link(view, handle, identity, kind)
        elif type(view) not in (classes := _VIEWS[kind]):
            view = classes[0](self, handle)
            self._remember(view, identity)
        return view

    def _remember(self, view: Any, identity: int) -> None:
        """A table has one view at a time. This is several times quicker than a `WeakValueDictionary`."""
        self._views[identity] = weakref.ref(view)
        if len(self._views) > self._most_views:
            self._views = {key: each for key, each in self._views.items() if each() is not None}
            self._most_views = 2 * len(self._views) + _MANY_VIEWS

    def _link(self, view: Any, handle: Any, identity: int, name: str) -> None:
        own(view, "__dict__").update(_link=(self, handle), _typename=name)
        self._remember(view, identity)
        if self._in_use is not None:  # so that `id(module)` is stable while a call lasts
            self._in_use.append(view)

    def viewed(self, value: Any) -> Any:
        """A value from Lua, with a live view for a table or a function."""
        return self.resolve(self.lua.describe(value) if type(value) in self._references else value)

    def _raw_elements(self, table: Any) -> list[Any]:
        count, *items = self.lua.slice(table, 1, _CHUNK)
        for start in range(_CHUNK + 1, count + 1, _CHUNK):
            items += self.lua.slice(table, start, _CHUNK)[1:]
        return items[:count]

    def elements(self, table: Any) -> list[Any]:
        """A table's items from 1 up."""
        return list(map(self.viewed, self._raw_elements(table)))

    def copied(self, value: Any, depth: int = 0) -> Any:
        """A value for the tensor library, which takes nested lists, and one result from a function."""
        if type(value) is not self._table_type:
            return self._first_result(value) if callable(value) else self.viewed(value)
        if depth > _MAX_DEPTH:
            raise ArgumentError("the table contains itself, or is nested too deeply")
        references, get = self._references, self.objects.get
        return [
            self.copied(item, depth + 1) if type(item) in references else get(item, item)
            for item in self._raw_elements(value)
        ]

    def _first_result(self, function: Any) -> Callable[..., Any]:
        return _ElementFunction(self.lua.on_numbers(function))

    def call(self, function: Any, *arguments: Any) -> list[Any]:
        """The results of a Lua function."""
        succeeded, *results, _ = self.lua.invoke(function, *self._encode_all(arguments))
        if not succeeded:
            failure = self.abort or Thrown(results[0])
            if self.is_idle():
                self.abort = None
            raise failure
        return [self.viewed(result) for result in results]

    # From Python to Lua

    def encode(self, value: Any) -> _Pair:
        """The tag and payload of a value.

        Lists and dicts are copied. An object, a `List` or a `Table` moves into Lua, and becomes a view.
        """
        if isinstance(value, torch.Tensor):
            if (array := array_of(value)).nbytes >= SMALL_BYTES:
                self.pressure.add(array)
            self.objects[handle := FIRST_HANDLE + id(value)] = value
            return self._tensor_tags[array.dtype], handle
        if type(value) in _PLAIN:
            return 0, value
        if isinstance(value, torch.Storage):
            self.pressure.add(array := core_storage(value).buffer)
            return self._storage_tags[array.dtype], self.objects.hold(value)
        if type(value) is list and len(value) < _FEW and all(type(each) is torch.Tensor for each in value):
            return 0, self.lua.new_list(*self._encode_all(value))  # what layers pass, in one step
        if isinstance(value, str):
            return 0, to_lua(value)
        pending: _Pending = []
        made: _Made = {}
        pair = self._encode(value, made, pending)
        self.fill(pending, made)
        return pair

    def fill(self, pending: _Pending, made: _Made) -> None:
        """Copy lists and dicts into the Lua tables that they are paired with."""
        for table, source in pending:  # which grows: a graph may be too deep for recursion
            keyed = source.items() if isinstance(source, dict) else enumerate(source, 1)
            flat = [part for item in keyed for each in item for part in self._encode(each, made, pending)]
            for start in range(0, len(flat), _CHUNK):
                self.lua.fill(table, *flat[start : start + _CHUNK])

    def _encode_all(self, values: Sequence[Any]) -> list[Any]:
        flat: list[Any] = []
        for value in values:
            flat += self.encode(value)
        return flat

    def _encode(self, value: Any, made: _Made, pending: _Pending) -> _Pair:
        cls = type(value)
        if cls in _PLAIN or isinstance(value, torch.Tensor | torch.Storage | str):
            return self.encode(value)
        if isinstance(value, View):
            bridge, handle = value._link
            if bridge is not self:
                raise ArgumentError("this value belongs to another Lua session")
            return 0, handle
        if cls in self._tags:
            return self._tags[cls], self.objects.hold(value)
        if isinstance(value, List | Table):
            return 0, self._adopt_table(value, pending)
        if isinstance(value, list | tuple | dict):
            if id(value) not in made:
                made[id(value)] = self._new_table(value, pending), value
            return 0, made[id(value)][0]
        if isinstance(value, Object):
            return 0, self._adopt(value, pending)
        if isinstance(value, np.generic):
            return self.encode(value.item())
        if isinstance(value, Key):
            return 0, value.value
        if cls is bytes or cls.__module__.startswith("lupa."):
            return 0, value
        if inspect.isroutine(value):
            return 0, self.function(value)
        return self._tags[object], self.objects.hold(value)

    def _new_table(self, source: Any, pending: _Pending) -> Any:
        if not isinstance(source, dict) and set(map(type, source)) <= {int, float}:
            return self.runtime.table_from(source)
        table, _ = self.lua.new_table(type(source) is dict)
        pending.append((table, source))
        return table

    def _adopt_table(self, value: Any, pending: _Pending) -> Any:
        table, identity = self.lua.new_table(False)
        cls: Any = Items if isinstance(value, list) else Record
        pending.append((table, value.copy()))
        object.__setattr__(value, "__class__", cls)
        cls.__init__(value, self, table)
        self._remember(value, identity)
        return table

    def _adopt(self, value: Any, pending: _Pending) -> Any:
        """Move an object's fields to a new table, and make the object a view of it."""
        cls, name, fields = type(value), name_of(value), fields_of(value)
        self.define(cls)
        table, identity = self.lua.new_object(to_lua(name))
        vars(value).clear()
        value.__class__ = live_class(cls)
        self._link(value, table, identity, name)
        pending.append((table, fields))
        return table

    # Python functions as Lua functions

    def _returned(self, result: Any) -> tuple[Any, ...]:
        self.pressure.relieve()
        return (_SEVERAL, *self._encode_all(result)) if type(result) is tuple else self.encode(result)

    def _failed(self, error: BaseException, function: Any, arguments: Sequence[Any]) -> tuple[int, Any]:
        if isinstance(error, Thrown):
            return _RETHROWN, error.value
        if not isinstance(error, Exception):
            self.abort = error
        return _FAILED, to_lua(message_of(error, function, arguments))

    def tensor_function(self, function: Callable[..., Any]) -> Any:
        """A function of the tensor library, whose strings are bytes. This path has to be quick.

        The function is never freed.
        """
        quick, copying = (self._entry(function, read) for read in (self.objects.get, self._copy))
        return self.lua.wrap(quick, copying)

    def _copy(self, value: Any, _: Any) -> Any:
        return self.copied(value) if type(value) in self._references else self.objects.get(value, value)

    def _entry(self, function: Callable[..., Any], read: Callable[[Any, Any], Any]) -> Any:
        tags, objects, pressure, tensor = self._tensor_tags, self.objects, self.pressure, torch.Tensor

        def entry(*sent: Any) -> tuple[Any, ...]:
            try:
                try:
                    if len(sent) == 1:
                        result = function(read(sent[0], sent[0]))
                    elif len(sent) == 2:
                        a, b = sent
                        result = function(read(a, a), read(b, b))
                    else:
                        result = function(*map(read, sent, sent))
                except _REFUSALS as refusal:
                    result = call_again(function, [*map(read, sent, sent)], refusal)
                if type(result) is not tensor:
                    return (0, result) if type(result) in _AS_THEY_ARE else self._returned(result)
                handle, array = FIRST_HANDLE + id(result), array_of(result)
                if sent and handle == sent[0]:
                    if array.nbytes >= LARGE_BYTES:  # it may have been resized
                        pressure.add(array)
                        pressure.relieve()
                    return _FIRST_ARGUMENT, None
                if array.nbytes >= SMALL_BYTES:
                    pressure.add(array)
                    pressure.relieve()
                objects[handle] = result
                return tags[array.dtype], handle
            except BaseException as error:
                return self._failed(error, function, [*map(self.viewed, sent)])

        return entry

    def function(self, function: Callable[..., Any], method: Callable[..., Any] | None = None) -> Any:
        """Any other function. Its tables are live views. Python calls `method` in its stead, if given."""
        handle = self.objects.hold(_Exported(function, method))
        return self.lua.wrap_handle(self._tags[object], handle, method is not None)

    def _enter(self, handle: int, *sent: Any) -> tuple[Any, ...]:
        function, arguments, in_use = self.objects[handle].function, [], self._in_use
        self._in_use = [] if in_use is None else in_use
        try:
            arguments += map(self.viewed, sent)
            try:
                result = function(*arguments)
            except TypeError as refusal:
                result = call_again(function, arguments, refusal)
            return self._returned(result)
        except BaseException as error:
            return self._failed(error, function, arguments)
        finally:
            self._in_use = in_use


class _ElementFunction:
    """The function given to `apply` or `map`."""

    def __init__(self, protected: Any) -> None:
        self._protected = protected

    def __call__(self, *elements: Any) -> Any:
        result = self._protected(*elements)
        if type(result) is tuple:
            raise Thrown(result[1])
        return result
