"""The optimisers that take one step a call. Each returns `x` and a list of the loss before the step."""

import functools
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from ....core import ops
from ....core.optim import rules
from ....core.torch7 import optim as torch7_optimisers
from ....core.torch7.optim import annealed, decay_weights
from .._base import Tensor
from .._dialect import guarded
from ._problem import Feval, Options, Problem

_R = TypeVar("_R")


@functools.lru_cache(maxsize=16)
def _rule(kind: Callable[..., _R], *options: Any) -> _R:
    """Checking a rule's options takes longer than a small step does."""
    return kind(*options)


def _held(problem: Problem, names: Mapping[str, str]) -> dict[str, Any]:
    """The state's tensors, under the core's names for them."""
    return {name: x for name, key in names.items() if (x := problem.kept_tensor(key)) is not None}


def _keep(problem: Problem, names: Mapping[str, str], held: Mapping[str, Any]) -> None:
    for name, key in names.items():
        if name in held:
            problem.state[key] = held[name]


def _stepped(
    problem: Problem, rule: rules.Rule, counter: str | None, **names: str
) -> tuple[Tensor, list[Any]]:
    """Evaluate and take a step. `names` gives the state's key for each of the rule's tensors."""
    decay, steps = problem.option("weightDecay", 0), problem.kept_number(counter) if counter else 0
    held = _held(problem, names) | {"step": steps}
    loss, gradient = problem.evaluate()
    decay_weights(gradient, problem.x, decay)
    rule.update(problem.x, gradient, held)
    _keep(problem, names | ({"step": counter} if counter else {}), held)
    return problem.x, [loss]


def _rate(problem: Problem, counter: str) -> float:
    rate, decay = problem.option("learningRate", 1e-3), problem.option("learningRateDecay", 0)
    return annealed(rate, decay, problem.kept_number(counter))


@guarded
def sgd(
    opfunc: Feval, x: Tensor, config: Options | None = None, state: Options | None = None
) -> tuple[Tensor, list[Any]]:
    """One step of gradient descent.

    Options: learningRate=1e-3, learningRateDecay=0, weightDecay=0, momentum=0, dampening=momentum,
    nesterov=False, and the tensors learningRates and weightDecays. State: evalCounter, dfdx.
    """
    problem, names = Problem(opfunc, x, config, state), {"momentum_buffer": "dfdx"}
    momentum, is_nesterov = problem.option("momentum", 0), bool(problem.config.get("nesterov"))
    dampening = problem.option("dampening", momentum)
    rule = _rule(torch7_optimisers.SGD, _rate(problem, "evalCounter"), momentum, dampening, 0, is_nesterov)
    decay = problem.option("weightDecay", 0) or problem.by_element("weightDecays")
    factors, held = problem.by_element("learningRates"), _held(problem, names)
    loss, gradient = problem.evaluate()
    decay_weights(gradient, x, 0 if decay is None else decay)
    if factors is None:
        rule.update(x, gradient, held)
    else:
        rule.update_scaled(x, gradient, held, factors)
    _keep(problem, names, held)
    problem.state["evalCounter"] = problem.kept_number("evalCounter") + 1
    return x, [loss]


@guarded
def asgd(
    opfunc: Feval, x: Tensor, config: Options | None = None, state: Options | None = None
) -> tuple[Tensor, list[Any], Tensor]:
    """One step of averaged gradient descent. The third result is the average of `x` since step t0.

    Options: eta0=1e-4, lambda=1e-4, alpha=0.75, t0=1e6. State: t, ax, eta_t, mu_t.
    """
    problem = Problem(opfunc, x, config, state)
    defaults = {"eta0": 1e-4, "lambda": 1e-4, "alpha": 0.75, "t0": 1e6}
    options = {name: problem.option(name, default) for name, default in defaults.items()}
    rule = _rule(rules.ASGD, *options.values())
    held = _held(problem, {"ax": "ax"}) | {
        "step": problem.kept_number("t"),
        "eta": problem.kept_number("eta_t", rule.lr),
        "mu": problem.kept_number("mu_t", 1),
    }
    loss, gradient = problem.evaluate()
    rule.update(x, gradient, held)
    for name, value in options.items():
        problem.config[name] = value
    _keep(problem, {"ax": "ax", "step": "t", "eta": "eta_t", "mu": "mu_t"}, held)
    return x, [loss], held["ax"]


@guarded
def adam(
    opfunc: Feval, x: Tensor, config: Options | None = None, state: Options | None = None
) -> tuple[Tensor, list[Any]]:
    """One step of Adam.

    Options: learningRate=1e-3, learningRateDecay=0, beta1=0.9, beta2=0.999, epsilon=1e-8, weightDecay=0.
    State: t, m, v.
    """
    problem = Problem(opfunc, x, config, state)
    betas = problem.option("beta1", 0.9), problem.option("beta2", 0.999)
    rule = _rule(torch7_optimisers.Adam, _rate(problem, "t"), betas, problem.option("epsilon", 1e-8))
    return _stepped(problem, rule, "t", exp_avg="m", exp_avg_sq="v")


