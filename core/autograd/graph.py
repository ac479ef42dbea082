"""The tape. It knows no op, and holds snapshots of tensors, never the user's objects."""

from __future__ import annotations

import functools
import itertools
import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, TypeAlias

from .. import dtypes
from ..dtypes import DType
from ..errors import AutogradError, DTypeError, ShapeError
from ..storage import Shape
from ..tensor import T, Tensor, array_of, on_storage, storage_of

Rule: TypeAlias = Callable[..., Any]
"""`rule(gradient of the result, *saved)`: the gradient of one input, or None for zero.

The engine sums it over broadcast dimensions and casts it to the input's dtype. A rule must get its
tensors through `saved`: one that it closes over would escape the overwrite check and make a cycle.
"""

_new = object.__new__
_clock = itertools.count()


class _Mode(threading.local):
    enabled = True


_mode = _Mode()


def is_grad_enabled() -> bool:
    """Whether this thread records ops."""
    return _mode.enabled


def set_grad_enabled(enabled: bool) -> bool:
    """Turn recording on or off in this thread, and return what it was."""
    previous, _mode.enabled = _mode.enabled, enabled
    return previous


class grad_mode(AbstractContextManager[None]):
    """Turn recording on or off in this thread for a block, or for each call of a decorated function."""

    def __init__(self, enabled: bool) -> None:
        self._enabled, self._previous = enabled, []

    def __enter__(self) -> None:
        self._previous.append(set_grad_enabled(self._enabled))

    def __exit__(self, *failure: object) -> None:
        _mode.enabled = self._previous.pop()

    def __call__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def call(*arguments: Any, **options: Any) -> Any:
            with grad_mode(self._enabled):
                return function(*arguments, **options)

        return call


class Saved(Tensor):
    """A tensor as an op saw it. Its history lies aside in `node`, unless it is the op's own result."""

    __slots__ = ("is_result", "node", "version")

    is_result: bool
    node: Node | None
    version: int

    def restore(self, owner: Node, with_history: bool) -> Tensor:
        """The tensor again, provided that nothing has written to its storage since."""
        storage: Any = self._storage
        if storage.version != self.version:
            raise AutogradError(
                "a tensor of shape {shape} that the gradient of {name} needs has been modified in place",
                shape=self._array.shape,
                name=owner.name,
            )
        if not with_history:
            return self
        x = on_storage(Tensor, storage, self._array)
        x._node = owner if self.is_result else self.node
        return x


Saved._dialect = Tensor


def snapshots(values: Sequence[Any], result: Tensor | None) -> Sequence[Any]:
    """What to save: a list with a snapshot for each tensor, or a tuple if there is none."""
    kept, has_tensors = [], False
    for x in values:
        if isinstance(x, Tensor):
            has_tensors, saved, storage = True, _new(Saved), x._storage
            if storage is None or storage.buffer is not x._buffer:
                if storage is not None:
                    array_of(x)
                storage = storage_of(x)
            saved._storage = storage
            saved._array = x._array
            saved._layout = x._layout
            saved._buffer = x._buffer
            saved._node = saved._family = None
            saved.version = storage.version
            saved.is_result = x is result
            saved.node = None if x is result else x._node
            x = saved
        kept.append(x)
    return kept if has_tensors else tuple(values)


class Node:
    """One result: a `(parent, rule, saved)` edge to each input that requires a gradient."""

    __slots__ = ("dtype", "edges", "name", "retainer", "shape", "time")

    scope: Callable[[], AbstractContextManager[None]] | None = None
    """What the backward pass enters around consecutive nodes that have the same one. `fuse` gives it."""

    def __init__(self, name: str, shape: Shape, dtype: DType, edges: list[Edge]) -> None:
        self.name = name
        self.shape = shape
        self.dtype = dtype
        self.edges = edges
        self.time = next(_clock)
        self.retainer: Leaf | None = None


Edge: TypeAlias = "tuple[Node, Rule | Share, Sequence[Any] | None]"
"""What is saved is a tuple of plain values, or a list that has snapshots, or None once those are freed."""


class Leaf(Node):
    """Where a tensor's `grad` accumulates."""

    __slots__ = ("dialect", "grad")

    def __init__(self, x: Tensor) -> None:
        super().__init__("leaf", x._array.shape, x._array.dtype, [])
        self.dialect = x._dialect
        self.grad: Tensor | None = None


