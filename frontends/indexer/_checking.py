"""The dialect's boundary. It does the work of Go's compiler: arguments are checked against annotations."""

import functools
import inspect
import types
import typing
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, ParamSpec, Protocol, Self, TypeVar

import numpy as np

from ...core import tensor as core
from ...core.errors import ArgumentError, ArgumentTypeError
from ...core.ops.exchange import plain_numbers
from .._boundary import FAILURES, foreign_operand
from ._errors import translated
from ._kinds import ScalarValue

_P = ParamSpec("_P")
_R = TypeVar("_R")


class TensorBase(core.Tensor):
    """What the dialect's tensor and each group of its methods derive from."""

    __slots__ = ()
    _defined = True

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name, method in vars(cls).items():  # a family's methods learn their names here
            if inspect.isfunction(method) and "<locals>" in method.__qualname__:
                method.__name__, method.__qualname__ = name, f"Tensor.{name}"


def given(x: core.T | None) -> core.T | None:
    """An optional tensor, which is absent when it is nil or `NewTensor()`."""
    return x if isinstance(x, TensorBase) and x._defined else None


class Rule(NamedTuple):
    """What a parameter accepts, and how to say so."""

    accepts: Callable[[Any], bool]
    wanted: str


def is_int(value: Any) -> bool:
    """Whether Go would take this as an int64."""
    return type(value) is int and -(2**63) <= value < 2**63


def _instance_of(kind: Any, wanted: str) -> Rule:
    return Rule(lambda value: isinstance(value, kind), wanted)


_RULES: dict[Any, Rule] = {
    Any: Rule(lambda _: True, "any value"),
    Self: _instance_of(TensorBase, "Tensor"),
    TensorBase: _instance_of(TensorBase, "Tensor"),
    ScalarValue: _instance_of(ScalarValue, "Scalar"),
    int: Rule(is_int, "int64"),
    float: Rule(lambda value: isinstance(value, float) or is_int(value), "float64"),
    bool: _instance_of(bool, "bool"),
    types.NoneType: _instance_of(types.NoneType, "None"),
}


@functools.cache
def _rule_for(annotation: Any) -> Rule:
    if annotation in _RULES:
        return _RULES[annotation]
    origin, parts = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (types.UnionType, typing.Union):
        rules = [_rule_for(part) for part in parts]
        wanted = " or ".join(rule.wanted for rule in rules)
        return Rule(functools.partial(_accepted_by_any, rules), wanted)
    if origin in (Sequence, list):
        accepts, wanted = _rule_for(parts[0])
        return Rule(
            lambda value: isinstance(value, list | tuple | range) and all(map(accepts, value)),
            f"a list of {wanted}",
        )
    if Protocol in getattr(annotation, "__bases__", ()):  # `isinstance` would cost more than a small layer
        (method,) = [name for name in vars(annotation) if name[0] != "_"]
        return Rule(
            lambda value: callable(getattr(value, method, None)) and not isinstance(value, type),
            f"{annotation.__name__} (an object with a method {method})",
        )
    return _instance_of(origin or annotation, (origin or annotation).__name__)


def _accepted_by_any(rules: list[Rule], value: object) -> bool:
    for accepts, _ in rules:  # noqa: SIM110 (`any` over a generator takes three times as long)
        if accepts(value):
            return True
    return False


def refusal(name: str, wanted: str, value: object) -> ArgumentError:
    """The error for an argument of the wrong type."""
    items = value if isinstance(value, list | tuple) else [value]
    for item in items:
        if "Tensor" in wanted and is_foreign(item):
            return foreign_operand(item)
        if type(item) is int and not is_int(item):
            return ArgumentError("{name} does not fit in int64", name=name)
    kind = " and ".join(dict.fromkeys(type(item).__name__ for item in items)) or "nothing"
    return ArgumentTypeError(
        "{name} must be {wanted}, but got {kind}",
        name=name,
        wanted=wanted,
        kind=f"a list of {kind}" if items is value else kind,
    )


def is_foreign(value: object) -> bool:
    """Whether this is a NumPy array or another dialect's tensor."""
    return isinstance(value, core.Tensor | np.ndarray) and not isinstance(value, TensorBase)


def _as_plain(name: str, rule: Rule, value: object) -> Any:
    """A value that a rule has turned down, if that was only because it held NumPy scalars."""
    plain = plain_numbers(value)
    if not rule.accepts(plain):
        raise refusal(name, rule.wanted, plain)
    return plain


class _Parameters:
    """One function's rules. They are made on its first call, when every annotation can be resolved."""

    def __init__(self, function: Callable[..., Any]) -> None:
        hints = typing.get_type_hints(function)
        parameters = inspect.signature(function).parameters.values()
        self.rules = {each.name: _rule_for(hints.get(each.name, Any)) for each in parameters}
        self.positional = [(name, rule.accepts, rule.wanted) for name, rule in self.rules.items()]
        self.is_variadic = any(each.kind is each.VAR_POSITIONAL for each in parameters)

    def check(self, arguments: Sequence[Any], options: Mapping[str, Any]) -> bool:
        """Refuse what does not fit, and say whether NumPy scalars are among the arguments."""
        expected, has_scalars = self.positional, False
        if self.is_variadic:
            expected = expected + expected[-1:] * len(arguments)
        for (name, accepts, wanted), value in zip(expected, arguments):
            if not accepts(value):
                _as_plain(name, Rule(accepts, wanted), value)
                has_scalars = True
        for name, value in options.items():
            if name in self.rules and not self.rules[name].accepts(value):
                _as_plain(name, self.rules[name], value)
                has_scalars = True
        return has_scalars


_parameters_of = functools.cache(_Parameters)


def check_arguments(function: Callable[..., Any], *arguments: Any) -> None:
    """What `checked` does first, for a quick method to call once its own test has failed."""
    _parameters_of(function).check(arguments, {})


@functools.cache
def _fields_of(kind: type) -> list[tuple[str, Rule]]:
    hints = typing.get_type_hints(kind)
    return [(name, _rule_for(annotation)) for name, annotation in hints.items() if name[0] != "_"]


def check_fields(record: object) -> None:
    """Check a mutable struct's fields against their annotations."""
    for name, rule in _fields_of(type(record)):
        if not rule.accepts(value := getattr(record, name)):
            object.__setattr__(record, name, _as_plain(f"{type(record).__name__}.{name}", rule, value))


def check_call(function: Callable[..., Any], *arguments: Any) -> None:
    """`check_arguments`, for a quick function that has no `try` of its own."""
    try:
        check_arguments(function, *arguments)
    except FAILURES as failure:
        raise translated(function.__name__, failure) from None


def checked(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """`function`, raising `Error` for an argument of the wrong type and for any failure in the core."""

    @functools.wraps(function)
    def call(*arguments: _P.args, **options: _P.kwargs) -> _R:
        try:
            if _parameters_of(function).check(arguments, options):
                keywords = {name: plain_numbers(value) for name, value in options.items()}
                return function(*plain_numbers(arguments), **keywords)  # pyright: ignore[reportCallIssue]
            return function(*arguments, **options)
        except FAILURES as failure:
            raise translated(call.__name__, failure) from None

    return call
