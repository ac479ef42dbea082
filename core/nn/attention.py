"""Scaled dot-product attention, plain and with several heads."""

import math
from collections.abc import Sequence
from typing import Generic, NamedTuple

from .. import dtypes, ops
from ..checks import floating_dtype, require_rank, require_shape
from ..errors import ArgumentError, DTypeError, ShapeError
from ..ops.precision import rounds_once_whatever
from ..tensor import T, Tensor, array_of, dtype_of, rank_of, shape_of
from .dropout import dropout
from .linear import linear


def causal_mask(cls: type[T], queries: int, keys: int, dtype: dtypes.DType) -> T:
    """The mask to add to attention scores so that no position sees a later one."""
    return ops.triu(ops.full(cls, (queries, keys), -math.inf, dtype), 1)


def _additive(mask: T, dtype: dtypes.DType, blocks: bool) -> T:
    """A mask as numbers to add to the scores. A bool one forbids attention where it equals `blocks`."""
    if dtypes.is_floating(array_of(mask).dtype):
        return ops.cast(mask, dtype)
    if dtype_of(mask) != dtypes.bool_:
        raise DTypeError("a mask must be bool or floating, not {dtype}", dtype=dtype_of(mask))
    zeros = ops.zeros(mask._dialect, shape_of(mask), dtype)
    return ops.masked_fill(zeros, mask if blocks else ops.logical_not(mask), -math.inf)


def _weights(query: T, key: T, mask: T | None, scale: float | None, dropout_p: float) -> T:
    """Each query's distribution over the keys; zeros for a query that may see none."""
    scale = 1 / math.sqrt(shape_of(query)[-1] or 1) if scale is None else scale
    scores = ops.matmul(ops.mul(query, scale), ops.transpose(key, -1, -2))
    if mask is None:
        return dropout(ops.softmax(scores, -1), dropout_p)
    is_blind = ops.all(ops.eq(mask, -math.inf), -1, keepdim=True)
    scores = ops.add(scores, ops.expand(ops.masked_fill(mask, is_blind, 0), shape_of(scores)))
    weights = ops.softmax(scores, -1)
    return dropout(ops.masked_fill(weights, is_blind, 0) if array_of(is_blind).any() else weights, dropout_p)


