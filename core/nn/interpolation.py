"""Resizing the spatial dimensions of (batch, channels, *sizes) by interpolation."""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from .. import dtypes, ops
from ..checks import check_floating
from ..dtypes import DType
from ..errors import ArgumentError, ShapeError
from ..kernels.resampling import weighted_sums
from ..planning import Layout, planned, result_layout
from ..storage import Array, Shape
from ..tensor import T, layout_of
from .geometry import Sizes, as_key, as_real, check_result_fits, per_dimension, spatial_shape
from .pooling import adaptive_avg_pool
from .resampling import AxisMap, resampler

_Plan: TypeAlias = Callable[[Any], Any]

_RANKS = {"linear": 1, "bilinear": 2, "bicubic": 2, "trilinear": 3}
_NEAREST = ("nearest", "nearest-exact")
_SHARPNESS, _ANTIALIASED_SHARPNESS = -0.75, -0.5  # Keys' parameter, as in OpenCV and in Pillow
_SMALL_IMAGE = 128  # height plus width


def _triangle(distance: Array) -> Array:
    return np.maximum(1 - distance, 0)


def _cubic(distance: Array, a: float) -> Array:
    near = ((a + 2) * distance - (a + 3)) * distance * distance + 1
    far = (((distance - 5) * distance + 8) * distance - 4) * a
    return np.where(distance <= 1, near, np.where(distance < 2, far, 0))


def _nearest(size: int, count: int, step: Any, exact: bool) -> tuple[Array, Array, Array]:
    places = (np.arange(count, dtype=step.dtype) + (0.5 if exact else 0)) * step
    first = np.minimum(places.astype(np.float32), size - 1).astype(np.int64).clip(max=size - 1)
    return first, first + 1, np.ones((count, 1))


def _interpolating(
    size: int, count: int, step: Any, cubic: bool, align_corners: bool
) -> tuple[Array, Array, Array]:
    results = np.arange(count, dtype=step.dtype)
    places = step * results if align_corners else step * (results + 0.5) - 0.5
    places = places if cubic else np.maximum(places, 0)
    before = np.floor(places).clip(max=size - 1).astype(np.int64)
    taps = np.arange(-1, 3) if cubic else np.arange(2)
    distances = np.abs(np.clip(places - before, 0, 1)[:, None] - taps)
    shares = _cubic(distances, _SHARPNESS) if cubic else _triangle(distances)
    # A tap past an edge reads the edge.
    sources, weights = np.clip(before[:, None] + taps, 0, size - 1), np.zeros_like(shares)
    for tap in range(len(taps)):
        weights[np.arange(count), sources[:, tap] - sources[:, 0]] += shares[:, tap]
    return sources[:, 0], sources[:, -1] + 1, weights


def _antialiased(size: int, count: int, step: float, cubic: bool) -> tuple[Array, Array, Array]:
    """The filter is widened to the spacing of the results, cut off at the edges, and scaled to sum to 1."""
    centers, width = step * (np.arange(count) + 0.5), max(step, 1)
    reach = width * (2 if cubic else 1)
    first, stop = (np.clip(centers + side + 0.5, 0, size).astype(np.int64) for side in (-reach, reach))
    sources = first[:, None] + np.arange((stop - first).max())
    distances = np.abs(sources - centers[:, None] + 0.5) / width
    weights = (_cubic(distances, _ANTIALIASED_SHARPNESS) if cubic else _triangle(distances)) * (
        sources < stop[:, None]
    )
    totals = weights.sum(1, keepdims=True)
    return first, stop, weights / np.where(totals, totals, 1)


@planned
def _axis_map(
    size: int,
    count: int,
    scale: float | None,
    mode: str,
    align_corners: bool,
    antialias: bool,
    dtype: DType,
    number: type,
) -> AxisMap:
    # Positions are rounded as PyTorch rounds them, since that decides which element is nearest.
    if align_corners:
        step = number(size - 1) / number(count - 1) if count > 1 else number(0)
    else:
        step = number(size) / number(count) if scale is None else number(min(1 / scale, 2.0**40))
    if size == count and (step == 1 or antialias or mode not in ("bicubic", *_NEAREST)):
        return None
    if mode in _NEAREST:
        taps = _nearest(size, count, step, mode == "nearest-exact")
    elif antialias:
        taps = _antialiased(size, count, float(step), mode == "bicubic")
    else:
        taps = _interpolating(size, count, step, mode == "bicubic", align_corners)
    return weighted_sums(size, *taps, dtype)


def _check_mode(mode: str, rank: int) -> None:
    if mode not in (*_RANKS, *_NEAREST, "area") or not 1 <= rank <= 3:
        raise ArgumentError(
            "Only 3D, 4D and 5D inputs are supported, in the modes nearest, nearest-exact, area, linear, "
            "bilinear, bicubic and trilinear, but got a {rank}D input and {mode!r}",
            rank=rank + 2,
            mode=mode,
        )
    if _RANKS.get(mode, rank) != rank:
        raise ArgumentError(
            "Got {rank}D input, but {mode} mode needs {needed}D input",
            rank=rank + 2,
            mode=mode,
            needed=_RANKS[mode] + 2,
        )


