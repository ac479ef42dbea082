"""The torch.rb dialect's modules: registering, saving, converting, printing, and what they refuse."""

import pickle

import numpy as np
import pytest
from tensorglot.frontends import ruby_style as Torch

NN, F = Torch.NN, Torch.NN.F


class Net(NN.Module):
    def __init__(self):
        super().__init__()
        self.scale = NN.Parameter(Torch.ones(1))
        self.register_buffer("offset", Torch.zeros(1))
        self.fc = NN.Linear(2, 3)
        self.norm = NN.BatchNorm1d(3)

    def forward(self, x):
        return self.norm(self.fc(x)) * self.scale + self.offset


def test_parameters_list_children_first_and_the_state_dict_has_pytorchs_order():
    net = Net()
    assert list(net.named_parameters()) == ["fc.weight", "fc.bias", "norm.weight", "norm.bias", "scale"]
    assert list(net.state_dict())[:4] == ["scale", "offset", "fc.weight", "fc.bias"]
    assert list(net.named_modules()) == ["", "fc", "norm"]
    assert net.children() == [net.fc, net.norm]


def test_buffers_recurse_only_when_asked():
    net = Net()
    assert list(net.named_buffers()) == ["offset"]
    assert "norm.num_batches_tracked" in net.named_buffers(recurse=True)
    net.register_buffer("cache", Torch.ones(1), persistent=False)
    assert "cache" in net.named_buffers()
    assert "cache" not in net.state_dict()


def test_a_shared_parameter_is_trained_once_and_saved_under_both_names():
    net = NN.Sequential(NN.Linear(2, 2, bias=False), NN.Linear(2, 2, bias=False))
    net[1].weight = net[0].weight
    assert list(net.named_parameters()) == ["0.weight"]
    assert list(net.state_dict()) == ["0.weight", "1.weight"]
    for duplicate in (net.deep_dup(), pickle.loads(pickle.dumps(net))):
        assert duplicate[0].weight is duplicate[1].weight is not net[0].weight


def test_a_plain_tensor_cannot_silently_replace_a_parameter():
    with pytest.raises(Torch.ArgumentError, match="is a parameter"):
        Net().scale = Torch.ones(1)


def test_the_state_dict_shares_memory_and_loads_in_place():
    net, other = Net(), Net()
    net.state_dict()["fc.bias"].fill_(7)
    bias = other.fc.bias
    other.load_state_dict(net.state_dict())
    assert other.fc.bias is bias
    assert bias.to_a() == [7, 7, 7]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda state: state.pop("offset"), r"Missing key\(s\) in state_dict: offset"),
        (lambda state: state.update(extra=Torch.ones(1)), r"Unexpected key\(s\) in state_dict: extra"),
        (lambda state: state.update({"norm.bias": Torch.ones(4)}), "size mismatch for norm.bias"),
    ],
)
def test_a_state_dict_that_does_not_fit_changes_nothing(change, message):
    net, state = Net(), Net().state_dict()
    before = net.fc.weight.to_a()
    change(state)
    with pytest.raises(Torch.Error, match=message):
        net.load_state_dict(state)
    assert net.fc.weight.to_a() == before


def test_loading_loosely_ignores_missing_and_unexpected_keys():
    net = Net()
    net.load_state_dict({"scale": Torch.full([1], 3.0), "extra": Torch.ones(1)}, strict=False)
    assert net.scale.item() == 3


def test_conversion_reaches_parameters_gradients_and_floating_buffers():
    net = Net()
    weight = net.fc.weight
    net(Torch.randn(4, 2)).sum().backward()
    assert net.double() is net is net.to("cpu")
    assert net.fc.weight is weight
    assert {weight.dtype, weight.grad.dtype, net.norm.running_var.dtype} == {"float64"}
    assert net.norm.num_batches_tracked.dtype == "int64"
    net.zero_grad()
    assert weight.grad.to_a() == [[0, 0]] * 3


def test_apply_visits_children_first_and_eval_reaches_them():
    net, visited = Net(), []
    assert net.apply(visited.append).eval() is net
    assert visited == [net.fc, net.norm, net]
    assert not net.norm.training


def test_constructors_call_an_overridden_reset():
    class Zeroed(NN.Linear):
        def reset_parameters(self):
            NN.Init.zeros_(self.weight)

    assert Zeroed(2, 1).weight.to_a() == [[0, 0]]


