"""Go's `(value, err)` results. A function is written in its `Must` form, and `twin` derives the other."""

import inspect
import typing
from collections.abc import Callable
from typing import Any, ClassVar, NoReturn, ParamSpec, TypeAlias, TypeVar, overload

from ._dialect import Error

_P = ParamSpec("_P")
_A = TypeVar("_A")
_B = TypeVar("_B")
_C = TypeVar("_C")

Result: TypeAlias = tuple[_A, None] | tuple[None, Error]
"""A value or an error. A type checker narrows it on `result[1] is None`, and in `match`."""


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
    signature = inspect.signature(must)
    annotation = signature.return_annotation
    is_spread = typing.get_origin(annotation) is tuple
    values = typing.get_args(annotation) if is_spread else () if annotation is None else (annotation,)
    absent = (None,) * len(values)

    def call(*arguments: Any, **options: Any) -> Any:
        try:
            value = must(*arguments, **options)
        except Error as error:
            return outcome((*absent, _returned(error))) if values else _returned(error)
        if is_spread:
            return outcome((*value, None))
        return outcome((value, None)) if values else None

    outcome = type("Result", (_Outcome,), {"__slots__": (), "_source": call})
    returns: Any = tuple[*values, None] | tuple[*absent, Error] if values else Error | None  # pyright: ignore
    call.__name__ = must.__name__.removeprefix("Must")
    call.__qualname__ = must.__qualname__.removesuffix(must.__name__) + call.__name__
    call.__module__ = must.__module__
    call.__doc__ = f"{inspect.getdoc(must)}\n\nReturns its error, last, where the `Must` twin raises it."
    call.__annotations__ = {**must.__annotations__, "return": returns}
    call.__dict__.update(__wrapped__=must, __signature__=signature.replace(return_annotation=returns))
    return call
