"""Inverted residuals: MobileNetV2 (Sandler et al., 2018) and EfficientNet (Tan and Le, 2019)."""

import math
from collections.abc import Iterable, Iterator

from ....core import ops
from ....core.nn import activations, pooling
from ....core.nn.padding import pad
from ....core.vision.pixels import extent
from .. import nn
from .._dialect import checked
from .._modules import ModuleT
from .._tensor import Tensor
from ._parts import averages, chain, combined, conv, drop, linear, norm

__all__ = [
    "EfficientNetB0", "EfficientNetB1", "EfficientNetB2", "EfficientNetB3", "EfficientNetB4",
    "EfficientNetB5", "EfficientNetB6", "EfficientNetB7", "MobileNetV2",
]  # fmt: skip

# A stage is its outputs, its blocks, its first stride, how much a block expands, and its kernel.
_MOBILE = (
    (16, 1, 1, 1, 3), (24, 2, 2, 6, 3), (32, 3, 2, 6, 3), (64, 4, 2, 6, 3), (96, 3, 1, 6, 3),
    (160, 3, 2, 6, 3), (320, 1, 1, 6, 3),
)  # fmt: skip
_EFFICIENT = (
    (16, 1, 1, 1, 3), (24, 2, 2, 6, 3), (40, 2, 2, 6, 5), (80, 3, 2, 6, 3), (112, 3, 1, 6, 5),
    (192, 4, 2, 6, 5), (320, 1, 1, 6, 3),
)  # fmt: skip

_SWISH = nn.Func(activations.silu)


def _blocks(inputs: int, stages: Iterable[tuple[int, ...]]) -> Iterator[tuple[int, int, int, int, int]]:
    """Each block's inputs, inner channels, outputs, kernel and stride."""
    for outputs, count, stride, expansion, kernel in stages:
        for n in range(count):
            yield inputs, inputs * expansion, outputs, kernel, 1 if n else stride
            inputs = outputs


def _residual(layers: list[ModuleT], inputs: int, outputs: int, stride: int) -> ModuleT:
    return combined(ops.add, chain(*layers)) if (inputs, stride) == (outputs, 1) else chain(*layers)


def _clipped(p: nn.Path, inputs: int, outputs: int, kernel: int, stride: int = 1, groups: int = 1) -> ModuleT:
    convolution = conv(p.Sub("0"), inputs, outputs, kernel, stride, groups=groups)
    return chain(convolution, norm(p.Sub("1"), outputs), nn.Func(activations.relu6))


def _mobile_features(root: nn.Path) -> ModuleT:
    features = root.Sub("features")
    net = chain(_clipped(features.Sub("0"), 3, 32, 3, 2))
    for inputs, inner, outputs, kernel, stride in _blocks(32, _MOBILE):
        p = features.Sub(str(net.Len())).Sub("conv")
        layers = [_clipped(p.Sub("0"), inputs, inner, 1)] if inner != inputs else []
        layers.append(_clipped(p.Sub(str(len(layers))), inner, inner, kernel, stride, inner))
        layers.append(conv(p.Sub(str(len(layers))), inner, outputs, 1))
        layers.append(norm(p.Sub(str(len(layers))), outputs))
        net.Add(_residual(layers, inputs, outputs, stride))
    net.Add(_clipped(features.Sub(str(net.Len())), 320, 1280, 1))
    return net


