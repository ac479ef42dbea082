"""DLPack, to and from PyTorch."""

import gc
import weakref

import numpy as np
import pytest
import torch
from call_samples import each_facade
from tensorglot.core import TensorError
from tensorglot.frontends import convert, indexer, lua_style, nd4j_style, ruby_style

DTYPES = [
    "bool",
    "uint8",
    "int8",
    "int16",
    "int32",
    "int64",
    "float16",
    "bfloat16",
    "float32",
    "float64",
    "complex64",
    "complex128",
]
LACKING = {
    lua_style: {"bfloat16", "complex64", "complex128"},
    nd4j_style: {"complex64", "complex128"},
}


@each_facade
@pytest.mark.parametrize("dtype", DTYPES)
def test_every_dtype_and_layout_goes_both_ways_with_no_copy(facade, dtype):
    whole = torch.arange(24).reshape(4, 6).to(getattr(torch, dtype))
    if dtype in LACKING.get(facade, ()):
        with pytest.raises(TensorError, match="convert"):
            convert(whole, facade)
        return
    for theirs in (whole, whole.t(), whole[1:, 1::2], whole[2].expand(3, 6)):
        ours = convert(theirs, facade)
        back = torch.from_dlpack(ours)
        assert np.asarray(ours).tolist() == theirs.tolist()
        assert (back.data_ptr(), back.shape, back.stride()) == (
            theirs.data_ptr(),
            theirs.shape,
            theirs.stride(),
        )
        assert back.dtype == (torch.uint8 if facade is lua_style and dtype == "bool" else theirs.dtype)


@each_facade
def test_writes_show_on_the_other_side(facade):
    theirs = torch.zeros(3)
    ours = convert(theirs, facade)
    convert(ours, ruby_style).add_(1)
    torch.from_dlpack(ours).mul_(5)
    assert theirs.tolist() == np.asarray(ours).tolist() == [5, 5, 5]


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
def test_our_own_memory_by_old_and_new_capsules(dtype):
    ours = ruby_style.tensor([1.5, -2], dtype=dtype, requires_grad=True) * 2
    for theirs in (torch.from_dlpack(ours), torch.from_dlpack(ours.__dlpack__())):
        assert (theirs.tolist(), theirs.dtype) == ([3, -4], getattr(torch, dtype))
        assert theirs.data_ptr() == np.asarray(ours).ctypes.data and not theirs.requires_grad


def test_empty_and_0d_tensors():
    for theirs in (torch.tensor(2.0), torch.zeros(0), torch.zeros(2, 0, 3)):
        assert torch.equal(torch.from_dlpack(convert(theirs, ruby_style)), theirs)


def test_memory_lives_as_long_as_either_side_needs_it():
    array = np.ones(5)
    alive = weakref.ref(array)
    ours = convert(torch.from_dlpack(convert(array, lua_style)), indexer)
    del array
    gc.collect()
    assert alive() is not None and np.sum(ours) == 5
    del ours
    gc.collect()
    assert alive() is None


@each_facade
def test_pytorch_cannot_write_to_read_only_memory(facade):
    array = np.ones(3)
    array.flags.writeable = False
    assert torch.from_dlpack(convert(array, facade)).mul_(2).tolist() == [2, 2, 2]
    assert array.tolist() == [1, 1, 1]


REFUSED = {
    "detach": lambda: torch.ones(2, requires_grad=True),
    "conjugate": lambda: torch.tensor([1j]).conj(),
    "resolve_neg": lambda: torch.tensor([1j]).conj().imag,
    "strided": lambda: torch.ones(2).to_sparse(),
    "meta": lambda: torch.ones(2, device="meta"),
    "dtype": lambda: torch.ones(2).to(torch.float8_e5m2),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_tensor_whose_memory_is_not_its_value_is_refused(reason):
    with pytest.raises(TensorError, match=f"(?i)convert: .*{reason}"):
        convert(REFUSED[reason](), ruby_style)
