"""Devices and memory, of which there is little to say: one CPU, and Python's collector."""

import gc
import sys
from typing import NoReturn

from ...core.errors import ArgumentError
from ._dialect import checked
from ._kinds import CPU, Device
from ._results import twin

__all__ = [
    "CUDA", "CleanUp", "Cuda", "CudaBuilder", "CudaCurrentDevice", "CudaIfAvailable", "CudaSetDevice",
    "CudaSynchronize", "MustCudaCurrentDevice", "MustCudaSetDevice", "MustCudaSynchronize", "NewCuda",
    "PrintMemStats",
]  # fmt: skip


class Cuda:
    """What a program can ask about GPUs. There are none."""

    def IsAvailable(self) -> bool:
        """False."""
        return False

    def CudnnIsAvailable(self) -> bool:
        """False."""
        return False

    def DeviceCount(self) -> int:
        """0."""
        return 0

    @checked
    def CudnnSetBenchmark(self, b: bool) -> None:
        """Nothing, as on any machine without cuDNN."""


CUDA = Cuda()


def CudaIfAvailable() -> Device:
    """`CPU`, the only device that there is."""
    return CPU


@checked
def CudaBuilder(v: int) -> Device:
    """The name of a GPU. Putting a tensor there is an error."""
    return Device("CUDA", v)


def NewCuda() -> Device:
    """The name of the first GPU. Putting a tensor there is an error, and its `CudaIfAvailable` is `CPU`."""
    return Device("CUDA", 0)


def _no_gpu() -> NoReturn:
    raise ArgumentError("there is no CUDA device")


@checked
def MustCudaCurrentDevice() -> int:
    """An error, since there is no GPU."""
    _no_gpu()


CudaCurrentDevice = twin(MustCudaCurrentDevice)


@checked
def MustCudaSetDevice(cudaDeviceIndex: int) -> int:
    """An error, since there is no GPU."""
    _no_gpu()


CudaSetDevice = twin(MustCudaSetDevice)


@checked
def MustCudaSynchronize(*cudaDeviceIndexOpt: int) -> None:
    """An error, since there is no GPU."""
    _no_gpu()


CudaSynchronize = twin(MustCudaSynchronize)


@checked
def PrintMemStats(message: str = "") -> None:
    """Write the state of Python's heap to standard output. As in Go, tensors' elements are not counted."""
    print(f"Memory Stats: {message}" if message else "Memory Stats")
    print(f"  Living heap objects  {sys.getallocatedblocks()}")
    print(f"  Number of GC called  {sum(generation['collections'] for generation in gc.get_stats())}")


@checked
def CleanUp(*sleepTimeOpt: int) -> None:
    """Nothing: Python frees tensors as soon as they are unreachable."""
