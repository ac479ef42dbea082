"""Running a scalar function over arrays of any layout, with no temporary of the result's size."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any, TypeAlias

import numpy as np

from ..checks import quiet
from ..dtypes import DType, float32, float64, is_half, uint64, working
from ..planning import planned
from ..runtime.kernel import kernel
from ..runtime.primitives import Pointer, call_c, overlap_iterations, read_each, write_result
from ..storage import Array, Shape, allocate, contiguous_strides
from . import reductions, scalars, tiles
from .composing import Scalar, compose, shortcuts

Header: TypeAlias = tuple[Shape, Shape, DType] | None  # shape, strides and dtype; None for a number

SMALL = 16384
"""Below this many elements, an op whose result is exact starts out on NumPy, so that nothing compiles."""

MEDIUM = 512
"""Below this many, scans, extrema and sorts stay on NumPy."""

_BLOCK = 1024  # elements that take the slow way together, if one of them has to
_TILE = 2048
_TRANSPOSED_TILE = (64, 64)
_NARROW = 32  # rows shorter than this are packed together, so that the flat loop stays long
_PACKABLE = 128  # and so are rows up to this long, if that copies no more
_LEAST_CLEARED, _MOST_CLEARED = 2**19, 2**25  # bytes; beyond that the system clears pages as they are touched
_BITS = {1: np.dtype("uint8"), 2: np.dtype("int16"), 4: np.dtype("int32"), 8: np.dtype("int64")}


@cache
def _loop_address(scalar: Scalar, types: tuple[DType, ...], by_value: tuple[bool, ...]) -> int:
    from ..runtime import native

    quick, is_hard = shortcuts.get(scalar, (scalar, scalar))

    def pointwise(start: int, stop: int, out: Pointer, *operands: Any) -> None:
        for i in range(start, stop):
            overlap_iterations()
            write_result(out, i, quick(*read_each(operands, i)))

    def pointwise_in_blocks(start: int, stop: int, out: Pointer, *operands: Any) -> None:
        for first in range(start, stop, _BLOCK):
            last, has_hard = min(first + _BLOCK, stop), False
            for i in range(first, last):
                has_hard |= is_hard(*read_each(operands, i))
            if has_hard:
                for i in range(first, last):
                    write_result(out, i, scalar(*read_each(operands, i)))
            else:
                for i in range(first, last):
                    overlap_iterations()
                    write_result(out, i, quick(*read_each(operands, i)))

    names = tuple(dtype.name if is_number else f"{dtype.name}*" for dtype, is_number in zip(types, by_value))
    return native.kernel_address(pointwise if quick is scalar else pointwise_in_blocks, names)


def _passing(types: Sequence[DType], by_value: Sequence[bool], arrays: int) -> tuple[int, ...]:
    from ..runtime import launcher

    reals = {float32: launcher.SINGLE, float64: launcher.REAL}
    numbers = [reals.get(dtype, launcher.INTEGER) for dtype in types]
    return tuple(number if is_number else arrays for number, is_number in zip(numbers, by_value))


def _merged_dimensions(shape: Shape, layouts: Sequence[Header]) -> list[tuple[int, list[int]]]:
    """Each dimension's size and its stride in every operand, outermost first, merged where they can be."""

    def stride(layout: Header, from_end: int) -> int:
        if layout is None or from_end < -len(layout[0]) or layout[0][from_end] == 1:
            return 0
        return layout[1][from_end] // layout[2].itemsize

    axes = [axis for axis in range(-len(shape), 0) if shape[axis] > 1]
    dimensions = [(shape[axis], [stride(layout, axis) for layout in layouts]) for axis in axes]
    merged: list[tuple[int, list[int]]] = []
    for size, strides in sorted(dimensions, key=lambda dimension: -abs(dimension[1][0])):
        if merged and merged[-1][1] == [step * size for step in strides]:
            size *= merged.pop()[0]
        merged.append((size, strides))
    return [(1, [0] * len(layouts))] * (2 - len(merged)) + merged


def _pair_with_transposed(dimensions: list[tuple[int, list[int]]]) -> bool:
    """Bring next to the innermost dimension the one along which a strided operand is contiguous."""
    for operand, step in enumerate(dimensions[-1][1]):
        for position, (size, strides) in enumerate(dimensions[:-1]):
            if step > 1 and strides[operand] == 1 and size > 1:
                dimensions.insert(-1, dimensions.pop(position))
                return True
    return False


