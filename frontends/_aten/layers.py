"""The layer functions that ATen has at the top level, with its parameters."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Literal

from ...core.checks import shape_with_rank
from ...core.nn import (
    activations,
    folding,
    grids,
    linear,
    normalisation,
    packing,
    padding,
    pooling,
    recurrent,
)
from ...core.nn import dropout as dropouts
from ...core.nn import embedding as embeddings
from ...core.nn.convolution import convolve, convolve_transposed
from ...core.tensor import Tensor as AnyTensor
from .forms import named, recurrent_weights
from .types import Ints, Out, Scalar, Several, Tensor


def _convolution(rank: int):  # noqa: ANN202 (inferred, so that editors see the signature)
    def function(
        input: Tensor,
        weight: Tensor,
        bias: Tensor | None = None,
        stride: Ints = 1,
        padding: Ints | str = 0,
        dilation: Ints = 1,
        groups: int = 1,
    ) -> Tensor:
        return convolve(rank, input, weight, bias, stride, padding, dilation, groups)

    return named(function, f"conv{rank}d", f'A {rank}-D convolution. `padding` may be "valid" or "same".')


def _transposed_convolution(rank: int):  # noqa: ANN202
    def function(
        input: Tensor,
        weight: Tensor,
        bias: Tensor | None = None,
        stride: Ints = 1,
        padding: Ints = 0,
        output_padding: Ints = 0,
        groups: int = 1,
        dilation: Ints = 1,
    ) -> Tensor:
        return convolve_transposed(
            rank, input, weight, bias, stride, padding, output_padding, groups, dilation
        )

    return named(function, f"conv_transpose{rank}d", f"The transpose of `conv{rank}d`.")


def _max_pooling(rank: int):  # noqa: ANN202
    def function(
        input: Tensor,
        kernel_size: Ints,
        stride: Ints | None = None,
        padding: Ints = 0,
        dilation: Ints = 1,
        ceil_mode: bool = False,
    ) -> Tensor:
        return pooling.max_pool(rank, input, kernel_size, _stride(stride), padding, dilation, ceil_mode)

    return named(function, f"max_pool{rank}d", f"The maximum of each {rank}-D window.")


def _dropping(op: Callable[..., Any], doc: str):  # noqa: ANN202
    def function(input: Tensor, p: float, train: bool) -> Tensor:
        return op(input, p, train)

    return named(function, op.__name__, doc)


def _stride(stride: Ints | None) -> Ints | None:
    """To ATen, an empty stride means the kernel size."""
    return None if stride == [] else stride


conv1d = _convolution(1)
conv2d = _convolution(2)
conv3d = _convolution(3)
conv_transpose1d = _transposed_convolution(1)
conv_transpose2d = _transposed_convolution(2)
conv_transpose3d = _transposed_convolution(3)
max_pool1d = _max_pooling(1)
max_pool2d = _max_pooling(2)
max_pool3d = _max_pooling(3)
dropout = _dropping(dropouts.dropout, "Each element zeroed with probability `p`, and the others scaled up.")
feature_dropout = _dropping(dropouts.feature_dropout, "`dropout` of whole channels.")
alpha_dropout = _dropping(dropouts.alpha_dropout, "The dropout for `selu` networks.")
feature_alpha_dropout = _dropping(dropouts.feature_alpha_dropout, "`alpha_dropout` of whole channels.")


def convolution(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    transposed: bool,
    output_padding: Ints,
    groups: int,
) -> Tensor:
    """A convolution, or its transpose, in as many dimensions as the weight has."""
    rank = len(shape_with_rank(weight, 3, 5)) - 2
    if transposed:
        return convolve_transposed(
            rank, input, weight, bias, stride, padding, output_padding, groups, dilation
        )
    return convolve(rank, input, weight, bias, stride, padding, dilation, groups)


def max_pool1d_with_indices(
    input: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
) -> Several[Tensor]:
    """`max_pool1d`, and where each maximum is."""
    return pooling.max_pool_with_indices(1, input, kernel_size, _stride(stride), padding, dilation, ceil_mode)


def avg_pool1d(
    input: Tensor,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
) -> Tensor:
    """The mean of each 1-D window."""
    return pooling.avg_pool(1, input, kernel_size, _stride(stride), padding, ceil_mode, count_include_pad)


def adaptive_avg_pool1d(input: Tensor, output_size: Ints) -> Tensor:
    """The means of `output_size` windows that cover the input."""
    return pooling.adaptive_avg_pool(1, input, output_size)


def adaptive_max_pool1d(input: Tensor, output_size: Ints) -> Several[Tensor]:
    """The maxima of `output_size` windows that cover the input, and their indices."""
    return pooling.adaptive_max_pool(1, input, output_size)


def constant_pad_nd(input: Tensor, pad: Sequence[int], value: Scalar = 0) -> Tensor:
    """With margins of one value: before and after the last dimension, then the one before it, and so on."""
    return padding.pad(input, pad, "constant", value)


def pixel_shuffle(input: Tensor, upscale_factor: int) -> Tensor:
    """Channels rearranged into an image that is larger by the factor."""
    return folding.pixel_shuffle(input, upscale_factor)


def pixel_unshuffle(input: Tensor, downscale_factor: int) -> Tensor:
    """The inverse of `pixel_shuffle`."""
    return folding.pixel_unshuffle(input, downscale_factor)


def channel_shuffle(input: Tensor, groups: int) -> Tensor:
    """The channels taken from equal groups in turn."""
    return folding.channel_shuffle(input, groups)


def batch_norm(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    training: bool,
    momentum: float,
    eps: float,
    cudnn_enabled: bool,
) -> Tensor:
    """Each channel standardised over the batch. `cudnn_enabled` means nothing on a CPU."""
    return normalisation.batch_norm(input, running_mean, running_var, weight, bias, training, momentum, eps)


def instance_norm(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    use_input_stats: bool,
    momentum: float,
    eps: float,
    cudnn_enabled: bool,
) -> Tensor:
    """`batch_norm` of each sample alone."""
    return normalisation.instance_norm(
        input, running_mean, running_var, weight, bias, use_input_stats, momentum, eps
    )


def group_norm(
    input: Tensor,
    num_groups: int,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: float = 1e-5,
    cudnn_enabled: bool = True,
) -> Tensor:
    """Each group of each sample's channels standardised."""
    return normalisation.group_norm(input, num_groups, weight, bias, eps)


