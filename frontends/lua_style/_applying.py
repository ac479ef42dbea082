"""Calling a Python function on each element. It returns the new value, or None to keep the old."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...core.torch7 import applying
from ._base import Tensor
from ._forms import plain


@plain()
def apply(x: Tensor, function: Callable[..., Any]) -> Tensor:
    """Replace each element by `function(element)`. A pure numeric function is compiled for a large tensor."""
    return applying.apply(function, x)


@plain()
def map(x: Tensor, y: Tensor, function: Callable[..., Any]) -> Tensor:
    """Replace each element by `function(element, that of y)`."""
    return applying.apply(function, x, [y])


@plain()
def map2(x: Tensor, y: Tensor, z: Tensor, function: Callable[..., Any]) -> Tensor:
    """Replace each element by `function(element, that of y, that of z)`."""
    return applying.apply(function, x, [y, z])


class Methods:
    __slots__ = ()

    apply = apply
    map = map
    map2 = map2
