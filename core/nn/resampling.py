"""Separable linear maps of a tensor's last dimensions, and their gradients."""

from collections.abc import Sequence
from typing import TypeAlias

from .. import dtypes
from ..autograd.graph import record
from ..kernels import resampling as loops
from ..kernels.pointwise import as_contiguous, copied
from ..tensor import T, array_of, result_like

AxisMap: TypeAlias = tuple[loops.Bands, loops.Bands] | None
"""A map along one dimension and its transpose, in the working dtype. None changes nothing."""


def resample(x: T, maps: Sequence[AxisMap], name: str) -> T:
    """`x` with each of its last dimensions put through a map. The result is always a new tensor."""
    array = array_of(x)
    steps = [(dim, pair[0]) for dim, pair in enumerate(maps, array.ndim - len(maps)) if pair]
    # The last dimension does not vectorise, so it goes when there is least data.
    shrinking = [step for step in steps if len(step[1].spans) <= array.shape[step[0]]]
    growing = [step for step in reversed(steps) if len(step[1].spans) > array.shape[step[0]]]
    out = as_contiguous(array, dtypes.working(array.dtype)) if steps else copied(array)
    for dim, bands in shrinking + growing:
        out = loops.resample(out, dim, bands)
    transposed = [pair and (pair[1], pair[0]) for pair in maps]
    return record(result_like(x, as_contiguous(out, array.dtype)), name, (x, resample, transposed, name))
