"""The functions that layers are made of. A tensor may be `NewTensor()`; cuDNN flags have no effect."""

from collections.abc import Sequence

from ...core.checks import require_rank
from ...core.nn import attention, convolution, dropout, embedding, linear, normalisation
from ...core.tensor import rank_of
from ._dialect import checked, given
from ._kinds import OptionalFloats, one, unsupported
from ._results import twin
from ._tensor import Tensor

__all__ = [
    "AlphaDropout",
    "BatchNorm",
    "Bilinear",
    "Conv1d",
    "Conv1dPadding",
    "Conv2d",
    "Conv2dPadding",
    "Conv3d",
    "Conv3dPadding",
    "ConvTranspose1d",
    "ConvTranspose2d",
    "ConvTranspose3d",
    "Convolution",
    "Dropout",
    "Embedding",
    "FeatureAlphaDropout",
    "FeatureDropout",
    "GroupNorm",
    "InstanceNorm",
    "LayerNorm",
    "Linear",
    "MustAlphaDropout",
    "MustBatchNorm",
    "MustBilinear",
    "MustConv1d",
    "MustConv1dPadding",
    "MustConv2d",
    "MustConv2dPadding",
    "MustConv3d",
    "MustConv3dPadding",
    "MustConvTranspose1d",
    "MustConvTranspose2d",
    "MustConvTranspose3d",
    "MustConvolution",
    "MustDropout",
    "MustEmbedding",
    "MustFeatureAlphaDropout",
    "MustFeatureDropout",
    "MustGroupNorm",
    "MustInstanceNorm",
    "MustLayerNorm",
    "MustLinear",
    "MustScaledDotProductAttention",
    "ScaledDotProductAttention",
]


@checked
def MustLinear(input: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    """`input @ weight.T + bias`."""
    return linear.linear(input, weight, given(bias))


Linear = twin(MustLinear)


@checked
def MustBilinear(input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    """`input1 @ weight[k] @ input2 + bias[k]` for each k."""
    return linear.bilinear(input1, input2, weight, given(bias))


Bilinear = twin(MustBilinear)


@checked
def MustEmbedding(
    weight: Tensor, indices: Tensor, paddingIdx: int, scaleGradByFreq: bool, sparse: bool
) -> Tensor:
    """The table's row for each index. Row `paddingIdx` gets no gradient; -1 means none."""
    unsupported(sparse=sparse)
    return embedding.embedding(weight, indices, None if paddingIdx < 0 else paddingIdx, scaleGradByFreq)


Embedding = twin(MustEmbedding)


@checked
def MustDropout(input: Tensor, p: float, train: bool) -> Tensor:
    """In training, zero each element with probability `p`, and scale the others up."""
    return dropout.dropout(input, p, train)


Dropout = twin(MustDropout)


@checked
def MustFeatureDropout(input: Tensor, p: float, train: bool) -> Tensor:
    """`Dropout` of whole channels."""
    return dropout.feature_dropout(input, p, train)


FeatureDropout = twin(MustFeatureDropout)


@checked
def MustAlphaDropout(input: Tensor, p: float, train: bool) -> Tensor:
    """The dropout for `Selu` networks."""
    return dropout.alpha_dropout(input, p, train)


AlphaDropout = twin(MustAlphaDropout)


@checked
def MustFeatureAlphaDropout(input: Tensor, p: float, train: bool) -> Tensor:
    """`AlphaDropout` of whole channels."""
    return dropout.feature_alpha_dropout(input, p, train)


FeatureAlphaDropout = twin(MustFeatureAlphaDropout)


@checked
def MustConv1d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sequence[int],
    padding: Sequence[int],
    dilation: Sequence[int],
    groups: int,
) -> Tensor:
    """A 1-D convolution."""
    return convolution.convolve(1, input, weight, given(bias), stride, padding, dilation, groups)


Conv1d = twin(MustConv1d)


@checked
def MustConv1dPadding(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sequence[int],
    padding: str,
    dilation: Sequence[int],
    groups: int,
) -> Tensor:
    """`Conv1d`, where `padding` is "same" or "valid"."""
    return convolution.convolve(1, input, weight, given(bias), stride, padding, dilation, groups)


Conv1dPadding = twin(MustConv1dPadding)


@checked
def MustConvTranspose1d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sequence[int],
    padding: Sequence[int],
    outputPadding: Sequence[int],
    groups: int,
    dilation: Sequence[int],
) -> Tensor:
    """A transposed 1-D convolution."""
    return convolution.convolve_transposed(
        1, input, weight, given(bias), stride, padding, outputPadding, groups, dilation
    )


ConvTranspose1d = twin(MustConvTranspose1d)


@checked
def MustConv2d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sequence[int],
    padding: Sequence[int],
    dilation: Sequence[int],
    groups: int,
) -> Tensor:
    """A 2-D convolution."""
    return convolution.convolve(2, input, weight, given(bias), stride, padding, dilation, groups)


