"""AlexNet (Krizhevsky, 2014) and VGG (Simonyan and Zisserman, 2014)."""

from typing import ClassVar

from .....core.vision import networks
from ... import NN
from ..._native import method
from ..._tensor import Tensor
from ._weights import load_published, start_convolutions

__all__ = ["VGG", "VGG11", "VGG11BN", "VGG13", "VGG13BN", "VGG16", "VGG16BN", "VGG19", "VGG19BN", "AlexNet"]


class _Stack(NN.Module):
    features: NN.Module
    avgpool: NN.Module
    classifier: NN.Sequential

    def forward(self, x: Tensor) -> Tensor:
        """The scores for a batch of pictures."""
        return self.classifier(self.avgpool(self.features(x)).flatten(1))


def _hidden(inputs: int) -> list[NN.Module]:
    return [
        NN.Linear(inputs, 4096),
        NN.ReLU(inplace=True),
        NN.Dropout(),
        NN.Linear(4096, 4096),
        NN.ReLU(inplace=True),
    ]


class AlexNet(_Stack):
    """AlexNet: `features`, `avgpool` and `classifier`."""

    @method
    def __init__(self, *, num_classes: int = 1000) -> None:
        super().__init__()
        layers = []
        for inputs, outputs, kernel, stride, padding, pools in networks.ALEXNET:
            layers += [
                NN.Conv2d(inputs, outputs, kernel, stride=stride, padding=padding),
                NN.ReLU(inplace=True),
            ]
            layers += [NN.MaxPool2d(3, stride=2)] if pools else []
        self.features, self.avgpool = NN.Sequential(*layers), NN.AdaptiveAvgPool2d([6, 6])
        self.classifier = NN.Sequential(NN.Dropout(), *_hidden(256 * 6 * 6), NN.Linear(4096, num_classes))


class VGG(_Stack):
    """VGG's `avgpool` and `classifier`, after `features` of 512 channels."""

    @method
    def __init__(self, features: NN.Module, *, num_classes: int = 1000, init_weights: bool = True) -> None:
        super().__init__()
        self.features, self.avgpool = features, NN.AdaptiveAvgPool2d([7, 7])
        self.classifier = NN.Sequential(*_hidden(512 * 7 * 7), NN.Dropout(), NN.Linear(4096, num_classes))
        if init_weights:
            start_convolutions(self)
            for layer in self.modules():
                if isinstance(layer, NN.Linear) and layer.bias is not None:
                    NN.Init.normal_(layer.weight, std=0.01)
                    NN.Init.zeros_(layer.bias)


class _Named(VGG):
    _DEPTH: ClassVar[int]
    _STEM: ClassVar[str]
    _HAS_NORMS = False

    @method
    def __init__(
        self, *, pretrained: bool = False, num_classes: int = 1000, init_weights: bool = True
    ) -> None:
        """`pretrained` downloads torchvision's weights."""
        layers, channels = [], 3
        for width, count in zip(networks.WIDTHS, networks.VGG[self._DEPTH]):
            for _ in range(count):
                layers.append(NN.Conv2d(channels, width, 3, padding=1))
                layers += [NN.BatchNorm2d(width)] if self._HAS_NORMS else []
                layers.append(NN.ReLU(inplace=True))
                channels = width
            layers.append(NN.MaxPool2d(2, stride=2))
        starts = init_weights and not pretrained
        super().__init__(NN.Sequential(*layers), num_classes=num_classes, init_weights=starts)
        if pretrained:
            load_published(self, self._STEM)


class VGG11(_Named):
    """VGG-11."""

    _DEPTH, _STEM = 11, "vgg11-8a719046"


class VGG11BN(_Named):
    """VGG-11 with batch norms."""

    _DEPTH, _STEM, _HAS_NORMS = 11, "vgg11_bn-6002323d", True


class VGG13(_Named):
    """VGG-13."""

    _DEPTH, _STEM = 13, "vgg13-19584684"


class VGG13BN(_Named):
    """VGG-13 with batch norms."""

    _DEPTH, _STEM, _HAS_NORMS = 13, "vgg13_bn-abd245e5", True


class VGG16(_Named):
    """VGG-16."""

    _DEPTH, _STEM = 16, "vgg16-397923af"


class VGG16BN(_Named):
    """VGG-16 with batch norms."""

    _DEPTH, _STEM, _HAS_NORMS = 16, "vgg16_bn-6c64b313", True


class VGG19(_Named):
    """VGG-19."""

    _DEPTH, _STEM = 19, "vgg19-dcbb9e9d"


class VGG19BN(_Named):
    """VGG-19 with batch norms."""

    _DEPTH, _STEM, _HAS_NORMS = 19, "vgg19_bn-c79401a0", True
