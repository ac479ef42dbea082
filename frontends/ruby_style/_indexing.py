"""Ruby's ranges, and what may stand between a tensor's brackets."""

from dataclasses import dataclass
from types import NoneType
from typing import Any

import numpy as np

from ...core.ops.exchange import index_list
from ...core.tensor import Tensor as AnyTensor
from .._boundary import foreign_operand, is_plain_index
from ._dialect import ArgumentError


@dataclass(frozen=True, slots=True, repr=False)
class Range:
    """Ruby's `begin..end`, end included, or with `exclude_end`, `begin...end`. None is an open end."""

    begin: int | None
    end: int | None
    exclude_end: bool = False

    def __post_init__(self) -> None:
        for bound in (self.begin, self.end):
            if isinstance(bound, bool) or not isinstance(bound, (int, NoneType, np.integer)):
                raise ArgumentError(f"a Range's ends must be int or None, not {type(bound).__name__}")
        if not isinstance(self.exclude_end, (bool, np.bool_)):
            raise ArgumentError(f"exclude_end must be bool, not {type(self.exclude_end).__name__}")

    def __repr__(self) -> str:
        begin, end = ("" if bound is None else bound for bound in (self.begin, self.end))
        return f"{begin}{'...' if self.exclude_end else '..'}{end}"


def _slice_for(span: Range) -> slice:
    if span.end is None or span.exclude_end:
        return slice(span.begin, span.end)
    return slice(span.begin, int(span.end) + 1 or None)


def _item(cls: type[AnyTensor], item: Any) -> Any:
    if isinstance(item, Range):
        return _slice_for(item)
    if isinstance(item, list | np.ndarray):
        return index_list(cls, item)
    if isinstance(item, AnyTensor) and not isinstance(item, cls):
        raise ArgumentError(f"Unsupported index type: {foreign_operand(item).describe()}")
    return item


def core_key(cls: type[AnyTensor], key: Any) -> Any:
    """An index of the dialect, whose tensors are `cls`, as the core takes it."""
    if not isinstance(key, tuple):
        return key if type(key) is cls else _item(cls, key)
    return key if is_plain_index(cls, key) else tuple([_item(cls, item) for item in key])
