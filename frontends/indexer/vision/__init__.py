"""gotch's package `vision`: picture files, data sets in local files, augmentations and published models."""

# ruff: noqa: F403

from ..._boundary import publish as _publish
from . import _datasets, _imagenet, _images, _inception, _mobile, _resnets, _stacks, aug
from ._datasets import *
from ._imagenet import *
from ._images import *
from ._inception import *
from ._mobile import *
from ._resnets import *
from ._stacks import *

__all__ = ["aug"]
__all__ += _datasets.__all__
__all__ += _imagenet.__all__
__all__ += _images.__all__
__all__ += _inception.__all__
__all__ += _mobile.__all__
__all__ += _resnets.__all__
__all__ += _stacks.__all__
_publish(__name__)
