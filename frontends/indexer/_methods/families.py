"""Calling conventions that many methods share. Each family gives a `Must` method and its twin."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeAlias, TypeVar, overload

from ....core import ops
from .._dialect import Error, checked
from .._kinds import ScalarLike, ScalarValue, number
from .._results import Result, twin

if TYPE_CHECKING:
    from .._tensor import Tensor

_Op: TypeAlias = Callable[..., Any]
_R = TypeVar("_R", covariant=True)
_A = TypeVar("_A", contravariant=True)


class Method(Protocol[_R]):
    """A function in a class body, as a type checker sees it."""

    @overload
    def __get__(self, instance: None, owner: type, /) -> Callable[..., Any]: ...
    @overload
    def __get__(self, instance: object, owner: type, /) -> _R: ...


class _Unary(Protocol[_R]):
    def __call__(self, del_: bool = False) -> _R: ...


class _Binary(Protocol[_A, _R]):
    def __call__(self, other: _A, del_: bool = False) -> _R: ...


class _Update(Protocol[_A, _R]):
    def __call__(self, other: _A) -> _R: ...


_Unaries: TypeAlias = tuple[Method[_Unary["Tensor"]], Method[_Unary[Result["Tensor"]]]]
_Binaries: TypeAlias = tuple[Method[_Binary[_A, "Tensor"]], Method[_Binary[_A, Result["Tensor"]]]]
_Updates: TypeAlias = tuple[Method[_Update[_A, None]], Method[_Update[_A, Error | None]]]


def _pair(must: Callable[..., Any], doc: str) -> Any:
    must.__doc__ = doc
    must = checked(must)
    return must, twin(must)


def unary(op: _Op, doc: str) -> _Unaries:
    """`x.Op(del)`."""

    def must(self: Any, del_: bool = False) -> Self:  # pyright: ignore[reportGeneralTypeIssues]
        return op(self)

    return _pair(must, doc)


def with_tensor(op: _Op, doc: str) -> _Binaries["Tensor"]:
    """`x.Op(tensor, del)`."""

    def must(self: Any, other: Self, del_: bool = False) -> Self:  # pyright: ignore[reportGeneralTypeIssues]
        return op(self, other)

    return _pair(must, doc)


def with_scalar(op: _Op, doc: str) -> _Binaries[ScalarLike]:
    """`x.Op(scalar, del)`."""

    def must(self: Any, other: ScalarLike, del_: bool = False) -> Self:  # pyright: ignore[reportGeneralTypeIssues]
        return op(self, other._value if isinstance(other, ScalarValue) else other)

    return _pair(must, doc)


def unary_(op: _Op, doc: str) -> tuple[Method[Callable[[], None]], Method[Callable[[], Error | None]]]:
    """`x.Op_()`."""

    def must(self: Any) -> None:
        ops.in_place(op, self)

    return _pair(must, doc)


def with_tensor_(op: _Op, doc: str) -> _Updates["Tensor"]:
    """`x.Op_(tensor)`."""

    def must(self: Any, other: Self) -> None:  # pyright: ignore[reportGeneralTypeIssues]
        ops.in_place(op, self, other)

    return _pair(must, doc)


def with_scalar_(op: _Op, doc: str) -> _Updates[ScalarLike]:
    """`x.Op_(scalar)`."""

    def must(self: Any, other: ScalarLike) -> None:
        ops.in_place(op, self, number(other))

    return _pair(must, doc)
