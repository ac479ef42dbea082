"""Choosing among a function's signatures, once for each combination of its arguments' classes."""

import functools
from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeAlias

from ...core.errors import ArgumentTypeError
from .rules import ANYTHING, UNFIT, Reader, Rules, as_is
from .signatures import Signature, signatures_of

Route: TypeAlias = Callable[..., Any]
"""What to call with arguments of certain classes: the body itself, if they need no reading."""

Serve: TypeAlias = Callable[[Signature, int, Collection[str]], Route]
"""Gives what to call for a number of arguments and some keywords, where that is more than the body."""

_MOST_ROUTES = 256
UNROLLED = 3
"""Calls with up to this many arguments, and no keyword, have a table for each count."""


def _unrolled(readers: list[Reader | None], target: Route, resolve: Route) -> Route:
    """A reading route that packs no arguments. An argument that needs no reading has None."""
    first, second, third = (*readers, None, None)[:UNROLLED]

    def one(a: Any) -> Any:
        x = first(a) if first else a
        return resolve(a) if x is UNFIT else target(x)

    def two(a: Any, b: Any) -> Any:
        x, y = first(a) if first else a, second(b) if second else b
        return resolve(a, b) if x is UNFIT or y is UNFIT else target(x, y)

    def three(a: Any, b: Any, c: Any) -> Any:
        x, y, z = first(a) if first else a, second(b) if second else b, third(c) if third else c
        return resolve(a, b, c) if x is UNFIT or y is UNFIT or z is UNFIT else target(x, y, z)

    return (one, two, three)[len(readers) - 1]


