"""Modules and layers; their functions in `F`, initialisers in `Init`, and some raw ATen ops."""

# ruff: noqa: I001, RUF022
# fmt: off
from . import F, Init, Utils
from . import F as Functional
from ._activations import (
    CELU, ELU, GELU, GLU, Hardshrink, Hardsigmoid, Hardswish, Hardtanh, LeakyReLU, LogSigmoid, LogSoftmax,
    Mish, PReLU, RReLU, ReLU, ReLU6, SELU, SiLU, Sigmoid, Softmax, Softmax2d, Softmin, Softplus, Softshrink,
    Softsign, Tanh, Tanhshrink, Threshold,
)
from ._aten import (
    elu, elu_, gelu, gelu_, glu, hardsigmoid, hardsigmoid_, hardswish, hardswish_, hardtanh, hardtanh_,
    leaky_relu, leaky_relu_, linear, log_sigmoid, mish, mish_, relu6, relu6_, silu, silu_, softplus,
    softshrink, upsample_bicubic2d, upsample_bilinear2d, upsample_linear1d, upsample_nearest1d,
    upsample_nearest2d, upsample_nearest3d, upsample_trilinear3d,
)
from ._aten_losses import (
    binary_cross_entropy, cross_entropy_loss, huber_loss, l1_loss, mse_loss, multi_margin_loss,
    multilabel_margin_loss, nll_loss, nll_loss2d, nll_loss_nd, smooth_l1_loss, soft_margin_loss,
)
from ._aten_windows import (
    adaptive_avg_pool2d, adaptive_avg_pool3d, adaptive_max_pool2d, adaptive_max_pool3d, avg_pool2d,
    avg_pool3d, col2im, im2col, max_pool2d_with_indices, max_pool3d_with_indices, max_unpool2d, max_unpool3d,
    pad, reflection_pad1d, reflection_pad2d, reflection_pad3d, replication_pad1d, replication_pad2d,
    replication_pad3d,
)
from .F import one_hot, scaled_dot_product_attention
from ._attention import MultiheadAttention
from ._containers import Identity, ModuleList, ParameterList, Sequential
from ._convolution import Conv1d, Conv2d, Conv3d
from ._dropout import AlphaDropout, Dropout, Dropout1d, Dropout2d, Dropout3d, FeatureAlphaDropout
from ._images import (
    CircularPad1d, CircularPad2d, CircularPad3d, ConstantPad1d, ConstantPad2d, ConstantPad3d, Fold,
    ReflectionPad1d, ReflectionPad2d, ReflectionPad3d, ReplicationPad1d, ReplicationPad2d, ReplicationPad3d,
    Unfold, Upsample, ZeroPad1d, ZeroPad2d, ZeroPad3d,
)
from ._linear import Bilinear, Embedding, EmbeddingBag, Linear
from ._losses import (
    BCELoss, BCEWithLogitsLoss, CTCLoss, CosineEmbeddingLoss, CosineSimilarity, CrossEntropyLoss,
    GaussianNLLLoss, HingeEmbeddingLoss, HuberLoss, KLDivLoss, L1Loss, MSELoss, MarginRankingLoss,
    MultiLabelMarginLoss, MultiLabelSoftMarginLoss, MultiMarginLoss, NLLLoss, PairwiseDistance,
    PoissonNLLLoss, SmoothL1Loss, SoftMarginLoss, TripletMarginLoss,
)
from ._module import Module
from ._normalisation import (
    BatchNorm, BatchNorm1d, BatchNorm2d, BatchNorm3d, GroupNorm, InstanceNorm1d, InstanceNorm2d,
    InstanceNorm3d, LayerNorm, LocalResponseNorm, RMSNorm,
)
from ._parameter import Parameter
from ._pooling import (
    AdaptiveAvgPool1d, AdaptiveAvgPool2d, AdaptiveAvgPool3d, AdaptiveMaxPool1d, AdaptiveMaxPool2d,
    AdaptiveMaxPool3d, AvgPool1d, AvgPool2d, AvgPool3d, LPPool1d, LPPool2d, LPPool3d, MaxPool1d, MaxPool2d,
    MaxPool3d, MaxUnpool1d, MaxUnpool2d, MaxUnpool3d,
)
from ._recurrent import GRU, GRUCell, LSTM, LSTMCell, RNN, RNNCell
from ._transformer import (
    Transformer, TransformerDecoder, TransformerDecoderLayer, TransformerEncoder, TransformerEncoderLayer,
)

