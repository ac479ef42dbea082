"""Published models, as functions of their weights. The same code runs on PyTorch and on torch.rb."""

import importlib
from typing import Any

import networks
from huggingface_hub import hf_hub_download


def _weights(library: str, lib: Any, repository: str) -> dict[str, Any]:
    path = hf_hub_download(repository, "model.safetensors")
    if library == "pytorch":  # copied out of the mapped file, which does not align them
        mapped = importlib.import_module("safetensors.torch").load_file(path)
        return {name: each.clone() for name, each in mapped.items()}
    return importlib.import_module("tensorglot.core.formats.safetensors").load(lib.Tensor, path)


class Model:
    """The floating weights whose names start with `prefix`, and the layers that all the models share."""

    repository: str
    prefix = ""
    epsilon = 1e-5

    def __init__(self, library: str, lib: Any, dtype: str = "float32") -> None:
        self.lib, self.F = lib, networks.parts_of(library, lib).F
        self.weights = {
            name.removeprefix(self.prefix): each.to(
                dtype=getattr(lib, dtype) if library == "pytorch" else dtype
            )
            for name, each in _weights(library, lib, self.repository).items()
            if name.startswith(self.prefix) and each.is_floating_point()
        }

    def linear(self, x: Any, name: str) -> Any:
        return self.F.linear(x, self.weights[f"{name}.weight"], self.weights.get(f"{name}.bias"))

    def norm(self, x: Any, name: str) -> Any:
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return self.F.layer_norm(x, weight.shape, weight=weight, bias=bias, eps=self.epsilon)

    def attend(self, x: Any, heads: int, names: list[str], mask: Any = None) -> Any:
        """Self-attention, with the named projections of the query, key and value."""
        batch, length, width = x.shape
        q, k, v = (self.linear(x, name).view(batch, length, heads, -1).transpose(1, 2) for name in names)
        return (
            self.F.scaled_dot_product_attention(q, k, v, mask).transpose(1, 2).reshape(batch, length, width)
        )


class MiniLM(Model):
    """A BERT of 6 layers of 384. It gives each token's embedding."""

    repository, epsilon = "sentence-transformers/all-MiniLM-L6-v2", 1e-12

    def __call__(self, tokens: Any, is_real: Any) -> Any:
        word, position, kind = (
            self.weights[f"embeddings.{each}_embeddings.weight"]
            for each in ("word", "position", "token_type")
        )
        x = self.F.embedding(tokens, word) + (position[: tokens.shape[1]] + kind[0])
        x, mask = self.norm(x, "embeddings.LayerNorm"), is_real[:, None, None]
        for layer in (f"encoder.layer.{i}" for i in range(6)):
            y = self.attend(
                x, 12, [f"{layer}.attention.self.{each}" for each in ("query", "key", "value")], mask
            )
            x = self.norm(
                x + self.linear(y, f"{layer}.attention.output.dense"), f"{layer}.attention.output.LayerNorm"
            )
            y = self.F.gelu(self.linear(x, f"{layer}.intermediate.dense"))
            x = self.norm(x + self.linear(y, f"{layer}.output.dense"), f"{layer}.output.LayerNorm")
        return x


class DistilGPT2(Model):
    """A GPT-2 of 6 layers of 768. It gives the logits of the token that follows one sequence."""

    repository, prefix = "distilbert/distilgpt2", "transformer."

    def linear(self, x: Any, name: str) -> Any:
        return self.lib.addmm(self.weights[f"{name}.bias"], x, self.weights[f"{name}.weight"])

    def __call__(self, tokens: Any, cache: dict[str, Any]) -> Any:
        """`cache` gains each layer's keys and values. Once it has some, tokens come one at a time."""
        length, seen = len(tokens), cache["h.0"][0].shape[2] if cache else 0
        x = (
            self.F.embedding(tokens, self.weights["wte.weight"])
            + self.weights["wpe.weight"][seen : seen + length]
        )
        for layer in (f"h.{i}" for i in range(6)):
            packed = self.linear(self.norm(x, f"{layer}.ln_1"), f"{layer}.attn.c_attn")
            q, k, v = packed.view(1, length, 3, 12, 64).permute(2, 0, 3, 1, 4).unbind(0)
            if seen:
                k, v = self.lib.cat([cache[layer][0], k], 2), self.lib.cat([cache[layer][1], v], 2)
            cache[layer] = k, v
            y = self.F.scaled_dot_product_attention(q, k, v, is_causal=not seen)
            x = x + self.linear(y.transpose(1, 2).reshape(length, 768), f"{layer}.attn.c_proj")
            y = self.F.gelu(
                self.linear(self.norm(x, f"{layer}.ln_2"), f"{layer}.mlp.c_fc"), approximate="tanh"
            )
            x = x + self.linear(y, f"{layer}.mlp.c_proj")
        return self.F.linear(self.norm(x[-1:], "ln_f"), self.weights["wte.weight"], None)[0]


