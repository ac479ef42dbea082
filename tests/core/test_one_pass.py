"""Formulas that run as one kernel give what their ops give one at a time."""

import numpy as np
import pytest
import scipy.special
from hostile import tensor
from tensorglot.core import dtypes, fuse, ops
from tensorglot.core.autograd.engine import grad
from tensorglot.core.autograd.graph import set_requires_grad
from tensorglot.core.kernels.pointwise import SMALL
from tensorglot.core.nn import activations

VALUES = np.random.default_rng(0).normal(0, 2, 3 * SMALL + 5)
VALUES[::97], VALUES[5:9] = 0.1, [np.nan, np.inf, -0.0, 1e-7]


def assert_same(actual, expected):
    actual, expected = np.asarray(actual), np.asarray(expected)
    assert actual.dtype == expected.dtype
    np.testing.assert_array_equal(actual.astype(float), expected.astype(float))


@pytest.mark.parametrize("name", ["float16", "bfloat16"])
def test_16_bit_formulas_round_after_each_op_fused_or_not(name):
    def formula(x):
        scaled = ops.add(ops.mul(ops.exp(x), 0.3), x)
        return ops.mul(ops.cast(ops.where(ops.eq(x, 0.1), 7, scaled), dtypes.float32), 1.1)

    array = VALUES.astype(np.float32).astype(dtypes.named(name))
    small = np.concatenate([np.asarray(formula(tensor(part))) for part in np.array_split(array, 4)])
    assert small[97] == np.float32(7) * np.float32(1.1)
    assert_same(formula(tensor(array)), small)
    assert_same(fuse(formula)(tensor(array)), small)


def test_integers_wrap_fused_or_not():
    def formula(x):
        return ops.logical_or(ops.gt(ops.add(x, x), x), ops.lt(ops.square(x), 0))

    array = np.resize(np.array([2**62, 2**63 - 1, -(2**63), 3037000500, 5, -7, -(2**62) - 1]), SMALL)
    for function in (formula, fuse(formula)):
        assert_same(function(tensor(array)), (array + array > array) | (array * array < 0))


def test_a_huge_angle_changes_nothing_for_its_neighbours_fused_or_in_place():
    def formula(x):
        return ops.gt(ops.sin(ops.mul(x, 2)), 0)

    array = VALUES.astype(np.float32)
    usual = np.array(ops.sin(tensor(array)))
    array[1500], usual[1500] = 1e30, np.sin(np.float64(np.float32(1e30)))
    assert_same(ops.in_place(ops.sin, tensor(array)), usual)
    assert_same(fuse(formula)(tensor(array)), formula(tensor(array)))


@pytest.mark.parametrize("op", [ops.atan, lambda x: ops.pow(x, 2.3), activations.hardswish])
def test_a_gradient_in_one_pass_has_the_bits_of_the_recorded_one(op):
    x = set_requires_grad(tensor(VALUES.astype(np.float32)), True)
    incoming = [tensor(VALUES[::-1].astype(np.float32))]
    quick, recorded = (grad([op(x)], [x], incoming, create_graph=each)[0] for each in (False, True))
    assert_same(quick, ops.detach(recorded))


def test_scipy_in_pieces_broadcasts():
    rows, columns = np.linspace(0.5, 9, 301)[:, None], np.linspace(0, 5, 203)
    assert_same(ops.igamma(tensor(rows), tensor(columns)), scipy.special.gammainc(rows, columns))


def test_a_kernel_writes_to_a_complex_tensor():
    out = tensor(np.zeros(3, np.complex64))
    x = tensor(np.array([0.5, 1, 2], np.float32))
    np.testing.assert_array_equal(np.asarray(ops.erf(x, out)), np.asarray(ops.erf(x)))


@pytest.mark.parametrize("op", [ops.neg, ops.abs, lambda x: ops.copysign(x, ops.flip(x, [0]))])
def test_signs_of_16_bit_floats(op):
    x = tensor(VALUES.astype(dtypes.named("bfloat16")))
    assert_same(op(x), ops.cast(op(ops.cast(x, dtypes.float32)), dtypes.named("bfloat16")))
