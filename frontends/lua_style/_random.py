"""Torch7's random numbers. Each function draws from a `Generator`, or else from the shared default one."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, overload

from ...core import dtypes, ops
from ...core.dtypes import DType
from ...core.errors import ArgumentError
from ...core.random import pytorch
from ...core.random.twister import Twister
from ...core.tensor import count_of
from ...core.torch7 import random as torch7
from ._base import Tensor, check_rank, paired, shape_for, tensor_class, unexpected, whole
from ._forms import family, in_place, like, member, overloaded, plain
from ._kinds import Bytes, Floats, Longs, Real, Size, Table
from ._selection import from_one
from ._types import ALL, FLOATING

__all__ = [
    "Generator", "bernoulli", "cauchy", "exponential", "geometric", "getRNGState", "initialSeed", "logNormal",
    "manualSeed", "multinomial", "multinomialAlias", "multinomialAliasSetup", "normal", "rand", "randn",
    "random", "randperm", "seed", "setRNGState", "uniform",
]  # fmt: skip


class Generator:
    """A stream of random numbers of its own, seeded by the system. Pass it before a function's numbers."""

    __slots__ = ("__weakref__", "_twister")

    def __init__(self) -> None:
        self._twister = Twister()

    def __repr__(self) -> str:
        return "torch.Generator"


class _DefaultGenerator(Generator):
    __slots__ = ()
    _twister: Any = property(lambda _: torch7.defaults.generator)


_DEFAULT = object.__new__(_DefaultGenerator)


@plain(ALL)
def seed(generator: Generator = _DEFAULT) -> int:
    """Restart the stream from a seed that the system supplies, and return that seed."""
    return torch7.reseed_from_system(generator._twister)


@overload
def manualSeed(seed: int) -> None: ...
@overload
def manualSeed(generator: Generator, seed: int) -> None: ...
@overloaded(ALL)
def manualSeed(seed: int, generator: Generator = _DEFAULT) -> None:
    """Restart the stream from `seed`."""
    generator._twister.reseed(whole(seed))


@plain(ALL)
def initialSeed(generator: Generator = _DEFAULT) -> int:
    """The seed that the stream started from."""
    return torch7.initial_seed(generator._twister)


@overload
def getRNGState(generator: Generator = ..., flags: Bytes = ...) -> Tensor: ...
@overload
def getRNGState(flags: Bytes) -> Tensor: ...
@overloaded(ALL)
def getRNGState(generator: Generator = _DEFAULT) -> Tensor:
    """The generator's state as a ByteTensor, in Torch7's own layout."""
    return torch7.get_state(tensor_class(), generator._twister)


@overload
def setRNGState(state: Bytes) -> Tensor: ...
@overload
def setRNGState(generator: Generator, state: Bytes) -> Tensor: ...
@overloaded(ALL)
def setRNGState(state: Bytes, generator: Generator = _DEFAULT) -> Tensor:
    """Go back to a state from `getRNGState`, and return it."""
    torch7.set_state(generator._twister, state)
    return state


def _drawn(
    x: Tensor | None, generator: Generator, draw: Callable[..., Any], wide: DType, *numbers: Any
) -> Any:
    """Fill `x` with draws; or return one draw of the type `wide`, if there is no tensor."""
    if x is None:
        return ops.item(draw(tensor_class(), (), wide, *numbers, generator._twister))
    return ops.copy(x, draw(x._dialect, x._array.shape, x._array.dtype, *numbers, generator._twister))


@overload
def _continuous(a: float = ..., b: float = ...) -> float: ...
@overload
def _continuous(generator: Generator, a: float = ..., b: float = ...) -> float: ...
@overload
def _continuous(x: Tensor, a: Real = ..., b: Real = ...) -> Tensor: ...
@overload
def _continuous(x: Tensor, generator: Generator, a: Real = ..., b: Real = ...) -> Tensor: ...
@family
def _continuous(
    kind: Any, x: Any = None, a: Any = None, b: Any = None, generator: Generator = _DEFAULT
) -> Any:
    draw, usual_a, usual_b = kind
    return _drawn(
        x, generator, draw, dtypes.float64, usual_a if a is None else a, usual_b if b is None else b
    )


