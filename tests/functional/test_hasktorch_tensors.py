"""Tensors as values: operators, conversions, indexing and printing."""

import copy
import operator
import pickle

import numpy as np
import pytest
from tensorglot.core import TensorError, ops
from tensorglot.core.tensor import Tensor as CoreTensor
from tensorglot.frontends import convert
from tensorglot.frontends import functional as F

GRID = np.arange(24).reshape(2, 3, 4)
ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.truediv, operator.pow]


@pytest.mark.parametrize("op", ARITHMETIC)
def test_operators_are_elementwise_and_take_numbers_on_either_side(op):
    a, b = np.array([1.0, 2.0]), np.array([3.0, 0.5])
    for left, right in [(a, b), (a, 0.1), (3, b), (np.float32(2), b), (a, np.int64(2))]:
        result = op(*[F.asTensor(x) if isinstance(x, np.ndarray) else x for x in (left, right)])
        assert type(result) is F.Tensor
        np.testing.assert_allclose(F.asValue(result), op(left, right), rtol=1e-14)


def test_a_number_stands_for_a_tensor():
    assert F.asValue(F.gt(0.5, F.asTensor([0.0, 1.0]))) == [True, False]
    assert (F.dtype(F.add(1, 2)), F.shape(F.add(1, 2))) == (F.Int64, [])
    assert F.asValue(F.stack(F.Dim(0), [F.exp(0.0), 2.0])) == [1, 2]
    assert F.asValue(-F.mulScalar(2, 3)) == -6


def test_tensors_are_immutable():
    t = original = F.ones([2])
    t += 1
    assert (F.asValue(t), F.asValue(original)) == ([2, 2], [1, 1])
    with pytest.raises(TypeError, match="maskedFill"):
        t[0] = 5
    assert [name for name in dir(t) if not name.startswith("_")] == ["shape"]


def test_equality_is_one_bool():
    t = F.asTensor([1, 2])
    assert (t == F.asTensor([1, 2])) is True
    assert (t == F.asTensor([1, 3])) is False
    assert (t != F.asTensor([1, 3])) is True
    assert F.ones([2, 2]) == 1
    assert t != "text"
    assert F.all(F.gt(t, 0)) is True
    assert F.any(F.gt(t, 2)) is False


@pytest.mark.parametrize(
    "use",
    [
        lambda t: F.sumAll(t == t),
        lambda t: t * (t == t),
        lambda t: F.add(True, t),
        lambda t: F.mean(np.True_),
    ],
)
def test_a_bool_never_stands_for_a_tensor(use):
    with pytest.raises(TypeError, match=r"F\.eq"):
        use(F.ones([2]))


@pytest.mark.parametrize(
    "habit", [bool, hash, lambda t: t < 1, lambda t: 1 in t, lambda t: t == [1, 1], lambda t: list(t[0])]
)
def test_misleading_python_habits_are_refused(habit):
    with pytest.raises(TypeError):
        habit(F.ones([2]))


def test_harmless_python_habits_work():
    t = F.asTensor([[1.5], [-2.5]])
    assert len(t) == 2
    assert [float(row) for row in t] == [1.5, -2.5]
    assert int(abs(t)[1]) == 2
    assert F.asValue(F.transpose2D(t) @ t) == [[8.5]]
    for duplicate in (pickle.loads(pickle.dumps(t)), copy.deepcopy(t), copy.copy(t)):
        assert type(duplicate) is F.Tensor and duplicate == t


@pytest.mark.parametrize("foreign", [np.ones(2), ops.from_data(CoreTensor, [1, 1])], ids=["array", "tensor"])
@pytest.mark.parametrize(
    "use", [operator.mul, operator.eq, F.matmul, lambda t, x: x * t, lambda t, x: F.exp(x)]
)
def test_foreign_operands_name_convert(foreign, use):
    with pytest.raises(TypeError, match="convert"):
        use(F.ones([2]), foreign)


def test_a_foreign_index_names_convert():
    with pytest.raises(TypeError, match="convert"):
        F.ones([2])[ops.from_data(CoreTensor, [1, 1])]


def test_convert_shares_memory():
    array = np.zeros(2, np.float32)
    t = convert(array, F)
    array[0] = 3
    assert type(t) is F.Tensor and F.asValue(t) == [3, 0]


@pytest.mark.parametrize(
    ("value", "dtype"),
    [(1.5, F.Float), ([[1], [2]], F.Int64), ([True], F.Bool), ([1, 2.5], F.Float), (1j, F.ComplexFloat)],
)
def test_python_values_round_trip(value, dtype):
    t = F.asTensor(value)
    assert (F.dtype(t), F.asValue(t)) == (dtype, value)


def test_as_tensor_copies_an_array_and_keeps_its_dtype():
    array = np.ones(2, np.int16)
    t = F.asTensor(array)
    array[0] = 9
    assert (F.dtype(t), F.asValue(t)) == (F.Int16, [1, 1])


@pytest.mark.parametrize("opts", [F.double_opts, F.Double])
def test_options_take_values_straight_to_their_dtype(opts):
    assert F.asValue(F.asTensor([0.1], opts=opts)) == [0.1]


def test_what_can_be_asked_of_a_tensor():
    t = F.asTensor(GRID)
    assert (F.shape(t), F.size(-1, t), F.dim(t), F.numel(t)) == ([2, 3, 4], 4, 3, 24)
    assert F.device(F.toCPU(t)) == F.Device(F.CPU, 0)
    assert (F.toInt(F.asTensor([[2.9]])), F.toDouble(t[0, 0, 3]), F.toComplex(2)) == (2, 3.0, 2 + 0j)
    assert F.isSigned(t) and F.isSameSize(t, -t) and F.isNonzero(t[1, 1, 1])
    assert not F.isContiguous(F.transpose2D(t)) and F.isContiguous(F.contiguous(F.transpose2D(t)))
    assert (F.isIntegral(F.Bool), F.isComplex(F.Double), F.byteLength(F.BFloat16)) == (True, False, 2)


