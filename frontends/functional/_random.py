"""Random tensors: from the global stream (names that end in `IO`), or from a generator that is a value."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ...core.errors import ShapeError
from ...core.nn import activations
from ...core.random import distributions, pytorch
from ...core.random.twister import Twister
from ...core.tensor import dtype_of
from ._dialect import Record, primed, typed
from ._options import Device, TensorOptions, check_available, defaultOpts, strided_type
from ._tensor import Tensor, as_tensor, sizes_of

__all__ = [
    "Generator", "PureGenerator", "bernoulliIO", "manual_seed_L", "mkGenerator", "mkPureGenerator",
    "multinomial", "multinomialIO", "normal", "normalIO", "normalScalarIO", "normalWithSizeIO", "poissonIO",
    "rand", "randIO", "randLikeIO", "randint", "randintIO", "randn", "randnIO", "randnLikeIO", "rreluIO",
    "rreluWithNoiseIO",
]  # fmt: skip


@typed
def manual_seed_L(seed: int) -> None:
    """Seed the global stream, which `ruby_style` and `indexer` share."""
    pytorch.default_generator.reseed(seed)


@typed
def randIO(shape: Sequence[int], opts: TensorOptions = defaultOpts) -> Tensor:
    """Uniform draws on [0, 1)."""
    return pytorch.uniform(Tensor, shape, strided_type(opts))


@typed
def randnIO(shape: Sequence[int], opts: TensorOptions = defaultOpts) -> Tensor:
    """Standard normal draws."""
    return pytorch.normal(Tensor, shape, strided_type(opts))


@typed
def randintIO(low: int, high: int, shape: Sequence[int], opts: TensorOptions = defaultOpts) -> Tensor:
    """Whole numbers from `low` up to but not including `high`; `Float` unless the options say otherwise."""
    return pytorch.integers(Tensor, shape, strided_type(opts), low, high)


@typed
def randLikeIO(t: Tensor, opts: TensorOptions = defaultOpts) -> Tensor:
    """`randIO`, with the shape of `t` and nothing else of it."""
    return pytorch.uniform(Tensor, sizes_of(t), strided_type(opts))


@typed
def randnLikeIO(t: Tensor) -> Tensor:
    """Standard normal draws with the shape and dtype of `t`."""
    return pytorch.normal(Tensor, sizes_of(t), dtype_of(t))


@typed
def normalWithSizeIO(mean: float, std: float, size: int) -> Tensor:
    """A vector of `size` normal draws."""
    return pytorch.normal(Tensor, [size], strided_type(defaultOpts), mean, std)


@typed
def bernoulliIO(t: Tensor, p: float | None = None) -> Tensor:
    """1 with the probability in each element, else 0. With `p`, `t` gives only the shape and dtype."""
    if p is None:
        return distributions.bernoulli(t)
    return distributions.coin_flips(Tensor, sizes_of(t), dtype_of(t), p)


@typed
def poissonIO(rates: Tensor) -> Tensor:
    """A Poisson count for each rate."""
    return distributions.poisson(rates)


@typed
def multinomialIO(weights: Tensor, count: int, replacement: bool = False) -> Tensor:
    """`count` indices drawn in proportion to a vector of weights, or to each row of a matrix."""
    return distributions.multinomial(weights, count, replacement)


def _normal_around(mean: Tensor | float, std: Tensor | float) -> Tensor:
    if not isinstance(mean, Tensor) and not isinstance(std, Tensor):
        mean = as_tensor(float(mean))
    return distributions.normal(mean, std)


@typed
def normalIO(means: Tensor | float, stds: Tensor | float = 1) -> Tensor:
    """A normal draw for each mean and standard deviation. The two broadcast."""
    return _normal_around(means, stds)


@typed
def normalScalarIO(mean: Tensor | float, std: Tensor | float) -> Tensor:
    """`normalIO`, where either the mean or the standard deviation is one number."""
    return _normal_around(mean, std)


@typed
def rreluIO(t: Tensor, lower: float = 1 / 8, upper: float = 1 / 3, training: bool = False) -> Tensor:
    """Negatives scaled by the mean of the bounds or, in training, each by a uniform draw between them."""
    return activations.rrelu(t, lower, upper, training)


@typed
def rreluWithNoiseIO(
    t: Tensor, noise: Tensor, lower: float = 1 / 8, upper: float = 1 / 3, training: bool = False
) -> Tensor:
    """`rreluIO`. The original writes its draws into `noise`; here that only has to have the shape of `t`."""
    if sizes_of(noise) != sizes_of(t):
        raise ShapeError(
            "the noise must have shape {shape}, not {given}", shape=sizes_of(t), given=sizes_of(noise)
        )
    return activations.rrelu(t, lower, upper, training)


@dataclass(frozen=True, eq=False, repr=False)
class Generator(Record):
    """A place in a random stream. A draw leaves it as it is, and returns the next one."""

    _stream: Twister

    def _place(self) -> tuple[bytes, float | None]:
        return self._stream.state.tobytes(), self._stream.spare_normal

    def __eq__(self, other: object) -> bool:
        return self._place() == other._place() if isinstance(other, Generator) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._place())

    def __repr__(self) -> str:
        return f"<Generator from seed {self._stream.seed}>"


@typed
def mkGenerator(device: Device, seed: int) -> Generator:
    """The generator at the start of a seed's stream."""
    check_available(device)
    return Generator(Twister(seed))


