"""The raw ATen activations, resizing and `pad_sequence` that torch.rb keeps directly under `NN`."""

from ..._aten import activations as aten
from ..._aten import layers
from ..._aten.forms import in_place
from .._native import native

__all__ = [
    "elu", "elu_", "gelu", "gelu_", "glu", "hardsigmoid", "hardsigmoid_", "hardswish", "hardswish_",
    "hardtanh", "hardtanh_", "leaky_relu", "leaky_relu_", "linear", "log_sigmoid", "mish", "mish_",
    "pad_sequence", "relu6", "relu6_", "silu", "silu_", "softplus", "softshrink", "upsample_bicubic2d",
    "upsample_bilinear2d", "upsample_linear1d", "upsample_nearest1d", "upsample_nearest2d",
    "upsample_nearest3d", "upsample_trilinear3d",
]  # fmt: skip

leaky_relu, leaky_relu_ = native(aten.leaky_relu), native(in_place(aten.leaky_relu))
elu, elu_ = native(aten.elu), native(in_place(aten.elu))
hardtanh, hardtanh_ = native(aten.hardtanh), native(in_place(aten.hardtanh))
softplus = native(aten.softplus)
softshrink = native(aten.softshrink)
gelu, gelu_ = native(aten.gelu), native(in_place(aten.gelu))
glu = native(aten.glu)
relu6, relu6_ = native(aten.relu6), native(in_place(aten.relu6))
silu, silu_ = native(aten.silu), native(in_place(aten.silu))
mish, mish_ = native(aten.mish), native(in_place(aten.mish))
log_sigmoid = native(aten.log_sigmoid)
hardsigmoid, hardsigmoid_ = native(aten.hardsigmoid), native(in_place(aten.hardsigmoid))
hardswish, hardswish_ = native(aten.hardswish), native(in_place(aten.hardswish))
linear = native(aten.linear)
upsample_nearest1d = native(aten.upsample_nearest1d)
upsample_nearest2d = native(aten.upsample_nearest2d)
upsample_nearest3d = native(aten.upsample_nearest3d)
upsample_linear1d = native(aten.upsample_linear1d)
upsample_bilinear2d = native(aten.upsample_bilinear2d)
upsample_bicubic2d = native(aten.upsample_bicubic2d)
upsample_trilinear3d = native(aten.upsample_trilinear3d)
pad_sequence = native(layers.pad_sequence)
