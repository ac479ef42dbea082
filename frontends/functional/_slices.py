"""The two spellings of a slice outside brackets."""

from dataclasses import dataclass
from typing import TypeVar

from ._dialect import Record

__all__ = ["Slice", "slice"]

_Index = TypeVar("_Index")


@dataclass(frozen=True)
class Slice(Record):
    """`start:end:step`, without `end` itself. `Slice(1)` is from 1 on, and `Slice()` is everything."""

    start: int | None = None
    end: int | None = None
    step: int | None = None


class _QuasiQuote:
    """`F.slice[0::2, 1]` is that index as a value, like hasktorch's `[slice|0::2, 1|]`."""

    __iter__ = None

    def __getitem__(self, index: _Index) -> _Index:
        return index

    def __repr__(self) -> str:
        return "slice"


slice = _QuasiQuote()
