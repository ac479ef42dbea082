"""PyTorch's `x[key]` and `x[key] = value`, and picking by a mask."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record, tracked
from ...checks import as_shape, broadcast_shapes, check_indices, out_of_bounds, quiet
from ...dtypes import Number
from ...errors import ArgumentTypeError, DimensionError, DTypeError, ShapeError
from ...kernels.gathering import Way, coordinates, picked_shape
from ...kernels.overlaps import may_overlap
from ...kernels.pointwise import as_contiguous, copied
from ...storage import MAX_RANK, Array, Shape, check_fits
from ...tensor import T, Tensor, array_of, begin_write, count_of, dtype_of, layout_of, result_like, shape_of
from ..aliasing import view_of
from ..precision import rounds_once
from ..regions import Patch
from ..shape.views import checked_slice, select, sliced
from .gathering import FLAT
from .picking import as_source, picked, written

_WHOLE = slice(None)
_BOUNDS = frozenset({int, type(None)})
_WAYS = [Way(dim, wraps=True) for dim in range(MAX_RANK)]
_Picks = tuple[Any, ...]  # for each dimension, an array of positions or the whole slice
_Chosen = list[tuple[int, int, Array]]  # each array in a key, after its dimension in the view and the tensor


def _basic_view(x: T, key: Any) -> T | None:
    """The view for a sound key of plain ints, slices, None and Ellipsis. NumPy checks it quickly."""
    where, has_ellipsis = key if type(key) is tuple else (key,), False
    for item in where:
        if type(item) is slice:
            if type(item.start) not in _BOUNDS or type(item.stop) not in _BOUNDS:
                return None
            if item.step is not None and not (type(item.step) is int and 0 < item.step < 2**40):
                return None
        elif item is ...:
            has_ellipsis = True
        elif type(item) not in _BOUNDS:
            return None
    array, where = array_of(x), where if has_ellipsis else (*where, ...)
    try:
        return view_of(x, array[where], "slice", Patch, (array.shape, where))
    except (IndexError, OverflowError, ValueError):
        return None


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
    return array if array.ndim else position_in(item)


def position_in(index: Tensor) -> int:
    """The number that a 0-d index stands for. The ONNX exporter watches for this reading of a value."""
    return int(index._array)


def _dimensions_used(item: Any) -> int:
    if isinstance(item, np.ndarray) and item.dtype == np.bool_:
        return item.ndim
    return 0 if item is None or item is ... else 1


def _split(x: T, key: Any) -> tuple[T, _Chosen]:
    """The view for a key's basic items, and the arrays that then pick from that view."""
    shape = array_of(x).shape
    items = [_normalised(item) for item in (key if isinstance(key, tuple) else (key,))]
    unused = len(shape) - sum(map(_dimensions_used, items))
    if unused < 0:
        raise DimensionError("too many indices for a {rank}-D tensor", rank=len(shape))
    basic: list[Any] = []
    chosen: _Chosen = []
    dim = dropped = 0
    for item in items:
        if item is ...:
            basic, dim, unused = basic + [_WHOLE] * unused, dim + unused, 0
        elif type(item) is int:
            if not -shape[dim] <= item < shape[dim]:
                raise out_of_bounds(item, dim, shape[dim])
            basic.append(item)
            dim, dropped = dim + 1, dropped + 1
        elif type(item) is not np.ndarray:
            basic.append(item)
            dim += item is not None
        else:
            used = _dimensions_used(item)
            if item.dtype.kind == "b" and item.shape != shape[dim : dim + used]:
                raise ShapeError(
                    "a mask of shape {mask} does not fit shape {shape} at dimension {dim}",
                    mask=item.shape,
                    shape=shape,
                    dim=dim,
                )
            chosen.append((len(basic) - dropped, dim, item if used else item[None]))
            basic += [_WHOLE] * used or [None]
            dim += used
    if (rank := len(basic) - dropped + unused) > MAX_RANK:
        raise ShapeError(f"a tensor has at most {MAX_RANK} dimensions, not {{rank}}", rank=rank)
    return x if chosen and basic.count(_WHOLE) == len(basic) else sliced(x, (*basic, ...)), chosen


def _along_one(view: T, chosen: _Chosen, is_kept: bool) -> tuple[T, Tensor, Way] | None:
    """A key's only array as positions along one dimension, for the kernel. The tape may keep them."""
    if len(chosen) > 1 or may_overlap((layout := layout_of(view)).shape, layout.strides):
        return None
    dim, given_dim, array = chosen[0]
    if array.dtype.kind != "b":
        if dim != given_dim:  # the error names the key's dimension
            check_indices(array, given_dim, layout.shape[dim], -layout.shape[dim])
        return view, result_like(view, copied(array) if is_kept else as_contiguous(array)), _WAYS[dim]
    if array.ndim > 1 and not layout.is_contiguous:
        return None
    merged = ops.flatten(view, dim, dim + array.ndim - 1) if array.ndim > 1 else view
    return merged, _holding(view, array), _WAYS[dim]


def _holding(x: T, mask: Array) -> T:
    """The positions in a flattened mask at which it holds."""
    return result_like(x, mask.ravel().nonzero()[0])


def _picks(shape: Shape, chosen: _Chosen) -> _Picks:
    picks: list[Any] = [_WHOLE] * len(shape)
    for dim, given_dim, array in chosen:
        if array.dtype.kind == "b":
            picks[dim : dim + array.ndim] = array.nonzero()
        else:
            picks[dim] = copied(array, dtypes.int64)
            check_indices(picks[dim], given_dim, shape[dim], -shape[dim])
    return tuple(picks)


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
    check_fits(_picked_shape(array.shape, picks), array.dtype)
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


