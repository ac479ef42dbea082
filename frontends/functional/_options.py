"""`TensorOptions`: the dtype, device and layout of a tensor yet to be made."""

from dataclasses import dataclass

from ...core import dtypes
from ...core.errors import ArgumentError
from ._dialect import Record, typed
from ._types import Constructors, DType, Float, core_dtype

__all__ = [
    "CPU", "CUDA", "MPS", "Device", "DeviceType", "Layout", "Sparse", "Strided", "TensorOptions", "bool_opts",
    "defaultOpts", "double_opts", "float_opts", "int64_opts", "uint8_opts", "withDType", "withDevice",
    "withLayout",
]  # fmt: skip


class DeviceType(Constructors):
    """A kind of device. Only the CPU can hold tensors."""

    CPU = "cpu"
    CUDA = "cuda"
    MPS = "mps"


CPU, CUDA, MPS = DeviceType.CPU, DeviceType.CUDA, DeviceType.MPS


@dataclass(frozen=True)
class Device(Record):
    """Where a tensor lives: always `Device(CPU, 0)`."""

    deviceType: DeviceType
    deviceIndex: int


THE_CPU = Device(CPU, 0)


def check_available(device: Device) -> None:
    """Refuse any device but the CPU."""
    if device != THE_CPU:
        raise ArgumentError(
            "Device({kind}, {number}) is not available: the only device is Device(CPU, 0)",
            kind=device.deviceType,
            number=device.deviceIndex,
        )


class Layout(Constructors):
    """How elements are stored: all of them, or the coordinates and values of the nonzero ones."""

    Strided = "strided"
    Sparse = "sparse"


Strided, Sparse = Layout.Strided, Layout.Sparse


@dataclass(frozen=True)
class TensorOptions(Record):
    """What a factory is to make. Derive options from `defaultOpts` with `withDType` and its siblings."""

    dtype: DType = Float
    device: Device = THE_CPU
    layout: Layout = Strided


defaultOpts = TensorOptions()
bool_opts = TensorOptions(DType.Bool)
uint8_opts = TensorOptions(DType.UInt8)
int64_opts = TensorOptions(DType.Int64)
float_opts = TensorOptions(DType.Float)
double_opts = TensorOptions(DType.Double)


@typed
def withDType(dtype: DType, opts: TensorOptions) -> TensorOptions:
    """The options with another dtype."""
    return TensorOptions(dtype, opts.device, opts.layout)


@typed
def withDevice(device: Device, opts: TensorOptions) -> TensorOptions:
    """The options with another device, which must be the CPU."""
    check_available(device)
    return TensorOptions(opts.dtype, device, opts.layout)


@typed
def withLayout(layout: Layout, opts: TensorOptions) -> TensorOptions:
    """The options with another layout."""
    return TensorOptions(opts.dtype, opts.device, layout)


def element_type(opts: TensorOptions) -> dtypes.DType:
    """The core dtype of options that the CPU can honour."""
    if opts.device is not THE_CPU:
        check_available(opts.device)
    return core_dtype(opts.dtype)


def strided_type(opts: TensorOptions) -> dtypes.DType:
    """`element_type`, for a factory that has no sparse form."""
    if opts.layout is Sparse:
        raise ArgumentError("only zeros and sparseCooTensor can make a Sparse tensor; use toSparse")
    return element_type(opts)
