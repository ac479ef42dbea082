"""`:info` and `:who`: what a tensor or a model is, and what the session holds."""

import inspect
import reprlib
import textwrap
from collections.abc import Sequence
from numbers import Number
from typing import Any

import numpy as np

from ...core.autograd.graph import requires_grad
from ...core.errors import TensorError
from ...core.storage import Array, element_strides
from ...core.tensor import Tensor, array_of, offset_of, storage_of, strides_of
from ...frontends import _phrasebook as book
from ..containers import tensors_in
from ..explaining import signature_of
from ..formatting import mark_not_finite
from ..models import aligned, named_arrays, totals
from ..names import alias_of, variables
from ..session import Session
from ..settings import Settings
from ..subcommands._common import counted, in_units
from .operands import is_numeric, number, numbers_of, statistics, unwrapped

_TITLES = {dialect.alias: dialect.title for dialect in book.DIALECTS}


def _exact_bytes(count: int) -> str:
    return f"{count:,}" + (f" ({in_units(count)})" if count >= 1024 else "")


def _dialect(x: Tensor | Array) -> str:
    return _TITLES.get(alias_of(x) or "", "NumPy" if isinstance(x, np.ndarray) else "core")


def _memory(x: Tensor | Array) -> Array | None:
    """All of the memory that `x` is a view of. A sparse or undefined tensor has none."""
    try:
        return storage_of(x).buffer if isinstance(x, Tensor) else x
    except TensorError:
        return None


def _sharers(session: Session, x: Tensor | Array, expression: str) -> str:
    memory, names = _memory(x), []
    for name, value in variables(session.namespace).items():
        others = (_memory(each) for each in tensors_in(value, opens_models=True))
        if name != expression and any(
            each is not None and np.may_share_memory(each, memory) for each in others
        ):
            names.append(name if isinstance(value, Tensor | np.ndarray) else f"{name} (inside)")
    return ", ".join(names) or "no other variable"


def _layout(x: Tensor | Array, array: Array) -> dict[str, str]:
    strides = strides_of(x) if isinstance(x, Tensor) else element_strides(array)
    rows = {
        "dialect": _dialect(x),
        "dtype": array.dtype.name,
        "shape": str(list(array.shape)),
        "strides": str(list(strides)) + ("" if array.flags.c_contiguous else ", not contiguous"),
    }
    if not isinstance(x, Tensor):
        return rows | {"bytes": _exact_bytes(array.nbytes)}
    offset, whole = offset_of(x), storage_of(x).buffer.nbytes
    rows["offset"] = str(offset) + (f" (storageOffset {offset + 1})" if alias_of(x) == "torch" else "")
    rows["bytes"] = _exact_bytes(array.nbytes)
    if whole != array.nbytes:
        rows["bytes"] += f", on a storage of {_exact_bytes(whole)}"
    if not array.flags.writeable:
        rows["bytes"] += ", read-only"
    return rows | ({"gradient": "required"} if requires_grad(x) else {})


def _values(array: Array) -> dict[str, str]:
    found, rows = statistics(array), {}
    if found.finite:
        note = " (of the moduli)" if array.dtype.kind == "c" else ""
        note = note or (" (of the finite elements)" if found.finite < array.size else "")
        rows = {"min": number(found.least), "mean": number(found.mean) + note, "max": number(found.most)}
    return rows | {"NaN": f"{found.nans:,}"} | ({"Inf": f"{found.infinities:,}"} if found.infinities else {})


def _weights(named: Sequence[tuple[str, Array]], settings: Settings) -> str:
    rows, faults = [("name", "dtype", "shape", "min", "mean", "max")], []
    for name, array in named:
        found = statistics(array)
        numbers = [number(each, 3) if found.finite else "" for each in (found.least, found.mean, found.most)]
        rows.append((name, array.dtype.name, str(list(array.shape)), *numbers))  # pyright: ignore[reportArgumentType]
        if found.finite < array.size:
            faults.append(f"{name} has {found.nans:,} NaN and {found.infinities:,} Inf")
    lines = [*aligned(rows, settings.room()), totals([array for _, array in named])]
    return "\n".join(lines + [mark_not_finite(each, settings) for each in faults])


def info(session: Session, expression: str) -> str:
    """A tensor's layout and statistics, and the variables that share its storage; or a model's weights."""
    value = unwrapped(session.value_of(expression))
    items = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(each, Tensor | np.ndarray | list | tuple | Number) for each in items):
        if named := [each for each in named_arrays(value) if is_numeric(each[1])]:
            return _weights(named, session.settings)
        if alias_of(value) or isinstance(value, dict):
            return f"This {type(value).__name__} holds no tensors that can be listed."
    array = numbers_of(value)
    x = value if isinstance(value, Tensor | np.ndarray) else array
    rows = _layout(x, array) | _values(array) | {"shared by": _sharers(session, x, expression)}
    settings, lines = session.settings, []
    for name, text in rows.items():
        line = textwrap.fill(text, settings.room(), initial_indent=f"{name:<11}", subsequent_indent=" " * 11)
        lines.append(mark_not_finite(line, settings) if name in ("NaN", "Inf") and text != "0" else line)
    return "\n".join(lines)


def _tensor_row(x: Tensor | Array) -> tuple[str, str]:
    try:
        array = array_of(x) if isinstance(x, Tensor) else x
    except TensorError as error:
        return _dialect(x), str(error)
    return _dialect(x), f"{array.dtype.name} {list(array.shape)}, {in_units(array.nbytes)}"


def _row(value: Any) -> tuple[str, str]:
    if alias_of(value) == "F":
        value = unwrapped(value)
    if isinstance(value, Tensor | np.ndarray):
        return _tensor_row(value)
    kind = type(value).__name__
    if inspect.isroutine(value) or inspect.isclass(value):
        return ("class" if inspect.isclass(value) else "function"), signature_of(value)
    if held := [
        memory for each in tensors_in(value, opens_models=True) if (memory := _memory(each)) is not None
    ]:
        size = sum({id(memory): memory.nbytes for memory in held}.values())
        return kind, f"holds {counted(len(held), 'tensor')}, {in_units(size)}"
    if isinstance(value, int | float | complex | str | bytes | Sequence | dict | set | None):
        return kind, reprlib.repr(value)
    return kind, ""


def who(session: Session, _: str) -> str:
    """One line for each of the user's variables."""
    rows = [(name, *_row(value)) for name, value in sorted(variables(session.namespace).items())]
    if not rows:
        return "No variables yet."
    names, kinds = (max(len(row[column]) for row in rows) for column in (0, 1))
    lines = (
        f"{name:<{names}}  {kind:<{kinds}}  {' '.join(text.split())}".rstrip() for name, kind, text in rows
    )
    room = session.settings.room()
    return "\n".join(line if len(line) <= room else line[: room - 3] + "..." for line in lines)
