"""gotch's package `nn`: a store of variables, layers made in it, optimizers and schedules."""

# ruff: noqa: F403

from ..._boundary import publish as _publish
from . import (
    _conv,
    _conv_configs,
    _cycles,
    _init,
    _jit,
    _layers,
    _losses,
    _norms,
    _optimizer,
    _path,
    _rnn,
    _schedulers,
    _sequential,
    _store,
    _variables,
)
from ._conv import *
from ._conv_configs import *
from ._cycles import *
from ._init import *
from ._jit import *
from ._layers import *
from ._losses import *
from ._norms import *
from ._optimizer import *
from ._path import *
from ._rnn import *
from ._schedulers import *
from ._sequential import *
from ._store import *
from ._variables import *

__all__: list[str] = []
__all__ += _conv.__all__
__all__ += _conv_configs.__all__
__all__ += _cycles.__all__
__all__ += _init.__all__
__all__ += _jit.__all__
__all__ += _layers.__all__
__all__ += _losses.__all__
__all__ += _norms.__all__
__all__ += _optimizer.__all__
__all__ += _path.__all__
__all__ += _rnn.__all__
__all__ += _schedulers.__all__
__all__ += _sequential.__all__
__all__ += _store.__all__
__all__ += _variables.__all__
_publish(__name__)
