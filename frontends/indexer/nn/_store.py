"""The store that owns a model's variables."""

from collections.abc import Mapping, Sequence

from ....core import ops
from ....core.autograd import graph
from ....core.errors import ArgumentError, ShapeError
from ....core.tensor import shape_of
from .. import _kinds
from .._dialect import checked
from .._files import NamedTensor, by_name
from .._kinds import CPU, Device, DType, require_cpu
from .._paths import PathOrFile, read_weights, write_archive
from .._results import twin
from .._tensor import Tensor
from ._path import Path
from ._variables import Variable

__all__ = ["NewVarStore", "VarStore"]


class VarStore:
    """Every variable of a model, by full name, in the order in which they were made."""

    def __init__(self) -> None:
        self._variables: dict[str, Variable] = {}

    def __repr__(self) -> str:
        return f"VarStore({list(self._variables)})"

    def Root(self) -> Path:
        """The path with no prefix."""
        return Path(self._variables)

    def Device(self) -> _kinds.Device:
        """`CPU`."""
        return CPU

    def Len(self) -> int:
        """How many variables there are."""
        return len(self._variables)

    def IsEmpty(self) -> bool:
        """Whether there are no variables."""
        return not self._variables

    def Variables(self) -> dict[str, Tensor]:
        """The live tensors, by name."""
        return {name: variable.tensor for name, variable in self._variables.items()}

    def TrainableVariables(self) -> list[Tensor]:
        """The variables that now require gradients."""
        return [x for x in self.Variables().values() if graph.requires_grad(x)]

    def _set_training(self, is_on: bool) -> None:
        for variable in self._variables.values():
            if variable.trainable:
                graph.set_requires_grad(variable.tensor, is_on)

    @checked
    def MustFreeze(self) -> None:
        """Stop every trainable variable from requiring a gradient. Optimizers then skip them."""
        self._set_training(False)

    Freeze = twin(MustFreeze)

    @checked
    def MustUnfreeze(self) -> None:
        """Make every trainable variable require a gradient again."""
        self._set_training(True)

    Unfreeze = twin(MustUnfreeze)

    def _saved(self) -> dict[str, Tensor]:
        return {name: variable.tensor for name, variable in self._variables.items() if variable.is_saved}

    @checked
    def MustSave(self, filepath: PathOrFile) -> None:
        """Write the variables as an archive that `torch.jit.load` opens."""
        write_archive(self._saved(), filepath)

    Save = twin(MustSave)

    @checked
    def MustLoad(self, filepath: PathOrFile) -> None:
        """Overwrite every variable from a file that `LoadMulti` reads, or on any error, none."""
        copy_all(self._saved(), read_weights(Tensor, filepath))

    Load = twin(MustLoad)

    @checked
    def MustLoadPartial(self, filepath: PathOrFile) -> list[str]:
        """`Load`, skipping the variables that are missing or have another shape. Returns their names."""
        return copy_fitting(self._saved(), read_weights(Tensor, filepath))

    LoadPartial = twin(MustLoadPartial)

    @checked
    def MustLoadWeights(self, namedTensors: Sequence[NamedTensor]) -> None:
        """`Load`, from a list."""
        copy_all(self._saved(), by_name(namedTensors))

    LoadWeights = twin(MustLoadWeights)

    @checked
    def MustLoadWeightsPartial(self, namedTensors: Sequence[NamedTensor]) -> list[str]:
        """`LoadPartial`, from a list."""
        return copy_fitting(self._saved(), by_name(namedTensors))

    LoadWeightsPartial = twin(MustLoadWeightsPartial)

    @checked
    def MustCopy(self, src: "VarStore") -> None:
        """`Load`, from another store."""
        copy_all(self.Variables(), src.Variables())

    Copy = twin(MustCopy)

    def ToDType(self, dtype: DType) -> None:
        """Convert the floating variables. The layers that hold them follow."""
        self.Root().ToDType(dtype)

    def ToHalf(self) -> None:
        """Convert the floating variables to Half."""
        self.ToDType(DType.Half)

    def ToBFloat16(self) -> None:
        """Convert the floating variables to BFloat16."""
        self.ToDType(DType.BFloat16)

    def ToFloat(self) -> None:
        """Convert the floating variables to Float."""
        self.ToDType(DType.Float)

    def ToDouble(self) -> None:
        """Convert the floating variables to Double."""
        self.ToDType(DType.Double)

    @checked
    def ToDevice(self, device: _kinds.Device) -> None:
        """Nothing for `CPU`, and an error for any other device."""
        require_cpu(device)

    def Summary(self) -> None:
        """Write each variable's name and sizes to standard output, sorted by name."""
        for name, variable in sorted(self._variables.items()):
            kind = "[buffer] - " if variable.kind == "buffer" else ""
            print(f"{name} - {kind}[{' '.join(map(str, shape_of(variable.tensor)))}]")
        print(f"Num of layers: {self.Len()}")

    def Destroy(self) -> None:
        """Forget every variable."""
        self._variables.clear()


def copy_fitting(targets: Mapping[str, Tensor], sources: Mapping[str, Tensor]) -> list[str]:
    """Copy what fits, and return the names of the targets that nothing fitted."""
    fitting = {
        name for name, x in targets.items() if name in sources and shape_of(sources[name]) == shape_of(x)
    }
    with graph.grad_mode(False):
        for name in fitting:
            ops.copy(targets[name], sources[name])
    return [name for name in targets if name not in fitting]


def copy_all(targets: Mapping[str, Tensor], sources: Mapping[str, Tensor]) -> None:
    """Copy to every target, or if one has no source that fits, to none."""
    for name, x in targets.items():
        if name not in sources:
            raise ArgumentError("the source has no variable {name!r}", name=name)
        if shape_of(sources[name]) != shape_of(x):
            raise ShapeError(
                "{name!r} has shape {shape}, but {other} in the source",
                name=name,
                shape=shape_of(x),
                other=shape_of(sources[name]),
            )
    copy_fitting(targets, sources)


@checked
def NewVarStore(device: Device = CPU) -> VarStore:
    """An empty store."""
    require_cpu(device)
    return VarStore()
