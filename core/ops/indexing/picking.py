"""The two plans behind every op that takes one tensor of indices: reading its picks, and writing them.

Each is the other's gradient. An op checks its own shapes, and then names the `Way` in which its indices pick.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import check_indices, number_array
from ...dtypes import Number
from ...errors import DTypeError
from ...kernels.gathering import Way, index_limits, mover, picked_shape
from ...kernels.overlaps import may_overlap
from ...kernels.pointwise import SMALL, as_contiguous, copied
from ...planning import Layout, planned, result_layout
from ...storage import Shape
from ...tensor import T, Tensor, begin_write, dtype_of, layout_of, may_share_memory, result_like

Launch: TypeAlias = Callable[..., Any]


def _check_index_dtype(index: Layout) -> None:
    if index.dtype not in (dtypes.int64, dtypes.int32) and index.size:
        raise DTypeError("indices must be int64 or int32, not {dtype}", dtype=index.dtype)


def spread(gradient: Tensor, shape: Shape, index: Tensor, way: Way) -> Tensor:
    """Zeros of some shape, with a gradient added at the picked places."""
    zeros = ops.zeros(Tensor, shape, dtype_of(gradient))
    return written(zeros, index, gradient, way, "sum", in_place=gradient._node is None)


@planned
def reading(x: Layout, index: Layout, way: Way, name: str, shape: Shape | None = None) -> Launch:
    """The plan `(x, index)` that gives the picks. A `shape` is theirs, but for the 1 of a 0-d operand."""
    _check_index_dtype(index)
    packed = result_layout(picked_shape(x, index, way), x.dtype)
    layout = packed if shape is None else result_layout(shape, x.dtype)
    move, needs_copy = mover("read", x, index, packed, way), way.dim is None and not x.is_contiguous

    def launch(tensor: T, positions: Tensor) -> T:
        move(
            as_contiguous(tensor._array) if needs_copy else tensor._array,
            positions._array,
            out := layout.new(),
        )
        result = result_like(tensor, out, layout)
        return record(result, name, (tensor, spread, x.shape, positions, way)) if tensor._node else result

    return launch


def picked(x: T, index: Tensor, way: Way) -> T:
    """What an index picks."""
    return reading[layout_of(x), layout_of(index), way, "index"](x, index)


def _cleared(gradient: Tensor, index: Tensor, way: Way) -> Tensor:
    return written(gradient, index, as_source(gradient, 0), way)


@planned
def writing(x: Layout, index: Layout, source: Layout, way: Way, action: str, name: str) -> Launch:
    """The plan `(x, index, source, in_place)` that gives `x` with a source, which broadcasts, at the picks.

    The action is "set", or "sum", "prod", "amax" or "amin"; the caller records the last three. With
    `in_place` the result is `x` itself, unrecorded, if it can be written directly, and else a new tensor.
    """
    _check_index_dtype(index)
    if source.dtype != x.dtype:
        raise DTypeError(
            "cannot write {given} values into a {dtype} tensor", given=source.dtype, dtype=x.dtype
        )
    if not dtypes.is_half(x.dtype) or action == "set":
        return _writing(x, index, source, way, action, name)
    is_worth_checking = way.slices and not way.wraps and source.size >= max(SMALL, 64 * index.size)
    direct = _writing(x, index, source, way, action, name) if is_worth_checking else None

    def rounding_once(tensor: T, positions: Tensor, values: Tensor, in_place: bool = False) -> T:
        if direct and np.unique(positions._array).size == index.size:
            return direct(tensor, positions, values, in_place)
        wide = ops.cast(tensor, dtypes.float32), positions, ops.cast(values, dtypes.float32)
        return ops.cast(written(*wide, way, action), x.dtype)

    return rounding_once


def _writing(x: Layout, index: Layout, source: Layout, way: Way, action: str, name: str) -> Launch:
    layout = result_layout(x.shape, x.dtype)
    move = mover(action, layout, index, source, way)
    is_direct = x.is_contiguous or (way.dim is not None and not may_overlap(x.shape, x.strides))
    update = move if x.is_contiguous or not is_direct else mover(action, x, index, source, way)
    limits = index_limits(x, way)

    def launch(tensor: T, positions: Tensor, values: Tensor, in_place: bool = False) -> T:
        array, picks, given = tensor._array, positions._array, values._array
        if in_place and is_direct:
            check_indices(picks, *limits)
            if may_share_memory(tensor, values) or may_share_memory(tensor, positions):
                picks, given = [copied(a) if np.may_share_memory(a, array) else a for a in (picks, given)]
            update(begin_write(tensor), picks, given)
            return tensor
        move(out := copied(array), picks, given)
        result = result_like(tensor, out, layout)
        if not (tensor._node or values._node) or action not in ("set", "sum"):
            return result
        own = (tensor, _cleared, positions, way) if action == "set" else (tensor, lambda gradient: gradient)
        return record(result, name, own, (values, picked, positions, way))

    return launch


def written(x: T, index: Tensor, source: Tensor, way: Way, action: str = "set", in_place: bool = False) -> T:
    """`x` with a source at an index's picks. See `writing`."""
    plan = writing[layout_of(x), layout_of(index), layout_of(source), way, action, "index_put"]
    return plan(x, index, source, in_place)


def as_source(x: Tensor, value: Tensor | Number) -> Tensor:
    """A tensor as it is, or a number as a 0-d tensor of `x`'s dtype."""
    return value if isinstance(value, Tensor) else result_like(x, number_array(value, layout_of(x).dtype))
