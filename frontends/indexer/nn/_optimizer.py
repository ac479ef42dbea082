"""Optimizers, and the configs that build them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from ....core import ops
from ....core.autograd import engine, graph
from ....core.errors import ArgumentError
from ....core.optim import rules
from .._dialect import check_fields, checked
from .._results import twin
from .._tensor import Tensor
from ._options import Option, as_keywords
from ._store import VarStore

__all__ = [
    "AdamConfig", "AdamWConfig", "ClipOpt", "DefaultAdamConfig", "DefaultAdamWConfig", "DefaultRMSPropConfig",
    "DefaultSGDConfig", "NewAdamConfig", "NewAdamWConfig", "NewRMSPropConfig", "NewSGDConfig", "Optimizer",
    "OptimizerConfig", "RMSPropConfig", "SGDConfig", "WithErrorIfNonFinite", "WithNormType",
]  # fmt: skip

_V = TypeVar("_V")
_ADDED_GROUP_RATE = 1e-3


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
    rules.clip_norm(gradients, limit, p)


class Optimizer:
    """Updates whichever variables of a store require gradients at the time.

    Each parameter group has its own rate. Variables that are made after `Build` are in group 0.
    """

    def __init__(self, vs: VarStore, rule: rules.Rule) -> None:
        self._store, self._steps = vs, 0
        self._rules = [rule] * (1 + max((each.group for each in vs._variables.values()), default=0))
        self._groups = {each.tensor: each.group for each in vs._variables.values()}
        self._added: list[Tensor] = []
        self._states: dict[Tensor, dict[str, Any]] = {}

    def _parameters(self) -> list[Tensor]:
        return list(dict.fromkeys([*self._store.Variables().values(), *self._added]))

    def _with_gradients(self) -> list[tuple[Tensor, Tensor]]:
        pairs = [(x, graph.grad_of(x)) for x in self._parameters() if graph.requires_grad(x)]
        return [(x, gradient) for x, gradient in pairs if gradient is not None]

    def _gradients(self) -> list[Tensor]:
        return [gradient for _, gradient in self._with_gradients()]

    def _backward(self, loss: Tensor) -> None:
        self.MustZeroGrad()
        engine.backward([loss])

    @checked
    def MustZeroGrad(self) -> None:
        """Fill every gradient with zeros."""
        for x in self._parameters():
            x.ZeroGrad()

    ZeroGrad = twin(MustZeroGrad)

    @checked
    def MustStep(self) -> None:
        """Update each variable that has a gradient and is not frozen."""
        for x, gradient in self._with_gradients():
            self._rules[self._groups.get(x, 0)].update(x, gradient, self._states.setdefault(x, {}))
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
        rules.clip_values(self._gradients(), max)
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
        rules.clip_values(self._gradients(), max)

    @checked
    def MustClipGradNorm(self, max: float, *opts: ClipOpt) -> None:
        """Scale the gradients down so that their joint norm is at most `max`."""
        _clip_norm(self._gradients(), max, **as_keywords(opts))

    ClipGradNorm = twin(MustClipGradNorm)

    def GetLRs(self) -> list[float]:
        """The learning rate of each parameter group. There is one, unless more were asked for."""
        return [float(rule.lr) for rule in self._rules]

    @checked
    def SetLR(self, lr: float) -> None:
        """Change the learning rate of every group."""
        self._rules = [replace(rule, lr=lr) for rule in self._rules]

    @checked
    def SetLRs(self, lrs: Sequence[float]) -> None:
        """Give each group its own rate."""
        self._rules = [replace(rule, lr=lr) for rule, lr in zip(self._rules, per_group(self, lrs, "rate"))]

    @checked
    def SetMomentum(self, m: float) -> None:
        """Change the momentum of every group, which for Adam is `Beta1`."""
        first = self._rules[0]
        change = {"betas": (m, first.betas[1])} if isinstance(first, rules.Adam) else {"momentum": m}
        self._rules = [replace(rule, **change) for rule in self._rules]

    def ParamGroupNum(self) -> int:
        """How many parameter groups there are."""
        return len(self._rules)

    @checked
    def AddParamGroup(self, tensors: Sequence[Tensor]) -> None:
        """Make a new group, with the rate 0.001. A tensor that was in another group leaves it."""
        if not all(map(graph.is_leaf, tensors)):
            raise ArgumentError("only a leaf can be optimized, not a tensor that was computed from one")
        self._groups |= dict.fromkeys(tensors, len(self._rules))
        self._added += tensors
        self._rules.append(replace(self._rules[0], lr=_ADDED_GROUP_RATE))

    def StepCount(self) -> int:
        """How many steps have been taken."""
        return self._steps

    def ResetStepCount(self) -> None:
        """Start `StepCount` from zero again. The updates are not affected."""
        self._steps = 0


def per_group(opt: Optimizer, values: Sequence[_V], what: str) -> list[_V]:
    """A value for each parameter group, from a list of that many or of one."""
    groups = opt.ParamGroupNum()
    if len(values) not in (1, groups):
        raise ArgumentError(
            "expected one {what}, or one for each parameter group ({groups}), but got {count}",
            what=what,
            groups=groups,
            count=len(values),
        )
    return list(values) * (groups // len(values))


class OptimizerConfig(ABC):
    """An update rule's settings. The rules are PyTorch's."""

    __slots__ = ()

    @abstractmethod
    def _rule(self, lr: float) -> rules.Rule: ...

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

    def _rule(self, lr: float) -> rules.Rule:
        return rules.SGD(lr, self.Momentum, self.Dampening, self.Wd, self.Nesterov)


@dataclass(slots=True)
class AdamConfig(OptimizerConfig):
    """Adam. The weight decay, `Wd`, is added to the gradient."""

    Beta1: float = 0.9
    Beta2: float = 0.999
    Wd: float = 0.0

    def _rule(self, lr: float) -> rules.Rule:
        return rules.Adam(lr, (self.Beta1, self.Beta2), weight_decay=self.Wd)


@dataclass(slots=True)
class AdamWConfig(OptimizerConfig):
    """Adam, where the weight decay, `Wd`, shrinks the variables directly."""

    Beta1: float = 0.9
    Beta2: float = 0.999
    Wd: float = 0.01

    def _rule(self, lr: float) -> rules.Rule:
        return rules.AdamW(lr, (self.Beta1, self.Beta2), weight_decay=self.Wd)


@dataclass(slots=True)
class RMSPropConfig(OptimizerConfig):
    """RMSProp. `Wd` is the weight decay."""

    Alpha: float = 0.99
    Eps: float = 1e-8
    Wd: float = 0.0
    Momentum: float = 0.0
    Centered: bool = False

    def _rule(self, lr: float) -> rules.Rule:
        return rules.RMSprop(lr, self.Alpha, self.Eps, self.Wd, self.Momentum, self.Centered)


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
