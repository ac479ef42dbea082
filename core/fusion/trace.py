"""Putting elementwise ops off while a fused function runs.

A deferred result is a real tensor whose storage is a `Pending` formula. Like any tensor whose storage
has changed, it is brought up to date by `array_of`: whatever cannot be fused just computes it.

The tape gets the same node for each op as it does without `fuse`, and only saves formulas in place of
values. The backward pass traces those nodes' rules in turn, which is how it is fused.
"""

import math
import threading
import weakref
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np

from .. import dtypes
from ..autograd.graph import Node, Saved, replace_history, snapshots, tracked
from ..checks import broadcast_shapes
from ..dtypes import DType
from ..kernels import pointwise as loops
from ..kernels import scalars
from ..kernels.composing import Scalar
from ..kernels.tiles import MAX_OPERANDS
from ..ops.elementwise.pointwise import Pointwise
from ..ops.elementwise.tracing import Symbol
from ..planning import planned
from ..storage import Array, Shape, Storage, allocate, exposed_readers, release
from ..tensor import Tensor, array_of, traces
from .formula import Constant, Formula, Step, input_for
from .reach import reaches_only_tensors

_new = object.__new__
_MAX_STEPS = 48  # a longer formula is cut in two, which bounds the time to compile it
_MAY_PASS_INT64: set[Any] = {int, np.uint64}
_COPY = Pointwise("clone", scalars.identity, np.copy, (lambda g: g,))


class _Promise:
    """Stands in for a deferred tensor's array. Anything but its shape and dtype computes the array."""

    __slots__ = ("_owner", "dtype", "ndim", "shape", "size")

    def __init__(self, owner: weakref.ref[Tensor], shape: Shape, dtype: DType, size: int) -> None:
        self._owner, self.shape, self.dtype, self.ndim, self.size = owner, shape, dtype, len(shape), size

    @property
    def itemsize(self) -> int:
        return self.dtype.itemsize

    def _kept(self) -> Array:
        return array_of(self._owner())  # type: ignore[arg-type]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._kept(), name)

    def __getitem__(self, key: Any) -> Any:
        return self._kept()[key]


class Pending(Storage):
    """The storage of a tensor that has not been computed."""

    __slots__ = ("step",)

    def __init__(self, step: Step) -> None:
        self.step = step
        self.buffer: Any = step  # anything but the tensor's `_buffer`, so that it counts as stale

    def refresh(self, x: Any) -> None:
        scalar, types, operands, cost = Formula(self.step).as_loop()
        array = allocate(x._array.shape, types[0])
        loops.run(scalar, types, array, operands, cost)
        x._array, x._storage = array, None


def _put_off(x: Any, step: Step, shape: Shape, size: int) -> weakref.ref[Tensor]:
    """Make `x` the deferred result of a step."""
    reference = weakref.ref(x)
    x._array, x._storage = _Promise(reference, shape, step.types[0], size), Pending(step)
    x._buffer = x._family = x._layout = None
    return reference


class _SavedFormula(Saved):
    """A deferred tensor on the tape. The backward pass computes it again, inside its own kernel."""

    __slots__ = ("shape", "step")

    def __init__(self, step: Step, shape: Shape, node: Node | None, is_result: bool) -> None:
        self.step, self.shape, self.node, self.is_result = step, shape, node, is_result

    def restore(self, owner: Node, with_history: bool) -> Tensor:
        x = _new(Tensor)
        _put_off(x, self.step, self.shape, math.prod(self.shape))
        x._node = (owner if self.is_result else self.node) if with_history else None
        return x


class _DeferredNode(Node):
    __slots__ = ("scope",)


@planned
def _outcomes(definition: Pointwise, *layouts: Any) -> tuple[Scalar, tuple[DType, ...], Shape, int] | None:
    """The step's scalar function, types, shape and size, or None if it cannot wait.

    An operand is given as (shape, dtype), or as the type of a number.
    """
    shapes = [each[0] for each in layouts if type(each) is tuple]
    if not shapes:
        return None
    scalar, types = definition.signature(*[(x[1], bool(x[0])) if type(x) is tuple else x for x in layouts])
    shape = broadcast_shapes(*shapes)
    return (scalar, types, shape, math.prod(shape)) if scalar and math.prod(shape) >= loops.SMALL else None


def _fits_one_kernel(step: Step) -> bool:
    formula = Formula(step)
    step.most_terms = len(formula.sources) + len(formula.steps)
    return len(formula.sources) < MAX_OPERANDS and len(formula.steps) <= _MAX_STEPS


def _step_for(
    definition: Pointwise, scalar: Scalar, operands: Sequence[Any], types: tuple[DType, ...]
) -> Step:
    terms: list[Any] = []
    most_terms = 1 + len(operands)
    for operand in operands:
        if not isinstance(operand, Tensor):
            number = operand if type(operand) is float else dtypes.as_number(operand)
            terms.append(Constant(number, types[1 + len(terms)]))
        elif type(pending := operand._storage) is Pending:
            terms.append(pending.step)
            most_terms += pending.step.most_terms - 1
        else:
            terms.append(input_for(operand))
    return Step(definition, scalar, terms, types, most_terms)


