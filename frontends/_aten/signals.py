"""Sampled signals: differences, integrals, windows and spectrograms."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Unpack, overload

from ...core import ops
from ...core.nn import padding
from .forms import chosen_dtype, finished, overloaded
from .types import Ints, Out, Tensor, TensorOptions


def diff(
    input: Tensor,
    n: int = 1,
    dim: int = -1,
    prepend: Tensor | None = None,
    append: Tensor | None = None,
    *,
    out: Out = None,
) -> Tensor:
    """The differences of neighbours, taken `n` times."""
    return ops.diff(input, n, dim, prepend, append)


def gradient(
    input: Tensor,
    *,
    spacing: Sequence[Tensor | float] | float | None = None,
    dim: Ints | None = None,
    edge_order: int = 1,
) -> list[Tensor]:
    """The derivative along each dimension, by central differences. A spacing is a step or coordinates."""
    return ops.gradient(input, 1 if spacing is None else spacing, dim, edge_order)


@overload
def trapezoid(y: Tensor, x: Tensor, *, dim: int = -1) -> Tensor:
    return ops.trapezoid(y, x, dim)


@overload
def trapezoid(y: Tensor, *, dx: float = 1, dim: int = -1) -> Tensor:
    return ops.trapezoid(y, dx, dim)


@overloaded
def trapezoid(*arguments: Any, **options: Any) -> Any:
    """The integral of samples at the coordinates `x`, or `dx` apart, by the trapezoidal rule."""


trapz = trapezoid


@overload
def cumulative_trapezoid(y: Tensor, x: Tensor, *, dim: int = -1) -> Tensor:
    return ops.cumulative_trapezoid(y, x, dim)


@overload
def cumulative_trapezoid(y: Tensor, *, dx: float = 1, dim: int = -1) -> Tensor:
    return ops.cumulative_trapezoid(y, dx, dim)


@overloaded
def cumulative_trapezoid(*arguments: Any, **options: Any) -> Any:
    """`trapezoid` up to each sample after the first."""


def logcumsumexp(input: Tensor, dim: int, *, out: Out = None) -> Tensor:
    """`log(cumsum(exp(x)))`, without overflow."""
    return ops.logcumsumexp(input, dim)


def _window(
    cls: type[Tensor],
    make: Callable[..., Tensor],
    length: int,
    periodic: bool,
    options: TensorOptions,
    *shape: float,
) -> Tensor:
    return finished(make(cls, length, periodic, chosen_dtype(options), *shape), options)


def hann_window(
    cls: type[Tensor], window_length: int, periodic: bool = True, **options: Unpack[TensorOptions]
) -> Tensor:
    """Hann's window."""
    return _window(cls, ops.hann_window, window_length, periodic, options)


def hamming_window(
    cls: type[Tensor],
    window_length: int,
    periodic: bool = True,
    alpha: float = 0.54,
    beta: float = 0.46,
    **options: Unpack[TensorOptions],
) -> Tensor:
    """Hamming's window."""
    return _window(cls, ops.hamming_window, window_length, periodic, options, alpha, beta)


def blackman_window(
    cls: type[Tensor], window_length: int, periodic: bool = True, **options: Unpack[TensorOptions]
) -> Tensor:
    """Blackman's window."""
    return _window(cls, ops.blackman_window, window_length, periodic, options)


def bartlett_window(
    cls: type[Tensor], window_length: int, periodic: bool = True, **options: Unpack[TensorOptions]
) -> Tensor:
    """A triangular window."""
    return _window(cls, ops.bartlett_window, window_length, periodic, options)


def kaiser_window(
    cls: type[Tensor],
    window_length: int,
    periodic: bool = True,
    beta: float = 12.0,
    **options: Unpack[TensorOptions],
) -> Tensor:
    """Kaiser's window."""
    return _window(cls, ops.kaiser_window, window_length, periodic, options, beta)


def stft(
    input: Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Tensor | None = None,
    center: bool = True,
    pad_mode: str = "reflect",
    normalized: bool = False,
    onesided: bool | None = None,
    return_complex: bool | None = None,
) -> Tensor:
    """The spectrum of each windowed frame, as (frequency, frame); as pairs if `return_complex` is false."""
    if center:
        input = ops.squeeze(padding.pad(ops.unsqueeze(input, 0), [n_fft // 2] * 2, pad_mode), 0)
    spectra = ops.stft(input, n_fft, hop_length, win_length, window, normalized, onesided)
    return ops.view_as_real(spectra) if return_complex is False else spectra


def istft(
    input: Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Tensor | None = None,
    center: bool = True,
    normalized: bool = False,
    onesided: bool | None = None,
    length: int | None = None,
    return_complex: bool = False,
) -> Tensor:
    """The signal whose `stft` this is."""
    return ops.istft(
        input, n_fft, hop_length, win_length, window, center, normalized, onesided, length, return_complex
    )
