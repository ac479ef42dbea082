"""Go's `(value, err)` results. A function is written in its `Must` form, and `twin` derives the other."""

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
    annotation = must.__annotations__["return"]
    is_spread = typing.get_origin(annotation) is tuple
    values = typing.get_args(annotation) if is_spread else () if annotation is None else (annotation,)
    absent = (None,) * len(values)
    outcome: Any = type("Result", (_Outcome,), {"__slots__": ()})

    def failed(error: Any) -> Any:
        return outcome((*absent, _returned(error))) if values else _returned(error)

    paired = (lambda pair: outcome((*pair[0], None))) if is_spread else outcome if values else _ERROR_ALONE
    overloads: Any = overloads_of(must) or overloads_of(checked(must))
    call = outcome._source = BOUNDARY.entry(must, overloads, paired=paired, failed=failed)
    returns = GenericAlias(tuple, (*values, None)) | GenericAlias(tuple, (*absent, Error))
    call.__name__ = must.__name__.removeprefix("Must")
    call.__qualname__ = must.__qualname__.removesuffix(must.__name__) + call.__name__
    call.__doc__ = f"{inspect.getdoc(must)}\n\nReturns its error, last, where the `Must` twin raises it."
    call.__annotations__ = {**must.__annotations__, "return": returns if values else Error | None}
    vars(call)["__wrapped__"] = shown_as(overloads.bodies[0], call.__annotations__)
    return call
