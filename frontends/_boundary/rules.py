"""What fits a parameter, read from its annotation. A rule decides all that it can from a value's class."""

import enum
import functools
import types
import typing
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeAlias, TypeVar, Union

import numpy as np

from ...core.errors import ArgumentTypeError
from ...core.ops.exchange import borrow, index_list
from ...core.tensor import Tensor
from .dialect import Dialect
from .errors import foreign_operand

UNFIT: Any = object()

Reader: TypeAlias = Callable[[Any], Any]
"""Gives a value as the function wants it, or `UNFIT`."""

_INDEX_ITEMS = {int, slice, types.NoneType, types.EllipsisType}
_LISTS = (list, tuple, range)
_NUMBERS: dict[Any, tuple[type, ...]] = {
    bool: (bool,),
    int: (int,),
    float: (int, float),
    complex: (int, float, complex),
}
_PLAIN_NUMBERS = {"b": bool, "i": int, "u": int, "f": float, "c": complex}


def is_plain_index(tensor: type, items: tuple[Any, ...]) -> bool:
    """Whether an index has only what the core takes as it is: Python's items, and one's own tensors."""
    for item in items:  # noqa: SIM110 (a generator would take longer than the indexing)
        if type(item) not in _INDEX_ITEMS and type(item) is not tensor:
            return False
    return True


def as_is(value: Any) -> Any:
    """The reader for a class whose every value fits. A call never runs it."""
    return value


class Rule(NamedTuple):
    """What a parameter takes. `reader_for(cls)` is None if no value of that class fits."""

    wanted: str
    reader_for: Callable[[type], Reader | None]
    element: "Rule | None" = None  # if it takes a list
    is_choice: bool = False  # whether it takes only certain strings

    def read(self, value: Any) -> Any:
        """The value as the function wants it, or `UNFIT`."""
        reader = self.reader_for(type(value))
        return UNFIT if reader is None else reader(value)


ANYTHING = Rule("anything", lambda cls: as_is)


def instance_of(wanted: str, *classes: Any, reader: Reader = as_is) -> Rule:
    """The rule for instances of these classes."""
    return Rule(wanted, lambda cls: reader if issubclass(cls, classes) else None)


def _number(annotation: type) -> Rule:
    """A bool is no number. NumPy's scalars, and subclasses of Python's, become plain numbers."""

    def reader_for(cls: type) -> Reader | None:
        if issubclass(cls, np.number | np.bool_):
            plain = _PLAIN_NUMBERS.get(np.dtype(cls).kind)
        else:
            plain = next((each for each in _NUMBERS if issubclass(cls, each)), None)
        return None if plain not in _NUMBERS[annotation] else as_is if plain is cls else plain

    return Rule(annotation.__name__, reader_for)


def either(rules: Sequence[Rule]) -> Rule:
    """The rule for a union: the first that takes a value reads it."""

    def reader_for(cls: type) -> Reader | None:
        readers = [reader for rule in rules if (reader := rule.reader_for(cls))]

        def read(value: Any) -> Any:
            return next((each for reader in readers if (each := reader(value)) is not UNFIT), UNFIT)

        return None if not readers else readers[0] if len(readers) == 1 or readers[0] is as_is else read

    wanted = " or ".join(dict.fromkeys(rule.wanted for rule in rules))
    element = next((rule.element for rule in rules if rule.element), None)
    return Rule(wanted, reader_for, element, any(rule.is_choice for rule in rules))


def list_of(element: Rule, template: str) -> Rule:
    """The rule for a list, a tuple or a range. The function gets a list of its own."""
    usual: type | None = None  # the last class that was found to fit as it is

    def read_each(values: Sequence[Any]) -> Any:
        nonlocal usual
        fitted = [element.read(each) for each in values]
        if element.reader_for(type(values[0])) is as_is:
            usual = type(values[0])
        return UNFIT if any(each is UNFIT for each in fitted) else fitted

    def read(values: Sequence[Any]) -> Any:
        for each in values:
            if type(each) is not usual:
                return read_each(values)
        return [*values]

    return instance_of(template.format(element.wanted), *_LISTS, reader=read)._replace(element=element)


def _tuple_of(elements: Sequence[Rule]) -> Rule:
    usual: list[type] | None = None  # the last classes that were found to fit as they are

    def read(values: Sequence[Any]) -> Any:
        nonlocal usual
        classes = [*map(type, values)]
        if classes == usual:
            return tuple(values)
        if len(values) != len(elements):
            return UNFIT
        if all(element.reader_for(cls) is as_is for element, cls in zip(elements, classes)):
            usual = classes
        fitted = tuple([element.read(each) for element, each in zip(elements, values)])
        return UNFIT if any(each is UNFIT for each in fitted) else fitted

    return instance_of(f"({', '.join(each.wanted for each in elements)})", list, tuple, reader=read)


def _one_of(choices: tuple[Any, ...]) -> Rule:
    classes = {type(each) for each in choices}
    rule = instance_of(
        " or ".join(map(repr, choices)),
        *classes,
        *[np.integer] * (int in classes),
        reader=lambda x: UNFIT if x not in choices else int(x) if isinstance(x, np.integer) else x,
    )
    return rule._replace(is_choice=True)


def _repeating(rule: Rule, length: int) -> Rule:
    """For a list of a fixed length, such as a kernel size, for which one int may stand."""

    def reader_for(cls: type) -> Reader | None:
        reader = rule.reader_for(cls)
        return reader if reader is None or issubclass(cls, _LISTS) else lambda value: [int(value)] * length

    return rule._replace(reader_for=reader_for)


def _unchanged(rule: Rule) -> Rule:
    def reader_for(cls: type) -> Reader | None:
        read = rule.reader_for(cls)
        return read if read is None or read is as_is else lambda x: UNFIT if read(x) is UNFIT else x

    return rule._replace(reader_for=reader_for)


