"""The random ops against their formulas, written out here in NumPy with full 64-bit words."""

import copy
import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy import stats
from tensorglot.core import TensorError
from tensorglot.frontends.nd4j_style import DataType, LegacyRandomOp, Nd4j, RandomGenerator, Status, random

array, scalar = Nd4j.createFromArray, Nd4j.scalar
ROOT, NODE = 119, 5


def draws(count, root=ROOT, node=NODE):
    step = np.arange(count, dtype=np.uint64) + 2
    a = np.uint64(root) | step * np.uint64((node + 24243287) % 2**64)
    b = np.uint64(node) ^ step * (a + 723829)
    mixed = (a ^ b).astype(np.uint32) * np.uint32(0x9E3779BB)
    return ((mixed << 5 | mixed >> 27) * 5 >> 9) / 2**23


def gaussians(count):
    half = math.ceil(count / 2)
    v = 1e-5 + draws(2 * half) * (1 - 1e-5)
    radius, angle = np.sqrt(-2 * np.log(v[:half])), 2 * np.pi * v[half:]
    return np.concatenate([radius * np.cos(angle), radius * np.sin(angle)])[:count]


def run(number, inputs, *arguments, rng=None, **options):
    result = LegacyRandomOp(number).execute(rng or RandomGenerator(ROOT, NODE), inputs, *arguments, **options)
    assert (result.status(), result.size()) == (Status.OK, 1)
    return result.at(0)


def values(*arguments, **options):
    return np.asarray(run(*arguments, **options))


def test_the_generator_gives_its_check_values():
    rng = RandomGenerator(119, 5)
    bits = [3752294361, 3177379693, 1663668732, 4246159037]
    assert [rng.relativeT(i) for i in range(4)] == [(each >> 9) / 2**23 for each in bits] == list(draws(4))
    assert rng.relativeT(0, 2, 4) == 2 + 0.873649001121521 * 2
    rng.rewindH(4)
    assert (rng.rootState(), rng.nodeState()) == (119, 175925260825838)


def test_seeding_rules():
    rng = RandomGenerator()
    assert rng.rootState() > 10**12
    assert rng.nodeState() == 1298567341
    rng.setStates(-7, 2**63)
    assert (rng.rootState(), rng.nodeState()) == (-7, -(2**63))
    rng.setSeed(3)
    twin = copy.copy(rng)
    twin.rewindH(1)
    assert (rng.rootState(), rng.nodeState()) == (-7, 3)
    Nd4j.getRandom().setSeed(0)
    assert (Nd4j.getRandom().rootState(), Nd4j.getRandom().nodeState()) == (0, 0xDEADBEEF)


FORMULAS = {
    random.UniformDistribution: ((-2, 3), lambda x, u: -2 + u * 5),
    random.DropOut: ((0.3,), lambda x, u: np.where(u < 0.3, x, 0)),
    random.DropOutInverted: ((0.3,), lambda x, u: np.where(u < 0.3, x / 0.3, 0)),
    random.GaussianDistribution: ((1, 2), lambda x, u: 1 + 2 * gaussians(len(x))),
    random.BernoulliDistribution: ((0.3,), lambda x, u: u < 0.3),
    random.LogNormalDistribution: ((1, 0.5), lambda x, u: np.exp(1 + 0.5 * gaussians(len(x)))),
    random.AlphaDropOut: ((0.3, 2, 1, -3), lambda x, u: np.where(u < 0.3, 2 * x + 1, -5)),
}


@pytest.mark.parametrize("number", FORMULAS)
@pytest.mark.parametrize(
    ("count", "dtype", "tolerance"),
    [(0, "f4", 0), (1, "f4", 1e-6), (6, "f2", 2e-3), (7, "f8", 1e-12), (100_001, "f4", 1e-6)],
)
def test_each_formula_in_each_form(number, count, dtype, tolerance):
    parameters, formula = FORMULAS[number]
    x = np.linspace(1, 2, count).astype(dtype)
    rng, moved = RandomGenerator(ROOT, NODE), RandomGenerator(ROOT, NODE)
    got = values(number, [array(x)], parameters, rng=rng)
    assert got.dtype == dtype
    np.testing.assert_allclose(got, formula(x.astype(float), draws(count)), tolerance, tolerance)
    moved.rewindH(count)
    assert rng.nodeState() == moved.nodeState()

    inputs = [None, array(x), *map(scalar, parameters)]
    np.testing.assert_array_equal(values(number, inputs, [0.9] * len(parameters)), got)
    np.testing.assert_array_equal(inputs[1], x)
    strided = array(np.stack([x, x], 1)).getColumn(1)
    assert run(number, [strided], parameters, inplace=True) is strided
    np.testing.assert_array_equal(strided, got)


