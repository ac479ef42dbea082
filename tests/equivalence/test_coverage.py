"""Every core op that two or more facades use has a case. What they use is read from their source."""

import collections
import functools

import pytest
from equivalence.core_ops import Watcher, offers
from equivalence.phrases import run
from equivalence.training import SCHEDULES, TRAININGS
from tensorglot.core import ops
from tensorglot.frontends._phrasebook import PHRASES, Phrase
from tensorglot.frontends.lua_style.optim import _steps

# A facade uses these for its own ends, and has no name for them.
INCIDENTAL = {
    ("array_api", "in_place"),  # in `@=`
    ("functional", "equal"),  # to see that a shared parameter has one new value
    ("functional", "set_data"),  # in the step of a CppOptimizer
    ("functional", "permutation"),  # to shuffle a data set
    ("lua_style", "zeros_like"),  # for a layer's buffers
    ("lua_style", "index"),  # for scikit-learn's x[array, ...]
    ("indexer", "index"),  # in the text iterator
    ("lua_style", "argmax"),  # in optim.ConfusionMatrix
    ("lua_style", "softplus"),  # in a criterion; its layer calls the elementwise definition
    ("lua_style", "movedim"),  # in indexAdd and its relatives, along a later dimension
    ("lua_style", "instance_norm"),  # in a layer that only a file can name
}


@pytest.fixture(scope="module")
def shared():
    return {op: facades for op, facades in offers().items() if len(facades) > 1}


def as_case(phrase):
    return {facade: functools.partial(run, phrase, facade) for facade in phrase.spellings()}


def gaps(shared, cases):
    """The ops that no case calls from two facades, and those that some facade uses but no case of it runs."""
    _steps._rule.cache_clear()  # or a rule that an earlier test made would not be seen to run
    watcher, compared, reached = Watcher(shared), set(), collections.defaultdict(set)
    for case in cases:
        callers = collections.Counter()
        for facade, spelling in case.items():
            with watcher.watching() as (called, direct):
                spelling()
            callers.update(direct)
            for op in called:
                reached[op].add(facade)
        compared |= {op for op, count in callers.items() if count > 1}
    return [f"{op.__name__}: no case" for op in shared if op not in compared] + [
        f"{op.__name__}: no case in {facade}"
        for op in shared
        for facade in sorted(shared[op] - reached[op])
        if op in compared and (facade, op.__name__) not in INCIDENTAL
    ]


def test_every_shared_op_has_a_case_in_each_dialect_that_has_it(shared):
    assert len(shared) > 400
    missing = gaps(shared, [*map(as_case, PHRASES), *TRAININGS.values(), *SCHEDULES.values()])
    assert not missing, "add these to frontends/_phrasebook:\n" + "\n".join(missing)


def test_a_missing_case_is_noticed(shared):
    some = {op: shared[op] for op in (ops.tan, ops.sinh)}
    partial = Phrase(
        "tan",
        "x.tan()",
        "torch.tan(x)",
        indexer="x.MustTan()",
        nd4j_style="nd4j.Transforms.tan(x)",
        array_api="xp.tan(x)",
    )
    assert gaps(some, [as_case(partial)]) == ["sinh: no case", "tan: no case in functional"]
