"""ResNets (He et al., 2015), with their grouped and wide forms."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeAlias

from .....core.errors import ArgumentError
from .....core.vision.networks import RESNET, WIDTHS
from ... import NN
from ..._native import method
from ..._tensor import Tensor
from ._weights import load_published, start_convolutions

__all__ = [
    "BasicBlock", "Bottleneck", "ResNet", "ResNet18", "ResNet34", "ResNet50", "ResNet101", "ResNet152",
    "ResNext50_32x4d", "ResNext101_32x8d", "WideResNet50_2", "WideResNet101_2",
]  # fmt: skip

_Norm: TypeAlias = Callable[[int], NN.Module] | None


class _Block(NN.Module):
    """Numbered convolutions and norms, beside a shortcut."""

    _KERNELS: ClassVar[tuple[int, ...]]
    _EXPANSION: ClassVar[int]

    @method
    def __init__(
        self,
        inplanes: int,
        planes: int,
        *,
        stride: int = 1,
        downsample: NN.Module | None = None,
        groups: int = 1,
        base_width: int = 64,
        dilation: int = 1,
        norm_layer: _Norm = None,
    ) -> None:
        super().__init__()
        if isinstance(self, BasicBlock) and (groups, base_width, dilation) != (1, 64, 1):
            raise ArgumentError("BasicBlock only supports groups=1 and base_width=64, and no dilation")
        inner = [planes * base_width // 64 * groups] * (len(self._KERNELS) - 1)
        channels = [inplanes, *inner, planes * self.expansion()]
        spatial = {"stride": stride, "groups": groups, "dilation": dilation, "padding": dilation}
        for n, (inputs, outputs, kernel) in enumerate(zip(channels, channels[1:], self._KERNELS), 1):
            options: Any = spatial if n == self._KERNELS.index(3) + 1 else {"padding": kernel // 2}
            self.add_module(f"conv{n}", NN.Conv2d(inputs, outputs, kernel, bias=False, **options))
            self.add_module(f"bn{n}", (norm_layer or NN.BatchNorm2d)(outputs))
            if n == 1 and isinstance(self, BasicBlock):
                self.relu = NN.ReLU(inplace=True)  # its place among the children is the original's
        self.relu = NN.ReLU(inplace=True)
        self.downsample = downsample

    @classmethod
    def expansion(cls) -> int:
        """How many times `planes` the block's outputs are."""
        return cls._EXPANSION

    def forward(self, x: Tensor) -> Tensor:
        """The sum of the layers' output and the shortcut's, rectified."""
        y = x
        for n in range(1, len(self._KERNELS) + 1):
            y = getattr(self, f"bn{n}")(getattr(self, f"conv{n}")(self.relu(y) if n > 1 else y))
        return self.relu(y + (x if self.downsample is None else self.downsample(x)))


class BasicBlock(_Block):
    """Two convolutions of 3 x 3, beside a shortcut."""

    _KERNELS, _EXPANSION = (3, 3), 1


class Bottleneck(_Block):
    """A convolution of 3 x 3 between two of 1 x 1, beside a shortcut."""

    _KERNELS, _EXPANSION = (1, 3, 1), 4


