"""Seeded random programs run in all six dialects, step for step.

A dialect that lacks a step, or differs on it on purpose, borrows torch.rb's through `convert`.
"""

import collections
import random

import numpy as np
import pytest
from equivalence import dialects, steps
from equivalence.dialects import FACADES, REFUSED, Torch, assert_close
from equivalence.differences import DIFFERENCES
from equivalence.operands import VALUES
from tensorglot.frontends import convert
from tensorglot.frontends._phrasebook import Phrase

LENGTH = 14
LARGEST = 400


class Speaker:
    """One dialect's copy of a program's tensors."""

    def __init__(self, facade, starts):
        self.facade = facade
        self.leaves = [Torch.tensor(each, requires_grad=True) for each in starts if each.dtype.kind == "f"]
        others = [Torch.tensor(each) for each in starts if each.dtype.kind != "f"]
        self.tensors = [leaf.clone() for leaf in self.leaves] + others

    def say(self, facade, code, places):
        def run():
            operands = [self.tensors[place] for place in places]
            own = [x if dialects.dialect_of(x) == facade else convert(x, FACADES[facade]) for x in operands]
            return dialects.evaluate(code, dict(zip("xy", own)))

        return dialects.attempt(facade, run)

    def follow(self, step, places, operands, wanted):
        """Take a step whose outcome in torch.rb was `wanted`. Returns whether it was in its own words."""
        code = getattr(step, self.facade)
        is_own = bool(code) and not any(
            each.facade == self.facade and each.in_step(step.name, operands, wanted) for each in DIFFERENCES
        )
        got = (
            self.say(self.facade, code, places) if is_own else self.say("ruby_style", step.ruby_style, places)
        )
        assert (got is REFUSED) == (wanted is REFUSED), f"only one of the two refuses: {code}"
        if got is not REFUSED and not step.name.endswith("_"):
            if self.facade == "lua_style" and is_own and (not wanted.ndim or wanted.dtype == bool):
                # A number or a mask of bytes cannot stand in for torch.rb's result in later steps.
                np.testing.assert_array_equal(
                    np.asarray(got) if dialects.is_tensor(got) else got, wanted, code
                )
                got = self.say("ruby_style", step.ruby_style, places)
            self.tensors.append(got)
        return is_own


def run_program(seed, tally):
    rng, values = random.Random(seed), np.random.default_rng(seed)
    shape = [rng.randint(1, 4) for _ in range(rng.randint(1, 3))]
    starts = [
        values.standard_normal(shape),
        values.standard_normal(shape),
        values.standard_normal(shape[-1:]),
        values.standard_normal(shape).astype(np.float32),
        values.integers(-4, 5, shape),
    ]
    leader, *followers = [Speaker(facade, starts) for facade in FACADES]
    program = []
    for _ in range(LENGTH):
        usable = [place for place, x in enumerate(leader.tensors) if x.numel() <= LARGEST and x.dim() < 6]
        first = rng.choice(usable)
        x = leader.tensors[first]
        fitting = [place for place in usable if leader.tensors[place].shape == x.shape]
        step = steps.draw(rng, x.shape)
        places = [first, rng.choice(fitting if rng.random() < 0.7 else usable)][: len(step.operands())]
        operands = [np.asarray(leader.tensors[place]) for place in places]
        result = leader.say("ruby_style", step.ruby_style, places)
        if result is not REFUSED and not step.name.endswith("_"):
            leader.tensors.append(result)
        wanted = result if result is REFUSED else np.asarray(x if step.name.endswith("_") else result)
        program.append(
            f"{step.ruby_style} on tensors {places}, {[f'{x.dtype}{list(x.shape)}' for x in operands]}"
        )
        for follower in followers:
            try:
                if follower.follow(step, places, operands, wanted):
                    tally[follower.facade, step.name, wanted is REFUSED] += 1
                _assert_same_tensors(follower, leader, only_last=not step.name.endswith("_"))
            except Exception as error:
                error.add_note("\n".join([f"seed {seed} in {follower.facade}:", *program]))
                raise
    wanted = dialects.gradients(leader.tensors, leader.leaves)
    tally["gradients", wanted is REFUSED] += 1
    for follower in followers:
        what = "\n".join([f"the gradients of seed {seed} in {follower.facade}:", *program])
        dialects.assert_same_gradients(
            dialects.gradients(follower.tensors, follower.leaves), wanted, what, single=True
        )


def _assert_same_tensors(follower, leader, only_last):
    ours, theirs = ([np.asarray(x) for x in each.tensors] for each in (follower, leader))
    for got, wanted in list(zip(ours, theirs, strict=True))[-1 if only_last else 0 :]:
        assert_close(got, wanted, "")
    assert [np.shares_memory(ours[-1], x) for x in ours] == [np.shares_memory(theirs[-1], x) for x in theirs]


def test_every_dialect_gets_the_same_values_gradients_and_refusals():
    tally = collections.Counter()
    for seed in range(500):
        run_program(seed, tally)

    # Borrowing must not have made the comparison empty.
    for make in steps.STEPS:
        drawn = [steps.phrase_of(make, random.Random(seed), [2, 3]) for seed in range(20)]
        for facade in {facade for each in drawn for facade in each.spellings()} - {"ruby_style"}:
            assert tally[facade, make.__name__, False] >= 5, (facade, make.__name__)
    for facade in FACADES.keys() - {"ruby_style"}:
        assert sum(tally[facade, make.__name__, True] for make in steps.STEPS) >= 100, facade
    assert tally["gradients", False] >= 300 and tally["gradients", True] >= 30


@pytest.mark.parametrize("difference", DIFFERENCES, ids=lambda each: each.example)
def test_each_listed_difference_is_real(difference):
    def outcome(facade, code):
        names = Phrase("", code).operands()
        variables = {name: convert(VALUES[name].copy(), FACADES[facade]) for name in names}
        result = dialects.attempt(facade, lambda: dialects.evaluate(code, variables))
        return repr([np.asarray(each).tolist() for each in (result, *variables.values())])

    assert outcome(difference.facade, difference.example) != outcome("ruby_style", difference.counterpart)
