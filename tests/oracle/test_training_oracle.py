"""Initialisers, optimizers, schedulers and a whole training run, against PyTorch."""

import runpy
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
import torch
from tensorglot.frontends import ruby_style as Torch
from torch.utils._pytree import tree_map

EXAMPLE = Path(__file__).parents[2] / "examples" / "torch_rb_convnet.py"
OPTIMIZERS = [
    ("SGD", {"lr": 0.1}),
    ("SGD", {"lr": 0.1, "momentum": 0.9, "dampening": 0.2, "weight_decay": 0.1}),
    ("SGD", {"lr": 0.1, "momentum": 0.9, "nesterov": True}),
    *[(name, {}) for name in ("Adam", "AdamW", "Adamax", "Adagrad", "Adadelta", "RMSprop", "Rprop", "ASGD")],
    ("Adam", {"lr": 0.1, "betas": (0.5, 0.6), "weight_decay": 0.1, "amsgrad": True}),
    ("AdamW", {"lr": 0.1, "weight_decay": 0.3, "amsgrad": True}),
    ("Adamax", {"lr": 0.1, "weight_decay": 0.1}),
    ("Adagrad", {"lr": 0.1, "lr_decay": 0.2, "weight_decay": 0.1, "initial_accumulator_value": 0.5}),
    ("Adadelta", {"rho": 0.5, "weight_decay": 0.1}),
    ("RMSprop", {"momentum": 0.5, "centered": True, "weight_decay": 0.1}),
    ("Rprop", {"etas": (0.3, 1.5), "step_sizes": (0.005, 0.02)}),
    ("ASGD", {"lr": 0.1, "lambd": 0.1, "t0": 2, "weight_decay": 0.1}),
]
SCHEDULERS = [
    ("StepLR", (), {"step_size": 3, "gamma": 0.5}),
    ("MultiStepLR", ([0, 2, 5, 5],), {}),
    ("ExponentialLR", (0.9,), {}),
    ("CosineAnnealingLR", (4,), {"eta_min": 0.01}),
    ("LambdaLR", ([lambda epoch: 1 / (epoch + 2), lambda epoch: epoch],), {}),
    ("MultiplicativeLR", (lambda epoch: 1 - epoch / 50,), {}),
]


def to_ours(value):
    return Torch.from_numo(value.detach().numpy()) if isinstance(value, torch.Tensor) else value


def to_theirs(value):
    return torch.from_numpy(value.numo()) if isinstance(value, Torch.Tensor) else value


@pytest.mark.parametrize(
    ("name", "shape", "options"),
    [
        ("uniform_", (5, 7), {"a": -2, "b": 3}),
        ("normal_", (5, 7), {"mean": 1, "std": 2}),
        ("eye_", (3, 4), {}),
        ("dirac_", (6, 2, 3, 4), {"groups": 2}),
        ("xavier_uniform_", (4, 3, 2), {"gain": 2}),
        ("xavier_normal_", (4, 3), {}),
        ("kaiming_uniform_", (4, 3, 2), {"a": 0.3}),
        ("kaiming_normal_", (4, 3, 2), {"mode": "fan_out", "nonlinearity": "tanh"}),
        ("orthogonal_", (3, 4, 2), {"gain": 2}),
        ("orthogonal_", (6, 3), {}),
        ("sparse_", (6, 4), {"sparsity": 0.4}),
    ],
)
def test_initialisers(name, shape, options):
    torch.manual_seed(3), Torch.manual_seed(3)
    expected = getattr(torch.nn.init, name)(torch.empty(shape), **options)
    result = getattr(Torch.NN.Init, name)(Torch.empty(shape), **options)
    np.testing.assert_allclose(result.numo(), expected, atol=1e-5)


def paired_optimizers(name, options, dtype=torch.float64):
    """PyTorch's optimizer and ours, over equal parameters in two groups."""
    torch.manual_seed(0)
    starts = [torch.randn(shape, dtype=dtype) for shape in ((3, 4), ())]
    for library, convert in ((torch.optim, torch.clone), (Torch.Optim, to_ours)):
        first, second = (convert(start).requires_grad_() for start in starts)
        yield getattr(library, name)([{"params": [first]}, {"params": [second], "lr": 0.05}], **options)


def assert_same_steps(theirs, ours, count):
    pairs = [(a["params"][0], b["params"][0]) for a, b in zip(theirs.param_groups, ours.param_groups())]
    for _ in range(count):
        for their_parameter, our_parameter in pairs:
            their_parameter.grad = torch.randn_like(their_parameter)
            our_parameter.grad = to_ours(their_parameter.grad)
        theirs.step(), ours.step()
        for their_parameter, our_parameter in pairs:
            np.testing.assert_allclose(our_parameter.numo(), their_parameter.detach(), rtol=1e-6, atol=1e-7)


@pytest.mark.parametrize("dtype", [torch.float64, torch.complex128], ids=str)
@pytest.mark.parametrize(("name", "options"), OPTIMIZERS)
def test_optimizers(name, options, dtype):
    assert_same_steps(*paired_optimizers(name, options, dtype), 8)


