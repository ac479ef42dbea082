"""Rebuilding the tensors and storages that PyTorch's pickles describe."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import set_requires_grad
from ...dtypes import DType
from ...storage import Storage, allocate, window
from ...tensor import Tensor, array_of, become, on_storage
from ..streams import FormatError, Stream, as_counts, damaged
from ..zips import ZipReader
from .unpickler import Vocabulary, set_items, unpickle

TYPE_NAMES = {
    "bool": "Bool",
    "uint8": "Byte",
    "int8": "Char",
    "int16": "Short",
    "int32": "Int",
    "int64": "Long",
    "float16": "Half",
    "bfloat16": "BFloat16",
    "float32": "Float",
    "float64": "Double",
    "complex64": "ComplexFloat",
    "complex128": "ComplexDouble",
}
"""What stands for each dtype in the names of PyTorch's classes, as in `torch.FloatStorage`."""

_CLASSES = {
    f"{module}.{name}{kind}": (kind, dtype)
    for dtype, name in TYPE_NAMES.items()
    for module in ("torch", "torch.cuda")
    for kind in ("Storage", "Tensor")
}
_UNSUPPORTED = {
    "torch._utils._rebuild_sparse_tensor": "a sparse tensor",
    "torch._utils._rebuild_qtensor": "a quantized tensor",
    "torch._utils._rebuild_tensor_v3": "a tensor of a dtype such as uint16 or float8",
    "torch._utils._rebuild_meta_tensor_no_storage": "a meta tensor",
}
_LazyOp = Callable[[Tensor], Tensor]
_LAZY_OPS: dict[str, _LazyOp] = {"conj": ops.conj, "neg": ops.neg}


@dataclass(frozen=True)
class Span:
    """A storage as a file sees it. Old files could refer to the part from an offset on."""

    storage: Storage
    offset: int = 0


def _ordered_dict(pairs: Any = None) -> dict[Any, Any]:
    """Python 2 pickled the items as an argument. They are used up, so a file cannot multiply them."""
    if pairs is None:
        return {}
    items = set_items({}, pairs)
    list.clear(pairs)
    return items


