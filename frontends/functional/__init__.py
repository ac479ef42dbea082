"""hasktorch's untyped API: immutable tensors, tensor-last functions, and models that are plain values.

Import it with `from tensorglot.frontends import functional as F`.
"""

# ruff: noqa: F403, F405, I001
# fmt: off
import importlib as _importlib
import typing as _typing

from .._boundary import publish as _publish
from . import (
    _activations, _arithmetic, _autograd, _cells, _control, _dialect, _dimnames, _factories, _files,
    _formulas, _indexing, _initializers, _jit, _layers, _lenses, _linalg, _losses, _maths, _optimizers,
    _options, _parameters, _random, _reductions, _sequences, _shaping, _slices, _spatial, _tensor, _types,
    _values,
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
from ._formulas import *
from ._indexing import *
from ._initializers import *
from ._jit import *
from ._layers import *
from ._lenses import *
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

if _typing.TYPE_CHECKING:
    from . import CppOptim, Data, Distributions, Internal, Vision
    from .CppOptim import *
    from .Data import *
else:  # out of a type checker's sight, so that it can refuse a misspelt name

    def __getattr__(name: str) -> object:
        """The modules load on first use. The names of `Data` and `CppOptim` are also here."""
        if name in _MODULES:
            return _importlib.import_module(f".{name}", __name__)
        for module in map(__getattr__, ("Data", "CppOptim")) if name in __all__ else ():
            if name in module.__all__:
                return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


__all__ = ["CppOptim", "Data", "Distributions", "Internal", "Vision"]
_MODULES = (*__all__,)
__all__ += [
    "Buffer", "CachedDataset", "CollatedDataset", "CsvDatastream", "Dataset", "DatasetOptions", "Datastream",
    "DatastreamOptions", "HasHeader", "HeaderMode", "Named", "NamedColumns", "NoHeader", "Sample",
    "Sequential", "Shuffle", "Unnamed", "bounded", "bufferedCollate", "cache", "collate", "csvDatastream",
    "datasetOpts", "datastreamOpts", "enumerateData", "getItem", "keys", "pmap", "pmapGroup", "streamFrom",
    "streamFromMap", "streamSamples", "tsvDatastream", "unbounded",
]
__all__ += [
    "AdagradOptions", "AdamOptions", "AdamwOptions", "AdamwParamGroupOptions", "CppOptimizerState",
    "LbfgsOptions", "RmspropOptions", "SGDOptions", "cppOptimizerGetAllParams", "cppOptimizerSetGrads",
    "cppOptimizerSetGroupLr", "cppOptimizerSetLr", "cppOptimizerStepOnly", "cppOptimizerZeroGrad",
    "initAdamwWithGroups", "initOptimizer", "loadState", "saveState", "stepWithGenerator", "unsafeStep",
]
__all__ += _activations.__all__
__all__ += _arithmetic.__all__
__all__ += _autograd.__all__
__all__ += _cells.__all__
__all__ += _control.__all__
__all__ += _dimnames.__all__
__all__ += _dialect.__all__
__all__ += _factories.__all__
__all__ += _files.__all__
__all__ += _formulas.__all__
__all__ += _indexing.__all__
__all__ += _initializers.__all__
__all__ += _jit.__all__
__all__ += _layers.__all__
__all__ += _lenses.__all__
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
