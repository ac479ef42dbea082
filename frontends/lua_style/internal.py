"""What the Lua runner and the file commands need of this dialect beyond its public names.

This is not for users, and may change in any release. `repl` imports no other private part of a facade.
"""

import importlib
from collections.abc import Callable
from functools import cache
from typing import Any

from ...core import dtypes
from ...core import storage as core
from ...core.random.twister import Twister
from ...core.torch7 import random as torch7
from ._base import in_lua
from ._classes import Object, blank_instance, fields_of, is_attribute, name_of, version_of
from ._dialect import file_guard
from ._file_kinds import MemoryFile
from ._files import File
from ._routes import has_forms
from ._saving import deserialized, load_with, save_with, serialized
from ._serialising import Reader, Writer
from ._storage import Storage, as_bytes, as_vector, element_type
from ._types import NAMES, Default, is_cuda_on_cpu, storage_name, tensor_name

__all__ = [
    "NAMES",
    "Object",
    "Reader",
    "Writer",
    "as_bytes",
    "as_vector",
    "blank_instance",
    "core_storage",
    "deserialized",
    "duplicated",
    "element_type",
    "fields_of",
    "file_guard",
    "file_over",
    "has_forms",
    "in_lua",
    "is_attribute",
    "is_cuda_on_cpu",
    "load_with",
    "name_of",
    "save_with",
    "separate_this_thread",
    "serialise_with",
    "serialized",
    "storage_name",
    "stored",
    "tensor_name",
    "version_of",
    "writer_of",
]

file_over = File._over


def core_storage(owner: Storage | MemoryFile) -> core.Storage:
    """The memory under a storage or a file. Several of the dialect's storages may share one."""
    return (owner if isinstance(owner, Storage) else owner._storage)._core


def serialise_with(file: File, reader: Callable[..., Reader], writer: Callable[..., Writer]) -> None:
    """Have a file read and write objects with these classes, which are given its codec."""
    file._reader, file._writer = reader(file._codec), writer(file._codec)


def stored(buffer: Any, value: Any) -> Any:
    """A layer's buffer, or a new one if that will not do, holding a copy of a tensor."""
    return _part_of_nn("_buffers").stored(value, buffer)


def duplicated(values: list[Any]) -> list[Any]:
    """Copies of tensors and storages, which share memory with each other as these do."""
    return _part_of_nn("_state").duplicate(values)


@cache
def _part_of_nn(name: str) -> Any:
    return importlib.import_module(f".nn.{name}", __package__)  # not at the top: nn is slow to import


def writer_of(file: File) -> Any:
    """What writes a file's objects."""
    return file._writer


def separate_this_thread() -> None:
    """Give the calling thread a default type and a generator of its own, as a new Lua state has in Torch7."""
    Default.dtype, torch7.defaults.generator = dtypes.float64, Twister()
    torch7.reseed_from_system(torch7.defaults.generator)
