"""Layers whose input or output is a list of tensors."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any

from ....core import ops
from ....core.errors import ArgumentError, ShapeError
from ....core.tensor import rank_of, shape_of
from ....core.torch7 import nn as torch7
from .._base import Tensor, axis, check_rank, in_lua, paired, unexpected
from .._classes import name_of
from .._storage import long_storage
from ._arguments import given_or, require
from ._buffers import (
    as_list,
    as_tensor,
    is_table,
    item_at,
    leaves,
    mapped,
    new_tensor,
    refilled,
    shared,
    sized,
    spare,
    stored,
    taken,
    zeroed,
)
from ._layer import _Layer, operand, operands, seed, seeds
from ._linear import from_one
from ._module import Module
from ._reporting import reported
from ._shapes import chosen_axis


class _OfTable(_Layer):
    _inputs = None

    def __init__(self) -> None:
        super().__init__()
        self.gradInput = [new_tensor() for _ in range(self._inputs or 0)]


def _folded(op: Callable[[Tensor, Tensor], Tensor], tensors: Sequence[Tensor]) -> Tensor:
    return reduce(lambda total, x: op(total, paired(total, as_tensor(x))), tensors[1:], as_tensor(tensors[0]))


class _Folding(_OfTable):
    """A layer that combines tensors with one elementwise op, and states the gradient of each."""

    _op: Any

    def _combined(self, tensors: Sequence[Tensor], out: Tensor | None) -> Tensor:
        total = tensors[0]
        for x in tensors[1:]:
            total = out = self._op(total, paired(total, x), out)
        return total

    def _gradient(self, gradient: Tensor, tensors: list[Tensor], index: int, buffer: Any) -> Tensor:
        return gradient

    def _forward(self, input: Any) -> Any:
        tensors, output = operands(input, self._inputs), self.output
        if self.inplace:
            return shared(self._combined(tensors, tensors[0]), output)
        total = self._combined(tensors, spare(output, shape_of(tensors[0]), *tensors))
        return stored(total, output) if total is tensors[0] else taken(total, output)

    def _backward(self, input: Any, gradOutput: Any) -> Any:
        tensors = operands(input, self._inputs)
        given = seed(gradOutput, shape_of(tensors[0]), tensors[0])
        buffers = [item_at(self.gradInput, index) for index in range(len(tensors))]
        # All are computed before any is copied, because the given gradient may be one of the buffers.
        gradients = [self._gradient(given, tensors, index, old) for index, old in enumerate(buffers)]
        return [
            (shared if self.inplace else stored if new is given else taken)(paired(x, new), old)
            for x, new, old in zip(tensors, gradients, buffers)
        ]


class CAddTable(_Folding):
    """The sum of a list of tensors. In place, it overwrites the first."""

    _op = staticmethod(ops.add)

    def __init__(self, inplace: bool = False) -> None:
        super().__init__()
        if inplace:  # otherwise nil, so that memory optimisers leave it off
            self.inplace = True


class CSubTable(_Folding):
    """The first of two tensors minus the second."""

    _inputs = 2
    _op = staticmethod(ops.sub)

    def _gradient(self, gradient: Tensor, tensors: list[Tensor], index: int, buffer: Any) -> Tensor:
        return ops.neg(gradient, spare(buffer, shape_of(gradient), gradient)) if index else gradient


class CMulTable(_Folding):
    """The elementwise product of a list of tensors."""

    _op = staticmethod(ops.mul)

    def _gradient(self, gradient: Tensor, tensors: list[Tensor], index: int, buffer: Any) -> Tensor:
        out = spare(buffer, shape_of(gradient), gradient, *tensors)
        return self._combined([gradient, *tensors[:index], *tensors[index + 1 :]], out)


class CDivTable(_OfTable):
    """The first of two tensors divided by the second, elementwise."""

    _inputs = 2

    def _compute(self, pair: Sequence[Tensor]) -> Tensor:
        return _folded(ops.div, pair)


class CMaxTable(_OfTable):
    """The elementwise maximum of a list of tensors. In a tie, the first gets the gradient."""

    _picks = True

    def __init__(self) -> None:
        super().__init__()
        self.maxIdx, self.mask, self.maxVals, self.gradMaxVals = (new_tensor() for _ in range(4))

    def _compute(self, tensors: Sequence[Tensor]) -> Tensor:
        return _folded(lambda best, x: ops.where(ops.gt(x, best), x, best), tensors)


class CMinTable(_OfTable):
    """The elementwise minimum of a list of tensors. In a tie, the first gets the gradient."""

    _picks = True

    def __init__(self) -> None:
        super().__init__()
        self.minIdx, self.mask, self.minVals, self.gradMaxVals = (new_tensor() for _ in range(4))

    def _compute(self, tensors: Sequence[Tensor]) -> Tensor:
        return _folded(lambda best, x: ops.where(ops.lt(x, best), x, best), tensors)


class JoinTable(_OfTable):
    """Joins a list of tensors along a dimension. `nInputDims` is the rank of one sample."""

    nInputDims: int | None = None

    def __init__(self, dimension: int, nInputDims: int | None = None) -> None:
        super().__init__()
        self.dimension, self.nInputDims, self.size = dimension, nInputDims, long_storage(())

    def _forward(self, input: Any) -> Any:
        tensors = operands(input)
        return taken(
            torch7.join(tensors, chosen_axis(tensors[0], self.dimension, self.nInputDims)), self.output
        )

    def _backward(self, input: Any, gradOutput: Any) -> Any:
        tensors = operands(input)
        first, dim = shape_of(tensors[0]), chosen_axis(tensors[0], self.dimension, self.nInputDims)
        lengths = [shape_of(x)[axis(x, dim + 1)] for x in tensors]
        given = seed(gradOutput, (*first[:dim], sum(lengths), *first[dim + 1 :]), tensors[0])
        parts = [paired(x, part) for x, part in zip(tensors, ops.split(given, lengths, dim))]
        return mapped(stored, parts, self.gradInput)


class SplitTable(_Layer):
    """The list of a tensor's slices along a dimension. `nInputDims` is the rank of one sample."""

    nInputDims: int | None = None

    def __init__(self, dimension: int, nInputDims: int | None = None) -> None:
        super().__init__()
        self.dimension, self.nInputDims = dimension, nInputDims

    def _compute(self, x: Tensor) -> list[Tensor]:
        require(rank_of(x) > 1, "cannot split a vector")
        return ops.unbind(x, chosen_axis(x, self.dimension, self.nInputDims))

    def _forward(self, input: Any) -> Any:
        return self._compute(operand(input))

    def _backward(self, input: Any, gradOutput: Any) -> Any:
        gradient = sized(operand(input), self.gradInput, *map(as_tensor, leaves(gradOutput)))
        parts = self._compute(gradient)
        for part, given in zip(parts, seeds(gradOutput, [shape_of(parts[0])] * len(parts))):
            ops.copy(part, operand(given))
        return gradient


