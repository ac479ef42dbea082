"""Devices and memory, of which there is little to say: one CPU, and Python's collector."""

from ._dialect import checked
from ._kinds import CPU, Device

__all__ = ["CUDA", "CleanUp", "Cuda", "CudaBuilder", "CudaIfAvailable"]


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


CUDA = Cuda()


def CudaIfAvailable() -> Device:
    """`CPU`, the only device that there is."""
    return CPU


@checked
def CudaBuilder(v: int) -> Device:
    """The name of a GPU. Putting a tensor there is an error."""
    return Device("CUDA", v)


@checked
def CleanUp(*sleepTimeOpt: int) -> None:
    """Nothing: Python frees tensors as soon as they are unreachable."""
