"""Time calls of scikit-learn, SciPy and einops on our arrays, on PyTorch's tensors and on NumPy's arrays.

Each library has a process of its own. NumPy's runs with array API dispatch off, as it usually would.
"""

import os
import pickle
import statistics
import subprocess
import sys
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np

_LIBRARIES = ("tensorglot", "pytorch", "numpy")
_ROUNDS, _REPEATS = 3, 7
_MOST_ERROR = 1e-2  # of the largest value. The data are float32, which NumPy also adds up in.


def _calls(library: str) -> dict[str, Callable[[], Any]]:
    import einops.array_api
    import scipy.stats
    import sklearn.decomposition

    sklearn.set_config(array_api_dispatch=library != "numpy")
    reduce, own = einops.array_api.reduce, np.asarray
    if library == "pytorch":  # whose tensors have no namespace, so einops has its own back end for them
        import torch

        reduce, own = einops.reduce, torch.tensor
    elif library == "tensorglot":
        from tensorglot.frontends import array_api as xp

        own = lambda array: xp.asarray(array, copy=True)  # noqa: E731

    normal = np.random.default_rng(0).standard_normal
    table = own(normal((50_000, 100), np.float32) * np.geomspace(8, 0.1, 100, dtype=np.float32))
    a, b = own(normal((2000, 2000), np.float32)), own(normal((2000, 2000), np.float32))
    images = own(normal((32, 32, 64, 64), np.float32))
    return {
        "PCA.fit_transform, 50,000 x 100": lambda: sklearn.decomposition.PCA(10).fit_transform(table),
        "stats.ttest_ind, 2000 x 2000": lambda: scipy.stats.ttest_ind(a, b).pvalue,
        "einops.reduce, 2 x 2 max pool": lambda: reduce(images, "b c (h 2) (w 2) -> b c h w", "max"),
    }


def _outcomes(library: str) -> dict[str, tuple[float, np.ndarray]]:
    settings = {name: value for name, value in os.environ.items() if name != "SCIPY_ARRAY_API"}
    if library != "numpy":
        settings["SCIPY_ARRAY_API"] = "1"
    if library == "pytorch":
        settings["OMP_PROC_BIND"] = "true"  # unpinned, its threads sometimes share a core
    command = [sys.executable, __file__, library]
    return pickle.loads(subprocess.run(command, env=settings, check=True, stdout=subprocess.PIPE).stdout)


def main() -> None:
    """Print each call's best time, and how many times faster we are. Fail if an answer is not NumPy's."""
    rounds = [{library: _outcomes(library) for library in _LIBRARIES} for _ in range(_ROUNDS)]
    print(f"{'other libraries, by the array API':<38}{'ours, ms':>13}{'vs PyTorch':>12}{'vs NumPy':>10}")
    ratios = []
    for name, (_, wanted) in rounds[0]["numpy"].items():
        ours, pytorch, numpy = (min(each[library][name][0] for each in rounds) for library in _LIBRARIES)
        ratios.append((pytorch / ours, numpy / ours))
        print(f"  {name:<36}{ours * 1e3:>13.2f}{pytorch / ours:>11.2f}x{numpy / ours:>9.2f}x")
        if not abs(rounds[0]["tensorglot"][name][1] - wanted).max() <= _MOST_ERROR * abs(wanted).max():
            sys.exit(f"This answer differs from NumPy's: {name}")
    pytorch, numpy = map(statistics.geometric_mean, zip(*ratios))
    print(f"  {'geometric mean':<49}{pytorch:>11.2f}x{numpy:>9.2f}x")


def _work(library: str) -> None:
    outcomes = {}
    for name, call in _calls(library).items():
        answer = np.asarray(call())
        outcomes[name] = min(timeit.repeat(call, number=1, repeat=_REPEATS)), answer
    sys.stdout.buffer.write(pickle.dumps(outcomes))


if __name__ == "__main__":
    _work(sys.argv[1]) if sys.argv[1:] else main()
