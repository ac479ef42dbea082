"""There is no display, so whatever a program would show is written to a file, and the user is told where."""

import functools
import itertools
import os
import sys
import tempfile
from pathlib import Path

_numbers = itertools.count(1)
_announced: set[str] = set()


@functools.cache
def _own_folder() -> str:
    return tempfile.mkdtemp(prefix="tensorglot-pictures-")


def new_path(stem: str) -> str:
    """A free name for a PNG in TENSORGLOT_PICTURES_DIR, or else in a temporary folder that is left behind."""
    folder = Path(os.environ.get("TENSORGLOT_PICTURES_DIR") or _own_folder()).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    return next(str(path) for n in _numbers if not (path := folder / f"{stem}-{n}.png").exists())


def announce(what: str, path: str) -> None:
    """Say where a picture is, the first time that it is written."""
    if path not in _announced:
        _announced.add(path)
        print(f"{what}: the picture is in {path}", file=sys.stderr, flush=True)
