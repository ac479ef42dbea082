"""Distances and angles between vectors."""

from .. import dtypes, ops
from ..checks import Dims
from ..errors import ArgumentError
from ..ops.elementwise.pointwise import composed
from ..ops.precision import is_mid_range, rounds_once
from ..tensor import T, array_of, shape_of


@rounds_once
def normalize(x: T, p: float = 2, dims: Dims = 1, eps: float = 1e-12) -> T:
    """`x` divided by its p-norm along `dims`, or by `eps` if that is larger."""
    return ops.div(x, ops.clamp(ops.norm(x, p, dims, keepdim=True), low=eps))


@rounds_once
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
    lengths, limit = [ops.norm(x, 2, dim) for x in (first, second)], 1 / min(max(eps, 1e-8), 1)
    if all(is_mid_range(array_of(each), limit) for each in lengths):
        return ops.div(ops.sum(ops.mul(first, second), dim), ops.mul(*lengths))
    return ops.sum(ops.mul(direction(first), direction(second)), dim)


_offsets = composed(
    "pairwise_distance",
    lambda a, b, c: ops.add(ops.sub(a, b), c),
    [lambda g: g, lambda g: ops.neg(g)],
    "fc",
    to_float=True,
    parameters=1,
)


@rounds_once
def pairwise_distance(a: T, b: T, p: float = 2, eps: float = 1e-6, keepdim: bool = False) -> T:
    """The p-norm of `a - b + eps` along the last dimension."""
    return ops.norm(_offsets(a, b, eps), p, -1, keepdim)
