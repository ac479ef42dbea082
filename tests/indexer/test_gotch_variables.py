"""`VarStore`, `Path` and initialisers."""

import math

import pytest
from tensorglot.frontends import indexer as ts
from tensorglot.frontends.indexer import nn


@pytest.fixture
def vs():
    return nn.NewVarStore(ts.CPU)


def store_of(value, **shapes):
    vs = nn.NewVarStore(ts.CPU)
    for name, shape in shapes.items():
        vs.Root().MustNewVar(name, shape, nn.NewConstInit(value))
    return vs


def contents(vs):
    return {name: x.Vals() for name, x in vs.Variables().items()}


def test_names(vs):
    fc = vs.Root().Sub("net").Sub("fc")
    made = [fc.MustZeros("weight", [1]), vs.Root().MustOnes("b", [1]), fc.MustOnes("weight", [2])]
    assert list(vs.Variables()) == ["net.fc.weight", "b", "net.fc.weight__2"]
    assert all(a is b for a, b in zip(vs.Variables().values(), made))
    assert (vs.Len(), vs.Device(), fc.Paths()) == (3, ts.CPU, ["net", "fc"])
    assert "dot" in str(fc.Zeros("a.b", [1])[1]) and vs.Len() == 3
    with pytest.raises(ts.Error, match="dot"):
        fc.Sub("a.b")


def test_a_suffix_never_overwrites(vs):
    for name in ("w", "w__2", "w"):
        vs.Root().MustZeros(name, [1])
    assert vs.Len() == 3


def test_get_looks_under_the_path_and_then_by_full_name(vs):
    fc = vs.Root().Sub("fc")
    outer, inner, other = vs.Root().MustZeros("w", [1]), fc.MustZeros("w", [1]), vs.Root().MustZeros("b", [1])
    assert fc.MustGet("w") is fc.MustGet("fc.w") is inner
    assert vs.Root().MustGet("w") is outer and fc.MustGet("b") is other
    assert "no variable 'x'" in str(fc.Get("x")[1])


def test_an_entry_makes_its_variable_once(vs):
    first = vs.Root().Entry("w").MustOrOnes([2])
    assert vs.Root().Entry("w").MustOrZeros([2]) is first and contents(vs) == {"w": [1, 1]}


def test_constructors_make_float_variables(vs):
    root, source = vs.Root(), ts.MustOfSlice([1, 2])
    trained = [
        root.MustZeros("a", [2]),
        root.MustOnes("b", [2]),
        root.MustRandn("c", [2], 5, 0),
        root.MustUniform("d", [2], 3, 3),
        root.MustNewVar("e", [2], nn.NewConstInit(0.5)),
        root.MustVarCopy("f", source),
    ]
    fixed = [root.MustZerosNoTrain("g", [2]), root.MustOnesNoTrain("h", [2])]
    source.MustZero_()
    assert [x.Vals()[1] for x in trained + fixed] == [0, 1, 5, 3, 0.5, 2, 0, 1]
    assert {x.DType() for x in trained + fixed} == {ts.Float}
    assert list(map(id, vs.TrainableVariables())) == list(map(id, trained))


def test_add_takes_a_tensor_as_it_is(vs):
    x = ts.MustOfSlice([1.0])
    added = vs.Root().MustAdd("x", x, True)
    assert added.MustIsSetTo(x) and added.MustRequiresGrad() and added.DType() is ts.Double
    assert isinstance(vs.Root().Add("n", ts.MustOfSlice([1]), True)[1], ts.Error) and vs.Len() == 1


def test_kaiming_is_uniform_within_its_bound(vs):
    ts.ManualSeed(0)
    largest = float(vs.Root().MustKaimingUniform("w", [50, 6, 2, 2]).MustAbs().MustMax())
    assert 0.99 * math.sqrt(6 / 24) < largest <= math.sqrt(6 / 24)
    assert str(vs.Root().KaimingUniform("v", [3])[1]).startswith("KaimingUniform: a weight needs")


def test_a_users_initialiser(vs):
    class Counting:
        def InitTensor(self, dims, device):
            return ts.MustArange(math.prod(dims), ts.Float, device).MustView(dims)

    assert vs.Root().MustNewVar("w", [1, 3], Counting()).Vals() == [0, 1, 2]
    assert "InitTensor" in str(vs.Root().NewVar("w", [1], 0.5)[1])


def test_freezing_switches_every_trainable_variable():
    vs = store_of(1, a=[1], b=[1], c=[1])
    fixed = vs.Root().MustZerosNoTrain("fixed", [1])
    assert vs.Freeze() is None and vs.TrainableVariables() == []
    assert vs.Unfreeze() is None and len(vs.TrainableVariables()) == 3
    assert not fixed.MustRequiresGrad()


@pytest.fixture(params=["Copy", "Load"])
def transfer(request, tmp_path):
    def through_a_file(target, source):
        source.MustSave(tmp_path / "vs.ot")
        return target.Load(tmp_path / "vs.ot")

    return nn.VarStore.Copy if request.param == "Copy" else through_a_file


def test_transfer_is_in_place_and_by_name(transfer):
    target = store_of(0, a=[1], b=[2])
    held = target.Root().MustGet("b")
    assert transfer(target, store_of(7, extra=[3], b=[2], a=[1])) is None
    assert contents(target) == {"a": [7], "b": [7, 7]}
    assert held.Vals() == [7, 7] and held.MustRequiresGrad() and held.MustIsLeaf()


@pytest.mark.parametrize(("shapes", "message"), [({}, "no variable 'b'"), ({"b": [1]}, "'b' has shape [2]")])
def test_a_failed_transfer_changes_nothing(transfer, shapes, message):
    target = store_of(0, a=[1], b=[2])
    assert message in str(transfer(target, store_of(7, a=[1], **shapes)))
    assert contents(target) == {"a": [0], "b": [0, 0]}


def test_load_partial_names_what_it_skipped(tmp_path):
    target = store_of(0, a=[1], b=[2], c=[1])
    store_of(7, b=[1], c=[1]).MustSave(tmp_path / "vs.ot")
    assert target.LoadPartial(tmp_path / "vs.ot") == (["a", "b"], None)
    assert contents(target) == {"a": [0], "b": [0, 0], "c": [7]}


def test_a_passing_buffer_is_not_saved(vs, tmp_path):
    nn.NewBuffer(vs.Root(), "kept", ts.MustOnes([1]))
    nn.NewBuffer(vs.Root(), "passing", ts.MustOnes([1]), False)
    vs.MustSave(tmp_path / "vs.ot")
    assert [each.Name for each in ts.MustLoadMulti(tmp_path / "vs.ot")] == ["kept"]
    assert vs.Load(tmp_path / "vs.ot") is None


def test_layers_follow_a_change_of_dtype(vs):
    layer = nn.NewLinear(vs.Root(), 2, 1, nn.DefaultLinearConfig())
    vs.ToDouble()
    layer.Forward(ts.MustOnes([1, 2], ts.Double)).MustBackward()
    assert layer.Ws.DType() is layer.Bs.MustGrad().DType() is ts.Double