@pytest.mark.parametrize(
    ("index", "expected"),
    [
        (-1, np.s_[-1]),
        ((0, None, ..., 2), np.s_[0, None, ..., 2]),
        (F.Slice(1), np.s_[1:]),
        ((F.Slice(), F.Slice(1, 3)), np.s_[:, 1:3]),
        (((), (), F.Slice(0, None, 2)), np.s_[:, :, ::2]),
        ((), np.s_[:]),
        (F.slice[0::2, 1], np.s_[0::2, 1]),
        (True, True),
        ([1, 0, 1], [1, 0, 1]),
        (((), F.asTensor([2, 0])), np.s_[:, [2, 0]]),
        (F.asTensor(GRID % 5 == 0), GRID % 5 == 0),
    ],
)
def test_any_index_reads_and_fills(index, expected):
    t, filled = F.asTensor(GRID), GRID.copy()
    filled[expected] = -1
    assert F.asValue(t[index]) == GRID[expected].tolist()
    assert F.asValue(F.maskedFill(t, index, -1)) == filled.tolist()
    assert F.asValue(t) == GRID.tolist()


@pytest.mark.parametrize("value", [[0.1, 2], np.array([0.1, 2]), F.asTensor([0.1, 2], F.Double)])
def test_masked_fill_takes_what_as_tensor_takes(value):
    assert F.asValue(F.maskedFill(F.zeros([2, 2], F.double_opts), 1, value)) == [[0, 0], [0.1, 2]]


@pytest.mark.parametrize(
    "call",
    [
        lambda t: F.softmax(1, t),
        lambda t: F.select(F.Dim(0), 0, t),
        lambda t: F.argmax(F.Dim(0), True, t),
        lambda t: F.argmin(t, 0, F.KeepDim),
        lambda t: F.tril(0, t),
        lambda t: F.exp(F.makeIndependent(t)),
        lambda t: t * F.makeIndependent(t),
        lambda t: F.makeIndependent(t) * t,
        lambda t: F.grad(F.sumAll(t), [t]),
        lambda t: F.addScalar(t, t),
        lambda t: F.reshape(t, [4]),
        lambda t: F.reshape([4.0], t),
        lambda t: F.cat(F.Dim(0), t),
        lambda t: F.toDType("float32", t),
        lambda t: F.maxPool2d(2, 2, 0, 1, F.Floor, t),
        lambda t: F.elu(1, 2, t),
        lambda t: F.zeros([2], dtype=F.Float),
        lambda t: F.arange(0, 5),
        lambda t: F.Dim(True),
        lambda t: F.Tensor(),
        lambda t: F.asTensor(["a"]),
        lambda t: t[0.5],
        lambda t: F.pipe(t, 3),
    ],
)
def test_what_haskell_would_not_compile_is_a_type_error(call):
    with pytest.raises(TypeError) as caught:
        call(F.ones([2, 2]))
    assert isinstance(caught.value, TensorError)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda t: t + F.ones([3]), r"\+: shapes \[2, 2\] and \[3\]"),
        (lambda t: F.matmul(t, F.ones([3, 3])), "matmul: shapes"),
        (lambda t: t[2], "index 2 is out of range"),
        (lambda t: t[::-1], "step"),
        (lambda t: F.size(2, t), "size: dimension 2"),
        (lambda t: F.view([4], F.transpose2D(t)), "view: .* contiguous"),
        (F.toDouble, "toDouble: only one element"),
        (lambda t: F.toInt(float("nan")), "toInt: value nan"),
        (lambda t: F.asTensor([[1], [1, 2]]), "ragged"),
        (lambda t: F.zeros([10**6] * 2), "not enough memory"),
        (lambda t: F.zeros([-1]), "negative"),
        (lambda t: F.embedding(False, True, t, -1, 0), "not supported"),
        (lambda t: F.einsum("ij,jk", [t, t], [0]), "not a path"),
    ],
)
def test_run_time_failures_are_runtime_errors(call, message):
    with pytest.raises(RuntimeError, match=message) as caught:
        call(F.ones([2, 2]))
    assert isinstance(caught.value, TensorError)


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (7, "Tensor Int64 []  7"),
        ([True, False], "Tensor Bool [2] [ 1,  0]"),
        ([], "Tensor Float [0] []"),
        ([1e7, -0.001, 0.1], "Tensor Float [3] [ 1.0000e7   , -1.0000e-3,  0.1000   ]"),
        ([float("-inf"), float("nan")], "Tensor Float [2] [-Infinity   ,  NaN]"),
        (1 - 2j, "Tensor ComplexFloat []  1.0000    + i-2.0000   "),
        (
            [[4, -3.5], [0, 0.05]],
            "Tensor Float [2,2] [[ 4.0000   , -3.5000   ],\n                    [ 0.0000,  5.0000e-2]]",
        ),
        (
            [[[1], [2]], [[3], [-4]]],
            f"Tensor Int64 [2,2,1] [[[ 1],\n{'':23}[ 2]],\n{'':22}[[ 3],\n{'':23}[-4]]]",
        ),
    ],
)
def test_printing(value, shown):
    assert str(F.asTensor(value)) == repr(F.asTensor(value)) == shown


def test_only_repr_is_abridged_and_only_beyond_1000_elements():
    t = F.arange(0, 1001, 1, F.int64_opts)
    assert repr(t) == "Tensor Int64 [1001] [ 0,  1,  2, ...,  998,  999,  1000]"
    assert str(t).count(",") == 1000
    assert repr(t[:1000]) == str(t[:1000])
