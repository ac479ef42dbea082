"""The boundary. Arguments are checked against their annotations, as Haskell's compiler would check them.

The annotations are read when a function is defined, so they must be real objects and not strings.
"""

import collections.abc
import dataclasses
import enum
import functools
import types
from collections.abc import Callable
from typing import (
    Annotated,
    Any,
    ParamSpec,
    Protocol,
    TypeAlias,
    TypeVar,
    Union,
    get_args,
    get_origin,
    overload,
)

import numpy as np

from ...core import dtypes
from ...core.errors import ArgumentTypeError
from ...core.tensor import Tensor as CoreTensor
from .._boundary import FAILURES, foreign_operand
from ._errors import TypeMismatch, translated

_P = ParamSpec("_P")
_Q = ParamSpec("_Q")
_R = TypeVar("_R", covariant=True)

Check: TypeAlias = Callable[[Any], Any]
"""Returns the value as the function wants it, or raises `ArgumentTypeError`."""

Word64: TypeAlias = Annotated[int, "unsigned"]
"""A seed, which may be too large for an `Int`."""


def mismatch(expected: str, value: object, advice: str = "") -> ArgumentTypeError:
    """The error for a value that is not of the expected type."""
    if isinstance(value, enum.Enum):
        given = value.name
    elif isinstance(value, tuple):
        given = f"a tuple of {len(value)}"
    else:
        given = type(value).__name__
    advice = f"; {advice}" if advice else ""
    return ArgumentTypeError(
        "expected {expected}, but got {given}{advice}", expected=expected, given=given, advice=advice
    )


def _described(annotation: Any) -> str:
    """A type as Haskell would write it; an enumeration as its constructors."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (types.UnionType, Union):
        return " or ".join(map(_described, parts))
    if origin is tuple:
        return f"({', '.join(map(_described, parts))})"
    if origin in (list, collections.abc.Sequence):
        return f"[{_described(parts[0])}]"
    if isinstance(annotation, enum.EnumType) and len(annotation) <= 4:
        return " or ".join(annotation.__members__)
    return "a number" if annotation is complex else (origin or annotation).__name__


def _number_check(expected: str, *kinds: type) -> Check:
    def check(value: Any) -> Any:
        if isinstance(value, bool) or not isinstance(value, kinds):
            raise mismatch(expected, value)
        return dtypes.as_number(value)

    return check


def _bool(value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise mismatch("bool", value)
    return bool(value)


_CHECKS: dict[Any, Check] = {
    bool: _bool,
    int: _number_check("int", int, np.integer),
    Word64: lambda value: value if type(value) is int else _CHECKS[int](value),
    float: _number_check("float", float, int, np.floating, np.integer),
    complex: _number_check("a number", float, int, complex, np.number),
}


def _list_check(expected: str, element: Check) -> Check:
    def check(value: Any) -> list[Any]:
        if not isinstance(value, list | tuple | range):
            raise mismatch(expected, value)
        return [element(each) for each in value]

    return check


def _tuple_check(expected: str, elements: list[Check]) -> Check:
    def check(value: Any) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple) or len(value) != len(elements):
            raise mismatch(expected, value)
        return tuple([element(each) for element, each in zip(elements, value)])

    return check


def _union_check(expected: str, members: tuple[Any, ...]) -> Check:
    """A number stays a number if a member allows it. A tensor member comes last, with its own advice."""
    tensors = [each for each in members if hasattr(each, "_accept")]
    checks = [check_for(each) for each in members if each not in tensors]

    def check(value: Any) -> Any:
        if type(value) in tensors:
            return value
        for member in checks:
            try:
                return member(value)
            except ArgumentTypeError:
                continue
        if tensors:
            return tensors[0]._accept(value, expected)
        raise mismatch(expected, value)

    return check


def _instance_check(expected: str, cls: type) -> Check:
    def check(value: Any) -> Any:
        # A class has its instances' methods, so it would pass for one of them under a protocol.
        if not isinstance(value, cls) or (isinstance(value, type) and cls is not collections.abc.Callable):
            raise mismatch(expected, value)
        return value

    return check


def check_for(annotation: Any) -> Check:
    """The check for a type. A class may supply its own, as a static method `_accept`."""
    if annotation not in _CHECKS:
        _CHECKS[annotation] = _new_check(annotation)
    return _CHECKS[annotation]


def _new_check(annotation: Any) -> Check:
    if isinstance(annotation, TypeVar):
        return check_for(annotation.__bound__ or object)
    if annotation in (Any, object):
        return lambda value: value
    origin, parts, expected = get_origin(annotation), get_args(annotation), _described(annotation)
    if origin in (types.UnionType, Union):
        return _union_check(expected, parts)
    if origin is tuple:
        return _tuple_check(expected, [check_for(part) for part in parts])
    if origin in (list, collections.abc.Sequence):
        return _list_check(expected, check_for(parts[0]))
    return getattr(annotation, "_accept", None) or _instance_check(expected, origin or annotation)


def refuse_foreign(value: object, own: type) -> None:
    """Refuse a NumPy array or another dialect's tensor."""
    if isinstance(value, CoreTensor | np.ndarray) and not isinstance(value, own):
        raise foreign_operand(value)


