"""The ATen layer by itself: plain functions that know no dialect, found by name."""

import inspect
import pickle

import pytest
from tensorglot.core import dtypes, ops
from tensorglot.core.errors import ShapeError
from tensorglot.core.tensor import Tensor, dtype_of
from tensorglot.frontends import _aten as aten
from tensorglot.frontends import functional as F
from tensorglot.frontends import indexer as ts
from tensorglot.frontends import ruby_style as Torch
from tensorglot.frontends._aten.forms import bodies_of


def test_ops_run_on_the_cores_own_tensor():
    x = aten.find("full")(Tensor, [2, 2], 3, dtype=dtypes.float64)
    assert type(x) is Tensor and dtype_of(x) == dtypes.float64
    assert ops.item(aten.find("sum")(x, [])) == 12
    assert aten.find("add_")(x, x, alpha=2) is x and ops.to_list(x) == [[9, 9], [9, 9]]
    assert type(aten.find("sort")(x)) is tuple and type(aten.find("unbind")(x)) is list
    with pytest.raises(ShapeError):
        aten.find("mT")(aten.find("flatten")(x))


def test_overloads_have_a_body_each():
    assert [[*inspect.signature(body).parameters][1] for body in bodies_of(aten.find("max"))] == [
        "out",
        "other",
        "dim",
    ]
    with pytest.raises(NotImplementedError):
        aten.find("max")()


@pytest.mark.parametrize(
    "name", ["ops", "np", "Tensor", "named", "made", "_unary", "__name__", "add__", "_", ""]
)
def test_nothing_but_ops_is_found(name):
    assert aten.find(name) is None


@pytest.mark.parametrize(
    ("prefix", "space"), [("linalg_", "Linalg"), ("fft_", "FFT"), ("special_", "Special")]
)
def test_namespaces_have_atens_prefixes(prefix, space):
    assert all(aten.find(prefix + name) for name in getattr(Torch, space).__all__)


def test_help_speaks_the_dialect():
    assert "dtype: 'str | None'" in str(inspect.signature(Torch.sum))
    assert inspect.signature(Torch.sort).return_annotation == "list[Tensor]"
    assert [*inspect.signature(Torch.eye).parameters][:2] == ["n", "m"]


def test_bound_ops_pickle_by_name():
    for function in (
        Torch.relu,
        Torch.abs_,
        Torch.Tensor.clip_,
        Torch.Linalg.det,
        ts.MustConv2d,
        ts.Tensor.Add,
    ):
        assert pickle.loads(pickle.dumps(function)) is function


def test_all_answers_in_uint8_in_each_dialect():
    assert Torch.ones(2, dtype="uint8").all().dtype == "uint8"
    assert ts.MustOnes([2], ts.Uint8).MustAll().DType() is ts.Uint8
    assert F.dtype(F.allDim(F.Dim(0), False, F.ones([2], F.uint8_opts))) is F.UInt8
