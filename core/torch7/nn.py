"""The functions of Torch7's layers that PyTorch lacks, or defines otherwise at the edges."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import record, requires_grad
from ..checks import check_indices, floating_dtype, require_rank
from ..errors import ShapeError
from ..nn.padding import pad
from ..storage import Shape
from ..tensor import (
    T,
    Tensor,
    array_of,
    count_of,
    dtype_of,
    from_array,
    rank_of,
    shape_of,
)
from . import random

_TINY = 1e-12


def absolute(x: T) -> T:
    """The magnitude, with a slope of 1 at zero."""
    result = ops.abs(ops.detach(x))
    return record(
        result, "abs", (x, lambda gradient, x: ops.where(ops.ge(x, 0), gradient, ops.neg(gradient)), x)
    )


def sqrt(x: T) -> T:
    """The square root, with a slope of 0 at zero."""
    return ops.sqrt(ops.masked_fill(x, ops.eq(x, 0), 0))


def elu_inverse(y: T, alpha: float) -> T:
    """What `elu` took to `y`."""
    below = ops.log1p(ops.clamp(ops.div(y, alpha), -1, 0)) if alpha else ops.zeros_like(y)
    return ops.where(ops.gt(y, 0), y, below)


def random_slopes(x: T, lower: float, upper: float) -> T:
    """1 where `x` is positive, and elsewhere a uniform draw from Torch7's generator."""
    leaks = ops.le(x, 0)
    count = int(array_of(leaks).sum())
    draws = random.uniform(x._dialect, (count,), dtypes.float64, lower, upper, random.defaults.generator)
    return ops.assign(ops.full_like(ops.detach(x), 1), (leaks,), ops.cast(draws, floating_dtype(x)))


def fitted(parameter: T, x: Tensor) -> T:
    """A parameter in a shape that broadcasts against `x`: as all of it, as it is, or as one of a batch."""
    shape, own = shape_of(x), shape_of(parameter)
    if count_of(parameter) == count_of(x):
        return ops.reshape(parameter, shape)
    if len(own) == len(shape) and all(size in (1, full) for size, full in zip(own, shape)):
        return parameter
    if count_of(parameter) == 1:
        return ops.reshape(parameter, (1,))
    if count_of(parameter) != math.prod(shape[1:]):
        raise ShapeError(
            "a parameter of size {own} does not fit an input of size {shape}", own=own, shape=shape
        )
    return ops.reshape(parameter, shape[1:])


def join(tensors: Sequence[T], dim: int) -> T:
    """`cat`, where a later tensor of the right length along `dim` may have any shape that has as many."""
    first = shape_of(tensors[0])

    def like_first(x: T) -> T:
        shape = (*first[:dim], *shape_of(x)[dim : dim + 1], *first[dim + 1 :])
        return ops.reshape(x, shape) if shape != shape_of(x) and math.prod(shape) == count_of(x) else x

    return ops.cat([like_first(x) for x in tensors], dim)


def centre(x: T, shape: Shape) -> T:
    """`x` cropped to a view, or padded with zeros, around its middle. An odd one out is at the end."""
    if len(shape) != rank_of(x):
        raise ShapeError("sizes {shape} and {other} differ in length", shape=shape_of(x), other=shape)
    widths = []
    for own, size in reversed(list(zip(shape_of(x), shape))):
        before = int((size - own) / 2)
        widths += [before, size - own - before]
    if any(widths) and max(widths) <= 0:
        return ops.sliced(x, tuple([slice(-cut, size - cut) for cut, size in zip(widths[-2::-2], shape)]))
    return pad(x, widths) if any(widths) else x


def join_centred(tensors: Sequence[T], dim: int) -> T:
    """`cat`, with each tensor centred in the largest size of every other dimension."""
    largest = tuple(map(max, zip(*map(shape_of, tensors))))
    return ops.cat(
        [centre(x, (*largest[:dim], *shape_of(x)[dim : dim + 1], *largest[dim + 1 :])) for x in tensors], dim
    )


