"""Dropout, with the masks that Torch7's generator gives."""

from typing import Any

from ....core import ops
from ....core.errors import ArgumentError
from ....core.storage import Shape
from ....core.tensor import count_of, dtype_of, resize, shape_of
from .._base import Tensor, check_rank
from .._classes import name_of
from ._arguments import require
from ._buffers import new_tensor
from ._layer import _Transfer


class _Dropping(_Transfer):
    p: float = 0.5
    v2 = False
    stochastic_inference = False
    noise: Any = None
    _scratch = ("noise",)
    _is_affine = True

    def _mask_shape(self, x: Tensor) -> Shape:
        return shape_of(x)

    def _is_random(self) -> bool:
        return bool(self.train or self.stochastic_inference) and self.p > 0

    def _advance(self, x: Tensor, out: Tensor | None) -> Tensor:
        if self._is_random():
            noise = self.noise
            if not isinstance(noise, Tensor) or dtype_of(noise) != dtype_of(x):
                noise = self.noise = x.new()
            resize(noise, self._mask_shape(x)).bernoulli(1 - self.p)
            if self.v2:
                noise.div(1 - self.p)
        return self._compute(x, out)

    def _compute(self, x: Tensor, out: Tensor | None) -> Tensor:
        if not self._is_random():
            return x if self.v2 else ops.mul(x, 1 - self.p, out)
        if self.noise is None or count_of(self.noise) == 0 or shape_of(self.noise) != self._mask_shape(x):
            raise ArgumentError("it has no mask for this input; call forward first")
        return ops.mul(x, self.noise, out)

    def _gradient(self, gradient: Tensor, x: Tensor, out: Tensor | None) -> Tensor:
        return self._compute(gradient, out)

    def setp(self, p: float) -> None:
        """Change the probability of dropping."""
        self.p = p

    def __str__(self) -> str:
        return f"{name_of(self)}({self.p:f})"


class Dropout(_Dropping):
    """In training, zeroes each element with probability `p` and scales up the rest.

    With `v1`, it scales the output down at inference instead.
    """

    def __init__(
        self, p: float = 0.5, v1: bool = False, inplace: bool = False, stochasticInference: bool = False
    ) -> None:
        require(0 <= p < 1, "p must satisfy 0 <= p < 1, not {p}", p=p)
        super().__init__()
        self.p, self.v2, self.stochastic_inference = p, not v1, stochasticInference
        if inplace:  # otherwise nil, so that memory optimisers leave it off
            self.inplace = True
        self.train, self.noise = True, new_tensor()


class SpatialDropout(_Dropping):
    """In training, zeroes each channel with probability `p`. At inference, scales by `1 - p`."""

    _rank = 2

    def __init__(self, p: float = 0.5, stochasticInference: bool = False) -> None:
        require(0 <= p <= 1, "p must be from 0 to 1, not {p}", p=p)
        super().__init__()
        self.p, self.stochastic_inference = p, stochasticInference
        self.train, self.noise = True, new_tensor()

    def _mask_shape(self, x: Tensor) -> Shape:
        check_rank(x, self._rank + 1, self._rank + 2)
        return shape_of(x)[: -self._rank] + (1,) * self._rank


class VolumetricDropout(SpatialDropout):
    """SpatialDropout for volumes."""

    _rank = 3
