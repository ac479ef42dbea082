"""The old names of modules whose classes and functions stored pickles may hold. Importing one still works."""

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

_PREFIX = "tensorglot."
_MOVED = {
    "core.formats.t7_values": "core.formats.t7.values",
    "core.nn.confusion": "core.torch7.confusion",
    "core.nn.cycles": "core.optim.cycles",
    "core.nn.line_searches": "core.optim.line_searches",
    "core.nn.minimisers": "core.optim.minimisers",
    "core.nn.optimisers": "core.optim.rules",
    "core.nn.pullback": "core.torch7.pullback",
    "core.nn.schedules": "core.optim.schedules",
    "core.nn.torch7_optimisers": "core.torch7.optim",
    "frontends.indexer._vision": "frontends.indexer.vision._datasets",
    "frontends.lua_style._errors": "frontends.lua_style._dialect",
}


class _MovedModules:
    """A finder and loader that answers an old name with the module itself."""

    @classmethod
    def find_spec(cls, name: str, path: Any = None, target: ModuleType | None = None) -> ModuleSpec | None:
        loader: Any = cls()
        return (
            ModuleSpec(name, loader) if name.startswith(_PREFIX) and name[len(_PREFIX) :] in _MOVED else None
        )

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        new_name = _PREFIX + _MOVED[module.__name__.removeprefix(_PREFIX)]
        sys.modules[module.__name__] = importlib.import_module(new_name)


sys.meta_path.append(_MovedModules)
