"""Opening files: to read, with errors that name the file and say what it is, and to write atomically."""

import errno
import gzip
import io
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import IO, Any, TypeAlias

from ..errors import ArgumentError, ArgumentTypeError, EngineError
from ..tensor import Tensor
from .identify import ZIP_FAILURES, Kind, identify
from .stored import Maker, Stored, header_of
from .streams import BinaryFile, FormatError, Stream, damaged

FilePath: TypeAlias = str | os.PathLike[str]
PathOrFile: TypeAlias = FilePath | BinaryFile

_watcher: ContextVar[Callable[[int], object] | None] = ContextVar("watcher", default=None)
_WATCHED_STEP = 1 << 23
_DRAFT_IN_MEMORY = 1 << 26


def as_path(path: FilePath) -> Path:
    """A caller's path, checked."""
    if not isinstance(path, str | os.PathLike):
        raise ArgumentTypeError("expected a path, but got {kind}", kind=type(path).__name__)
    name = os.fsdecode(path)
    if not name or "\0" in name:
        raise ArgumentError("{name!r} is not a path", name=name)
    return Path(name)


def check_named_tensors(tensors: Mapping[str, Tensor | Stored]) -> None:
    """Refuse anything but a mapping from printable names to tensors."""
    if not isinstance(tensors, Mapping):
        raise ArgumentTypeError("expected tensors by name, but got {kind}", kind=type(tensors).__name__)
    for name, x in tensors.items():
        if not isinstance(name, str) or not name.isprintable():
            raise ArgumentError("a tensor's name must be a printable string, not {name!r}", name=name)
        header_of(x)


@contextmanager
def watching(report: Callable[[int], object]) -> Iterator[None]:
    """Within the block, tell `report` of each few megabytes that a format reads or writes."""
    token = _watcher.set(report)
    try:
        yield
    finally:
        _watcher.reset(token)


class _WatchedFile(io.FileIO):
    report: Callable[[int], object]

    def readinto(self, buffer: Any) -> int:
        self.report(count := super().readinto(memoryview(buffer)[:_WATCHED_STEP]) or 0)
        return count

    def write(self, buffer: Any) -> int:
        self.report(count := super().write(memoryview(buffer)[:_WATCHED_STEP]))
        return count


def is_file_object(source: object) -> bool:
    """Whether a caller gave an open file in place of a path."""
    is_path = isinstance(source, str | os.PathLike)
    return not is_path and any(callable(getattr(source, name, None)) for name in ("read", "write"))


def name_of(source: Any) -> object:
    """What errors call a path or an open file."""
    if not is_file_object(source):
        return as_path(source)
    return name if isinstance(name := getattr(source, "name", None), str) else "the data"


def _method(file: object, name: str) -> Callable[..., Any]:
    is_binary = not isinstance(file, io.TextIOBase) and not hasattr(file, "encoding")
    is_binary |= "b" in str(getattr(file, "mode", ""))
    if getattr(file, "closed", False):
        raise ArgumentError("the file is closed")
    able = getattr(file, "readable" if name == "read" else "writable", lambda: hasattr(file, name))
    if not is_binary or not able():
        raise ArgumentTypeError("expected a file that is open to {name} bytes", name=name)
    return getattr(file, name)


def next_bytes(file: BinaryFile, count: int) -> bytearray:
    """Exactly so many bytes of a caller's open file, which is left just after them."""
    read, data = _method(file, "read"), bytearray()
    while len(data) < count and (part := read(count - len(data))):
        data += part
    if len(data) < count:
        raise FormatError(
            "{path} ends after {got} of {count} bytes", path=name_of(file), got=len(data), count=count
        )
    return data


def opened(path: Any, mode: str = "rb") -> IO[bytes]:
    """A buffered binary file that `watching` sees. For a caller's open file, it has the rest of that."""
    if is_file_object(path):
        return io.BufferedReader(io.BytesIO(_method(path, "read")()))
    if (report := _watcher.get()) is None:
        return as_path(path).open(mode)
    raw = _WatchedFile(str(as_path(path)), mode)
    raw.report = report
    return io.BufferedReader(raw) if mode == "rb" else io.BufferedWriter(raw)


@contextmanager
def reading(path: PathOrFile, *accepted: Kind) -> Iterator[tuple[Stream, Kind]]:
    """Open a file of one of these kinds. Whatever is wrong with its contents leaves as a `FormatError`."""
    with opened(path) as file, examining(file, name_of(path), *accepted) as contents:
        yield contents


@contextmanager
def examining(file: IO[bytes], name: object, *accepted: Kind) -> Iterator[tuple[Stream, Kind]]:
    """`reading` for a file that is already open. Errors call it `name`."""
    with explaining(name, accepted[0]):
        size = file.seek(0, os.SEEK_END)
        kind = identify(file)
        if kind not in accepted:
            raise FormatError("it is {kind}", kind=kind.value)
        yield Stream(file, size), kind


def read_with(read: Callable[[Maker, Stream], Any], cls: type[Tensor], path: PathOrFile, kind: Kind) -> Any:
    """All that a format's `read` makes of a file."""
    with reading(path, kind) as (stream, _):
        return read(Maker(cls, stream.remaining), stream)


@contextmanager
def explaining(name: object, wanted: Kind) -> Iterator[None]:
    """Whatever the block finds wrong with a file leaves as a `FormatError` that names it."""
    try:
        yield
        return
    except EngineError as error:
        reason = error.describe()
    except EOFError:
        reason = "it is truncated"
    except (*ZIP_FAILURES, gzip.BadGzipFile) as error:
        reason = damaged(str(error)).describe()
    raise FormatError(
        "cannot read {path} as {wanted}: {reason}", path=name, wanted=wanted.value, reason=reason
    )


@contextmanager
def replacing(path: Any) -> Iterator[IO[bytes]]:
    """A new file that takes the place of `path`, or goes to an open file, only if the block succeeds."""
    if not is_file_object(path):
        with _replacing(path) as file:
            yield file
        return
    _method(path, "write")
    with tempfile.SpooledTemporaryFile(_DRAFT_IN_MEMORY) as draft:
        yield draft
        draft.seek(0)
        shutil.copyfileobj(draft, path)


@contextmanager
def _replacing(path: FilePath) -> Iterator[IO[bytes]]:
    """Links are followed."""
    target = Path(os.path.realpath(as_path(path)))
    exists = target.exists()
    if exists and not target.is_file():
        raise OSError(errno.EISDIR if target.is_dir() else errno.EINVAL, "Not a regular file", str(path))
    if exists and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = target.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        file = opened(draft, "xb")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    try:
        with file:
            if exists:
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
