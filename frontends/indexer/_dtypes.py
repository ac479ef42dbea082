"""Questions about dtypes, and the one that new variables have."""

from typing import NamedTuple

from ...core import dtypes
from ...core.errors import DTypeError
from ._dialect import checked
from ._kinds import CPU, Device, DType, package, require_floating

__all__ = [
    "CKind2DType", "DTypeDevice", "DoubleCPU", "FloatCPU", "Int64CPU", "IsFloatDType", "SetDefaultDType",
]  # fmt: skip


@checked
def SetDefaultDType(dtype: DType) -> DType:
    """Choose `DefaultDType`, which the variables and layers made from now on have. Returns the one before."""
    require_floating(dtype)
    before, package().DefaultDType = package().DefaultDType, dtype
    return before


@checked
def IsFloatDType(dtype: DType) -> bool:
    """Whether the dtype is Half, BFloat16, Float or Double."""
    return dtypes.is_floating(dtype._dtype)


@checked
def CKind2DType(ckind: int) -> DType:
    """The dtype whose `CKind` this is."""
    for dtype in DType:
        if dtype.CKind() == ckind:
            return dtype
    raise DTypeError("there is no dtype of kind {kind}", kind=ckind)


class DTypeDevice(NamedTuple):
    """The two arguments that end a factory."""

    DType: DType
    Device: Device


FloatCPU = DTypeDevice(DType.Float, CPU)
DoubleCPU = DTypeDevice(DType.Double, CPU)
Int64CPU = DTypeDevice(DType.Int64, CPU)
