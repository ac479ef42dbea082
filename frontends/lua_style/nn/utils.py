"""Helpers for writing modules whose inputs may be nested lists of tensors."""

from ..._boundary import publish as _publish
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
_publish(__name__)