def _two_numbers(name: str, draw: Any, a: float, b: float, doc: str):  # noqa: ANN202 (it has the overloads)
    doc += f" By default `a` is {a} and `b` is {b}. Fills `x`, or returns one number."
    return member(_continuous, name, (draw, float(a), float(b)), doc, FLOATING)


uniform = _two_numbers("uniform", torch7.uniform, 0, 1, "Uniform on [a, b).")
normal = _two_numbers("normal", torch7.normal, 0, 1, "Normal, with mean `a` and standard deviation `b`.")
cauchy = _two_numbers("cauchy", torch7.cauchy, 0, 1, "Cauchy, with median `a` and scale `b`.")
logNormal = _two_numbers("logNormal", torch7.log_normal, 1, 2, "The exponential of `normal(a, b)`.")


@overload
def exponential(rate: float) -> float: ...
@overload
def exponential(generator: Generator, rate: float) -> float: ...
@overload
def exponential(x: Tensor, rate: Real) -> Tensor: ...
@overload
def exponential(x: Tensor, generator: Generator, rate: Real) -> Tensor: ...
@overloaded(FLOATING)
def exponential(rate: float, x: Tensor | None = None, generator: Generator = _DEFAULT) -> Any:
    """Exponential, with mean `1 / rate`. Fills `x`, or returns one number."""
    return _drawn(x, generator, torch7.exponential, dtypes.float64, rate)


@overload
def geometric(p: float) -> int: ...
@overload
def geometric(generator: Generator, p: float) -> int: ...
@overload
def geometric(x: Tensor, p: float) -> Tensor: ...
@overload
def geometric(x: Tensor, generator: Generator, p: float) -> Tensor: ...
@overloaded()
def geometric(p: float, x: Tensor | None = None, generator: Generator = _DEFAULT) -> Any:
    """Each i from 1 up with probability `(1 - p) * p ** (i - 1)`. Fills `x`, or returns one number."""
    return _drawn(x, generator, torch7.geometric, dtypes.int64, p)


@overload
def bernoulli(p: float = 0.5) -> int: ...
@overload
def bernoulli(generator: Generator, p: float = 0.5) -> int: ...
@overload
def bernoulli(x: Tensor, p: float = 0.5) -> Tensor: ...
@overload
def bernoulli(x: Tensor, generator: Generator, p: float = 0.5) -> Tensor: ...
@overload
def bernoulli(x: Tensor, chances: Floats) -> Tensor: ...
@overload
def bernoulli(x: Tensor, generator: Generator, chances: Floats) -> Tensor: ...
@overloaded()
def bernoulli(
    x: Tensor | None = None, generator: Generator = _DEFAULT, p: float = 0.5, chances: Floats | None = None
) -> Any:
    """1 with probability `p`, by default 0.5, else 0. Fills `x`, or returns one number."""
    chance = p if x is None or chances is None else paired(x, chances)
    return _drawn(x, generator, torch7.bernoulli, dtypes.int64, chance)


@overload
def random(high: int = ...) -> int: ...
@overload
def random(generator: Generator, high: int = ...) -> int: ...
@overload
def random(low: int, high: int) -> int: ...
@overload
def random(generator: Generator, low: int, high: int) -> int: ...
@overload
def random(x: Tensor, high: int = ...) -> Tensor: ...
@overload
def random(x: Tensor, generator: Generator, high: int = ...) -> Tensor: ...
@overload
def random(x: Tensor, low: int, high: int) -> Tensor: ...
@overload
def random(x: Tensor, generator: Generator, low: int, high: int) -> Tensor: ...
@overloaded()
def random(
    x: Tensor | None = None, generator: Generator = _DEFAULT, low: int = 1, high: int | None = None
) -> Any:
    """Whole numbers from `low`, by default 1, to `high`; or 32 random bits. Fills `x`, or returns one."""
    return _drawn(
        x, generator, torch7.integers, dtypes.int64, None if high is None else (whole(low), whole(high))
    )