def _resizer(
    x: Layout, sizes: Shape, scales: Sequence[float | None], mode: str, align_corners: bool, antialias: bool
) -> _Plan:
    shape = spatial_shape(x, len(sizes))
    if mode == "area":
        return lambda x: adaptive_avg_pool(len(sizes), x, sizes)
    if min(sizes) < 1:
        raise ShapeError(
            "cannot resize {shape} to {sizes}: sizes must be greater than 0", shape=shape, sizes=sizes
        )
    if x.dtype == dtypes.uint8:
        resize = _resizer(
            result_layout(x.shape, dtypes.float32), sizes, scales, mode, align_corners, antialias
        )
        return lambda x: ops.cast(
            ops.clamp(ops.round_half_away(resize(ops.cast(x, dtypes.float32))), 0, 255), dtypes.uint8
        )
    check_floating(x.dtype)
    check_result_fits(x, sizes)
    working = positions = dtypes.working(x.dtype)
    if mode in _NEAREST and len(sizes) == 2 and sum(sizes) <= _SMALL_IMAGE:
        # Here PyTorch finds positions in float32, and disregards a factor that keeps or doubles a size.
        positions = dtypes.float32
        if mode == "nearest":
            scales = [
                None if new in (old, 2 * old) else scale for old, new, scale in zip(shape, sizes, scales)
            ]
    options = mode, align_corners, antialias, working, positions.type
    return resampler(x, [_axis_map[*each, *options] for each in zip(shape, sizes, scales)], "interpolate")


def _one_each(name: str, given: Any, rank: int) -> Sequence[Any]:
    if not isinstance(given, Sequence):
        return [given] * rank
    if len(given) != rank:
        raise ArgumentError(
            "{name} shape must match input shape: the input has {rank} spatial dimensions, "
            "but {name} is {given}",
            name=name,
            rank=rank,
            given=given,
        )
    return given


def _factor(factor: float | None) -> float:
    if factor is None or not 0 < factor < 2**31:
        raise ArgumentError("scale_factor must be positive and below 2**31, not {factor}", factor=factor)
    return factor


def _reals(name: str, given: Any) -> Any:
    """None, a number or a list of those, as part of a plan's key."""
    if given is None or type(given) is float:
        return given
    if type(given) is list or isinstance(given, Sequence):
        return tuple([each if each is None or type(each) is int else as_real(name, each) for each in given])
    return as_real(name, given)


@planned
def _upsampling(rank: int, x: Layout, size: Sizes, mode: str, align_corners: bool, scales: Any) -> _Plan:
    if x.ndim != rank + 2:
        raise ShapeError("expected a {rank}-D input, but the shape is {shape}", rank=rank + 2, shape=x.shape)
    _check_mode(mode, rank)
    factors = [each if each and each > 0 else None for each in _one_each("scales", scales, rank)]
    return _resizer(x, per_dimension("size", size, rank), factors, mode, align_corners, antialias=False)


def upsample(
    rank: int,
    x: T,
    size: Sizes,
    mode: str,
    align_corners: bool = False,
    scales: Sequence[float | None] | None = None,
) -> T:
    """`x` resized to `size`. A positive scale sets a dimension's sampling, in place of its sizes' ratio."""
    return _upsampling[rank, layout_of(x), as_key(size), mode, bool(align_corners), _reals("scales", scales)](
        x
    )


def interpolate(
    x: T,
    size: Sizes | None = None,
    scale_factor: float | Sequence[float] | None = None,
    mode: str = "nearest",
    align_corners: bool | None = None,
    recompute_scale_factor: bool | None = None,
    antialias: bool = False,
) -> T:
    """`x` resized to `size`, or to its sizes times `scale_factor`, rounded down.

    The factor also sets the sampling, unless `recompute_scale_factor` derives that from the two sizes.
    `align_corners` matches the centres of the corner elements instead of their outer edges.
    """
    factors, corners = _reals("scale_factor", scale_factor), align_corners and bool(align_corners)
    return _interpolations[
        layout_of(x), as_key(size), factors, mode, corners, bool(recompute_scale_factor), bool(antialias)
    ](x)


@planned
def _interpolations(
    x: Layout, size: Any, scale_factor: Any, mode: str, align_corners: Any, recomputes: bool, antialias: bool
) -> _Plan:
    shape, rank = x.shape[2:], x.ndim - 2
    if align_corners is not None and mode in (*_NEAREST, "area"):
        raise ArgumentError("the align_corners option can only be set in the linear and bicubic modes")
    if size is None and scale_factor is None:
        raise ArgumentError("either size or scale_factor should be defined")
    if size is not None and scale_factor is not None:
        raise ArgumentError("only one of size or scale_factor should be defined")
    _check_mode(mode, rank)
    if antialias and mode not in ("bilinear", "bicubic"):
        raise ArgumentError("antialias is only for the bilinear and bicubic modes, not {mode}", mode=mode)
    scales: Sequence[float | None] = [None] * rank
    if size is None:
        factors = [_factor(each) for each in _one_each("scale_factor", scale_factor, rank)]
        size = [math.floor(old * factor) for old, factor in zip(shape, factors)]
        scales = scales if recomputes else factors
    elif recomputes:
        raise ArgumentError("recompute_scale_factor is not meaningful with an explicit size")
    sizes = per_dimension("size", _one_each("size", size, rank), rank, 0)
    return _resizer(x, sizes, scales, mode, bool(align_corners), antialias)
