"""libtorch's optimizers. tests/equivalence compares their trainings with the other dialects'."""

import pytest
from tensorglot.frontends import functional as F

GENERATOR = F.mkPureGenerator(F.Device(F.CPU, 0), 0)


def parameter(*values):
    return F.makeIndependent(F.asTensor(values, F.Double))


def squares(p):
    return F.sumAll(p.toDependent * p.toDependent)


def values(p):
    return F.asValue(p.toDependent)


def test_a_step_changes_the_parameter_once_and_nothing_that_it_came_from():
    start = F.asTensor([4.0], F.Double)
    p, frozen = F.makeIndependent(start), F.makeIndependentWithRequiresGrad(start, False)
    model = (p, p, frozen)
    state = F.initOptimizer(F.SGDOptions(sgdLr=0.25), model)
    for _ in range(2):
        model, state = F.runStep(model, state, squares(p) + squares(frozen), 99)
    assert (values(model[0]), values(frozen), F.asValue(start)) == ([1], [4], [4])


def test_groups_have_their_own_decay_and_rate():
    decayed, kept = parameter(1), parameter(2)
    options = F.AdamwParamGroupOptions(adamwPgLr=0.1, adamwPgWeightDecay=0.5)
    state = F.initAdamwWithGroups(options, [decayed.toDependent], [kept.toDependent])
    assert [F.toDouble(t) for t in F.cppOptimizerGetAllParams(state)] == [2, 1]
    F.cppOptimizerSetGroupLr(state, 0, 0.5)
    F.cppOptimizerSetGrads(state, [F.ones([1]), F.ones([1])])
    F.cppOptimizerStepOnly(state)
    F.cppOptimizerZeroGrad(state)
    F.cppOptimizerStepOnly(state)
    assert values(kept) + values(decayed) == pytest.approx([2 - 0.5, 1 - 0.05 - 0.1])


def stepped(state, count):
    def loss(tensors, generator):
        return F.sumAll(F.cosh(tensors[0])), generator

    return [F.toDouble(F.stepWithGenerator(state, GENERATOR, loss)[0]) for _ in range(count)]


@pytest.mark.parametrize(
    "options", [F.AdamOptions(), F.AdagradOptions(), F.SGDOptions(0.1, 0.9), F.LbfgsOptions(lbfgsMaxIter=1)]
)
def test_a_saved_state_carries_on_where_it_was(options, tmp_path):
    state = F.initOptimizer(options, p := parameter(1, -2))
    F.cppOptimizerSetLr(state, 0.2)
    stepped(state, 2)
    F.saveState(state, tmp_path / "state")
    F.loadState(other := F.initOptimizer(options, parameter(*values(p))), tmp_path / "state")
    assert stepped(other, 3) == stepped(state, 3)
    with pytest.raises(F.RunFailure, match="not the state of such an optimizer"):
        F.loadState(F.initOptimizer(options, parameter(1)), tmp_path / "state")


def test_mistakes_are_refused_and_change_nothing():
    p = parameter(1)
    with pytest.raises(F.RunFailure, match="use stepWithGenerator"):
        F.unsafeStep(p, F.initOptimizer(F.LbfgsOptions(), p), squares(p))
    with pytest.raises(F.RunFailure, match="not computed from the optimizer's parameters"):
        F.unsafeStep(p, F.initOptimizer(F.AdamOptions(), parameter(1)), squares(p))
    with pytest.raises(F.RunFailure, match="learning rate"):
        F.initOptimizer(F.AdamOptions(adamLr=-1), p)
    assert values(p) == [1]


def test_a_pure_state_may_start_from_spare_zeros_of_one_element():
    p, zeros = parameter(1, -2), [F.zeros([1])] * 2
    loose, exact = F.Adam(0.9, 0.999, zeros, zeros, 0), F.mkAdam(0, 0.9, 0.999, [p])
    assert F.runStep(p, loose, squares(p), 0.1)[0] == F.runStep(p, exact, squares(p), 0.1)[0]
    with pytest.raises(F.RunFailure, match="1 parameters, but 2"):
        F.runStep(p, F.Adagrad([F.zeros([2])] * 2), squares(p), 0.1)