def _checked(name: str, parameter: str, check: Check, value: Any) -> Any:
    try:
        return check(value)
    except FAILURES as failure:
        raise translated(f"{name}: argument {parameter}", failure) from None


def expect(name: str, parameter: str, annotation: Any, value: Any) -> Any:
    """Check one argument of a function that cannot be `typed`, because it calls the user's code."""
    return _checked(name, parameter, check_for(annotation), value)


def _parameters(function: Callable[..., Any]) -> tuple[str, ...]:
    return function.__code__.co_varnames[: function.__code__.co_argcount]


def _boundary(function: Callable[..., Any], name: str, usage: str) -> Any:
    names = _parameters(function)
    checks = [check_for(object if each == "self" else function.__annotations__[each]) for each in names]
    required = len(names) - len(function.__defaults__ or ())

    def call(*arguments: Any, **keywords: Any) -> Any:
        given = len(arguments)
        if keywords or not required <= given <= len(names):
            if given > len(names) or not {*names[given:required]} <= keywords.keys() <= {*names[given:]}:
                raise TypeMismatch(f"{name}: expected the arguments {usage}")
            keywords = {
                key: _checked(name, key, checks[names.index(key)], value) for key, value in keywords.items()
            }
        accepted: list[Any] = []
        try:
            for check, value in zip(checks, arguments):
                accepted.append(check(value))
            return function(*accepted, **keywords)
        except FAILURES as failure:
            where = name if len(accepted) == given else f"{name}: argument {names[len(accepted)]}"
            raise translated(where, failure) from None

    return functools.update_wrapper(call, function)


def _usage(function: Callable[..., Any]) -> str:
    return f"({', '.join(_parameters(function))})"


def typed(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """A public function: its arguments are checked, and the core's errors become the dialect's."""
    return _boundary(function, function.__name__, _usage(function))


class TwoForms(Protocol[_P, _Q, _R]):
    """A function that also takes the arguments of its primed sibling."""

    @overload
    def __call__(self, *arguments: _P.args, **keywords: _P.kwargs) -> _R: ...
    @overload
    def __call__(self, *arguments: _Q.args, **keywords: _Q.kwargs) -> _R: ...


def primed(short: Callable[_Q, _R]) -> Callable[[Callable[_P, _R]], TwoForms[_P, _Q, _R]]:
    """`typed`, for a function with a primed form, `short`. The number of arguments picks the form."""

    def decorate(full: Callable[..., Any]) -> Any:
        name, names, count = full.__name__, _parameters(full), len(_parameters(short))
        usage = f"{_usage(full)} or {_usage(short)}"
        full_form, short_form = _boundary(full, name, usage), _boundary(short, name, usage)

        @functools.wraps(full)
        def call(*arguments: Any, **keywords: Any) -> Any:
            if len(arguments) == count and keywords.keys() == {"opts"} and "opts" in names:
                place = names.index("opts")  # it stands before the generator, yet may be a keyword
                return full_form(*arguments[:place], keywords["opts"], *arguments[place:])
            form = short_form if len(arguments) + len(keywords) == count else full_form
            return form(*arguments, **keywords)

        return call

    return decorate


@functools.cache
def _field_checks(cls: Any) -> list[tuple[str, Check]]:
    """A user's subclass may add fields of any type, so only the dialect's own are checked."""
    own = next(base for base in cls.__mro__ if base.__module__.startswith(f"{__package__}."))
    return [(field.name, check_for(field.type)) for field in dataclasses.fields(own)]


class Record:
    """The base of the dialect's frozen dataclasses, whose fields are checked as arguments are."""

    def __post_init__(self) -> None:
        cls = type(self)
        for field, check in _field_checks(cls):
            object.__setattr__(self, field, _checked(cls.__name__, field, check, getattr(self, field)))
