"""The layers as plain functions. `NN.Functional` is this module too."""

# ruff: noqa: F403, I001
# fmt: off
from ...._boundary import publish as _publish
from . import (
    _activations, _images, _lookups, _losses, _windows,
)
from ..._functions.criteria import pairwise_distance, triplet_margin_loss
from ..._functions.layers import (
    bilinear, channel_shuffle, conv1d, conv2d, conv3d, conv_transpose1d, conv_transpose2d, conv_transpose3d,
    hardshrink, pixel_shuffle, pixel_unshuffle, prelu,
)
from ..._functions.unary import sigmoid, tanh
from .._aten import gelu, glu, log_sigmoid, softshrink
from ._activations import *
from ._images import *
from ._lookups import *
from ._losses import *
from ._windows import *

__all__ = [
    "bilinear", "channel_shuffle", "conv1d", "conv2d", "conv3d", "conv_transpose1d", "conv_transpose2d",
    "conv_transpose3d", "gelu", "glu", "hardshrink", "log_sigmoid", "pairwise_distance", "pixel_shuffle",
    "pixel_unshuffle", "prelu", "sigmoid", "softshrink", "tanh", "triplet_margin_loss",
]
__all__ += _activations.__all__
__all__ += _images.__all__
__all__ += _lookups.__all__
__all__ += _losses.__all__
__all__ += _windows.__all__
_publish(__name__)
