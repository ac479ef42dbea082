"""Reading the values in a Torch7 file, to any depth of nesting."""

import math
import re
from collections.abc import Generator
from types import GeneratorType
from typing import Any, TypeAlias

from ... import dtypes
from ...dtypes import DType
from ...errors import BoundsError, ShapeError, StorageError
from ...storage import MAX_RANK, Storage, allocate, window
from ...tensor import Tensor, from_array, on_storage
from ..streams import FormatError, damaged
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
    List,
    Record,
    Table,
    Tag,
    Vec,
)

_Steps: TypeAlias = Generator[Any, Any, Any]
"""Reads one value. It yields the steps of each value inside it, and is sent what they return."""

_PREFIXES = {
    f"torch.{device}{name}": dtype for dtype, name in TYPE_NAMES.items() for device in ("", "Cuda")
} | {"torch.Cuda": dtypes.float32, "torch.Cl": dtypes.float32}
_TENSORS = {f"{prefix}Tensor": dtype for prefix, dtype in _PREFIXES.items()}
_STORAGES = {f"{prefix}Storage": dtype for prefix, dtype in _PREFIXES.items()}
_GENERATOR_BYTES = 5048
_VERSION = re.compile(rb"V (\d{1,9})")
_NIL, _NUMBER, _STRING, _TABLE, _OBJECT, _BOOLEAN, _UNSHARED_FUNCTION, _, _LAST_TAG = map(int, Tag)


class _Draft:
    """A table as read. Only its last key settles whether it is a list, and it may be met again sooner."""

    __slots__ = ("keys", "table", "values")

    def __init__(self, table: Any = None) -> None:
        self.keys: list[Any] = []
        self.values: list[Any] = []
        self.table = table

    def is_list(self) -> bool:
        count = len(self.keys)
        is_in_range = all(type(key) is int and 1 <= key <= count for key in self.keys)
        return is_in_range and 0 < count == len(set(self.keys))

    def fill(self) -> None:
        values = map(_final, self.values)
        if isinstance(self.table, Vec):
            self.table += values
        elif isinstance(self.table, list):
            self.table += self.keys
            for key, value in zip(self.keys, values):
                self.table[key - 1] = value
        else:
            taken = {key for key in self.keys if type(key) in (int, float) and key in (0, 1)}
            keys = (Key(key) if type(key) is bool and key in taken else _final(key) for key in self.keys)
            self.table.update(zip(keys, values))
        self.keys, self.values = [], []


def _final(value: Any) -> Any:
    if type(value) is not _Draft:
        return value
    if value.table is None:  # still open, and wanted by a class that reads itself
        value.table = Table()
    return value.table


