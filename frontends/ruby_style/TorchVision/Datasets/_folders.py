"""Pictures in a folder for each class."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from .....core.datasets import folders
from ...._boundary import file_errors
from ..._dialect import ArgumentError, Error
from ..._native import method
from .._image import FilePath, Image
from ._base import Transform, VisionDataset


class DatasetFolder(VisionDataset):
    """The pictures in `root/CLASS` that have one of the `extensions`, or that pass `is_valid_file`.

    `classes` has the folders' names in order, and `samples` has each `[path, label]`.
    """

    @method
    def __init__(
        self,
        root: FilePath,
        *,
        extensions: Sequence[str] | None = None,
        transform: Transform = None,
        target_transform: Transform = None,
        is_valid_file: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(root, transform=transform, target_transform=target_transform)
        if (extensions is None) == (is_valid_file is None):
            raise ArgumentError(
                "Both extensions and is_valid_file cannot be None or not None at the same time"
            )
        with file_errors():
            self.classes = folders.class_names(self.root)
            found = [
                folders.files_in(Path(self.root, name).absolute(), extensions or [""])
                for name in self.classes
            ]
        self.class_to_idx = {name: label for label, name in enumerate(self.classes)}
        self.samples: list[list[Any]] = [
            [path, label]
            for label, paths in enumerate(found)
            for path in map(str, paths)
            if is_valid_file is None or is_valid_file(path)
        ]
        self.targets = [label for _, label in self.samples]
        if not self.samples:
            advice = f"\nSupported extensions are: {','.join(extensions)}" if extensions else ""
            raise Error(f"Found 0 files in subfolders of: {self.root}{advice}")

    def __getitem__(self, index: int) -> list[Any]:
        path, label = self.samples[self._position(index)]
        return self._item(Image.new_from_file(path), label)

    def size(self) -> int:
        """How many pictures there are."""
        return len(self.samples)


class ImageFolder(DatasetFolder):
    """`DatasetFolder`, for the usual extensions unless `is_valid_file` is given."""

    @method
    def __init__(
        self,
        root: FilePath,
        *,
        transform: Transform = None,
        target_transform: Transform = None,
        is_valid_file: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(
            root,
            extensions=None if is_valid_file else folders.PICTURE_SUFFIXES,
            transform=transform,
            target_transform=target_transform,
            is_valid_file=is_valid_file,
        )
