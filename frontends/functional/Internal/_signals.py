"""Fourier transforms, spectrograms, differences and integrals."""

from collections.abc import Sequence
from typing import Literal

from ..._aten import fft, signals
from ..._aten.types import Ints, Ints1
from .._dialect import typed
from .._tensor import Tensor
from ._binding import binds, like

__all__ = [
    "cumulative_trapezoid_tsl", "cumulative_trapezoid_ttl", "diff", "fft_fft", "fft_fft2", "fft_fftn",
    "fft_fftshift", "fft_hfft", "fft_hfft2", "fft_hfftn", "fft_ifft", "fft_ifft2", "fft_ifftn",
    "fft_ifftshift", "fft_ihfft", "fft_ihfft2", "fft_ihfftn", "fft_irfft", "fft_irfft2", "fft_irfftn",
    "fft_rfft", "fft_rfft2", "fft_rfftn", "gradient_tll", "gradient_tsll", "istft", "logcumsumexp_tl",
    "stft_tllltbbb", "stft_tllltbsbbb", "trapezoid_tsl", "trapezoid_ttl", "trapz", "trapzScalar",
]  # fmt: skip


@binds(signals.cumulative_trapezoid)
def cumulative_trapezoid_ttl(y: Tensor, x: Tensor, dim: int) -> Tensor: ...


trapezoid_ttl = like(cumulative_trapezoid_ttl, "trapezoid_ttl", signals.trapezoid)
trapz = like(cumulative_trapezoid_ttl, "trapz", signals.trapz)


@binds(signals.cumulative_trapezoid)
def cumulative_trapezoid_tsl(y: Tensor, dx: float, dim: int) -> Tensor: ...


trapezoid_tsl = like(cumulative_trapezoid_tsl, "trapezoid_tsl", signals.trapezoid)
trapzScalar = like(cumulative_trapezoid_tsl, "trapzScalar", signals.trapz)


@binds(fft.fft_fft)
def fft_fft(
    input: Tensor, n: int | None, dim: int, norm: Literal["backward", "ortho", "forward"] | None
) -> Tensor: ...


fft_ifft = like(fft_fft, "fft_ifft", fft.fft_ifft)
fft_rfft = like(fft_fft, "fft_rfft", fft.fft_rfft)
fft_irfft = like(fft_fft, "fft_irfft", fft.fft_irfft)
fft_hfft = like(fft_fft, "fft_hfft", fft.fft_hfft)
fft_ihfft = like(fft_fft, "fft_ihfft", fft.fft_ihfft)


@binds(fft.fft_fft2)
def fft_fft2(
    input: Tensor, s: Ints1 | None, dim: Ints | None, norm: Literal["backward", "ortho", "forward"] | None
) -> Tensor: ...


fft_ifft2 = like(fft_fft2, "fft_ifft2", fft.fft_ifft2)
fft_rfft2 = like(fft_fft2, "fft_rfft2", fft.fft_rfft2)
fft_irfft2 = like(fft_fft2, "fft_irfft2", fft.fft_irfft2)
fft_hfft2 = like(fft_fft2, "fft_hfft2", fft.fft_hfft2)
fft_ihfft2 = like(fft_fft2, "fft_ihfft2", fft.fft_ihfft2)
fft_fftn = like(fft_fft2, "fft_fftn", fft.fft_fftn)
fft_ifftn = like(fft_fft2, "fft_ifftn", fft.fft_ifftn)
fft_rfftn = like(fft_fft2, "fft_rfftn", fft.fft_rfftn)
fft_irfftn = like(fft_fft2, "fft_irfftn", fft.fft_irfftn)
fft_hfftn = like(fft_fft2, "fft_hfftn", fft.fft_hfftn)
fft_ihfftn = like(fft_fft2, "fft_ihfftn", fft.fft_ihfftn)


@binds(fft.fft_fftshift)
def fft_fftshift(input: Tensor, dim: Ints | None) -> Tensor: ...


fft_ifftshift = like(fft_fftshift, "fft_ifftshift", fft.fft_ifftshift)


@binds(signals.diff)
def diff(input: Tensor, n: int, dim: int, prepend: Tensor | None, append: Tensor | None) -> Tensor: ...
@binds(signals.gradient)
def gradient_tsll(
    input: Tensor, spacing: float | None, dim: Ints | None, edge_order: int
) -> list[Tensor]: ...
@binds(signals.gradient)
def gradient_tll(input: Tensor, dim: Sequence[int] | None, edge_order: int) -> list[Tensor]: ...
@binds(signals.logcumsumexp)
def logcumsumexp_tl(input: Tensor, dim: int) -> Tensor: ...
@binds(signals.stft)
def stft_tllltbsbbb(
    input: Tensor,
    n_fft: int,
    hop_length: int | None,
    win_length: int | None,
    window: Tensor | None,
    center: bool,
    pad_mode: str,
    normalized: bool,
    onesided: bool,
    return_complex: bool,
) -> Tensor: ...
@binds(signals.istft)
def istft(
    input: Tensor,
    n_fft: int,
    hop_length: int | None,
    win_length: int | None,
    window: Tensor | None,
    center: bool,
    normalized: bool,
    onesided: bool,
    length: int | None,
    return_complex: bool,
) -> Tensor: ...


@typed
def stft_tllltbbb(
    input: Tensor,
    n_fft: int,
    hop_length: int | None,
    win_length: int | None,
    window: Tensor | None,
    normalized: bool,
    onesided: bool,
    return_complex: bool,
) -> Tensor:
    """The spectrum of each windowed frame, with no padding to centre the frames."""
    return signals.stft(
        input, n_fft, hop_length, win_length, window, False, "reflect", normalized, onesided, return_complex
    )
