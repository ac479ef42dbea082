"""The one mechanism that resolves Torch7's call forms.

A function is written once, with named and annotated parameters, and lists its forms as Torch7's
manual does:

    @forms("[res] x value", "[res] x [value] y")
    def add(x: Tensor, value: Real = 1, y: Tensor | None = None, res: Tensor | None = None) -> Tensor

A call takes the first form that its arguments' kinds fit, and that choice is remembered. A result
tensor that the function has no parameter for is filled in here, from what the function returns. A
parameter called `dtype` receives the element type of the call: its tensors', or else the one that a
last argument such as "torch.FloatTensor" names, or else the default.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from types import NoneType
from typing import Any, NamedTuple, TypeVar

from ...core.dtypes import DType, float32, float64
from ...core.errors import ArgumentTypeError, DTypeError
from .._boundary import FAILURES, foreign_operand
from ._base import Tensor, described, is_foreign, store
from ._dialect import translate
from ._kinds import SAME_TYPE, SIZES, Bytes, Ints, Kind, Longs, Tag, kind_of
from ._types import NUMERIC, Default, named, tensor_name

_R = TypeVar("_R")

_RESULTS = {"res": Tensor, "res2": Tensor, "res3": Tensor, "indices": Longs, "pivots": Ints, "flags": Bytes}


class _Routine(NamedTuple):
    body: Callable[..., Any]
    forms: Sequence[str]
    types: frozenset[DType]
    shortcut: Callable[[Any, Any], Any] | None
    lays_out_results: bool
    is_in_place: bool = False


class _Plan(NamedTuple):
    """How to make one kind of call."""

    dtype: DType | int | None  # or the position of its name, or None for the default
    inputs: list[tuple[str, int | slice, Callable[[Any, DType], Any] | None]]
    results: list[int | None]  # where each returned tensor's destination is; empty if none was given


_ROUTINES: dict[Callable[..., Any], _Routine] = {}


def _slots(form: str) -> list[tuple[str, bool]]:
    """The names in a form, and whether each may be left out."""
    return [(word.strip("[]"), word.startswith("[")) for word in form.split()]


def _readings(form: str, count: int, keywords: Sequence[str], kinds: dict[str, Kind]) -> Iterator[list[str]]:
    """Each way to name `count` positional arguments. Earlier optional names are preferred."""
    slots = [slot for slot in _slots(form) if slot[0] not in keywords]
    if len(slots) + len(keywords) == len(_slots(form)):
        optional = [name for name, is_optional in slots if is_optional]
        for size in range(len(optional) + 1):
            for chosen in combinations(optional, size):
                names = [name for name, is_optional in slots if not is_optional or name in chosen]
                if names and kinds[names[-1]] is SIZES:
                    names += names[-1:] * (count - len(names))
                if len(names) == count:
                    yield names


def _plan_for(routine: _Routine, tags: Sequence[Tag], keywords: Sequence[str]) -> _Plan | None:
    parameters = routine.body.__annotations__
    kinds = {name: kind_of(annotation) for name, annotation in (_RESULTS | parameters).items()}
    count = len(tags) - len(keywords)
    while count and tags[count - 1] is NoneType:  # a trailing nil is no argument
        count -= 1
    by_keyword = [(name, at) for at, name in enumerate(keywords, len(tags) - len(keywords))]
    for form in routine.forms:
        for names in _readings(form, count, keywords, kinds):
            given = [*zip(names, range(count)), *by_keyword]
            types: set[Any] = {tags[at] for name, at in given if kinds[name] is SAME_TYPE}
            if len(types) > 1 or not all(kinds[name].accepts(tags[at]) for name, at in given):
                continue
            places = dict(reversed(given))
            if routine.is_in_place and ("x", True) in _slots(form):
                places.setdefault("x", places["res"])
            inputs = [
                (name, slice(at, max(count, at + 1)) if kinds[name] is SIZES else at, kinds[name].read)
                for name, at in places.items()
                if name in parameters
            ]
            results = [places.get(name) for name, _ in _slots(form) if name not in parameters]
            has_results = any(at is not None for at in results)
            return _Plan(next(iter(types), None), inputs, results if has_results else [])
    if count and tags[count - 1] is str and "dtype" in parameters:
        plan = _plan_for(routine, [*tags[: count - 1], NoneType, *tags[count:]], keywords)
        return plan._replace(dtype=count - 1) if plan and plan.dtype is None else None
    return None


def _usage(routine: _Routine) -> list[str]:
    return [f"{routine.body.__name__}({', '.join(form.split())})" for form in routine.forms]


def _mismatch(routine: _Routine, arguments: Sequence[Any], keywords: Sequence[str]) -> ArgumentTypeError:
    for argument in arguments:
        if is_foreign(argument):
            return foreign_operand(argument)
    labels = [""] * (len(arguments) - len(keywords)) + [f"{name}=" for name in keywords]
    return ArgumentTypeError(
        "invalid arguments: {given}\nexpected {usage}",
        given=" ".join(label + described(each) for label, each in zip(labels, arguments)) or "none",
        usage=" or ".join(_usage(routine)),
    )


def _delivered(returned: Any, results: list[int | None], arguments: Sequence[Any], lays_out: bool) -> Any:
    values = returned if isinstance(returned, tuple) else (returned,)
    stored = [
        value if at is None else store(arguments[at], value, lays_out) for value, at in zip(values, results)
    ]
    return tuple(stored) if isinstance(returned, tuple) else stored[0]


def _with_shortcut(
    by_form: Callable[..., Any], shortcut: Callable[[Any, Any], Any], name: str
) -> Callable[..., Any]:
    """A function of its own, since even the size of `by_form`'s frame shows in a small call."""

    def call(*arguments: Any, **keywords: Any) -> Any:
        if len(arguments) == 2 and not keywords:
            a, b = arguments
            if isinstance(a, Tensor) and isinstance(b, Tensor):
                dtype = a._array.dtype
                if dtype is b._array.dtype and (dtype is float32 or dtype is float64):
                    try:
                        return shortcut(a, b)
                    except FAILURES as failure:
                        raise translate(name, failure) from None
        return by_form(*arguments, **keywords)

    return call


