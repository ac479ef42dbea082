"""The backward pass. It visits nodes newest first, from a heap, so graph depth costs no stack."""

import heapq
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .. import dtypes, ops
from ..errors import ArgumentError, AutogradError, ShapeError
from ..ops.precision import recast
from ..ops.views import Patch
from ..tensor import T, Tensor, array_of, count_of, dtype_of, shape_of
from .graph import Leaf, Node, Saved, Share, grad_mode, is_grad_enabled, node_of

_accumulating = threading.RLock()

if sys.platform != "win32":  # a child forked during another thread's backward pass must not inherit it held
    os.register_at_fork(
        before=_accumulating.acquire,
        after_in_parent=_accumulating.release,
        after_in_child=_accumulating.release,
    )


class _Pending:
    """The gradients that have reached each node so far. 16-bit ones add up in float32, and round once."""

    def __init__(self) -> None:
        self._heap: list[tuple[int, Node]] = []
        self._sums: dict[Node, tuple[Tensor, bool]] = {}

    def add(self, node: Node, gradient: Tensor | Patch, owned: bool) -> None:
        """`owned` says that nobody else holds the tensor, so that it may be added to in place."""
        if node not in self._sums:
            heapq.heappush(self._heap, (-node.time, node))
            self._sums[node] = (gradient.spread(), True) if isinstance(gradient, Patch) else (gradient, owned)
            return
        total, owned = self._sums[node]
        if total._array.itemsize == 2:
            total, owned = self._sums[node] = ops.cast(total, dtypes.float32), True
        in_place = owned and not is_grad_enabled()
        if isinstance(gradient, Patch) and in_place:
            gradient.add_to(total)
        else:
            dense = gradient.spread() if isinstance(gradient, Patch) else gradient
            self._sums[node] = ops.add(total, dense, total if in_place else None), True

    def drain(self) -> Iterator[tuple[Node, Tensor, bool]]:
        """Each node with its whole gradient: whatever used it is newer, and has come before."""
        while self._heap:
            node = heapq.heappop(self._heap)[1]
            total, owned = self._sums.pop(node)
            if node.dtype.itemsize == 2 and dtype_of(total) != node.dtype:
                total, owned = ops.cast(total, node.dtype), True
            yield node, total, owned


def _fit(gradient: Tensor, node: Node) -> Tensor:
    """Undo the broadcasting and promotion that an op applied to its input."""
    if shape_of(gradient) != node.shape:
        gradient = ops.sum_to_shape(gradient, node.shape)
    if dtype_of(gradient) != node.dtype:
        gradient = gradient if dtypes.is_complex(node.dtype) else ops.real(gradient)
        gradient = ops.cast(gradient, dtypes.working(node.dtype))
    return gradient


def _arguments(gradient: Tensor, saved: list[Any], owner: Node) -> list[Any]:
    """What a rule is called with. One that computes with 16-bit tensors gets them as float32."""
    arguments = [gradient, *[each.restore(owner) if type(each) is Saved else each for each in saved]]
    if owner.dtype.itemsize == 2 and any(type(each) is Saved for each in saved):
        return recast(arguments, owner.dtype, dtypes.float32)
    return arguments


def _propagate(
    node: Node, gradient: Tensor, pending: _Pending, useful: set[Node] | None, retain: bool
) -> None:
    shares = None
    for position, (parent, rule, saved) in enumerate(node.edges):
        if useful is not None and parent not in useful:
            continue
        if saved is None:
            raise AutogradError(
                "cannot go backward through the graph a second time: what {name} saved has been freed. "
                "Retain the graph the first time",
                name=node.name,
            )
        if not isinstance(rule, Share):
            result = rule(*_arguments(gradient, saved, node))
        else:
            shares = shares or rule.rule(*_arguments(gradient, saved, node))
            result = shares[rule.position]
        if not retain and any(type(each) is Saved for each in saved):
            node.edges[position] = (parent, rule, None)
        if isinstance(result, Patch):
            pending.add(parent, result, False)
        elif result is not None:
            result = _fit(result, parent)
            pending.add(parent, result, result is not gradient and result._storage is None)


