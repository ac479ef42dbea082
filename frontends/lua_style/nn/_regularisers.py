"""Layers that hand on their input, and act on the gradient or add noise."""

from typing import Any

from ....core import ops
from ....core.tensor import count_of
from .._base import Tensor
from .._classes import name_of
from ._arguments import given_or
from ._buffers import add_to, as_tensor, new_tensor, stored, zeroed
from ._layer import _Layer, gradient_of
from ._reporting import reported
from ._shapes import Identity


class ZeroGrad(Identity):
    """Hands on its input, and lets no gradient back."""

    @reported
    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """Zeros."""
        self.gradInput = zeroed(input, self.gradInput)
        return self.gradInput


class GradientReversal(Identity):
    """Hands on its input, and multiplies the gradient by `-lam`."""

    _version = 2

    def __init__(self, lam: float = 1) -> None:
        super().__init__()
        self.setLambda(lam)

    def setLambda(self, lam: float) -> None:
        """Change the factor."""
        setattr(self, "lambda", lam)

    @reported
    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """The gradient, reversed and scaled."""
        factor = -given_or(getattr(self, "lambda", None), 1)
        self.gradInput = stored(ops.mul(as_tensor(gradOutput), factor), self.gradInput)
        return self.gradInput


class _Penalising(Identity):
    """Hands on its input, and adds the gradient of `_penalty`."""

    provideOutput = True

    def _penalty(self, x: Tensor) -> Tensor:
        raise NotImplementedError

    @reported
    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """The gradient, plus that of the penalty."""
        gradient = gradient_of(self._penalty, as_tensor(input))
        if self.provideOutput:
            add_to(gradient, gradOutput)
        self.gradInput = stored(gradient, self.gradInput)
        return self.gradInput


class L1Penalty(_Penalising):
    """Hands on its input, and penalises its magnitudes. `loss` holds the last penalty.

    Without `provideOutput`, the gradient is that of the penalty alone.
    """

    sizeAverage = False

    def __init__(self, l1weight: float, sizeAverage: bool = False, provideOutput: bool = True) -> None:
        super().__init__()
        self.l1weight, self.sizeAverage, self.provideOutput = l1weight, sizeAverage, provideOutput

    def _penalty(self, x: Tensor) -> Tensor:
        return ops.mul(ops.norm(x, 1), self.l1weight / (count_of(x) if self.sizeAverage else 1))

    @reported
    def updateOutput(self, input: Any) -> Any:
        """The input itself."""
        self.loss = ops.item(self._penalty(as_tensor(input)))
        return super().updateOutput(input)


class WhiteNoise(_Layer):
    """In training, adds normal noise. At inference, adds its mean."""

    _scratch = ("noise",)

    def __init__(self, mean: float = 0, std: float = 0.1) -> None:
        super().__init__()
        self.mean, self.std, self.noise = mean, std, new_tensor()

    def _advance(self, x: Tensor) -> Tensor:
        if self.train is False:
            return self._compute(x)
        self.noise = x.new(x.size()).normal(self.mean, self.std)
        return ops.add(x, self.noise)

    def _compute(self, x: Tensor) -> Tensor:
        return ops.add(x, self.mean)

    def __str__(self) -> str:
        return f"{name_of(self)} mean: {self.mean:f}, std: {self.std:f}"
