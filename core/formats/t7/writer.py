"""Writing values as Torch7 reads them, to any depth of nesting."""

import numbers
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np

from ...errors import ArgumentTypeError, EngineError
from ...storage import Storage
from ...tensor import Tensor, array_of, offset_of, storage_of, strides_of
from ..streams import FormatError
from .codec import Codec
from .values import (
    COUNTER,
    DATA_PARALLEL,
    GENERATOR,
    ON_GPU,
    TYPE_NAMES,
    Function,
    Hash,
    Key,
    Record,
    Tag,
    Vec,
)

_Parts: TypeAlias = Iterator[tuple[Any, Any]]
"""Writes one value. It yields each value inside it when that is due, with its key or None."""

_MOST_KEYS_SHOWN = 12


class Writer:
    """Writes one value after another, which may share parts. A dialect overrides how it describes objects."""

    def __init__(self, codec: Codec) -> None:
        self.codec = codec
        self.is_referenced = True
        self._count = 0
        self._seen: dict[int, tuple[int, Any]] = {}  # holds each value, so that its id is not reused
        self._open: set[int] = set()

    def raw(self, text: str) -> bytes:
        """A string's bytes."""
        try:
            return text.encode("utf-8", "surrogateescape")
        except UnicodeEncodeError:
            raise FormatError("a string holds a lone surrogate, which has no bytes") from None

    def plain(self, value: Any) -> Any:
        """What to write for a value, if that is some other value. It must be the same one each time."""
        return value

    def record(self, value: Any) -> Record | None:
        """An object's class and fields; None if the value is not an object."""
        return value if isinstance(value, Record) else None

    def write_custom(self, value: Any) -> bool:
        """Write an object whose class has a layout of its own, and say whether it has."""
        return False

    def write(self, value: Any) -> None:
        """Write a value. Of the parts that have been written before, only the numbers are written."""
        self._run(iter([(None, value)]))

    def write_tensor(self, x: Tensor) -> None:
        """Write a tensor with no class name before it."""
        self._run(self._tensor(x))

    def _run(self, parts: _Parts) -> None:
        stack, keys, known = [parts], [None], len(self._seen)
        try:
            while stack:
                for keys[-1], value in stack[-1]:
                    if inner := self._begin(value):
                        stack.append(inner)
                        keys.append(None)
                        break
                else:
                    del stack[-1], keys[-1]
        except EngineError as error:
            path = [str(key) if isinstance(key, str | int) else "?" for key in keys if key is not None]
            if not path:
                raise
            where = ".".join(path[-_MOST_KEYS_SHOWN:])
            raise type(error)("at {where!r}: {reason}", where=where, reason=error.describe(1)) from None
        finally:
            if stack:
                self._open.clear()
                while len(self._seen) > known:
                    self._seen.popitem()

    def _begin(self, value: Any) -> _Parts | None:
        """Write a value that has nothing inside it, or else return the parts that write it."""
        codec = self.codec
        if value is None:
            codec.write_int(Tag.NIL)
        elif isinstance(value, str | bytes):
            codec.write_int(Tag.STRING)
            codec.write_string(self.raw(value) if isinstance(value, str) else value)
        elif isinstance(value, bool | np.bool_) or value is Key.TRUE or value is Key.FALSE:
            codec.write_int(Tag.BOOLEAN)
            codec.write_int(int(value.value if isinstance(value, Key) else value))
        elif isinstance(value, int | float | numbers.Real):
            codec.write_int(Tag.NUMBER)
            codec.write_double(_double(value))
        else:
            return self._shared(self.plain(value))
        return None

    def _shared(self, value: Any) -> _Parts:
        if isinstance(value, Function) and value.tag == Tag.UNSHARED_FUNCTION:
            self.codec.write_int(value.tag)
            yield from self._guarded(value, self._function(value))
            return
        tag, parts = self._layout(value)
        self.codec.write_int(tag)
        if self.is_referenced and id(value) in self._seen:
            self.codec.write_int(self._seen[id(value)][0])
            return
        self._count += 1
        self.codec.write_int(self._count)
        if self.is_referenced:
            self._seen[id(value)] = self._count, value
        yield from parts if self.is_referenced else self._guarded(value, parts)

    def _guarded(self, value: Any, parts: _Parts) -> _Parts:
        if id(value) in self._open:
            raise FormatError("a value that contains itself cannot be written without references")
        self._open.add(id(value))
        yield from parts
        self._open.discard(id(value))

    def _layout(self, value: Any) -> tuple[Tag, _Parts]:
        if isinstance(value, Tensor | Storage | Vec | Hash):
            return Tag.OBJECT, self._built_in(value)
        if isinstance(value, Function):
            return value.tag, self._function(value)
        if record := self.record(value):
            return Tag.OBJECT, self._object(value, record)
        if isinstance(value, Mapping):
            return Tag.TABLE, self._pairs(value.items())
        if isinstance(value, list | tuple | range):
            return Tag.TABLE, self._pairs(enumerate(value, 1))
        raise ArgumentTypeError("a Torch7 file cannot hold a Python {kind}", kind=type(value).__name__)

    def _pairs(self, pairs: Iterable[tuple[Any, Any]], is_long: bool = False) -> _Parts:
        present = [pair for pair in pairs if pair[1] is not None]
        (self.codec.write_long if is_long else self.codec.write_int)(len(present))
        for key, value in present:
            if key is None or (isinstance(key, float | np.floating) and np.isnan(key)):
                raise FormatError("a table cannot have {key} as a key", key=key)
            yield None, key
            yield key, value

    def _function(self, function: Function) -> _Parts:
        self.codec.write_string(function.bytecode)
        yield "upvalues", function.upvalues

    def _name(self, name: str, version: int) -> None:
        self.codec.write_string(b"V %d" % version)
        self.codec.write_string(name.encode("utf-8", "surrogateescape"))

    def _built_in(self, value: Tensor | Storage | Vec | Hash) -> _Parts:
        if isinstance(value, Tensor):
            self._name(f"torch.{_type_name(array_of(value).dtype)}Tensor", 1)
            yield from self._tensor(value)
        elif isinstance(value, Storage):
            self._name(f"torch.{_type_name(value.buffer.dtype)}Storage", 1)
            self.codec.write_long(len(value.buffer))
            self.codec.write_array(value.buffer)
        elif isinstance(value, Vec):
            self._name("tds.Vec", 0)
            self.codec.write_long(len(value))
            yield from enumerate(value, 1)
        else:
            self._name("tds.Hash", 0)
            yield from self._pairs(value.items(), is_long=True)

    def _tensor(self, x: Tensor) -> _Parts:
        array = array_of(x)
        storage = storage_of(x) if array.size or x._storage is not None else None
        if storage is not None and storage.buffer.dtype != array.dtype:
            storage = Storage(storage.buffer.view(np.uint8)[: _whole_bytes(storage, array)].view(array.dtype))
        shape, strides = (array.shape or (1,), strides_of(x) or (1,)) if array.size else ((), ())
        self.codec.write_int(len(shape))
        for longs in (shape, strides, [offset_of(x) + 1 if array.size else 1]):
            self.codec.write_array(np.array(longs, np.int64))
        yield None, storage

    def _object(self, value: Any, record: Record) -> _Parts:
        name, fields = record.name, record.fields
        self._name(name, record.version)
        if self.write_custom(value):
            return
        if name == GENERATOR:
            self.codec.write_array(array_of(fields["state"]))
        elif name == COUNTER:
            self.codec.write_long(fields["value"])
        else:
            if name == ON_GPU:
                yield None, [fields.get("_type"), fields.get("device")]
            elif name == DATA_PARALLEL and record.version >= 2:
                yield None, fields.get("gpuAssignments", [1])
            yield None, fields[Key.CONTENT] if Key.CONTENT in fields else dict(fields)


def _whole_bytes(storage: Storage, array: Any) -> int:
    return storage.buffer.nbytes - storage.buffer.nbytes % array.itemsize


def _type_name(dtype: np.dtype[Any]) -> str:
    if dtype not in TYPE_NAMES:
        raise FormatError("Torch7 has no {name} tensors", name=dtype.name)
    return TYPE_NAMES[dtype]


def _double(number: Any) -> float:
    if isinstance(number, numbers.Integral) and (abs(int(number)) >= 2**1023 or float(number) != int(number)):
        raise FormatError("a Lua number cannot hold so large an integer exactly; put it in a LongTensor")
    return float(number)
