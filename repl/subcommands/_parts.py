"""The parts of a loaded value, under the names that `show` prints and `convert` writes."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ...core import dtypes, ops
from ...core.errors import escaped
from ...core.formats import FormatError
from ...core.formats.pytorch.records import Global, Record, is_module, module_parts
from ...core.formats.stored import WIDER, Stored, Unreadable, element_type, header_of, widened
from ...core.formats.t7.values import Key
from ...core.storage import MAX_RANK
from ...core.tensor import Tensor, from_array, rank_of, shape_of
from ...frontends.lua_style import Storage
from ...frontends.lua_style.internal import Object, as_vector, fields_of, name_of
from ...frontends.lua_style.internal import element_type as storage_type

_WORKSPACE = re.compile(
    r"_.*|output|grad[A-Z].*|f(grad)?[Ii]nput|.*[Bb]uffer.*|save_(mean|std)|indices|noise|ones|.*_tensor|target"
    r"|flattenedParams|impl|.*Gpu"
)
"""The fields in which Torch7's layers keep results, gradients and bookkeeping."""

_GRAPH = ("innode", "outnode", "forwardnodes", "backwardnodes", "fg", "bg")
"""An nngraph's nodes, which lead to each of its `modules` by countless ways."""

# Tables that hold each other many times over have endless names.
_MOST_TEXT = 1 << 26
_MOST_REPEATS = 1 << 17
_MOST_BITS = 512


class Part(NamedTuple):
    """A value inside another."""

    name: str
    value: Any
    is_workspace: bool = False
    """Whether a layer fills it anew when it runs, or uses it only to find its way."""


@dataclass
class _Sizes:
    """A layer's LongStorage, which is a setting like its numbers."""

    sizes: list[int]

    def __repr__(self) -> str:
        return "x".join(map(str, self.sizes))


def _holds_sizes(value: Any) -> bool:
    return isinstance(value, Storage) and storage_type(value) == dtypes.int64 and len(value) <= MAX_RANK


def is_container(value: Any) -> bool:
    """Whether a value has parts."""
    is_array_of_objects = isinstance(value, np.ndarray) and value.dtype.hasobject
    return is_array_of_objects or isinstance(
        value, Mapping | list | tuple | set | frozenset | Object | Record
    )


def is_layer(value: Any) -> bool:
    """Whether a value is a Torch7 module, of a known class or not."""
    return isinstance(value, Object) and (
        name_of(value).startswith(("nn.", "cudnn.")) or {"output", "gradInput"} <= vars(value).keys()
    )


def as_tensor(value: Any) -> Tensor | Stored | None:
    """The tensor that a value is, be it a storage or a NumPy array; None for any other value."""
    if isinstance(value, np.ndarray) and (dtype := element_type(value.dtype.name)):
        name = dtype.name

        def read() -> Tensor:
            return from_array(Tensor, np.array(widened(value), order="C"))

        return Stored(WIDER.get(name, dtype), value.shape, read, origin=name if name in WIDER else None)
    if isinstance(value, Storage):
        return as_vector(value)
    return value if isinstance(value, Tensor | Stored) else None


def has_elements(x: Tensor | Stored) -> bool:
    """Whether a tensor is not empty."""
    return all(header_of(x).shape)


def unreadable(value: Any) -> str | None:
    """What an array is that no tensor can hold; None for any other value."""
    if isinstance(value, np.ndarray) and not is_container(value) and as_tensor(value) is None:
        return f"an array of {value.dtype.name}"
    return escaped(value.description) if isinstance(value, Unreadable) else None


def _parts_of_record(record: Record) -> list[Part]:
    if is_module(record):
        state, others = module_parts(record)
        return _named(state) + [Part(name, item, not is_plain(item)) for name, item, _ in _named(others)]
    items = [] if record.contents is None else parts_of(record.contents)
    listed = {(name, id(item)) for name, item, _ in items}  # some dicts have each item as a field too
    fields = [part for part in _named(record.fields.items()) if (part.name, id(part.value)) not in listed]
    return items + fields + [Part("arguments", record.arguments)] * bool(record.arguments)


