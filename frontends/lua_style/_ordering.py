"""Sorting, picking by rank, and histograms. A dimension that is left out is the last."""

from ...core import ops
from ...core.errors import ArgumentError
from ._base import Tensor, axis
from ._forms import forms
from ._selection import from_one


def _numbered(picked: tuple[Tensor, Tensor]) -> tuple[Tensor, Tensor]:
    return picked[0], from_one(picked[1])


@forms("[res] [indices] x [dim] [descending]")
def sort(x: Tensor, dim: int | None = None, descending: bool = False) -> tuple[Tensor, Tensor]:
    """The values in order along `dim`, and the index that each came from."""
    return _numbered(ops.sort(x, axis(x, dim), descending))


@forms("[res] [indices] x [k] [dim] [largest] [sorted]")
def topk(
    x: Tensor, k: int = 1, dim: int | None = None, largest: bool = False, sorted: bool = False
) -> tuple[Tensor, Tensor]:
    """The `k` smallest values along `dim`, or the largest, and their indices. They are always sorted."""
    if k < 1:
        raise ArgumentError("k must be at least 1, not {k}", k=k)
    return _numbered(ops.topk(x, k, axis(x, dim), largest))
