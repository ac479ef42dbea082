"""A loaded value as indented lines."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from ...core.errors import escaped
from ...core.formats.pytorch.records import Record, is_module
from ...core.formats.stored import Stored, header_of
from ...core.formats.t7.values import Function, Hash, Vec
from ...core.tensor import Tensor
from ...frontends.lua_style import Storage
from ...frontends.lua_style.internal import Object, name_of
from ._common import counted, in_units
from ._parts import (
    Part,
    as_tensor,
    has_elements,
    is_container,
    is_layer,
    is_plain,
    number_text,
    parts_of,
    unreadable,
)

_MOST_VALUES = 40  # numbers and strings listed for one table
_MOST_CHARACTERS = 100
_LONGEST_NAME = 400
_MOST_INDENTS = 40


def tree(root: Any, everything: bool = False) -> Iterator[str]:
    """A line for each part of a value, and then one of totals. A table that is met again is only named."""
    paths: dict[int, tuple[Any, str]] = {}
    tensors: dict[int, tuple[Any, Tensor | Stored]] = {}
    waiting: list[tuple[int, str, Part | str]] = [(0, "", Part("", root))]
    while waiting:
        depth, prefix, part = waiting.pop()
        indent = "  " * min(depth, _MOST_INDENTS)
        if isinstance(part, str):
            yield indent + part
            continue
        value, start = part.value, f"{indent}{_cut(part.name, everything)}: " if depth else ""
        if (x := as_tensor(value)) is not None:
            tensors[id(value)] = value, x
            yield start + _tensor_line(x) + (", a storage" if isinstance(value, Storage) else "")
        elif what := unreadable(value):
            yield f"{start}{_cut(what, everything)}, which is not supported"
        elif not is_container(value):
            yield start + _plain_text(value, everything)
        elif id(value) in paths:
            yield f"{start}the same as {paths[id(value)][1] or 'the whole'}"
        else:
            path = prefix + part.name
            path = path if len(path) <= _MOST_CHARACTERS else "..." + path[-_MOST_CHARACTERS:]
            paths[id(value)] = value, path
            heading, parts = _opened(value, everything)
            yield start + heading
            waiting += [(depth + 1, f"{path}." if depth else "", each) for each in reversed(parts)]
    arrays = [header_of(x) for _, x in tensors.values()]
    elements, size = sum(math.prod(array.shape) for array in arrays), sum(array.nbytes for array in arrays)
    yield f"{counted(len(arrays), 'tensor')}, {counted(elements, 'element')}, {in_units(size)}"


def _opened(value: Any, everything: bool) -> tuple[str, list[Part | str]]:
    """A container's own line, and what goes under it."""
    parts = parts_of(value)
    name = (
        value.class_name
        if isinstance(value, Record)
        else name_of(value)
        if isinstance(value, Object)
        else None
    )
    if (is_layer(value) or is_module(value)) and not everything:
        settings = [
            f"{_cut(part.name, everything)}={_plain_text(part.value)}"
            for part in parts
            if is_plain(part.value)
            and not part.name.startswith("_")
            and part.name not in ("train", "training")
        ]
        heading = f"{escaped(_cut(name or '', everything))} {' '.join(settings)}".rstrip()
        return heading, [part for part in parts if _is_substance(part, is_module(value))]
    if name is not None:
        heading = escaped(_cut(name, everything))
    elif isinstance(value, Vec | Hash):
        heading = f"tds.{type(value).__name__} of {len(value):,}"
    else:
        heading = f"{'table' if isinstance(value, Mapping) else 'list'} of {len(parts):,}"
    hidden = (
        set()
        if everything
        else set([n for n, part in enumerate(parts) if is_plain(part.value)][_MOST_VALUES:])
    )
    shown: list[Part | str] = [part for n, part in enumerate(parts) if n not in hidden]
    return heading, shown + ([f"... and {counted(len(hidden), 'more value')}"] if hidden else [])


def _is_substance(part: Part, is_of_module: bool) -> bool:
    """Whether a layer's field deserves a line of its own."""
    x = as_tensor(part.value)
    if is_of_module:
        return x is not None or not (part.is_workspace or is_plain(part.value))
    if part.is_workspace or is_plain(part.value):
        return False
    return has_elements(x) if x is not None else isinstance(part.value, Object) or bool(part.value)


def _tensor_line(x: Tensor | Stored) -> str:
    array, origin = header_of(x), x.origin if isinstance(x, Stored) else None
    line = f"{array.dtype.name} {list(array.shape)}, {in_units(array.nbytes)}"
    return f"{line}, {origin} in the file" if origin else line


def _plain_text(value: Any, is_whole: bool = False) -> str:
    if isinstance(value, str):
        is_cut = len(value) > _MOST_CHARACTERS and not is_whole
        return f'"{escaped(value[:_MOST_CHARACTERS])}"...' if is_cut else f'"{escaped(value)}"'
    if isinstance(value, bytes | bytearray):
        return counted(len(value), "byte")
    if isinstance(value, Function):
        return "a Lua function"
    return number_text(value) if type(value) is int else escaped(repr(value))


def _cut(name: str, is_whole: bool) -> str:
    return name if is_whole or len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}..."