def _shared_between_heads(x: T, query: Tensor) -> T:
    heads, groups = (array_of(each).shape[-3:-2] for each in (query, x))
    if not heads or not groups or not groups[0] or heads[0] % groups[0]:
        raise ShapeError(
            "the heads of shape {shape} do not divide the query's, {other}",
            shape=shape_of(x),
            other=shape_of(query),
        )
    *batch, length, features = shape_of(x)
    repeated = ops.expand(ops.unsqueeze(x, -3), (*batch, heads[0] // groups[0], length, features))
    return ops.flatten(repeated, -4, -3)


@rounds_once_whatever("mask")
def scaled_dot_product_attention(
    query: T,
    key: T,
    value: T,
    mask: T | None = None,
    dropout_p: float = 0,
    is_causal: bool = False,
    scale: float | None = None,
    grouped: bool = False,
) -> T:
    """`softmax(query @ key.T * scale + mask) @ value`. A bool mask is true where attention is allowed.

    With `grouped`, keys and values have fewer heads, in dimension -3, and each serves several queries'.
    """
    dtype = floating_dtype(query)
    if min(array_of(each).ndim for each in (query, key, value)) < 2:
        raise ShapeError("the query, key and value need at least 2 dimensions each")
    if is_causal:
        if mask is not None:
            raise ArgumentError("a mask cannot be given together with is_causal")
        mask = causal_mask(query._dialect, shape_of(query)[-2], shape_of(key)[-2], dtype)
    if grouped:
        key, value = _shared_between_heads(key, query), _shared_between_heads(value, query)
    additive = None if mask is None else _additive(mask, dtype, blocks=False)
    return ops.matmul(_weights(query, key, additive, scale, dropout_p), value)


class Projections(NamedTuple, Generic[T]):
    """The parameters of multi-head attention. The first two hold the query's, the key's and the value's."""

    weights: Sequence[T]
    biases: Sequence[T | None]
    output_weight: T
    output_bias: T | None = None
    extra_key: T | None = None  # with `extra_value`, one learnt position appended to every sequence
    extra_value: T | None = None


def _merged_mask(
    mask: T | None, padding: T | None, shape: tuple[int, int, int, int], dtype: dtypes.DType
) -> T | None:
    """Both masks as one that broadcasts to `shape`, which is [batch, heads, queries, keys]."""
    batch, heads, queries, keys = shape
    if mask is not None:
        require_shape(mask, "attn_mask", (queries, keys), (batch * heads, queries, keys))
        mask = _additive(mask if rank_of(mask) == 2 else ops.reshape(mask, shape), dtype, blocks=True)
    if padding is None:
        return mask
    require_shape(padding, "key_padding_mask", (batch, keys))
    padding = _additive(ops.reshape(padding, (batch, 1, 1, keys)), dtype, blocks=True)
    return padding if mask is None else ops.add(mask, padding)


def _with_position(x: T, position: Tensor) -> T:
    batch, _, width = shape_of(x)
    return ops.cat([x, ops.alias(ops.expand(position, (batch, 1, width)), x._dialect)], 1)


@rounds_once_whatever("mask", "key_padding_mask")
def multi_head_attention(
    query: T,
    key: T,
    value: T,
    heads: int,
    projections: Projections[T],
    mask: T | None = None,
    key_padding_mask: T | None = None,
    dropout_p: float = 0,
    add_zero_position: bool = False,
    batch_first: bool = False,
) -> tuple[T, T]:
    """The attended sequence, and the weights as [batch, heads, queries, keys]. A true mask forbids attention.

    Inputs are [time, batch, features], [batch, time, features] with `batch_first`, or have no batch.
    """
    rank, dtype = len(require_rank(query, "the query", 2, 3)), floating_dtype(query)
    require_rank(key, "the key", rank)
    require_shape(value, "the value", (*shape_of(key)[:-1], require_rank(value, "the value", rank)[-1]))
    inputs = [
        ops.unsqueeze(x, 0) if rank == 2 else x if batch_first else ops.transpose(x, 0, 1)
        for x in (query, key, value)
    ]
    if rank == 2 and key_padding_mask is not None:
        key_padding_mask = ops.unsqueeze(key_padding_mask, 0)
    q, k, v = map(linear, inputs, projections.weights, projections.biases)
    (batch, queries, width), keys = shape_of(q), shape_of(k)[1]
    if heads < 1 or width % heads:
        raise ShapeError("{width} features cannot be split among {heads} heads", width=width, heads=heads)
    require_shape(k, "the projected key", (batch, keys, width))
    require_shape(v, "the projected value", (batch, keys, width))
    mask = _merged_mask(mask, key_padding_mask, (batch, heads, queries, keys), dtype)

    if (projections.extra_key is None) != (projections.extra_value is None):
        raise ArgumentError("a bias for the key and one for the value must be given together")
    if projections.extra_key is not None and projections.extra_value is not None:
        k, v = _with_position(k, projections.extra_key), _with_position(v, projections.extra_value)
    if add_zero_position:
        k, v = (_with_position(x, ops.zeros(Tensor, (), dtype)) for x in (k, v))
    if mask is not None and shape_of(k)[1] > keys:
        mask = ops.cat(
            [mask, ops.zeros(mask._dialect, (*shape_of(mask)[:-1], shape_of(k)[1] - keys), dtype)], -1
        )

    q, k, v = (
        ops.transpose(ops.reshape(x, (*shape_of(x)[:2], heads, width // heads)), 1, 2) for x in (q, k, v)
    )
    weights = _weights(q, k, mask, None, dropout_p)
    joined = ops.flatten(
        ops.permute(ops.matmul(weights, v), (0, 2, 1, 3) if batch_first or rank == 2 else (2, 0, 1, 3)), 2
    )
    attended = linear(joined, projections.output_weight, projections.output_bias)
    return (attended, weights) if rank == 3 else (ops.squeeze(attended, 0), ops.squeeze(weights, 0))
