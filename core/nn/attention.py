"""Scaled dot-product attention, plain and with several heads."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any, Generic, NamedTuple

from .. import dtypes, ops
from ..autograd.engine import gradients_through
from ..autograd.graph import is_grad_enabled, record_jointly, tracked
from ..checks import broadcast_shapes, floating_dtype, require_probability, require_rank, require_shape
from ..errors import ArgumentError, DTypeError, ShapeError
from ..kernels.attention import Attention, block_size
from ..kernels.pointwise import copied
from ..ops.precision import rounds_once_whatever
from ..planning import Layout, planned, result_layout
from ..random.distributions import coin_flips
from ..storage import Array, Shape
from ..tensor import T, Tensor, array_of, dtype_of, from_array, layout_of, rank_of, result_like, shape_of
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


class _Options(NamedTuple):
    scale: float
    is_causal: bool = False
    grouped: bool = False
    kept: Array | None = None  # whether dropout keeps each weight
    gain: float = 1


def _options(
    scores: Shape, width: int, dropout_p: float, scale: float | None, is_causal: bool, grouped: bool
) -> _Options:
    scale = 1 / math.sqrt(width or 1) if scale is None else scale
    if dropout_p == 0:
        return _Options(scale, is_causal, grouped)
    require_probability(dropout_p, "dropout probability")
    if dropout_p == 1:
        return _Options(scale, is_causal, grouped, array_of(ops.zeros(Tensor, scores, dtypes.bool_)))
    kept = array_of(coin_flips(Tensor, scores, dtypes.bool_, 1 - dropout_p))
    return _Options(scale, is_causal, grouped, kept, 1 / (1 - dropout_p))


def _shared_between_heads(x: T, query: Tensor) -> T:
    *batch, length, features = shape_of(x)
    repeated = ops.expand(ops.unsqueeze(x, -3), (*batch, shape_of(query)[-3] // batch[-1], length, features))
    return ops.flatten(repeated, -4, -3)


@rounds_once_whatever("mask")
def _with_weights(options: _Options, query: T, key: T, value: T, mask: T | None) -> tuple[T, T]:
    """Attention from other ops, and each query's weights: zeros for a query that may see no key."""
    dtype = dtype_of(query)
    if options.is_causal:
        mask = causal_mask(query._dialect, shape_of(query)[-2], shape_of(key)[-2], dtype)
    if options.grouped:
        key, value = _shared_between_heads(key, query), _shared_between_heads(value, query)
    scores = ops.matmul(ops.mul(query, options.scale), ops.transpose(key, -1, -2))
    weights: Any
    if mask is None:
        weights = ops.softmax(scores, -1)
    else:
        mask = _additive(mask, dtype, blocks=False)
        is_blind = ops.all(ops.eq(mask, -math.inf), -1, keepdim=True)
        weights = ops.softmax(ops.add(scores, ops.masked_fill(mask, is_blind, 0)), -1)
        weights = ops.masked_fill(weights, is_blind, 0) if array_of(is_blind).any() else weights
    if options.kept is not None:
        weights = ops.mul(
            weights, ops.mul(ops.cast(from_array(query._dialect, options.kept), dtype), options.gain)
        )
    return ops.matmul(weights, value), weights


def _composed(options: _Options, query: T, key: T, value: T, mask: T | None) -> T:
    return _with_weights(options, query, key, value, mask)[0]


def _batch_of(x: Layout, query: Layout, grouped: bool) -> Shape:
    if not grouped:
        return x.shape[:-2]
    if min(x.ndim, query.ndim) < 3 or not x.shape[-3] or query.shape[-3] % x.shape[-3]:
        raise ShapeError(
            "the heads of shape {shape} do not divide the query's, {other}", shape=x.shape, other=query.shape
        )
    return (*x.shape[:-3], query.shape[-3])


@planned
def _attending(
    query: Layout, key: Layout, value: Layout, mask: Layout | None, gradient: Layout | None, *flags: bool
) -> tuple[Layout, Shape, Attention | None]:
    """The result's layout, the scores' shape, and the kernels' pass if they serve."""
    (is_causal, grouped, drops), dtype = flags, floating_dtype(query)
    if min(query.ndim, key.ndim, value.ndim) < 2:
        raise ShapeError("the query, key and value need at least 2 dimensions each")
    if is_causal and mask:
        raise ArgumentError("a mask cannot be given together with is_causal")
    if mask and mask.dtype != dtypes.bool_ and not dtypes.is_floating(mask.dtype):
        raise DTypeError("a mask must be bool or floating, not {dtype}", dtype=mask.dtype)
    for other in (key, value):
        if other.dtype != dtype:
            raise DTypeError("cannot multiply {dtype} by {other} matrices", dtype=dtype, other=other.dtype)
    (queries, width), (keys, value_width) = query.shape[-2:], value.shape[-2:]
    if key.shape[-2:] != (keys, width):
        raise ShapeError(
            "a key of shape {shape} does not fit a query of shape {other} and a value of shape {third}",
            shape=key.shape,
            other=query.shape,
            third=value.shape,
        )
    scores = (*broadcast_shapes(query.shape[:-2], _batch_of(key, query, grouped)), queries, keys)
    if mask and broadcast_shapes(mask.shape, scores) != scores:
        raise ShapeError(
            "a mask of shape {shape} does not fit scores of shape {other}", shape=mask.shape, other=scores
        )
    batch = broadcast_shapes(scores[:-2], _batch_of(value, query, grouped))
    result = result_layout((*batch, queries, value_width), dtype)
    if not (result.size and key.size and block_size(width, value_width, dtype)) or (
        drops and batch != scores[:-2]
    ):
        return result, scores, None
    return result, scores, Attention(batch, (query, key, value, mask, gradient), is_causal, drops)


