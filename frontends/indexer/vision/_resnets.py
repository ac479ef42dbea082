"""The networks with shortcuts: ResNets (He et al., 2015) and DenseNets (Huang et al., 2016)."""

from collections.abc import Sequence

from ....core import ops
from ....core.nn import pooling
from ....core.vision.networks import RESNET, WIDTHS
from .. import nn
from .._dialect import checked
from .._modules import ModuleT
from ._parts import RELU, averages, chain, combined, conv, joined, linear, max_pool, norm

__all__ = [
    "DenseNet121",
    "DenseNet161",
    "DenseNet169",
    "DenseNet201",
    "ResNet18",
    "ResNet18NoFinalLayer",
    "ResNet34",
    "ResNet34NoFinalLayer",
    "ResNet50",
    "ResNet50NoFinalLayer",
    "ResNet101",
    "ResNet101NoFinalLayer",
    "ResNet150NoFinalLayer",
    "ResNet152",
    "ResNet152NoFinalLayer",
]  # fmt: skip


def _block(p: nn.Path, inputs: int, convolutions: Sequence[tuple[int, int, int]], stride: int) -> ModuleT:
    """Each convolution is its outputs, kernel and stride."""
    layers, channels = [], inputs
    for n, (outputs, kernel, step) in enumerate(convolutions, 1):
        layers += [
            conv(p.Sub(f"conv{n}"), channels, outputs, kernel, step),
            norm(p.Sub(f"bn{n}"), outputs),
            RELU,
        ]
        channels = outputs
    shortcut, down = None, p.Sub("downsample")
    if stride > 1 or channels != inputs:
        shortcut = chain(conv(down.Sub("0"), inputs, channels, 1, stride), norm(down.Sub("1"), channels))
    return chain(combined(ops.add, chain(*layers[:-1]), shortcut), RELU)


def _resnet(p: nn.Path, depth: int, classes: int) -> nn.FuncT:
    net, channels = chain(conv(p.Sub("conv1"), 3, 64, 7, 2), norm(p.Sub("bn1"), 64), RELU, max_pool(3, 1)), 64
    for stage, (width, blocks) in enumerate(zip(WIDTHS, RESNET[depth]), 1):
        for n in range(blocks):
            stride = 2 if stage > 1 and n == 0 else 1
            bottleneck = [(width, 1, 1), (width, 3, stride), (4 * width, 1, 1)]
            convolutions = bottleneck if depth >= 50 else [(width, 3, stride), (width, 3, 1)]
            net.Add(_block(p.Sub(f"layer{stage}").Sub(str(n)), channels, convolutions, stride))
            channels = convolutions[-1][0]
    net.Add(averages())
    if classes > 0:
        net.Add(linear(p.Sub("fc"), channels, classes))
    return nn.FuncT(net.ForwardT)


def _preactivated(p: nn.Path, number: str, inputs: int, outputs: int, kernel: int) -> ModuleT:
    return chain(
        norm(p.Sub(f"norm{number}"), inputs), RELU, conv(p.Sub(f"conv{number}"), inputs, outputs, kernel)
    )


def _densenet(p: nn.Path, growth: int, stages: Sequence[int], classes: int) -> nn.SequentialT:
    features, channels = p.Sub("features"), 2 * growth
    net = chain(conv(features.Sub("conv0"), 3, channels, 7, 2), norm(features.Sub("norm0"), channels))
    net.Add(chain(RELU, max_pool(3, 1)))
    for stage, layers in enumerate(stages, 1):
        block = chain()
        for n in range(1, layers + 1):
            at = features.Sub(f"denseblock{stage}").Sub(f"denselayer{n}")
            narrowing = _preactivated(at, "1", channels, 4 * growth, 1)
            block.Add(joined(chain(), chain(narrowing, _preactivated(at, "2", 4 * growth, growth, 3))))
            channels += growth
        net.Add(block)
        if stage < len(stages):
            halving = _preactivated(features.Sub(f"transition{stage}"), "", channels, channels // 2, 1)
            net.Add(chain(halving, nn.Func(lambda x: pooling.avg_pool(2, x, 2))))
            channels //= 2
    net.Add(norm(features.Sub("norm5"), channels))
    net.Add(chain(RELU, averages()))
    net.Add(linear(p.Sub("classifier"), channels, classes))
    return net


@checked
def ResNet18(path: nn.Path, numClasses: int) -> nn.FuncT:
    """ResNet-18."""
    return _resnet(path, 18, numClasses)


@checked
def ResNet18NoFinalLayer(path: nn.Path) -> nn.FuncT:
    """ResNet-18's 512 features."""
    return _resnet(path, 18, 0)


@checked
def ResNet34(path: nn.Path, numClasses: int) -> nn.FuncT:
    """ResNet-34."""
    return _resnet(path, 34, numClasses)


@checked
def ResNet34NoFinalLayer(path: nn.Path) -> nn.FuncT:
    """ResNet-34's 512 features."""
    return _resnet(path, 34, 0)


@checked
def ResNet50(path: nn.Path, numClasses: int) -> nn.FuncT:
    """ResNet-50."""
    return _resnet(path, 50, numClasses)


@checked
def ResNet50NoFinalLayer(path: nn.Path) -> nn.FuncT:
    """ResNet-50's 2048 features."""
    return _resnet(path, 50, 0)


@checked
def ResNet101(path: nn.Path, numClasses: int) -> nn.FuncT:
    """ResNet-101."""
    return _resnet(path, 101, numClasses)


@checked
def ResNet101NoFinalLayer(path: nn.Path) -> nn.FuncT:
    """ResNet-101's 2048 features."""
    return _resnet(path, 101, 0)


@checked
def ResNet152(path: nn.Path, numClasses: int) -> nn.FuncT:
    """ResNet-152."""
    return _resnet(path, 152, numClasses)


@checked
def ResNet152NoFinalLayer(path: nn.Path) -> nn.FuncT:
    """ResNet-152's 2048 features."""
    return _resnet(path, 152, 0)


@checked
def ResNet150NoFinalLayer(path: nn.Path) -> nn.FuncT:
    """gotch's name for `ResNet152NoFinalLayer`."""
    return _resnet(path, 152, 0)


@checked
def DenseNet121(p: nn.Path, nclasses: int) -> nn.SequentialT:
    """DenseNet-121."""
    return _densenet(p, 32, (6, 12, 24, 16), nclasses)


@checked
def DenseNet161(p: nn.Path, nclasses: int) -> nn.SequentialT:
    """DenseNet-161."""
    return _densenet(p, 48, (6, 12, 36, 24), nclasses)


@checked
def DenseNet169(p: nn.Path, nclasses: int) -> nn.SequentialT:
    """DenseNet-169."""
    return _densenet(p, 32, (6, 12, 32, 32), nclasses)


@checked
def DenseNet201(p: nn.Path, nclasses: int) -> nn.SequentialT:
    """DenseNet-201."""
    return _densenet(p, 32, (6, 12, 48, 32), nclasses)
