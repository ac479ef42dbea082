"""What passes between layers: tensors and nested tables of them, and the buffers that hold results."""

import itertools
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from ....core import ops
from ....core.errors import ArgumentError, ShapeError
from ....core.storage import Shape
from ....core.tensor import become, count_of, dtype_of, is_contiguous, resize, shape_of, shares_storage
from ....core.torch7.passes import may_receive, received
from ....core.weak import watch
from .._base import Tensor, blank, in_lua, paired, tensor_class, unexpected
from .._types import Default

_stale: dict[int, weakref.ref[Tensor]] = {}


def is_table(value: object) -> bool:
    return isinstance(value, (list, Sequence, Mapping)) and not isinstance(value, (str, bytes))


def as_tensor(value: Any) -> Tensor:
    if not isinstance(value, Tensor):
        raise unexpected(value, "a tensor")
    return value


def _as_lua_reads(table: Any, count: int | None) -> list[Any]:
    """Lua looks only at the items that it wants. One may be nil, and the table may have other keys."""
    if not isinstance(table, Mapping):
        return list(table) if count is None else [*table, *[None] * count][:count]
    if count is None:
        count = next(at for at in itertools.count() if table.get(at + 1) is None)
    return [table.get(at + 1) for at in range(count)]


def as_list(value: Any, count: int | None = None) -> list[Any]:
    """The items of a table that has to be a sequence, and perhaps to have `count` of them."""
    if type(value) is list and count in (None, len(value)):
        return list(value)
    if in_lua.get() and is_table(value):
        return _as_lua_reads(value, count)
    if not is_table(value) or (isinstance(value, Mapping) and len(value)):
        raise unexpected(value, "a list")
    if count is not None and len(value) != count:
        raise ArgumentError("expected a list of {count}, got one of {given}", count=count, given=len(value))
    return list(value)


def one_each(value: Any, count: int) -> list[Any]:
    """An item for each of `count` children: from a list, or the rows of a tensor."""
    is_counted = isinstance(value, Tensor) or (is_table(value) and not isinstance(value, Mapping))
    return as_list(list(value)[:count] if is_counted else value, count)


def entries(table: Any) -> Iterator[tuple[Any, Any]]:
    return iter(table.items()) if isinstance(table, Mapping) else enumerate(table)


def item_at(table: Any, key: Any) -> Any:
    """A table's item, or None if it has none or is no table."""
    if type(table) is list and type(key) is int:
        return table[key] if key < len(table) else None
    if not isinstance(table, list) and isinstance(table, Mapping):
        return table.get(key)
    return table[key] if is_table(table) and isinstance(key, int) and key < len(table) else None


def mapped(function: Callable[..., Any], value: Any, *others: Any) -> Any:
    """A table like `value` of `function` of each leaf, and of what the others hold in its place."""
    if isinstance(value, Tensor) or not is_table(value):
        return function(value, *others)
    if type(value) is list:
        return [mapped(function, x, *[item_at(each, at) for each in others]) for at, x in enumerate(value)]
    results = {
        key: mapped(function, item, *[item_at(other, key) for other in others])
        for key, item in entries(value)
    }
    return results if isinstance(value, Mapping) else list(results.values())


def leaves(value: Any) -> list[Any]:
    if isinstance(value, Tensor) or not is_table(value):
        return [value]
    items = value if type(value) is list else [item for _, item in entries(value)]
    return [leaf for item in items for leaf in ((item,) if isinstance(item, Tensor) else leaves(item))]


def refilled(table: Any, items: Iterator[Any]) -> Any:
    """A table like this one, with the next items for its leaves."""
    if type(table) is list:
        return [next(items) if isinstance(item, Tensor) else refilled(item, items) for item in table]
    return mapped(lambda _: next(items), table)


def new_tensor(*sizes: int) -> Tensor:
    """Zeros of the default type. With no sizes, the tensor with no dimension."""
    if sizes and min(sizes) < 1:
        raise ShapeError("sizes must be positive, not {shape}", shape=sizes)
    return ops.zeros(tensor_class(), sizes, Default.dtype) if sizes else blank(Default.dtype)


