"""Attention in blocks: its memory, its masks at a block's edges, and what it leaves to other ops."""

import tracemalloc

import numpy as np
import pytest
from hostile import tensor
from scipy import special
from tensorglot.core import ops
from tensorglot.core.autograd.engine import grad
from tensorglot.core.autograd.graph import set_requires_grad
from tensorglot.core.errors import TensorError
from tensorglot.core.nn.attention import scaled_dot_product_attention as attend


def drawn(*shapes):
    rng = np.random.default_rng(0)
    return [rng.standard_normal(shape) for shape in shapes]


def leaves(*arrays):
    return [set_requires_grad(tensor(each), True) for each in arrays]


def test_neither_pass_holds_the_score_matrix():
    def both_passes(length):
        (x,) = leaves(np.ones((length, 8)))
        grad([ops.sum(attend(x, x, x, is_causal=True))], [x])

    both_passes(3000)  # the compiler's memory does not count
    tracemalloc.start()
    try:
        both_passes(4000)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert 4000 * 8 * 8 < peak < 4000 * 4000


@pytest.mark.parametrize("queries", [2, 70])
def test_queries_that_see_no_key_or_only_late_ones(queries):
    query, key, value = drawn((queries, 5), (300, 5), (300, 3))
    allowed = np.arange(300) >= np.linspace(300, 200, queries)[:, None]
    inputs = leaves(query, key, value)
    result = attend(*inputs, tensor(allowed))
    weights = special.softmax(np.where(allowed, query @ key.T / 5**0.5, -np.inf)[1:], -1)
    np.testing.assert_allclose(ops.detach(result), [np.zeros(3), *weights @ value], atol=1e-14)
    to_query, _, to_value = map(np.asarray, grad([ops.sum(result)], inputs))
    assert not to_query[0].any()
    np.testing.assert_allclose(to_value[:, 0], weights.sum(0), atol=1e-14)


def test_a_mask_that_swamps_every_score_leaves_even_weights():
    inputs = leaves(*drawn((3, 4), (5, 4), (5, 2)))
    result = attend(*inputs, tensor(np.full(5, np.finfo(float).min)))
    np.testing.assert_allclose(grad([ops.sum(result)], inputs[2:])[0], np.full((5, 2), 3 / 5))


def test_the_result_may_be_overwritten_and_the_mask_learnt():
    *inputs, mask = leaves(*drawn((3, 4), (5, 4), (5, 2), (3, 5)))
    *wanted, to_mask = grad([ops.sum(ops.mul(attend(*inputs, mask), 2))], [*inputs, mask])
    doubled = ops.in_place(ops.mul, attend(*inputs, ops.detach(mask)), 2)
    for found, each in zip(grad([ops.sum(doubled)], inputs), wanted):
        np.testing.assert_allclose(found, each)
    assert np.asarray(to_mask).all()


@pytest.mark.parametrize(
    "shapes",
    [
        [(3, 4), (5, 3), (5, 2)],
        [(3, 4), (5, 4), (6, 2)],
        [(2, 3, 4), (3, 5, 4), (3, 5, 2)],
        [(3, 4), (5, 4), (5, 2), (3, 4)],
        [(3, 4), (5, 4), (5, 2), (2, 3, 5)],
    ],
)
def test_shapes_that_do_not_fit_are_refused(shapes):
    with pytest.raises(TensorError, match="shape"):
        attend(*map(tensor, drawn(*shapes)))


def test_with_no_keys_the_result_is_zero():
    np.testing.assert_array_equal(attend(*map(tensor, drawn((3, 4), (0, 4), (0, 2)))), np.zeros((3, 2)))
