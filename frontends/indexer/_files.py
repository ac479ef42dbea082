"""Tensors in files: libtorch's archives and NumPy's formats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...core.errors import ArgumentError
from ...core.tensor import dtype_of
from .._boundary import file_errors
from . import _tensor
from ._dialect import check_fields, checked
from ._kinds import Device, dtype_for, require_cpu
from ._paths import SOLE_NAME, PathOrFile, read_archive, read_weights, write_archive
from ._results import twin
from ._tensor import Tensor

__all__ = [
    "Load", "LoadMulti", "LoadMultiWithDevice", "MustLoad", "MustLoadMulti", "MustLoadMultiWithDevice",
    "MustReadNpy", "MustReadNpz", "MustSaveMulti", "MustSaveMultiNew", "NamedTensor", "ReadNpy", "ReadNpz",
    "SaveMulti", "SaveMultiNew",
]  # fmt: skip


@dataclass(eq=False, slots=True)
class NamedTensor:
    """A tensor, and its name in a file."""

    Name: str
    Tensor: _tensor.Tensor


def by_name(named: Sequence[NamedTensor]) -> dict[str, Tensor]:
    """The tensors in a list that has no name twice."""
    tensors: dict[str, Tensor] = {}
    for each in named:
        check_fields(each)
        if each.Name in tensors:
            raise ArgumentError("two tensors are named {name!r}", name=each.Name)
        tensors[each.Name] = each.Tensor
    return tensors


def _admitted(x: Tensor) -> Tensor:
    return _named({"the tensor": x})[0].Tensor


def _named(tensors: Mapping[str, Tensor]) -> list[NamedTensor]:
    from ...core.formats.stored import all_signed

    tensors = all_signed(tensors)
    for x in tensors.values():
        dtype_for(dtype_of(x))
    return [NamedTensor(name, x) for name, x in tensors.items()]


@checked
def MustLoad(path: PathOrFile, name: str = "") -> Tensor:
    """The tensor that `Save` wrote. In Go, `name` labels it in leak reports."""
    tensors = read_archive(Tensor, path)
    if SOLE_NAME not in tensors:
        raise ArgumentError("{path} holds named tensors, not just one; use LoadMulti", path=path)
    return _admitted(tensors[SOLE_NAME])


Load = twin(MustLoad)


@checked
def MustLoadMulti(path: PathOrFile) -> list[NamedTensor]:
    """Every tensor in an archive, a state dict, safetensors, shards or a folder.

    Nothing in the file is run.
    """
    return _named(read_weights(Tensor, path))


LoadMulti = twin(MustLoadMulti)


@checked
def MustLoadMultiWithDevice(path: PathOrFile, device: Device) -> list[NamedTensor]:
    """`LoadMulti`, onto a device."""
    require_cpu(device)
    return _named(read_weights(Tensor, path))


LoadMultiWithDevice = twin(MustLoadMultiWithDevice)


@checked
def MustSaveMultiNew(namedTensors: Sequence[NamedTensor], path: PathOrFile) -> None:
    """Write an archive that `torch.jit.load` opens. A failure leaves the old file as it was."""
    write_archive(by_name(namedTensors), path)


SaveMultiNew = twin(MustSaveMultiNew)


@checked
def MustSaveMulti(namedTensors: Sequence[NamedTensor], path: PathOrFile) -> None:
    """Another name for `SaveMultiNew`."""
    write_archive(by_name(namedTensors), path)


SaveMulti = twin(MustSaveMulti)


@checked
def MustReadNpy(filepath: PathOrFile) -> Tensor:
    """The array in a `.npy` file."""
    from ...core.formats import npy

    with file_errors():
        return _admitted(npy.load(Tensor, filepath))


ReadNpy = twin(MustReadNpy)


@checked
def MustReadNpz(filePath: PathOrFile) -> list[NamedTensor]:
    """Every array in a `.npz` file."""
    from ...core.formats import npy

    with file_errors():
        return _named(npy.load_npz(Tensor, filePath))


ReadNpz = twin(MustReadNpz)
