"""Between an archive's pickled data and the interpreter's values. The declared types say what a list is."""

from typing import Any

from ...core.formats.pytorch.script import Instance, Tagged
from ...core.formats.streams import damaged
from ...core.tensor import Tensor
from .program import ANY, Class, Program, Type
from .values import Key, Member, Object, as_key, kind_of

_ATOMS = (type(None), bool, int, float, complex, str, Tensor)


def _state_type(cls: Class) -> Type:
    return [ANY, *cls.methods["__setstate__"].types.values()][-1]


class Restorer:
    """Makes values of pickled data. Whatever else a pickle can name is refused, and none of the code runs."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.waiting: list[Object] = []  # those that need their `__setstate__`, innermost first
        self._made: dict[int, Any] = {}

    def value(self, data: Any, declared: Type = ANY) -> Any:
        """The value for some data. What is shared stays shared."""
        if isinstance(data, _ATOMS):
            return data
        if id(data) in self._made:
            return self._made[id(data)]
        if isinstance(data, Instance):
            return self._instance(data)
        if not isinstance(data, list | tuple | dict):
            raise damaged(f"an attribute is a {kind_of(data)}")
        actual, parts = self.program.parts_of(declared, data)
        items = [self.value(*pair) for pair in zip(data.values() if isinstance(data, dict) else data, parts)]
        if isinstance(data, dict):
            items = dict(zip(map(as_key, data), items))
        self._made[id(data)] = tuple(items) if actual.name == "Tuple" and type(items) is list else items
        return self._made[id(data)]

    def _instance(self, data: Instance) -> Object | Member:
        cls = self.program.find(data.cls)
        if not isinstance(cls, Class):
            raise damaged(f"{data.cls} is not a class")
        if data.is_enum:
            for member in cls.members.values():
                if isinstance(data.state, Key) and member.value == data.state:
                    return member
            raise damaged(f"an object of {data.cls} has no state")
        made = Object(cls)
        if "__setstate__" in cls.methods:
            made.saved_state = [self.value(data.state, _state_type(cls))]
            self.waiting.append(made)
        elif type(data.state) is dict and all(type(name) is str for name in data.state):
            made.attributes = {key: self.value(x, cls.types.get(key, ANY)) for key, x in data.state.items()}
        else:
            raise damaged(f"an object of {data.cls} has no attributes")
        self._made[id(data)] = made  # only now, so that an object inside itself is nested too deeply
        return made


class Saver:
    """Makes data to pickle of values."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._made: dict[int, tuple[Any, Any]] = {}  # holds each value, so that its id stays its own

    def data(self, value: Any, declared: Type = ANY) -> Any:
        """The data for a value. An object with `__getstate__` runs it."""
        if id(value) not in self._made:
            self._made[id(value)] = value, self._data(value, declared)
        return self._made[id(value)][1]

    def _data(self, value: Any, declared: Type) -> Any:
        if isinstance(value, Member):
            return Instance(value.cls, value.value, is_enum=True)
        if isinstance(value, Object):
            cls = value.cls
            if "__setstate__" in cls.methods:
                (state,) = value.saved_state or [cls.methods["__getstate__"].run([value])]
                return Instance(cls.name, self.data(state, _state_type(cls)))
            names = [name for name in cls.types if name in value.attributes]
            return Instance(
                cls.name, {name: self.data(value.attributes[name], cls.types[name]) for name in names}
            )
        if not isinstance(value, list | tuple | dict):
            return value
        actual, parts = self.program.parts_of(declared, value)
        items = [
            self.data(*pair) for pair in zip(value.values() if isinstance(value, dict) else value, parts)
        ]
        if isinstance(value, tuple):
            return tuple(items)
        container = dict(zip(value, items)) if isinstance(value, dict) else items
        return container if actual == ANY else Tagged(container, str(actual))
