"""The optimisers that need no gradient, or only that of one part; and the tools around them."""

import itertools
import math
from collections.abc import Callable
from functools import partial
from typing import Any

from ....core import ops
from ....core.errors import ArgumentError, ShapeError
from ....core.optim.line_searches import quotient
from ....core.tensor import count_of, shape_of
from ....core.torch7 import searches as torch7_searches
from .._base import Tensor, unexpected
from .._dialect import guarded
from .._random import Generator, manualSeed
from ._problem import Feval, Options, Problem, as_real


def _loss_of(function: Callable[..., Any], x: Tensor) -> float:
    """The first result of a function, which may return only that, perhaps in a tensor."""
    result = function(x)
    loss = result[0] if isinstance(result, tuple | list) else result
    return as_real(loss.sum() if isinstance(loss, Tensor) and count_of(loss) == 1 else loss, "the loss")


def _required(problem: Problem, name: str) -> Any:
    if problem.config.get(name) is None:
        raise ArgumentError("the option {name} must be given", name=name)
    return problem.option(name, 0)


@guarded
def checkgrad(opfunc: Feval, x: Tensor, eps: float | None = None) -> tuple[float, Tensor, Tensor]:
    """A gradient against central differences of `eps`, by default 1e-7: their relative distance, and both."""
    exact = ops.clone(Problem(opfunc, x, None, None).evaluate()[1])
    step = 1e-7 if eps is None else as_real(eps, "eps")
    if not step:
        raise ArgumentError("eps cannot be 0")
    estimate = torch7_searches.central_differences(partial(_loss_of, opfunc), x, step)
    return quotient(exact.dist(estimate), ops.add(exact, estimate).norm()), exact, estimate


@guarded
def polyinterp(points: Tensor, xminBound: float | None = None, xmaxBound: float | None = None) -> Any:
    """The place and value of the lowest point of the polynomial that fits rows of (place, value, slope).

    The bounds are those of the places by default. For two points and no bounds, only the place is returned.
    """
    if not isinstance(points, Tensor):
        raise unexpected(points, "a tensor")
    if shape_of(points)[1:] != (3,):
        raise ShapeError("expected 3 columns, but the size is {shape}", shape=shape_of(points))
    found = torch7_searches.polynomial_minimum(points, xminBound, xmaxBound)
    return found[0] if shape_of(points)[0] == 2 and xminBound is None is xmaxBound else found


@guarded
def de(
    opfunc: Callable[[Tensor], Any], x: Tensor, config: Options | None = None, state: Options | None = None
) -> tuple[Tensor, Tensor]:
    """Minimise by differential evolution. Returns the best point and every loss. `x` gives only the size.

    Options: scaleFactor, crossoverRate and maxFEs, the number of evaluations, which have no defaults;
    popsize=10*n, minRegion=-30, maxRegion=30. As in Torch7, it has a generator of its own, with a fixed seed.
    """
    problem, generator = Problem(opfunc, x, config, state), Generator()
    manualSeed(generator, 1)
    best, losses = torch7_searches.evolve(
        partial(_loss_of, opfunc),
        x,
        problem.count("popsize", 10 * count_of(x), least=3),
        _required(problem, "scaleFactor"),
        _required(problem, "crossoverRate"),
        (problem.option("minRegion", -30), problem.option("maxRegion", 30)),
        int(_required(problem, "maxFEs")),
        generator._twister,
    )
    return best, x.new(losses)


@guarded
def cmaes(
    opfunc: Callable[[Tensor], Any], x: Tensor, config: Options | None = None, state: Options | None = None
) -> tuple[Tensor, list[float], int]:
    """Minimise by CMA-ES, from `x`. Returns the best point, the losses on the way, and the evaluations.

    Options, in `state` if that is given: sigma, the first deviation, which has no default; maxEval=1000*n*n,
    ftarget, popsize=4+3*log(n), min_iterations=1; and verb_disp=0, how often to print the progress.
    """
    problem, loss = Problem(opfunc, x, config if state is None else state, None), partial(_loss_of, opfunc)
    size = problem.count("popsize", 4 + int(3 * math.log(count_of(x))), least=2)
    strategy, period = (
        torch7_searches.CMAES(x, _required(problem, "sigma"), size),
        problem.count("verb_disp", 0),
    )
    history, best, least = [loss(x)], x, math.inf
    for generation in itertools.count(1):
        point, losses = strategy.generation(loss)
        history.append(losses[0])
        if generation == 1 or losses[0] < least:
            best, least = point, losses[0]
        widest, narrowest = strategy.deviations.max(), strategy.deviations.min()
        if period and generation % period == 0:
            print(f"{strategy.evaluations} evaluations: loss {losses[0]:g}, sigma {strategy.sigma:.1e}")
        reasons = {
            "evals": strategy.evaluations >= problem.option("maxEval", 1000 * count_of(x) ** 2),
            "ftarget": losses[0] <= problem.option("ftarget", -math.inf),
            "condition": widest > 1e7 * narrowest,
            "tolfun": losses[-1] - losses[0] < 1e-12,
            "tolx": strategy.sigma * widest < 1e-11,
        }
        if any(reasons.values()) and generation >= problem.option("min_iterations", 1):
            if period:
                print(
                    f"termination by {', '.join(filter(reasons.get, reasons))}; best f-value = {least:.14g}"
                )
            break
    return best, [*history, least], strategy.evaluations


@guarded
def FistaLS(
    f: Callable[..., Any],
    g: Callable[[Tensor], Any],
    pl: Callable[[Tensor, float], Any],
    xinit: Tensor,
    params: Options | None = None,
) -> tuple[Tensor, list[dict[str, Any]]]:
    """Minimise `f + g` by iterative shrinkage, from zero into `xinit`. Returns it, and a dict for each step.

    `f(x, "dx")` also returns the gradient, and `pl(x, L)` applies `g`'s proximal map in place.
    Options: L=0.1, which is updated; Lstep=1.5, maxiter=50, maxline=20, errthres=1e-4, verbose,
    and doFistaUpdate for momentum.
    """
    problem = Problem(lambda x: f(x, "dx"), xinit, params, None)
    smooth, config, history = partial(_loss_of, f), problem.config, []
    if min(problem.option("L", 0.1), problem.option("Lstep", 1.5)) <= 0:
        raise ArgumentError("L and Lstep must be positive")

    def differentiated(x: Tensor) -> tuple[float, Tensor]:
        problem.x = x
        return problem.objective(x)

    steps = torch7_searches.shrink(
        smooth,
        differentiated,
        pl,
        ops.zeros_like(xinit),
        problem.option("L", 0.1),
        problem.option("Lstep", 1.5),
        problem.count("maxline", 20),
        bool(config.get("doFistaUpdate")),
    )
    for step in itertools.islice(steps, problem.count("maxiter", 50, least=1)):
        parts, config["L"] = (smooth(step.ahead), _loss_of(g, step.ahead)), step.curvature
        entry = {"F": sum(parts), "Fply": parts[0], "Gply": parts[1], "Q": step.bound, "nline": step.probes}
        history.append(entry | {"L": step.curvature})
        ops.copy(xinit, step.ahead)
        if config.get("verbose"):
            history[-1] |= {"xk": step.point, "y": step.ahead}
            print(f"iter={len(history) - 1} nline={step.probes} L={step.curvature:g} enew={sum(parts):g}")
        if len(history) > 1 and abs(history[-1]["F"] - history[-2]["F"]) <= problem.option("errthres", 1e-4):
            break
    return ops.clone(xinit), history
