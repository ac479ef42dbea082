"""Products that sum over any dimensions. Each comes down to `matmul`."""

import math
import re
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from ... import dtypes, ops
from ...checks import as_int, as_shape, check_same_dtype, wrap_dims
from ...errors import ArgumentError, ArgumentTypeError, DTypeError, ShapeError
from ...planning import Layout, planned
from ...storage import Shape
from ...tensor import T, Tensor, array_of, dtype_of, layout_of, shape_of
from ..precision import promoted, rounds_once
from ..reductions.sums import sum_of_products

_TERM = re.compile(r"([A-Za-z]*)(\.\.\.)?([A-Za-z]*)")

_Label = str | int
"""A letter, or the place of a dimension under an ellipsis, counted from the ellipsis's end."""

_Recipe: TypeAlias = Callable[[Sequence[Any]], Any]
"""Makes a tensor from the operands."""


def _then(recipe: _Recipe, op: Callable[..., Tensor], *arguments: Any) -> _Recipe:
    return lambda operands: op(recipe(operands), *arguments)


class _Term(NamedTuple):
    recipe: _Recipe
    labels: list[_Label]
    shape: Shape

    def arranged(self, *groups: Sequence[_Label]) -> _Recipe:
        """The tensor with one dimension for each group of labels."""
        sizes, recipe = dict(zip(self.labels, self.shape)), self.recipe
        order = tuple([self.labels.index(label) for group in groups for label in group])
        if list(order) != sorted(order):
            recipe = _then(recipe, ops.permute, order)
        if any(len(group) != 1 for group in groups):
            recipe = _then(
                recipe, ops.reshape, tuple([math.prod(map(sizes.__getitem__, each)) for each in groups])
            )
        return recipe

    def keeping(self, wanted: set[_Label]) -> "_Term":
        """This term, summed over the labels that are not wanted."""
        dims = tuple([dim for dim, label in enumerate(self.labels) if label not in wanted])
        recipe = _then(self.recipe, lambda x: ops.sum(x, dims, dtype=dtype_of(x))) if dims else self.recipe
        kept = {label: size for label, size in zip(self.labels, self.shape) if label in wanted}
        return _Term(recipe, [*kept], (*kept.values(),))


def _parts(subscripts: str) -> tuple[str, bool, str]:
    """The letters before an ellipsis, whether there is one, and the letters after it."""
    match = _TERM.fullmatch(subscripts)
    if match is None:
        raise ArgumentError("{text!r} is not letters with at most one ellipsis", text=subscripts)
    return match[1], match[2] is not None, match[3]


def _labelled(position: int, shape: Shape, subscripts: str) -> _Term:
    """An operand with a distinct label for each dimension: repeated ones take the diagonal."""
    before, has_ellipsis, after = _parts(subscripts)
    extra = len(shape) - len(before) - len(after)
    if extra < 0 or (extra and not has_ellipsis):
        raise ShapeError("subscripts {text!r} do not fit shape {shape}", text=subscripts, shape=shape)
    labels: list[_Label] = [*before, *range(-extra, 0), *after]
    recipe: _Recipe = itemgetter(position)
    while repeated := [label for label in labels if labels.count(label) > 1]:
        first, second = [dim for dim, label in enumerate(labels) if label == repeated[0]][:2]
        if shape[first] != shape[second]:
            raise ShapeError("subscript {label} is repeated with different sizes", label=repeated[0])
        recipe = _then(recipe, ops.diagonal, 0, first, second)
        order = [dim for dim in range(len(shape)) if dim not in (first, second)] + [first]
        labels, shape = [labels[dim] for dim in order], tuple([shape[dim] for dim in order])
    return _Term(recipe, labels, shape)


def _sizes(terms: Sequence[_Term]) -> dict[_Label, int]:
    sizes: dict[_Label, int] = {}
    for term in terms:
        for label, size in zip(term.labels, term.shape):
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


def _contracted(a: _Term, b: _Term, wanted: set[_Label], sizes: dict[_Label, int]) -> _Term:
    """The product of two terms, summed over the labels that are not wanted."""
    a, b = a.keeping(wanted | set(b.labels)), b.keeping(wanted | set(a.labels))
    shared = [label for label in a.labels if label in b.labels]
    batch, summed = (
        [each for each in shared if each in wanted],
        [each for each in shared if each not in wanted],
    )
    rows, columns = ([label for label in term.labels if label not in shared] for term in (a, b))
    multiply, labels = ops.matmul if summed else ops.mul, batch + rows + columns
    groups = [batch, rows] if batch else [[label] for label in rows] if summed else [rows]
    left, right = a.arranged(*groups, summed), b.arranged(*groups[: bool(batch)], summed, columns)
    shape = tuple([sizes[label] for label in labels])
    product: _Recipe = lambda operands: multiply(left(operands), right(operands))  # noqa: E731
    is_shaped = all(len(group) == 1 for group in (*groups, columns))
    return _Term(product if is_shaped else _then(product, ops.reshape, shape), labels, shape)


