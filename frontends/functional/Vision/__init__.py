"""hasktorch's `Torch.Vision`, with the MNIST reader of `Torch.Typed.Vision`.

Where Haskell gives `Either String a`, a function here gives the `a`, or raises.
"""

# ruff: noqa: F403

from ..._boundary import publish as _publish
from . import _files, _images, _mnist
from ._files import *
from ._images import *
from ._mnist import *

__all__: list[str] = []
__all__ += _files.__all__
__all__ += _images.__all__
__all__ += _mnist.__all__
_publish(__name__)
