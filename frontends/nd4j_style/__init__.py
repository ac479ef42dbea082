"""The ND4J dialect: `Nd4j`, `INDArray` and `Transforms` under their Java names, and libnd4j's random ops.

>>> from tensorglot.frontends.nd4j_style import Nd4j
>>> Nd4j.linspace(1, 4, 4).reshape(2, 2).sum(0)
[    4.0000,    6.0000]
"""

import importlib as _importlib
import typing as _typing

from ...core import ops as _ops
from ...core.tensor import Tensor as _Tensor
from .._boundary import publish as _publish
from . import random
from ._array import INDArray
from ._buffer import DataBuffer
from ._conditions import BooleanIndexing, Condition, Conditions
from ._data_type import DataType
from ._data_type import supported as _supported
from ._dialect import ND4JException, ND4JIndexException, ND4JTypeException
from ._dialect import reporting as _reporting
from ._distributions import Distribution, DistributionFactory
from ._executioner import CustomOp, Op, OpExecutioner
from ._factory import Nd4j
from ._functions.arranging import Pad
from ._generator import RandomFactory, RandomGenerator
from ._indexing import INDArrayIndex, NDArrayIndex, NdIndexIterator, SpecifiedIndex

__all__ = [
    "Abs", "AlphaDropOut", "ArgMax", "ArgMin", "BernoulliDistribution", "BinomialDistribution",
    "BinomialDistributionEx", "BlasWrapper", "BooleanIndexing", "Broadcast", "BroadcastAddOp",
    "BroadcastDivOp", "BroadcastMulOp", "BroadcastSubOp", "Choice", "Condition", "Conditions", "Cos",
    "CustomOp", "DataBuffer", "DataSet", "DataType", "Distribution", "DistributionFactory", "DropOut",
    "DropOutInverted", "DynamicCustomOp", "Exp", "GaussianDistribution", "IAMax", "IMax", "IMin",
    "INDArray", "INDArrayIndex", "InvertMatrix", "LegacyRandomOp", "Linspace", "Log",
    "LogNormalDistribution", "MatchCondition", "ND4JException", "ND4JIndexException", "ND4JTypeException",
    "NDArrayIndex", "Nd4j", "NdIndexIterator", "Normalizer", "NormalizerMinMaxScaler",
    "NormalizerSerializer", "NormalizerStandardize", "Op", "OpExecutioner", "Pad", "ProbablisticMerge",
    "RandomFactory", "RandomGenerator", "ResultSet", "Sigmoid", "Sin", "SoftMax", "SpecifiedIndex",
    "SplitTestAndTrain", "Sqrt", "Status", "Tanh", "Transforms", "TruncatedNormalDistribution",
    "UniformDistribution", "random",
]  # fmt: skip

if _typing.TYPE_CHECKING:
    from ._on_demand import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """Import the remaining classes, and then step aside: this hook slows every lookup in the module."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        remaining = _importlib.import_module("._on_demand", __name__)
        globals().update({each: getattr(remaining, each) for each in remaining.__all__})
        globals().pop("__getattr__", None)
        _publish(__name__)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*__all__, *[name for name in globals() if name[0] == "_"]})


def _receive(x: _Tensor) -> INDArray:
    with _reporting("convert"):
        return _supported(_ops.alias(x, INDArray))


_publish(__name__)
