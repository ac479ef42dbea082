"""`x[key]` and `x[key] = value`, where the key is a number, a table, a LongStorage or a mask."""

from collections.abc import Sequence
from typing import Any, TypeGuard

from ...core import dtypes, ops
from ...core.errors import ArgumentError, ArgumentTypeError, DimensionError
from ...core.tensor import array_of, dtype_of, shape_of
from ...core.torch7.ops import as_element, set_element
from .._boundary import FAILURES
from ._base import Tensor, check_not_blank, is_number, place, sizes_of, unexpected, whole
from ._dialect import translate
from ._layout import assign
from ._selection import read_masked, write_masked
from ._storage import Storage, fill, read_longs
from ._views import between


def _ambiguous(bounds: slice, position: int) -> ArgumentError:
    first, last = (1 if bounds.start is None else bounds.start), (-1 if bounds.stop is None else bounds.stop)
    return ArgumentError(
        "a slice could count from 0 or from 1, so only a bare `:` is allowed. "
        "For indices {first} to {last}, both included, write x[[{before}[{first}, {last}]]]",
        first=first,
        last=last,
        before="[], " * position,
    )


def _part(x: Tensor, items: Sequence[Any]) -> Tensor:
    """The view that a table selects. It is 0-d if the table names one element."""
    sizes = sizes_of(x)
    if len(items) > len(sizes):
        check_not_blank(x)
        raise DimensionError("too many indices for a {rank}D tensor", rank=len(sizes))
    part, dropped = x, 0
    for dim, item in enumerate(items):
        if isinstance(item, slice):
            if item != slice(None):
                raise _ambiguous(item, dim)
        elif not isinstance(item, list | tuple):
            part = ops.select(part, dim - dropped, place(whole(item), sizes[dim], dim, from_end=True))
            dropped += 1
        elif len(item) > 2:
            raise ArgumentError("a range is [], [index] or [first, last]; x.index(dim, indices) picks slices")
        elif item:
            first, last = (place(whole(item[end]), sizes[dim], dim, from_end=True) + 1 for end in (0, -1))
            part = between(part, dim - dropped, first, last)
    return ops.alias(x, type(x)) if part is x else part


def _items(x: Tensor, key: Any) -> Sequence[Any]:
    if isinstance(key, list | tuple):
        return key
    if isinstance(key, Storage):
        if len(key) != len(sizes_of(x)):
            raise DimensionError("a LongStorage must hold one index for each dimension")
        return read_longs(key)
    if isinstance(key, Tensor):
        raise ArgumentTypeError(
            "a tensor subscript must be a ByteTensor mask; x.index(dim, indices) picks slices"
        )
    if is_number(key) or isinstance(key, slice):
        return (key,)
    raise unexpected(key, "a number, a list, a LongStorage or a ByteTensor")


def _position(x: Tensor, items: Sequence[Any]) -> tuple[int, ...] | None:
    """Where the element is, if the items plainly name one. This is the quick way to what `_part` finds."""
    shape = shape_of(x)
    if len(items) != len(shape):
        return None
    position = [item - 1 for item, size in zip(items, shape) if type(item) is int and 0 < item <= size]
    return tuple(position) if len(position) == len(shape) else None


def _is_mask(key: Any) -> TypeGuard[Tensor]:
    return isinstance(key, Tensor) and dtype_of(key) == dtypes.uint8


def get(x: Tensor, key: Any) -> Any:
    """`x[key]`: a view, or a number if the key names one element. A mask gives a vector of copies."""
    try:
        if type(key) is int and 0 < key <= x._array.shape[0]:
            return array_of(x).item(key - 1) if x._array.ndim == 1 else ops.select(x, 0, key - 1)
        if _is_mask(key):
            return read_masked(x, key)
        items = _items(x, key)
        if position := _position(x, items):
            return array_of(x).item(position)
        part = _part(x, items)
        return part if shape_of(part) else ops.item(part)
    except FAILURES as failure:
        raise translate("[]", failure) from None


def put(x: Tensor, key: Any, value: Any) -> None:
    """`x[key] = value`: fill with a number, or copy a tensor with as many elements."""
    try:
        if _is_mask(key):
            if not is_number(value) and not (isinstance(value, Tensor) and dtype_of(value) == dtype_of(x)):
                raise unexpected(value, "a number or a tensor of the same type")
            write_masked(x, key, as_element(value, dtype_of(x)) if is_number(value) else value)
            return
        items = _items(x, key)
        if is_number(value) and (position := _position(x, items)):
            set_element(x, position, value)
            return
        part = _part(x, items)
        if isinstance(value, Tensor) and (shape_of(part) or is_number(key)):
            assign(part, value)
        else:
            fill(part, value)
    except FAILURES as failure:
        raise translate("[]=", failure) from None
