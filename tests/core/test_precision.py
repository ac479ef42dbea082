"""An op rounds only its result: in 16-bit floats, and at the edges of float32's range."""

import array
import math

import numpy as np
import pytest
from hostile import tensor
from tensorglot.core import dtypes, ops
from tensorglot.core.autograd.engine import grad
from tensorglot.core.autograd.graph import set_requires_grad
from tensorglot.core.errors import ArgumentError, DTypeError
from tensorglot.core.nn import activations, attention, distances, losses, normalisation
from tensorglot.core.optim import rules
from tensorglot.core.tensor import dtype_of

halves = pytest.mark.parametrize("half", [dtypes.float16, dtypes.named("bfloat16")], ids=str)


def doubles(x):
    return np.asarray(x).astype(np.float64)


def full(shape, value, dtype):
    return tensor(np.full(shape, value, dtype))


@pytest.mark.parametrize(
    ("dtype", "value"),
    [("float16", 1000), ("float16", 2**-13), *[("float32", each) for each in (1e20, 1e-25, 2e38, 1e-39)]],
)
def test_spreads_and_norms_are_right_wherever_the_dtype_can_hold_them(dtype, value):
    x = set_requires_grad(tensor(np.array([0, value], dtype)), True)
    for op, share, slopes in [
        (ops.std, 0.5**0.5, [-(0.5**0.5), 0.5**0.5]),
        (ops.norm, 1, [0, 1]),
        (lambda x: ops.norm(x, 3), 1, [0, 1]),
    ]:
        assert ops.item(op(x)) == pytest.approx(value * share, rel=2e-3, abs=0)
        np.testing.assert_allclose(doubles(grad([op(x)], [x])[0]), slopes, rtol=2e-3)


def by_columns(x):
    return normalisation.batch_norm(x, None, None, training=True, eps=0)


@pytest.mark.parametrize(
    "op",
    [
        ops.corrcoef,
        by_columns,
        lambda x: distances.normalize(x, eps=0),
        lambda x: distances.cosine_similarity(x, ops.flip(x, 1), eps=0),
        lambda x: normalisation.layer_norm(x, 4, eps=0),
        lambda x: normalisation.rms_norm(x, 4, eps=0),
        lambda x: normalisation.group_norm(x, 1, eps=0),
    ],
    ids=["corrcoef", "batch_norm", "normalize", "cosine", "layer_norm", "rms_norm", "group_norm"],
)
@pytest.mark.parametrize("scale", [2.0**66, 2.0**100, 2.0**-83])
def test_an_op_that_ignores_scale_does_so_at_any_scale(op, scale):
    values = np.random.default_rng(0).standard_normal((3, 4), np.float32)

    def outcome(scale):
        x = set_requires_grad(tensor(values * scale), True)
        y = op(x)
        return doubles(y), doubles(grad([ops.sum(ops.exp(y))], [x])[0]) * scale

    for got, expected in zip(outcome(scale), outcome(1)):
        np.testing.assert_allclose(got, expected, atol=1e-4)


@pytest.mark.parametrize(
    ("op", "left", "right"),
    [
        (ops.addmm, (1, 1024), (1024, 1)),
        (ops.addmv, (1, 1024), (1024,)),
        (ops.baddbmm, (1, 1, 1024), (1, 1024, 1)),
        (ops.addbmm, (2, 1, 512), (2, 512, 1)),
    ],
)
def test_a_product_is_scaled_before_it_is_rounded(op, left, right):
    a, b = full(left, 16, np.float16), full(right, 16, np.float16)
    assert ops.item(op(full(1, 0, np.float16), a, b, 1, 1 / 32)) == 8192


@pytest.mark.parametrize("mask", [None, np.float16, np.float32, np.bool_])
def test_attention_scores_do_not_overflow(mask):
    x = full((1, 4, 64), 100, np.float16)
    result = attention.scaled_dot_product_attention(x, x, x, mask and full((4, 4), 1, mask))
    assert dtype_of(result) == np.float16 and (doubles(result) == 100).all()


def test_a_mean_loss_outlives_its_terms_and_their_sum():
    errors = tensor(np.array([512, 0, 0, 0, 0, 0, 0, 0], np.float16))
    assert ops.item(losses.mse_loss(errors, ops.zeros_like(errors))) == 32768
    scores, labels = full((2**17, 2), -1, np.float16), full(2**17, 0, np.int64)
    assert ops.item(losses.nll_loss(scores, labels)) == 1


