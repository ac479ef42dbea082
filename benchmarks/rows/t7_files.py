"""Loading a large tensor, each library from its own format. The file is in the system's cache."""

import tempfile
from pathlib import Path
from typing import Any

from row import Group, Row


def _save(library: str, names: dict[str, Any]) -> None:
    names["folder"] = tempfile.TemporaryDirectory()
    path = names["path"] = Path(names["folder"].name) / "tensor.npy"
    x = names.pop("x")
    names["lib"].save(*((x, path) if library == "pytorch" else (path, x)))


_LOAD = "lib.load(path)"
GROUPS = [
    Group(
        "files",
        [Row("load 1 GiB of .t7", _LOAD, {"x": (2**28,)}, numpy=_LOAD, facade="lua_style", prepare=_save)],
    )
]
