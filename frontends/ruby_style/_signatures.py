"""One overload: a typed Python signature, read as rules for what fits each parameter."""

import functools
import inspect
import types
import typing
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple, Union, Unpack

import numpy as np

from ...core import ops
from ...core.autograd.graph import requires_grad
from ...core.tensor import Tensor as AnyTensor
from ...core.tensor import rank_of
from .._boundary import foreign_operand
from ._types import Gathered, Scalar

_UNFIT: Any = object()
_NUMBERS: dict[Any, tuple[type, ...]] = {
    bool: (bool,),
    int: (int,),
    float: (int, float),
    complex: (int, float, complex),
}


class Kind(NamedTuple):
    """What a parameter takes."""

    description: str
    fit: Callable[[Any], Any]  # a value as the body should get it, or _UNFIT
    reads_values: bool = False  # whether of two strings, or two bools, only one may fit
    as_is: frozenset[type] = frozenset()  # types that are known to fit, with no need to call `fit`


class Mismatch(Exception):
    """Why a call does not fit an overload. `progress` counts the arguments that did."""

    def __init__(self, progress: int, message: str) -> None:
        super().__init__(message)
        self.progress = progress


@functools.cache
def _tensor_class() -> type:
    from ._tensor import Tensor  # its methods are made of this module's signatures

    return Tensor


def _number(annotation: type) -> Kind:
    accepted = _NUMBERS[annotation]

    def fit(value: Any) -> Any:
        value = value.item() if isinstance(value, np.generic) else value
        return (
            value if isinstance(value, accepted) and (type(value) is bool) == (annotation is bool) else _UNFIT
        )

    return Kind(annotation.__name__, fit, as_is=frozenset(accepted))


def _either(kinds: list[Kind]) -> Kind:
    def fit(value: Any) -> Any:
        for kind in kinds:
            if (fitted := kind.fit(value)) is not _UNFIT:
                return fitted
        return _UNFIT

    words = " or ".join(dict.fromkeys(kind.description for kind in kinds)).replace(
        "bool or int or float or complex", "Scalar"
    )
    as_is = frozenset().union(*[kind.as_is for kind in kinds])
    return Kind(words, fit, any(kind.reads_values for kind in kinds), as_is)


def _list_of(element: Kind) -> Kind:
    def fit(value: Any) -> Any:
        if not isinstance(value, list | tuple | range):
            return _UNFIT
        if element.as_is.issuperset(map(type, value)):
            return list(value)
        fitted = [element.fit(each) for each in value]
        return _UNFIT if any(each is _UNFIT for each in fitted) else fitted

    return Kind(f"array of {element.description}s", fit)


def _repeating(kind: Kind, length: int) -> Kind:
    def fit(value: Any) -> Any:
        fitted = kind.fit(value)
        return [fitted] * length if isinstance(fitted, int) else fitted

    return kind._replace(fit=fit, as_is=frozenset())


def _one_of(choices: tuple[Any, ...]) -> Kind:
    def fit(value: Any) -> Any:
        return value if any(isinstance(value, type(each)) and value == each for each in choices) else _UNFIT

    return Kind(" or ".join(map(repr, choices)), fit, reads_values=True)


def kind_of(annotation: Any) -> Kind:
    """The rule for an annotation."""
    origin, members = typing.get_origin(annotation), typing.get_args(annotation)
    if annotation is Any or annotation is object:
        return Kind("anything", lambda value: value)
    if origin is Annotated:
        return (
            _list_of(_number(int)) if annotation == Gathered else _repeating(kind_of(members[0]), members[1])
        )
    if origin is Union or origin is types.UnionType:
        return _either([kind_of(member) for member in members])
    if origin is Literal:
        return _one_of(members)
    if origin in (list, tuple, Sequence):
        return _list_of(kind_of(members[0]))
    if annotation in _NUMBERS:
        return _number(annotation)
    cls = origin or annotation
    name = "None" if cls is types.NoneType else cls.__name__
    return Kind(name, lambda value: value if isinstance(value, cls) else _UNFIT, as_is=frozenset([cls]))


