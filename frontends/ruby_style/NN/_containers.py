"""Modules that hold other modules, or parameters, in order or by name."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Self, TypeVar

from .._dialect import ArgumentError, Error
from .._enumerable import Enumerable
from .._indexing import Range, core_key
from .._tensor import Tensor
from ._module import Module
from ._parameter import Parameter
from ._settings import constructor

__all__ = ["Identity", "ModuleList", "ParameterList", "Sequential"]

_V = TypeVar("_V")


class _Numbered(Module, Enumerable[_V]):
    """Items registered under "0", "1" and so on."""

    _kind: ClassVar[Any]

    def _items(self) -> list[_V]:
        return list(self._own(self._kind).values())

    def _checked(self, item: object) -> Any:
        if not isinstance(item, self._kind):
            raise ArgumentError(
                f"{type(self).__name__} holds {self._kind.__name__}s, not {type(item).__name__}"
            )
        return item

    def _position(self, index: int) -> int:
        if isinstance(index, bool) or not hasattr(index, "__index__"):
            raise ArgumentError(f"Unsupported index type: {type(index).__name__}")
        if not -len(self) <= int(index) < len(self):
            raise Error(f"index {index} is out of range for a {type(self).__name__} of length {len(self)}")
        return int(index) % len(self)

    def append(self, item: _V) -> Self:
        """Add an item at the end."""
        return self.concat([item])

    def concat(self, items: Iterable[_V]) -> Self:
        """Add several items at the end."""
        for position, item in enumerate([self._checked(item) for item in items], len(self)):
            setattr(self, str(position), item)
        return self

    def length(self) -> int:
        """How many items there are."""
        return len(self._items())

    count = size = __len__ = length

    def __iter__(self) -> Iterator[_V]:
        return iter(self._items())

    def __getitem__(self, index: int | slice | Range) -> Any:
        if not isinstance(index, slice | Range):
            return self._items()[self._position(index)]
        part = object.__new__(type(self))
        return part.concat(self._items()[core_key(Tensor, index)])

    def __setitem__(self, index: int, item: _V) -> None:
        setattr(self, list(self._own(self._kind))[self._position(index)], self._checked(item))


class Sequential(_Numbered[Module]):
    """Modules applied one after another."""

    _kind = Module

    def __init__(self, *args: Module) -> None:
        super().__init__()
        self.concat(args)

    def forward(self, input: Any) -> Any:
        """The input passed through each module in turn."""
        for module in self._items():
            input = module.call(input)
        return input


class ModuleList(_Numbered[Module]):
    """A list whose modules are registered as children."""

    _kind = Module

    @constructor
    def __init__(self, mods: Iterable[Module] | None = None) -> None:
        super().__init__()
        self.concat(mods or ())


class ParameterList(_Numbered[Parameter]):
    """A list whose parameters are registered."""

    _kind = Parameter

    @constructor
    def __init__(self, parameters: Iterable[Parameter] | None) -> None:
        super().__init__()
        self.concat(() if parameters is None else parameters)


class Identity(Module):
    """A placeholder that returns its input. It accepts any arguments, and uses none."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__()

    def forward(self, input: _V) -> _V:
        """The input itself."""
        return input
