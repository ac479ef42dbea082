"""Products that sum over any dimensions. Each comes down to `matmul`."""

import math
import re
from collections.abc import Sequence
from typing import Generic, NamedTuple

from ... import dtypes, ops
from ...checks import as_int, check_same_dtype, wrap_dims
from ...errors import ArgumentError, ArgumentTypeError, DTypeError, ShapeError
from ...tensor import T, array_of, dtype_of, rank_of, shape_of
from ..precision import promoted, rounds_once

_TERM = re.compile(r"([A-Za-z]*)(\.\.\.)?([A-Za-z]*)")

_Label = str | int
"""A letter, or the place of a dimension under an ellipsis, counted from the ellipsis's end."""


class _Term(NamedTuple, Generic[T]):
    tensor: T
    labels: list[_Label]

    def arranged(self, *groups: Sequence[_Label]) -> T:
        """The tensor with one dimension for each group of labels."""
        sizes = dict(zip(self.labels, shape_of(self.tensor)))
        permuted = ops.permute(self.tensor, [self.labels.index(label) for group in groups for label in group])
        return ops.reshape(permuted, [math.prod([sizes[label] for label in group]) for group in groups])

    def keeping(self, wanted: set[_Label]) -> "_Term[T]":
        """This term, summed over the labels that are not wanted."""
        dims = [dim for dim, label in enumerate(self.labels) if label not in wanted]
        tensor = ops.sum(self.tensor, dims, dtype=dtype_of(self.tensor)) if dims else self.tensor
        return _Term(tensor, [label for label in self.labels if label in wanted])


def _parts(subscripts: str) -> tuple[str, bool, str]:
    """The letters before an ellipsis, whether there is one, and the letters after it."""
    match = _TERM.fullmatch(subscripts)
    if match is None:
        raise ArgumentError("{text!r} is not letters with at most one ellipsis", text=subscripts)
    return match[1], match[2] is not None, match[3]


def _labelled(x: T, subscripts: str) -> _Term[T]:
    """An operand with a distinct label for each dimension: repeated ones take the diagonal."""
    before, has_ellipsis, after = _parts(subscripts)
    extra = rank_of(x) - len(before) - len(after)
    if extra < 0 or (extra and not has_ellipsis):
        raise ShapeError("subscripts {text!r} do not fit shape {shape}", text=subscripts, shape=shape_of(x))
    labels: list[_Label] = [*before, *range(-extra, 0), *after]
    while repeated := [label for label in labels if labels.count(label) > 1]:
        first, second = [dim for dim, label in enumerate(labels) if label == repeated[0]][:2]
        if shape_of(x)[first] != shape_of(x)[second]:
            raise ShapeError("subscript {label} is repeated with different sizes", label=repeated[0])
        x = ops.diagonal(x, 0, first, second)
        labels = [label for dim, label in enumerate(labels) if dim not in (first, second)] + repeated[:1]
    return _Term(x, labels)


def _sizes(terms: Sequence[_Term[T]]) -> dict[_Label, int]:
    sizes: dict[_Label, int] = {}
    for term in terms:
        for label, size in zip(term.labels, shape_of(term.tensor)):
            known = sizes.get(label, 1)
            if known != size and 1 not in (known, size):
                raise ShapeError(
                    "subscript {label} has sizes {size} and {other}, which do not broadcast",
                    label=label if isinstance(label, str) else "...",
                    size=known,
                    other=size,
                )
            sizes[label] = size if known == 1 else known
    return sizes


def _result_labels(inputs: str, output: str | None, known: set[_Label]) -> list[_Label]:
    broadcast = sorted(label for label in known if isinstance(label, int))
    if output is None:
        return [
            *broadcast,
            *sorted(each for each in known if isinstance(each, str) and inputs.count(each) == 1),
        ]
    before, has_ellipsis, after = _parts(output)
    for letter in before + after:
        if letter not in known or output.count(letter) > 1:
            raise ArgumentError("result subscript {label} is repeated, or is in no operand", label=letter)
    return [*before, *(broadcast if has_ellipsis else ()), *after]


def _contracted(a: _Term[T], b: _Term[T], wanted: set[_Label], sizes: dict[_Label, int]) -> _Term[T]:
    """The product of two terms, summed over the labels that are not wanted."""
    a, b = a.keeping(wanted | set(b.labels)), b.keeping(wanted | set(a.labels))
    shared = [label for label in a.labels if label in b.labels]
    batch, summed = (
        [each for each in shared if each in wanted],
        [each for each in shared if each not in wanted],
    )
    rows, columns = ([label for label in term.labels if label not in shared] for term in (a, b))
    multiply = ops.matmul if summed else ops.mul
    product = multiply(a.arranged(batch, rows, summed), b.arranged(batch, summed, columns))
    labels = batch + rows + columns
    return _Term(ops.reshape(product, [sizes[label] for label in labels]), labels)


