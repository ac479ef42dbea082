"""PyTorch's `x[key]` and `x[key] = value`, and picking by a mask."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record, tracked
from ...checks import as_shape, broadcast_shapes, check_indices, number_array, out_of_bounds, quiet
from ...dtypes import Number
from ...errors import ArgumentTypeError, DimensionError, DTypeError, ShapeError
from ...kernels.pointwise import as_contiguous, copied
from ...storage import MAX_RANK, Array, Shape, check_fits
from ...tensor import T, Tensor, array_of, begin_write, count_of, dtype_of, result_like, shape_of
from ..precision import rounds_once
from ..shape.views import checked_slice, select, sliced

_WHOLE = slice(None)
_Picks = tuple[Any, ...]  # for each dimension, an array of positions or the whole slice


def _normalised(item: Any) -> Any:
    """An item as an int, a slice, None, Ellipsis, or an array of int64 or bools."""
    if type(item) is int or item is None or item is ...:
        return item
    if isinstance(item, slice):
        return checked_slice(item.start, item.stop, item.step)
    if isinstance(item, bool | np.bool_):
        return np.array(item)
    if isinstance(item, int | np.integer):
        return int(item)
    if not isinstance(item, Tensor):
        raise ArgumentTypeError("Unsupported index type: {kind}", kind=type(item).__name__)
    array = array_of(item)
    if array.dtype in (dtypes.bool_, dtypes.uint8):
        return array.astype(np.bool_, copy=False)
    if array.dtype not in (dtypes.int64, dtypes.int32):
        raise DTypeError("an index tensor must be int64, int32 or bool, not {dtype}", dtype=array.dtype)
    return copied(array, dtypes.int64) if array.ndim else int(array)


def _dimensions_used(item: Any) -> int:
    if isinstance(item, np.ndarray) and item.dtype == np.bool_:
        return item.ndim
    return 0 if item is None or item is ... else 1


def _split(x: T, key: Any) -> tuple[T, _Picks | None]:
    """The view for a key's basic items, and what its tensors then pick from that view, if it has any."""
    shape = array_of(x).shape
    items = [_normalised(item) for item in (key if isinstance(key, tuple) else (key,))]
    unused = len(shape) - sum(map(_dimensions_used, items))
    if unused < 0:
        raise DimensionError("too many indices for a {rank}-D tensor", rank=len(shape))
    basic: list[Any] = []
    picks: list[Any] = []
    dim = 0
    for item in items:
        if item is ...:
            basic, picks, dim, unused = basic + [_WHOLE] * unused, picks + [_WHOLE] * unused, dim + unused, 0
            continue
        if type(item) is int:
            if not -shape[dim] <= item < shape[dim]:
                raise out_of_bounds(item, dim, shape[dim])
            basic.append(item)
        elif not isinstance(item, np.ndarray):
            basic.append(item)
            picks.append(_WHOLE)
        elif item.dtype != np.bool_:
            check_indices(item, dim, shape[dim], lowest=-shape[dim])
            basic.append(_WHOLE)
            picks.append(np.where(item < 0, item + shape[dim], item))
        elif item.shape != shape[dim : dim + item.ndim]:
            raise ShapeError(
                "a mask of shape {mask} does not fit shape {shape} at dimension {dim}",
                mask=item.shape,
                shape=shape,
                dim=dim,
            )
        else:
            basic += [_WHOLE] * item.ndim or [None]
            picks += np.atleast_1d(item).nonzero()
        dim += _dimensions_used(item)
    if len(picks) + unused > MAX_RANK:
        raise ShapeError(
            f"a tensor has at most {MAX_RANK} dimensions, not {{rank}}", rank=len(picks) + unused
        )
    view = sliced(x, (*basic, ...))
    return view, (*picks, *[_WHOLE] * unused) if any(pick is not _WHOLE for pick in picks) else None


def _picked_shape(shape: Shape, picks: _Picks) -> Shape:
    """The picks' common shape stands where they stood if they are adjacent, and else in front."""
    dims = [dim for dim, pick in enumerate(picks) if pick is not _WHOLE]
    common = broadcast_shapes(*[picks[dim].shape for dim in dims])
    others = [size for dim, size in enumerate(shape) if dim not in dims]
    place = dims[0] if dims[-1] - dims[0] < len(dims) else 0
    return (*others[:place], *common, *others[place:])


def _picks_gradient(gradient: Tensor, shape: Shape, picks: _Picks) -> Tensor:
    return _put(ops.zeros(Tensor, shape, dtype_of(gradient)), picks, gradient, accumulate=True)


def _take(x: T, picks: _Picks) -> T:
    array = array_of(x)
    shape = _picked_shape(array.shape, picks)
    check_fits(shape, array.dtype)
    dims = [dim for dim, pick in enumerate(picks) if pick is not _WHOLE]
    if len(dims) == 1 and array.flags.c_contiguous:
        taken = ops.index_select(x, dims[0], result_like(x, picks[dims[0]].flatten()))
        return taken if shape_of(taken) == shape else ops.reshape(taken, shape)
    return record(
        result_like(x, as_contiguous(array[picks])), "index", (x, _picks_gradient, array.shape, picks)
    )


