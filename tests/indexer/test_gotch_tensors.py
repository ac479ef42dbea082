"""Making and reading tensors, the dialect's own ops, operators and autograd."""

import ast
from pathlib import Path

import numpy as np
import pytest
from tensorglot.frontends import indexer as ts


def matrix():
    return ts.MustArange(6).MustView([2, 3])


def variable(*values):
    return ts.MustOfSlice(values).MustSetRequiresGrad(True)


@pytest.mark.parametrize(
    ("data", "dtype"),
    [
        ([1.5, 2], ts.Double),
        ([1, 2], ts.Int64),
        ([True, False], ts.Bool),
        (b"ab", ts.Uint8),
        (np.ones(2, np.float16), ts.Half),
        (np.ones(2, np.int32), ts.Int),
    ],
)
def test_the_data_gives_the_dtype_unless_an_option_does(data, dtype):
    assert (ts.MustOfSlice(data).DType(), ts.TensorFrom(data).Vals()) == (dtype, list(data))
    assert ts.MustOfSlice(data, ts.WithDType(ts.Float)).DType() is ts.Float


def test_of_slice_copies():
    array = np.zeros(2)
    ts.MustOfSlice(array).MustFill_(1)
    assert not array.any()


@pytest.mark.parametrize(
    "data", [3, "ab", None, {1: 2}, [[1], [2]], [1, "a"], [2**70], np.ones(1, np.uint32), np.ones((1, 1))]
)
def test_anything_but_a_flat_list_of_numbers_is_an_error(data):
    assert isinstance(ts.OfSlice(data)[1], ts.Error)
    with pytest.raises(ts.Error):
        ts.TensorFrom(data)


def test_data_must_fill_its_shape():
    assert ts.MustNewTensorFromData([1, 2, 3, 4], [2, 2])[1].Vals() == [3, 4]
    assert ts.MustOfDataSize(np.int16([1, -2]).tobytes(), [2, 1], ts.Int16).Vals() == [1, -2]
    for shape in ([3], [-1], [-2, -2]):
        assert "do not fill" in str(ts.NewTensorFromData([1, 2, 3, 4], shape)[1])


def test_a_factorys_dtype_wins_and_defaults_to_float():
    assert ts.MustArange(ts.IntScalar(3)).DType() is ts.Float
    assert ts.MustFull([2], ts.FloatScalar(2.5), ts.Int, ts.CPU).Vals() == [2, 2]
    assert ts.MustOfSlice([1, 2]).MustSum(ts.Double).DType() is ts.Double
    assert ts.MustOfSlice([0.5, 0.75]).MustSum(ts.Int64).Vals() == [0]


def test_there_is_only_the_cpu():
    assert ts.CudaIfAvailable() == ts.CPU == matrix().MustDevice() and not ts.CUDA.IsAvailable()
    for _, err in (ts.Zeros([1], ts.Float, ts.CudaBuilder(0)), matrix().To(ts.CudaBuilder(0))):
        assert "the only device is CPU" in str(err)


def test_impossible_sizes():
    assert "negative" in str(ts.Zeros([-1])[1]) and "too many" in str(ts.Ones([2**30, 2**30])[1])


def test_a_seed_repeats_draws():
    def draws():
        ts.ManualSeed(3)
        return ts.MustRandn([3]).Vals(), ts.MustRand([3]).MustPoisson().Vals(), ts.MustRandperm(9).Vals()

    assert draws() == draws()


def test_sizes_and_values():
    x = matrix().MustT()
    assert (x.Dim(), x.Numel(), x.MustSize(), x.MustSize2(), x.MustStride()) == (2, 6, [3, 2], [3, 2], [1, 3])
    assert x[0].MustSize1() == 2
    assert all(isinstance(result[1], ts.Error) for result in (x.Size1(), x.Size3(), x.Size4()))
    assert x.Vals() == x.Float64Values() == x.Int64Values() == [0, 3, 1, 4, 2, 5]
    assert (type(x.Float64Values()[0]), type(x.Int64Values()[0])) == (float, int)
    assert x[2, 1].Vals() == [x.MustFloat64Value([2, 1])] == [x.MustInt64Value([-1, 1])] == [5]
    assert all(isinstance(x.Float64Value(at)[1], ts.Error) for at in ([0], [3, 0], [0, 0, 0]))
    assert list(x[0].MustIter(ts.Int64)) == [0, 3]


def test_handles_share_data_and_graph():
    x = variable(1.0, 2.0)
    x.MustShallowClone().MustGet(1).MustBackward()
    with ts.NoGrad():
        x.MustShallowClone().MustGet(0).MustFill_(7)
    assert (x.Vals(), x.MustGrad().Vals()) == ([7, 2], [0, 1])


def test_an_undefined_tensor():
    absent = ts.NewTensor()
    assert (absent.MustDefined(), absent.Numel(), matrix().MustDefined()) == (False, 0, True)
    assert ts.MustLinear(matrix(), matrix(), absent).MustEqual(ts.MustLinear(matrix(), matrix(), None))
    assert "undefined" in str(absent.Exp()[1]) and "undefined" in str(absent)


