"""The names that every session and script starts with. Each is imported when it is first mentioned."""

import importlib
import re
from types import ModuleType
from typing import Any

from ..frontends import _facades

FACADES = {each.alias: each.facade for each in _facades.FACADES}
READY = (*FACADES, "convert")

_FRONTENDS = "tensorglot.frontends"
# Code that reaches names without spelling them. A method, such as `model.eval()`, is not that.
_REFLECTION = re.compile(r"(?<![\w.])(?:(?:globals|locals|vars|eval|exec)\b|dir\(\)|__main__\b(?!['\"]:))")


def ready_value(name: str) -> Any:
    """The facade or function that one of `READY` stands for."""
    if name in FACADES:
        return importlib.import_module(f"{_FRONTENDS}.{FACADES[name]}")
    return getattr(importlib.import_module(_FRONTENDS), name)


def bind_mentioned(source: str, namespace: dict[str, Any]) -> None:
    """Define the ready names that `source` could use. They are the real modules, and never stand-ins."""
    wanted = set(READY if _REFLECTION.search(source) else re.findall(r"\w+", source))
    for name in READY:
        if name in wanted and name not in namespace:
            namespace[name] = ready_value(name)


def alias_of(value: object) -> str | None:
    """The ready name of the dialect that a module or an object belongs to."""
    if isinstance(value, ModuleType):
        modules = [value.__name__]
    else:
        modules = [cls.__module__ for cls in (value if isinstance(value, type) else type(value)).__mro__]
    for module in modules:
        for alias, facade in FACADES.items():
            if f"{module}.".startswith(f"{_FRONTENDS}.{facade}."):
                return alias
    return None


def variables(namespace: dict[str, Any]) -> dict[str, Any]:
    """What the user has defined, less modules and private names."""
    return {
        name: value
        for name, value in namespace.items()
        if not name.startswith("_")
        and not isinstance(value, ModuleType)
        and not (name == "convert" and value is ready_value(name))
    }
