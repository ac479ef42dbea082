"""The facade's files and serialiser, taught Lua's own tables, functions and classes."""

import contextlib
import inspect
import weakref
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from ...core.buffers import LARGE_BYTES
from ...core.errors import ArgumentTypeError
from ...core.formats import FormatError
from ...core.formats.t7 import values
from ...core.formats.t7.codec import Codec
from ...core.formats.t7.values import GENERATOR, Tag
from ...core.weak import living, watch
from ...frontends import lua_style as torch
from ...frontends.lua_style import internal
from ._arguments import with_lua_arity
from ._bridge import Bridge
from ._runtime import to_lua
from ._views import Function, Instance, Items, Record, View


class _LoadedFunction(values.Function, Function):
    """A function from a file. It is given its upvalues once the reader has them, and is not called."""

    def __init__(self, reader: "Reader", bytecode: bytes, tag: Tag) -> None:
        self._reader, self.tag = reader, tag
        Function.__init__(self, reader.bridge, reader.lua.load_function(bytecode, int(tag)))

    def _set_upvalues(self, upvalues: Any) -> None:
        reader = self._reader
        _, table = reader.bridge.encode(upvalues)
        reader.lua.set_upvalues(self._link[1], table, self.tag == Tag.FUNCTION, reader.shared_upvalues)

    upvalues = property(fset=_set_upvalues)


class Reader(internal.Reader):
    """Reads values into Lua."""

    def __init__(self, bridge: Bridge, codec: Codec, is_referenced: bool = True) -> None:
        super().__init__(codec, is_referenced)
        self.bridge, self.lua = bridge, bridge.module.load("serialising")
        self.shared_upvalues = bridge.runtime.table()

    def new_function(self, bytecode: bytes, tag: Tag) -> Any:
        return _LoadedFunction(self, bytecode, tag)

    def new_object(self, name: str, version: int) -> Any:
        if name == GENERATOR:
            return super().new_object(name, version)
        if not self.lua.has_factory(to_lua(name)):
            self.bridge.define(type(internal.blank_instance(name, version)))
        if not self.lua.has_factory(to_lua(name)):
            raise FormatError("unknown Torch class <{name}>; load the file that defines it first", name=name)
        return self.bridge.call(self.lua.new_object, name)[0]

    def read_custom(self, value: Any, version: int) -> bool:
        read = isinstance(value, Instance) and self.lua.own_method(value._link[1], "read")
        if read:
            self.bridge.call(read, value, internal.file_over(reader=self), version)
        return bool(read)

    def set_fields(self, value: Any, fields: dict[Any, Any]) -> None:
        if isinstance(value, Instance):
            self.bridge.fill([(value._link[1], fields)], {})
        else:
            super().set_fields(value, fields)

    def finish(self, value: Any, version: int) -> None:
        self.bridge.module.is_restoring = True  # a field from the file may stand in for a method
        try:
            super().finish(value, version)
        finally:
            self.bridge.module.is_restoring = False


class Writer(internal.Writer):
    """Writes Lua's values."""

    def __init__(self, bridge: Bridge, codec: Codec, is_referenced: bool = True) -> None:
        super().__init__(codec, is_referenced)
        self._bridge, self._lua = bridge, bridge.module.load("serialising")
        self._upvalue_numbers = bridge.runtime.table()
        self._substitutes: dict[int, tuple[Any, Any]] = {}
        self.hook: Callable[[Any], Any] | None = None
        """Gives what to write in place of each table, function and object."""

    def plain(self, value: Any) -> Any:
        if self.hook is None and not isinstance(value, Items | Record | Function):
            return self._substitute(value)
        if id(value) not in self._substitutes:
            is_lua_value = isinstance(value, View | torch.Tensor)  # rather than the writer's own
            chosen = self.hook(value) if self.hook and is_lua_value else value
            self._substitutes[id(value)] = self._substitute(chosen), value
        return self._substitutes[id(value)][0]

    def _substitute(self, value: Any) -> Any:
        if isinstance(value, Items | Record):
            return Record(*value._link)
        if type(value).__module__.startswith("lupa."):
            raise ArgumentTypeError("cannot save a coroutine, an open file or other userdata")
        return self._dumped(value) if isinstance(value, Function) else super().plain(value)

    def _dumped(self, function: Function) -> values.Function:
        bytecode, tag, upvalues = self._lua.dump(function._link[1], self._upvalue_numbers)
        if bytecode is None:
            raise ArgumentTypeError("cannot save a function of the library, only one written in Lua")
        dumped = values.Function(bytecode.encode("latin-1"), Tag(tag))
        dumped.upvalues = self._bridge.viewed(upvalues)
        return dumped

    def record(self, value: Any) -> values.Record | None:
        if not isinstance(value, Instance):
            return super().record(value)
        table, is_met_again = value._link[1], self.is_referenced and id(value) in self._seen
        has_fields = not is_met_again and not self._lua.own_method(table, "write")
        fields = Record(self._bridge, self._lua.writable_fields(table)).copy() if has_fields else {}
        return values.Record(internal.name_of(value), internal.version_of(value), fields)  # pyright: ignore[reportArgumentType]

    def write_custom(self, value: Any) -> bool:
        write = isinstance(value, Instance) and self._lua.own_method(value._link[1], "write")
        if write:
            self._bridge.call(write, value, internal.file_over(writer=self))
        return bool(write)

    def write(self, value: Any) -> None:
        super().write(value)
        if not self.is_referenced and not self._open:
            self._substitutes.clear()


