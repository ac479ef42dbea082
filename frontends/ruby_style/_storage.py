"""Raw bytes on their way into a tensor."""

import builtins
from typing import Self

from ._dialect import ArgumentError


class ByteStorage:
    """A copy of some bytes, for `ByteTensor(storage)`. A str will do if it is ASCII."""

    __slots__ = ("_bytes",)

    def __init__(self, bytes: builtins.bytes | bytearray | memoryview | str) -> None:
        try:
            self._bytes = bytes.encode("ascii") if isinstance(bytes, str) else memoryview(bytes).tobytes()
        except (TypeError, ValueError):
            raise ArgumentError(
                f"ByteStorage takes bytes or an ASCII str, not this {type(bytes).__name__}"
            ) from None

    @classmethod
    def from_buffer(cls, bytes: builtins.bytes | bytearray | memoryview | str) -> Self:
        """The same as `ByteStorage(bytes)`."""
        return cls(bytes)

    def bytes(self) -> builtins.bytes:
        """What it holds."""
        return self._bytes
