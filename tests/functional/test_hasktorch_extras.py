"""Distributions, lenses, elementwise formulas and raw files."""

import io

import numpy as np
import pytest
from tensorglot.frontends import functional as F

D = F.Distributions


def assert_close(t, wanted):
    assert np.shape(t) == np.shape(wanted)
    np.testing.assert_allclose(np.asarray(t), wanted, rtol=1e-5)


def test_bernoulli():
    p = np.array([0.8, 0.25])
    for d in (D.Bernoulli.fromProbs(F.asTensor(p)), D.Bernoulli.fromLogits(F.asTensor(np.log(p / (1 - p))))):
        assert_close(D.logProb(d, F.asTensor([1, 0])), np.log([0.8, 0.75]))
        assert_close(D.entropy(d), -p * np.log(p) - (1 - p) * np.log(1 - p))
        assert_close(D.stddev(d), np.sqrt(p * (1 - p)))
    F.manual_seed_L(0)
    draws = D.sample(d, [2000, 2])
    assert F.all(D.support(d)(draws))
    np.testing.assert_allclose(np.mean(np.asarray(draws), 0), p, atol=0.04)


def test_categorical():
    p = np.array([[0.5, 0.25, 0.25], [0.1, 0.2, 0.7]])
    for d in (D.Categorical.fromProbs(F.asTensor(p)), D.Categorical.fromLogits(F.asTensor(np.log(p) + 3))):
        for positions in ([0, 2], [[0], [2]]):
            assert_close(D.logProb(d, F.asTensor(positions)), np.log([0.5, 0.7]))
        assert_close(D.perplexity(d), np.exp(-(p * np.log(p)).sum(1)))
    assert F.asValue(D.enumerateSupport(d, True)) == [[0, 0], [1, 1], [2, 2]]
    assert D.batchShape(D.expand(d, [4, 2])) == [4, 2]
    assert_close(D.entropy(D.Categorical.fromLogits(F.asTensor([0, 0, -np.inf]))), np.log(2))
    F.manual_seed_L(0)
    draws = D.sample(d, [2000])
    assert F.all(D.support(d)(draws)) and F.shape(D.logProb(d, draws)) == [2000, 2]
    np.testing.assert_allclose(np.mean(np.asarray(draws) == 2, 0), p[:, 2], atol=0.04)


def test_constraints():
    t, C = F.asTensor([-1, 0, 0.5, 1, np.nan]), D.Constraints
    assert F.asValue(C.halfOpenInterval(0, 1, t)) == [0, 1, 1, 0, 0]
    assert F.asValue(C.unitInterval(t)) == [0, 1, 1, 1, 0]
    assert F.asValue(C.boolean(t)) == [0, 1, 0, 1, 0]
    assert F.asValue(C.simplex(F.asTensor([[0.5, 0.5], [2, -1], [0.5, 0.25]]))) == [1, 0, 0]


def test_a_traversal_reaches_the_tensors_of_parameters_which_still_train():
    whole = F.sample(F.LinearSpec(2, 1)), {"names": ["a", "b"], "count": 1, "flag": True}
    layer, _ = F.over(F.types(F.Tensor), lambda t: F.toType(F.Double, t), whole)
    stepped, _ = F.runStep(layer, F.GD, F.sumAll(F.linear(layer, F.ones([2], F.double_opts))), 1)
    assert stepped.weight.toDependent == layer.weight.toDependent - 1
    assert F.flattenValues(F.types(int), whole) == [1]
    assert F.replaceValues(F.types(str), whole, ["c", "d"])[1]["names"] == ["c", "d"]
    with pytest.raises(F.RunFailure, match="2 parts, but 1"):
        F.replaceValues(F.types(str), whole, ["c"])


def test_a_lens_reads_and_replaces_part_of_a_tensor():
    t = F.arange(0, 4, 1)
    assert F.flattenValues(F.lslice[-1], t) == [F.asTensor(3.0)]
    assert F.asValue(F.over(F.lslice[1::2], F.negate, t)) == [0, -1, 2, -3]
    assert F.asValue(t) == [0, 1, 2, 3]


def test_a_formula_gives_the_same_on_numbers_and_on_tensors():
    def formula(x):
        return F.whereE(F.ltE(0, x), F.minE(1, x), F.maxE(x, -1) * 2) + F.eqE(x, 0)

    numbers = [-3, -0.5, 0, 0.5, 2]
    assert F.asValue(F.emap(formula, F.asTensor(numbers))) == [*map(formula, numbers)] == [-2, -1, 1, 0.5, 1]


def test_raw_files_are_read_a_tensor_at_a_time():
    file, t = io.BytesIO(), F.asTensor([[1, 2], [3, 4]], F.Int16)
    F.saveBinary(file, F.transpose2D(t))
    F.saveBinary(file, F.asTensor(0.5, F.BFloat16))
    assert np.frombuffer(file.getvalue(), np.int16, 4).tolist() == [1, 3, 2, 4]
    file.seek(0)
    assert F.loadBinary(file, t) == F.transpose2D(t)
    assert F.toDouble(F.loadBinary(file, F.zeros([], F.withDType(F.BFloat16, F.defaultOpts)))) == 0.5
    with pytest.raises(F.RunFailure, match="ends after 0 of 8 bytes"):
        F.loadBinary(file, t)
