"""Sampled signals: differences, integrals, windows and spectrograms."""

from ..._aten import signals as aten
from .._native import factory, method, native

__all__ = [
    "bartlett_window", "blackman_window", "cumulative_trapezoid", "diff", "gradient", "hamming_window",
    "hann_window", "istft", "kaiser_window", "logcumsumexp", "stft", "trapezoid", "trapz",
]  # fmt: skip

diff = native(aten.diff)
gradient = native(aten.gradient)
trapezoid = native(aten.trapezoid)
trapz = native(aten.trapz, "trapz")
cumulative_trapezoid = native(aten.cumulative_trapezoid)
logcumsumexp = native(aten.logcumsumexp)
hann_window = factory(aten.hann_window)
hamming_window = factory(aten.hamming_window)
blackman_window = factory(aten.blackman_window)
bartlett_window = factory(aten.bartlett_window)
kaiser_window = factory(aten.kaiser_window)
stft = native(aten.stft)
istft = native(aten.istft)


class Signals:
    """The methods, and the in-place ones."""

    __slots__ = ()

    diff = method(aten.diff)
    logcumsumexp = method(aten.logcumsumexp)
    stft = method(aten.stft)
    istft = method(aten.istft)
