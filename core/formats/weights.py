"""A model's weights, from a file of any format, from the shards that an index names, or from its folder."""

import errno
import json
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from ..tensor import T, Tensor
from . import archive, checkpoint, npy, safetensors
from .files import PathOrFile, as_path, explaining, is_file_object, name_of, opened
from .identify import Kind, identify
from .pytorch.old_checkpoints import read_pickle
from .pytorch.records import is_module
from .stored import Maker, Stored, Unreadable, readable
from .streams import FormatError, Stream, check_limit, damaged

READERS: dict[Kind, Callable[[Maker, Stream], Any]] = {
    **checkpoint.READERS,
    Kind.SAFETENSORS: safetensors.read,
    **archive.READERS,
    Kind.NPY: npy.read,
    Kind.NPZ: npy.read_npz,
    Kind.PICKLE: read_pickle,
}
PYTORCH_KINDS = (*checkpoint.READERS, Kind.SAFETENSORS, Kind.INDEX)
"""What `torch.load` and its relatives read."""

_SHARDS = (Kind.SAFETENSORS, *checkpoint.READERS)
_LONGEST_INDEX = 100_000_000
# In a folder, the first of these that one file alone matches.
_USUAL_NAMES = (
    "model.safetensors", "model.safetensors.index.json", "pytorch_model.bin", "pytorch_model.bin.index.json",
    "diffusion_pytorch_model.safetensors", "*.safetensors.index.json", "*.index.json", "*.safetensors",
    "*model.bin", "*.pth", "*.pt", "*.ckpt", "*.ot",
)  # fmt: skip


class Contents(NamedTuple):
    """What a file, or an index and its shards, hold."""

    value: Any
    kind: Kind
    size: int
    metadata: dict[str, Any]


def load(cls: type[T], path: PathOrFile) -> dict[str, T]:
    """Tensors by name, in the file's order: an archive's, a state dict, or a pickled model's state."""
    return readable(_state_dict(load_value(cls, path, (*archive.READERS, *PYTORCH_KINDS)), name_of(path)))


def load_value(cls: type[Tensor], path: PathOrFile, accepted: tuple[Kind, ...] = PYTORCH_KINDS) -> Any:
    """The value in a file of one of these kinds, or in the one that a folder has."""
    with opening(cls, path, accepted) as contents:
        return contents.value


@contextmanager
def opening(
    cls: type[Tensor], path: PathOrFile, accepted: tuple[Kind, ...], is_lazy: bool = False
) -> Iterator[Contents]:
    """`load_value`, with more facts. If `is_lazy`, tensors are `Stored`, and can be read within the block."""
    with ExitStack() as files:
        source = located(path)
        yield read(cls, files.enter_context(opened(source)), source, accepted, files if is_lazy else None)


def read(
    cls: type[Tensor],
    file: IO[bytes],
    source: Any,
    accepted: tuple[Kind, ...],
    files: ExitStack | None = None,
) -> Contents:
    """What the file that was opened from `source` holds. Given `files` to keep shards open, it is lazy."""
    size, kind = file.seek(0, os.SEEK_END), identify(file)
    explained = partial(explaining, name_of(source), kind if kind in accepted else accepted[0])
    with explained():
        if kind not in accepted:
            raise FormatError("it is {kind}", kind=kind.value)
        if kind is not Kind.INDEX:
            maker = Maker(cls, size, files is not None, explained)
            return Contents(READERS[kind](maker, Stream(file, size)), kind, size, maker.metadata)
        if is_file_object(source):
            raise FormatError("its shards can be found only from its path")
        places = _places(Stream(file, size))
        paths = {name: _shard_path(as_path(source), name) for name in dict.fromkeys(places.values())}
    return _gathered(cls, places, paths, files)


def located(source: Any) -> Any:
    """The file of weights in a model's folder. Anything but a folder is returned as it is."""
    if is_file_object(source) or not (folder := as_path(source)).is_dir():
        return source
    for pattern in _USUAL_NAMES:
        found = sorted(path for path in folder.glob(pattern) if path.is_file() and path.name[0] != ".")
        if len(found) > 1:
            names = ", ".join(path.name for path in found[:8])
            raise FormatError(
                "{path} holds several files of weights; name one: {names}", path=folder, names=names
            )
        if found and "-of-0" in found[0].name:
            raise FormatError("{path} holds a shard, but not the index of the shards", path=folder)
        if found:
            return found[0]
    raise OSError(errno.EISDIR, "Is a directory, with no model's weights in it", str(source))


def _state_dict(value: Any, name: object) -> dict[str, Any]:
    value = value.state_dict() if is_module(value) else value
    if isinstance(value, dict) and all(
        type(key) is str and isinstance(x, Tensor | Stored | Unreadable) for key, x in value.items()
    ):
        return value
    raise FormatError("{path} is a PyTorch checkpoint of something other than a state dict", path=name)


def _places(stream: Stream) -> dict[str, str]:
    """The name of each tensor's shard."""
    check_limit("it", stream.remaining, _LONGEST_INDEX)
    try:
        index = json.loads(stream.take(stream.remaining))
    except (ValueError, RecursionError):
        raise FormatError("it is truncated or damaged: it is not JSON") from None
    match index:
        case {"weight_map": dict(places)} if all(type(name) is str for name in places.values()):
            return places
    raise damaged("its weight_map does not give a file for each tensor")


def _shard_path(index: Path, name: str) -> Path:
    # In Hugging Face's cache, the index and the shards are all links into one other folder.
    homes = (Path(os.path.realpath(index.parent)), Path(os.path.realpath(index)).parent)
    path = index.parent / name
    is_plain = name.isprintable() and not Path(name).anchor and ".." not in Path(name).parts
    if not is_plain or not any(Path(os.path.realpath(path)).is_relative_to(home) for home in homes):
        raise FormatError("it names {name!r}, which is outside its folder", name=name[:200])
    if not os.path.isfile(path):
        raise FormatError("its shard {name!r} is missing", name=name[:200])
    return path


def _gathered(
    cls: type[Tensor], places: dict[str, str], paths: dict[str, Path], files: ExitStack | None
) -> Contents:
    """All that the shards hold, in the index's order. A shard that it spells in many ways is read once."""
    shards: dict[str, dict[str, Any]] = {}
    size, metadata, tensors = 0, {}, {}
    for path in paths.values():
        if (real := os.path.realpath(path)) not in shards:
            with ExitStack() as briefly:
                shard = read(cls, (files or briefly).enter_context(opened(path)), path, _SHARDS, files)
            shards[real] = _state_dict(shard.value, path)
            size, metadata = size + shard.size, shard.metadata | metadata
    by_name = {name: shards[os.path.realpath(path)] for name, path in paths.items()}
    for key, name in places.items():
        if key not in by_name[name]:
            raise FormatError("{path} lacks {key!r}, which the index puts there", path=paths[name], key=key)
        tensors[key] = by_name[name][key]
    for shard in shards.values():
        tensors |= {key: x for key, x in shard.items() if key not in tensors}
    return Contents(tensors, Kind.INDEX, size, metadata)
