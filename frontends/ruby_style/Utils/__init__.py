"""`Torch::Utils`."""

from . import Data

__all__ = ["Data"]
