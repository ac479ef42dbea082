"""Rebuilding the tensors and storages that PyTorch's pickles describe."""

import math
import re
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import set_requires_grad
from ...dtypes import DType
from ...storage import Array, Storage, check_shape, contiguous_strides, span, window
from ...tensor import Tensor, array_of, from_array, on_storage
from ..stored import (
    WIDER,
    Maker,
    Run,
    Stored,
    Unreadable,
    element_type,
    header_of,
    loaded,
    warn_left_out,
    widened,
)
from ..streams import FormatError, Stream, as_counts, bytes_of, damaged
from ..zips import ZipReader
from .packed import SPARSE_PARTS, densified, dequantized
from .python_values import PythonValues, modern_name
from .records import Global, Record
from .unpickler import Vocabulary, unpickle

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

UNSIGNED_NAMES = {"uint16": "UInt16", "uint32": "UInt32", "uint64": "UInt64"}
"""Only libtorch has classes of storage for these, and for the others that are newer."""

_NEWER = re.compile(r"torch\.(UInt\d+|Float[48]_\w+|Bits\w+|ComplexHalf)Storage")
_MODULES = ("torch", "torch.cuda")
_PACKED = {"QUInt4x2": "uint8", "QUInt2x4": "uint8"}
_STORAGES = {
    f"{module}.{name}Storage": dtype
    for module in (*_MODULES, "torch.storage")
    for name, dtype in {
        **{name: dtype for dtype, name in TYPE_NAMES.items()},
        **{"Untyped": "uint8", "QUInt8": "uint8", "QInt8": "int8", "QInt32": "int32", **_PACKED},
    }.items()
}
_BLANKS = {
    **{f"{module}.{name}Tensor": dtype for dtype, name in TYPE_NAMES.items() for module in _MODULES},
    "torch.Tensor": "float32",
    "torch.nn.parameter.Parameter": "float32",
    "torch.autograd.variable.Variable": "float32",
}
_LAZY_OPS: dict[str, Callable[[Tensor], Tensor]] = {"conj": ops.conj, "neg": ops.neg}
_TENSORS = (Tensor, Stored)


class Source:
    """A storage of the file's, or one that is worked out from it. It is read when a view of it first is."""

    def __init__(self, dtype: DType, count: int, make: Callable[[], Array], run: Run | None = None) -> None:
        self.dtype, self.count, self.make, self.run = dtype, count, make, run
        self.unread_views = 0
        self._last: Callable[[], Storage | None] = lambda: None
        self._held: Storage | None = None
        self._twins: dict[str, Source] = {}

    def storage(self, is_kept: bool = True) -> Storage:
        """The elements. Unless `is_kept`, they are held only for the views that are still to be read."""
        storage = self._last() or Storage(self.make())
        self.unread_views -= 1  # below 0 if a view has several names, and so may be read any number of times
        self._last, self._held = weakref.ref(storage), storage if is_kept or self.unread_views else None
        return storage

    def twin(self, name: str, dtype: DType, count: int, change: Callable[[Array], Array]) -> "Source":
        """A function of all the elements. Working on a view instead would cost whatever size it claims."""
        if name not in self._twins:
            make = self.make
            self._twins[name] = Source(dtype, count, lambda: change(make()))
        return self._twins[name]


def source_of(run: Run) -> Source:
    """The storage that has these elements."""
    return Source(run.dtype, run.count, run.whole, run)


@dataclass(frozen=True)
class Span:
    """A storage as a pickle refers to it. Old files could refer to the part from an offset on."""

    source: Source
    offset: int = 0
    is_packed: bool = False  # several elements to a byte


def storage_type(cls: Any) -> DType:
    """The dtype of a storage class."""
    if not isinstance(cls, Global) or cls.name not in _STORAGES:
        raise damaged("a storage is of no known class")
    return dtypes.named(_STORAGES[cls.name])


def _dtype_name(dtype: Any) -> str:
    if not isinstance(dtype, Global):
        raise damaged("a tensor's dtype is not one")
    return dtype.name.removeprefix("torch.")


def _applied(op: Callable[[Tensor], Tensor], array: Array) -> Array:
    return array_of(op(from_array(Tensor, array)))


