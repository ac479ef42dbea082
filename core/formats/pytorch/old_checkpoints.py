"""The two layouts that PyTorch wrote before version 1.6: pickles in sequence, and before that a tar file."""

import tarfile
from typing import Any

import numpy as np

from ...dtypes import DType
from ...storage import Storage, allocate
from ...tensor import Tensor
from ..streams import FormatError, Stream, as_counts, damaged
from .reader import Span, TorchReader
from .unpickler import Vocabulary, unpickle

_PREAMBLE = 3  # pickles of a magic number, a version and the writer's word sizes


def read_sequential(cls: type[Tensor], stream: Stream) -> Any:
    """The value, then a list of storage keys, then each storage's length and elements."""
    declared = 0

    def reserve(key: str, dtype: DType, count: int) -> Storage:
        nonlocal declared
        declared += count * dtype.itemsize
        stream.require(declared)
        return Storage(allocate((count,), dtype))

    reader = TorchReader(cls, reserve)
    for _ in range(_PREAMBLE):
        reader.read(stream)
    value, keys = reader.read(stream), reader.read(stream)
    if (
        type(keys) is not list
        or any(type(key) is not str for key in keys)
        or set(keys) != set(reader.storages)
    ):
        raise damaged("its list of storages is wrong")
    for key in keys:
        buffer = reader.storages[key].buffer
        if stream.unpack("<q") != buffer.shape:
            raise damaged(f"storage {key!r} is declared in two ways")
        stream.fill(buffer)
    reader.finish()
    return value


def read_tar(cls: type[Tensor], stream: Stream) -> Any:
    """Members that hold the storages, the tensors, and a value that refers to either by number."""
    objects: dict[int, Any] = {}

    def no_storage(key: str, dtype: DType, count: int) -> Storage:
        raise damaged("it mixes two formats")

    def by_number(key: Any) -> Any:
        number = int(key) if type(key) is str else key
        if type(number) is not int or number not in objects:
            raise damaged("it refers to something other than its tensors, such as a whole model's class")
        return objects[number]

    def member(name: str) -> Stream:
        if name not in members:
            raise FormatError("it is truncated or damaged: it has no member {name!r}", name=name)
        position, size = members[name]
        stream.file.seek(position)
        return Stream(stream.file, size)

    reader, members = TorchReader(cls, no_storage), _members(stream)
    _read_storages(reader, member("storages"), objects)
    tensors = member("tensors")
    for _ in range(*as_counts([reader.read(tensors)])):
        match reader.read(tensors):
            case [int(key), int(storage), _]:
                (rank,) = tensors.unpack("<I4x")
                *layout, offset = tensors.unpack(f"<{2 * rank + 1}q")
                shape, strides = layout[:rank] or [0], layout[rank:] or [1]  # rank 0 then meant empty
                objects[key] = reader.tensor(by_number(storage), offset, shape, strides)
            case _:
                raise damaged("a tensor's header is wrong")
    value = unpickle(member("pickle"), Vocabulary(reader.find, by_number, reader.set_state))
    reader.finish()
    return value


def _members(stream: Stream) -> dict[str, tuple[int, int]]:
    """Each member's position and size. `tarfile.open` would read extended headers of any declared size."""
    members = {}
    while stream.remaining and any(block := stream.take(tarfile.BLOCKSIZE)):
        try:
            header = tarfile.TarInfo.frombuf(block, "utf-8", "replace")
        except tarfile.HeaderError:
            raise damaged("a tar header is wrong") from None
        (size,) = as_counts([header.size])
        members[header.name] = stream.file.tell(), size
        stream.skip(size + -size % tarfile.BLOCKSIZE)
    return members


def _read_storages(reader: TorchReader, member: Stream, objects: dict[int, Any]) -> None:
    for _ in range(*as_counts([reader.read(member)])):
        match reader.read(member):
            case [int(key), _, np.dtype() as dtype]:
                objects[key] = Span(Storage(member.array(member.unpack("<Q"), dtype)))
            case _:
                raise damaged("a storage's header is wrong")
    views = reader.read(member)
    for view in views if type(views) is list else [views]:
        match view:
            case [int(key), int(root), offset, _] if root in objects:
                objects[key] = Span(objects[root].storage, *as_counts([offset]))
            case _:
                raise damaged("a view of a storage is wrong")
