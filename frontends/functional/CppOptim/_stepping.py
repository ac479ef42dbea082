"""An optimizer that holds its parameters and its state, and the functions that drive one."""

import dataclasses
import os
from collections.abc import Callable, Sequence
from typing import Any, NoReturn, Self, TypeAlias, TypeVar

from ....core import ops
from ....core.autograd import engine, graph
from ....core.errors import ArgumentError, BoundsError
from ....core.optim import rules
from ....core.tensor import dtype_of, shape_of
from ..._boundary import file_errors
from .._autograd import Gradients
from .._dialect import typed
from .._optimizers import fitted
from .._parameters import parameters_of
from .._random import Generator
from .._tensor import Tensor, as_tensor
from . import _lbfgs
from ._options import (
    RULES,
    AdagradOptions,
    AdamOptions,
    AdamwOptions,
    AdamwParamGroupOptions,
    LbfgsOptions,
    RmspropOptions,
    SGDOptions,
)

__all__ = [
    "CppOptimizerState", "cppOptimizerGetAllParams", "cppOptimizerSetGrads", "cppOptimizerSetGroupLr",
    "cppOptimizerSetLr", "cppOptimizerStepOnly", "cppOptimizerZeroGrad", "initAdamwWithGroups",
    "initOptimizer", "loadState", "saveState", "stepWithGenerator", "unsafeStep",
]  # fmt: skip

_Model = TypeVar("_Model")
_Options: TypeAlias = SGDOptions | AdagradOptions | AdamOptions | AdamwOptions | RmspropOptions | LbfgsOptions
_Path: TypeAlias = str | os.PathLike[str]


def _rule(options: Any) -> rules.Rule:
    if not isinstance(options, LbfgsOptions):
        return RULES[type(options)](*dataclasses.astuple(options))
    if options.lbfgsHistorySize < 1:
        raise ArgumentError("lbfgsHistorySize must be at least 1")
    return rules.Rule(options.lbfgsLr)  # only to hold the rate


class CppOptimizerState:
    """An optimizer, which each step changes along with its parameters. Make one with `initOptimizer`."""

    def __init__(self, options: Any, groups: Sequence[tuple[rules.Rule, Sequence[Tensor]]]) -> None:
        self._options, self._rules = options, [rule for rule, _ in groups]
        self._parameters = [p for _, group in groups for p in group]
        self._groups = [number for number, (_, group) in enumerate(groups) for _ in group]
        self._states: list[dict[str, Any]] = [{} for _ in self._parameters]
        self._gradients: Sequence[Tensor | None] = []
        # Where each parameter first appears: a shared one takes one step.
        places = {id(p): place for place, p in reversed([*enumerate(self._parameters)])}
        self._live = sorted(
            place for place in places.values() if graph.requires_grad(self._parameters[place])
        )
        if not self._live:
            raise ArgumentError("there are no parameters that require a gradient")
        if not all(map(graph.is_leaf, self._parameters)):
            raise ArgumentError("a parameter was computed from others: use F.makeIndependent")

    def _differentiate(self, loss: Tensor) -> list[Tensor | None]:
        found = engine.grad([loss], [self._parameters[place] for place in self._live], retain_graph=True)
        if all(gradient is None for gradient in found):
            raise ArgumentError("the loss was not computed from the optimizer's parameters as they are now")
        by_place = dict(zip(self._live, found))
        self._gradients = [by_place.get(place) for place in range(len(self._parameters))]
        return found

    def _update(self) -> None:
        if isinstance(self._options, LbfgsOptions):
            raise ArgumentError("L-BFGS needs the loss as a function: use stepWithGenerator")
        for place in self._live if self._gradients else ():
            if (gradient := self._gradients[place]) is not None:
                # On new memory, so that the tensor that the parameter was made from keeps its values.
                value = ops.clone(ops.detach(self._parameters[place]))
                self._rules[self._groups[place]].update(value, gradient, self._states[place])
                ops.set_data(self._parameters[place], value)

    def _outline(self) -> list[Any]:
        return [
            type(self._options).__name__,
            *[[g, dtype_of(p).name, *shape_of(p)] for g, p in zip(self._groups, self._parameters)],
        ]

    @typed
    def step(self, lr: Any, gradients: Gradients, parameters: Sequence[Tensor], /) -> NoReturn:
        """Refused, as in hasktorch: this optimizer has no pure step."""
        raise ArgumentError(
            "a CppOptimizer has no pure step: use cppOptimizerSetGrads and cppOptimizerStepOnly"
        )

    @typed
    def runStep(self, model: _Model, loss: Tensor, lr: Tensor | float) -> tuple[_Model, Self]:
        """`unsafeStep`. As in hasktorch, the rate is that of the options, whatever `lr` is."""
        self._differentiate(loss)
        self._update()
        return model, self

    def __repr__(self) -> str:
        return f"CppOptimizerState({self._options})"


