"""L-BFGS over several parameters, which the core's minimiser takes as one vector."""

from collections.abc import Callable, Sequence
from typing import Any

from ....core import ops
from ....core.optim import line_searches, minimisers
from ....core.tensor import count_of, dtype_of, shape_of
from .._tensor import Tensor
from ._options import LbfgsOptions


def _joined(tensors: Sequence[Tensor]) -> Tensor:
    return ops.cat([ops.flatten(ops.detach(t)) for t in tensors], 0)


def minimise(
    options: LbfgsOptions,
    rate: float,
    parameters: Sequence[Tensor],
    evaluate: Callable[[], tuple[Tensor, Sequence[Tensor | None]]],
    state: dict[str, Any],
) -> None:
    """One step. `evaluate` gives the loss and the gradients where the parameters then are."""
    x = _joined(parameters)

    def place(x: Any) -> None:
        for p, piece in zip(parameters, ops.split(ops.clone(x), [count_of(p) for p in parameters])):
            ops.set_data(p, ops.cast(ops.reshape(piece, shape_of(p)), dtype_of(p)))

    def objective(x: Any) -> tuple[float, Tensor]:
        place(x)
        loss, gradients = evaluate()
        return ops.item(loss), _joined(
            [ops.zeros_like(p) if g is None else g for p, g in zip(parameters, gradients)]
        )

    def search(step: float, direction: Any, *origin: Any) -> tuple[float, Any, float, int]:
        line = line_searches.Line(objective, x, direction)
        best = line_searches.WolfeSearch(1e-4, 0.9, options.lbfgsToleranceChange, 25).run(line, step, *origin)
        return best.loss, best.gradient, best.step, line.evaluations

    method = minimisers.LBFGS(
        rate,
        options.lbfgsHistorySize,
        options.lbfgsMaxIter,
        options.lbfgsMaxEval,
        options.lbfgsToleranceGrad,
        options.lbfgsToleranceChange,
        search if options.lbfgsLineSearchFn else None,
    )
    memory = minimisers.Memory(**state)
    method.minimise(objective, x, memory)
    place(x)
    state.update(vars(memory))
