"""What the data sets share."""

import operator
import os
from collections.abc import Callable
from typing import Any, TypeAlias

from ..._dialect import ArgumentError, Error
from ..._native import method
from ...Utils.Data import Dataset
from .._image import FilePath

Transform: TypeAlias = Callable[[Any], Any] | None


class VisionDataset(Dataset):
    """A base for data sets under a `root`. `transform` is for pictures, and `target_transform` for labels."""

    @method
    def __init__(
        self,
        root: FilePath,
        *,
        transforms: Callable[..., Any] | None = None,
        transform: Transform = None,
        target_transform: Transform = None,
    ) -> None:
        if transforms is not None and (transform is not None or target_transform is not None):
            raise ArgumentError("Only transforms or transform/target_transform can be passed as argument")
        self.root = os.path.expanduser(root)
        self.transforms, self.transform, self.target_transform = transforms, transform, target_transform

    def _position(self, index: Any) -> int:
        try:
            return range(len(self))[operator.index(index)]
        except TypeError:
            raise ArgumentError(f"Unsupported index type: {type(index).__name__}") from None
        except IndexError:
            raise Error(f"index {index} is out of range for a dataset of size {len(self)}") from None

    def _item(self, *parts: Any) -> list[Any]:
        changes = self.transform, self.target_transform
        return [part if change is None else change(part) for part, change in zip(parts, changes)]
