"""Layers that reshape, cut, pad or reduce one tensor. A negative dimension counts from the last."""

import math
from collections.abc import Sequence
from typing import Any, Self

from ....core import ops
from ....core.errors import DimensionError, ShapeError
from ....core.ops.exchange import plain_numbers
from ....core.tensor import count_of, dtype_of, rank_of, shape_of
from ....core.torch7 import nn as torch7
from .._base import Tensor, axis, blank, check_rank, converted, place, whole
from .._classes import name_of
from .._storage import Storage, long_storage, read_longs
from .._types import Default, named
from ._arguments import checked, read_sizes, require
from ._buffers import as_list, as_tensor, mapped, new_tensor, shared, sized, stored
from ._layer import _Layer, operand, seed
from ._module import Module
from ._reporting import reported


def chosen_axis(x: Tensor, dimension: int, rank_of_one: int | None = None) -> int:
    """The core's number for a layer's dimension, which moves up by one if `x` is a batch."""
    if dimension < 0:
        return axis(x, rank_of(x) + dimension + 1)
    return axis(x, dimension + (rank_of_one is not None and rank_of(x) == rank_of_one + 1))


class Identity(Module):
    """Hands on its input, whatever that is."""

    def updateOutput(self, input: Any) -> Any:
        """The input itself."""
        self.output = input
        return self.output

    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """The gradient itself."""
        self.gradInput = gradOutput
        return self.gradInput


class PrintSize(Identity):
    """Hands on its input and its gradient, and prints their sizes."""

    def __init__(self, prefix: str = "PrintSize") -> None:
        super().__init__()
        self.prefix = prefix

    def _show(self, name: str, value: Any) -> None:
        sizes = mapped(lambda x: "x".join(map(str, shape_of(x))) if isinstance(x, Tensor) else x, value)
        print(f"{self.prefix}:{name}\t{sizes}".replace("'", ""))

    def updateOutput(self, input: Any) -> Any:
        """The input itself."""
        self._show("input", input)
        return super().updateOutput(input)

    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """The gradient itself."""
        self._show("gradOutput", gradOutput)
        return super().updateGradInput(input, gradOutput)


class Copy(Module):
    """Converts from one tensor type to another. Between equal types it copies only with `forceCopy`.

    With `dontCast`, casting the network leaves these types as they are.
    """

    dontCast = False
    passThrough = False

    def __init__(
        self,
        intype: str | None = None,
        outtype: str | None = None,
        forceCopy: bool = False,
        dontCast: bool = False,
    ) -> None:
        super().__init__()
        source, target = (Default.dtype if name is None else named(name) for name in (intype, outtype))
        self.gradInput, self.output = blank(source), blank(target)
        self.dontCast, self.passThrough = dontCast, source == target and not forceCopy

    def _carried(self, x: Any, buffer: Any) -> Tensor:
        if self.passThrough:
            return shared(as_tensor(x), buffer)
        return stored(converted(as_tensor(x), dtype_of(x if buffer is None else buffer)), buffer)

    @reported
    def updateOutput(self, input: Any) -> Any:
        """The input, in the output's type."""
        self.output = self._carried(input, self.output)
        return self.output

    @reported
    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """The gradient, in the input's type."""
        self.gradInput = self._carried(gradOutput, self.gradInput)
        return self.gradInput

    def type(self, type: str | None = None, tensorCache: Any = None) -> Any:
        """Cast the layer, unless it was made with `dontCast`."""
        return self if type and self.dontCast else super().type(type, tensorCache)


class _Viewing(_Layer):
    """A layer whose output is its input in another shape, with the elements in the same order."""

    _scratch = ("_input", "_gradOutput")

    def _forward(self, input: Any) -> Any:
        return shared(self._compute(operand(input)), self.output)

    def _backward(self, input: Any, gradOutput: Any) -> Any:
        x = operand(input)
        return stored(seed(gradOutput, shape_of(x), x), self.gradInput)


class _Cutting(_Layer):
    """A layer whose output is a copy of a view of its input. The gradient goes through the same view."""

    def _forward(self, input: Any) -> Any:
        return stored(self._compute(operand(input)), self.output)

    def _backward(self, input: Any, gradOutput: Any) -> Any:
        gradient = sized(operand(input), self.gradInput, as_tensor(gradOutput))
        part = self._compute(gradient)
        given = seed(gradOutput, shape_of(part), part)
        if count_of(part) < count_of(gradient):
            ops.fill(gradient, 0)
        ops.copy(part, given)
        return gradient


