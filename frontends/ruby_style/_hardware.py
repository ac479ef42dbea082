"""What a program asks about the machine and the build. The only device is the CPU."""

from ...core.runtime import cpu_count, pool
from ._dialect import check_device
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

    class FloatTensor:
        """A class of tensors on the GPU. A program can name it, but making one is an error."""

        def __init__(self, *sizes: object) -> None:
            check_device("cuda", is_factory=True)

    BoolTensor = ByteTensor = CharTensor = ShortTensor = IntTensor = LongTensor = FloatTensor
    HalfTensor = DoubleTensor = FloatTensor


class Backends:
    """Accelerators other than CUDA, and libraries that libtorch may be built with."""

    class MPS:
        """Apple GPUs, which the engine does not use."""

        is_available = staticmethod(CUDA.is_available)

    class MKL:
        """Intel's maths library. The engine has its own kernels."""

        is_available = staticmethod(CUDA.is_available)

    class OpenMP:
        """The engine has its own pool of threads."""

        is_available = staticmethod(CUDA.is_available)


@native
def show_config() -> str:
    """What the engine is built with."""
    import platform
    from importlib.metadata import version

    parts = [f"Python {platform.python_version()} on {platform.machine()}"]
    parts += [f"{name} {version(name)}" for name in ("numba", "llvmlite", "numpy")]
    parts.append("Build settings: USE_CUDA=OFF, USE_MKL=OFF, USE_MPS=OFF, USE_OPENMP=OFF")
    return "".join(["tensorglot built with:\n", *[f"  - {part}\n" for part in parts]])


@native
def parallel_info() -> str:
    """How many threads the ops use, under libtorch's headings."""
    return (
        f"ATen/Parallel:\n\tat::get_num_threads() : {pool.get_num_threads()}\n"
        f"std::thread::hardware_concurrency() : {cpu_count.usable_cores()}\n"
        "ATen parallel backend: tensorglot's thread pool\n"
    )
