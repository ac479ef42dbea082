"""A pickle reader that can build only data.

It is a small stack machine, and imports nothing: a name in the file is looked up in a table of the
caller's, and calling any other gives an inert record. Python's own unpickler is no use here even when
restricted, as a file can make it allocate any amount of memory or overflow the C stack.
"""

import pickletools
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ..streams import FormatError, Stream, damaged
from .records import Global, Record

_ATOMS = (type(None), bool, int, float, str)
_KEYS = (*_ATOMS, complex, bytes, frozenset, Global, Record)
_LONGEST_KEY = 64
_LONGEST_NAME = 1000
_CONSTANTS = {"NONE": None, "NEWTRUE": True, "NEWFALSE": False}
_LITERALS = frozenset(
    {"INT", "BININT", "BININT1", "BININT2", "LONG", "LONG1", "LONG4", "FLOAT", "BINFLOAT"}
    | {"UNICODE", "BINUNICODE", "SHORT_BINUNICODE", "BINUNICODE8", "STRING"}
    | {"BINBYTES", "SHORT_BINBYTES", "BINBYTES8", "BYTEARRAY8"}
)
_SHORT_SEQUENCES = {"EMPTY_LIST": 0, "EMPTY_TUPLE": 0, "TUPLE1": 1, "TUPLE2": 2, "TUPLE3": 3}


@dataclass(frozen=True)
class Vocabulary:
    """What a pickle may refer to."""

    find: Callable[[str], Any]  # a dotted name's meaning
    functions: Mapping[str, Callable[..., Any]]  # what calling a `Global` does, if not make a record
    persistent: Callable[[Any], Any]  # the object for a persistent id
    set_state: Callable[[Any, Any], Any]  # gives an object its pickled state, or returns what replaces it


def is_key(value: object) -> bool:
    """Whether a dict that is saved may have this key: a number, a string, None or a short tuple of those."""
    parts = value if type(value) is tuple else (value,)
    return len(parts) <= _LONGEST_KEY and all(type(part) in _ATOMS for part in parts)


def as_key(value: Any) -> Any:
    """An unpickled value as a key. One that has no hash of ours, such as a tensor, is put in a record."""
    room = _LONGEST_KEY + 1

    def frozen(part: Any) -> Any:
        nonlocal room
        if (room := room - 1) < 0:
            raise FormatError("a dict in it has a key of more than {most} parts", most=_LONGEST_KEY)
        if type(part) is list:
            return tuple(map(frozen, part))
        if type(part) is frozenset and any(type(each) in (tuple, frozenset) for each in part):
            return Record("key", [part])  # comparing nested sets recurses
        return part if type(part) in _KEYS else Record("key", [part])

    return value if type(value) is str else frozen(value)


def set_items(target: Any, pairs: Any) -> dict[Any, Any]:
    """Add unpickled keys and values to a dict, and return it."""
    if type(target) is not dict:
        raise damaged("items are set on something that is not a dict")
    for key, value in pairs:
        target[as_key(key)] = value
    return target


def _pairs(items: list[Any]) -> Iterator[tuple[Any, Any]]:
    return zip(items[::2], items[1::2], strict=True)


