"""Order statistics, counting and calculus."""

import numpy as np
import scipy.integrate
import scipy.stats
from op_case import Case, indices, uniform
from tensorglot.core import ops

SHAPE = (3, 6, 2)
LABELS = indices((4, 7), 4)
GAPS = np.array([[3, np.nan, 1, 2], [4, 7, 5, 6], [np.nan, 9, np.nan, 8]])
PLACES = np.array([0, 0.5, 1.25, 1.5, 3, 3.5])
ORDERED = ("float32", "float64", "float16", "int64")


def ranked(x, rank):
    return [np.sort(x, 1)[:, rank], np.argsort(x, 1, kind="stable")[:, rank]]


def running(x, extreme, position):
    places = [place - position(x[:, place::-1], 1) for place in range(x.shape[1])]
    return [extreme.accumulate(x, 1), np.stack(places, 1)]


def commonest(x):
    values = scipy.stats.mode(x, 1).mode
    return [values, [np.flatnonzero(row == value)[-1] for row, value in zip(x, values)]]


def quantiles(method):
    levels = np.array([0, 0.33, 0.75, 1])
    return Case(
        f"quantile-{method}",
        lambda x: ops.quantile(x, ops.from_data(type(x), levels), 1, True, method),
        lambda x: np.quantile(x, levels, 1, method=method, keepdims=True),
        (SHAPE,),
        ("float64",),
    )


def numpy_unique(x, axis=None):
    return np.unique(x, return_inverse=True, return_counts=True, axis=axis)


CASES = [
    Case("kthvalue", lambda x: ops.kthvalue(x, 2, 1), lambda x: ranked(x, 1), (SHAPE,), ORDERED),
    Case("median_along", lambda x: ops.median_along(x, 1), lambda x: ranked(x, 2), (SHAPE,), ORDERED),
    Case("median", ops.median, lambda x: np.sort(x, None)[17], (SHAPE,), ORDERED),
    Case(
        "medians-of-nan",
        lambda x: [
            *ops.median_along(x),
            *ops.median_along(x, skip_nan=True),
            ops.median(x),
            ops.median(x, True),
        ],
        lambda x: [[np.nan, 5, np.nan], [1, 2, 0], [2, 5, 8], [3, 2, 3], np.nan, 5],
        (GAPS,),
        gradients=0,
    ),
    Case("mode", ops.mode, commonest, (LABELS,), gradients=0),
    *map(quantiles, ("linear", "lower", "higher", "midpoint", "nearest")),
    Case("quantile-by-level", ops.quantile, np.quantile, (SHAPE, uniform(3, 0.1, 0.9))),
    Case(
        "nanquantile",
        lambda x: ops.quantile(x, 0.3, 1, skip_nan=True),
        lambda x: np.nanquantile(x, 0.3, 1),
        (GAPS,),
        gradients=1,
    ),
    Case("nansum", lambda x: ops.nansum(x, 0), lambda x: np.nansum(x, 0), (GAPS,)),
    Case("nanmean", lambda x: ops.nanmean(x, 1), lambda x: np.nanmean(x, 1), (GAPS,)),
    Case(
        "count_nonzero",
        lambda x: ops.count_nonzero(x, 1),
        lambda x: np.count_nonzero(x, 1),
        (LABELS,),
        gradients=0,
    ),
    Case("aminmax", lambda x: ops.aminmax(x, 1), lambda x: [x.min(1), x.max(1)], (SHAPE,)),
    Case("var_mean", ops.var_mean, lambda x: [x.var(ddof=1), x.mean()], (SHAPE,)),
    Case("std_mean", ops.std_mean, lambda x: [x.std(ddof=1), x.mean()], (SHAPE,)),
    Case(
        "cummax",
        lambda x: ops.cummax(x, 1),
        lambda x: running(x, np.maximum, np.argmax),
        (SHAPE,),
        ORDERED,
    ),
    Case(
        "cummin",
        lambda x: ops.cummin(x, 1),
        lambda x: running(x, np.minimum, np.argmin),
        (SHAPE,),
        ORDERED,
    ),
    Case(
        "cov",
        lambda x, counts, weights: ops.cov(x, 1, counts, weights),
        lambda x, counts, weights: np.cov(x, fweights=counts, aweights=weights),
        ((3, 5), np.array([1, 2, 0, 3, 1]), uniform(5, 0.5, 2)),
    ),
    Case(
        "corrcoef",
        lambda x: ops.triu(ops.corrcoef(x), 1),
        lambda x: np.triu(np.corrcoef(x), 1),
        ((3, 5),),
    ),
    Case("histc", lambda x: ops.histc(x, 5), lambda x: np.histogram(x, 5)[0], (SHAPE,), gradients=0),
    Case(
        "histc_rows",
        lambda x: ops.histc_rows(x, 4, -1, 1),
        lambda x: np.stack([np.histogram(row, 4, (-1, 1))[0] for row in x]),
        ((3, 9),),
        gradients=0,
    ),
    Case(
        "histogram",
        lambda x, edges, weights: ops.histogram(x, edges, None, weights, True),
        lambda x, edges, weights: np.histogram(x, edges, weights=weights, density=True),
        (SHAPE, PLACES - 2, uniform(SHAPE, 0, 1)),
        gradients=0,
    ),
    Case(
        "bincount",
        lambda x, weights: ops.bincount(x, weights, 7),
        lambda x, weights: np.bincount(x, weights, 7),
        (indices(9, 4), (9,)),
        gradients=0,
    ),
    Case("unique", ops.unique, numpy_unique, (LABELS,), gradients=0),
    Case(
        "unique-columns",
        lambda x: ops.unique(x, 1),
        lambda x: numpy_unique(x, 1),
        (indices((2, 9), 2),),
        gradients=0,
    ),
    Case(
        "unique_consecutive",
        ops.unique_consecutive,
        lambda x: [[2, 1, 2], [0, 0, 1, 2], [2, 1, 1]],
        (np.array([2, 2, 1, 2]),),
        gradients=0,
    ),
    Case(
        "searchsorted",
        lambda a, b: ops.searchsorted(a, b, True),
        lambda a, b: np.searchsorted(a, b, "right"),
        (PLACES, LABELS),
        gradients=0,
    ),
    Case("isin", ops.isin, np.isin, (LABELS, PLACES), gradients=0),
    Case(
        "diff",
        lambda x, before: ops.diff(x, 2, 1, before),
        lambda x, before: np.diff(x, 2, 1, before),
        (SHAPE, (3, 1, 2)),
    ),
    Case(
        "trapezoid",
        lambda y, x: ops.trapezoid(y, x, 1),
        lambda y, x: np.trapezoid(y, x, axis=1),
        (SHAPE, PLACES),
    ),
    Case(
        "cumulative_trapezoid",
        lambda y: ops.cumulative_trapezoid(y, 0.5, 1),
        lambda y: scipy.integrate.cumulative_trapezoid(y, dx=0.5, axis=1),
        (SHAPE,),
    ),
    Case("gradient", ops.gradient, np.gradient, (SHAPE,)),
    Case(
        "gradient-uneven",
        lambda y, x: ops.gradient(y, [2, x], (0, 1), 2),
        lambda y, x: np.gradient(y, 2, x, axis=(0, 1), edge_order=2),
        (SHAPE, PLACES),
    ),
    Case("logcumsumexp", lambda x: ops.logcumsumexp(x, 1), lambda x: np.log(np.exp(x).cumsum(1)), (SHAPE,)),
]
