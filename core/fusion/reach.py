"""Whether a function can get at anything but tensors.

NumPy's writes go unnoticed, so a fused function may put off reading memory that NumPy shares only if it has
no way to an array. This errs on the safe side: whatever it does not know may hide one.
"""

import dis
import math
from functools import lru_cache
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

from ..tensor import Tensor

_PACKAGE = __name__.partition(".")[0] + "."
_PLAIN = {bool, int, float, complex, str, range, slice, type(None)}
_MOST_VALUES = 1000  # past this, the search could cost more than fusing saves
_LOOKING_UP = {"__import__", "eval", "exec", "globals", "vars"}


@lru_cache(maxsize=256)
def _names_in(code: CodeType) -> frozenset[str]:
    """The names that some code looks up outside itself. An import counts as `__import__`."""
    inner = [_names_in(each) for each in code.co_consts if type(each) is CodeType]
    names = [
        each.argval if each.opname != "IMPORT_NAME" else "__import__"
        for each in dis.get_instructions(code)
        if each.opname in ("LOAD_GLOBAL", "LOAD_NAME", "IMPORT_NAME")
    ]
    return frozenset(names).union(*inner)


def _held_by(value: Any) -> list[Any] | None:
    """What code can get from a value, or None if that is not known."""
    kind = type(value)
    if kind in (tuple, list, dict):
        return list(value.values() if kind is dict else value)
    if isinstance(value, Tensor):
        return [kind, *getattr(value, "__dict__", {}).values()]
    if kind is ModuleType:
        return [] if value is math or value.__name__.startswith(_PACKAGE) else None
    if kind is FunctionType and not value.__globals__.get("__name__", "").startswith(_PACKAGE):
        names, known = _names_in(value.__code__), value.__globals__
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        found = [known[name] for name in names if name in known]
        return None if names & _LOOKING_UP else [*found, *cells, value.__defaults__, value.__kwdefaults__]
    if kind is FunctionType:
        return [getattr(value, "__wrapped__", None)]
    if kind is BuiltinFunctionType:
        return [value.__self__]
    return [] if isinstance(value, type) and value.__module__.startswith(_PACKAGE) else None


def reaches_only_tensors(root: object) -> bool:
    """Whether all that lies under `root` is tensors, numbers, this package, and functions of those."""
    seen, unvisited = set(), [root]
    while unvisited:
        value = unvisited.pop()
        if type(value) not in _PLAIN and id(value) not in seen:
            seen.add(id(value))
            try:
                held = _held_by(value)
            except ValueError:  # a closure variable that is not set yet
                return False
            if held is None or len(held) + len(seen) > _MOST_VALUES:
                return False
            unvisited += held
    return True
