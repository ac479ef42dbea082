"""Windows, and the short-time Fourier transform that slides one along a signal.

A `periodic` window is the symmetric one that is a point longer, without its last point.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from ... import dtypes, ops
from ...checks import as_int, as_real, check_floating, quiet, shape_with_rank
from ...dtypes import DType
from ...errors import ArgumentError, DTypeError, ShapeError
from ...kernels.from_scipy import from_scipy
from ...kernels.pointwise import as_contiguous
from ...kernels.signals import fill_window
from ...planning import Layout, planned, result_layout
from ...tensor import T, Tensor, array_of, dtype_of, from_array, shape_of


@planned
def _windowing(length: int, dtype: DType) -> tuple[Layout, Callable[..., object]]:
    check_floating(dtype)
    return result_layout((length,), dtype), partial(fill_window[dtype,], length, 16)


def _window(cls: type[T], length: int, periodic: bool, dtype: DType, *terms: float) -> T:
    """A window with the four terms of `fill_window`."""
    layout, launch = _windowing[length := as_int(length), dtype]
    if length == 1:
        return ops.ones(cls, (1,), dtype)
    launch(out := layout.new(), length if periodic else length - 1, *terms)
    return from_array(cls, out)


def hann_window(cls: type[T], length: int, periodic: bool, dtype: DType) -> T:
    """Hann's window."""
    return _window(cls, length, periodic, dtype, 0.5, 0, 0.5, 0)


def hamming_window(
    cls: type[T], length: int, periodic: bool, dtype: DType, alpha: float = 0.54, beta: float = 0.46
) -> T:
    """Hamming's window."""
    return _window(cls, length, periodic, dtype, as_real(alpha), 0, as_real(beta), 0)


def blackman_window(cls: type[T], length: int, periodic: bool, dtype: DType) -> T:
    """Blackman's window."""
    return _window(cls, length, periodic, dtype, 0.42, 0, 0.5, 0.08)


def bartlett_window(cls: type[T], length: int, periodic: bool, dtype: DType) -> T:
    """A triangle."""
    return _window(cls, length, periodic, dtype, 1, -1, 0, 0)


def kaiser_window(cls: type[T], length: int, periodic: bool, dtype: DType, beta: float = 12) -> T:
    """Kaiser's window."""
    check_floating(dtype)
    rise = _window(Tensor, length, periodic, dtypes.float64, 1, -1, 0, 0)._array
    bessel, peak, half = from_scipy("i0"), np.float64(as_real(beta)), len(rise) // 2 + 1
    first = quiet().run(lambda: bessel(peak * np.sqrt(rise[:half] * (2 - rise[:half]))) / bessel(peak))
    mirrored = first[1 if periodic else 0 :][: len(rise) - len(first)][::-1]
    return from_array(cls, as_contiguous(np.concatenate([first, mirrored]), dtype))


def _framing(x: T, points: int, hop: int | None, width: int | None, window: T | None) -> tuple[int, T]:
    """The hop between frames, and the window centred in `points` zeros."""
    points = as_int(points)
    hop, width = points // 4 if hop is None else as_int(hop), points if width is None else as_int(width)
    if hop < 1 or not 0 < width <= points:
        raise ArgumentError(
            "frames of {points} points cannot have a hop of {hop} and a window of {width}",
            points=points,
            hop=hop,
            width=width,
        )
    weights = ops.ones(Tensor, (width,), dtypes.real_of(dtype_of(x))) if window is None else window
    if shape_of(weights) != (width,):
        raise ShapeError(
            "expected a window of {width} points, not of shape {shape}", width=width, shape=shape_of(weights)
        )
    centred = ops.zeros(x._dialect, (points,), dtype_of(weights))
    ops.copy(ops.narrow(centred, 0, (points - width) // 2, width), weights)
    return hop, centred


def stft(
    x: T,
    points: int,
    hop: int | None = None,
    width: int | None = None,
    window: T | None = None,
    normalised: bool = False,
    onesided: bool | None = None,
) -> T:
    """The spectrum of each windowed frame of a signal or a batch of them, as (frequency, frame)."""
    shape_with_rank(x, 1, 2)
    if not dtypes.is_inexact(dtype_of(x)):
        raise DTypeError("expected a floating point or complex dtype, not {dtype}", dtype=dtype_of(x))
    hop, window = _framing(x, points, hop, width, window)
    frames = ops.mul(ops.unfold(x, -1, points, hop), window)
    is_half = not dtypes.is_complex(dtype_of(frames)) if onesided is None else onesided
    return ops.transpose(
        (ops.rfftn if is_half else ops.fftn)(frames, None, -1, "ortho" if normalised else None), -1, -2
    )


def istft(
    spectra: T,
    points: int,
    hop: int | None = None,
    width: int | None = None,
    window: T | None = None,
    centred: bool = True,
    normalised: bool = False,
    onesided: bool | None = None,
    length: int | None = None,
    is_complex: bool = False,
) -> T:
    """The signal whose `stft` this is. `centred` drops the half frame of padding from each end."""
    *batch, terms, count = shape_with_rank(spectra, 2, 3)
    if not dtypes.is_complex(dtype_of(spectra)):
        raise DTypeError("expected a complex tensor, not {dtype}", dtype=dtype_of(spectra))
    hop, window = _framing(spectra, points, hop, width, window)
    is_half = terms != points if onesided is None else onesided
    if not count or terms != (points // 2 + 1 if is_half else points):
        raise ShapeError(
            "shape {shape} does not hold spectra of {points} points", shape=shape_of(spectra), points=points
        )
    if (is_complex and is_half) or (not is_complex and dtypes.is_complex(dtype_of(window))):
        raise ArgumentError("a complex signal needs two-sided spectra, and a complex window a complex signal")
    invert = ops.ifftn if is_complex else ops.irfftn
    frames = invert(ops.transpose(spectra, -1, -2), (points,), -1, "ortho" if normalised else None)
    total, margin = points + hop * (count - 1), points // 2 if centred else 0
    wanted = total - 2 * margin if length is None else as_int(length)
    places = ops.flatten(ops.unfold(ops.arange(Tensor, 0, total, 1, dtypes.int64), 0, points, hop))

    def overlapped(parts: T) -> T:
        zeros = ops.zeros(spectra._dialect, (*shape_of(parts)[:-2], total), dtype_of(parts))
        return ops.slice_along(
            ops.index_add(zeros, -1, places, ops.flatten(parts, -2)), -1, margin, margin + wanted
        )

    envelope = overlapped(ops.expand(ops.square(window), (count, points)))
    if (abs(array_of(envelope)) < 1e-11).any():
        raise ArgumentError("the windows do not cover every sample, so the signal cannot be recovered")
    signal = ops.div(overlapped(ops.mul(frames, window)), envelope)
    silence = ops.zeros(spectra._dialect, (*batch, wanted - shape_of(signal)[-1]), dtype_of(signal))
    return ops.cat([signal, silence], -1)
