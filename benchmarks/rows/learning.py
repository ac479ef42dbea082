"""Layers, training steps with autograd and Adam, and inference."""

from typing import Any

import networks
from row import Group, Row


def _layer(name: str, statement: str, backward: bool = False, **inputs: tuple[int, ...]) -> Row:
    def prepare(library: str, names: dict[str, Any]) -> None:
        names["F"] = networks.parts_of(library, names["lib"]).F
        if backward:
            names["leaves"] = [names[each] for each in inputs]
            for leaf in names["leaves"]:
                leaf.requires_grad = True
            names["g"] = names["lib"].randn(*eval(statement, names).shape)

    both_ways = f"{statement}.backward(g)\nfor leaf in leaves: leaf.grad = None"
    return Row(name, both_ways if backward else statement, inputs, prepare=prepare)


def _convolution(
    name: str, x: tuple[int, ...], outputs: int, size: int, stride: int = 1, groups: int = 1
) -> list[Row]:
    statement = f"F.conv2d(x, w, None, {stride}, {size // 2}, 1, {groups})"
    w = (outputs, x[1] // groups, size, size)
    return [_layer(name, statement, x=x, w=w), _layer("  and backward", statement, True, x=x, w=w)]


def _training(name: str, network: Any, x: tuple[int, ...], batch: int) -> Row:
    return Row(name, "step()", {"x": x}, prepare=networks.training(network, batch))


_IMAGES = (16, 64, 56, 56)
_RESIZE = "F.interpolate(x, size=[448, 448], mode='{}', align_corners=False)"
_LAYER_NORM = "F.layer_norm(x, [1024], weight=w, bias=b)", {"x": (1024, 1024), "w": (1024,), "b": (1024,)}
_BATCH_NORM = "F.batch_norm(x, None, None, weight=w, bias=b, training=True)"

GROUPS = [
    Group(
        "layers and training steps",
        [
            _layer("3x3 convolution", "F.conv2d(x, w, None, 1, 1)", x=_IMAGES, w=(64, 64, 3, 3)),
            _layer("max-pool 2x2", "F.max_pool2d(x, 2)", x=_IMAGES),
            _layer("gelu", "F.gelu(x)", x=(1000, 1000)),
            _layer("layer norm", _LAYER_NORM[0], **_LAYER_NORM[1]),
            _layer("bilinear", _RESIZE.format("bilinear"), x=(4, 3, 224, 224)),
            _layer("bicubic", _RESIZE.format("bicubic"), x=(4, 3, 224, 224)),
            _training("MLP step", networks.mlp, (128, 784), 128),
            _training("small CNN step", networks.small_cnn, (64, 1, 28, 28), 64),
        ],
    ),
    Group(
        "ResNet-18 inference",
        [
            Row(
                f"batch {n}", "step()", {"x": (n, 3, 224, 224)}, prepare=networks.inference(networks.resnet18)
            )
            for n in (1, 4)
        ],
    ),
    Group(
        "sequence models",
        [
            _training("LSTM step", networks.lstm, (50, 32, 128), 32),
            _training("transformer step", networks.transformer, (64, 16, 128), 16),
        ],
    ),
    Group(
        "other convolutions",
        [
            *_convolution("3x3, 64 at 56x56", _IMAGES, 64, 3),
            *_convolution("3x3, 256 at 14x14", (16, 256, 14, 14), 256, 3),
            *_convolution("3x3, stride 2", _IMAGES, 128, 3, stride=2),
            *_convolution("1x1, 256 to 64", (16, 256, 28, 28), 64, 1),
            *_convolution("depthwise 3x3", _IMAGES, 64, 3, groups=64),
            *_convolution("5x5, 6 to 16", (64, 6, 14, 14), 16, 5),
            *_convolution("7x7 stem", (4, 3, 224, 224), 64, 7, stride=2),
        ],
    ),
    Group(
        "other layers, forward and backward",
        [
            _layer("max-pool 3x3, stride 2", "F.max_pool2d(x, 3, 2, 1)", True, x=_IMAGES),
            _layer("average pool 2x2", "F.avg_pool2d(x, 2)", True, x=_IMAGES),
            _layer("batch norm", _BATCH_NORM, True, x=_IMAGES, w=(64,), b=(64,)),
            _layer("group norm", "F.group_norm(x, 8, weight=w, bias=b)", True, x=_IMAGES, w=(64,), b=(64,)),
            _layer("layer norm", _LAYER_NORM[0], True, **_LAYER_NORM[1]),
            _layer("gelu", "F.gelu(x)", True, x=(1000, 1000)),
            _layer("bilinear", _RESIZE.format("bilinear"), True, x=(4, 3, 224, 224)),
        ],
    ),
]
