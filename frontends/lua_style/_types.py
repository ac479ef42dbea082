"""Torch7's eight element types, their names, and which one is the default."""

import os
import re
import threading

from ...core import dtypes
from ...core.dtypes import DType
from ...core.errors import ArgumentError
from ...core.formats.t7.values import TYPE_NAMES

NAMES = TYPE_NAMES

ALL = frozenset(NAMES)
NUMERIC = ALL - {dtypes.float16}
"""A HalfTensor only holds numbers: it has no maths."""
FLOATING = frozenset({dtypes.float32, dtypes.float64})
INTEGRAL = NUMERIC - FLOATING


def widest(dtype: DType) -> DType:
    """The type that Torch7 accumulates in: Double for the floats, and else Long."""
    return dtypes.float64 if dtype.kind == "f" else dtypes.int64


class _Default(threading.local):
    dtype: DType = dtypes.float64
    """The element type of `torch.Tensor`, `torch.Storage` and the factories."""

    def choose(self, dtype: DType) -> None:
        """Set it for this thread, if that has one of its own, and else for all that have none."""
        (self if "dtype" in vars(self) else _Default).dtype = dtype


Default = _Default()

CUDA_ON_CPU = "TENSORGLOT_CUDA_ON_CPU"


def is_cuda_on_cpu() -> bool:
    """Whether the user has asked for CUDA's types to stand for the CPU's."""
    return os.environ.get(CUDA_ON_CPU, "").lower() not in ("", "0", "false", "no")


def on_cpu(name: str) -> str:
    """The name of the CPU's type for one of cutorch's, such as "torch.CudaTensor"."""
    return re.sub("Cuda(Half)?(?=Tensor|Storage)", "Float", name).replace("Cuda", "")


def tensor_name(dtype: DType) -> str:
    return f"torch.{NAMES[dtype]}Tensor"


def storage_name(dtype: DType) -> str:
    return f"torch.{NAMES[dtype]}Storage"


_BY_TENSOR_NAME = {tensor_name(dtype): dtype for dtype in NAMES}


def named(name: str) -> DType:
    """The element type that a name such as "torch.FloatTensor" stands for."""
    if name not in _BY_TENSOR_NAME:
        if isinstance(name, str) and on_cpu(name) in _BY_TENSOR_NAME:
            if is_cuda_on_cpu():
                return _BY_TENSOR_NAME[on_cpu(name)]
            raise ArgumentError(
                "{name!r} is not a tensor type: the only device is the CPU. To have the CPU stand in, "
                "use `tensorglot run --cuda-on-cpu` or set {variable}=1",
                name=name,
                variable=CUDA_ON_CPU,
            )
        raise ArgumentError(
            "{name!r} is not a tensor type; the types are {known}",
            name=name,
            known=", ".join(_BY_TENSOR_NAME),
        )
    return _BY_TENSOR_NAME[name]
