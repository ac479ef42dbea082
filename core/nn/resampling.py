"""Separable linear maps of a tensor's last dimensions, and their gradients."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from .. import dtypes
from ..autograd.graph import record
from ..kernels import resampling as loops
from ..kernels.pointwise import as_contiguous, copied
from ..planning import Layout, planned, result_layout
from ..tensor import T, layout_of, result_like

AxisMap: TypeAlias = tuple[loops.Bands, loops.Bands] | None
"""A map along one dimension and its transpose, in the working dtype. None changes nothing."""


def resampler(given: Layout, maps: Sequence[AxisMap], name: str) -> Callable[[Any], Any]:
    """The plan of `resample` for tensors of one layout."""
    steps = [(dim, pair[0]) for dim, pair in enumerate(maps, given.ndim - len(maps)) if pair]
    # The last dimension does not vectorise, so it goes when there is least data.
    shrinking = [step for step in steps if len(step[1].spans) <= given.shape[step[0]]]
    growing = [step for step in reversed(steps) if len(step[1].spans) > given.shape[step[0]]]
    layout, passes = result_layout(given.shape, given.dtype), []
    for dim, bands in shrinking + growing:
        dtype = given.dtype if len(passes) + 1 == len(steps) else dtypes.working(given.dtype)
        launch = loops.resampler(layout.shape, dim, bands, layout.dtype, dtype)
        layout = result_layout((*layout.shape[:dim], len(bands.spans), *layout.shape[dim + 1 :]), dtype)
        passes.append((launch, layout.new))
    transposed = tuple([pair and (pair[1], pair[0]) for pair in maps])
    prepare = as_contiguous if passes else copied

    def apply(x: Any) -> Any:
        array = prepare(x._array)
        for launch, new in passes:
            launch(array, array := new())
        result = result_like(x, array, layout)
        return result if x._node is None else record(result, name, (x, resample, transposed, name))

    return apply


_resamplers = planned(resampler)


def resample(x: T, maps: Sequence[AxisMap], name: str) -> T:
    """`x` with each of its last dimensions put through a map. The result is always a new tensor."""
    return _resamplers[layout_of(x), tuple(maps), name](x)
