"""The values of an ONNX graph. Each knows its operands, so whatever no output needs is never written."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .. import dtypes
from ..dtypes import DType
from ..errors import EngineError
from ..storage import Shape

INPUT, CONSTANT, SIZES, REFUSED = "input", "constant", "sizes", "refused"
"""The kinds of value that no ONNX op computes. Only `SIZES` may be arithmetic on the batch size."""


class ExportError(EngineError):
    """A model that cannot be written as ONNX."""


@dataclass(eq=False, repr=False)
class Value:
    """A tensor in the graph. Its operators make nodes, and numbers take its dtype."""

    op: str
    dtype: DType
    operands: Sequence[Value | None] = ()
    attributes: dict[str, Any] = field(default_factory=dict)
    shape: Any = None  # known for what a core op takes or gives
    array: Any = None  # of a constant
    results: int = 1  # if its node has several, "Result" values pick them
    source: str = ""  # the core op and the layer that made it, or why it is refused

    def __add__(self, other: Any) -> Value:
        return node("Add", self, other)

    def __sub__(self, other: Any) -> Value:
        return node("Sub", self, other)

    def __rsub__(self, other: Any) -> Value:
        return node("Sub", other, self)

    def __mul__(self, other: Any) -> Value:
        return self if not isinstance(other, Value) and other == 1 else node("Mul", self, other)

    def __truediv__(self, other: Any) -> Value:
        return node("Div", self, other)

    def __rtruediv__(self, other: Any) -> Value:
        return node("Div", other, self)

    def __neg__(self) -> Value:
        return node("Neg", self)

    def __invert__(self) -> Value:
        return node("Not", self)

    def __lt__(self, other: Any) -> Value:
        return node("Less", self, other, dtype=dtypes.bool_)

    def __le__(self, other: Any) -> Value:
        return node("LessOrEqual", self, other, dtype=dtypes.bool_)

    def __gt__(self, other: Any) -> Value:
        return node("Greater", self, other, dtype=dtypes.bool_)

    def __ge__(self, other: Any) -> Value:
        return node("GreaterOrEqual", self, other, dtype=dtypes.bool_)


def exported(dtype: DType) -> DType:
    """The graph's type for a tensor's: every real float is float32."""
    return dtypes.float32 if dtypes.is_floating(dtype) else dtype


def constant(data: Any, dtype: DType | None = None) -> Value:
    """An array or a number."""
    array = np.asarray(data)
    if array.dtype.kind == "c":
        return refused("complex numbers have no ONNX form", array.dtype, array.shape)
    with np.errstate(over="ignore"):
        array = np.asarray(array.astype(exported(dtype or array.dtype), copy=False), order="C")
    return Value(CONSTANT, array.dtype, shape=array.shape, array=array)


def sizes(numbers: Iterable[int] | int) -> Value:
    """Sizes or positions, which may differ with the batch size."""
    array = np.array(list(numbers) if isinstance(numbers, Iterable) else numbers, np.int64)
    return Value(SIZES, array.dtype, shape=array.shape, array=array)


def refused(reason: str, dtype: DType, shape: Shape) -> Value:
    """A value that is an error if an output depends on it."""
    return Value(REFUSED, exported(dtype), shape=shape, source=reason)


def node(op: str, *operands: Any, dtype: Any = None, **attributes: Any) -> Value:
    """An ONNX op. Numbers, and by default the result, take the type of the first value."""
    own = next(each.dtype for each in operands if isinstance(each, Value))
    values = [each if each is None or isinstance(each, Value) else constant(each, own) for each in operands]
    return Value(op, dtype or own, values, attributes)


def several(value: Value, *types: DType) -> list[Value]:
    """The results of a node that has one of each of these types."""
    value.results = len(types)
    return [Value("Result", dtype, [value], {"index": index}) for index, dtype in enumerate(types)]


def cast(x: Any, dtype: DType) -> Value:
    """A value or a number, in the graph's type for `dtype`."""
    dtype = exported(dtype)
    if not isinstance(x, Value):
        return constant(x, dtype)
    if x.dtype == dtype:
        return x
    return shaped(node("Cast", x, dtype=dtype, to=dtype), x.shape)


def shaped(x: Value, shape: Sequence[int] | None) -> Value:
    """`x`, which is known to have this shape."""
    x.shape = shape if shape is None else tuple(shape)
    return x


def reshape(x: Value, shape: Sequence[int]) -> Value:
    """`x` in another shape, with no node that is not needed."""
    while x.shape != tuple(shape) and x.op == "Reshape" and x.operands[0]:
        x = x.operands[0]
    if x.shape == tuple(shape):
        return x
    if x.op == CONSTANT:
        return constant(x.array.reshape(shape))
    return shaped(node("Reshape", x, sizes(shape)), shape)


def expand(x: Value, shape: Sequence[int]) -> Value:
    """`x` broadcast to a shape."""
    return x if x.shape == tuple(shape) else shaped(node("Expand", x, sizes(shape)), shape)


def permute(x: Value, order: Sequence[int]) -> Value:
    """`x` with its dimensions in another order."""
    if list(order) == sorted(order):
        return x
    return shaped(node("Transpose", x, perm=list(order)), x.shape and [x.shape[dim] for dim in order])


def box(x: Value, starts: Sequence[int], shape: Sequence[int]) -> Value:
    """The part of `x` that has this corner and this shape."""
    cut = [dim for dim, size in enumerate(shape) if size != x.shape[dim]]
    if not cut:
        return x
    bounds = [starts[dim] for dim in cut], [starts[dim] + shape[dim] for dim in cut], cut
    return shaped(node("Slice", x, *map(sizes, bounds)), shape)


def take(x: Value, positions: Any, dim: int) -> Value:
    """The slices of `x` at some fixed positions."""
    return node("Gather", x, constant(positions, dtypes.int64), axis=dim)


def where(condition: Value, chosen: Any, otherwise: Any) -> Value:
    """One of the two may be a number."""
    dtype = (chosen if isinstance(chosen, Value) else otherwise).dtype
    wide = dtypes.int32 if dtype.itemsize < 4 else dtype  # ONNX Runtime lacks the narrow ones
    return cast(node("Where", condition, cast(chosen, wide), cast(otherwise, wide), dtype=wide), dtype)


def in_order(outputs: Sequence[Value]) -> list[Value]:
    """The nodes that some values need, each after its operands. Constants are left out."""
    order: dict[Value, None] = {}
    stack = [(each, False) for each in reversed(outputs)]
    while stack:
        value, is_ready = stack.pop()
        if is_ready:
            order[value] = None
        elif value.op == REFUSED:
            raise ExportError("cannot export the model: {reason}", reason=value.source)
        elif value not in order and value.array is None:
            stack += [(value, True), *[(each, False) for each in reversed(value.operands) if each]]
    return list(order)
