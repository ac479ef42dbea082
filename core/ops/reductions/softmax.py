"""Softmax and its logarithm."""

from ... import ops
from ...autograd.graph import record, tracked
from ...checks import check_floating, wrap_dim
from ...dtypes import DType
from ...kernels import softmax as loops
from ...kernels.pointwise import as_contiguous
from ...planning import Layout, planned
from ...tensor import T, Tensor, array_of, layout_of, result_like
from .folding import Fold, Loop, Plan, apply

_SOFTMAX, _GRADIENT = Loop(loops.softmax, exact=False), Loop(loops.softmax_gradient, exact=False)


@planned
def _plans(x: Layout, dim: int, logarithm: bool, loop: Loop) -> Plan:
    check_floating(x.dtype)
    fold = Fold(x, wrap_dim(dim, x.ndim), as_rows=True)
    return loop.plan(fold, fold.resized(fold.length, x.dtype), logarithm)


def softmax_gradient(gradient: Tensor, y: Tensor, dim: int, logarithm: bool) -> Tensor:
    """The gradient of the input of `softmax` or `log_softmax`, given the result `y` and its gradient."""
    if not tracked(gradient, y) and array_of(y).itemsize > 2:
        launch, layout = _plans[layout_of(y), dim, logarithm, _GRADIENT]
        launch(out := layout.new(), as_contiguous(array_of(gradient), layout.dtype), y._array)
        return result_like(y, out, layout)
    if logarithm:
        return ops.sub(gradient, ops.mul(ops.exp(y), ops.sum(gradient, dim, keepdim=True)))
    return ops.mul(y, ops.sub(gradient, ops.sum(ops.mul(gradient, y), dim, keepdim=True)))


def _normalised(x: T, dim: int, dtype: DType | None, logarithm: bool) -> T:
    x = x if dtype is None else ops.cast(x, dtype)
    y = apply(_plans, x, dim, logarithm, _SOFTMAX)
    return y if x._node is None else record(y, "softmax", (x, softmax_gradient, y, dim, logarithm))


def softmax(x: T, dim: int, dtype: DType | None = None) -> T:
    """`exp(x)` scaled to add up to 1 along `dim`, after a cast to `dtype` if one is given."""
    return _normalised(x, dim, dtype, logarithm=False)


def log_softmax(x: T, dim: int, dtype: DType | None = None) -> T:
    """The logarithm of `softmax`, computed without underflow."""
    return _normalised(x, dim, dtype, logarithm=True)