class Overloads:
    """The bodies of one public function. Their signatures are read at its first call."""

    def __init__(
        self, rules: Rules, bodies: Sequence[Callable[..., Any]], receivers: int, serve: Serve | None
    ) -> None:
        self.rules, self.bodies, self.serve = rules, bodies, serve
        self.receivers = receivers  # 1 for a method, whose receiver is not counted as an argument
        # Tries over the arguments' classes. The first takes any call: it goes on by each keyword and its
        # class, and ends at None.
        self.routes: list[dict[Any, Any]] = [{} for _ in range(UNROLLED + 1)]
        self._remembered = 0

    @functools.cached_property
    def signatures(self) -> list[Signature]:
        return [each for body in self.bodies for each in signatures_of(body, self.rules)]

    def resolve(self, /, *arguments: Any, **options: Any) -> Any:
        """Make a call that has no route yet, or that its route has turned down."""
        given, count = [*arguments, *options.values()], len(arguments)
        classes_decide = True  # whether the same signature would be chosen for any values of these classes
        for coercing in (False, True) if self.rules.dialect.coerce else (False,):
            for signature in self.signatures:
                names = signature.names(count, options)
                if isinstance(names, str):
                    continue
                readers = [
                    self._reader(signature, name, value, coercing) for name, value in zip(names, given)
                ]
                if None in readers:
                    continue
                values = [reader(value) for reader, value in zip(readers, given) if reader]
                if any(value is UNFIT for value in values):
                    classes_decide = False
                    continue
                target = self.target(signature, count, options)
                if classes_decide:
                    self._remember(arguments, options, self._reading(readers, [*options], target))
                return target(*values[:count], **dict(zip(options, values[count:])))
        raise self._mismatch(arguments, options)

    def _reader(self, signature: Signature, name: str, value: Any, coercing: bool) -> Reader | None:
        rule = signature.rules.get(name, ANYTHING)
        reader = rule.reader_for(type(value))
        return functools.partial(self.rules.coerced, rule) if coercing and reader is not as_is else reader

    def target(self, signature: Signature, count: int, keywords: Collection[str]) -> Route:
        """What to call with arguments that have been read."""
        target = self.serve(signature, count, keywords) if self.serve else signature.body
        if not signature.spreads_last:
            return target
        if not keywords and count <= 2:
            return (lambda ints: target(*ints)) if count == 1 else lambda x, ints: target(x, *ints)
        leading = signature.positional

        def spread(*arguments: Any, **options: Any) -> Any:
            if len(arguments) < len(leading):  # Python itself cannot pass `*size` by keyword
                arguments += tuple([options.pop(name) for name in leading[len(arguments) :]])
            return target(*arguments[:-1], *arguments[-1], **options)

        return spread

    def _reading(self, readers: list[Any], keywords: list[str], target: Route) -> Route:
        """The route that runs each argument's reader first, and goes back to `resolve` if one refuses."""
        places = [*range(len(readers) - len(keywords)), *keywords]
        steps: list[tuple[Any, Reader]] = [step for step in zip(places, readers) if step[1] is not as_is]
        if not steps:
            return target
        if not keywords and len(readers) <= UNROLLED:
            return _unrolled([None if each is as_is else each for each in readers], target, self.resolve)
        by_place = [step for step in steps if type(step[0]) is int]
        by_name = steps[len(by_place) :]

        def route(*arguments: Any, **options: Any) -> Any:
            values = [*arguments]
            for place, read in by_place:
                values[place] = value = read(values[place])
                if value is UNFIT:
                    return self.resolve(*arguments, **options)
            if not options:
                return target(*values)
            named = options.copy()
            for name, read in by_name:
                named[name] = value = read(named[name])
                if value is UNFIT:
                    return self.resolve(*arguments, **options)
            return target(*values, **named)

        return route

    def _remember(self, arguments: Sequence[Any], options: dict[str, Any], route: Route) -> None:
        self._remembered += 1
        if self._remembered % _MOST_ROUTES == 0:  # classes that a program makes as it runs must not pile up
            for each in self.routes:
                each.clear()
        keys: list[Any] = [type(each) for each in arguments]
        is_unrolled = 0 < len(keys) <= UNROLLED and not options
        node = self.routes[len(keys) if is_unrolled else 0]
        if not is_unrolled:
            keys += [*[key for name, value in options.items() for key in (name, type(value))], None]
        for key in keys[:-1]:
            node = node.setdefault(key, {})
        node[keys[-1]] = route

    def _mismatch(self, arguments: Sequence[Any], options: dict[str, Any]) -> ArgumentTypeError:
        """What is wrong with a call, by the signature that it comes closest to."""
        given = [*arguments, *options.values()]
        faults: list[tuple[tuple[int, bool, int], ArgumentTypeError]] = []
        for signature in self.signatures:
            names = signature.names(len(arguments), options)
            for progress, (name, value) in enumerate(zip(() if isinstance(names, str) else names, given)):
                rule = signature.rules.get(name, ANYTHING)
                if self.rules.coerced(rule, value) is not UNFIT:
                    continue
                closeness = progress, bool(rule.reader_for(type(value))), len(rule.wanted)
                if name == signature.rest and signature.gathers:
                    if progress == len(signature.positional):
                        break  # they are not given one by one
                    rule, value = self.rules[Sequence[int]], arguments[len(signature.positional) :]
                faults.append((closeness, self.rules.mismatch(name, rule, value)))
                break
        if not faults:
            return self._wrong_outline(len(arguments), options)
        return max(faults, key=lambda fault: fault[0])[1]

    def _wrong_outline(self, count: int, keywords: Collection[str]) -> ArgumentTypeError:
        """What is wrong with the keywords or the number of arguments."""
        signatures = [each for each in self.signatures if not each.gathers]
        for name in keywords:
            if not any(name in each.rules or each.takes_any_keyword for each in signatures):
                return ArgumentTypeError("unknown keyword: {name}", name=name)
        for each in signatures:
            by_name = sum(name in each.positional for name in keywords)
            if each.fewest <= count + by_name and (each.rest or count <= len(each.positional)):
                return ArgumentTypeError("{reason}", reason=each.names(count, keywords))
        fewest = min(each.fewest for each in signatures) - self.receivers
        most = max(len(each.positional) for each in signatures) - self.receivers
        is_open = any(each.rest for each in signatures)
        missing = [name for name in signatures[0].required[count:] if name not in keywords]
        return ArgumentTypeError(
            self.rules.dialect.wording.wrong_count,
            given=count - self.receivers,
            expected=f"{fewest}+" if is_open else f"{fewest}..{most}" if most > fewest else fewest,
            usage=" or ".join(f"({', '.join(each.positional[self.receivers :])})" for each in signatures),
            reason=f"missing a required argument: '{missing[0]}'" if missing else "too many arguments",
        )
