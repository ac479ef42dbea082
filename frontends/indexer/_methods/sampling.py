"""Random draws in the shape of a tensor."""

from collections.abc import Callable
from typing import Any, Self

from ....core import ops
from ....core.random import distributions
from ....core.random import pytorch as random
from ....core.tensor import dtype_of, shape_of
from ..._aten import sampling as aten_sampling
from .._dialect import TensorBase, checked
from .._generating import Tensor, generated, on_copy, unary
from .._kinds import OptionalInts, one
from .._results import twin


def _uniform_(self: Any, from_: float, to: float) -> None: ...
def _normal_(self: Any, mean: float, std: float) -> None: ...
def _exponential_(self: Any, lambd: float) -> None: ...
def _cauchy_(self: Any, median: float, sigma: float) -> None: ...
def _geometric_(self: Any, p: float) -> None: ...
def _bernoulli_(self: Any, p: Tensor) -> None: ...
def _bernoulli_tensor(self: Any, p: Tensor, del_: bool = False) -> Tensor: ...
def _multinomial(self: Any, numSamples: int, replacement: bool, del_: bool = False) -> Tensor: ...


def _draws(x: Any, distribution: Callable[..., Any], *parameters: Any) -> Any:
    return distribution(type(x), shape_of(x), dtype_of(x), *parameters)


class Sampling(TensorBase):
    """After `ManualSeed`, these give PyTorch's numbers for that seed, all but `Poisson`."""

    __slots__ = ()

    MustRandLike, RandLike = generated(
        aten_sampling.rand_like, unary, "Uniform draws on [0, 1), with this tensor's sizes and dtype."
    )
    MustRandnLike, RandnLike = generated(
        aten_sampling.randn_like, unary, "Standard normal draws, with this tensor's sizes and dtype."
    )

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

    MustUniform_, Uniform_ = generated(aten_sampling.uniform_, _uniform_, "`Uniform`, in place.")
    MustNormal_, Normal_ = generated(
        aten_sampling.normal_, _normal_, "Overwrite this tensor with normal draws."
    )

    @checked
    def MustExponential(self, lambd: float, del_: bool = False) -> Self:
        """Exponential draws, of mean `1 / lambd`."""
        return _draws(self, distributions.exponential, lambd)

    Exponential = twin(MustExponential)

    MustExponential_, Exponential_ = generated(
        aten_sampling.exponential_, _exponential_, "`Exponential`, in place."
    )

    @checked
    def MustCauchy(self, median: float, sigma: float, del_: bool = False) -> Self:
        """Cauchy draws."""
        return _draws(self, distributions.cauchy, median, sigma)

    Cauchy = twin(MustCauchy)

    MustCauchy_, Cauchy_ = generated(aten_sampling.cauchy_, _cauchy_, "`Cauchy`, in place.")

    @checked
    def MustGeometric(self, p: float, del_: bool = False) -> Self:
        """How many trials it takes to succeed once."""
        return _draws(self, distributions.geometric, p)

    Geometric = twin(MustGeometric)

    MustGeometric_, Geometric_ = generated(aten_sampling.geometric_, _geometric_, "`Geometric`, in place.")

    @checked
    def MustLogNormal(self, mean: float, std: float, del_: bool = False) -> Self:
        """Draws whose logarithm is normal."""
        return _draws(self, distributions.log_normal, mean, std)

    LogNormal = twin(MustLogNormal)

    MustLogNormal_, LogNormal_ = generated(aten_sampling.log_normal_, _normal_, "`LogNormal`, in place.")

    @checked
    def MustBernoulliP(self, p: float, del_: bool = False) -> Self:
        """1 with probability `p`, and otherwise 0."""
        return _draws(self, distributions.coin_flips, p)

    BernoulliP = twin(MustBernoulliP)

    MustBernoulliFloat_, BernoulliFloat_ = generated(
        aten_sampling.bernoulli_, _geometric_, "`BernoulliP`, in place."
    )
    MustBernoulli, Bernoulli = generated(
        distributions.bernoulli, unary, "1 with each element's probability, and otherwise 0."
    )
    MustBernoulli_, Bernoulli_ = generated(
        aten_sampling.bernoulli_,
        _bernoulli_,
        "Overwrite each element with 1, with its probability in `p`, or else 0.",
    )
    MustBernoulliTensor, BernoulliTensor = generated(
        on_copy(aten_sampling.bernoulli_), _bernoulli_tensor, "A copy, after `Bernoulli_`."
    )
    MustPoisson, Poisson = generated(distributions.poisson, unary, "A Poisson count for each rate.")
    MustMultinomial, Multinomial = generated(
        distributions.multinomial,
        _multinomial,
        "Positions drawn by weight from a vector, or from each row of a matrix.",
    )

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
