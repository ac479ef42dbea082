"""Activation layers. With `inplace`, a layer overwrites its input."""

from dataclasses import KW_ONLY
from typing import Literal

from ....core.checks import require_rank
from .._native import method
from .._tensor import Tensor
from . import F, Init
from ._layer import Layer, layer
from ._parameter import blank_parameter

__all__ = [
    "CELU", "ELU", "GELU", "GLU", "SELU", "Hardshrink", "Hardsigmoid", "Hardswish", "Hardtanh", "LeakyReLU",
    "LogSigmoid", "LogSoftmax", "Mish", "PReLU", "RReLU", "ReLU", "ReLU6", "SiLU", "Sigmoid", "Softmax",
    "Softmax2d", "Softmin", "Softplus", "Softshrink", "Softsign", "Tanh", "Tanhshrink", "Threshold",
]  # fmt: skip


@layer
class ReLU(Layer):
    """Replaces negative elements with 0."""

    _: KW_ONLY
    inplace: bool = False

    def forward(self, input: Tensor) -> Tensor:
        """See `F.relu`."""
        return F.relu(input, inplace=self.inplace)


@layer
class ReLU6(Layer):
    """Clamps between 0 and 6."""

    inplace: bool = False

    def forward(self, input: Tensor) -> Tensor:
        """See `F.relu6`."""
        return F.relu6(input, inplace=self.inplace)


@layer
class LeakyReLU(Layer):
    """Scales negative elements."""

    _: KW_ONLY
    negative_slope: float = 1e-2
    inplace: bool = False

    def forward(self, input: Tensor) -> Tensor:
        """See `F.leaky_relu`."""
        return F.leaky_relu(input, negative_slope=self.negative_slope, inplace=self.inplace)


@layer
class RReLU(Layer):
    """Scales negative elements, at random in training."""

    lower: float = 1 / 8
    upper: float = 1 / 3
    inplace: bool = False

    def forward(self, input: Tensor) -> Tensor:
        """See `F.rrelu`."""
        return F.rrelu(
            input, lower=self.lower, upper=self.upper, inplace=self.inplace, training=self.training
        )


@layer
class ELU(Layer):
    """`x` above zero, and `alpha * (exp(x) - 1)` below."""

    _: KW_ONLY
    alpha: float = 1
    inplace: bool = False

    def forward(self, input: Tensor) -> Tensor:
        """See `F.elu`."""
        return F.elu(input, alpha=self.alpha, inplace=self.inplace)


@layer
class CELU(Layer):
    """`x` above zero, and `alpha * (exp(x / alpha) - 1)` below."""

    alpha: float = 1.0
    inplace: bool = False

    def forward(self, input: Tensor) -> Tensor:
        """See `F.celu`."""
        return F.celu(input, alpha=self.alpha, inplace=self.inplace)


@layer
class SELU(Layer):
    """The scaled `ELU` that keeps a standard normal's mean and variance."""

    inplace: bool = False

    def forward(self, input: Tensor) -> Tensor:
        """See `F.selu`."""
        return F.selu(input, inplace=self.inplace)


@layer
class GELU(Layer):
    """`x` times the normal distribution function at `x`."""

    _: KW_ONLY
    approximate: Literal["none", "tanh"] = "none"

    def forward(self, input: Tensor) -> Tensor:
        """See `F.gelu`."""
        return F.gelu(input, approximate=self.approximate)


@layer
class SiLU(Layer):
    """`x * sigmoid(x)`."""

    inplace: bool = False

    def forward(self, input: Tensor) -> Tensor:
        """See `F.silu`."""
        return F.silu(input, inplace=self.inplace)


@layer
class Mish(Layer):
    """`x * tanh(softplus(x))`."""

    inplace: bool = False

    def forward(self, input: Tensor) -> Tensor:
        """See `F.mish`."""
        return F.mish(input, inplace=self.inplace)


@layer
class GLU(Layer):
    """The first half of a dimension times the sigmoid of the second."""

    dim: int = -1

    def forward(self, input: Tensor) -> Tensor:
        """See `F.glu`."""
        return F.glu(input, dim=self.dim)


@layer
class Sigmoid(Layer):
    """`1 / (1 + exp(-x))`."""

    def forward(self, input: Tensor) -> Tensor:
        """See `F.sigmoid`."""
        return F.sigmoid(input)


@layer
class LogSigmoid(Layer):
    """The logarithm of the sigmoid."""

    def forward(self, input: Tensor) -> Tensor:
        """See `F.log_sigmoid`."""
        return F.log_sigmoid(input)


