"""The ONNX form of the layers' functions, in `nn` and in `torch7`."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .. import dtypes
from ..nn import (
    activations,
    attention,
    convolution,
    distances,
    embedding,
    folding,
    grids,
    interpolation,
    linear,
    normalisation,
    padding,
    pooling,
    recurrent,
)
from ..nn.geometry import extent, per_dimension
from ..ops.reductions.p_norms import wide_norm
from ..ops.reductions.sums import sum_of_products
from ..storage import Array, Shape
from ..tensor import Tensor, array_of, dtype_of, from_array, rank_of, shape_of
from ..torch7 import passes, windows
from .graph import (
    ExportError,
    Value,
    box,
    cast,
    constant,
    expand,
    node,
    permute,
    reshape,
    several,
    shaped,
    sizes,
    take,
    where,
)
from .rules import absolute, formula, norm, op, reduce, sqrt
from .tracing import rule

_LONG = dtypes.int64
_sigmoid, _tanh, _hardsigmoid = op("Sigmoid"), op("Tanh"), op("HardSigmoid", alpha=1 / 6, beta=0.5)


def _fixed(x: Value, what: str) -> Array:
    if x.array is None:
        raise ExportError(f"{what} that depend on the input")
    return x.array


formula(lambda x: x * _sigmoid(x), activations.silu)
formula(lambda x: x * _tanh(node("Softplus", x)), activations.mish)
formula(_hardsigmoid, activations.hardsigmoid)
formula(op("HardSwish"), activations.hardswish)
formula(op("Softsign"), activations.softsign)
formula(op("Clip"), activations.hardtanh)
formula(lambda x: x - _tanh(x), activations.tanhshrink)
formula(lambda x: -node("Softplus", -x), activations.log_sigmoid)
formula(lambda x, limit, value: where(x <= limit, value, x), activations.threshold)
formula(lambda x, limit: where(absolute(x) <= limit, 0, x), activations.hardshrink)
formula(lambda x, limit: x - node("Clip", x, -limit, limit), activations.softshrink)
rule(activations.leaky_relu)(lambda y, x, slope: node("LeakyRelu", x, alpha=float(slope)))
rule(activations.fused_leaky_relu.value)(lambda y, x, numbers: node("LeakyRelu", x, alpha=numbers[0]))
rule(activations.fused_softplus.value)(lambda y, x, numbers: _softplus(y, x, *numbers))


@rule(activations.softplus)
def _softplus(y: Tensor, x: Value, beta: float, threshold: float) -> Value:
    return where(x * beta > threshold, x, node("Softplus", x * beta) * (1 / beta))


@rule(activations.gelu)
def _gelu(y: Tensor, x: Value, approximate: str) -> Value:
    if approximate == "none":
        return x * (node("Erf", x / math.sqrt(2)) + 1) * 0.5
    return x * (_tanh((x + x * x * x * 0.044715) * math.sqrt(2 / math.pi)) + 1) * 0.5


@rule(activations.elu)
def _elu(y: Tensor, x: Value, alpha: float, scale: float, rate: float) -> Value:
    if rate == 1:
        return node("Elu", x, alpha=float(alpha)) * scale
    return where(x > 0, x, (node("Exp", x * rate) - 1) * alpha) * scale


@rule(activations.glu)
def _glu(y: Tensor, x: Value, dim: int) -> Value:
    first, gate = several(node("Split", x, axis=dim), x.dtype, x.dtype)
    return first * _sigmoid(gate)


def _by_channel(parameter: Value, rank: int) -> Value:
    return reshape(parameter, (math.prod(parameter.shape), *[1] * (rank - 2)) if rank else ())


rule(activations.prelu)(lambda y, x, weight: node("PRelu", x, _by_channel(weight, len(x.shape))))
rule(embedding.embedding)(lambda y, weight, indices, *_: node("Gather", weight, indices))


@rule(linear.linear, passes.LinearPasses.output)
def _linear(y: Tensor, *operands: Any) -> Value:
    x, weight, bias = operands[-3:]
    if len(x.shape) == len(weight.shape) == 2:
        return node("Gemm", x, weight, *[bias] * (bias is not None), transB=1)
    order = range(len(weight.shape))[::-1]
    product = node("MatMul", x, permute(weight, order) if weight.array is None else constant(weight.array.T))
    return product if bias is None else product + bias


def _batched(x: Value, rank: int) -> Value:
    return reshape(x, (1, *x.shape)[-rank - 2 :])


def _as_result(value: Value, y: Tensor, rank: int) -> Value:
    """A batch, in the shape of a result that may be one sample."""
    return reshape(shaped(value, (1, *shape_of(y))[-rank - 2 :]), shape_of(y))


def _each(given: Any, rank: int) -> list[int]:
    return list(per_dimension("a size", given, rank, 0))


@rule(convolution.convolve)
def _convolve(y: Tensor, rank: int, x: Value, weight: Value, bias: Any, *settings: Any) -> Value:
    stride, margins, dilation, groups = settings
    kernel, gaps = weight.shape[2:], _each(dilation, rank)
    if isinstance(margins, str):
        totals = [(extent(taps, gap) - 1) * (margins == "same") for taps, gap in zip(kernel, gaps)]
        pads = [total // 2 for total in totals] + [total - total // 2 for total in totals]
    else:
        pads = _each(margins, rank) * 2
    window = {"kernel_shape": list(kernel), "strides": _each(stride, rank), "pads": pads, "dilations": gaps}
    operands = _batched(x, rank), weight, *[bias] * (bias is not None)
    return _as_result(node("Conv", *operands, group=groups, **window), y, rank)


@rule(passes.ConvolutionPasses.output)
def _planned_convolution(y: Tensor, plan: Any, x: Value, weight: Value, bias: Any) -> Value:
    groups, kernel, *spacing = plan.settings
    kernels = reshape(weight, (weight.shape[0], x.shape[-len(kernel) - 1] // groups, *kernel))
    return _convolve(y, len(kernel), x, kernels, bias, *spacing, groups)


@rule(convolution.convolve_transposed)
def _transposed(y: Tensor, rank: int, x: Value, weight: Value, bias: Any, *settings: Any) -> Value:
    stride, margins, extra, groups, dilation = settings
    window = {"strides": _each(stride, rank), "dilations": _each(dilation, rank)}
    window |= {"pads": _each(margins, rank) * 2, "output_padding": _each(extra, rank)}
    operands = _batched(x, rank), weight, *[bias] * (bias is not None)
    result = node("ConvTranspose", *operands, group=groups, kernel_shape=list(weight.shape[2:]), **window)
    return _as_result(result, y, rank)


@rule(windows.convolve_connected)
def _connected(y: Tensor, x: Value, weight: Value, bias: Value, table: Value, *settings: Any) -> Value:
    (stride, is_transposed), (sources, targets) = settings, _fixed(table, "connections").astype(int).T
    dense = np.zeros((shape_of(y)[-3], x.shape[-3], *weight.shape[1:]), weight.dtype)
    np.add.at(dense, (targets, sources), _fixed(weight, "weights"))
    if is_transposed:
        return _transposed(y, 2, x, constant(dense.swapaxes(0, 1)), bias, stride, 0, 0, 1, 1)
    return _convolve(y, 2, x, constant(dense), bias, stride, 0, 1, 1)


@rule(padding.pad)
def _pad(y: Any, x: Value, widths: Sequence[int], mode: str, value: Any) -> Value:
    spare = [0] * (len(x.shape) - len(widths) // 2)
    before, after = spare + list(widths[-2::-2]), spare + list(widths[::-2])
    crops = [max(-width, 0) for width in before]
    kept = [size - crop + min(width, 0) for size, crop, width in zip(x.shape, crops, after)]
    if mode == "constant" or (mode != "circular" and min(widths, default=0) >= 0):
        margins = sizes(max(width, 0) for width in before + after)
        options = {"mode": {"replicate": "edge"}.get(mode, mode)}
        return node("Pad", box(x, crops, kept), margins, *[value] * bool(value), **options)
    for dim, size in list(enumerate(x.shape))[len(spare) :]:
        widths = [before[dim], after[dim]]
        places = padding.pad(from_array(Tensor, np.arange(size)[None].copy()), widths, mode)
        x = take(x, array_of(places)[0], dim)
    return x


@rule(folding.unfold)
def _unfold(y: Tensor, x: Value, *settings: Any) -> Value:
    *leading, height, width = x.shape
    places = np.arange(1.0, height * width + 1).reshape(1, height, width).copy()  # 0 is the padding
    picks = array_of(folding.unfold(from_array(Tensor, places), *settings))
    planes = _pad(None, reshape(x, (*leading, height * width)), [1, 0], "constant", 0)
    return reshape(take(planes, picks, -1), shape_of(y))


def _regrouped(y: Tensor, x: Value, kept: int, parts: Sequence[int], order: Sequence[int]) -> Value:
    """`x` with the dimensions after its first few cut into parts, which are put in another order."""
    split = reshape(x, (*x.shape[:kept], *parts))
    return reshape(permute(split, [*range(kept), *[kept + at for at in order]]), shape_of(y))


@rule(folding.pixel_shuffle)
def _pixel_shuffle(y: Tensor, x: Value, factor: int) -> Value:
    return _regrouped(y, x, rank_of(y) - 3, (shape_of(y)[-3], factor, factor, *x.shape[-2:]), (0, 3, 1, 4, 2))


@rule(folding.pixel_unshuffle)
def _pixel_unshuffle(y: Tensor, x: Value, factor: int) -> Value:
    height, width = shape_of(y)[-2:]
    return _regrouped(y, x, rank_of(y) - 2, (height, factor, width, factor), (1, 3, 0, 2))


@rule(folding.channel_shuffle)
def _channel_shuffle(y: Tensor, x: Value, groups: int) -> Value:
    return _regrouped(y, x, 1, (groups, x.shape[1] // groups, math.prod(x.shape[2:])), (1, 0, 2))


@rule(distances.normalize)
def _normalize(y: Tensor, x: Value, p: float, dims: Any, eps: float) -> Value:
    wide = cast(x, dtypes.working(x.dtype))
    return wide / node("Max", norm(y, wide, p, dims, True), eps)


@rule(grids.grid_sample, when=lambda x, *_: rank_of(x) == 4)
def _grid_sample(y: Tensor, x: Value, grid: Value, mode: str, margin: str, aligns: bool) -> Value:
    settings = {"mode": mode, "padding_mode": margin, "align_corners": int(aligns)}
    return node("GridSample", x, grid, **settings)


@rule(sum_of_products)
def _sum_of_products(y: Tensor, a: Value, b: Value, dim: int) -> Value:
    return reduce("Sum", cast(a, dtype_of(y)) * cast(b, dtype_of(y)), dim, False)


rule(wide_norm)(lambda y, x, *settings: norm(y, cast(x, dtype_of(y)), *settings))
rule(distances.pairwise_distance)(lambda y, a, b, p, eps, keepdim: norm(y, a - b + eps, p, -1, keepdim))


def _pool_window(y: Tensor, x: Value, rank: int, kernel: Any, stride: Any, margins: Any, gaps: Any) -> Any:
    """ONNX's attributes. Runtimes disagree about `ceil_mode`, so an overhang is more padding at the end."""
    kernel, before = _each(kernel, rank), _each(margins, rank)
    strides = _each(stride, rank) if stride else kernel
    steps = zip(shape_of(y)[-rank:], x.shape[-rank:], kernel, strides, before, _each(gaps, rank))
    after = [max(p, (count - 1) * step + extent(k, gap) - size - p) for count, size, k, step, p, gap in steps]
    return {"kernel_shape": kernel, "strides": strides, "pads": before + after}


