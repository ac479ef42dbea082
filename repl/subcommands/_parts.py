"""The parts of a loaded value, under the names that `show` prints and `convert` writes."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...core import dtypes, ops
from ...core.errors import escaped
from ...core.formats import FormatError
from ...core.formats.t7.values import Key
from ...core.storage import MAX_RANK
from ...core.tensor import Tensor, count_of, rank_of, shape_of
from ...frontends.lua_style import Storage
from ...frontends.lua_style.internal import Object, as_vector, element_type, fields_of, name_of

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
    return isinstance(value, Storage) and element_type(value) == dtypes.int64 and len(value) <= MAX_RANK


def is_container(value: Any) -> bool:
    """Whether a value has parts."""
    return isinstance(value, Mapping | list | tuple | Object)


def is_layer(value: Any) -> bool:
    """Whether a value is a Torch7 module, of a known class or not."""
    return isinstance(value, Object) and (
        name_of(value).startswith(("nn.", "cudnn.")) or {"output", "gradInput"} <= vars(value).keys()
    )


def as_tensor(value: Any) -> Tensor | None:
    """The tensor that a value is, with a storage as a vector; None for any other value."""
    return as_vector(value) if isinstance(value, Storage) else value if isinstance(value, Tensor) else None


def parts_of(value: Any) -> list[Part]:
    """A container's parts. Lists count from 0, and so do a layer's children, as in PyTorch."""
    if not isinstance(value, Object):
        return _named(value.items() if isinstance(value, Mapping) else enumerate(value))
    fields = fields_of(value)
    if not is_layer(value):
        return sorted(_named(fields.items()), key=lambda part: part.name)
    children = fields.pop("modules") if isinstance(fields.get("modules"), list) else []
    if children:
        fields = {name: item for name, item in fields.items() if name not in _GRAPH}
    if "weight" in fields:
        fields["weight"] = (
            _unflattened(fields) if "SpatialConvolution" in name_of(value) else fields["weight"]
        )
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
    return not is_container(value) and not isinstance(value, Tensor | Storage)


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
    return escaped(str(key)) if isinstance(key, str | float | None) else f"<key {place}>"


def _unflattened(fields: Mapping[str, Any]) -> Any:
    """A convolution's weight in four dimensions. `SpatialConvolutionMM` keeps it as a matrix."""
    weight, shape = fields["weight"], [fields.get(n, 0) for n in ("nOutputPlane", "nInputPlane", "kH", "kW")]
    if isinstance(weight, Tensor) and rank_of(weight) == 2 and all(type(n) is int and n > 0 for n in shape):
        return ops.reshape(weight, shape) if shape_of(weight) == (shape[0], math.prod(shape[1:])) else weight
    return weight


@dataclass
class Flattened:
    """A value's tensors by dotted name, and the names of what else it holds."""

    tensors: dict[str, Tensor] = field(default_factory=dict)
    others: list[str] = field(default_factory=list)
    layers: list[str] = field(default_factory=list)
    workspace: list[str] = field(default_factory=list)
    renamed: list[str] = field(default_factory=list)

    def under(self, name: str) -> "Flattened":
        """The tensor of this name, or else whatever the name is a prefix of, without the prefix."""
        if name in self.tensors:
            return Flattened({name: self.tensors[name]})
        prefix = f"{name}."
        tensors = {key.removeprefix(prefix): x for key, x in self.tensors.items() if key.startswith(prefix)}
        if not tensors:
            raise FormatError(
                "no tensor is named {name!r} or lies under it; `show` lists the names", name=name
            )
        rest = (self.others, self.layers, self.workspace, self.renamed)
        return Flattened(tensors, *([key for key in keys if f"{key}.".startswith(prefix)] for keys in rest))


def flattened(root: Any, keep_workspace: bool = False) -> Flattened:
    """Name every tensor by the keys that lead to it. One that several ways lead to gets each name."""
    result, found = Flattened(), []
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
        if part.is_workspace and not keep_workspace:
            result.workspace += [name] if x is not None and count_of(x) else []
        elif x is not None:
            found += (
                [(name if owner is not None else "tensor", x)] if count_of(x) or not is_layer(owner) else []
            )
        elif not is_container(value):
            result.others += [] if is_layer(owner) else [name or "the value"]
        elif id(value) not in spans:
            spans[id(value)] = value, 0, 0, 0
            stack.append((value, inner, len(found), iter(parts_of(value))))
            result.layers += [name] if is_layer(value) else []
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
    return result


def _name_apart(found: list[tuple[str, Tensor]], result: Flattened) -> None:
    """Keys such as "a.b" beside "a" and "b", or 1 beside "1", give one name to two tensors."""
    taken, repeats = {name for name, _ in found}, 1
    for name, x in found:
        if name in result.tensors:
            while f"{name}_{(repeats := repeats + 1)}" in taken:
                pass
            result.renamed.append(name := f"{name}_{repeats}")
        result.tensors[name] = ops.detach(x)