@layer
class Hardsigmoid(Layer):
    """The ramp from 0 at -3 to 1 at 3."""

    inplace: bool = False

    def forward(self, input: Tensor) -> Tensor:
        """See `F.hardsigmoid`."""
        return F.hardsigmoid(input, inplace=self.inplace)


@layer
class Hardswish(Layer):
    """`x * hardsigmoid(x)`."""

    inplace: bool = False

    def forward(self, input: Tensor) -> Tensor:
        """See `F.hardswish`."""
        return F.hardswish(input, inplace=self.inplace)


@layer
class Tanh(Layer):
    """The hyperbolic tangent."""

    def forward(self, input: Tensor) -> Tensor:
        """See `F.tanh`."""
        return F.tanh(input)


@layer
class Hardtanh(Layer):
    """Clamps between two values."""

    min_val: float = -1.0
    max_val: float = 1.0
    inplace: bool = False

    def forward(self, input: Tensor) -> Tensor:
        """See `F.hardtanh`."""
        return F.hardtanh(input, min_val=self.min_val, max_val=self.max_val, inplace=self.inplace)


@layer
class Threshold(Layer):
    """Replaces the elements up to a threshold with a value."""

    threshold: float
    value: float
    inplace: bool = False

    def forward(self, input: Tensor) -> Tensor:
        """See `F.threshold`."""
        return F.threshold(input, threshold=self.threshold, value=self.value, inplace=self.inplace)


@layer
class Softplus(Layer):
    """`log(1 + exp(beta * x)) / beta`."""

    _: KW_ONLY
    beta: float = 1
    threshold: float = 20

    def forward(self, input: Tensor) -> Tensor:
        """See `F.softplus`."""
        return F.softplus(input, beta=self.beta, threshold=self.threshold)


@layer
class Softsign(Layer):
    """`x / (1 + |x|)`."""

    def forward(self, input: Tensor) -> Tensor:
        """See `F.softsign`."""
        return F.softsign(input)


@layer
class Hardshrink(Layer):
    """Zeroes the elements within `lambd` of zero."""

    _: KW_ONLY
    lambd: float = 0.5

    def forward(self, input: Tensor) -> Tensor:
        """See `F.hardshrink`."""
        return F.hardshrink(input, lambd=self.lambd)


@layer
class Softshrink(Layer):
    """Moves each element toward zero by `lambd`."""

    _: KW_ONLY
    lambd: float = 0.5

    def forward(self, input: Tensor) -> Tensor:
        """See `F.softshrink`."""
        return F.softshrink(input, lambd=self.lambd)


@layer
class Tanhshrink(Layer):
    """`x - tanh(x)`."""

    def forward(self, input: Tensor) -> Tensor:
        """See `F.tanhshrink`."""
        return F.tanhshrink(input)


@layer
class Softmax(Layer):
    """`exp(x)` scaled to add up to 1 along a dimension."""

    _: KW_ONLY
    dim: int | None = None

    def forward(self, input: Tensor) -> Tensor:
        """See `F.softmax`."""
        return F.softmax(input, dim=self.dim)


@layer
class Softmin(Layer):
    """The softmax of `-x`."""

    _: KW_ONLY
    dim: int | None = None

    def forward(self, input: Tensor) -> Tensor:
        """See `F.softmin`."""
        return F.softmin(input, dim=self.dim)


@layer
class LogSoftmax(Layer):
    """The logarithm of the softmax."""

    _: KW_ONLY
    dim: int | None = None

    def forward(self, input: Tensor) -> Tensor:
        """See `F.log_softmax`."""
        return F.log_softmax(input, dim=self.dim)


@layer
class Softmax2d(Layer):
    """The softmax over the channels of images."""

    @method
    def forward(self, input: Tensor) -> Tensor:
        """See `F.softmax`."""
        require_rank(input, "the input", 3, 4)
        return F.softmax(input, dim=-3)


@layer
class PReLU(Layer):
    """Scales negative elements by a learnt `weight`: a single one, or one for each channel."""

    _: KW_ONLY
    num_parameters: int = 1
    init: float = 0.25

    def __post_init__(self) -> None:
        self.weight = blank_parameter(self.num_parameters)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        """Set every slope to `init`."""
        Init.constant_(self.weight, self.init)

    def forward(self, input: Tensor) -> Tensor:
        """See `F.prelu`."""
        return F.prelu(input, self.weight)
