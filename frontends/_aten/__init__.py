"""ATen's ops, once, for torch.rb, gotch and hasktorch: its names, parameters, defaults and small semantics.

They are plain functions, filed by subject. They know no dialect, check no types and raise the core's errors.
"""

import functools
import importlib
import pkgutil
from collections.abc import Callable
from typing import Any

from .forms import in_place


@functools.cache
def _ops() -> dict[str, Callable[..., Any]]:
    """Whatever a subject's module makes under a public name, or lists in `__all__`; not what it imports."""
    names = [each.name for each in pkgutil.iter_modules(__path__) if each.name not in ("forms", "types")]
    subjects = [importlib.import_module(f"{__name__}.{name}") for name in names]
    homes = [subject.__name__ for subject in subjects]
    return {
        name: op
        for subject in subjects
        for name, op in vars(subject).items()
        if (not name.startswith("_") or name in getattr(subject, "__all__", ()))
        and getattr(op, "__module__", None) in homes
    }


def find(name: str) -> Callable[..., Any] | None:
    """The op with an ATen name, such as "add_" or "linalg_det". `forms.bodies_of` gives its overloads."""
    if name not in _ops() and name.endswith("_") and not name.endswith("__") and name[:-1] in _ops():
        return in_place(_ops()[name[:-1]])
    return _ops().get(name)
