"""Calling a Torch7 function: choosing a form once for each combination of classes and element types."""

import functools
import inspect
import operator
import re
import typing
from collections.abc import Callable, Iterator, Sequence
from inspect import Parameter
from itertools import combinations
from types import MethodType, NoneType, SimpleNamespace
from typing import Any, NamedTuple, NoReturn

from ...core.dtypes import DType
from ...core.errors import ArgumentTypeError, DTypeError
from ...core.planning import planned
from .._boundary import FAILURES, as_is, foreign_operand
from . import _kinds
from ._base import Tensor, described, is_foreign, not_whole, paired, store, tensor_class
from ._dialect import translate
from ._kinds import SAME_TYPE, Tag, kind_of
from ._storage import Storage, read_longs
from ._types import Default, named, tensor_name

REQUIRED: Any = Parameter.empty
_ABSENT: Any = object()

own_class: type = Tensor
"""The class of every tensor, once `_tensor` has defined it. Every call reads it."""

Deliver = Callable[[Tensor, Tensor], Tensor]
_Route = Callable[..., Any]
"""What to call with arguments of certain kinds, keywords last: if they need no work, the body itself."""


class Slot(NamedTuple):
    """A parameter in a form."""

    name: str
    hint: Any
    default: Any = REQUIRED
    is_rest: bool = False  # whether it is `*sizes`

    def shown(self, with_type: bool) -> str:
        text = f"{'*' * self.is_rest}{self.name}: {_spelled(self.hint)}" if with_type else self.name
        return text if self.default is REQUIRED else f"[{text}]"


class Form(NamedTuple):
    """One way to call a function."""

    slots: list[Slot]
    result: Any

    def readings(self, count: int, keywords: Sequence[str]) -> Iterator[list[Slot]]:
        """Each way to give slots to `count` arguments and the keywords. Earlier optional ones come first."""
        by_name = [slot for name in keywords for slot in self.slots if slot.name == name]
        slots = [slot for slot in self.slots if slot.name not in keywords]
        optional = [slot.name for slot in slots if slot.default is not REQUIRED]
        for size in range(len(optional) + 1 if len(by_name) == len(keywords) else 0):
            for chosen in combinations(optional, size):
                taken = [slot for slot in slots if slot.default is REQUIRED or slot.name in chosen]
                if taken and taken[-1].is_rest:
                    taken += taken[-1:] * (count - len(taken))
                if len(taken) == count:
                    yield taken + by_name


_Given = list[tuple[Slot, _kinds.Kind, int]]
"""Each argument's slot, kind and place."""


def _types_in(given: _Given, tags: Sequence[Tag]) -> set[Any]:
    return {tags[at] for _, kind, at in given if kind is SAME_TYPE}


def _spelled(hint: Any) -> str:
    if not isinstance(hint, str):
        hint = re.sub(r"[\w.]+\.(?=\w)", "", inspect.formatannotation(_kinds.stripped(hint)))
    return hint.removesuffix(" | None")


