"""The record that describes a core op for testing. Each file in `core/cases` has a list `CASES` of them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Case:
    """One call of an op. It is checked for values, strided inputs, `out=`, and two orders of gradient."""

    name: str
    op: Callable  # takes one tensor for each input; returns a tensor or a sequence of them
    reference: Callable  # the same, on NumPy arrays, written without the engine
    inputs: tuple  # a shape (normal draws), a function of a NumPy generator, or a fixed array
    dtypes: tuple = ("float32", "float64")  # floating inputs are cast to each; the others stay as they are
    gradients: int = 2  # how many orders to check against finite differences

    def arrays(self, dtype):
        rng = np.random.default_rng(0)
        drawn = [
            rng.standard_normal(each) if isinstance(each, tuple) else each(rng) if callable(each) else each
            for each in self.inputs
        ]
        scale = 1 if np.dtype(dtype).kind in "fc" else 10
        return [
            np.asarray(each * scale).astype(dtype) if each.dtype.kind == "f" else np.asarray(each)
            for each in map(np.asarray, drawn)
        ]


def uniform(shape, low, high):
    """An input of uniform draws."""
    return lambda rng: rng.uniform(low, high, shape)


def indices(shape, size):
    """An int64 input with values below `size`."""
    return lambda rng: rng.integers(0, size, shape)
