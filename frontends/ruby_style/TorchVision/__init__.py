"""torchvision-ruby: `from tensorglot.frontends.ruby_style import TorchVision`."""

from ..._boundary import publish as _publish
from .._dialect import Error
from . import Datasets, Models, Transforms, Utils
from ._image import Image

__all__ = ["Datasets", "Error", "Image", "Models", "Transforms", "Utils"]
_publish(__name__)
