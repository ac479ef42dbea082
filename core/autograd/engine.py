"""The backward pass. It visits nodes newest first, from a heap, so graph depth costs no stack."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from heapq import heappop, heappush
from typing import Any, TypeAlias

import numpy as np

from .. import dtypes, ops
from ..errors import ArgumentError, AutogradError, ShapeError
from ..ops.precision import recast
from ..ops.regions import Hole, Patch
from ..tensor import T, Tensor, array_of, dtype_of, from_array, shape_of, traces
from .graph import Leaf, Node, Saved, Share, node_of, set_grad_enabled

_Arrival: TypeAlias = tuple[Any, Tensor, bool]
"""A node, its whole gradient, and whether that is owned: contiguous, and held by nothing else."""

_accumulating = threading.RLock()

if sys.platform != "win32":  # a child forked during another thread's backward pass must not inherit it held
    os.register_at_fork(
        before=_accumulating.acquire,
        after_in_parent=_accumulating.release,
        after_in_child=_accumulating.release,
    )


def _fit(gradient: Tensor, node: Node) -> Tensor:
    """Undo the broadcasting and promotion that an op applied to its input."""
    if shape_of(gradient) != node.shape:
        gradient = ops.sum_to_size(gradient, node.shape)
    if dtype_of(gradient) != node.dtype:
        gradient = gradient if dtypes.is_complex(node.dtype) else ops.real(gradient)
        gradient = ops.cast(gradient, dtypes.working(node.dtype))
    return gradient


def _is_unshared(x: Tensor) -> bool:
    """Whether nothing views or has saved this tensor. One that `fuse` has deferred has no buffer yet."""
    return x._storage is None or x._buffer is None


def _leaves_a_hole(node: Node) -> bool:
    return any(rule is Hole for _, rule, _ in node.edges)


def _is_unseen_piece(node: Node) -> bool:
    """Whether a node is a slice whose gradient can go straight into the whole's, and spare it a visit."""
    return node.edges[0][1] is Patch and node.retainer is None and node.dtype.itemsize > 2 and not traces


