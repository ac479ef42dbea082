"""torch.rb's overload resolution, driven by ordinary typed signatures.

`@native` makes a public function of a typed `def`: it checks each argument against its annotation,
serves `out=`, and raises the dialect's errors. For several overloads, give each `@typing.overload`
its own body, and put `@native` on a last `def` that has only the docstring. `method` and `in_place`
give a function's other forms.

Signatures are read at the first call. After that, a call whose argument types have been seen before
costs one dictionary look-up for each argument.
"""

import functools
import inspect
import typing
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from ...core import ops
from ...core.ops import writing
from ...core.tensor import Tensor as AnyTensor
from .._boundary import FAILURES
from ._errors import ArgumentError, translate
from ._signatures import Mismatch, Overload

_F = TypeVar("_F", bound=Callable[..., Any])

writes_directly = writing.writes_directly
"""Marks a body that passes `out` on to an elementwise op, so that no form of it needs a temporary."""


def shortcut(op: Callable[..., Any]) -> Callable[[_F], _F]:
    """Marks a body that, given only its required arguments, just passes them to `op`: that saves a call."""

    def mark(body: _F) -> _F:
        vars(body)["_shortcut"] = op
        return body

    return mark


class _Resolver:
    """Picks the overload for a call, and remembers the choices that the argument types alone decide."""

    def __init__(
        self, name: str, bodies: Sequence[Callable[..., Any]], receivers: int, overwrites: bool
    ) -> None:
        self.name, self.bodies = name, bodies
        self.receivers = receivers  # 1 for a method, whose receiver is not counted as an argument
        self.overwrites = overwrites
        self.known: dict[Any, Any] = {}  # a trie over types and keywords; under None is what to call

    @functools.cached_property
    def overloads(self) -> list[Overload]:
        return [Overload(body) for body in self.bodies]

    @functools.cached_property
    def plain_types(self) -> tuple[type, ...]:
        """The types whose every value fits the same parameters."""
        reads_values = any(kind.reads_values for each in self.overloads for kind in each.kinds.values())
        return (AnyTensor, float, type(None)) if reads_values else (AnyTensor, float, type(None), int, str)

    def call(self, arguments: Sequence[Any], options: dict[str, Any]) -> Any:
        if self.overwrites and "out" in options:
            raise ArgumentError(f"{self.name}(): unknown keyword: out")
        overload, positional, keywords = self._choose(arguments, options)
        if (out := options.get("out")) is not None:
            del keywords["out"]
            is_open = "dtype" in overload.kinds and "dtype" not in overload.positional[: len(positional)]
            if is_open and isinstance(out, AnyTensor) and keywords.get("dtype") is None:
                keywords["dtype"] = typing.cast(Any, out).dtype
            return ops.into(out, overload.body, *positional, **keywords)
        target = overload.body
        if not options and len(arguments) == overload.fewest:
            target = vars(target).get("_shortcut", target)
        if self.overwrites:
            target = functools.partial(ops.in_place, target)
        given = [*arguments, *options.values()][self.receivers :]
        bound = [*positional, *keywords.values()][self.receivers :]
        if len(given) == len(bound) and all(
            old is new and isinstance(old, self.plain_types) for old, new in zip(given, bound)
        ):
            self._remember(arguments, options, target)
        return target(*positional, **keywords)

    def _remember(
        self, arguments: Sequence[Any], options: dict[str, Any], target: Callable[..., Any]
    ) -> None:
        if any(name == each.rest for name in options for each in self.overloads):
            return  # Python itself cannot pass `*size` by keyword
        node = self.known
        for argument in arguments:
            node = node.setdefault(type(argument), {})
        for name, value in options.items():
            node = node.setdefault((name, type(value)), {})
        node[None] = target

    def _choose(
        self, arguments: Sequence[Any], options: dict[str, Any]
    ) -> tuple[Overload, list[Any], dict[str, Any]]:
        reasons: list[tuple[int, str]] = []
        for unwrap in (False, True):
            reasons.clear()
            for overload in self.overloads:
                try:
                    return overload, *overload.bind(arguments, options, unwrap)
                except Mismatch as mismatch:
                    reasons.append((mismatch.progress, str(mismatch)))
        closest = max(reasons, key=lambda reason: reason[0])
        problem = self._wrong_outline(arguments, options, closest[0] >= 0) or closest[1]
        raise ArgumentError(f"{self.name}(): {problem}")

    def _wrong_outline(
        self, arguments: Sequence[Any], options: dict[str, Any], count_fits: bool
    ) -> str | None:
        """What is wrong with the keywords or the number of arguments, if no overload could take them."""
        overloads = self.overloads
        for name in options:
            if not any(name in each.kinds for each in overloads):
                return f"unknown keyword: {name}"
        fewest, most = min(each.fewest for each in overloads), max(len(each.positional) for each in overloads)
        by_name = sum(any(name in each.positional for each in overloads) for name in options)
        if count_fits or (fewest <= len(arguments) + by_name and len(arguments) <= most):
            return None
        given, fewest, most = (count - self.receivers for count in (len(arguments), fewest, most))
        return f"wrong number of arguments (given {given}, expected {fewest}{f'..{most}' * (most > fewest)})"


