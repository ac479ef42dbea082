"""A value for each variable of the phrase book."""

import numpy as np
import scipy.linalg

_rng = np.random.default_rng(7)


def _normal(*shape):
    return _rng.standard_normal(shape) * 1.5


def _recurrent(gates):
    return [_normal(2 * gates, 4) / 3, _normal(2 * gates, 2) / 3, _normal(2 * gates), _normal(2 * gates)]


_a = _normal(4, 4)
_spd = _a @ _a.T + 4 * np.eye(4)
_packed, _pivots = scipy.linalg.lu_factor(_a)
_SHAPES = {
    **dict.fromkeys(("x", "y", "z"), (3, 4)),
    **{"one": (1, 1), "line": (1, 4), "u": (4,), "v": (4,), "c": (3,), "b": (4, 3), "w": (2, 4)},
    **{"xs": (2, 3, 4), "ys": (2, 4, 4), "bias": (2,), "gain": (2,), "mean": (2,)},
    **{"signals": (2, 2, 6), "images": (2, 2, 4, 4), "volumes": (1, 2, 4, 4, 4)},
    **{"k1": (2, 2, 3), "k2": (2, 2, 3, 3), "k3": (2, 2, 2, 2, 2)},
    **{"h": (3, 2), "cell": (3, 2), "h0": (1, 3, 2), "c0": (1, 3, 2)},
}

VALUES = {name: _normal(*shape) for name, shape in _SHAPES.items()} | {
    "p": _rng.uniform(0.05, 0.95, (3, 4)),
    "q": _rng.uniform(0.05, 0.95, (3, 4)),
    "big": _rng.uniform(2, 5, (3, 4)),
    "odd": np.array([[1, np.nan, -2, np.inf], [-np.inf, 0, 3, np.nan], [0.5, -0.0, 4, 5]]),
    "holes": np.array([[1, np.nan, -2, 7], [np.nan, 0, 3, np.nan], [0.5, -1, 4, 5]]),
    "ties": np.array([[2.0, 2, 0, 5], [7, 7, -3, 7], [0, 0, 2, 1]]),
    "signs": np.array([[1.0, -1, 1, 1], [-1, -1, 1, -1], [1, 1, -1, -1]]),
    "i": np.array([[4, 9, 2, 7], [1, 6, 3, 3], [8, 5, 12, 2]]),
    "j": np.array([[4, 2, 3, 1], [5, 4, 3, 2], [6, 5, 8, 3]]),
    "mask": np.array([[1, 0, 0, 1], [1, 1, 1, 1], [0, 1, 0, 0]], bool),
    "other": np.array([[1, 1, 0, 0], [0, 1, 0, 1], [0, 0, 1, 0]], bool),
    "steps": np.array([0.25, 0.5, 1.5, 2]),
    "counts": np.array([2, 0, 3]),
    "rows": np.array([2, 0]),
    "picks": np.array([[2, 0], [1, 2], [0, 1]]),
    "labels": np.array([3, 0, 1]),
    "sets": np.array([[2, 0, -1, 1], [1, -1, 0, 0], [3, 2, 0, -1]]),
    "a": _a,
    "spd": _spd,
    "upper": np.linalg.cholesky(_spd).T.copy(),
    "packed": np.ascontiguousarray(_packed),
    "pivots": _pivots + 1,
    "planes": _normal(1, 4, 2, 3),
    "variance": np.array([0.5, 2]),
    "rnn": _recurrent(1),
    "gru": _recurrent(3),
    "lstm": _recurrent(4),
}

POSITIONS = {"rows", "picks", "labels", "sets"}
RUNNING_STATISTICS = {"mean", "variance"}
