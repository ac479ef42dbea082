"""`TorchVision::Transforms::Functional`. Those that keep a picture's kind also take tensors."""

from ...._boundary import publish as _publish
from ._functions import center_crop, crop, hflip, normalize, resize, resized_crop, to_tensor, vflip

__all__ = ["center_crop", "crop", "hflip", "normalize", "resize", "resized_crop", "to_tensor", "vflip"]
_publish(__name__)