def _sum_of_products(terms: list[_Term], labels: Sequence[_Label]) -> _Recipe:
    sizes = _sizes(terms)
    # A dimension that only broadcasts is dropped: another term has its label.
    terms = [
        term.keeping({each for each, size in zip(term.labels, term.shape) if size == sizes[each]})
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
    is_uniform = len({array_of(x).dtype for x in operands}) == 1
    return _einsum(equation, *(operands if is_uniform else promoted(operands)))


@planned
def _summing(equation: str, *shapes: Shape) -> _Recipe:
    inputs, arrow, output = equation.replace(" ", "").partition("->")
    subscripts = inputs.split(",")
    if len(subscripts) != len(shapes):
        raise ArgumentError(
            "the equation has {count} operands, but {given} were given",
            count=len(subscripts),
            given=len(shapes),
        )
    terms = [_labelled(position, shapes[position], each) for position, each in enumerate(subscripts)]
    known = {label for term in terms for label in term.labels}
    recipe = _sum_of_products(terms, _result_labels(inputs, output if arrow else None, known))
    return _then(recipe, ops.view, shapes[0]) if type(recipe) is itemgetter else recipe


@rounds_once
def _einsum(equation: str, *operands: T) -> T:
    return _summing[equation, *[x._array.shape for x in operands]](operands)


@planned
def _contracting(a: Layout, b: Layout, dims: int | tuple[Shape, ...]) -> _Recipe:
    check_same_dtype(a, b)
    if isinstance(dims, int):
        if not 0 <= dims <= min(a.ndim, b.ndim):
            raise ShapeError(
                "cannot sum over {count} dimensions of shapes {shape} and {other}",
                count=dims,
                shape=a.shape,
                other=b.shape,
            )
        dims = (*range(-dims, 0),), (*range(dims),)
    chosen = [wrap_dims(each, x.ndim) for each, x in zip(dims, (a, b))]
    if len(dims) != 2 or len(chosen[0]) != len(chosen[1]):
        raise ArgumentError(
            "expected two equally long lists of dimensions, not {dims}", dims=[*map(list, dims)]
        )
    partners = dict(zip(chosen[1], chosen[0]))
    left = _Term(itemgetter(0), list(range(a.ndim)), a.shape)
    right = _Term(itemgetter(1), [partners.get(dim, a.ndim + dim) for dim in range(b.ndim)], b.shape)
    return _sum_of_products(
        [left, right], [each for each in left.labels + right.labels if each not in chosen[0]]
    )


@rounds_once
def tensordot(a: T, b: T, dims: int | Sequence[Sequence[int]] = 2) -> T:
    """The sum of products over `a`'s last and `b`'s first `dims` dimensions, or over two lists of them."""
    if type(dims) is list or isinstance(dims, Sequence):
        chosen = tuple([(each,) if type(each) is int else as_shape(each) for each in dims])
    else:
        chosen = as_int(dims)
    return _contracting[layout_of(a), layout_of(b), chosen]((a, b))


def inner(a: T, b: T) -> T:
    """The sum of products over the last dimension of each. A 0-d tensor just multiplies."""
    if not array_of(a).ndim or not array_of(b).ndim:
        return ops.mul(a, b)
    if shape_of(a)[-1] != shape_of(b)[-1]:
        raise ShapeError(
            "shapes {shape} and {other} differ in the last dimension", shape=shape_of(a), other=shape_of(b)
        )
    return tensordot(a, b, [(-1,), (-1,)])


def vdot(a: T, b: T) -> T:
    """The inner product of two vectors, the first conjugated."""
    return ops.dot(ops.conj(a), b)


def vecdot(a: T, b: T, dim: int = -1) -> T:
    """`vdot` along one dimension of two tensors that broadcast."""
    check_same_dtype(a, b)
    if not dtypes.is_inexact(dtype_of(a)):
        raise DTypeError("expected a floating point or complex dtype, not {dtype}", dtype=dtype_of(a))
    return ops.cast(sum_of_products(ops.conj(a), b, as_int(dim)), dtype_of(a))


@planned
def _interleaving(first: Shape, second: Shape) -> tuple[Shape, Shape, Shape]:
    outer, within = ((1,) * (max(len(first), len(second)) - len(each)) + each for each in (first, second))
    return (
        tuple([size for each in outer for size in (each, 1)]),
        tuple([size for each in within for size in (1, each)]),
        tuple([count * size for count, size in zip(outer, within)]),
    )


def kron(a: T, b: T) -> T:
    """The Kronecker product: a copy of `b` scaled by each element of `a`."""
    outer, within, shape = _interleaving[array_of(a).shape, array_of(b).shape]
    return ops.reshape(ops.mul(ops.reshape(a, outer), ops.reshape(b, within)), shape)
