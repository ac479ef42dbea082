"""Run the same work in tensorglot, PyTorch and NumPy, each in its own process, and print the ratios.

Usage: python benchmarks/run.py [WORD ...], to run only the groups whose name has one of the words.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from worker import chosen_groups

THREADS = "2"
ROUNDS = 3
LIBRARIES = ("tensorglot", "pytorch", "numpy")
FIRST_RESULTS = {
    "tensorglot": "from tensorglot.frontends import ruby_style as T; T.rand(1000, 1000).exp().sum().item()",
    "pytorch": "import torch; torch.rand(1000, 1000).exp().sum().item()",
    "numpy": "import numpy as np; np.exp(np.random.default_rng().random((1000, 1000), np.float32)).sum()",
}
FIRST_INFERENCE = f"""
import sys; sys.path.append({str(Path(__file__).parent)!r})
import networks
from tensorglot.frontends import ruby_style as T
model = networks.resnet18(T.NN)
model.eval()
with T.no_grad(): model(T.randn(1, 3, 224, 224))
"""


def _python(library: str, *arguments: str, **settings: str) -> str:
    settings |= dict.fromkeys(("TENSORGLOT_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), THREADS)
    # Installed libraries have bytecode, but an editable checkout has it only if Python may write it.
    settings["PYTHONDONTWRITEBYTECODE"] = ""
    if library == "pytorch":
        # Unpinned, its two threads sometimes share a core, and every op then takes milliseconds.
        settings["OMP_PROC_BIND"] = "true"
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, env=os.environ | settings, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def _start_up(library: str) -> float:
    started = time.perf_counter()
    _python(library, "-c", FIRST_RESULTS[library])
    return time.perf_counter() - started


def _line(name: str, ours: float, pytorch: float, numpy: float | None) -> str:
    against_numpy = "" if numpy is None else f"{numpy / ours:.2f}x"
    return f"  {name:<36}{ours * 1e6:>13.2f}{pytorch * 1e6:>13.2f}{pytorch / ours:>11.2f}x{against_numpy:>10}"


def _print_groups(words: list[str]) -> None:
    worker = str(Path(__file__).with_name("worker.py"))
    rounds = [[json.loads(_python(each, worker, each, *words)) for each in LIBRARIES] for _ in range(ROUNDS)]
    best = [[None if None in times else min(times) for times in zip(*runs)] for runs in zip(*rounds)]
    timings = zip(*best)
    title = f"{THREADS} threads"
    print(f"{title:<38}{'ours, us':>13}{'PyTorch, us':>13}{'vs PyTorch':>12}{'vs NumPy':>10}")
    for group in chosen_groups(words):
        rows = list(zip(group.rows, timings))
        ratios = [pytorch / ours for _, (ours, pytorch, _) in rows]
        mean = statistics.geometric_mean(ratios)
        print(f"{group.name}: geometric mean {mean:.2f}x, lowest {min(ratios):.2f}x")
        print(*(_line(row.name, *times) for row, times in rows), sep="\n")


def main(words: list[str]) -> None:
    """Print each row's best time over the rounds, and how many times faster tensorglot is."""
    if not words or "population" in words:
        print(_python("tensorglot", str(Path(__file__).with_name("population.py"))), end="")
    if not words or "large" in words:
        print(_python("tensorglot", str(Path(__file__).with_name("large.py"))), end="")
    if not words or "models" in words:
        print(_python("tensorglot", str(Path(__file__).with_name("models.py"))), end="")
    if not words or "libraries" in words:
        print(_python("tensorglot", str(Path(__file__).with_name("libraries.py"))), end="")
    if chosen_groups(words):
        _print_groups(words)
    if not words or "start" in words:
        print("start, with a warm kernel cache")
        times = [min(_start_up(library) for _ in range(ROUNDS + 1)) for library in LIBRARIES]
        print(_line("new process to first large result", *times))
    if sys.platform == "linux" and (not words or "memory" in words):
        print(_python("tensorglot", str(Path(__file__).with_name("memory.py"))), end="")
    if not words or "cold" in words:
        with tempfile.TemporaryDirectory() as empty:
            started = time.perf_counter()
            _python("tensorglot", "-c", FIRST_INFERENCE, TENSORGLOT_CACHE_DIR=empty)
        print(f"ResNet-18's first run with an empty kernel cache: {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    main(sys.argv[1:])
