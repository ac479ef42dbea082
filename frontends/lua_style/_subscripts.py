"""`x[key]` and `x[key] = value`, where the key is a number, a table, a LongStorage or a mask."""

from collections.abc import Sequence
from typing import Any, TypeGuard

import numpy as np

from ...core import dtypes, ops
from ...core.errors import ArgumentError, ArgumentTypeError, DimensionError
from ...core.ops.exchange import index_list
from ...core.tensor import array_of, dtype_of
from ...core.torch7.ops import as_element, set_element
from .._boundary import FAILURES
from ._base import Tensor, check_not_blank, is_number, or_blank, place, sizes_of, span_of, unexpected, whole
from ._dialect import translate
from ._kinds import mask_from
from ._layout import assign
from ._selection import read_masked, write_masked
from ._storage import Storage, fill, read_longs


def _ambiguous(bounds: slice, position: int) -> ArgumentError:
    first, last = (1 if bounds.start is None else bounds.start), (-1 if bounds.stop is None else bounds.stop)
    return ArgumentError(
        "a slice could count from 0 or from 1, so only a bare `:` is allowed. "
        "For indices {first} to {last}, both included, write x[[{before}[{first}, {last}]]]",
        first=first,
        last=last,
        before="[], " * position,
    )


def _where(x: Tensor, items: Sequence[Any]) -> tuple[tuple[Any, ...], bool]:
    """The core's subscript for a table, and whether it names one element."""
    sizes = x._array.shape if x._array.size else ()
    if len(items) > len(sizes):
        check_not_blank(x)
        raise DimensionError("too many indices for a {rank}D tensor", rank=len(sizes))
    where, unnamed = (), len(sizes) or 1
    for item in items:
        dim = len(where)
        if type(item) is int and 0 < item <= sizes[dim]:
            where += (item - 1,)
            unnamed -= 1
        elif isinstance(item, (list, tuple)):
            where += (span_of(item, sizes[dim], dim),)
        elif not isinstance(item, slice):
            where, unnamed = (*where, place(whole(item), sizes[dim], dim, from_end=True)), unnamed - 1
        elif item == slice(None):
            where += (item,)
        else:
            raise _ambiguous(item, dim)
    return where, not unnamed


def _items(x: Tensor, key: Any) -> Sequence[Any]:
    if isinstance(key, (list, tuple)):
        return key
    if type(key) is int:
        return (key,)
    if isinstance(key, Storage):
        if len(key) != len(sizes_of(x)):
            raise DimensionError("a LongStorage must hold one index for each dimension")
        return read_longs(key)
    if isinstance(key, Tensor | np.ndarray):
        raise ArgumentTypeError(
            "a tensor subscript must be a ByteTensor mask; x.index(dim, indices) picks slices"
        )
    if is_number(key) or isinstance(key, slice):
        return (key,)
    raise unexpected(key, "a number, a list, a LongStorage or a ByteTensor")


def _is_mask(key: Any) -> TypeGuard[Tensor]:
    return isinstance(key, Tensor) and dtype_of(key) == dtypes.uint8


def _is_bool_array(key: Any) -> TypeGuard[np.ndarray]:
    return isinstance(key, np.ndarray) and key.dtype == dtypes.bool_


def _is_numpys(key: Any) -> bool:
    """Whether a key is `array, ...`, by which scikit-learn picks rows. Being NumPy's, it counts from 0."""
    return type(key) is tuple and len(key) == 2 and isinstance(key[0], np.ndarray)


def get(x: Tensor, key: Any) -> Any:
    """`x[key]`: a view, or a number if the key names one element. A mask gives a vector of copies."""
    try:
        array = array_of(x)
        if type(key) is int and 0 < key <= len(array):
            return array.item(key - 1) if array.ndim == 1 else ops.select(x, 0, key - 1)
        if type(key) is not list and type(key) is not tuple:
            if _is_mask(key):
                return read_masked(x, key)
            if _is_bool_array(key):
                return read_masked(x, mask_from(key))
            key = _items(x, key)
        elif key and key[-1] is ... and _is_numpys(key):
            return or_blank(ops.index(x, index_list(Tensor, np.atleast_1d(key[0]))))
        where, is_element = _where(x, key)
        return array.item(where) if is_element else ops.sliced(x, (*where, ...))
    except FAILURES as failure:
        raise translate("[]", failure) from None


def put(x: Tensor, key: Any, value: Any) -> None:
    """`x[key] = value`: fill with a number, or copy a tensor with as many elements."""
    try:
        if type(key) is int and type(value) in (int, float) and x._array.ndim == 1 <= key <= x._array.size:
            return set_element(x, (key - 1,), value)
        if type(key) not in (int, list, tuple) and _is_mask(
            key := mask_from(key) if _is_bool_array(key) else key
        ):
            if not is_number(value) and not (isinstance(value, Tensor) and dtype_of(value) == dtype_of(x)):
                raise unexpected(value, "a number or a tensor of the same type")
            write_masked(x, key, as_element(value, dtype_of(x)) if is_number(value) else value)
            return
        where, is_element = _where(x, _items(x, key))
        if is_element and is_number(value):
            return set_element(x, where, value)
        part = ops.sliced(x, (*where, ...))
        if isinstance(value, Tensor) and (part._array.ndim or is_number(key)):
            assign(part, value)
        else:
            fill(part, value)
    except FAILURES as failure:
        raise translate("[]=", failure) from None
