"""Discrete Fourier transforms.

The signal is first cut or padded with zeros to `n` points, or to the sizes `s`. `norm` names the direction
that divides by the number of points, by default `"backward"`; `"ortho"` divides both by its root.
"""

from .._aten import fft as aten
from ._native import factory, native

__all__ = [
    "fft", "fft2", "fftfreq", "fftn", "fftshift", "hfft", "hfft2", "hfftn", "ifft", "ifft2", "ifftn",
    "ifftshift", "ihfft", "ihfft2", "ihfftn", "irfft", "irfft2", "irfftn", "rfft", "rfft2", "rfftfreq",
    "rfftn",
]  # fmt: skip

fft = native(aten.fft_fft)
ifft = native(aten.fft_ifft)
rfft = native(aten.fft_rfft)
irfft = native(aten.fft_irfft)
hfft = native(aten.fft_hfft)
ihfft = native(aten.fft_ihfft)
fft2 = native(aten.fft_fft2)
ifft2 = native(aten.fft_ifft2)
rfft2 = native(aten.fft_rfft2)
irfft2 = native(aten.fft_irfft2)
hfft2 = native(aten.fft_hfft2)
ihfft2 = native(aten.fft_ihfft2)
fftn = native(aten.fft_fftn)
ifftn = native(aten.fft_ifftn)
rfftn = native(aten.fft_rfftn)
irfftn = native(aten.fft_irfftn)
hfftn = native(aten.fft_hfftn)
ihfftn = native(aten.fft_ihfftn)
fftshift = native(aten.fft_fftshift)
ifftshift = native(aten.fft_ifftshift)
fftfreq = factory(aten.fft_fftfreq)
rfftfreq = factory(aten.fft_rfftfreq)


def __dir__() -> list[str]:
    return __all__
