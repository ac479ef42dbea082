"""File formats, one module each: `checkpoint`, `archive`, `safetensors`, `npy` and `t7`.

Each has `save(value, path)` and `load(cls, path)`, where `cls` is the tensor class to make, and
`path` may be a binary file. Loading runs nothing from the file, and saving is atomic. A file that is foreign,
truncated or damaged is a `FormatError`. What the system refuses,
such as a missing file, is the usual `OSError`.
"""

from .streams import BinaryFile, FormatError

__all__ = ["BinaryFile", "FormatError"]
