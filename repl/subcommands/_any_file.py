"""Loading a file of any supported format, and saving to any, for the commands and the REPL."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import numpy as np

from ...core import dtypes, ops
from ...core.dtypes import DType
from ...core.errors import ArgumentTypeError
from ...core.formats import FormatError, archive, checkpoint, npy, safetensors, t7, weights
from ...core.formats.files import FilePath, as_path, opened, replacing
from ...core.formats.identify import Kind, identify
from ...core.formats.stored import Stored, Unreadable, as_signed, header_of, loaded, pieces_of
from ...core.formats.t7.codec import Codec
from ...core.formats.weights import Contents
from ...core.kernels.pointwise import as_contiguous
from ...core.storage import Array
from ...core.tensor import Tensor, array_of, from_array, storage_of
from ...frontends.lua_style.internal import Reader, Writer
from ._common import SUFFIXES, counted, progress
from ._parts import Flattened, flattened

_Tensors = dict[str, Tensor | Stored]

_TORCH7 = (Kind.TORCH7, Kind.TORCH7_ASCII)
_OTHERS = (*weights.READERS, Kind.INDEX)
_STAND_INS = {
    "t7": {"bool": "uint8", "bfloat16": "float32", "complex64": None, "complex128": None}
    | {"uint16": "int32", "uint32": "int64", "uint64": "int64"},
    "safetensors": {"complex128": None},
    "npy": {"bfloat16": "float32"},
    "npz": {"bfloat16": "float32"},
}
"""By format, the dtypes that it lacks, and what holds the same values, if anything does."""

_NAMES_SHOWN = 8


def kind_of(path: FilePath) -> Kind:
    """What a file is, from its contents."""
    with as_path(weights.located(path)).open("rb") as file:
        return identify(file)


def load_file(path: FilePath, cls: type[Tensor] = Tensor) -> Any:
    """The value in a file of any format. A Torch7 file gives `lua_style` values, and others `cls` tensors."""
    with _opening(path, cls, is_lazy=False) as contents:
        return contents.value


@contextmanager
def browsing(path: FilePath) -> Iterator[Contents]:
    """A file's contents. Where the format allows, tensors stay in it, and can be read within the block."""
    with ExitStack() as stack:
        with progress("Reading", os.path.getsize(path) if kind_of(path) in _TORCH7 else 0):
            contents = stack.enter_context(_opening(path, Tensor, is_lazy=True))
        yield contents


@contextmanager
def _opening(path: FilePath, cls: type[Tensor], is_lazy: bool) -> Iterator[Contents]:
    kind = kind_of(path := weights.located(path))
    if kind in _OTHERS:
        with weights.opening(cls, path, _OTHERS, is_lazy) as contents:
            yield contents
    elif kind in _TORCH7:
        with opened(path) as file:
            value = t7.read(file, path, Reader)
        yield Contents(value, kind, os.path.getsize(path), {})
    else:
        raise FormatError("cannot read {path}: it is {kind}", path=path, kind=kind.value)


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
    notes += _note("Left out, as they are in no module's state dict", contents.unregistered)
    notes += _note(
        "Left out, as no tensor holds them", [f"{n} ({what})" for n, what in contents.unreadable.items()]
    )
    return notes + _note("Numbered, as the name was taken", contents.renamed)


