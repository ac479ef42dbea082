"""Putting elementwise ops off while a fused function runs.

A deferred result is a real tensor whose storage is a `Pending` formula. Like any tensor whose storage
has changed, it is brought up to date by `array_of`: whatever cannot be fused just computes it.
"""

import math
import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import Node, grad_mode, is_grad_enabled, record, tracked
from ..dtypes import DType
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

    def __init__(self, owner: weakref.ref[Tensor], shape: Shape, dtype: DType, size: int) -> None:
        self._owner, self.shape, self.dtype, self.ndim, self.size = owner, shape, dtype, len(shape), size

    def _kept(self) -> Array:
        return array_of(self._owner())  # type: ignore[arg-type]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._kept(), name)

    def __getitem__(self, key: Any) -> Any:
        return self._kept()[key]


class Pending(Storage):
    """The storage of a tensor that has not been computed."""

    __slots__ = ("node", "step")

    def __init__(self, step: Step, node: Node | None) -> None:
        self.step, self.node = step, node
        self.buffer: Any = step  # anything but the tensor's `_buffer`, so that it counts as stale

    def refresh(self, x: Any) -> None:
        scalar, types, operands, cost = Formula(self.step).as_loop()
        array = allocate(x._array.shape, types[0])
        loops.run(scalar, types, array, operands, cost)
        x._array, x._storage = array, None


def _is_open(x: object) -> bool:
    """Whether a tensor has a formula, and its history is still that formula's."""
    return isinstance(x, Tensor) and type(x._storage) is Pending and x._storage.node is x._node


@lru_cache(maxsize=4096)
def _outcome(definition: Pointwise, *layouts: Any) -> tuple[tuple[DType, ...], Shape, int] | None:
    """The step's types, shape and size, or None if it cannot wait.

    An operand is given as (shape, dtype), or as the type of a number.
    """
    shapes = [each[0] for each in layouts if type(each) is tuple]
    if not shapes:
        return None
    kinds = [(each[1], bool(each[0])) if type(each) is tuple else each for each in layouts]
    common, dtype, compiles = definition.types_for(tuple(kinds))
    shape = broadcast_shapes(*shapes)
    types = (dtype, *[dtypes.bool_] * definition.masks, *[common] * (len(layouts) - definition.masks))
    return (types, shape, math.prod(shape)) if compiles and math.prod(shape) >= loops.SMALL else None


def _fits_one_kernel(step: Step) -> bool:
    formula = Formula(step)
    step.most_terms = len(formula.sources) + len(formula.steps)
    return len(formula.sources) < MAX_OPERANDS and len(formula.steps) <= _MAX_STEPS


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

    def _step_for(self, definition: Pointwise, operands: Sequence[Any], types: tuple[DType, ...]) -> Step:
        terms: list[Any] = []
        most_terms = 1 + len(operands)
        for operand in operands:
            if not isinstance(operand, Tensor):
                number = operand if type(operand) is float else dtypes.as_number(operand)
                terms.append(Constant(number, types[1 + len(terms)]))
            elif type(pending := operand._storage) is Pending and pending.node is operand._node:
                terms.append(pending.step)
                most_terms += pending.step.most_terms - 1
            else:
                terms.append(self._input_for(operand))
        return Step(definition, terms, types, most_terms)

    def defer(self, definition: Pointwise, operands: Sequence[Any], out: Any) -> Tensor | None:
        """The op's result as a deferred tensor, or None if it has to run now."""
        if out is not None and not _is_open(out):
            return None
        tensors, layouts = [], []
        for operand in operands:
            if isinstance(operand, Tensor):
                tensors.append(operand)
                layouts.append((operand._array.shape, operand._array.dtype))
            else:
                kind = type(operand)
                layouts.append(kind if kind is float or kind is int else type(dtypes.as_number(operand)))
        outcome = _outcome(definition, *layouts)
        if outcome is None:
            return None
        types, shape, size = outcome
        step, dtype = self._step_for(definition, operands, types), types[0]
        if step.most_terms > MAX_OPERANDS and not _fits_one_kernel(step):
            for each in tensors:
                array_of(each)
            if out is not None:
                return None
            step = self._step_for(definition, operands, types)
        is_tracked = tracked(*tensors) and dtypes.is_inexact(dtype)
        if out is not None and (
            (out._array.shape, out._array.dtype) != (shape, dtype) or is_tracked or out._node
        ):
            return None
        result: Any = object.__new__(tensors[0]._dialect) if out is None else out
        reference = weakref.ref(result)
        result._array = _Promise(reference, shape, dtype, size)
        result._node = result._buffer = result._family = None
        if is_tracked:
            _record(result, step)
        result._storage = Pending(step, result._node)
        self._deferred.append(reference)
        return result

    def copy_of(self, x: Tensor) -> Any:
        """A deferred copy, so that in-place ops on it can be deferred too; or None."""
        return self.defer(_COPY, (x,), None)

    def total(self, x: Tensor, divisor: int) -> Array | None:
        """The 0-d sum over `divisor` of a deferred floating tensor, without computing the tensor."""
        if not isinstance(x._storage, Pending) or x._array.dtype.kind != "f":
            return None
        return loops.run_summed(x._array.shape, divisor, *Formula(x._storage.step).as_loop())

    def settle(self, written: Storage | None = None) -> None:
        """Compute the deferred tensors still in use: all of them, or those that read a storage."""
        for reference in self._deferred:
            x = reference()
            if x is not None and type(x._storage) is Pending:
                inputs = () if written is None else Formula(x._storage.step).inputs()
                if written is None or any(each.tensor._storage is written for each in inputs):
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


def _record(result: Tensor, step: Step) -> None:
    step.is_tracked, formula = True, Formula(step)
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
