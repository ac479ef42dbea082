"""Probability distributions, as objects to draw from."""

from collections.abc import Sequence as _Sequence

from ...core import ops as _ops
from ._dialect import ArgumentError as _ArgumentError
from ._functions import factories as _factories
from ._functions import sampling as _sampling
from ._grad_mode import no_grad as _no_grad
from ._native import method as _method
from ._native import native as _native
from ._tensor import Tensor as _Tensor

__all__ = ["Distribution", "ExponentialFamily", "Normal", "Utils"]


class Utils:
    """Help with writing a distribution."""

    @staticmethod
    @_native
    def broadcast_all(*values: _Tensor | float) -> list[_Tensor]:
        """Tensors and numbers as tensors of one shape. Numbers take the first tensor's dtype."""
        dtype = next((each.dtype for each in values if isinstance(each, _Tensor)), "float32")
        tensors = [x if isinstance(x, _Tensor) else _factories.tensor(x, dtype=dtype) for x in values]
        return list(_ops.broadcast_tensors(tensors))


class Distribution:
    """A base for distributions. A draw has the shape `sample_shape + batch_shape + event_shape`."""

    @_method
    def __init__(
        self,
        *,
        batch_shape: _Sequence[int] = (),
        event_shape: _Sequence[int] = (),
        validate_args: bool | None = None,
    ) -> None:
        self.batch_shape, self.event_shape, self.validate_args = [*batch_shape], [*event_shape], validate_args

    def _extended_shape(self, sample_shape: _Sequence[int] = ()) -> list[int]:
        return [*sample_shape, *self.batch_shape, *self.event_shape]


class ExponentialFamily(Distribution):
    """A base for the distributions of the exponential family."""


class Normal(ExponentialFamily):
    """The normal distribution. Its mean `loc` and standard deviation `scale` broadcast."""

    @_method
    def __init__(
        self, loc: _Tensor | float, scale: _Tensor | float, *, validate_args: bool | None = None
    ) -> None:
        self.loc, self.scale = Utils.broadcast_all(loc, scale)
        super().__init__(batch_shape=self.loc.shape, validate_args=validate_args)
        if validate_args and (self.loc.isnan().any() or not self.scale.gt(0).all()):
            raise _ArgumentError("Normal: loc must be a number, and scale must be positive")

    @_method
    def sample(self, sample_shape: _Sequence[int] = ()) -> _Tensor:
        """Draws outside the graph, with `sample_shape` in front of the parameters' shape."""
        shape = [*sample_shape, *self.loc.shape]
        with _no_grad():
            return _sampling.normal(self.loc.expand(shape), self.scale.expand(shape))