@halves
def test_repeated_additions_do_not_stall(half):
    ones, first, zero = full(4096, 1, half), full(4096, 0, np.int64), full(1, 0, half)
    assert doubles(ops.index_add(zero, 0, first, ones)) == 4096
    assert doubles(ops.scatter_add(zero, 0, first, ones)) == 4096
    assert doubles(ops.assign(ops.clone(zero), (first,), ones, accumulate=True)) == 4096
    x = set_requires_grad(zero, True)
    for uses in (ops.cat([x] * 4096), ops.index_select(x, 0, first), ops.expand(x, (4096,))):
        assert doubles(grad([uses], [x], [ones])[0]) == 4096


@halves
def test_the_gradients_of_slices_all_arrive(half):
    x = set_requires_grad(full(3, 1, half), True)
    [found] = grad([ops.sum(ops.stack(ops.unbind(x)))], [x])
    assert dtype_of(found) == half and doubles(found).tolist() == [1, 1, 1]


def test_a_gradient_formula_does_not_overflow():
    x = set_requires_grad(full((), 300, np.float16), True)
    [slope] = grad([ops.atan(x)], [x], [full((), 1000, np.float16)])
    assert ops.item(slope) == pytest.approx(1000 / 90001, rel=1e-3)


@pytest.mark.parametrize(
    "rule",
    [
        rules.SGD(0.1, momentum=0.9, weight_decay=0.1, nesterov=True),
        *[getattr(rules, name)(0.1) for name in ("Adam", "AdamW", "Adamax", "Adagrad", "RMSprop", "ASGD")],
    ],
    ids=lambda rule: type(rule).__name__,
)
def test_an_optimiser_step_rounds_once(rule):
    x, gradient = np.array([[1, 2, 3], [1e-4, 300, -1]], np.float16)
    narrow, state = rule.updated(tensor(x), tensor(gradient), {})
    wide, wide_state = rule.updated(tensor(x.astype(np.float32)), tensor(gradient.astype(np.float32)), {})
    assert state.keys() == wide_state.keys()
    for got, expected in zip((narrow, *state.values()), (wide, *wide_state.values())):
        if not isinstance(got, int | float):
            np.testing.assert_array_equal(got, ops.cast(expected, dtypes.float16), strict=True)


def test_gradients_are_clipped_though_their_norm_overflows():
    gradient = full(4, 60000, np.float16)
    rules.clip_norm([gradient], 2)
    assert doubles(gradient).tolist() == [1] * 4


def test_widening_hides_no_mismatch_of_dtypes():
    half = full((2, 2), 1, np.float16)
    for other in (np.float32, np.int64):
        with pytest.raises(DTypeError, match="float16"):
            ops.addmm(half, half, full((2, 2), 1, other))


@pytest.mark.parametrize(
    "call",
    [
        lambda x: activations.hardtanh(x, math.nan),
        lambda x: activations.hardtanh(x, 0, math.inf),
        lambda x: activations.hardtanh(x, -1, 1),
        lambda x: activations.threshold(x, 300, 0),
        lambda x: ops.clamp(x, 0, 256),
        lambda x: ops.clamp(x, -1),
        lambda x: ops.pow(x, 256),
        lambda x: ops.where(ops.gt(x, 0), x, 256),
        lambda x: ops.isclose(x, x, 2**70),
        lambda x: ops.from_data(type(x), [1, 256], dtypes.uint8),
        lambda x: ops.from_data(type(x), [1, math.nan], dtypes.int64),
    ],
)
def test_a_number_that_integers_cannot_hold_is_refused(call):
    with pytest.raises(ArgumentError):
        call(tensor(np.arange(3, dtype=np.uint8)))


class Column:
    def __array__(self, dtype=None, copy=None):
        return np.array([0.1])


@pytest.mark.parametrize("data", [Column(), array.array("d", [0.1]), memoryview(np.array([0.1]))])
def test_another_librarys_doubles_stay_doubles(data):
    assert ops.item(ops.from_data(type(tensor(np.zeros(1))), data)) == 0.1
