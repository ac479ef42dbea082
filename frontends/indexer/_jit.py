"""Running TorchScript: the models that `torch.jit.save` writes, traced, scripted or frozen."""

import enum
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...core import dtypes, ops
from ...core.errors import ArgumentTypeError
from ...core.ops.exchange import plain_numbers
from ...core.tensor import dtype_of
from ._dialect import checked, refusal
from ._files import NamedTensor
from ._kinds import Device, DType, dtype_for, placed, require_cpu
from ._paths import BinaryFile, FilePath, PathOrFile
from ._results import twin
from ._tensor import Tensor

if TYPE_CHECKING:
    from .._script import Module

__all__ = [
    "BoolListVal", "BoolVal", "CModule", "DoubleListVal", "DoubleVal", "GenericDictVal", "GenericListVal",
    "IValue", "IValueKind", "IntListVal", "IntVal", "ModuleLoad", "ModuleLoadData", "ModuleLoadDataOnDevice",
    "ModuleLoadOnDevice", "MustModuleLoad", "MustModuleLoadData", "MustModuleLoadDataOnDevice",
    "MustModuleLoadOnDevice", "NewIValue", "NoneVal", "StringVal", "TensorListVal", "TensorVal", "TupleVal",
]  # fmt: skip


class IValueKind(enum.IntEnum):
    """What an `IValue` holds."""

    NoneVal = 0
    TensorVal = 1
    DoubleVal = 2
    IntVal = 3
    BoolVal = 4
    TupleVal = 5
    IntListVal = 6
    DoubleListVal = 7
    BoolListVal = 8
    StringVal = 9
    TensorListVal = 10
    GenericListVal = 11
    GenericDictVal = 12


NoneVal = IValueKind.NoneVal
TensorVal = IValueKind.TensorVal
DoubleVal = IValueKind.DoubleVal
IntVal = IValueKind.IntVal
BoolVal = IValueKind.BoolVal
TupleVal = IValueKind.TupleVal
IntListVal = IValueKind.IntListVal
DoubleListVal = IValueKind.DoubleListVal
BoolListVal = IValueKind.BoolListVal
StringVal = IValueKind.StringVal
TensorListVal = IValueKind.TensorListVal
GenericListVal = IValueKind.GenericListVal
GenericDictVal = IValueKind.GenericDictVal

_SINGLES = {
    Tensor: TensorVal,
    float: DoubleVal,
    int: IntVal,
    bool: BoolVal,
    str: StringVal,
    type(None): NoneVal,
}
_LISTS = {Tensor: TensorListVal, float: DoubleListVal, int: IntListVal, bool: BoolListVal}


class IValue:
    """A model's argument or result. Make one with `NewIValue`."""

    def __init__(self, value: Any, kind: IValueKind, name: str = "") -> None:
        self._value, self._kind, self._name = value, kind, name or kind.name.removesuffix("Val")

    def Value(self) -> Any:
        """The value. A list holds tensors, numbers or strings as they are, and other things as `IValue`s."""
        return self._value

    def Kind(self) -> IValueKind:
        """What it holds. As in gotch, a tuple of tensors is a `TensorListVal`."""
        return self._kind

    def Name(self) -> str:
        """The kind's name, without "Val". As in gotch, a pair of tensors is a "Tuple"."""
        return self._name

    def __repr__(self) -> str:
        return f"IValue({self._name}, {self._value!r})"


def _boxed(value: Any) -> IValue:
    if isinstance(value, IValue):
        return value
    if type(value := plain_numbers(value)) in _SINGLES:
        if type(value) is Tensor:
            dtype_for(dtype_of(value))
        return IValue(value, _SINGLES[type(value)])
    if isinstance(value, dict):
        plain = zip(value, map(plain_numbers, value.values()))
        items = {key: each if type(each) in _SINGLES else _boxed(each) for key, each in plain}
        return IValue(items, GenericDictVal)
    if not isinstance(value, list | tuple):
        raise refusal("an IValue", "nil, a tensor, a number, a bool, a string, a list or a map", value)
    classes, boxes = {type(each) for each in value}, [*map(_boxed, value)]
    if classes == {Tensor}:
        return IValue([*value], TensorListVal, "Tuple" if len(value) == 2 else "")
    if isinstance(value, tuple) or (classes == {IValue} and len(value) == 2):
        return IValue(boxes, TupleVal)
    if len(classes) == 1 and classes <= _SINGLES.keys():
        return IValue([*value], _LISTS.get(classes.pop(), GenericListVal))
    return IValue(boxes, GenericListVal)


