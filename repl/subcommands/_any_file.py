"""Loading a file of any supported format, and saving to any, for the commands and the REPL."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ...core import dtypes, ops
from ...core.errors import ArgumentTypeError
from ...core.formats import FormatError, archive, checkpoint, npy, safetensors, t7
from ...core.formats.files import FilePath, as_path, opened, replacing
from ...core.formats.identify import Kind, identify
from ...core.formats.t7.codec import Codec
from ...core.tensor import Tensor, count_of, dtype_of, rank_of, shape_of, storage_of
from ...frontends.lua_style.internal import Reader, Writer
from ._common import SUFFIXES, counted
from ._parts import Flattened, flattened

_LOADERS: dict[Kind, Callable[[type[Tensor], FilePath], Any]] = {
    Kind.CHECKPOINT: checkpoint.load,
    Kind.SEQUENTIAL_CHECKPOINT: checkpoint.load,
    Kind.TAR_CHECKPOINT: checkpoint.load,
    Kind.ARCHIVE: archive.load,
    Kind.SAFETENSORS: safetensors.load,
    Kind.NPY: npy.load,
    Kind.NPZ: npy.load_npz,
}
_STAND_INS = {
    "t7": {"bool": "uint8", "bfloat16": "float32", "complex64": None, "complex128": None},
    "safetensors": {"complex128": None},
    "npy": {"bfloat16": "float32"},
    "npz": {"bfloat16": "float32"},
}
"""By format, the dtypes that it lacks, and what holds the same values, if anything does."""

_NAMES_SHOWN = 8


def kind_of(path: FilePath) -> Kind:
    """What a file is, from its contents."""
    with as_path(path).open("rb") as file:
        return identify(file)


def load_file(path: FilePath, cls: type[Tensor] = Tensor) -> Any:
    """The value in a file of any format. A Torch7 file gives `lua_style` values, and others `cls` tensors."""
    kind = kind_of(path)
    if kind in _LOADERS:
        return _LOADERS[kind](cls, path)
    if kind not in (Kind.TORCH7, Kind.TORCH7_ASCII):
        raise FormatError("cannot read {path}: it is {kind}", path=path, kind=kind.value)
    with opened(path) as file:
        return t7.read(file, path, Reader)


def format_for(path: FilePath) -> str:
    """The format that a file's suffix stands for."""
    suffix = as_path(path).suffix.lower()
    for name, suffixes in SUFFIXES.items():
        if suffix in suffixes:
            return name
    known = ", ".join(suffixes[0] for suffixes in SUFFIXES.values())
    raise FormatError("{path} does not end in a format's suffix: {known}", path=os.fspath(path), known=known)


def save_file(value: Any, path: FilePath, target: str | None = None) -> list[str]:
    """Save a value whole if the format can hold it, or else its tensors. Returns a note on each loss."""
    target = target or format_for(path)
    if not isinstance(value, Mapping) and callable(getattr(type(value), "state_dict", None)):
        value = value.state_dict()
    if target in ("t7", "checkpoint"):
        try:
            _SAVERS[target](value, path)
        except (FormatError, ArgumentTypeError):
            if not flattened(value).tensors:
                raise
        else:
            return []
    contents = flattened(value)
    return [*losses(contents), *save_tensors(contents.tensors, path, target, isinstance(value, Tensor))[1]]


def losses(contents: Flattened) -> list[str]:
    """Notes on what naming a value's tensors leaves behind."""
    notes = _note("Left out, as they are not tensors", contents.others)
    if contents.layers:
        notes.append(f"Left out: the classes and settings of {counted(len(contents.layers), 'layer')}")
    notes += _note("Left out, as they are gradients or a layer's workspace", contents.workspace)
    return notes + _note("Numbered, as the name was taken", contents.renamed)


def save_tensors(
    tensors: Mapping[str, Tensor], path: FilePath, target: str, is_bare: bool = False
) -> tuple[dict[str, Tensor], list[str]]:
    """Save tensors by name, or with `is_bare` the only one alone. Returns those saved, and notes."""
    tensors, notes = _fitted(tensors, target)
    if not tensors:
        raise FormatError(". ".join(["there is no tensor to write", *notes]))
    if target == "npy" and len(tensors) > 1:
        raise FormatError(
            "a .npy file holds one tensor, and there are {count} ({names}); choose one, or write .npz",
            count=len(tensors),
            names=_listed(list(tensors)),
        )
    is_alone = target == "npy" or (is_bare and target in ("t7", "checkpoint"))
    _SAVERS[target](next(iter(tensors.values())) if is_alone else tensors, path)
    return tensors, notes


def _fitted(tensors: Mapping[str, Tensor], target: str) -> tuple[dict[str, Tensor], list[str]]:
    """The tensors as a format can hold them, and notes on what that changes."""
    kept: dict[str, Tensor] = {}
    changes: defaultdict[str, list[str]] = defaultdict(list)
    for name, x in tensors.items():
        own = dtype_of(x).name
        stand_in = _STAND_INS.get(target, {}).get(own, own)
        if stand_in is None:
            changes[f"Left out, as {target} has no {own}"].append(name)
            continue
        if stand_in != own:
            changes[f"Written as {stand_in}, as {target} has no {own}"].append(name)
        if target == "t7" and not rank_of(x):
            changes["Written with one dimension, as t7 has no 0-d tensors"].append(name)
        if target == "t7" and not count_of(x) and shape_of(x) != (0,):
            changes["Written with no dimension, as t7 has no sizes of 0"].append(name)
        kept[name] = ops.cast(x, dtypes.named(stand_in))
    if target in ("safetensors", "npz"):
        users = Counter(id(storage_of(x)) for x in kept.values())
        shared = [name for name, x in kept.items() if users[id(storage_of(x))] > 1]
        changes[f"Written apart, as {target} cannot share memory"] = shared
    return kept, [note for reason, names in changes.items() for note in _note(reason, names)]


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")


def _note(reason: str, names: Sequence[str]) -> list[str]:
    return [f"{reason}: {_listed(names)}"] if names else []


class _AnyDialectWriter(Writer):
    def plain(self, value: Any) -> Any:
        return value if isinstance(value, Tensor) else super().plain(value)


def _save_t7(value: Any, path: FilePath) -> None:
    with replacing(path) as file:
        _AnyDialectWriter(Codec(file)).write(value)


_SAVERS: dict[str, Callable[[Any, FilePath], None]] = {
    "t7": _save_t7,
    "checkpoint": checkpoint.save,
    "archive": archive.save,
    "safetensors": safetensors.save,
    "npy": npy.save,
    "npz": npy.save_npz,
}