class TorchReader:
    """The vocabulary of one file's pickles. `fetch(key, dtype, count)` supplies each storage once."""

    def __init__(self, cls: type[Tensor], fetch: Callable[[str, DType, int], Storage]) -> None:
        self.storages: dict[str, Storage] = {}
        self._cls, self._fetch = cls, fetch
        self._twins: dict[tuple[Storage, _LazyOp], Storage] = {}
        self._names: dict[str, Any] = {
            "collections.OrderedDict": _ordered_dict,
            "torch.Size": lambda sizes: list(as_counts(sizes)),
            "torch._utils._rebuild_tensor": self.tensor,
            "torch._utils._rebuild_tensor_v2": self.tensor,
            "torch._utils._rebuild_parameter": self._parameter,
            "torch._utils._rebuild_parameter_with_state": self._parameter,
            "torch._tensor._rebuild_from_type_v2": self._with_attributes,
            "torch.Tensor": partial(self._blank, dtypes.float32),
            "torch.nn.parameter.Parameter": partial(self._blank, dtypes.float32),
            "torch.autograd.variable.Variable": partial(self._blank, dtypes.float32),
        }

    def read(self, stream: Stream) -> Any:
        """The next pickle in a stream."""
        return unpickle(stream, Vocabulary(self.find, self.persistent, self.set_state))

    def finish(self) -> None:
        """Work out the conjugates and negations that PyTorch saved as flags. Storages must be filled."""
        for (storage, op), twin in self._twins.items():
            twin.buffer[:] = array_of(op(on_storage(Tensor, storage, storage.buffer)))

    def find(self, name: str) -> Any:
        """What a global stands for. A storage class stands for its dtype."""
        if name in self._names:
            return self._names[name]
        if name in _CLASSES:
            kind, dtype = _CLASSES[name]
            return dtypes.named(dtype) if kind == "Storage" else partial(self._blank, dtypes.named(dtype))
        if name in _UNSUPPORTED:
            raise FormatError("it holds {what}, which is not supported", what=_UNSUPPORTED[name])
        raise FormatError(
            "it names the global {name!r}, which is refused: only tensors, numbers, strings, lists and dicts "
            "are loaded, and nothing is run. For a whole model, save its state_dict() instead",
            name=name[:200],
        )

    def persistent(self, identity: Any) -> Any:
        """The storage for a persistent id. The device that it was saved from does not matter."""
        match identity:
            case ["storage", dtype, str(key), _, count, *view] if isinstance(dtype, np.dtype):
                (count,) = as_counts([count])
                if key not in self.storages:
                    self.storages[key] = self._fetch(key, dtype, count)
                storage = self.storages[key]
                if (storage.buffer.dtype, len(storage.buffer)) != (dtype, count):
                    raise damaged(f"storage {key!r} is declared in two ways")
                return Span(storage, *as_counts(view[0][1:2])) if view and view[0] else Span(storage)
        raise FormatError("it refers to something other than a storage, such as a whole model's class")

    def set_state(self, target: Any, state: Any) -> None:
        """Apply pickled state, which is how PyTorch saved tensors and parameters before version 0.4."""
        match target, state:
            case dict(), dict():
                pass  # a state dict's `_metadata`: the versions of PyTorch's own layers
            case Tensor(), [Span() as span, offset, shape, strides]:
                become(target, self.tensor(span, offset, shape, strides))
            case Tensor(), [Tensor() as data, _, _, tracked, _]:
                become(target, self._parameter(data, tracked))
            case _:
                raise damaged("an object has state that does not suit it")

    def tensor(
        self,
        span: Any,
        offset: Any,
        shape: Any,
        strides: Any,
        tracked: Any = False,
        hooks: Any = None,
        flags: Any = None,
    ) -> Tensor:
        """A view of a storage, checked."""
        if not isinstance(span, Span):
            raise damaged("a tensor has no storage")
        storage, (offset,) = span.storage, as_counts([offset])
        for flag, is_set in dict.items(flags or {}):
            if is_set is True:
                storage = self._twin(storage, _LAZY_OPS[flag])
        buffer = storage.buffer
        array = window(buffer, buffer.dtype, span.offset + offset, as_counts(shape), as_counts(strides))
        return set_requires_grad(on_storage(self._cls, storage, array), tracked is True)

    def _twin(self, storage: Storage, op: _LazyOp) -> Storage:
        """The storage that `finish` will fill with `op` of this one."""
        if (storage, op) not in self._twins:
            self._twins[storage, op] = Storage(allocate(storage.buffer.shape, storage.buffer.dtype))
        return self._twins[storage, op]

    def _blank(self, dtype: DType) -> Tensor:
        return ops.zeros(self._cls, (0,), dtype)

    def _parameter(self, data: Any, tracked: Any, hooks: Any = None, attributes: Any = None) -> Tensor:
        if not isinstance(data, Tensor):
            raise damaged("a parameter has no tensor")
        return set_requires_grad(data, tracked is True)

    def _with_attributes(self, rebuild: Any, cls: Any, arguments: Any, attributes: Any) -> Tensor:
        if rebuild is not self._names["torch._utils._rebuild_tensor_v2"] or type(arguments) is not list:
            raise damaged("a tensor with attributes is not a tensor")
        return self.tensor(*arguments)


class TorchZip:
    """PyTorch's zip layout: one folder that has `data.pkl`, and a record in `data/` for each storage."""

    def __init__(self, stream: Stream) -> None:
        self.records = ZipReader(stream)
        pickle = next(name for name in self.records.names if name.partition("/")[2] == "data.pkl")
        self.folder = pickle.removesuffix("data.pkl")
        marker = f"{self.folder}byteorder"
        order = self.records.read(marker) if marker in self.records.names else b"little"
        if order not in (b"little", b"big"):
            raise damaged("its byte order is unknown")
        self._is_swapped = order == b"big"

    def pickle(self, name: str = "data") -> Stream:
        """`data.pkl` or `constants.pkl`, with its checksum verified."""
        data = self.records.read(f"{self.folder}{name}.pkl")
        return Stream(io.BytesIO(data), len(data))

    def storage(self, key: str, dtype: DType, count: int, owner: str = "data") -> Storage:
        """The storage in one record. `owner` names the pickle that refers to it."""
        record = self.records.open(f"{self.folder}{owner}/{key}")
        buffer = record.array((count,), dtype)
        if record.remaining:
            raise damaged(f"storage {key!r} is longer than declared")
        return Storage(buffer.byteswap(inplace=True) if self._is_swapped else buffer)
