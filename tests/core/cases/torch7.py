"""The ops that follow C's rules."""

import numpy as np
from op_case import Case, indices, uniform
from tensorglot.core.torch7 import ops as torch7

LARGE = (130, 130)  # enough to reach the kernels


def floored_remainder(a, b):
    return a - b * np.floor(a / b)


def toward_zero(a, b):
    return np.trunc(a.astype(np.float64) / b)


def binned(x):
    return np.array([np.histogram(row, 5, (-1, 1))[0] for row in x])


CASES = [
    Case("divide", torch7.divide, toward_zero, ((3, 4), uniform((3, 4), 0.2, 1)), ("int8", "int64"), 0),
    Case(
        "addcdiv",
        lambda x, a, b: torch7.addcdiv(x, a, b, 9),
        lambda x, a, b: (x + toward_zero(9 * a.astype(np.int64), b).astype(np.int64)).astype(x.dtype),
        ((3, 4), (3, 4), uniform((3, 4), 0.2, 1)),
        ("int8", "int32"),
        0,
    ),
    Case("remainder", torch7.remainder, floored_remainder, ((3, 4), uniform((3, 4), -2, -0.5))),
    Case(
        "remainder-large", torch7.remainder, floored_remainder, (LARGE, uniform(LARGE, 0.5, 2)), gradients=0
    ),
    Case("larger", torch7.larger, np.maximum, ((3, 4), (3, 4))),
    Case("smaller", torch7.smaller, np.minimum, ((3, 4), (3, 4))),
    Case(
        "larger-nan",
        torch7.larger,
        lambda a, b: b,
        (np.array([np.nan, 1.0]), np.array([2.0, np.nan])),
        gradients=0,
    ),
    Case(
        "clamp-crossed",
        lambda x: torch7.clamp(x, 0.5, -0.5),
        lambda x: np.where(x < 0.5, 0.5, -0.5),
        ((3, 4),),
    ),
    Case("shift_left", torch7.shift_left, lambda a, b: a * 2**b, ((3, 4), (3, 4))),
    Case("shift_right", lambda x: torch7.shift_right(x, 1.5), lambda x: x / 2**1.5, ((3, 4),)),
    Case(
        "shift_right-bits",
        torch7.shift_right,
        lambda a, b: (a.view(np.uint64) >> b.astype(np.uint64)).view(np.int64),
        ((3, 4), indices((3, 4), 64)),
        ("int64",),
        0,
    ),
    Case(
        "squared_distances",
        torch7.squared_distances,
        lambda a, b: ((a[:, None] - b) ** 2).sum(2),
        ((3, 4), (2, 4)),
    ),
    Case("histogram_rows", lambda x: torch7.histogram_rows(x, 5, -1, 1), binned, ((3, 40),), gradients=0),
]
