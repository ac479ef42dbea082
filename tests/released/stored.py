"""How each kind of file that a release wrote is read back, and the numbers that a result holds."""

import numpy as np
from tensorglot.core.formats import npy, safetensors
from tensorglot.core.tensor import Tensor
from tensorglot.frontends import functional as F
from tensorglot.frontends import indexer as ts
from tensorglot.frontends import lua_style as torch
from tensorglot.frontends import nd4j_style as nd4j
from tensorglot.frontends import ruby_style as Torch


def numbers(value):
    """The sizes and elements of the tensors in a value, and its other numbers."""
    if isinstance(value, dict):
        return numbers([value[key] for key in sorted(value, key=str)])
    if isinstance(value, list | tuple):
        return [number for each in value for number in numbers(each)]
    if isinstance(value, Tensor | torch.Storage | int | float):
        array = np.asarray(value).astype(complex)
        return [*array.shape, *(array.real + array.imag).ravel().tolist()]
    return []


def seeded(action):
    """The numbers that `action` returns when every default generator has just been seeded."""
    Torch.manual_seed(1)
    torch.manualSeed(1)
    nd4j.Nd4j.getRandom().setSeed(1)
    return numbers(action())


def gotch_store():
    store = ts.nn.NewVarStore(ts.CPU)
    ts.nn.NewLinear(store.Root().Sub("fc"), 2, 3, ts.nn.DefaultLinearConfig())
    return store


def _loaded_store(path):
    store = gotch_store()
    store.MustLoad(path)
    return store.Variables()


def _torch7_run(run):
    return run["model"].forward(run["input"]), run["views"], run["settings"]


READERS = {
    "run.t7": lambda path: _torch7_run(torch.load(path)),
    "run_ascii.t7": lambda path: _torch7_run(torch.load(path, "ascii")),
    "run.pt": Torch.load,
    "store.ot": _loaded_store,
    "tensor.gt": ts.MustLoad,
    "tensors.hs.pt": F.load,
    "parameters.hs.pt": lambda path: F.linear(F.loadParams(F.sample(F.LinearSpec(2, 3)), path), F.ones([2])),
    "value.hs.pt": F.pickleLoad,
    "weights.safetensors": lambda path: safetensors.load(Torch.Tensor, path),
    "weights.npz": lambda path: npy.load_npz(Torch.Tensor, path),
    "tensor.npy": lambda path: npy.load(Torch.Tensor, path),
}
