"""The whole sweep of which `tests/core/test_sizes.py` runs a sample. It compiles hundreds of kernels."""

import itertools

import both_sides
import numpy as np
import pytest
from hostile import tensor
from tensorglot.core import dtypes, ops
from tensorglot.core.kernels.pointwise import SMALL


def test_every_op_in_every_dtype_is_the_same_on_both_sides_of_each_threshold():
    everything = list(itertools.product(both_sides.cases(), both_sides.DTYPES))
    assert both_sides.disagreements(everything, both_sides.THREADED) == []


@pytest.mark.parametrize("source", sorted(each.name for each in dtypes.COMPILED))
def test_every_cast_is_the_same_in_numpy_and_in_a_kernel(source):
    floats = np.array([np.nan, np.inf, -np.inf, -0.0, 1e-50, 0.5, -1.5, 300.7, 3e9, -3e9, 2.0**63, 1e300])
    integers = np.array([-(2**63), 2**63 - 1, 2**60 + 2**36 + 1, 2**31, 40_000, 256, 255, 128, 2, 1, 0, -1])
    with np.errstate(all="ignore"):
        few = (floats if "float" in source else integers).astype("uint8" if source == "bool" else source)
    few, many = (tensor(np.resize(few, size).view(source)) for size in (12, 12 * SMALL))
    for target in dtypes.COMPILED:
        small, large = (np.asarray(ops.cast(x, target)) for x in (few, many))
        assert small.tobytes() * SMALL == large.tobytes(), target