def _with_methods(protocol: type) -> Rule:
    """`isinstance` would cost more than a small layer does, and would take a class for its instances."""
    names = [name for name in dir(protocol) if not name.startswith("_")]

    def read(value: Any) -> Any:
        for name in names:
            if not callable(getattr(value, name, None)):
                return UNFIT
        return value

    wanted = f"{protocol.__name__} (an object with a method {' and '.join(names)})"
    return Rule(wanted, lambda cls: None if issubclass(cls, type) else read)


def _file(value: Any) -> Any:
    is_file = any(callable(getattr(value, name, None)) for name in ("read", "write"))
    return value if is_file and not isinstance(value, type) else UNFIT


class Rules(dict[Any, Rule]):
    """One dialect's rule for each annotation.

    In `Annotated`, a `Rule` replaces it, an int repeats it, and `as_is` passes on the caller's own object.
    A string has it read as for a parameter of that name.
    """

    def __init__(self, dialect: Dialect, read_array: Reader | None = None) -> None:
        self.dialect, self._read_array = dialect, read_array

    def for_parameter(self, name: str) -> "Rules":
        """These rules, or for an index or a mask, ones by which a NumPy array does for a tensor."""
        return self._with_arrays.get(name, self)

    @functools.cached_property
    def _with_arrays(self) -> dict[str, "Rules"]:
        positions, mask = (Rules(self.dialect, read) for read in (self._positions, self._mask))
        return {"index": positions, "indices": positions, "mask": mask, "condition": mask}

    def _positions(self, array: np.ndarray) -> Tensor:
        return self._mask(index_list(Tensor, array)._array)

    def _mask(self, array: np.ndarray) -> Tensor:
        """A read-only copy, so that an op which would write its result there says that it cannot."""
        (array := array.copy()).flags.writeable = False
        return borrow(self.dialect.tensor()._dialect, array)

    def __missing__(self, annotation: Any) -> Rule:
        rule = self.dialect.own_rule(annotation) or self._shared(annotation)
        is_tensor = annotation is Self or (isinstance(annotation, type) and issubclass(annotation, Tensor))
        if is_tensor and self._read_array:
            rule = either([rule, instance_of(rule.wanted, np.ndarray, reader=self._read_array)])
        wanted = self.dialect.wording.wanted.get(annotation, rule.wanted)
        self[annotation] = rule._replace(wanted=wanted, reader_for=functools.lru_cache(64)(rule.reader_for))
        return self[annotation]

    def _shared(self, annotation: Any) -> Rule:
        origin, parts = typing.get_origin(annotation), typing.get_args(annotation)
        cls = origin or annotation
        if annotation is Any or annotation is object:
            return ANYTHING
        if annotation is Self or annotation is Tensor:
            return instance_of("Tensor", self.dialect.tensor())
        if isinstance(annotation, TypeVar):
            return self[annotation.__bound__ or object]
        if origin is Annotated and parts[1] is as_is:
            return _unchanged(self[parts[0]])
        if origin is Annotated and isinstance(parts[1], str):
            return self.for_parameter(parts[1])[parts[0]]
        if origin is Annotated:
            return parts[1] if isinstance(parts[1], Rule) else _repeating(self[parts[0]], parts[1])
        if origin is Union or origin is types.UnionType:
            return self._union(parts)
        if origin is Literal:
            return _one_of(parts)
        if origin in (list, Sequence) or (origin is tuple and parts[-1] is ...):
            return list_of(self[parts[0]], self.dialect.wording.list_of)
        if origin is tuple:
            return _tuple_of([self[part] for part in parts])
        if annotation in _NUMBERS:
            return _number(annotation)
        if cls is typing.IO:  # which no file derives from
            return instance_of("a binary file", object, reader=_file)
        if typing.Protocol in cls.__bases__:
            return _with_methods(cls)
        if isinstance(cls, enum.EnumType) and len(cls) <= 4:
            return instance_of(" or ".join(cls.__members__), cls)
        return instance_of("None" if cls is types.NoneType else cls.__name__, cls)

    def _union(self, members: tuple[Any, ...]) -> Rule:
        """Every kind of number together has one name."""
        rule = either([self[member] for member in members])
        return rule._replace(wanted=rule.wanted.replace("bool or int or float or complex", "Scalar"))

    def coerced(self, rule: Rule, value: Any) -> Any:
        """What a rule makes of a value, or else of what the dialect lets that stand for."""
        fitted, coerce = rule.read(value), self.dialect.coerce
        return rule.read(coerce(value)) if fitted is UNFIT and coerce else fitted

    def mismatch(self, parameter: str, rule: Rule, value: Any) -> ArgumentTypeError:
        """The error for a value that a rule has turned down."""
        wording, own = self.dialect.wording, self.dialect.tensor()
        items = value if isinstance(value, list | tuple) else [value]
        template, facts = wording.wrong_type, {"parameter": parameter, "wanted": rule.wanted}
        for item in items:
            if isinstance(item, np.ndarray | Tensor) and not isinstance(item, own):
                advice = foreign_operand(item).describe().removeprefix("got ")
                return ArgumentTypeError(template, **facts, given=advice)
        for place, item in enumerate(items, 1):
            if items is value and rule.element and rule.element.read(item) is UNFIT:
                return ArgumentTypeError(
                    wording.wrong_element,
                    **facts,
                    given=wording.given(item, rule.element.wanted),
                    place=place,
                )
        is_misspelt = rule.is_choice and isinstance(value, str)
        return ArgumentTypeError(
            template, **facts, given=repr(value) if is_misspelt else wording.given(value, rule.wanted)
        )