def _rounding_numbers(
    scalar: Scalar, types: tuple[DType, ...], by_value: Sequence[bool]
) -> tuple[Scalar, tuple[DType, ...]]:
    """The same function, taking as float32 the numbers that it wants in 16 bits."""
    rounded = tuple(dtype if is_number else working(dtype) for dtype, is_number in zip(types, by_value))
    passed = tuple(working(dtype) if is_number else dtype for dtype, is_number in zip(types, by_value))
    return compose(len(types) - 1, ((scalar, tuple(range(len(types) - 1)), rounded),)), passed


def plan_for(
    scalar: Scalar,
    types: tuple[DType, ...],
    layouts: tuple[Header, ...],
    summed: bool = False,
    is_new: bool = False,
) -> tuple[Any, int, int, Any]:
    """The builtin to launch, its count of items, the elements in each, and the tile plan if it needs one.

    Ctrl-C can stop it half way only if the result `is_new`.
    """
    from ..runtime import launcher, native

    shape = layouts[0][0] if layouts[0] else ()
    by_value = tuple(layout is None for layout in layouts)
    if any(is_number and is_half(dtype) for dtype, is_number in zip(types, by_value)):
        scalar, types = _rounding_numbers(scalar, types, by_value)
    dimensions = _merged_dimensions(shape, layouts)
    is_transposed = _pair_with_transposed(dimensions)
    *outer, (rows, row_strides), (columns, column_strides) = dimensions
    has_gaps = any(step == 1 and row not in (0, columns) for row, step in zip(row_strides, column_strides))
    is_flat = columns < _NARROW or (columns <= _PACKABLE and rows > 1 and not has_gaps)
    room = tiles.STAGE_BYTES // 8 // (len(layouts) + 1) - 8
    area = min(room, math.prod(_TRANSPOSED_TILE) if is_transposed else _TILE)
    is_square = is_transposed and not is_flat
    tile_columns = min(columns, max(_TRANSPOSED_TILE[1], area // rows) if is_square else area)
    tile_rows = min(rows, area // tile_columns & -4 or 1)

    records, all_direct = [], True
    for i, (layout, wanted) in enumerate(zip(layouts, types)):
        access, dtype, move, cast = tiles.BY_VALUE, wanted, 0, 0
        if layout is not None:
            dtype = layout[2]
            adjacent = (columns == 1 or column_strides[i] == 1) and (not is_flat or row_strides[i] == columns)
            access = (
                tiles.DIRECT
                if dtype == wanted and (adjacent or rows == column_strides[i] == 1)
                else tiles.STAGED
            )
        if summed and i == 0:
            access, all_direct = tiles.SUMMED, False
            move = native.kernel_address(tiles.add_up, ("float64*", f"{dtype.name}*"))
        if access == tiles.STAGED:
            all_direct = False
            move = native.kernel_address(tiles.move, (f"{_BITS[dtype.itemsize].name}*",) * 2 + ("int64",) * 5)
        if dtype != wanted:
            cast = _loop_address(scalars.identity, (wanted, dtype) if i else (dtype, wanted), (False, False))
        records += [access, dtype.itemsize, wanted.itemsize, move, cast, row_strides[i], column_strides[i]]
        records += [strides[i] for _, strides in outer]

    loop, passing = _loop_address(scalar, types, by_value), _passing(types, by_value, launcher.STRIDED)
    if all_direct and rows == 1 and not outer:
        return launcher.bind(loop, passing, is_new), columns, 1, None
    sizes = [size for size, _ in outer]
    header = [loop, len(layouts), len(outer), rows, columns, tile_rows, tile_columns, is_flat]
    walk = native.function_address(tiles.walk, ("void", "int64*", "int64", "int64"))
    count = math.prod(sizes) * -(-rows // tile_rows) * -(-columns // tile_columns)
    plan = np.array(header + sizes + records, np.int64)
    launch = launcher.bind(walk, (launcher.CONTIGUOUS, *passing, launcher.CONTEXT), is_new)
    return launch, count, tile_rows * tile_columns, plan


_plans = planned(plan_for)


def _layouts(operands: Sequence[Any]) -> tuple[Header, ...]:
    return tuple([(a.shape, a.strides, a.dtype) if type(a) is np.ndarray else None for a in operands])


def run(scalar: Scalar, types: tuple[DType, ...], out: Array, operands: Sequence[Any], cost: int = 1) -> None:
    """Set `out` to `scalar(*operands)`, elementwise. Operands are arrays that broadcast to it, or numbers.

    `types` holds the dtype that the result is computed in, then the one that each operand is read in.
    An operand may be `out` itself, but may not overlap it in any other way.
    """
    if out.size:
        launch, count, elements, plan = _plans[scalar, types, _layouts((out, *operands))]
        if plan is None:
            launch(count, cost, out, *operands)
        else:
            launch(count, cost * elements, plan, out, *operands)


def run_summed(
    shape: Shape, divisor: int, scalar: Scalar, types: tuple[DType, ...], operands: Sequence[Any], cost: int
) -> Array:
    """The 0-d sum, over `divisor`, of what `run` would write to a floating array of this shape."""
    dtype = types[0]
    whole = (shape, tuple([step * dtype.itemsize for step in contiguous_strides(shape)]), dtype)
    launch, count, elements, plan = _plans[scalar, types, (whole, *_layouts(operands)), True, True]
    partial = allocate((1, count, 1), float64)
    launch(count, cost * elements, plan, partial, *operands)
    return reductions.total(partial, dtype, divisor).reshape(())


def scattered_total(array: Array, divisor: int) -> Array:
    """The 0-d sum, over `divisor`, of a floating array of any layout, with no copy of it."""
    ordered = array.transpose(sorted(range(array.ndim), key=lambda dim: -array.strides[dim]))
    if ordered.flags.c_contiguous:
        return reductions.total(ordered.reshape(1, -1, 1), array.dtype, divisor)
    return run_summed(ordered.shape, divisor, scalars.identity, (array.dtype,) * 2, (ordered,), 1)


def as_bits(array: Array) -> Array:
    """The same memory as integers, so that one kernel moves every dtype of a size. Not for complex128."""
    return array.view(_BITS[array.itemsize])


def copy(target: Array, source: Array) -> None:
    """Copy with broadcasting and conversion. The arrays may not overlap."""
    if (
        target.size < SMALL
        or target.itemsize > 8
        or (target.dtype != source.dtype and "c" in (target.dtype.kind, source.dtype.kind))
        or (target.dtype == uint64 and source.dtype.kind in "fV")
    ):
        target[...] = source if source.dtype == target.dtype else quiet().run(converted, source, target.dtype)
    elif target.dtype == source.dtype:
        target, source = as_bits(target), as_bits(source)
        run(scalars.identity, (target.dtype,) * 2, target, (source.item() if source.size == 1 else source,))
    else:
        run(scalars.identity, (target.dtype, source.dtype), target, (source,))


def converted(source: Array, dtype: DType) -> Array:
    """A new array of another dtype, which NumPy converts as the kernels do."""
    if source.dtype.kind == "c" and dtype.kind not in "cb":
        source = np.real(source)
    if is_half(dtype) or is_half(source.dtype):
        source = source.astype(float32, copy=False)
    if source.dtype.kind == "f" and dtype.kind in "iu":
        # Narrow integers wrap, and what int64 cannot hold is its least on any CPU.
        if dtype == uint64:
            source = np.where((source >= 2.0**63) & (source < 2.0**64), source - 2.0**64, source)
        source = np.where(abs(source) < 2.0**63, source, -(2.0**63)).astype(np.int64)
    return source.astype(dtype, "C")


def copied(array: Array, dtype: DType | None = None) -> Array:
    """A new C-contiguous copy, in another dtype if one is given."""
    if array.size < SMALL:
        return array.copy() if dtype is None or dtype == array.dtype else quiet().run(converted, array, dtype)
    result = allocate(array.shape, array.dtype if dtype is None else dtype)
    copy(result, array)
    return result


def zeroed(shape: Shape, dtype: DType) -> Array:
    """A new C-contiguous array of zeros. One that can reuse a freed buffer is cleared by the whole pool."""
    if not _LEAST_CLEARED <= math.prod(shape) * dtype.itemsize <= _MOST_CLEARED:
        return allocate(shape, dtype, zeroed=True)
    array = allocate(shape, dtype)
    _clear[_BITS[1],](array.nbytes // 64 + 1, 16, array, array.nbytes)
    return array


@kernel
def _clear(start: int, stop: int, memory: Pointer, size: int) -> None:
    call_c("memset", np.int64, (memory + 64 * start, np.int32(0), min(64 * stop, size) - 64 * start))


@kernel
def pair_up(start: int, stop: int, out: Pointer, first: Pointer, second: Pointer) -> None:
    """Take elements from two arrays in turn."""
    for i in range(start, stop):
        out[2 * i], out[2 * i + 1] = first[i], second[i]


def as_contiguous(array: Array, dtype: DType | None = None) -> Array:
    """The array itself if it is C-contiguous and of this dtype, else a copy that is."""
    if array.flags.c_contiguous and (dtype is None or dtype == array.dtype):
        return array
    return copied(array, dtype)