def insert_constant(x: T, dim: int, position: int, width: int, value: float) -> T:
    """`x` with `width` slices of a constant before the slice at `position`."""
    shape = shape_of(x)
    filler = ops.full(x._dialect, (*shape[:dim], width, *shape[dim + 1 :]), value, dtype_of(x))
    before, after = ops.split(x, [position, shape[dim] - position], dim)
    return ops.cat([before, filler, after], dim)


def normalize(x: T, p: float, eps: float) -> T:
    """`x` over the p-norm of its last dimension. `eps` is added before the root is taken."""
    if math.isinf(p):
        return ops.div(x, ops.add(ops.max_along(ops.abs(x), -1, True)[0], eps))
    sizes = ops.masked_fill(ops.abs(x), ops.eq(x, 0), 0)  # so that zeros have no slope for any p
    return ops.div(x, ops.pow(ops.add(ops.sum(ops.pow(sizes, p), -1, True), eps), 1 / p))


def row_products(a: T, b: T) -> T:
    """The dot product of each pair of rows."""
    return ops.sum(ops.mul(a, b), -1)


def cosine(a: T, b: T) -> T:
    """The cosine of the angle between each pair of rows."""
    lengths = [ops.add(row_products(x, x), _TINY) for x in (a, b)]
    return ops.div(row_products(a, b), ops.sqrt(ops.mul(*lengths)))


def _damped(gradient: Tensor, distance: Tensor, p: float) -> Tensor:
    return ops.mul(gradient, ops.pow(ops.div(distance, ops.add(distance, 1e-6)), p - 1))


def pairwise_distance(a: T, b: T, p: float) -> T:
    """The p-norm of each row of `a - b`. Its gradient divides by a norm that is larger by 1e-6."""
    norms = ops.norm(ops.sub(a, b), p, -1)
    return record(ops.clone(ops.detach(norms)), "pairwise_distance", (norms, _damped, norms, p))


def mixture(gates: T, experts: T, dim: int) -> T:
    """The sum of `experts` along `dim`, weighted by gates of shape ([batch,] experts)."""
    *batch, count = require_rank(gates, "the gates", 1, 2)
    shape = [*batch, *[1] * (rank_of(experts) - len(batch))]
    if shape_of(experts)[dim] != count or shape_of(experts)[: len(batch)] != tuple(batch):
        raise ShapeError(
            "gates of size {shape} do not fit experts of size {other}",
            shape=shape_of(gates),
            other=shape_of(experts),
        )
    shape[dim] = count
    return ops.sum(ops.mul(experts, ops.reshape(gates, shape)), dim)


def add_to_rows(
    table: Tensor, indices: Tensor, rows: Tensor, scale: float, skipped: int, averaged: bool
) -> None:
    """Add `scale` times each of `rows` to its row of a table, without visiting the other rows.

    This accumulates the gradient of `embedding`. With `averaged`, a row gets the mean of its terms.
    """
    places = array_of(indices).ravel()
    check_indices(places, 0, shape_of(table)[0])
    terms = ops.reshape(ops.detach(rows), (len(places), shape_of(table)[1]))
    shares: Any = scale / np.bincount(places)[places, None] if averaged else np.float64(scale)
    if skipped >= 0 and (is_kept := places != skipped).sum() < len(places):
        terms, places = from_array(Tensor, array_of(terms)[is_kept]), places[is_kept]
        shares = shares[is_kept] if averaged else shares
    if averaged or scale != 1:
        terms = ops.mul(terms, from_array(Tensor, np.array(shares, dtype_of(terms))))
    ops.in_place(ops.index_add, ops.detach(table), 0, from_array(Tensor, places), terms)


def roughness(x: T) -> T:
    """Half the summed squares of each pixel's differences from those to its right and below it."""
    corner, right, below = (
        ops.sliced(x, (..., rows, columns))
        for rows, columns in [
            (slice(-1), slice(-1)),
            (slice(-1), slice(1, None)),
            (slice(1, None), slice(-1)),
        ]
    )
    squares = ops.add(ops.square(ops.sub(corner, right)), ops.square(ops.sub(corner, below)))
    return ops.mul(ops.sum(squares), 0.5)