def _unboxed(value: Any) -> Any:
    if isinstance(value, IValue):
        return _unboxed(value.Value())
    if isinstance(value, dict):
        return {key: _unboxed(each) for key, each in value.items()}
    return [*map(_unboxed, value)] if isinstance(value, list) else value


@checked
def NewIValue(v: Any) -> IValue:
    """For `ForwardIs`: nil, a tensor, a number, a bool, a string, or a list, tuple or dict of those."""
    return _ivalue(v)


def _ivalue(value: Any) -> IValue:
    try:
        return _boxed(value)
    except RecursionError:
        raise ArgumentTypeError("an IValue is nested too deeply") from None


class CModule:
    """A TorchScript model. Make one with `ModuleLoad`."""

    def __init__(self, module: "Module") -> None:
        self._module = module

    def _tensor_for(self, tensors: Sequence[Tensor]) -> Tensor:
        result = self._module.call("forward", tensors)
        if not isinstance(result, Tensor):
            kind = type(result).__name__
            raise ArgumentTypeError("forward gave a {kind}, not a tensor; use ForwardIs", kind=kind)
        dtype_for(dtype_of(result))
        return result

    @checked
    def MustForward(self, tensor: Tensor) -> Tensor:
        """The model's output for one tensor."""
        return self._tensor_for([tensor])

    Forward = twin(MustForward)

    @checked
    def MustForwardTs(self, tensors: Sequence[Tensor]) -> Tensor:
        """The model's output for several tensors."""
        return self._tensor_for(tensors)

    ForwardTs = twin(MustForwardTs)

    @checked
    def MustForwardIs(self, ivalues: Sequence[IValue]) -> IValue:
        """The model's output, of any kind, for arguments of any kind."""
        return _ivalue(self._module.call("forward", [*map(_unboxed, ivalues)]))

    ForwardIs = twin(MustForwardIs)

    @checked
    def MustMethodIs(self, name: str, ivalues: Sequence[IValue]) -> IValue:
        """`ForwardIs` for another of the model's methods. gotch itself has no way to call one."""
        return _ivalue(self._module.call(name, [*map(_unboxed, ivalues)]))

    MethodIs = twin(MustMethodIs)

    @checked
    def MustNamedParameters(self) -> list[NamedTensor]:
        """The model's own parameters, by their dotted names."""
        return [NamedTensor(*item) for item in self._module.named("parameters").items()]

    NamedParameters = twin(MustNamedParameters)

    @checked
    def MustSave(self, file: PathOrFile) -> None:
        """Write the model, with its parameters and state as they are now."""
        self._module.save(file)

    Save = twin(MustSave)

    @checked
    def To(self, device: Device, kind: DType, nonBlocking: bool) -> None:
        """Convert the floating parameters and buffers, in place."""
        dtype = placed(kind, device)
        if not dtypes.is_floating(dtype):
            raise ArgumentTypeError("a model can only have a floating dtype, not {dtype}", dtype=dtype)
        for x in (self._module.named("parameters") | self._module.named("buffers")).values():
            if dtypes.is_floating(dtype_of(x)):
                ops.set_data(x, ops.cast(ops.detach(x), dtype))

    @checked
    def SetTrain(self) -> None:
        """Have dropout and batch norm train. A traced model keeps the mode that it was traced in."""
        self._module.train(True)

    @checked
    def SetEval(self) -> None:
        """The opposite of `SetTrain`."""
        self._module.train(False)

    def Drop(self) -> None:
        """Nothing: Python frees the model."""


def loaded(source: Any) -> CModule:
    """The model at a path or in a file. The interpreter is imported on first use."""
    from .. import _script

    return CModule(_script.load(Tensor, source))


@checked
def MustModuleLoad(path: FilePath) -> CModule:
    """The model in a TorchScript archive. None of its code runs until it is called."""
    return loaded(path)


ModuleLoad = twin(MustModuleLoad)


@checked
def MustModuleLoadOnDevice(path: FilePath, device: Device) -> CModule:
    """`ModuleLoad`, onto a device."""
    require_cpu(device)
    return loaded(path)


ModuleLoadOnDevice = twin(MustModuleLoadOnDevice)


@checked
def MustModuleLoadData(stream: BinaryFile) -> CModule:
    """`ModuleLoad`, from a binary file."""
    return loaded(stream)


ModuleLoadData = twin(MustModuleLoadData)


@checked
def MustModuleLoadDataOnDevice(stream: BinaryFile, device: Device) -> CModule:
    """`ModuleLoadData`, onto a device."""
    require_cpu(device)
    return loaded(stream)


ModuleLoadDataOnDevice = twin(MustModuleLoadDataOnDevice)