def test_lists_index_iterate_and_append():
    layers = NN.ModuleList([NN.ReLU(), NN.Tanh()]).append(NN.Linear(1, 1))
    assert list(layers)[-1] is layers[-1]
    assert list(layers[Torch.Range(0, 1)]) == list(layers)[:2]
    assert list(layers.state_dict()) == ["2.weight", "2.bias"]
    weights = NN.ParameterList([NN.Parameter(Torch.ones(2))]).append(NN.Parameter())
    assert [each.shape for each in weights] == [[2], [0]]
    assert weights.parameters()[0] is weights[0]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (NN.Linear(2, 3), "Linear(in_features: 2, out_features: 3, bias: true)"),
        (NN.LeakyReLU(negative_slope=0.2, inplace=True), "LeakyReLU(negative_slope: 0.2, inplace: true)"),
        (NN.LeakyReLU(), "LeakyReLU(negative_slope: 0.01)"),
        (NN.Upsample(scale_factor=2), 'Upsample(scale_factor: 2.0, mode: "nearest")'),
        (NN.Upsample(size=4), 'Upsample(size: 4, mode: "nearest")'),
        (NN.Conv2d(1, 6, 3), "Conv2d(1, 6, kernel_size: [3, 3], stride: [1, 1])"),
        (NN.Sequential(NN.Sequential(NN.ReLU())), "Sequential(\n  (0): Sequential(\n    (0): ReLU()\n  )\n)"),
        (NN.Parameter(Torch.ones(2)), "Parameter containing:\ntensor([1., 1.], requires_grad: true)"),
    ],
)
def test_printing(value, text):
    assert value.inspect() == repr(value) == str(value) == text


def test_arithmetic_on_a_parameter_gives_a_plain_tensor():
    assert type(NN.Parameter(Torch.ones(1)) * 2) is Torch.Tensor


def test_in_place_activations_overwrite_their_input_and_still_differentiate():
    leaf = Torch.tensor([-2.0, 3.0], requires_grad=True)
    x = leaf * 1
    assert F.leaky_relu(x, 0.5, inplace=True) is x
    assert NN.leaky_relu_(x, 0.5).to_a() == [-0.5, 3]
    x.sum().backward()
    assert leaf.grad.to_a() == [0.25, 1]


def test_a_regression_loss_warns_when_it_broadcasts():
    with pytest.warns(UserWarning, match="incorrect results"):
        assert F.mse_loss(Torch.tensor([[0.0], [2.0]]), Torch.tensor([0.0, 2.0])).item() == 2


def test_margin_ranking_defaults_to_a_margin_of_one():
    assert NN.MarginRankingLoss()(Torch.ones(1), Torch.ones(1), Torch.ones(1)).item() == 1


def test_recurrent_layers_return_lists_and_continue_from_a_state():
    lstm, x = NN.LSTM(2, 3), Torch.randn(4, 1, 2)
    whole, _ = lstm.call(x)
    _, state = lstm.call(x[:2])
    assert isinstance(state, list)
    assert Torch.allclose(lstm.call(x[2:], hx=state)[0], whole[2:], atol=1e-6)


def test_raw_upsampling_takes_atens_arguments():
    x = Torch.tensor([[[1.0, 3.0]]])
    assert NN.upsample_nearest1d(x, [4]).to_a() == [[[1, 1, 3, 3]]]
    assert NN.upsample_linear1d(x, [3], True, None).to_a() == [[[1, 2, 3]]]


@pytest.mark.parametrize(
    ("layer", "shape"),
    [
        (NN.Dropout, (20000, 1)),
        (NN.Dropout1d, (20000, 3)),
        (NN.Dropout2d, (100, 200, 2, 2)),
        (NN.Dropout3d, (20000, 1, 2, 2)),
    ],
)
def test_dropout_zeroes_whole_units_and_keeps_the_mean(layer, shape):
    Torch.manual_seed(0)
    x, module = Torch.ones(shape), layer(p=0.2)
    units = module(x).numo().reshape(20000, -1)
    assert (units == units[:, :1]).all()
    assert np.unique(units).tolist() == [0, 1.25]
    assert units.mean() == pytest.approx(1, abs=0.02)
    assert module.eval()(x) is x


@pytest.mark.parametrize("layer", [NN.AlphaDropout, NN.FeatureAlphaDropout])
def test_alpha_dropout_keeps_a_standard_normals_moments(layer):
    Torch.manual_seed(0)
    dropped = layer(p=0.3)(Torch.randn(100, 200, 2))
    assert [dropped.mean().item(), dropped.std().item()] == pytest.approx([0, 1], abs=0.03)