def _max_pool_node(y: Tensor, rank: int, x: Value, *settings: Any) -> Value:
    window = _pool_window(y, x, rank, *settings[:4])
    if any(pad >= taps for pad, taps in zip(window["pads"][rank:], window["kernel_shape"])):
        raise ExportError("a dilated window that overhangs so far")
    return node("MaxPool", _batched(x, rank), dilations=_each(settings[3], rank), **window)


rule(pooling.max_pool)(lambda y, rank, *rest: _as_result(_max_pool_node(y, rank, *rest), y, rank))


@rule(pooling.max_pool_with_indices)
def _max_pool_with_indices(y: Any, rank: int, x: Value, *settings: Any) -> list[Value]:
    places = several(_max_pool_node(y[0], rank, x, *settings), x.dtype, _LONG)[1]
    in_plane = node("Mod", places, math.prod(x.shape[-rank:]))
    return [_as_result(each, y[0], rank) for each in (_max_pool_node(y[0], rank, x, *settings), in_plane)]


@rule(pooling.avg_pool, when=lambda rank, x, *_: dtypes.is_floating(dtype_of(x)))
def _avg_pool(y: Tensor, rank: int, x: Value, *settings: Any) -> Value:
    kernel, stride, margins, _, counts_padding, divisor = settings
    window = _pool_window(y, x, rank, kernel, stride, margins, 1)
    includes = bool(counts_padding or divisor)
    means = node("AveragePool", _batched(x, rank), count_include_pad=int(includes), **window)
    if divisor:
        means = means * (math.prod(window["kernel_shape"]) / divisor)
    elif includes and window["pads"][:rank] != window["pads"][rank:]:  # the overhang does not count
        steps = zip(shape_of(y)[-rank:], x.shape[-rank:], *window.values())
        shares = [k / np.minimum(k, size + 2 * p - np.arange(n) * step) for n, size, k, step, p in steps]
        means = means * constant(functools.reduce(np.multiply.outer, shares))
    return _as_result(means, y, rank)