def _as_numbers(value: Any) -> Any:
    """A value in which 0-d tensors outside the graph have become numbers."""
    if isinstance(value, list | tuple):
        return [_as_numbers(each) if isinstance(each, AnyTensor) else each for each in value]
    is_number = isinstance(value, _tensor_class()) and not rank_of(value) and not requires_grad(value)
    return ops.item(value) if is_number else value


def _complaint(kind: Kind, value: Any) -> str:
    elements = value if isinstance(value, list | tuple) else [value]
    for each in elements:
        if isinstance(each, np.ndarray | AnyTensor) and not isinstance(each, _tensor_class()):
            return f"must be {kind.description}, but {foreign_operand(each).describe()}"
    if elements is value and "array of" in kind.description:
        for position, each in enumerate(elements, 1):
            if kind.fit([each]) is _UNFIT:
                found = type(each).__name__
                return f"must be {kind.description}, but found element of type {found} at pos {position}"
    shown = repr(value) if kind.reads_values and isinstance(value, str) else type(value).__name__
    return f"must be {kind.description}, not {shown}"


class Overload:
    """A body, and what its signature says about the calls that it takes."""

    def __init__(self, body: Callable[..., Any]) -> None:
        quoted_in_aliases = {"Tensor": _tensor_class(), "Scalar": Scalar, "Sequence": Sequence}
        hints = typing.get_type_hints(body, localns=quoted_in_aliases, include_extras=True)
        self.body = body
        self.kinds: dict[str, Kind] = {}
        self.positional: list[str] = []
        self.required: list[str] = []
        self.rest: str | None = None  # the name of `*size`, or of another `*rest`
        self.gathers = False
        for name, parameter in inspect.signature(body).parameters.items():
            hint = hints.get(name, Any)
            if typing.get_origin(hint) is Unpack:
                options = typing.get_type_hints(typing.get_args(hint)[0], include_extras=True)
                self.kinds.update({option: kind_of(each) for option, each in options.items()})
                continue
            self.kinds[name] = kind_of(hint)
            if parameter.kind is parameter.VAR_POSITIONAL:
                self.rest, self.gathers = name, hint == Gathered
                if not self.gathers:
                    self.kinds[name] = _list_of(self.kinds[name])
                    continue
            if parameter.kind is not parameter.KEYWORD_ONLY:
                self.positional.append(name)
            if parameter.default is parameter.empty:
                self.required.append(name)
        self.fewest = sum(name in self.positional for name in self.required)

    def _named(self, arguments: Sequence[Any]) -> dict[str, Any]:
        """The positional arguments by name."""
        named = dict(zip(self.positional, arguments))
        extra = arguments[len(self.positional) :]
        if self.rest is not None and not self.gathers:
            named[self.rest] = extra
        elif self.rest in named and isinstance(named[self.rest], int | np.integer | AnyTensor):
            named[self.rest] = [named[self.rest], *extra]
        elif extra:
            raise Mismatch(-2, "too many arguments")
        return named

    def bind(
        self, arguments: Sequence[Any], options: Mapping[str, Any], unwrap: bool
    ) -> tuple[list[Any], dict[str, Any]]:
        """The arguments to call the body with. With `unwrap`, a 0-d tensor may stand for a number."""
        given = self._named(arguments)
        for name, value in options.items():
            if name not in self.kinds:
                raise Mismatch(-1, f"unknown keyword: {name}")
            if name in given:
                raise Mismatch(len(given), f"argument '{name}' was given twice")
            given[name] = value
        for name in self.required:
            if name not in given:
                raise Mismatch(-1, f"missing keyword: {name}")
        for progress, (name, value) in enumerate(given.items()):
            kind = self.kinds[name]
            if type(value) in kind.as_is:
                continue
            fitted = kind.fit(value)
            if fitted is _UNFIT and unwrap:
                fitted = kind.fit(_as_numbers(value))
            if fitted is _UNFIT:
                raise Mismatch(progress, f"argument '{name}' {_complaint(kind, value)}")
            given[name] = fitted
        leading = []
        for name in self.positional:
            if name not in given or name == self.rest:
                break
            leading.append(given.pop(name))
        return [*leading, *given.pop(self.rest or "", ())], given
