import copy
import pickle

import numpy as np
import pytest
from hostile import Hostile, tensor
from tensorglot.core import TensorError, dtypes, ops
from tensorglot.core.autograd.graph import requires_grad, set_requires_grad
from tensorglot.core.errors import BoundsError, StorageError
from tensorglot.core.tensor import (
    Tensor,
    dtype_of,
    offset_of,
    resize,
    set_storage,
    shares_storage,
    storage_of,
)

FLOAT = dtypes.float32


def test_the_base_class_has_no_public_names():
    assert [name for name in dir(Tensor) if not name.startswith("_")] == []


def test_growth_through_one_view_shows_in_all_but_not_in_exports():
    x = tensor([1.0, 2.0, 3.0])
    tail, exported = ops.narrow(x, 0, 1, 2), np.asarray(x)
    resize(tail, (2, 3))
    ops.fill(tail, 7)
    assert (ops.to_list(x), offset_of(tail), len(storage_of(x).buffer)) == ([1, 7, 7], 1, 7)
    assert exported.tolist() == [1, 2, 3]


def test_a_tensor_whose_storage_shrank_raises_until_it_grows_again():
    x = tensor([1.0, 2.0, 3.0])
    storage_of(x).resize(2)
    with pytest.raises(BoundsError, match="storage"):
        ops.sum(x)
    storage_of(x).resize(3)
    assert ops.to_list(x) == [1, 2, 0]


def test_set_points_a_tensor_at_another_storage():
    source, x = tensor(np.arange(6, dtype=np.float32)), tensor([0.0])
    set_storage(x, storage_of(source), 1, (2, 2), (1, 2))
    assert ops.to_list(x) == [[1, 3], [2, 4]]


def test_borrowed_memory_is_shared_cannot_grow_and_may_be_read_only():
    array = np.arange(6.0).reshape(2, 3)
    x = ops.borrow(Hostile, array.T[1:])
    ops.fill(x, 9)
    assert array.tolist() == [[0, 9, 9], [3, 9, 9]]
    with pytest.raises(StorageError, match="cannot grow"):
        resize(x, (50,))
    array.flags.writeable = False
    with pytest.raises(StorageError, match="read-only"):
        ops.fill(ops.select(ops.borrow(Hostile, array), 0, 0), 0)
    with pytest.raises(StorageError, match="reversed"):
        ops.borrow(Hostile, array[::-1])


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x, 5))])
@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
def test_copies_keep_sharing_among_themselves(duplicate, dtype):
    x = tensor([[1.0, 2.0], [3.0, 4.0]], dtypes.named(dtype))
    whole, column = duplicate([set_requires_grad(x, True), ops.select(ops.detach(x), 1, 1)])
    assert shares_storage(whole, column) and not shares_storage(whole, x)
    assert (type(whole), requires_grad(whole), ops.to_list(column)) == (Hostile, True, [2, 4])


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("uint8", "int8", "int16"),
        ("int64", "float16", "float16"),
        ("float16", "bfloat16", "float32"),
        ("bool", "bfloat16", "bfloat16"),
        ("float64", "complex64", "complex128"),
    ],
)
def test_promotion(a, b, expected):
    assert dtype_of(ops.add(tensor([1], dtypes.named(a)), tensor([1], dtypes.named(b)))).name == expected


def test_numbers_and_0d_tensors_promote_only_across_categories():
    assert dtype_of(ops.add(tensor([1.0]), tensor(np.float64(1)))) == FLOAT
    assert dtype_of(ops.add(tensor([1], dtypes.int8), 1)) == dtypes.int8
    assert dtype_of(ops.add(tensor([1], dtypes.int8), 1.5)) == FLOAT


def huge():
    return ops.expand(tensor([1.0]), (10**6, 10**7))


REFUSED = {
    "index": lambda x: ops.index(x, (0, 3)),
    "enormous index": lambda x: ops.index(x, 10**30),
    "index tensor": lambda x: ops.index(x, tensor([-3])),
    "too many indices": lambda x: ops.index(x, (0, 0, 0)),
    "float index": lambda x: ops.index(x, 1.0),
    "negative step": lambda x: ops.index(x, slice(None, None, -1)),
    "mask shape": lambda x: ops.index(x, tensor([True])),
    "gather": lambda x: ops.gather(x, 1, tensor(np.full((2, 20_000), 3))),
    "scatter": lambda x: ops.scatter(x, 0, tensor([[-1]]), 1),
    "dimension": lambda x: ops.sum(x, 2),
    "repeated dimension": lambda x: ops.sum(x, (0, -2)),
    "narrow": lambda x: ops.narrow(x, 1, 2, 2),
    "view": lambda x: ops.view(x, (4, -1)),
    "view of a transpose": lambda x: ops.view(ops.t(x), (6,)),
    "broadcast": lambda x: ops.add(x, ops.t(x)),
    "matmul": lambda x: ops.mm(x, x),
    "outside the storage": lambda x: ops.as_strided(x, (4, 4), (4, 1)),
    "negative size": lambda x: ops.zeros(Hostile, (-1,), FLOAT),
    "rank": lambda x: ops.zeros(Hostile, (1,) * 65, FLOAT),
    "allocation": lambda x: ops.zeros(Hostile, (10**6, 10**7), FLOAT),
    "overflowing allocation": lambda x: ops.empty(Hostile, (2**62, 2**62), FLOAT),
    "huge result": lambda x: ops.exp(huge()),
    "huge sum": lambda x: ops.sum(huge()),
    "huge list": lambda x: ops.to_list(huge()),
    "huge growth": lambda x: resize(x, (10**13,)),
    "huge range": lambda x: ops.arange(Hostile, 0, 1e300, 1, FLOAT),
    "write to an expansion": lambda x: ops.in_place(ops.add, ops.expand(x, (2, 2, 3)), 1),
    "float into int": lambda x: ops.in_place(ops.div, tensor([1]), 2),
    "division by zero": lambda x: ops.remainder(tensor([1]), 0),
    "not a tensor": lambda x: ops.add(x, "1"),
    "ragged": lambda x: tensor([[1], [2, 3]]),
}


@pytest.mark.parametrize("name", REFUSED)
def test_bad_input_is_a_tensor_error_and_changes_nothing(name):
    x = tensor([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]])
    with pytest.raises(TensorError):
        REFUSED[name](x)
    assert ops.to_list(x) == [[1, 2, 3], [4, 5, 6]]
