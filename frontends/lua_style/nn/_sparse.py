"""Affine layers that read only some of their weights."""

from collections.abc import Sequence
from typing import Any, Self

from ....core import dtypes, ops
from ....core.nn import linear
from ....core.tensor import count_of, rank_of, shape_of
from ....core.torch7.nn import add_to_rows
from ....core.torch7.sparse import Features, numbered, step_rows
from .._base import Tensor, check_rank, converted, is_number, tensor_class
from .._classes import name_of
from ._arguments import checked, given_or, require
from ._buffers import add_to, as_list, as_tensor, is_table, new_tensor, taken
from ._containers import ParallelTable, Sequential
from ._layer import _Learning, operand, operands, seed
from ._linear import LookupTable, _check_features, from_one
from ._module import Module
from ._reporting import reported
from ._shapes import Identity
from ._tables import MM


def _counts(samples: Sequence[Tensor]) -> Tensor:
    return new_tensor().long().new([shape_of(each)[0] for each in samples])


class _Sparse(_Learning):
    weightDecay: float = 0
    doGradInput = False

    def _fan_in(self) -> int:
        return shape_of(self.weight)[1]

    def reset(self, stdv: float | None = None) -> Self:
        """Draw the parameters again. The bias is a million times smaller than the weights."""
        super().reset(stdv).bias.mul(1e-6)
        return self

    def _table(self) -> Tensor:
        """The weights, with a row for each feature."""
        return self.weight

    def _features(self, input: Any) -> tuple[Features[Tensor], bool]:
        """The input as a batch, and whether it was given as one."""
        raise NotImplementedError

    def _seeded(self, input: Any, gradOutput: Any) -> tuple[Features[Tensor], Tensor]:
        features, _ = self._features(input)
        return features, seed(gradOutput, (len(features), count_of(self.bias)), self.weight)

    def _dense_gradient(self, input: Any, gradOutput: Any) -> Tensor:
        return ops.mm(self._seeded(input, gradOutput)[1], ops.t(self._table()))

    def _forward(self, input: Any) -> Any:
        features, is_batch = self._features(input)
        rows = features.affine(self._table(), self.bias)
        return taken(rows if is_batch else ops.flatten(rows), self.output)


class SparseLinear(_Sparse):
    """A Linear of a sample with a row for each feature: its index and its value. A batch is a list of them.

    With `doGradInput`, `gradInput` has such a matrix of every feature, for each sample.
    """

    _columns: Any = None
    """Since the gradients were last cleared, the features of each batch; None if that is not known."""

    def __init__(self, inputSize: int, outputSize: int, doGradInput: bool = False) -> None:
        super().__init__()
        self._allocate(weight=[outputSize, inputSize], bias=[outputSize])
        self.weightDecay, self.doGradInput, self.gradInput = 0, doGradInput, []
        self.sparseUpdate = 2  # tells Torch7 that any of a saved layer's gradients may be in use
        self.reset()

    def _table(self) -> Tensor:
        return ops.t(self.weight)

    def _features(self, input: Any) -> tuple[Features[Tensor], bool]:
        is_batch = is_table(input) or rank_of(as_tensor(input)) == 3
        samples = operands(list(input) if is_batch else [input])
        require(
            all(shape_of(x)[1:] == (2,) for x in samples), "a sample must have a row of 2 for each feature"
        )
        self._check_type(samples[0], self.weight)
        keys, values = ops.unbind(ops.cat(samples), 1)
        return Features(from_one(keys), values, _counts(samples), self._fan_in()), is_batch

    def _backward(self, input: Any, gradOutput: Any) -> Any:
        if not self.doGradInput:
            return []
        pairs = numbered(self._dense_gradient(input, gradOutput))
        return pairs if isinstance(input, Tensor) and rank_of(input) == 3 else ops.unbind(pairs)

    def _accumulate(self, input: Any, gradOutput: Any, scale: float) -> None:
        features, gradient = self._seeded(input, gradOutput)
        step_rows(ops.t(self._gradient_of("weight")), features.used, features.row_gradients(gradient), scale)
        add_to(self._gradient_of("bias"), ops.sum(gradient, 0), scale)
        if self.weightDecay:
            add_to(self.gradWeight, self.weight, self.weightDecay)
        is_first = self._columns is not None and not len(self._columns) and not self.weightDecay
        self._columns = [features.used] if is_first else None

    @checked
    def updateParameters(self, learningRate: float) -> None:
        """Subtract `learningRate` times the gradients. After one batch, only its features are visited."""
        if not self._columns:
            return super().updateParameters(learningRate)
        [used] = self._columns
        step_rows(self._table(), used, ops.index_select(ops.t(self.gradWeight), 0, used), -learningRate)
        add_to(self.bias, self.gradBias, -learningRate)

    def zeroGradParameters(self) -> None:
        """Set the gradients to zero. After one batch, only its features are visited."""
        if self._columns:
            ops.assign(ops.t(self.gradWeight), (self._columns[0],), 0)
            ops.fill(self.gradBias, 0)
        else:
            super().zeroGradParameters()
        self._columns = []

    def type(self, type: str | None = None, tensorCache: Any = None) -> Any:
        """Cast every tensor to a type such as "torch.FloatTensor". With no argument, that type's name."""
        self._columns = None
        return super().type(type, tensorCache)


