"""Torch7's random numbers. Each function draws from a `Generator`, or else from the shared default one."""

from collections.abc import Callable
from typing import Any

from ...core import dtypes, ops
from ...core.dtypes import DType
from ...core.errors import ArgumentError
from ...core.random import pytorch
from ...core.random.twister import Twister
from ...core.tensor import count_of, dtype_of, shape_of
from ...core.torch7 import random as torch7
from ...core.torch7.ops import as_element
from ._base import Tensor, check_rank, paired, shape_for, tensor_class, unexpected
from ._forms import family_member, forms
from ._kinds import Bytes, Floats, Longs, Sizes, Table
from ._selection import from_one
from ._types import ALL, FLOATING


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


@forms("[generator]", types=ALL)
def seed(generator: Generator = _DEFAULT) -> int:
    """Restart the stream from a seed that the system supplies, and return that seed."""
    return torch7.reseed_from_system(generator._twister)


@forms("[generator] seed", types=ALL)
def manualSeed(seed: int, generator: Generator = _DEFAULT) -> None:
    """Restart the stream from `seed`."""
    generator._twister.reseed(seed)


@forms("[generator]", types=ALL)
def initialSeed(generator: Generator = _DEFAULT) -> int:
    """The seed that the stream started from."""
    return torch7.initial_seed(generator._twister)


@forms("[generator] [flags]", types=ALL)
def getRNGState(generator: Generator = _DEFAULT) -> Tensor:
    """The generator's state as a ByteTensor, in Torch7's own layout."""
    return torch7.get_state(tensor_class(), generator._twister)


@forms("[generator] state", types=ALL)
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
    return ops.copy(x, draw(tensor_class(), shape_of(x), dtype_of(x), *numbers, generator._twister))


def _continuous(
    name: str, draw: Callable[..., Any], defaults: tuple[float, float], doc: str
) -> Callable[..., Any]:
    def body(
        x: Tensor | None = None,
        generator: Generator = _DEFAULT,
        a: float = defaults[0],
        b: float = defaults[1],
    ) -> Any:
        return _drawn(x, generator, draw, dtypes.float64, *_rounded_for(x, a, b))

    doc += f" By default `a` is {defaults[0]} and `b` is {defaults[1]}. Fills `x`, or returns one number."
    return forms("[generator] [a] [b]", "x [generator] [a] [b]", types=FLOATING)(
        family_member(body, name, doc)
    )


def _rounded_for(x: Tensor | None, *numbers: float) -> list[float]:
    return [number if x is None else as_element(number, dtype_of(x)) for number in numbers]


uniform = _continuous("uniform", torch7.uniform, (0, 1), "Uniform on [a, b).")
normal = _continuous("normal", torch7.normal, (0, 1), "Normal, with mean `a` and standard deviation `b`.")
cauchy = _continuous("cauchy", torch7.cauchy, (0, 1), "Cauchy, with median `a` and scale `b`.")
logNormal = _continuous("logNormal", torch7.log_normal, (1, 2), "The exponential of `normal(a, b)`.")


@forms("[generator] rate", "x [generator] rate", types=FLOATING)
def exponential(rate: float, x: Tensor | None = None, generator: Generator = _DEFAULT) -> Any:
    """Exponential, with mean `1 / rate`. Fills `x`, or returns one number."""
    return _drawn(x, generator, torch7.exponential, dtypes.float64, *_rounded_for(x, rate))


@forms("[generator] p", "x [generator] p")
def geometric(p: float, x: Tensor | None = None, generator: Generator = _DEFAULT) -> Any:
    """Each i from 1 up with probability `(1 - p) * p ** (i - 1)`. Fills `x`, or returns one number."""
    return _drawn(x, generator, torch7.geometric, dtypes.int64, p)


@forms("[generator] [p]", "x [generator] [p]", "x [generator] chances")
def bernoulli(
    x: Tensor | None = None, generator: Generator = _DEFAULT, p: float = 0.5, chances: Floats | None = None
) -> Any:
    """1 with probability `p`, by default 0.5, else 0. Fills `x`, or returns one number."""
    return _drawn(
        x,
        generator,
        torch7.bernoulli,
        dtypes.int64,
        p if x is None or chances is None else paired(x, chances),
    )


@forms("[generator] [high]", "[generator] low high", "x [generator] [high]", "x [generator] low high")
def random(
    x: Tensor | None = None, generator: Generator = _DEFAULT, low: int = 1, high: int | None = None
) -> Any:
    """Whole numbers from `low`, by default 1, to `high`; or 32 random bits. Fills `x`, or returns one."""
    return _drawn(x, generator, torch7.integers, dtypes.int64, None if high is None else (low, high))


@forms("[res] [generator] sizes", types=FLOATING)
def rand(sizes: Sizes, dtype: DType, generator: Generator = _DEFAULT) -> Tensor:
    """A tensor of uniform draws on [0, 1)."""
    return torch7.uniform(tensor_class(), shape_for(sizes), dtype, 0, 1, generator._twister)


@forms("[res] [generator] sizes", types=FLOATING)
def randn(sizes: Sizes, dtype: DType, generator: Generator = _DEFAULT) -> Tensor:
    """A tensor of standard normal draws."""
    return torch7.normal(tensor_class(), shape_for(sizes), dtype, 0, 1, generator._twister)


@forms("[res] [generator] n")
def randperm(n: int, dtype: DType, generator: Generator = _DEFAULT) -> Tensor:
    """The numbers from 1 to `n`, shuffled."""
    if n < 1:
        raise ArgumentError("n must be at least 1, not {n}", n=n)
    return from_one(pytorch.permutation(tensor_class(), n, dtype, generator._twister))


@forms("[indices] [generator] weights count [replacement]", types=FLOATING)
def multinomial(
    weights: Tensor, count: int, generator: Generator = _DEFAULT, replacement: bool = False
) -> Tensor:
    """`count` indices for each row of `weights`, drawn in proportion to them."""
    check_rank(weights, 1, 2)
    return from_one(torch7.multinomial(weights, count, replacement, generator._twister))


@forms(types=FLOATING)
def multinomialAliasSetup(weights: Tensor, state: list[Any] | None = None) -> list[Tensor]:
    """The tables with which `multinomialAlias` draws in constant time. `state` is a list to reuse."""
    check_rank(weights, 1)
    aliases, shares = torch7.alias_tables(weights)
    state = [] if state is None else state
    state[:] = from_one(aliases), shares
    return state


@forms(types=ALL)
def multinomialAlias(output: Longs, state: Table) -> Tensor:
    """Fill a LongTensor with indices drawn by the tables from `multinomialAliasSetup`."""
    if len(state) != 2 or not all(isinstance(table, Tensor) for table in state):
        raise unexpected(state, "the two tensors from multinomialAliasSetup")
    drawn = torch7.draw_by_alias(ops.sub(state[0], 1), state[1], count_of(output), _DEFAULT._twister)
    return ops.copy(output, paired(output, from_one(drawn)))
