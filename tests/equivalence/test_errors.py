"""A kind of failure is the same Python kind in every dialect, and is worded in that dialect's names."""

import errno
import pickle

import numpy as np
import pytest
from equivalence.dialects import FACADES, NAMES
from tensorglot.core.errors import EngineError, TensorError
from tensorglot.frontends import convert

BASES = {
    "ruby_style": "Error",
    "lua_style": "Error",
    "functional": "RunFailure",
    "indexer": "Error",
    "nd4j_style": "ND4JException",
    "array_api": "Error",
}
LOADS = {
    "ruby_style": "Torch.load(path)",
    "lua_style": "torch.load(path)",
    "functional": "F.load(path)",
    "indexer": "ts.MustLoad(path)",
}


def failure_of(facade, line, **variables):
    operands = {name: convert(np.ones((2, 2), name), FACADES[facade]) for name in ("float32", "float64")}
    with pytest.raises(TensorError) as caught:
        eval(line, NAMES | {"x": operands["float32"], "double": operands["float64"]} | variables)
    assert not isinstance(caught.value, EngineError) and "._" not in type(caught.value).__module__
    return caught.value


@pytest.mark.parametrize("facade", LOADS)
@pytest.mark.parametrize(("name", "kind"), [("absent", FileNotFoundError), (".", IsADirectoryError)])
def test_the_systems_refusal_keeps_its_kind(facade, name, kind, tmp_path):
    error = failure_of(facade, LOADS[facade], path=str(tmp_path / name))
    for each in (error, pickle.loads(pickle.dumps(error))):
        assert isinstance(each, kind) and isinstance(each, getattr(FACADES[facade], BASES[facade]))
        assert each.errno in (errno.ENOENT, errno.EISDIR) and str(tmp_path) in str(each)


@pytest.mark.parametrize("facade", FACADES)
def test_an_index_out_of_range_is_an_index_error(facade):
    error = failure_of(facade, "x[5]")
    assert isinstance(error, IndexError) and isinstance(error, getattr(FACADES[facade], BASES[facade]))
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


@pytest.mark.parametrize("facade", FACADES)
def test_an_operand_of_the_wrong_type_is_a_type_error(facade):
    assert isinstance(failure_of(facade, "x + other", other=np.ones((2, 2))), TypeError)


@pytest.mark.parametrize(
    ("facade", "line", "names"),
    [
        ("ruby_style", "x.mm(double)", ["float32", "float64"]),
        ("functional", "F.matmul(x, double)", ["Float", "Double"]),
        ("indexer", "x.MustMm(double)", ["Float", "Double"]),
        ("functional", "F.indexSelect(0, x[0], x)", ["Int64", "Int32", "Float"]),
        ("functional", "F.nllLoss(x[0], x)", ["Int64", "UInt8", "Float"]),
        ("nd4j_style", "x.castTo(nd4j.DataType.INT32).addi(x)", ["INT32", "FLOAT"]),
        ("lua_style", "x.cmul(double)", ["FloatTensor", "DoubleTensor"]),
        ("indexer", "x.MustIndexSelect(0, x[0])", ["Int64", "Float"]),
    ],
)
def test_dtypes_go_by_the_dialects_names(facade, line, names):
    message = str(failure_of(facade, line))
    assert all(name in message for name in names), message
    assert facade == "ruby_style" or not any(name in message for name in ("float32", "float64", "int64"))
