"""The five dialects, each imported on first use, and `convert`, which passes tensors between them."""

from ._convert import convert

__all__ = ["convert"]
