"""hasktorch's `Torch.Optim.CppOptim`: libtorch's optimizers, which update a model's parameters in place."""

# ruff: noqa: F403

from ..._boundary import publish as _publish
from . import _options, _stepping
from ._options import *
from ._stepping import *

__all__: list[str] = []
__all__ += _options.__all__
__all__ += _stepping.__all__

_publish(__name__)
