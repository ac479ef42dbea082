"""Opening files: to read, with errors that name the file and say what it is, and to write atomically."""

import errno
import gzip
import io
import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import IO, Any, TypeAlias

from ..errors import ArgumentError, ArgumentTypeError, EngineError
from ..tensor import Tensor, array_of
from .identify import ZIP_FAILURES, Kind, identify
from .streams import FormatError, Stream, damaged

FilePath: TypeAlias = str | os.PathLike[str]

_watcher: ContextVar[Callable[[int], object] | None] = ContextVar("watcher", default=None)
_WATCHED_STEP = 1 << 23


def as_path(path: FilePath) -> Path:
    """A caller's path, checked."""
    if not isinstance(path, str | os.PathLike):
        raise ArgumentTypeError("expected a path, but got {kind}", kind=type(path).__name__)
    name = os.fsdecode(path)
    if not name or "\0" in name:
        raise ArgumentError("{name!r} is not a path", name=name)
    return Path(name)


def check_named_tensors(tensors: Mapping[str, Tensor]) -> None:
    """Refuse anything but a mapping from printable names to tensors."""
    if not isinstance(tensors, Mapping):
        raise ArgumentTypeError("expected tensors by name, but got {kind}", kind=type(tensors).__name__)
    for name, x in tensors.items():
        if not isinstance(name, str) or not name.isprintable():
            raise ArgumentError("a tensor's name must be a printable string, not {name!r}", name=name)
        array_of(x)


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


def opened(path: FilePath, mode: str = "rb") -> IO[bytes]:
    """A buffered binary file that `watching` sees."""
    if (report := _watcher.get()) is None:
        return as_path(path).open(mode)
    raw = _WatchedFile(str(as_path(path)), mode)
    raw.report = report
    return io.BufferedReader(raw) if mode == "rb" else io.BufferedWriter(raw)


@contextmanager
def reading(path: FilePath, *accepted: Kind) -> Iterator[tuple[Stream, Kind]]:
    """Open a file of one of these kinds. Whatever is wrong with its contents leaves as a `FormatError`."""
    with opened(path) as file, examining(file, as_path(path), *accepted) as contents:
        yield contents


@contextmanager
def examining(file: IO[bytes], name: object, *accepted: Kind) -> Iterator[tuple[Stream, Kind]]:
    """`reading` for a file that is already open. Errors call it `name`."""
    try:
        size = file.seek(0, os.SEEK_END)
        kind = identify(file)
        if kind not in accepted:
            raise FormatError("it is {kind}", kind=kind.value)
        yield Stream(file, size), kind
        return
    except EngineError as error:
        reason = error.describe()
    except EOFError:
        reason = "it is truncated"
    except (*ZIP_FAILURES, gzip.BadGzipFile) as error:
        reason = damaged(str(error)).describe()
    raise FormatError(
        "cannot read {path} as {wanted}: {reason}", path=name, wanted=accepted[0].value, reason=reason
    )


@contextmanager
def replacing(path: FilePath) -> Iterator[IO[bytes]]:
    """A new file that takes the place of `path` only if the block succeeds. Links are followed."""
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
