"""Paths: prefixes under which variables are made and found."""

from collections.abc import Callable, Sequence
from typing import Any

from ....core import ops
from ....core.autograd import graph
from ....core.errors import ArgumentError
from .. import _kinds
from .._dialect import checked
from .._kinds import CPU, DType, default_dtype, require_cpu
from .._results import twin
from .._tensor import Tensor
from ._init import Init, NewConstInit, NewKaimingUniformInit, NewRandnInit, NewUniformInit, first_values
from ._options import as_keywords
from ._variables import AddOpt, Variable, WithPersistent, WithVarType

__all__ = ["Entry", "NewBuffer", "NewParameter", "Path"]

_MOST_GROUPS = 4096


class Path:
    """A place in a `VarStore`. A variable made at `fc` with the name `weight` is `fc.weight`."""

    def __init__(self, variables: dict[str, Variable], parts: tuple[str, ...] = (), group: int = 0) -> None:
        self._variables, self._parts, self._group = variables, parts, group

    def __repr__(self) -> str:
        return f"Path({'.'.join(self._parts)!r})"

    def _extended(self, name: str) -> tuple[str, ...]:
        if "." in name:
            raise ArgumentError("a name cannot contain a dot, but got {name!r}", name=name)
        return (*self._parts, name)

    def _full_name(self, name: str) -> str:
        return ".".join(self._extended(name))

    def _add(self, name: str, x: Tensor, trainable: bool, options: Sequence[AddOpt]) -> Tensor:
        full_name = self._full_name(name)
        while full_name in self._variables:
            full_name += f"__{len(self._variables)}"
        leaf = graph.set_requires_grad(
            x if trainable and graph.is_leaf(x) else ops.detach(x), bool(trainable)
        )
        self._variables[full_name] = Variable(leaf, trainable, group=self._group, **as_keywords(options))
        return leaf

    def _made(
        self, name: str, dims: Sequence[int], ini: Init, trainable: bool, options: Sequence[AddOpt] = ()
    ) -> Tensor:
        return self._add(name, first_values(ini, dims), trainable, options)

    @checked
    def Sub(self, name: str) -> "Path":
        """The path one level further down."""
        return Path(self._variables, self._extended(name), self._group)

    @checked
    def SetGroup(self, g: int) -> None:
        """Choose the optimizer's parameter group, for the variables right here and all made from here on."""
        if not 0 <= g < _MOST_GROUPS:
            raise ArgumentError("a group is from 0 to {last}, not {g}", last=_MOST_GROUPS - 1, g=g)
        self._group = g
        for name, variable in self._variables.items():
            if tuple(name.split(".")[:-1]) == self._parts:
                variable.group = g

    def Paths(self) -> list[str]:
        """The names of the levels, from the root down."""
        return list(self._parts)

    def Device(self) -> _kinds.Device:
        """`CPU`."""
        return CPU

    def _found(self, name: str) -> str:
        for full_name in (".".join((*self._parts, name)), name):
            if full_name in self._variables:
                return full_name
        raise ArgumentError("there is no variable {name!r}", name=name)

    @checked
    def MustGet(self, name: str) -> Tensor:
        """The variable with this name under the path, or else with this full name."""
        return self._variables[self._found(name)].tensor

    Get = twin(MustGet)

    @checked
    def MustRemove(self, name: str) -> None:
        """Take the variable that `Get` finds out of the store."""
        del self._variables[self._found(name)]

    Remove = twin(MustRemove)

    @checked
    def Entry(self, name: str) -> "Entry":
        """The place for a variable that may exist already."""
        return Entry(self, name)

    @checked
    def ToDType(self, dtype: DType) -> None:
        """Convert the floating variables under this path."""
        for name, variable in self._variables.items():
            if tuple(name.split(".")[: len(self._parts)]) == self._parts:
                variable.convert(dtype)

    def ToHalf(self) -> None:
        """Convert the floating variables under this path to Half."""
        self.ToDType(DType.Half)

    def ToBFloat16(self) -> None:
        """Convert the floating variables under this path to BFloat16."""
        self.ToDType(DType.BFloat16)

    def ToFloat(self) -> None:
        """Convert the floating variables under this path to Float."""
        self.ToDType(DType.Float)

    def ToDouble(self) -> None:
        """Convert the floating variables under this path to Double."""
        self.ToDType(DType.Double)

    @checked
    def ToDevice(self, device: _kinds.Device) -> None:
        """Nothing for `CPU`, and an error for any other device."""
        require_cpu(device)

    @checked
    def MustAdd(self, name: str, x: Tensor, trainable: bool, *opts: AddOpt) -> Tensor:
        """Make a tensor a variable, without copying it. A name that is taken gets a suffix."""
        return self._add(name, x, trainable, opts)

    Add = twin(MustAdd)

    @checked
    def MustVarCopy(self, name: str, t: Tensor) -> Tensor:
        """A new trainable variable of `DefaultDType` that starts with a tensor's values."""
        return self._add(name, ops.from_data(Tensor, t, default_dtype()), True, ())

    VarCopy = twin(MustVarCopy)

    @checked
    def MustNewVar(self, name: str, dims: Sequence[int], ini: Init, *opts: AddOpt) -> Tensor:
        """A new trainable variable that an initialiser fills."""
        return self._made(name, dims, ini, True, opts)

    NewVar = twin(MustNewVar)

    @checked
    def MustZeros(self, name: str, dims: Sequence[int], *opts: AddOpt) -> Tensor:
        """A new trainable variable of zeros."""
        return self._made(name, dims, NewConstInit(0), True, opts)

    Zeros = twin(MustZeros)

    @checked
    def MustOnes(self, name: str, dims: Sequence[int], *opts: AddOpt) -> Tensor:
        """A new trainable variable of ones."""
        return self._made(name, dims, NewConstInit(1), True, opts)

    Ones = twin(MustOnes)

    @checked
    def MustZerosNoTrain(self, name: str, dims: Sequence[int], *opts: AddOpt) -> Tensor:
        """A new untrained variable of zeros."""
        return self._made(name, dims, NewConstInit(0), False, opts)

    ZerosNoTrain = twin(MustZerosNoTrain)

    @checked
    def MustOnesNoTrain(self, name: str, dims: Sequence[int], *opts: AddOpt) -> Tensor:
        """A new untrained variable of ones."""
        return self._made(name, dims, NewConstInit(1), False, opts)

    OnesNoTrain = twin(MustOnesNoTrain)

    @checked
    def MustRandnStandard(self, name: str, dims: Sequence[int], *opts: AddOpt) -> Tensor:
        """A new trainable variable of standard normal draws."""
        return self._made(name, dims, NewRandnInit(0, 1), True, opts)

    RandnStandard = twin(MustRandnStandard)

    @checked
    def MustRandn(self, name: str, dims: Sequence[int], mean: float, stdev: float, *opts: AddOpt) -> Tensor:
        """A new trainable variable of normal draws."""
        return self._made(name, dims, NewRandnInit(mean, stdev), True, opts)

    Randn = twin(MustRandn)

    @checked
    def MustUniform(self, name: str, dims: Sequence[int], lo: float, up: float, *opts: AddOpt) -> Tensor:
        """A new trainable variable of uniform draws."""
        return self._made(name, dims, NewUniformInit(lo, up), True, opts)

    Uniform = twin(MustUniform)

    @checked
    def MustKaimingUniform(self, name: str, dims: Sequence[int], *opts: AddOpt) -> Tensor:
        """A new trainable variable of uniform draws within sqrt(6 / fan-in)."""
        return self._made(name, dims, NewKaimingUniformInit(), True, opts)

    KaimingUniform = twin(MustKaimingUniform)