class MixtureTable(_OfTable):
    """Given gates and experts, the experts' sum weighted by the gates.

    The experts are a list, or the slices of a tensor along `dim`.
    """

    dim: int | None = None
    _inputs = 2
    _scratch = ("_gaterView", "_expert", "_expertView", "_sum", "_expert2", "_expertView2")

    def __init__(self, dim: int | None = None) -> None:
        super().__init__()
        self.dim, self.size, self.size2, self.gradInput = dim, long_storage(()), long_storage(()), []

    def _compute(self, pair: Sequence[Any]) -> Tensor:
        gates, experts = as_tensor(pair[0]), pair[1]
        dimension = given_or(self.dim, rank_of(gates))
        if is_table(experts):
            experts = ops.stack(as_list(experts), dimension - 1)
        return ops.atleast_1d(torch7.mixture(gates, experts, axis(experts, dimension)))


class CAddTensorTable(_OfTable):
    """Given a tensor and a list of tensors, the list with the tensor added to each."""

    _inputs = 2

    def _compute(self, pair: Sequence[Any]) -> list[Tensor]:
        return [_folded(ops.add, [pair[0], x]) for x in as_list(pair[1])]


class ZipTableOneToMany(_OfTable):
    """Given an item and a list, a list that pairs the item with each of the list's."""

    _inputs = 2
    _is_view = True

    def __init__(self) -> None:
        super().__init__()
        self.gradInputEl = new_tensor()  # Torch7 needs it in a saved layer

    def _compute(self, pair: Sequence[Any]) -> list[Any]:
        return [[pair[0], each] for each in as_list(pair[1])]


