"""Putting elementwise ops off while a fused function runs.

A deferred result is a real tensor whose storage is a `Pending` formula. Like any tensor whose storage
has changed, it is brought up to date by `array_of`: whatever cannot be fused just computes it.
"""

import math
import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import Node, grad_mode, is_grad_enabled, record, tracked
from ..dtypes import DType
from ..errors import ArgumentError
from ..kernels import pointwise as loops
from ..kernels import scalars
from ..kernels.tiles import MAX_OPERANDS
from ..ops.checks import broadcast_shapes
from ..ops.pointwise import Pointwise, saved_for
from ..storage import Array, Shape, Storage, allocate
from ..tensor import Tensor, array_of, traces
from .formula import Constant, Formula, Input, Step

_MAX_STEPS = 48  # a longer formula is cut in two, which bounds the time to compile it
_COPY = Pointwise("clone", scalars.identity, np.copy, (lambda g: g,))


class _Promise:
    """Stands in for a deferred tensor's array. Anything but its shape and dtype computes the array."""

    __slots__ = ("_owner", "dtype", "ndim", "shape", "size")

    def __init__(self, owner: Tensor, shape: Shape, dtype: DType) -> None:
        self._owner = weakref.ref(owner)
        self.shape, self.dtype, self.ndim, self.size = shape, dtype, len(shape), math.prod(shape)

    def _kept(self) -> Array:
        return array_of(self._owner())  # type: ignore[arg-type]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._kept(), name)

    def __getitem__(self, key: Any) -> Any:
        return self._kept()[key]


class Pending(Storage):
    """The storage of a tensor that has not been computed."""

    __slots__ = ("formula", "node")

    def __init__(self, formula: Formula, node: Node | None) -> None:
        self.formula, self.node = formula, node
        self.buffer: Any = formula  # anything but the tensor's `_buffer`, so that it counts as stale

    def loop(self) -> tuple[Any, ...]:
        """The formula as a loop, provided that its inputs still hold what the ops saw."""
        if any(each.tensor._storage.version != each.version for each in self.formula.inputs()):  # type: ignore[union-attr]
            raise ArgumentError("a storage was changed directly while a fused function still had to read it")
        return self.formula.as_loop()

    def refresh(self, x: Any) -> None:
        scalar, types, operands, cost = self.loop()
        array = allocate(x._array.shape, types[0])
        loops.run(scalar, types, array, operands, cost)
        x._array, x._storage = array, None


def _open_formula(x: object) -> Pending | None:
    """A tensor's formula, if it has one and its history is still that formula's."""
    storage = x._storage if isinstance(x, Tensor) else None
    return storage if isinstance(storage, Pending) and storage.node is x._node else None  # type: ignore[union-attr]


