"""Attention's kernels against PyTorch, on shapes that end inside a vector, a strip and a block."""

import numpy as np
import pytest
import torch
from tensorglot.frontends import ruby_style as Torch

TOLERANCES = {"float64": 1e-11, "float32": 2e-5, "float16": 4e-3, "bfloat16": 3e-2}
SIZES = [  # queries, keys, features, the value's features
    (1, 1, 1, 1),
    (1, 300, 64, 64),
    (3, 517, 37, 5),
    (9, 9, 32, 32),
    (33, 70, 7, 41),
    (131, 67, 64, 16),
    (150, 150, 130, 200),
    (10, 12, 900, 3),
]


def heads(rng, batch, count, length, features):
    """Heads that lie side by side, as a projection leaves them."""
    return rng.standard_normal((batch, length, count, features)).swapaxes(1, 2)


def masks(rng, queries, keys):
    allowed = rng.random((2, 1, queries, keys)) < 0.6
    allowed[0, 0, 0] = False
    allowed[1, :, :, : keys - 1] = False
    padding = np.where(rng.random((2, 1, 1, keys)) < 0.3, -np.inf, 0)
    return [allowed, allowed[0, 0].T.copy().T, padding, rng.standard_normal((4, queries, 1))]


def outcome(lib, functions, arrays, dtype, options):
    def made(array):
        order = np.argsort([-abs(step) for step in array.strides], stable=True)
        x = lib.tensor(array.transpose(order).copy()).permute(*np.argsort(order).tolist())
        return x if array.dtype == bool else x.to(dtype=named(dtype)).to(dtype=named(wide))

    wide, named = ("float64", vars(torch).get) if lib is torch else (dtype, str)
    seed, *inputs = map(made, arrays)
    leaves = [x.requires_grad_() for x in inputs[:3]]
    lib.manual_seed(1)
    result = functions.scaled_dot_product_attention(*inputs, **options)
    result.backward(seed)
    return [np.asarray(x.detach().double()) for x in (result, *[leaf.grad for leaf in leaves])]


def check(arrays, dtype="float32", **options):
    query, _, value = arrays[:3]
    shape = (*np.maximum(query.shape[:-2], value.shape[:-2]), query.shape[-2], value.shape[-1])
    arrays = [np.random.default_rng(1).standard_normal(shape), *arrays]
    with torch.nn.attention.sdpa_kernel(torch.nn.attention.SDPBackend.MATH):
        wanted = outcome(torch, torch.nn.functional, arrays, dtype, options)
    for ours, theirs in zip(outcome(Torch, Torch.NN.F, arrays, dtype, options), wanted):
        np.testing.assert_allclose(ours, theirs, 0, TOLERANCES[dtype] * max(1, abs(theirs).max()))


@pytest.mark.parametrize("dtype", TOLERANCES)
@pytest.mark.parametrize(("queries", "keys", "width", "value_width"), SIZES)
def test_results_and_gradients(queries, keys, width, value_width, dtype):
    rng = np.random.default_rng(0)
    inputs = [heads(rng, 2, 4, *size) for size in ((queries, width), (keys, width), (keys, value_width))]
    check(inputs, dtype)
    check(inputs, dtype, is_causal=True, scale=0.1)
    for mask in masks(rng, queries, keys):
        check([*inputs, mask], dtype)


@pytest.mark.parametrize("queries", [2, 45])
def test_shared_heads_other_strides_and_dropout(queries):
    rng = np.random.default_rng(0)
    query, key, value = heads(rng, 2, 6, queries, 12), heads(rng, 2, 6, 77, 12), heads(rng, 2, 6, 77, 9)
    check([query, key[:, :2], value[:, :3]], enable_gqa=True)
    check([query, key[:1], value[:, :1]])
    check([query[:1, :1], key, value], is_causal=True)
    check([np.asfortranarray(each) for each in (query, key, value)])
    check([query, key, value], dropout_p=0.3, is_causal=True)
    check([query, key[:, :2], value[:, :2], masks(rng, queries, 77)[0]], dropout_p=0.5, enable_gqa=True)