class ResNet(NN.Module):
    """Four stages, `layer1` to `layer4`, with these numbers of blocks, and then the linear layer `fc`."""

    layer1: NN.Sequential
    layer2: NN.Sequential
    layer3: NN.Sequential
    layer4: NN.Sequential

    @method
    def __init__(
        self,
        block: type[Any],
        layers: tuple[int, int, int, int],
        num_classes: int = 1000,
        *,
        zero_init_residual: bool = False,
        groups: int = 1,
        width_per_group: int = 64,
        replace_stride_with_dilation: tuple[bool, bool, bool] | None = None,
        norm_layer: _Norm = None,
    ) -> None:
        super().__init__()
        norm, channels, dilation = norm_layer or NN.BatchNorm2d, 64, 1
        self.conv1 = NN.Conv2d(3, channels, 7, stride=2, padding=3, bias=False)
        self.bn1 = norm(channels)
        self.relu = NN.ReLU(inplace=True)
        self.maxpool = NN.MaxPool2d(3, stride=2, padding=1)
        shared = {"groups": groups, "base_width": width_per_group, "norm_layer": norm}
        dilates = [False, *(replace_stride_with_dilation or [False] * 3)]
        for stage, (planes, count) in enumerate(zip(WIDTHS, layers)):
            stride, outputs, down = 2 if stage and not dilates[stage] else 1, planes * block.expansion(), None
            if stride > 1 or channels != outputs:
                down = NN.Sequential(
                    NN.Conv2d(channels, outputs, 1, stride=stride, bias=False), norm(outputs)
                )
            first = block(channels, planes, stride=stride, downsample=down, dilation=dilation, **shared)
            channels, dilation = outputs, 2 * dilation if dilates[stage] else dilation
            rest = [block(channels, planes, dilation=dilation, **shared) for _ in range(count - 1)]
            self.add_module(f"layer{stage + 1}", NN.Sequential(first, *rest))
        self.avgpool = NN.AdaptiveAvgPool2d([1, 1])
        self.fc = NN.Linear(channels, num_classes)
        start_convolutions(self)
        for each in self.modules() if zero_init_residual else ():
            if isinstance(each, _Block):
                NN.Init.zeros_(getattr(each, f"bn{len(each._KERNELS)}").weight)

    def forward(self, x: Tensor) -> Tensor:
        """The scores for a batch of pictures."""
        x = self.maxpool(self.relu(self.bn1(self.conv1(x))))
        x = self.layer4(self.layer3(self.layer2(self.layer1(x))))
        return self.fc(self.avgpool(x).flatten(1))


class _Named(ResNet):
    _DEPTH: ClassVar[int]
    _STEM: ClassVar[str]
    _GROUPS, _WIDTH = 1, 64

    @method
    def __init__(self, *, pretrained: bool = False, **options: Any) -> None:
        """`pretrained` downloads torchvision's weights. The other options are `ResNet`'s."""
        options = {"groups": self._GROUPS, "width_per_group": self._WIDTH} | options
        super().__init__(Bottleneck if self._DEPTH >= 50 else BasicBlock, RESNET[self._DEPTH], **options)
        if pretrained:
            load_published(self, self._STEM)


class ResNet18(_Named):
    """ResNet-18."""

    _DEPTH, _STEM = 18, "resnet18-f37072fd"


class ResNet34(_Named):
    """ResNet-34."""

    _DEPTH, _STEM = 34, "resnet34-b627a593"


class ResNet50(_Named):
    """ResNet-50."""

    _DEPTH, _STEM = 50, "resnet50-0676ba61"


class ResNet101(_Named):
    """ResNet-101."""

    _DEPTH, _STEM = 101, "resnet101-63fe2227"


class ResNet152(_Named):
    """ResNet-152."""

    _DEPTH, _STEM = 152, "resnet152-394f9c45"


class ResNext50_32x4d(_Named):
    """ResNeXt-50, with 32 groups of 4 channels."""

    _DEPTH, _STEM, _GROUPS, _WIDTH = 50, "resnext50_32x4d-7cdf4587", 32, 4


class ResNext101_32x8d(_Named):
    """ResNeXt-101, with 32 groups of 8 channels."""

    _DEPTH, _STEM, _GROUPS, _WIDTH = 101, "resnext101_32x8d-8ba56ff5", 32, 8


class WideResNet50_2(_Named):
    """ResNet-50 with bottlenecks twice as wide."""

    _DEPTH, _STEM, _GROUPS, _WIDTH = 50, "wide_resnet50_2-95faca4d", 1, 128


class WideResNet101_2(_Named):
    """ResNet-101 with bottlenecks twice as wide."""

    _DEPTH, _STEM, _GROUPS, _WIDTH = 101, "wide_resnet101_2-32ee1156", 1, 128
