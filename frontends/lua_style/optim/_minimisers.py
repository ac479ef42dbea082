"""The optimisers that evaluate the function many times in one call."""

from collections.abc import Sequence
from typing import Any

from ....core import ops
from ....core.errors import ArgumentTypeError
from ....core.optim import minimisers
from ....core.optim.line_searches import Line, PowellSearch, WolfeSearch
from .._base import Tensor, unexpected, whole
from .._dialect import guarded
from ._problem import Feval, Options, Problem, as_real


@guarded
def cg(
    opfunc: Feval, x: Tensor, config: Options | None = None, state: Options | None = None
) -> tuple[Tensor, list[float], int]:
    """Minimise by conjugate gradients. Returns `x`, the losses on the way, and the number of evaluations.

    Options: maxEval=1.25*maxIter; and for each line search maxIter=20, rho=0.01, sig=0.5, int=0.1, ext=3,
    ratio=100. It keeps no state.
    """
    problem = Problem(opfunc, x, config, state)
    option = problem.option
    search = PowellSearch(option("rho", 0.01), option("sig", 0.5), option("int", 0.1), option("ext", 3))
    most_probes = option("maxIter", 20)
    losses, evaluations, _ = minimisers.conjugate_gradients(
        problem.objective, x, search, option("maxEval", most_probes * 1.25), most_probes, option("ratio", 100)
    )
    return x, losses, evaluations


@guarded
def lswolfe(
    opfunc: Feval,
    x: Tensor,
    t: float,
    d: Tensor,
    f: float,
    g: Tensor,
    gtd: float,
    options: Options | None = None,
) -> tuple[float, Tensor, Tensor, float, int]:
    """A line search for `lbfgs`: move `x` along `d`, trying the step `t` first, to meet Wolfe's conditions.

    `f`, `g` and `gtd` are the loss, the gradient and the slope at `x`. Returns the new loss and gradient,
    `x`, the step, and the number of evaluations. Options: c1=1e-4, c2=0.9, tolX=1e-9, maxIter=20, verbose.
    """
    problem = Problem(opfunc, x, options, None)
    option = problem.option
    search = WolfeSearch(
        option("c1", 1e-4), option("c2", 0.9), option("tolX", 1e-9), problem.count("maxIter", 20)
    )
    line = Line(problem.objective, x, problem.like_x(d, "d"))
    best = search.run(line, as_real(t, "t"), as_real(f, "f"), problem.like_x(g, "g"), as_real(gtd, "gtd"))
    if problem.config.get("verbose") and line.evaluations > search.most_probes:
        print("<optim.lswolfe> \treached max number of iterations")
    return best.loss, best.gradient, x, best.step, line.evaluations


def _search_of(problem: Problem) -> minimisers.Search | None:
    function, options = problem.config.get("lineSearch"), problem.config.get("lineSearchOptions")
    if function is None or function is False:
        return None
    if not callable(function):
        raise unexpected(function, "a function as lineSearch")

    def search(*start: Any) -> tuple[float, Tensor, float, int]:
        results = function(problem.opfunc, problem.x, *start, options)
        if not isinstance(results, tuple | list) or len(results) < 5:
            raise ArgumentTypeError("lineSearch must return what optim.lswolfe does")
        loss, gradient, x, step, evaluations = results[:5]
        if x is not problem.x:
            ops.copy(problem.x, problem.like_x(x, "the new x"))
        gradient = problem.like_x(gradient, "the gradient")
        return as_real(loss, "the loss"), gradient, as_real(step, "the step"), whole(evaluations)

    return search


def _history(problem: Problem, name: str) -> list[Any]:
    tensors = problem.state.get(name) or []
    if not isinstance(tensors, Sequence):
        raise unexpected(tensors, f"a list as the state's {name}")
    return [problem.like_x(each, f"the state's {name}") for each in tensors]


@guarded
def lbfgs(
    opfunc: Feval, x: Tensor, config: Options | None = None, state: Options | None = None
) -> tuple[Tensor, list[float], int]:
    """Minimise by L-BFGS. Returns `x`, the losses on the way, and the number of evaluations.

    Options: maxIter=20, maxEval=1.25*maxIter, tolFun=1e-5, tolX=1e-9, nCorrection=100, learningRate=1,
    lineSearch (such as `lswolfe`), lineSearchOptions, verbose. The state lets the next call carry on.
    """
    problem = Problem(opfunc, x, config, state)
    option, most_iterations = problem.option, problem.count("maxIter", 20)
    method = minimisers.LBFGS(
        rate=option("learningRate", 1),
        capacity=problem.count("nCorrection", 100, least=1),
        most_iterations=most_iterations,
        most_evaluations=option("maxEval", most_iterations * 1.25),
        gradient_tolerance=option("tolFun", 1e-5),
        change_tolerance=option("tolX", 1e-9),
        search=_search_of(problem),
    )
    memory = minimisers.Memory(problem.kept_number("nIter"))
    if memory.iterations:
        memory.moves, memory.changes = _history(problem, "old_dirs"), _history(problem, "old_stps")
        memory.gradient, memory.direction = problem.kept_tensor("g_old"), problem.kept_tensor("d")
        memory.scale, memory.step = problem.kept_number("Hdiag", 1), problem.kept_number("t")
    losses, evaluations, reason = method.minimise(problem.objective, x, memory)
    if problem.config.get("verbose"):
        print(f"<optim.lbfgs> \t{reason}")
    kept = {
        "nIter": memory.iterations,
        "funcEval": problem.kept_number("funcEval") + evaluations,
        "old_dirs": memory.moves,
        "old_stps": memory.changes,
        "Hdiag": memory.scale,
        "g_old": memory.gradient,
        "f_old": memory.loss,
        "d": memory.direction,
        "t": memory.step,
    }
    for name, value in kept.items():
        if value is not None:
            problem.state[name] = value
    return x, losses, evaluations
