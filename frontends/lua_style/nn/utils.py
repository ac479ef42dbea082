"""Helpers for writing modules whose inputs may be nested lists of tensors."""

from ._helpers import (
    addSingletonDimension,
    clear,
    contiguousView,
    recursiveAdd,
    recursiveCopy,
    recursiveFill,
    recursiveResizeAs,
    recursiveType,
)

__all__ = [
    "addSingletonDimension",
    "clear",
    "contiguousView",
    "recursiveAdd",
    "recursiveCopy",
    "recursiveFill",
    "recursiveResizeAs",
    "recursiveType",
]
