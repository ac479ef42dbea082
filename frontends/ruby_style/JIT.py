"""Running TorchScript: the models that `torch.jit.save` writes, traced, scripted or frozen."""

from __future__ import annotations

import builtins
import copy
from typing import Any, TypeVar

from ...core import ops
from ...core.autograd import graph
from ...core.errors import escaped
from ...core.formats.files import PathOrFile
from .. import _script
from .._boundary import FAILURES, publish
from ._dialect import guarded, translate
from ._tensor import Tensor
from .NN import Module, Parameter

__all__ = ["ScriptModule", "load"]

_V = TypeVar("_V")


class ScriptModule(Module):
    """A loaded model. It is an `NN.Module`, and also has the model's own methods and attributes."""

    _loaded: _script.Module
    _children: dict[str, ScriptModule]

    def __init__(self, loaded: _script.Module) -> None:
        children = {name: ScriptModule(child) for name, child in loaded.children().items()}
        vars(self).update(_loaded=loaded, _children=children)

    def _run(self, name: str, *args: Any, **options: Any) -> Any:
        try:
            return self._loaded.call(name, args, options)
        except FAILURES as failure:
            raise translate(name, failure) from None

    def forward(self, *args: Any, **options: Any) -> Any:
        """Run the model's `forward`."""
        return self._run("forward", *args, **options)

    def call(self, *args: Any, **options: Any) -> Any:
        """Run `forward`, and any hooks that were saved with it."""
        try:
            return self._loaded.call_with_hooks(args, options)
        except FAILURES as failure:
            raise translate("forward", failure) from None

    @guarded
    def save(self, path: PathOrFile) -> None:
        """Write the model, with its parameters and state as they are now, for `load` or `torch.jit.load`."""
        self._loaded.save(path)

    @property
    def training(self) -> bool:  # pyright: ignore[reportIncompatibleVariableOverride]
        """Whether the model is in training mode. A frozen one never is."""
        return self._loaded.object.attributes.get("training") is True

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("__") and "_loaded" in vars(self):
            if name in self._children:
                return self._children[name]
            if name in self._loaded.object.attributes:
                return guarded(self._loaded.attribute, name)(name)
            if name in self._loaded.object.cls.methods:
                return lambda *args, **options: self._run(name, *args, **options)
        raise AttributeError(f"the model has no attribute or method {name!r}")

    def __setattr__(self, name: str, value: object) -> None:
        if name != "training" or name in self._loaded.object.attributes:
            guarded(self._loaded.set_attribute, f"{name}=")(name, value)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._loaded.object.attributes, *self._loaded.object.cls.methods]

    def __deepcopy__(self, memo: dict[int, Any]) -> ScriptModule:
        return ScriptModule(guarded(self._loaded.copy, "deep_dup")(lambda x: copy.deepcopy(x, memo)))

    def __reduce__(self) -> Any:
        raise TypeError("a ScriptModule cannot be pickled: write it with its method `save`")

    def _own(self, kind: builtins.type[_V]) -> dict[str, _V]:
        parts = {**self._loaded.own("parameters"), **self._children}
        return {name: part for name, part in parts.items() if isinstance(part, kind)}

    def _own_buffers(self) -> dict[str, Tensor]:
        return self._loaded.own("buffers")

    def inspect(self) -> str:
        """The tree of modules, under the names of the classes that they were made from."""
        return escaped(self._loaded.name) + super().inspect().removeprefix(type(self).__name__)


@guarded
def load(file: PathOrFile) -> ScriptModule:
    """The model in a TorchScript archive. None of its code runs until one of its methods is called."""
    loaded = _script.load(Tensor, file)
    parameters = {
        id(x): graph.set_requires_grad(ops.detach(x, Parameter), graph.requires_grad(x))
        for x in loaded.named("parameters").values()
    }
    return ScriptModule(loaded.copy(lambda x: parameters.get(id(x), x)))


def __dir__() -> list[str]:
    return __all__


publish(__name__)
