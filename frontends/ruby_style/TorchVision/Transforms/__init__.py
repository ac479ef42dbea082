"""`TorchVision::Transforms`: modules that prepare a picture. `F` has their functions."""

from ...._boundary import publish as _publish
from . import Functional
from . import Functional as F
from ._modules import (
    CenterCrop,
    Compose,
    Normalize,
    RandomHorizontalFlip,
    RandomResizedCrop,
    RandomVerticalFlip,
    Resize,
    ToTensor,
)

__all__ = [
    "CenterCrop", "Compose", "F", "Functional", "Normalize", "RandomHorizontalFlip", "RandomResizedCrop",
    "RandomVerticalFlip", "Resize", "ToTensor",
]  # fmt: skip
_publish(__name__)
