"""Each optimizer's options. A constructor's defaults are Haskell's `def`."""

from dataclasses import dataclass
from typing import Literal

from ....core.optim import rules
from .._dialect import Record

__all__ = [
    "AdagradOptions", "AdamOptions", "AdamwOptions", "AdamwParamGroupOptions", "LbfgsOptions",
    "RmspropOptions", "SGDOptions",
]  # fmt: skip


@dataclass(frozen=True)
class SGDOptions(Record):
    """Gradient descent, with momentum if that is not 0."""

    sgdLr: float = 1e-3
    sgdMomentum: float = 0
    sgdDampening: float = 0
    sgdWeightDecay: float = 0
    sgdNesterov: bool = False


@dataclass(frozen=True)
class AdagradOptions(Record):
    """Steps that shrink with the root of the sum of squared gradients."""

    adagradLr: float = 1e-2
    adagradLrDecay: float = 0
    adagradWeightDecay: float = 0
    adagradInitialAccumulatorValue: float = 0
    adagradEps: float = 1e-10


@dataclass(frozen=True)
class AdamOptions(Record):
    """Adam, whose weight decay adds to the gradient."""

    adamLr: float = 1e-3
    adamBetas: tuple[float, float] = (0.9, 0.999)
    adamEps: float = 1e-8
    adamWeightDecay: float = 0
    adamAmsgrad: bool = False


@dataclass(frozen=True)
class AdamwOptions(Record):
    """Adam, whose weight decay shrinks the parameters directly."""

    adamwLr: float = 1e-3
    adamwBetas: tuple[float, float] = (0.9, 0.999)
    adamwEps: float = 1e-8
    adamwWeightDecay: float = 1e-2
    adamwAmsgrad: bool = False


@dataclass(frozen=True)
class AdamwParamGroupOptions(Record):
    """AdamW, for `initAdamwWithGroups`."""

    adamwPgLr: float = 1e-3
    adamwPgBetas: tuple[float, float] = (0.9, 0.999)
    adamwPgEps: float = 1e-8
    adamwPgWeightDecay: float = 1e-2
    adamwPgAmsgrad: bool = False


@dataclass(frozen=True)
class RmspropOptions(Record):
    """Steps that shrink with the root of a running mean of squared gradients."""

    rmspropLr: float = 1e-2
    rmspropAlpha: float = 0.99
    rmspropEps: float = 1e-8
    rmspropWeightDecay: float = 0
    rmspropMomentum: float = 0
    rmspropCentered: bool = False


@dataclass(frozen=True)
class LbfgsOptions(Record):
    """L-BFGS. It evaluates the loss many times in a step, so only `stepWithGenerator` can run it."""

    lbfgsLr: float = 1
    lbfgsMaxIter: int = 20
    lbfgsMaxEval: int = 25
    lbfgsToleranceGrad: float = 1e-7
    lbfgsToleranceChange: float = 1e-9
    lbfgsHistorySize: int = 100
    lbfgsLineSearchFn: Literal["strong_wolfe"] | None = None


# A record's fields are in the order of its rule's.
RULES: dict[type, type[rules.Rule]] = {
    SGDOptions: rules.SGD,
    AdagradOptions: rules.Adagrad,
    AdamOptions: rules.Adam,
    AdamwOptions: rules.AdamW,
    AdamwParamGroupOptions: rules.AdamW,
    RmspropOptions: rules.RMSprop,
}
