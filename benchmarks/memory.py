"""Peak memory of training steps in tensorglot and PyTorch, each measured in its own process. Linux only.

"Growth" is the peak over five steps, less what the process held once the same network had been trained
on a batch of 2. So it leaves out the library's code, the weights and the optimizer's state.
"""

import importlib
import subprocess
import sys
from pathlib import Path
from typing import Any

import networks

_WORK = {  # the network, its input's shape with -1 for the batch, and the batch
    "MLP": (networks.mlp, (-1, 784), 2048),
    "small CNN": (networks.small_cnn, (-1, 1, 28, 28), 256),
    "ResNet-18": (networks.resnet18, (-1, 3, 224, 224), 16),
    "LSTM": (networks.lstm, (50, -1, 128), 128),
    "transformer": (networks.transformer, (64, -1, 128), 64),
}
_MODULES = {"tensorglot": "tensorglot.frontends.ruby_style", "pytorch": "torch"}


def _mebibytes(field: str) -> int:
    return int(Path("/proc/self/status").read_text().partition(f"{field}:")[2].split()[0]) // 1024


def _measure(library: str, name: str) -> None:
    (network, shape, batch), lib = _WORK[name], importlib.import_module(_MODULES[library])
    step = networks.trainer(library, lib, network)

    def train(size: int) -> None:
        x: Any = lib.randn(*[size if each < 0 else each for each in shape])
        for _ in range(5):
            step(x, lib.tensor([i % 10 for i in range(size)]))

    train(2)
    before = _mebibytes("VmRSS")
    train(batch)
    print(_mebibytes("VmHWM"), _mebibytes("VmHWM") - before)


def main() -> None:
    """Print each network's peak and growth in both libraries."""
    print(f"{'peak memory of training, MiB':<38}{'ours':>8}{'PyTorch':>9}{'growth, ours':>14}{'PyTorch':>9}")
    for name, (_, _, batch) in _WORK.items():
        # Ours runs twice, so that the compiler is not in memory.
        runs = [[sys.executable, __file__, library, name] for library in ("tensorglot", *_MODULES)]
        _, ours, theirs = [subprocess.check_output(run, text=True).split() for run in runs]
        print(f"  {f'{name}, batch {batch}':<36}{ours[0]:>8}{theirs[0]:>9}{ours[1]:>14}{theirs[1]:>9}")


if __name__ == "__main__":
    _measure(*sys.argv[1:]) if sys.argv[1:] else main()
