"""Reading parts of a tensor, and making copies with parts replaced."""

from collections.abc import Sequence
from typing import Any

from ...core import dtypes, ops
from ...core.errors import ArgumentError
from ...core.nn import embedding as tables
from ...core.tensor import dtype_of
from ._dialect import primed, typed
from ._tensor import Tensor, core_index
from ._values import tensor_from

__all__ = [
    "embedding", "index", "indexCopy", "indexPut", "indexSelect", "maskedFill", "maskedSelect", "nonzero",
    "oneHot", "select", "sliceDim", "take",
]  # fmt: skip


@typed
def select(dim: int, index: int, t: Tensor) -> Tensor:
    """The slice at `index`, without that dimension."""
    return ops.select(t, dim, index)


@typed
def sliceDim(dim: int, start: int, end: int, step: int, t: Tensor) -> Tensor:
    """`start:end:step` along one dimension."""
    return ops.slice_along(t, dim, start, end, step)


@typed
def indexSelect(dim: int, indices: Tensor | Sequence[int], t: Tensor) -> Tensor:
    """The slices at a vector or a list of indices along a dimension."""
    positions = indices if isinstance(indices, Tensor) else ops.from_data(Tensor, indices, dtypes.int64)
    return ops.index_select(t, dim, positions)


@typed
def index(indices: Sequence[Tensor], t: Tensor) -> Tensor:
    """`t[i, j, ...]` for a list of index tensors."""
    return ops.index(t, tuple(indices))


@typed
def maskedSelect(mask: Tensor, t: Tensor) -> Tensor:
    """The elements where a `Bool` mask holds, as a vector."""
    return ops.masked_select(t, mask)


@typed
def nonzero(t: Tensor) -> Tensor:
    """The coordinates of each nonzero element, one row each."""
    return ops.nonzero(t)


@typed
def maskedFill(t: Tensor, index: Any, value: Any) -> Tensor:
    """A copy in which `t[index]` is `value`: any index, and anything that `asTensor` takes."""
    values = value if isinstance(value, (int, float, complex)) else tensor_from(value, dtype_of(t))
    return ops.assign(ops.clone(t), core_index(index), values)


@typed
def indexPut(accumulate: bool, indices: Sequence[Tensor], values: Tensor, t: Tensor) -> Tensor:
    """A copy with `values` written, or added, at `t[i, j, ...]`."""
    return ops.assign(ops.clone(t), tuple(indices), values, accumulate)


@typed
def indexCopy(dim: int, index: Tensor, source: Tensor, t: Tensor) -> Tensor:
    """A copy with slice `index[i]` along a dimension replaced by slice i of `source`."""
    return ops.index_copy(t, dim, index, source)


@typed
def oneHot(numClasses: int, t: Tensor) -> Tensor:
    """A new last dimension with a 1 at each label. -1 classes is one more than the largest label."""
    return ops.one_hot(t, numClasses)


@typed
def take(indices: Tensor, t: Tensor) -> Tensor:
    """The elements at indices into the flattened tensor."""
    return ops.take(t, indices)


def _embedding(weights: Tensor, indices: Tensor) -> Tensor:
    return embedding(False, False, weights, -1, indices)


@primed(_embedding)
def embedding(
    scaleByGradFreq: bool, sparse: bool, weights: Tensor, paddingIdx: int, indices: Tensor
) -> Tensor:
    """A row of `weights` for each index. Row `paddingIdx` gets no gradient; -1 is no row.

    Short form: `embedding(weights, indices)`.
    """
    if sparse:
        raise ArgumentError("sparse gradients are not supported")
    return tables.embedding(weights, indices, None if paddingIdx < 0 else paddingIdx, scaleByGradFreq)
