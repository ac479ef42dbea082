"""Random draws, from the `generator` given or else from the default one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Unpack, overload

from ...core import dtypes, ops
from ...core.random import distributions, pytorch
from ...core.tensor import shape_of
from .forms import chosen_dtype, finished, made, made_like, overloaded
from .types import Gathered, Generator, Out, Tensor, TensorOptions


def rand(
    cls: type[Tensor],
    *size: Gathered,
    generator: Generator | None = None,
    out: Out = None,
    **options: Unpack[TensorOptions],
) -> Tensor:
    """Uniform draws on [0, 1)."""
    return made(pytorch.uniform, cls, size, options, dtypes.float32, 0, 1, generator)


def randn(
    cls: type[Tensor],
    *size: Gathered,
    generator: Generator | None = None,
    out: Out = None,
    **options: Unpack[TensorOptions],
) -> Tensor:
    """Standard normal draws."""
    return made(pytorch.normal, cls, size, options, dtypes.float32, 0, 1, generator)


def rand_like(
    input: Tensor, *, generator: Generator | None = None, **options: Unpack[TensorOptions]
) -> Tensor:
    """`rand` with a tensor's shape and dtype."""
    return made_like(pytorch.uniform, input, options, 0, 1, generator)


def randn_like(
    input: Tensor, *, generator: Generator | None = None, **options: Unpack[TensorOptions]
) -> Tensor:
    """`randn` with a tensor's shape and dtype."""
    return made_like(pytorch.normal, input, options, 0, 1, generator)


@overload
def randint(
    cls: type[Tensor],
    high: int,
    size: Sequence[int],
    *,
    generator: Generator | None = None,
    out: Out = None,
    **options: Unpack[TensorOptions],
) -> Tensor:
    return made(pytorch.integers, cls, size, options, dtypes.int64, 0, high, generator)


@overload
def randint(
    cls: type[Tensor],
    low: int,
    high: int,
    size: Sequence[int],
    *,
    generator: Generator | None = None,
    out: Out = None,
    **options: Unpack[TensorOptions],
) -> Tensor:
    return made(pytorch.integers, cls, size, options, dtypes.int64, low, high, generator)


@overloaded
def randint(*arguments: Any, **options: Any) -> Any:
    """Uniform integers from `low`, or 0, up to but not including `high`."""


@overload
def randint_like(
    input: Tensor, high: int, *, generator: Generator | None = None, **options: Unpack[TensorOptions]
) -> Tensor:
    return made_like(pytorch.integers, input, options, 0, high, generator)


@overload
def randint_like(
    input: Tensor,
    low: int,
    high: int,
    *,
    generator: Generator | None = None,
    **options: Unpack[TensorOptions],
) -> Tensor:
    return made_like(pytorch.integers, input, options, low, high, generator)


@overloaded
def randint_like(*arguments: Any, **options: Any) -> Any:
    """`randint` with a tensor's shape and dtype."""


def randperm(
    cls: type[Tensor],
    n: int,
    *,
    generator: Generator | None = None,
    out: Out = None,
    **options: Unpack[TensorOptions],
) -> Tensor:
    """The integers from 0 to `n - 1`, shuffled."""
    dtype = chosen_dtype(options, dtypes.int64)
    return finished(pytorch.permutation(cls, n, dtype, generator), options)


def _redrawn(x: Tensor, draw: Callable[..., Tensor], *parameters: Any) -> Tensor:
    return ops.copy(x, draw(x._dialect, x._array.shape, x._array.dtype, *parameters))


def uniform_(input: Tensor, from_: float = 0, to: float = 1, *, generator: Generator | None = None) -> Tensor:
    """Fill with uniform draws on [from_, to)."""
    return _redrawn(input, pytorch.uniform, from_, to, generator)


