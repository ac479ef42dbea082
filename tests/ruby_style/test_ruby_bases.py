"""What libraries build on: the base classes, and loading a module piece by piece."""

import pytest
from tensorglot.frontends import ruby_style as Torch

NN = Torch.NN


def test_the_layers_derive_from_their_bases():
    families = "Conv MaxPool MaxUnpool AvgPool LPPool AdaptiveAvgPool AdaptiveMaxPool Dropout ConstantPad"
    for family in [*families.split(), "ReflectionPad", "ReplicationPad"]:
        assert issubclass(getattr(NN, f"{family}2d"), getattr(NN, f"{family}Nd"))
    assert all(issubclass(getattr(NN, name), NN.Loss) for name in NN.__all__ if name.endswith("Loss"))
    assert isinstance(NN.NLLLoss(), NN.WeightedLoss) and isinstance(NN.GRU(1, 1), NN.RNNBase)
    assert isinstance(Torch.Distributions.Normal(0, 1), Torch.Distributions.Distribution)


def test_a_loss_of_ones_own():
    class Scaled(NN.WeightedLoss):
        def forward(self, input, target):
            return NN.F.l1_loss(input * self.weight, target, reduction=self.reduction)

    loss = Scaled(Torch.tensor([1.0, 2]), "sum").double()
    assert loss(Torch.ones(2).double(), Torch.zeros(2).double()).item() == 3
    assert loss.state_dict()["weight"].dtype == "float64"


def test_a_transposed_convolution_of_ones_own():
    layer = NN.ConvNd(4, 6, [3], [2], [0], [1], True, [0], 2, True, "zeros")
    output = NN.F.conv_transpose1d(Torch.ones(1, 4, 2), layer.weight, layer.bias, layer.stride, groups=2)
    assert (layer.weight.shape, output.shape) == ([4, 3, 3], [1, 6, 5])


def test_a_recurrent_layer_by_its_mode():
    plain, named = NN.RNNBase("RNN_RELU", 2, 3, num_layers=2), NN.RNN(2, 3, num_layers=2, nonlinearity="relu")
    plain.load_state_dict(named.state_dict())
    assert plain(Torch.ones(4, 1, 2))[0].equal(named(Torch.ones(4, 1, 2))[0])


def test_loading_one_module_reports_in_the_callers_lists():
    norm, missing, unexpected, errors = NN.BatchNorm1d(2), [], [], []
    state = {"n.weight": Torch.zeros(2), "n.bias": Torch.ones(3), "n.gain": 1, "other.weight": 1}
    norm.load_from_state_dict(state, "n.", {}, True, missing, unexpected, errors)
    assert (norm.weight.to_a(), missing, unexpected) == (
        [0, 0],
        ["n.running_mean", "n.running_var"],
        ["n.gain"],
    )
    assert errors == ["size mismatch for n.bias: got [3], but the model has [2]"]


def test_a_memo_keeps_modules_from_being_listed_twice():
    shared, memo = NN.Sequential(NN.ReLU()), set()
    assert list(NN.Sequential(shared).named_modules(memo=memo)) == ["", "0", "0.0"]
    assert list(NN.Sequential(shared, NN.Tanh()).named_modules(memo=memo)) == ["", "1"]


def test_a_parameter_equals_itself():
    weight = NN.Linear(2, 2).weight
    assert NN.ParameterList([weight])[0] == weight and weight in {weight}


def test_a_distribution_validates_only_if_asked():
    assert Torch.Distributions.Normal(Torch.zeros(2), 0).batch_shape == [2]
    with pytest.raises(Torch.ArgumentError, match="positive"):
        Torch.Distributions.Normal(0, 0, validate_args=True)
