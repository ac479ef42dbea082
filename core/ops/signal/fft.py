"""Discrete Fourier transforms, which SciPy computes.

Each transform acts on `dims`: by default the last `len(sizes)` dimensions, or all. The signal is first cut
or padded with zeros to `sizes`, where -1 keeps a size. `norm` names the direction that divides by the
number of points; `"ortho"` divides both by its root.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import Dims, as_int, as_real, as_shape, check_choice, wrap_dims
from ...dtypes import DType
from ...errors import ArgumentError, DTypeError
from ...kernels.pointwise import as_contiguous
from ...storage import Shape, check_fits
from ...tensor import T, Tensor, array_of, dtype_of, rank_of, result_like, shape_of
from ..precision import inexact
from ..shape.rearranging import roll

Sizes: TypeAlias = Sequence[int] | None

_OPPOSITE = {"backward": "forward", "ortho": "ortho", "forward": "backward"}


def _resized(x: T, dims: Shape, sizes: Sequence[int]) -> T:
    for dim, size in zip(dims, sizes):
        shape = shape_of(x)
        if size > shape[dim]:
            zeros = ops.zeros(x._dialect, (*shape[:dim], size - shape[dim], *shape[dim + 1 :]), dtype_of(x))
            x = ops.cat([x, zeros], dim)
        elif size < shape[dim]:
            x = ops.narrow(x, dim, 0, size)
    return x


def _plan(
    x: T, sizes: Sizes, dims: Dims, norm: str | None, is_half: bool = False
) -> tuple[T, Shape, Shape, str]:
    """The input at its final size, the dimensions, the signal's sizes and the norm.

    `is_half` says that the last dimension holds only the frequencies that are not negative.
    """
    check_choice(norm, "normalisation", (None, *_OPPOSITE))
    x, shape = inexact(x), array_of(x).shape
    if dtypes.is_half(dtype_of(x)):
        raise DTypeError("{dtype} tensors are not supported", dtype=dtype_of(x))
    if dims is None and sizes is not None:
        dims = range(-len(as_shape(sizes)), 0)
    chosen = wrap_dims(dims, len(shape))
    wanted = (-1,) * len(chosen) if sizes is None else as_shape(sizes)
    if not chosen or len(wanted) != len(chosen):
        raise ArgumentError(
            "expected a size for each of one or more dimensions, but got {count} for {given}",
            count=len(wanted),
            given=len(chosen),
        )
    points = [shape[dim] if size == -1 else size for dim, size in zip(chosen, wanted)]
    if is_half and wanted[-1] == -1:
        points[-1] = 2 * (points[-1] - 1)
    if min(points) < 1:
        raise ArgumentError("a transform needs at least one point, not {count}", count=min(points))
    x = _resized(x, chosen, [*points[:-1], points[-1] // 2 + 1] if is_half else points)
    check_fits(shape_of(x), dtypes.complex_of(dtype_of(x)))
    return x, chosen, tuple(points), norm or "backward"


def _transformed(name: str, x: T, dims: Shape, points: Shape, norm: str) -> T:
    import scipy.fft

    return result_like(x, as_contiguous(getattr(scipy.fft, name)(array_of(x), points, dims, norm)))


def fftn(x: T, sizes: Sizes = None, dims: Dims = None, norm: str | None = None) -> T:
    """The Fourier transform."""
    x, dims, points, norm = _plan(x, sizes, dims, norm)
    return record(_transformed("fftn", x, dims, points, norm), "fft", (x, ifftn, None, dims, _OPPOSITE[norm]))


def ifftn(x: T, sizes: Sizes = None, dims: Dims = None, norm: str | None = None) -> T:
    """The inverse of `fftn`."""
    x, dims, points, norm = _plan(x, sizes, dims, norm)
    return record(
        _transformed("ifftn", x, dims, points, norm), "ifft", (x, fftn, None, dims, _OPPOSITE[norm])
    )


def rfftn(x: T, sizes: Sizes = None, dims: Dims = None, norm: str | None = None) -> T:
    """The transform of a real signal, without the last dimension's negative frequencies."""
    if dtypes.is_complex(array_of(x).dtype):
        raise DTypeError("expected a real tensor, not {dtype}", dtype=dtype_of(x))
    x, dims, points, norm = _plan(x, sizes, dims, norm)
    return record(
        _transformed("rfftn", x, dims, points, norm), "rfft", (x, ifftn, points, dims, _OPPOSITE[norm])
    )


def _half_spectrum_gradient(gradient: Tensor, dims: Shape, norm: str) -> Tensor:
    spectrum, points = rfftn(gradient, None, dims, _OPPOSITE[norm]), shape_of(gradient)[dims[-1]]
    frequencies = np.arange(points // 2 + 1).reshape(-1, *[1] * (rank_of(gradient) - 1 - dims[-1]))
    has_mirror_image = (frequencies > 0) & (2 * frequencies < points)
    return ops.mul(spectrum, result_like(gradient, 1 + has_mirror_image))


def irfftn(x: T, sizes: Sizes = None, dims: Dims = None, norm: str | None = None) -> T:
    """The inverse of `rfftn`. `sizes` are those of the result, whose last is even by default."""
    x, dims, points, norm = _plan(x, sizes, dims, norm, is_half=True)
    return record(
        _transformed("irfftn", x, dims, points, norm), "irfft", (x, _half_spectrum_gradient, dims, norm)
    )


def _opposite(norm: str | None) -> str:
    check_choice(norm, "normalisation", (None, *_OPPOSITE))
    return _OPPOSITE[norm or "backward"]


def hfftn(x: T, sizes: Sizes = None, dims: Dims = None, norm: str | None = None) -> T:
    """The real transform of a Hermitian signal, given half of it. `sizes` are those of the result."""
    return irfftn(ops.conj(x), sizes, dims, _opposite(norm))


def ihfftn(x: T, sizes: Sizes = None, dims: Dims = None, norm: str | None = None) -> T:
    """The inverse of `hfftn`."""
    return ops.conj(rfftn(x, sizes, dims, _opposite(norm)))


def _shifted(x: T, dims: Dims, direction: int) -> T:
    chosen = wrap_dims(dims, array_of(x).ndim)
    return (
        roll(x, [direction * (shape_of(x)[dim] // 2) for dim in chosen], chosen) if chosen else ops.clone(x)
    )


def fftshift(x: T, dims: Dims = None) -> T:
    """A spectrum with frequency 0 moved to the middle."""
    return _shifted(x, dims, 1)


def ifftshift(x: T, dims: Dims = None) -> T:
    """The inverse of `fftshift`."""
    return _shifted(x, dims, -1)


def fftfreq(cls: type[T], points: int, spacing: float, dtype: DType, is_half: bool = False) -> T:
    """The frequency of each term of `fftn`, or with `is_half` of `rfftn`, for samples `spacing` apart."""
    if not dtypes.is_inexact(dtype):
        raise DTypeError("expected a floating point or complex dtype, not {dtype}", dtype=dtype)
    if as_int(points) < 0:
        raise ArgumentError("the number of points cannot be negative, but is {count}", count=points)
    if is_half:
        cycles = ops.arange(cls, 0, points // 2 + 1, 1, dtypes.float64)
    else:
        cycles = ifftshift(ops.arange(cls, -(points // 2), points - points // 2, 1, dtypes.float64))
    return ops.cast(ops.div(cycles, points * as_real(spacing)), dtype)