class _Pass:
    """One backward pass: the gradients that have reached each node so far.

    16-bit gradients are computed and added up in float32, and round once.
    """

    __slots__ = ("_heap", "_is_recorded", "_retains", "_sums", "_useful")

    def __init__(self, retain_graph: bool | None, create_graph: bool) -> None:
        self._heap: list[tuple[int, Node]] = []
        self._sums: dict[Node, tuple[Tensor, bool]] = {}
        self._useful: set[Node] | None = None
        self._is_recorded = create_graph
        self._retains = create_graph if retain_graph is None else retain_graph

    def seed(self, outputs: Sequence[Tensor], gradients: Sequence[Tensor | None] | None) -> None:
        """Start from these outputs."""
        if gradients is not None and len(gradients) != len(outputs):
            raise ArgumentError(
                "got {given} gradients for {count} outputs", given=len(gradients), count=len(outputs)
            )
        for position, output in enumerate(outputs):
            node, gradient = node_of(output), None if gradients is None else gradients[position]
            if node is None:
                raise AutogradError(
                    "the tensor does not require a gradient, and was computed from none that does"
                )
            if gradient is None:
                if output._array.size != 1 or node.dtype.kind == "c":
                    raise AutogradError(
                        "a gradient can be implicitly created only for real scalar outputs, not {shape}",
                        shape=node.shape,
                    )
                self._add(node, from_array(Tensor, np.array(1, node.dtype, ndmin=len(node.shape))), True)
            elif (array := array_of(gradient)).shape != node.shape:
                raise ShapeError(
                    "a gradient of shape {given} does not fit {shape}", given=array.shape, shape=node.shape
                )
            else:
                self._add(node, gradient if array.dtype is node.dtype else _fit(gradient, node), False)

    def _add(self, node: Node, gradient: Any, owned: bool) -> None:
        earlier = self._sums.get(node)
        if earlier is None:
            heappush(self._heap, (-node.time, node))
            total = gradient.spread(node.dtype) if type(gradient) is Patch else gradient
            self._sums[node] = total, owned
            return
        total, is_own = earlier
        if node.dtype.itemsize == 2 == total._array.dtype.itemsize:
            total, is_own = ops.cast(total, dtypes.float32), True
        if type(gradient) is Patch:
            total = gradient.add_to(total if is_own else ops.clone(total))
        elif self._is_recorded or traces:
            total = ops.add(total, gradient)
        else:
            total = ops.add(total, gradient, total if is_own else None)
        self._sums[node] = total, _is_unshared(total)

    def _propagate(self, node: Node, gradient: Tensor, owned: bool) -> None:
        edges, useful, shares = node.edges, self._useful, None
        last = len(edges) - 1
        for position, (parent, rule, saved) in enumerate(edges):
            if useful is not None and parent not in useful:
                continue
            if saved is None:
                raise AutogradError(
                    "cannot go backward through the graph a second time: what {name} saved has been freed. "
                    "Retain the graph the first time",
                    name=node.name,
                )
            arguments = [gradient, *saved]
            if type(saved) is list and shares is None:
                history = self._is_recorded or type(rule) is Share  # by which a joint rule sees what to give
                for place, each in enumerate(saved, 1):
                    if isinstance(each, Saved):
                        arguments[place] = each.restore(node, history)
                if node.dtype.itemsize == 2:
                    arguments = recast(arguments, node.dtype, dtypes.float32)
            if isinstance(rule, Share):
                shares = shares or rule.rule(*arguments)
                result = shares[rule.position]
                is_new = [each is result for each in shares].count(True) == 1
            else:
                result, is_new = rule(*arguments), True
            if type(saved) is list and not self._retains:
                edges[position] = (parent, rule, None)
            if type(result) is Hole:
                result = result.cleared(owned and position == last and _is_unshared(gradient))
            if type(result) is Patch:
                self._add(parent, result, True)
            elif result is not None:
                array = result._array
                if array.shape != parent.shape or array.dtype is not parent.dtype:
                    result = _fit(result, parent)
                if useful is None and len(parent.edges) == 1 and _is_unseen_piece(parent):
                    whole, _, place = parent.edges[0]
                    self._add(whole, Patch(result, *place or ()), True)
                    continue
                if result is gradient:  # its last reader can pass it on for good
                    is_new, owned = owned and position == last, False
                self._add(parent, result, is_new and _is_unshared(result))

    def run(self, targets: set[Node] | None = None) -> list[_Arrival]:
        """The gradients of the targets, or else of the leaves and of the tensors that retain theirs."""
        heap, sums, arrivals = self._heap, self._sums, []
        if targets is not None:
            self._useful = _leading_to(targets, list(sums))
        scope = entered = None
        # Inside a fused function, only the gradients of ops that were deferred are deferred.
        outer = traces.pop(threading.get_ident(), None) if traces else None
        try:
            while heap:  # whatever used a node is newer, and has come before
                node = heappop(heap)[1]
                gradient, owned = sums.pop(node)
                if node.scope is not scope:
                    scope, entered = node.scope, entered or ExitStack()
                    entered.close()
                    if scope is not None:
                        entered.enter_context(scope())
                if targets is None:
                    receiver = node if type(node) is Leaf else node.retainer
                else:
                    receiver = node if node in targets else None
                # Rounding the whole buffer for each write to a part of it would cost what a `Hole` saves.
                if node.dtype.itemsize == 2 and not (receiver is None and _leaves_a_hole(node)):
                    rounded = ops.cast(gradient, node.dtype)
                    gradient, owned = rounded, owned or rounded is not gradient
                if receiver is not None:
                    arrivals.append((receiver, gradient, owned and not node.edges))
                if node.edges:
                    self._propagate(node, gradient, owned and receiver is None)
        finally:
            try:
                if entered is not None:
                    entered.close()
            finally:
                if outer is not None:
                    traces[threading.get_ident()] = outer
        return arrivals


def _handed_over(gradient: Tensor, owned: bool, dialect: type[T]) -> T:
    source = gradient if owned else ops.clone(gradient)
    result = from_array(dialect, array_of(source))
    result._node = source._node
    return result


def backward(
    outputs: Sequence[Tensor],
    gradients: Sequence[Tensor | None] | None = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
) -> None:
    """Add the gradient of `outputs` to the `grad` of every leaf. A failure changes no `grad`."""
    previous = set_grad_enabled(create_graph)
    try:
        walk = _Pass(retain_graph, create_graph)
        walk.seed(outputs, gradients)
        arrivals = walk.run()
        with _accumulating:
            for leaf, gradient, owned in arrivals:
                if leaf.grad is None:
                    leaf.grad = _handed_over(gradient, owned, leaf.dialect)
                else:
                    leaf.grad = ops.add(leaf.grad, gradient, None if create_graph else leaf.grad)
    finally:
        set_grad_enabled(previous)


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
    nodes: list[Any] = [node_of(x) for x in inputs]
    if None in nodes:
        raise AutogradError("input {position} does not require a gradient", position=nodes.index(None))
    previous = set_grad_enabled(create_graph)
    try:
        walk = _Pass(retain_graph, create_graph)
        walk.seed(outputs, gradients)
        targets = set(nodes)
        are_distinct = len(targets) == len(nodes)
        found = {node: (gradient, owned and are_distinct) for node, gradient, owned in walk.run(targets)}
        return [
            _handed_over(*found[node], x._dialect) if node in found else None
            for x, node in zip(inputs, nodes)
        ]
    finally:
        set_grad_enabled(previous)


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
