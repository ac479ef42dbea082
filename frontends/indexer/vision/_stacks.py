"""The networks that are one stack, in which a layer's name is its place: AlexNet, VGG and SqueezeNet."""

from collections.abc import Sequence

from ....core.vision.networks import ALEXNET, VGG, WIDTHS
from .. import nn
from .._dialect import checked
from .._modules import ModuleT
from ._parts import RELU, averages, chain, conv, drop, joined, linear, max_pool, norm

__all__ = [
    "VGG11",
    "VGG11BN",
    "VGG13",
    "VGG13BN",
    "VGG16",
    "VGG16BN",
    "VGG19",
    "VGG19BN",
    "AlexNet",
    "SqueezeNetV1_0",
    "SqueezeNetV1_1",
]  # fmt: skip


def _next(p: nn.Path, features: list[ModuleT]) -> nn.Path:
    return p.Sub("features").Sub(str(len(features)))


def _alexnet_features(p: nn.Path) -> ModuleT:
    features: list[ModuleT] = []
    for inputs, outputs, kernel, stride, padding, pools in ALEXNET:
        features += [conv(_next(p, features), inputs, outputs, kernel, stride, padding, bias=True), RELU]
        features += [max_pool()] * pools
    return chain(*features)


def _dense(p: nn.Path, places: Sequence[int], inputs: int, classes: int) -> list[ModuleT]:
    sizes = zip(places, [(inputs, 4096), (4096, 4096), (4096, classes)])
    return [linear(p.Sub("classifier").Sub(str(n)), *pair) for n, pair in sizes]


def _alexnet_classifier(p: nn.Path, classes: int) -> ModuleT:
    first, second, last = _dense(p, (1, 4, 6), 256 * 6 * 6, classes)
    return chain(drop(0.5), first, RELU, drop(0.5), second, RELU, last)


def _vgg(p: nn.Path, depth: int, classes: int, has_norms: bool) -> nn.SequentialT:
    features: list[ModuleT] = []
    channels = 3
    for width, count in zip(WIDTHS, VGG[depth]):
        for _ in range(count):
            features.append(conv(_next(p, features), channels, width, 3, bias=True))
            features += [norm(_next(p, features), width), RELU] if has_norms else [RELU]
            channels = width
        features.append(max_pool(2))
    first, second, last = _dense(p, (0, 3, 6), channels * 7 * 7, classes)
    return chain(*features, averages(7), first, RELU, drop(0.5), second, RELU, drop(0.5), last)


def _fire(p: nn.Path, inputs: int, width: int) -> ModuleT:
    squeeze = conv(p.Sub("squeeze"), inputs, width, 1, bias=True)
    branches = [conv(p.Sub(f"expand{k}x{k}"), width, 4 * width, k, bias=True) for k in (1, 3)]
    return chain(squeeze, RELU, joined(*branches), RELU)


def _squeezenet(
    p: nn.Path, channels: int, kernel: int, pooled: Sequence[int], classes: int
) -> nn.SequentialT:
    """Pooling comes before the fire modules whose numbers are `pooled`."""
    features: list[ModuleT] = [conv(_next(p, []), 3, channels, kernel, 2, 0, bias=True), RELU]
    for n, width in enumerate((16, 16, 32, 32, 48, 48, 64, 64)):
        features += [max_pool(ceil=True)] * (n in pooled)
        features.append(_fire(_next(p, features), channels, width))
        channels = 8 * width
    scores = conv(p.Sub("classifier").Sub("1"), channels, classes, 1, bias=True)
    return chain(*features, drop(0.5), scores, chain(RELU, averages()))


@checked
def AlexNet(p: nn.Path, nclasses: int) -> nn.SequentialT:
    """AlexNet."""
    return chain(_alexnet_features(p), averages(6), _alexnet_classifier(p, nclasses))


@checked
def VGG11(path: nn.Path, nclasses: int) -> nn.SequentialT:
    """VGG-11."""
    return _vgg(path, 11, nclasses, False)


@checked
def VGG11BN(path: nn.Path, nclasses: int) -> nn.SequentialT:
    """VGG-11 with batch norms."""
    return _vgg(path, 11, nclasses, True)


@checked
def VGG13(path: nn.Path, nclasses: int) -> nn.SequentialT:
    """VGG-13."""
    return _vgg(path, 13, nclasses, False)


@checked
def VGG13BN(path: nn.Path, nclasses: int) -> nn.SequentialT:
    """VGG-13 with batch norms."""
    return _vgg(path, 13, nclasses, True)


@checked
def VGG16(path: nn.Path, nclasses: int) -> nn.SequentialT:
    """VGG-16."""
    return _vgg(path, 16, nclasses, False)


@checked
def VGG16BN(path: nn.Path, nclasses: int) -> nn.SequentialT:
    """VGG-16 with batch norms."""
    return _vgg(path, 16, nclasses, True)


@checked
def VGG19(path: nn.Path, nclasses: int) -> nn.SequentialT:
    """VGG-19."""
    return _vgg(path, 19, nclasses, False)


@checked
def VGG19BN(path: nn.Path, nclasses: int) -> nn.SequentialT:
    """VGG-19 with batch norms."""
    return _vgg(path, 19, nclasses, True)


@checked
def SqueezeNetV1_0(p: nn.Path, nclasses: int) -> nn.SequentialT:
    """SqueezeNet 1.0."""
    return _squeezenet(p, 96, 7, (0, 3, 7), nclasses)


@checked
def SqueezeNetV1_1(p: nn.Path, nclasses: int) -> nn.SequentialT:
    """SqueezeNet 1.1."""
    return _squeezenet(p, 64, 3, (0, 2, 4), nclasses)
