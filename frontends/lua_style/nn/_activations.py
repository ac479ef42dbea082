"""Transfer functions. One made with `inplace` overwrites its input, and in `backward` the gradient."""

from typing import Any

from ....core import ops
from ....core.errors import ShapeError
from ....core.nn import activations
from ....core.ops.elementwise import functions, trigonometry
from ....core.ops.reductions import softmax
from ....core.tensor import rank_of, shape_of
from ....core.torch7 import nn as torch7
from .._base import Tensor, axis, check_rank
from .._classes import name_of
from ._arguments import given_or, require
from ._buffers import as_tensor, new_tensor, stored
from ._layer import _Layer, _Learning, _Transfer
from ._reporting import reported


class Threshold(_Transfer):
    """`val` wherever the input is at most `threshold`."""

    threshold: float = 1e-6
    val: float = 0

    def __init__(self, threshold: float = 1e-6, val: float = 0, inplace: bool = False) -> None:
        super().__init__()
        self.threshold, self.val, self.inplace = threshold, val, inplace
        self.validateParameters()

    @reported
    def validateParameters(self) -> None:
        """Refuse to work in place if the output would not show which elements were replaced."""
        require(not self.inplace or self.val <= self.threshold, "in place, val must not exceed threshold")

    def _compute(self, x: Tensor, out: Tensor | None) -> Tensor:
        limit, value = self.threshold, self.val
        if limit == value == 0:
            return ops.relu(x, out)
        if self.inplace:
            self.validateParameters()
        return activations.threshold(x, limit, value, out)

    def _gradient(self, gradient: Tensor, x: Tensor, out: Tensor | None) -> Tensor:
        return functions.relu_gradient(gradient, ops.sub(x, self.threshold) if self.threshold else x, out)


class ReLU(Threshold):
    """`max(0, x)`."""

    threshold = 0

    def __init__(self, inplace: bool = False) -> None:
        super().__init__(0, 0, inplace)


class HardTanh(_Transfer):
    """The input, clamped."""

    min_val: float = -1
    max_val: float = 1

    def __init__(self, min_value: float = -1, max_value: float = 1, inplace: bool = False) -> None:
        require(max_value > min_value, "max_value must be larger than min_value")
        super().__init__()
        self.min_val, self.max_val, self.inplace = min_value, max_value, inplace

    def _compute(self, x: Tensor, out: Tensor | None) -> Tensor:
        return activations.hardtanh(x, self.min_val, self.max_val, out)

    def _gradient(self, gradient: Tensor, x: Tensor, out: Tensor | None) -> Tensor:
        return activations.hardtanh_slope(gradient, x, float(self.min_val), float(self.max_val), out=out)


class Clamp(HardTanh):
    """The input, clamped."""


class ReLU6(_Transfer):
    """The input, clamped between 0 and 6."""

    def __init__(self, inplace: bool = False) -> None:
        super().__init__()
        self.inplace = inplace

    def _compute(self, x: Tensor, out: Tensor | None) -> Tensor:
        return activations.hardtanh(x, 0, 6, out)

    def _gradient(self, gradient: Tensor, x: Tensor, out: Tensor | None) -> Tensor:
        return activations.hardtanh_slope(gradient, x, 0.0, 6.0, out=out)


class LeakyReLU(_Transfer):
    """The input, with its negative elements scaled by `negval`."""

    negval: float = 0.01

    def __init__(self, negval: float | bool = 0.01, inplace: bool = False) -> None:
        super().__init__()
        if isinstance(negval, bool):
            negval, inplace = 0.01, negval
        require(isinstance(negval, int | float), "negval must be a number")
        self.negval, self.inplace = negval, inplace and negval >= 0

    def _compute(self, x: Tensor, out: Tensor | None) -> Tensor:
        return activations.fused_leaky_relu.value(x, float(self.negval), out=out)

    def _gradient(self, gradient: Tensor, x: Tensor, out: Tensor | None) -> Tensor:
        return activations.fused_leaky_relu.slope(gradient, x, float(self.negval), out=out)

    def __str__(self) -> str:
        return f"{name_of(self)}({self.negval:g})"


class PReLU(_Learning):
    """A LeakyReLU that learns its slope: one for all, or one for each of `nOutputPlane` channels."""

    nOutputPlane = 0

    def __init__(self, nOutputPlane: int = 0) -> None:
        super().__init__()
        self.nOutputPlane = nOutputPlane
        self._allocate(weight=[nOutputPlane or 1])
        self.weight.fill(0.25)

    def reset(self, stdv: float | None = None) -> Any:
        """Do nothing: the slopes are not drawn at random."""
        return self

    def _compute(self, x: Tensor, weight: Tensor, bias: None) -> Tensor:
        if rank_of(x) > 1:
            return activations.prelu(x, weight)
        return ops.squeeze(activations.prelu(ops.unsqueeze(x, 0), weight), 0)


