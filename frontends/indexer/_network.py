"""The functions that layers are made of. A tensor may be `NewTensor()`; cuDNN flags have no effect."""

from collections.abc import Sequence
from typing import Any, Literal

from ...core.nn import attention, dropout, embedding, linear
from .._aten import layers as aten_layers
from ._dialect import checked
from ._generating import OptionalFloat, OptionalInt, generated
from ._kinds import unsupported
from ._results import twin
from ._tensor import NewTensor, Tensor

__all__ = [
    "AlphaDropout", "BatchNorm", "Bilinear", "Conv1d", "Conv1dPadding", "Conv2d", "Conv2dPadding", "Conv3d",
    "Conv3dPadding", "ConvTranspose1d", "ConvTranspose2d", "ConvTranspose3d", "Convolution", "Dropout",
    "Embedding", "EmbeddingBag", "EmbeddingBagPaddingIdx", "FeatureAlphaDropout", "FeatureDropout",
    "GroupNorm", "InstanceNorm", "LayerNorm", "Linear", "MustAlphaDropout", "MustBatchNorm", "MustBilinear",
    "MustConv1d", "MustConv1dPadding", "MustConv2d", "MustConv2dPadding", "MustConv3d", "MustConv3dPadding",
    "MustConvTranspose1d", "MustConvTranspose2d", "MustConvTranspose3d", "MustConvolution", "MustDropout",
    "MustEmbedding", "MustEmbeddingBag", "MustEmbeddingBagPaddingIdx", "MustFeatureAlphaDropout",
    "MustFeatureDropout", "MustGroupNorm", "MustInstanceNorm", "MustLayerNorm", "MustLinear",
    "MustScaledDotProductAttention", "ScaledDotProductAttention",
]  # fmt: skip