__all__ = [
    "AdaptiveAvgPool1d", "AdaptiveAvgPool2d", "AdaptiveAvgPool3d", "AdaptiveMaxPool1d", "AdaptiveMaxPool2d",
    "AdaptiveMaxPool3d", "AlphaDropout", "AvgPool1d", "AvgPool2d", "AvgPool3d", "BCELoss",
    "BCEWithLogitsLoss", "BatchNorm", "BatchNorm1d", "BatchNorm2d", "BatchNorm3d", "Bilinear", "CELU",
    "CTCLoss", "CircularPad1d", "CircularPad2d", "CircularPad3d", "ConstantPad1d", "ConstantPad2d",
    "ConstantPad3d", "Conv1d", "Conv2d", "Conv3d", "CosineEmbeddingLoss", "CosineSimilarity",
    "CrossEntropyLoss", "Dropout", "Dropout1d", "Dropout2d", "Dropout3d", "ELU", "Embedding", "EmbeddingBag",
    "F", "FeatureAlphaDropout", "Fold", "Functional", "GELU", "GLU", "GRU", "GRUCell", "GaussianNLLLoss",
    "GroupNorm", "Hardshrink", "Hardsigmoid", "Hardswish", "Hardtanh", "HingeEmbeddingLoss", "HuberLoss",
    "Identity", "Init", "InstanceNorm1d", "InstanceNorm2d", "InstanceNorm3d", "KLDivLoss", "L1Loss",
    "LPPool1d", "LPPool2d", "LPPool3d", "LSTM", "LSTMCell", "LayerNorm", "LeakyReLU", "Linear",
    "LocalResponseNorm", "LogSigmoid", "LogSoftmax", "MSELoss", "MarginRankingLoss", "MaxPool1d", "MaxPool2d",
    "MaxPool3d", "MaxUnpool1d", "MaxUnpool2d", "MaxUnpool3d", "Mish", "Module", "ModuleList",
    "MultiLabelMarginLoss", "MultiLabelSoftMarginLoss", "MultiMarginLoss", "MultiheadAttention", "NLLLoss",
    "PReLU", "PairwiseDistance", "Parameter", "ParameterList", "PoissonNLLLoss", "RMSNorm", "RNN", "RNNCell",
    "RReLU", "ReLU", "ReLU6", "ReflectionPad1d", "ReflectionPad2d", "ReflectionPad3d", "ReplicationPad1d",
    "ReplicationPad2d", "ReplicationPad3d", "SELU", "Sequential", "SiLU", "Sigmoid", "SmoothL1Loss",
    "SoftMarginLoss", "Softmax", "Softmax2d", "Softmin", "Softplus", "Softshrink", "Softsign", "Tanh",
    "Tanhshrink", "Threshold", "Transformer", "TransformerDecoder", "TransformerDecoderLayer",
    "TransformerEncoder", "TransformerEncoderLayer", "TripletMarginLoss", "Unfold", "Upsample", "Utils",
    "ZeroPad1d", "ZeroPad2d", "ZeroPad3d", "adaptive_avg_pool2d", "adaptive_avg_pool3d",
    "adaptive_max_pool2d", "adaptive_max_pool3d", "avg_pool2d", "avg_pool3d", "binary_cross_entropy",
    "col2im", "cross_entropy_loss", "elu", "elu_", "gelu", "gelu_", "glu", "hardsigmoid", "hardsigmoid_",
    "hardswish", "hardswish_", "hardtanh", "hardtanh_", "huber_loss", "im2col", "l1_loss", "leaky_relu",
    "leaky_relu_", "linear", "log_sigmoid", "max_pool2d_with_indices", "max_pool3d_with_indices",
    "max_unpool2d", "max_unpool3d", "mish", "mish_", "mse_loss", "multi_margin_loss",
    "multilabel_margin_loss", "nll_loss", "nll_loss2d", "nll_loss_nd", "one_hot", "pad", "reflection_pad1d",
    "reflection_pad2d", "reflection_pad3d", "relu6", "relu6_", "replication_pad1d", "replication_pad2d",
    "replication_pad3d", "scaled_dot_product_attention", "silu", "silu_", "smooth_l1_loss",
    "soft_margin_loss", "softplus", "softshrink", "upsample_bicubic2d", "upsample_bilinear2d",
    "upsample_linear1d", "upsample_nearest1d", "upsample_nearest2d", "upsample_nearest3d",
    "upsample_trilinear3d",
]