def test_rrelu_draws_its_slopes_only_in_training():
    module, x = NN.RReLU(0.1, 0.3), -Torch.ones(1000)
    slopes = -module(x).numo()
    assert 0.1 <= slopes.min() < 0.11 < 0.29 < slopes.max() <= 0.3
    np.testing.assert_allclose(module.eval()(x).numo(), -0.2)


def test_attention_gives_zeros_to_a_query_that_may_see_nothing():
    x, mask = Torch.randn(2, 4), Torch.tensor([[True, False], [False, False]])
    assert F.scaled_dot_product_attention(x, x, x, mask).to_a() == [x[0].to_a(), [0] * 4]


IMAGE, SCORES = Torch.ones(1, 1, 2, 2), Torch.ones(2, 3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: NN.Linear(2), r"Linear\(\): wrong number of arguments \(given 1, expected 2\)"),
        (lambda: NN.Dropout(0.5), r"Dropout\(\): wrong number of arguments \(given 1, expected 0\)"),
        (lambda: NN.Dropout(p=2), "between 0 and 1"),
        (lambda: NN.ReLU(bad=1), "unknown keyword: bad"),
        (lambda: NN.MSELoss(reduction="all"), "'reduction' must be"),
        (lambda: NN.Conv2d(3, 4, 1, groups=2), "in_channels must be divisible by groups"),
        (lambda: NN.Sequential([NN.ReLU()]), "holds Modules, not list"),
        (lambda: NN.ReLU()([1.0]), "must be Tensor"),
        (lambda: NN.BatchNorm2d(3)(SCORES), r"expected 4D input \(got 2D input\)"),
        (lambda: Net().add_module("a.b", None), "cannot name"),
        (lambda: Net().to("int64"), "floating point"),
        (lambda: F.linear(SCORES, SCORES), "wrong number of arguments"),
        (lambda: F.binary_cross_entropy(SCORES * 2, SCORES), "between 0 and 1"),
        (lambda: F.embedding_bag(Torch.tensor([0]), SCORES, Torch.tensor([0, 2])), "offsets must rise"),
        (lambda: F.ctc_loss(SCORES, Torch.tensor([1]), 3, 1), "input_lengths must lie between 0 and 2"),
        (lambda: F.interpolate(IMAGE), "either size or scale_factor"),
        (lambda: F.interpolate(IMAGE, size=2, scale_factor=2), "only one of size or scale_factor"),
        (lambda: F.interpolate(IMAGE, scale_factor=[2]), "scale_factor shape must match"),
        (lambda: F.interpolate(IMAGE, size=2, align_corners=True), "align_corners option"),
        (lambda: F.interpolate(IMAGE[0], size=2, mode="bilinear"), "bilinear mode needs 4D input"),
        (lambda: F.interpolate(SCORES, size=2), "Only 3D, 4D and 5D"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(Torch.ArgumentError, match=message):
        call()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: NN.Linear(2, 2)(SCORES), "cannot be multiplied"),
        (lambda: NN.Linear(-1, 2), "cannot be negative"),
        (lambda: NN.GRU(3, 2)(SCORES, hx=SCORES), "the hidden state must have shape"),
        (lambda: NN.Embedding(2, 2)(Torch.tensor([2])), "index 2 is out of range"),
        (lambda: NN.ModuleList()[0], "out of range"),
        (lambda: Net().to("cuda"), "the only device"),
        (lambda: F.cross_entropy(SCORES, Torch.tensor([0, 3])), "Target 3 is out of bounds"),
        (lambda: F.nll_loss(SCORES, Torch.ones(2)), "the target must be int64"),
        (lambda: F.ctc_loss(SCORES, Torch.tensor([3]), 2, 1), "index 3 is out of range"),
    ],
)
def test_failures_of_shape_dtype_and_range(call, message):
    with pytest.raises(Torch.Error, match=message):
        call()


def test_prefixes_and_a_destination():
    net, state = NN.Sequential(NN.Linear(1, 1, bias=False)), {"epoch": 3}
    assert list(net.named_modules(prefix="net")) == ["net", "net.0"]
    assert net.state_dict(destination=state, prefix="net.") is state
    assert list(state) == ["epoch", "net.0.weight"]


@pytest.mark.parametrize("function", [F.gelu, F.silu, F.elu, F.softplus, F.leaky_relu])
def test_activations_of_an_empty_batch(function):
    x = Torch.ones(0, 3, requires_grad=True)
    function(x).sum().backward()
    assert x.grad.shape == [0, 3]
