"""One network trains alike in torch.rb, hasktorch and gotch, and its weights pass between them in files."""

import numpy as np
import pytest
from equivalence.training import NAMES, SCHEDULES, TRAININGS, GoNet, HaskellNet, RubyNet
from tensorglot.core.formats import weights
from tensorglot.frontends import functional as F
from tensorglot.frontends import indexer as ts
from tensorglot.frontends import ruby_style as Torch


@pytest.mark.parametrize("name", TRAININGS | SCHEDULES)
def test_the_losses_or_rates_are_the_same(name):
    first, *others = [run() for run in (TRAININGS | SCHEDULES)[name].values()]
    assert first[-1] < 0.95 * first[0]
    for other in others:
        np.testing.assert_allclose(other, first, rtol=1e-5)


def saved_by_ruby(path):
    net = RubyNet()
    Torch.save(net.state_dict(), path)
    return net.loss()


def saved_by_haskell(path):
    net = HaskellNet.sample()
    F.saveParams(net, path)
    return net.loss()


def saved_by_go(path):
    net = GoNet()
    net.store.MustSave(path)
    return net.loss()


def loaded_by_ruby(path):
    net = RubyNet()
    net.load_state_dict(dict(zip(NAMES, weights.load(Torch.Tensor, path).values(), strict=True)))
    return net.loss()


def loaded_by_haskell(path):
    return F.loadParams(HaskellNet.sample(), path).loss()


def loaded_by_go(path):
    net = GoNet()
    # hasktorch's parameters have positions and no names.
    saved, error = ts.LoadMulti(path)
    if error is None and saved[0].Name == "0":
        net.store.MustLoadWeights([ts.NamedTensor(name, each.Tensor) for name, each in zip(NAMES, saved)])
    else:
        net.store.MustLoad(path)
    return net.loss()


@pytest.mark.parametrize("load", [loaded_by_ruby, loaded_by_haskell, loaded_by_go])
@pytest.mark.parametrize("save", [saved_by_ruby, saved_by_haskell, saved_by_go])
def test_weights_saved_in_one_load_in_another(save, load, tmp_path):
    Torch.manual_seed(5)
    wanted = np.asarray(save(tmp_path / "weights"))
    assert abs(np.asarray(RubyNet().loss()) - wanted) > 1e-3  # fresh weights would not pass
    np.testing.assert_allclose(np.asarray(load(tmp_path / "weights")), wanted, rtol=1e-6)


def test_checkpoints_pass_both_ways_between_ruby_and_haskell(tmp_path):
    first, second = RubyNet(), RubyNet()
    Torch.save({"model": first.state_dict(), "epoch": 7}, tmp_path / "run.pt")
    F.pickleSave(F.pickleLoad(tmp_path / "run.pt")["model"], tmp_path / "model.pt")
    second.load_state_dict(Torch.load(tmp_path / "model.pt"))
    assert second.loss().item() == first.loss().item()
    with pytest.raises(RuntimeError, match="something other than a state dict"):
        F.loadParams(HaskellNet.sample(), tmp_path / "run.pt")