def parts_of(value: Any) -> list[Part]:
    """A container's parts. Lists count from 0, and so do a layer's children, as in PyTorch."""
    if isinstance(value, Record):
        return _parts_of_record(value)
    if not isinstance(value, Object):
        items = value.flat if isinstance(value, np.ndarray) else value
        return _named(value.items() if isinstance(value, Mapping) else enumerate(items))
    fields = fields_of(value)
    if not is_layer(value):
        return sorted(_named(fields.items()), key=lambda part: part.name)
    children = fields.pop("modules") if isinstance(fields.get("modules"), list) else []
    if children:
        fields = {name: item for name, item in fields.items() if name not in _GRAPH}
    if "weight" in fields and "SpatialConvolution" in name_of(value):
        fields["weight"] = _unflattened(fields, ("nOutputPlane", "nInputPlane", "kH", "kW"), (0, 1, 2, 3))
    elif "weight" in fields and "TemporalConvolution" in name_of(value):
        fields["weight"] = _unflattened(fields, ("outputFrameSize", "kW", "inputFrameSize"), (0, 2, 1))
    fields |= {name: _Sizes(item.totable()) for name, item in fields.items() if _holds_sizes(item)}
    scratch = getattr(type(value), "_scratch", ())
    if name_of(value) == "nn.InstanceNormalization":
        scratch = (*scratch, "bn")  # made anew from the layer's own weights, for each batch size
    own = [
        Part(name, item, not is_plain(item) and (name in scratch or bool(_WORKSPACE.fullmatch(name))))
        for name, item, _ in _named(fields.items())
    ]
    return _named(enumerate(children)) + sorted(own, key=lambda part: (part.name != "weight", part.name))


def is_plain(value: Any) -> bool:
    """Whether a value neither is a tensor nor can hold one."""
    return not is_container(value) and not isinstance(
        value, Tensor | Storage | Stored | np.ndarray | Unreadable
    )


def _named(pairs: Iterable[tuple[Any, Any]]) -> list[Part]:
    return [Part(_key_name(key, place), value) for place, (key, value) in enumerate(pairs)]


def number_text(number: int) -> str:
    """An integer's digits, or roughly how many it has. Finding millions of them would take minutes."""
    if number.bit_length() <= _MOST_BITS:
        return str(number)
    return f"<an integer of about {math.ceil(math.log10(abs(number))):,} digits>"


def _key_name(key: Any, place: int) -> str:
    if isinstance(key, Key | bool):
        return str(key.value if isinstance(key, Key) else key).lower()
    if isinstance(key, int):
        return number_text(key)
    if isinstance(key, Global):
        return escaped(key.name)
    return escaped(str(key)) if isinstance(key, str | float | None) else f"<key {place}>"


def _unflattened(fields: Mapping[str, Any], sizes: tuple[str, ...], order: tuple[int, ...]) -> Any:
    """A convolution's weight as PyTorch has it, from a matrix whose dimensions these fields give."""
    weight, shape = fields["weight"], [fields.get(name, 0) for name in sizes]
    is_matrix = isinstance(weight, Tensor) and rank_of(weight) == 2
    if is_matrix and all(type(n) is int and n > 0 for n in shape):
        fits = shape_of(weight) == (shape[0], math.prod(shape[1:]))
        return ops.permute(ops.reshape(weight, shape), order) if fits else weight
    return weight


@dataclass
class Flattened:
    """A value's tensors by dotted name, and the names of what else it holds."""

    tensors: dict[str, Tensor | Stored] = field(default_factory=dict)
    others: list[str] = field(default_factory=list)
    layers: list[str] = field(default_factory=list)
    workspace: list[str] = field(default_factory=list)
    renamed: list[str] = field(default_factory=list)
    unregistered: list[str] = field(default_factory=list)  # a module's, but no part of its state dict
    unreadable: dict[str, str] = field(default_factory=dict)  # with what each is

    def under(self, name: str) -> "Flattened":
        """The tensor of this name, or else whatever the name is a prefix of, without the prefix."""
        if name in self.tensors:
            return Flattened({name: self.tensors[name]})
        if name in self.unreadable:
            raise FormatError(
                "{name!r} is {what}, which no tensor holds", name=name, what=self.unreadable[name]
            )
        prefix = f"{name}."
        tensors = {key.removeprefix(prefix): x for key, x in self.tensors.items() if key.startswith(prefix)}
        if not tensors:
            raise FormatError(
                "no tensor is named {name!r} or lies under it; `show` lists the names", name=name
            )
        rest = (self.others, self.layers, self.workspace, self.renamed, self.unregistered)
        return Flattened(
            tensors,
            *([key for key in keys if f"{key}.".startswith(prefix)] for keys in rest),
            unreadable={key: what for key, what in self.unreadable.items() if key.startswith(prefix)},
        )


