"""hasktorch's untyped API: immutable tensors, tensor-last functions, and models that are plain values.

Import it with `from tensorglot.frontends import functional as F`.
"""

# ruff: noqa: F403, I001
# fmt: off
from .._boundary import publish as _publish
from . import (
    _activations, _arithmetic, _autograd, _cells, _control, _dimnames, _dialect, _factories, _files,
    _indexing, _initializers, _jit, _layers, _linalg, _losses, _maths, _optimizers, _options, _parameters,
    _random, _reductions, _sequences, _shaping, _slices, _spatial, _tensor, _types, _values,
)
from ._activations import *
from ._arithmetic import *
from ._autograd import *
from ._cells import *
from ._control import *
from ._dimnames import *
from ._dialect import *
from ._factories import *
from ._files import *
from ._indexing import *
from ._initializers import *
from ._jit import *
from ._layers import *
from ._linalg import *
from ._losses import *
from ._maths import *
from ._optimizers import *
from ._options import *
from ._parameters import *
from ._random import *
from ._reductions import *
from ._sequences import *
from ._shaping import *
from ._slices import *
from ._spatial import *
from ._tensor import *
from ._types import *
from ._values import *
from ._tensor import _receive as _receive

__all__: list[str] = []
__all__ += _activations.__all__
__all__ += _arithmetic.__all__
__all__ += _autograd.__all__
__all__ += _cells.__all__
__all__ += _control.__all__
__all__ += _dimnames.__all__
__all__ += _dialect.__all__
__all__ += _factories.__all__
__all__ += _files.__all__
__all__ += _indexing.__all__
__all__ += _initializers.__all__
__all__ += _jit.__all__
__all__ += _layers.__all__
__all__ += _linalg.__all__
__all__ += _losses.__all__
__all__ += _maths.__all__
__all__ += _optimizers.__all__
__all__ += _options.__all__
__all__ += _parameters.__all__
__all__ += _random.__all__
__all__ += _reductions.__all__
__all__ += _sequences.__all__
__all__ += _shaping.__all__
__all__ += _slices.__all__
__all__ += _spatial.__all__
__all__ += _tensor.__all__
__all__ += _types.__all__
__all__ += _values.__all__
_publish(__name__)
