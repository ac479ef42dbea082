"""The layer functions that ATen has at the top level, with its parameters. `NN.F` has torch.rb's own."""

from ..._aten import layers as aten
from ..._aten.forms import in_place
from .._native import method, native

__all__ = [
    "adaptive_avg_pool1d", "adaptive_max_pool1d", "affine_grid_generator", "alpha_dropout", "alpha_dropout_",
    "avg_pool1d", "batch_norm", "bilinear", "celu", "celu_", "channel_shuffle", "constant_pad_nd", "conv1d",
    "conv2d", "conv3d", "conv_transpose1d", "conv_transpose2d", "conv_transpose3d", "convolution", "dropout",
    "dropout_", "embedding", "embedding_bag", "embedding_renorm_", "feature_alpha_dropout",
    "feature_alpha_dropout_", "feature_dropout", "feature_dropout_", "grid_sampler", "grid_sampler_2d",
    "grid_sampler_3d", "group_norm", "gru", "gru_cell", "hardshrink", "instance_norm", "layer_norm", "lstm",
    "lstm_cell", "max_pool1d", "max_pool1d_with_indices", "max_pool2d", "max_pool3d", "pixel_shuffle",
    "pixel_unshuffle", "prelu", "rms_norm", "rnn_relu", "rnn_relu_cell", "rnn_tanh", "rnn_tanh_cell", "rrelu",
    "rrelu_", "selu", "selu_", "threshold", "threshold_",
]  # fmt: skip

conv1d = native(aten.conv1d)
conv2d = native(aten.conv2d)
conv3d = native(aten.conv3d)
conv_transpose1d = native(aten.conv_transpose1d)
conv_transpose2d = native(aten.conv_transpose2d)
conv_transpose3d = native(aten.conv_transpose3d)
max_pool1d = native(aten.max_pool1d)
max_pool2d = native(aten.max_pool2d)
max_pool3d = native(aten.max_pool3d)
dropout, dropout_ = native(aten.dropout), native(in_place(aten.dropout))
feature_dropout, feature_dropout_ = native(aten.feature_dropout), native(in_place(aten.feature_dropout))
alpha_dropout, alpha_dropout_ = native(aten.alpha_dropout), native(in_place(aten.alpha_dropout))
feature_alpha_dropout = native(aten.feature_alpha_dropout)
feature_alpha_dropout_ = native(in_place(aten.feature_alpha_dropout))
convolution = native(aten.convolution)
max_pool1d_with_indices = native(aten.max_pool1d_with_indices)
avg_pool1d = native(aten.avg_pool1d)
adaptive_avg_pool1d = native(aten.adaptive_avg_pool1d)
adaptive_max_pool1d = native(aten.adaptive_max_pool1d)
constant_pad_nd = native(aten.constant_pad_nd)
pixel_shuffle = native(aten.pixel_shuffle)
pixel_unshuffle = native(aten.pixel_unshuffle)
channel_shuffle = native(aten.channel_shuffle)
batch_norm = native(aten.batch_norm)
instance_norm = native(aten.instance_norm)
group_norm = native(aten.group_norm)
layer_norm = native(aten.layer_norm)
rms_norm = native(aten.rms_norm)
embedding = native(aten.embedding)
embedding_bag = native(aten.embedding_bag)
affine_grid_generator = native(aten.affine_grid_generator)
grid_sampler = native(aten.grid_sampler)
grid_sampler_2d = native(aten.grid_sampler_2d, "grid_sampler_2d")
grid_sampler_3d = native(aten.grid_sampler_3d, "grid_sampler_3d")
bilinear = native(aten.bilinear)
hardshrink = native(aten.hardshrink)
threshold, threshold_ = native(aten.threshold), native(in_place(aten.threshold))
selu, selu_ = native(aten.selu), native(in_place(aten.selu))
celu, celu_ = native(aten.celu), native(in_place(aten.celu))
prelu = native(aten.prelu)
rrelu, rrelu_ = native(aten.rrelu), native(in_place(aten.rrelu))
embedding_renorm_ = native(aten.embedding_renorm_)
rnn_tanh = native(aten.rnn_tanh)
rnn_relu = native(aten.rnn_relu)
lstm = native(aten.lstm)
gru = native(aten.gru)
rnn_tanh_cell = native(aten.rnn_tanh_cell)
rnn_relu_cell = native(aten.rnn_relu_cell)
lstm_cell = native(aten.lstm_cell)
gru_cell = native(aten.gru_cell)


class Layers:
    """The methods, and the in-place ones."""

    __slots__ = ()

    hardshrink = method(aten.hardshrink)
    prelu = method(aten.prelu)