class _OfSamples(_Layer):
    numInputDims: int | None = None

    @checked
    def setNumInputDims(self, numInputDims: int | None = None) -> Self:
        """Say how many dimensions one sample has, so that a batch can be told from it."""
        self.numInputDims = numInputDims
        return self

    def _batch_rank(self, x: Tensor) -> int:
        extra = 0 if self.numInputDims is None else rank_of(x) - self.numInputDims
        if extra < 0:
            raise ShapeError(
                "expected at least {rank} dimensions, got {shape}", rank=self.numInputDims, shape=shape_of(x)
            )
        return extra


class Contiguous(_Viewing):
    """The input, copied if it is not contiguous."""

    _compute = staticmethod(ops.contiguous)


class Reshape(_Viewing):
    """The input in new sizes. A last argument of True or False says whether it is a batch.

    Without one, it is a batch if it has more elements than the sizes do, or if its first size is 1.
    """

    batchMode: bool | None = None

    def __init__(self, *sizes: int | bool | Storage) -> None:
        super().__init__()
        sizes = plain_numbers(sizes)
        if sizes and isinstance(sizes[-1], bool):
            self.batchMode, sizes = sizes[-1], sizes[:-1]
        shape = read_sizes(sizes)
        self.size, self.batchsize = long_storage(tuple(shape)), long_storage((0, *shape))
        self.nelement = math.prod(shape)

    def _compute(self, x: Tensor) -> Tensor:
        shape, is_batch = read_longs(self.size), self.batchMode
        if is_batch is None:
            is_batch = count_of(x) != math.prod(shape) or shape_of(x)[0] == 1
        return ops.reshape(ops.contiguous(x), [shape_of(x)[0], *shape] if is_batch else shape)

    def __str__(self) -> str:
        return f"{name_of(self)}({'x'.join(map(str, self.size))})"


class View(_Viewing, _OfSamples):
    """The input in new sizes, one of which may be -1. What is left over becomes a batch dimension."""

    def __init__(self, *sizes: int | Storage) -> None:
        super().__init__()
        self.resetSize(*sizes)

    @checked
    def resetSize(self, *sizes: int | Storage) -> Self:
        """Change the sizes."""
        shape = read_sizes(sizes) if sizes else []  # `resetSize` may give them later
        require(all(size > 0 or size == -1 for size in shape), "a size must be positive or -1")
        require(shape.count(-1) <= 1, "only one size can be -1")
        self.size, self.numElements = long_storage(tuple(shape)), abs(math.prod(shape))
        return self

    def _compute(self, x: Tensor) -> Tensor:
        shape, leading = read_longs(self.size), self._batch_rank(x)
        repeats, rest = divmod(math.prod(shape_of(x)[leading:]), abs(math.prod(shape)))
        if rest:
            raise ShapeError(
                "an input of size {given} cannot be viewed as {shape}", given=shape_of(x), shape=tuple(shape)
            )
        batch = math.prod(shape_of(x)[:leading]) * (1 if -1 in shape else repeats)
        return ops.reshape(ops.contiguous(x), [batch, *shape] if leading or batch > 1 else shape)

    def __str__(self) -> str:
        return f"{name_of(self)}({', '.join(map(str, self.size))})"


class Collapse(_Viewing):
    """A sample of `nInputDim` dimensions as a vector, or a batch of them as a matrix."""

    def __init__(self, nInputDim: int) -> None:
        super().__init__()
        self.nInputDim = nInputDim

    def _compute(self, x: Tensor) -> Tensor:
        return ops.flatten(ops.contiguous(x), int(rank_of(x) > self.nInputDim))


class Constant(_Layer):
    """A fixed output, repeated for each sample if the input has more than `nInputDim` dimensions."""

    nInputDim: int | None = None

    def __init__(self, value: float | Tensor, nInputDim: int | None = None) -> None:
        super().__init__()
        self.value = value if isinstance(value, Tensor) else new_tensor(1).fill(value)
        self.nInputDim = nInputDim

    def _compute(self, x: Tensor) -> Tensor:
        is_batch = self.nInputDim is not None and rank_of(x) > self.nInputDim
        return ops.expand(self.value, shape_of(x)[: int(is_batch)] + shape_of(self.value))


