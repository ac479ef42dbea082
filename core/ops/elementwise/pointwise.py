"""What all elementwise ops share: promotion, broadcasting, `out=`, the choice of loop, and recording."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import Node, is_grad_enabled, snapshots
from ...checks import broadcast_shapes, quiet
from ...dtypes import DType, Number
from ...errors import ArgumentTypeError, DTypeError, EngineError
from ...kernels import pointwise as loops
from ...kernels.pointwise import SMALL, Scalar
from ...planning import Layout, planned, result_layout
from ...storage import Array
from ...tensor import T, Tensor, begin_write, current_trace, layout_of, result_like, traces
from ..writing import (
    apart_from,
    check_result_fits,
    overlaps_itself,
    recomputed_in_place,
    writes_directly,
    written_in_turns,
)

_new = object.__new__
_OPERAND_NAMES = "abcd"
_HOT_CALLS = 200  # an op that is called this often on small floats moves from NumPy to its quicker kernel

_Operand: TypeAlias = Layout | type
"""What a plan knows of an operand: a tensor's layout, or a number's type."""

_Plan: TypeAlias = tuple[Layout, Callable[..., object] | None, Callable[..., Array]]
"""The result's layout, `launch(result, *operands)` if a kernel does the work, and else how NumPy does."""


@dataclass(eq=False)
class Pointwise:
    """One elementwise op. Sets of dtypes are strings over b(ool), i(nt), f(loat), c(omplex).

    Each gradient is `lambda g, ...` and names what else it needs: the operands `a`, `b`, `c`, `d`, or
    the result `y`. Only those are saved. Complex ones arrive conjugated, so write the real formula.
    """

    name: str
    scalar: Scalar | None  # the op on one element, compiled for the `compiled` dtypes
    array: Callable[..., Any]  # the op in NumPy, for the others; it returns a new array
    gradients: Sequence[Callable[..., Any] | None] = ()
    accepts: str = "bifc"
    compiled: str = "bif"
    to_float: bool = False  # whether integers and bools are computed in float32
    result: Callable[[DType], DType] | None = None  # the result's dtype, if not the operands'
    exact: bool = False  # whether NumPy gives the same bits, so that small tensors need no compiling
    masks: int = 0  # how many leading operands are bool, and take no part in promotion
    cost: int = 1  # roughly, in additions

    def __post_init__(self) -> None:
        self._plans = planned(functools.partial(self._plan, None))
        self._writing_plans = planned(self._plan)
        self._small_calls = 0

    def types_for(self, kinds: tuple[Any, ...]) -> tuple[DType, DType, bool]:
        """The dtype to compute in, the result's, and whether a kernel can do it."""
        for kind in kinds[: self.masks]:
            if kind is not bool and (isinstance(kind, type) or kind[0].kind != "b"):
                raise DTypeError("the condition must be a bool tensor")
        common = dtypes.result_type(kinds[self.masks :])
        if self.to_float and not dtypes.is_inexact(common):
            common = dtypes.float32
        letter = "bifc"[dtypes.category(common)]
        if letter not in self.accepts:
            raise DTypeError("{dtype} tensors are not supported", dtype=common)
        involved = {common, *(kind[0] for kind in kinds if not isinstance(kind, type))}
        compiles = self.scalar is not None and letter in self.compiled and involved <= dtypes.COMPILED
        return common, self.result(common) if self.result else common, compiles

    def _plan(self, target: Layout | None, *operands: _Operand) -> _Plan:
        tensors = [each if isinstance(each, Layout) else None for each in operands]
        if not any(tensors):
            raise ArgumentTypeError("expected a tensor, but got only numbers")
        kinds = [(each.dtype, bool(each.ndim)) if isinstance(each, Layout) else each for each in operands]
        common, dtype, compiles = self.types_for(tuple(kinds))
        result = result_layout(broadcast_shapes(*[each.shape for each in tensors if each]), dtype)
        if target is not None:
            check_result_fits(dtype, result.shape, target)
        written, compute = target or result, self._with_numpy(tensors, common, dtype)
        if not compiles or not result.size or written.dtype not in dtypes.COMPILED:
            return result, None, compute
        if self.exact and result.size < SMALL and (self._small_calls < _HOT_CALLS or common.kind != "f"):
            return result, None, self._counting(compute) if common.kind == "f" else compute
        types = (dtype, *[dtypes.bool_] * self.masks, *[common] * (len(operands) - self.masks))
        headers = tuple([each and (each.shape, each.strides, each.dtype) for each in (written, *tensors)])
        launch, count, elements, tiling = loops.plan_for(self.scalar, types, headers, is_new=target is None)
        leading = (count, self.cost) if tiling is None else (count, self.cost * elements, tiling)
        return result, functools.partial(launch, *leading), compute

    def _with_numpy(self, tensors: list[Layout | None], common: DType, dtype: DType) -> Callable[..., Array]:
        working, function = dtypes.working(common) if self.result is None else common, self.array
        unready = [i for i, x in enumerate(tensors) if i >= self.masks and not (x and x.dtype == working)]

        def compute(*values: Any) -> Array:
            return np.asarray(function(*values), dtype, "C")

        def convert_and_compute(*values: Any) -> Array:
            typed = [*values]
            for position in unready:
                typed[position] = np.asarray(typed[position]).astype(working, copy=False)
            return np.asarray(function(*typed), dtype, "C")

        return convert_and_compute if unready else compute

    def _counting(self, compute: Callable[..., Array]) -> Callable[..., Array]:
        def counted(*values: Any) -> Array:
            self._small_calls += 1
            if self._small_calls >= _HOT_CALLS:
                self._plans.clear()
                self._writing_plans.clear()
            return compute(*values)

        return counted

    def __call__(self, *operands: Any, out: Any = None) -> Any:
        try:
            if traces and (trace := current_trace()):
                deferred = trace.defer(self, operands, out)
                if deferred is not None:
                    return deferred
            first, layouts, values, has_history = None, [], [], False
            for operand in operands:
                if isinstance(operand, Tensor):
                    first = operand if first is None else first
                    layouts.append((operand._storage is None and operand._layout) or layout_of(operand))
                    values.append(operand._array)
                    has_history = has_history or operand._node is not None
                else:
                    values.append(value := operand if type(operand) is float else dtypes.as_number(operand))
                    layouts.append(type(value))
            if out is not None:
                plan = self._writing_plans[layout_of(out), *layouts]
                return self._write(out, plan, operands, values, has_history)
            layout, launch, compute = self._plans[*layouts]
            if launch is None:
                array = quiet().run(compute, *values)
            else:
                launch(array := layout.new(), *values)
            result = result_like(first, array, layout)  # pyright: ignore[reportArgumentType]
            return self.record(result, operands) if has_history else result
        except EngineError as error:
            raise error.during(self.name) from None

    def _write(
        self, out: Tensor, plan: _Plan, operands: Sequence[Any], values: Sequence[Any], has_history: bool
    ) -> Tensor:
        _, launch, compute = plan
        if out._storage is not None and overlaps_itself(out):
            return written_in_turns(out, self, operands)
        if (has_history or out._node is not None) and is_grad_enabled():
            return recomputed_in_place(out, self, operands)
        if launch is None:
            computed = quiet().run(compute, *values)
            loops.copy(begin_write(out), computed)
        elif out._storage is None:  # so no other tensor has its memory
            launch(out._array, *values)
        else:
            target = out._array
            for position, value in enumerate(values):
                may_overlap = (
                    value is not target and type(value) is np.ndarray and operands[position]._storage
                )
                if may_overlap and (apart := apart_from(target, value)) is not value:
                    copied = *operands[:position], result_like(out, apart), *operands[position + 1 :]
                    return self(*copied, out=out)
            launch(begin_write(out), *values)
        return out

    def record(self, result: Tensor, operands: Sequence[Any]) -> Tensor:
        """Put a result on the tape."""
        values, array, edges = (*operands, result), result._array, []
        if array.dtype.kind in "bui" or not is_grad_enabled():
            return result
        for position, rule, places in self.rules:
            operand = operands[position]
            if isinstance(operand, Tensor) and operand._node is not None:
                saved = snapshots([values[place] for place in places], result) if places else ()
                edges.append((operand._node, _conjugating(rule) if array.dtype.kind == "c" else rule, saved))
        if edges:
            result._node = Node(self.name, array.shape, array.dtype, edges)
        return result

    @functools.cached_property
    def rules(self) -> list[tuple[int, Callable[..., Any], list[int]]]:
        """Each gradient's operand, its rule, and where its parameters are among the operands and result."""
        return [(position, rule, _places(rule)) for position, rule in enumerate(self.gradients) if rule]


