"""What PyTorch scripts, traces and freezes runs here as it does there, and what we save runs there."""

import numpy as np
import pytest
import torch
from huggingface_hub import hf_hub_download
from oracle.script_models import LAYERS, PROGRAMS, ResNet18, floats
from safetensors.torch import load_file
from tensorglot.frontends import ruby_style as Torch

pytestmark = pytest.mark.filterwarnings(
    "ignore::DeprecationWarning", "ignore::UserWarning", "ignore::torch.jit.TracerWarning"
)


def assert_same(ours, theirs):
    if isinstance(theirs, torch.Tensor):
        ours = np.asarray(ours.detach())
        np.testing.assert_allclose(ours, theirs.detach().numpy(), rtol=1e-3, atol=3e-5, strict=True)
    elif isinstance(theirs, list | tuple | dict):
        assert isinstance(ours, tuple if isinstance(theirs, tuple) else type(theirs))
        assert len(ours) == len(theirs)
        for key in theirs if isinstance(theirs, dict) else range(len(theirs)):
            assert_same(ours[key], theirs[key])
    else:
        assert type(ours) is type(theirs)
        assert ours == (pytest.approx(theirs, rel=1e-5) if isinstance(theirs, float) else theirs)


def loss_of(value):
    """A sum over every differentiable output that no normalisation makes constant."""
    if isinstance(value, list | tuple):
        return sum(map(loss_of, value))
    return (value.nan_to_num(neginf=0) + 1).sin().sum() if getattr(value, "requires_grad", False) else 0


def saved(make, inputs, how, path, training=False):
    """The model in PyTorch and here, and inputs for each."""
    torch.manual_seed(0)
    model, example = make().train(training), inputs()
    model = torch.jit.trace(model, example, check_trace=False) if how == "trace" else torch.jit.script(model)
    (torch.jit.freeze(model) if how == "freeze" else model).save(path)
    theirs = inputs()
    return (
        torch.jit.load(path),
        Torch.JIT.load(path),
        theirs,
        [Torch.tensor(x.numpy()) for x in theirs],
    )


@pytest.mark.parametrize("how", ["script", "trace", "freeze"])
@pytest.mark.parametrize("name", LAYERS)
def test_outputs(name, how, tmp_path):
    reference, model, theirs, ours = saved(*LAYERS[name], how, tmp_path / "m.pt")
    model.save(tmp_path / "again.pt")
    with torch.no_grad(), Torch.no_grad():
        expected = reference(*theirs)
        assert_same(model(*ours), expected)
        assert_same(torch.jit.load(tmp_path / "again.pt")(*theirs), expected)


@pytest.mark.parametrize("name", LAYERS)
def test_gradients_in_training(name, tmp_path):
    reference, model, theirs, ours = saved(*LAYERS[name], "script", tmp_path / "m.pt", training=True)
    for each, inputs in ((reference, theirs), (model, ours)):
        loss_of(each(*[x.requires_grad_(x.is_floating_point()) for x in inputs])).backward()
    assert_same([x.grad for x in ours], [x.grad for x in theirs])
    gradients = {name: x.grad for name, x in reference.named_parameters()}
    assert_same({name: x.grad for name, x in model.named_parameters().items()}, gradients)
    assert_same(model.state_dict(), dict(reference.state_dict()))


def test_traced_resnet18(tmp_path):
    def published():
        model = ResNet18()
        model.load_state_dict(load_file(hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors")))
        return model

    reference, model, theirs, ours = saved(published, floats(1, 3, 224, 224), "trace", tmp_path / "m.pt")
    assert_same(model(*ours), reference(*theirs))


@pytest.mark.parametrize("name", PROGRAMS)
def test_programs_and_their_state(name, tmp_path):
    reference, model, theirs, ours = saved(*PROGRAMS[name], "script", tmp_path / "m.pt")
    for _ in range(2):
        assert_same(model(*ours), reference(*theirs))
    model.save(tmp_path / "again.pt")
    expected = reference(*theirs)
    assert_same(torch.jit.load(tmp_path / "again.pt")(*theirs), expected)
    assert_same(Torch.JIT.load(tmp_path / "again.pt")(*ours), expected)