PureGenerator, mkPureGenerator = Generator, mkGenerator  # every generator here is pure


def _drawn(generator: Generator, draw: Callable[..., Tensor], *arguments: Any) -> tuple[Tensor, Generator]:
    stream = copy.copy(generator._stream)
    return draw(*arguments, generator=stream), Generator(stream)


def _rand(shape: Sequence[int], generator: Generator) -> tuple[Tensor, Generator]:
    return rand(shape, defaultOpts, generator)


@primed(_rand)
def rand(shape: Sequence[int], opts: TensorOptions, generator: Generator) -> tuple[Tensor, Generator]:
    """Uniform draws on [0, 1), and the next generator. `opts` may be left out."""
    return _drawn(generator, pytorch.uniform, Tensor, shape, strided_type(opts))


def _randn(shape: Sequence[int], generator: Generator) -> tuple[Tensor, Generator]:
    return randn(shape, defaultOpts, generator)


@primed(_randn)
def randn(shape: Sequence[int], opts: TensorOptions, generator: Generator) -> tuple[Tensor, Generator]:
    """Standard normal draws, and the next generator. `opts` may be left out."""
    return _drawn(generator, pytorch.normal, Tensor, shape, strided_type(opts))


def _randint(low: int, high: int, shape: Sequence[int], generator: Generator) -> tuple[Tensor, Generator]:
    return randint(low, high, shape, defaultOpts, generator)


@primed(_randint)
def randint(
    low: int, high: int, shape: Sequence[int], opts: TensorOptions, generator: Generator
) -> tuple[Tensor, Generator]:
    """Whole numbers from `low` to `high - 1`, and the next generator. `opts` may be left out."""
    return _drawn(generator, pytorch.integers, Tensor, shape, strided_type(opts), low, high)


def _normal(mean: float, std: float, shape: Sequence[int], generator: Generator) -> tuple[Tensor, Generator]:
    return normal(mean, std, shape, defaultOpts, generator)


@primed(_normal)
def normal(
    mean: float, std: float, shape: Sequence[int], opts: TensorOptions, generator: Generator
) -> tuple[Tensor, Generator]:
    """Normal draws, and the next generator. `opts` may be left out."""
    return _drawn(generator, pytorch.normal, Tensor, shape, strided_type(opts), mean, std)


@typed
def multinomial(
    weights: Tensor, count: int, replacement: bool, generator: Generator
) -> tuple[Tensor, Generator]:
    """The draws of `multinomialIO`, and the next generator."""
    return _drawn(generator, distributions.multinomial, weights, count, replacement)