def _entry(model: Callable[..., Any], resolver: _Resolver) -> Any:
    known = resolver.known

    @functools.wraps(model)
    def entry(*arguments: Any, **options: Any) -> Any:
        try:
            if not options and len(arguments) == 2:  # the commonest call, spelled out for speed
                a, b = arguments
                try:
                    target = known[type(a)][type(b)][None]
                except KeyError:
                    pass
                else:
                    return target(a, b)
            try:
                node = known
                for argument in arguments:
                    node = node[type(argument)]
                if options:
                    for name, value in options.items():
                        node = node[name, type(value)]
                target = node[None]
            except KeyError:
                pass
            else:
                return target(*arguments, **options) if options else target(*arguments)
            return resolver.call(arguments, options)
        except FAILURES as failure:
            raise translate(resolver.name, failure) from None
        except OverflowError:
            raise ArgumentError(f"{resolver.name}(): a number is out of range") from None

    entry.__name__ = entry.__qualname__ = resolver.name
    vars(entry)["_resolver"] = resolver
    return entry


def _resolver_of(function: Callable[..., Any]) -> _Resolver:
    return vars(function)["_resolver"]


def native(function: _F) -> _F:
    """The public function for a typed `def`, or for the `@overload`s that come before it."""
    overloads = typing.get_overloads(function)
    entry = _entry(function, _Resolver(function.__name__, overloads or [function], 0, False))
    for body in overloads:
        form = f"{function.__name__}{inspect.signature(body)}".replace("'", "")
        entry.__doc__ = f"{entry.__doc__ or ''}\n\n    {form}"
    return entry


def named(function: _F, name: str, doc: str) -> _F:
    """`native` for one member of a family of functions, which share a `def`."""
    function.__name__, function.__doc__ = name, doc
    return native(function)


def method(function: _F) -> _F:
    """The method form of a native function. On a plain `def` in a class, it stands for `@native`."""
    function = function if "_resolver" in vars(function) else native(function)
    source = _resolver_of(function)
    return _entry(function, _Resolver(source.name, source.bodies, 1, source.overwrites))


def in_place(function: _F) -> _F:
    """The form of a native function that writes its result into its first argument, and returns that."""
    source = _resolver_of(function)
    entry = _entry(function, _Resolver(f"{source.name}_", source.bodies, 0, True))
    entry.__doc__ = f"`{source.name}`, in place. {function.__doc__}"
    entry.__module__ = __package__  # where pickle will find it
    return entry


def in_place_method(function: _F) -> _F:
    """The method form of `in_place`."""
    return method(in_place(function))


def renamed(name: str, function: _F) -> _F:
    """A native function under another name, which its errors use too."""
    source = _resolver_of(function)
    return _entry(function, _Resolver(name, source.bodies, source.receivers, source.overwrites))


def _followed_by(function: Callable[..., Any], suffix: str, finish: Callable[[Any, Any], Any]) -> Any:
    """A native function whose result passes through `finish(first argument, result)`."""

    def extend(body: Callable[..., Any]) -> Callable[..., Any]:
        return functools.wraps(body, updated=())(
            lambda x, *rest, **options: finish(x, body(x, *rest, **options))
        )

    source = _resolver_of(function)
    return _entry(
        function, _Resolver(source.name + suffix, [extend(body) for body in source.bodies], 0, False)
    )


def restriding(view: _F) -> _F:
    """The in-place form of a view: the tensor itself takes the view's layout."""
    entry = _followed_by(view, "_", ops.restride_in_place)
    entry.__doc__ = f"`{view.__name__}`, in place. {view.__doc__}"
    return entry


def copying(view: _F) -> _F:
    """The form of a view that gives a contiguous copy."""

    def copied(_: AnyTensor, result: Any) -> Any:
        return [ops.clone(x) for x in result] if isinstance(result, list) else ops.clone(result)

    entry = _followed_by(view, "_copy", copied)
    entry.__doc__ = f"A copy of what `{view.__name__}` gives."
    return entry
