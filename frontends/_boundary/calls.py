"""The wrappers that make a facade's public functions, methods and operators."""

import functools
import typing
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from .dialect import Dialect
from .errors import FAILURES, file_errors, translate
from .overloads import Overloads, Serve
from .rules import UNFIT, Rule, Rules

_F = TypeVar("_F", bound=Callable[..., Any])

_ABSENT: Any = object()
_CALL_FAILURES = (*FAILURES, OverflowError)  # an int's size is not in its class, so it fails where it is used


def _called(name: str, first: Any) -> str:
    """A constructor goes by its class's name."""
    return first.__name__ if name == "__new__" else type(first).__name__ if name == "__init__" else name


def overloads_of(function: Callable[..., Any]) -> Overloads | None:
    """The bodies behind a function that `Boundary.checked` made."""
    return vars(function).get("_overloads")


class Boundary:
    """The shared checker and translator, for one dialect."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect, self.rules = dialect, Rules(dialect)
        self._fields: dict[type, list[tuple[str, Rule]]] = {}

    def translate(self, name: str, failure: BaseException) -> Exception:
        """The error to raise for one of `FAILURES`, during a call of `name`."""
        return translate(self.dialect, name, failure)

    def guard(self, function: _F, name: str = "") -> _F:
        """`function`, raising the dialect's errors. For one that checks its own arguments."""

        @functools.wraps(function)
        def guarded(*arguments: Any, **options: Any) -> Any:
            try:
                return function(*arguments, **options)
            except FAILURES as failure:
                called = name or _called(guarded.__name__, next(iter(arguments), None))
                raise self.translate(called, failure) from None

        return typing.cast(_F, guarded)

    def file_guard(self, function: _F) -> _F:
        """`guard`, for the system's errors too."""
        return self.guard(file_errors()(function))

    def checked(
        self,
        function: _F,
        *,
        bodies: Sequence[Callable[..., Any]] = (),
        receivers: int | None = None,
        serve: Serve | None = None,
        called: Callable[[str, Any], str] = _called,
    ) -> _F:
        """`function`, with its arguments checked against its annotations, and raising the dialect's errors.

        Given `bodies`, a call runs the first that it fits, and `function` only lends its name and docstring.
        A call whose arguments' classes have been seen before costs a look-up for each.
        """
        if receivers is None:
            receivers = int(function.__code__.co_varnames[:1] in (("self",), ("cls",)))
        overloads = Overloads(self.rules, bodies or [function], receivers, serve)
        (others, ones, twos, threes), resolve = overloads.routes, overloads.resolve

        @functools.wraps(function, updated=())
        def call(a: Any = _ABSENT, b: Any = _ABSENT, c: Any = _ABSENT, /, *more: Any, **options: Any) -> Any:
            # Each count has its own lines, because packing arguments would cost as much as a small op.
            try:
                if not options:
                    if b is _ABSENT:
                        if a is not _ABSENT:
                            try:
                                route = ones[type(a)]
                            except KeyError:
                                route = resolve
                            return route(a)
                    elif c is _ABSENT:
                        try:
                            route = twos[type(a)][type(b)]
                        except KeyError:
                            route = resolve
                        return route(a, b)
                    elif not more:
                        try:
                            route = threes[type(a)][type(b)][type(c)]
                        except KeyError:
                            route = resolve
                        return route(a, b, c)
                if c is not _ABSENT:
                    more = (a, b, c) + more  # noqa: RUF005 (unpacking takes twice as long)
                elif a is not _ABSENT:
                    more = (a,) if b is _ABSENT else (a, b)
                try:
                    route = others
                    for each in more:
                        route = route[type(each)]
                    for each in options:
                        route = route[each][type(options[each])]
                    route = route[None]
                except KeyError:
                    route = resolve
                return route(*more, **options)
            except _CALL_FAILURES as failure:
                raise self.translate(called(call.__name__, a), failure) from None

        vars(call)["_overloads"] = overloads
        return typing.cast(_F, call)

    def operator(
        self, name: str, op: Callable[[Any, Any], Any], otherwise: Callable[[Any, Any], Any]
    ) -> Callable[[Any, Any], Any]:
        """A binary operator: `op` for the dialect's own tensor, a float or an int, else `otherwise`."""

        def apply(x: Any, other: Any) -> Any:
            try:
                kind = type(other)
                if kind is x._dialect or kind is float or kind is int:
                    return op(x, other)
                return otherwise(x, other)
            except FAILURES as failure:
                raise self.translate(name, failure) from None

        return apply

    def read(self, parameter: str, annotation: Any, value: Any) -> Any:
        """One value, as an argument with this annotation would be. It raises the core's error."""
        return self._fitted(parameter, self.rules[annotation], value)

    def _fitted(self, parameter: str, rule: Rule, value: Any) -> Any:
        fitted = self.rules.coerced(rule, value)
        if fitted is UNFIT:
            raise self.rules.mismatch(parameter, rule, value)
        return fitted

    def check_fields(self, record: object, label: str = "{cls}.{field}") -> None:
        """Read a record's fields as arguments are read. A user's subclass may add fields of any type."""
        cls = type(record)
        own = next(base for base in cls.__mro__ if base.__module__.startswith("tensorglot."))
        if own not in self._fields:
            hints = typing.get_type_hints(own, include_extras=True).items()
            self._fields[own] = [
                (name, self.rules[hint])
                for name, hint in hints
                if name[0] != "_" and typing.get_origin(hint) is not typing.ClassVar
            ]
        for name, rule in self._fields[own]:
            value = getattr(record, name)
            if (fitted := rule.read(value)) is UNFIT:
                fitted = self._fitted(label.format(cls=cls.__name__, field=name), rule, value)
            if fitted is not value:
                object.__setattr__(record, name, fitted)