def flattened(root: Any, keep_workspace: bool = False) -> Flattened:
    """Name every tensor by the keys that lead to it. One that several ways lead to gets each name."""
    result, found, attributes = Flattened(), [], []
    spans: dict[int, tuple[Any, int, int, int]] = {}  # each container: where its tensors lie in `found`
    stack: list[tuple[Any, str, int, Iterator[Part]]] = [(None, "", 0, iter([Part("", root)]))]
    text = repeats = 0
    while stack:
        owner, prefix, start, parts = stack[-1]
        if (part := next(parts, None)) is None:
            spans[id(owner)] = owner, len(prefix), start, len(found)
            stack.pop()
            continue
        name, value, x = prefix + part.name, part.value, as_tensor(part.value)
        inner = f"{name}." if owner is not None else ""
        text += len(name)
        if part.is_workspace and not keep_workspace and is_module(owner):
            attributes.append((name, value))
        elif part.is_workspace and not keep_workspace:
            result.workspace += [name] if x is not None and has_elements(x) else []
        elif x is not None:
            found += (
                [(name if owner is not None else "tensor", x)]
                if has_elements(x) or not is_layer(owner)
                else []
            )
        elif what := unreadable(value):
            result.unreadable[name or "the value"] = what
        elif not is_container(value):
            result.others += [] if is_layer(owner) or is_module(owner) else [name or "the value"]
        elif id(value) not in spans:
            spans[id(value)] = value, 0, 0, 0
            stack.append((value, inner, len(found), iter(parts_of(value))))
            result.layers += [name] if is_layer(value) or is_module(value) else []
            if isinstance(value, Mapping):
                result.others += [
                    f"{inner}<key {n}> itself" for n, key in enumerate(value) if not is_plain(key)
                ]
        elif not is_layer(owner) or part.name.isdigit():  # a layer's other links only point back
            _, skipped, first, last = spans[id(value)]
            repeats += last - first
            text += sum(len(old) + len(inner) for old, _ in found[first:last])
            if text <= _MOST_TEXT:
                found += [(inner + old[skipped:], each) for old, each in found[first:last]]
        if text > _MOST_TEXT or repeats > _MOST_REPEATS:
            raise FormatError("its tables nest or repeat so much that their contents cannot be named")
    _name_apart(found, result)
    seen = {*spans, *(id(x) for _, x in found)}
    result.unregistered = [name for name, value in attributes if _hides_a_tensor(value, seen)]
    return result


def _hides_a_tensor(value: Any, seen: set[int]) -> bool:
    """Whether a value leads to a tensor that is not among those seen. It marks all that it passes."""
    waiting, is_found = [value], False
    while waiting:
        if id(value := waiting.pop()) not in seen and not is_plain(value):
            seen.add(id(value))
            is_found |= not is_container(value)
            waiting += [part.value for part in parts_of(value)] if is_container(value) else []
    return is_found


def _name_apart(found: list[tuple[str, Tensor | Stored]], result: Flattened) -> None:
    """Keys such as "a.b" beside "a" and "b", or 1 beside "1", give one name to two tensors."""
    taken, repeats = {name for name, _ in found}, 1
    for name, x in found:
        if name in result.tensors:
            while f"{name}_{(repeats := repeats + 1)}" in taken:
                pass
            result.renamed.append(name := f"{name}_{repeats}")
        result.tensors[name] = ops.detach(x) if isinstance(x, Tensor) else x
