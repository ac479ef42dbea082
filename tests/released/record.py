"""Record the importable tensorglot as a release. From `tests`: python -m released.record FOLDER"""

import json
import lzma
import math
import operator
import os
import pickle
import sys
from functools import partial
from pathlib import Path

import numpy as np
import trainers
from call_samples import FACADES, Call, samples, short_name
from released import surface
from released.stored import READERS, gotch_store, seeded
from tensorglot.core.formats import npy, safetensors
from tensorglot.core.tensor import Tensor
from tensorglot.frontends import convert
from tensorglot.frontends import functional as F
from tensorglot.frontends import indexer as ts
from tensorglot.frontends import lua_style as torch
from tensorglot.frontends import nd4j_style as nd4j
from tensorglot.frontends import ruby_style as Torch

_GOTCH_SCHEDULES = {
    "NewStepLR": (1, 0.5),
    "NewMultiStepLR": ([2], 0.5),
    "NewExponentialLR": (0.5,),
    "NewCosineAnnealingLR": (5, 0),
    "NewCosineAnnealingWarmRestarts": (3,),
    "NewLambdaLR": ([math.sqrt],),
    "NewCyclicLR": ([0.1], [0.5]),
}
_RUBY_SCHEDULES = {
    "MultiStepLR": {"milestones": [3]},
    "ExponentialLR": {"gamma": 0.5},
    "CosineAnnealingLR": {"t_max": 5},
    "LambdaLR": {"lr_lambda": math.exp},
    "MultiplicativeLR": {"lr_lambda": math.sqrt},
}


def write_files():
    nn = torch.nn
    node, x = nn.Identity()(), torch.randn(2, 3)
    model = nn.gModule([node], [nn.Sequential().add(nn.Linear(3, 2)).add(nn.Tanh())(node)])
    run = {"model": model, "input": x, "views": [x.t(), x[2], x.int()], "settings": {"rate": 0.5}}
    torch.save("run.t7", run)
    torch.save("run_ascii.t7", run, "ascii")
    trainer = trainers.TorchRb()
    trainer.step()
    weights = trainer.model.state_dict()
    Torch.save({"model": weights, "optimizer": trainer.optimizer.state_dict()}, "run.pt")
    safetensors.save(weights, "weights.safetensors")
    npy.save_npz(weights, "weights.npz")
    npy.save(x.t(), "tensor.npy")
    gotch_store().MustSave("store.ot")
    convert(x, ts).MustSave("tensor.gt")
    F.save([F.randIO([2]), F.asTensor([1, 2])], "tensors.hs.pt")
    F.saveParams(F.sample(F.LinearSpec(2, 3)), "parameters.hs.pt")
    F.pickleSave({"weight": F.randIO([2]), "step": 3}, "value.hs.pt")


def _trainers():
    yield from ((cls.__name__, cls()) for cls in trainers.TRAINERS)
    for name in sorted(set(Torch.Optim.__all__) - {"LRScheduler", "Optimizer"}):
        trainer = trainers.TorchRb()
        trainer.optimizer = getattr(Torch.Optim, name)(trainer.model.parameters(), lr=0.01)
        yield f"torch.rb's {name}", trainer
    for name, options in _RUBY_SCHEDULES.items():
        trainer = trainers.TorchRb()
        trainer.scheduler = getattr(Torch.Optim.LRScheduler, name)(trainer.optimizer, **options)
        yield f"torch.rb's {name}", trainer
    for name in ("AdamW", "RMSProp", "SGD"):
        trainer, store = trainers.Gotch(), ts.nn.NewVarStore(ts.CPU)
        trainer.model = ts.nn.NewLinear(store.Root(), 3, 2, ts.nn.DefaultLinearConfig())
        trainer.optimizer = getattr(ts.nn, f"Default{name}Config")().MustBuild(store, 0.01)
        yield f"gotch's {name}", trainer
    for optimizer in (F.GD, F.GDM, F.Adagrad, F.AdamW):
        trainer = trainers.Hasktorch()
        zeros = trainer.optimizer.m1
        states = {F.GDM: (0.5, zeros), F.Adagrad: (zeros,), F.AdamW: (0.5, 0.75, zeros, zeros, 0, 0.25)}
        trainer.optimizer = optimizer(*states[optimizer]) if optimizer in states else optimizer
        yield f"hasktorch's {type(trainer.optimizer).__name__}", trainer


