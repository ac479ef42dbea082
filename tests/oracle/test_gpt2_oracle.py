"""The text generator, on the published distilgpt2, against the same network in PyTorch with no cache."""

import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch.nn import functional as F

EXAMPLE = str(Path(__file__).parents[2] / "examples" / "torch_rb_gpt2.py")
MODEL = "distilbert/distilgpt2"
PROMPT = "Ten years after the lighthouse was built, the keeper wrote to his"


@pytest.fixture(scope="module")
def tokenizer():
    return Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json")).compile()


@pytest.fixture(scope="module")
def next_logits():
    stored = load_file(hf_hub_download(MODEL, "model.safetensors"))
    state = {name.removeprefix("transformer."): each for name, each in stored.items()}

    def affine(x, name):
        return x @ state[f"{name}.weight"] + state[f"{name}.bias"]

    def norm(x, name):
        return F.layer_norm(x, [768], state[f"{name}.weight"], state[f"{name}.bias"])

    def logits(tokens):
        x = state["wte.weight"][tokens] + state["wpe.weight"][: len(tokens)]
        for h in (f"h.{i}" for i in range(6)):
            parts = affine(norm(x, f"{h}.ln_1"), f"{h}.attn.c_attn").chunk(3, 1)
            heads = [each.unflatten(1, (12, 64)).transpose(0, 1) for each in parts]
            y = F.scaled_dot_product_attention(*heads, is_causal=True)
            x = x + affine(y.transpose(0, 1).flatten(1), f"{h}.attn.c_proj")
            y = F.gelu(affine(norm(x, f"{h}.ln_2"), f"{h}.mlp.c_fc"), approximate="tanh")
            x = x + affine(y, f"{h}.mlp.c_proj")
        return state["wte.weight"] @ norm(x[-1], "ln_f")

    return logits


@pytest.mark.parametrize(("dtype", "tolerance"), [("float32", 1e-5), ("float16", 4e-3), ("bfloat16", 3e-2)])
def test_a_text_read_in_pieces_has_the_same_logits(tokenizer, next_logits, dtype, tolerance):
    model, tokens = runpy.run_path(EXAMPLE)["GPT2"](MODEL, dtype), tokenizer.encode(PROMPT).ids
    for start, stop in ((0, 10), (10, 11), (11, len(tokens))):
        logits = model.read(tokens[start:stop])
        assert logits.dtype == dtype
        np.testing.assert_allclose(np.asarray(logits.float()), next_logits(tokens[:stop]), tolerance)


def command(monkeypatch, capsys, *arguments):
    monkeypatch.setattr(sys, "argv", [EXAMPLE, PROMPT, *arguments])
    runpy.run_path(EXAMPLE, run_name="__main__")
    return capsys.readouterr().out


@pytest.mark.parametrize("temperature", [0, 0.8])
def test_the_command_continues_a_text_as_pytorch_does(
    tokenizer, next_logits, monkeypatch, capsys, temperature
):
    tokens = list(tokenizer.encode(PROMPT).ids)
    torch.manual_seed(3)
    for _ in range(8):
        logits, choices = next_logits(tokens).topk(40)
        tokens.append(choices[(logits / temperature).softmax(0).multinomial(1) if temperature else 0].item())
    printed = command(monkeypatch, capsys, "--tokens=8", f"--temperature={temperature}", "--seed=3")
    assert printed == tokenizer.decode(tokens) + "\n"


def test_a_text_too_long_for_the_model_is_refused(monkeypatch, capsys):
    with pytest.raises(SystemExit, match="exceed the model's 1024"):
        command(monkeypatch, capsys, "--tokens=1020")
