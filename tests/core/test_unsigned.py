"""uint16, uint32 and uint64, at the values that a signed type would get wrong."""

import copy
import io
import pickle

import numpy as np
import pytest
from hostile import tensor
from tensorglot.core import dtypes, fuse, ops
from tensorglot.core.errors import ArgumentError, DTypeError, TensorError
from tensorglot.core.formats import checkpoint, npy, safetensors
from tensorglot.core.kernels.pointwise import SMALL
from tensorglot.core.random import pytorch
from tensorglot.core.tensor import Tensor
from tensorglot.frontends import convert, functional, indexer, lua_style, ruby_style

each_dtype = pytest.mark.parametrize("dtype", [dtypes.uint16, dtypes.uint32, dtypes.uint64], ids=str)
each_size = pytest.mark.parametrize("size", [6, SMALL + 2])


def edges(dtype, size=6):
    top = int(np.iinfo(dtype).max)
    return np.resize(np.array([top, 1, top // 2 + 1, 7, top - 1, top // 2], dtype), size)


def same(result, expected):
    np.testing.assert_array_equal(np.asarray(result), expected, strict=True)


@each_dtype
@each_size
def test_arithmetic_and_order(dtype, size):
    a, b = edges(dtype, size), edges(dtype, size)[::-1].copy()
    x, y, top = tensor(a), tensor(b), int(np.iinfo(dtype).max)
    for op, reference in [
        (ops.add, np.add), (ops.mul, np.multiply), (ops.floor_divide, np.floor_divide), (ops.lt, np.less),
        (ops.trunc_divide, np.floor_divide), (ops.remainder, np.remainder), (ops.maximum, np.maximum),
        (ops.eq, np.equal), (ops.bitwise_xor, np.bitwise_xor), (ops.gcd, np.gcd),
    ]:  # fmt: skip
        same(op(x, y), reference(a, b))
        same(op(x, top - 1), reference(a, top - 1))
        same(op(top - 1, x), reference(top - 1, a))
    same(fuse(lambda x: ops.sub(top, ops.floor_divide(x, 2)))(x), top - a // 2)
    same(ops.clamp(x, 5), a.clip(5))
    same(ops.where(ops.gt(x, 7), top, x), np.where(a > 7, top, a))
    same(ops.argsort(x), a.argsort(kind="stable"))
    same(ops.amax(x), a.max())
    same(ops.unique(x)[0], np.unique(a))
    assert ops.item(ops.sum(x)) == int(a.sum())
    assert ops.to_list(ops.cumsum(x, 0)) == a.cumsum().tolist()


@each_size
def test_floats_reach_all_of_uint64(size):
    values = np.resize([2.0**63, 2.0**64 - 2048, 3.5], size)
    whole = ops.cast(tensor(values), dtypes.uint64)
    assert ops.to_list(whole)[:3] == [2**63, 2**64 - 2048, 3]
    same(ops.cast(whole, dtypes.float64), np.trunc(values))


@each_dtype
def test_factories(dtype):
    top = int(np.iinfo(dtype).max)
    assert ops.to_list(ops.from_data(Tensor, [top, 1], dtype)) == [top, 1]
    assert ops.to_list(ops.full(Tensor, (1,), top, dtype)) == [top]
    assert ops.to_list(ops.arange(Tensor, top - 2, top, 1, dtype)) == [top - 2, top - 1]
    assert set(ops.to_list(pytorch.integers(Tensor, (40,), dtype, top - 1, top + 1))) == {top - 1, top}
    assert ops.to_list(ops.fill(tensor(edges(dtype, 1)), top - 3)) == [top - 3]
    with pytest.raises(ArgumentError):
        ops.from_data(Tensor, [top + 1], dtype)


def test_promotion():
    assert dtypes.promote(dtypes.uint16, dtypes.int8) == dtypes.int32
    assert dtypes.promote(dtypes.uint16, dtypes.float16) == dtypes.float16
    assert dtypes.promote(dtypes.uint8, dtypes.uint64) == dtypes.uint64
    with pytest.raises(DTypeError, match="cast one"):
        dtypes.promote(dtypes.uint64, dtypes.int8)
    with pytest.raises(ArgumentError, match="int64"):
        ops.add(tensor(np.arange(2)), 2**63)


@each_dtype
def test_files_and_other_libraries_carry_them(dtype, tmp_path):
    a = edges(dtype)
    x = convert(a, ruby_style)
    for module in (checkpoint, safetensors):
        module.save({"x": x}, file := io.BytesIO())
        same(module.load(Tensor, io.BytesIO(file.getvalue()))["x"], a)
    npy.save(x, tmp_path / "x.npy")
    for back in (npy.load(Tensor, tmp_path / "x.npy"), pickle.loads(pickle.dumps(x)), copy.deepcopy(x)):
        same(back, a)
    same(np.from_dlpack(x), a)


@each_dtype
def test_dialects_show_or_refuse_them(dtype, tmp_path):
    x = convert(edges(dtype), ruby_style)
    assert x.dtype == dtype.name and str(np.iinfo(dtype).max) in repr(x) and dtype.name in repr(x)
    for facade in (functional, indexer, lua_style):
        with pytest.raises(TensorError, match=dtype.name):
            convert(x, facade)
    ruby_style.save(x[1:2], tmp_path / "x.pt")
    loaded = functional.pickleLoad(tmp_path / "x.pt")
    assert dtype.name in repr(loaded)
    same(functional.toType(functional.Int64, loaded), np.array([1]))
