"""gotch's package `pickle`: PyTorch's checkpoints. Nothing in a file is run."""

# ruff: noqa: F403

from .._boundary import publish as _publish
from . import _checkpoints
from ._checkpoints import *

__all__: list[str] = []
__all__ += _checkpoints.__all__
_publish(__name__)