def _is_leading_index(x: Tensor, key: Tensor) -> bool:
    """Whether a key is positions in the first dimension, the commonest that picks."""
    return (positions := layout_of(key)).dtype is dtypes.int64 and positions.ndim > 0 < layout_of(x).ndim


def _is_whole_mask(x: Tensor, key: Tensor) -> bool:
    """Whether a key is a bool for each element of a contiguous tensor."""
    mask, own = layout_of(key), layout_of(x)
    return mask.dtype is dtypes.bool_ and mask.shape == own.shape and own.is_contiguous and own.ndim > 0


def index(x: T, key: Any) -> T:
    """`x[key]`."""
    if type(key) is int:
        return select(x, 0, key)
    if isinstance(key, Tensor):
        if _is_leading_index(x, key):
            return picked(x, ops.clone(key) if x._node else key, _WAYS[0])
        if _is_whole_mask(x, key):
            return picked(x, _holding(x, key._array), FLAT)
    elif (view := _basic_view(x, key)) is not None:
        return view
    view, chosen = _split(x, key)
    if not chosen:
        return view
    single = _along_one(view, chosen, view._node is not None)
    return picked(*single) if single else _take(view, _picks(shape_of(view), chosen))


def _value_for(shape: Shape, x: Tensor, value: Tensor | Number) -> Tensor:
    """A value in `x`'s dtype that broadcasts to `shape`, once any extra leading 1s are dropped."""
    if not isinstance(value, Tensor):
        return as_source(x, value)
    given = array_of(value).shape
    if given == shape:
        return ops.cast(value, dtype_of(x))
    extra = len(given) - len(shape)
    if extra > 0 and set(given[:extra]) == {1}:
        value = ops.reshape(value, given[extra:])
    own = shape_of(value)
    if len(own) > len(shape) or any(size not in (1, wanted) for size, wanted in zip(own[::-1], shape[::-1])):
        raise ShapeError("shape {given} cannot be written to shape {shape}", given=given, shape=shape)
    return ops.cast(value, dtype_of(x))


def _assign_along(x: Tensor, positions: Tensor, way: Way, value: Tensor | Number, accumulate: bool) -> None:
    values = _value_for(picked_shape(layout_of(x), layout_of(positions), way), x, value)
    result = written(x, positions, values, way, "sum" if accumulate else "set", not tracked(x, values))
    if result is not x:
        ops.copy(x, result)


def assign(x: T, key: Any, value: Tensor | Number, accumulate: bool = False) -> T:
    """`x[key] = value`, or with `accumulate`, add to it so that repeated positions add up. Returns `x`."""
    key = key[0] if type(key) is tuple and len(key) == 1 and isinstance(key[0], Tensor) else key
    if isinstance(key, Tensor):
        if _is_leading_index(x, key) and x._array.flags.c_contiguous:
            _assign_along(x, ops.clone(key), _WAYS[0], value, accumulate)
            return x
        if _is_whole_mask(x, key):
            if not (accumulate or isinstance(value, Tensor)):
                ops.masked_fill(x, ops.clone(key) if x._node else key, value, x)
            else:
                _assign_along(x, _holding(x, key._array), FLAT, value, accumulate)
            return x
    view = x if key is ... else _basic_view(x, key)
    view, chosen = _split(x, key) if view is None else (view, [])
    if not chosen:
        if accumulate:
            ops.add(view, _value_for(shape_of(view), x, value), view)
        elif not isinstance(value, Tensor):
            ops.fill(view, value)
        else:
            values = _value_for(view._array.shape, x, value)
            (ops.copy if values._array.ndim else ops.fill)(view, values)
        return x
    (dim, _, first), array = chosen[0], view._array
    is_masking = len(chosen) == 1 and first.dtype.kind == "b" and first.shape == array.shape[dim:]
    if is_masking and not (accumulate or isinstance(value, Tensor)) and array.flags.c_contiguous:
        mask = result_like(x, copied(first))
        ops.masked_fill(view, mask, value, view)
    elif single := _along_one(view, chosen, is_kept=True):
        _assign_along(*single, value, accumulate)
    else:
        picks = _picks(array.shape, chosen)
        values = _value_for(_picked_shape(array.shape, picks), x, value)
        if tracked(view, values) or (accumulate and dtypes.is_half(array.dtype)):
            ops.copy(view, _put(view, picks, values, accumulate))
        else:
            source = values._array
            _write(
                begin_write(view),
                picks,
                source.copy() if np.may_share_memory(source, array) else source,
                accumulate,
            )
    return x


def nonzero(x: T) -> T:
    """The int64 coordinates of each nonzero element, one row each."""
    return result_like(x, coordinates(array_of(x)))


def _masked(x: T, mask: T) -> tuple[T, T]:
    """A tensor broadcast with a bool mask, and the flat positions at which that holds."""
    if array_of(mask).dtype != dtypes.bool_:
        raise DTypeError("the mask must be a bool tensor, not {dtype}", dtype=dtype_of(mask))
    if array_of(x).shape != mask._array.shape:
        x, mask = ops.broadcast_tensors([x, mask])
    check_fits(mask._array.shape, dtypes.bool_)
    return x, _holding(x, mask._array)


def masked_select(x: T, mask: T) -> T:
    """The elements where a bool mask holds, as a vector. The two broadcast."""
    return picked(*_masked(x, mask), FLAT)


def masked_scatter(x: T, mask: T, source: Tensor) -> T:
    """`x` with the first elements of `source`, in order, where the bool `mask` holds."""
    x, positions = _masked(x, mask)
    count = count_of(positions)
    if count > array_of(source).size:
        raise ShapeError(
            "the mask picks {count} elements, but the source has {given}", count=count, given=count_of(source)
        )
    return written(x, positions, sliced(ops.flatten(source), (slice(count), ...)), FLAT)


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