def _seed(outputs: Sequence[Tensor], gradients: Sequence[Tensor | None] | None) -> list[tuple[Node, Tensor]]:
    if gradients is not None and len(gradients) != len(outputs):
        raise ArgumentError(
            "got {given} gradients for {count} outputs", given=len(gradients), count=len(outputs)
        )
    seeds = []
    for output, gradient in zip(outputs, gradients or [None] * len(outputs)):
        node = node_of(output)
        if node is None:
            raise AutogradError(
                "the tensor does not require a gradient, and was computed from none that does"
            )
        if gradient is None:
            if count_of(output) != 1 or dtypes.is_complex(node.dtype):
                raise AutogradError(
                    "a gradient can be implicitly created only for real scalar outputs, not {shape}",
                    shape=node.shape,
                )
            gradient = ops.full(Tensor, node.shape, 1, node.dtype)
        elif array_of(gradient).shape != node.shape:
            raise ShapeError(
                "a gradient of shape {given} does not fit {shape}", given=shape_of(gradient), shape=node.shape
            )
        seeds.append((node, _fit(gradient, node)))
    return seeds


def _start(seeds: list[tuple[Node, Tensor]]) -> _Pending:
    pending = _Pending()
    for node, gradient in seeds:
        pending.add(node, gradient, False)
    return pending


def _handed_over(gradient: Tensor, owned: bool, dialect: type[T]) -> T:
    return ops.alias(gradient if owned else ops.clone(gradient), dialect)


def _accumulate(leaf: Leaf, gradient: Tensor, owned: bool) -> None:
    with _accumulating:
        if leaf.grad is None:
            leaf.grad = _handed_over(gradient, owned, leaf.dialect)
        else:
            leaf.grad = ops.add(leaf.grad, gradient, None if is_grad_enabled() else leaf.grad)


def backward(
    outputs: Sequence[Tensor],
    gradients: Sequence[Tensor | None] | None = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
) -> None:
    """Add the gradient of `outputs` to the `grad` of every leaf. A failure changes no `grad`."""
    retain = create_graph if retain_graph is None else retain_graph
    arrivals: list[tuple[Leaf, Tensor, bool]] = []
    with grad_mode(create_graph):
        pending = _start(_seed(outputs, gradients))
        for node, gradient, owned in pending.drain():
            if isinstance(node, Leaf):
                arrivals.append((node, gradient, owned))
            elif node.retainer is not None:
                arrivals.append((node.retainer, gradient, False))
            _propagate(node, gradient, pending, None, retain)
        for arrival in arrivals:
            _accumulate(*arrival)


def _leading_to(targets: set[Node], roots: list[Node]) -> set[Node]:
    """The targets, and the nodes under `roots` from which a target can be reached."""
    oldest = min((node.time for node in targets), default=0)
    seen, unvisited = set(roots), list(roots)
    while unvisited:
        for parent, _, _ in unvisited.pop().edges:
            if parent not in seen and parent.time >= oldest:
                seen.add(parent)
                unvisited.append(parent)
    useful = set(targets)
    for node in sorted(seen, key=lambda each: each.time):
        if any(parent in useful for parent, _, _ in node.edges):
            useful.add(node)
    return useful


def grad(
    outputs: Sequence[Tensor],
    inputs: Sequence[T],
    gradients: Sequence[Tensor | None] | None = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
) -> list[T | None]:
    """The gradient of `outputs` for each input, or None for one that they do not use. No `grad` changes."""
    retain = create_graph if retain_graph is None else retain_graph
    nodes: list[Any] = [node_of(x) for x in inputs]
    if None in nodes:
        raise AutogradError("input {position} does not require a gradient", position=nodes.index(None))
    targets = set(nodes)
    found: dict[Node, tuple[Tensor, bool]] = {}
    with grad_mode(create_graph):
        seeds = _seed(outputs, gradients)
        useful = _leading_to(targets, [node for node, _ in seeds])
        pending = _start(seeds)
        for node, gradient, owned in pending.drain():
            if node in targets:
                found[node] = gradient, owned and not node.edges and len(targets) == len(nodes)
            _propagate(node, gradient, pending, useful, retain)
        return [
            _handed_over(*found[node], x._dialect) if node in found else None
            for x, node in zip(inputs, nodes)
        ]


def gradients_through(
    composed: Callable[..., Tensor], gradient: Tensor, inputs: Sequence[Tensor | None]
) -> list[Tensor | None]:
    """Differentiable gradients for a fused op's inputs, from the same op written with other ops."""
    # Fresh handles, so that an input which was computed from another is not counted twice.
    handles = [None if x is None else ops.alias(x, Tensor) for x in inputs]
    is_wanted = [x is not None and x._node is not None for x in handles]
    wanted = [x for x, keep in zip(handles, is_wanted) if keep and x is not None]
    found = iter(grad([composed(*handles)], wanted, [gradient], create_graph=True))
    return [next(found) if keep else None for keep in is_wanted]
