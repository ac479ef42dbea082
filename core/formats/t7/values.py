"""What a Torch7 file holds besides numbers, strings, tensors and storages, and how it names each."""

from collections.abc import Iterable
from enum import Enum, IntEnum
from typing import Any

from ... import dtypes
from ...dtypes import DType


class Tag(IntEnum):
    """The number that each value starts with."""

    NIL = 0
    NUMBER = 1
    STRING = 2
    TABLE = 3
    OBJECT = 4
    BOOLEAN = 5
    UNSHARED_FUNCTION = 6
    OLD_FUNCTION = 7
    FUNCTION = 8


TYPE_NAMES: dict[DType, str] = {
    dtypes.uint8: "Byte",
    dtypes.int8: "Char",
    dtypes.int16: "Short",
    dtypes.int32: "Int",
    dtypes.int64: "Long",
    dtypes.float32: "Float",
    dtypes.float64: "Double",
    dtypes.float16: "Half",
}

GENERATOR = "torch.Generator"
COUNTER = "tds.AtomicCounter"
DATA_PARALLEL = "nn.DataParallelTable"
ON_GPU = "nn.GPU"


class Key(Enum):
    """Keys that Python has no value for."""

    TRUE = True
    """`true` in a table that also has the key 1, which Python holds equal to it."""
    FALSE = False
    """`false` in a table that also has the key 0."""
    CONTENT = "content"
    """The only field of an object that wrote some other value in place of a table of fields."""

    def __repr__(self) -> str:
        return str(self)


class List(list[Any]):
    """A table with the keys 1 to n. It hashes by identity, since a table can be a key."""

    __slots__ = ("__weakref__",)
    __hash__ = object.__hash__  # pyright: ignore[reportAssignmentType]


class Table(dict[Any, Any]):
    """Any other table. `table.key` is `table["key"]`, unless dict has a method of that name."""

    __slots__ = ("__weakref__",)
    __hash__ = object.__hash__  # pyright: ignore[reportAssignmentType]

    def __getattr__(self, name: str) -> Any:
        if name not in self or name.startswith("__"):  # a file must not answer for Python's protocols
            raise AttributeError(f"the table has no key {name!r}", name=name, obj=self)
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value

    def __delattr__(self, name: str) -> None:
        self.__getattr__(name)
        del self[name]

    def __dir__(self) -> Iterable[str]:
        return [*super().__dir__(), *(key for key in self if isinstance(key, str) and key.isidentifier())]


class Vec(List):
    """A `tds.Vec`, which is saved as one again."""

    __slots__ = ()


class Hash(Table):
    """A `tds.Hash`, which is saved as one again."""

    __slots__ = ()


class Function:
    """A saved Lua function. Its bytecode is kept only to be written back, and is never run."""

    def __init__(self, bytecode: bytes, tag: Tag = Tag.FUNCTION) -> None:
        self.bytecode, self.tag = bytecode, tag
        self.upvalues: Any = List()

    def __repr__(self) -> str:
        return f"<Lua function of {len(self.bytecode)} bytes>"


class Record:
    """An object of a named class, as the file has it."""

    def __init__(self, name: str, version: int, fields: dict[Any, Any] | None = None) -> None:
        self.name, self.version = name, version
        self.fields = {} if fields is None else fields

    def __repr__(self) -> str:
        return f"<{self.name!r} object>"
