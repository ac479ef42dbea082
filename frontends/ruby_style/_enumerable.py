"""What Ruby's `Enumerable` gives tensors, module lists, datasets and loaders."""

import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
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
    def each(self, function: Callable[[_V], object]) -> Self:
        """Call a function on each item."""
        for item in self:
            function(item)
        return self

    @method
    def each_with_index(self, function: Callable[[_V, int], object]) -> Self:
        """Call a function on each item and its position."""
        for position, item in enumerate(self):
            function(item, position)
        return self

    @method
    def map(self, function: Callable[[_V], Any]) -> list[Any]:
        """A function's result for each item."""
        return [function(item) for item in self]

    @method
    def first(self: Iterable[_V], count: int | None = None) -> Any:
        """The first item, or None if there is none; or a list of the first `count`."""
        if count is None:
            return next(iter(self), None)
        if count < 0:
            raise ArgumentError(f"first(): the count cannot be negative, but it is {count}")
        return list(islice(self, min(count, sys.maxsize)))
