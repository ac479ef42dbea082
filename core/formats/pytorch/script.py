"""A TorchScript archive whole: its code as text, its tree of objects and its constants. Nothing is run."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from ...dtypes import DType
from ...tensor import Tensor
from ..files import PathOrFile, reading
from ..identify import Kind
from ..stored import Maker, Run
from ..streams import FormatError, Stream, check_limit, damaged
from ..zips import ZipReader, writing_zip
from .reader import TorchReader, TorchZip
from .writer import TorchWriter, global_name

MOST_CODE = 4 << 20
"""How many bytes of code one archive may have. Parsing takes up to 200 times as much memory."""

_CONTAINERS = ("build_intlist", "build_doublelist", "build_boollist", "build_tensorlist", "restore_type_tag")


@dataclass(eq=False)
class Instance:
    """An object of one of the archive's classes. Its state is its attributes, or an enum's value."""

    cls: str
    state: Any
    is_enum: bool = False


class Tagged(NamedTuple):
    """A list or dict to save, with the type that libtorch is to give it, such as "List[int]"."""

    value: Any
    tag: str


class Archive(NamedTuple):
    """What an archive holds. Tuples are lists, and devices are strings."""

    code: dict[str, bytes]  # by path in the archive, such as "code/__torch__/models.py"
    version: int
    root: Any
    constants: list[Any]


class _Class:
    takes_bare_value = True

    def __init__(self, name: str) -> None:
        self._name = name

    def __call__(self, value: Any) -> Instance:
        return Instance(self._name, value, is_enum=True)  # until it is given a state


class _Reader(TorchReader):
    def __init__(self, maker: Maker, locate: Callable[[str, DType, int], Run]) -> None:
        super().__init__(maker, locate)
        self.functions |= {f"torch.jit._pickle.{name}": lambda value, tag=None: value for name in _CONTAINERS}

    def find(self, name: str) -> Any:
        if name.startswith("__torch__."):
            return _Class(name)
        if name.startswith("torch.") or name in ("collections.OrderedDict", "builtins.complex"):
            return super().find(name)
        raise FormatError(
            "it names the global {name!r}, which is refused: libtorch writes no such thing", name=name[:200]
        )

    def set_state(self, target: Any, state: Any) -> Any:
        if not isinstance(target, Instance):
            return super().set_state(target, state)
        target.state, target.is_enum = state, False
        return None


def _code(records: ZipReader, folder: str) -> dict[str, bytes]:
    names = [name for name in records.names if name.startswith(f"{folder}code/") and name.endswith(".py")]
    check_limit("its code", sum(records.open(name).remaining for name in names), MOST_CODE)
    return {name.removeprefix(folder): records.read(name) for name in names}


def _version(records: ZipReader, folder: str) -> int:
    name = next((each for each in (".data/version", "version") if folder + each in records.names), "version")
    text = records.read(folder + name).strip()
    if not text.isdigit() or len(text) > 4:
        raise damaged("its version is not a number")
    return int(text)


def unpickled(maker: Maker, container: TorchZip, name: str) -> Any:
    """The archive's "data" or its "constants"."""
    return _Reader(maker, partial(container.storage, owner=name)).read(container.pickle(name))


def load(cls: type[Tensor], source: PathOrFile) -> Archive:
    """The archive at a path, or in a binary file."""
    with reading(source, Kind.ARCHIVE) as (stream, _):
        return _read(cls, stream)


def _read(cls: type[Tensor], stream: Stream) -> Archive:
    container = TorchZip(stream)
    records, folder = container.records, container.folder
    code, version = _code(records, folder), _version(records, folder)
    maker = Maker(cls, stream.remaining)
    root, constants = unpickled(maker, container, "data"), unpickled(maker, container, "constants")
    if not isinstance(root, Instance) or type(constants) is not list:
        raise damaged("it holds no module")
    return Archive(code, version, root, constants)


def load_code(path: PathOrFile) -> dict[str, bytes]:
    """An archive's code alone."""
    with reading(path, Kind.ARCHIVE) as (stream, _):
        container = TorchZip(stream)
        return _code(container.records, container.folder)


class _Writer(TorchWriter):
    def add(self, value: Any, depth: int = 0) -> None:
        if isinstance(value, Tagged):
            self._pickle += global_name("torch.jit._pickle", "restore_type_tag")
            self.add(tuple(value), depth)
            self._pickle += pickle.REDUCE
        elif isinstance(value, Instance) and id(value) not in self._memo:
            module, _, name = value.cls.rpartition(".")
            self._pickle += global_name(module, name)
            self._pickle += b"" if value.is_enum else pickle.EMPTY_TUPLE + pickle.NEWOBJ
            self.add(value.state, depth + 1)
            self._pickle += pickle.REDUCE if value.is_enum else pickle.BUILD
            self._remember(value)
        else:
            super().add(value, depth)


def save(archive: Archive, path: PathOrFile) -> None:
    """Write an archive that `torch.jit.load` opens, atomically."""
    with writing_zip(path) as container:
        for name, value in (("data", archive.root), ("constants", tuple(archive.constants))):
            writer = _Writer()
            writer.add(value)
            writer.write_records(container, name)
        for name, data in {**archive.code, "version": b"%d\n" % archive.version}.items():
            container.write(f"archive/{name}", data)
