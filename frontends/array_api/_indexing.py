"""What may stand between an array's brackets. The core has no negative steps, so those give a copy."""

from typing import Any

import numpy as np

from ...core import dtypes, ops
from ...core.checks import as_int
from ...core.errors import ArgumentError, BoundsError, DTypeError, ShapeError
from ...core.ops.exchange import index_list
from ...core.tensor import T, Tensor, dtype_of, rank_of, shape_of
from .._boundary import foreign_operand
from ._promotion import fitted

_WHOLE = slice(None)


def positions(x: T) -> T:
    """Integers of any type as the core's positions, for which bytes would be a mask."""
    if (dtype := x._array.dtype) is dtypes.int64:
        return x
    if dtype.kind not in "iu":
        raise DTypeError("expected an array of integers, not of {dtype}", dtype=dtype)
    if dtype == dtypes.uint64:
        x = ops.minimum(x, 2**63 - 1)  # out of range, where a cast would count from the end
    return ops.cast(x, dtypes.int64)


def _is_plain(items: tuple[Any, ...]) -> bool:
    """Whether the core takes this index as it is."""
    ellipses = 0
    for item in items:
        if type(item) is slice:
            if item.step is not None and not (type(item.step) is int and item.step > 0):
                return False
        elif item is ...:
            ellipses += 1
        elif type(item) is not int and item is not None:
            return False
    return ellipses < 2


def _item(cls: type[Tensor], item: Any) -> Any:
    """An item as an int, a slice, None, Ellipsis, a mask, or int64 positions that have dimensions."""
    if type(item) is int or type(item) is slice or item is None or item is ...:
        return item
    if isinstance(item, list | tuple | range):
        item = index_list(cls, list(item))
    elif isinstance(item, np.ndarray | bool | np.bool_):
        item = ops.from_data(cls, item)
    elif not isinstance(item, Tensor):
        if not hasattr(item, "__index__"):
            raise BoundsError("an array cannot be indexed by {kind}", kind=type(item).__name__)
        return as_int(item)
    elif not isinstance(item, cls):
        raise foreign_operand(item)
    dtype = dtype_of(item)
    if dtype.kind not in "biu":
        raise BoundsError("an index must hold integers or bools, not {dtype}", dtype=dtype)
    if dtype.kind == "b":
        return item
    return ops.item(item) if not rank_of(item) else positions(item)


def _axes_used(item: Any) -> int:
    if isinstance(item, Tensor) and dtype_of(item).kind == "b":
        return rank_of(item)
    return 0 if item is None or item is ... else 1


def _core_key(x: Tensor, key: tuple[Any, ...]) -> tuple[Any, list[int]]:
    """An index with positive steps, and the axes of its result, from the end, that are then backwards."""
    if len(key) == 1 and isinstance(key[0], Tensor) and 0 < rank_of(key[0]) <= rank_of(x):
        return _item(x._dialect, key[0]), []
    shape, items = shape_of(x), [_item(x._dialect, item) for item in key]
    gaps = [place for place, item in enumerate(items) if item is ...] or [len(items)]
    spare = len(shape) - sum(map(_axes_used, items))
    if len(gaps) > 1:
        raise BoundsError("an index can have only one ellipsis")
    if spare < 0:
        raise BoundsError("too many indices for a {rank}-D array", rank=len(shape))
    items[gaps[0] : gaps[0] + 1] = [_WHOLE] * spare

    # As in NumPy, ints pick together with arrays. If anything parts them, the picked axes come first.
    ranks = [1 if dtype_of(each).kind == "b" else rank_of(each) for each in items if isinstance(each, Tensor)]
    picks = [place for place, item in enumerate(items) if ranks and isinstance(item, Tensor | int)]
    are_apart = bool(picks) and picks[-1] - picks[0] >= len(picks)
    axis, later, backwards = len(shape), 0, []
    for place, item in reversed([*enumerate(items)]):
        axis -= _axes_used(item)
        if item is None or type(item) is slice:
            later += 1
        elif are_apart and type(item) is int:
            items[place] = ops.from_data(x._dialect, [item])
        elif picks and place == picks[0] and not are_apart:
            later += max(ranks)
        if type(item) is slice and item.step is not None and (step := as_int(item.step)) <= 0:
            if not step:
                raise ArgumentError("a slice's step cannot be zero")
            start, stop = (None if end is None else as_int(end) for end in (item.start, item.stop))
            taken = range(shape[axis])[start:stop:step]
            items[place] = slice(taken[-1], taken[0] + 1, -step) if taken else slice(0)
            backwards.append(-later)
    return tuple(items), backwards


def read(x: T, key: Any) -> T:
    """`x[key]`."""
    if type(key) is int or _is_plain(key := key if type(key) is tuple else (key,)):
        return ops.index(x, key)
    key, backwards = _core_key(x, key)
    try:
        part = ops.index(x, key)
    except ShapeError as error:  # a mask that does not fit is an IndexError
        raise BoundsError(error.template, **error.facts) from None
    return ops.flip(part, backwards) if backwards else part


def write(x: Tensor, key: Any, value: Any) -> None:
    """`x[key] = value`, for an array or a Python number."""
    dtype, is_array = x._array.dtype, isinstance(value, Tensor)
    if (value._array.dtype.kind == "c" if is_array else type(value) is complex) and dtype.kind != "c":
        raise DTypeError("complex numbers cannot be written to an array of {dtype}", dtype=dtype)
    if type(key) is not int and not _is_plain(key := key if type(key) is tuple else (key,)):
        key, backwards = _core_key(x, key)
        if is_array and (axes := [axis for axis in backwards if -axis <= rank_of(value)]):
            value = ops.flip(value, axes)
    ops.assign(x, key, value if is_array else fitted(value, dtype))
