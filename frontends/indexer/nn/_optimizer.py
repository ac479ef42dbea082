"""Optimizers, and the configs that build them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from ....core import ops
from ....core.autograd import engine, graph
from ....core.errors import ArgumentError
from ....core.nn import (
    optimisers,
)
from .._checking import check_fields, checked
from .._results import twin
from .._tensor import Tensor
from ._options import Option, as_keywords
from ._store import VarStore

__all__ = [
    "AdamConfig",
    "AdamWConfig",
    "ClipOpt",
    "DefaultAdamConfig",
    "DefaultAdamWConfig",
    "DefaultRMSPropConfig",
    "DefaultSGDConfig",
    "NewAdamConfig",
    "NewAdamWConfig",
    "NewRMSPropConfig",
    "NewSGDConfig",
    "Optimizer",
    "OptimizerConfig",
    "RMSPropConfig",
    "SGDConfig",
    "WithErrorIfNonFinite",
    "WithNormType",
]

_V = TypeVar("_V")


class ClipOpt(Option):
    """An option of `ClipGradNorm`."""


@checked
def WithNormType(v: float) -> ClipOpt:
    """Which p-norm to limit; by default 2."""
    return ClipOpt("p", v)


@checked
def WithErrorIfNonFinite(v: bool) -> ClipOpt:
    """Whether a norm that is NaN or infinite is an error; by default it is not."""
    return ClipOpt("must_be_finite", v)


def _clip_norm(gradients: list[Tensor], limit: float, p: float = 2, must_be_finite: bool = False) -> None:
    if must_be_finite and not all(ops.item(ops.isfinite(ops.norm(each, p))) for each in gradients):
        raise ArgumentError("the norm of the gradients is not finite, so they cannot be clipped")
    optimisers.clip_norm(gradients, limit, p)


class Optimizer:
    """Updates whichever variables of a store require gradients at the time, even those made later."""

    def __init__(self, vs: VarStore, rule: optimisers.Rule) -> None:
        self._store, self._rule, self._steps = vs, rule, 0
        self._states: dict[Tensor, dict[str, Any]] = {}

    def _with_gradients(self) -> list[tuple[Tensor, Tensor]]:
        pairs = [(x, graph.grad_of(x)) for x in self._store.TrainableVariables()]
        return [(x, gradient) for x, gradient in dict(pairs).items() if gradient is not None]

    def _gradients(self) -> list[Tensor]:
        return [gradient for _, gradient in self._with_gradients()]

    def _backward(self, loss: Tensor) -> None:
        self.MustZeroGrad()
        engine.backward([loss])

    @checked
    def MustZeroGrad(self) -> None:
        """Fill every gradient with zeros."""
        for x in self._store.Variables().values():
            x.ZeroGrad()

    ZeroGrad = twin(MustZeroGrad)

    @checked
    def MustStep(self) -> None:
        """Update each variable that has a gradient and is not frozen."""
        for x, gradient in self._with_gradients():
            self._rule.update(x, gradient, self._states.setdefault(x, {}))
        self._steps += 1

    Step = twin(MustStep)

    @checked
    def MustBackwardStep(self, loss: Tensor) -> None:
        """`ZeroGrad`, the loss's `Backward`, then `Step`."""
        self._backward(loss)
        self.MustStep()

    BackwardStep = twin(MustBackwardStep)

    @checked
    def MustBackwardStepClip(self, loss: Tensor, max: float) -> None:
        """`BackwardStep`, with `ClipGradValue` before the step."""
        self._backward(loss)
        optimisers.clip_values(self._gradients(), max)
        self.MustStep()

    BackwardStepClip = twin(MustBackwardStepClip)

    @checked
    def MustBackwardStepClipNorm(self, loss: Tensor, max: float, *opts: ClipOpt) -> None:
        """`BackwardStep`, with `ClipGradNorm` before the step."""
        self._backward(loss)
        _clip_norm(self._gradients(), max, **as_keywords(opts))
        self.MustStep()

    BackwardStepClipNorm = twin(MustBackwardStepClipNorm)

    @checked
    def ClipGradValue(self, max: float) -> None:
        """Clamp each gradient element to within `max` of zero."""
        optimisers.clip_values(self._gradients(), max)

    @checked
    def MustClipGradNorm(self, max: float, *opts: ClipOpt) -> None:
        """Scale the gradients down so that their joint norm is at most `max`."""
        _clip_norm(self._gradients(), max, **as_keywords(opts))

    ClipGradNorm = twin(MustClipGradNorm)

    def GetLRs(self) -> list[float]:
        """The learning rate, in a list of one."""
        return [float(self._rule.lr)]

    @checked
    def SetLR(self, lr: float) -> None:
        """Change the learning rate."""
        self._rule = replace(self._rule, lr=lr)

    @checked
    def SetLRs(self, lrs: Sequence[float]) -> None:
        """`SetLR`, from a list of one."""
        self._rule = replace(self._rule, lr=only(lrs, "rate"))

    @checked
    def SetMomentum(self, m: float) -> None:
        """Change the momentum, which for Adam is `Beta1`."""
        rule = self._rule
        change = {"betas": (m, rule.betas[1])} if isinstance(rule, optimisers.Adam) else {"momentum": m}
        self._rule = replace(rule, **change)

    def ParamGroupNum(self) -> int:
        """1: all the variables share one rate."""
        return len(self.GetLRs())

    def StepCount(self) -> int:
        """How many steps have been taken."""
        return self._steps

    def ResetStepCount(self) -> None:
        """Start `StepCount` from zero again. The updates are not affected."""
        self._steps = 0


