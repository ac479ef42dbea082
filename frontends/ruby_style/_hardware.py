"""What a program asks before it picks a device. The answer is always the CPU."""

from ._native import native


class CUDA:
    """NVIDIA GPUs, which the engine does not use."""

    @staticmethod
    @native
    def is_available() -> bool:
        """Always false."""
        return False

    @staticmethod
    @native
    def device_count() -> int:
        """Always 0."""
        return 0

    @staticmethod
    @native
    def manual_seed(seed: int) -> None:
        """Seed every GPU's generator. There are none, so as in PyTorch nothing happens."""

    manual_seed_all = manual_seed


class Backends:
    """Accelerators other than CUDA."""

    class MPS:
        """Apple GPUs, which the engine does not use."""

        is_available = staticmethod(CUDA.is_available)