def tracked(*operands: object) -> bool:
    """Whether an op on these operands must be recorded. Call it after `array_of` on each tensor."""
    for operand in operands:
        if isinstance(operand, Tensor) and operand._node is not None:
            return _mode.enabled
    return False


def record(result: T, name: str, *edges: tuple[Any, ...]) -> T:
    """Note how `result` was computed, if it has to be noted, and return it.

    Each edge is `(input, rule, *saved)`. Edges whose input needs no gradient are dropped, with what
    they would have saved. Call `array_of` on the inputs first.
    """
    if not _mode.enabled:
        return result
    kept: list[Edge] = []
    for edge in edges:
        source = edge[0]
        if isinstance(source, Tensor) and source._node is not None:
            kept.append((source._node, edge[1], snapshots(edge[2:], result) if len(edge) > 2 else ()))
    if kept and (array := result._array).dtype.kind not in "bui":
        result._node = Node(name, array.shape, array.dtype, kept)
    return result


def replace_history(x: Tensor, node: Node | None) -> None:
    """Give a tensor the history of its new values. If it retains its gradient, that is now theirs."""
    old, x._node = x._node, node
    if old is not None and old.retainer is not None and node is not None and node is not old:
        node.retainer, old.retainer = old.retainer, None


class Share(NamedTuple):
    """An edge's part of a rule that gives the gradients of all of a node's inputs in one pass."""

    rule: Rule
    position: int


def record_jointly(result: T, name: str, inputs: Sequence[Tensor | None], rule: Rule, *saved: Any) -> T:
    """`record`, for a `rule(gradient, *saved)` that returns a gradient, or None, for each of `inputs`."""
    if tracked(*inputs):
        kept = snapshots(saved, result)
        sources = [None if each is None else each._node for each in inputs]
        edges: list[Edge] = [
            (node, Share(rule, i), kept) for i, node in enumerate(sources) if node is not None
        ]
        result._node = Node(name, result._array.shape, result._array.dtype, edges)
    return result


def node_of(x: Tensor) -> Node | None:
    """The tensor's place in the graph."""
    array_of(x)
    return x._node


def requires_grad(x: Tensor) -> bool:
    """Whether gradients flow to or through this tensor."""
    return node_of(x) is not None


def is_leaf(x: Tensor) -> bool:
    """Whether no recorded op produced this tensor."""
    return node_of(x) is None or isinstance(x._node, Leaf)


def _leaf_of(x: Tensor) -> Leaf:
    leaf: Leaf | None = getattr(x, "_leaf", None)
    if leaf is None or leaf.shape != x._array.shape or leaf.dtype != x._array.dtype:
        leaf = x._leaf = Leaf(x)
    return leaf


def set_requires_grad(x: T, required: bool) -> T:
    """Start or stop accumulating gradients for a leaf. Returns `x`."""
    if required == requires_grad(x):
        return x
    if not is_leaf(x):
        raise AutogradError("only a leaf can stop requiring a gradient; detach a computed tensor instead")
    if required and not dtypes.is_inexact(x._array.dtype):
        raise AutogradError(
            "only floating point and complex tensors can require gradients, not {dtype}", dtype=x._array.dtype
        )
    x._node, x._family = _leaf_of(x) if required else None, None
    return x


def retain_grad(x: Tensor) -> None:
    """Let `backward` fill in the `grad` of a computed tensor too."""
    node = node_of(x)
    if node is None:
        raise AutogradError("cannot retain the gradient of a tensor that does not require one")
    if not isinstance(node, Leaf):
        node.retainer = _leaf_of(x)


def grad_of(x: T) -> T | None:
    """What `backward` has accumulated for this tensor, if anything."""
    leaf: Any = getattr(x, "_leaf", None)
    return None if leaf is None else leaf.grad


def set_grad(x: Tensor, grad: Tensor | None) -> None:
    """Replace or clear a tensor's accumulated gradient."""
    if grad is not None:
        new, own = array_of(grad), array_of(x)
        if new.shape != own.shape:
            raise ShapeError(
                "a gradient of shape {given} does not fit {shape}", given=new.shape, shape=own.shape
            )
        if new.dtype != own.dtype:
            raise DTypeError(
                "a {given} gradient does not fit a {dtype} tensor", given=new.dtype, dtype=own.dtype
            )
        if grad is x:
            raise AutogradError("a tensor cannot be its own gradient")
    _leaf_of(x).grad = grad
