"""The torch.rb dialect: `from tensorglot.frontends import ruby_style as Torch`.

Ruby's `add!` is `add_`, `contiguous?` is `is_contiguous`, `:float32` is "float32" and `1..2` is
`Torch.Range(1, 2)`. The namespaces, such as `NN` and `Linalg`, are imported on first use.
"""

# ruff: noqa: F403, I001
# fmt: off
import importlib as _importlib
import typing as _typing

from ...core import ops as _ops
from ...core.tensor import Tensor as _AnyTensor
from .._boundary import publish as _publish
from . import _dtype_names
from ._dtype_names import *
from ._dialect import ArgumentError, Error, NotImplementedYet
from ._enumerable import Enumerator
from ._functions.attributes import *
from ._functions.binary import *
from ._functions.copies import *
from ._functions.criteria import *
from ._functions.factories import *
from ._functions.joining import *
from ._functions.layers import *
from ._functions.matrices import *
from ._functions.ordering import *
from ._functions.products import *
from ._functions.reductions import *
from ._functions.sampling import *
from ._functions.selection import *
from ._functions.signals import *
from ._functions.unary import *
from ._functions.views import *
from ._functions import (
    attributes as _attributes, binary as _binary, copies as _copies, criteria as _criteria,
    factories as _factories, joining as _joining, layers as _layers, matrices as _matrices,
    ordering as _ordering, products as _products, reductions as _reductions, sampling as _sampling,
    selection as _selection, signals as _signals, unary as _unary, views as _views,
)
from ._generator import Generator, manual_seed
from ._grad_mode import enable_grad, grad_enabled, is_grad_enabled, no_grad, set_grad_enabled
from ._hardware import Backends, CUDA, parallel_info, show_config
from ._indexing import Range
from ._options import Device, device
from ._storage import ByteStorage
from ._tensor import (
    BoolTensor, ByteTensor, CharTensor, DoubleTensor, FloatTensor, HalfTensor, IntTensor, LongTensor,
    ShortTensor, Tensor,
)

if _typing.TYPE_CHECKING:
    from . import Autograd, Distributions, FFT, Hub, JIT, Linalg, NN, Optim, Random, Special, Utils
    from . import TorchVision
    from ._files import load, save
else:  # out of a type checker's sight, so that it can refuse a misspelt name

    def __getattr__(name: str) -> object:
        if name in ("load", "save"):
            globals()[name] = getattr(_importlib.import_module("._files", __name__), name)
            _publish(__name__)
            return globals()[name]
        if name in __all__:
            return _importlib.import_module(f".{name}", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "CUDA", "FFT", "JIT", "NN", "ArgumentError", "Autograd", "Backends", "BoolTensor", "ByteStorage",
    "ByteTensor", "CharTensor", "Device", "Distributions", "DoubleTensor", "Enumerator", "Error",
    "FloatTensor", "Generator", "HalfTensor", "Hub", "IntTensor", "Linalg", "LongTensor", "NotImplementedYet",
    "Optim", "Random", "Range", "ShortTensor", "Special", "Tensor",
    "TorchVision", "Utils", "device", "enable_grad",
    "grad_enabled", "is_grad_enabled", "load", "manual_seed", "no_grad", "parallel_info", "save",
    "set_grad_enabled", "show_config",
]
__all__ += _dtype_names.__all__
__all__ += _attributes.__all__
__all__ += _binary.__all__
__all__ += _copies.__all__
__all__ += _criteria.__all__
__all__ += _factories.__all__
__all__ += _joining.__all__
__all__ += _layers.__all__
__all__ += _matrices.__all__
__all__ += _ordering.__all__
__all__ += _products.__all__
__all__ += _reductions.__all__
__all__ += _sampling.__all__
__all__ += _selection.__all__
__all__ += _signals.__all__
__all__ += _unary.__all__
__all__ += _views.__all__


def __dir__() -> list[str]:
    return __all__


def _receive(x: _AnyTensor) -> Tensor:
    """Any dialect's tensor as one of this dialect's, for `convert`."""
    return _ops.alias(x, Tensor)


_publish(__name__)