@typed
def initOptimizer(options: _Options, model: object) -> CppOptimizerState:
    """An optimizer for the model's parameters. It passes over those that are frozen."""
    return CppOptimizerState(options, [(_rule(options), [p.toDependent for p in parameters_of(model)])])


@typed
def initAdamwWithGroups(
    options: AdamwParamGroupOptions, decayParams: Sequence[Tensor], noDecayParams: Sequence[Tensor]
) -> CppOptimizerState:
    """AdamW for two lists of `toDependent` parameters. Those without decay are group 0, and come first."""
    undecayed = dataclasses.replace(options, adamwPgWeightDecay=0)
    return CppOptimizerState(options, [(_rule(undecayed), noDecayParams), (_rule(options), decayParams)])


@typed
def unsafeStep(model: _Model, state: CppOptimizerState, loss: Tensor) -> tuple[_Model, CppOptimizerState]:
    """One step down the loss. The model and the optimizer come back, both changed in place."""
    state._differentiate(loss)
    state._update()
    return model, state


@typed
def stepWithGenerator(
    state: CppOptimizerState,
    generator: Generator,
    loss: Callable[[list[Tensor], Generator], tuple[Tensor, Generator]],
) -> tuple[Tensor, Generator]:
    """One step down `loss(parameters, generator)`. Gives the loss before it, and the last generator."""
    losses: list[Tensor] = []

    def evaluate() -> tuple[Tensor, Sequence[Tensor | None]]:
        nonlocal generator
        value, generator = loss([*state._parameters], generator)
        losses.append(ops.detach(value := as_tensor(value)))
        return value, state._differentiate(value)

    if isinstance(state._options, LbfgsOptions):
        live = [state._parameters[place] for place in state._live]
        _lbfgs.minimise(state._options, state._rules[0].lr, live, evaluate, state._states[0])
    else:
        evaluate()
        state._update()
    return losses[0], generator


@typed
def cppOptimizerGetAllParams(state: CppOptimizerState) -> list[Tensor]:
    """The parameters themselves, group by group."""
    return [*state._parameters]


@typed
def cppOptimizerSetGrads(state: CppOptimizerState, gradients: Sequence[Tensor]) -> None:
    """Give the optimizer a gradient for each of `cppOptimizerGetAllParams`."""
    state._gradients = fitted("gradients", gradients, state._parameters)


@typed
def cppOptimizerZeroGrad(state: CppOptimizerState) -> None:
    """Forget the gradients."""
    state._gradients = []


@typed
def cppOptimizerStepOnly(state: CppOptimizerState) -> None:
    """One step down the gradients that the optimizer holds, in place."""
    state._update()


@typed
def cppOptimizerSetLr(state: CppOptimizerState, lr: float) -> None:
    """Set every group's learning rate."""
    state._rules = [dataclasses.replace(rule, lr=lr) for rule in state._rules]


@typed
def cppOptimizerSetGroupLr(state: CppOptimizerState, group: int, lr: float) -> None:
    """Set one group's learning rate."""
    if not 0 <= group < len(state._rules):
        raise BoundsError("there is no group {group} among {count}", group=group, count=len(state._rules))
    state._rules[group] = dataclasses.replace(state._rules[group], lr=lr)


@typed
def saveState(state: CppOptimizerState, path: _Path) -> None:
    """Write the optimizer's moments and rates, but not its parameters, as a PyTorch checkpoint."""
    from ....core.formats import checkpoint

    rates = [rule.lr for rule in state._rules]
    with file_errors():
        checkpoint.save({"optimizer": state._outline(), "rates": rates, "states": state._states}, path)


def _is_list_of(value: Any, count: int, kind: Any) -> bool:
    return isinstance(value, list) and len(value) == count and all(isinstance(each, kind) for each in value)


@typed
def loadState(state: CppOptimizerState, path: _Path) -> None:
    """Take up what `saveState` wrote for an optimizer of this kind, over parameters like these."""
    from ....core.formats import checkpoint

    with file_errors():
        saved = checkpoint.load(Tensor, path)
    if not (
        isinstance(saved, dict)
        and repr(saved.get("optimizer")) == repr(state._outline())
        and _is_list_of(saved.get("rates"), len(state._rules), int | float)
        and _is_list_of(saved.get("states"), len(state._states), dict)
    ):
        raise ArgumentError("{path} is not the state of such an optimizer over such parameters", path=path)
    state._rules = [dataclasses.replace(rule, lr=lr) for rule, lr in zip(state._rules, saved["rates"])]
    state._states = saved["states"]
