"""What the models are made of. Their variables have the names that the published weights have."""

from collections.abc import Callable, Sequence

from ....core import ops
from ....core.nn import dropout, pooling
from .. import nn
from .._modules import ModuleT
from .._tensor import Tensor

RELU = nn.Func(ops.relu)


def chain(*layers: ModuleT) -> nn.SequentialT:
    """Layers applied in turn."""
    whole = nn.SeqT()
    for layer in layers:
        whole.Add(layer)
    return whole


def conv(
    p: nn.Path,
    inputs: int,
    outputs: int,
    kernel: int | Sequence[int],
    stride: int = 1,
    padding: int | None = None,
    groups: int = 1,
    bias: bool = False,
) -> nn.Conv2D:
    """A convolution, padded by half its kernel unless told otherwise."""
    sizes = [kernel] * 2 if isinstance(kernel, int) else kernel
    margins = [size // 2 if padding is None else padding for size in sizes]
    config = nn.Conv2DConfig(Stride=[stride] * 2, Padding=margins, Groups=groups, Bias=bias)
    return nn.Conv2D(p, inputs, outputs, sizes, config)


def norm(p: nn.Path, channels: int, eps: float = 1e-5, momentum: float = 0.1) -> nn.BatchNorm:
    """A batch norm."""
    return nn.BatchNorm2D(p, channels, nn.BatchNormConfig(Eps=eps, Momentum=momentum))


def linear(p: nn.Path, inputs: int, outputs: int) -> nn.Linear:
    """A linear layer with a bias."""
    return nn.NewLinear(p, inputs, outputs, nn.LinearConfig())


def drop(probability: float) -> nn.FuncT:
    """Dropout."""
    return nn.FuncT(lambda x, train: dropout.dropout(x, probability, train))


def max_pool(kernel: int = 3, padding: int = 0, ceil: bool = False) -> nn.Func:
    """Pooling that halves each side."""
    return nn.Func(lambda x: pooling.max_pool(2, x, kernel, 2, padding, 1, ceil))


def averages(side: int = 1) -> nn.Func:
    """Each channel averaged down to a square, and each picture's squares in one row."""
    return nn.Func(lambda x: ops.flatten(pooling.adaptive_avg_pool(2, x, (side, side)), 1))


def combined(
    op: Callable[[Tensor, Tensor], Tensor], branch: ModuleT, other: ModuleT | None = None
) -> nn.FuncT:
    """`op` of what a branch makes of the input, and of the input itself or what another makes of it."""
    second = other or chain()
    return nn.FuncT(lambda x, train: op(branch.ForwardT(x, train), second.ForwardT(x, train)))


def joined(*branches: ModuleT) -> nn.FuncT:
    """The channels that each branch makes of one input, side by side."""
    return nn.FuncT(lambda x, train: ops.cat([branch.ForwardT(x, train) for branch in branches], 1))
