"""The raw ATen pooling, padding and folding that torch.rb keeps directly under `NN`."""

from ..._aten import windows as aten
from .._native import native

__all__ = [
    "adaptive_avg_pool2d", "adaptive_avg_pool3d", "adaptive_max_pool2d", "adaptive_max_pool3d", "avg_pool2d",
    "avg_pool3d", "col2im", "im2col", "max_pool2d_with_indices", "max_pool3d_with_indices", "max_unpool2d",
    "max_unpool3d", "pad", "reflection_pad1d", "reflection_pad2d", "reflection_pad3d", "replication_pad1d",
    "replication_pad2d", "replication_pad3d",
]  # fmt: skip

avg_pool2d = native(aten.avg_pool2d)
avg_pool3d = native(aten.avg_pool3d)
max_pool2d_with_indices = native(aten.max_pool2d_with_indices)
max_pool3d_with_indices = native(aten.max_pool3d_with_indices)
adaptive_avg_pool2d = native(aten.adaptive_avg_pool2d)
adaptive_avg_pool3d = native(aten.adaptive_avg_pool3d)
adaptive_max_pool2d = native(aten.adaptive_max_pool2d)
adaptive_max_pool3d = native(aten.adaptive_max_pool3d)
reflection_pad1d = native(aten.reflection_pad1d)
reflection_pad2d = native(aten.reflection_pad2d)
reflection_pad3d = native(aten.reflection_pad3d)
replication_pad1d = native(aten.replication_pad1d)
replication_pad2d = native(aten.replication_pad2d)
replication_pad3d = native(aten.replication_pad3d)
pad = native(aten.pad)
max_unpool2d = native(aten.max_unpool2d)
max_unpool3d = native(aten.max_unpool3d)
im2col = native(aten.im2col)
col2im = native(aten.col2im)
