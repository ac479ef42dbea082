"""Comparing hasktorch calls with PyTorch's: values, dtypes and gradients.

A row is a call in each library. Its inputs are named by the lambda's parameters, from `INPUTS`.
"""

import inspect

import numpy as np
import torch
from tensorglot.frontends import functional as F

_random = np.random.default_rng(0)
_SHAPES = {
    "x": (3, 4), "y": (3, 4), "m": (4, 4), "b": (4, 2), "u": (3,), "v": (4,),
    "cube": (2, 3, 4), "cube2": (2, 4, 3),
    "s1": (2, 4, 9), "s2": (2, 4, 7, 6), "s3": (2, 4, 5, 4, 6),
    "k1": (4, 4, 3), "k2": (4, 4, 3, 2), "k3": (4, 4, 2, 3, 2),
}  # fmt: skip
INPUTS = {name: _random.standard_normal(shape) for name, shape in _SHAPES.items()}
INPUTS |= {
    "p": _random.uniform(0.1, 0.9, (3, 4)),
    "q": _random.uniform(0.1, 0.9, (3, 4)),
    "spd": INPUTS["m"] @ INPUTS["m"].T + np.eye(4),
    "labels": np.array([3, 0, 2]),
    "pixels": _random.integers(0, 4, (2, 7, 6)),
    "n": np.array([[1, 0, 3, 1], [1, 0, 3, 1], [0, 2, 2, -1]]),
    "signs": np.sign(INPUTS["y"]).astype(np.int64),
    "mask": INPUTS["y"] > 0,
}
D0, D1, F64 = F.Dim(0), F.Dim(1), torch.float64
SUM, NONE = F.ReduceSum, F.ReduceNone


def real(t):
    return F.toDType(F.Double, t)


def flattened(result):
    return (
        [leaf for part in result for leaf in flattened(part)]
        if isinstance(result, list | tuple)
        else [result]
    )


def assert_same(ours, theirs):
    for mine, expected in zip(flattened(ours), flattened(theirs), strict=True):
        expected = np.asarray(expected.detach() if isinstance(expected, torch.Tensor) else expected)
        tolerance = 1e-5 if expected.dtype == np.float32 else 1e-6
        np.testing.assert_allclose(np.asarray(mine), expected, tolerance, tolerance, strict=True)


def compare(ours, theirs, names):
    arrays = [INPUTS[name] for name in names]
    leaves = [F.makeIndependentWithRequiresGrad(F.asTensor(a), a.dtype == float) for a in arrays]
    references = [torch.tensor(a, requires_grad=a.dtype == float) for a in arrays]
    F.manual_seed_L(1)
    torch.manual_seed(1)
    results, expected = flattened(ours(*map(F.toDependent, leaves))), flattened(theirs(*references))
    assert_same(results, expected)
    tracked = [(leaf, reference) for leaf, reference in zip(leaves, references) if reference.requires_grad]
    for result, reference in zip(results, expected):
        if getattr(reference, "requires_grad", False):
            gradients = F.grad(F.sumAll(F.sin(result)), [leaf for leaf, _ in tracked])
            inputs = [each for _, each in tracked]
            assert_same(
                gradients,
                torch.autograd.grad(reference.sin().sum(), inputs, retain_graph=True, materialize_grads=True),
            )


def first_function_called(row):
    return next(name for name in row[0].__code__.co_names if name != "F")


def compare_row(ours, theirs):
    compare(ours, theirs, inspect.signature(ours).parameters)