def layer_norm(
    input: Tensor,
    normalized_shape: Ints,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: float = 1e-5,
    cudnn_enable: bool = True,
) -> Tensor:
    """The last dimensions standardised."""
    return normalisation.layer_norm(input, normalized_shape, weight, bias, eps)


def rms_norm(
    input: Tensor, normalized_shape: Ints, weight: Tensor | None = None, eps: float | None = None
) -> Tensor:
    """The last dimensions divided by their root mean square."""
    return normalisation.rms_norm(input, normalized_shape, weight, eps)


def embedding(
    weight: Tensor,
    indices: Tensor,
    padding_idx: int = -1,
    scale_grad_by_freq: bool = False,
    sparse: Literal[False] = False,
) -> Tensor:
    """The table's row for each index. A `padding_idx` of -1 means none, and gradients are always dense."""
    return embeddings.embedding(
        weight, indices, None if padding_idx == -1 else padding_idx, scale_grad_by_freq
    )


def bilinear(input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`input1 @ weight[k] @ input2 + bias[k]` for each k."""
    return linear.bilinear(input1, input2, weight, bias)


def hardshrink(input: Tensor, lambd: float = 0.5, *, out: Out = None) -> Tensor:
    """With zeros wherever the magnitude is at most `lambd`."""
    return activations.hardshrink(input, lambd)


def threshold(input: Tensor, threshold: float, value: float, *, out: Out = None) -> Tensor:
    """With `value` in place of each element that is at most `threshold`."""
    return activations.threshold(input, threshold, value)


def selu(input: Tensor) -> Tensor:
    """The scaled exponential linear unit."""
    return activations.selu(input)


def celu(input: Tensor, alpha: float = 1.0) -> Tensor:
    """The exponential linear unit whose slope is continuous."""
    return activations.celu(input, alpha)


def prelu(input: Tensor, weight: Tensor) -> Tensor:
    """Negative elements scaled by a learnt slope: a single one, or one for each channel."""
    return activations.prelu(input, weight)


def rrelu(input: Tensor, lower: float = 1 / 8, upper: float = 1 / 3, training: bool = False) -> Tensor:
    """Negative elements scaled by the mean of two slopes or, in training, by a draw between them."""
    return activations.rrelu(input, lower, upper, training)


def embedding_renorm_(input: Tensor, indices: Tensor, max_norm: float, norm_type: float) -> Tensor:
    """Scale down, in place, those of the indexed rows whose norm is above `max_norm`."""
    embeddings.limit_norms(input, indices, max_norm, norm_type)
    return input


def _recurrence(name: str, cell: recurrent.Cell):  # noqa: ANN202
    def function(
        input: Tensor,
        hx: Tensor | Sequence[Tensor],
        params: Sequence[Tensor],
        has_biases: bool,
        num_layers: int,
        dropout: float,
        train: bool,
        bidirectional: bool,
        batch_first: bool,
    ) -> Several[Tensor]:
        weights = recurrent_weights(params, has_biases, num_layers, bidirectional)
        state = [hx] if isinstance(hx, AnyTensor) else hx
        output, last = recurrent.run(cell, input, state, weights, bidirectional, dropout, train, batch_first)
        return output, *last

    return named(
        function, name, f"A stack of `{name}_cell`s over a sequence: its outputs, then its last state."
    )


def _recurrent_cell(name: str, cell: recurrent.Cell):  # noqa: ANN202
    def function(
        input: Tensor,
        hx: Tensor | Sequence[Tensor],
        w_ih: Tensor,
        w_hh: Tensor,
        b_ih: Tensor | None = None,
        b_hh: Tensor | None = None,
    ) -> Any:
        state = [hx] if isinstance(hx, AnyTensor) else hx
        new = list(recurrent.step(cell, input, state, recurrent.Weights(w_ih, w_hh, b_ih, b_hh)))
        return new if len(new) > 1 else new[0]

    return named(function, name, "A recurrent cell's state after one input: `h`, or `[h, c]` for an LSTM.")


rnn_tanh = _recurrence("rnn_tanh", recurrent.RNN_TANH)
rnn_relu = _recurrence("rnn_relu", recurrent.RNN_RELU)
lstm = _recurrence("lstm", recurrent.LSTM)
gru = _recurrence("gru", recurrent.GRU)
rnn_tanh_cell = _recurrent_cell("rnn_tanh_cell", recurrent.RNN_TANH)
rnn_relu_cell = _recurrent_cell("rnn_relu_cell", recurrent.RNN_RELU)
lstm_cell = _recurrent_cell("lstm_cell", recurrent.LSTM)
gru_cell = _recurrent_cell("gru_cell", recurrent.GRU)


def affine_grid_generator(theta: Tensor, size: Sequence[int], align_corners: bool) -> Tensor:
    """The grid at which `grid_sampler` applies a batch of affine maps."""
    return grids.affine_grid(theta, size, align_corners)


def grid_sampler(
    input: Tensor,
    grid: Tensor,
    interpolation_mode: Literal[0, 1, 2],
    padding_mode: Literal[0, 1, 2],
    align_corners: bool,
) -> Tensor:
    """The input at a grid. Modes: bilinear, nearest, bicubic. Paddings: zeros, border, reflection."""
    mode = ("bilinear", "nearest", "bicubic")[interpolation_mode]
    return grids.grid_sample(
        input, grid, mode, ("zeros", "border", "reflection")[padding_mode], align_corners
    )


grid_sampler_2d = grid_sampler
grid_sampler_3d = grid_sampler


def embedding_bag(
    weight: Tensor,
    indices: Tensor,
    offsets: Tensor,
    scale_grad_by_freq: bool = False,
    mode: Literal[0, 1, 2] = 0,
    sparse: Literal[False] = False,
    per_sample_weights: Tensor | None = None,
    include_last_offset: bool = False,
    padding_idx: int | None = None,
) -> tuple[Tensor, None, None, None]:
    """The sum, mean or maximum of each bag's rows. ATen's other results serve only its own gradient."""
    rest = per_sample_weights, include_last_offset, padding_idx, scale_grad_by_freq
    bags = embeddings.embedding_bag(weight, indices, offsets, ("sum", "mean", "max")[mode], *rest)
    return bags, None, None, None


def pad_sequence(
    sequences: Sequence[Tensor],
    batch_first: bool = False,
    padding_value: float = 0.0,
    padding_side: Literal["left", "right"] = "right",
) -> Tensor:
    """Sequences of several lengths as one tensor, [time, batch, ...] unless `batch_first`."""
    return packing.pad_sequence(sequences, batch_first, padding_value, padding_side)
