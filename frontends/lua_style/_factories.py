"""Filling a tensor, and building one from sizes, ranges or the elements of others."""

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
from ._forms import forms
from ._kinds import Real, Sizes, Table, Wide
from ._types import ALL, FLOATING, tensor_name


@forms()
def fill(x: Tensor, value: Real) -> Tensor:
    """Set every element to `value`."""
    return ops.fill(x, value)


@forms()
def zero(x: Tensor) -> Tensor:
    """Set every element to 0."""
    return ops.fill(x, 0)


@forms("[res] sizes")
def zeros(sizes: Sizes, dtype: DType, res: Tensor | None = None) -> Tensor:
    """A tensor of zeros."""
    shape = shape_for(sizes)
    return ops.zeros(tensor_class(), shape, dtype) if res is None else ops.fill(resize(res, shape), 0)


@forms("[res] sizes")
def ones(sizes: Sizes, dtype: DType, res: Tensor | None = None) -> Tensor:
    """A tensor of ones."""
    shape = shape_for(sizes)
    return ops.ones(tensor_class(), shape, dtype) if res is None else ops.fill(resize(res, shape), 1)


@forms("[res] rows [columns]")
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


@forms("[res] first last [step]")
def range(first: Wide, last: Wide, dtype: DType, step: Wide = 1, res: Tensor | None = None) -> Tensor:
    """`first`, `first + step` and so on, up to and including `last`."""
    return _sequence(res, torch7.inclusive_range(tensor_class(), first, last, step, dtype))


@forms("[res] first last [count]", types=FLOATING)
def linspace(first: Real, last: Real, dtype: DType, count: int = 100, res: Tensor | None = None) -> Tensor:
    """`count` evenly spaced values from `first` to `last`; 100 by default."""
    return _sequence(res, torch7.linspace(tensor_class(), first, last, count, dtype))


@forms("[res] first last [count]", types=FLOATING)
def logspace(first: Real, last: Real, dtype: DType, count: int = 100, res: Tensor | None = None) -> Tensor:
    """10 raised to each value of `linspace`."""
    return _sequence(res, ops.pow(10.0, torch7.linspace(tensor_class(), first, last, count, dtype)))


@forms("[res] x sizes")
def reshape(x: Tensor, sizes: Sizes) -> Tensor:
    """A copy in other sizes."""
    return ops.view(ops.clone(x), shape_for(sizes))


@forms("[res] x counts", types=ALL)
def repeatTensor(x: Tensor, counts: Sizes) -> Tensor:
    """A copy tiled `counts[i]` times along each dimension. Extra counts add dimensions in front."""
    check_not_blank(x)
    return or_blank(ops.repeat(x, counts))


@forms("[res] x [k]")
def diag(x: Tensor, k: int = 0) -> Tensor:
    """A matrix with a vector on diagonal `k`, or diagonal `k` of a matrix. Diagonal 0 is the main one."""
    check_rank(x, 1, 2)
    return or_blank(ops.diag(x, k))


@forms("[res] x [k]")
def tril(x: Tensor, k: int = 0) -> Tensor:
    """A matrix with zeros above diagonal `k`."""
    check_rank(x, 2)
    return ops.tril(x, k)


@forms("[res] x [k]")
def triu(x: Tensor, k: int = 0) -> Tensor:
    """A matrix with zeros below diagonal `k`."""
    check_rank(x, 2)
    return ops.triu(x, k)


@forms("[res] x y [dim]", "[res] tensors [dim]")
def cat(
    x: Tensor | None = None,
    y: Tensor | None = None,
    tensors: Table = (),
    dim: int = -1,
    res: Tensor | None = None,
) -> Tensor:
    """Tensors joined along `dim`, by default the last. A dimension that a tensor lacks has size 1."""
    tensors = tensors if x is None or y is None else (x, y)
    if not tensors:
        raise ShapeError("expected at least one tensor")
    model = tensors[0] if res is None else res
    for each in tensors:
        if not isinstance(each, Tensor) or dtype_of(each) != dtype_of(model):
            raise unexpected(
                each, f"a {tensor_name(dtype_of(model))}" if isinstance(model, Tensor) else "a tensor"
            )
    if dim != -1 and not 1 <= dim <= MAX_RANK:
        raise DimensionError("invalid dimension {given}; dimensions start at 1", given=dim)
    parts = [each for each in tensors if count_of(each)]
    if not parts:
        return blank(dtype_of(model)) if res is None else res
    rank = max(dim, *[len(shape_of(each)) for each in parts])
    padded = [ops.reshape(each, (*shape_of(each), *[1] * rank)[:rank]) for each in parts]
    joined = ops.cat(padded, rank - 1 if dim == -1 else dim - 1)
    return joined if res is None else store(res, joined)