class IndexLinear(_Sparse):
    """A Linear of `[keys, values]`: two vectors, or for a batch two lists of them. `weight` starts as zeros.

    A batch may also be `[keys, values, sizes]`, with the samples end to end. Gradients are kept in `running`,
    for the keys that were seen, so only `updateParameters` can apply them.
    """

    normalize = 0

    def __init__(
        self,
        inputSize: int | None,
        outputSize: int | None,
        doGradInput: bool = False,
        keysOffset: int = 0,
        weight: Tensor | None = None,
        bias: Tensor | None = None,
        normalize: bool = False,
    ) -> None:
        super().__init__()
        self.weight = new_tensor(inputSize or 0, outputSize or 0) if weight is None else weight
        check_rank(self.weight, 2)
        self.inputSize, self.outputSize = shape_of(self.weight)
        self.bias = new_tensor(self.outputSize) if bias is None else bias
        self.gradWeight, self.gradBias = new_tensor(), new_tensor(self.outputSize)
        self.weightDecay, self.doGradInput, self.offset = 0, doGradInput, keysOffset - 1
        self.normalize = 4 * normalize
        self._refuse_normalising()
        # Torch7 needs these in a saved layer.
        self.gradWeightBuffer, self.valuesBuffer, self.normalizedValues = (new_tensor() for _ in range(3))
        self.sizesCache, self.cumSumSizesCache = [], []
        self.zeroGradParameters()

    def _refuse_normalising(self) -> None:
        require(not self.normalize, "normalising by each feature's maximum is not supported")

    def _features(self, input: Any) -> tuple[Features[Tensor], bool]:
        self._refuse_normalising()
        keys, values, *sizes = as_list(input, 3 if len(as_list(input)) == 3 else 2)
        is_batch = bool(sizes) or is_table(keys)
        parts = [operands(each if is_table(each) else [each]) for each in (keys, values)]
        self._check_type(parts[1][0], self.weight)
        counts: Any = sizes[0] if sizes else _counts(parts[0])
        counts = (
            ops.full(tensor_class(), (1,), counts, dtypes.int64) if is_number(counts) else operand(counts)
        )
        indices = ops.add(ops.cast(ops.cat(parts[0]), dtypes.int64), self.offset)
        return Features(indices, ops.cat(parts[1]), counts, shape_of(self.weight)[0]), is_batch

    def _backward(self, input: Any, gradOutput: Any) -> Any:
        if not self.doGradInput:
            return []
        keys, values = ops.unbind(numbered(self._dense_gradient(input, gradOutput)), 2)
        both = [ops.cast(keys, dtypes.int64), ops.clone(values)]
        if len(input) == 3:
            return both
        return [ops.unbind(each) if is_table(input[0]) else ops.flatten(each) for each in both]

    def _accumulate(self, input: Any, gradOutput: Any, scale: float) -> None:
        (features, gradient), running = self._seeded(input, gradOutput), self.running
        earlier = int(running["counter"]) - 1
        terms = ops.sub(features.used, self.offset), ops.mul(features.row_gradients(gradient), scale)
        for name, term in zip(("keys", "gradWeight"), terms):
            running[name] = [*list(running[name])[:earlier], term]
        running["counter"] = earlier + 2
        add_to(self.gradBias, ops.sum(gradient, 0), scale)

    @reported
    def accUpdateGradParameters(self, input: Any, gradOutput: Any, lr: float) -> None:
        """Take a step of gradient descent on the parameters themselves."""
        features, gradient = self._seeded(input, gradOutput)
        step_rows(self.weight, features.used, features.row_gradients(gradient), -lr, 1 - self.weightDecay)
        add_to(self.bias, ops.sum(gradient, 0), -lr)

    @checked
    def updateParameters(self, learningRate: float) -> None:
        """Subtract `learningRate` times the accumulated gradients from the rows that they belong to."""
        running = self.running
        for keys, terms, _ in zip(running["keys"], running["gradWeight"], range(1, int(running["counter"]))):
            used = ops.add(ops.cast(keys, dtypes.int64), self.offset)
            step_rows(self.weight, used, terms, -learningRate, 1 - self.weightDecay)
        add_to(self.bias, self.gradBias, -learningRate)

    def zeroGradParameters(self) -> None:
        """Drop the accumulated gradients."""
        ops.fill(self.gradBias, 0)
        self.running: Any = {"keys": [], "gradWeight": [], "cumSumSizes": [], "counter": 1}

    def parameters(self) -> Any:
        """The weight and the bias; and `running` and the bias's gradient."""
        return [self.weight, self.bias], [self.running, self.gradBias]


