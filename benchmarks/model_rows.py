"""The work that is timed on whole models. As a program, it times one model in one library.

Usage: python benchmarks/model_rows.py LIBRARY MODEL DTYPE RESULTS
"""

import importlib
import os
import pickle
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import networks
import numpy as np
import published
from huggingface_hub import hf_hub_download

Calls: TypeAlias = dict[str, Callable[[], Any]]
"""For each of a model's rows, a call that does the work and returns an answer."""

_MODULES = {"tensorglot": "tensorglot.frontends.ruby_style", "pytorch": "torch", "onnx": "onnxruntime"}
_ROW_SECONDS = 0.7
_LEAST_CALLS = 3


def _normal(*shape: int) -> Any:
    return np.random.default_rng(0).standard_normal(shape, np.float32)


def _tokens(*shape: int) -> Any:
    return np.random.default_rng(0).integers(1000, 30000, shape)


def _sentences(batch: int, length: int) -> tuple[Any, Any]:
    """Tokens, and which are not padding. Each sentence is shorter than the one before."""
    return _tokens(batch, length), np.arange(length) < length - 4 * np.arange(batch)[:, None]


def _session(lib: Any, path: str) -> Any:
    options = lib.SessionOptions()
    options.intra_op_num_threads = int(os.environ["OMP_NUM_THREADS"])
    return lib.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def _minilm(library: str, lib: Any, dtype: str) -> Calls:
    inputs = {f"{batch} x {length} tokens": _sentences(batch, length) for batch, length in ((1, 9), (8, 128))}
    if library != "onnx":
        model = published.MiniLM(library, lib, dtype)
        return {row: partial(model, *map(lib.tensor, arrays)) for row, arrays in inputs.items()}
    session = _session(lib, hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"))

    def run(tokens: Any, is_real: Any) -> Any:
        feed = {"input_ids": tokens, "attention_mask": is_real.astype(np.int64), "token_type_ids": 0 * tokens}
        return session.run(None, feed)[0]

    return {row: partial(run, *arrays) for row, arrays in inputs.items()}


def _distilgpt2(library: str, lib: Any, dtype: str) -> Calls:
    model, tokens = published.DistilGPT2(library, lib, dtype), lib.tensor(_tokens(128))
    with lib.no_grad():
        model(tokens[:16], prompted := {})

    def generate() -> Any:
        """Each next token is found, but a fixed one is fed back, so that every dtype has one answer."""
        cache = dict(prompted)
        for i in range(16, 32):
            (logits := model(tokens[i : i + 1], cache)).argmax().item()
        return logits

    return {"a prompt of 128": lambda: model(tokens, {}), "16 more tokens": generate}


def _inference(kind: type[Any], shape: tuple[int, ...], library: str, lib: Any, dtype: str) -> Calls:
    if library != "onnx":
        return {"batch 1": partial(kind(library, lib, dtype), lib.tensor(_normal(*shape)))}
    torch, x = importlib.import_module("torch"), _normal(*shape)
    module, model = torch.nn.Module(), kind("pytorch", torch)
    module.forward = model.__call__
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module, (torch.tensor(x),), path := f"{folder}/model.onnx", input_names=["x"], dynamo=False
        )
        session = _session(lib, path)
    return {"batch 1": lambda: session.run(None, {"x": x})[0]}


def _training(network: Any, shape: tuple[int, ...], batch: int, library: str, lib: Any, _: str) -> Calls:
    step, labels = networks.trainer(library, lib, network), lib.tensor(np.arange(batch) % 10)
    return {f"batch {batch}": partial(step, lib.tensor(_normal(*shape)), labels)}


def _fine_tuning(library: str, lib: Any, dtype: str) -> Calls:
    model, inputs = published.MiniLM(library, lib, dtype), [*map(lib.tensor, _sentences(8, 64))]
    parameters = [each.requires_grad_() for name, each in model.weights.items() if "pooler" not in name]
    parameters.sort(key=lambda each: each is not model.weights["embeddings.LayerNorm.weight"])
    step = networks.stepper(library, lib, lambda given: model(*given)[:, 0], parameters)
    return {"8 x 64 tokens": partial(step, inputs, lib.tensor(np.arange(8)))}


class Work(NamedTuple):
    """A model's rows, and what they are compared with besides PyTorch in float32."""

    prepare: Callable[[str, Any, str], Calls]
    has_halves: bool = False
    has_onnx: bool = False
    trains: bool = False


_IMAGE = (1, 3, 224, 224)

MODELS = {
    "MiniLM": Work(_minilm, has_halves=True, has_onnx=True),
    "distilgpt2": Work(_distilgpt2, has_halves=True),
    "ViT-B/16": Work(partial(_inference, published.ViT, _IMAGE)),
    "ResNet-50": Work(partial(_inference, published.ResNet50, _IMAGE), has_onnx=True),
    "whisper-tiny's encoder": Work(partial(_inference, published.WhisperEncoder, (1, 80, 3000))),
    "MLP step": Work(partial(_training, networks.mlp, (128, 784), 128), trains=True),
    "small CNN step": Work(partial(_training, networks.small_cnn, (64, 1, 28, 28), 64), trains=True),
    "ResNet-18 step": Work(partial(_training, networks.resnet18, (8, 3, 224, 224), 8), trains=True),
    "LSTM step": Work(partial(_training, networks.lstm, (50, 32, 128), 32), trains=True),
    "MiniLM step": Work(_fine_tuning, trains=True),
}


class Outcome(NamedTuple):
    """One row in one library."""

    seconds: float
    answer: Any
    peak_mebibytes: int


def _peak() -> int:
    """The process's peak memory since the last call, or 0 where the system does not tell."""
    if sys.platform != "linux":
        return 0
    kibibytes = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
    Path("/proc/self/clear_refs").write_text("5")
    return kibibytes // 1024


def _outcome(call: Callable[[], Any]) -> Outcome:
    # One thread's processor time leaves out other programs' turns.
    clock = time.process_time if os.environ["OMP_NUM_THREADS"] == "1" else time.perf_counter
    _peak()
    answer, times = call(), []
    answer = np.array(answer if isinstance(answer, np.ndarray) else np.asarray(answer.detach().float()))
    while len(times) < _LEAST_CALLS or sum(times) < _ROW_SECONDS:
        started = clock()
        call()
        times.append(clock() - started)
    return Outcome(min(times), answer, _peak())


def prepared(library: str, model: str, dtype: str) -> Calls:
    """A model's calls, with this process set up to make them."""
    lib, work = importlib.import_module(_MODULES[library]), MODELS[model]
    if library != "onnx":
        lib.manual_seed(0)
        lib.set_grad_enabled(work.trains)
    return work.prepare(library, lib, dtype)


if __name__ == "__main__":
    *chosen, results = sys.argv[1:]
    outcomes = {row: tuple(_outcome(call)) for row, call in prepared(*chosen).items()}
    Path(results).write_bytes(pickle.dumps((outcomes, "numba" in sys.modules)))
