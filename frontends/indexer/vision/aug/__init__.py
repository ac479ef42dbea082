"""gotch's package `vision/aug`. Pictures are Uint8 `[channels, height, width]`."""

# ruff: noqa: F403

from ...._boundary import publish as _publish
from . import _composing, _geometry, _tones
from ._composing import *
from ._geometry import *
from ._tones import *

__all__: list[str] = []
__all__ += _composing.__all__
__all__ += _geometry.__all__
__all__ += _tones.__all__
_publish(__name__)