class PartialLinear(Module):
    """A Linear of a batch that computes only the outputs chosen with `setPartition`."""

    def __init__(self, inputsize: int, outputsize: int, bias: bool = True) -> None:
        super().__init__()
        lookup = ParallelTable().add(Identity()).add(LookupTable(outputsize, inputsize))
        self.network = Sequential().add(lookup).add(MM(False, True))  # where Torch7 keeps the weight
        if bias:
            self.bias, self.gradBias = new_tensor(1, outputsize), new_tensor(1, outputsize)
        self.inputsize, self.outputsize = inputsize, outputsize
        self.partition = self.allcolumns = new_tensor().range(1, outputsize)

    @checked
    def setPartition(self, indices: Tensor) -> None:
        """Choose the outputs."""
        self.partition = converted(indices, dtypes.int64)

    def resetPartition(self) -> None:
        """Choose all the outputs."""
        self.partition = self.allcolumns

    def _holder(self) -> Any:
        return self.network.get(1).get(2)

    def parameters(self) -> Any:
        """A list of the whole weight and bias, and a list of their gradients."""
        own = super().parameters() or ([], [])
        return tuple([*weights, *biases] for weights, biases in zip(self._holder().parameters(), own))

    def _read(self, input: Any) -> tuple[Tensor, Tensor, Tensor]:
        """The input, the chosen rows, and their weights."""
        check_rank(x := operand(input), 2)
        _check_features(x, self.inputsize)
        rows, holder = from_one(self.partition), self._holder()
        holder._check_type(x, holder.weight)
        return x, rows, ops.index_select(holder.weight, 0, rows)

    @reported
    def updateOutput(self, input: Any) -> Any:
        """The chosen outputs."""
        x, rows, weight = self._read(input)
        bias = None if self.bias is None else ops.index_select(ops.flatten(self.bias), 0, rows)
        self.output = taken(linear.linear(x, weight, bias), self.output)
        return self.output

    @reported
    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """Compute `gradInput` and return it, unless it has been set to None."""
        if self.gradInput is not None:
            x, rows, weight = self._read(input)
            gradient = seed(gradOutput, (shape_of(x)[0], count_of(rows)), x)
            self.gradInput = taken(ops.mm(gradient, weight), self.gradInput)
        return self.gradInput

    def _add_gradients(self, totals: Sequence[Tensor], input: Any, gradOutput: Any, scale: float) -> None:
        x, rows, _ = self._read(input)
        columns = ops.t(seed(gradOutput, (shape_of(x)[0], count_of(rows)), x))
        terms = ops.mm(columns, x), ops.sum(columns, 1, True)
        for total, term in zip([totals[0], *map(ops.t, totals[1:])], terms):
            add_to_rows(total, rows, term, scale, -1, False)

    @reported
    def accGradParameters(self, input: Any, gradOutput: Any, scale: float | None = 1) -> None:
        """Add `scale` times the gradients to the chosen outputs' rows."""
        self._add_gradients(self._parameter_lists()[1], input, gradOutput, given_or(scale, 1))

    @reported
    def accUpdateGradParameters(self, input: Any, gradOutput: Any, lr: float) -> None:
        """Take a step of gradient descent on the chosen outputs' parameters."""
        self._add_gradients(self._parameter_lists()[0], input, gradOutput, -lr)

    def __str__(self) -> str:
        return (
            f"{name_of(self)}({self.inputsize} -> {self.outputsize}){' without bias' * (self.bias is None)}"
        )
