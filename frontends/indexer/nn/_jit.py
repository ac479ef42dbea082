"""TorchScript models whose parameters are variables of a store."""

from dataclasses import dataclass

from ....core.autograd.graph import requires_grad
from .._dialect import checked
from .._jit import CModule, loaded
from .._paths import BinaryFile, FilePath
from .._results import twin
from .._tensor import Tensor
from ._path import Path

__all__ = [
    "MustTrainableCModuleLoad", "MustTrainableCModuleLoadData", "TrainableCModule", "TrainableCModuleLoad",
    "TrainableCModuleLoadData",
]  # fmt: skip


@dataclass(eq=False)
class TrainableCModule:
    """A TorchScript model that an optimizer can train. Make one with `TrainableCModuleLoad`."""

    Inner: CModule

    @checked
    def ForwardT(self, x: Tensor, train: bool) -> Tensor:
        """The model's output. As in gotch, it is `SetTrain` and `SetEval` that set the mode, not `train`."""
        return self.Inner.MustForward(x)

    def SetTrain(self) -> None:
        """Have dropout and batch norm train."""
        self.Inner.SetTrain()

    def SetEval(self) -> None:
        """The opposite of `SetTrain`."""
        self.Inner.SetEval()

    @checked
    def MustSave(self, file: FilePath) -> None:
        """Write the model, with its parameters as they are now."""
        self.Inner.MustSave(file)

    Save = twin(MustSave)


def _trainable(p: Path, inner: CModule) -> TrainableCModule:
    shared = {id(each.Tensor): each for each in inner.MustNamedParameters()}
    for each in shared.values():
        p.MustAdd(each.Name.replace(".", "_"), each.Tensor, requires_grad(each.Tensor))
    return TrainableCModule(inner)


@checked
def MustTrainableCModuleLoad(p: Path, file: FilePath) -> TrainableCModule:
    """Load a model, and add its parameters to a store. Each dot in their names becomes an underscore."""
    return _trainable(p, loaded(file))


TrainableCModuleLoad = twin(MustTrainableCModuleLoad)


@checked
def MustTrainableCModuleLoadData(p: Path, stream: BinaryFile) -> TrainableCModule:
    """`TrainableCModuleLoad`, from a binary file."""
    return _trainable(p, loaded(stream))


TrainableCModuleLoadData = twin(MustTrainableCModuleLoadData)
