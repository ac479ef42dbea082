"""Saving and loading. A file is a path, or one that is open for bytes, which stands for Java's streams."""

from __future__ import annotations

import io
import os
from typing import Any, BinaryIO, TypeAlias, overload

from ..._boundary import file_errors
from .._array import INDArray
from .._data_type import DataType, core_dtype, defaults, supported
from .._dialect import checked, overloaded
from .._order import laid_out

File: TypeAlias = str | os.PathLike[str] | io.IOBase | BinaryIO


def _formats() -> Any:
    """The formats' package, with the modules that are used here. Most programs need none of them."""
    from ....core import formats
    from ....core.formats import files, nd4j, npy  # noqa: F401

    return formats


@file_errors()
def _write(x: INDArray, file: File) -> None:
    with _formats().files.replacing(file) as draft:
        _formats().nd4j.write(draft, x, x.ordering() == "f")


@file_errors()
def _read(file: File) -> INDArray:
    with _formats().nd4j.reading(file) as stream:
        return _formats().nd4j.read(INDArray, stream)


@file_errors()
def _read_npy(file: File) -> INDArray:
    return supported(_formats().npy.load(INDArray, file))


@file_errors()
def _read_table(file: File, split: str, dataType: DataType) -> INDArray:
    return _formats().nd4j.load_table(INDArray, file, split, core_dtype(dataType))


class Files:
    """The functions that read and write files."""

    @staticmethod
    @checked
    def saveBinary(x: INDArray, file: File) -> None:
        """Save an array in ND4J's binary form, with its type and order."""
        _write(x, file)

    @staticmethod
    @checked
    def readBinary(file: File) -> INDArray:
        """The array that `saveBinary` saved."""
        return _read(file)

    @staticmethod
    @overload
    def write(x: INDArray, stream: File) -> None:
        _write(x, stream)

    @staticmethod
    @overload
    def write(stream: File, x: INDArray) -> None:
        _write(x, stream)

    @staticmethod
    @overloaded
    def write(*arguments: Any, **options: Any) -> Any:
        """`saveBinary`. An open file stays open, so that more can follow."""

    @staticmethod
    @checked
    def read(stream: File) -> INDArray:
        """The next array that `write` wrote. A file that cannot seek is read to its end."""
        return _read(stream)

    @staticmethod
    @checked
    def toByteArray(x: INDArray) -> bytes:
        """What `write` writes."""
        _write(x, file := io.BytesIO())
        return file.getvalue()

    @staticmethod
    @checked
    def fromByteArray(data: bytes | bytearray) -> INDArray:
        """The reverse of `toByteArray`."""
        return _read(io.BytesIO(data))

    @staticmethod
    @checked
    def writeTxt(x: INDArray, file: File) -> None:
        """Save an array in ND4J's text form, which has its order but not its type."""
        text = _formats().nd4j.as_text(x, x.ordering() == "f")
        with file_errors(), _formats().files.replacing(file) as draft:
            draft.write(text)

    @staticmethod
    @checked
    def readTxt(file: File) -> INDArray:
        """The array that `writeTxt` saved, in the default floating type."""
        with file_errors():
            x, is_column_major = _formats().nd4j.load_text(INDArray, file, defaults.floating)
        return laid_out(x, "f" if is_column_major else "c")

    @staticmethod
    @checked
    def readTxtString(stream: File) -> INDArray:
        """`readTxt`."""
        return Files.readTxt(stream)

    @staticmethod
    @overload
    def readNumpy(file: File, split: str = " ") -> INDArray:
        return _read_table(file, split, DataType.FLOAT)

    @staticmethod
    @overload
    def readNumpy(dataType: DataType, file: File, split: str = " ") -> INDArray:
        return _read_table(file, split, dataType)

    @staticmethod
    @overloaded
    def readNumpy(*arguments: Any, **options: Any) -> Any:
        """A matrix from text with a row on each line, such as CSV. `split` is a regular expression."""

    @staticmethod
    @checked
    def writeAsNumpy(x: INDArray, file: File) -> None:
        """Save an array as a .npy file."""
        with file_errors():
            _formats().npy.save(x, file)

    @staticmethod
    @checked
    def toNpyByteArray(x: INDArray) -> bytes:
        """What `writeAsNumpy` writes."""
        _formats().npy.save(x, file := io.BytesIO())
        return file.getvalue()

    @staticmethod
    @checked
    def createFromNpyFile(file: File) -> INDArray:
        """The array in a .npy file."""
        return _read_npy(file)

    @staticmethod
    @checked
    def readNpy(file: File) -> INDArray:
        """`createFromNpyFile`."""
        return _read_npy(file)

    @staticmethod
    @checked
    def createNpyFromInputStream(stream: File) -> INDArray:
        """`createFromNpyFile`."""
        return _read_npy(stream)

    @staticmethod
    @checked
    def createNpyFromByteArray(data: bytes | bytearray) -> INDArray:
        """The reverse of `toNpyByteArray`."""
        return _read_npy(io.BytesIO(data))

    @staticmethod
    @checked
    def createFromNpzFile(file: File) -> dict[str, INDArray]:
        """The arrays in a .npz file, by name."""
        with file_errors():
            return {name: supported(x) for name, x in _formats().npy.load_npz(INDArray, file).items()}
