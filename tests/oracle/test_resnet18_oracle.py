"""Each ResNet-18, on the published weights, against the same network in PyTorch."""

import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from huggingface_hub import hf_hub_download
from PIL import Image
from safetensors.torch import load_file
from tensorglot.frontends import indexer as ts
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


def scores(weights, x):
    state = load_file(weights)

    def layer(x, conv, norm, stride=1):
        kernel = state[f"{conv}.weight"]
        statistics = [state[f"{norm}.{name}"] for name in ("running_mean", "running_var", "weight", "bias")]
        return F.batch_norm(F.conv2d(x, kernel, None, stride, kernel.shape[-1] // 2), *statistics)

    x = F.max_pool2d(layer(x, "conv1", "bn1", 2).relu(), 3, 2, 1)
    for block in [f"layer{stage}.{number}" for stage in (1, 2, 3, 4) for number in (0, 1)]:
        shrinks = f"{block}.downsample.0.weight" in state
        shortcut = layer(x, f"{block}.downsample.0", f"{block}.downsample.1", 2) if shrinks else x
        x = layer(x, f"{block}.conv1", f"{block}.bn1", 2 if shrinks else 1).relu()
        x = (layer(x, f"{block}.conv2", f"{block}.bn2") + shortcut).relu()
    return F.linear(x.mean((2, 3)), state["fc.weight"], state["fc.bias"])[0]


@pytest.fixture(scope="module")
def expected(weights, image):
    x = torch.from_numpy(image).permute(2, 0, 1)[None] / 255
    x = F.interpolate(x, (235, 313), mode="bicubic", antialias=True)[..., 5:229, 44:268]
    mean, std = torch.tensor([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]])[..., None, None]
    return scores(weights, (x - mean) / std)


def test_the_logits_match(weights, image, expected):
    logits = runpy.run_path(EXAMPLE)["classify"](weights, Torch.from_numo(image))
    np.testing.assert_allclose(logits.numo(), expected.numpy(), rtol=0, atol=1e-3)


def test_the_command_prints_the_likeliest_classes(weights, image, expected, tmp_path, monkeypatch, capsys):
    np.save(tmp_path / "image.npy", image)
    monkeypatch.setattr(sys, "argv", [EXAMPLE, weights, str(tmp_path / "image.npy")])
    runpy.run_path(EXAMPLE, run_name="__main__")
    printed = [int(line[5:9]) for line in capsys.readouterr().out.splitlines()]
    assert printed == expected.topk(5).indices.tolist()


def test_torchvisions_model(weights):
    x = torch.randn(1, 3, 64, 64, generator=torch.manual_seed(0))
    net = Torch.TorchVision.Models.ResNet18()
    net.load_state_dict(Torch.load(weights))
    net.eval()
    logits = net(Torch.from_numo(x.numpy()))[0].detach()
    np.testing.assert_allclose(logits.numo(), scores(weights, x).numpy(), rtol=0, atol=1e-3)


def test_the_photograph_example(weights, image, tmp_path):
    Image.fromarray(image).save(path := tmp_path / "photograph.JPG")
    likeliest = runpy.run_path(EXAMPLE.replace("torch_rb_resnet18", "classify_photograph"))["classify"](
        weights, path
    )
    imagenet = ts.vision.NewImageNet()
    x = torch.tensor(np.asarray(imagenet.MustLoadImageAndResize224(path)))
    chances, classes = scores(weights, x[None]).softmax(0).topk(5)
    assert [each.Label for each in likeliest] == [imagenet.Classes()[each] for each in classes]
    np.testing.assert_allclose([each.Pvalue for each in likeliest], chances, atol=1e-4)
