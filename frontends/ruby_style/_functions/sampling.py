"""Random draws, from the `generator` given or else from the default one."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..._aten import sampling as aten
from .._native import factory, method, native

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = [
    "bernoulli", "binomial", "multinomial", "normal", "poisson", "rand", "rand_like", "randint",
    "randint_like", "randn", "randn_like", "randperm",
]  # fmt: skip

rand = factory(aten.rand)
randn = factory(aten.randn)
rand_like = native(aten.rand_like)
randn_like = native(aten.randn_like)
randint = factory(aten.randint)
randint_like = native(aten.randint_like)
randperm = factory(aten.randperm)
bernoulli = native(aten.bernoulli)
normal: Callable[..., Tensor] = native(aten.normal)  # only one of its overloads is a factory
multinomial = native(aten.multinomial)
poisson = native(aten.poisson)
binomial = native(aten.binomial)


class Sampling:
    """The methods, and the in-place ones."""

    __slots__ = ()

    uniform_ = method(aten.uniform_)
    normal_ = method(aten.normal_)
    random_ = method(aten.random_)
    exponential_ = method(aten.exponential_)
    cauchy_ = method(aten.cauchy_)
    geometric_ = method(aten.geometric_)
    log_normal_ = method(aten.log_normal_)
    bernoulli_ = method(aten.bernoulli_)
    bernoulli = method(aten.bernoulli)
    multinomial = method(aten.multinomial)
