"""A copy of a function that can read what the original reads, but change nothing.

Whatever the copy cannot do faithfully raises, so a run that returns is one that the original would
have made too, with no side effect.
"""

import dis
import inspect
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from types import CellType, CodeType, FunctionType, NoneType
from typing import Any, NoReturn

_PLAIN = (NoneType, bool, int, float, str)

# Writes to shared state, and ways to tell a stand-in from the real value without making it raise.
_REFUSED = (
    "STORE_GLOBAL",
    "STORE_ATTR",
    "DELETE_",
    "IMPORT_",
    "IS_OP",
    "MATCH_",
    "PUSH_EXC_INFO",
    "LOAD_BUILD_CLASS",
)


def refuse(*arguments: Any, **keywords: Any) -> NoReturn:
    """What a stand-in does for an operation that it cannot mimic."""
    raise TypeError("this needs the real value")


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


@lru_cache(maxsize=256)
def _is_contained(code: CodeType) -> bool:
    return not any(
        step.opname.startswith(_REFUSED)
        or (step.opname == "STORE_DEREF" and step.argval in each.co_freevars)
        or (step.opname in ("LOAD_ATTR", "LOAD_METHOD") and step.argval.startswith("_"))
        for each in _codes(code)
        for step in dis.get_instructions(each)
    )


class _ReadOnly:
    """Stands in for any other object. It gives a container's items and an object's own plain attributes."""

    __slots__ = ("_isolate", "_real")
    __eq__ = __ne__ = __hash__ = __repr__ = __format__ = refuse

    def __init__(self, real: Any, isolate: Callable[[Any], Any]) -> None:
        self._real, self._isolate = real, isolate

    def _container(self) -> Any:
        return self._real if type(self._real) in (list, dict) else refuse()

    def __len__(self) -> int:
        return len(self._container())

    def __iter__(self) -> Iterator[Any]:
        return map(self._isolate, self._container())

    def __getitem__(self, key: Any) -> Any:
        return self._isolate(self._container()[key])

    def __getattr__(self, name: str) -> Any:
        value = inspect.getattr_static(self._real, name)
        return self._isolate(value) if type(value) in _PLAIN or value is vars(self._real)[name] else refuse()


def isolated(function: Callable[..., Any], stand_ins: Mapping[Any, Any]) -> Any:
    """The copy. `stand_ins` maps each builtin that it may call to what it calls instead."""
    known = {id(real): stand_in for real, stand_in in stand_ins.items()}

    def isolate(value: Any) -> Any:
        if type(value) in _PLAIN:
            return value
        if id(value) in known:
            return known[id(value)]
        if type(value) is tuple:
            return tuple(map(isolate, value))
        if type(value) is FunctionType and _is_contained(value.__code__):
            return copy_of(value)
        return _ReadOnly(value, isolate)

    def copy_of(real: FunctionType) -> FunctionType:
        scope: dict[str, Any] = {"__builtins__": {}}
        cells = tuple(CellType() for _ in real.__closure__ or ())
        # Known before it is filled in, since it may reach itself.
        copy = known[id(real)] = FunctionType(real.__code__, scope, closure=cells)
        for name in {name for code in _codes(real.__code__) for name in code.co_names}:
            for source in (real.__globals__, real.__builtins__):
                if name in source and name not in scope:
                    scope[name] = isolate(source[name])
        for cell, original in zip(cells, real.__closure__ or ()):
            if original != CellType():  # an empty cell equals only another
                cell.cell_contents = isolate(original.cell_contents)
        copy.__defaults__ = isolate(real.__defaults__)
        copy.__kwdefaults__ = {name: isolate(value) for name, value in (real.__kwdefaults__ or {}).items()}
        return copy

    return isolate(function)
