"""The largest and smallest elements, and where they are."""

from collections.abc import Sequence

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import Dims, wrap_dim, wrap_dims
from ...errors import DTypeError, ShapeError
from ...kernels import reductions as loops
from ...kernels.pointwise import MEDIUM, as_contiguous
from ...storage import Array, Shape
from ...tensor import T, Tensor, array_of, dtype_of, rank_of, result_like, shape_of
from .folding import fold_for, kept_shape


def _extreme_arrays(x: Tensor, dims: Sequence[int], keepdim: bool, largest: bool) -> tuple[Array, Array]:
    array = array_of(x)
    if dtypes.is_complex(array.dtype):
        raise DTypeError("complex numbers have no order")
    fold = fold_for(array.shape, array.strides, tuple(dims), bool(keepdim))
    if not fold.extents[1]:
        raise ShapeError(
            "there is no maximum or minimum of no elements, as in shape {shape}", shape=array.shape
        )
    folded = fold.folded(array, dtypes.working(array.dtype))
    if folded.dtype.kind == "f" and array.size >= MEDIUM:
        values, indices = loops.extreme(folded, largest)
    else:
        indices = (folded.argmax if largest else folded.argmin)(1, keepdims=True)
        values = np.take_along_axis(folded, indices, 1)
    return fold.unfolded(values, array.dtype), fold.unfolded(indices, dtypes.int64)


def gradient_at_indices(gradient: Tensor, indices: Tensor, shape: Shape, dim: int) -> Tensor:
    """The gradient of values that were picked at `indices` along `dim`, whether or not that was kept."""
    if len(shape_of(indices)) < len(shape):
        gradient, indices = ops.unsqueeze(gradient, dim), ops.unsqueeze(indices, dim)
    return ops.scatter_add(ops.zeros(Tensor, shape, dtype_of(gradient)), dim, indices, gradient)


def _extreme_along(x: T, dim: int, keepdim: bool, largest: bool) -> tuple[T, T]:
    shape = array_of(x).shape
    dim = wrap_dim(dim, len(shape))
    values, indices = (
        result_like(x, each) for each in _extreme_arrays(x, wrap_dims(dim, len(shape)), keepdim, largest)
    )
    return record(values, "max" if largest else "min", (x, gradient_at_indices, indices, shape, dim)), indices


def max_along(x: T, dim: int, keepdim: bool = False) -> tuple[T, T]:
    """The maxima along one dimension, and where the first of each is. NaN wins."""
    return _extreme_along(x, dim, keepdim, largest=True)


def min_along(x: T, dim: int, keepdim: bool = False) -> tuple[T, T]:
    """The minima along one dimension, and where the first of each is. NaN wins."""
    return _extreme_along(x, dim, keepdim, largest=False)


def _shared_among_ties(gradient: Tensor, x: Tensor, best: Tensor, dims: Sequence[int]) -> Tensor:
    kept = kept_shape(shape_of(x), dims)
    ties = ops.logical_or(ops.eq(x, ops.reshape(best, kept)), ops.isnan(x))
    return ops.mul(ops.div(ops.reshape(gradient, kept), ops.sum(ties, dims, keepdim=True)), ties)


def _extreme(x: T, dims: Dims, keepdim: bool, largest: bool) -> T:
    dims = wrap_dims(dims, array_of(x).ndim)
    result = result_like(x, _extreme_arrays(x, dims, keepdim, largest)[0])
    return record(result, "max" if largest else "min", (x, _shared_among_ties, x, result, dims))


def amax(x: T, dims: Dims = None, keepdim: bool = False) -> T:
    """The maximum. Ties share its gradient."""
    return _extreme(x, dims, keepdim, largest=True)


def amin(x: T, dims: Dims = None, keepdim: bool = False) -> T:
    """The minimum. Ties share its gradient."""
    return _extreme(x, dims, keepdim, largest=False)


def _position_of_extreme(x: T, dim: int | None, keepdim: bool, largest: bool) -> T:
    source = ops.contiguous(ops.detach(x)) if dim is None else x
    return result_like(x, _extreme_arrays(source, wrap_dims(dim, array_of(x).ndim), keepdim, largest)[1])


def argmax(x: T, dim: int | None = None, keepdim: bool = False) -> T:
    """Where the first maximum is: along `dim`, or in the flattened tensor."""
    return _position_of_extreme(x, dim, keepdim, largest=True)


def argmin(x: T, dim: int | None = None, keepdim: bool = False) -> T:
    """Where the first minimum is: along `dim`, or in the flattened tensor."""
    return _position_of_extreme(x, dim, keepdim, largest=False)


def picked_at(x: T, dim: int, keepdim: bool, positions: Array) -> tuple[T, T]:
    """The values at positions that have `dim` swapped with the last dimension, and those positions."""
    positions = as_contiguous(positions.swapaxes(dim, -1), dtypes.int64)
    indices = result_like(x, positions if rank_of(x) else positions.reshape(()))
    if keepdim:
        return ops.gather(x, dim, indices), indices
    return ops.squeeze(ops.gather(x, dim, indices), dim), ops.squeeze(indices, dim)


def aminmax(x: T, dims: Dims = None, keepdim: bool = False) -> tuple[T, T]:
    """The minimum and the maximum."""
    return ops.amin(x, dims, keepdim), ops.amax(x, dims, keepdim)
