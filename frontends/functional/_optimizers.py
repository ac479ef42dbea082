"""Pure optimizers. A step returns new parameters and a new state, and the old ones stay valid."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, Self, TypeVar, runtime_checkable

from ...core import ops
from ...core.errors import ArgumentError, ShapeError
from ...core.optim import rules
from ...core.tensor import count_of, dtype_of, shape_of
from ._autograd import Gradients, Parameter, gradients_of
from ._dialect import Record, typed
from ._parameters import check_count, parameters_of, with_values
from ._tensor import Tensor, as_tensor

__all__ = [
    "GD", "GDM", "Adagrad", "Adam", "AdamW", "Optimizer", "adagrad", "adam", "adamw", "gd", "gdm", "mkAdam",
    "mkAdamW", "runStep", "sgd", "step",
]  # fmt: skip

_Model = TypeVar("_Model")
_TINY = 1e-37  # hasktorch's epsilon, near the least normal Float


@runtime_checkable
class Optimizer(Protocol):
    """An optimizer's state: anything with a `step` method."""

    def step(
        self, lr: Any, gradients: Gradients, parameters: Sequence[Tensor], /
    ) -> tuple[list[Tensor], Self]:
        """The parameters' next values, and the next state."""
        ...


_State = TypeVar("_State", bound=Optimizer)


def fitted(what: str, tensors: Sequence[Tensor], parameters: Sequence[Tensor]) -> list[Tensor]:
    """One tensor like each parameter. Only one element is broadcast, so that a misplaced one is noticed."""
    check_count(what, tensors, parameters)
    results = []
    for position, (t, parameter) in enumerate(zip(tensors, parameters)):
        if shape_of(t) != shape_of(parameter):
            if count_of(t) != 1:
                raise ShapeError(
                    "parameter {position} has shape {shape}, but its place in the {what} has {given}",
                    position=position,
                    shape=shape_of(parameter),
                    what=what,
                    given=shape_of(t),
                )
            t = ops.expand(ops.reshape(t, ()), shape_of(parameter))
        results.append(ops.cast(t, dtype_of(parameter)))
    return results


def _without_spares(state: Sequence[Tensor], parameters: Sequence[Tensor]) -> Sequence[Tensor]:
    """Programs start models of several sizes from one list of `zeros [1]`, and `zipWith` drops the rest."""
    spares = state[len(parameters) :]
    return state[: len(parameters)] if all(count_of(t) == 1 and not ops.item(t) for t in spares) else state


def _rate(lr: Tensor | float) -> float:
    return ops.item(lr) if isinstance(lr, Tensor) else lr


def _stepped(
    rule: rules.Rule,
    gradients: Gradients,
    parameters: Sequence[Tensor],
    done: int,
    **buffers: list[Tensor],
) -> list[list[Tensor]]:
    """The parameters after the core's rule has run on each, then each list of state in the order given."""
    if done < 0:
        raise ArgumentError("the iteration count cannot be {done}", done=done)
    states = zip(
        *[fitted("state tensors", _without_spares(each, parameters), parameters) for each in buffers.values()]
    )
    results = [
        rule.updated(parameter, gradient, {"step": done, **dict(zip(buffers, state))})
        for parameter, gradient, state in zip(
            parameters, fitted("gradients", gradients.tensors, parameters), states
        )
    ]
    return [[value for value, _ in results], *[[state[name] for _, state in results] for name in buffers]]


def _descended(lr: Tensor | float, gradients: Sequence[Tensor], parameters: Sequence[Tensor]) -> list[Tensor]:
    rate: Any = lr if isinstance(lr, Tensor) else float(lr)
    return [
        ops.addcmul(p, g, rate, -1) for p, g in zip(parameters, fitted("gradients", gradients, parameters))
    ]


@typed
def gd(lr: Tensor | float, gradients: Gradients, parameters: Sequence[Tensor]) -> list[Tensor]:
    """`p - lr * g` for each tensor. It is ordinary arithmetic, so gradients flow through it."""
    return _descended(lr, gradients.tensors, parameters)


@typed
def sgd(lr: Tensor | float, parameters: Sequence[Parameter], gradients: Sequence[Tensor]) -> list[Tensor]:
    """`gd`, from parameters and the list that `grad` returns."""
    return _descended(lr, gradients, [parameter.toDependent for parameter in parameters])


@dataclass(frozen=True, repr=False)
class _GradientDescent:
    """Plain gradient descent, which has no state."""

    def step(
        self, lr: Tensor | float, gradients: Gradients, parameters: Sequence[Tensor]
    ) -> tuple[list[Tensor], Self]:
        """`gd`, and the same state."""
        return gd(lr, gradients, parameters), self

    def __repr__(self) -> str:
        return "GD"


GD = _GradientDescent()


@dataclass(frozen=True)
class GDM(Record):
    """Descent with momentum: `z = beta * z + g`, then `p - lr * z`."""

    beta: float
    momentum: list[Tensor]

    def step(
        self, lr: Tensor | float, gradients: Gradients, parameters: Sequence[Tensor]
    ) -> tuple[list[Tensor], "GDM"]:
        """`gdm` from this state."""
        return gdm(lr, gradients, parameters, self)


