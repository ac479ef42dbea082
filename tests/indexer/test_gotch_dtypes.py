"""BFloat16, complex numbers with their transforms, and the dtype of new variables."""

import numpy as np
import pytest
from tensorglot.frontends import indexer as ts

nn = ts.nn
GRID = np.cos(np.arange(12.0) ** 2).reshape(3, 4)


def tensor(array):
    return ts.MustNewTensorFromData(array.ravel(), array.shape)


def test_bfloat16_is_made_printed_and_stored(tmp_path):
    x = ts.MustOfSlice([0.1, 257, -3], ts.WithDType(ts.BFloat16))
    assert (x.DType(), x.DType().Size(), x.Float64Values()) == (ts.BFloat16, 2, [0.10009765625, 256, -3])
    assert str(x).split() == ["0.1", "256", "-3"] and f"{x:.3f}".split()[0] == "0.100"
    assert x.MustToString(80).endswith("[ CPUBFloat16Type{3} ]")
    assert ts.MustOfDataSize(b"\x80\x3f", [1], ts.BFloat16).Vals() == [1]
    x.MustSave(tmp_path / "x.pt")
    assert ts.MustLoad(tmp_path / "x.pt").DType() is ts.BFloat16
    assert "BFloat16" in str(x.BitwiseNot()[1])


def test_complex_numbers():
    z = ts.MustOfSlice([1 + 2j, -0.5j])
    assert (z.DType(), z.MustIsComplex(), z.MustIsFloatingPoint()) == (ts.ComplexDouble, True, False)
    assert str(z).split() == ["(1+2i)", "(-0-0.5i)"] and f"{z:.1f}".split()[0] == "(1.0+2.0i)"
    assert (z.MustReal().Vals(), z.MustImag().Vals()) == ([1, 0], [2, -0.5])
    assert (z.MustConj().Vals(), (z * 1j).Vals()) == ([1 - 2j, 0.5j], [-2 + 1j, 0.5])
    assert z.MustVdot(z).Vals() == [5.25]
    assert ts.MustComplex(z.MustReal(), z.MustImag()).MustEqual(z.MustViewAsReal().MustViewAsComplex())
    assert (z.Float64Values(), z.MustFloat64Value([0])) == ([1, 0], 1)
    with pytest.raises(ts.Error, match="complex"):
        float(z[0])


@pytest.mark.parametrize("name", ["fft", "ifft", "rfft", "irfft", "hfft", "ihfft"])
def test_transforms_are_numpys(name):
    method = f"MustFft{name.capitalize()}"
    x, numpys = tensor(GRID), getattr(np.fft, name)
    np.testing.assert_allclose(getattr(x, method)([], -1, ""), numpys(GRID), atol=1e-12)
    np.testing.assert_allclose(getattr(x, method)([5], 0, "ortho"), numpys(GRID, 5, 0, "ortho"), atol=1e-12)
    if "h" not in name:
        wanted = getattr(np.fft, f"{name}2")(GRID)
        np.testing.assert_allclose(getattr(x, f"{method}2")([], [0, 1], "backward"), wanted, atol=1e-12)
        np.testing.assert_allclose(getattr(x, f"{method}n")(None, None, ""), wanted, atol=1e-12)
    with pytest.raises(ts.Error, match="norm"):
        getattr(x, method)([], -1, "sideways")


def test_short_time_transforms():
    x, window = tensor(GRID.ravel()), ts.MustOnes([4], ts.Double)
    frames = x.MustStft(4, [4], [], window, False, True, True)
    np.testing.assert_allclose(frames, np.fft.rfft(GRID).T, atol=1e-12)
    centred = x.MustStftCenter(4, [2], [], window, True, "reflect", False, True, True)
    again = centred.MustIstft(4, [2], [], window, True, False, True, [12], False)
    np.testing.assert_allclose(again, GRID.ravel(), atol=1e-12)


@pytest.mark.parametrize("dtype", [ts.Double, ts.BFloat16])
def test_new_variables_have_the_default_dtype(dtype, monkeypatch):
    monkeypatch.setattr(ts, "DefaultDType", ts.Float)
    assert ts.SetDefaultDType(dtype) is ts.Float and ts.DefaultDType is dtype
    vs = nn.NewVarStore(ts.CPU)
    nn.NewLinear(vs.Root(), 2, 2, nn.DefaultLinearConfig())
    nn.BatchNorm1D(vs.Root(), 2, nn.DefaultBatchNormConfig())
    vs.Root().MustVarCopy("copy", ts.MustOnes([1]))
    assert {x.DType() for x in vs.Variables().values()} == {dtype}
    ts.DefaultDType = ts.Half
    assert vs.Root().MustZeros("later", [1]).DType() is ts.Half
    vs.ToBFloat16()
    assert {x.DType() for x in vs.Variables().values()} == {ts.BFloat16}
    with pytest.raises(ts.Error, match="variables are Half, BFloat16, Float or Double, not Int"):
        ts.SetDefaultDType(ts.Int)


def test_kind_numbers():
    assert [each.CKind() for each in (ts.Uint8, ts.Float, ts.Bool, ts.BFloat16)] == [0, 6, 11, 15]
    assert all(ts.CKind2DType(each.CKind()) is each for each in ts.DType)


def test_copying_data_out():
    x, array, numbers = tensor(GRID).MustT(), np.zeros(3), [0, 0, 0]
    x.MustCopyData(array, 3), x.MustCopyData(numbers, 2)
    assert array.tolist() == GRID[:, 0].tolist() and numbers == [*GRID[:2, 0], 0]
    assert "at most 3" in str(x.CopyData(numbers, 4))
    assert "dst holds Uint8, but the tensor Double" in str(x.CopyData(bytearray(2), 2))
