"""Discrete Fourier transforms, which SciPy computes.

Each transform acts on `dims`: by default the last `len(sizes)` dimensions, or all. The signal is first cut
or padded with zeros to `sizes`, where -1 keeps a size. `norm` names the direction that divides by the
number of points; `"ortho"` divides both by its root.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import Dims, as_int, as_real, as_shape, check_choice, wrap_dims
from ...dtypes import DType
from ...errors import ArgumentError, DTypeError
from ...kernels.pointwise import as_contiguous
from ...kernels.signals import fill_frequencies
from ...planning import Layout, planned
from ...runtime.pool import get_num_threads
from ...storage import Array, Shape, allocate, check_fits
from ...tensor import T, Tensor, array_of, dtype_of, from_array, layout_of, rank_of, result_like, shape_of
from ..precision import inexact
from ..shape.rearranging import roll

Sizes: TypeAlias = Sequence[int] | None

_OPPOSITE = {"backward": "forward", "ortho": "ortho", "forward": "backward"}
_LEAST_SHARED = 2**16


def _resized(x: T, dims: Shape, sizes: Sequence[int]) -> T:
    for dim, size in zip(dims, sizes):
        shape = shape_of(x)
        if size > shape[dim]:
            zeros = ops.zeros(x._dialect, (*shape[:dim], size - shape[dim], *shape[dim + 1 :]), dtype_of(x))
            x = ops.cat([x, zeros], dim)
        elif size < shape[dim]:
            x = ops.narrow(x, dim, 0, size)
    return x


@planned
def _transforming(
    name: str, x: Layout, sizes: Sizes, dims: Dims
) -> tuple[Shape, Shape, Shape, Callable[..., Array]]:
    """The dimensions, the sizes to give the input, the signal's sizes, and SciPy's function."""
    import scipy.fft

    shape, is_half = x.shape, name == "irfftn"  # whose input lacks the last dimension's negative frequencies
    if dtypes.is_half(x.dtype):
        raise DTypeError("{dtype} tensors are not supported", dtype=x.dtype)
    if name == "rfftn" and dtypes.is_complex(x.dtype):
        raise DTypeError("expected a real tensor, not {dtype}", dtype=x.dtype)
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
    given = (*points[:-1], points[-1] // 2 + 1) if is_half else tuple(points)
    resized = dict(enumerate(shape)) | dict(zip(chosen, given))
    check_fits([*resized.values()], dtypes.complex_of(x.dtype))
    if len(chosen) == 1:
        transform = partial(getattr(scipy.fft, name[:-1]), n=points[0], axis=chosen[0])
    else:
        transform = partial(getattr(scipy.fft, name), s=tuple(points), axes=chosen)
    return chosen, given, tuple(points), transform


def _transformed(name: str, x: T, sizes: Sizes, dims: Dims, norm: str | None) -> T:
    opposite, x = _opposite(norm), inexact(x)
    key = (
        None if sizes is None else as_shape(sizes),
        as_shape(dims) if isinstance(dims, Sequence) else dims if dims is None else as_int(dims),
    )
    dims, given, points, transform = _transforming[name, layout_of(x), *key]
    x = _resized(x, dims, given)
    workers = get_num_threads() if array_of(x).size >= _LEAST_SHARED else 1  # SciPy's threads sleep when idle
    result = result_like(x, as_contiguous(transform(x._array, norm=norm, workers=workers)))
    if name == "irfftn":
        return record(result, name[:-1], (x, _half_spectrum_gradient, dims, _OPPOSITE[opposite]))
    return record(result, name[:-1], (x, fftn if name == "ifftn" else ifftn, points, dims, opposite))


def fftn(x: T, sizes: Sizes = None, dims: Dims = None, norm: str | None = None) -> T:
    """The Fourier transform."""
    return _transformed("fftn", x, sizes, dims, norm)


def ifftn(x: T, sizes: Sizes = None, dims: Dims = None, norm: str | None = None) -> T:
    """The inverse of `fftn`."""
    return _transformed("ifftn", x, sizes, dims, norm)


def rfftn(x: T, sizes: Sizes = None, dims: Dims = None, norm: str | None = None) -> T:
    """The transform of a real signal, without the last dimension's negative frequencies."""
    return _transformed("rfftn", x, sizes, dims, norm)


def _half_spectrum_gradient(gradient: Tensor, dims: Shape, norm: str) -> Tensor:
    spectrum, points = rfftn(gradient, None, dims, _OPPOSITE[norm]), shape_of(gradient)[dims[-1]]
    frequencies = np.arange(points // 2 + 1).reshape(-1, *[1] * (rank_of(gradient) - 1 - dims[-1]))
    has_mirror_image = (frequencies > 0) & (2 * frequencies < points)
    return ops.mul(spectrum, result_like(gradient, 1 + has_mirror_image))


def irfftn(x: T, sizes: Sizes = None, dims: Dims = None, norm: str | None = None) -> T:
    """The inverse of `rfftn`. `sizes` are those of the result, whose last is even by default."""
    return _transformed("irfftn", x, sizes, dims, norm)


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
    out = allocate((points // 2 + 1 if is_half else points,), dtypes.real_of(dtype))
    fill_frequencies(
        len(out), 4, out, len(out) if is_half else points - points // 2, points, points * as_real(spacing)
    )
    return from_array(cls, as_contiguous(out, dtype))
