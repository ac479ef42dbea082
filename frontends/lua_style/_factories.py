"""Filling a tensor, and building one from sizes, ranges or the elements of others."""

from __future__ import annotations

from typing import Any, overload

from ...core import ops
from ...core.dtypes import DType
from ...core.errors import ArgumentError, DimensionError, ShapeError
from ...core.storage import MAX_RANK
from ...core.tensor import count_of, dtype_of, resize, shape_of
from ...core.torch7 import ops as torch7
from ._base import (
    Tensor,
    blank,
    check_not_blank,
    check_rank,
    or_blank,
    shape_for,
    store,
    tensor_class,
    unexpected,
)
from ._forms import in_place, like, overloaded, plain, with_result
from ._kinds import Real, Size, Table, Wide, ints
from ._types import ALL, FLOATING, tensor_name

__all__ = [
    "cat", "diag", "eye", "fill", "linspace", "logspace", "ones", "range", "repeatTensor", "reshape", "tril",
    "triu", "zero", "zeros",
]  # fmt: skip


@plain()
def fill(x: Tensor, value: Real) -> Tensor:
    """Set every element to `value`."""
    return ops.fill(x, value)


@plain()
def zero(x: Tensor) -> Tensor:
    """Set every element to 0."""
    return ops.fill(x, 0)


@overload
def zeros(*sizes: Size) -> Tensor: ...
@overload
def zeros(res: Tensor, *sizes: Size) -> Tensor: ...
@overloaded()
def zeros(dtype: DType, res: Tensor | None = None, *sizes: int) -> Tensor:
    """A tensor of zeros."""
    shape = shape_for(sizes)
    return ops.zeros(tensor_class(), shape, dtype) if res is None else ops.fill(resize(res, shape), 0)


@like(zeros)
def ones(dtype: DType, res: Tensor | None = None, *sizes: int) -> Tensor:
    """A tensor of ones."""
    shape = shape_for(sizes)
    return ops.ones(tensor_class(), shape, dtype) if res is None else ops.fill(resize(res, shape), 1)


@overload
def eye(rows: int, columns: int = 0) -> Tensor: ...
@overload
def eye(res: Tensor, rows: int, columns: int = 0) -> Tensor: ...
@overloaded()
def eye(rows: int, dtype: DType, columns: int = 0) -> Tensor:
    """A matrix with ones on its diagonal. It is square unless `columns` is given."""
    if rows < 1:
        raise ArgumentError("the number of rows must be at least 1, not {rows}", rows=rows)
    return ops.eye(tensor_class(), rows, columns if columns > 0 else rows, dtype)


def _sequence(res: Tensor | None, values: Tensor) -> Tensor:
    """A result that already has the right number of elements keeps its sizes."""
    if res is None:
        return values
    return store(res, ops.view(values, shape_of(res)) if count_of(res) == count_of(values) else values)


@overload
def range(first: Wide, last: Wide, step: Wide = 1) -> Tensor: ...
@overload
def range(res: Tensor, first: Wide, last: Wide, step: Wide = 1) -> Tensor: ...
@overloaded()
def range(first: Wide, last: Wide, dtype: DType, step: Wide = 1, res: Tensor | None = None) -> Tensor:
    """`first`, `first + step` and so on, up to and including `last`."""
    return _sequence(res, torch7.inclusive_range(tensor_class(), first, last, step, dtype))


@overload
def linspace(first: Real, last: Real, count: int = 100) -> Tensor: ...
@overload
def linspace(res: Tensor, first: Real, last: Real, count: int = 100) -> Tensor: ...
@overloaded(FLOATING)
def linspace(first: Real, last: Real, dtype: DType, count: int = 100, res: Tensor | None = None) -> Tensor:
    """`count` evenly spaced values from `first` to `last`; 100 by default."""
    return _sequence(res, torch7.linspace(tensor_class(), first, last, count, dtype))


@like(linspace, FLOATING)
def logspace(first: Real, last: Real, dtype: DType, count: int = 100, res: Tensor | None = None) -> Tensor:
    """10 raised to each value of `linspace`."""
    return _sequence(res, ops.pow(10.0, torch7.linspace(tensor_class(), first, last, count, dtype)))


@with_result()
def reshape(x: Tensor, *sizes: Size) -> Tensor:
    """A copy in other sizes."""
    return ops.view(ops.clone(x), shape_for(sizes))


@with_result(ALL)
def repeatTensor(x: Tensor, *counts: Size) -> Tensor:
    """A copy tiled `counts[i]` times along each dimension. Extra counts add dimensions in front."""
    check_not_blank(x)
    return or_blank(ops.repeat(x, ints(counts)))


@with_result()
def diag(x: Tensor, k: int = 0) -> Tensor:
    """A matrix with a vector on diagonal `k`, or diagonal `k` of a matrix. Diagonal 0 is the main one."""
    check_rank(x, 1, 2)
    return or_blank(ops.diag(x, k))


@with_result()
def tril(x: Tensor, k: int = 0) -> Tensor:
    """A matrix with zeros above diagonal `k`."""
    check_rank(x, 2)
    return ops.tril(x, k)


@with_result()
def triu(x: Tensor, k: int = 0) -> Tensor:
    """A matrix with zeros below diagonal `k`."""
    check_rank(x, 2)
    return ops.triu(x, k)


@overload
def cat(x: Tensor, y: Tensor, dim: int = -1) -> Tensor: ...
@overload
def cat(res: Tensor, x: Tensor, y: Tensor, dim: int = -1) -> Tensor: ...
@overload
def cat(tensors: Table, dim: int = -1) -> Tensor: ...
@overload
def cat(res: Tensor, tensors: Table, dim: int = -1) -> Tensor: ...
@overloaded()
def cat(x: Any = None, y: Any = None, tensors: Table = (), dim: int = -1, res: Any = None) -> Tensor:
    """Tensors joined along `dim`, by default the last. A dimension that a tensor lacks has size 1."""
    tensors = tensors if y is None else (x, y)
    if not tensors:
        raise ShapeError("expected at least one tensor")
    model = tensors[0] if res is None else res
    parts, rank = [], dim
    for each in tensors:
        if not isinstance(each, Tensor) or each._array.dtype != model._array.dtype:
            raise unexpected(
                each, f"a {tensor_name(dtype_of(model))}" if isinstance(model, Tensor) else "a tensor"
            )
        if each._array.size:
            parts.append(each)
            if each._array.ndim > rank:
                rank = each._array.ndim
    if dim != -1 and not 1 <= dim <= MAX_RANK:
        raise DimensionError("invalid dimension {given}; dimensions start at 1", given=dim)
    if not parts:
        return blank(dtype_of(model)) if res is None else res
    for at, each in enumerate(parts):
        if each._array.ndim < rank:
            parts[at] = ops.reshape(each, (*shape_of(each), *[1] * rank)[:rank])
    joined = ops.cat(parts, rank - 1 if dim == -1 else dim - 1)
    return joined if res is None else store(res, joined)


class Methods:
    __slots__ = ()

    fill = fill
    zero = zero
    reshape = reshape
    repeatTensor = repeatTensor
    diag = diag
    tril = tril
    triu = triu
    cat = cat
    zeros = in_place(zeros)
    ones = in_place(ones)
    eye = in_place(eye)
    range = in_place(range)
    linspace = in_place(linspace)
    logspace = in_place(logspace)
