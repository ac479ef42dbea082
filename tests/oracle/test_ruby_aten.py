"""The ATen functions that torch.rb exposes and PyTorch's own samples do not reach, against ATen."""

import types

import op_samples
import pytest
import torch
from tensorglot.frontends import ruby_style as Torch

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

ROWS, IMAGES, VOLUMES = (3, 4), (2, 3, 5, 6), (2, 2, 4, 5, 4)
LABELS, SHARES = torch.tensor([1, 3, 0]), torch.linspace(0.1, 0.9, 12, dtype=torch.float64).view(ROWS)
WEIGHTS = SHARES[0]
REDUCTIONS = {"none": 0, "mean": 1, "sum": 2}


def places(shape, rank):
    return getattr(torch.nn.functional, f"max_pool{rank}d_with_indices")(torch.randn(shape), 2)[1]


# A tuple stands for a random tensor of that shape.
UNDER_NN = [
    *[
        (name, ROWS)
        for name in [
            "gelu",
            "relu6",
            "silu",
            "mish",
            "log_sigmoid",
            "hardsigmoid",
            "hardswish",
            "softplus",
            "hardtanh",
            "glu",
        ]
    ],
    ("softshrink", ROWS, 0.3),
    ("leaky_relu", ROWS, 0.3),
    ("elu", ROWS, 0.5, 2.0, 1.5),
    ("linear", ROWS, (2, 4)),
    ("one_hot", LABELS, 5),
    ("scaled_dot_product_attention", IMAGES, IMAGES, IMAGES, None, 0.0, True),
    *[(name, ROWS, ROWS, "sum") for name in ("mse_loss", "l1_loss")],
    *[(name, ROWS, ROWS, "none", 0.5) for name in ("smooth_l1_loss", "huber_loss")],
    ("soft_margin_loss", ROWS, SHARES, "sum"),
    ("binary_cross_entropy", SHARES, SHARES.flip(0), WEIGHTS, "none"),
    *[(name, ROWS, LABELS, WEIGHTS, "mean", 3) for name in ("nll_loss", "nll_loss_nd")],
    ("nll_loss2d", (1, 4, 3, 1), LABELS.view(1, 3, 1), None, "none", 3),
    ("cross_entropy_loss", ROWS, LABELS, WEIGHTS, "sum", 3, 0.1),
    ("multi_margin_loss", ROWS, LABELS, 2, 0.5, WEIGHTS, "none"),
    ("multilabel_margin_loss", (4,), torch.tensor([3, 0, -1, 1]), "sum"),
    ("avg_pool2d", IMAGES, [2, 3], [], 1, True, False),
    ("avg_pool3d", VOLUMES, 2, 1, 0, False, True, 3),
    ("max_pool2d_with_indices", IMAGES, 2, [1, 2], 1, 2, True),
    ("max_pool3d_with_indices", VOLUMES, 2),
    *[(f"adaptive_{kind}_pool2d", IMAGES, [2, 4]) for kind in ("avg", "max")],
    *[(f"adaptive_{kind}_pool3d", VOLUMES, [3, 2, 3]) for kind in ("avg", "max")],
    ("max_unpool2d", (2, 3, 2, 3), places(IMAGES, 2), [9, 7]),
    ("max_unpool3d", (2, 2, 2, 2, 2), places(VOLUMES, 3), [4, 5, 4], [2, 2, 2], [0, 0, 0]),
    *[(f"{kind}_pad1d", ROWS, [1, 2]) for kind in ("reflection", "replication")],
    *[(f"{kind}_pad2d", IMAGES, [1, 2, 0, 3]) for kind in ("reflection", "replication")],
    *[(f"{kind}_pad3d", VOLUMES, [2, 1, 0, 3, 1, 1]) for kind in ("reflection", "replication")],
    ("pad", IMAGES, [1, -1, 2, 0], "constant", 1.5),
    ("im2col", IMAGES, [2, 3], 1, 1, 2),
    ("col2im", (2, 8, 12), [4, 5], 2, 1, 0, 1),
    ("upsample_nearest1d", (2, 3, 4), [7], 1.9),
    ("upsample_nearest2d", IMAGES, [7, 9], 1.5, 1.6),
    ("upsample_nearest3d", VOLUMES, [3, 6, 7]),
    ("upsample_linear1d", (2, 3, 4), [7], True),
    ("upsample_bilinear2d", IMAGES, [7, 9], False, 1.5, 1.6),
    ("upsample_bicubic2d", IMAGES, [7, 9], True),
    ("upsample_trilinear3d", VOLUMES, [3, 6, 7], False),
]
REPEATING = torch.tensor([[1, 2], [1, 2], [0, 5], [1, 2]])
AT_THE_TOP = [
    ("alias", ROWS),
    ("copy", ROWS, (4,)),
    ("embedding_renorm_", SHARES, torch.tensor([0, 2]), 1.0, 2.0),
    ("frobenius_norm", IMAGES, [1, 3], True),
    ("nuclear_norm", ROWS),
    ("nuclear_norm", IMAGES, [1, 3], True),
    ("unique_dim", REPEATING, 0),
    ("unique_dim_consecutive", REPEATING, 0),
]
METHODS = [("numpy_T", IMAGES), ("matrix_H", ROWS), ("is_set_to", ROWS, ROWS)]


def argument(each):
    if isinstance(each, tuple):
        return torch.randn(each, dtype=torch.float64, requires_grad=True)
    return each.clone() if isinstance(each, torch.Tensor) else each


class Aten:
    """An ATen function, as `op_samples` calls one."""

    def __init__(self, name):
        self.name = name

    def __call__(self, *given):
        numbered = [REDUCTIONS.get(each, each) if isinstance(each, str) else each for each in given]
        return getattr(torch.ops.aten, self.name)(*numbered)


def sample_of(given):
    torch.manual_seed(0)
    first, *rest = map(argument, given)
    return types.SimpleNamespace(input=first, args=rest, kwargs={}, output_process_fn_grad=lambda x: x)


@pytest.mark.parametrize(
    ("owner", "name", "given"),
    [
        pytest.param(owner, name, given, id=name)
        for owner, cases in ((Torch.NN, UNDER_NN), (Torch, AT_THE_TOP), (Torch.Tensor, METHODS))
        for name, *given in cases
    ],
)
def test_values_and_gradients(owner, name, given):
    sample = sample_of(given)
    if name == "copy":  # ATen's has no gradient
        sample.input, sample.args = sample.input.detach(), [sample.args[0].detach()]
    op_samples.check_sample(Aten(name), getattr(owner, name), sample, torch.float64)


@pytest.mark.parametrize("name", [name for name in Torch.NN.__all__ if name.endswith("_")])
def test_in_place_activations(name):
    theirs = torch.linspace(-7, 7, 15)
    ours = Torch.from_numo(theirs.numpy())
    assert getattr(Torch.NN, name)(ours) is ours
    op_samples.assert_same(ours, Aten(name)(theirs), 0)


def test_every_function_under_nn_is_compared():
    offered = {name for name in Torch.NN.__all__ if name.islower() and not name.endswith("_")}
    with_the_data = {"pad_sequence"}  # in test_ruby_data_oracle.py
    assert offered == {name for name, *_ in UNDER_NN} | with_the_data
