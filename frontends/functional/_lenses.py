"""hasktorch's `Torch.Lens`: reading and replacing every value of a type in a model, or part of a tensor."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from ...core.errors import ArgumentError
from ._dialect import typed
from ._indexing import maskedFill
from ._parameters import mapped
from ._tensor import Tensor
from ._values import MutableTensor, newMutableTensor

__all__ = ["Traversal", "flattenValues", "lslice", "over", "replaceValues", "toLens", "types"]

_Whole = TypeVar("_Whole")


class Traversal:
    """Some parts of a whole. Make one with `types`, `toLens` or `lslice`."""

    def __init__(self, over: Callable[[Callable[[Any], Any], Any], Any]) -> None:
        self._over = over


@typed
def types(kind: type) -> Traversal:
    """Every value of a class in nested dataclasses, tuples, lists and dicts: Haskell's `types @kind`."""
    return Traversal(partial(_over_instances, kind))


def _over_instances(kind: type, f: Callable[[Any], Any], whole: Any) -> Any:
    def is_part(value: object) -> bool:
        return isinstance(value, kind) and not (kind is int and isinstance(value, bool))

    def change(part: Any) -> Any:
        new = f(part)
        return newMutableTensor(new) if isinstance(part, MutableTensor) and type(new) is Tensor else new

    return mapped(whole, change, is_part)


@typed
def toLens(index: Any) -> Traversal:
    """The part `t[index]` of a tensor."""
    return Traversal(partial(_over_subscript, index))


def _over_subscript(index: Any, f: Callable[[Any], Any], t: Tensor) -> Tensor:
    new = f(part := t[index])
    return t if new is part else maskedFill(t, index, new)


class _LensQuote:
    """`F.lslice[0::2]` is `toLens` of that index, like hasktorch's `[lslice|0::2|]`."""

    __iter__ = None

    def __getitem__(self, index: Any) -> Traversal:
        return toLens(index)

    def __repr__(self) -> str:
        return "lslice"


lslice = _LensQuote()


@typed
def over(parts: Traversal, f: Callable[[Any], Any], whole: _Whole) -> _Whole:
    """A new whole, with `f` applied to each part."""
    return parts._over(f, whole)


def _values(parts: Traversal, whole: object) -> list[Any]:
    found: list[Any] = []
    parts._over(lambda part: found.append(part) or part, whole)
    return found


@typed
def flattenValues(parts: Traversal, whole: object) -> list[Any]:
    """The parts, in order."""
    return _values(parts, whole)


@typed
def replaceValues(parts: Traversal, whole: _Whole, values: Sequence[Any]) -> _Whole:
    """A new whole, with one of `values` for each part."""
    if (count := len(_values(parts, whole))) != len(values):
        raise ArgumentError("there are {count} parts, but {given} values", count=count, given=len(values))
    supply = iter(values)
    return parts._over(lambda _: next(supply), whole)
