"""Linear, embedding, dropout and pooling layers."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ....core import ops
from ....core.checks import require_probability
from ....core.nn import dropout, linear
from .._dialect import check_fields, checked, given
from .._kinds import unsupported
from .._network import MustEmbedding
from .._tensor import NewTensor, Tensor
from ._init import Init, NewRandnInit, default_weights
from ._layer import Layer, weight_and_bias
from ._options import Option, applied
from ._path import Path

__all__ = [
    "DefaultEmbeddingConfig", "DefaultLinearConfig", "Dropout", "Embedding", "EmbeddingConfig", "Identity",
    "Linear", "LinearConfig", "MaxPool2D", "MaxPool2DOpt", "NewDropout", "NewEmbedding", "NewIdentity",
    "NewLinear", "NewMaxPool2D", "OptCeilModeMp2D", "OptDilationMp2D", "OptPaddingMp2D", "OptStrideMp2D",
]  # fmt: skip


@dataclass(slots=True)
class LinearConfig:
    """How a linear layer starts. With no `BsInit`, the bias is uniform within 1 / sqrt(inDim)."""

    WsInit: Init = field(default_factory=default_weights)
    BsInit: Init | None = None
    Bias: bool = True


def DefaultLinearConfig() -> LinearConfig:
    """A bias, and PyTorch's starting values."""
    return LinearConfig()


class Linear(Layer):
    """`xs @ Ws + Bs`. The variable `weight` is `[out, in]`, as in PyTorch."""

    def __init__(self, Ws: Tensor, Bs: Tensor | None = None) -> None:
        self.Ws, self.Bs = Ws, NewTensor() if Bs is None else Bs

    @property
    def Ws(self) -> Tensor:
        """A transposed view of the weight, `[in, out]`. It is made anew, so it follows freezing."""
        return self._held.MustT() if self._holds_variable else self._held

    @Ws.setter
    @checked
    def Ws(self, value: Tensor) -> None:
        self._held, self._holds_variable = value, False

    @checked
    def Forward(self, xs: Tensor) -> Tensor:
        """The output for `xs`, of shape `[..., in]`."""
        return linear.linear(xs, self._held if self._holds_variable else ops.t(self._held), given(self.Bs))


@checked
def NewLinear(vs: Path, inDim: int, outDim: int, c: LinearConfig) -> Linear:
    """A linear layer, with the variables `weight` and `bias`."""
    check_fields(c)
    layer = Linear(*weight_and_bias(vs, [outDim, inDim], outDim, c))
    layer._holds_variable = True
    return layer


@dataclass(slots=True)
class EmbeddingConfig:
    """How an embedding starts and learns. The row `PaddingIdx` gets no gradient; -1 means none."""

    Sparse: bool = False
    ScaleGradByFreq: bool = False
    WsInit: Init = field(default_factory=lambda: NewRandnInit(0, 1))
    PaddingIdx: int = -1


def DefaultEmbeddingConfig() -> EmbeddingConfig:
    """Standard normal rows, and no padding row."""
    return EmbeddingConfig()


class Embedding(Layer):
    """A table, `Ws`, with a row for each index."""

    def __init__(self, weight: Tensor, config: EmbeddingConfig) -> None:
        self.Ws, self._config = weight, config

    def Forward(self, xs: Tensor) -> Tensor:
        """The row for each index, along a new last dimension."""
        config = self._config
        return MustEmbedding(self.Ws, xs, config.PaddingIdx, config.ScaleGradByFreq, config.Sparse)


@checked
def NewEmbedding(vs: Path, numEmbeddings: int, embeddingDim: int, config: EmbeddingConfig) -> Embedding:
    """An embedding, with the variable `weight`."""
    check_fields(config)
    unsupported(Sparse=config.Sparse)
    return Embedding(vs._made("weight", [numEmbeddings, embeddingDim], config.WsInit, True), config)


class Dropout:
    """In training, zeroes each element with some probability and scales the others up."""

    def __init__(self, p: float) -> None:
        self._p = p

    @checked
    def ForwardT(self, xs: Tensor, train: bool) -> Tensor:
        """`xs`, thinned if `train` is set."""
        return dropout.dropout(xs, self._p, train)


@checked
def NewDropout(p: float) -> Dropout:
    """A dropout layer that zeroes with probability `p`."""
    require_probability(p, "p")
    return Dropout(p)


class Identity(Layer):
    """The layer that does nothing."""

    @checked
    def Forward(self, xs: Tensor) -> Tensor:
        """A new handle on `xs`."""
        return xs.MustShallowClone()


def NewIdentity() -> Identity:
    """A layer that does nothing."""
    return Identity()


@dataclass
class MaxPool2D(Layer):
    """The maximum of each window. With no `Stride`, windows do not overlap."""

    Kernel: Sequence[int]
    Stride: Sequence[int] = ()
    Padding: Sequence[int] = (0, 0)
    Dilation: Sequence[int] = (1, 1)
    CeilMode: bool = False

    @checked
    def Forward(self, xs: Tensor) -> Tensor:
        """The maxima of `xs`, of shape `[batch, channels, height, width]`."""
        return xs.MustMaxPool2d(self.Kernel, self.Stride, self.Padding, self.Dilation, self.CeilMode)


class MaxPool2DOpt(Option):
    """An option of `NewMaxPool2D`."""


@checked
def OptStrideMp2D(v: Sequence[int]) -> MaxPool2DOpt:
    """How far apart windows start."""
    return MaxPool2DOpt("Stride", v)


@checked
def OptPaddingMp2D(v: Sequence[int]) -> MaxPool2DOpt:
    """How far windows reach past each edge."""
    return MaxPool2DOpt("Padding", v)


@checked
def OptDilationMp2D(v: Sequence[int]) -> MaxPool2DOpt:
    """How far apart a window's elements lie."""
    return MaxPool2DOpt("Dilation", v)


@checked
def OptCeilModeMp2D(v: bool) -> MaxPool2DOpt:
    """Whether a last, partial window counts."""
    return MaxPool2DOpt("CeilMode", v)


@checked
def NewMaxPool2D(kernelSize: Sequence[int], *opts: MaxPool2DOpt) -> MaxPool2D:
    """A max pooling layer."""
    return applied(MaxPool2D(kernelSize), opts)
