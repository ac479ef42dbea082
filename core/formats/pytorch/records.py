"""What stands for the classes and objects that a pickle names. None is ever imported or made."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..streams import FormatError

_MOST_TEXT = 1 << 24  # modules that hold each other, or one many times over, have endless names
_NAME_COST = 64
_REGISTERS = ("_parameters", "_buffers", "_modules")


@dataclass(frozen=True)
class Global:
    """A class or a function, by its dotted name."""

    name: str

    def __repr__(self) -> str:
        return f"<{self.name[:200]!r}>"


class Record:
    """An object of a class that only the program that saved it has.

    `record.x` and `record["x"]` give its fields and its items, and `vars(record)` is its fields.
    """

    __slots__ = ("__weakref__", "arguments", "class_name", "contents", "fields")

    def __init__(self, class_name: str, arguments: list[Any], fields: dict[Any, Any] | None = None) -> None:
        self.class_name = class_name
        self.arguments = arguments
        """What its class would have been called with."""
        self.fields: dict[Any, Any] = {} if fields is None else fields
        """Its attributes. Any other kind of state is the one field "state"."""
        self.contents: Any = None
        """Its items, if its class is a kind of dict or list."""

    @property
    def __dict__(self) -> dict[Any, Any]:  # pyright: ignore[reportIncompatibleVariableOverride]
        return self.fields

    def __getattr__(self, name: str) -> Any:
        if name not in self.__slots__ and not name.startswith("__"):  # a file must not answer for protocols
            for place in (self.fields, self.contents, *map(self.fields.get, _REGISTERS)):
                if type(place) is dict and name in place:
                    return place[name]
        raise AttributeError(f"the record has no field {name!r}")

    def __getitem__(self, key: Any) -> Any:
        return self.fields[key] if self.contents is None else self.contents[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.fields if self.contents is None else self.contents)

    def __repr__(self) -> str:
        return f"<{self.class_name[:200]!r} record>"

    def state_dict(self) -> dict[str, Any]:
        """What a module's own `state_dict()` gives, unless its class changes that method."""
        if not is_module(self):
            raise FormatError("a {name!r} is not a module", name=self.class_name[:200])
        state, text = {}, 0
        waiting: list[tuple[str, Any]] = [("", self)]
        while waiting:
            prefix, value = waiting.pop()
            if not is_module(value):
                state[prefix[:-1]] = value
                continue
            parts = module_parts(value)[0]
            text += sum(_NAME_COST + len(prefix) + len(name) for name, _ in parts)
            if text > _MOST_TEXT:
                raise FormatError("the modules contain each other")
            waiting += [(f"{prefix}{name}.", part) for name, part in reversed(parts)]
        return state


def is_module(value: Any) -> bool:
    """Whether a value stands for a `torch.nn.Module`."""
    return isinstance(value, Record) and all(type(value.fields.get(name)) is dict for name in _REGISTERS)


def module_parts(module: Record) -> tuple[list[tuple[str, Any]], list[tuple[Any, Any]]]:
    """The parameters, buffers and children that make up a module's state, and its other attributes."""
    fields, state = module.fields, []
    others = [(name, value) for name, value in fields.items() if name not in _REGISTERS]
    passing = fields.get("_non_persistent_buffers_set")
    for register in _REGISTERS:
        for name, value in fields[register].items():
            is_passing = register == "_buffers" and type(passing) is set and name in passing
            if value is not None:
                (others if is_passing or type(name) is not str else state).append((name, value))
    return state, others