def test_an_integer_input_holds_the_shape_and_large_states_wrap():
    root, node = 2**63 + 12345, 2**64 - 99
    got = values(random.UniformDistribution, [array(2, 3)], [0, 1], rng=RandomGenerator(root, node))
    np.testing.assert_array_equal(got, draws(6, root, node).reshape(2, 3).astype("f4"), strict=True)
    assert LegacyRandomOp(6).clone().calculateOutputShape([array(2, 3)]) == [[2, 3]]
    assert LegacyRandomOp(4).calculateOutputShape([scalar(0), scalar(1), scalar(9)]) == [[9]]


@pytest.mark.parametrize("data_type", [DataType.HALF, DataType.BFLOAT16])
def test_rounding_never_reaches_the_open_end(data_type):
    Nd4j.getRandom().setSeed(1)
    assert 0.99 < Nd4j.rand(data_type, 50_000).maxNumber() < 1


def test_rand_and_randn_are_ops_on_the_global_generator():
    Nd4j.getRandom().setSeed(42)
    rng = RandomGenerator(42, 42 ^ 0xDEADBEEF)
    np.testing.assert_array_equal(Nd4j.rand(2, 3), run(0, [array(2, 3)], [0, 1], rng=rng))
    np.testing.assert_array_equal(Nd4j.randn([5]), run(6, [array(5)], [0, 1], rng=rng))


def test_a_dropout_seed_leaves_the_generator_alone():
    rng = RandomGenerator(ROOT, NODE)
    got = values(random.DropOutInverted, [Nd4j.ones(50)], [0.5], [7], rng=rng)
    np.testing.assert_array_equal(got, 2 * (draws(50, 3019, 7) < 0.5))
    assert rng.nodeState() == NODE


def test_merge_choice_and_linspace():
    u = draws(40)
    for rest, t_args in [([], [0.4]), ([scalar(0.4)], [])]:
        got = values(random.ProbablisticMerge, [Nd4j.zeros(5, 8), Nd4j.ones(5, 8), *rest], t_args)
        np.testing.assert_array_equal(got.ravel(), u < 0.4)
    got = values(random.Choice, [array(1.0, 2.0, 3.0, 4.0), array(0.25, 0, 0.25, 0.125)], i_args=[5, 8])
    np.testing.assert_array_equal(got, np.select([u < 0.25, u < 0.5], [1, 3], 4).reshape(5, 8))
    rng = RandomGenerator(ROOT, NODE)
    assert run(random.Linspace, [scalar(1), scalar(2), scalar(3)], rng=rng).toDoubleVector() == [1, 1.5, 2]
    assert run(random.Linspace, [scalar(1.5), scalar(2), scalar(1)], inplace=True).toDoubleVector() == [1.5]
    assert rng.nodeState() == NODE


def test_binomials_take_one_probability_or_many():
    u, by_trial, by_element = draws(6 * 37).reshape(6, 37), np.linspace(0, 1, 37), np.linspace(0, 1, 6)
    for number in (random.BinomialDistribution, random.BinomialDistributionEx):
        np.testing.assert_array_equal(values(number, [array(6)], [0.3], [37]), (u < 0.3).sum(1))
        assert not values(number, [array(6)], [1], [0]).any()
    np.testing.assert_array_equal(values(8, [array(6), scalar(37), array(by_trial)]), (u < by_trial).sum(1))
    np.testing.assert_array_equal(
        values(9, [array(6), scalar(37), array(by_element)]), (by_element > u.T).sum(0)
    )


def test_the_truncated_normal_has_no_spike_and_always_ends():
    got = values(random.TruncatedNormalDistribution, [array(100_000)], [1, -3])
    assert abs(got - 1).max() <= 6
    assert stats.kstest(got, stats.truncnorm(-2, 2, 1, 3).cdf).statistic < 0.006
    constant = RandomGenerator(-723829, -24243287)
    assert len({constant.relativeT(i) for i in range(9)}) == 1
    assert abs(values(random.TruncatedNormalDistribution, [array(9)], [0, 1], rng=constant)).max() <= 2