@typed
def gdm(
    lr: Tensor | float, gradients: Gradients, parameters: Sequence[Tensor], state: GDM
) -> tuple[list[Tensor], GDM]:
    """One step of descent with momentum."""
    rule = rules.SGD(_rate(lr), state.beta)
    values, momentum = _stepped(rule, gradients, parameters, 0, momentum_buffer=state.momentum)
    # With no momentum the core keeps no buffer, and z is just g.
    return values, replace(state, momentum=momentum if state.beta else gradients.tensors)


def _zeros_for(parameters: Sequence[Parameter]) -> list[Tensor]:
    return [ops.zeros_like(parameter.toDependent) for parameter in parameters]


@dataclass(frozen=True)
class Adam(Record):
    """Adam's moments after `iter` steps. Its epsilon is 1e-37. Start from `mkAdam`."""

    beta1: float
    beta2: float
    m1: list[Tensor]
    m2: list[Tensor]
    iter: int

    def step(
        self, lr: Tensor | float, gradients: Gradients, parameters: Sequence[Tensor]
    ) -> tuple[list[Tensor], "Adam"]:
        """`adam` from this state."""
        return adam(lr, gradients, parameters, self)


@typed
def mkAdam(iter: int, beta1: float, beta2: float, parameters: Sequence[Parameter]) -> Adam:
    """Adam with moments of zero. `iter` is 0 for a new model."""
    return Adam(beta1, beta2, _zeros_for(parameters), _zeros_for(parameters), iter)


@typed
def adam(
    lr: Tensor | float, gradients: Gradients, parameters: Sequence[Tensor], state: Adam
) -> tuple[list[Tensor], Adam]:
    """One step of Adam."""
    rule = rules.Adam(_rate(lr), (state.beta1, state.beta2), _TINY)
    values, m1, m2 = _stepped(rule, gradients, parameters, state.iter, exp_avg=state.m1, exp_avg_sq=state.m2)
    return values, replace(state, m1=m1, m2=m2, iter=state.iter + 1)


@dataclass(frozen=True)
class AdamW(Record):
    """The state of PyTorch's AdamW, whose epsilon is 1e-8. Start from `mkAdamW`."""

    beta1W: float
    beta2W: float
    m1W: list[Tensor]
    m2W: list[Tensor]
    iterW: int
    weightDecayW: float

    def step(
        self, lr: Tensor | float, gradients: Gradients, parameters: Sequence[Tensor]
    ) -> tuple[list[Tensor], "AdamW"]:
        """`adamw` from this state."""
        return adamw(lr, gradients, parameters, self)


@typed
def mkAdamW(
    iter: int, beta1: float, beta2: float, weightDecay: float, parameters: Sequence[Parameter]
) -> AdamW:
    """AdamW with moments of zero. `iter` is 0 for a new model."""
    return AdamW(beta1, beta2, _zeros_for(parameters), _zeros_for(parameters), iter, weightDecay)


@typed
def adamw(
    lr: Tensor | float, gradients: Gradients, parameters: Sequence[Tensor], state: AdamW
) -> tuple[list[Tensor], AdamW]:
    """One step of AdamW."""
    rule = rules.AdamW(_rate(lr), (state.beta1W, state.beta2W), weight_decay=state.weightDecayW)
    values, m1, m2 = _stepped(
        rule, gradients, parameters, state.iterW, exp_avg=state.m1W, exp_avg_sq=state.m2W
    )
    return values, replace(state, m1W=m1, m2W=m2, iterW=state.iterW + 1)


@dataclass(frozen=True)
class Adagrad(Record):
    """Sums of squared gradients: `s = s + g * g`, then `p - lr * g / sqrt(s + 1e-37)`."""

    gsum: list[Tensor]

    def step(
        self, lr: Tensor | float, gradients: Gradients, parameters: Sequence[Tensor]
    ) -> tuple[list[Tensor], "Adagrad"]:
        """`adagrad` from this state."""
        return adagrad(lr, gradients, parameters, self)


@typed
def adagrad(
    lr: Tensor | float, gradients: Gradients, parameters: Sequence[Tensor], state: Adagrad
) -> tuple[list[Tensor], Adagrad]:
    """One step of Adagrad."""
    rule = rules.Adagrad(_rate(lr), eps=_TINY, eps_under_root=True)
    values, gsum = _stepped(rule, gradients, parameters, 0, sum=state.gsum)
    return values, replace(state, gsum=gsum)


@typed
def step(
    lr: Tensor | float, gradients: Gradients, parameters: Sequence[Tensor], state: _State
) -> tuple[list[Tensor], _State]:
    """One step of any optimizer on bare tensors: `state.step(lr, gradients, parameters)`."""
    return state.step(lr, gradients, parameters)


@typed
def runStep(
    model: _Model, state: _State, loss: Tensor | Gradients, lr: Tensor | float
) -> tuple[_Model, _State]:
    """One step down the loss, or down given `Gradients`: a new model with fresh leaves, and a new state.

    A state that has a method `runStep(model, loss, lr)` takes the step in its own way.
    """
    if own := getattr(state, "runStep", None):
        return own(model, loss, lr)
    parameters = parameters_of(model)
    gradients = loss if isinstance(loss, Gradients) else Gradients(gradients_of(loss, parameters))
    values, state = state.step(lr, gradients, [parameter.toDependent for parameter in parameters])
    check_count("new values", values, parameters)
    return with_values(model, parameters, [as_tensor(value) for value in values]), state