# fmt: off
def _linear(input: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor: ...
def _bilinear(input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor: ...
def _dropout(input: Tensor, p: float, train: bool) -> Tensor: ...
def _conv1d(
    input: Tensor, weight: Tensor, bias: Tensor | None, stride: Sequence[int], padding: Sequence[int],
    dilation: Sequence[int], groups: int,
) -> Tensor: ...
def _conv1d_padding(
    input: Tensor, weight: Tensor, bias: Tensor | None, stride: Sequence[int], padding: str,
    dilation: Sequence[int], groups: int,
) -> Tensor: ...
def _conv_transpose1d(
    input: Tensor, weight: Tensor, bias: Tensor | None, stride: Sequence[int], padding: Sequence[int],
    outputPadding: Sequence[int], groups: int, dilation: Sequence[int],
) -> Tensor: ...
def _batch_norm(
    input: Tensor, weight: Tensor | None, bias: Tensor | None, runningMean: Tensor | None,
    runningVar: Tensor | None, training: bool, momentum: float, eps: float, cudnnEnabled: bool,
) -> Tensor: ...
def _instance_norm(
    input: Tensor, weight: Tensor | None, bias: Tensor | None, runningMean: Tensor | None,
    runningVar: Tensor | None, useInputStats: bool, momentum: float, eps: float, cudnnEnabled: bool,
) -> Tensor: ...
def _layer_norm(
    input: Tensor, normalizedShape: Sequence[int], weight: Tensor | None, bias: Tensor | None, eps: float,
    cudnnEnable: bool,
) -> Tensor: ...
def _group_norm(
    input: Tensor, numGroups: int, weight: Tensor | None, bias: Tensor | None, eps: float, cudnnEnabled: bool
) -> Tensor: ...
def _scaled_dot_product_attention(
    query: Tensor, key: Tensor, value: Tensor, attnMask: Tensor | None, dropoutP: float, isCausal: bool,
    scale: OptionalFloat,
) -> Tensor: ...
def _embedding_bag(
    weight: Tensor, indices: Tensor, offsets: Tensor, scaleGradByFreq: bool, mode: Literal[0, 1, 2],
    sparse: bool, perSampleWeights: Tensor | None, includeLastOffset: bool,
) -> tuple[Tensor, Tensor, Tensor, Tensor]: ...
def _embedding_bag_padding_idx(
    weight: Tensor, indices: Tensor, offsets: Tensor, scaleGradByFreq: bool, mode: Literal[0, 1, 2],
    sparse: bool, perSampleWeights: Tensor | None, includeLastOffset: bool, paddingIdx: OptionalInt,
) -> tuple[Tensor, Tensor, Tensor, Tensor]: ...
def _convolution(
    input: Tensor, weight: Tensor, bias: Tensor | None, stride: Sequence[int], padding: Sequence[int],
    dilation: Sequence[int], transposed: bool, outputPadding: Sequence[int], groups: int,
) -> Tensor: ...
# fmt: on


MustLinear, Linear = generated(linear.linear, _linear, "`input @ weight.T + bias`.")
MustBilinear, Bilinear = generated(
    linear.bilinear, _bilinear, "`input1 @ weight[k] @ input2 + bias[k]` for each k."
)


@checked
def MustEmbedding(
    weight: Tensor, indices: Tensor, paddingIdx: int, scaleGradByFreq: bool, sparse: bool
) -> Tensor:
    """The table's row for each index. Row `paddingIdx` gets no gradient; -1 means none."""
    unsupported(sparse=sparse)
    return embedding.embedding(weight, indices, None if paddingIdx < 0 else paddingIdx, scaleGradByFreq)


Embedding = twin(MustEmbedding)


def _bags(weight: Tensor, indices: Tensor, offsets: Tensor, by_freq: bool, mode: Any, *rest: Any) -> Any:
    unsupported(sparse=rest[0])
    bags = aten_layers.embedding_bag(weight, indices, offsets, by_freq, mode, *rest)[0]
    return bags, NewTensor(), NewTensor(), NewTensor()


MustEmbeddingBag, EmbeddingBag = generated(
    _bags,
    _embedding_bag,
    "Each bag's sum, mean or maximum. The other results, which serve libtorch's own gradient, are undefined.",
)
MustEmbeddingBagPaddingIdx, EmbeddingBagPaddingIdx = generated(
    _bags, _embedding_bag_padding_idx, "`EmbeddingBag`, leaving out an optional row."
)
MustDropout, Dropout = generated(
    dropout.dropout, _dropout, "In training, zero each element with probability `p`, and scale the others up."
)
MustFeatureDropout, FeatureDropout = generated(
    dropout.feature_dropout, _dropout, "`Dropout` of whole channels."
)
MustAlphaDropout, AlphaDropout = generated(
    dropout.alpha_dropout, _dropout, "The dropout for `Selu` networks."
)
MustFeatureAlphaDropout, FeatureAlphaDropout = generated(
    dropout.feature_alpha_dropout, _dropout, "`AlphaDropout` of whole channels."
)
MustConv1d, Conv1d = generated(aten_layers.conv1d, _conv1d, "A 1-D convolution.")
MustConv1dPadding, Conv1dPadding = generated(
    aten_layers.conv1d, _conv1d_padding, '`Conv1d`, where `padding` is "same" or "valid".'
)
MustConvTranspose1d, ConvTranspose1d = generated(
    aten_layers.conv_transpose1d, _conv_transpose1d, "A transposed 1-D convolution."
)
MustConv2d, Conv2d = generated(aten_layers.conv2d, _conv1d, "A 2-D convolution.")
MustConv2dPadding, Conv2dPadding = generated(
    aten_layers.conv2d, _conv1d_padding, '`Conv2d`, where `padding` is "same" or "valid".'
)
MustConvTranspose2d, ConvTranspose2d = generated(
    aten_layers.conv_transpose2d, _conv_transpose1d, "A transposed 2-D convolution."
)
MustConv3d, Conv3d = generated(aten_layers.conv3d, _conv1d, "A 3-D convolution.")
MustConv3dPadding, Conv3dPadding = generated(
    aten_layers.conv3d, _conv1d_padding, '`Conv3d`, where `padding` is "same" or "valid".'
)
MustConvTranspose3d, ConvTranspose3d = generated(
    aten_layers.conv_transpose3d, _conv_transpose1d, "A transposed 3-D convolution."
)
MustBatchNorm, BatchNorm = generated(
    aten_layers.batch_norm,
    _batch_norm,
    "Each channel normalised. Training updates the running statistics in place.",
)
MustInstanceNorm, InstanceNorm = generated(
    aten_layers.instance_norm, _instance_norm, "Each channel of each sample normalised."
)
MustLayerNorm, LayerNorm = generated(
    aten_layers.layer_norm, _layer_norm, "Normalised over the last dimensions."
)
MustGroupNorm, GroupNorm = generated(
    aten_layers.group_norm, _group_norm, "Each group of channels of each sample normalised."
)
MustScaledDotProductAttention, ScaledDotProductAttention = generated(
    attention.scaled_dot_product_attention,
    _scaled_dot_product_attention,
    "`softmax(query @ key.T * scale + attnMask) @ value`.",
)
MustConvolution, Convolution = generated(
    aten_layers.convolution, _convolution, "A convolution over as many dimensions as the weight's kernel has."
)