def mark_stale(buffer: Any) -> None:
    """Never write to this buffer. In a file, layers may share theirs in ways that only suited one input."""
    if isinstance(buffer, Tensor):
        _stale[id(buffer)] = watch(buffer, _stale)


def is_stale(buffer: Any) -> bool:
    return id(buffer) in _stale


def _fits(buffer: Any, value: Tensor) -> bool:
    return isinstance(buffer, Tensor) and dtype_of(buffer) == dtype_of(value) and id(buffer) not in _stale


def spare(buffer: Any, shape: Shape, *sources: Tensor) -> Any:
    """The buffer, if a result of this shape can be computed straight into it from the sources; else None."""
    is_usable = isinstance(buffer, Tensor) and not (_stale and id(buffer) in _stale)
    return buffer if is_usable and may_receive(buffer, shape, sources) else None


def shared(value: Tensor, buffer: Any) -> Tensor:
    """The buffer, made a view of `value`. One that is stale or of another type is replaced."""
    if not _fits(buffer, value):
        return ops.detach(value)
    become(buffer, value if value._node is None else ops.detach(value))
    return buffer


def stored(value: Tensor, buffer: Any) -> Tensor:
    """The buffer, holding a copy of `value`."""
    if spare(buffer, as_tensor(value)._array.shape, value) is not None:
        return ops.copy(buffer, value)
    if not _fits(buffer, value) or not is_contiguous(buffer):
        return shared(ops.clone(value), buffer)
    return ops.copy(resize(buffer, shape_of(value)), value)


def taken(value: Tensor, buffer: Any) -> Tensor:
    """`stored`, for a new result: an empty buffer takes over its memory, unless something else has that."""
    if value is buffer:
        return buffer
    if isinstance(buffer, Tensor) and not (_stale and id(buffer) in _stale) and received(buffer, value):
        return buffer
    is_empty = not _fits(buffer, value) or not count_of(buffer)
    return shared(value, buffer) if is_empty and value._storage is None else stored(value, buffer)


def sized(model: Tensor, buffer: Any, *others: Tensor) -> Tensor:
    """The buffer, with the model's type and shape and any values. It overlaps neither that nor the others."""
    if spare(buffer, shape_of(model), model, *others) is not None:
        return buffer
    zeros = ops.zeros_like(model)
    is_in_use = isinstance(buffer, Tensor) and any(shares_storage(buffer, x) for x in (model, *others))
    return shared(zeros, None) if is_in_use else taken(zeros, buffer)


def zeroed(value: Any, buffer: Any) -> Any:
    """The buffer, as zeros in the layout of a tensor or a table."""
    return mapped(lambda x, old: ops.fill(sized(x, old), 0) if isinstance(x, Tensor) else 0, value, buffer)


def add_to(total: Any, value: Any, scale: float = 1) -> None:
    """Add a tensor or a table to one of the same layout, in place."""

    if not isinstance(total, Tensor):
        for key, item in entries(total) if is_table(total) else ():
            add_to(item, item_at(value, key), scale)
    elif scale == 1:
        ops.add(total, paired(total, as_tensor(value)), total)
    else:
        ops.add_scaled(total, paired(total, as_tensor(value)), scale, total)


def summed(terms: Iterator[Any], buffer: Any) -> Any:
    """The buffer, holding the sum of the terms that are not None. Each is read before the next is made."""
    total = None
    for term in terms:
        if total is not None and term is not None:
            add_to(total, term)
        elif term is not None:
            total = mapped(lambda x, old: stored(x, old) if isinstance(x, Tensor) else x, term, buffer)
    return total


def emptied(value: Any) -> Any:
    """What `clearState` leaves in place of a value that may belong to another layer."""
    return blank(dtype_of(value)) if isinstance(value, Tensor) else [] if is_table(value) else None
