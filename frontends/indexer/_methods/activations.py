"""Activations, dropout in place, and applying modules."""

from typing import Any, Self

from ....core import ops
from ....core.nn import activations, dropout
from .._dialect import TensorBase, checked, refusal
from .._generating import Tensor, generated, in_place, unary, unary_, with_tensor
from .._kinds import ScalarLike
from .._modules import Module, ModuleOption, ModuleT, ModuleTOption
from .._results import twin


def _gelu(self: Any, approximate: str, del_: bool = False) -> Tensor: ...
def _gelu_(self: Any, approximate: str) -> None: ...
def _glu(self: Any, dim: int, del_: bool = False) -> Tensor: ...
def _threshold(self: Any, threshold: ScalarLike, value: ScalarLike, del_: bool = False) -> Tensor: ...
def _threshold_(self: Any, threshold: ScalarLike, value: ScalarLike) -> None: ...
def _dropout_(self: Any, p: float, train: bool) -> None: ...


class Activations(TensorBase):
    """gotch passes no parameters to most of these, so they have PyTorch's defaults."""

    __slots__ = ()

    @checked
    def Apply(self, m: Module) -> Self:
        """`m.Forward(self)`."""
        return m.Forward(self)

    @checked
    def ApplyCModule(self, m: Module) -> Self:
        """`m.MustForward(self)`, for a TorchScript model."""
        if (forward := getattr(m, "MustForward", None)) is None:  # `CModule` is defined after `Tensor`
            raise refusal("m", "a CModule", m)
        return forward(self)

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

    MustSilu, Silu = generated(activations.silu, unary, "`self * sigmoid(self)`.")
    MustSilu_, Silu_ = in_place(activations.silu, unary_)
    MustLeakyRelu, LeakyRelu = generated(
        activations.leaky_relu, unary, "The negative elements scaled by 0.01."
    )
    MustLeakyRelu_, LeakyRelu_ = in_place(activations.leaky_relu, unary_)
    MustRelu6, Relu6 = generated(activations.relu6, unary, "Clamped between 0 and 6.")
    MustRelu6_, Relu6_ = in_place(activations.relu6, unary_)
    MustElu, Elu = generated(activations.elu, unary, "`exp(self) - 1` below zero, and `self` above.")
    MustElu_, Elu_ = in_place(activations.elu, unary_)
    MustCelu, Celu = generated(activations.elu, unary, "`exp(self) - 1` below zero, and `self` above.")
    MustCelu_, Celu_ = in_place(activations.elu, unary_)
    MustSelu, Selu = generated(
        activations.selu, unary, "The scaled `Elu` that keeps a standard normal's mean and variance."
    )
    MustSelu_, Selu_ = in_place(activations.selu, unary_)
    MustSoftplus, Softplus = generated(activations.softplus, unary, "`log(1 + exp(self))`.")
    MustLogSigmoid, LogSigmoid = generated(activations.log_sigmoid, unary, "The logarithm of `Sigmoid`.")
    MustMish, Mish = generated(activations.mish, unary, "`self * tanh(softplus(self))`.")
    MustMish_, Mish_ = in_place(activations.mish, unary_)
    MustHardsigmoid, Hardsigmoid = generated(
        activations.hardsigmoid, unary, "The ramp from 0 at -3 to 1 at 3."
    )
    MustHardsigmoid_, Hardsigmoid_ = in_place(activations.hardsigmoid, unary_)
    MustHardswish, Hardswish = generated(activations.hardswish, unary, "`self * hardsigmoid(self)`.")
    MustHardswish_, Hardswish_ = in_place(activations.hardswish, unary_)
    MustHardtanh, Hardtanh = generated(activations.hardtanh, unary, "Clamped between -1 and 1.")
    MustHardtanh_, Hardtanh_ = in_place(activations.hardtanh, unary_)
    MustHardshrink, Hardshrink = generated(
        activations.hardshrink, unary, "Zeros wherever the magnitude is at most 0.5."
    )
    MustSoftshrink, Softshrink = generated(
        activations.softshrink, unary, "Moved toward zero by 0.5, and no further than zero."
    )
    MustPrelu, Prelu = generated(
        activations.prelu, with_tensor, "The negative elements scaled by one slope, or one for each channel."
    )
    MustGelu, Gelu = generated(
        activations.gelu,
        _gelu,
        '`self` times the normal distribution function. `approximate` is "none" or "tanh".',
    )
    MustGelu_, Gelu_ = in_place(activations.gelu, _gelu_)
    MustGlu, Glu = generated(
        activations.glu, _glu, "The first half of a dimension times the sigmoid of the second."
    )
    MustThreshold, Threshold = generated(
        activations.threshold, _threshold, "`value` wherever an element is at most `threshold`."
    )
    MustThreshold_, Threshold_ = in_place(activations.threshold, _threshold_)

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

    MustDropout_, Dropout_ = in_place(dropout.dropout, _dropout_)
    MustAlphaDropout_, AlphaDropout_ = in_place(dropout.alpha_dropout, _dropout_)
    MustFeatureDropout_, FeatureDropout_ = in_place(dropout.feature_dropout, _dropout_)
    MustFeatureAlphaDropout_, FeatureAlphaDropout_ = in_place(dropout.feature_alpha_dropout, _dropout_)
