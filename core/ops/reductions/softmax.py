"""Softmax and its logarithm."""

from collections.abc import Callable

from ... import dtypes, ops
from ...autograd.graph import record, tracked
from ...checks import wrap_dim
from ...dtypes import DType
from ...errors import DTypeError
from ...kernels import softmax as loops
from ...kernels.pointwise import as_contiguous
from ...storage import Array, allocate
from ...tensor import T, Tensor, array_of, result_like


def _by_rows(loop: Callable[..., None], arrays: list[Array], dim: int, logarithm: bool) -> Array:
    model = arrays[0]
    working = dtypes.working(model.dtype)
    if working is model.dtype and dim == model.ndim - 1 and model.size:
        loop(
            *[as_contiguous(array, working) for array in arrays],
            out := allocate(model.shape, working),
            logarithm,
        )
        return out
    rows = [as_contiguous(array.reshape(array.shape or (1,)).swapaxes(dim, -1), working) for array in arrays]
    out = allocate(rows[0].shape, working)
    if out.size:
        loop(*rows, out, logarithm)
    return as_contiguous(out.swapaxes(dim, -1), model.dtype).reshape(model.shape)


def softmax_gradient(gradient: Tensor, y: Tensor, dim: int, logarithm: bool) -> Tensor:
    """The gradient of the input of `softmax` or `log_softmax`, given the result `y` and its gradient."""
    if not tracked(gradient, y):
        return result_like(
            y, _by_rows(loops.softmax_gradient, [array_of(gradient), array_of(y)], dim, logarithm)
        )
    if logarithm:
        return ops.sub(gradient, ops.mul(ops.exp(y), ops.sum(gradient, dim, keepdim=True)))
    return ops.mul(y, ops.sub(gradient, ops.sum(ops.mul(gradient, y), dim, keepdim=True)))


def _normalised(x: T, dim: int, dtype: DType | None, logarithm: bool) -> T:
    x = x if dtype is None else ops.cast(x, dtype)
    array = array_of(x)
    if not dtypes.is_floating(array.dtype):
        raise DTypeError("expected a floating point dtype, not {dtype}", dtype=array.dtype)
    dim = wrap_dim(dim, array.ndim)
    result = result_like(x, _by_rows(loops.softmax, [array], dim, logarithm))
    return (
        result
        if x._node is None
        else record(result, "softmax", (x, softmax_gradient, result, dim, logarithm))
    )


def softmax(x: T, dim: int, dtype: DType | None = None) -> T:
    """`exp(x)` scaled to add up to 1 along `dim`, after a cast to `dtype` if one is given."""
    return _normalised(x, dim, dtype, logarithm=False)


def log_softmax(x: T, dim: int, dtype: DType | None = None) -> T:
    """The logarithm of `softmax`, computed without underflow."""
    return _normalised(x, dim, dtype, logarithm=True)
