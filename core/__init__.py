"""The engine behind every dialect. Only the names listed here are public; the submodules are not."""

from . import interrupts as interrupts  # first, since it guards the imports below
from . import moved as moved
from .errors import TensorError
from .fusion import fuse
from .runtime.pool import get_num_threads, set_num_threads

__all__ = ["TensorError", "fuse", "get_num_threads", "set_num_threads"]
