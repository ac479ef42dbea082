"""Copying, casting and flattening a network's tensors, while those that share memory go on sharing it."""

from collections.abc import Collection, Sequence
from typing import Any

from ....core import dtypes, ops
from ....core import storage as core
from ....core.dtypes import DType
from ....core.errors import ArgumentError, DTypeError
from ....core.tensor import count_of, dtype_of, offset_of, set_storage, shape_of, storage_of, strides_of
from .._base import Tensor, blank, converted
from .._classes import Object, blank_like
from .._storage import Storage, as_vector, wrapped
from ._buffers import is_stale, mark_stale, new_tensor


def _whole(x: Tensor) -> Tensor:
    return as_vector(wrapped(storage_of(x)))


def _placed(target: Tensor, x: Tensor, storage: core.Storage, offset: int) -> Tensor:
    return set_storage(target, storage, offset, shape_of(x), strides_of(x))


def _blank_for(x: Tensor, dtype: DType) -> Tensor:
    copy = blank(dtype)
    if is_stale(x):
        mark_stale(copy)
    return copy


def duplicate(root: Any, shared: Collection[str] = ()) -> Any:
    """A deep copy, made without recursion. Tensors in the `shared` fields stay on their memory."""
    copies: dict[int, Any] = {}
    unfilled: list[tuple[Any, Any]] = []

    def copy_of(value: Any) -> Any:
        if id(value) in copies:
            return copies[id(value)]
        if isinstance(value, core.Storage):
            copy = storage_of(ops.clone(as_vector(wrapped(value))))
        elif isinstance(value, Storage):
            copy = wrapped(copy_of(value._core))
        elif isinstance(value, Tensor):
            copy = _blank_for(value, dtype_of(value))
            if count_of(value):
                _placed(copy, value, copy_of(storage_of(value)), offset_of(value))
        elif isinstance(value, Object | list | dict):
            copy = blank_like(value) if isinstance(value, Object) else type(value)()
            unfilled.append((value, copy))
        else:
            return tuple(map(copy_of, value)) if type(value) is tuple else value
        copies[id(value)] = copy
        return copy

    result = copy_of(root)
    while unfilled:
        value, copy = unfilled.pop()
        if isinstance(value, list):
            copy.extend(map(copy_of, value))
        elif isinstance(value, dict):
            copy.update((copy_of(key), copy_of(item)) for key, item in value.items())
        else:
            for name, field in vars(value).items():
                is_shared = name in shared and isinstance(field, Tensor)
                vars(copy)[name] = ops.detach(field) if is_shared else copy_of(field)
    return result


def cast(x: Tensor, dtype: DType, cache: Any) -> Tensor:
    """`x` in another type. `cache` holds each original beside its copy, so that no id is used twice."""
    if dtype_of(x) == dtype:
        return x
    own, key = (f"{dtype.char}{id(each)}" for each in (x, storage_of(x)))
    if own not in cache:
        copy = _blank_for(x, dtype)
        if count_of(x):
            if key not in cache:
                cache[key] = [_whole(x), converted(_whole(x), dtype)]
            _placed(copy, x, storage_of(cache[key][1]), offset_of(x))
        cache[own] = [x, copy]
    return cache[own][1]


def _in_use(views: Sequence[Tensor]) -> tuple[Tensor, list[int]]:
    """The elements of one storage that some views reach, and where each view starts among them."""
    whole = _whole(views[0])
    used = ops.zeros(Tensor, shape_of(whole), dtypes.bool_)
    for x in views:
        ops.fill(ops.as_strided(used, shape_of(x), strides_of(x), offset_of(x)), True)
    if ops.item(ops.all(used)):
        return whole, [offset_of(x) for x in views]
    for x in views:
        if not ops.item(ops.all(ops.narrow(used, 0, offset_of(x), core.span(shape_of(x), strides_of(x))))):
            raise ArgumentError("cannot gather tensors that are not compact")
    starts = [ops.item(ops.sum(ops.narrow(used, 0, 0, offset_of(x)))) for x in views]
    return ops.masked_select(whole, used), starts


def flattened(tensors: Sequence[Tensor]) -> Tensor:
    """One vector with the elements of all the tensors, which become views of it."""
    if len({dtype_of(x) for x in tensors}) > 1:
        raise DTypeError("the parameters are of several types; cast the network with float() or double()")
    by_storage: dict[int, list[Tensor]] = {}
    for x in filter(count_of, tensors):
        by_storage.setdefault(id(storage_of(x)), []).append(x)
    parts, places, length = [], [], 0
    for views in by_storage.values():
        part, starts = _in_use(views)
        parts.append(part)
        places += [(x, length + start) for x, start in zip(views, starts)]
        length += count_of(part)
    flat = ops.cat(parts) if parts else new_tensor()
    for x, offset in places:
        _placed(x, x, storage_of(flat), offset)
    return flat
