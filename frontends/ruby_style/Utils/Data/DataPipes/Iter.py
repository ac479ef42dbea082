"""The pipes that others start from: a collection, the files in folders, and those files opened."""

import copy
import fnmatch
import os
from collections.abc import Iterable, Iterator, Sequence, Sized
from pathlib import Path
from typing import IO, Any, Self

from ....._boundary import FAILURES, file_errors
from ...._dialect import ArgumentError, Error, translate
from ...._native import method
from ._pipes import IterDataPipe

__all__ = ["FileLister", "FileOpener", "IterableWrapper", "StreamWrapper"]


class IterableWrapper(IterDataPipe):
    """A collection as a pipe. With `deepcopy`, each pass is over a copy, so later pipes cannot change it."""

    @method
    def __init__(self, iterable: Iterable[Any], *, deepcopy: bool = True) -> None:
        self._iterable, self._copies = iterable, deepcopy and not isinstance(iterable, Iterator)

    def __iter__(self) -> Iterator[Any]:
        return iter(copy.deepcopy(self._iterable) if self._copies else self._iterable)

    def size(self) -> int:
        """The collection's length."""
        return len(self._iterable) if isinstance(self._iterable, Sized) else super().size()


class _OfFiles(IterDataPipe):
    """A pipe over paths, whose length is known only if it is told."""

    def __init__(self, paths: Any, length: int) -> None:
        self._paths, self._length = [paths] if isinstance(paths, str | os.PathLike) else paths, length

    def _items(self, path: str) -> Iterator[Any]:
        raise NotImplementedError

    def __iter__(self) -> Iterator[Any]:
        for path in self._paths:
            if not isinstance(path, str | os.PathLike):
                raise ArgumentError(f"Expected string type for pathname, but got {type(path).__name__}")
            try:
                with file_errors():
                    yield from self._items(os.fspath(path))
            except FAILURES as failure:
                raise translate(type(self).__name__, failure) from None

    def size(self) -> int:
        """The `length` that it was given."""
        return super().size() if self._length < 0 else self._length


class FileLister(_OfFiles):
    """The paths in some folders, in order of name, but for hidden ones. `masks` are patterns like "*.txt".

    As in torch.rb, folders are listed too. With `non_deterministic`, the order is the file system's.
    """

    @method
    def __init__(
        self,
        root: str | os.PathLike | Iterable[Any] = ".",
        masks: str | Sequence[str] = "",
        *,
        recursive: bool = False,
        abspath: bool = False,
        non_deterministic: bool = False,
        length: int = -1,
    ) -> None:
        super().__init__(root, length)
        self._masks = ([masks] if isinstance(masks, str) else masks) if masks else ["*"]
        self._recursive, self._abspath, self._sorts = recursive, abspath, not non_deterministic

    def _listed(self, folder: str) -> Iterator[str]:
        with os.scandir(folder) as found:
            entries = [entry for entry in found if not entry.name.startswith(".")]
        for entry in sorted(entries, key=lambda entry: entry.name) if self._sorts else entries:
            yield entry.path
            if self._recursive and entry.is_dir(follow_symlinks=False):
                yield from self._listed(entry.path)

    def _items(self, path: str) -> Iterator[str]:
        for each in [path] if Path(path).is_file() else self._listed(path):
            if any(fnmatch.fnmatch(Path(each).name, mask) for mask in self._masks):
                yield str(Path(each).absolute()) if self._abspath else each


class FileOpener(_OfFiles):
    """`[path, stream]` for each path. Text is UTF-8, with or without a BOM, unless `encoding` is given."""

    @method
    def __init__(
        self,
        datapipe: str | os.PathLike | Iterable[Any],
        *,
        mode: str = "r",
        encoding: str | None = None,
        length: int = -1,
    ) -> None:
        if mode not in ("b", "t", "rb", "rt", "r"):
            raise ArgumentError(f"Invalid mode {mode}")
        if "b" in mode and encoding is not None:
            raise ArgumentError("binary mode doesn't take an encoding argument")
        try:
            "".encode(encoding or "utf-8")
        except LookupError:
            raise ArgumentError(f"unknown encoding name - {encoding}") from None
        super().__init__(datapipe, length)
        self._mode, self._encoding = ("rb", None) if "b" in mode else ("r", encoding or "utf-8-sig")

    def _items(self, path: str) -> Iterator[Any]:
        yield [path, StreamWrapper(Path(path).open(self._mode, encoding=self._encoding))]  # noqa: SIM115


class StreamWrapper:
    """An open file, which iterates over its lines. It is closed by `close`, or at the end of a `with`."""

    def __init__(self, file_obj: IO[Any]) -> None:
        self._file = file_obj

    def gets(self, *, chomp: bool = False) -> Any:
        """The next line, without its ending if `chomp`; or None at the end."""
        try:
            line = self._file.readline()
        except ValueError as error:  # closed, or not in its encoding
            raise Error(f"cannot read {getattr(self._file, 'name', 'the stream')}: {error}") from None
        if line and chomp:
            ending: Any = "\r\n" if isinstance(line, str) else b"\r\n"
            return line.removesuffix(ending[1:]).removesuffix(ending[:1])
        return line or None

    def close(self) -> None:
        """Close the file."""
        self._file.close()

    @staticmethod
    def close_streams(value: object) -> None:
        """Close a stream, or those in a list."""
        for each in value if isinstance(value, list | tuple) else [value]:
            if isinstance(each, StreamWrapper):
                each.close()

    def __iter__(self) -> Iterator[Any]:
        return iter(self.gets, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()


def __dir__() -> list[str]:
    return __all__
