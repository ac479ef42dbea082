"""The ND4J dialect: libnd4j's legacy random ops, and `INDArray` under its Java names.

>>> from tensorglot.frontends.nd4j_style import Nd4j
>>> Nd4j.linspace(1, 4, 4).reshape(2, 2).sum(0)
[    4.0000,    6.0000]
"""

from ...core import ops as _ops
from ...core.tensor import Tensor as _Tensor
from .._boundary import publish as _publish
from . import random
from ._array import INDArray
from ._data_type import DataType
from ._data_type import supported as _supported
from ._dialect import ND4JException, ND4JIndexException, ND4JTypeException
from ._dialect import reporting as _reporting
from ._factory import Nd4j
from ._generator import RandomGenerator
from ._indexing import INDArrayIndex, NDArrayIndex
from ._random_op import LegacyRandomOp, ResultSet, Status
from ._transforms import Transforms

__all__ = [
    "DataType",
    "INDArray",
    "INDArrayIndex",
    "LegacyRandomOp",
    "ND4JException",
    "ND4JIndexException",
    "ND4JTypeException",
    "NDArrayIndex",
    "Nd4j",
    "RandomGenerator",
    "ResultSet",
    "Status",
    "Transforms",
    "random",
]


def _receive(x: _Tensor) -> INDArray:
    with _reporting("convert"):
        return _supported(_ops.alias(x, INDArray))


_publish(__name__)
