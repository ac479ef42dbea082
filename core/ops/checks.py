"""Checks of arguments that many ops share."""

import contextvars
import operator
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from ..errors import ArgumentTypeError, BoundsError, DimensionError, ShapeError
from ..storage import Array, Shape

Dims: TypeAlias = int | Sequence[int] | None
"""One dimension, several, or None for all."""

_quiet = contextvars.Context()
_quiet.run(np.seterr, all="ignore")
quiet = _quiet.copy
"""`quiet().run(function, ...)` calls NumPy with no floating-point warnings, far quicker than errstate."""


def as_int(value: Any) -> int:
    """A Python or NumPy integer as an int."""
    try:
        return operator.index(value)
    except TypeError:
        raise ArgumentTypeError("expected an integer, but got {kind}", kind=type(value).__name__) from None


def as_shape(sizes: Sequence[int]) -> Shape:
    """A sequence of integers as a tuple of ints."""
    try:
        return tuple(map(operator.index, sizes))
    except TypeError:
        raise ArgumentTypeError("expected a list of integers, but got {sizes!r}", sizes=sizes) from None


def wrap_dim(dim: int, rank: int) -> int:
    """A dimension counted from the front. A 0-d tensor accepts 0 and -1."""
    if type(dim) is not int:
        dim = as_int(dim)
    bound = rank or 1
    if not -bound <= dim < bound:
        raise DimensionError("dimension {dim} is out of range for a {rank}-D tensor", dim=dim, rank=rank)
    return dim + bound if dim < 0 else dim


def wrap_dims(dims: Dims, rank: int) -> tuple[int, ...]:
    """Distinct dimensions counted from the front, in the order given. A 0-d tensor has none."""
    if dims is None:
        return tuple(range(rank))
    if type(dims) is int and 0 <= dims < rank:
        return (dims,)
    wrapped = [wrap_dim(dim, rank) for dim in dims] if isinstance(dims, Sequence) else [wrap_dim(dims, rank)]
    for dim in wrapped:
        if wrapped.count(dim) > 1:
            raise DimensionError("dimension {dim} appears more than once", dim=dim)
    return tuple(wrapped) if rank else ()


def out_of_bounds(index: int, dim: int, size: int) -> BoundsError:
    """The error for an index that its dimension does not have."""
    return BoundsError(
        "index {index} is out of range for dimension {dim} of size {size}", index=index, dim=dim, size=size
    )


def check_indices(index: Array, dim: int, size: int, lowest: int = 0) -> None:
    """Refuse an array of indices unless all are from `lowest` to `size - 1`."""
    if index.size:
        low, high = int(index.min()), int(index.max())
        if low < lowest or high >= size:
            raise out_of_bounds(low if low < lowest else high, dim, size)


def broadcast_shapes(*shapes: Shape) -> Shape:
    """The shape that tensors of these shapes broadcast to."""
    result: Shape = ()
    for shape in shapes:
        if not result:
            result = shape
        elif shape and shape != result:
            extra = len(result) - len(shape)
            pairs = list(zip((1,) * -extra + result, (1,) * extra + shape))
            if any(a != b and a != 1 and b != 1 for a, b in pairs):
                raise ShapeError("shapes {shape} and {other} do not broadcast", shape=result, other=shape)
            result = tuple([b if a == 1 else a for a, b in pairs])
    return result