class RReLU(_Layer):
    """A LeakyReLU whose slopes are drawn between two bounds in training, and are their mean otherwise."""

    noise: Any = None
    _scratch = ("noise",)

    def __init__(self, lower: float = 1 / 8, upper: float = 1 / 3, inplace: bool = False) -> None:
        require(0 <= lower <= upper, "the bounds must satisfy 0 <= lower <= upper")
        super().__init__()
        self.lower, self.upper, self.inplace = lower, upper, inplace
        self.noise, self.train = new_tensor(), True

    def _advance(self, x: Tensor) -> Tensor:
        if self.train:
            self.noise = stored(torch7.random_slopes(x, self.lower, self.upper), self.noise)
        return self._compute(x)

    def _compute(self, x: Tensor) -> Tensor:
        return ops.mul(x, self.noise) if self.train else activations.rrelu(x, self.lower, self.upper)

    def __str__(self) -> str:
        return f"{name_of(self)} (l:{self.lower:f}, u:{self.upper:f})"


class ELU(_Layer):
    """The input where it is positive, and elsewhere `alpha * (exp(x) - 1)`."""

    alpha: float = 1

    def __init__(self, alpha: float = 1, inplace: bool = False) -> None:
        super().__init__()
        self.alpha, self.inplace = alpha, inplace

    def _compute(self, x: Tensor) -> Tensor:
        return activations.elu(x, self.alpha)

    def _before_overwriting(self, input: Any) -> Any:
        return torch7.elu_inverse(as_tensor(self.output), self.alpha)

    def __str__(self) -> str:
        return f"{name_of(self)} (alpha:{self.alpha:f})"


class SoftPlus(_Transfer):
    """`log(1 + exp(beta * x)) / beta`."""

    beta: float = 1
    threshold: float = 20

    def __init__(self, beta: float = 1) -> None:
        super().__init__()
        self.beta, self.threshold = beta, 20

    def _compute(self, x: Tensor, out: Tensor | None) -> Tensor:
        return activations.fused_softplus.value(x, float(self.beta), float(self.threshold), out=out)

    def _gradient(self, gradient: Tensor, x: Tensor, out: Tensor | None) -> Tensor:
        return activations.fused_softplus.slope(gradient, x, float(self.beta), float(self.threshold), out=out)


class _Shrinking(_Transfer):
    def __init__(self, lam: float = 0.5) -> None:
        super().__init__()
        setattr(self, "lambda", lam)  # Torch7's name for the field is a keyword here

    def _limit(self) -> float:
        return given_or(getattr(self, "lambda", None), 0.5)

    def _gradient(self, gradient: Tensor, x: Tensor, out: Tensor | None) -> Tensor:
        return activations.shrink_slope(gradient, x, float(self._limit()), out=out)


class HardShrink(_Shrinking):
    """Zero wherever the input's magnitude is at most `lam`."""

    def _compute(self, x: Tensor, out: Tensor | None) -> Tensor:
        return activations.hardshrink(x, self._limit(), out)


class SoftShrink(_Shrinking):
    """The input moved toward zero by `lam`, and no further."""

    def _compute(self, x: Tensor, out: Tensor | None) -> Tensor:
        return activations.softshrink(x, self._limit(), out)


class Tanh(_Transfer):
    """The hyperbolic tangent."""

    _reads_output = True
    _compute, _gradient = staticmethod(ops.tanh), staticmethod(trigonometry.tanh_gradient)


class TanhShrink(_Layer):
    """`x - tanh(x)`."""

    def __init__(self) -> None:
        super().__init__()
        self.tanh = Tanh()  # Torch7 needs it in a saved layer

    _compute = staticmethod(activations.tanhshrink)


class Sigmoid(_Transfer):
    """`1 / (1 + exp(-x))`."""

    _reads_output = True
    _compute, _gradient = staticmethod(ops.sigmoid), staticmethod(functions.sigmoid_gradient)


class LogSigmoid(_Layer):
    """The logarithm of the sigmoid."""

    _scratch = ("buffer",)
    _compute = staticmethod(activations.log_sigmoid)


class SoftSign(_Layer):
    """`x / (1 + |x|)`."""

    _scratch = ("temp", "tempgrad")
    _compute = staticmethod(activations.softsign)


