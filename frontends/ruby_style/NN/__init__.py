"""Modules and layers; their functions in `F`, initialisers in `Init`, and some raw ATen ops."""

# ruff: noqa: F403, I001
# fmt: off
from ..._boundary import publish as _publish
from . import (
    _activations, _aten, _aten_losses, _aten_windows, _attention, _containers, _convolution, _dropout,
    _images, _linear, _losses, _module, _normalisation, _parameter, _pooling, _recurrent, _transformer,
)
from . import F, Init, Utils
from . import F as Functional
from ._activations import *
from ._aten import *
from ._aten_losses import *
from ._aten_windows import *
from .F import one_hot, scaled_dot_product_attention
from ._attention import *
from ._containers import *
from ._convolution import *
from ._dropout import *
from ._images import *
from ._linear import *
from ._losses import *
from ._module import *
from ._normalisation import *
from ._parameter import *
from ._pooling import *
from ._recurrent import *
from ._transformer import *

__all__ = ["F", "Functional", "Init", "Utils", "one_hot", "scaled_dot_product_attention"]
__all__ += _activations.__all__
__all__ += _aten.__all__
__all__ += _aten_losses.__all__
__all__ += _aten_windows.__all__
__all__ += _attention.__all__
__all__ += _containers.__all__
__all__ += _convolution.__all__
__all__ += _dropout.__all__
__all__ += _images.__all__
__all__ += _linear.__all__
__all__ += _losses.__all__
__all__ += _module.__all__
__all__ += _normalisation.__all__
__all__ += _parameter.__all__
__all__ += _pooling.__all__
__all__ += _recurrent.__all__
__all__ += _transformer.__all__
_publish(__name__)
