"""Windows and frequencies for signal processing."""

from ...core import ops
from ._dialect import checked
from ._kinds import CPU, Device, DType, placed
from ._results import twin
from ._tensor import Tensor

__all__ = [
    "BartlettWindow", "BartlettWindowPeriodic", "BlackmanWindow", "BlackmanWindowPeriodic", "FftFftfreq",
    "FftRfftfreq", "HammingWindow", "HammingWindowPeriodic", "HammingWindowPeriodicAlpha",
    "HammingWindowPeriodicAlphaBeta", "HannWindow", "HannWindowPeriodic", "KaiserWindow", "KaiserWindowBeta",
    "KaiserWindowPeriodic", "MustBartlettWindow", "MustBartlettWindowPeriodic", "MustBlackmanWindow",
    "MustBlackmanWindowPeriodic", "MustFftFftfreq", "MustFftRfftfreq", "MustHammingWindow",
    "MustHammingWindowPeriodic", "MustHammingWindowPeriodicAlpha", "MustHammingWindowPeriodicAlphaBeta",
    "MustHannWindow", "MustHannWindowPeriodic", "MustKaiserWindow", "MustKaiserWindowBeta",
    "MustKaiserWindowPeriodic",
]  # fmt: skip


@checked
def MustHannWindow(windowLength: int, dtype: DType = DType.Float, device: Device = CPU) -> Tensor:
    """The periodic Hann window."""
    return ops.hann_window(Tensor, windowLength, True, placed(dtype, device))


HannWindow = twin(MustHannWindow)


@checked
def MustHannWindowPeriodic(
    windowLength: int, periodic: bool, dtype: DType = DType.Float, device: Device = CPU
) -> Tensor:
    """The Hann window, periodic or symmetric."""
    return ops.hann_window(Tensor, windowLength, periodic, placed(dtype, device))


HannWindowPeriodic = twin(MustHannWindowPeriodic)


@checked
def MustHammingWindow(windowLength: int, dtype: DType = DType.Float, device: Device = CPU) -> Tensor:
    """The periodic Hamming window."""
    return ops.hamming_window(Tensor, windowLength, True, placed(dtype, device))


HammingWindow = twin(MustHammingWindow)


@checked
def MustHammingWindowPeriodic(
    windowLength: int, periodic: bool, dtype: DType = DType.Float, device: Device = CPU
) -> Tensor:
    """The Hamming window, periodic or symmetric."""
    return ops.hamming_window(Tensor, windowLength, periodic, placed(dtype, device))


HammingWindowPeriodic = twin(MustHammingWindowPeriodic)


@checked
def MustBlackmanWindow(windowLength: int, dtype: DType = DType.Float, device: Device = CPU) -> Tensor:
    """The periodic Blackman window."""
    return ops.blackman_window(Tensor, windowLength, True, placed(dtype, device))


BlackmanWindow = twin(MustBlackmanWindow)


@checked
def MustBlackmanWindowPeriodic(
    windowLength: int, periodic: bool, dtype: DType = DType.Float, device: Device = CPU
) -> Tensor:
    """The Blackman window, periodic or symmetric."""
    return ops.blackman_window(Tensor, windowLength, periodic, placed(dtype, device))


BlackmanWindowPeriodic = twin(MustBlackmanWindowPeriodic)


@checked
def MustBartlettWindow(windowLength: int, dtype: DType = DType.Float, device: Device = CPU) -> Tensor:
    """The periodic Bartlett window."""
    return ops.bartlett_window(Tensor, windowLength, True, placed(dtype, device))


BartlettWindow = twin(MustBartlettWindow)


@checked
def MustBartlettWindowPeriodic(
    windowLength: int, periodic: bool, dtype: DType = DType.Float, device: Device = CPU
) -> Tensor:
    """The Bartlett window, periodic or symmetric."""
    return ops.bartlett_window(Tensor, windowLength, periodic, placed(dtype, device))


BartlettWindowPeriodic = twin(MustBartlettWindowPeriodic)


@checked
def MustKaiserWindow(windowLength: int, dtype: DType = DType.Float, device: Device = CPU) -> Tensor:
    """The periodic Kaiser window."""
    return ops.kaiser_window(Tensor, windowLength, True, placed(dtype, device))


KaiserWindow = twin(MustKaiserWindow)


@checked
def MustKaiserWindowPeriodic(
    windowLength: int, periodic: bool, dtype: DType = DType.Float, device: Device = CPU
) -> Tensor:
    """The Kaiser window, periodic or symmetric."""
    return ops.kaiser_window(Tensor, windowLength, periodic, placed(dtype, device))


KaiserWindowPeriodic = twin(MustKaiserWindowPeriodic)


@checked
def MustHammingWindowPeriodicAlpha(
    windowLength: int, periodic: bool, alpha: float, dtype: DType = DType.Float, device: Device = CPU
) -> Tensor:
    """The Hamming window with another constant term."""
    return ops.hamming_window(Tensor, windowLength, periodic, placed(dtype, device), alpha)


HammingWindowPeriodicAlpha = twin(MustHammingWindowPeriodicAlpha)


@checked
def MustHammingWindowPeriodicAlphaBeta(
    windowLength: int,
    periodic: bool,
    alpha: float,
    beta: float,
    dtype: DType = DType.Float,
    device: Device = CPU,
) -> Tensor:
    """The Hamming window with both coefficients given."""
    return ops.hamming_window(Tensor, windowLength, periodic, placed(dtype, device), alpha, beta)


HammingWindowPeriodicAlphaBeta = twin(MustHammingWindowPeriodicAlphaBeta)


@checked
def MustKaiserWindowBeta(
    windowLength: int, periodic: bool, beta: float, dtype: DType = DType.Float, device: Device = CPU
) -> Tensor:
    """The Kaiser window with another shape parameter."""
    return ops.kaiser_window(Tensor, windowLength, periodic, placed(dtype, device), beta)


KaiserWindowBeta = twin(MustKaiserWindowBeta)


@checked
def MustFftFftfreq(n: int, d: float, dtype: DType = DType.Float, device: Device = CPU) -> Tensor:
    """The frequency of each term of a Fourier transform, for samples `d` apart."""
    return ops.fftfreq(Tensor, n, d, placed(dtype, device))


FftFftfreq = twin(MustFftFftfreq)


@checked
def MustFftRfftfreq(n: int, d: float, dtype: DType = DType.Float, device: Device = CPU) -> Tensor:
    """`FftFftfreq` without the negative frequencies."""
    return ops.fftfreq(Tensor, n, d, placed(dtype, device), True)


FftRfftfreq = twin(MustFftRfftfreq)
