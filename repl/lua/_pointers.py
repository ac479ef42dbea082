"""The addresses of objects and of their elements, for `torch.pointer` and LuaJIT's `ffi`."""

from typing import Any

from ...core.tensor import array_of, begin_write, count_of, dtype_of, is_contiguous
from ...frontends import lua_style as torch
from ...frontends.lua_style.internal import as_vector, core_storage


def pointer(value: Any) -> int:
    """A number that is the same for all the handles on one object."""
    return id(core_storage(value) if isinstance(value, torch.Storage) else value)


def address(value: Any) -> int:
    """Where the first element of a tensor or a storage is."""
    return array_of(as_vector(value) if isinstance(value, torch.Storage) else value).ctypes.data


def flat_memory(x: Any, *others: Any) -> tuple[Any, ...] | None:
    """For a loop that writes to `x`: what keeps the memory alive, the count of elements, and each address.

    None unless all are contiguous tensors of one type and count.
    """
    if not all(
        isinstance(each, torch.Tensor)
        and is_contiguous(each)
        and (count_of(each), dtype_of(each)) == (count_of(x), dtype_of(x))
        for each in (x, *others)
    ):
        return None
    arrays = [begin_write(x), *map(array_of, others)]
    return arrays, count_of(x), *(array.ctypes.data for array in arrays)


FUNCTIONS = {each.__name__: each for each in (pointer, address, flat_memory)}
