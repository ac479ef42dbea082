"""TorchScript beside the same model written in the torch.rb dialect: `python benchmarks/script.py`.

PyTorch saves each model. A figure is its least CPU time for one evaluation, over the facade's.
"""

import io
import time
import warnings
from typing import Any

import networks
import torch
from tensorglot import core
from tensorglot.frontends import ruby_style as Torch


def tiny(nn: Any) -> Any:
    """So little work that only the calls count."""
    return nn.Sequential(*[layer for _ in range(4) for layer in (nn.Linear(8, 8), nn.ReLU())])


def cnn(nn: Any) -> Any:
    """Three blocks of a 3 x 3 convolution, batch norm, ReLU and pooling."""
    blocks = [(nn.Conv2d(n, 32, 3), nn.BatchNorm2d(32), nn.ReLU(), nn.MaxPool2d(2)) for n in (3, 32, 32)]
    return nn.Sequential(*[layer for block in blocks for layer in block])


def lstm(nn: Any) -> Any:
    """Two layers of 256 over 128 features."""

    class Outputs(nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.cells = nn.LSTM(128, 256, num_layers=2)

        def forward(self, x: torch.Tensor) -> torch.Tensor:
            return self.cells(x)[0]

    return Outputs()


def transformer(nn: Any) -> Any:
    """Two encoder layers of width 128 with 4 heads."""
    return nn.Sequential(*[nn.TransformerEncoderLayer(128, 4, dim_feedforward=512) for _ in range(2)])


MODELS = {
    "8 tiny layers, batch 1": (tiny, (1, 8)),
    "MLP, batch 64": (networks.mlp, (64, 784)),
    "CNN, batch 16": (cnn, (16, 3, 32, 32)),
    "LSTM, 16 steps of batch 8": (lstm, (16, 8, 128)),
    "Transformer, 32 steps of batch 8": (transformer, (32, 8, 128)),
}


def forms_of(model: Any, x: Any) -> list[Any]:
    """A model traced, scripted and frozen, and loaded here."""
    scripted = torch.jit.script(model)
    saved = torch.jit.trace(model, x, check_trace=False), scripted, torch.jit.freeze(scripted)
    return [Torch.JIT.load(io.BytesIO(each.save_to_buffer())) for each in saved]


def least_times(models: list[Any], x: Any, seconds: float = 1.5) -> list[float]:
    """The models take turns, so that each meets the same noise."""
    for model in models * 3:
        model(x)
    least, end = [float("inf")] * len(models), time.process_time() + seconds
    while time.process_time() < end:
        for position, model in enumerate(models):
            start = time.process_time()
            model(x)
            least[position] = min(least[position], time.process_time() - start)
    return least


def main() -> None:
    warnings.simplefilter("ignore")
    core.set_num_threads(1)
    print("| Model | Facade, µs | Traced | Scripted | Frozen |\n|---|---|---|---|---|")
    for name, (make, shape) in MODELS.items():
        x = torch.randn(*shape)
        models = [make(Torch.NN).eval(), *forms_of(make(torch.nn).eval(), x)]
        with Torch.no_grad():
            own, *others = least_times(models, Torch.tensor(x.numpy()))
        print(f"| {name} | {own * 1e6:,.0f} |", *[f"{each / own:.2f} |" for each in others], flush=True)


if __name__ == "__main__":
    main()
