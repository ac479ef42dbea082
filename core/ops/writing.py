"""Copies and casts, and the in-place and `out=` forms of every op."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import is_grad_enabled, record, tracked
from ..checks import broadcast_shapes, fitted_number
from ..dtypes import DType, Number
from ..errors import ArgumentError, AutogradError, DTypeError, ShapeError, StorageError
from ..kernels import pointwise, scalars
from ..kernels.overlaps import Places, may_overlap
from ..planning import Layout, planned
from ..storage import Array, contiguous_strides
from ..tensor import (
    T,
    Tensor,
    array_of,
    begin_write,
    current_trace,
    dtype_of,
    is_contiguous,
    layout_of,
    may_share_memory,
    resize,
    result_like,
    shape_of,
    shares_storage,
    strides_of,
    traces,
)
from .aliasing import check_may_overwrite, note_overwritten

_F = TypeVar("_F", bound=Callable[..., Any])
_WRITES_DIRECTLY: set[Callable[..., Any]] = set()
_UPDATERS: dict[Callable[..., Any], Callable[..., Any]] = {}


def updates_directly(op: _F) -> _F:
    """Mark an op that takes `in_place=True`, and may then write and return its first operand."""
    return updated_by(op)(op)


def updated_by(updater: Callable[..., Any]) -> Callable[[_F], _F]:
    """Mark an op that, called with no keywords, does what one marked with `updates_directly` does."""

    def mark(op: _F) -> _F:
        _UPDATERS[op] = updater
        return op

    return mark


def writes_directly(op: _F) -> _F:
    """Mark an op that takes `out=`, a tensor of exactly the result's shape, and needs no temporary."""
    _WRITES_DIRECTLY.add(op)
    return op


def takes_out(op: Callable[..., Any]) -> bool:
    """Whether an op is marked with `writes_directly`."""
    return op in _WRITES_DIRECTLY


def clone(x: T) -> T:
    """A contiguous copy."""
    if traces and (trace := current_trace()) and (deferred := trace.copy_of(x)) is not None:
        return deferred
    layout = layout_of(x)
    array = x._array.copy() if layout.size < pointwise.SMALL else pointwise.copied(x._array)
    result = result_like(x, array, layout if x._storage is None else None)
    return result if x._node is None else record(result, "clone", (x, lambda gradient: gradient))


def contiguous(x: T) -> T:
    """`x` itself if it is contiguous, else a copy that is."""
    return x if array_of(x).flags.c_contiguous else clone(x)


@functools.cache
def _cast_to(dtype: DType) -> Callable[..., Any]:
    from .elementwise.pointwise import Pointwise, unary  # which needs this module

    array = functools.partial(pointwise.converted, dtype=dtype)
    scalar = None if dtype.name == "uint64" else scalars.identity  # kernels convert floats by way of int64
    return unary(Pointwise("cast", scalar, array, (lambda g: g,), result=lambda _: dtype, exact=True))


def cast(x: T, dtype: DType) -> T:
    """`x` itself if it has this dtype, else a converted copy."""
    own = (x._array if traces and hasattr(x, "_array") else array_of(x)).dtype  # `fuse` may put it off
    return x if own is dtype or own == dtype else _cast_to(dtype)(x)


def _shared_elements() -> StorageError:
    return StorageError(
        "several elements of the tensor being written share one memory location; clone it first"
    )


def overlaps_itself(target: Tensor) -> bool:
    """Whether a tensor to be written may have elements in one place. Most dialects refuse an expanded one."""
    array = target._array
    if array.flags.c_contiguous or not may_overlap(array.shape, array.strides):
        return False
    if not target._writes_when_expanded and any(n > 1 and not s for n, s in zip(array.shape, array.strides)):
        raise _shared_elements()
    return True


def _is_same_view(target: Array, source: Array) -> bool:
    same_layout = (source.shape, source.strides, source.dtype) == (target.shape, target.strides, target.dtype)
    return same_layout and source.ctypes.data == target.ctypes.data