def only(values: Sequence[_V], what: str) -> _V:
    """The value in a list that has one for each parameter group."""
    if len(values) != 1:
        raise ArgumentError(
            "expected one {what}, for the one parameter group, but got {count}", what=what, count=len(values)
        )
    return values[0]


class OptimizerConfig(ABC):
    """An update rule's settings. The rules are PyTorch's."""

    __slots__ = ()

    @abstractmethod
    def _rule(self, lr: float) -> optimisers.Rule: ...

    @checked
    def MustBuild(self, vs: VarStore, lr: float) -> Optimizer:
        """An optimizer for a store's variables."""
        check_fields(self)
        return Optimizer(vs, self._rule(lr))

    Build = twin(MustBuild)


@dataclass(slots=True)
class SGDConfig(OptimizerConfig):
    """Gradient descent. `Wd` is the weight decay."""

    Momentum: float = 0.0
    Dampening: float = 0.0
    Wd: float = 0.0
    Nesterov: bool = False

    def _rule(self, lr: float) -> optimisers.Rule:
        return optimisers.SGD(lr, self.Momentum, self.Dampening, self.Wd, self.Nesterov)


@dataclass(slots=True)
class AdamConfig(OptimizerConfig):
    """Adam. The weight decay, `Wd`, is added to the gradient."""

    Beta1: float = 0.9
    Beta2: float = 0.999
    Wd: float = 0.0

    def _rule(self, lr: float) -> optimisers.Rule:
        return optimisers.Adam(lr, (self.Beta1, self.Beta2), weight_decay=self.Wd)


@dataclass(slots=True)
class AdamWConfig(OptimizerConfig):
    """Adam, where the weight decay, `Wd`, shrinks the variables directly."""

    Beta1: float = 0.9
    Beta2: float = 0.999
    Wd: float = 0.01

    def _rule(self, lr: float) -> optimisers.Rule:
        return optimisers.AdamW(lr, (self.Beta1, self.Beta2), weight_decay=self.Wd)


@dataclass(slots=True)
class RMSPropConfig(OptimizerConfig):
    """RMSProp. `Wd` is the weight decay."""

    Alpha: float = 0.99
    Eps: float = 1e-8
    Wd: float = 0.0
    Momentum: float = 0.0
    Centered: bool = False

    def _rule(self, lr: float) -> optimisers.Rule:
        return optimisers.RMSprop(lr, self.Alpha, self.Eps, self.Wd, self.Momentum, self.Centered)


def DefaultSGDConfig() -> SGDConfig:
    """SGD with PyTorch's defaults."""
    return SGDConfig()


@checked
def NewSGDConfig(momentum: float, dampening: float, wd: float, nesterov: bool) -> SGDConfig:
    """SGD with every setting given."""
    return SGDConfig(momentum, dampening, wd, nesterov)


def DefaultAdamConfig() -> AdamConfig:
    """Adam with PyTorch's defaults."""
    return AdamConfig()


@checked
def NewAdamConfig(beta1: float, beta2: float, wd: float) -> AdamConfig:
    """Adam with every setting given."""
    return AdamConfig(beta1, beta2, wd)


def DefaultAdamWConfig() -> AdamWConfig:
    """AdamW with PyTorch's defaults."""
    return AdamWConfig()


@checked
def NewAdamWConfig(beta1: float, beta2: float, wd: float) -> AdamWConfig:
    """AdamW with every setting given."""
    return AdamWConfig(beta1, beta2, wd)


def DefaultRMSPropConfig() -> RMSPropConfig:
    """RMSProp with PyTorch's defaults."""
    return RMSPropConfig()


@checked
def NewRMSPropConfig(alpha: float, eps: float, wd: float, momentum: float, centered: bool) -> RMSPropConfig:
    """RMSProp with every setting given."""
    return RMSPropConfig(alpha, eps, wd, momentum, centered)