def test_threads_never_share_draws():
    shared, alone = RandomGenerator(ROOT, NODE), RandomGenerator(ROOT, NODE)
    with ThreadPoolExecutor(8) as pool:
        got = list(pool.map(lambda _: values(0, [array(9)], [0, 1], rng=shared).tolist(), range(64)))
    assert sorted(got) == sorted(values(0, [array(9)], [0, 1], rng=alone).tolist() for _ in range(64))


@pytest.mark.parametrize("number", [-1, 13])
def test_an_unknown_op_is_a_status(number):
    result = LegacyRandomOp(number).execute(RandomGenerator(), [Nd4j.ones(2)])
    assert (result.status(), result.size()) == (50, 0)
    with pytest.raises(IndexError):
        result.at(0)


X = Nd4j.ones(4)


@pytest.mark.parametrize(
    ("number", "arguments", "message"),
    [
        (0, ([None], [0, 1]), "Uniform: .*one input"),
        (0, ([X], [0, 1, 2]), "Uniform: requires"),
        (0, ([X], [0, 1], [3]), "Uniform: requires"),
        (0, ([X, X, scalar(1)],), "Uniform: from must be scalar"),
        (0, ([X, *[scalar(1)] * 3],), "too many inputs"),
        (0, ([array(True)], [0, 1]), "Uniform: .*BOOL"),
        (0, ([array(2, -1)], [0, 1]), "Uniform: .*negative"),
        (0, ([array(2**20, 2**20)], [0, 1]), "Uniform: not enough memory"),
        (0, ([array(2)], [0, 1], [], True), "Uniform: .*in place"),
        (0, ([np.ones(2)], [0, 1]), "Uniform: .*convert"),
        (0, ([X], ["0", 1]), "Uniform: expected a real number"),
        (1, ([array(2)], [0.5]), "DropOut: .*floating"),
        (1, ([X], [math.nan]), "DropOut: a probability"),
        (2, ([X], [0.5], [1, 2]), "DropOut: .*seed"),
        (3, ([X, Nd4j.ones(1)], [0.5]), "Merge: shapes"),
        (3, ([X], [0.5]), "Merge: requires y"),
        (4, ([scalar(0), scalar(1), scalar(0)],), "Linspace: .*at least 1"),
        (4, ([X, scalar(1), scalar(2)],), "Linspace: start must be scalar"),
        (4, ([scalar(0.0), scalar(1), scalar(2)], [], [], True), "Linspace: .*in place"),
        (5, ([X, array(0.5, 0.5)],), "Choice: .*probabilities"),
        (5, ([X, array(0.5, 0.5, -0.1, 0)],), "Choice: a probability"),
        (5, ([Nd4j.ones(0), Nd4j.ones(0)], [], [2]), "Choice: .*no values"),
        (6, ([Nd4j.ones(2, 2)], [0, 1]), "Gaussian: .*vector"),
        (7, ([X], [1.5]), "Bernoulli: a probability"),
        (8, ([X], [0.5], [-1]), "Binomial: .*negative"),
        (8, ([X], [0.5], [2**60]), "Binomial: .*draws"),
        (8, ([X, scalar(3), X],), "Binomial: .*each trial"),
        (9, ([X, scalar(3), Nd4j.ones(3)],), "Binomial: .*each element"),
        (9, ([X, scalar(2.5), scalar(0.5)],), "Binomial: .*whole number"),
        (10, ([X], [1]), "LogNormal: requires"),
        (11, ([scalar(3)], [0, 1]), "TruncatedNormal: .*vector"),
        (12, ([X], [0.5, 1, 2]), "AlphaDropOut: requires"),
    ],
)
def test_a_broken_rule_is_named_and_draws_nothing(number, arguments, message):
    rng = RandomGenerator(ROOT, NODE)
    with pytest.raises(ValueError, match=message) as caught:
        LegacyRandomOp(number).execute(rng, *arguments)
    assert isinstance(caught.value, TensorError)
    assert rng.nodeState() == NODE
