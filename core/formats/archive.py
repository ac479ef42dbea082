"""libtorch's archives: named tensors as the attributes of a TorchScript module, as `torch.jit.load` reads."""

import pickle
from collections.abc import Callable, Mapping
from typing import Any

from .. import ops
from ..tensor import T, Tensor
from .files import PathOrFile, check_named_tensors, reading
from .identify import Kind
from .pytorch.old_archives import read_old_archive
from .pytorch.reader import TorchZip
from .pytorch.records import Record
from .pytorch.script import Instance, unpickled
from .pytorch.writer import TorchWriter
from .stored import Maker, Stored, Unreadable, readable
from .streams import Stream, damaged

# Modules that hold each other, or one many times over, have endless names.
_TEXT, _TEXT_PER_FILE_BYTE = 2**18, 64


def save(tensors: Mapping[str, Tensor | Stored], path: PathOrFile) -> None:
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


def load(cls: type[T], path: PathOrFile) -> dict[str, T]:
    """Every tensor, in the file's order, under a dotted name. The code is not read.

    Those that the code refers to, which is all of a frozen model's, are `CONSTANTS.c0` and so on.
    """
    with reading(path, *READERS) as (stream, kind):
        return readable(READERS[kind](Maker(cls, stream.remaining), stream))


def _read(maker: Maker, stream: Stream) -> dict[str, Any]:
    container = TorchZip(stream)
    root = unpickled(maker, container, "data")
    if not isinstance(root, Instance):
        raise damaged("it holds no module")
    return _named(root, lambda: unpickled(maker, container, "constants"), maker.file_size)


def _read_old(maker: Maker, stream: Stream) -> dict[str, Any]:
    root, constants = read_old_archive(maker, stream)
    return _named(root, lambda: constants, maker.file_size)


READERS = {Kind.ARCHIVE: _read, Kind.OLD_ARCHIVE: _read_old}


def _named(root: Instance, read_constants: Callable[[], Any], file_size: int) -> dict[str, Any]:
    most_text = _TEXT + _TEXT_PER_FILE_BYTE * file_size
    found, constants = _tensors_in(root, "", most_text), read_constants()
    if type(constants) is not list:
        raise damaged("its constants are not a tuple")
    found += _tensors_in({f"c{n}": value for n, value in enumerate(constants)}, "CONSTANTS.", most_text)
    # A recurrent layer lists its parameters a second time.
    attributes = {id(x) for _, x, is_attribute in found if is_attribute}
    taken, tensors = {name for name, _, _ in found}, {}
    for name, x, is_attribute in found:
        if is_attribute or id(x) not in attributes:
            dotted = name.replace("|", ".")  # libtorch once refused dots, so its bindings wrote bars
            name = name if dotted in taken or dotted in tensors else dotted
            if name in tensors:
                raise damaged(f"two tensors are named {name!r}")
            tensors[name] = ops.detach(x) if isinstance(x, Tensor) else x
    return tensors


def _tensors_in(root: Any, prefix: str, most_text: int) -> list[tuple[str, Any, bool]]:
    """Each tensor's name, the tensor, and whether it is an object's attribute and not a container's item."""
    found, text = [], 0
    waiting = [(prefix, root, False)]
    while waiting:
        prefix, value, is_attribute = waiting.pop()
        if isinstance(value, Tensor | Stored | Unreadable):
            found.append((prefix[:-1], value, is_attribute))
            continue
        state = value.fields if isinstance(value, Record) else value
        if isinstance(value, Instance):
            state = value.state if type(value.state) in (dict, list) else [value.state]
        items = state.items() if type(state) is dict else enumerate(state) if type(state) is list else ()
        parts = []
        for place, (key, inner) in enumerate(items):
            text += 1
            if type(inner) not in (int, float, bool, str, type(None)):
                is_name = type(key) is str or (type(key) is int and key.bit_length() <= 64)
                parts.append((f"{prefix}{key if is_name else place}.", inner, isinstance(value, Instance)))
                text += len(parts[-1][0])
            if text > most_text:
                raise damaged("its modules contain each other")
        waiting += reversed(parts)
    return found
