"""HDF5 files, through h5py. Lua holds a file by a number, which is as good in any thread's state."""

import itertools
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import h5py

from ....core.tensor import array_of
from ....frontends import lua_style as torch

_files: dict[int, h5py.File] = {}
_numbers = itertools.count(1)
_TYPES = {"b1": "Byte", "u1": "Byte", "i1": "Char", "f2": "Float", "f4": "Float", "f8": "Double"} | {
    sign + size: name  # unsigned types keep their bits, as in Torch7
    for size, name in (("2", "Short"), ("4", "Int"), ("8", "Long"))
    for sign in "iu"
}


@contextmanager
def _using(number: int, path: str) -> Iterator[Any]:
    """An open file. What goes wrong is reported with its name and the path in it."""
    if number not in _files:
        raise ValueError("hdf5: the file is closed")
    try:
        yield _files[number]
    except (KeyError, OSError, RuntimeError, TypeError, ValueError) as error:
        raise ValueError(f"hdf5: '{path}' in {_files[number].filename}: {error.args[-1]}") from None


def version() -> list[int]:
    """That of the HDF5 library."""
    return list(h5py.version.hdf5_version_tuple)


def open_file(name: str, mode: str = "a") -> int:
    """Open a file, and return its number."""
    try:
        file = h5py.File(os.path.abspath(os.path.expanduser(name)), mode)
    except (OSError, ValueError) as error:
        reason = os.strerror(code) if (code := getattr(error, "errno", None)) else error
        raise ValueError(f"hdf5: cannot open {name}: {reason}") from None
    _files[number := next(_numbers)] = file
    return number


def close(number: int) -> None:
    """Close a file, unless it is closed."""
    if number in _files:
        _files.pop(number).close()


def members(number: int, path: str) -> list[str] | None:
    """The names in a group, or nil for a data set."""
    with _using(number, path) as file:
        if path not in file:
            raise KeyError("no such child")
        return list(file[path]) if isinstance(file[path], h5py.Group) else None


def shape(number: int, path: str) -> list[int]:
    """A data set's sizes."""
    with _using(number, path) as file:
        return list(file[path].shape or ())


def _slices(sizes: Sequence[int], ranges: Sequence[Any]) -> tuple[slice, ...]:
    if len(ranges) != len(sizes):
        raise ValueError(f"dimension mismatch. Expected {len(sizes)} but {len(ranges)} were given.")
    ends = [(int(each[0]), int(each[1])) if isinstance(each, list) else (int(each),) * 2 for each in ranges]
    for dim, ((first, last), size) in enumerate(zip(ends, sizes), 1):
        if not 1 <= first <= last <= size:
            raise ValueError(f"{first} to {last} is outside dimension {dim}, of size {size}")
    return tuple(slice(first - 1, last) for first, last in ends)


def read(number: int, path: str, ranges: Sequence[Any] | None = None) -> Any:
    """A data set as a tensor, or the part at an index or a {first, last} for each dimension."""
    with _using(number, path) as file:
        data = file[path]
        code = data.dtype.str[1:]
        if code not in _TYPES:
            raise TypeError(
                f"only numbers can be read, and it holds {'strings' if code[0] in 'OS' else data.dtype}"
            )
        part = () if ranges is None else _slices(data.shape, ranges)
        sizes = [each.stop - each.start for each in part] or data.shape
        x = getattr(torch, f"{_TYPES[code]}Tensor")(*(sizes or [1] if data.size else []))
        if data.size:
            array = array_of(x).reshape(sizes)
            data.read_direct(array if code == "f2" else array.view(code), part or None)
        return x


def write(number: int, path: str, x: Any, chunks: Sequence[int] | None, level: int | None) -> None:
    """Make a data set. One in chunks can be appended to."""
    with _using(number, path) as file:
        array = array_of(x)
        if path in file:
            raise ValueError("it exists already")
        if chunks and len(chunks) != array.ndim:
            raise ValueError(f"the chunks have {len(chunks)} dimensions, and the data has {array.ndim}")
        layout = (
            {"chunks": tuple(map(min, chunks, array.shape)), "maxshape": (None, *array.shape[1:])}
            if chunks
            else {}
        )
        file.create_dataset(path, data=array, compression=level and min(level, 9), **layout)
        file.flush()


def append(number: int, path: str, x: Any) -> None:
    """Lengthen a data set along its first dimension."""
    with _using(number, path) as file:
        data, array = file[path], array_of(x)
        if data.shape[1:] != array.shape[1:]:
            raise ValueError(f"cannot append the size {list(array.shape)} to {list(data.shape)}")
        data.resize(len(data) + len(array), 0)
        data[len(data) - len(array) :] = array
        file.flush()


def make_group(number: int, path: str) -> None:
    """Make a group, unless it exists."""
    with _using(number, path) as file:
        file.require_group(path)