@overload
def rand(*sizes: Size) -> Tensor: ...
@overload
def rand(res: Tensor, *sizes: Size) -> Tensor: ...
@overload
def rand(generator: Generator, *sizes: Size) -> Tensor: ...
@overload
def rand(res: Tensor, generator: Generator, *sizes: Size) -> Tensor: ...
@overloaded(FLOATING)
def rand(dtype: DType, generator: Generator = _DEFAULT, *sizes: int) -> Tensor:
    """A tensor of uniform draws on [0, 1)."""
    return torch7.uniform(tensor_class(), shape_for(sizes), dtype, 0, 1, generator._twister)


@like(rand, FLOATING)
def randn(dtype: DType, generator: Generator = _DEFAULT, *sizes: int) -> Tensor:
    """A tensor of standard normal draws."""
    return torch7.normal(tensor_class(), shape_for(sizes), dtype, 0, 1, generator._twister)


@overload
def randperm(n: int) -> Tensor: ...
@overload
def randperm(res: Tensor, n: int) -> Tensor: ...
@overload
def randperm(generator: Generator, n: int) -> Tensor: ...
@overload
def randperm(res: Tensor, generator: Generator, n: int) -> Tensor: ...
@overloaded()
def randperm(n: int, dtype: DType, generator: Generator = _DEFAULT) -> Tensor:
    """The numbers from 1 to `n`, shuffled."""
    if n < 1:
        raise ArgumentError("n must be at least 1, not {n}", n=n)
    return from_one(ops.cast(pytorch.permutation(tensor_class(), n, dtypes.int64, generator._twister), dtype))


@overload
def multinomial(weights: Tensor, count: int, replacement: bool = False) -> Tensor: ...
@overload
def multinomial(indices: Longs, weights: Tensor, count: int, replacement: bool = False) -> Tensor: ...
@overload
def multinomial(generator: Generator, weights: Tensor, count: int, replacement: bool = False) -> Tensor: ...
@overload
def multinomial(
    indices: Longs, generator: Generator, weights: Tensor, count: int, replacement: bool = False
) -> Tensor: ...
@overloaded(FLOATING)
def multinomial(
    weights: Tensor, count: int, generator: Generator = _DEFAULT, replacement: bool = False
) -> Tensor:
    """`count` indices for each row of `weights`, drawn in proportion to them."""
    check_rank(weights, 1, 2)
    return from_one(torch7.multinomial(weights, count, replacement, generator._twister))


@plain(FLOATING)
def multinomialAliasSetup(weights: Tensor, state: list[Any] | None = None) -> list[Tensor]:
    """The tables with which `multinomialAlias` draws in constant time. `state` is a list to reuse."""
    check_rank(weights, 1)
    aliases, shares = torch7.alias_tables(weights)
    state = [] if state is None else state
    state[:] = from_one(aliases), shares
    return state


@plain(ALL)
def multinomialAlias(output: Longs, state: Table) -> Tensor:
    """Fill a LongTensor with indices drawn by the tables from `multinomialAliasSetup`."""
    if len(state) != 2 or not all(isinstance(table, Tensor) for table in state):
        raise unexpected(state, "the two tensors from multinomialAliasSetup")
    drawn = torch7.draw_by_alias(ops.sub(state[0], 1), state[1], count_of(output), _DEFAULT._twister)
    return ops.copy(output, paired(output, from_one(drawn)))


class Methods:
    __slots__ = ()

    uniform = uniform
    normal = normal
    cauchy = cauchy
    logNormal = logNormal
    exponential = exponential
    geometric = geometric
    bernoulli = bernoulli
    random = random
    multinomial = multinomial
    rand = in_place(rand)
    randn = in_place(randn)
    randperm = in_place(randperm)
