"""Random draws in the shape of a tensor."""

from collections.abc import Callable
from typing import Any, Self

from ....core import ops
from ....core.random import distributions
from ....core.random import pytorch as random
from ....core.tensor import dtype_of, shape_of
from .._dialect import TensorBase, checked
from .._kinds import OptionalInts, one
from .._results import twin
from .families import unary


def _draws(x: Any, distribution: Callable[..., Any], *parameters: Any) -> Any:
    return distribution(type(x), shape_of(x), dtype_of(x), *parameters)


class Sampling(TensorBase):
    """After `ManualSeed`, these give PyTorch's numbers for that seed, all but `Poisson`."""

    __slots__ = ()

    @checked
    def MustRandLike(self, del_: bool = False) -> Self:
        """Uniform draws on [0, 1), with this tensor's sizes and dtype."""
        return _draws(self, random.uniform)

    RandLike = twin(MustRandLike)

    @checked
    def MustRandnLike(self, del_: bool = False) -> Self:
        """Standard normal draws, with this tensor's sizes and dtype."""
        return _draws(self, random.normal)

    RandnLike = twin(MustRandnLike)

    @checked
    def MustRandintLike(self, high: int, del_: bool = False) -> Self:
        """Uniform integers from 0 to `high - 1`."""
        return _draws(self, random.integers, 0, high)

    RandintLike = twin(MustRandintLike)

    @checked
    def MustRandintLikeLowDtype(self, low: int, high: int, del_: bool = False) -> Self:
        """Uniform integers from `low` to `high - 1`."""
        return _draws(self, random.integers, low, high)

    RandintLikeLowDtype = twin(MustRandintLikeLowDtype)

    @checked
    def MustRandomTo(self, to: int, del_: bool = False) -> Self:
        """Uniform integers from 0 to `to - 1`."""
        return _draws(self, random.integers, 0, to)

    RandomTo = twin(MustRandomTo)

    @checked
    def MustRandomTo_(self, to: int) -> None:
        """`RandomTo`, in place."""
        ops.in_place(_draws, self, random.integers, 0, to)

    RandomTo_ = twin(MustRandomTo_)

    @checked
    def MustUniform(self, from_: float, to: float, del_: bool = False) -> Self:
        """Uniform draws on [from, to)."""
        return _draws(self, random.uniform, from_, to)

    Uniform = twin(MustUniform)

    @checked
    def MustUniform_(self, from_: float, to: float) -> None:
        """`Uniform`, in place."""
        ops.in_place(_draws, self, random.uniform, from_, to)

    Uniform_ = twin(MustUniform_)

    @checked
    def MustNormal_(self, mean: float, std: float) -> None:
        """Overwrite this tensor with normal draws."""
        ops.in_place(_draws, self, random.normal, mean, std)

    Normal_ = twin(MustNormal_)

    @checked
    def MustExponential(self, lambd: float, del_: bool = False) -> Self:
        """Exponential draws, of mean `1 / lambd`."""
        return _draws(self, distributions.exponential, lambd)

    Exponential = twin(MustExponential)

    @checked
    def MustExponential_(self, lambd: float) -> None:
        """`Exponential`, in place."""
        ops.in_place(_draws, self, distributions.exponential, lambd)

    Exponential_ = twin(MustExponential_)

    @checked
    def MustCauchy(self, median: float, sigma: float, del_: bool = False) -> Self:
        """Cauchy draws."""
        return _draws(self, distributions.cauchy, median, sigma)

    Cauchy = twin(MustCauchy)

    @checked
    def MustCauchy_(self, median: float, sigma: float) -> None:
        """`Cauchy`, in place."""
        ops.in_place(_draws, self, distributions.cauchy, median, sigma)

    Cauchy_ = twin(MustCauchy_)

    @checked
    def MustGeometric(self, p: float, del_: bool = False) -> Self:
        """How many trials it takes to succeed once."""
        return _draws(self, distributions.geometric, p)

    Geometric = twin(MustGeometric)

    @checked
    def MustGeometric_(self, p: float) -> None:
        """`Geometric`, in place."""
        ops.in_place(_draws, self, distributions.geometric, p)

    Geometric_ = twin(MustGeometric_)

    @checked
    def MustLogNormal(self, mean: float, std: float, del_: bool = False) -> Self:
        """Draws whose logarithm is normal."""
        return _draws(self, distributions.log_normal, mean, std)

    LogNormal = twin(MustLogNormal)

    @checked
    def MustLogNormal_(self, mean: float, std: float) -> None:
        """`LogNormal`, in place."""
        ops.in_place(_draws, self, distributions.log_normal, mean, std)

    LogNormal_ = twin(MustLogNormal_)

    @checked
    def MustBernoulliP(self, p: float, del_: bool = False) -> Self:
        """1 with probability `p`, and otherwise 0."""
        return _draws(self, distributions.coin_flips, p)

    BernoulliP = twin(MustBernoulliP)

    @checked
    def MustBernoulliFloat_(self, p: float) -> None:
        """`BernoulliP`, in place."""
        ops.in_place(_draws, self, distributions.coin_flips, p)

    BernoulliFloat_ = twin(MustBernoulliFloat_)
    MustBernoulli, Bernoulli = unary(
        distributions.bernoulli, "1 with each element's probability, and otherwise 0."
    )

    @checked
    def MustBernoulli_(self, p: Self) -> None:
        """Overwrite each element with 1, with its probability in `p`, or else 0."""
        ops.copy(self, distributions.bernoulli(ops.expand(p, shape_of(self))))

    Bernoulli_ = twin(MustBernoulli_)
    MustPoisson, Poisson = unary(distributions.poisson, "A Poisson count for each rate.")

    @checked
    def MustMultinomial(self, numSamples: int, replacement: bool, del_: bool = False) -> Self:
        """Positions drawn by weight from a vector, or from each row of a matrix."""
        return distributions.multinomial(self, numSamples, replacement)

    Multinomial = twin(MustMultinomial)

    @checked
    def MustRandom(self, del_: bool = False) -> Self:
        """Uniform integers from 0 to the last that the dtype counts to."""
        return _draws(self, random.any_integers)

    Random = twin(MustRandom)

    @checked
    def MustRandom_(self) -> None:
        """`Random`, in place."""
        ops.in_place(_draws, self, random.any_integers)

    Random_ = twin(MustRandom_)

    @checked
    def MustRandomFrom(self, from_: int, to: OptionalInts, del_: bool = False) -> Self:
        """Uniform integers from `from_` to `to - 1`, or to the last that the dtype counts to."""
        return _draws(self, random.integers, from_, one(to))

    RandomFrom = twin(MustRandomFrom)

    @checked
    def MustRandomFrom_(self, from_: int, to: OptionalInts) -> None:
        """`RandomFrom`, in place."""
        ops.in_place(_draws, self, random.integers, from_, one(to))

    RandomFrom_ = twin(MustRandomFrom_)

    @checked
    def MustNormalFunctional(self, mean: float, std: float, del_: bool = False) -> Self:
        """Normal draws."""
        return _draws(self, random.normal, mean, std)

    NormalFunctional = twin(MustNormalFunctional)
