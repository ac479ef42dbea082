"""Generated methods: however their arguments are given, the op gets the same ones."""

import inspect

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
