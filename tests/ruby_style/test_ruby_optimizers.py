"""The torch.rb dialect's optimizers and schedulers, and the example that trains with them."""

import re
import runpy
from pathlib import Path

import pytest
from tensorglot.core.optim import rules
from tensorglot.frontends import ruby_style as Torch

Optim, Schedulers = Torch.Optim, Torch.Optim.LRScheduler
NAMES = ["SGD", "Adam", "AdamW", "Adamax", "Adagrad", "Adadelta", "RMSprop", "Rprop", "ASGD"]


def parameter():
    return Torch.tensor([1.0, -2.0], requires_grad=True)


def descend(optimizer, steps):
    (x,) = optimizer.param_groups()[0]["params"]
    for _ in range(steps):
        optimizer.zero_grad()
        (x * x).sum().backward()
        optimizer.step()
    return x.to_a()


@pytest.mark.parametrize("name", NAMES)
def test_a_run_resumes_from_a_saved_state(name, tmp_path):
    options = {"lr": 0.1, "momentum": 0.5} if name == "SGD" else {"lr": 0.1}
    first = getattr(Optim, name)([parameter()], **options)
    reached = descend(first, 3)
    Torch.save(first.state_dict(), tmp_path / "state.pt")
    second = getattr(Optim, name)([Torch.tensor(reached, requires_grad=True)], lr=5.0)
    second.load_state_dict(Torch.load(tmp_path / "state.pt"))
    assert descend(second, 3) == pytest.approx(descend(first, 3))
    assert abs(reached[1]) < 2


@pytest.mark.parametrize("name", NAMES)
def test_the_pure_form_of_a_rule_leaves_its_arguments_alone(name):
    rule, x, gradient = getattr(rules, name)(0.1), parameter(), Torch.ones(2)
    once, state = rule.updated(x, gradient, {})
    before = repr(state), once.to_a()
    twice, _ = rule.updated(once, gradient, state)
    assert (repr(state), once.to_a()) == before
    rule.update(once, gradient, state)
    assert once.to_a() == twice.to_a()
    assert (x.to_a(), gradient.to_a()) == ([1, -2], [1, 1])


def test_weight_decay_leaves_the_gradient_alone_and_zero_grad_leaves_zeros():
    x = parameter()
    optimizer = Optim.SGD([x], lr=0.5, weight_decay=1)
    x.grad = Torch.ones(2)
    optimizer.step()
    assert (x.to_a(), x.grad.to_a()) == ([0, -1.5], [1, 1])
    optimizer.zero_grad()
    assert x.grad.to_a() == [0, 0]


def test_groups_are_live_and_have_their_own_options():
    slow, fast, unused = parameter(), parameter(), parameter()
    optimizer = Optim.SGD([{"params": [slow, unused]}, {"params": fast, "lr": 2}], lr=9)
    optimizer.param_groups()[0]["lr"] = 1
    assert optimizer.step(lambda: (slow + fast).sum().backward() or "loss") == "loss"
    assert [slow.to_a(), fast.to_a(), unused.to_a()] == [[0, -3], [-1, -4], [1, -2]]


def test_a_step_invalidates_a_graph_that_saved_the_parameter():
    x = parameter()
    loss = (x * x).sum()
    loss.backward(retain_graph=True)
    Optim.Adam([x]).step()
    with pytest.raises(Torch.Error, match="modified in place"):
        loss.backward()


def test_a_state_of_other_shapes_is_refused_whole():
    source, target = Optim.Adam([parameter()], lr=1), Optim.Adam([Torch.ones(3, requires_grad=True)], lr=2)
    descend(source, 1)
    with pytest.raises(Torch.Error, match="size mismatch"):
        target.load_state_dict(source.state_dict())
    assert target.param_groups()[0]["lr"] == 2


def test_a_scheduler_changes_the_rate_and_resumes_from_its_state():
    optimizer = Optim.SGD([parameter()], lr=1)
    scheduler = Schedulers.StepLR(optimizer, step_size=2, gamma=0.5)
    scheduler.step()
    assert optimizer.param_groups()[0]["lr"] == 1
    resumed = Schedulers.StepLR(optimizer, step_size=9)
    resumed.load_state_dict(scheduler.state_dict())
    resumed.step()
    assert optimizer.param_groups()[0]["lr"] == 0.5


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Optim.SGD([], lr=1), "empty parameter list"),
        (lambda: Optim.SGD([parameter()]), "missing keyword: lr"),
        (lambda: Optim.SGD(parameter(), lr=1), "must be a list"),
        (lambda: Optim.SGD([parameter() * 2], lr=1), "non-leaf"),
        (lambda: Optim.SGD([parameter()], lr=1, nesterov=True), "Nesterov"),
        (lambda: Optim.SGD([{"params": [parameter()]}] * 2, lr=1), "more than one parameter group"),
        (lambda: Optim.Adam([parameter()], lr=-1), "Invalid learning rate: -1"),
        (lambda: Optim.Adam([{"params": [parameter()], "lr": -1}]), "Invalid learning rate: -1"),
        (lambda: Optim.Adam([parameter()], betas=[0.9, 1]), "Invalid betas"),
        (lambda: Optim.Adam([parameter()]).load_state_dict({}), "not an optimizer's state dict"),
        (lambda: Schedulers.StepLR(Optim.Adam([parameter()]), step_size=0), "at least 1"),
        (lambda: Schedulers.ExponentialLR(Optim.Adam([parameter()]), 0.5, last_epoch=3), "initial_lr"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(Torch.ArgumentError, match=message):
        call()


def test_the_convnet_example_reaches_97_percent(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "torch_rb_convnet.py"), run_name="__main__")
    assert float(re.search(r"held-out accuracy: (.*)%", capsys.readouterr().out)[1]) >= 97


def test_a_plateau_scheduler_resumes():
    first, second = (Schedulers.ReduceLROnPlateau(Optim.SGD([parameter()], lr=1), patience=1) for _ in "12")
    first.step(1.0), first.step(2.0)
    second.load_state_dict(first.state_dict())
    second.step(2.0)
    assert second.get_last_lr() == [0.1]


def test_a_cosine_schedule_takes_a_fractional_period():
    optimizer = Torch.Optim.SGD(Torch.NN.Linear(1, 1).parameters(), lr=1.0)
    scheduler = Torch.Optim.LRScheduler.CosineAnnealingLR(optimizer, 2 / 3)
    for expected in (0.5, 0, 0.5, 1):
        scheduler.step()
        assert scheduler.get_last_lr() == pytest.approx([expected])
