"""Generated methods: however their arguments are given, the op gets the same ones."""

import inspect
import subprocess
import sys

import pytest
from tensorglot.frontends import indexer as ts


def test_arguments_by_position_by_name_and_by_default():
    x = ts.MustOnes([2, 3], ts.Double)
    for _ in range(2):  # the second call follows a remembered route
        for y in (
            x.MustSumDimIntlist([1], False),
            x.MustSumDimIntlist([1], False, ts.Float),
            x.MustSumDimIntlist([1], False, ts.Float, True),
            x.MustSumDimIntlist(keepdim=False, del_=True, dim=[1]),
        ):
            assert (y.DType(), y.Float64Values()) == (ts.Float, [3, 3])
        assert x.MustSumDimIntlist([], False).MustSize() == []
        assert x.MustClampTensor(ts.NewTensor(), x * 0).Float64Values() == [0] * 6
        assert x.MustMulScalar(ts.IntScalar(2)).Float64Values() == [2] * 6
        with pytest.raises(ts.Error, match="MustSlice: an optional number is a list of one or none"):
            x.MustSlice(0, [0, 1], [], 1)


def test_out_forms():
    x, out = ts.MustOnes([2]), ts.MustZeros([0])
    assert x.MustAddOut(out, x, False) is out and out.Float64Values() == [2, 2]
    assert x.SubOut(other=x, out=out)[1] is None and out.Float64Values() == [0, 0]
    assert str(x.MulOut(1, x)[1]) == "MulOut: out must be Tensor, but got int"
    assert [*inspect.signature(ts.Tensor.DivOut).parameters] == ["self", "out", "other", "del_"]
    assert ts.Tensor.MustDivOut.__doc__ == "`Div`, written into `out`."


def test_out_forms_of_functions_factories_and_several_results():
    x = ts.MustOfSlice([3.0, 1.0, 2.0])
    out, positions = ts.MustZeros([0], ts.Double), ts.MustZeros([0], ts.Int64)
    assert ts.MustCatOut(out, [x, x], 0) is out and out.Vals() == [3, 1, 2] * 2
    assert ts.MustRangeOut(positions, 0, 1).Vals() == [0, 1] and positions.DType() is ts.Int64
    assert x.MustNewFullOut(out, [1], 0.1, True).Vals() == [0.1]
    values, where, err = x.SortValues(out, positions, 0, False)
    assert values is out and where is positions and err is None
    assert (out.Vals(), positions.Vals()) == ([1, 2, 3], [1, 2, 0])
    assert x.MustMaxDimMax(out, maxValues=positions, dim=0, keepdim=True)[1].Vals() == [0]
    assert x.MustMaxOut(out, x * 0 + 2).Vals() == [3, 2, 2] and x.MustMaxUnaryOut(out).Vals() == [3]
    assert [*inspect.signature(ts.ZerosOut).parameters] == ["out", "size"]
    assert ts.MustLinalgQrOut.__doc__ == "`LinalgQr`, written into `q`, `r`."


def test_a_refused_out_form_writes_nothing():
    x, out = ts.MustOfSlice([1.5]), ts.MustOfSlice([7, 7])
    for result in (x.ExpOut(out), x.ExpOut(ts.NewTensor()), ts.ZerosOut(ts.NewTensor(), [1])):
        assert isinstance(result[1], ts.Error)
    assert "requires a gradient" in str(x.MustSetRequiresGrad(True).NegOut(ts.MustZeros([1]))[1])
    assert out.Vals() == [7, 7]


def test_copy_forms_share_nothing():
    x = ts.MustZeros([2, 2])
    for copy in (
        x.MustTCopy(),
        x.MustSelectCopy(0, 1),
        x.MustViewCopy([4]),
        x.MustResize([3]),
        x.MustDetachCopy(),
    ):
        copy.MustFill_(1)
    assert x.Vals() == [0] * 4
    assert x.MustViewDtype(ts.Int).MustFill_(0x3F800000) is None and x.Vals() == [1] * 4


def test_indexing_by_tensors():
    x, out, rows = ts.MustArange(4).MustView([2, 2]), ts.MustZeros([0]), ts.MustOfSlice([1, 1])
    assert x.MustIndexTensorOut(out, [ts.NewTensor(), rows]).Vals() == [1, 1, 3, 3]
    assert x.MustIndexPutOut(out, [rows], ts.MustOnes([2]), True).Vals() == [0, 1, 4, 5]


def test_packed_sequences_of_one_length_are_a_batch():
    ts.ManualSeed(0)
    x, hidden = ts.MustRandn([2, 3, 4]), ts.MustRandn([1, 3, 2])
    settings = [ts.MustRandn([6, 4]), ts.MustRandn([6, 2])], False, 1, 0, False, False
    packed, last = ts.MustGruData(x.MustView([6, 4]), ts.MustOfSlice([3, 3]), hidden, *settings)
    outputs, wanted = ts.MustGru(x, hidden, *settings, False)
    assert packed.Vals() == pytest.approx(outputs.Vals()) and last.Vals() == pytest.approx(wanted.Vals())


def test_rare_names_load_on_demand():
    code = """if True:
        import sys
        from tensorglot.frontends import indexer as ts
        assert not {"ml_dtypes", f"{ts.__name__}._outs", f"{ts.__name__}.nn"} & {*sys.modules}
        assert ts.LinalgDetOut.__module__ == ts.__name__ and not hasattr(ts, "Nothing")
        assert {"CatOut", "Cat", "dutil"} <= {*dir(ts)} & {*ts.__all__}
    """
    subprocess.run([sys.executable, "-c", code], check=True)