def save_tensors(
    tensors: Mapping[str, Tensor | Stored],
    path: FilePath,
    target: str,
    is_bare: bool = False,
    dtype: str | None = None,
    metadata: Mapping[str, Any] | None = None,
) -> tuple[_Tensors, list[str]]:
    """Save tensors by name, or with `is_bare` the only one alone. Returns those saved, and notes.

    Floating tensors are cast to `dtype`.
    """
    if dtype in _STAND_INS.get(target, {}):
        raise FormatError("{target} has no {dtype}", target=target, dtype=dtype)
    changes: defaultdict[str, list[str]] = defaultdict(list)
    tensors = _fitted(tensors, target, dtype, changes)
    kept = {
        key: text for key, text in (metadata or {}).items() if target == "safetensors" and type(text) is str
    }
    notes = ["Left out: the file's metadata"] * (len(kept) < len(metadata or {}))
    if not tensors:
        raise FormatError(". ".join(["there is no tensor to write", *_notes(changes)]))
    if target == "npy" and len(tensors) > 1:
        raise FormatError(
            "a .npy file holds one tensor, and there are {count} ({names}); choose one, or write .npz",
            count=len(tensors),
            names=_listed(list(tensors)),
        )
    is_alone = target == "npy" or (is_bare and target in ("t7", "checkpoint"))
    save = partial(safetensors.save, metadata=kept) if kept else _SAVERS[target]
    value: Any = next(iter(tensors.values())) if is_alone else tensors
    save(value, path)
    return tensors, notes + _notes(changes)


def _fitted(
    tensors: Mapping[str, Tensor | Stored],
    target: str,
    dtype: str | None,
    changes: defaultdict[str, list[str]],
) -> _Tensors:
    """The tensors as a format can hold them. `changes` gets the names of those changed, by reason."""
    kept: _Tensors = {}
    memories = {name: _memory(x) for name, x in tensors.items()}
    users = Counter(map(id, memories.values()))
    for name, x in tensors.items():
        header = header_of(x)
        own = dtype if dtype and dtypes.is_floating(header.dtype) else header.dtype.name
        stand_in = _STAND_INS.get(target, {}).get(own, own)
        if stand_in is None or (stand_in != own == "uint64" and isinstance(as_signed(loaded(x)), Unreadable)):
            changes[f"Left out, as {target} has no {own}"].append(name)
            continue
        if isinstance(x, Stored) and x.origin:
            changes[f"Written as plain {stand_in}, from {x.origin}"].append(name)
        if stand_in != own:
            changes[f"Written as {stand_in}, as {target} has no {own}"].append(name)
        if target == "t7" and not header.shape:
            changes["Written with one dimension, as t7 has no 0-d tensors"].append(name)
        if target == "t7" and not all(header.shape) and header.shape != (0,):
            changes["Written with no dimension, as t7 has no sizes of 0"].append(name)
        is_shared, is_cast = users[id(memories[name])] > 1, stand_in != header.dtype.name
        is_view = isinstance(x, Stored) and x.memory and not x.pieces
        if is_shared and target in ("safetensors", "npz"):
            changes[f"Written apart, as {target} cannot share memory"].append(name)
        elif is_shared and is_cast:
            changes["Written apart, as they are cast"].append(name)
        elif is_shared or (is_view and target in ("checkpoint", "archive") and not is_cast):
            x = loaded(x)
        if is_cast:
            x = _cast(x, dtypes.named(stand_in), partial(changes[f"Overflowed {stand_in}"].append, name))
        kept[name] = loaded(x) if target == "t7" else x
    return kept


def _memory(x: Tensor | Stored) -> object:
    return storage_of(x) if isinstance(x, Tensor) else x.memory or x


def _cast(x: Tensor | Stored, dtype: DType, on_overflow: Callable[[], object]) -> Stored:
    """A tensor in another dtype, which is worked out as it is written."""

    def cast(array: Array) -> Array:
        result = array_of(ops.cast(from_array(Tensor, array), dtype))
        if dtypes.is_floating(array.dtype) and np.count_nonzero(np.isinf(result)) > np.isinf(array).sum():
            on_overflow()
        return result

    def read() -> Tensor:
        return from_array(Tensor, cast(as_contiguous(array_of(loaded(x)))))

    return Stored(dtype, header_of(x).shape, read, lambda: map(cast, pieces_of(x)))


def _notes(changes: Mapping[str, list[str]]) -> list[str]:
    return [note for reason, names in changes.items() for note in _note(reason, list(dict.fromkeys(names)))]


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