class TorchReader:
    """The vocabulary of one file's pickles. `locate(key, dtype, count)` finds each storage once."""

    def __init__(self, maker: Maker, locate: Callable[[str, DType, int], Run]) -> None:
        self.sources: dict[str, Source] = {}
        self.maker, self._locate = maker, locate
        self._python = PythonValues(maker.spend)
        self._bare: dict[int, tuple[Any, Span]] = {}
        rebuilders = {
            "tensor": self.tensor,
            "tensor_v2": self.tensor,
            "tensor_v3": self._of_dtype,
            "parameter": self._parameter,
            "parameter_with_state": self._parameter,
            "sparse_tensor": self._sparse,
            "qtensor": self._quantized,
            "nested_tensor": self._nested,
            "meta_tensor_no_storage": lambda *header: Unreadable("a meta tensor, which has no elements"),
            "device_tensor_from_cpu_tensor": self._from_device,
            "device_tensor_from_numpy": self._from_device,
            "xla_tensor": self._from_device,
        }
        self.functions: dict[str, Callable[..., Any]] = {
            **self._python.names,
            **{f"torch._utils._rebuild_{name}": function for name, function in rebuilders.items()},
            **{name: partial(self._blank, dtype) for name, dtype in _BLANKS.items()},
            "torch._tensor._rebuild_from_type": self._of_class,
            "torch._tensor._rebuild_from_type_v2": self._of_class,
            "torch.Size": lambda sizes: list(as_counts(sizes)),
            "torch.device": self._device,
            "torch.serialization._get_layout": lambda name: name,
            "torch.fx.graph_module.reduce_graph_module": self._graph_module,
        }

    def read(self, stream: Stream, persistent: Callable[[Any], Any] | None = None) -> Any:
        """The next pickle in a stream."""
        vocabulary = Vocabulary(self.find, self.functions, persistent or self.persistent, self.set_state)
        return unpickle(stream, vocabulary)

    def find(self, name: str) -> Any:
        """What a global stands for."""
        return Global(modern_name(name))

    def persistent(self, identity: Any) -> Any:
        """The storage for a persistent id. The device that it was saved from does not matter."""
        match identity:
            case ["storage", cls, str(key), _, count, *view]:
                newer = _NEWER.fullmatch(cls.name) if isinstance(cls, Global) else None
                dtype, (count,) = (
                    element_type(newer[1].lower()) if newer else storage_type(cls),
                    as_counts([count]),
                )
                if dtype is None:
                    return Unreadable(f"a tensor of {newer and newer[1].lower()}")
                if key not in self.sources:
                    self.sources[key] = source_of(self._locate(key, dtype, count))
                source = self.sources[key]
                if source.count * source.dtype.itemsize != count * dtype.itemsize or (
                    count and source.dtype != dtype
                ):
                    raise damaged(f"storage {key!r} is declared in two ways")
                source = source if source.dtype == dtype else Source(dtype, 0, partial(np.empty, 0, dtype))
                if dtype.name in WIDER:
                    source = source.twin("wider", WIDER[dtype.name], count, widened)
                offset = as_counts(view[0][1:2]) if view and view[0] else (0,)
                return self.bare(Span(source, offset[0], any(name in cls.name for name in _PACKED)))
            case ["module", cls, *_]:  # with its source code, before version 1.6
                return cls
        raise FormatError("it refers to something other than a storage")

    def bare(self, whole: Span) -> Any:
        """A storage as a vector, which is what it loads as if no tensor is made of it."""
        vector = self._view(whole, 0, (max(whole.source.count - whole.offset, 0),), (1,))
        whole.source.unread_views -= 1  # it is seldom read
        self._bare[id(vector)] = vector, whole
        return vector

    def span_of(self, storage: Any) -> Span:
        """The storage that `bare` was given."""
        if id(storage) not in self._bare:
            raise damaged("a tensor has no storage")
        return self._bare[id(storage)][1]

    def set_state(self, target: Any, state: Any) -> Any:
        """Apply pickled state. Returns what takes the object's place, if anything does."""
        if (restored := self._python.restored(target, state)) is not None:
            return restored
        match target, state:
            case Record(), _:
                target.fields = self._fields(state)
            case dict(), dict():  # such as a state dict's `_metadata`: the versions of PyTorch's own layers
                self._drop_attributes(state)
            # Tensors and parameters before version 0.4:
            case Tensor() | Stored(), [storage, offset, shape, strides]:
                return self.tensor(storage, offset, shape, strides)
            case Tensor() | Stored(), [data, _, _, tracked, _]:
                return self._parameter(data, tracked)
            case _:
                raise damaged("an object has state that does not suit it")
        return None

    def _fields(self, state: Any) -> dict[Any, Any]:
        match state:
            case dict():
                self.maker.spend(64 * len(state))
                return state
            case [dict() | None as attributes, dict() as slots]:
                self.maker.spend(64 * (len(attributes or ()) + len(slots)))
                return (attributes or {}) | slots
        return {"state": state}

    def _drop_attributes(self, state: Any) -> None:
        for name, value in self._fields(state).items():
            if isinstance(value, _TENSORS) and type(name) is str:
                warn_left_out(f"a tensor that is the attribute {name[:100]!r} of a tensor or a dict")

    def tensor(
        self,
        storage: Any,
        offset: Any,
        shape: Any,
        strides: Any,
        tracked: Any = False,
        hooks: Any = None,
        flags: Any = None,
    ) -> Any:
        """A view of a storage, checked."""
        if isinstance(storage, Unreadable):
            return storage
        return self._view(self.span_of(storage), offset, shape, strides, tracked, flags)

    def _view(
        self,
        whole: Span,
        offset: Any,
        shape: Any,
        strides: Any,
        tracked: Any = False,
        flags: Any = None,
        origin: str | None = None,
    ) -> Any:
        source, shape, strides = whole.source, as_counts(shape), as_counts(strides)
        start, maker = whole.offset + as_counts([offset])[0], self.maker
        for flag, op in _LAZY_OPS.items():
            if flags is not None and dict.get(flags, flag) is True:
                source = source.twin(flag, source.dtype, source.count, partial(_applied, op))
        check_shape(shape)
        if len(shape) != len(strides) or (all(shape) and start + span(shape, strides) > source.count):
            raise damaged(f"a tensor of shape {list(shape)} does not lie within its storage")

        def read() -> Tensor:
            storage = source.storage(is_kept=not maker.is_lazy)
            array = window(storage.buffer, source.dtype, start, shape, strides)
            return set_requires_grad(on_storage(maker.cls, storage, array), tracked is True)

        source.unread_views += 1
        is_all = (start, math.prod(shape), strides) == (0, source.count, contiguous_strides(shape))
        pieces = source.run.pieces if source.run and is_all else None
        return maker.tensor(Stored(source.dtype, shape, read, pieces, origin, source))

    def _of_dtype(
        self,
        storage: Any,
        offset: Any,
        shape: Any,
        strides: Any,
        tracked: Any,
        hooks: Any,
        dtype: Any,
        flags: Any = None,
    ) -> Any:
        """A tensor of one of the newer dtypes, whose storage is plain bytes."""
        name, raw = _dtype_name(dtype), self.span_of(storage).source
        if (stored := element_type(name)) is None:
            return Unreadable(f"a tensor of {name}")
        count = raw.count * raw.dtype.itemsize // stored.itemsize

        def viewed(array: Array) -> Array:
            return bytes_of(array)[: count * stored.itemsize].view(stored)

        source = raw.twin(name, WIDER.get(name, stored), count, lambda array: widened(viewed(array)))
        origin = name if name in WIDER else None
        return self._view(Span(source), offset, shape, strides, tracked, flags, origin)

    def _computed(
        self, origin: str | None, dtype: DType, shape: Any, make: Callable[..., Array], *inputs: Any
    ) -> Any:
        """A tensor that is worked out from others; None if it, or they, would take too much memory."""
        if not all(isinstance(x, Tensor) or (isinstance(x, Stored) and x.memory) for x in inputs):
            raise damaged(f"a {origin or 'device'} tensor is not made of plain tensors")
        shape, cls = as_counts(shape), self.maker.cls
        if not self.maker.can_spend(
            math.prod(shape) * dtype.itemsize + sum(header_of(x).nbytes for x in inputs)
        ):
            return None

        def read() -> Tensor:
            return from_array(cls, make(*[array_of(loaded(x)) for x in inputs]))

        return self.maker.tensor(Stored(dtype, shape, read, origin=origin))

    def _sparse(self, layout: Any, data: Any) -> Any:
        names = SPARSE_PARTS[layout]
        *parts, shape = data[: len(names) + 1]
        fields = dict(zip(names, parts, strict=True))
        if not isinstance(parts[-1], _TENSORS):
            return Unreadable("a sparse tensor of a dtype that tensors lack")
        shape, dtype = as_counts(shape), header_of(parts[-1]).dtype
        dense = self._computed("sparse", dtype, shape, lambda *xs: densified(layout, [*xs], shape), *parts)
        return Record(layout, [], fields | {"size": list(shape)}) if dense is None else dense

    def _quantized(self, storage: Any, offset: Any, shape: Any, strides: Any, scheme: Any, *rest: Any) -> Any:
        if self.span_of(storage).is_packed:
            return Unreadable("a tensor that is quantized to under 8 bits")
        integers = self.tensor(storage, offset, shape, strides)
        _, scale, zero, axis = [*scheme[:4], None][:4]
        factors = [x if isinstance(x, _TENSORS) else self._of_numbers(x) for x in (scale, zero)]
        make = partial(dequantized, axis=None if axis is None else as_counts([axis])[0])
        x = self._computed("quantized", dtypes.float32, shape, make, integers, *factors)
        return Unreadable("a quantized tensor that is too large to expand") if x is None else x

    def _of_numbers(self, numbers: Any) -> Tensor:
        numbers = numbers if type(numbers) is list else [numbers]
        self.maker.spend(8 * len(numbers))
        if not all(type(n) in (int, float) for n in numbers):
            raise TypeError
        return from_array(Tensor, np.array(numbers, np.float64))

    def _nested(self, buffer: Any, *layouts: Any) -> Any:
        """A list of its components."""
        if len(layouts) != 3 or not all(isinstance(x, _TENSORS) for x in (buffer, *layouts)):
            raise TypeError
        self.maker.spend(sum(256 * math.prod(n or 1 for n in header_of(x).shape) for x in layouts))
        self.maker.spend(header_of(buffer).nbytes)
        flat = array_of(loaded(buffer)).flatten()
        whole = Span(Source(flat.dtype, len(flat), lambda: flat))
        sizes, strides, offsets = (array_of(loaded(x)).tolist() for x in layouts)
        return [self._view(whole, *each) for each in zip(offsets, sizes, strides, strict=True)]

    def _from_device(self, data: Any, dtype: Any, device: Any, tracked: Any) -> Any:
        """What PyTorch saves for a device that has no storages, such as XLA."""
        if isinstance(data, np.ndarray) and element_type(data.dtype.name):
            self.maker.spend(data.nbytes)
            data = from_array(self.maker.cls, np.array(widened(data), order="C"))
        if not isinstance(data, _TENSORS) or (name := _dtype_name(dtype)) not in TYPE_NAMES:
            return data
        target = dtypes.named(name)
        cast = partial(_applied, lambda x: ops.cast(x, target))
        x = self._computed(None, target, header_of(data).shape, lambda a: cast(np.array(a, order="C")), data)
        return self._parameter(data if x is None else x, tracked)

    def _blank(self, dtype: str, data: Any = None, tracked: Any = True) -> Any:
        if data is not None:
            return self._parameter(data, tracked)
        return ops.zeros(self.maker.cls, (0,), dtypes.named(dtype))

    def _parameter(self, data: Any, tracked: Any, hooks: Any = None, attributes: Any = None) -> Any:
        self._drop_attributes(attributes)
        if isinstance(data, Tensor):
            return set_requires_grad(data, tracked is True)
        if not isinstance(data, Stored | Record | Unreadable | list):
            raise damaged("a parameter has no tensor")
        return data

    def _of_class(self, rebuild: Any, cls: Any, arguments: Any, attributes: Any) -> Any:
        """A tensor with attributes, or of a subclass. One that only wraps others is a record of them."""
        if not isinstance(rebuild, Global) or not isinstance(cls, Global) or type(arguments) is not list:
            raise damaged("a tensor with attributes is not a tensor")
        if not rebuild.name.startswith("torch._utils._rebuild") or rebuild.name not in self.functions:
            return Record(cls.name, arguments, self._fields(attributes))
        self._drop_attributes(attributes)
        return self.functions[rebuild.name](*arguments)

    def _device(self, kind: Any, index: Any = None) -> str:
        if type(kind) is not str or len(kind) > 100:
            raise TypeError
        return kind if index is None else f"{kind}:{as_counts([index])[0]}"

    def _graph_module(self, fields: Any, *imports: Any) -> Record:
        return Record("torch.fx.GraphModule", [], self._fields(fields))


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
        return Stream.of(self.records.read(f"{self.folder}{name}.pkl"))

    def storage(self, key: str, dtype: DType, count: int, owner: str = "data") -> Run:
        """The storage in one record. `owner` names the pickle that refers to it."""
        opener = partial(self.records.open, f"{self.folder}{owner}/{key}")
        record = opener()
        record.require(count * dtype.itemsize)
        if record.remaining > count * dtype.itemsize:
            raise damaged(f"storage {key!r} is longer than declared")
        return Run(opener, dtype, count, self._is_swapped)