def normal_(input: Tensor, mean: float = 0, std: float = 1, *, generator: Generator | None = None) -> Tensor:
    """Fill with normal draws."""
    return _redrawn(input, pytorch.normal, mean, std, generator)


@overload
def random_(input: Tensor, *, generator: Generator | None = None) -> Tensor:
    return _redrawn(input, pytorch.any_integers, generator)


@overload
def random_(input: Tensor, to: int, *, generator: Generator | None = None) -> Tensor:
    return _redrawn(input, pytorch.integers, 0, to, generator)


@overload
def random_(input: Tensor, from_: int, to: int | None, *, generator: Generator | None = None) -> Tensor:
    return _redrawn(input, pytorch.integers, from_, to, generator)


@overloaded
def random_(*arguments: Any, **options: Any) -> Any:
    """Fill with uniform integers below `to`, or up to the largest that the dtype counts to exactly."""


def exponential_(input: Tensor, lambd: float = 1, *, generator: Generator | None = None) -> Tensor:
    """Fill with exponential draws of mean `1 / lambd`."""
    return _redrawn(input, distributions.exponential, lambd, generator)


def cauchy_(
    input: Tensor, median: float = 0, sigma: float = 1, *, generator: Generator | None = None
) -> Tensor:
    """Fill with Cauchy draws."""
    return _redrawn(input, distributions.cauchy, median, sigma, generator)


def geometric_(input: Tensor, p: float, *, generator: Generator | None = None) -> Tensor:
    """Fill with the numbers of trials that it takes to succeed once."""
    return _redrawn(input, distributions.geometric, p, generator)


def log_normal_(
    input: Tensor, mean: float = 1, std: float = 2, *, generator: Generator | None = None
) -> Tensor:
    """Fill with draws whose logarithm is normal, with this mean and standard deviation."""
    return _redrawn(input, distributions.log_normal, mean, std, generator)


def bernoulli_(input: Tensor, p: Tensor | float = 0.5, *, generator: Generator | None = None) -> Tensor:
    """Fill with 1 at probability `p`, and otherwise 0."""
    if isinstance(p, (int, float)):
        return _redrawn(input, distributions.coin_flips, p, generator)
    return ops.copy(input, distributions.bernoulli(ops.expand(p, shape_of(input)), generator))


def bernoulli(
    input: Tensor, p: float | None = None, *, generator: Generator | None = None, out: Out = None
) -> Tensor:
    """1 at each element's probability, or at `p` if that is given, and otherwise 0."""
    if p is None:
        return distributions.bernoulli(input, generator)
    return bernoulli_(ops.zeros_like(input), p, generator=generator)


@overload
def normal(
    cls: type[Tensor],
    mean: float,
    std: float,
    size: Sequence[int],
    *,
    generator: Generator | None = None,
    out: Out = None,
    **options: Unpack[TensorOptions],
) -> Tensor:
    return made(pytorch.normal, cls, size, options, dtypes.float32, mean, std, generator)


@overload
def normal(
    mean: Tensor | float, std: Tensor | float = 1, *, generator: Generator | None = None, out: Out = None
) -> Tensor:
    return distributions.normal(mean, std, generator)


@overloaded
def normal(*arguments: Any, **options: Any) -> Any:
    """Normal draws: of a given size, or one for each element of a tensor of means or deviations."""


def multinomial(
    input: Tensor,
    num_samples: int,
    replacement: bool = False,
    *,
    generator: Generator | None = None,
    out: Out = None,
) -> Tensor:
    """Positions drawn from a vector of weights, or from each row of a matrix of them."""
    return distributions.multinomial(input, num_samples, replacement, generator)


def poisson(input: Tensor, generator: Generator | None = None) -> Tensor:
    """A Poisson count for each rate."""
    return distributions.poisson(input, generator)


def binomial(count: Tensor, prob: Tensor, generator: Generator | None = None) -> Tensor:
    """The number of successes in each number of trials."""
    return distributions.binomial(count, prob, generator)
