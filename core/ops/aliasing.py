"""How tensors that share memory share history, so that a write through one view reaches all gradients."""

from collections.abc import Sequence
from typing import Any

from .. import ops
from ..autograd.graph import Edge, Leaf, Node, Rule, is_grad_enabled, replace_history, set_requires_grad
from ..checks import as_int, as_shape
from ..dtypes import DType
from ..errors import AutogradError, ShapeError
from ..storage import Array, byte_offset, window
from ..tensor import (
    T,
    Tensor,
    array_of,
    become,
    dtype_of,
    offset_of,
    on_storage,
    shape_of,
    storage_of,
    strides_of,
)
from .regions import Hole, Patch, Region, relay, taken, within

_new = object.__new__


def _region(array: Array, buffer: Array) -> Region:
    return Region(byte_offset(array, buffer), array.shape, array.strides, array.dtype)


def _same(gradient: Tensor) -> Tensor:
    return gradient


def _viewed(gradient: Tensor, part: Region, whole: Region) -> Patch | Tensor:
    """The gradient of `whole`, given that of another region of the same memory."""
    inner = within[whole, part]
    return relay(gradient, part, whole) if inner is None else Patch(gradient, whole.shape, inner)


class Family:
    """A root tensor's layout and current history, shared with every view made from it."""

    __slots__ = ("_array", "_buffer", "_root_id", "_whole", "node")

    def __init__(self, root: Tensor) -> None:
        self._array, self._buffer, self.node = root._array, root._buffer, root._node
        self._root_id = id(root)
        self._whole: Region | None = None

    def _regions(self, x: Tensor) -> tuple[Region, Region]:
        """The root's and a member's."""
        self._whole = self._whole or _region(self._array, self._buffer)
        return self._whole, _region(x._array, x._buffer)

    def update_history(self, x: Tensor) -> None:
        """Derive a member's history anew from the root's, if a recorded write has changed that."""
        node = self.node
        if node is not None and (x._node is None or x._node.time < node.time):
            whole, part = self._regions(x)
            if part != whole:
                node = Node("view", part.shape, part.dtype, [(node, _viewed, (part, whole))])
            elif id(x) != self._root_id:
                node = Node("view", part.shape, part.dtype, [(node, _same, ())])
            replace_history(x, node)

    def rewrite(self, x: Tensor, written: Node | None) -> None:
        """Note that member `x` now holds values with the history `written`."""
        (whole, part), old = self._regions(x), self.node
        if part == whole:
            self.node = _overwritten(x, old, written)
        else:
            inner = within[whole, part] if part.is_distinct() else None
            edges: list[Any] = (
                [(written, relay, (whole, part)), (old, relay, (whole, whole, part))]
                if inner is None
                else [(written, taken, (inner,)), (old, Hole, (inner,))]
            )
            self.node = Node("copy", whole.shape, whole.dtype, [edge for edge in edges if edge[0]])
        storage = storage_of(x)
        storage.buffer = x._buffer = storage.buffer.view()  # makes every other member refresh itself
        self.update_history(x)


def _overwritten(x: Tensor, old: Node | None, written: Node | None) -> Node:
    edges: list[Edge] = [] if old is None else [(old, ops.zeros_like, ())]
    if written is not None:
        edges.append((written, _same, ()))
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
    if x._storage is None or x._family is None:
        replace_history(x, _overwritten(x, x._node, written))
    else:
        x._family.rewrite(x, written)


def view_of(x: T, array: Array, name: str, rule: Rule, saved: tuple[Any, ...] = ()) -> T:
    """The tensor for `array`, a view of `array_of(x)`. `rule` is its gradient, and saves no tensor."""
    view = _new(x._dialect)
    view._storage = x._storage or storage_of(x)
    view._array = array
    view._layout = None
    view._buffer = x._buffer
    family, node = x._family, x._node
    if family is None:
        family = x._family = Family(x)
    if node is None:
        view._family, view._node = family, None
    elif is_grad_enabled():
        view._family, view._node = family, Node(name, array.shape, array.dtype, [(node, rule, saved)])
    else:
        view._family = view._node = None
    return view


def alias(x: Tensor, cls: type[T]) -> T:
    """A view of all of `x` in the class `cls`. Gradients flow through it."""
    result: Any = view_of(x, array_of(x), "alias", _same)
    result._layout = x._layout
    if type(result) is not cls:
        become(recast := _new(cls), result)
        return recast
    return result


def detach(x: T, cls: type[T] | None = None) -> T:
    """The same memory with no history."""
    array = array_of(x)
    dialect: Any = cls or x._dialect
    return on_storage(dialect, storage_of(x), array)


def view_dtype(x: T, dtype: DType) -> T:
    """The same bytes read as another dtype, with no history. Another width rescales the last dimension."""
    array, buffer = array_of(x), storage_of(x).buffer
    old, new, shape, strides = array.itemsize, dtype.itemsize, [*array.shape], strides_of(x)
    offset, steps = offset_of(x) * old, [stride * old for stride in strides]
    if old != new:
        has_gaps = not shape or (array.size > 0 and strides[-1] != 1)
        if has_gaps or any(count % new for count in (shape[-1] * old, offset, *steps[:-1])):
            raise ShapeError(
                "cannot view {own} as {dtype}: the last dimension must be contiguous and divide evenly, "
                "but the shape is {shape}, the strides {strides} and the offset {offset}",
                own=array.dtype, dtype=dtype, shape=array.shape, strides=strides, offset=offset // old,
            )  # fmt: skip
        shape[-1], steps[-1] = shape[-1] * old // new, new
    viewed = window(buffer, dtype, offset // new, shape, [step // new for step in steps])
    if not viewed.flags.aligned:
        raise ShapeError("this tensor borrows memory that is not aligned for {dtype}", dtype=dtype)
    return on_storage(x._dialect, storage_of(x), viewed)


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
    own, start = array_of(x), offset_of(x) if offset is None else as_int(offset)
    buffer = storage_of(x).buffer
    array = window(buffer, own.dtype, start, as_shape(shape), as_shape(strides))
    regions = () if x._node is None else (_region(array, buffer), _region(own, buffer))
    return view_of(x, array, "as_strided", _viewed, regions)
