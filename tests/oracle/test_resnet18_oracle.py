"""The ResNet-18 example, on the published weights, against the same network in PyTorch."""

import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tensorglot.frontends import ruby_style as Torch
from torch.nn import functional as F

EXAMPLE = str(Path(__file__).parents[2] / "examples" / "torch_rb_resnet18.py")


@pytest.fixture(scope="module")
def weights():
    return hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors")


@pytest.fixture(scope="module")
def image():
    blocks = np.random.default_rng(0).integers(0, 256, (15, 20, 3), np.uint8)
    return blocks.repeat(20, 0).repeat(20, 1)


@pytest.fixture(scope="module")
def expected(weights, image):
    state = load_file(weights)

    def layer(x, conv, norm, stride=1):
        kernel = state[f"{conv}.weight"]
        statistics = [state[f"{norm}.{name}"] for name in ("running_mean", "running_var", "weight", "bias")]
        return F.batch_norm(F.conv2d(x, kernel, None, stride, kernel.shape[-1] // 2), *statistics)

    x = torch.from_numpy(image).permute(2, 0, 1)[None] / 255
    x = F.interpolate(x, (235, 313), mode="bicubic", antialias=True)[..., 5:229, 44:268]
    mean, std = torch.tensor([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]])[..., None, None]
    x = F.max_pool2d(layer((x - mean) / std, "conv1", "bn1", 2).relu(), 3, 2, 1)
    for block in [f"layer{stage}.{number}" for stage in (1, 2, 3, 4) for number in (0, 1)]:
        shrinks = f"{block}.downsample.0.weight" in state
        shortcut = layer(x, f"{block}.downsample.0", f"{block}.downsample.1", 2) if shrinks else x
        x = layer(x, f"{block}.conv1", f"{block}.bn1", 2 if shrinks else 1).relu()
        x = (layer(x, f"{block}.conv2", f"{block}.bn2") + shortcut).relu()
    return F.linear(x.mean((2, 3)), state["fc.weight"], state["fc.bias"])[0]


def test_the_logits_match(weights, image, expected):
    logits = runpy.run_path(EXAMPLE)["classify"](weights, Torch.from_numo(image))
    np.testing.assert_allclose(logits.numo(), expected.numpy(), rtol=0, atol=1e-3)


def test_the_command_prints_the_likeliest_classes(weights, image, expected, tmp_path, monkeypatch, capsys):
    np.save(tmp_path / "image.npy", image)
    monkeypatch.setattr(sys, "argv", [EXAMPLE, weights, str(tmp_path / "image.npy")])
    runpy.run_path(EXAMPLE, run_name="__main__")
    printed = [int(line[5:9]) for line in capsys.readouterr().out.splitlines()]
    assert printed == expected.topk(5).indices.tolist()
