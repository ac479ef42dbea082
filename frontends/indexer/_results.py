"""Go's `(value, err)` results. A function is written in its `Must` form, and `twin` derives the other."""

import functools
import inspect
import operator
import typing
from collections.abc import Callable
from types import GenericAlias
from typing import Any, ClassVar, NoReturn, ParamSpec, TypeAlias, TypeVar, overload

from .._boundary import overloads_of, shown_as
from ._dialect import BOUNDARY, Error, checked

_P = ParamSpec("_P")
_A = TypeVar("_A")
_B = TypeVar("_B")
_C = TypeVar("_C")

Result: TypeAlias = tuple[_A, None] | tuple[None, Error]
"""A value or an error. A type checker narrows it on `result[1] is None`, and in `match`."""

_ERROR_ALONE = operator.itemgetter(1)


class _Outcome(tuple[Any, ...]):
    """A result tuple. Any tuple is true, so `if a.Equal(b):` has to be refused."""

    __slots__ = ()
    _source: ClassVar[Callable[..., Any]]

    def __bool__(self) -> NoReturn:
        name = type(self)._source.__name__
        raise TypeError(
            f"{name} returns (value, err), which has no truth value; unpack it, or call Must{name}"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)


def _returned(error: Error) -> Error:
    """The error under the twin's name, and without the frames that would keep tensors alive."""
    error.args, error.__context__ = (str(error).removeprefix("Must"),), None
    return error.with_traceback(None)


@overload
def twin(must: Callable[_P, None]) -> Callable[_P, Error | None]: ...  # pyright: ignore[reportOverlappingOverload]
@overload
def twin(  # pyright: ignore[reportOverlappingOverload]
    must: Callable[_P, tuple[_A, _B]],
) -> Callable[_P, tuple[_A, _B, None] | tuple[None, None, Error]]: ...
@overload
def twin(  # pyright: ignore[reportOverlappingOverload]
    must: Callable[_P, tuple[_A, _B, _C]],
) -> Callable[_P, tuple[_A, _B, _C, None] | tuple[None, None, None, Error]]: ...
@overload
def twin(  # pyright: ignore[reportOverlappingOverload]
    must: Callable[_P, tuple[_A, _A, _A, _A]],
) -> Callable[_P, tuple[_A, _A, _A, _A, None] | tuple[None, None, None, None, Error]]: ...
@overload
def twin(must: Callable[_P, _A]) -> Callable[_P, Result[_A]]: ...
def twin(must: Callable[..., Any]) -> Callable[..., Any]:
    """The form of a `Must` function that returns its error. Its annotation says how many values it has."""
    overloads: Any = overloads_of(must) or overloads_of(checked(must))
    shown, count, is_spread = _declared(overloads.bodies[0])
    outcome: Any = None  # a class for each twin, which is too slow to make on import

    def first_outcome(items: tuple[Any, ...]) -> Any:
        nonlocal outcome
        outcome = outcome or type("Result", (_Outcome,), {"__slots__": (), "_source": call})
        return outcome(items)

    def failed(error: Any) -> Any:
        return first_outcome((*[None] * count, _returned(error))) if count else _returned(error)

    def paired(pair: tuple[Any, None]) -> Any:
        return (outcome or first_outcome)((*pair[0], None) if is_spread else pair)

    call = BOUNDARY.entry(shown, overloads, paired=paired if count else _ERROR_ALONE, failed=failed)
    call.__module__, call.__name__ = must.__module__, must.__name__.removeprefix("Must")
    call.__qualname__ = must.__qualname__.removesuffix(must.__name__) + call.__name__
    doc = inspect.cleandoc(must.__doc__) if "\n" in (must.__doc__ or "") else must.__doc__  # pyright: ignore[reportArgumentType]
    call.__doc__ = f"{doc}\n\nReturns its error, last, where the `Must` twin raises it."
    return call


@functools.cache
def _declared(body: Callable[..., Any]) -> tuple[Callable[..., Any], int, bool]:
    """A stand-in with the twin's signature, its number of values, and whether they come as a tuple."""
    returns, count, is_spread = _results_for(body.__annotations__["return"])
    return shown_as(body, {**body.__annotations__, "return": returns}), count, is_spread


@functools.cache
def _results_for(annotation: Any) -> tuple[Any, int, bool]:
    is_spread = typing.get_origin(annotation) is tuple
    values = typing.get_args(annotation) if is_spread else () if annotation is None else (annotation,)
    either = GenericAlias(tuple, (*values, None)) | GenericAlias(tuple, (*[None] * len(values), Error))
    return either if values else Error | None, len(values), is_spread
