"""The phrase book's operands at any scale.

`w_288_32` is `w` with 288 times each size of 3 or 4, and 32 channels or features where it has 2.
"""

from typing import Any

import numpy as np
import scipy.linalg


def _shapes(scale: int, n: int) -> dict[str, tuple[int, ...]]:
    rows, columns, batch = 3 * scale, 4 * scale, scale // 9
    return {
        **{"one": (1, 1), "line": (1, columns), "c": (rows,), "b": (columns, rows), "w": (n, columns)},
        **dict.fromkeys(("u", "v", "steps", "pivots"), (columns,)),
        **dict.fromkeys(("a", "spd", "upper", "packed"), (columns, columns)),
        **dict.fromkeys(("bias", "gain", "mean", "variance"), (n,)),
        **{"xs": (2, rows, columns), "ys": (2, columns, columns), "signals": (batch, n, 1024)},
        **{"images": (batch, n, 32, 32), "planes": (batch, n, 32, 32), "volumes": (batch, n, 8, 8, 16)},
        **{"k1": (n, n, 3), "k2": (n, n, 3, 3), "k3": (n, n, 2, 2, 2)},
        **{"h": (rows, n), "cell": (rows, n), "h0": (1, rows, n), "c0": (1, rows, n)},
        **{"counts": (rows,), "rows": (2 * scale,), "picks": (rows, 2 * scale), "labels": (rows,)},
    }


class Scaled(dict[str, Any]):
    """Makes each operand when it is asked for, with values of the same kind as its `small` one's."""

    def __init__(self, small: dict[str, Any]) -> None:
        self._small = small

    def __missing__(self, key: str) -> Any:
        name, scale, channels = key.split("_")
        rng = np.random.default_rng(list(key.encode()))
        self[key] = self._made(name, int(scale), int(channels), rng)
        return self[key]

    def _made(self, name: str, scale: int, channels: int, rng: np.random.Generator) -> Any:
        rows, columns = 3 * scale, 4 * scale
        shape = _shapes(scale, channels).get(name, (rows, columns))
        match name:
            case "rnn" | "gru" | "lstm":
                width = len(self._small[name][0]) // 2 * channels
                shapes = (width, columns), (width, channels), (width,), (width,)
                return [rng.standard_normal(each) / columns**0.5 for each in shapes]
            case "p" | "q" | "big":
                return rng.uniform(self._small[name].min(), self._small[name].max(), shape)
            case "odd" | "holes" | "ties" | "signs" | "i" | "j" | "mask" | "other" | "counts" | "variance":
                return rng.choice(self._small[name].ravel(), shape)
            case "steps":
                return np.sort(rng.uniform(0.25, 2, shape))
            case "rows":
                return rng.permutation(rows)[: shape[0]]
            case "picks" | "labels":
                return rng.integers(rows, size=shape)
            case "sets":
                return np.where(np.arange(columns) < 3, rng.integers(columns, size=shape), -1)
            case "spd":
                a = self[f"a_{scale}_{channels}"]
                return a @ a.T / columns + 4 * np.eye(columns)
            case "upper":
                return np.linalg.cholesky(self[f"spd_{scale}_{channels}"]).T.copy()
            case "packed":
                return np.ascontiguousarray(scipy.linalg.lu_factor(self[f"a_{scale}_{channels}"])[0])
            case "pivots":
                return scipy.linalg.lu_factor(self[f"a_{scale}_{channels}"])[1] + 1
        return rng.standard_normal(shape) * 1.5
