"""Learning-rate schedules. `NewX(...)` describes one, and its `Build` gives the scheduler to step."""

from collections.abc import Callable, Sequence
from typing import Any

from ....core.errors import ArgumentError
from ....core.optim import schedules
from .._dialect import checked
from ._optimizer import Optimizer, per_group
from ._options import Option, as_keywords

__all__ = [
    "CosineAnnealingLR", "ExponentialLR", "LRScheduler", "LambdaLR", "MultiStepLR", "MultiplicativeLR",
    "NewCosineAnnealingLR", "NewExponentialLR", "NewLambdaLR", "NewMultiStepLR", "NewMultiplicativeLR",
    "NewReduceLROnPlateau", "NewStepLR", "ReduceLROnPlateau", "ReduceLROnPlateauOption", "SchedulerOption",
    "StepLR", "WithLastEpoch", "WithLoss", "WithReduceOnPlateauCooldown", "WithReduceOnPlateauEps",
    "WithReduceOnPlateauFactor", "WithReduceOnPlateauMinLRs", "WithReduceOnPlateauMode",
    "WithReduceOnPlateauPatience", "WithReduceOnPlateauThreshold", "WithReduceOnPlateauThresholdMode",
    "WithReduceOnPlateauVerbose",
]  # fmt: skip


class SchedulerOption(Option):
    """An option of `LRScheduler.Step`."""


@checked
def WithLoss(v: float) -> SchedulerOption:
    """The metric that `ReduceLROnPlateau` watches."""
    return SchedulerOption("loss", v)


def last_epoch(v: int) -> int:
    """An epoch, or -1 for none."""
    if v < -1:
        raise ArgumentError("an epoch is at least 0, or -1 for none, not {v}", v=v)
    return v


@checked
def WithLastEpoch(epoch: int) -> SchedulerOption:
    """The epoch to go to, where -1 means the next."""
    return SchedulerOption("epoch", last_epoch(epoch))


class LRScheduler:
    """Changes an optimizer's rate at each `Step`, as PyTorch's scheduler of the same name does."""

    def __init__(self, advance: Callable[..., None]) -> None:
        self._advance = advance

    @checked
    def Step(self, *opts: SchedulerOption) -> None:
        """Move on by one epoch, or to `WithLastEpoch`. The plateau schedule looks only at `WithLoss`."""
        self._advance(**as_keywords(opts))