def _adaptive_windows(size: int, count: int) -> tuple[Array, Array]:
    edges = np.arange(count + 1) * size
    return edges[:-1, None] // count, -(-edges[1:, None] // count)


@rule(pooling.adaptive_max_pool)
def _adaptive_max_pool(y: Any, rank: int, x: Value, _: Any) -> list[Value]:
    pooled = shape_of(y[0])
    places = constant(np.arange(math.prod(x.shape[-rank:])).reshape(x.shape[-rank:]))
    for dim in range(len(pooled) - 1, len(pooled) - rank - 1, -1):
        first, stop = _adaptive_windows(x.shape[dim], pooled[dim])
        picks = np.minimum(first + np.arange((stop - first).max()), stop - 1)  # short ones repeat their last
        shape = (*x.shape[:dim], *pooled[dim:])
        x, places = take(x, picks, dim), take(node("Expand", places, sizes(x.shape)), picks, dim)
        best = node("ArgMax", x, axis=dim + 1, dtype=_LONG)
        places = reshape(node("GatherElements", places, best, axis=dim + 1), shape)
        x = shaped(reduce("Max", x, dim + 1, False), shape)
    return [x, places]


def _separably(x: Value, shape: Shape, matrices: Sequence[Array]) -> Value:
    """`x` with each of its last dimensions multiplied by a matrix of (old size, new size)."""
    for dim, matrix in enumerate(matrices, len(shape) - len(matrices)):
        order = [*range(len(shape))]
        order[dim], order[-1] = order[-1], dim
        x = permute(node("MatMul", permute(x, order), constant(matrix)), order)
    return x


