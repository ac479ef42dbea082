"""How an ATen op, or a typed `def` of torch.rb's own, becomes a public function or method."""

import functools
import inspect
import re
import sys
import typing
from collections.abc import Callable, Collection, Sequence
from types import MethodType
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from .._aten import forms
from .._aten.types import ScalarType
from .._boundary import Overloads, Signature, shown_as
from ._dialect import BOUNDARY, name_of
from ._messages import Parser

if TYPE_CHECKING:
    from ._tensor import Tensor

_F = TypeVar("_F", bound=Callable[..., Any])
_P = ParamSpec("_P")

_ATEN = forms.__package__ or ""
_NAMESPACE = re.compile("^(linalg|fft|special)_")


def _serve(signature: Signature, count: int, keywords: Collection[str]) -> Callable[..., Any]:
    """Several results are a list, and a dtype is its name."""
    target = forms.serving_out(signature, count, keywords)
    if signature.returns == ScalarType:
        return lambda *arguments, **options: name_of(target(*arguments, **options))
    if typing.get_origin(signature.returns) not in (Sequence, tuple):
        return target

    def listing(*arguments: Any, **options: Any) -> Any:
        results = target(*arguments, **options)
        return results if options and results is options.get("out") else [*results]

    return listing


@functools.cache
def _in_own_words(annotation: str) -> str:
    return annotation.replace("ScalarType", "str").replace("Several", "list")


@functools.cache
def _shown(body: Callable[..., Any]) -> Callable[..., Any]:
    """What `help` reads an ATen op's signature from."""
    shown = shown_as(body, {name: _in_own_words(each) for name, each in body.__annotations__.items()})
    return MethodType(shown, object) if "cls" in body.__annotations__ else shown


@functools.cache
def _outline(overload: Callable[..., Any]) -> str:
    return re.sub(r"(: |-> )(['\"])(.*?)\2", r"\1\3", str(inspect.signature(_shown(overload))))


def _public(op: Any, name: str, is_method: bool) -> Any:
    bodies = forms.bodies_of(op)
    is_generated = op.__module__.startswith(_ATEN)
    overloads = (Parser if is_generated else Overloads)(BOUNDARY.rules, bodies, int(is_method), _serve)
    entry: Any = BOUNDARY.entry(op, overloads)
    if is_generated:
        name = name or _NAMESPACE.sub("", op.__name__)
        entry.__wrapped__ = _shown(inspect.unwrap(op))
        entry.__annotations__ = entry.__wrapped__.__annotations__
        entry.__module__ = __package__ if is_method else sys._getframe(2).f_globals["__name__"]  # for pickle
        entry.__qualname__ = f"Tensor.{name}" if is_method else name
    entry.__name__ = name or op.__name__
    for body in bodies if bodies[1:] else ():
        entry.__doc__ = f"{entry.__doc__ or ''}\n\n    {entry.__name__}{_outline(inspect.unwrap(body))}"
    return entry


def native(op: _F, name: str = "") -> _F:
    """The public function for an op. `name` is for an alias, which errors then go by."""
    return _public(op, name, False)


def factory(op: Callable[Concatenate[type["Tensor"], _P], Any]) -> Callable[_P, "Tensor"]:
    """`native`, for an op that takes the tensor class first."""
    return _public(op, "", False)


def method(op: _F, name: str = "") -> _F:
    """`native`, for a class. The receiver is the op's first argument."""
    return _public(op, name, True)