class _Picking(_OfTable):
    """Its second input says what to pick, and has a type of its own."""

    _inputs = 2

    def _sources(self, input: Any) -> list[Tensor]:
        return [as_tensor(each) for each in input]


class Index(_Picking):
    """Given a tensor and indices, the slices at those indices along a dimension."""

    def __init__(self, dimension: int) -> None:
        super().__init__()
        self.dimension = dimension

    def _compute(self, pair: Sequence[Tensor]) -> Tensor:
        return ops.index_select(pair[0], axis(pair[0], self.dimension), from_one(pair[1]))


class MaskedSelect(_Picking):
    """Given a tensor and a mask, the elements where the mask is not 0."""

    def _compute(self, pair: Sequence[Tensor]) -> Tensor:
        return ops.masked_select(pair[0], ops.ne(paired(*pair), 0))


class _OfRows(_OfTable):
    _inputs = 2
    _scratch = ("buffer", "w1", "w22", "w", "w32", "ones", "diff", "outExpand", "grad")

    def _rows(self, pair: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        check_rank(as_tensor(pair[0]), 1, 2)
        first = ops.reshape(pair[0], (-1, shape_of(pair[0])[-1]))
        return first, paired(first, as_tensor(pair[1]))


class DotProduct(_OfRows):
    """The dot product of two vectors, or of each pair of rows of two matrices."""

    def _compute(self, pair: Sequence[Tensor]) -> Tensor:
        return torch7.row_products(*self._rows(pair))


class CosineDistance(_OfRows):
    """The cosine of the angle between two vectors, or between each pair of rows of two matrices."""

    def _compute(self, pair: Sequence[Tensor]) -> Tensor:
        return torch7.cosine(*self._rows(pair))


class PairwiseDistance(_OfRows):
    """The p-norm distance between two vectors, or between each pair of rows of two matrices."""

    def __init__(self, p: float = 2) -> None:
        super().__init__()
        self.norm = p

    def _compute(self, pair: Sequence[Tensor]) -> Tensor:
        return torch7.pairwise_distance(*self._rows(pair), self.norm)


def _oriented(matrix: Tensor, transposed: bool) -> Tensor:
    check_rank(as_tensor(matrix), 2, 3)
    return ops.transpose(matrix, -1, -2) if transposed else matrix


def _product(a: Tensor, b: Tensor) -> Tensor:
    if shape_of(a)[:-2] != shape_of(b)[:-2] or rank_of(a) != rank_of(b):
        raise ShapeError(
            "the operands differ in their batch: {shape} and {other}", shape=shape_of(a), other=shape_of(b)
        )
    return ops.matmul(a, b)


class MM(_OfTable):
    """The product of two matrices or two batches of them, either of which may first be transposed."""

    _inputs = 2

    def __init__(self, transA: bool = False, transB: bool = False) -> None:
        super().__init__()
        self.transA, self.transB = transA, transB

    def _compute(self, pair: Sequence[Tensor]) -> Tensor:
        return _product(_oriented(pair[0], self.transA), _oriented(pair[1], self.transB))


class MV(_OfTable):
    """The product of a matrix, which may first be transposed, and a vector; or of batches of them."""

    _inputs = 2

    def __init__(self, trans: bool = False) -> None:
        super().__init__()
        self.trans = trans

    def _compute(self, pair: Sequence[Tensor]) -> Tensor:
        return ops.squeeze(_product(_oriented(pair[0], self.trans), ops.unsqueeze(pair[1], -1)), -1)


class _Rearranging(Module):
    def __init__(self) -> None:
        super().__init__()
        self.output, self.gradInput = [], []


class SelectTable(_Rearranging):
    """One item of a list, counting from 1 or back from -1; or of a dict, by its key."""

    def __init__(self, index: int | str) -> None:
        super().__init__()
        self.index = index

    def _key(self, input: Any) -> Any:
        if not is_table(input):
            raise unexpected(input, "a list or a dict")
        key: Any = self.index
        if not isinstance(key, str) and not isinstance(input, Mapping):
            key = int(key - 1 if key > 0 else key + len(input))
        elif not isinstance(key, str) and key < 0 and in_lua.get():
            key += len(as_list(input)) + 1
        if (isinstance(key, int) and key < 0) or item_at(input, key) is None:
            raise ArgumentError("the input has no item {given!r}", given=self.index)
        return key

    @reported
    def updateOutput(self, input: Any) -> Any:
        """The item itself."""
        self.output = input[self._key(input)]
        return self.output

    @reported
    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """A copy of the gradient in the item's place, and zeros in the others."""
        gradients, key = zeroed(input, self.gradInput), self._key(input)
        gradients[key] = mapped(stored, gradOutput, gradients[key])
        self.gradInput = gradients
        return self.gradInput

    def __str__(self) -> str:
        return f"{name_of(self)}({self.index})"


class NarrowTable(_Rearranging):
    """`length` items of a list, from `offset` on."""

    def __init__(self, offset: int, length: int = 1) -> None:
        super().__init__()
        self.offset, self.length = offset, length

    def _span(self, items: Sequence[Any]) -> slice:
        start, stop = self.offset - 1, self.offset - 1 + self.length
        require(
            0 <= start < stop <= len(items), "a list of {count} lacks some of the items", count=len(items)
        )
        return slice(start, stop)

    @reported
    def updateOutput(self, input: Any) -> Any:
        """The items themselves."""
        self.output = as_list(input)[self._span(as_list(input))]
        return self.output

    @reported
    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """The gradients in their items' places, and zeros in the others."""
        gradients = zeroed(as_list(input), None)
        gradients[self._span(gradients)] = as_list(gradOutput, self.length)
        self.gradInput = gradients
        return self.gradInput


class FlattenTable(_Rearranging):
    """The tensors of nested lists, in one flat list, which is new only when they have changed."""

    input_map: Any = None
    """The input's nesting, with each tensor's index in the output."""

    @reported
    def updateOutput(self, input: Any) -> Any:
        """The tensors themselves, depth first."""
        tensors, places = leaves(as_list(input)), refilled(input, itertools.count(1))
        known = leaves(self.output)
        if list(map(id, known)) != list(map(id, tensors)) or mapped(lambda at: at, self.input_map) != places:
            self.output, self.input_map = tensors, places
        return self.output

    @reported
    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """The gradients themselves, nested as the input is."""
        self.gradInput = refilled(input, iter(as_list(gradOutput, len(leaves(input)))))
        return self.gradInput


def _zipped(lists: Any) -> list[list[Any]]:
    rows = [as_list(each) for each in as_list(lists)]
    require(len(set(map(len, rows))) <= 1, "the lists differ in length")
    return [list(column) for column in zip(*rows)]


class ZipTable(_Rearranging):
    """A list of lists, transposed."""

    @reported
    def updateOutput(self, input: Any) -> Any:
        """The first items together, then the second, and so on."""
        self.output = _zipped(input)
        return self.output

    @reported
    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """The gradients themselves, nested as the input is."""
        self.gradInput = _zipped(gradOutput)
        return self.gradInput
