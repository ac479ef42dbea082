"""The base of data pipes, and the pipe that filters another."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ...._dialect import Error
from ...._native import method
from .._datasets import IterableDataset

_functions: dict[str, Callable[..., Any]] = {}


class IterDataPipe(IterableDataset):
    """A base for pipes. Define `__iter__` or `each`, or else set `source_datapipe` to pass its items on."""

    source_datapipe: Iterable[Any]

    @classmethod
    def functional_datapipe(cls, name: str) -> None:
        """Give every pipe a method `name(...)`, which is `cls(pipe, ...)`."""
        cls.register_datapipe_as_function(name, cls)

    @classmethod
    def register_datapipe_as_function(cls, function_name: str, cls_to_register: Callable[..., Any]) -> None:
        """Give every pipe a method that passes it, and the method's arguments, to a class."""
        if function_name in _functions:
            raise Error(f"Unable to add DataPipe function name {function_name} as it is already taken")

        def function(source: IterDataPipe, *arguments: Any, **options: Any) -> Any:
            return cls_to_register(source, *arguments, **options)

        _functions[function_name] = function
        setattr(IterDataPipe, function_name, function)

    @classmethod
    def functions(cls) -> dict[str, Callable[..., Any]]:
        """The registered methods, by name."""
        return _functions

    def filter(self, function: Callable[[Any], object]) -> FilterIterDataPipe:
        """A pipe of the items for which a function is true."""
        return FilterIterDataPipe(self, function)

    def reset(self) -> None:
        """Nothing. A subclass may prepare here for a pass over `source_datapipe`."""

    def __iter__(self) -> Iterator[Any]:
        if not hasattr(self, "source_datapipe"):
            return super().__iter__()
        self.reset()
        return iter(self.source_datapipe)


_functions["filter"] = IterDataPipe.filter


class FilterIterDataPipe(IterDataPipe):
    """The items of another pipe for which a function is true. Streams in the others are closed."""

    @method
    def __init__(self, datapipe: Iterable[Any], function: Callable[[Any], object]) -> None:
        self._datapipe, self._function = datapipe, function

    def __iter__(self) -> Iterator[Any]:
        from .Iter import StreamWrapper

        for item in self._datapipe:
            if self._function(item):
                yield item
            else:
                StreamWrapper.close_streams(item)
