"""The distributions beyond uniform and normal, against SciPy's, and what they refuse."""

import os
import threading
import warnings

import numpy as np
import pytest
import scipy.stats
from hostile import Hostile, tensor
from tensorglot.core import dtypes
from tensorglot.core.errors import ArgumentError, DTypeError, ShapeError
from tensorglot.core.nn import initialisers
from tensorglot.core.random import distributions, pytorch
from tensorglot.core.random.twister import Twister

COUNT = 4000
FLOATS = (Hostile, (COUNT,), dtypes.float64)
WEIGHTS = np.array([1.0, 0, 2, 5])
CATEGORIES = scipy.stats.rv_discrete(values=(range(4), WEIGHTS / 8))


def filled(value):
    return tensor(np.full(COUNT, value, np.float64))


DRAWS = {
    "bernoulli": (distributions.bernoulli, (filled(0.3),), scipy.stats.bernoulli(0.3)),
    "coin_flips": (distributions.coin_flips, (*FLOATS, 0.8), scipy.stats.bernoulli(0.8)),
    "exponential": (distributions.exponential, (*FLOATS, 4), scipy.stats.expon(scale=0.25)),
    "cauchy": (distributions.cauchy, (*FLOATS, 1, 2), scipy.stats.cauchy(1, 2)),
    "geometric": (distributions.geometric, (*FLOATS, 0.2), scipy.stats.geom(0.2)),
    "log_normal": (distributions.log_normal, (*FLOATS, 1, 0.5), scipy.stats.lognorm(0.5, scale=np.e)),
    "normal-means": (distributions.normal, (filled(3), 2), scipy.stats.norm(3, 2)),
    "normal-spreads": (distributions.normal, (3, filled(2)), scipy.stats.norm(3, 2)),
    "poisson": (distributions.poisson, (filled(30),), scipy.stats.poisson(30)),
    "binomial": (distributions.binomial, (filled(20), filled(0.3)), scipy.stats.binom(20, 0.3)),
    "multinomial": (distributions.multinomial, (tensor(WEIGHTS), COUNT, True), CATEGORIES),
    "multinomial-rows": (distributions.multinomial, (tensor(np.tile(WEIGHTS, (COUNT, 1))), 1), CATEGORIES),
}


@pytest.mark.parametrize(("draw", "arguments", "expected"), DRAWS.values(), ids=DRAWS)
def test_draws_follow_their_distribution_and_their_seed(draw, arguments, expected):
    result = draw(*arguments, generator=Twister(1))
    assert type(result) is Hostile
    values = np.sort(np.asarray(result), None)
    below = np.searchsorted(values, values, side="right") / COUNT
    assert abs(below - expected.cdf(values)).max() < 2 / COUNT**0.5
    np.testing.assert_array_equal(result, draw(*arguments, generator=Twister(1)))
    assert not np.array_equal(result, draw(*arguments, generator=Twister(2)))


def test_without_replacement_each_category_comes_once_and_impossible_ones_last():
    picked = np.asarray(distributions.multinomial(tensor(np.tile(WEIGHTS, (50, 1))), 4))
    assert (np.sort(picked) == range(4)).all()
    assert (picked[:, -1] == 1).all()


def test_weights_whose_sum_overflows_are_drawn_fairly():
    picked = distributions.multinomial(tensor(np.full(2, 1e308)), COUNT, True, Twister(0))
    assert np.mean(np.asarray(picked)) == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize(
    ("error", "draw", "arguments"),
    [
        (ArgumentError, distributions.bernoulli, (tensor([1.5]),)),
        (ArgumentError, distributions.bernoulli, (tensor([np.nan]),)),
        (DTypeError, distributions.bernoulli, (tensor([1]),)),
        (ArgumentError, distributions.coin_flips, (*FLOATS, -0.1)),
        (ArgumentError, distributions.exponential, (*FLOATS, 0)),
        (DTypeError, distributions.exponential, (Hostile, (2,), dtypes.int64)),
        (ArgumentError, distributions.cauchy, (*FLOATS, 0, -1)),
        (ArgumentError, distributions.geometric, (*FLOATS, 1)),
        (ArgumentError, distributions.log_normal, (*FLOATS, 0, 0)),
        (ArgumentError, distributions.normal, (0, tensor([-1.0]))),
        (ShapeError, distributions.normal, (tensor([0.0, 0]), tensor([1.0, 1, 1]))),
        (ArgumentError, distributions.poisson, (tensor([np.inf]),)),
        (ArgumentError, distributions.multinomial, (tensor(WEIGHTS), 5)),
        (ArgumentError, distributions.multinomial, (tensor([0.0, 0]), 1)),
        (ArgumentError, distributions.multinomial, (tensor([np.inf, 1]), 1)),
        (ShapeError, distributions.multinomial, (tensor(1.0), 1)),
    ],
)
def test_a_refused_draw_leaves_the_stream_where_it_was(error, draw, arguments):
    generator = Twister(0)
    with pytest.raises(error):
        draw(*arguments, generator=generator)
    np.testing.assert_array_equal(generator.words(4), Twister(0).words(4))


@pytest.mark.parametrize("dtype", [dtypes.float16, dtypes.float32, dtypes.float64], ids=str)
def test_huge_parameters_overflow_quietly_or_are_refused(dtype):
    with warnings.catch_warnings(action="error"):
        assert np.asarray(pytorch.normal(Hostile, (3,), dtype, 1.7e308, 1.7e308, Twister(0))).max() == np.inf
        with pytest.raises(ArgumentError, match="uniformly"):
            pytorch.uniform(Hostile, (3,), dtype, -1e308, 1e308)
    assert initialisers.gain_for("leaky_relu", 1e300) == pytest.approx(0)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_child_does_not_inherit_a_held_lock():
    generator = Twister(0)
    holder = threading.Thread(target=generator.lock.acquire)
    holder.start(), holder.join()
    if not (child := os.fork()):
        os._exit(not generator.lock.acquire(blocking=False))
    assert os.waitpid(child, 0)[1] == 0
