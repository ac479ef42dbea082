"""gotch's dialect: `from tensorglot.frontends import indexer as ts`.

Go's packages `ts` and `gotch` are both this module. A function that can fail returns `(value, err)`, and
its `Must` twin returns the value or raises `Error`.
"""

# ruff: noqa: F403

import importlib as _importlib
import os as _os
import typing as _typing

from .._boundary import publish as _publish
from . import (
    _autograd,
    _data,
    _devices,
    _dialect,
    _dtypes,
    _factories,
    _files,
    _functions,
    _idx,
    _iterators,
    _jit,
    _modules,
    _network,
    _scalar,
    _tensor,
)
from ._autograd import *
from ._data import *
from ._devices import *
from ._dialect import Error
from ._dtypes import *
from ._factories import *
from ._files import *
from ._functions import *
from ._idx import *
from ._iterators import *
from ._jit import *
from ._kinds import CPU, Device, DType, ReductionMean, ReductionNone, ReductionSum
from ._modules import *
from ._network import *
from ._results import Result
from ._scalar import *
from ._tensor import *

Uint8 = DType.Uint8
Int8 = DType.Int8
Int16 = DType.Int16
Int = DType.Int
Int64 = DType.Int64
Half = DType.Half
BFloat16 = DType.BFloat16
Float = DType.Float
Double = DType.Double
ComplexFloat = DType.ComplexFloat
ComplexDouble = DType.ComplexDouble
Bool = DType.Bool
DefaultDType: DType = Float
CachedDir: str = _os.environ.get("GOTCH_CACHE") or _os.path.expanduser("~/.cache/gotch")

_receive = _tensor.receive
_dialect.learn_names(globals())

__all__ = [
    "CPU", "BFloat16", "Bool", "CachedDir", "ComplexDouble", "ComplexFloat", "DType", "DefaultDType",
    "Device", "Double", "Error", "Float", "Half", "Int", "Int8", "Int16", "Int64", "ReductionMean",
    "ReductionNone", "ReductionSum", "Result", "Uint8", "dutil", "nn", "pickle", "vision",
]  # fmt: skip
__all__ += _autograd.__all__
__all__ += _data.__all__
__all__ += _devices.__all__
__all__ += _dtypes.__all__
__all__ += _factories.__all__
__all__ += _files.__all__
__all__ += _functions.__all__
__all__ += _idx.__all__
__all__ += _iterators.__all__
__all__ += _jit.__all__
__all__ += _modules.__all__
__all__ += _network.__all__
__all__ += _scalar.__all__
__all__ += _tensor.__all__
_publish(__name__, _dialect.WrongTypeError)

# The packages and the rarer functions are imported when a program first asks for one.
_PACKAGES = ("dutil", "nn", "pickle", "vision")
_RARE = (
    "_cache",
    "_criteria",
    "_linalg",
    "_npy_header",
    "_outs",
    "_pictures",
    "_recurrence",
    "_signals",
    "_special",
    "_upsampling",
)

if _typing.TYPE_CHECKING:
    from . import (
        _cache,
        _criteria,
        _linalg,
        _npy_header,
        _outs,
        _pictures,
        _recurrence,
        _signals,
        _special,
        _upsampling,
        dutil,
        nn,
        pickle,
        vision,
    )
    from ._cache import *
    from ._criteria import *
    from ._linalg import *
    from ._npy_header import *
    from ._outs import *
    from ._pictures import *
    from ._recurrence import *
    from ._signals import *
    from ._special import *
    from ._upsampling import *

    __all__ += _cache.__all__
    __all__ += _criteria.__all__
    __all__ += _linalg.__all__
    __all__ += _npy_header.__all__
    __all__ += _outs.__all__
    __all__ += _pictures.__all__
    __all__ += _recurrence.__all__
    __all__ += _signals.__all__
    __all__ += _special.__all__
    __all__ += _upsampling.__all__
else:
    _common = __all__
    del __all__  # until it is whole

    def __getattr__(name: str) -> object:
        if name in _PACKAGES:
            return _importlib.import_module(f".{name}", __name__)
        if "__all__" not in globals() and (name == "__all__" or name[:1].isupper()):
            modules = [_importlib.import_module(f".{each}", __name__) for each in _RARE]
            rare = {each: getattr(module, each) for module in modules for each in module.__all__}
            _dialect.learn_names(rare)
            globals().update(rare, __all__=[*_common, *rare])
            _publish(__name__)
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]


def __dir__() -> list[str]:
    listed = _importlib.import_module(__name__).__all__
    return sorted({*globals(), *listed} - {"WrongTypeError"})
