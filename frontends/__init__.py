"""The five dialects, each imported on first use, and the functions that bring outside data to any of them."""

from ._convert import convert
from ._dask import map_blocks

__all__ = ["convert", "map_blocks"]