class Abs(_Layer):
    """The magnitude."""

    _compute = staticmethod(torch7.absolute)


class Exp(_Transfer):
    """The exponential."""

    _reads_output = True
    _compute, _gradient = staticmethod(ops.exp), staticmethod(ops.mul)


class Log(_Transfer):
    """The natural logarithm."""

    _compute, _gradient = staticmethod(ops.log), staticmethod(ops.div)


class Square(_Layer):
    """The square."""

    _compute = staticmethod(ops.square)


class Sqrt(_Layer):
    """The square root. As in Torch7, `eps` is kept in a field and has no effect."""

    def __init__(self, eps: float = 0) -> None:
        super().__init__()
        self.eps = eps

    _compute = staticmethod(torch7.sqrt)


class Power(_Layer):
    """The input to a power."""

    def __init__(self, p: float) -> None:
        super().__init__()
        self.pow = p

    def _compute(self, x: Tensor) -> Tensor:
        return ops.pow(x, self.pow)


class AddConstant(_Transfer):
    """Adds a number, or a vector to each row. In place, `backward` restores the input."""

    _is_affine = True

    def __init__(self, constant_scalar: float | Tensor, inplace: bool = False) -> None:
        require(
            isinstance(constant_scalar, int | float | Tensor), "the constant must be a number or a tensor"
        )
        super().__init__()
        self.constant_scalar, self.inplace = constant_scalar, inplace

    def _compute(self, x: Tensor, out: Tensor | None) -> Tensor:
        constant = self.constant_scalar
        if isinstance(constant, Tensor) and (rank_of(x) > 2 or shape_of(x)[-1:] != shape_of(constant)):
            raise ShapeError(
                "a constant of size {own} does not fit {shape}", own=shape_of(constant), shape=shape_of(x)
            )
        return ops.add(x, constant, out)

    def _gradient(self, gradient: Tensor, x: Tensor, out: Tensor | None) -> Tensor:
        return gradient

    def _before_overwriting(self, input: Any) -> Any:
        return ops.in_place(ops.sub, input, self.constant_scalar)


class MulConstant(_Transfer):
    """Multiplies by a number. In place, `backward` restores the input."""

    _is_affine = True

    def __init__(self, constant_scalar: float, inplace: bool = False) -> None:
        super().__init__()
        self.constant_scalar, self.inplace = constant_scalar, inplace

    def _compute(self, x: Tensor, out: Tensor | None) -> Tensor:
        return ops.mul(x, self.constant_scalar, out)

    def _gradient(self, gradient: Tensor, x: Tensor, out: Tensor | None) -> Tensor:
        return ops.mul(gradient, self.constant_scalar, out)

    def _before_overwriting(self, input: Any) -> Any:
        return ops.in_place(ops.div, input, self.constant_scalar)


class GatedLinearUnit(_Layer):
    """The first half of a dimension, by default the last, times the sigmoid of the second."""

    dim: int | None = None

    def __init__(self, dim: int | None = None) -> None:
        super().__init__()
        self.dim = dim

    def _compute(self, x: Tensor) -> Tensor:
        return activations.glu(x, axis(x, self.dim))


def class_axis(x: Tensor) -> int:
    """Where the classes are: first in a vector or an image, and second in a batch of either."""
    check_rank(x, 1, 2, 3, 4)
    return 1 - rank_of(x) % 2


class _Softening(_Transfer):
    _reads_output = True
    _is_logarithm = False
    _axis = staticmethod(class_axis)

    def _compute(self, x: Tensor, out: Tensor | None) -> Tensor:
        return (ops.log_softmax if self._is_logarithm else ops.softmax)(x, self._axis(x))

    def _gradient(self, gradient: Tensor, y: Tensor, out: Tensor | None) -> Any:
        return softmax.softmax_gradient(gradient, y, self._axis(y), self._is_logarithm)


class SoftMax(_Softening):
    """Scores as probabilities: along dimension 1 of a 1D or 3D input, and dimension 2 of a 2D or 4D one."""


class SpatialSoftMax(SoftMax):
    """The softmax over the channels of each pixel."""


class SoftMin(_Layer):
    """The softmax of `-x`."""

    _scratch = ("mininput",)

    def _compute(self, x: Tensor) -> Tensor:
        return activations.softmin(x, class_axis(x))


class LogSoftMax(_Softening):
    """The logarithm of the softmax."""

    _is_logarithm = True


class SpatialLogSoftMax(LogSoftMax):
    """The logarithm of the softmax over the channels of each pixel."""
