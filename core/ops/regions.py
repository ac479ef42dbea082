"""Gradients that concern one part of a tensor, and cost only as much as that part.

A view's gradient is a `Patch`, and the gradient of what a write through a view left alone is a `Hole`. The
backward pass applies both in place, to a buffer that it owns. Both are recorded, so every order is as cheap.
"""

from __future__ import annotations

import bisect
import itertools
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import record
from ..checks import quiet
from ..dtypes import DType
from ..kernels.pointwise import SMALL, as_contiguous, copied, copy, zeroed
from ..planning import planned
from ..storage import Array, Shape, Storage, contiguous_strides, span
from ..tensor import Tensor, array_of, from_array, on_storage


class Region(NamedTuple):
    """Elements laid out in some memory. It counts bytes, so that real and complex views can be related."""

    offset: int
    shape: Shape
    strides: Shape
    dtype: DType

    def is_distinct(self) -> bool:
        """Whether the elements are sure not to overlap."""
        return _distinct[self.shape, self.strides, self.dtype.itemsize]


Where: TypeAlias = Region | tuple[Any, ...]
"""Part of a tensor: a region of its contiguous form, or a NumPy basic index that gives a view."""


def _part_of(array: Array, where: Where) -> Array:
    if type(where) is not Region:
        return array[where]
    offset, shape, strides, dtype = where
    if dtype.itemsize == 2 != array.itemsize:  # a 16-bit tensor's gradient, while it is in float32
        offset, strides, dtype = 2 * offset, [2 * step for step in strides], array.dtype
    return np.ndarray(shape, dtype, array, offset, strides)


def _is_distinct(shape: Shape | list[int], strides: Shape, reach: int) -> bool:
    for stride, size in sorted(zip(strides, shape)):
        if size > 1 and stride < reach:
            return 0 in shape
        reach += (size - 1) * stride
    return True


_distinct = planned(_is_distinct)


@planned
def _axes(shape: Shape, strides: Shape, itemsize: int) -> list[tuple[int, int, int]]:
    """Stride, size and contiguous stride of each dimension, widest first. The last one counts bytes."""
    packed = contiguous_strides(shape, itemsize)
    axes = [(1, itemsize, 1)]
    for stride, size, step in sorted(axis for axis in zip(strides, shape, packed) if axis[1] > 1):
        inner_stride, inner_size, inner_step = axes[-1]
        if (stride, step) == (inner_stride * inner_size, inner_step * inner_size):
            axes[-1] = inner_stride, inner_size * size, inner_step
        else:
            axes.append((stride, size, step))
    return axes[::-1]


@planned
def within(whole: Region, part: Region) -> Region | None:
    """Where `part` lies in a contiguous copy of `whole`, or None if strides cannot say."""
    if 0 in part.shape:
        return Region(0, part.shape, (0,) * len(part.shape), part.dtype)
    if 0 in whole.shape or part.offset < whole.offset or not whole.is_distinct():
        return None
    axes = _axes[whole.shape, whole.strides, whole.dtype.itemsize]
    furthest = [0] * (len(axes) - 1) + [part.dtype.itemsize - 1]

    def packed(distance: int, times: int) -> int:
        total = 0
        for axis, (stride, _, step) in enumerate(axes):
            index, distance = divmod(distance, stride)
            furthest[axis] += index * times
            total += index * step
        return total

    offset = packed(part.offset - whole.offset, 1)
    strides = tuple(
        [packed(step, size - 1) if size > 1 else 0 for size, step in zip(part.shape, part.strides)]
    )
    fits = all(index < size for index, (_, size, _) in zip(furthest, axes))
    return Region(offset, part.shape, strides, part.dtype) if fits else None


@planned
def _block_shape(shape: Shape, strides: Shape, itemsize: int) -> list[int]:
    """A large block of an overlapping layout within which nothing overlaps."""
    block = [1] * len(shape)
    for dim in sorted(range(len(shape)), key=lambda dim: -shape[dim]):

        def overlaps(size: int, dim: int = dim) -> bool:
            return not _is_distinct([*block[:dim], size, *block[dim + 1 :]], strides, itemsize)

        block[dim] = bisect.bisect(range(1, shape[dim] + 1), False, key=overlaps)
    return block