def _places(rule: Callable[..., Any]) -> list[int]:
    names = rule.__code__.co_varnames[1 : rule.__code__.co_argcount]
    return [-1 if name == "y" else _OPERAND_NAMES.index(name) for name in names]


def _conjugating(rule: Callable[..., Any]) -> Callable[..., Any]:
    def conjugated(gradient: Tensor, *saved: Any) -> Any:
        return rule(gradient, *[ops.conj(x) if isinstance(x, Tensor) else x.conjugate() for x in saved])

    return conjugated


class Unary(Protocol):
    """An op on one tensor. `out` has exactly the result's shape, and may be the operand."""

    def __call__(self, x: T, /, out: T | None = None) -> T: ...


class Binary(Protocol):
    """An op on two tensors, or a tensor and a number. `out` has exactly the result's shape."""

    def __call__(self, a: T | Number, b: T | Number, /, out: T | None = None) -> T: ...


def _finished(op: Any, definition: Pointwise) -> Any:
    op.__name__ = op.__qualname__ = definition.name
    op.definition = definition
    return writes_directly(op)


# `unary` and `binary` are `Pointwise.__call__` with its loop over the operands written out.


def unary(definition: Pointwise) -> Unary:
    """The function for an op of one operand."""
    plans = definition._plans

    def op(x: Any, /, out: Any = None) -> Any:
        if out is not None or traces or not isinstance(x, Tensor):
            return definition(x, out=out)
        layout, launch, compute = plans[(x._storage is None and x._layout) or layout_of(x)]
        result = _new(x._dialect)
        result._storage = result._node = None
        result._layout = layout
        if launch is None:
            result._array = quiet().run(compute, x._array)
        else:
            result._array = array = layout.new()
            launch(array, x._array)
        return result if x._node is None else definition.record(result, (x,))

    return _finished(op, definition)


def binary(definition: Pointwise) -> Binary:
    """The function for an op of two operands."""
    plans, writing_plans = definition._plans, definition._writing_plans

    def op(a: Any, b: Any, /, out: Any = None) -> Any:
        if traces or not isinstance(a, Tensor):
            return definition(a, b, out=out)
        first = (a._storage is None and a._layout) or layout_of(a)
        if isinstance(b, Tensor):
            second = (b._storage is None and b._layout) or layout_of(b)
            value, history = b._array, a._node or b._node
        else:
            value = (
                b if type(b) is float or (type(b) is int and -(2**29) < b < 2**29) else dtypes.as_number(b)
            )
            second, history = type(value), a._node
        if out is not None:
            plan = writing_plans[first if out is a else layout_of(out), first, second]
            return definition._write(out, plan, (a, b), (a._array, value), history is not None)
        layout, launch, compute = plans[first, second]
        result = _new(a._dialect)
        result._storage = result._node = None
        result._layout = layout
        if launch is None:
            result._array = quiet().run(compute, a._array, value)
        else:
            result._array = array = layout.new()
            launch(array, a._array, value)
        return result if history is None else definition.record(result, (a, b))

    return _finished(op, definition)