class Routine(NamedTuple):
    """A body and its forms. It stands between the public function and the body for `inspect`."""

    body: Any
    forms: list[Form]
    types: frozenset[DType]
    deliver: Deliver = store
    op: Any = None  # the first argument of a family's body
    direct: Any = None  # what the body calls when it has only operands: `direct(x, [y or value], [x])`

    def evaluated(self, hint: Any) -> Any:
        return _evaluated(hint, self.body) if isinstance(hint, str) else hint

    @property
    def usage(self) -> list[str]:
        return [f"({', '.join(each.shown(False) for each in slots)})" for slots, _ in self.forms]

    @property
    def __wrapped__(self) -> Any:
        return self.body

    @property
    def __signature__(self) -> inspect.Signature:
        """The first form. Python can only show an optional parameter before a required one as a keyword."""
        (slots, result), parameters = self.forms[0], []
        for at, (name, hint, default, is_rest) in enumerate(slots):
            is_early = default is not REQUIRED and any(each.default is REQUIRED for each in slots[at:])
            kind = Parameter.KEYWORD_ONLY if is_early else Parameter.POSITIONAL_OR_KEYWORD
            annotation = _kinds.stripped(self.evaluated(hint))
            annotation = annotation | None if default is None else annotation
            kind = Parameter.VAR_POSITIONAL if is_rest else kind
            parameters.append(Parameter(name, kind, default=default, annotation=annotation))
        parameters.sort(key=lambda each: each.kind)
        return inspect.Signature(parameters, return_annotation=_kinds.stripped(self.evaluated(result)))

    def _fitting(self, tags: Sequence[Tag], count: int, keywords: dict[str, int]) -> _Given | None:
        """The first reading that fits `count` arguments, and the keywords at their places."""
        places = [*range(count), *keywords.values()]
        for form in self.forms:
            for slots in form.readings(count, [*keywords]):
                given = [(slot, kind_of(self.evaluated(slot.hint)), at) for slot, at in zip(slots, places)]
                if len(_types_in(given, tags)) < 2 and all(kind.accepts(tags[at]) for _, kind, at in given):
                    return given
        return None

    def route(self, name: str, tags: Sequence[Tag], keywords: Sequence[str]) -> _Route:
        """The route for arguments with these tags, of which the last are the keywords'."""
        count = len(tags) - len(keywords)
        by_keyword = {each: at for at, each in enumerate(keywords, count) if tags[at] is not NoneType}
        while count and tags[count - 1] is NoneType:  # a trailing nil is no argument
            count -= 1
        by_type = planned(lambda dtype: self._typed_route(given or [], tags, dtype))
        if (given := self._fitting(tags, count, by_keyword)) is not None:
            types = _types_in(given, tags)
            return by_type[types.pop()] if types else lambda *values: by_type[Default.dtype](*values)
        if count and tags[count - 1] is str and "dtype" in self.body.__annotations__:
            given = self._fitting(tags, count - 1, by_keyword)
            if given is not None and not _types_in(given, tags):
                return lambda *values: by_type[named(values[count - 1])](*values)
        return lambda *values: self._refuse(name, values, keywords)

    def _typed_route(self, given: _Given, tags: Sequence[Tag], dtype: DType) -> _Route:
        if dtype not in self.types:
            raise DTypeError("{type} does not implement this function", type=tensor_name(dtype))
        places = {slot.name: at for slot, _, at in given}
        if "res" in places:
            places.setdefault("x", places["res"])  # in place
        readers = {at: kind.reader(tags[at], dtype) for _, kind, at in given}
        if self.direct and (route := _straight(self.direct, places, readers, len(tags))):
            return route
        body = target = self.body if self.op is None else MethodType(self.body, self.op)
        parameters, order, constants = inspect.signature(body).parameters, [], []
        for name, parameter in parameters.items():
            if parameter.kind is parameter.VAR_POSITIONAL:
                sizes = [at for slot, _, at in given if slot.is_rest]
                order += sizes
                if [tags[at] for at in sizes] == [Storage]:
                    readers[sizes[0]], target = read_longs, lambda *values: body(*values[:-1], *values[-1])
            elif name in places:
                order.append(places[name])
            else:
                order.append(len(tags) + len(constants))
                wants_type = name == "dtype" and (parameter.default is REQUIRED or not _types_in(given, tags))
                constants.append(dtype if wants_type else parameter.default)
        while order and order[-1] >= len(tags) and constants[-1] is not dtype:
            del order[-1], constants[-1]  # the body's own defaults
        route = _arranged(target, len(tags), order, (*constants,), readers)
        results = [[each.name for each in slots if each.name not in parameters] for slots, _ in self.forms]
        destinations = [places.get(name) for name in max(results, key=len)]
        return route if {*destinations} <= {None} else _delivering(route, destinations, self.deliver)

    def _refuse(self, name: str, arguments: Sequence[Any], keywords: Sequence[str]) -> NoReturn:
        for argument in filter(is_foreign, arguments):
            raise foreign_operand(argument)
        labels = [""] * (len(arguments) - len(keywords)) + [f"{each}=" for each in keywords]
        raise ArgumentTypeError(
            "invalid arguments: {given}\nexpected {usage}",
            given=" ".join(label + described(each) for label, each in zip(labels, arguments)) or "none",
            usage=" or ".join(name + each for each in self.usage),
        )


@functools.cache
def _evaluated(hint: str, body: Any) -> Any:
    holder = SimpleNamespace(__annotations__={"hint": hint})
    names = {"Tensor": tensor_class(), "Longs": _kinds.Longs, "Ints": _kinds.Ints}
    return typing.get_type_hints(holder, body.__globals__, names, include_extras=True)["hint"]


def _straight(op: _Route, places: dict[str, int], readers: Any, count: int) -> _Route | None:
    """The route that needs no body, for operands alone: into a new tensor, or into the first of them."""
    is_in_place = places.get("res") == 0
    if len({*places.values()}) != count:
        return None
    match sorted([(at, name) for name, at in places.items() if not (is_in_place and name == "res")]):
        case [(0, "x")]:
            return (lambda x: op(x, x)) if is_in_place else op
        case [(0, "a"), (1, "b")]:
            return op
        case [(0, "x"), (1, "y")] if is_in_place:
            return lambda x, y: op(x, y if x._layout is y._layout is not None else paired(x, y), x)
        case [(0, "x"), (1, "y")]:
            return lambda x, y: op(x, y if x._layout is y._layout is not None else paired(x, y))
        case [(0, "x"), (1, "value")] if is_in_place:
            read = readers[1]
            return (
                (lambda x, value: op(x, value, x))
                if read is as_is
                else lambda x, value: op(x, read(value), x)
            )
        case [(0, "x"), (1, "value")]:
            return _arranged(op, 2, [0, 1], (), readers)
    return None