class Reader:
    """Reads one value after another, which may share parts. A dialect overrides how objects are made."""

    def __init__(self, cls: type[Tensor], codec: Codec) -> None:
        self.cls, self.codec = cls, codec
        self.is_referenced = True
        self.largest_long = -1
        """The largest size, stride or offset so far, taken as unsigned; -1 if there has been none."""
        self._seen: dict[int, tuple[int, Any]] = {}
        self._drafts: list[_Draft] = []
        self._contents: list[tuple[Any, Any]] = []
        self._objects: list[tuple[Any, int]] = []
        self._depth = 0

    def text(self, raw: bytes) -> Any:
        """A string. Bytes that are not UTF-8 become lone surrogates, which the writer turns back."""
        return raw.decode("utf-8", "surrogateescape")

    def new_storage(self, storage: Storage) -> Any:
        """The value that stands for a storage."""
        return storage

    def storage_in(self, value: Any) -> Storage | None:
        """The inverse of `new_storage`; None for any other value."""
        return value if isinstance(value, Storage) else None

    def new_function(self, bytecode: bytes, tag: Tag) -> Function:
        """The value that stands for a function."""
        return Function(bytecode, tag)

    def new_object(self, name: str, version: int) -> Any:
        """An object with no fields yet."""
        return Record(name, version)

    def read_custom(self, value: Any, version: int) -> bool:
        """Read an object whose class has a layout of its own, and say whether it has."""
        return False

    def set_fields(self, value: Any, fields: dict[Any, Any]) -> None:
        """Give an object its fields. The objects among them may still lack theirs."""
        value.fields = fields

    def finish(self, value: Any, version: int) -> None:
        """Called for each object, inner ones first, once all have their fields."""

    def read(self) -> Any:
        """The next value."""
        return self._complete(self._begin)

    def read_tensor(self, dtype: DType) -> Any:
        """A tensor with no class name before it."""
        return self._complete(lambda: self._tensor(dtype))

    def _complete(self, begin: Any) -> Any:
        known = len(self._seen)
        self._depth += 1
        try:
            value = _run(begin())
            self._settle()
            if self._depth == 1:
                for each, version in self._objects:
                    self.finish(each, version)
            return _final(value)
        except BaseException:
            while len(self._seen) > known:
                self._seen.popitem()
            raise
        finally:
            self._depth -= 1
            if not self._depth:
                self._drafts, self._contents, self._objects = [], [], []

    def _settle(self) -> None:
        """Turn the drafts into lists and dicts, and hand them to the objects that they belong to."""
        drafts, contents, self._drafts, self._contents = self._drafts, self._contents, [], []
        # An object's empty tables, such as `modules`, are mostly lists. Others are mostly options or state.
        holders = {content for _, content in contents if type(content) is _Draft}
        fields = {field for holder in holders for field in holder.values if type(field) is _Draft}
        for draft in drafts:
            if draft.table is None:
                draft.table = List() if draft.is_list() or (not draft.keys and draft in fields) else Table()
        for draft in drafts:
            draft.fill()
        for owner, content in contents:
            if isinstance(owner, Function):
                owner.upvalues = _final(content)
            else:
                self.set_fields(owner, _fields(_final(content)))

    def _begin(self) -> Any:
        """The next value, or else the steps that read it."""
        codec = self.codec
        tag = codec.read_int()
        if tag == _NUMBER:
            return _number(codec.read_double())
        if tag == _STRING:
            return self.text(codec.read_string())
        if tag == _BOOLEAN:
            return codec.read_int() == 1
        if tag == _NIL:
            return None
        if not _NIL < tag <= _LAST_TAG:
            raise damaged("a value is of no known type")
        index = None if tag == _UNSHARED_FUNCTION else codec.read_int()
        if not self.is_referenced:
            index = None
        if index in self._seen:
            if self._seen[index][0] != tag:
                raise damaged("two values have the same number")
            return self._seen[index][1]
        if tag == _TABLE:
            return self._pairs(self._noted(index, tag, _Draft()), codec.read_int())
        return self._object(index) if tag == _OBJECT else self._function(index, Tag(tag))

    def _noted(self, index: int | None, tag: int, value: Any) -> Any:
        if index is not None:
            self._seen[index] = tag, value
        return value

    def _long(self) -> int:
        value = self.codec.read_long()
        self.largest_long = max(self.largest_long, value % 2**64)
        return value

    def _pairs(self, draft: _Draft, count: int) -> _Steps:
        self.codec.require(count, dtypes.int32)
        keys, values = [], []
        for _ in range(count):
            if type(key := self._begin()) is GeneratorType:
                key = yield key
            if key is None or (type(key) is float and math.isnan(key)):
                raise damaged("a table has nil or NaN as a key")
            if type(value := self._begin()) is GeneratorType:
                value = yield value
            if value is not None:
                keys.append(key)
                values.append(value)
        draft.keys, draft.values = keys, values
        self._drafts.append(draft)
        return draft

    def _vec(self, draft: _Draft, count: int) -> _Steps:
        self.codec.require(count, dtypes.int32)
        for _ in range(count):
            draft.values.append((yield self._begin()))
        self._drafts.append(draft)
        return draft

    def _function(self, index: int | None, tag: Tag) -> _Steps:
        function = self._noted(index, tag, self.new_function(self.codec.read_string(), tag))
        upvalues = yield self._begin()
        self._contents.append((function, upvalues))
        return function

    def _object(self, index: int | None) -> _Steps:
        raw, version = self.codec.read_string(), 0
        if stated := _VERSION.fullmatch(raw):  # the oldest files start with the name
            raw, version = self.codec.read_string(), int(stated[1])
        name = raw.decode("utf-8", "surrogateescape")
        if name in _STORAGES:
            return self._noted(index, _OBJECT, self._storage(name))
        if name in _TENSORS:
            return self._noted(index, _OBJECT, (yield self._tensor(_TENSORS[name])))
        if name == "tds.Vec":
            return (yield self._vec(self._noted(index, _OBJECT, _Draft(Vec())), self._long()))
        if name in ("tds.Hash", "tds_hash"):
            return (yield self._pairs(self._noted(index, _OBJECT, _Draft(Hash())), self._long()))
        value = self._noted(index, _OBJECT, self.new_object(name, version))
        if not self.read_custom(value, version):
            content = yield self._content(name, version)
            self._contents.append((value, content))
        self._objects.append((value, version))
        return value

    def _content(self, name: str, version: int) -> _Steps:
        if name == GENERATOR:
            if self.codec.long_size != 8:
                raise FormatError("it holds a random generator from a 32-bit machine, which is not supported")
            return Table(state=from_array(self.cls, self.codec.read_array(_GENERATOR_BYTES, dtypes.uint8)))
        if name == COUNTER:
            return Table(value=self._long())
        content = yield self._begin()
        # These two start with a list of devices, which their fields repeat.
        is_list = type(content) is _Draft and content.is_list()
        if name == ON_GPU or (name == DATA_PARALLEL and (version >= 2 or is_list)):
            content = yield self._begin()
        return content

    def _storage(self, name: str) -> Any:
        count, dtype = self._long(), _STORAGES[name]
        if name == "torch.CudaHalfStorage" and not self.codec.is_binary:  # cutorch writes these as bytes
            return self.new_storage(Storage(self.codec.read_array(2 * count, dtypes.uint8).view(dtype)))
        return self.new_storage(Storage(self.codec.read_array(count, dtype)))

    def _tensor(self, dtype: DType) -> _Steps:
        rank = self.codec.read_int()
        if not 0 <= rank <= MAX_RANK:
            raise damaged(f"a tensor does not have 0 to {MAX_RANK} dimensions")
        *layout, offset = [self._long() for _ in range(2 * rank + 1)]
        shape, strides = layout[:rank], layout[rank:]
        if offset < 1 or min(layout, default=0) < 0:
            raise damaged("a tensor's size, stride or offset is out of range")
        if not rank or 0 in shape:
            shape, strides = [0], [1]
        value = yield self._begin()
        if value is None and shape == [0]:
            return from_array(self.cls, allocate(shape, dtype))
        storage = self.storage_in(value)
        if storage is None or storage.buffer.dtype != dtype:
            raise damaged("a tensor has no storage of its type")
        try:
            return on_storage(self.cls, storage, window(storage.buffer, dtype, offset - 1, shape, strides))
        except (BoundsError, ShapeError, StorageError):
            raise damaged("a tensor reaches outside its storage") from None


def _run(value: Any) -> Any:
    """Take the steps, if `value` is steps, on a stack that is not Python's."""
    stack: list[_Steps] = []
    while True:
        if type(value) is GeneratorType:
            stack.append(value)
            value = None
        elif not stack:
            return value
        try:
            value = stack[-1].send(value)
        except StopIteration as done:
            stack.pop()
            value = done.value


def _number(value: float) -> float:
    """Lua has one number type. Whole numbers become ints, so that they can be used as counts."""
    is_whole = value.is_integer() and abs(value) <= 2**53 and (value or math.copysign(1, value) > 0)
    return int(value) if is_whole else value


def _fields(content: Any) -> dict[Any, Any]:
    if type(content) is List:
        return dict(enumerate(content, 1))
    return content if type(content) is Table else {Key.CONTENT: content}
