"""Calling a Python function on each element. It returns the new value, or None to keep the old."""

from ...core.torch7 import applying
from ._base import Tensor
from ._forms import forms
from ._kinds import Function


@forms()
def apply(x: Tensor, function: Function) -> Tensor:
    """Replace each element by `function(element)`. A pure numeric function is compiled for a large tensor."""
    return applying.apply(function, x)


@forms()
def map(x: Tensor, y: Tensor, function: Function) -> Tensor:
    """Replace each element by `function(element, that of y)`."""
    return applying.apply(function, x, [y])


@forms()
def map2(x: Tensor, y: Tensor, z: Tensor, function: Function) -> Tensor:
    """Replace each element by `function(element, that of y, that of z)`."""
    return applying.apply(function, x, [y, z])