def _saved(x: Any) -> Any:
    """What the tape keeps of an operand or result."""
    if not isinstance(x, Tensor) or type(x) is _SavedFormula:
        return x
    if type(x._storage) is Pending:
        return _SavedFormula(x._storage.step, x._array.shape, x._node, False)
    return snapshots((x,), None)[0]


def _kept(values: Sequence[Any]) -> Sequence[Any]:
    return [_saved(x) for x in values] if any(isinstance(x, Tensor) for x in values) else tuple(values)


class Trace:
    """The deferred tensors of one thread's fused call. `reachable` is its function and arguments."""

    def __init__(self, reachable: object) -> None:
        self._deferred: list[weakref.ref[Tensor]] = []
        self._reachable = reachable
        self._scope = partial(Tracing, ())  # one for each call, so that its gradients are cut where it ends

    @cached_property
    def is_sealed(self) -> bool:
        """Whether the call can change memory only through tensors, so that no change goes unnoticed."""
        return reaches_only_tensors(self._reachable)

    def defer(self, definition: Pointwise, operands: Sequence[Any], out: Any) -> Tensor | None:
        """The op's result as a deferred tensor, or None if it has to run as usual."""
        result = self._extended(definition, operands, out)
        if exposed_readers and result is not None and any(map(_is_exposed, operands)) and not self.is_sealed:
            array_of(result)  # an operand may change before the next op, with no warning
            release(exposed_readers)
        return result

    def _extended(self, definition: Pointwise, operands: Sequence[Any], out: Any) -> Tensor | None:
        if out is not None and not (isinstance(out, Tensor) and type(out._storage) is Pending):
            return None
        tensors, layouts = [], []
        for operand in operands:
            if isinstance(operand, Tensor):
                tensors.append(operand)
                layouts.append((operand._array.shape, operand._array.dtype))
            elif (kind := type(operand)) is Symbol or (kind in _MAY_PASS_INT64 and operand >= 2**63):
                return None
            else:
                layouts.append(kind if kind is float or kind is int else type(dtypes.as_number(operand)))
        outcome = _outcomes[definition, *layouts]
        if outcome is None:
            return None
        scalar, types, shape, size = outcome
        if out is not None and (out._array.shape, out._array.dtype) != (shape, types[0]):
            return None
        step = _step_for(definition, scalar, operands, types)
        if step.most_terms > MAX_OPERANDS and not _fits_one_kernel(step):
            for each in tensors:
                array_of(each)
            if out is not None:
                return None
            step = _step_for(definition, scalar, operands, types)
        node = self._node_for(step, operands, shape) if tracked(*tensors) else None
        if out is None:
            out = _new(tensors[0]._dialect)
            out._node = node
        elif tracked(out) and (node is None or all(edge[0] is not out._node for edge in node.edges)):
            return None  # the old values get a gradient of zero
        elif node is not None:
            replace_history(out, node)
        self._deferred.append(_put_off(out, step, shape, size))
        return out

    def _node_for(self, step: Step, operands: Sequence[Any], shape: Shape) -> Node | None:
        result = _SavedFormula(step, shape, None, True)
        values = (*operands, result)
        edges: list[Any] = [
            (
                operands[position]._node,
                rule,
                _kept(operands if places is None else [values[i] for i in places]),
            )
            for position, rule, places in step.definition.rules
            if getattr(operands[position], "_node", None) is not None
        ]
        if not edges or not dtypes.is_floating(step.types[0]):
            return None
        node = _DeferredNode(step.definition.name, shape, step.types[0], edges)
        node.scope = self._scope
        return node

    def copy_of(self, x: Tensor) -> Any:
        """A deferred copy, so that in-place ops on it can be deferred too; or None."""
        return self.defer(_COPY, (x,), None)

    def total(self, x: Tensor, divisor: int) -> Array | None:
        """The 0-d sum over `divisor` of a deferred floating tensor, without computing the tensor."""
        if not isinstance(x._storage, Pending) or not dtypes.is_floating(x._array.dtype):
            return None
        return loops.run_summed(x._array.shape, divisor, *Formula(x._storage.step).as_loop())

    def settle(self) -> None:
        """Compute the deferred tensors that are still in use."""
        for reference in self._deferred:
            x = reference()
            if x is not None and type(x._storage) is Pending:
                array_of(x)


def _is_exposed(x: object) -> bool:
    return isinstance(x, Tensor) and type(x._storage) is Storage and x._storage.readers is exposed_readers


class Tracing:
    """Defers this thread's elementwise ops for a block. Inside another such block, it joins that one."""

    __slots__ = ("_trace",)

    def __init__(self, reachable: object) -> None:
        self._trace = Trace(reachable)

    def __enter__(self) -> None:
        traces.setdefault(threading.get_ident(), self._trace)

    def __exit__(self, failure: object, *_: object) -> None:
        thread = threading.get_ident()
        if traces[thread] is self._trace:
            del traces[thread]
            try:
                if failure is None:  # a traceback holds every intermediate, so those wait to be read
                    self._trace.settle()
            finally:
                if exposed_readers:
                    release(exposed_readers)
