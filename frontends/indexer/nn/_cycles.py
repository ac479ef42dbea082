"""Schedules that rise and fall. Two of them move the momentum the other way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from ....core.checks import require_choice
from ....core.optim import cycles
from ....core.optim.schedules import Schedule
from .._dialect import checked
from ._optimizer import Optimizer, per_group
from ._options import Option, applied, as_keywords
from ._schedulers import Remade, _ByEpoch, last_epoch

__all__ = [
    "CosineAnnealingWarmRestarts", "CosineAnnealingWarmRestartsOption", "CyclicLR", "CyclicOption",
    "NewCosineAnnealingWarmRestarts", "NewCyclicLR", "NewOneCycleLR", "OneCycleLR", "OneCycleOption",
    "WithCosineAnnealingLastEpoch", "WithCyclicBaseMomentum", "WithCyclicCycleMomentum", "WithCyclicGamma",
    "WithCyclicLastEpoch", "WithCyclicMaxMomentum", "WithCyclicMode", "WithCyclicScaleFn",
    "WithCyclicScaleMode", "WithCyclicStepSizeDown", "WithCyclicStepSizeUp", "WithEtaMin",
    "WithOneCycleAnnealStrategy", "WithOneCycleBaseMomentum", "WithOneCycleCycleMomentum",
    "WithOneCycleDivFactor", "WithOneCycleEpochs", "WithOneCycleFinalDivFactor", "WithOneCycleLastEpoch",
    "WithOneCycleMaxMomentum", "WithOneCyclePctStart", "WithOneCycleStepsPerEpoch", "WithOneCycleTotalSteps",
    "WithTMult",
]  # fmt: skip


def _on_curve(curve: cycles.Curve, epoch: int, rate: float, initial: float) -> float:
    return curve(epoch)


def _following(curve: cycles.Curve) -> Schedule:
    return partial(_on_curve, curve)


class CosineAnnealingWarmRestarts(_ByEpoch):
    """See `NewCosineAnnealingWarmRestarts`."""


class CosineAnnealingWarmRestartsOption(Option):
    """An option of `NewCosineAnnealingWarmRestarts`."""


@checked
def WithTMult(v: int) -> CosineAnnealingWarmRestartsOption:
    """How many times longer each wave is than the last; by default 1."""
    return CosineAnnealingWarmRestartsOption("growth", v)


@checked
def WithEtaMin(v: float) -> CosineAnnealingWarmRestartsOption:
    """The rate that each wave falls to; by default 0."""
    return CosineAnnealingWarmRestartsOption("lowest", v)


@checked
def WithCosineAnnealingLastEpoch(v: int) -> CosineAnnealingWarmRestartsOption:
    """The step that an earlier run ended on, to go on from; by default -1."""
    return CosineAnnealingWarmRestartsOption("last", last_epoch(v))


@checked
def NewCosineAnnealingWarmRestarts(
    opt: Optimizer, t0: int, *opts: CosineAnnealingWarmRestartsOption
) -> CosineAnnealingWarmRestarts:
    """Lower the rate along half a cosine wave of `t0` epochs, then start again."""
    settings = {"lowest": 0, "period": t0, **as_keywords(opts)}
    last = settings.pop("last", -1)
    rates = [_following(Remade(partial(cycles.warm_restarts, **settings), rate)) for rate in opt.GetLRs()]
    return CosineAnnealingWarmRestarts(opt, rates, None, last)


class CyclicLR(_ByEpoch):
    """See `NewCyclicLR`."""


@dataclass
class _Cyclic:
    up: int = 2000
    down: int = -1
    mode: str = "triangular"
    gamma: float = 1
    scale: Callable[[float], float] | None = None
    scale_mode: str = "cycle"
    moves_momentum: bool = True
    base_momentum: float = 0.8
    max_momentum: float = 0.9
    last: int = -1

    def height(self, cycle: int, step: int) -> float:
        if self.scale is not None:
            return self.scale(cycle if self.scale_mode == "cycle" else step)
        return cycles.height_by_mode(self.mode, self.gamma, cycle, step)

    def between(self, base: float, peak: float) -> cycles.Curve:
        down = self.up if self.down == -1 else self.down
        return Remade(cycles.triangles, base, peak, self.up, down, self.height)


class CyclicOption(Option):
    """An option of `NewCyclicLR`."""


@checked
def WithCyclicStepSizeUp(v: int) -> CyclicOption:
    """How many steps the rate rises for; by default 2000."""
    return CyclicOption("up", v)


@checked
def WithCyclicStepSizeDown(v: int) -> CyclicOption:
    """How many steps it falls for; by default as many."""
    return CyclicOption("down", v)


@checked
def WithCyclicMode(v: str) -> CyclicOption:
    """Either "triangular", the default, "triangular2", which halves each cycle, or "exp_range"."""
    return CyclicOption("mode", v)


@checked
def WithCyclicGamma(v: float) -> CyclicOption:
    """What "exp_range" multiplies the height by at each step; by default 1."""
    return CyclicOption("gamma", v)


@checked
def WithCyclicScaleFn(v: Callable[[float], float]) -> CyclicOption:
    """A function that gives the height, instead of the mode."""
    return CyclicOption("scale", v)


@checked
def WithCyclicScaleMode(v: str) -> CyclicOption:
    """Whether that function gets the "cycle", the default, or the "iterations"."""
    return CyclicOption("scale_mode", v)


@checked
def WithCyclicCycleMomentum(v: bool) -> CyclicOption:
    """Whether the momentum falls as the rate rises; by default it does."""
    return CyclicOption("moves_momentum", v)


@checked
def WithCyclicBaseMomentum(v: float) -> CyclicOption:
    """The lowest momentum; by default 0.8."""
    return CyclicOption("base_momentum", v)


@checked
def WithCyclicMaxMomentum(v: float) -> CyclicOption:
    """The highest momentum; by default 0.9."""
    return CyclicOption("max_momentum", v)


@checked
def WithCyclicLastEpoch(v: int) -> CyclicOption:
    """The step that an earlier run ended on, to go on from; by default -1."""
    return CyclicOption("last", last_epoch(v))


@checked
def NewCyclicLR(
    opt: Optimizer, baseLRs: Sequence[float], maxLRs: Sequence[float], *opts: CyclicOption
) -> CyclicLR:
    """Move the rate up and down between two values, each given once or for each group."""
    c = applied(_Cyclic(), opts)
    require_choice(c.mode, "the mode", ("triangular", "triangular2", "exp_range"))
    require_choice(c.scale_mode, "the scale mode", ("cycle", "iterations"))
    bounds = zip(per_group(opt, baseLRs, "base rate"), per_group(opt, maxLRs, "highest rate"))
    rates = [_following(c.between(base, peak)) for base, peak in bounds]
    momentum = c.between(c.max_momentum, c.base_momentum) if c.moves_momentum else None
    return CyclicLR(opt, rates, momentum, c.last)


class OneCycleLR(_ByEpoch):
    """See `NewOneCycleLR`."""


@dataclass
class _OneCycle:
    steps: int = 0
    epochs: int = 0
    steps_per_epoch: int = 0
    rising: float = 0.3
    shape: str = "cos"
    moves_momentum: bool = True
    base_momentum: float = 0.85
    max_momentum: float = 0.95
    first_divisor: float = 25
    last_divisor: float = 1e4
    last: int = -1

    def through(self, first: float, peak: float, last: float) -> cycles.Curve:
        steps = self.steps or self.epochs * self.steps_per_epoch
        return Remade(cycles.one_cycle, first, peak, last, steps, self.rising, self.shape)


def _not_below_zero(curve: cycles.Curve, epoch: int, rate: float, initial: float) -> float:
    return max(curve(epoch), 0.0)  # the `Step` after the last batch carries a straight line past its end


class OneCycleOption(Option):
    """An option of `NewOneCycleLR`."""


@checked
def WithOneCycleTotalSteps(v: int) -> OneCycleOption:
    """How many steps the cycle has."""
    return OneCycleOption("steps", v)


@checked
def WithOneCycleEpochs(v: int) -> OneCycleOption:
    """How many epochs it has, if the total of steps is not given."""
    return OneCycleOption("epochs", v)


@checked
def WithOneCycleStepsPerEpoch(v: int) -> OneCycleOption:
    """How many steps each of those epochs has."""
    return OneCycleOption("steps_per_epoch", v)


@checked
def WithOneCyclePctStart(v: float) -> OneCycleOption:
    """The share of the steps in which the rate rises; by default 0.3."""
    return OneCycleOption("rising", v)


@checked
def WithOneCycleAnnealStrategy(v: str) -> OneCycleOption:
    """Either "cos", the default, or "linear"."""
    return OneCycleOption("shape", v)


@checked
def WithOneCycleCycleMomentum(v: bool) -> OneCycleOption:
    """Whether the momentum falls as the rate rises; by default it does."""
    return OneCycleOption("moves_momentum", v)


@checked
def WithOneCycleBaseMomentum(v: float) -> OneCycleOption:
    """The lowest momentum; by default 0.85."""
    return OneCycleOption("base_momentum", v)


@checked
def WithOneCycleMaxMomentum(v: float) -> OneCycleOption:
    """The highest momentum; by default 0.95."""
    return OneCycleOption("max_momentum", v)


@checked
def WithOneCycleDivFactor(v: float) -> OneCycleOption:
    """The highest rate over the first; by default 25."""
    return OneCycleOption("first_divisor", v)


@checked
def WithOneCycleFinalDivFactor(v: float) -> OneCycleOption:
    """The first rate over the last; by default 1e4."""
    return OneCycleOption("last_divisor", v)


@checked
def WithOneCycleLastEpoch(v: int) -> OneCycleOption:
    """The step that an earlier run ended on, to go on from; by default -1."""
    return OneCycleOption("last", last_epoch(v))


@checked
def NewOneCycleLR(opt: Optimizer, maxLR: float, *opts: OneCycleOption) -> OneCycleLR:
    """Raise the rate to `maxLR` and lower it again, once. The options must give the number of steps."""
    c = applied(_OneCycle(), opts)
    first, last = cycles.one_cycle_ends(maxLR, c.first_divisor, c.last_divisor)
    momentum = c.through(c.max_momentum, c.base_momentum, c.max_momentum) if c.moves_momentum else None
    return OneCycleLR(opt, [partial(_not_below_zero, c.through(first, maxLR, last))], momentum, c.last)
