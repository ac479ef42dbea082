"""An op gives one answer, whether NumPy does it for a small tensor or a kernel for a large one."""

import itertools
import random

import both_sides
import numpy as np
import pytest
from hostile import tensor
from tensorglot.core import dtypes, fuse, ops
from tensorglot.core.kernels.pointwise import SMALL

SIZES = pytest.mark.parametrize("size", [12, 3 * SMALL])


def test_a_sample_of_ops_and_dtypes_on_both_sides_of_each_threshold():
    names = list(both_sides.cases())
    sample = random.Random(0).sample(list(itertools.product(names, both_sides.DTYPES)), 40)
    assert both_sides.disagreements(sample + [(name, "bool") for name in names if "reducing" in name]) == []


@SIZES
@pytest.mark.parametrize("put", [ops.scatter, ops.scatter_add, ops.index_copy, ops.index_add])
def test_scattering_bools(put, size):
    values = np.arange(size) % 3 == 0
    result = put(tensor(np.zeros(size, bool)), 0, tensor(np.arange(size)[::-1]), tensor(values))
    np.testing.assert_array_equal(np.asarray(result).view(np.uint8), values[::-1])


@SIZES
def test_a_bool_is_any_byte_but_zero(size):
    data = np.resize(np.array([255, 0, 1, 2, 128], np.uint8), (3, size))
    x, truth = tensor(data.view(bool)), data != 0
    assert np.asarray(x).view(np.uint8).max() == 255
    for dim in (None, 0, 1):
        np.testing.assert_array_equal(np.asarray(ops.sum(x, dim)), truth.sum(dim))
    np.testing.assert_array_equal(np.asarray(ops.cast(x, dtypes.float32)), truth)
    np.testing.assert_array_equal(np.asarray(ops.argsort(x)), truth.argsort(kind="stable"))


@SIZES
@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("float32", "int64"),
        ("float32", "uint8"),
        ("float64", "int32"),
        ("bfloat16", "int64"),
        ("complex64", "int8"),
    ],
)
def test_a_float_that_int64_cannot_hold_becomes_its_least_and_then_wraps(source, target, size):
    values = [np.nan, np.inf, -np.inf, 2.0**63, -(2.0**64), 2.0**40, 384, -1.5]
    expected = np.array([*[-(2**63)] * 5, 2**40, 384, -1]).astype(target)
    x = tensor(np.resize(np.array(values).astype(dtypes.named(source)), size))
    np.testing.assert_array_equal(np.asarray(ops.cast(x, dtypes.named(target))), np.resize(expected, size))


@SIZES
@pytest.mark.parametrize("add", [ops.add, fuse(lambda x, n: ops.neg(ops.neg(ops.add(x, n))))])
def test_a_large_integer_operand_is_rounded_once(add, size):
    x = tensor(np.zeros(size, np.float32))
    for number, nearest in [(2**60 + 2**36 + 1, 2**60 + 2**37), (-(2**63), -(2**63)), (2.0**60, 2**60)]:
        assert (np.asarray(add(x, number)) == nearest).all()
