"""gotch's dialect: `from tensorglot.frontends import indexer as ts`.

Go's packages `ts` and `gotch` are both this module. A function that can fail returns `(value, err)`, and
its `Must` twin returns the value or raises `Error`.
"""

# ruff: noqa: F403

import importlib as _importlib
import typing as _typing

from .._boundary import publish as _publish
from . import (
    _autograd,
    _criteria,
    _data,
    _devices,
    _dialect,
    _factories,
    _files,
    _functions,
    _idx,
    _iterators,
    _jit,
    _linalg,
    _modules,
    _network,
    _recurrence,
    _scalar,
    _signals,
    _special,
    _tensor,
    _upsampling,
    nn,
)
from ._autograd import *
from ._criteria import *
from ._data import *
from ._devices import *
from ._dialect import Error
from ._factories import *
from ._files import *
from ._functions import *
from ._idx import *
from ._iterators import *
from ._jit import *
from ._kinds import CPU, Device, DType, ReductionMean, ReductionNone, ReductionSum
from ._linalg import *
from ._modules import *
from ._network import *
from ._recurrence import *
from ._results import Result
from ._scalar import *
from ._signals import *
from ._special import *
from ._tensor import *
from ._upsampling import *

Uint8 = DType.Uint8
Int8 = DType.Int8
Int16 = DType.Int16
Int = DType.Int
Int64 = DType.Int64
Half = DType.Half
Float = DType.Float
Double = DType.Double
Bool = DType.Bool

_receive = _tensor.receive
_dialect.learn_names(globals())

__all__ = [
    "CPU", "Bool", "DType", "Device", "Double", "Error", "Float", "Half", "Int", "Int8", "Int16", "Int64",
    "ReductionMean", "ReductionNone", "ReductionSum", "Result", "Uint8", "nn", "vision",
]  # fmt: skip
__all__ += _autograd.__all__
__all__ += _criteria.__all__
__all__ += _data.__all__
__all__ += _devices.__all__
__all__ += _factories.__all__
__all__ += _files.__all__
__all__ += _functions.__all__
__all__ += _idx.__all__
__all__ += _iterators.__all__
__all__ += _jit.__all__
__all__ += _linalg.__all__
__all__ += _modules.__all__
__all__ += _network.__all__
__all__ += _recurrence.__all__
__all__ += _scalar.__all__
__all__ += _signals.__all__
__all__ += _special.__all__
__all__ += _tensor.__all__
__all__ += _upsampling.__all__
_publish(__name__, _dialect.WrongTypeError)

if _typing.TYPE_CHECKING:
    from . import vision
else:

    def __getattr__(name: str) -> object:
        """Import the larger packages when they are first used."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return _importlib.import_module(f".{name}", __name__)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__} - {"WrongTypeError"})