class Squeeze(_Viewing, _OfSamples):
    """Removes one dimension if its size is 1, or all such dimensions but the batch."""

    dim: int | None = None

    def __init__(self, dim: int | None = None, numInputDims: int | None = None) -> None:
        super().__init__()
        self.dim, self.numInputDims = dim, numInputDims

    def _compute(self, x: Tensor) -> Tensor:
        if self.dim is not None:
            return ops.atleast_1d(ops.squeeze(x, chosen_axis(x, self.dim, self.numInputDims)))
        shape = [size for size in shape_of(x) if size > 1] or [1]
        is_lone_sample = self.numInputDims == rank_of(x) - 1 and shape_of(x)[0] == 1
        return ops.reshape(x, [1, *shape] if is_lone_sample else shape)


class Unsqueeze(_Viewing, _OfSamples):
    """Inserts a dimension of size 1."""

    def __init__(self, pos: int, numInputDims: int | None = None) -> None:
        super().__init__()
        self.pos, self.numInputDims = pos, numInputDims

    def _compute(self, x: Tensor) -> Tensor:
        return with_new_axis(x, self.pos + self._batch_rank(x))

    def __str__(self) -> str:
        return f"{name_of(self)}(dim {self.pos})"


def with_new_axis(x: Tensor, dimension: int) -> Tensor:
    if not 1 <= dimension <= rank_of(x) + 1:
        raise DimensionError(
            "cannot insert dimension {given} in a {rank}D tensor", given=dimension, rank=rank_of(x)
        )
    return ops.unsqueeze(x, dimension - 1)


class Replicate(_Layer):
    """Repeats the input along a new dimension, without copying it. `ndim` is the rank of one sample."""

    dim = 1
    ndim: int | None = None
    _is_view = True

    def __init__(self, nFeatures: int, dim: int = 1, ndim: int | None = None) -> None:
        require(dim > 0 and nFeatures > 0, "the count and the dimension must be positive")
        super().__init__()
        self.nfeatures, self.dim, self.ndim = nFeatures, dim, ndim

    def _compute(self, x: Tensor) -> Tensor:
        dim, shape = self.dim - (self.ndim is None or rank_of(x) <= self.ndim), shape_of(x)
        return ops.expand(with_new_axis(x, dim + 1), (*shape[:dim], self.nfeatures, *shape[dim:]))


class Transpose(_Cutting, _OfSamples):
    """Swaps each given pair of dimensions in turn."""

    def __init__(self, *pairs: Sequence[int]) -> None:
        super().__init__()
        self.permutations = [[whole(dim) for dim in as_list(pair, 2)] for pair in pairs]

    def _compute(self, x: Tensor) -> Tensor:
        leading = self._batch_rank(x)
        for first, second in self.permutations:
            x = ops.transpose(x, axis(x, first + leading), axis(x, second + leading))
        return x


class Convert(_Cutting):
    """Converts to the network's type, and between layouts such as "bchw" and "bhwc", where b is the batch.

    "bf" flattens each sample, and "b" takes each one's first element. The default keeps any layout.
    """

    def __init__(self, inputShape: str = "b*", outputShape: str | None = None) -> None:
        super().__init__()
        source, target = (
            each if "b" in each else f"b{each}" for each in (inputShape, outputShape or inputShape)
        )
        self.inputShape, self.outputShape, self.modules = source, target, []
        self.inputBatchDim, self.outputBatchDim = source.index("b") + 1, target.index("b") + 1
        self.nInputDim, self.nOutputDim = (-1 if each == "b*" else len(each) for each in (source, target))
        self.transposition = sorted(source) == sorted(target)
        can_merge = "*" not in source and (
            target == "bf" or (source, target) == ("b", "bt") or (target == "b" and len(source) == 2)
        )
        require(self.transposition or can_merge, "cannot convert {one} to {other}", one=source, other=target)

    def _compute(self, x: Tensor) -> Tensor:
        source, target = self.inputShape, self.outputShape
        if source == "b*":
            return x
        check_rank(x, len(source) - 1, len(source))
        batch = x if rank_of(x) == len(source) else ops.unsqueeze(x, source.index("b"))
        if self.transposition:
            result = ops.permute(batch, [source.index(letter) for letter in target])
        else:
            samples = ops.transpose(batch, 0, source.index("b"))
            result = ops.reshape(samples, (shape_of(samples)[0], -1))
            require(
                target != "b" or "t" in source or shape_of(result)[1] == 1, "a sample has several features"
            )
            result = ops.select(result, 1, 0) if target == "b" else result
        return result if batch is x else ops.atleast_1d(ops.squeeze(result, target.index("b")))

    def _in_own_type(self, input: Any) -> Tensor:
        return converted(operand(input), dtype_of(self.output))

    def _forward(self, input: Any) -> Any:
        return super()._forward(self._in_own_type(input))

    def _backward(self, input: Any, gradOutput: Any) -> Any:
        return _Layer._backward(self, self._in_own_type(input), gradOutput)


