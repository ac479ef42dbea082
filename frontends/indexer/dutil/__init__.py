"""gotch's package `dutil`: data sets, samplers, a loader of batches, and folds for cross-validation."""

# ruff: noqa: F403

from ..._boundary import publish as _publish
from . import _folds, _loading, _samplers
from ._folds import *
from ._loading import *
from ._samplers import *

__all__: list[str] = []
__all__ += _folds.__all__
__all__ += _loading.__all__
__all__ += _samplers.__all__
_publish(__name__)
