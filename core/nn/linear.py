"""Affine maps of the last dimension."""

import math

from .. import dtypes, ops
from ..autograd.graph import record
from ..checks import require_dtype, require_rank, require_shape
from ..errors import ShapeError
from ..kernels.matmul import LEAST_WORK, matmul
from ..kernels.pointwise import as_contiguous
from ..ops.precision import rounds_once
from ..storage import Array, allocate
from ..tensor import T, Tensor, array_of, dtype_of, rank_of, result_like, shape_of


def _as_rows(x: T) -> T:
    *batch, features = shape_of(x)
    return x if len(batch) == 1 else ops.reshape(x, (math.prod(batch), features))


def _input_gradient(gradient: Tensor, weight: Tensor) -> Tensor:
    return ops.matmul(gradient, ops.conj(weight))


def weight_gradient(gradient: Tensor, x: Tensor) -> Tensor:
    """The gradient of `linear`'s weight."""
    return ops.matmul(ops.t(_as_rows(gradient)), ops.conj(_as_rows(x)))


@rounds_once
def _composed(x: T, weight: T, bias: T | None) -> T:
    product = ops.matmul(x, ops.t(weight))
    if bias is None:
        return product
    return ops.add(product, bias) if rank_of(weight) == 1 else ops.in_place(ops.add, product, bias)


def _affine(x: Tensor, weight: Tensor, bias: Tensor | None) -> Array:
    array, matrix = array_of(x), array_of(weight)
    (outputs, features), dtype, shifts = matrix.shape, array.dtype, None if bias is None else array_of(bias)
    if (
        dtype == matrix.dtype
        and dtype in (dtypes.float32, dtypes.float64)
        and array.size * outputs >= LEAST_WORK
        and min(array.size // features, outputs) > 1
        and (shifts is None or shifts.shape == (outputs,))
    ):
        out = allocate((*array.shape[:-1], outputs), dtype)
        rows = (array if array.ndim == 2 else as_contiguous(array)).reshape(-1, features)
        matmul(rows, matrix.T, out, None if shifts is None else as_contiguous(shifts))
        return out
    return array_of(_composed(ops.detach(x), ops.detach(weight), None if bias is None else ops.detach(bias)))


def linear(x: T, weight: T, bias: T | None = None) -> T:
    """`x @ weight.T + bias`, for a weight of shape [out, in] or [in]."""
    features = require_rank(weight, "the weight", 1, 2)[-1]
    if array_of(x).shape[-1:] != (features,):
        raise ShapeError(
            "an input of shape {shape} and a weight of shape {other} cannot be multiplied",
            shape=shape_of(x),
            other=shape_of(weight),
        )
    if bias is not None:
        require_dtype(bias, "the bias", dtype_of(x))
    if rank_of(weight) == 1:
        return _composed(x, weight, bias)
    # One node, so that the bias is added in the product and the weight's gradient arrives contiguous.
    return record(
        result_like(x, _affine(x, weight, bias)),
        "linear",
        (x, _input_gradient, weight),
        (weight, weight_gradient, x),
        (bias, lambda gradient: gradient),
    )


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