@guarded
def adagrad(
    opfunc: Feval, x: Tensor, config: Options | None = None, state: Options | None = None
) -> tuple[Tensor, list[Any]]:
    """One step of Adagrad.

    Options: learningRate=1e-3, learningRateDecay=0, weightDecay=0. State: evalCounter, paramVariance.
    """
    problem = Problem(opfunc, x, config, state)
    return _stepped(problem, rules.Adagrad(_rate(problem, "evalCounter")), "evalCounter", sum="paramVariance")


@guarded
def adadelta(
    opfunc: Feval, x: Tensor, config: Options | None = None, state: Options | None = None
) -> tuple[Tensor, list[Any]]:
    """One step of Adadelta.

    Options: rho=0.9, eps=1e-6, weightDecay=0. State: evalCounter, paramVariance, accDelta.
    """
    problem = Problem(opfunc, x, config, state)
    rule = _rule(rules.Adadelta, 1, problem.option("rho", 0.9), problem.option("eps", 1e-6))
    return _stepped(problem, rule, "evalCounter", square_avg="paramVariance", acc_delta="accDelta")


@guarded
def rmsprop(
    opfunc: Feval, x: Tensor, config: Options | None = None, state: Options | None = None
) -> tuple[Tensor, list[Any]]:
    """One step of RMSprop.

    Options: learningRate=1e-2, alpha=0.99, epsilon=1e-8, weightDecay=0, initialMean=0. State: m.
    """
    problem = Problem(opfunc, x, config, state)
    rule = _rule(
        rules.RMSprop,
        problem.option("learningRate", 1e-2),
        problem.option("alpha", 0.99),
        problem.option("epsilon", 1e-8),
    )
    if problem.kept_tensor("m") is None:
        problem.state["m"] = ops.full_like(x, problem.option("initialMean", 0))
    return _stepped(problem, rule, None, square_avg="m")


@guarded
def adamax(
    opfunc: Feval, x: Tensor, config: Options | None = None, state: Options | None = None
) -> tuple[Tensor, list[Any]]:
    """One step of AdaMax.

    Options: learningRate=2e-3, beta1=0.9, beta2=0.999, epsilon=1e-38, weightDecay=0. State: t, m, u.
    """
    problem = Problem(opfunc, x, config, state)
    betas = problem.option("beta1", 0.9), problem.option("beta2", 0.999)
    rule = _rule(rules.Adamax, problem.option("learningRate", 2e-3), betas, problem.option("epsilon", 1e-38))
    return _stepped(problem, rule, "t", exp_avg="m", exp_inf="u")


@guarded
def nag(
    opfunc: Feval, x: Tensor, config: Options | None = None, state: Options | None = None
) -> tuple[Tensor, list[Any]]:
    """One step of Nesterov's accelerated gradient, which evaluates the loss after the momentum has moved `x`.

    Options: learningRate=1e-3, learningRateDecay=0, weightDecay=0, momentum=0.9, and the tensor
    learningRates. State: evalCounter, dfdx.
    """
    problem = Problem(opfunc, x, config, state)
    rule = _rule(torch7_optimisers.Nesterov, _rate(problem, "evalCounter"), problem.option("momentum", 0.9))
    factors, velocity = problem.by_element("learningRates"), problem.kept_tensor("dfdx")
    velocity = ops.zeros_like(x) if velocity is None else velocity
    rule.coast(x, velocity)
    loss, gradient = problem.evaluate()
    decay_weights(gradient, x, problem.option("weightDecay", 0))
    rule.update(x, gradient if factors is None else ops.mul(gradient, factors), {"velocity": velocity})
    problem.state["dfdx"], problem.state["evalCounter"] = velocity, problem.kept_number("evalCounter") + 1
    return x, [loss]


@guarded
def rprop(
    opfunc: Feval, x: Tensor, config: Options | None = None, state: Options | None = None
) -> tuple[Tensor, list[Any]]:
    """`niter` steps of resilient propagation. Returns `x`, and the loss before each.

    Options: stepsize=0.1, etaplus=1.2, etaminus=0.5, stepsizemax=50, stepsizemin=1e-6, niter=1.
    State: delta, and stepsize as a tensor.
    """
    problem, names, losses = Problem(opfunc, x, config, state), {"prev": "delta", "step_size": "stepsize"}, []
    option, has_started = problem.option, problem.kept_tensor("delta") is not None
    rule = _rule(
        rules.Rprop,
        0 if has_started else option("stepsize", 0.1),
        (option("etaminus", 0.5), option("etaplus", 1.2)),
        (option("stepsizemin", 1e-6), option("stepsizemax", 50)),
    )
    held = _held(problem, names) if has_started else {}
    for _ in range(problem.count("niter", 1)):
        loss, gradient = problem.evaluate()
        rule.update(x, gradient, held)
        losses.append(loss)
    _keep(problem, names, held)
    return x, losses
