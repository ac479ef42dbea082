"""The TorchScript interpreter, once, for torch.rb, gotch and hasktorch. It raises the core's errors.

An archive's code is parsed with `ast`, and each function becomes closures over `operators`, a closed table.
"""

from .compiler import missing_ops
from .module import Module, load

__all__ = ["Module", "load", "missing_ops"]
