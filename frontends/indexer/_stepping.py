"""Go's iteration protocol, on top of Python's."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NoReturn, TypeVar, cast

_Item = TypeVar("_Item")


class _Step(tuple[Any, ...]):
    """What `Next` gives. Any tuple is true, so `while it.Next():` would never end."""

    __slots__ = ()

    def __bool__(self) -> NoReturn:
        raise TypeError("Next returns (item, ok), which has no truth value; unpack it, or use `for`")


class Stepping(Iterator[_Item]):
    """An iterator that also has `Next`."""

    def Next(self) -> tuple[_Item, Literal[True]] | tuple[None, Literal[False]]:
        """`(item, True)`, or `(None, False)` at the end."""
        item = next(self, None)
        return cast(Any, _Step((item, item is not None)))


class Elements(Stepping[float]):
    """The numbers in a vector, one by one."""

    def __init__(self, values: Iterable[float]) -> None:
        self._values = iter(values)

    def __next__(self) -> float:
        return next(self._values)
