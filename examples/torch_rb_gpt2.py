"""Continue a text with distilgpt2, or any other GPT-2, written in the torch.rb dialect.

    pip install huggingface_hub 'tokenizers>=1'
    python examples/torch_rb_gpt2.py "The best way to learn" --dtype bfloat16

The model (by Hugging Face, under Apache-2.0, 350 MB) is fetched on first use. `--model` names another, or a
folder that holds config.json, model.safetensors and tokenizer.json.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from huggingface_hub import hf_hub_download
from tensorglot.core import TensorError
from tensorglot.core.formats import safetensors
from tensorglot.frontends import ruby_style as Torch
from tensorglot.frontends.ruby_style import Tensor
from tensorglot.frontends.ruby_style.NN import F
from tokenizers import Tokenizer
from tokenizers.decoders import DecodeStream


def fetch(model: str, name: str) -> str:
    return str(Path(model, name)) if Path(model).is_dir() else hf_hub_download(model, name)


class GPT2:
    """The model, and the keys and values of the tokens that it has read."""

    def __init__(self, model: str, dtype: str = "float32") -> None:
        config = json.loads(Path(fetch(model, "config.json")).read_bytes())
        if config.get("model_type") != "gpt2":
            raise ValueError(f"{model} is not a GPT-2")
        stored = safetensors.load(Tensor, fetch(model, "model.safetensors"))
        self.weights = {name.removeprefix("transformer."): x.to(dtype=dtype) for name, x in stored.items()}
        self.heads, self.width, self.end = config["n_head"], config["n_embd"], config["eos_token_id"]
        self.most_tokens, self.seen = config["n_positions"], 0
        shape = 2, self.heads, self.most_tokens, self.width // self.heads
        self.caches = [Torch.empty(*shape, dtype=dtype) for _ in range(config["n_layer"])]

    def linear(self, x: Tensor, name: str) -> Tensor:
        return Torch.addmm(self.weights[f"{name}.bias"], x, self.weights[f"{name}.weight"])

    def norm(self, x: Tensor, name: str) -> Tensor:
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return F.layer_norm(x, [self.width], weight=weight, bias=bias)

    def read(self, tokens: list[int]) -> Tensor:
        """The logits of the token that comes after these, and after all that was read before."""
        count, start, stop = len(tokens), self.seen, self.seen + len(tokens)
        x = (
            F.embedding(Torch.tensor(tokens), self.weights["wte.weight"])
            + self.weights["wpe.weight"][start:stop]
        )
        visible = Torch.ones(count, stop, dtype="bool").tril(start) if count > 1 else None
        for layer, cache in enumerate(self.caches):
            packed = self.linear(self.norm(x, f"h.{layer}.ln_1"), f"h.{layer}.attn.c_attn")
            packed = packed.view(count, 3, self.heads, -1).permute(1, 2, 0, 3)
            cache[:, :, start:stop] = packed[1:]
            y = F.scaled_dot_product_attention(packed[0], cache[0, :, :stop], cache[1, :, :stop], visible)
            x = x + self.linear(y.transpose(0, 1).reshape(count, self.width), f"h.{layer}.attn.c_proj")
            y = self.linear(self.norm(x, f"h.{layer}.ln_2"), f"h.{layer}.mlp.c_fc")
            x = x + self.linear(F.gelu(y, approximate="tanh"), f"h.{layer}.mlp.c_proj")
        self.seen = stop
        return F.linear(self.norm(x[-1], "ln_f"), self.weights["wte.weight"], None)

    def generate(
        self, prompt: list[int], count: int, temperature: float = 0, top_k: int = 40
    ) -> Iterator[int]:
        """Up to `count` tokens, each drawn from the `top_k` likeliest. A temperature of 0 takes the best."""
        if len(prompt) + count > self.most_tokens:
            raise ValueError(f"{len(prompt)} tokens and {count} more exceed the model's {self.most_tokens}")
        tokens, self.seen = prompt or [self.end], 0
        for _ in range(count):
            logits, choices = self.read(tokens).float().topk(top_k)
            choice = (
                ((logits - logits[0]) / temperature).softmax(0).multinomial(1).item() if temperature else 0
            )
            tokens = [int(choices[choice].item())]
            if tokens == [self.end]:
                return
            yield tokens[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("prompt")
    parser.add_argument("--model", default="distilbert/distilgpt2")
    parser.add_argument("--dtype", choices=["float32", "bfloat16", "float16"], default="float32")
    parser.add_argument("--tokens", type=int, default=60, help="how many to add, at most")
    parser.add_argument("--temperature", type=float, default=0.8, help="0 always takes the likeliest token")
    parser.add_argument("--top-k", type=int, default=40)
    parser.add_argument("--seed", type=int)
    given = parser.parse_args()
    if given.tokens < 0 or not given.temperature >= 0 or given.top_k < 1:
        parser.error("--tokens and --temperature cannot be negative, and --top-k must be positive")
    if given.seed is not None:
        Torch.manual_seed(given.seed)
    try:
        model = GPT2(given.model, given.dtype)
        tokenizer = Tokenizer.from_str(
            Path(fetch(given.model, "tokenizer.json")).read_text("utf-8")
        ).compile()
        stream = DecodeStream(tokenizer)
        prompt, unprinted = tokenizer.encode(given.prompt).ids, given.prompt
        for token in model.generate(prompt, given.tokens, given.temperature, given.top_k):
            # A character may span several tokens, and the stream waits for its last.
            print(unprinted + (stream.step(token) or ""), end="", flush=True)
            unprinted = ""
    except (TensorError, OSError, ValueError) as error:
        raise SystemExit(str(error)) from None
    print(unprinted)


if __name__ == "__main__":
    main()
