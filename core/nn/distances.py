"""Distances and angles between vectors."""

from .. import dtypes, ops
from ..checks import Dims, operand_type
from ..errors import ArgumentError
from ..ops.elementwise.pointwise import composed
from ..ops.precision import is_mid_range, working
from ..ops.reductions.p_norms import wide_norm
from ..ops.reductions.sums import sum_of_products
from ..tensor import T, array_of, shape_of

_over = composed(
    "normalize",
    lambda a, b: ops.div(a, b),
    [lambda g, b: ops.div(g, b), lambda g, a, b: ops.mul(ops.neg(g), ops.div(ops.div(a, b), b))],
    parameters=1,  # so that a float32 divisor leaves the result in 16 bits
)


def normalize(x: T, p: float = 2, dims: Dims = 1, eps: float = 1e-12) -> T:
    """`x` divided by its p-norm along `dims`, or by `eps` if that is larger."""
    lengths = ops.clamp(wide_norm(x, p, dims, True), low=eps)
    return _over(x, lengths) if x._array.itemsize == 2 else ops.div(x, lengths)


def cosine_similarity(a: T, b: T, dim: int = 1, eps: float = 1e-8) -> T:
    """The cosine of the angle between vectors along `dim`. They broadcast; no norm counts as below `eps`."""
    if not eps >= 0:
        raise ArgumentError("eps cannot be negative, but is {eps}", eps=eps)
    dtype = dtypes.promote(array_of(a).dtype, array_of(b).dtype)

    def direction(x: T) -> T:
        length = ops.norm(x, 2, dim, keepdim=True)
        measured = ops.detach(length)  # raising it to eps does not stop its gradient
        return ops.div(x, ops.add(length, ops.sub(ops.clamp(measured, low=eps), measured)))

    a, b = ops.cast(a, dtype), ops.cast(b, dtype)
    first, second = (a, b) if shape_of(a) == shape_of(b) else ops.broadcast_tensors([a, b])
    lengths, limit = [wide_norm(x, 2, dim, False) for x in (first, second)], 1 / min(max(eps, 1e-8), 1)
    if all(is_mid_range(array_of(each), limit) for each in lengths):
        return ops.cast(ops.div(sum_of_products(first, second, dim), ops.mul(*lengths)), dtype)
    return ops.cast(sum_of_products(direction(working(first)), direction(working(second)), dim), dtype)


_offsets = composed(
    "pairwise_distance",
    lambda a, b, c: ops.add(ops.sub(a, b), c),
    [lambda g: g, lambda g: ops.neg(g)],
    "fc",
    to_float=True,
    stays_wide=True,
    parameters=1,
)


def pairwise_distance(a: T, b: T, p: float = 2, eps: float = 1e-6, keepdim: bool = False) -> T:
    """The p-norm of `a - b + eps` along the last dimension."""
    lengths = ops.norm(_offsets(a, b, eps), p, -1, keepdim)
    if 2 in (a._array.itemsize, b._array.itemsize) and dtypes.is_half(dtype := operand_type((a, b))):
        return ops.cast(lengths, dtype)
    return lengths