class _Machine:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.stack: list[Any] = []
        self.marked: list[list[Any]] = []
        self.memo: dict[int, Any] = {}
        self.replaced: dict[int, tuple[Any, Any]] = {}  # by id: a blank object, and what its state made of it

    def pop(self, count: int) -> list[Any]:
        return [self.stack.pop() for _ in range(count)][::-1]

    def pop_to_mark(self) -> list[Any]:
        items, self.stack = self.stack, self.marked.pop()
        return items

    def container(self, kind: type) -> Any:
        """Where the items of the topmost value go."""
        target = self.stack[-1]
        if isinstance(target, Record) and target.contents is None:
            target.contents = kind()
        return target.contents if isinstance(target, Record) else target

    def step(self, opcode: str, argument: Any) -> None:
        match opcode:
            case "BINPUT" | "LONG_BINPUT" | "PUT":
                self.memo[argument] = self.stack[-1]
            case "MEMOIZE":
                self.memo[len(self.memo)] = self.stack[-1]
            case "MARK":
                self.marked.append(self.stack)
                self.stack = []
            case "APPEND" | "APPENDS":
                items = self.pop(1) if opcode == "APPEND" else self.pop_to_mark()
                list.extend(self.container(list), items)
            case "SETITEM" | "SETITEMS":
                items = self.pop(2) if opcode == "SETITEM" else self.pop_to_mark()
                set_items(self.container(dict), _pairs(items))
            case "ADDITEMS":
                items = self.pop_to_mark()
                set.update(self.stack[-1], map(as_key, items))
            case "BUILD":
                state, target = self.stack.pop(), self.stack[-1]
                if (successor := self.vocabulary.set_state(target, state)) is not None:
                    self.stack[-1], self.replaced[id(target)] = successor, (target, successor)
            case "POP" if self.stack:
                self.stack.pop()
            case "POP" | "POP_MARK":
                self.pop_to_mark()
            case "PROTO" | "FRAME":
                pass
            case _:
                value = self.value(opcode, argument)
                self.stack.append(value)

    def value(self, opcode: str, argument: Any) -> Any:
        if opcode in _LITERALS:
            return argument
        if opcode in _CONSTANTS:
            return _CONSTANTS[opcode]
        if opcode in _SHORT_SEQUENCES:
            return self.pop(_SHORT_SEQUENCES[opcode])
        match opcode:
            case "BINGET" | "LONG_BINGET" | "GET":
                value = self.memo[argument]
                return self.replaced.get(id(value), (None, value))[1]
            case "TUPLE" | "LIST":
                return self.pop_to_mark()
            case "EMPTY_DICT":
                return {}
            case "DICT":
                return set_items({}, _pairs(self.pop_to_mark()))
            case "EMPTY_SET":
                return set()
            case "FROZENSET":
                return frozenset(map(as_key, self.pop_to_mark()))
            case "READONLY_BUFFER":
                return self.stack.pop()
            case "BINSTRING" | "SHORT_BINSTRING":  # Python 2's str, which pickletools reads as Latin-1
                return argument.encode("latin-1").decode(errors="surrogateescape")
            case "GLOBAL":
                return self.find(argument.split(" "))
            case "STACK_GLOBAL":
                return self.find(self.pop(2))
            case "BINPERSID":
                return self.vocabulary.persistent(self.stack.pop())
            case "REDUCE" | "NEWOBJ":
                return self.call(*self.pop(2))
            case "NEWOBJ_EX":
                cls, arguments, keywords = self.pop(3)
                return self.call(cls, [arguments, keywords] if keywords != {} else arguments)
            case "INST":
                return self.call(self.find(argument.split(" ")), self.pop_to_mark())
            case "OBJ":
                cls, *arguments = self.pop_to_mark()
                return self.call(cls, arguments)
        raise FormatError("its pickle uses the instruction {opcode}, which is not supported", opcode=opcode)

    def find(self, parts: list[Any]) -> Any:
        if sum(map(len, parts)) > _LONGEST_NAME:
            raise damaged(f"a class's name has more than {_LONGEST_NAME:,} characters")
        return self.vocabulary.find(".".join(parts))

    def call(self, function: Any, arguments: Any) -> Any:
        if hasattr(type(function), "takes_bare_value"):  # as TorchScript pickles an enum's member
            return function(arguments)
        if type(arguments) is not list:
            raise damaged("a call's arguments are not a tuple")
        if isinstance(function, Record):  # such as a class's method, which is pickled as a call of getattr
            return Record(function.class_name, [function, arguments])
        if not isinstance(function, Global):
            raise TypeError
        if function.name in self.vocabulary.functions:
            return self.vocabulary.functions[function.name](*arguments)
        return Record(function.name, arguments)


def _instructions(stream: Any) -> Iterator[tuple[str, Any]]:
    try:
        for opcode, argument, _ in pickletools.genops(stream):
            yield opcode.name, argument
    except (ValueError, DeprecationWarning):  # the warning is for a bad escape, where warnings are errors
        raise damaged("its pickle is garbled") if stream.remaining else EOFError from None


def unpickle(stream: Stream, vocabulary: Vocabulary) -> Any:
    """The next pickle in a stream. Tuples become lists, except as keys."""
    machine = _Machine(vocabulary)
    for opcode, argument in _instructions(stream):
        try:
            if opcode == "STOP":
                return machine.stack.pop()
            machine.step(opcode, argument)
        except (LookupError, TypeError, ValueError, OverflowError):
            raise damaged(f"its pickle gives {opcode} the wrong operands") from None
