"""The functions of Torch7's layers."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from op_case import Case, uniform
from tensorglot.core import ops
from tensorglot.core.nn import activations
from tensorglot.core.torch7 import nn as torch7
from tensorglot.core.torch7 import windows as torch7_windows

ROWS = (3, 4)
CHANCES = uniform(ROWS, 0.1, 0.9)
LINKS = np.array([[0, 0], [1, 0], [1, 1]])


def norms(x, p=2):
    return np.linalg.norm(x, p, -1)


def connected(x, weight, bias, links):
    windows = sliding_window_view(x, weight.shape[1:], (1, 2))
    planes = [np.einsum("hwij,ij->hw", windows[source], kernel) for (source, _), kernel in zip(links, weight)]
    return np.stack([planes[0] + planes[1], planes[2]]) + bias[:, None, None]


def added_to_rows(table, rows, indices):
    table = ops.clone(table)
    torch7.add_to_rows(table, indices, rows, 2, skipped=1, averaged=True)
    return table


CASES = [
    Case("absolute", torch7.absolute, np.abs, (ROWS,)),
    Case("sqrt", torch7.sqrt, np.sqrt, (CHANCES,)),
    Case(
        "elu_inverse",
        lambda x: torch7.elu_inverse(activations.elu(x, 2), 2),
        lambda x: x,
        (ROWS,),
        gradients=1,
    ),
    Case(
        "fitted",
        lambda w, x: ops.mul(x, torch7.fitted(w, x)),
        lambda w, x: x * w.reshape(2, 2),
        ((4,), (3, 2, 2)),
    ),
    Case(
        "join", lambda a, b: torch7.join([a, b], 0), lambda a, b: np.vstack([a, b[..., 0]]), (ROWS, (2, 4, 1))
    ),
    Case(
        "centre", lambda x: torch7.centre(x, (6, 1)), lambda x: np.pad(x[:, 1:2], [(1, 2), (0, 0)]), (ROWS,)
    ),
    Case(
        "join_centred",
        lambda a, b: torch7.join_centred([a, b], 0),
        lambda a, b: np.vstack([a, np.pad(b, [(0, 0), (1, 2)])]),
        (ROWS, (2, 1)),
    ),
    Case(
        "insert_constant",
        lambda x: torch7.insert_constant(x, 1, 3, 2, 7),
        lambda x: np.insert(x, [3, 3], 7, 1),
        (ROWS,),
    ),
    Case("normalize", lambda x: torch7.normalize(x, 3, 0), lambda x: x / norms(x, 3)[:, None], (ROWS,)),
    Case("cosine", torch7.cosine, lambda a, b: (a * b).sum(1) / norms(a) / norms(b), (ROWS, ROWS)),
    Case(
        "pairwise_distance",
        lambda a, b: torch7.pairwise_distance(a, b, 2),
        lambda a, b: norms(a - b),
        (ROWS, ROWS),
    ),
    Case(
        "mixture",
        lambda g, x: torch7.mixture(g, x, 2),
        lambda g, x: np.einsum("be,bie->bi", g, x),
        (ROWS, (3, 2, 4)),
    ),
    Case(
        "subsample",
        lambda x, w, b: torch7_windows.subsample(x, w, b, (2, 2), 2),
        lambda x, w, b: x.reshape(2, 2, 2, 2, 2).sum((2, 4)) * w[:, None, None] + b[:, None, None],
        ((2, 4, 4), (2,), (2,)),
    ),
    Case(
        "convolve_connected",
        lambda *given: torch7_windows.convolve_connected(*given, 1),
        connected,
        ((2, 4, 5), (3, 2, 3), (2,), LINKS),
    ),
    Case(
        "convolve_frames",
        lambda x, w: torch7_windows.convolve_frames(x, w, None, 2, 1),
        lambda x, w: np.hstack([x[:-1], x[1:]]) @ w.T,
        (ROWS, (2, 8)),
    ),
    Case(
        "add_to_rows",
        added_to_rows,
        lambda table, rows, _: table + np.outer([0, 0, 1], rows[0] + rows[2]),
        (ROWS, ROWS, np.array([2, 1, 2])),
        gradients=0,
    ),
    Case(
        "roughness",
        torch7.roughness,
        lambda x: ((np.diff(x[:-1]) ** 2).sum() + (np.diff(x[:, :-1], axis=0) ** 2).sum()) / 2,
        (ROWS,),
    ),
    Case(
        "binary_cross_entropy",
        lambda x: torch7.binary_cross_entropy(x, ops.full_like(ops.detach(x), 0.3)),
        lambda x: -0.3 * np.log(x) - 0.7 * np.log(1 - x),
        (CHANCES,),
    ),
    Case("divergence", torch7.divergence, lambda x, t: np.where(t > 0, t * (np.log(t) - x), 0), (ROWS, ROWS)),
    Case(
        "hinge", lambda x, t: torch7.hinge(x, t, 0.1), lambda x, t: np.maximum(0.1 - x * t, 0), (ROWS, ROWS)
    ),
]
