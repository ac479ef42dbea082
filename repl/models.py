"""The tensors of any dialect's model by name, and a table of them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from ..core.errors import TensorError, escaped
from ..core.storage import Array
from ..core.tensor import Tensor, array_of
from .containers import parts_of
from .names import alias_of
from .subcommands._common import counted, in_units

_GETTERS = ("state_dict", "Variables", "paramTable")
"""The methods by which a model names its own tensors."""

_TYPICAL = ("weight", "bias")


def _members(value: Any) -> list[tuple[Any, Any]]:
    if isinstance(value, Mapping):
        return [*value.items()]
    if script := getattr(getattr(value, "_module", None), "named", None):  # TorchScript
        return [*script("parameters").items(), *script("buffers").items()]
    for name in _GETTERS:
        if callable(getattr(type(value), name, None)):
            return [*getattr(value, name)().items()]
    if hasattr(type(value), "listModules"):
        from .subcommands._parts import flattened

        return [*flattened(value).tensors.items()]
    parts = parts_of(value)
    pairs = parts.items if parts else getattr(value, "__dict__", {}).items() if alias_of(value) else ()
    return [(place if key is None else key, each) for place, (key, each) in enumerate(pairs)]


def named_arrays(root: Any) -> Iterator[tuple[str, Array]]:
    """Each dense tensor in a model or a container, under the dotted names that lead to it."""
    seen, unvisited = dict[int, object](), [("", root)]
    while unvisited:
        name, value = unvisited.pop()
        value = getattr(value, "toDependent", value) if alias_of(value) == "F" else value
        if isinstance(value, Tensor | np.ndarray):
            try:
                yield escaped(name[1:]), array_of(value) if isinstance(value, Tensor) else value
            except TensorError:  # it is sparse or undefined
                continue
        elif id(value) not in seen and not isinstance(value, type):
            seen[id(value)] = value
            unvisited += [(f"{name}.{key}", each) for key, each in reversed(_members(value))]


def is_state_dict(value: Any) -> bool:
    """Whether this holds only tensors, under names such as a model gives its weights."""
    return (
        isinstance(value, dict)
        and all(type(name) is str and isinstance(x, Tensor) for name, x in value.items())
        and any("." in name or any(word in name for word in _TYPICAL) for name in value)
    )


def totals(arrays: Sequence[Array]) -> str:
    """How much some tensors hold. One that has several names counts once."""
    distinct = {(x.ctypes.data, x.shape, x.strides): x for x in arrays}.values()
    elements, size = sum(x.size for x in distinct), sum(x.nbytes for x in distinct)
    return f"{counted(len(arrays), 'tensor')}, {counted(elements, 'element')}, {in_units(size)}"


def aligned(rows: Sequence[Sequence[str]], width: int | None) -> list[str]:
    """Rows as columns. The first gives up the start of its names if they would not fit."""
    first, *others = [max(map(len, column)) for column in zip(*rows)]
    room = first if width is None else min(first, max(width - sum(others) - 2 * len(others), 16))
    return [
        "  ".join(
            map(str.ljust, [name if len(name) <= room else f"...{name[3 - room :]}", *rest], [room, *others])
        ).rstrip()
        for name, *rest in rows
    ]


def short_table(state: Any, width: int | None, most: float) -> str:
    """A state dict's names, dtypes and shapes. Past `most` rows, only the ends are listed."""
    named = [*named_arrays(state)]
    rows = [(name, x.dtype.name, str(list(x.shape))) for name, x in named]
    edge = int(most) // 2 if len(rows) > most else 0
    lines = aligned(rows[:edge] + rows[-edge:], width) if rows else []
    if edge:
        lines.insert(edge, f"... {len(rows) - 2 * edge:,} more; :info lists them all")
    return "\n".join([*lines, totals([x for _, x in named])])
