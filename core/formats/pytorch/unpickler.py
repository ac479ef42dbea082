"""A pickle reader that can build only data.

It is a small stack machine, and imports nothing: a name in the file is looked up in a table of the
caller's. Python's own unpickler is no use here even when restricted, as a file can make it allocate
any amount of memory or overflow the C stack.
"""

import pickletools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ..streams import FormatError, Stream, damaged

_ATOMS = (type(None), bool, int, float, str)
_LONGEST_KEY = 64
_CONSTANTS = {"NONE": None, "NEWTRUE": True, "NEWFALSE": False}
_LITERALS = frozenset(
    {"INT", "BININT", "BININT1", "BININT2", "LONG", "LONG1", "LONG4", "FLOAT", "BINFLOAT"}
    | {"UNICODE", "BINUNICODE", "SHORT_BINUNICODE", "BINUNICODE8"}
)
_SHORT_SEQUENCES = {"EMPTY_LIST": 0, "EMPTY_TUPLE": 0, "TUPLE1": 1, "TUPLE2": 2, "TUPLE3": 3}


@dataclass(frozen=True)
class Vocabulary:
    """What a pickle may refer to. Each function refuses what it does not know."""

    find: Callable[[str], Any]  # a dotted name's meaning; only what this gives can be called
    persistent: Callable[[Any], Any]  # the object for a persistent id
    set_state: Callable[[Any, Any], None]  # gives an object its pickled state


def is_key(value: object) -> bool:
    """Whether a dict in a file may have this key: a number, a string, None or a short tuple of those."""
    parts = value if type(value) is tuple else (value,)
    return len(parts) <= _LONGEST_KEY and all(map(is_atom, parts))


def is_atom(value: object) -> bool:
    """Whether this is None, a bool, an int, a float or a string."""
    return type(value) in _ATOMS


def set_items(target: Any, pairs: Any) -> dict[Any, Any]:
    """Add unpickled keys and values to a dict, and return it."""
    if type(target) is not dict:
        raise damaged("items are set on something that is not a dict")
    for key, value in pairs:
        key = tuple(key) if type(key) is list else key
        if not is_key(key):
            raise FormatError("a dict in it has a key that is not a number, a string or a short tuple")
        target[key] = value
    return target


class _Machine:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.stack: list[Any] = []
        self.marked: list[list[Any]] = []
        self.memo: dict[int, Any] = {}

    def pop(self, count: int) -> list[Any]:
        return [self.stack.pop() for _ in range(count)][::-1]

    def pop_to_mark(self) -> list[Any]:
        items, self.stack = self.stack, self.marked.pop()
        return items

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
                list.extend(self.stack[-1], items)
            case "SETITEM" | "SETITEMS":
                items = self.pop(2) if opcode == "SETITEM" else self.pop_to_mark()
                set_items(self.stack[-1], zip(items[::2], items[1::2], strict=True))
            case "BUILD":
                state = self.stack.pop()
                self.vocabulary.set_state(self.stack[-1], state)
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
                return self.memo[argument]
            case "TUPLE" | "LIST":
                return self.pop_to_mark()
            case "EMPTY_DICT":
                return {}
            case "BINSTRING" | "SHORT_BINSTRING":  # Python 2's str, which pickletools reads as Latin-1
                return argument.encode("latin-1").decode()
            case "GLOBAL":
                return self.vocabulary.find(argument.replace(" ", "."))
            case "STACK_GLOBAL":
                return self.vocabulary.find(".".join(self.pop(2)))
            case "BINPERSID":
                return self.vocabulary.persistent(self.stack.pop())
            case "REDUCE" | "NEWOBJ":
                function, arguments = self.pop(2)
                if hasattr(function, "takes_bare_value"):  # as TorchScript pickles an enum's member
                    return function(arguments)
                if type(arguments) is not list:
                    raise damaged("a call's arguments are not a tuple")
                return function(*arguments)
        raise FormatError("its pickle uses the instruction {opcode}, which is not supported", opcode=opcode)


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
        except (LookupError, TypeError, ValueError):
            raise damaged(f"its pickle gives {opcode} the wrong operands") from None
