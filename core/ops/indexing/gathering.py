"""Reading elements by a tensor of indices."""

from ... import dtypes, ops
from ...checks import as_int, broadcast_shapes, shape_with_rank, wrap_dim
from ...errors import DTypeError, ShapeError
from ...kernels.gathering import Way
from ...planning import Layout, planned
from ...storage import Shape
from ...tensor import T, Tensor, layout_of
from .picking import Launch, as_source, reading, written

FLAT = Way(None, wraps=True)


def check_vector(index: Layout) -> None:
    """Refuse an index of more than one dimension."""
    if index.ndim > 1:
        raise ShapeError("the index must be a vector, but its shape is {shape}", shape=index.shape)


def check_long(index: Layout) -> None:
    """Refuse an index of any dtype but int64."""
    if index.dtype != dtypes.int64:
        raise DTypeError("indices must be int64, not {dtype}", dtype=index.dtype)


def check_reach(shape: Shape, dim: int, index: Layout) -> None:
    """Refuse an elementwise index that reaches beyond a shape in a dimension other than `dim`."""
    shape, reach = shape or (1,), index.shape or (1,)
    is_beyond = any(n > size for d, (n, size) in enumerate(zip(reach, shape)) if d != dim)
    if index.size and (len(reach) != len(shape) or is_beyond):
        raise ShapeError(
            "an index of shape {given} does not fit shape {shape} apart from dimension {dim}",
            given=index.shape,
            shape=shape,
            dim=dim,
        )


@planned
def _selecting(x: Layout, dim: int, index: Layout) -> Launch:
    way = Way(wrap_dim(dim, x.ndim))
    check_vector(index)
    if not x.ndim and index.size != 1:
        raise ShapeError("a 0-D tensor takes exactly one index, not {count}", count=index.size)
    return reading[x, index, way, "index_select", None if x.ndim else ()]


def index_select(x: T, dim: int, index: Tensor) -> T:
    """The slices at a vector of positions along `dim`."""
    return _selecting[layout_of(x), dim, layout_of(index)](x, index)


@planned
def _gathering(x: Layout, dim: int, index: Layout, wraps: bool = False) -> Launch:
    dim = wrap_dim(dim, x.ndim)
    check_reach(x.shape, dim, index)
    return reading[x, index, Way(dim, False, wraps), "gather", index.shape]


def gather(x: T, dim: int, index: Tensor) -> T:
    """For each element of `index`, the element of `x` at that position along `dim`."""
    return _gathering[layout_of(x), dim, layout_of(index)](x, index)


def one_hot(x: T, classes: int = -1) -> T:
    """A new last dimension with a 1 at each int64 label. -1 classes means one more than the largest label."""
    labels = layout_of(x)
    if labels.dtype != dtypes.int64:
        raise DTypeError("labels must be int64, not {dtype}", dtype=labels.dtype)
    count = ops.item(ops.amax(x)) + 1 if classes == -1 else as_int(classes)
    zeros = ops.zeros(x._dialect, (*labels.shape, count), dtypes.int64)
    return written(zeros, ops.unsqueeze(x, -1), as_source(x, 1), Way(labels.ndim, False), in_place=True)


@planned
def _taking(x: Layout, index: Layout) -> Launch:
    check_long(index)
    return reading[x, index, FLAT, "take", index.shape]


def take(x: T, index: Tensor) -> T:
    """The elements at positions in the flattened tensor, in the shape of `index`."""
    return _taking[layout_of(x), layout_of(index)](x, index)


@planned
def _taking_along(x: Layout, index: Layout, dim: int) -> Launch:
    shape_with_rank(index, len(shape_with_rank(x, 1)), x.ndim)
    dim = wrap_dim(dim, x.ndim)
    others = [(*each.shape[:dim], 1, *each.shape[dim + 1 :]) for each in (x, index)]
    common = broadcast_shapes(*others)
    check_long(index)
    if others[0] == others[1]:
        return _gathering[x, dim, index, True]
    sizes = (*common[:dim], -1, *common[dim + 1 :])
    return lambda tensor, positions: take_along_dim(
        ops.expand(tensor, sizes), ops.expand(positions, sizes), dim
    )


def take_along_dim(x: T, index: Tensor, dim: int | None = None) -> T:
    """`gather`, where `x` and `index` broadcast in the other dimensions. With no `dim` both are flattened."""
    if dim is None:
        return take(x, ops.flatten(index))
    return _taking_along[layout_of(x), layout_of(index), dim](x, index)