class Narrow(_Cutting):
    """`length` slices from `offset` on. A negative length counts from the end: -1 takes all the rest."""

    def __init__(self, dimension: int, offset: int, length: int = 1) -> None:
        super().__init__()
        self.dimension, self.index, self.length = dimension, offset, length

    def _compute(self, x: Tensor) -> Tensor:
        dim, index, length = chosen_axis(x, self.dimension), self.index, self.length
        size = shape_of(x)[dim]
        if length < 0:
            length += size - index + 2
        if index < 0:  # Torch7 then leaves `length` slices off the end, whatever the index is
            index, length = 1, size - length
        require(length > 0, "no slice is left of the {size} that the input has", size=size)
        return ops.narrow(x, dim, place(index, size, dim), length)


class Select(_Cutting):
    """One slice, without its dimension. A negative index counts from the last."""

    def __init__(self, dimension: int, index: int) -> None:
        super().__init__()
        self.dimension, self.index = dimension, index

    def _compute(self, x: Tensor) -> Tensor:
        dim = chosen_axis(x, self.dimension)
        require(rank_of(x) > 1, "cannot select on a vector")
        return ops.select(x, dim, place(self.index, shape_of(x)[dim], dim, from_end=True))


class Padding(_Layer):
    """Adds `pad` slices of `value` at the end of a dimension, or `-pad` at its start.

    `index` counts in from that end to where they go. `nInputDim` is the rank of one sample.
    """

    nInputDim: int | None = None
    value: float = 0
    index = 1

    def __init__(
        self, dim: int, pad: int, nInputDim: int | None = None, value: float = 0, index: int = 1
    ) -> None:
        super().__init__()
        self.dim, self.pad, self.nInputDim, self.value, self.index = dim, pad, nInputDim, value, index
        self.outputSize = long_storage(())

    def _compute(self, x: Tensor) -> Tensor:
        dim = axis(x, self.dim + (self.nInputDim not in (None, rank_of(x))))
        size = shape_of(x)[dim]
        depth = place(self.index, size + 1, dim)
        return torch7.insert_constant(
            x, dim, size - depth if self.pad > 0 else depth, abs(self.pad), self.value
        )


class _Reducing(_Layer):
    dimension = 1
    nInputDims: int | None = None
    _scratch = ("_indices", "_output", "_gradOutput")

    def __init__(self, dimension: int = 1, nInputDims: int | None = None) -> None:
        super().__init__()
        self.dimension, self.nInputDims = dimension, nInputDims

    def _axis(self, x: Tensor) -> int:
        return chosen_axis(x, self.dimension, self.nInputDims)


class Max(_Reducing):
    """The maximum along a dimension. `nInputDims` is the rank of one sample."""

    _picks = True

    def _compute(self, x: Tensor) -> Tensor:
        return ops.max_along(x, self._axis(x), rank_of(x) == 1)[0]


class Min(_Reducing):
    """The minimum along a dimension. `nInputDims` is the rank of one sample."""

    _picks = True

    def _compute(self, x: Tensor) -> Tensor:
        return ops.min_along(x, self._axis(x), rank_of(x) == 1)[0]


class Sum(_Reducing):
    """The sum along a dimension, or with `sizeAverage` the mean. `nInputDims` is the rank of one sample."""

    sizeAverage = False
    squeeze = True

    def __init__(
        self,
        dimension: int = 1,
        nInputDims: int | None = None,
        sizeAverage: bool = False,
        squeeze: bool = True,
    ) -> None:
        super().__init__(dimension, nInputDims)
        self.sizeAverage, self.squeeze = sizeAverage, squeeze

    def _compute(self, x: Tensor) -> Tensor:
        reduce = ops.mean if self.sizeAverage else ops.sum
        return reduce(x, self._axis(x), rank_of(x) == 1 or not self.squeeze, dtype_of(x))


class Mean(Sum):
    """The mean along a dimension. `nInputDims` is the rank of one sample."""

    sizeAverage = True

    def __init__(self, dimension: int = 1, nInputDims: int | None = None) -> None:
        super().__init__(dimension, nInputDims, True)