class ViT(Model):
    """ViT-B/16. It gives ImageNet's logits."""

    repository, epsilon = "google/vit-base-patch16-224", 1e-12

    def __call__(self, images: Any) -> Any:
        weight, bias = (
            self.weights[f"vit.embeddings.patch_embeddings.projection.{each}"] for each in ("weight", "bias")
        )
        patches = self.F.conv2d(images, weight, bias, 16).flatten(2).transpose(1, 2)
        x = self.lib.cat([self.weights["vit.embeddings.cls_token"].expand(len(images), 1, 768), patches], 1)
        x = x + self.weights["vit.embeddings.position_embeddings"]
        for layer in (f"vit.encoder.layer.{i}" for i in range(12)):
            names = [f"{layer}.attention.attention.{each}" for each in ("query", "key", "value")]
            y = self.attend(self.norm(x, f"{layer}.layernorm_before"), 12, names)
            x = x + self.linear(y, f"{layer}.attention.output.dense")
            y = self.F.gelu(
                self.linear(self.norm(x, f"{layer}.layernorm_after"), f"{layer}.intermediate.dense")
            )
            x = x + self.linear(y, f"{layer}.output.dense")
        return self.linear(self.norm(x, "vit.layernorm")[:, 0], "classifier")


class ResNet50(Model):
    """It gives ImageNet's logits."""

    repository = "timm/resnet50.a1_in1k"

    def convolve(self, x: Any, name: str, norm: str, stride: int = 1) -> Any:
        weight = self.weights[f"{name}.weight"]
        mean, variance, gain, shift = (
            self.weights[f"{norm}.{each}"] for each in ("running_mean", "running_var", "weight", "bias")
        )
        x = self.F.conv2d(x, weight, None, stride, int(weight.shape[2]) // 2)
        return self.F.batch_norm(x, mean, variance, weight=gain, bias=shift)

    def __call__(self, images: Any) -> Any:
        x = self.F.max_pool2d(self.convolve(images, "conv1", "bn1", 2).relu_(), 3, 2, 1)
        for stage, blocks in enumerate((3, 4, 6, 3), 1):
            for i in range(blocks):
                block, stride = f"layer{stage}.{i}", 2 if stage > 1 and i == 0 else 1
                y = self.convolve(x, f"{block}.conv1", f"{block}.bn1").relu_()
                y = self.convolve(y, f"{block}.conv2", f"{block}.bn2", stride).relu_()
                if i == 0:
                    x = self.convolve(x, f"{block}.downsample.0", f"{block}.downsample.1", stride)
                x = self.convolve(y, f"{block}.conv3", f"{block}.bn3").add_(x).relu_()
        return self.linear(x.mean([2, 3]), "fc")


class WhisperEncoder(Model):
    """whisper-tiny's encoder, of 30 seconds of a mel spectrogram."""

    repository, prefix = "openai/whisper-tiny", "model.encoder."

    def __call__(self, x: Any) -> Any:
        for name, stride in (("conv1", 1), ("conv2", 2)):
            x = self.F.gelu(
                self.F.conv1d(x, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"], stride, 1)
            )
        x = x.transpose(1, 2).contiguous() + self.weights["embed_positions.weight"]
        for layer in (f"layers.{i}" for i in range(4)):
            names = [f"{layer}.self_attn.{each}_proj" for each in "qkv"]
            y = self.attend(self.norm(x, f"{layer}.self_attn_layer_norm"), 6, names)
            x = x + self.linear(y, f"{layer}.self_attn.out_proj")
            y = self.F.gelu(self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
            x = x + self.linear(y, f"{layer}.fc2")
        return self.norm(x, "layer_norm")
