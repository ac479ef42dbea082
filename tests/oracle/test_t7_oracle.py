"""A Torch7 model's converted weights, in PyTorch."""

from pathlib import Path

import numpy as np
import torch
from click.testing import CliRunner
from tensorglot.frontends import lua_style
from tensorglot.repl.cli import main
from torch import nn

LENET = str(Path(__file__).parent.parent / "data" / "t7" / "lenet.net")


def test_pytorch_computes_the_same_with_the_converted_weights(tmp_path):
    assert CliRunner().invoke(main, ["convert", LENET, str(tmp_path / "lenet.pt")]).exit_code == 0
    twin = nn.Sequential(
        nn.Conv2d(1, 3, 5),
        nn.Tanh(),
        nn.MaxPool2d(2),
        nn.Conv2d(3, 4, 3),
        nn.ReLU(),
        nn.Flatten(),
        nn.Linear(64, 5),
        nn.LogSoftmax(1),
    )
    twin.load_state_dict(torch.load(tmp_path / "lenet.pt"))
    images = torch.arange(512.0).sin().view(2, 1, 16, 16)
    ours = lua_style.load(LENET).forward(lua_style.FloatTensor(images.tolist()))
    np.testing.assert_allclose(np.asarray(ours), twin(images).detach().numpy(), atol=1e-5)
