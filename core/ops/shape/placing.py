"""New tensors that are put together from pieces of others: what joining, rolling and padding share."""

import itertools
import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, cast

from ...kernels import pointwise
from ...kernels.pointwise import SMALL
from ...planning import Layout
from ...storage import Array

Index: TypeAlias = tuple[Any, ...]
"""A NumPy basic index that gives a view."""

Piece: TypeAlias = tuple[Index, Index]
"""A part of the result, and the part of the source that it is copied from."""


def _copy_to(target: Array, where: Index, source: Array) -> None:
    pointwise.copy(target[where], source)


def writer(result: Layout, *sources: Layout) -> Callable[[Array, Any, Array], None]:
    """`write(array, where, source)`, for the pieces of a result. Until threads pay, NumPy is as quick."""
    is_plain = result.size < 8 * SMALL and all(each.dtype == result.dtype for each in sources)
    return cast(Any, operator.setitem) if is_plain else _copy_to


def pieces_of(runs: Sequence[Sequence[tuple[slice, slice]]]) -> list[Piece]:
    """Every way to take one run, a slice of the result and one of the source, from each last dimension."""
    return [
        ((..., *[run[0] for run in chosen]), (..., *[run[1] for run in chosen]))
        for chosen in itertools.product(*runs)
    ]
