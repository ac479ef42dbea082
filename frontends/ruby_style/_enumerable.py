"""What Ruby's `Enumerable` gives tensors, module lists, datasets and loaders."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, repeat
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from ._dialect import ArgumentError
from ._native import method

_V = TypeVar("_V")


class Enumerable(Generic[_V]):
    """Ruby's ways of visiting items, for a class that iterates. A tensor's are its slices of dimension 0."""

    __slots__ = ()

    if TYPE_CHECKING:

        def __iter__(self) -> Iterator[_V]: ...

    @method
    def each(self: Iterable[_V], function: Callable[[_V], object] | None = None) -> Any:
        """Call a function on each item. With no function, an enumerator of the items."""
        if function is None:
            return Enumerator(self.__iter__)
        for item in self:
            function(item)
        return self

    @method
    def each_with_index(self: Iterable[_V], function: Callable[[_V, int], object] | None = None) -> Any:
        """Call a function on each item and its position. With no function, an enumerator of those pairs."""
        pairs = Enumerator(self.__iter__).with_index(function)
        return pairs if function is None else self

    @method
    def each_slice(
        self: Iterable[_V], size: int, function: Callable[[list[_V]], object] | None = None
    ) -> Any:
        """`each`, for lists of `size` items, the last of which may be short."""
        if size < 1:
            raise ArgumentError(f"each_slice(): the size must be positive, but it is {size}")

        def slices() -> Iterator[list[_V]]:
            items = iter(self)
            return iter(lambda: list(islice(items, min(size, sys.maxsize))), [])

        groups = Enumerator(slices).each(function)
        return groups if function is None else self

    @method
    def map(self, function: Callable[[_V], Any]) -> list[Any]:
        """A function's result for each item."""
        return [function(item) for item in self]

    @method
    def zip(self: Iterable[_V], *others: Iterable[Any]) -> list[list[Any]]:
        """Each item in a list with those at its position in the others, or None where one has ended."""
        return [list(row) for row in zip(self, *[chain(other, repeat(None)) for other in others])]

    @method
    def is_include(self: Iterable[_V], value: object) -> bool:
        """Whether an item equals the value."""
        return any(item == value for item in self)

    @method
    def first(self: Iterable[_V], count: int | None = None) -> Any:
        """The first item, or None if there is none; or a list of the first `count`."""
        if count is None:
            return next(iter(self), None)
        if count < 0:
            raise ArgumentError(f"first(): the count cannot be negative, but it is {count}")
        return list(islice(self, min(count, sys.maxsize)))


class Enumerator(Enumerable[_V]):
    """What `each` gives with no function. Every loop over it starts afresh, while `next` keeps its place."""

    __module__ = "tensorglot.frontends.ruby_style"

    def __init__(self, start: Callable[[], Iterator[_V]]) -> None:
        self._start = start
        self.rewind()

    def __iter__(self) -> Iterator[_V]:
        return self._start()

    def next(self) -> _V:
        """The next item. Past the last, it raises `StopIteration`."""
        item = self.peek()
        self._ahead.clear()
        return item

    __next__ = next

    def peek(self) -> _V:
        """What `next` would give."""
        if not self._ahead:
            self._items = self._items or self._start()
            self._ahead.append(next(self._items))
        return self._ahead[0]

    def rewind(self) -> Self:
        """Make `next` start again."""
        self._items: Iterator[_V] | None = None
        self._ahead: list[_V] = []
        return self

    @method
    def with_index(self, offset: int | Callable | None = 0, function: Callable | None = None) -> Any:
        """`each_with_index`, counting from `offset`, which may be left out before the function."""
        if callable(offset):
            return self.with_index(0, offset)
        if function is None:
            return Enumerator(lambda: ([item, position] for position, item in enumerate(self, offset or 0)))
        for position, item in enumerate(self, offset or 0):
            function(item, position)
        return self

    def to_a(self) -> list[_V]:
        """All the items."""
        return list(self)