def _add(part: Array, values: Array) -> None:
    if part.size < SMALL:
        quiet().run(np.add, part, values, part)
    else:
        target = on_storage(Tensor, Storage(part), part)
        ops.add(target, on_storage(Tensor, Storage(values, borrowed=True), values), target)


def _add_overlapping(array: Array, region: Region, values: Array) -> None:
    """Add values to a region of a contiguous array, summing those that land on one element."""
    if repeated := [dim for dim, step in enumerate(region.strides) if not step and region.shape[dim] > 1]:
        wide = np.complex128 if values.dtype.kind == "c" else np.float64
        values = quiet().run(values.sum, tuple(repeated), wide, keepdims=True)
    part = _part_of(array, region._replace(shape=values.shape))
    values = as_contiguous(values, part.dtype) if repeated else values
    block = _block_shape[part.shape, part.strides, part.itemsize]
    cuts = [[slice(start, start + n) for start in range(0, size, n)] for size, n in zip(part.shape, block)]
    for where in itertools.product(*cuts):
        _add(part[where], values[where])


def taken(gradient: Tensor, where: Where) -> Tensor:
    """A copy of part of a gradient."""
    array = array_of(gradient)
    part = _part_of(as_contiguous(array) if type(where) is Region else array, where)
    return record(from_array(Tensor, copied(part)), "take", (gradient, Patch, array.shape, where))


class Patch:
    """A gradient of some shape that is zero outside `where`. Values that overlap there add up."""

    __slots__ = ("gradient", "shape", "where")

    def __init__(self, gradient: Tensor, shape: Shape, where: Where) -> None:
        self.gradient, self.shape, self.where = gradient, shape, where

    def spread(self, dtype: DType | None = None) -> Tensor:
        """The whole gradient, as a new tensor. Its dtype may be the real or complex twin of the part's."""
        dtype = self.gradient._array.dtype if dtype is None else dtype
        if dtype.itemsize == 2 and type(self.where) is Region and not self.where.is_distinct():
            dtype = dtypes.float32  # the values add up
        return self.add_to(from_array(Tensor, zeroed(self.shape, dtype)), is_zero=True)

    def add_to(self, total: Tensor, is_zero: bool = False) -> Tensor:
        """Add this gradient to a contiguous one that nothing else holds, and return that."""
        gradient, where, array = self.gradient, self.where, array_of(total)
        if type(where) is Region and not where.is_distinct():
            _add_overlapping(array, where, array_of(gradient))
        else:
            (copy if is_zero else _add)(_part_of(array, where), array_of(gradient))
        if gradient._node is None:
            return total
        return record(total, "accumulate", (gradient, taken, where), (total, ops.contiguous))


class Hole:
    """A gradient with zeros in place of one part."""

    __slots__ = ("gradient", "where")

    def __init__(self, gradient: Tensor, where: Where) -> None:
        self.gradient, self.where = gradient, where

    def cleared(self, in_place: bool) -> Tensor:
        """The whole gradient. `in_place` suits a contiguous one that nothing else holds."""
        result = self.gradient if in_place else ops.clone(self.gradient)
        _part_of(array_of(result), self.where)[...] = 0
        return record(result, "clear", (result, Hole, self.where))


def relay(gradient: Tensor, source: Region, target: Region, without: Region | None = None) -> Tensor:
    """Carry a gradient between any two regions of one memory, through a buffer that spans them."""
    if 0 in source.shape or 0 in target.shape:
        return ops.zeros(Tensor, target.shape, target.dtype)
    regions = [source, target] if without is None or 0 in without.shape else [source, target, without]
    start, dtype = min(each.offset for each in regions), dtypes.real_of(source.dtype)
    source, target, *holes = regions = [each._replace(offset=each.offset - start) for each in regions]
    end = max(each.offset + span(each.shape, each.strides) - 1 + each.dtype.itemsize for each in regions)
    length = (end // dtype.itemsize,)
    flat = Patch(gradient, length, source).spread(dtype)
    shared = taken(Hole(flat, holes[0]).cleared(True) if holes else flat, target)
    if target.is_distinct():
        return shared
    ones = ops.expand(ops.ones(Tensor, (), target.dtype), target.shape)
    repeats = taken(Patch(ones, length, target).spread(dtype), target)
    return ops.div(shared, ops.real(repeats))  # elements at one position take equal shares
