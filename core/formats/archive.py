"""libtorch's archives: named tensors as the attributes of a TorchScript module, as `torch.jit.load` reads."""

import pickle
from collections.abc import Mapping
from typing import Any

from .. import ops
from ..tensor import T, Tensor
from .files import FilePath, check_named_tensors, reading
from .identify import Kind
from .pytorch.reader import TorchReader, TorchZip
from .pytorch.writer import TorchWriter
from .streams import FormatError, damaged

_SCRIPT_CLASSES = "__torch__."
_TYPED_CONTAINERS = frozenset(
    f"torch.jit._pickle.{name}"
    for name in (
        "build_intlist",
        "build_doublelist",
        "build_boollist",
        "build_tensorlist",
        "restore_type_tag",
    )
) | {"torch.device"}
# Modules that hold each other, or one many times over, have endless names.
_TEXT, _TEXT_PER_FILE_BYTE = 2**18, 64


def save(tensors: Mapping[str, Tensor], path: FilePath) -> None:
    """Save tensors as the parameters of one module."""
    check_named_tensors(tensors)
    names = ['"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"' for name in tensors]
    lines = [
        "class Module(Module):",
        f"__parameters__ = [{', '.join(names)}]",
        "__buffers__ = []",
        "__annotations__ = []",
        *[f"__annotations__[{name}] = Tensor" for name in names],
    ]
    writer = TorchWriter()
    writer.add_object("__torch__", "Module", tensors)
    code = "\n  ".join(lines) + "\n"
    writer.write(path, {"code/__torch__.py": code.encode(), "constants.pkl": pickle.dumps((), protocol=2)})


def load(cls: type[T], path: FilePath) -> dict[str, T]:
    """Every tensor attribute, in the file's order. A submodule's have dotted names; the code is not read."""
    with reading(path, Kind.ARCHIVE) as (stream, _):
        container = TorchZip(stream)
        reader = _ArchiveReader(cls, container.storage)
        root = reader.read(container.pickle())
        reader.finish()
        if not isinstance(root, _Module):
            raise damaged("it holds no module")
        return _flattened(root, _TEXT + _TEXT_PER_FILE_BYTE * stream.remaining)


class _Module:
    def __init__(self) -> None:
        self.attributes: dict[Any, Any] = {}


class _ArchiveReader(TorchReader):
    def find(self, name: str) -> Any:
        if name.startswith(_SCRIPT_CLASSES):
            return _Module
        return (lambda value, tag=None: value) if name in _TYPED_CONTAINERS else super().find(name)

    def set_state(self, target: Any, state: Any) -> None:
        if not isinstance(target, _Module):
            super().set_state(target, state)
        elif type(state) is dict and all(type(name) is str for name in state):
            target.attributes = state
        else:
            raise FormatError("a module in it restores itself by running code, as quantized ones do")


def _flattened(root: _Module, most_text: int) -> dict[str, Any]:
    tensors, text = {}, 0
    waiting = list(root.attributes.items())[::-1]
    while waiting:
        name, value = waiting.pop()
        if isinstance(value, _Module):
            text += sum(len(name) + len(key) + 1 for key in value.attributes)
            if text > most_text:
                raise damaged("its modules contain each other")
            waiting += [(f"{name}.{key}", inner) for key, inner in reversed(value.attributes.items())]
        elif isinstance(value, Tensor):
            if name in tensors:
                raise damaged(f"two tensors are named {name!r}")
            tensors[name] = ops.detach(value)
    return tensors