class Trace:
    """The deferred tensors of one thread's fused call."""

    def __init__(self) -> None:
        self._deferred: list[weakref.ref[Tensor]] = []
        self._inputs: dict[int, Input] = {}

    def _input_for(self, x: Tensor) -> Input:
        array, known = array_of(x), self._inputs.get(id(x))
        if known is None or known.tensor._array is not array or known.tensor._node is not x._node:
            known = self._inputs[id(x)] = Input(x)
        return known

    def _formula_for(
        self, definition: Pointwise, operands: Sequence[Any], types: tuple[DType, ...]
    ) -> Formula:
        formula, terms = Formula({}, {}), []
        for operand, dtype in zip(operands, types[1:]):
            if (pending := _open_formula(operand)) is not None:
                formula.sources.update(pending.formula.sources)
                formula.steps.update(pending.formula.steps)
                terms.append(next(reversed(pending.formula.steps)))
            else:
                is_tensor = isinstance(operand, Tensor)
                terms.append(
                    self._input_for(operand) if is_tensor else Constant(dtypes.as_number(operand), dtype)
                )
                formula.sources[terms[-1]] = None
        formula.steps[Step(definition, terms, types)] = None
        return formula

    def defer(self, definition: Pointwise, operands: Sequence[Any], out: Any) -> Tensor | None:
        """The op's result as a deferred tensor, or None if it has to run now."""
        tensors = [each for each in operands if isinstance(each, Tensor)]
        if not tensors or (out is not None and _open_formula(out) is None):
            return None
        kinds = [
            (each._array.dtype, each._array.ndim > 0)
            if isinstance(each, Tensor)
            else type(dtypes.as_number(each))
            for each in operands
        ]
        common, dtype, compiles = definition.types_for(tuple(kinds))
        shape = broadcast_shapes(*[each._array.shape for each in tensors])
        if not compiles or math.prod(shape) < loops.SMALL:
            return None
        types = (dtype, *[dtypes.bool_] * definition.masks, *[common] * (len(operands) - definition.masks))
        formula = self._formula_for(definition, operands, types)
        if len(formula.sources) >= MAX_OPERANDS or len(formula.steps) > _MAX_STEPS:
            for each in tensors:
                array_of(each)
            if out is not None:
                return None
            formula = self._formula_for(definition, operands, types)
        is_tracked = tracked(*tensors) and dtypes.is_inexact(dtype)
        if out is not None and (
            (out._array.shape, out._array.dtype) != (shape, dtype) or is_tracked or out._node
        ):
            return None
        result: Any = object.__new__(tensors[0]._dialect) if out is None else out
        result._array, result._node, result._buffer, result._family = (
            _Promise(result, shape, dtype),
            None,
            None,
            None,
        )
        if is_tracked:
            _record(result, formula)
        result._storage = Pending(formula, result._node)
        self._deferred.append(weakref.ref(result))
        return result

    def copy_of(self, x: Tensor) -> Any:
        """A deferred copy, so that in-place ops on it can be deferred too; or None."""
        return self.defer(_COPY, (x,), None)

    def total(self, x: Tensor, divisor: int) -> Array | None:
        """The 0-d sum over `divisor` of a deferred floating tensor, without computing the tensor."""
        if not isinstance(x._storage, Pending) or x._array.dtype.kind != "f":
            return None
        return loops.run_summed(x._array.shape, divisor, *x._storage.loop())

    def settle(self, written: Storage | None = None) -> None:
        """Compute the deferred tensors still in use: all of them, or those that read a storage."""
        for reference in self._deferred:
            x = reference()
            if x is not None and isinstance(x._storage, Pending):
                reads = (each.tensor._storage is written for each in x._storage.formula.inputs())
                if written is None or any(reads):
                    array_of(x)
        self._inputs.clear()


@contextmanager
def tracing() -> Iterator[None]:
    """Defer this thread's elementwise ops for a block. Inside another such block, it joins that one."""
    thread = threading.get_ident()
    if thread in traces:
        yield
        return
    trace = traces[thread] = Trace()
    try:
        yield
    finally:
        del traces[thread]
    trace.settle()


def _record(result: Tensor, formula: Formula) -> None:
    next(reversed(formula.steps)).is_tracked = True
    inputs = formula.inputs()
    tensors = [each.tensor for each in inputs]
    record(
        result, "a fused function", *[(each.tensor, _gradient, formula, each, *tensors) for each in inputs]
    )


def _gradient(gradient: Tensor, formula: Formula, wanted: Input, *tensors: Tensor) -> Tensor | None:
    """One input's gradient. The ops' own rules are traced in turn, so they fuse with the forward steps."""
    with tracing():
        return _swept_back(gradient, formula, wanted, tensors)


def _swept_back(
    gradient: Tensor, formula: Formula, wanted: Input, tensors: Sequence[Tensor]
) -> Tensor | None:
    values: dict[Any, Any] = {each: each.value for each in formula.sources if isinstance(each, Constant)}
    values.update(zip(formula.inputs(), tensors))
    affected: set[Any] = {wanted}
    for step in formula.steps:
        with grad_mode(step.is_tracked and is_grad_enabled()):
            values[step] = step.definition(*[values[each] for each in step.operands])
        if step.is_tracked and not affected.isdisjoint(step.operands):
            affected.add(step)
    adjoints: dict[Any, Tensor] = {next(reversed(formula.steps)): gradient}
    for step in reversed(formula.steps):
        operands = [values[each] for each in step.operands]
        for term, rule in zip(step.operands, step.definition.gradients):
            if rule is not None and step in adjoints and term in affected:
                part = rule(adjoints[step], *saved_for(rule, values[step], operands))
                adjoints[term] = ops.add(adjoints[term], part) if term in adjoints else part
    return adjoints.get(wanted)
