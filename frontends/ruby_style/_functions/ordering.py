"""Sorting, searching and counting. NaN is the largest value."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....core import ops
from .._native import native
from .._types import Out

if TYPE_CHECKING:
    from .._tensor import Tensor


@native
def sort(
    input: Tensor, dim: int = -1, descending: bool = False, *, stable: bool | None = None, out: Out = None
) -> list[Tensor]:
    """The values in order, and where each came from. Ties always keep their order, as `stable` asks."""
    return list(ops.sort(input, dim, descending))


@native
def argsort(
    input: Tensor, dim: int = -1, descending: bool = False, *, stable: bool = False, out: Out = None
) -> Tensor:
    """The indices that `sort` gives."""
    return ops.argsort(input, dim, descending)


@native
def msort(input: Tensor, *, out: Out = None) -> Tensor:
    """The values in order along dimension 0."""
    return ops.sort(input, 0)[0]


@native
def topk(
    input: Tensor, k: int, dim: int = -1, largest: bool = True, sorted: bool = True, *, out: Out = None
) -> list[Tensor]:
    """The `k` largest or smallest values and their indices. They come in order even if that is not asked."""
    return list(ops.topk(input, k, dim, largest))