@rule(pooling.adaptive_avg_pool)
def _adaptive_avg_pool(y: Tensor, rank: int, x: Value, _: Any = None) -> Value:
    pairs = list(zip(x.shape[-rank:], shape_of(y)[-rank:]))
    if all(count == 1 for _, count in pairs):
        return _as_result(node("GlobalAveragePool", _batched(x, rank)), y, rank)
    if all(size % count == 0 for size, count in pairs):
        return _avg_pool(y, rank, x, [size // count for size, count in pairs], None, 0, False, True, None)
    matrices = []
    for size, count in pairs:
        first, stop = _adaptive_windows(size, count)
        matrices.append((((first <= np.arange(size)) & (np.arange(size) < stop)) / (stop - first)).T)
    return _separably(x, shape_of(y), matrices)


def _resized(
    y: Tensor, x: Value, mode: str, corners: Any, is_plain: bool, probe: Callable[..., Any]
) -> Value:
    """ONNX's Resize where it is the same map. Else `probe(x, dim)` resizes one dimension, to show the map."""
    old, new = x.shape[2:], shape_of(y)[2:]
    if mode == "area":
        return _adaptive_avg_pool(y, len(old), x)
    if is_plain and mode == "nearest" and all(n in (o, 2 * o, 4 * o, 8 * o) for o, n in zip(old, new)):
        scales = constant([1.0, 1.0, *np.divide(new, old)])
        return node(
            "Resize", x, None, scales, coordinate_transformation_mode="asymmetric", nearest_mode="floor"
        )
    if is_plain and mode == "bilinear" and min(new) > 1:
        how = {"coordinate_transformation_mode": "align_corners" if corners else "half_pixel"}
        return node("Resize", x, None, None, sizes(shape_of(y)), mode="linear", **how)
    matrices = []
    for dim, size in enumerate(old):
        impulses = np.eye(size, dtype=np.float32).reshape(size, 1, *np.where(np.eye(len(old))[dim], size, 1))
        matrices.append(array_of(probe(from_array(Tensor, impulses.copy()), dim)).reshape(size, -1))
    if not mode.startswith("nearest"):
        return _separably(x, shape_of(y), matrices)
    for dim, matrix in enumerate(matrices, 2):
        x = take(x, matrix.argmax(0), dim)
    return x


def _alone(given: Any, dim: int, rank: int) -> Any:
    """Sizes or factors, with 1 for every dimension but one."""
    listed = given if isinstance(given, Sequence) else [given]
    return given and [listed[at % len(listed)] if at == dim else 1 for at in range(rank)]


def _are_exact(factors: Any, x: Value, y: Tensor) -> bool:
    pairs = enumerate(zip(x.shape[2:], shape_of(y)[2:]))
    return not factors or all(_alone(factors, d, rank_of(y))[d] in (None, n / o) for d, (o, n) in pairs)


@rule(interpolation.upsample, when=lambda rank, x, *_: dtypes.is_floating(dtype_of(x)))
def _upsample(y: Tensor, rank: int, x: Value, size: Any, mode: str, corners: bool, scales: Any) -> Value:
    def probe(x: Tensor, dim: int) -> Tensor:
        return interpolation.upsample(
            rank, x, _alone(size, dim, rank), mode, corners, _alone(scales, dim, rank)
        )

    return _resized(y, x, mode, corners, _are_exact(scales, x, y), probe)


@rule(interpolation.interpolate, when=lambda x, *_: dtypes.is_floating(dtype_of(x)))
def _interpolate(y: Tensor, x: Value, size: Any, factors: Any, mode: str, *options: Any) -> Value:
    def probe(x: Tensor, dim: int) -> Tensor:
        given = [_alone(each, dim, rank_of(y) - 2) for each in (size, factors)]
        return interpolation.interpolate(x, given[0], given[1], mode, *options)

    corners, recomputes, antialias = options
    return _resized(y, x, mode, corners, not antialias and (recomputes or _are_exact(factors, x, y)), probe)


def _scales_and_shifts(shape: Shape, weight: Value | None, bias: Value | None) -> tuple[Value, Value]:
    return weight or constant(np.ones(shape)), bias or constant(np.zeros(shape))


def _standardised(x: Value, dims: Sequence[int], eps: float) -> Value:
    centred = x - reduce("Mean", x, dims)
    return centred / sqrt(reduce("Mean", centred * centred, dims) + eps)


def _affine(x: Value, rank: int, weight: Value | None, bias: Value | None) -> Value:
    x = x * _by_channel(weight, rank) if weight else x
    return x + _by_channel(bias, rank) if bias else x


@rule(normalisation.batch_norm)
def _batch_norm(y: Tensor, x: Value, mean: Any, variance: Any, weight: Any, bias: Any, *rest: Any) -> Value:
    measures, _, eps = rest
    if measures and mean:
        raise ExportError("training mode")
    if measures:
        return _affine(_standardised(x, [0, *range(2, rank_of(y))], eps), rank_of(y), weight, bias)
    parameters = _scales_and_shifts(x.shape[1:2], weight, bias)
    return node("BatchNormalization", x, *parameters, mean, variance, epsilon=float(eps))


@rule(normalisation.instance_norm)
def _instance_norm(
    y: Tensor, x: Value, mean: Any, variance: Any, weight: Any, bias: Any, *rest: Any
) -> Value:
    if not rest[0]:
        return _batch_norm(y, x, mean, variance, weight, bias, *rest)
    parameters = _scales_and_shifts(x.shape[1:2], weight, bias)
    return node("InstanceNormalization", x, *parameters, epsilon=float(rest[2]))


@rule(normalisation.group_norm)
def _group_norm(y: Tensor, x: Value, groups: int, weight: Any, bias: Any, eps: float) -> Value:
    rows = reshape(x, (x.shape[0], groups, math.prod(x.shape[1:]) // groups))
    return _affine(reshape(_standardised(rows, [2], eps), x.shape), rank_of(y), weight, bias)


@rule(normalisation.layer_norm)
def _layer_norm(y: Tensor, x: Value, shape: Any, weight: Any, bias: Any, eps: float) -> Value:
    axis = -np.size(shape)
    parameters = _scales_and_shifts(x.shape[axis:], weight, bias)
    return node("LayerNormalization", x, *parameters, axis=axis, epsilon=float(eps))


@rule(normalisation.rms_norm)
def _rms_norm(y: Tensor, x: Value, shape: Any, weight: Any, eps: float | None) -> Value:
    eps = float(np.finfo(dtypes.working(dtype_of(y))).eps) if eps is None else eps
    scaled = x / sqrt(reduce("Mean", x * x, range(-np.size(shape), 0)) + eps)
    return scaled * weight if weight else scaled


@rule(normalisation.local_response_norm)
def _local_response_norm(y: Tensor, x: Value, size: int, alpha: float, beta: float, k: float) -> Value:
    squares = reshape(x * x, (x.shape[0], 1, x.shape[1], math.prod(x.shape[2:])))
    window = {"kernel_shape": [size, 1], "pads": [size // 2, 0, (size - 1) // 2, 0]}
    means = reshape(node("AveragePool", squares, count_include_pad=1, **window), x.shape)
    return x / node("Pow", means * alpha + k, beta)


@rule(attention.scaled_dot_product_attention)
def _attention(y: Tensor, query: Value, key: Value, value: Value, mask: Any, *options: Any) -> Value:
    dropout_p, is_causal, scale, is_grouped = options
    if dropout_p:
        raise ExportError("dropout")
    rank, (queries, features), keys = len(key.shape), query.shape[-2:], key.shape[-2]
    if is_grouped:
        heads = np.arange(query.shape[-3])
        key, value = [take(x, heads * x.shape[-3] // len(heads), -3) for x in (key, value)]
    scores = node("MatMul", query, permute(key, [*range(rank - 2), rank - 1, rank - 2]))
    scores = scores * (features**-0.5 if scale is None else scale)
    if is_causal:
        scores = where(constant(np.tri(queries, keys, dtype=bool)), scores, -math.inf)
    if not mask:
        return node("MatMul", node("Softmax", scores, axis=-1), value)
    scores = where(mask, scores, -math.inf) if mask.dtype == dtypes.bool_ else scores + mask
    sees_nothing = reduce("Max", scores, -1) <= -math.inf
    return node("MatMul", where(sees_nothing, 0, node("Softmax", scores, axis=-1)), value)


_CELLS: dict[recurrent.Cell, tuple[str, list[int], dict[str, Any]]] = {
    recurrent.LSTM: ("LSTM", [0, 3, 1, 2], {}),
    recurrent.GRU: ("GRU", [1, 0, 2], {"linear_before_reset": 1}),
    recurrent.RNN_TANH: ("RNN", [0], {}),
    recurrent.RNN_RELU: ("RNN", [0], {"activations": ["Relu"]}),
}
"""ONNX's op, its order of our gates, and its attributes for one direction."""


def _is_standard(
    cell: Any, x: Any, state: Any, weights: Any, _: Any, p: float, training: bool, *__: Any
) -> Any:
    return not (p and training) and all(each.weight_hr is None for each in weights)


@rule(recurrent.run, when=_is_standard)
def _recurrent(y: Any, cell: Any, x: Value, state: Any, weights: Any, *options: Any) -> Any:
    (name, order, attributes), ways = _CELLS[cell], 1 + bool(options[0])
    hidden, swap = weights[0].weight_hh.shape[1], [1, 0, 2] if options[3] and len(x.shape) == 3 else [0, 1, 2]
    attributes = {key: each * ways if type(each) is list else each for key, each in attributes.items()}
    attributes |= {"hidden_size": hidden, "direction": "bidirectional" if ways == 2 else "forward"}

    def stacked(parts: Sequence[Value | None]) -> Array:
        arrays = [_fixed(each, "weights") if each else np.zeros(len(order) * hidden) for each in parts]
        return np.stack([np.concatenate([np.split(each, len(order))[at] for at in order]) for each in arrays])

    flow, finals = permute(reshape(x, (x.shape[0], math.prod(x.shape[1:-1]), x.shape[-1])), swap), []
    steps, batch, _ = flow.shape
    for layer in range(0, len(weights), ways):
        for_input, for_hidden, *biases = map(stacked, list(zip(*weights[layer : layer + ways]))[:4])
        whole = [reshape(part, (len(weights), batch, hidden)) for part in state or ()]
        first = [box(part, (layer, 0, 0), (ways, batch, hidden)) for part in whole]
        sweep = node(
            name, flow, for_input, for_hidden, np.hstack(biases), *[None] * bool(first), *first, **attributes
        )
        outputs, *last = several(sweep, *[x.dtype] * (1 + cell.state_parts))
        flow = reshape(permute(outputs, [0, 2, 1, 3]), (steps, batch, ways * hidden))
        finals.append(last)
    joined = [
        reshape(node("Concat", *parts, axis=0), shape_of(real)) for parts, real in zip(zip(*finals), y[1])
    ]
    return reshape(permute(flow, swap), shape_of(y[0])), joined


@rule(recurrent.step)
def _step(y: Any, cell: Any, x: Value, state: Any, weights: Any) -> list[Value]:
    old = state or [expand(constant(0.0), shape_of(each)) for each in y]
    ours = _linear(y[0], x, weights.weight_ih, weights.bias_ih)
    theirs = _linear(y[0], old[0], weights.weight_hh, weights.bias_hh)

    def gates(sums: Value) -> list[Value]:
        return several(node("Split", sums, axis=-1), *[x.dtype] * cell.gates)

    if cell == recurrent.LSTM:
        admit, keep, new, emit = gates(ours + theirs)
        memory = _sigmoid(keep) * old[1] + _sigmoid(admit) * _tanh(new)
        hidden = shaped(_sigmoid(emit) * _tanh(memory), shape_of(y[1]))
        return [_linear(y[0], hidden, weights.weight_hr, None) if weights.weight_hr else hidden, memory]
    if cell == recurrent.GRU:
        a, b = gates(ours), gates(theirs)
        new = _tanh(a[2] + _sigmoid(a[0] + b[0]) * b[2])
        return [new + _sigmoid(a[1] + b[1]) * (old[0] - new)]
    return [node("Tanh" if cell == recurrent.RNN_TANH else "Relu", ours + theirs)]
