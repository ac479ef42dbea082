"""gotch's package `vision`: image data sets in local files."""

from .._boundary import publish as _publish
from ._vision import Dataset, LoadMNISTDir

__all__ = ["Dataset", "LoadMNISTDir"]
_publish(__name__)
