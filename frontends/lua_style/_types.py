"""Torch7's eight element types, their names, and which one is the default."""

from ...core import dtypes
from ...core.dtypes import DType
from ...core.errors import ArgumentError
from ...core.formats.t7_values import TYPE_NAMES

NAMES = TYPE_NAMES

ALL = frozenset(NAMES)
NUMERIC = ALL - {dtypes.float16}
"""A HalfTensor only holds numbers: it has no maths."""
FLOATING = frozenset({dtypes.float32, dtypes.float64})
INTEGRAL = NUMERIC - FLOATING


class Default:
    """The element type of `torch.Tensor`, `torch.Storage` and the factories."""

    dtype: DType = dtypes.float64


def tensor_name(dtype: DType) -> str:
    return f"torch.{NAMES[dtype]}Tensor"


def storage_name(dtype: DType) -> str:
    return f"torch.{NAMES[dtype]}Storage"


_BY_TENSOR_NAME = {tensor_name(dtype): dtype for dtype in NAMES}


def named(name: str) -> DType:
    """The element type that a name such as "torch.FloatTensor" stands for."""
    if name not in _BY_TENSOR_NAME:
        raise ArgumentError(
            "{name!r} is not a tensor type; the types are {known}",
            name=name,
            known=", ".join(_BY_TENSOR_NAME),
        )
    return _BY_TENSOR_NAME[name]
