"""Making a public function of an ATen op and a signature, which is a `def` with no body.

The signature has hasktorch's order and types, and ATen's names for its parameters. Those names pick the
overload, and carry each argument to its place.
"""

import functools
import inspect
from collections.abc import Callable, Collection, Sequence
from typing import Any, Literal, TypeAlias, TypeVar

from ..._aten.forms import bodies_of, named
from ..._boundary import Signature, shown_as
from .._dialect import BOUNDARY
from .._types import core_dtype

_F = TypeVar("_F", bound=Callable[..., Any])
_Op: TypeAlias = Callable[..., Any]

Reduction: TypeAlias = Literal[0, 1, 2]
"""libtorch's numbers for no reduction, the mean and the sum."""

REDUCTIONS = ("none", "mean", "sum")
_CONVERSIONS: dict[str, _Op] = {"dtype": core_dtype, "reduction": REDUCTIONS.__getitem__}


def _takes(body: _Op, names: Sequence[str]) -> bool:
    parameters = inspect.signature(body).parameters
    required = {name for name, each in parameters.items() if each.default is each.empty}
    return required <= {*names} <= {*parameters}


def route(op: _Op, signature: Signature, count: int, keywords: Collection[str]) -> _Op:
    """What runs `op` for a call that fits `signature`."""
    names = signature.positional
    body = next(each for each in bodies_of(op) if _takes(each, names))
    parameters = inspect.signature(body).parameters.values()
    conversions = [(name, _CONVERSIONS[name]) for name in names if name in _CONVERSIONS]
    positional = [each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD]
    if positional[: len(names)] == names and not conversions:
        return body
    if any(each.kind is each.VAR_POSITIONAL for each in parameters):
        return lambda *given, **rest: _spread(body, *given, *[rest[name] for name in names[count:]])

    def by_name(*arguments: Any, **options: Any) -> Any:
        options.update(zip(names, arguments))
        for name, convert in conversions:
            options[name] = convert(options[name])
        return body(**options)

    return by_name


def _spread(body: _Op, input: Any, ints: Sequence[int]) -> Any:
    return body(input, *ints)


def binds(op: _Op, serve: _Op = route) -> Callable[[_F], _F]:
    """Decorates a signature, which then runs `op`. It takes the op's docstring unless it has its own."""

    def bind(signature: _F) -> _F:
        signature.__doc__ = signature.__doc__ or op.__doc__
        return BOUNDARY.checked(signature, serve=functools.partial(serve, op))

    return bind


def like(sibling: _F, name: str, op: _Op, serve: _Op = route) -> _F:
    """The function called `name` that runs `op`, and has the signature of `sibling`."""
    model = inspect.unwrap(sibling)
    signature: Any = named(shown_as(model, model.__annotations__), name, "")
    signature.__module__ = model.__module__
    return binds(op, serve)(signature)
