"""`TorchVision::Utils`."""

from ..._boundary import publish as _publish
from ._grids import make_grid, save_image
from ._image import image_from_array

__all__ = ["image_from_array", "make_grid", "save_image"]
_publish(__name__)