Conv2d = twin(MustConv2d)


@checked
def MustConv2dPadding(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sequence[int],
    padding: str,
    dilation: Sequence[int],
    groups: int,
) -> Tensor:
    """`Conv2d`, where `padding` is "same" or "valid"."""
    return convolution.convolve(2, input, weight, given(bias), stride, padding, dilation, groups)


Conv2dPadding = twin(MustConv2dPadding)


@checked
def MustConvTranspose2d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sequence[int],
    padding: Sequence[int],
    outputPadding: Sequence[int],
    groups: int,
    dilation: Sequence[int],
) -> Tensor:
    """A transposed 2-D convolution."""
    return convolution.convolve_transposed(
        2, input, weight, given(bias), stride, padding, outputPadding, groups, dilation
    )


ConvTranspose2d = twin(MustConvTranspose2d)


@checked
def MustConv3d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sequence[int],
    padding: Sequence[int],
    dilation: Sequence[int],
    groups: int,
) -> Tensor:
    """A 3-D convolution."""
    return convolution.convolve(3, input, weight, given(bias), stride, padding, dilation, groups)


Conv3d = twin(MustConv3d)


@checked
def MustConv3dPadding(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sequence[int],
    padding: str,
    dilation: Sequence[int],
    groups: int,
) -> Tensor:
    """`Conv3d`, where `padding` is "same" or "valid"."""
    return convolution.convolve(3, input, weight, given(bias), stride, padding, dilation, groups)


Conv3dPadding = twin(MustConv3dPadding)


@checked
def MustConvTranspose3d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sequence[int],
    padding: Sequence[int],
    outputPadding: Sequence[int],
    groups: int,
    dilation: Sequence[int],
) -> Tensor:
    """A transposed 3-D convolution."""
    return convolution.convolve_transposed(
        3, input, weight, given(bias), stride, padding, outputPadding, groups, dilation
    )


ConvTranspose3d = twin(MustConvTranspose3d)


@checked
def MustBatchNorm(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    runningMean: Tensor | None,
    runningVar: Tensor | None,
    training: bool,
    momentum: float,
    eps: float,
    cudnnEnabled: bool,
) -> Tensor:
    """Each channel normalised. Training updates the running statistics in place."""
    return normalisation.batch_norm(
        input, given(runningMean), given(runningVar), given(weight), given(bias), training, momentum, eps
    )


BatchNorm = twin(MustBatchNorm)


@checked
def MustInstanceNorm(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    runningMean: Tensor | None,
    runningVar: Tensor | None,
    useInputStats: bool,
    momentum: float,
    eps: float,
    cudnnEnabled: bool,
) -> Tensor:
    """Each channel of each sample normalised."""
    return normalisation.instance_norm(
        input, given(runningMean), given(runningVar), given(weight), given(bias), useInputStats, momentum, eps
    )


InstanceNorm = twin(MustInstanceNorm)


@checked
def MustLayerNorm(
    input: Tensor,
    normalizedShape: Sequence[int],
    weight: Tensor | None,
    bias: Tensor | None,
    eps: float,
    cudnnEnable: bool,
) -> Tensor:
    """Normalised over the last dimensions."""
    return normalisation.layer_norm(input, normalizedShape, given(weight), given(bias), eps)


LayerNorm = twin(MustLayerNorm)


@checked
def MustGroupNorm(
    input: Tensor, numGroups: int, weight: Tensor | None, bias: Tensor | None, eps: float, cudnnEnabled: bool
) -> Tensor:
    """Each group of channels of each sample normalised."""
    return normalisation.group_norm(input, numGroups, given(weight), given(bias), eps)


GroupNorm = twin(MustGroupNorm)


@checked
def MustScaledDotProductAttention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attnMask: Tensor | None,
    dropoutP: float,
    isCausal: bool,
    scale: OptionalFloats,
) -> Tensor:
    """`softmax(query @ key.T * scale + attnMask) @ value`."""
    return attention.scaled_dot_product_attention(
        query, key, value, given(attnMask), dropoutP, isCausal, one(scale)
    )


ScaledDotProductAttention = twin(MustScaledDotProductAttention)


@checked
def MustConvolution(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sequence[int],
    padding: Sequence[int],
    dilation: Sequence[int],
    transposed: bool,
    outputPadding: Sequence[int],
    groups: int,
) -> Tensor:
    """A convolution over as many dimensions as the weight's kernel has."""
    require_rank(weight, "the weight", 3, 4, 5)
    common = (rank_of(weight) - 2, input, weight, given(bias), stride, padding)
    if transposed:
        return convolution.convolve_transposed(*common, outputPadding, groups, dilation)
    return convolution.convolve(*common, dilation, groups)


Convolution = twin(MustConvolution)
