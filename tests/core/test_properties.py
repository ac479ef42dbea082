"""Random chains of views and ops, against NumPy."""

import numpy as np
import pytest
from hostile import tensor
from tensorglot.core import TensorError, ops
from tensorglot.core.tensor import storage_of

BINARY = {ops.add: np.add, ops.sub: np.subtract, ops.mul: np.multiply, ops.maximum: np.maximum}


def random_view(rng, x, array):
    dim = int(rng.integers(array.ndim))
    size = array.shape[dim]
    match rng.integers(5):
        case 0:
            order = rng.permutation(array.ndim).tolist()
            return ops.permute(x, order), array.transpose(order)
        case 1:
            key = (
                *[slice(None)] * dim,
                slice(int(rng.integers(size // 4 + 1)), None, int(rng.integers(1, 3))),
            )
            return ops.index(x, key), array[key]
        case 2 if array.ndim > 2:
            key = (*[slice(None)] * dim, int(rng.integers(-size, size)))
            return ops.index(x, key), array[key]
        case 3:
            return ops.unsqueeze(x, dim), np.expand_dims(array, dim)
    return ops.transpose(x, dim, -1), array.swapaxes(dim, -1)


def random_operand(rng, shape):
    """Small whole numbers, so that every order of summing is exact, in a layout that broadcasts."""
    sizes = [size if rng.random() < 0.7 else 1 for size in shape[rng.integers(2) :]]
    order = rng.permutation(len(sizes))
    stored = rng.integers(-3, 4, [sizes[dim] for dim in order]).astype(rng.choice(["float32", "int8"]))
    back = np.argsort(order).tolist()
    return ops.permute(tensor(stored), back), stored.transpose(back)


@pytest.mark.parametrize("seed", range(150))
def test_views_then_ops(seed):
    rng = np.random.default_rng(seed)
    shape = rng.permutation([(3, 4, 5), (67, 70, 33), (2, 3, 20_011), (5, 260, 131)][seed % 4])
    root_array = rng.integers(-9, 10, shape).astype(np.float32)
    root = x = tensor(root_array)
    array = root_array
    for _ in range(3):
        for _ in range(rng.integers(3)):
            x, array = random_view(rng, x, array)
        op, reference = list(BINARY.items())[rng.integers(len(BINARY))]
        other, other_array = random_operand(rng, array.shape)
        np.testing.assert_array_equal(np.asarray(op(x, other)), reference(array, other_array))
        ops.in_place(op, x, other)
        reference(array, other_array, out=array)
        np.testing.assert_array_equal(np.asarray(root), root_array)
        dims = tuple(rng.permutation(array.ndim)[: rng.integers(1, array.ndim + 1)].tolist())
        np.testing.assert_array_equal(
            np.asarray(ops.sum(x, dims)), array.sum(dims, np.float64).astype(np.float32)
        )
        np.testing.assert_array_equal(np.asarray(ops.amax(x, dims)), array.max(dims))
        np.testing.assert_array_equal(np.asarray(ops.argmin(x, dims[0])), array.argmin(dims[0]))
        np.testing.assert_array_equal(np.asarray(ops.reshape(x, (-1,))), array.reshape(-1))


@pytest.mark.parametrize("size", [9, 40_001])
def test_a_write_that_overlaps_its_operand_reads_the_old_values(size):
    array = np.arange(size, dtype=np.float32)
    x = tensor(array)
    ops.in_place(ops.add, ops.narrow(x, 0, 1, size - 1), ops.narrow(x, 0, 0, size - 1))
    array[1:] += array[:-1]
    ops.assign(x, slice(2, None), ops.narrow(x, 0, 0, size - 2))
    array[2:] = array[:-2]
    np.testing.assert_array_equal(np.asarray(x), array)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_often_repeated_writes_among_views_of_one_storage(dtype):
    rng = np.random.default_rng(0)
    for _ in range(1500):  # far past the count at which small ops move to their kernel
        array = rng.standard_normal(16).astype(dtype)
        root, own = tensor(array), array[:4].copy()
        starts, steps = rng.integers(0, 9, 3).tolist(), rng.choice([1, 1, 1, 2], 3).tolist()
        keys = [slice(start, start + 4 * step, step) for start, step in zip(starts, steps)]
        choices = [*[(ops.index(root, key), array[key]) for key in keys], (tensor(own), own), (0.5, 0.5)]
        (out, expected), (a, first), (b, second) = (choices[rng.integers(n)] for n in (4, 4, 5))
        version = storage_of(root).version
        assert ops.sub(a, b, out=out) is out
        expected[...] = first - second
        np.testing.assert_array_equal(np.asarray(out), expected)
        np.testing.assert_array_equal(np.asarray(root), array)
        assert (storage_of(root).version > version) == (expected is not own)
    with pytest.raises(TensorError, match="share one memory location"):
        ops.in_place(ops.sub, ops.expand(tensor(own[:1]), (4,)), 0.5)