def _entry(routine: _Routine) -> Callable[..., Any]:
    body, types, name = routine.body, routine.types, routine.body.__name__
    wants_dtype = "dtype" in body.__annotations__
    plans: dict[tuple[Any, ...], _Plan | None] = {}

    def by_form(*arguments: Any, **keywords: Any) -> Any:
        try:
            if keywords:
                arguments += tuple(keywords.values())
            tags = [each._array.dtype if isinstance(each, Tensor) else type(each) for each in arguments]
            key = (*tags, *keywords)
            plan = plans.get(key)
            if plan is None:
                plan = plans[key] = _plan_for(routine, tags, list(keywords))
                if plan is None:
                    raise _mismatch(routine, arguments, list(keywords))
            dtype, inputs, results = plan
            if dtype is None:
                dtype = Default.dtype
            elif isinstance(dtype, int):
                dtype = named(arguments[dtype])
            if dtype not in types:
                raise DTypeError("{type} does not implement this function", type=tensor_name(dtype))
            values: dict[str, Any] = {"dtype": dtype} if wants_dtype else {}
            for parameter, at, read in inputs:
                values[parameter] = arguments[at] if read is None else read(arguments[at], dtype)
            returned = body(**values)
            return _delivered(returned, results, arguments, routine.lays_out_results) if results else returned
        except FAILURES as failure:
            raise translate(name, failure) from None

    call = by_form if routine.shortcut is None else _with_shortcut(by_form, routine.shortcut, name)
    call.__name__ = call.__qualname__ = name
    call.__module__ = __package__ or __name__
    note = (
        " In place: the tensor itself is `res`, and stands in for any input left out."
        if routine.is_in_place
        else ""
    )
    call.__doc__ = "\n    ".join([f"{body.__doc__}{note}\n", *_usage(routine)])
    _ROUTINES[call] = routine
    return call


def _own_form(body: Callable[..., Any]) -> str:
    names = body.__code__.co_varnames[: body.__code__.co_argcount]
    required = len(names) - len(body.__defaults__ or ())
    return " ".join(name if i < required else f"[{name}]" for i, name in enumerate(names) if name != "dtype")


def forms(
    *written: str,
    types: frozenset[DType] = NUMERIC,
    shortcut: Callable[[Any, Any], Any] | None = None,
    lays_out_results: bool = False,
) -> Callable[[Callable[..., _R]], Callable[..., _R]]:
    """Make a Torch7 function for these element types. With no form written, its signature is the form.

    `shortcut` takes a call with just two tensors of one floating type, to save the time of finding a form.
    With `lays_out_results`, a contiguous result tensor takes the strides of what the function returns.
    """
    return lambda body: _entry(
        _Routine(body, written or [_own_form(body)], types, shortcut, lays_out_results)
    )


def family_member(body: Callable[..., _R], name: str, doc: str) -> Callable[..., _R]:
    """Name one of several functions that a factory makes from the same body."""
    body.__name__, body.__doc__ = name, doc
    return body


def in_place(function: Callable[..., _R], *written: str) -> Callable[..., _R]:
    """A function as a method of its result: the tensor is `res`, and also `x` if that is left out."""
    routine = _ROUTINES[function]
    own = [re.sub(r"\bx\b", "[x]", form.replace("[res]", "res")) for form in routine.forms if "res" in form]
    return _entry(routine._replace(forms=written or own, shortcut=None, is_in_place=True))