def written_in_turns(target: T, op: Callable[..., Tensor], operands: Sequence[Any]) -> T:
    """Write an elementwise op to a tensor that overlaps itself, as a loop in row-major order would.

    An operand that is the target sees what was written before, so adding to windows adds them all up.
    """
    if tracked(target, *operands):
        raise _shared_elements()
    array = target._array
    places = Places.of(array)
    values, waiting = array[places.visitors(0)], np.arange(len(places.counts))

    def in_turn(operand: Any, visitors: tuple[Array, ...]) -> Any:
        if not isinstance(operand, Tensor) or not shape_of(operand):
            return operand
        if _is_same_view(array, operand._array):
            return result_like(target, values[waiting])
        return result_like(target, np.broadcast_to(operand._array, array.shape)[visitors])

    for turn in range(places.counts.max()):
        waiting = waiting[places.counts[waiting] > turn]
        visitors = places.visitors(turn, waiting)
        result = op(*[in_turn(operand, visitors) for operand in operands])
        values[waiting] = pointwise.as_contiguous(array_of(result), array.dtype)
    begin_write(target)[places.visitors(0)] = values
    return target


def apart_from(target: Array, source: Array) -> Array:
    """`source`, copied if writing `target` elementwise could change it before it is read."""
    if source is target or not np.may_share_memory(target, source):
        return source
    return source if _is_same_view(target, source) else pointwise.copied(source)


@planned
def _plain_copy(target: Layout, source: Layout) -> tuple[bool, bool]:
    """Whether NumPy's assignment is all that it takes: for tensors that lie apart, and for any."""
    if broadcast_shapes(target.shape, source.shape) != target.shape:
        raise ShapeError(
            "shape {given} cannot be written to shape {shape}", given=source.shape, shape=target.shape
        )
    is_plain = target.size < pointwise.SMALL and target.dtype == source.dtype
    is_dense = target.is_contiguous and source.is_contiguous
    return is_plain and (is_dense or not may_overlap(target.shape, target.strides)), is_plain and is_dense


def copy(target: T, source: Tensor) -> T:
    """Write `source` into `target`, broadcasting and converting it. Returns `target`.

    Where elements of `target` are one place in memory, the last in row-major order wins.
    """
    if_apart, always = _plain_copy[layout_of(target), layout_of(source)]
    if target._node is None is source._node and (
        always or (if_apart and not may_share_memory(target, source))
    ):
        (target._array if target._storage is None else begin_write(target))[...] = source._array
        return target
    overlaps = overlaps_itself(target)
    is_recorded = tracked(target, source) and dtypes.is_inexact(dtype_of(target))
    if is_recorded:
        check_may_overwrite(target)
    written = source._node
    if is_recorded and written is not None:
        written = record(
            result_like(target, target._array), "copy", (source, lambda gradient: gradient)
        )._node
    array = begin_write(target)
    if overlaps and source._array.size > 1:
        places = Places.of(array)
        last = places.visitors(places.counts - 1)
        array[last] = pointwise.as_contiguous(np.broadcast_to(source._array, array.shape)[last], array.dtype)
    else:
        pointwise.copy(array, apart_from(array, source._array))
    if is_recorded:
        note_overwritten(target, written)
    return target


def fill(target: T, value: Number | Tensor) -> T:
    """Set every element to a number or a 0-d tensor. Returns `target`."""
    array = array_of(target)
    if not isinstance(value, Tensor):
        number = fitted_number(value, array.dtype)
        if target._node is None and array.size < pointwise.SMALL:
            begin_write(target).fill(number)
            return target
        value = result_like(target, np.asarray(number, array.dtype))
    elif shape_of(value):
        raise ShapeError("the value to fill with must be 0-D, not of shape {shape}", shape=shape_of(value))
    is_expanded = array.size and 0 in array.strides
    distinct = (*[slice(None if step else 1) for step in array.strides], ...)
    copy(ops.sliced(target, distinct) if is_expanded else target, value)
    return target