def _sum_of_products(terms: list[_Term[T]], labels: Sequence[_Label]) -> T:
    sizes = _sizes(terms)
    # A dimension that only broadcasts is dropped: another term has its label.
    terms = [
        term.keeping({each for each, size in zip(term.labels, shape_of(term.tensor)) if size == sizes[each]})
        for term in terms
    ]
    result = terms.pop(0)
    while terms:
        # Take next whichever operand leaves the smallest product.
        needs = [{*labels}.union(*[each.labels for each in terms if each is not term]) for term in terms]
        kept = [need & {*result.labels, *term.labels} for need, term in zip(needs, terms)]
        best = min(range(len(terms)), key=lambda place: math.prod([sizes[label] for label in kept[place]]))
        result = _contracted(result, terms.pop(best), needs[best], sizes)
    return result.keeping(set(labels)).arranged(*[[label] for label in labels])


def einsum(equation: str, operands: Sequence[T]) -> T:
    """The sum of products that an equation such as `"bij,jk->bik"` describes. Sizes of 1 broadcast."""
    if not isinstance(equation, str):
        raise ArgumentTypeError("the equation must be a string, not {kind}", kind=type(equation).__name__)
    return _einsum(equation, *promoted(operands))


@rounds_once
def _einsum(equation: str, *operands: T) -> T:
    inputs, arrow, output = equation.replace(" ", "").partition("->")
    subscripts = inputs.split(",")
    if len(subscripts) != len(operands):
        raise ArgumentError(
            "the equation has {count} operands, but {given} were given",
            count=len(subscripts),
            given=len(operands),
        )
    terms = [_labelled(x, each) for x, each in zip(operands, subscripts)]
    known = {label for term in terms for label in term.labels}
    return _sum_of_products(terms, _result_labels(inputs, output if arrow else None, known))


@rounds_once
def tensordot(a: T, b: T, dims: int | Sequence[Sequence[int]] = 2) -> T:
    """The sum of products over `a`'s last and `b`'s first `dims` dimensions, or over two lists of them."""
    check_same_dtype(a, b)
    if not isinstance(dims, Sequence):
        if not 0 <= as_int(dims) <= min(rank_of(a), rank_of(b)):
            raise ShapeError(
                "cannot sum over {count} dimensions of shapes {shape} and {other}",
                count=dims,
                shape=shape_of(a),
                other=shape_of(b),
            )
        dims = (range(-dims, 0), range(dims))
    chosen = [wrap_dims(each, rank_of(x)) for each, x in zip(dims, (a, b))]
    if len(dims) != 2 or len(chosen[0]) != len(chosen[1]):
        raise ArgumentError("expected two equally long lists of dimensions, not {dims}", dims=dims)
    partners = dict(zip(chosen[1], chosen[0]))
    left = _Term(a, list(range(rank_of(a))))
    right = _Term(b, [partners.get(dim, rank_of(a) + dim) for dim in range(rank_of(b))])
    return _sum_of_products(
        [left, right], [each for each in left.labels + right.labels if each not in chosen[0]]
    )


def inner(a: T, b: T) -> T:
    """The sum of products over the last dimension of each. A 0-d tensor just multiplies."""
    if not array_of(a).ndim or not array_of(b).ndim:
        return ops.mul(a, b)
    if shape_of(a)[-1] != shape_of(b)[-1]:
        raise ShapeError(
            "shapes {shape} and {other} differ in the last dimension", shape=shape_of(a), other=shape_of(b)
        )
    return tensordot(a, b, ([-1], [-1]))


def vdot(a: T, b: T) -> T:
    """The inner product of two vectors, the first conjugated."""
    return ops.dot(ops.conj(a), b)


@rounds_once
def vecdot(a: T, b: T, dim: int = -1) -> T:
    """`vdot` along one dimension of two tensors that broadcast."""
    check_same_dtype(a, b)
    if not dtypes.is_inexact(dtype_of(a)):
        raise DTypeError("expected a floating point or complex dtype, not {dtype}", dtype=dtype_of(a))
    return ops.sum(ops.mul(ops.conj(a), b), as_int(dim))


def kron(a: T, b: T) -> T:
    """The Kronecker product: a copy of `b` scaled by each element of `a`."""
    rank = max(array_of(a).ndim, array_of(b).ndim)
    outer, within = ((1,) * (rank - rank_of(x)) + shape_of(x) for x in (a, b))
    blocks = ops.mul(
        ops.reshape(a, [size for each in outer for size in (each, 1)]),
        ops.reshape(b, [size for each in within for size in (1, each)]),
    )
    return ops.reshape(blocks, [count * size for count, size in zip(outer, within)])