def _write_object(file: torch.File, value: Any, label: Any, hook: Any) -> None:
    writer = internal.writer_of(file)
    outer, writer.hook = writer.hook, hook or writer.hook
    try:
        file.writeObject(value)
    finally:
        writer.hook = outer


class Files:
    """The files that one Lua state has opened."""

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._opened: dict[int, weakref.ref[torch.File]] = {}

    def flush(self) -> None:
        """Pass on what has been written: scripts often end without closing their files."""
        for file in living(self._opened):
            with contextlib.suppress(torch.Error):  # it is closed
                file.synchronize()

    def _open(self, cls: type[torch.File], *arguments: Any) -> torch.File | None:
        file: Any = cls(*arguments)
        if file is not None:
            internal.serialise_with(file, partial(Reader, self._bridge), partial(Writer, self._bridge))
            self._opened[id(file)] = watch(file, self._opened)
        return file

    def _methods(self, cls: type) -> dict[str, Any]:
        members = {name: getattr(cls, name) for name in vars(cls) if not name.startswith("_")}
        if cls is torch.File:
            members["writeObject"] = _write_object
            members |= {name: self._counted(each) for name, each in members.items() if name[:5] == "write"}
        return {name: self._function(member) for name, member in members.items() if inspect.isroutine(member)}

    def _counted(self, write: Callable[..., Any]) -> Callable[..., Any]:
        """A method that may grow a file in memory, which Lua's collector has to hear of."""

        @wraps(write)
        def counted(file: torch.File, *arguments: Any) -> Any:
            written = write(file, *arguments)
            if (
                isinstance(file, torch.MemoryFile)
                and len(buffer := internal.core_storage(file).buffer) >= LARGE_BYTES
            ):
                self._bridge.pressure.add(buffer)
            return written

        return counted

    def _function(self, function: Callable[..., Any]) -> Any:
        return self._bridge.function(with_lua_arity(function))

    def library(self) -> tuple[list[Any], dict[str, Any]]:
        """The name, parent, constructor and methods of each class of file; and the functions."""
        classes = []
        for cls in (torch.File, torch.DiskFile, torch.PipeFile, torch.MemoryFile):
            name, parent = (
                f"torch.{cls.__name__}",
                cls is not torch.File and f"torch.{cls.__mro__[1].__name__}",
            )
            self._bridge.box_as(cls, name)
            methods = self._methods(cls) | {"__tostring__": self._function(lambda file: repr(file))}
            classes.append([name, parent, self._bridge.function(partial(self._open, cls)), methods])
        return classes, {each.__name__: self._function(each) for each in _whole_file_functions(self._bridge)}


def _whole_file_functions(bridge: Bridge) -> list[Callable[..., Any]]:
    def save(name: Any, value: Any, mode: Any, referenced: Any) -> None:
        internal.save_with(partial(Writer, bridge), name, value, mode, referenced)

    def load(name: Any, mode: Any, referenced: Any) -> Any:
        return internal.load_with(partial(Reader, bridge), name, mode, referenced)

    def serialize(value: Any, mode: Any) -> bytes:
        return internal.serialized(partial(Writer, bridge), value, mode).getvalue()

    def deserialize(data: Any, mode: Any) -> Any:
        raw = internal.as_bytes(to_lua(data) if isinstance(data, str) else data)
        return internal.deserialized(partial(Reader, bridge), raw, mode)

    return [internal.file_guard(each) for each in (save, load, serialize, deserialize)]
