"""A typed `def`, read as the calls that it takes: which parameter each argument is for, and its rule."""

import functools
import inspect
import typing
from collections.abc import Callable, Collection, Sequence
from types import FunctionType, NoneType
from typing import Annotated, Any, NamedTuple, TypeAlias, Unpack

from .rules import Rule, Rules, either, instance_of

Gathered: TypeAlias = Annotated[Any, "ints"]
"""For `*size`: ints one by one, or one list of them. The body always gets them one by one."""


class Signature(NamedTuple):
    """One way to call a body."""

    body: Callable[..., Any]
    rules: dict[str, Rule]
    positional: list[str]
    required: list[str]
    rest: str | None = None  # the name of `*rest`, whose rule is for each of them
    takes_any_keyword: bool = False
    spreads_last: bool = False  # whether the last positional parameter is a list for the body's `*rest`
    returns: Any = Any

    @property
    def fewest(self) -> int:
        """How many positional parameters have no default."""
        return sum(name in self.positional for name in self.required)

    @property
    def gathers(self) -> bool:
        """Whether `*rest` is a list of ints, given one by one."""
        return self.rest in self.required

    def names(self, count: int, keywords: Collection[str]) -> list[str] | str:
        """The parameter for each of `count` arguments and each keyword, or else why there is none."""
        names = self.positional[:count]
        if count > len(names):
            if self.rest is None:
                return "too many arguments"
            names += [self.rest] * (count - len(names))
        for name in keywords:
            if name in names:
                return f"argument '{name}' was given twice"
            if (name not in self.rules or name == self.rest) and not self.takes_any_keyword:
                return f"unknown keyword: {name}"
        names += keywords
        return next((f"missing keyword: {name}" for name in self.required if name not in names), names)


def shown_as(
    function: Any, annotations: dict[str, Any], positional: Sequence[str] = ()
) -> Callable[..., Any]:
    """A stand-in that only has a signature: `function`'s, but for its annotations and any parameters given.

    Making a `__signature__` for each public function would slow down start-up.
    """
    code, count = function.__code__, len(positional)
    if positional:
        code = code.replace(co_argcount=count, co_nlocals=count, co_varnames=tuple(positional))
    shown = FunctionType(code, {}, None, function.__defaults__, function.__closure__)
    shown.__kwdefaults__, shown.__annotations__ = function.__kwdefaults__, annotations
    return shown


def _or_default(rule: Rule, default: Any) -> Rule:
    absent = (
        instance_of("", NoneType) if default is None else instance_of("", NoneType, reader=lambda _: default)
    )
    return rule._replace(reader_for=either([absent, rule]).reader_for)


def signatures_of(body: Callable[..., Any], rules: Rules) -> list[Signature]:
    """The ways to call a body: two if it gathers ints, else one. `cls: type[Tensor]` is filled in."""
    own = rules.dialect.tensor()
    hints = typing.get_type_hints(body, localns={own.__name__: own}, include_extras=True)
    signature, gathers = Signature(body, {}, [], [], returns=hints.get("return", Any)), False
    for name, parameter in inspect.signature(body).parameters.items():
        hint = hints.get(name, Any)
        if name == "cls" and hint == type[own]:
            signature = signature._replace(body=functools.partial(body, own))
        elif typing.get_origin(hint) is Unpack:
            options = typing.get_type_hints(typing.get_args(hint)[0], include_extras=True)
            signature.rules.update({option: rules[each] for option, each in options.items()})
        elif parameter.kind is parameter.VAR_KEYWORD:
            signature = signature._replace(takes_any_keyword=True)
        elif parameter.kind is parameter.VAR_POSITIONAL:
            signature, gathers = signature._replace(rest=name), hint == Gathered
            signature.rules[name] = rules[int if gathers else hint]
            signature.required.extend([name] * gathers)
        else:
            signature.rules[name] = rules.for_parameter(name)[hint]
            if parameter.kind is not parameter.KEYWORD_ONLY:
                signature.positional.append(name)
            if parameter.default is parameter.empty:
                signature.required.append(name)
            elif rules.dialect.none_is_default:
                signature.rules[name] = _or_default(signature.rules[name], parameter.default)
    if not (gathers and signature.rest):
        return [signature]
    listed = signature._replace(
        rules=signature.rules | {signature.rest: rules[Sequence[int]]},
        positional=[*signature.positional, signature.rest],
        rest=None,
        spreads_last=True,
    )
    return [listed, signature]
