"""How tensors that share memory share history, so that a write through one view reaches all gradients."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from .. import ops
from ..autograd.graph import Leaf, Node, Rule, is_grad_enabled, record, set_requires_grad
from ..errors import AutogradError
from ..storage import Array, Shape, byte_offset, span, window
from ..tensor import (
    T,
    Tensor,
    adopt,
    array_of,
    become,
    dtype_of,
    offset_of,
    on_storage,
    shape_of,
    storage_of,
    strides_of,
)
from .checks import as_int, as_shape

_new = object.__new__

Layout: TypeAlias = tuple[int, Shape, Shape]
"""Offset, shape and strides, in elements."""


def _layout_of(x: Tensor) -> Layout:
    return offset_of(x), shape_of(x), strides_of(x)


def _positions(layout: Layout) -> Array:
    """The storage position of each element, flattened."""
    offset, shape, strides = layout
    steps = np.ix_(*[np.arange(size) * stride for size, stride in zip(shape, strides)])
    return np.broadcast_to(sum(steps, offset), shape).flatten()


def _length_for(*layouts: Layout) -> int:
    return max(offset + span(shape, strides) for offset, shape, strides in layouts)


def _relay(gradient: Tensor, source: Layout, target: Layout) -> Tensor:
    """Carry a gradient from one layout to another through the storage positions that they share."""
    length = _length_for(source, target)
    flat = ops.zeros(Tensor, (length,), dtype_of(gradient))
    flat = ops.index_add(flat, 0, adopt(Tensor, _positions(source)), ops.reshape(gradient, (-1,)))
    positions = _positions(target)
    shared = ops.index_select(flat, 0, adopt(Tensor, positions))
    repeats = np.bincount(positions)[positions]
    if repeats.size and repeats.max() > 1:  # elements at one position take equal shares
        shared = ops.div(shared, adopt(Tensor, repeats))
    return ops.reshape(shared, target[1])


def _zero_at(gradient: Tensor, whole: Layout, part: Layout) -> Tensor:
    covered = np.zeros(_length_for(whole, part), np.bool_)
    covered[_positions(part)] = True
    return ops.where(adopt(Tensor, covered[_positions(whole)].reshape(whole[1])), 0, gradient)


class Family:
    """A root tensor's layout and current history, shared with every view made from it."""

    __slots__ = ("_buffer", "_is_rewritten", "_root", "node")

    def __init__(self, root: Tensor) -> None:
        self._root, self._buffer, self.node = root._array, root._buffer, root._node
        self._is_rewritten = False

    def _layout(self) -> Layout:
        root, size = self._root, self._root.itemsize
        return (
            byte_offset(root, self._buffer) // size,
            root.shape,
            tuple(step // size for step in root.strides),
        )

    def update_history(self, x: Tensor) -> None:
        """Derive a member's history anew from the root's, if a recorded write has changed that."""
        if self._is_rewritten and self.node is not None:
            whole, part = self._layout(), _layout_of(x)
            edge = (self.node, _relay, [part, whole])
            x._node = self.node if part == whole else Node("view", part[1], self.node.dtype, [edge])

    def rewrite(self, x: Tensor, written: Node | None) -> None:
        """Note that member `x` now holds values with the history `written`."""
        whole, part = self._layout(), _layout_of(x)
        if part == whole:
            self.node = _overwritten(x, self.node, written)
        else:
            edges = [(self.node, _zero_at, [whole, part]), (written, _relay, [whole, part])]
            self.node = Node(
                "copy", whole[1], self._root.dtype, [edge for edge in edges if edge[0] is not None]
            )
        self._is_rewritten = True
        storage = storage_of(x)
        storage.buffer = storage.buffer.view()  # makes every member refresh itself


def _overwritten(x: Tensor, old: Node | None, written: Node | None) -> Node:
    edges: list = [(written, lambda gradient: gradient, [])] if written is not None else []
    if old is not None:
        edges.append((old, ops.zeros_like, []))
    return Node("copy", shape_of(x), dtype_of(x), edges)


def check_may_overwrite(x: Tensor) -> None:
    """Refuse a recorded write to a leaf that requires a gradient, or to a view of one."""
    family = x._family if x._storage is not None else None
    if isinstance(x._node if family is None else family.node, Leaf):
        raise AutogradError(
            "a leaf tensor that requires a gradient, or a view of one, cannot be changed in place "
            "while gradients are being recorded"
        )


def note_overwritten(x: Tensor, written: Node | None) -> None:
    """Record that `x` now holds values of its own shape and dtype, with the history `written`."""
    old = x._node
    if x._storage is None or x._family is None:
        x._node = _overwritten(x, old, written)
    else:
        x._family.rewrite(x, written)
        array_of(x)
    if old is not None and x._node is not None:
        x._node.retainer, old.retainer = old.retainer, None


def view_of(x: T, array: Array, name: str, rule: Rule, *saved: object) -> T:
    """The tensor for `array`, a view of `array_of(x)` with the same dtype. `rule` is its gradient."""
    view = _new(x._dialect)
    view._storage = x._storage or storage_of(x)
    view._array, view._buffer, view._node = array, x._buffer, None
    if x._family is None:
        x._family = Family(x)
    view._family = x._family
    if x._node is not None:
        if is_grad_enabled():
            view._node = Node(name, array.shape, array.dtype, [(x._node, rule, list(saved))])
        else:
            view._family = None
    return view


def reinterpreted(x: T, array: Array, name: str, rule: Rule) -> T:
    """The tensor for a view of `array_of(x)` that has another dtype, and so a history of its own."""
    return record(on_storage(x._dialect, storage_of(x), array), name, (x, rule))


def alias(x: Tensor, cls: type[T]) -> T:
    """A view of all of `x` in the class `cls`. Gradients flow through it."""
    view = view_of(x, array_of(x), "alias", lambda gradient: gradient)
    result = _new(cls)
    become(result, view)
    return result


def detach(x: T, cls: type[T] | None = None) -> T:
    """The same memory with no history."""
    array = array_of(x)
    dialect: Any = cls or x._dialect
    return on_storage(dialect, storage_of(x), array)


def detach_in_place(x: T) -> T:
    """Cut `x` itself off from its history. Returns `x`."""
    array_of(x)
    x._node = x._family = None
    return x


def set_data(x: T, data: Tensor) -> T:
    """Give `x` the memory, shape and dtype of `data`. It is a leaf, and keeps `requires_grad`."""
    array_of(x)
    was_tracked = x._node is not None
    if was_tracked and dtype_of(data).kind in "bui":
        raise AutogradError(
            "a tensor that requires a gradient cannot take {dtype} data", dtype=dtype_of(data)
        )
    become(x, detach(data))
    return set_requires_grad(x, was_tracked)


def restride_in_place(x: T, view: Tensor) -> T:
    """Make `x` itself into `view`, a view of it, as `t_` and `unsqueeze_` do. Returns `x`."""
    array_of(x)
    if x._node is not None and not is_grad_enabled():
        return set_data(x, view)
    check_may_overwrite(x)
    become(x, view)
    return x


def as_strided(x: T, shape: Sequence[int], strides: Sequence[int], offset: int | None = None) -> T:
    """Any window on `x`'s storage. `offset` counts from the storage's start, and defaults to `x`'s."""
    dtype = array_of(x).dtype
    layout = (offset_of(x) if offset is None else as_int(offset), as_shape(shape), as_shape(strides))
    array = window(storage_of(x).buffer, dtype, *layout)
    return view_of(x, array, "as_strided", _relay, layout, None if x._node is None else _layout_of(x))
