"""Reshaping, joining and rearranging. A result is a view wherever NumPy's is, but for `flip`."""

from collections.abc import Sequence

from ...core import checks, ops
from ...core.errors import ShapeError
from ._array import Array
from ._dialect import Ints, checked, listed
from ._indexing import positions
from ._promotion import promoted

__all__ = [
    "broadcast_arrays", "broadcast_shapes", "broadcast_to", "concat", "expand_dims", "flip", "moveaxis",
    "permute_dims", "repeat", "reshape", "roll", "squeeze", "stack", "tile", "unstack",
]  # fmt: skip


def _sizes(shape: Sequence[int]) -> tuple[int, ...]:
    """The core would take -1 to keep a size."""
    if min(shape, default=0) < 0:
        raise ShapeError("shape {shape} has a negative size", shape=tuple(shape))
    return tuple(shape)


@checked
def broadcast_arrays(*arrays: Array) -> tuple[Array, ...]:
    """Views of the arrays in their common shape."""
    return tuple(ops.broadcast_tensors(arrays))


@checked
def broadcast_shapes(*shapes: tuple[int, ...]) -> tuple[int, ...]:
    """The shape that arrays of these shapes broadcast to."""
    return checks.broadcast_shapes(*map(_sizes, shapes))


@checked
def broadcast_to(x: Array, /, shape: Ints) -> Array:
    """A view of `x` in a shape that it broadcasts to."""
    return ops.expand(x, _sizes(listed(shape)))


@checked
def concat(arrays: Sequence[Array], /, *, axis: int | None = 0) -> Array:
    """Arrays joined along an axis. With None, they are flattened first."""
    if axis is None:
        arrays, axis = [ops.flatten(x) for x in arrays], 0
    return ops.cat(promoted(arrays), axis)


@checked
def stack(arrays: Sequence[Array], /, *, axis: int = 0) -> Array:
    """Arrays of one shape joined along a new axis."""
    return ops.stack(promoted(arrays), axis)


@checked
def unstack(x: Array, /, *, axis: int = 0) -> tuple[Array, ...]:
    """Every slice along an axis."""
    return tuple(ops.unbind(x, axis))


@checked
def expand_dims(x: Array, /, axis: Ints = 0) -> Array:
    """A view with new axes of size 1, at these places in the result."""
    if isinstance(axis, int):
        return ops.unsqueeze(x, axis)
    for place in sorted(checks.wrap_dims(axis, x.ndim + len(axis))):
        x = ops.unsqueeze(x, place)
    return x


@checked
def squeeze(x: Array, /, axis: Ints) -> Array:
    """A view without some axes, which must have size 1."""
    for each in checks.wrap_dims(axis, x.ndim):
        if x.shape[each] != 1:
            raise ShapeError("axis {dim} of shape {shape} does not have size 1", dim=each, shape=x.shape)
    return ops.squeeze(x, axis)


@checked
def reshape(x: Array, /, shape: Ints, *, copy: bool | None = None) -> Array:
    """The elements in another shape, where one size may be -1. `copy` is as in `asarray`."""
    if copy is False:
        return ops.view(x, listed(shape))
    return ops.reshape(ops.clone(x) if copy else x, listed(shape))


@checked
def permute_dims(x: Array, /, axes: tuple[int, ...]) -> Array:
    """A view with the axes in another order."""
    return ops.permute(x, axes)


@checked
def moveaxis(x: Array, source: Ints, destination: Ints, /) -> Array:
    """A view with some axes moved, and the others in their order."""
    return ops.movedim(x, source, destination)


@checked
def flip(x: Array, /, *, axis: Ints | None = None) -> Array:
    """A copy with the order reversed along some axes, or all."""
    return ops.flip(x, axis)


@checked
def roll(x: Array, /, shift: Ints, *, axis: Ints | None = None) -> Array:
    """The elements moved on along some axes, wrapping round. With no axis, as if flattened."""
    if axis is None:
        return ops.roll(x, shift)
    axes = listed(axis)
    return ops.roll(x, [shift] * len(axes) if isinstance(shift, int) else shift, axes) if axes else +x


@checked
def repeat(x: Array, repeats: int | Array, /, *, axis: int | None = None) -> Array:
    """Each slice along an axis repeated where it stands. With no axis, `x` is flattened first."""
    return ops.repeat_interleave(x, repeats if isinstance(repeats, int) else positions(repeats), axis)


@checked
def tile(x: Array, repetitions: Ints, /) -> Array:
    """The whole array repeated along each of its last axes."""
    return ops.tile(x, listed(repetitions))