class Remade:
    """The function `make(*arguments)`, in a form that pickles although it is a closure."""

    def __init__(self, make: Callable[..., Callable[..., float]], *arguments: Any) -> None:
        self._recipe, self._function = (make, *arguments), make(*arguments)

    def __call__(self, *arguments: float) -> float:
        return self._function(*arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return Remade, self._recipe


class _Epochs:
    """One scheduler's progress."""

    def __init__(self, enter: Callable[[int], None], epoch: int) -> None:
        self._enter, self._epoch = enter, epoch

    def advance(self, loss: float | None = None, epoch: int = -1) -> None:
        self._epoch = self._epoch + 1 if epoch == -1 else epoch
        self._enter(self._epoch)


class _ByEpoch:
    """A schedule whose rate, and perhaps momentum, follow from the epoch."""

    _first = 0  # for one in an older pickle

    def __init__(
        self,
        opt: Optimizer,
        rates: Sequence[schedules.Schedule],
        momentum: Callable[[int], float] | None = None,
        last: int = -1,
    ) -> None:
        self._optimizer, self._momentum, self._first = opt, momentum, last + 1
        self._groups = list(zip(per_group(opt, rates, "function"), opt.GetLRs()))

    def _enter(self, epoch: int) -> None:
        rates = self._optimizer.GetLRs()
        for group, (schedule, initial) in enumerate(self._groups):
            rates[group] = schedule(epoch, rates[group], initial)
        self._optimizer.SetLRs(rates)
        if self._momentum is not None:
            self._optimizer.SetMomentum(self._momentum(epoch))

    @checked
    def Build(self) -> LRScheduler:
        """The scheduler, with the optimizer's rate set for the first epoch."""
        self._enter(self._first)
        return LRScheduler(_Epochs(self._enter, self._first).advance)


class StepLR(_ByEpoch):
    """See `NewStepLR`."""


@checked
def NewStepLR(opt: Optimizer, stepSize: int, gamma: float) -> StepLR:
    """Multiply the rate by `gamma` every `stepSize` epochs."""
    return StepLR(opt, [Remade(schedules.step, stepSize, gamma)])


class MultiStepLR(_ByEpoch):
    """See `NewMultiStepLR`."""


@checked
def NewMultiStepLR(opt: Optimizer, milestones: Sequence[int], gamma: float) -> MultiStepLR:
    """Multiply the rate by `gamma` at each of some epochs."""
    return MultiStepLR(opt, [Remade(schedules.multi_step, milestones, gamma)])


class ExponentialLR(_ByEpoch):
    """See `NewExponentialLR`."""


@checked
def NewExponentialLR(opt: Optimizer, gamma: float) -> ExponentialLR:
    """Multiply the rate by `gamma` every epoch."""
    return ExponentialLR(opt, [Remade(schedules.exponential, gamma)])


class CosineAnnealingLR(_ByEpoch):
    """See `NewCosineAnnealingLR`."""


@checked
def NewCosineAnnealingLR(opt: Optimizer, tmax: int, etaMin: float) -> CosineAnnealingLR:
    """Lower the rate along half a cosine wave, to `etaMin` at epoch `tmax`."""
    return CosineAnnealingLR(opt, [Remade(schedules.cosine_annealing, tmax, etaMin)])


class LambdaLR(_ByEpoch):
    """See `NewLambdaLR`."""


@checked
def NewLambdaLR(opt: Optimizer, ldFns: Sequence[Callable[[int], float]]) -> LambdaLR:
    """The first rate times a function of the epoch. The list has one, or one for each group."""
    return LambdaLR(opt, [Remade(schedules.scaled, function) for function in ldFns])


class MultiplicativeLR(_ByEpoch):
    """See `NewMultiplicativeLR`."""


@checked
def NewMultiplicativeLR(opt: Optimizer, ldFns: Sequence[Callable[[int], float]]) -> MultiplicativeLR:
    """Multiply the rate by a function of each epoch. The list has one, or one for each group."""
    return MultiplicativeLR(opt, [Remade(schedules.multiplicative, function) for function in ldFns])


class ReduceLROnPlateau:
    """See `NewReduceLROnPlateau`."""

    def __init__(
        self, opt: Optimizer, verbose: bool = False, floors: Sequence[float] = (0,), **settings: Any
    ) -> None:
        self._optimizer, self._verbose = opt, verbose
        self._groups = [schedules.Plateau(min_lr=each, **settings) for each in per_group(opt, floors, "rate")]

    def _observe(self, loss: float | None = None, epoch: int = -1) -> None:
        if loss is None:
            raise ArgumentError("this schedule watches a metric; call Step(nn.WithLoss(x))")
        rates = self._optimizer.GetLRs()
        for group, plateau in enumerate(self._groups):
            (rate,) = plateau.observe(loss, [rates[group]])
            if self._verbose and rate != rates[group]:
                print(f"Reducing the learning rate of group {group} to {rate:.4e}")
            rates[group] = rate
        self._optimizer.SetLRs(rates)

    def Build(self) -> LRScheduler:
        """The scheduler, whose `Step` takes `WithLoss`."""
        return LRScheduler(self._observe)


class ReduceLROnPlateauOption(Option):
    """An option of `NewReduceLROnPlateau`."""


@checked
def WithReduceOnPlateauMode(v: str) -> ReduceLROnPlateauOption:
    """Whether the metric should go to a "min", the default, or a "max"."""
    return ReduceLROnPlateauOption("mode", v)


@checked
def WithReduceOnPlateauFactor(v: float) -> ReduceLROnPlateauOption:
    """What a cut multiplies the rate by; by default 0.1."""
    return ReduceLROnPlateauOption("factor", v)


@checked
def WithReduceOnPlateauPatience(v: int) -> ReduceLROnPlateauOption:
    """How many epochs may pass with no improvement; by default 10."""
    return ReduceLROnPlateauOption("patience", v)


@checked
def WithReduceOnPlateauVerbose(v: bool) -> ReduceLROnPlateauOption:
    """Whether each cut is printed."""
    return ReduceLROnPlateauOption("verbose", v)


@checked
def WithReduceOnPlateauThreshold(v: float) -> ReduceLROnPlateauOption:
    """The least change that is an improvement; by default 1e-4."""
    return ReduceLROnPlateauOption("threshold", v)


@checked
def WithReduceOnPlateauThresholdMode(v: str) -> ReduceLROnPlateauOption:
    """Whether the threshold is "rel", the default, or "abs"."""
    return ReduceLROnPlateauOption("threshold_mode", v)


@checked
def WithReduceOnPlateauCooldown(v: int) -> ReduceLROnPlateauOption:
    """How many epochs after a cut do not count; by default 0."""
    return ReduceLROnPlateauOption("cooldown", v)


@checked
def WithReduceOnPlateauMinLRs(v: Sequence[float]) -> ReduceLROnPlateauOption:
    """The lowest rate, once or for each group; by default 0."""
    return ReduceLROnPlateauOption("floors", v)


@checked
def WithReduceOnPlateauEps(v: float) -> ReduceLROnPlateauOption:
    """The smallest cut worth making; by default 1e-8."""
    return ReduceLROnPlateauOption("eps", v)


@checked
def NewReduceLROnPlateau(opt: Optimizer, *opts: ReduceLROnPlateauOption) -> ReduceLROnPlateau:
    """Cut the rate when a metric has stopped improving."""
    return ReduceLROnPlateau(opt, **as_keywords(opts))
