"""`TorchVision::Models`. Their parameters have the names that the published weights have."""

# ruff: noqa: F403

from ...._boundary import publish as _publish
from . import _resnets, _stacks
from ._resnets import *
from ._stacks import *

__all__: list[str] = []
__all__ += _resnets.__all__
__all__ += _stacks.__all__
_publish(__name__)
