"""Affine maps of the last dimension."""

import math

from .. import ops
from ..autograd.graph import record
from ..errors import ShapeError
from ..tensor import T, Tensor, array_of, dtype_of, rank_of, shape_of
from .requirements import require_dtype, require_rank, require_shape


def _as_rows(x: T) -> T:
    *batch, features = shape_of(x)
    return x if len(batch) == 1 else ops.reshape(x, (math.prod(batch), features))


def _input_gradient(gradient: Tensor, weight: Tensor) -> Tensor:
    return ops.matmul(gradient, ops.conj(weight))


def _weight_gradient(gradient: Tensor, x: Tensor) -> Tensor:
    return ops.matmul(ops.t(_as_rows(gradient)), ops.conj(_as_rows(x)))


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
        product = ops.matmul(x, weight)
        return product if bias is None else ops.add(product, bias)
    # One node, so that the bias is added in place and the weight's gradient arrives contiguous.
    result = ops.matmul(ops.detach(x), ops.t(ops.detach(weight)))
    if bias is not None:
        ops.in_place(ops.add, result, ops.detach(bias))
    return record(
        ops.detach(result),
        "linear",
        (x, _input_gradient, weight),
        (weight, _weight_gradient, x),
        (bias, lambda gradient: gradient),
    )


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
