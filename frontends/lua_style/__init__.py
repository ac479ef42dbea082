"""Torch7's tensor library, counting from 1: `from tensorglot.frontends import lua_style as torch`.

`torch.f(x)` makes a new tensor, `torch.f(res, x)` writes into `res`, and the method `x.f()` works in
place wherever Torch7's does.
"""

# ruff: noqa: F403 (each subject lists its own names)

import importlib as _importlib
import typing as _typing

from .._boundary import publish as _publish
from . import (
    _constructors,
    _convolution,
    _elementwise,
    _environment,
    _factories,
    _lapack,
    _layout,
    _ordering,
    _products,
    _random,
    _reductions,
    _saving,
    _selection,
    _views,
)
from ._constructors import *
from ._convolution import *
from ._dialect import DIALECT as _DIALECT
from ._dialect import Error
from ._elementwise import *
from ._environment import *
from ._factories import *
from ._file_kinds import DiskFile, MemoryFile, PipeFile
from ._files import File
from ._lapack import *
from ._layout import *
from ._ordering import *
from ._products import *
from ._random import *
from ._receiving import receive as _receive  # noqa: F401
from ._reductions import *
from ._saving import *
from ._selection import *
from ._storage import Storage
from ._tensor import Tensor
from ._views import *

if _typing.TYPE_CHECKING:
    from . import cudnn, gnuplot, graph, image, nn, nngraph, nnx, optim, xlua
else:

    def __getattr__(name: str) -> object:
        """Import the larger libraries when they are first used."""
        if name not in ("cudnn", "gnuplot", "graph", "image", "nn", "nngraph", "nnx", "optim", "xlua"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return _importlib.import_module(f"{__name__}.{name}")

    def __dir__() -> list[str]:
        return sorted({*__all__, *[name for name in globals() if name[0] == "_"]})


__all__ = [
    "DiskFile", "Error", "File", "MemoryFile", "PipeFile", "Storage", "Tensor", "cudnn", "gnuplot", "graph",
    "image", "nn", "nngraph", "nnx", "optim", "xlua",
]  # fmt: skip
__all__ += _constructors.__all__
__all__ += _convolution.__all__
__all__ += _elementwise.__all__
__all__ += _environment.__all__
__all__ += _factories.__all__
__all__ += _lapack.__all__
__all__ += _layout.__all__
__all__ += _ordering.__all__
__all__ += _products.__all__
__all__ += _random.__all__
__all__ += _reductions.__all__
__all__ += _saving.__all__
__all__ += _selection.__all__
__all__ += _views.__all__
_publish(__name__, *_DIALECT.errors.values())
