"""The two layouts that PyTorch wrote before version 1.6: pickles in sequence, and before that a tar file."""

import tarfile
from dataclasses import replace
from functools import partial
from typing import Any

from ...dtypes import DType
from ..stored import Maker, Run
from ..streams import FormatError, Stream, as_counts, damaged
from .reader import Span, TorchReader, source_of, storage_type

_PREAMBLE = 3  # pickles of a magic number, a version and the writer's word sizes


def read_sequential(maker: Maker, stream: Stream) -> Any:
    """The value, then a list of storage keys, then each storage's length and elements."""
    for _ in range(_PREAMBLE):
        TorchReader(maker, _no_storage).read(stream)
    value = stream.bookmark()
    runs = _runs(replace(maker, is_lazy=True), stream)

    def locate(key: str, dtype: DType, count: int) -> Run:
        return runs[key]

    # Storages are read while the pickle is, so it needs a file of its own.
    pickle = value().take(value().remaining - stream.remaining - _size_of(runs))
    return TorchReader(maker, locate).read(Stream.of(pickle))


def _size_of(runs: dict[str, Run]) -> int:
    return sum(8 + run.count * run.dtype.itemsize for run in runs.values())


def _runs(maker: Maker, stream: Stream) -> dict[str, Run]:
    """Where the storages lie, which only a first reading of the value tells."""
    runs, declared = {}, 0

    def zeros(key: str, dtype: DType, count: int) -> Run:
        nonlocal declared
        size = count * dtype.itemsize
        stream.require(declared := declared + size)
        return Run(lambda: Stream.of(bytes(size)), dtype, count)

    reader = TorchReader(maker, zeros)
    _, keys = reader.read(stream), reader.read(stream)
    if (
        type(keys) is not list
        or any(type(key) is not str for key in keys)
        or sorted(keys) != sorted(reader.sources)
    ):
        raise damaged("its list of storages is wrong")
    for key in keys:
        source = reader.sources[key]
        if stream.unpack("<q") != (source.count,):
            raise damaged(f"storage {key!r} is declared in two ways")
        runs[key] = Run(stream.bookmark(), source.dtype, source.count)
        stream.skip(source.count * source.dtype.itemsize)
    return runs


def _no_storage(key: str, dtype: DType, count: int) -> Run:
    raise damaged("it mixes two formats")


def read_pickle(maker: Maker, stream: Stream) -> Any:
    """What `pickle.dump` writes, where each storage is a small checkpoint of its own."""
    reader, plain = TorchReader(maker, _no_storage), TorchReader(maker, _no_storage)

    def storage(data: Any) -> Any:
        maker.spend(len(data) + 4096)
        inner = Stream.of(data)
        for _ in range(_PREAMBLE):
            plain.read(inner)
        (run,) = _runs(replace(maker, is_lazy=True), inner).values()
        return reader.bare(Span(source_of(run)))

    reader.functions["torch.storage._load_from_bytes"] = storage
    return reader.read(stream)


def read_tar(maker: Maker, stream: Stream) -> Any:
    """Members that hold the storages, the tensors, and a value that refers to either by number."""
    objects: dict[int, Any] = {}

    def by_number(key: Any) -> Any:
        if type(key) is list:  # a module's class, with its source code
            return key[0]
        number = int(key) if type(key) is str else key
        if type(number) is not int or number not in objects:
            raise damaged("it refers to something other than its tensors")
        return objects[number]

    def member(name: str) -> Stream:
        if name not in members:
            raise FormatError("it is truncated or damaged: it has no member {name!r}", name=name)
        position, size = members[name]
        stream.file.seek(position)
        return Stream(stream.file, size)

    reader, members = TorchReader(maker, _no_storage), _members(stream)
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
    return reader.read(member("pickle"), by_number)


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
            case [int(key), _, cls]:
                dtype, (count,) = storage_type(cls), member.unpack("<Q")
                data = member.take(count * dtype.itemsize)
                run = Run(partial(Stream.of, data), dtype, count)
                objects[key] = reader.bare(Span(source_of(run)))
            case _:
                raise damaged("a storage's header is wrong")
    views = reader.read(member)
    for view in views if type(views) is list else [views]:
        match view:
            case [int(key), int(root), offset, _] if root in objects:
                objects[key] = reader.bare(Span(reader.span_of(objects[root]).source, as_counts([offset])[0]))
            case _:
                raise damaged("a view of a storage is wrong")