def _planned(options: _Options, *operands: Tensor | None) -> tuple[Layout, Attention]:
    """The plan for operands that the kernels are known to serve."""
    found = [None if x is None else layout_of(x) for x in operands]
    layout, _, passes = _attending[*found, options.is_causal, options.grouped, options.kept is not None]
    assert passes
    return layout, passes


def _gradients(
    gradient: Tensor, options: _Options, out: Array, statistics: Array, *inputs: Any
) -> Sequence[Tensor | None]:
    if is_grad_enabled():
        return gradients_through(partial(_composed, options), gradient, inputs)
    gradient = ops.cast(gradient, out.dtype)
    passes = _planned(options, *inputs, gradient)[1]
    arrays = [*[None if x is None else x._array for x in inputs], options.kept]
    gradients = []
    for x, array in zip(
        inputs, passes.backward(arrays, out, options.scale, options.gain, statistics, gradient._array)
    ):
        each = from_array(Tensor, array) if array.flags.c_contiguous else from_array(Tensor, copied(array))
        if options.grouped and (heads := x._array.shape[-3]) != array.shape[-3]:
            each = ops.sum(ops.reshape(each, (*array.shape[:-3], heads, -1, *array.shape[-2:])), -3)
        gradients.append(each)
    return gradients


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
    masking = None if mask is None else layout_of(mask)
    layout, scores, passes = _attending[
        layout_of(query), layout_of(key), layout_of(value), masking, None, is_causal, grouped, dropout_p != 0
    ]
    options = _options(scores, query._array.shape[-1], dropout_p, scale, is_causal, grouped)
    if passes is None or (mask is not None and tracked(mask)):
        return _composed(options, query, key, value, mask)
    if layout.dtype.itemsize == 2 and tracked(query, key, value):  # `backward` needs the result unrounded
        return _widened(options, query, key, value, mask)
    return _blocked(options, layout, passes, query, key, value, mask)


@rounds_once_whatever("mask")
def _widened(options: _Options, query: T, key: T, value: T, mask: T | None) -> T:
    return _blocked(options, *_planned(options, query, key, value, mask, None), query, key, value, mask)


def _blocked(
    options: _Options, layout: Layout, passes: Attention, query: T, key: T, value: T, mask: T | None
) -> T:
    arrays = query._array, key._array, value._array, None if mask is None else mask._array, options.kept
    statistics = passes.forward(arrays, out := layout.new(), options.scale, options.gain)
    result = result_like(query, out, layout)
    if not tracked(query, key, value):
        return result
    saved = options, copied(out), statistics  # a copy, as the result may be overwritten
    return record_jointly(
        result, "attention", (query, key, value), _gradients, *saved, query, key, value, mask
    )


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
    need_weights: bool = True,
) -> tuple[T, T | None]:
    """The attended sequence, and the weights as [batch, heads, queries, keys] if they are needed.

    A true mask forbids attention.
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
    mask = _merged_mask(mask, key_padding_mask, (batch, heads, queries, keys), dtypes.working(dtype))

    if (projections.extra_key is None) != (projections.extra_value is None):
        raise ArgumentError("a bias for the key and one for the value must be given together")
    if projections.extra_key is not None and projections.extra_value is not None:
        k, v = _with_position(k, projections.extra_key), _with_position(v, projections.extra_value)
    if add_zero_position:
        k, v = (_with_position(x, ops.zeros(Tensor, (), dtype)) for x in (k, v))
    if mask is not None and shape_of(k)[1] > keys:
        mask = ops.cat(
            [mask, ops.zeros(mask._dialect, (*shape_of(mask)[:-1], shape_of(k)[1] - keys), dtype_of(mask))],
            -1,
        )

    q, k, v = (
        ops.transpose(ops.reshape(x, (*shape_of(x)[:2], heads, width // heads)), 1, 2) for x in (q, k, v)
    )
    if need_weights:
        options = _options(
            (batch, heads, queries, shape_of(k)[2]), width // heads, dropout_p, None, False, False
        )
        attended, weights = _with_weights(options, q, k, v, mask)
    else:
        attended, weights = scaled_dot_product_attention(q, k, v, mask, dropout_p), None
    joined = ops.flatten(ops.permute(attended, (0, 2, 1, 3) if batch_first or rank == 2 else (2, 0, 1, 3)), 2)
    attended = linear(joined, projections.output_weight, projections.output_bias)
    if rank == 3:
        return attended, weights
    return ops.squeeze(attended, 0), None if weights is None else ops.squeeze(weights, 0)
