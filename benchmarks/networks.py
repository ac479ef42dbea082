"""The networks that are timed. Each is built from `nn`, which is PyTorch's or the torch.rb dialect's."""

from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any


def parts_of(library: str, lib: Any) -> SimpleNamespace:
    """A library's layers, functions and optimizers, under PyTorch's names."""
    if library == "pytorch":
        return SimpleNamespace(nn=lib.nn, F=lib.nn.functional, optim=lib.optim)
    return SimpleNamespace(nn=lib.NN, F=lib.NN.F, optim=lib.Optim)


def _flatten(nn: Any) -> Any:
    class Flatten(nn.Module):  # torch.rb has no such layer
        def forward(self, x: Any) -> Any:
            return x.flatten(1)

    return Flatten()


def mlp(nn: Any) -> Any:
    """784-512-512-10."""
    return nn.Sequential(nn.Linear(784, 512), nn.ReLU(), nn.Linear(512, 512), nn.ReLU(), nn.Linear(512, 10))


def small_cnn(nn: Any) -> Any:
    """Two 3 x 3 convolutions with pooling, and two linear layers, for 1 x 28 x 28."""
    return nn.Sequential(
        *(nn.Conv2d(1, 32, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2)),
        *(nn.Conv2d(32, 64, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2)),
        *(_flatten(nn), nn.Linear(64 * 7 * 7, 128), nn.ReLU(), nn.Linear(128, 10)),
    )


def lstm(nn: Any) -> Any:
    """Two layers of 256 over 128 features, classified by their last step."""

    class Classifier(nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.cells, self.head = nn.LSTM(128, 256, num_layers=2), nn.Linear(256, 10)

        def forward(self, x: Any) -> Any:
            return self.head(self.cells(x)[0][-1])

    return Classifier()


def transformer(nn: Any) -> Any:
    """Two encoder layers of width 128 with 4 heads and dropout, classified by their mean over time."""

    class Classifier(nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.layers = nn.Sequential(
                *[nn.TransformerEncoderLayer(128, 4, dim_feedforward=512) for _ in "12"]
            )
            self.head = nn.Linear(128, 10)

        def forward(self, x: Any) -> Any:
            return self.head(self.layers(x).mean(0))

    return Classifier()


def resnet18(nn: Any) -> Any:
    """ResNet-18 with random weights."""

    def normalised(inputs: int, outputs: int, size: int, stride: int) -> tuple[Any, Any]:
        convolution = nn.Conv2d(inputs, outputs, size, stride=stride, padding=size // 2, bias=False)
        return convolution, nn.BatchNorm2d(outputs)

    class Block(nn.Module):
        def __init__(self, inputs: int, outputs: int) -> None:
            super().__init__()
            stride = outputs // inputs
            first, second = normalised(inputs, outputs, 3, stride), normalised(outputs, outputs, 3, 1)
            self.body = nn.Sequential(*first, nn.ReLU(), *second)
            self.skip = (
                nn.Sequential(*normalised(inputs, outputs, 1, stride)) if stride > 1 else nn.Identity()
            )

        def forward(self, x: Any) -> Any:
            return (self.body(x) + self.skip(x)).relu()

    widths = [64, 64, 64, 128, 128, 256, 256, 512, 512]
    return nn.Sequential(
        *(*normalised(3, 64, 7, 2), nn.ReLU(), nn.MaxPool2d(3, stride=2, padding=1)),
        *map(Block, widths, widths[1:]),
        *(nn.AdaptiveAvgPool2d(1), _flatten(nn), nn.Linear(512, 1000)),
    )


def stepper(
    library: str, lib: Any, model: Callable[[Any], Any], parameters: list[Any]
) -> Callable[[Any, Any], Any]:
    """`step(x, labels)`, which takes a step of Adam on the cross entropy, and gives the first gradient."""
    parts = parts_of(library, lib)
    # At this rate the batch is never learnt, so neither library is timed on subnormal gradients.
    optimizer = parts.optim.Adam(parameters, lr=1e-6)

    def step(x: Any, labels: Any) -> Any:
        optimizer.zero_grad()
        parts.F.cross_entropy(model(x), labels).backward()
        optimizer.step()
        return parameters[0].grad

    return step


def trainer(library: str, lib: Any, network: Callable[[Any], Any]) -> Callable[[Any, Any], Any]:
    """The `stepper` of a new network."""
    model = network(parts_of(library, lib).nn)
    return stepper(library, lib, model, list(model.parameters()))


def training(network: Callable[[Any], Any], batch: int) -> Callable[[str, dict[str, Any]], None]:
    """A row's `prepare`, after which `step()` trains on `x`."""

    def prepare(library: str, names: dict[str, Any]) -> None:
        step, labels = trainer(library, names["lib"], network), [i % 10 for i in range(batch)]
        names["step"] = partial(step, names["x"], names["lib"].tensor(labels))

    return prepare


def inference(network: Callable[[Any], Any]) -> Callable[[str, dict[str, Any]], None]:
    """A row's `prepare`, after which `step()` runs the network on `x` with no gradients."""

    def prepare(library: str, names: dict[str, Any]) -> None:
        model = network(parts_of(library, names["lib"]).nn)
        model.eval()

        def step() -> None:
            with names["lib"].no_grad():
                model(names["x"])

        names["step"] = step

    return prepare