def _write(array: Array, picks: _Picks, values: Array, accumulate: bool) -> None:
    if accumulate:
        # NumPy's `at` misreads values that it has to broadcast itself.
        quiet().run(np.add.at, array, picks, np.broadcast_to(values, _picked_shape(array.shape, picks)))
    else:
        array[picks] = values


def _overwritten_gradient(gradient: Tensor, picks: _Picks) -> Tensor:
    return _put(gradient, picks, ops.zeros(Tensor, (), dtype_of(gradient)), accumulate=False)


@rounds_once
def _put(x: T, picks: _Picks, values: Tensor, accumulate: bool) -> T:
    result = result_like(x, copied(array_of(x)))
    _write(result._array, picks, array_of(values), accumulate)
    own = (x, lambda gradient: gradient) if accumulate else (x, _overwritten_gradient, picks)
    return record(result, "index_put", own, (values, _take, picks))


def index(x: T, key: Any) -> T:
    """`x[key]`."""
    if type(key) is int:
        return select(x, 0, key)
    if type(key) is slice and array_of(x).ndim:
        return sliced(x, (checked_slice(key.start, key.stop, key.step), ...))
    view, picks = _split(x, key)
    return view if picks is None else _take(view, picks)


def _value_for(shape: Shape, x: Tensor, value: Tensor | Number) -> Tensor:
    """A value in `x`'s dtype that broadcasts to `shape`, once any extra leading 1s are dropped."""
    if not isinstance(value, Tensor):
        return result_like(x, number_array(value, dtype_of(x)))
    given = array_of(value).shape
    extra = len(given) - len(shape)
    if extra > 0 and set(given[:extra]) == {1}:
        value = ops.reshape(value, given[extra:])
    own = shape_of(value)
    if len(own) > len(shape) or any(size not in (1, wanted) for size, wanted in zip(own[::-1], shape[::-1])):
        raise ShapeError("shape {given} cannot be written to shape {shape}", given=given, shape=shape)
    return ops.cast(value, dtype_of(x))


def assign(x: T, key: Any, value: Tensor | Number, accumulate: bool = False) -> T:
    """`x[key] = value`, or with `accumulate`, add to it so that repeated positions add up. Returns `x`."""
    view, picks = _split(x, key)
    values = _value_for(shape_of(view) if picks is None else _picked_shape(shape_of(view), picks), x, value)
    if picks is None:
        if accumulate:
            ops.add(view, values, view)
        else:
            (ops.copy if shape_of(values) else ops.fill)(view, values)
    elif tracked(view, values) or (accumulate and dtypes.is_half(dtype_of(x))):
        ops.copy(view, _put(view, picks, values, accumulate))
    else:
        source = values._array
        _write(
            begin_write(view),
            picks,
            source.copy() if np.may_share_memory(source, view._array) else source,
            accumulate,
        )
    return x


def nonzero(x: T) -> T:
    """The int64 coordinates of each nonzero element, one row each."""
    array = array_of(x)
    check_fits(array.shape, dtypes.bool_)
    return result_like(x, as_contiguous(np.argwhere(array), dtypes.int64))


def masked_select(x: T, mask: T) -> T:
    """The elements where a bool mask holds, as a vector. The two broadcast."""
    if array_of(mask).dtype != dtypes.bool_:
        raise DTypeError("the mask must be a bool tensor, not {dtype}", dtype=dtype_of(mask))
    return index(*ops.broadcast_tensors([x, mask]))


def masked_scatter(x: T, mask: T, source: Tensor) -> T:
    """`x` with the first elements of `source`, in order, where the bool `mask` holds."""
    if array_of(mask).dtype != dtypes.bool_:
        raise DTypeError("the mask must be a bool tensor, not {dtype}", dtype=dtype_of(mask))
    x, mask = ops.broadcast_tensors([x, mask])
    positions = ops.flatten(ops.nonzero(ops.flatten(mask)))
    if count_of(positions) > array_of(source).size:
        raise ShapeError(
            "the mask picks {count} elements, but the source has {given}",
            count=count_of(positions),
            given=count_of(source),
        )
    return ops.put(x, positions, ops.narrow(ops.flatten(source), 0, 0, count_of(positions)))


def unravel_index(positions: T, shape: Sequence[int]) -> list[T]:
    """The coordinates, a tensor for each dimension, of positions in a flattened tensor of some shape."""
    shape = as_shape(shape)
    if min(shape, default=0) < 0 or math.prod(shape) >= 2**63:
        raise ShapeError("positions cannot count through the shape {shape}", shape=shape)
    if dtypes.category(array_of(positions).dtype) != dtypes.INTEGRAL:
        raise DTypeError("positions must be integers, not {dtype}", dtype=dtype_of(positions))
    wide = ops.cast(positions, dtypes.int64)
    return [
        ops.remainder(ops.floor_divide(wide, math.prod(shape[dim + 1 :])), size)
        for dim, size in enumerate(shape)
    ]