@pytest.mark.parametrize(("name", "options"), OPTIMIZERS)
def test_optimizer_state_passes_both_ways(name, options):
    theirs, ours = paired_optimizers(name, options)
    assert_same_steps(theirs, ours, 4)
    from_theirs, from_ours = tree_map(to_ours, theirs.state_dict()), tree_map(to_theirs, ours.state_dict())
    theirs.state.clear(), ours.state.clear()
    theirs.load_state_dict(from_ours), ours.load_state_dict(from_theirs)
    assert_same_steps(theirs, ours, 4)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("name", "arguments", "options"), SCHEDULERS)
def test_schedulers_from_the_start_and_resumed(name, arguments, options):
    optimizers = list(paired_optimizers("SGD", {"lr": 0.1}))
    for last_epoch in (-1, 10):
        theirs, ours = (
            getattr(library, name)(optimizer, *arguments, **options, last_epoch=last_epoch)
            for library, optimizer in zip((torch.optim.lr_scheduler, Torch.Optim.LRScheduler), optimizers)
        )
        for _ in range(11):
            assert ours.get_last_lr() == pytest.approx(theirs.get_last_lr())
            theirs.step(), ours.step()


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("name", "arguments", "options"), SCHEDULERS)
def test_schedulers_jump_to_an_epoch(name, arguments, options):
    theirs, ours = (
        getattr(library, name)(optimizer, *arguments, **options)
        for library, optimizer in zip(
            (torch.optim.lr_scheduler, Torch.Optim.LRScheduler), paired_optimizers("SGD", {"lr": 0.1})
        )
    )
    for epoch in (7, 8, 2, 0, None):
        theirs.step(epoch), ours.step(epoch)
        assert ours.get_last_lr() == pytest.approx(theirs.get_last_lr())


@pytest.mark.parametrize(
    "options", [{}, {"mode": "max", "threshold_mode": "abs", "threshold": 0.2, "cooldown": 2}]
)
def test_plateau(options):
    theirs, ours = (
        library.ReduceLROnPlateau(optimizer, patience=1, factor=0.5, min_lr=0.001, **options)
        for library, optimizer in zip(
            (torch.optim.lr_scheduler, Torch.Optim.LRScheduler), paired_optimizers("SGD", {"lr": 0.1})
        )
    )
    for metric in np.random.default_rng(0).random(30):
        theirs.step(metric), ours.step(metric)
        assert ours.get_last_lr() == pytest.approx(theirs.get_last_lr())


@pytest.mark.parametrize("norm_type", [1, 2, float("inf")])
def test_gradient_clipping(norm_type):
    theirs = [torch.zeros(shape, requires_grad=True) for shape in ((3, 4), (5,))]
    ours = [to_ours(each).requires_grad_() for each in theirs]
    for their_parameter, our_parameter in zip(theirs, ours):
        their_parameter.grad = torch.randn_like(their_parameter)
        our_parameter.grad = to_ours(their_parameter.grad)
    expected = torch.nn.utils.clip_grad_norm_(theirs, 0.5, norm_type)
    assert Torch.NN.Utils.clip_grad_norm_(ours, 0.5, norm_type).item() == pytest.approx(expected.item(), 1e-5)
    np.testing.assert_allclose(ours[0].grad.numo(), theirs[0].grad, rtol=1e-5)


def pytorch_losses(example, images, labels):
    """The example's network and training loop, written in PyTorch."""
    nn = torch.nn
    net = nn.Sequential(
        *(nn.Conv2d(1, 16, 3, padding=1, bias=False), nn.BatchNorm2d(16), nn.ReLU()),
        *(nn.Conv2d(16, 32, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2), nn.Flatten(), nn.Linear(512, 10)),
    ).to(images.dtype)
    optimizer = torch.optim.SGD(net.parameters(), lr=0.02, momentum=0.9)
    scheduler = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, example["EPOCHS"])
    for _ in range(example["EPOCHS"]):
        for batch in torch.randperm(len(labels)).split(example["BATCH_SIZE"]):
            optimizer.zero_grad()
            loss = nn.functional.cross_entropy(net(images[batch]), labels[batch])
            loss.backward()
            optimizer.step()
            yield loss.item()
        scheduler.step()


@pytest.mark.parametrize(("dtype", "tolerance"), [("float32", 1e-3), ("float64", 1e-10)])
def test_the_convnet_example_has_pytorchs_first_50_losses(dtype, tolerance):
    example = runpy.run_path(str(EXAMPLE))
    Torch.manual_seed(0)
    (images, labels), _ = example["load_digits"]()
    training_set = images.to(dtype), labels
    torch.manual_seed(0), Torch.manual_seed(0)
    ours = list(islice(example["train"](example["Net"]().to(dtype), *training_set), 50))
    theirs = list(islice(pytorch_losses(example, *map(to_theirs, training_set)), 50))
    assert len(ours) == 50
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=tolerance)
