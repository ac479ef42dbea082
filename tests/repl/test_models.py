"""`:info` on models, and how a state dict prints."""

import pytest

RUBY = "Torch.NN.Sequential(Torch.NN.Linear(2, 3), Torch.NN.ReLU(), Torch.NN.Linear(3, 1))"
MODELS = {
    RUBY: "2.weight",
    f"{RUBY}.state_dict()": "0.bias",
    "torch.nn.Sequential().add(torch.nn.Linear(2, 3)).add(torch.nn.Linear(3, 1))": "1.weight",
    "{'a': F.sample(F.LinearSpec(2, 3)), 'b': F.sample(F.LinearSpec(3, 1))}": "b.bias",
    "[F.sample(F.LinearSpec(2, 3)), Torch.NN.Linear(3, 1)]": "1.bias",
    "store": "first.weight",
    "layers": "0.Ws",
}
GOTCH = """
store, layers = ts.nn.NewVarStore(ts.CPU), ts.nn.Seq()
for name, sizes in (("first", (2, 3)), ("second", (3, 1))):
    layers.Add(ts.nn.NewLinear(store.Root().Sub(name), *sizes, ts.nn.DefaultLinearConfig()))
"""


@pytest.mark.parametrize("model", MODELS)
def test_info_lists_the_weights_of_any_model(enter, model):
    lines = enter(GOTCH, f":info {model}").split("\n")
    assert lines[0].split() == ["name", "dtype", "shape", "min", "mean", "max"]
    assert any(line.split()[0].endswith(MODELS[model]) for line in lines)
    assert lines[-1].startswith("4 tensors, 13 elements")


def test_info_names_a_weight_that_is_not_finite(enter):
    assert enter(":info {'w': Torch.tensor([1.0, 0]) / 0}").endswith("w has 1 NaN and 1 Inf")
    assert "holds no tensors" in enter(":info Torch.NN.ReLU()")


def test_a_state_dict_is_a_short_table(enter):
    assert enter("state = Torch.NN.Linear(2, 3).state_dict()", "state").split("\n") == [
        "weight  float32  [3, 2]",
        "bias    float32  [3]",
        "2 tensors, 9 elements, 36 B",
    ]
    assert "\n    weight  float32  [3, 2]\n" in enter("{'model': state, 'epoch': 3}")
    many = enter("{f'{\"block.\" * 30}{n}': state['bias'] for n in range(50)}").split("\n")
    assert len(many) == 22 and max(map(len, many)) <= 80 and many[-1] == "50 tensors, 3 elements, 12 B"
    assert len(enter(":set abridge off", "_").split("\n")) == 51
    assert "tensor([1.])" in enter("{'loss': Torch.ones(1)}")
