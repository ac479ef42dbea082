"""The values of Python's and NumPy's that a pickle spells as calls."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..streams import as_counts, damaged
from .records import Global, Record
from .unpickler import as_key, set_items

_OLD_MODULES = {"__builtin__": "builtins", "copy_reg": "copyreg"}
_ITEM_BYTES = 64  # about what an entry in a set or a dict takes
_PLAIN_DTYPE = re.compile(r"b1|[iu][1248]|f[248]|c8|c16|[SU][1-9]\d{0,5}|O[48]")


def modern_name(name: str) -> str:
    """A global's name, in Python 3 and NumPy 2."""
    module, dot, rest = name.partition(".")
    return re.sub(r"^numpy\.core\.", "numpy._core.", _OLD_MODULES.get(module, module) + dot + rest)


@dataclass(eq=False, repr=False)
class _DType:
    """NumPy's own would trust its pickled state."""

    code: str
    order: str = "="

    def plain(self) -> np.dtype[Any]:
        return np.dtype(self.order + self.code[: 1 if self.code[0] == "O" else None])

    def __repr__(self) -> str:
        return repr(self.plain())


def _as_bytes(data: Any) -> bytes | bytearray:
    """Python 2 had no other bytes than its strings."""
    if type(data) not in (str, bytes, bytearray):
        raise damaged("an array's elements are not bytes")
    return data.encode(errors="surrogateescape") if type(data) is str else data


class PythonValues:
    """Builds them. A pickle can use one argument many times, so each copy is paid for with `spend`."""

    def __init__(self, spend: Callable[[int], None]) -> None:
        self._spend = spend
        self.names: dict[str, Callable[..., Any]] = {
            "collections.OrderedDict": self._dict,
            "collections.Counter": self._dict,
            "collections.defaultdict": lambda factory=None: {},
            "builtins.dict": self._dict,
            "builtins.list": lambda items=(): list(self._paid(items)),
            "builtins.set": self._set,
            "builtins.frozenset": lambda items=(): frozenset(self._set(items)),
            "builtins.complex": lambda real, imaginary=0: complex(float(real), float(imaginary)),
            "builtins.bytes": self._bytes,
            "builtins.bytearray": lambda *source: bytearray(self._bytes(*source)),
            "_codecs.encode": self._bytes,
            "copyreg._reconstructor": self._object,
            "numpy.dtype": self._dtype,
            "numpy._core.multiarray.scalar": self._scalar,
            "numpy._core.multiarray._reconstruct": lambda cls, *blank: Record("numpy.ndarray", []),
            "numpy._core.numeric._frombuffer": self._from_buffer,
        }

    def restored(self, target: Any, state: Any) -> Any:
        """What a NumPy value becomes, given its state; None for any other value."""
        match target, state:
            case _DType(), [_, "<" | ">" | "|" | "=" as order, *_]:
                target.order = order
                return target
            case Record(class_name="numpy.ndarray"), [_, shape, _DType() as dtype, is_column_major, data]:
                return self._from_buffer(data, dtype, shape, "F" if is_column_major is True else "C")
        return None

    def _paid(self, items: Any) -> Any:
        if type(items) not in (list, dict, tuple):
            raise TypeError
        self._spend(_ITEM_BYTES * len(items))
        return items

    def _dict(self, items: Any = ()) -> dict[Any, Any]:
        return dict(self._paid(items)) if type(items) is dict else set_items({}, self._paid(items))

    def _set(self, items: Any = ()) -> set[Any]:
        return set(map(as_key, self._paid(items)))

    def _bytes(self, source: Any = b"", encoding: Any = None) -> bytes:
        self._spend(len(source))
        if encoding is None:
            return bytes(_as_bytes(source))
        if encoding not in ("latin1", "latin-1"):
            raise ValueError
        return str.encode(source, "latin-1")

    def _object(self, cls: Any, base: Any, contents: Any) -> Record:
        record = Record(cls.name if isinstance(cls, Global) else "builtins.object", [])
        if type(contents) in (list, dict):
            record.contents = contents
        elif contents is not None:
            record.arguments = [contents]
        return record

    def _dtype(self, code: Any, *flags: Any) -> _DType | Record:
        return _DType(code) if _PLAIN_DTYPE.fullmatch(code) else Record("numpy.dtype", [code])

    def _scalar(self, dtype: Any, data: Any) -> Any:
        if not isinstance(dtype, _DType):
            return Record("numpy.generic", [dtype, data])
        return self._from_buffer(data, dtype, [], "C").item()

    def _from_buffer(self, data: Any, dtype: Any, shape: Any, order: Any, axes: Any = None) -> Any:
        if not isinstance(dtype, _DType):
            return Record("numpy.ndarray", [data, dtype, shape, order])
        shape, plain = as_counts(shape), dtype.plain()
        if plain.hasobject:
            if type(data) is not list or len(data) != math.prod(shape):
                raise damaged("an array's elements do not suit its shape")
            return np.fromiter(self._paid(data), object, len(data)).reshape(shape)
        self._spend(len(data))
        array = np.frombuffer(_as_bytes(data), plain).astype(plain.newbyteorder("="))
        if plain.kind == "U" and array.size and array.view(np.uint32).max() > 0x10FFFF:
            raise damaged("an array's text is not Unicode")
        if plain.kind == "b":
            array = array.view(np.uint8) != 0
        if axes is not None:  # neither row-major nor column-major
            return array.reshape(shape).transpose(as_counts(axes))
        return array.reshape(shape, order="F" if order == "F" else "C")
