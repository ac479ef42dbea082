"""Pickling and deep-copying. Tensors that share a storage still share one afterwards."""

from typing import Any

from . import dtypes
from .autograd.graph import grad_of, requires_grad, set_grad, set_requires_grad
from .storage import Shape, Storage, window
from .tensor import (
    Tensor,
    added_attributes,
    dtype_of,
    offset_of,
    on_storage,
    shape_of,
    storage_of,
    strides_of,
)


def reduce_tensor(x: Tensor) -> tuple[Any, ...]:
    """How to rebuild a tensor as a leaf: its graph stays behind, and its `grad` comes along."""
    layout = (dtype_of(x).name, offset_of(x), shape_of(x), strides_of(x))
    arguments = (type(x), storage_of(x), *layout, requires_grad(x), grad_of(x))
    added = added_attributes(x)
    return rebuild_tensor, arguments, (None, added) if added else None


def rebuild_tensor(
    cls: type[Tensor],
    storage: Storage,
    dtype: str,
    offset: int,
    shape: Shape,
    strides: Shape,
    tracked: bool,
    grad: Tensor | None,
) -> Tensor:
    """The inverse of `reduce_tensor`. Stored pickles name this function, so it must not move."""
    x = on_storage(cls, storage, window(storage.buffer, dtypes.named(dtype), offset, shape, strides))
    set_requires_grad(x, tracked)
    if grad is not None:
        set_grad(x, grad)
    return x
