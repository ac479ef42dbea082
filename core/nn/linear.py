"""Affine maps of the last dimension."""

from .. import ops
from ..autograd.graph import record
from ..checks import require_dtype, require_rank, require_shape
from ..errors import ShapeError
from ..kernels.matmul import Launch
from ..ops.linalg.products import as_rows, matrix_launch, tiny_sum
from ..ops.precision import rounds_once
from ..planning import Layout, layouts, planned, result_layout
from ..tensor import T, Tensor, array_of, dtype_of, layout_of, rank_of, result_like


def _input_gradient(gradient: Tensor, weight: Tensor) -> Tensor:
    return ops.matmul(gradient, ops.conj(weight))


def weight_gradient(gradient: Tensor, x: Tensor) -> Tensor:
    """The gradient of `linear`'s weight."""
    return ops.matmul(ops.t(as_rows(gradient)), ops.conj(as_rows(x)))


@rounds_once
def _composed(x: T, weight: T, bias: T | None) -> T:
    product = ops.matmul(x, ops.t(weight))
    if bias is None:
        return product
    return ops.add(product, bias) if rank_of(weight) == 1 else ops.in_place(ops.add, product, bias)


@planned
def _mapping(x: Layout, weight: Layout, bias: Layout | None) -> tuple[Layout, Launch | None]:
    """The result's layout, and `launch(x, weight, bias, out)` if one kernel does it all."""
    features = require_rank(weight, "the weight", 1, 2)[-1]
    if x.shape[-1:] != (features,):
        raise ShapeError(
            "an input of shape {shape} and a weight of shape {other} cannot be multiplied",
            shape=x.shape,
            other=weight.shape,
        )
    if bias is not None:
        require_dtype(bias, "the bias", x.dtype)
    result = result_layout(x.shape[:-1] + weight.shape[:-1], x.dtype)
    if weight.ndim == 1 or x.dtype != weight.dtype:
        return result, None
    transposed = layouts[weight.shape[::-1], weight.strides[::-1], x.dtype]
    if tiny := bias and tiny_sum(bias, x, transposed, result):
        return result, lambda array, matrix, shifts, out: tiny(array, matrix, out, shifts, 1, 1)
    return result, matrix_launch(x, transposed, bias)


def linear(x: T, weight: T, bias: T | None = None) -> T:
    """`x @ weight.T + bias`, for a weight of shape [out, in] or [in]."""
    layout, launch = _mapping[layout_of(x), layout_of(weight), None if bias is None else layout_of(bias)]
    has_history = x._node or weight._node or (bias is not None and bias._node)
    if launch is not None:
        out = layout.new()
        launch(x._array, weight._array, out if bias is None else bias._array, out)
    elif not has_history or rank_of(weight) == 1:
        return _composed(x, weight, bias)
    else:
        out = array_of(
            _composed(ops.detach(x), ops.detach(weight), None if bias is None else ops.detach(bias))
        )
    result = result_like(x, out, layout)
    if not has_history:
        return result
    # One node, so that the bias is added in the product and the weight's gradient arrives contiguous.
    edges = (x, _input_gradient, weight), (weight, weight_gradient, x), (bias, lambda gradient: gradient)
    return record(result, "linear", *edges)


@rounds_once
def bilinear(first: T, second: T, weight: T, bias: T | None = None) -> T:
    """`first @ weight[k] @ second + bias[k]` for each k, with a weight of shape [out, in1, in2]."""
    outputs, first_features, second_features = require_rank(weight, "the weight", 3)
    batch = array_of(first).shape[:-1]
    require_shape(first, "the first input", (*batch, first_features))
    require_shape(second, "the second input", (*batch, second_features))
    require_dtype(second, "the second input", dtype_of(first))
    pairs = ops.mul(ops.unsqueeze(first, -1), ops.unsqueeze(second, -2))
    if bias is not None:
        require_shape(bias, "the bias", (outputs,))
    return linear(ops.flatten(pairs, -2), ops.flatten(weight, 1), bias)
