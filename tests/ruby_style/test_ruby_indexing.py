"""Brackets and ranges, against NumPy."""

import numpy as np
import pytest
from tensorglot.frontends import ruby_style as Torch
from tensorglot.frontends.ruby_style import Range

ARRAY = np.arange(60.0).reshape(3, 4, 5)
KEYS = [
    (-1, -1),
    ((1, 2, 3), (1, 2, 3)),
    (Range(1, 2), np.s_[1:3]),
    (Range(1, 2, True), np.s_[1:2]),
    (Range(1, -1), np.s_[1:]),
    (Range(0, -2), np.s_[:-1]),
    (Range(0, -1, True), np.s_[:-1]),
    (Range(1, None), np.s_[1:]),
    (Range(1, None, True), np.s_[1:]),
    (Range(None, 1), np.s_[:2]),
    (Range(-99, 99), np.s_[:]),
    (Range(2, 0), np.s_[2:1]),
    ((Range(0, -1), None, 1, Range(1, 3)), np.s_[:, None, 1, 1:4]),
    ((..., slice(None, None, 2)), np.s_[..., ::2]),
    (True, True),
    (False, False),
    ([2, 0], [2, 0]),
    ([], np.array([], int)),
    ([True, False, True], [True, False, True]),
    ((Range(0, 1), [0, 3], Torch.tensor([1, -1])), np.s_[:2, [0, 3], [1, -1]]),
    (Torch.from_numo(ARRAY > 50), ARRAY > 50),
]


@pytest.mark.parametrize(("key", "numpy_key"), KEYS)
def test_reading_and_writing(key, numpy_key):
    x, expected = Torch.from_numo(ARRAY), ARRAY.copy()
    np.testing.assert_array_equal(x[key].numo(), expected[numpy_key], strict=True)
    x[key] = expected[numpy_key] = -1
    np.testing.assert_array_equal(x.numo(), expected)


def test_ints_and_ranges_give_views():
    x = Torch.zeros(2, 3)
    x[1][Range(1, 2)].fill_(7)
    x[[0]].fill_(9)
    assert x.to_a() == [[0, 0, 0], [0, 7, 7]]


def test_a_value_is_converted_and_broadcast():
    x = Torch.zeros(2, 2, dtype="int64")
    x[Range(0, -1)] = [1.9, 2]
    x[0, 0] = 2**40 + 1
    assert x.to_a() == [[2**40 + 1, 2], [1, 2]]


def test_gradients_flow_through_assignment():
    source = Torch.tensor([1.0, 2.0], requires_grad=True)
    x = Torch.zeros(3)
    x[Range(1, 2)] = source
    (x * Torch.tensor([1.0, 2.0, 3.0]))[[1, 2, 2]].sum().backward()
    assert source.grad.to_a() == [2, 6]


@pytest.mark.parametrize("key", ["a", 1.5, {}, (0, "a"), range(2)])
def test_other_index_types_are_refused(key):
    x = Torch.zeros(2, 2)
    with pytest.raises(Torch.ArgumentError, match="Unsupported index type"):
        x[key]
    with pytest.raises(Torch.ArgumentError, match="Unsupported index type"):
        x[key] = 1


@pytest.mark.parametrize("key", [2, -3, 2**70, (0, 0, 0), [0, 2], [0.5], slice(None, None, -1)])
def test_bad_indices_are_errors(key):
    with pytest.raises(Torch.Error):
        Torch.zeros(2, 2)[key]


def test_nothing_can_be_deleted():
    with pytest.raises(Torch.ArgumentError, match="does not support deleting items"):
        Torch.zeros(2)[0] = None


def test_ranges_print_as_in_ruby_and_hold_only_ints():
    assert repr([Range(1, 2), Range(1, 3, True), Range(1, None), Range(None, 2)]) == "[1..2, 1...3, 1.., ..2]"
    with pytest.raises(Torch.ArgumentError):
        Range(0.5, 2)