def _normed(
    p: nn.Path,
    name: str,
    n: int,
    inputs: int,
    outputs: int,
    kernel: int = 1,
    stride: int = 1,
    groups: int = 1,
) -> ModuleT:
    """A convolution that pads as TensorFlow's "same" does, and then the batch norm numbered `n`."""

    def padded(x: Tensor) -> Tensor:
        totals = [max(kernel - (side - 1) % stride - 1, 0) for side in reversed(extent(x))]
        return pad(x, [half for total in totals for half in (total // 2, total - total // 2)])

    convolution = conv(p.Sub(name), inputs, outputs, kernel, stride, 0 if stride > 1 else None, groups)
    return chain(*[nn.Func(padded)] * (stride > 1), convolution, norm(p.Sub(f"_bn{n}"), outputs, 1e-3, 0.01))


def _excited(p: nn.Path, channels: int, narrow: int) -> ModuleT:
    gate = chain(
        nn.Func(lambda x: pooling.adaptive_avg_pool(2, x, (1, 1))),
        conv(p.Sub("_se_reduce"), channels, narrow, 1, bias=True),
        _SWISH,
        conv(p.Sub("_se_expand"), narrow, channels, 1, bias=True),
        nn.Func(ops.sigmoid),
    )
    return combined(ops.mul, gate)


def _efficientnet(root: nn.Path, width: float, depth: float, classes: int) -> nn.SequentialT:
    def widened(channels: int) -> int:
        nearest = int(channels * width + 4) // 8 * 8
        return nearest + 8 * (nearest < 0.9 * channels * width)

    stages = [(widened(outputs), math.ceil(count * depth), *rest) for outputs, count, *rest in _EFFICIENT]
    net = chain(_normed(root, "_conv_stem", 0, 3, widened(32), 3, 2), _SWISH)
    for n, (inputs, inner, outputs, kernel, stride) in enumerate(_blocks(widened(32), stages)):
        p = root.Sub("_blocks").Sub(str(n))
        layers = [_normed(p, "_expand_conv", 0, inputs, inner), _SWISH] if inner != inputs else []
        layers += [_normed(p, "_depthwise_conv", 1, inner, inner, kernel, stride, inner), _SWISH]
        layers += [_excited(p, inner, inputs // 4), _normed(p, "_project_conv", 2, inner, outputs)]
        net.Add(_residual(layers, inputs, outputs, stride))
    head = _normed(root, "_conv_head", 1, widened(320), widened(1280))
    return chain(net, head, _SWISH, averages(), drop(0.2), linear(root.Sub("_fc"), widened(1280), classes))


@checked
def MobileNetV2(p: nn.Path, nclasses: int) -> nn.SequentialT:
    """MobileNetV2."""
    return chain(
        _mobile_features(p), averages(), drop(0.5), linear(p.Sub("classifier").Sub("1"), 1280, nclasses)
    )


@checked
def EfficientNetB0(p: nn.Path, nclasses: int) -> nn.SequentialT:
    """EfficientNet-B0, which was trained on sides of 224."""
    return _efficientnet(p, 1.0, 1.0, nclasses)


@checked
def EfficientNetB1(p: nn.Path, nclasses: int) -> nn.SequentialT:
    """EfficientNet-B1, which was trained on sides of 240."""
    return _efficientnet(p, 1.0, 1.1, nclasses)


@checked
def EfficientNetB2(p: nn.Path, nclasses: int) -> nn.SequentialT:
    """EfficientNet-B2, which was trained on sides of 260."""
    return _efficientnet(p, 1.1, 1.2, nclasses)


@checked
def EfficientNetB3(p: nn.Path, nclasses: int) -> nn.SequentialT:
    """EfficientNet-B3, which was trained on sides of 300."""
    return _efficientnet(p, 1.2, 1.4, nclasses)


@checked
def EfficientNetB4(p: nn.Path, nclasses: int) -> nn.SequentialT:
    """EfficientNet-B4, which was trained on sides of 380."""
    return _efficientnet(p, 1.4, 1.8, nclasses)


@checked
def EfficientNetB5(p: nn.Path, nclasses: int) -> nn.SequentialT:
    """EfficientNet-B5, which was trained on sides of 456."""
    return _efficientnet(p, 1.6, 2.2, nclasses)


@checked
def EfficientNetB6(p: nn.Path, nclasses: int) -> nn.SequentialT:
    """EfficientNet-B6, which was trained on sides of 528."""
    return _efficientnet(p, 1.8, 2.6, nclasses)


@checked
def EfficientNetB7(p: nn.Path, nclasses: int) -> nn.SequentialT:
    """EfficientNet-B7, which was trained on sides of 600."""
    return _efficientnet(p, 2.0, 3.1, nclasses)