def fill_diagonal(target: T, value: Number, wrap: bool = False) -> T:
    """Set the main diagonal. With `wrap`, it starts again down a tall matrix, after a row's gap."""
    shape = array_of(target).shape
    if len(shape) < 2 or (len(shape) > 2 and len(set(shape)) > 1):
        raise ShapeError("expected a matrix or equal sizes, but the shape is {shape}", shape=shape)
    if target._node is None and not wrap and is_contiguous(target) and not isinstance(value, Tensor):
        step, number = sum(contiguous_strides(shape)), fitted_number(value, target._array.dtype)
        begin_write(target).reshape(-1)[: step * min(shape) : step] = number
        return target
    for start in range(0, shape[0] if wrap else 1, shape[1] + 1):
        rest = ops.slice_along(target, 0, start, None)
        fill(ops.as_strided(rest, [min(shape_of(rest))], [sum(strides_of(target))]), value)
    return target


def check_result_fits(dtype: DType, shape: Sequence[int], target: Array | Layout) -> None:
    """Refuse to write a result into a tensor of another shape, or of a lower kind of dtype."""
    if dtype is not target.dtype and not dtypes.can_cast(dtype, target.dtype):
        raise DTypeError(
            "a {dtype} result cannot be written to a {target} tensor", dtype=dtype, target=target.dtype
        )
    if shape != target.shape:
        raise ShapeError(
            "a result of shape {shape} cannot be written to shape {target}", shape=shape, target=target.shape
        )


def recomputed_in_place(target: T, op: Callable[..., Tensor], arguments: Sequence[Any]) -> T:
    """Write `op(*arguments)` into `target` while recording. The gradient may need what is overwritten."""
    check_may_overwrite(target)
    result = op(*[clone(x) if isinstance(x, Tensor) and shares_storage(x, target) else x for x in arguments])
    check_result_fits(dtype_of(result), shape_of(result), target._array)
    return copy(target, result)


def in_place(op: Callable[..., Any], x: T, *arguments: Any, **options: Any) -> T:
    """The in-place form of any op: write `op(x, *arguments)` into `x`, and return `x`."""
    if op in _WRITES_DIRECTLY:
        if len(arguments) < 2 and not options:  # the commonest calls, spelled out for speed
            return op(x, arguments[0], out=x) if arguments else op(x, out=x)
        return op(x, *arguments, out=x, **options)
    array_of(x)
    has_history = x._node is not None
    for each in arguments:
        if isinstance(each, Tensor):
            array_of(each)
            has_history = has_history or each._node is not None
    if has_history and is_grad_enabled():
        return recomputed_in_place(x, lambda *given: op(*given, **options), (x, *arguments))
    updater = None if options else _UPDATERS.get(op)
    result = updater(x, *arguments, in_place=True) if updater else op(x, *arguments, **options)
    if updater and result is x:
        return x
    check_result_fits(dtype_of(result), shape_of(result), x._array)
    return copy(x, result)


def _fits_as_it_is(out: Tensor, arguments: Sequence[Any], options: dict[str, Any]) -> bool:
    """Whether `out` has the shape that the arguments broadcast to, and nothing is tracked."""
    wanted, shape, has_history = array_of(out).shape, (), out._node is not None
    for each in (*arguments, *options.values()) if options else arguments:
        if isinstance(each, Tensor):
            own, has_history = array_of(each).shape, has_history or each._node is not None
            shape = own if not shape or own == shape else broadcast_shapes(shape, own)
    return shape == wanted and not (has_history and is_grad_enabled())


def into(out: Any, op: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    """The `out=` form of any op. `out`, a tensor or one for each result, is resized and returned."""
    if op in _WRITES_DIRECTLY and isinstance(out, Tensor) and _fits_as_it_is(out, arguments, options):
        return op(*arguments, out=out, **options)
    outs = [out] if isinstance(out, Tensor) else list(out)
    for each in outs:
        array_of(each)
    computed = op(*arguments, **options)
    results = [computed] if isinstance(computed, Tensor) else list(computed)
    if len(results) != len(outs):
        raise ArgumentError(
            "the op has {count} results, but {given} outputs were given", count=len(results), given=len(outs)
        )
    if tracked(*results, *outs):
        raise AutogradError("a result tensor cannot be given when an argument requires a gradient")
    for target, result in zip(outs, results):
        check_result_fits(dtype_of(result), shape_of(target), target._array)
        if not target._array.flags.writeable:
            begin_write(target)  # raises, before any output is resized or written
    for target, result in zip(outs, results):
        copy(target if shape_of(target) == shape_of(result) else resize(target, shape_of(result)), result)
    return out
