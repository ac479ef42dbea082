"""hasktorch's `Torch.Functional.Internal`: ATen's ops in ATen's order, with the tensor first and no defaults.

A dimension is a plain int. An op's overloads have a name each, such as `sumDim` or `clamp_tss`.
"""

# ruff: noqa: F403

from ..._boundary import publish as _publish
from . import (
    _elementwise,
    _indexing,
    _layers,
    _linalg,
    _losses,
    _names,
    _recurrent,
    _reductions,
    _shaping,
    _signals,
    _special,
)
from ._elementwise import *
from ._indexing import *
from ._layers import *
from ._linalg import *
from ._losses import *
from ._names import *
from ._recurrent import *
from ._reductions import *
from ._shaping import *
from ._signals import *
from ._special import *

__all__: list[str] = []
__all__ += _elementwise.__all__
__all__ += _indexing.__all__
__all__ += _layers.__all__
__all__ += _linalg.__all__
__all__ += _losses.__all__
__all__ += _names.__all__
__all__ += _recurrent.__all__
__all__ += _reductions.__all__
__all__ += _shaping.__all__
__all__ += _signals.__all__
__all__ += _special.__all__

_publish(__name__)
