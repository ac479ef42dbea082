"""Pictures in folders, with a folder for each class. What systems and editors leave about is passed over."""

from collections.abc import Sequence
from pathlib import Path

from ..formats.files import FilePath, as_path

PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".ppm", ".bmp", ".pgm", ".tif", ".tiff", ".webp", ".gif", ".tga")


def _visible(folder: FilePath) -> list[Path]:
    paths = [path for path in as_path(folder).iterdir() if path.name[0] != "." and path.name != "__MACOSX"]
    return sorted(paths, key=lambda path: path.name)  # Windows would order paths regardless of case


def class_names(root: FilePath) -> list[str]:
    """The folders in `root`, in order. A class's label is its place here."""
    return [path.name for path in _visible(root) if path.is_dir()]


def files_in(folder: FilePath, suffixes: Sequence[str] = PICTURE_SUFFIXES) -> list[Path]:
    """A folder's own files that end in one of these, in either case, in order."""
    endings = tuple(each.lower() for each in suffixes)
    return [path for path in _visible(folder) if path.name.lower().endswith(endings) and not path.is_dir()]
