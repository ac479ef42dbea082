"""Activations, dropout in place, and applying modules."""

from typing import Self

from ....core import ops
from ....core.nn import activations, dropout
from .._dialect import TensorBase, checked
from .._kinds import ScalarLike, number
from .._modules import Module, ModuleOption, ModuleT, ModuleTOption
from .._results import twin
from .families import unary, unary_, with_tensor


class Activations(TensorBase):
    """gotch passes no parameters to most of these, so they have PyTorch's defaults."""

    __slots__ = ()

    @checked
    def Apply(self, m: Module) -> Self:
        """`m.Forward(self)`."""
        return m.Forward(self)

    @checked
    def ApplyT(self, m: ModuleT, train: bool) -> Self:
        """`m.ForwardT(self, train)`."""
        return m.ForwardT(self, train)

    @checked
    def ApplyOpt(self, opt: ModuleOption | None = None) -> Self:
        """`Apply` for the module in a `WithModule`, and with none the identity."""
        return self if opt is None else opt._module.Forward(self)

    @checked
    def ApplyOptT(self, train: bool, opt: ModuleTOption | None = None) -> Self:
        """`ApplyT` for the module in a `WithModuleT`, and with none the identity."""
        return self if opt is None else opt._module.ForwardT(self, train)

    @checked
    def Swish(self) -> Self:
        """Another name for `MustSilu`."""
        return activations.silu(self)

    MustSilu, Silu = unary(activations.silu, "`self * sigmoid(self)`.")
    MustSilu_, Silu_ = unary_(activations.silu, "`Silu`, in place.")
    MustLeakyRelu, LeakyRelu = unary(activations.leaky_relu, "The negative elements scaled by 0.01.")
    MustLeakyRelu_, LeakyRelu_ = unary_(activations.leaky_relu, "`LeakyRelu`, in place.")
    MustRelu6, Relu6 = unary(activations.relu6, "Clamped between 0 and 6.")
    MustRelu6_, Relu6_ = unary_(activations.relu6, "`Relu6`, in place.")
    MustElu, Elu = unary(activations.elu, "`exp(self) - 1` below zero, and `self` above.")
    MustElu_, Elu_ = unary_(activations.elu, "`Elu`, in place.")
    MustCelu, Celu = unary(activations.elu, "`exp(self) - 1` below zero, and `self` above.")
    MustCelu_, Celu_ = unary_(activations.elu, "`Celu`, in place.")
    MustSelu, Selu = unary(
        activations.selu, "The scaled `Elu` that keeps a standard normal's mean and variance."
    )
    MustSelu_, Selu_ = unary_(activations.selu, "`Selu`, in place.")
    MustSoftplus, Softplus = unary(activations.softplus, "`log(1 + exp(self))`.")
    MustLogSigmoid, LogSigmoid = unary(activations.log_sigmoid, "The logarithm of `Sigmoid`.")
    MustMish, Mish = unary(activations.mish, "`self * tanh(softplus(self))`.")
    MustMish_, Mish_ = unary_(activations.mish, "`Mish`, in place.")
    MustHardsigmoid, Hardsigmoid = unary(activations.hardsigmoid, "The ramp from 0 at -3 to 1 at 3.")
    MustHardsigmoid_, Hardsigmoid_ = unary_(activations.hardsigmoid, "`Hardsigmoid`, in place.")
    MustHardswish, Hardswish = unary(activations.hardswish, "`self * hardsigmoid(self)`.")
    MustHardswish_, Hardswish_ = unary_(activations.hardswish, "`Hardswish`, in place.")
    MustHardtanh, Hardtanh = unary(activations.hardtanh, "Clamped between -1 and 1.")
    MustHardtanh_, Hardtanh_ = unary_(activations.hardtanh, "`Hardtanh`, in place.")
    MustHardshrink, Hardshrink = unary(activations.hardshrink, "Zeros wherever the magnitude is at most 0.5.")
    MustSoftshrink, Softshrink = unary(
        activations.softshrink, "Moved toward zero by 0.5, and no further than zero."
    )
    MustPrelu, Prelu = with_tensor(
        activations.prelu, "The negative elements scaled by one slope, or one for each channel."
    )

    @checked
    def MustGelu(self, approximate: str, del_: bool = False) -> Self:
        """`self` times the normal distribution function. `approximate` is "none" or "tanh"."""
        return activations.gelu(self, approximate)

    Gelu = twin(MustGelu)

    @checked
    def MustGelu_(self, approximate: str) -> None:
        """`Gelu`, in place."""
        ops.in_place(activations.gelu, self, approximate)

    Gelu_ = twin(MustGelu_)

    @checked
    def MustGlu(self, dim: int, del_: bool = False) -> Self:
        """The first half of a dimension times the sigmoid of the second."""
        return activations.glu(self, dim)

    Glu = twin(MustGlu)

    @checked
    def MustThreshold(self, threshold: ScalarLike, value: ScalarLike, del_: bool = False) -> Self:
        """`value` wherever an element is at most `threshold`."""
        return activations.threshold(self, number(threshold), number(value))

    Threshold = twin(MustThreshold)

    @checked
    def MustThreshold_(self, threshold: ScalarLike, value: ScalarLike) -> None:
        """`Threshold`, in place."""
        ops.in_place(activations.threshold, self, number(threshold), number(value))

    Threshold_ = twin(MustThreshold_)

    @checked
    def MustRrelu(self, training: bool, del_: bool = False) -> Self:
        """`LeakyRelu` with slopes drawn from 1/8 to 1/3 in training, and otherwise their mean."""
        return activations.rrelu(self, training=training)

    Rrelu = twin(MustRrelu)

    @checked
    def MustRrelu_(self, training: bool) -> None:
        """`Rrelu`, in place."""
        ops.in_place(activations.rrelu, self, training=training)

    Rrelu_ = twin(MustRrelu_)

    @checked
    def MustDropout_(self, p: float, train: bool) -> None:
        """`Dropout`, in place."""
        ops.in_place(dropout.dropout, self, p, train)

    Dropout_ = twin(MustDropout_)

    @checked
    def MustAlphaDropout_(self, p: float, train: bool) -> None:
        """`AlphaDropout`, in place."""
        ops.in_place(dropout.alpha_dropout, self, p, train)

    AlphaDropout_ = twin(MustAlphaDropout_)

    @checked
    def MustFeatureDropout_(self, p: float, train: bool) -> None:
        """`FeatureDropout`, in place."""
        ops.in_place(dropout.feature_dropout, self, p, train)

    FeatureDropout_ = twin(MustFeatureDropout_)

    @checked
    def MustFeatureAlphaDropout_(self, p: float, train: bool) -> None:
        """`FeatureAlphaDropout`, in place."""
        ops.in_place(dropout.feature_alpha_dropout, self, p, train)

    FeatureAlphaDropout_ = twin(MustFeatureAlphaDropout_)
