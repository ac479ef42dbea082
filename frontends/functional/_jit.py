"""hasktorch's `Torch.Script`: running what `torch.jit.save` writes. An `IValue` is a plain Python value."""

import enum
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import IO, TYPE_CHECKING, Any, TypeAlias

from ...core import ops
from ...core.autograd import graph
from ...core.errors import escaped
from ._autograd import Parameter, leaf
from ._dialect import primed, typed
from ._parameters import check_count
from ._tensor import Tensor

if TYPE_CHECKING:
    from .._script import Module

__all__ = [
    "Eval", "LoadMode", "RawModule", "RuntimeMode", "ScriptModule", "Train", "WithRequiredGrad",
    "WithoutRequiredGrad", "cloneRawModule", "getNamedAttributes", "getNamedBuffers", "getNamedChildren",
    "getNamedModules", "getNamedParameters", "getParameters", "getParametersIO", "loadScript", "runMethod",
    "runMethod1", "saveScript", "setParameters", "setRuntimeMode", "toRawModule", "toScriptModule",
    "updateParameters",
]  # fmt: skip

PathOrFile: TypeAlias = str | os.PathLike[str] | IO[bytes]


class LoadMode(enum.Enum):
    """Whether a model's parameters are all to require gradients, or to stay as they were saved."""

    WithoutRequiredGrad = enum.auto()
    WithRequiredGrad = enum.auto()


class RuntimeMode(enum.Enum):
    """Whether dropout and batch norm train."""

    Eval = enum.auto()
    Train = enum.auto()


WithoutRequiredGrad = LoadMode.WithoutRequiredGrad
WithRequiredGrad = LoadMode.WithRequiredGrad
Eval = RuntimeMode.Eval
Train = RuntimeMode.Train


class RawModule:
    """A TorchScript model that `setParameters` and `setRuntimeMode` change in place."""

    def __init__(self, module: "Module") -> None:
        self._module = module


@dataclass(frozen=True, eq=False)
class ScriptModule:
    """A TorchScript model as a value, which `flattenParameters` and the optimizers take like any other."""

    parameters: list[Parameter]

    # The model, and the tensors in it that `parameters` stand for. A function is not searched for parameters.
    _source: Callable[[], tuple[Any, list[Tensor]]] = field(repr=False)

    @property
    def _module(self) -> "Module":
        module, held = self._source()
        wanted = [each.toDependent for each in self.parameters]
        if any(old is not new for old, new in zip(held, wanted)):  # `replaceParameters` has made this one
            module = module.clone({id(old): new for old, new in zip(held, wanted)})
            object.__setattr__(self, "_source", lambda: (module, wanted))
        return module

    @typed
    def forward(self, inputs: Sequence[Any]) -> Any:
        """The model's output for a list of arguments."""
        return self._module.call("forward", inputs)

    def __repr__(self) -> str:
        return f"ScriptModule({escaped(self._module.name)}, {len(self.parameters)} parameters)"


def _tensors(module: "Module") -> list[Tensor]:
    return [*module.named("parameters").values()]


def _as_value(module: "Module") -> ScriptModule:
    tensors = _tensors(module)
    parameters = {id(t): Parameter(t) for t in tensors}
    return ScriptModule([parameters[id(t)] for t in tensors], lambda: (module, tensors))


def _with_parameters(module: "Module", tensors: Sequence[Tensor]) -> "Module":
    own = _tensors(module)
    check_count("replacements", tensors, own)
    return module.clone({id(old): new for old, new in zip(own, tensors)})


def _loaded(path: PathOrFile) -> "Module":
    from .. import _script

    return _script.load(Tensor, path)


def _load_raw(path: PathOrFile) -> Any:
    return RawModule(_loaded(path))


@primed(_load_raw)
def loadScript(mode: LoadMode, path: PathOrFile) -> Any:
    """The `ScriptModule` in an archive, or with no mode the `RawModule`. None of its code runs yet."""
    module = _loaded(path)
    for t in _tensors(module) if mode is WithRequiredGrad else ():
        graph.set_requires_grad(t, True)
    return _as_value(module)


@typed
def saveScript(module: ScriptModule | RawModule, path: PathOrFile) -> None:
    """Write a model, with its parameters and state as they are now."""
    module._module.save(path)


@typed
def runMethod(module: ScriptModule, name: str, inputs: Sequence[Any]) -> Any:
    """The result of one of the model's methods, for a list of arguments."""
    return module._module.call(name, inputs)


@typed
def runMethod1(module: ScriptModule, name: str, input: Any) -> Any:
    """`runMethod` with one argument."""
    return module._module.call(name, [input])


@typed
def getParameters(module: ScriptModule) -> list[Tensor]:
    """The parameters: a module's own, then its children's."""
    return _tensors(module._module)


@typed
def getParametersIO(module: RawModule) -> list[Tensor]:
    """`getParameters` of a raw module."""
    return _tensors(module._module)


@typed
def setParameters(module: RawModule, tensors: Sequence[Tensor]) -> None:
    """Replace the parameters, in `getParameters` order."""
    module._module = _with_parameters(module._module, tensors)


@typed
def updateParameters(mode: LoadMode, module: ScriptModule, tensors: Sequence[Tensor]) -> ScriptModule:
    """A new model with these parameters. With `WithRequiredGrad` they are new leaves."""
    values = [leaf(t).toDependent if mode is WithRequiredGrad else ops.detach(t) for t in tensors]
    return _as_value(_with_parameters(module._module, values))


@typed
def getNamedParameters(module: ScriptModule) -> list[tuple[str, Tensor]]:
    """The parameters, with their dotted names."""
    return [*module._module.named("parameters").items()]


@typed
def getNamedBuffers(module: ScriptModule) -> list[tuple[str, Tensor]]:
    """The buffers, with their dotted names."""
    return [*module._module.named("buffers").items()]


@typed
def getNamedAttributes(module: ScriptModule) -> list[tuple[str, Any]]:
    """Every attribute that is not a module, here and below, with its dotted name."""
    return [
        (f"{path}.{name}" if path else name, each.attribute(name))
        for path, each in module._module.modules().items()
        for children in [each.children()]
        for name in each.object.attributes
        if name not in children
    ]


@typed
def getNamedModules(module: ScriptModule) -> list[tuple[str, ScriptModule]]:
    """The model, named "", and every module in it."""
    return [(name, _as_value(each)) for name, each in module._module.modules().items()]


@typed
def getNamedChildren(module: ScriptModule) -> list[tuple[str, ScriptModule]]:
    """The modules directly under this one."""
    return [(name, _as_value(each)) for name, each in module._module.children().items()]


@typed
def toScriptModule(module: RawModule) -> ScriptModule:
    """A copy that later changes to the raw module do not reach."""
    return _as_value(module._module.clone())


@typed
def toRawModule(module: ScriptModule) -> RawModule:
    """A copy that can be changed."""
    return RawModule(module._module.clone())


@typed
def cloneRawModule(module: RawModule) -> RawModule:
    """A copy that shares nothing."""
    return RawModule(module._module.clone())


@typed
def setRuntimeMode(module: RawModule, mode: RuntimeMode) -> None:
    """Set the mode. A traced model keeps the one that it was traced in."""
    module._module.train(mode is Train)