def _entropy_gradient(gradient: Tensor, x: Tensor, target: Tensor) -> Tensor:
    spread = ops.mul(ops.add(ops.sub(1, x), _TINY), ops.add(x, _TINY))
    return ops.div(ops.mul(gradient, ops.sub(x, target)), spread)


def _entropy_terms(p: Any, label: Any) -> Any:
    if_true, if_false = [ops.log(ops.add(each, _TINY)) for each in (p, ops.sub(1, p))]
    return ops.sub(ops.mul(if_false, ops.sub(label, 1)), ops.mul(if_true, label))


def binary_cross_entropy(x: T, target: T) -> T:
    """The cross entropy of each probability, with 1e-12 added inside the logarithms."""
    if not (requires_grad(x) or requires_grad(target)):
        return _entropy_terms(x, target)
    label = ops.detach(target)
    return record(
        _entropy_terms(ops.detach(x), label), "binary_cross_entropy", (x, _entropy_gradient, x, label)
    )


def divergence(x: T, target: T) -> T:
    """Each term of the divergence of log probabilities from a target: 0 where that is not positive."""
    absent = ops.le(target, 0)
    safe = ops.masked_fill(target, absent, 1)
    return ops.masked_fill(ops.mul(ops.sub(ops.log(safe), x), safe), absent, 0)


def hinge(x: T, target: T, margin: float) -> T:
    """How far each `x * target` falls short of the margin."""
    return ops.relu(ops.sub(float(margin), ops.mul(x, target)))


def rescaled_rows(v: T, lengths: T, least_norm: float = 0, eps: float = 0) -> T:
    """Each row of `v` over its norm, times its length. `eps` is added to the squared norm."""
    norms = ops.clamp(ops.sqrt(ops.add(row_products(v, v), eps)), low=least_norm)
    return ops.mul(v, ops.unsqueeze(ops.div(ops.flatten(lengths), norms), 1))


def weighted_distances(x: T, centres: T, scales: T) -> T:
    """The distance from a vector, or each row, to each column of `centres`, with its elements scaled."""
    return ops.norm(ops.mul(ops.sub(ops.unsqueeze(x, -1), centres), scales), 2, -2)


def nearest_centres(x: T, centres: T) -> tuple[T, T]:
    """For each row of `x`, the squared distance to the nearest row of `centres`, and which that is."""
    differences = ops.sub(ops.unsqueeze(x, 1), centres)
    return ops.min_along(row_products(differences, differences), 1)


def centre_gradients(x: T, centres: T) -> tuple[T, T]:
    """Each centre less the mean of the rows of `x` that are nearest to it, and how many those are."""
    members = ops.cast(ops.one_hot(nearest_centres(x, centres)[1], shape_of(centres)[0]), dtype_of(x))
    counts = ops.sum(members, 0)
    sizes = ops.unsqueeze(counts, 1)
    return ops.div(ops.sub(ops.mul(centres, sizes), ops.mm(ops.t(members), x)), ops.add(sizes, 1e-7)), counts


def simplex(cls: type[T], count: int, dtype: dtypes.DType) -> T:
    """Unit vectors of `count` elements, one in each row, that are all equally far apart. They end in 0."""
    left = np.arange(count, 0, -1)  # how many corners have yet to be told apart
    heights = np.sqrt((left - 1) / left * count / (count - 1))
    corners = np.diag(heights) - np.tri(count, k=-1) * heights / np.maximum(left - 1, 1)
    return from_array(cls, corners.astype(dtype))


def l1_hinge(a: T, b: T, is_apart: bool, margin: float) -> T:
    """The L1 distance of two tensors or, for those that should be apart, its shortfall from the margin."""
    distance = ops.sum(absolute(ops.sub(a, b)))
    return ops.relu(ops.sub(float(margin), distance)) if is_apart else distance
