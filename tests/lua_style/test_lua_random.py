"""Torch7's streams at sizes that the recorded cases do not reach, against NumPy's MT19937."""

import copy

import numpy as np
import pytest
from tensorglot.frontends import lua_style as torch

COUNT = 100_001


def unit_draws(seed, count):
    return np.random.RandomState(seed).randint(0, 2**32, count, np.uint32) / 2**32


def seeded(seed):
    generator = torch.Generator()
    torch.manualSeed(generator, seed)
    return generator


def test_uniform():
    drawn = torch.Tensor(COUNT).uniform(seeded(1), -2, 3)
    np.testing.assert_array_equal(drawn, unit_draws(1, COUNT) * 5 - 2)


def test_normal_pairs_carry_over_between_calls():
    turns, shares = unit_draws(2, 2 * COUNT).reshape(-1, 2).T
    pairs = np.sqrt(-2 * np.log(1 - shares)) * np.exp(2j * np.pi * turns)
    generator = seeded(2)
    drawn = torch.cat(torch.randn(generator, COUNT), torch.randn(generator, COUNT))
    np.testing.assert_allclose(drawn, pairs.view(np.float64), rtol=0, atol=1e-13)


@pytest.mark.parametrize("used", [0, 1, 623, 624, 625])
def test_a_saved_state_replays(used):
    generator, other = seeded(3), torch.Generator()
    torch.randn(generator, used)
    state, twin = torch.getRNGState(generator), copy.deepcopy(generator)
    torch.setRNGState(other, state)
    expected = torch.randn(generator, 700)
    assert torch.randn(other, 700).equal(expected) and torch.randn(twin, 700).equal(expected)
    assert torch.initialSeed(other) == 3 and state.size() == [5048]


def test_a_damaged_state_is_refused():
    with pytest.raises(torch.Error, match="invalid RNG state"):
        torch.setRNGState(torch.Generator(), torch.getRNGState().fill(255))


def test_the_seed_that_is_returned_replays():
    generator = torch.Generator()
    assert torch.rand(seeded(torch.seed(generator)), 5).equal(torch.rand(generator, 5))


def test_multinomial_with_replacement_inverts_the_distribution():
    weights = np.arange(1.0, 51).reshape(2, 25)
    levels = unit_draws(4, 2000).reshape(2, -1)
    expected = [np.searchsorted(row.cumsum() / row.sum(), level) + 1 for row, level in zip(weights, levels)]
    drawn = torch.multinomial(seeded(4), torch.Tensor(weights.tolist()), 1000, True)
    np.testing.assert_array_equal(drawn, expected)


def test_multinomial_without_replacement_never_repeats():
    drawn = torch.multinomial(seeded(5), torch.rand(seeded(6), 30, 40), 40)
    assert drawn.sort()[0].totable() == [list(range(1, 41))] * 30


def test_alias_draws_follow_the_weights():
    weights = [0.05, 0.5, 0, 0.15, 0.3]
    torch.manualSeed(7)
    drawn = torch.multinomialAlias(
        torch.LongTensor(COUNT), torch.multinomialAliasSetup(torch.Tensor(weights))
    )
    np.testing.assert_allclose(np.bincount(drawn)[1:] / COUNT, weights, rtol=0.05)
