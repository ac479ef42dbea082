"""One recorded call of a function, for dialects whose layers hand gradients on themselves."""

from collections.abc import Callable, Sequence
from typing import Any, Generic

from .. import dtypes, ops
from ..autograd.engine import grad
from ..autograd.graph import Node, set_grad_enabled, set_requires_grad
from ..storage import allocate
from ..tensor import T, Tensor, array_of, dtype_of, from_array

_NOTHING = allocate((0,), dtypes.float64)


def _handle_on(node: Node) -> Tensor:
    """Stands for a result in the backward pass, without keeping its values alive."""
    handle = from_array(Tensor, _NOTHING)
    handle._node = node
    return handle


class Pullback(Generic[T]):
    """Carries gradients from a call's results back to its sources, any number of times."""

    def __init__(self, sources: Sequence[T]) -> None:
        self._leaves = [set_requires_grad(ops.detach(x), dtypes.is_floating(dtype_of(x))) for x in sources]
        self._handles: list[Tensor | None] = []
        self.shapes: list[tuple[int, ...]] = []
        """The shape of each result."""
        self.kept: Any = None
        """For the owner: gradients that came with others, and are still to be used."""

    def record(self, function: Callable[[list[T]], Sequence[T]]) -> list[T]:
        """Call `function` with the sources, and return its results with no history."""
        previous = set_grad_enabled(True)
        try:
            results = function(self._leaves)
        finally:
            set_grad_enabled(previous)
        self.shapes = [array_of(y).shape for y in results]
        self._handles = [None if y._node is None else _handle_on(y._node) for y in results]
        return [ops.detach_in_place(y) if y._storage is None else ops.detach(y) for y in results]

    def is_for(self, sources: Sequence[Tensor]) -> bool:
        """Whether these are the very views that it recorded."""
        return len(sources) == len(self._leaves) and all(
            array_of(x) is leaf._array for x, leaf in zip(sources, self._leaves)
        )

    def gradients(self, seeds: Sequence[Tensor], wanted: slice) -> list[T]:
        """The gradients of some sources, given one for each result. An unused source gets zeros.

        It raises AutogradError if a tensor that they depend on has been overwritten since the call.
        """
        leaves = self._leaves[wanted]
        tracked = [leaf for leaf in leaves if leaf._node is not None]
        outputs = [handle for handle in self._handles if handle is not None]
        given = [seed for handle, seed in zip(self._handles, seeds) if handle is not None]
        found = dict(zip(map(id, tracked), grad(outputs, tracked, given, retain_graph=True)))
        return [ops.zeros_like(leaf) if (each := found.get(id(leaf))) is None else each for leaf in leaves]
