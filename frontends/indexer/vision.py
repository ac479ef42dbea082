"""gotch's package `vision`: image data sets in local files."""

from ._vision import Dataset, LoadMNISTDir

__all__ = ["Dataset", "LoadMNISTDir"]
