"""hasktorch's `Torch.Distributions`. The type class's functions call a distribution's methods."""

from ..._boundary import publish as _publish
from . import Constraints, _distribution
from ._discrete import Bernoulli, Categorical
from ._distribution import *  # noqa: F403

__all__ = ["Bernoulli", "Categorical", "Constraints"]
__all__ += _distribution.__all__

_publish(__name__)
