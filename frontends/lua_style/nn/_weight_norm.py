"""Weight normalisation: each row of a weight is learnt as a direction `v` and a length `g`."""

import math
from typing import Any, ClassVar, Self

from ....core import ops
from ....core.tensor import count_of, shape_of
from ....core.torch7 import nn as torch7
from .._base import Tensor, axis
from .._classes import name_of, unexpanded
from .._storage import long_storage, read_longs
from ._arguments import checked, given_or, require
from ._buffers import add_to, new_tensor, stored
from ._decorators import Decorator
from ._layer import gradient_of
from ._linear import Linear
from ._module import Module
from ._reporting import reported


class _Factored(Module):
    v: Any
    g: Any
    _learnt: ClassVar = {"v": "gradV", "g": "gradG", "bias": "gradBias"}

    def _rows(self, v: Tensor, g: Tensor) -> Tensor:
        """The weight, as a matrix."""
        raise NotImplementedError

    def _pull_back(self, gradient: Tensor, scale: float) -> None:
        """Add to the gradients of `v` and `g`, given that of the weight."""
        terms = gradient_of(lambda pair: ops.sum(ops.mul(self._rows(*pair), gradient)), [self.v, self.g])
        add_to([self._gradient_of("v"), self._gradient_of("g")], terms, scale)


class LinearWeightNorm(_Factored, Linear):
    """A Linear whose `weight` is computed from `v` and `g` at each `forward`."""

    _scratch = ("weight", "norm", "scale")

    def __init__(self, inputSize: int, outputSize: int, bias: bool = True, eps: float = 1e-16) -> None:
        Module.__init__(self)
        self.inputSize, self.outputSize, self.eps = inputSize, outputSize, eps
        self._allocate(v=[outputSize, inputSize], g=[outputSize, 1], bias=[outputSize] if bias else None)
        self.weight, self.norm, self.scale = new_tensor(outputSize, inputSize), new_tensor(), new_tensor()
        self.reset()

    def reset(self, stdv: float | None = None) -> Self:
        """Draw the weight and the bias again, as a Linear does."""
        self.weight.resizeAs(self.v)
        return super().reset(stdv).initFromWeight()

    @checked
    def initFromWeight(self, weight: Tensor | None = None) -> Self:
        """Set `v` and `g` to give a weight, by default the present one."""
        self.v.copy(given_or(weight, self.weight))
        self.g.copy(ops.clamp(ops.norm(self.v, 2, 1), low=self.eps))
        return self

    @staticmethod
    def fromLinear(linear: Linear) -> "LinearWeightNorm":
        """A layer that computes what a Linear does."""
        outputs, inputs = shape_of(linear.weight)
        layer = LinearWeightNorm(inputs, outputs, linear.bias is not None).type(linear.weight.type())
        if linear.bias is not None:
            layer.bias.copy(linear.bias)
        layer.initFromWeight(linear.weight).updateWeightMatrix()
        return layer

    def toLinear(self) -> Linear:
        """A Linear that computes what this layer does."""
        linear = Linear(self.inputSize, self.outputSize, self.bias is not None).type(self.v.type())
        linear.weight.copy(self._rows(self.v, self.g))
        if self.bias is not None:
            linear.bias.copy(self.bias)
        return linear

    def _rows(self, v: Tensor, g: Tensor) -> Tensor:
        return torch7.rescaled_rows(v, g, least_norm=self.eps)

    @reported
    def updateWeightMatrix(self) -> None:
        """Compute `weight`."""
        self.weight = stored(self._rows(self.v, self.g), self.weight)

    def _forward(self, input: Any) -> Any:
        self.updateWeightMatrix()
        return super()._forward(input)

    def _accumulate(self, input: Any, gradOutput: Any, scale: float) -> None:
        self._add_gradients(input, gradOutput, scale, gradient := ops.zeros_like(self.v))
        self._pull_back(gradient, 1)

    def __str__(self) -> str:
        return f"{name_of(self)}({self.inputSize} -> {self.outputSize}){self._bias_note()}"


class WeightNorm(_Factored, Decorator):
    """Computes the `weight` of a module from `v` and `g`, with a length for each slice along `outputDim`."""

    def __init__(self, module: Module, outputDim: int = 1) -> None:
        require(isinstance(module.weight, Tensor), "the module has no weight")
        super().__init__(module)
        self.weight, self.gradWeight = module.weight, module._gradient_of("weight")
        self.bias, self.gradBias, self.outputDim = module.bias, module.gradBias, outputDim
        turned = shape_of(self._turned(self.weight))
        count, self.otherDims = turned[0], math.prod(turned[1:])
        self.viewIn, self.viewOut = long_storage((count, self.otherDims)), long_storage(turned)
        self.weightSize = self.weight.size()
        self.v, self.gradV = new_tensor(count, self.otherDims), new_tensor(count, self.otherDims)
        self.g, self.gradG, self._norm, self._scale = (new_tensor(count) for _ in range(4))
        self.resetInit()

    def _turned(self, weight: Tensor) -> Tensor:
        return ops.movedim(weight, axis(weight, self.outputDim), 0)

    def _upgrade(self, version: int) -> None:
        super()._upgrade(version)
        if self.weight is None:  # Torch7 leaves it out of a file
            inner, sizes = self.modules[0], read_longs(self.weightSize)
            require(math.prod(sizes) == count_of(unexpanded(self.v)), "its weight's size does not fit v")
            inner.weight, inner.gradWeight = (self.v.new(*sizes) for _ in range(2))
            self.weight, self.gradWeight = inner.weight, inner.gradWeight
            self.updateWeight()

    def resetInit(self) -> None:
        """Draw the directions again, with lengths that leave them as they are, and clear the bias."""
        self.v.normal(0, math.sqrt(2 / self.otherDims))
        self.g.copy(ops.norm(self.v, 2, 1))
        if self.bias is not None:
            self.bias.zero()

    def _rows(self, v: Tensor, g: Tensor) -> Tensor:
        return torch7.rescaled_rows(v, g, eps=1e-4)

    @reported
    def updateWeight(self) -> None:
        """Compute the module's `weight`."""
        self._turned(self.modules[0].weight).copy(self._rows(self.v, self.g))

    def updateOutput(self, input: Any) -> Any:
        """The module's output, with its weight brought up to date."""
        self.updateWeight()
        return super().updateOutput(input)

    @reported
    def accGradParameters(self, input: Any, gradOutput: Any, scale: float | None = 1) -> None:
        """Add `scale` times the gradients to `gradV`, `gradG` and `gradBias`."""
        gradient = ops.fill(self.modules[0]._gradient_of("weight"), 0)
        super().accGradParameters(input, gradOutput, scale)
        self._pull_back(ops.reshape(self._turned(gradient), shape_of(self.v)), 1)

    # Its own factors learn, and not the weight of its module.
    parameters, zeroGradParameters = Module.parameters, Module.zeroGradParameters
    accUpdateGradParameters = Module.sharedAccUpdateGradParameters

    def updateParameters(self, learningRate: float) -> None:
        """Subtract `learningRate` times the accumulated gradients from `v`, `g` and the bias."""
        Module.updateParameters(self, learningRate)

    def share(self, other: Module, *names: str) -> Self:
        """Make the named tensors views of another's. "weight" and "gradWeight" include their factors."""
        factors = {"weight": ("v", "g"), "gradWeight": ("gradV", "gradG")}
        super().share(other, *names)
        Module.share(self, other, *[each for name in names for each in factors.get(name, (name,))])
        return self
