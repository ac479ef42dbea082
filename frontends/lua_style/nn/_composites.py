"""Layers that are small networks of others, as Torch7 builds and saves them."""

import math
from collections.abc import Iterator
from typing import Any

from ....core import ops
from ....core.tensor import rank_of, shape_of
from ._activations import MulConstant, ReLU
from ._buffers import as_tensor, shared
from ._containers import ConcatTable, Sequential
from ._layer import operand
from ._linear import Add, CMul, Linear
from ._module import Module
from ._normalisation import Normalize
from ._reporting import reported
from ._shapes import Identity, Max, Mean, Replicate, View
from ._tables import CSubTable, JoinTable


class Maxout(Sequential):
    """The largest of `maxoutNumber` affine maps, each of which may first go through `preprocess`."""

    def __init__(
        self, inputSize: int, outputSize: int, maxoutNumber: int, preprocess: Module | None = None
    ) -> None:
        super().__init__()
        self.add(Linear(inputSize, outputSize * maxoutNumber))
        self.add(View(maxoutNumber, outputSize).setNumInputDims(1))
        if preprocess is not None:
            self.add(preprocess)
        self.add(Max(1, 2))


class LayerNormalization(Sequential):
    """Standardises a vector, then with `affine` scales and shifts it.

    As in Torch7, whose inner layers it has, the rows of a batch get each other's means.
    """

    def __init__(self, nOutput: int, bias: float = 0, eps: float = 1e-10, affine: bool = True) -> None:
        super().__init__()
        means = Sequential().add(Mean(1, 1)).add(Replicate(nOutput, 1, 1))
        self.add(ConcatTable().add(Identity()).add(means)).add(CSubTable())
        self.add(Normalize(2, eps)).add(MulConstant(math.sqrt(nOutput)))
        if affine:
            shift, gain = Add(nOutput), CMul(nOutput)
            shift.bias.fill(bias)
            gain.weight.fill(1)
            self.add(gain).add(shift)


class CReLU(Sequential):
    """`max(0, x)` and then `max(0, -x)`, along the first dimension of a sample of `nInputDims`."""

    def __init__(self, nInputDims: int, inplace: bool = False) -> None:
        super().__init__()
        self.nInputDims, self.inplace = nInputDims, inplace
        self.add(ConcatTable().add(Identity()).add(MulConstant(-1))).add(JoinTable(2)).add(ReLU(inplace))

    def _rows(self, value: Any) -> Any:
        x = operand(value)
        return ops.reshape(x, (shape_of(x)[0] if rank_of(x) == self.nInputDims + 1 else 1, -1))

    @reported
    def updateOutput(self, input: Any) -> Any:
        """The input's positive parts and then its negative ones."""
        shape = list(shape_of(operand(input)))
        shape[len(shape) == self.nInputDims + 1] *= 2
        self.output = shared(ops.view(super().updateOutput(self._rows(input)), shape), None)
        return self.output

    def _send_back(self, method: str, input: Any, gradOutput: Any, *rest: Any) -> Iterator[Any]:
        return super()._send_back(method, self._rows(input), self._rows(gradOutput), *rest)

    def _gathered(self, input: Any, gradients: Iterator[Any]) -> Any:
        return ops.view(next(gradients), shape_of(as_tensor(input)))

    def __str__(self) -> str:
        return "CReLU()"