class Entry:
    """A name at a path. Its methods give the variable that is there, or make it."""

    def __init__(self, path: Path, name: str) -> None:
        self._path, self._name, self._full_name = path, name, path._full_name(name)

    def _or(self, make: Callable[..., Tensor], *arguments: Any) -> Tensor:
        found = self._path._variables.get(self._full_name)
        return found.tensor if found else make(self._path, self._name, *arguments)

    @checked
    def MustOrVarCopy(self, tensor: Tensor) -> Tensor:
        """The variable, made by `Path.VarCopy` if it is new."""
        return self._or(Path.MustVarCopy, tensor)

    OrVarCopy = twin(MustOrVarCopy)

    @checked
    def MustOrVar(self, dims: Sequence[int], ini: Init, *opts: AddOpt) -> Tensor:
        """The variable, made by `Path.NewVar` if it is new."""
        return self._or(Path.MustNewVar, dims, ini, *opts)

    OrVar = twin(MustOrVar)

    @checked
    def MustOrZeros(self, dims: Sequence[int], *opts: AddOpt) -> Tensor:
        """The variable, made by `Path.Zeros` if it is new."""
        return self._or(Path.MustZeros, dims, *opts)

    OrZeros = twin(MustOrZeros)

    @checked
    def MustOrOnes(self, dims: Sequence[int], *opts: AddOpt) -> Tensor:
        """The variable, made by `Path.Ones` if it is new."""
        return self._or(Path.MustOnes, dims, *opts)

    OrOnes = twin(MustOrOnes)

    @checked
    def MustOrZerosNoTrain(self, dims: Sequence[int], *opts: AddOpt) -> Tensor:
        """The variable, made by `Path.ZerosNoTrain` if it is new."""
        return self._or(Path.MustZerosNoTrain, dims, *opts)

    OrZerosNoTrain = twin(MustOrZerosNoTrain)

    @checked
    def MustOrOnesNoTrain(self, dims: Sequence[int], *opts: AddOpt) -> Tensor:
        """The variable, made by `Path.OnesNoTrain` if it is new."""
        return self._or(Path.MustOnesNoTrain, dims, *opts)

    OrOnesNoTrain = twin(MustOrOnesNoTrain)

    @checked
    def MustOrRandnStandard(self, dims: Sequence[int], *opts: AddOpt) -> Tensor:
        """The variable, made by `Path.RandnStandard` if it is new."""
        return self._or(Path.MustRandnStandard, dims, *opts)

    OrRandnStandard = twin(MustOrRandnStandard)

    @checked
    def MustOrRandn(self, dims: Sequence[int], mean: float, stdev: float, *opts: AddOpt) -> Tensor:
        """The variable, made by `Path.Randn` if it is new."""
        return self._or(Path.MustRandn, dims, mean, stdev, *opts)

    OrRandn = twin(MustOrRandn)

    @checked
    def MustOrUniform(self, dims: Sequence[int], lo: float, up: float, *opts: AddOpt) -> Tensor:
        """The variable, made by `Path.Uniform` if it is new."""
        return self._or(Path.MustUniform, dims, lo, up, *opts)

    OrUniform = twin(MustOrUniform)

    @checked
    def MustOrKaimingUniform(self, dims: Sequence[int], *opts: AddOpt) -> Tensor:
        """The variable, made by `Path.KaimingUniform` if it is new."""
        return self._or(Path.MustKaimingUniform, dims, *opts)

    OrKaimingUniform = twin(MustOrKaimingUniform)


@checked
def NewParameter(path: Path, name: str, x: Tensor, requireGrad: bool = True) -> Tensor:
    """Make a tensor a variable."""
    return path._add(name, x, requireGrad, ())


@checked
def NewBuffer(path: Path, name: str, x: Tensor, persistent: bool = True) -> Tensor:
    """Make a tensor a variable that is not trained, and is saved only if it is persistent."""
    return path._add(name, x, False, (WithVarType("buffer"), WithPersistent(persistent)))
