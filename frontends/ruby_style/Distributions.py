"""Probability distributions, as objects to draw from."""

from collections.abc import Sequence as _Sequence

from ...core import ops as _ops
from ._functions import factories as _factories
from ._functions import sampling as _sampling
from ._grad_mode import no_grad as _no_grad
from ._native import method as _method
from ._tensor import Tensor as _Tensor

__all__ = ["Normal"]


class Normal:
    """The normal distribution. Its mean `loc` and standard deviation `scale` broadcast."""

    @_method
    def __init__(self, loc: _Tensor | float, scale: _Tensor | float) -> None:
        dtype = next((each.dtype for each in (loc, scale) if isinstance(each, _Tensor)), "float32")
        self.loc, self.scale = _ops.broadcast_tensors(
            [x if isinstance(x, _Tensor) else _factories.tensor(x, dtype=dtype) for x in (loc, scale)]
        )

    @_method
    def sample(self, sample_shape: _Sequence[int] = ()) -> _Tensor:
        """Draws outside the graph, with `sample_shape` in front of the parameters' shape."""
        shape = [*sample_shape, *self.loc.shape]
        with _no_grad():
            return _sampling.normal(self.loc.expand(shape), self.scale.expand(shape))