def _objects(facade):
    """An instance of every class that a public call gives, and for each that has one, a call of a method."""
    found = {}
    for label, call in samples(facade):
        method = label.rpartition(".")[2]
        *arguments, options = Call(lambda *given, **named: [*given, named], call.arguments, call.options).run(
            lambda array: convert(array.copy(), facade)
        )
        owner = arguments[0] if arguments else None
        is_method = label.split(".")[-2:] == [type(owner).__name__, method] and not isinstance(owner, Tensor)
        if is_method and method in ("forward", "Forward", "ForwardT", "Seq"):
            calling = operator.methodcaller(method, *arguments[1:], **options)
            found[type(owner)] = label, partial(calling, owner)
        result = call.run(lambda array: convert(array.copy(), facade))
        if type(result).__module__.startswith("tensorglot") and not isinstance(result, Tensor):
            found.setdefault(type(result), (label, partial(list, [result])))
    return {f"{short_name(facade)}.{label}": action for label, action in found.values()}


def actions():
    """Calls without arguments, each of which holds some of what users pickle."""
    found = {}
    for facade in FACADES:
        whole = convert(np.arange(6.0).reshape(2, 3), Torch)
        views = [whole, whole.t(), whole[1], whole.int(), whole.half(), whole.gt(2)]
        found[f"{short_name(facade)}'s tensors"] = partial(list, [convert(each, facade) for each in views])
        found |= _objects(facade)
    parameter = Torch.NN.Parameter(Torch.rand(2))
    parameter.square().sum().backward()
    found["a gradient"] = partial(getattr, parameter, "grad")
    found["a storage"] = partial(list, [torch.range(1, 3).storage()])
    for name, trainer in _trainers():
        trainers.losses(trainer, 2)
        found[f"training, {name}"] = partial(trainers.losses, trainer, 3)
    for name, arguments in _GOTCH_SCHEDULES.items():
        optimizer = trainers.Gotch().optimizer
        scheduler = getattr(ts.nn, name)(optimizer, *arguments).Build()
        steps = [partial(operator.methodcaller("Step"), scheduler)] * 2
        rates = partial(operator.methodcaller("GetLRs"), optimizer)
        found[f"gotch's {name}"] = partial(list, map(operator.call, [*steps, rates]))
    node = torch.nn.Identity()()
    graph = torch.nn.gModule([node], [torch.nn.Linear(2, 3)(node)])
    found["a Torch7 graph"] = partial(operator.methodcaller("forward", torch.ones(2)), graph)
    lua, ruby, device = torch.Generator(), Torch.Generator(), F.Device(F.CPU, 0)
    torch.normal(lua)  # which leaves half of a pair waiting
    found["Torch7's generator"] = partial(operator.methodcaller("normal", lua), torch.Tensor(3))
    found["torch.rb's generator"] = partial(operator.methodcaller("normal_", generator=ruby), Torch.empty(3))
    found["hasktorch's generator"] = partial(F.randn, [3], F.mkGenerator(device, 3))
    found["ND4J's generator"] = partial(operator.methodcaller("relativeT", 3), nd4j.RandomGenerator(1, 2))
    return found


def main(folder):
    os.chdir(folder)
    Path("surface.txt").write_text(surface.as_text())
    Path("flags.txt").write_text("\n".join([*surface.flags(), ""]))
    seeded(write_files)
    contents = [f"{json.dumps(name)}: {seeded(partial(read, name))}" for name, read in READERS.items()]
    Path("contents.json").write_text("{\n" + ",\n".join(contents) + "\n}\n")
    pickles = {name: pickle.dumps(action) for name, action in actions().items()}
    recorded = {name: (stream, seeded(pickle.loads(stream))) for name, stream in pickles.items()}
    Path("pickles.xz").write_bytes(lzma.compress(pickle.dumps(recorded)))


if __name__ == "__main__":
    main(sys.argv[1])