def test_optional_numbers_are_lists():
    x = matrix()
    assert x.MustArgmax([-1], False).Vals() == [2, 2]
    assert x.MustArgmax([], False).Vals() == x.MustArgmax(None, False).Vals() == [5]
    assert "list of one" in str(x.Argmax([0, 1], False)[1])
    assert "reduction" in str(x.MseLoss(x, 3)[1])


def test_the_dialects_own_ops():
    image = ts.MustArange(16).MustView([1, 1, 4, 4])
    assert image.FlatView().MustSize() == [1, 16]
    assert image.MaxPool2DDefault(2).Vals() == [5, 7, 13, 15]
    assert image.AvgPool2DDefault(2, True).Vals() == [2.5, 4.5, 10.5, 12.5]
    assert image.MustZeroPad2d(1, 0, 0, 2).MustSize() == [1, 1, 6, 5]
    labels = ts.MustOfSlice([2, 0])
    assert (labels.Onehot(3).Vals(), labels.Onehot(3).DType()) == ([0, 0, 1, 1, 0, 0], ts.Float)
    accuracy, loss = matrix().AccuracyForLogits(labels), matrix().CrossEntropyForLogits(labels)
    assert (accuracy.Dim(), loss.Dim(), float(accuracy)) == (0, 0, 0.5)
    assert float(loss) == pytest.approx(np.log(np.exp([0, 1, 2]).sum()) - 1)
    assert matrix().MustWhereSelf(matrix() > 3, -matrix()).Vals() == [0, -1, -2, -3, 4, 5]


def test_a_running_total_in_place_never_passes_through_another_dtype():
    x = ts.MustOfSlice([0.1, 0.2])
    assert isinstance(x.Cumsum_(0, ts.Float), ts.Error) and x.Cumsum_(0, ts.Double) is None
    assert x.Vals() == [0.1, 0.1 + 0.2]


def test_operators_work_and_raise():
    x = ts.MustOfSlice([1.0, 2.0])
    assert (2 * +x - x / 2 + ts.IntScalar(1)).Vals() == [2.5, 4]
    assert (float(x @ x), (x == 2).Vals(), 2 in x, len(x), [int(each) for each in x]) == (
        5, [False, True], True, 2, [1, 2]
    )  # fmt: skip
    for refused in (lambda: x + ts.MustOnes([3]), lambda: x + "a", lambda: np.ones(2) * x, lambda: bool(x)):
        with pytest.raises(ts.Error):
            refused()


def test_backward_accumulates_until_zero_grad():
    x = variable(2.0)
    x.ZeroGrad()
    assert not x.MustGrad().MustDefined()
    (x * 2).MustBackward()
    (x * 3).MustBackward()
    assert x.MustGrad().Vals() == [5]
    x.ZeroGrad()
    assert x.MustGrad().Vals() == [0]
    assert isinstance(x.Add_(x), ts.Error) and isinstance(
        ts.TensorFrom([1]).SetRequiresGrad(True)[1], ts.Error
    )


def test_no_grad_restores_the_mode():
    x = variable(1.0)
    assert not ts.NoGrad1(lambda: x * 2).MustRequiresGrad()
    with ts.NoGrad():
        assert ts.NoGrad(lambda: x.MustAddScalar_(1)) is None
        assert not (x * 2).MustRequiresGrad()
    with pytest.raises(ZeroDivisionError):
        ts.NoGrad(lambda: 1 / 0)
    guard = ts.NewNoGradGuard()
    assert not (x * 2).MustRequiresGrad()
    guard.Drop()
    assert (ts.MustGradSetEnabled(False), ts.GradSetEnabled(True)) == (True, (False, None))


def test_run_backward_gives_a_gradient_for_each_input():
    x, y = variable(2.0), variable(3.0)
    dx, dy = ts.MustRunBackward([x * x * y], [x, y], True, True)
    assert (dx.Vals(), dy.Vals(), ts.MustRunBackward([dx], [x], False, False)[0].Vals()) == ([12], [4], [6])
    assert not x.MustGrad().MustDefined()
    assert "not computed from input 1" in str(ts.RunBackward([x * 2], [x, y], False, False)[1])


def test_the_facade_cannot_compute_by_itself():
    """Only the printers and the check of an index list see a tensor's array, and nothing reaches a kernel."""
    readers = set()
    for path in Path(ts.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = {*(getattr(node, "module", "") or "").split("."), *[each.name for each in node.names]}
                assert not names & {
                    "kernels",
                    "runtime",
                    "scipy",
                    "from_array",
                    "result_like",
                    "Pointwise",
                }, path
                readers |= {path.name} if "array_of" in names else set()
    assert readers == {"_fmt.py", "_libtorch_layout.py", "_idx.py"}
