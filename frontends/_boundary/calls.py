"""The wrappers that make a facade's public functions, methods and operators."""

import functools
import typing
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from .dialect import Dialect
from .errors import FAILURES, file_errors, translate
from .overloads import Overloads, Serve
from .rules import UNFIT, Rule, Rules, as_is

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
        """
        if receivers is None:
            receivers = int(function.__code__.co_varnames[:1] in (("self",), ("cls",)))
        return self.entry(function, Overloads(self.rules, bodies or [function], receivers, serve), called)

    def entry(
        self,
        function: _F,
        overloads: Overloads,
        called: Callable[[str, Any], str] = _called,
        *,
        paired: Callable[[tuple[Any, None]], Any] | None = None,
        failed: Callable[[Exception], Any] | None = None,
    ) -> _F:
        """The public function for some overloads. A call of classes seen before costs a look-up for each.

        One that returns its errors, as Go's do, gives `paired((result, None))` or else `failed(error)`.
        """
        (others, ones, twos, threes), resolve = overloads.routes, overloads.resolve
        caught = (*_CALL_FAILURES, self.dialect.errors[Exception]) if failed else _CALL_FAILURES

        @functools.wraps(function, updated=())
        def call(a: Any = _ABSENT, b: Any = _ABSENT, c: Any = _ABSENT, /, *more: Any, **options: Any) -> Any:
            # Each count has its own lines, because packing arguments would cost as much as a small op.
            try:
                if options or more or a is _ABSENT:
                    if c is not _ABSENT:
                        more = (a, b, c) + more  # noqa: RUF005 (unpacking takes twice as long)
                    elif a is not _ABSENT:
                        more = (a,) if b is _ABSENT else (a, b)
                    try:
                        route = others
                        for each in more:
                            route = route[type(each)]
                        if options:
                            for each in options:
                                route = route[each][type(options[each])]
                        route = route[None]
                    except KeyError:
                        route = resolve
                    result = route(*more, **options) if options else route(*more)
                elif b is _ABSENT:
                    try:
                        route = ones[type(a)]
                    except KeyError:
                        route = resolve
                    result = route(a)
                elif c is _ABSENT:
                    try:
                        route = twos[type(a)][type(b)]
                    except KeyError:
                        route = resolve
                    result = route(a, b)
                else:
                    try:
                        route = threes[type(a)][type(b)][type(c)]
                    except KeyError:
                        route = resolve
                    result = route(a, b, c)
            except caught as failure:
                name = called(call.__name__, a)
                if failed is None:
                    raise self.translate(name, failure) from None
                return failed(
                    self.translate(name, failure) if isinstance(failure, _CALL_FAILURES) else failure
                )
            return result if paired is None else paired((result, None))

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
        return self._fitted(parameter, self.rules.for_parameter(parameter)[annotation], value)

    def _fitted(self, parameter: str, rule: Rule, value: Any) -> Any:
        fitted = self.rules.coerced(rule, value)
        if fitted is UNFIT:
            raise self.rules.mismatch(parameter, rule, value)
        return fitted

    def check_fields(self, record: object, label: str = "{cls}.{field}") -> None:
        """Read a record's fields as arguments are read. A user's subclass may add fields of any type."""
        for name, rule in self._fields.get(type(record)) or self._fields_of(type(record)):
            value = getattr(record, name)
            if rule.reader_for(type(value)) is as_is:
                continue
            if (fitted := rule.read(value)) is UNFIT:
                fitted = self._fitted(label.format(cls=type(record).__name__, field=name), rule, value)
            if fitted is not value:
                object.__setattr__(record, name, fitted)

    def _fields_of(self, cls: type) -> list[tuple[str, Rule]]:
        own = next(base for base in cls.__mro__ if base.__module__.startswith("tensorglot."))
        if own not in self._fields:
            hints = typing.get_type_hints(own, include_extras=True).items()
            self._fields[own] = [
                (name, self.rules.for_parameter(name.lower())[hint])
                for name, hint in hints
                if name[0] != "_" and typing.get_origin(hint) is not typing.ClassVar
            ]
        return self._fields[own]
