"""hasktorch's `Torch.Data`: data sets, streams of samples, batching and CSV files.

A `ListT`, or a `Producer`, is a Python iterator, and a `Pipe` is a function from one to another. A function
in `ContT` returns its stream. Its threads start at the first sample, and end when it ends or is dropped.
"""

# ruff: noqa: F403

from ..._boundary import publish as _publish
from . import _csv, _datasets, _streams
from ._csv import *
from ._datasets import *
from ._streams import *

__all__: list[str] = []
__all__ += _csv.__all__
__all__ += _datasets.__all__
__all__ += _streams.__all__

_publish(__name__)
