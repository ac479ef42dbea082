"""Telling what a file is from its contents. Every reader asks here, so all refuse a file alike."""

import re
import zipfile
import zlib
from enum import Enum
from typing import IO

ZIP_FAILURES = (zipfile.BadZipFile, zlib.error, NotImplementedError, UnicodeDecodeError)
"""What the standard library raises for a damaged zip file."""


class Kind(Enum):
    """A kind of file. Its value completes the sentence "it is ..."."""

    CHECKPOINT = "a PyTorch checkpoint"
    SEQUENTIAL_CHECKPOINT = "a PyTorch checkpoint in the older, non-zip format"
    TAR_CHECKPOINT = "a PyTorch checkpoint in the oldest, tar format"
    ARCHIVE = "a libtorch (TorchScript) archive"
    OLD_ARCHIVE = "a libtorch (TorchScript) archive from before version 1.3"
    SAFETENSORS = "a safetensors file"
    INDEX = "an index of a model's shards"
    NPY = "a NumPy .npy file"
    NPZ = "a NumPy .npz file"
    ND4J = "an ND4J array"
    ND4J_TEXT = "an ND4J array in text"
    NORMALIZER = "an ND4J normalizer"
    TABLE = "a table of numbers"
    IDX = "an IDX (MNIST) file"
    TORCH7 = "a Torch7 file"
    TORCH7_ASCII = "a Torch7 file in ASCII mode"
    ALTERED_TORCH7 = "a Torch7 file in ASCII mode whose line ends have been changed"
    EMPTY = "empty"
    LFS_POINTER = "a Git LFS pointer, not the file itself; fetch that with `git lfs pull`"
    HTML = "an HTML page, as a failed download often is"
    XML = "an XML document, as a failed download often is"
    JSON = "JSON text"
    TEXT = "plain text"
    PICKLE = "a plain Python pickle"
    FLATBUFFER = "a PyTorch mobile model in the flatbuffer format"
    HDF5 = "an HDF5 file"
    GGUF = "a GGUF file"
    MATLAB = "a MATLAB file"
    IMAGE = "an image"
    ZIP = "a zip file with other contents; unpack it first"
    BROKEN_ZIP = "a truncated or damaged zip file"
    TAR = "a tar file; unpack it first"
    GZIP = "compressed with gzip; unpack it first"
    COMPRESSED = "compressed with bzip2, xz, zstd, 7-Zip or RAR; unpack it first"
    UNKNOWN = "truncated, or of no known format"


_HEAD = 1536  # a tar file may open with two blocks of extended header
_INDEX_HEAD = 1 << 20  # metadata may come first
_BOM = rb"(\xef\xbb\xbf)?"
_TEXT_START = _BOM + rb"\s*"

# The first match wins. A safetensors file starts with a length, which can look like a short signature.
_SIGNATURES = (
    (rb"\Z", Kind.EMPTY),
    (rb"(?!\x01\0{3}).{4}\0{4}\{\s*[\"}]", Kind.SAFETENSORS),
    (rb"\0{4}\Z|[\x01\x02\x05\x06]\0{3}|[\x03\x04\x07\x08]\0{3}..\0\0", Kind.TORCH7),
    (
        _BOM + rb"(0\r?\n\Z|[15]\r?\n[-\w.+]+\s*\Z|[26]\r?\n\d+\r?\n|[3478]\r?\n1\r?\n\d+\r?\n)",
        Kind.TORCH7_ASCII,
    ),
    (_BOM + rb"[34][ \t]*[\r\n]+1[ \t]*[\r\n]+\d+[ \t]*[\r\n]", Kind.ALTERED_TORCH7),
    (rb"PK(\x03\x04|\x05\x06)", Kind.ZIP),
    (
        rb"\x80[\x02-\x05](\x95.{8})?\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19",
        Kind.SEQUENTIAL_CHECKPOINT,
    ),
    (rb"L119547037146038801333356L?\n", Kind.SEQUENTIAL_CHECKPOINT),  # in pickle's first two protocols
    (rb"(?=.{257}ustar)(\./\./@PaxHeader\0.*)?(sys_info|pickle|tensors|storages)\0", Kind.TAR_CHECKPOINT),
    (rb".{257}ustar", Kind.TAR),
    (rb"\x93NUMPY", Kind.NPY),
    (rb"\x80[\x02-\x05]", Kind.PICKLE),
    (rb".{4}PTMF", Kind.FLATBUFFER),
    (rb"\x1f\x8b", Kind.GZIP),
    (rb"BZh\d|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!", Kind.COMPRESSED),
    (rb"\x89HDF", Kind.HDF5),
    (rb"GGUF", Kind.GGUF),
    (rb"MATLAB \d", Kind.MATLAB),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", Kind.IMAGE),
    (rb"\0\0[\x08\x09\x0b-\x0e][\x01-\x08]", Kind.IDX),
    (_TEXT_START + rb"version https://git-lfs", Kind.LFS_POINTER),
    (_TEXT_START + rb"(?i:(<[?!].*)?<(!doctype html|html|head|body))", Kind.HTML),
    (_TEXT_START + rb"<\?xml", Kind.XML),
    (_TEXT_START + rb"[\[{][^\0-\x08]*\Z", Kind.JSON),
    (rb"[^\0-\x08\x0e-\x1f\x80-\xbf]([^\0-\x08\x0e-\x1f])*\Z|\xff\xfe.\0|\xfe\xff\0", Kind.TEXT),
)


def identify(file: IO[bytes]) -> Kind:
    """What a seekable file holds. It is left at its start."""
    file.seek(0)
    head = file.read(_HEAD)
    kind = next((kind for pattern, kind in _SIGNATURES if re.match(pattern, head, re.DOTALL)), Kind.UNKNOWN)
    if kind is Kind.ZIP:
        kind = _kind_of_zip(file)
    if kind is Kind.JSON and b'"weight_map"' in head + file.read(_INDEX_HEAD):
        kind = Kind.INDEX
    file.seek(0)
    return kind


def _kind_of_zip(file: IO[bytes]) -> Kind:
    try:
        with zipfile.ZipFile(file) as container:
            names = container.namelist()
    except ZIP_FAILURES:
        return Kind.BROKEN_ZIP
    records = {name.partition("/")[2] for name in names}
    if "data.pkl" in records:
        return Kind.ARCHIVE if "constants.pkl" in records else Kind.CHECKPOINT
    if "model.json" in records and "version" in records:
        return Kind.OLD_ARCHIVE
    return Kind.NPZ if all(name.endswith(".npy") for name in names) else Kind.ZIP