def _arranged(body: _Route, count: int, order: list[int], constants: tuple[Any, ...], readers: Any) -> _Route:
    """Calls `body` with those of `count` arguments and the constants that `order` picks."""
    steps = [(at, read) for at, read in readers.items() if read is not as_is]
    if not steps and not constants and order == [*range(count)]:
        return body
    match count, order, steps:  # the commonest, which need no packing
        case 2, [0, 1], [(1, read)]:
            return lambda x, value: body(x, read(value))
        case 3, [0, 1, 2], [(2, read)]:
            return lambda x, y, value: body(x, y, read(value))
        case 3, [0, 2, 1, 0], [(1, read)]:
            return lambda x, value, y: body(x, y, read(value), x)
        case 3, [0, 1, 2, 0], []:
            return lambda x, y, z: body(x, y, z, x)
    pick = operator.itemgetter(*order) if order[1:] else lambda values: [values[at] for at in order]
    if not steps:
        return lambda *arguments: body(*pick(arguments + constants))

    def route(*arguments: Any) -> Any:
        values = [*arguments, *constants]
        for at, read in steps:
            values[at] = read(values[at])
        return body(*pick(values))

    return route


def _delivering(route: _Route, places: list[Any], deliver: Deliver) -> _Route:
    def several(*arguments: Any) -> Any:
        pairs = zip(route(*arguments), places)
        return tuple([value if at is None else deliver(arguments[at], value) for value, at in pairs])

    first = places[0]
    return several if places[1:] else lambda *arguments: deliver(arguments[first], route(*arguments))


def has_forms(function: Any) -> bool:
    """Whether a function chooses among call forms, of which its signature is only the first."""
    return isinstance(getattr(function, "__wrapped__", None), Routine)


def entry(routine: Routine, name: str = "", doc: str = "") -> Any:
    """The public function for a routine."""
    name = name or routine.body.__name__
    routes = planned(lambda *tags: routine.route(name, tags, ()))
    by_keywords = planned(lambda keywords, *tags: routine.route(name, tags, keywords))

    def call(a: Any = _ABSENT, b: Any = _ABSENT, c: Any = _ABSENT, /, *more: Any, **keywords: Any) -> Any:
        # Each count has its own lines, because packing arguments would cost as much as a small op.
        try:
            if not keywords and a is not _ABSENT:
                first = a._array.dtype if type(a) is own_class else type(a)
                if b is _ABSENT:
                    return routes[first](a)
                second = b._array.dtype if type(b) is own_class else type(b)
                if c is _ABSENT:
                    return routes[first, second](a, b)
                tags = first, second, c._array.dtype if type(c) is own_class else type(c)
                if not more:
                    return routes[tags](a, b, c)
                for each in more:
                    tags += (each._array.dtype if type(each) is own_class else type(each),)
                return routes[tags](a, b, c, *more)
            tags, arguments = [], []
            for each in (a, b, c, *more, *keywords.values()):
                if each is not _ABSENT:
                    arguments.append(each)
                    tags.append(each._array.dtype if type(each) is own_class else type(each))
            return by_keywords[(*keywords,), *tags](*arguments)
        except (*FAILURES, OverflowError, ValueError) as failure:
            # An int's size is not in its class, so it fails where it is used.
            for each in (a, b, c, *more, *keywords.values()):
                if type(each) is int and each.bit_length() > 63:
                    raise translate(name, not_whole(each)) from None
            if isinstance(failure, FAILURES):
                raise translate(name, failure) from None
            raise

    usage = [
        f"{name}({', '.join([slot.shown(True) for slot in slots])}) -> {_spelled(result)}"
        for slots, result in routine.forms
    ]
    call.__name__ = call.__qualname__ = name
    call.__module__ = routine.body.__module__
    call.__doc__ = "\n    ".join([f"{(doc or routine.body.__doc__ or '').rstrip()}\n", *usage])
    call.__annotations__ = {slot.name: slot.hint for slot in routine.forms[0].slots}
    call.__annotations__["return"] = routine.forms[0].result
    vars(call)["__wrapped__"] = routine
    return call
