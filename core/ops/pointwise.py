"""What all elementwise ops share: promotion, broadcasting, `out=`, the choice of loop, and recording."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple, Protocol

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import Node, is_grad_enabled, snapshots
from ..dtypes import DType, Number, float32, float64
from ..errors import ArgumentTypeError, DTypeError, EngineError
from ..kernels import pointwise as loops
from ..kernels.pointwise import SMALL, Scalar
from ..storage import Array, allocate, check_fits, contiguous_strides
from ..tensor import T, Tensor, array_of, begin_write, current_trace, result_like, traces
from .checks import broadcast_shapes, quiet
from .writing import (
    apart_from,
    check_result_fits,
    overlaps_itself,
    recomputed_in_place,
    writes_directly,
    written_in_turns,
)

_new = object.__new__
_empty = np.empty
_OPERAND_NAMES = "abcd"
_HOT_CALLS = 200  # an op that is called this often on small floats moves from NumPy to its quicker kernel
_MOST_JOBS = 1024


class _Job(NamedTuple):
    """What an op does for operands of one layout. With no `launch`, NumPy does it."""

    new_result: Callable[[], Array]
    common: DType
    dtype: DType
    launch: Callable[..., object] | None = None
    may_compile: bool = False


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
    _types: dict[Any, tuple[DType, DType, bool]] = field(default_factory=dict)
    _jobs: dict[Any, _Job] = field(default_factory=dict)
    _small_calls: int = 0

    def types_for(self, kinds: tuple[Any, ...]) -> tuple[DType, DType, bool]:
        """The dtype to compute in, the result's, and whether a kernel can do it."""
        if kinds not in self._types:
            if any(
                kind is not bool and (isinstance(kind, type) or kind[0].kind != "b")
                for kind in kinds[: self.masks]
            ):
                raise DTypeError("the condition must be a bool tensor")
            common = dtypes.result_type(kinds[self.masks :])
            if self.to_float and not dtypes.is_inexact(common):
                common = dtypes.float32
            letter = "bifc"[dtypes.category(common)]
            if letter not in self.accepts:
                raise DTypeError("{dtype} tensors are not supported", dtype=common)
            involved = {common, *(kind[0] for kind in kinds if not isinstance(kind, type))}
            compiles = self.scalar is not None and letter in self.compiled and involved <= dtypes.COMPILED
            self._types[kinds] = common, self.result(common) if self.result else common, compiles
        return self._types[kinds]

    def __call__(self, *operands: Any, out: Any = None) -> Any:
        try:
            if traces and (trace := current_trace()):
                deferred = trace.defer(self, operands, out)
                if deferred is not None:
                    return deferred
            return self._apply(operands, out)
        except EngineError as error:
            raise error.during(self.name) from None

    @property
    def is_hot(self) -> bool:
        """Whether small floating operands go to the kernel too."""
        return not self.exact or self._small_calls >= _HOT_CALLS

    def _new_job(self, layouts: tuple[Any, ...], target: Array | None) -> _Job:
        """Check and plan for operands given as (shape, strides, dtype), or as the type of a number."""
        arrays = [each if type(each) is tuple else None for each in layouts]
        kinds = [(each[2], bool(each[0])) if type(each) is tuple else each for each in layouts]
        common, dtype, compiles = self.types_for(tuple(kinds))
        shape = broadcast_shapes(*[each[0] for each in arrays if each])
        if target is None:
            check_fits(shape, dtype)
            written = shape, tuple([step * dtype.itemsize for step in contiguous_strides(shape)]), dtype
        else:
            check_result_fits(dtype, shape, target)
            written = shape, target.strides, target.dtype
        new_result = partial(_empty if math.prod(shape) < SMALL else allocate, shape, dtype)
        if not compiles or 0 in shape or written[2] not in dtypes.COMPILED:
            return _Job(new_result, common, dtype)
        if self.exact and math.prod(shape) < SMALL and not (self.is_hot and common.kind == "f"):
            return _Job(new_result, common, dtype, may_compile=common.kind == "f")
        types = (dtype, *[dtypes.bool_] * self.masks, *[common] * (len(layouts) - self.masks))
        launch, count, elements, plan = loops.plan_for(
            self.scalar, types, (written, *arrays), is_new=target is None
        )
        leading = (count, self.cost) if plan is None else (count, self.cost * elements, plan)
        return _Job(new_result, common, dtype, partial(launch, *leading))

    def _job(self, layouts: tuple[Any, ...], target: Array | None) -> _Job:
        key = layouts if target is None else (layouts, target.shape, target.strides, target.dtype)
        job = self._jobs.get(key)
        if job is None or (job.may_compile and self.is_hot):
            if len(self._jobs) >= _MOST_JOBS:
                self._jobs.clear()
            job = self._jobs[key] = self._new_job(layouts, target)
        self._small_calls += job.may_compile
        return job

    def _apply(self, operands: Sequence[Any], out: Tensor | None) -> Tensor:
        first, values, layouts, has_history = None, [], [], False
        for operand in operands:
            if isinstance(operand, Tensor):
                first = operand if first is None else first
                value = operand._array if operand._storage is None else array_of(operand)
                layouts.append((value.shape, value.strides, value.dtype))
                has_history = has_history or operand._node is not None
            else:
                value = operand if type(operand) is float else dtypes.as_number(operand)
                layouts.append(type(value))
            values.append(value)
        if first is None:
            raise ArgumentTypeError("expected a tensor, but got {kind}", kind=type(operands[0]).__name__)
        if out is None:
            new_result, common, dtype, launch, _ = self._job(tuple(layouts), None)
            if launch is None:
                array = np.asarray(quiet().run(self._evaluate, values, common, dtype), order="C")
            else:
                launch(array := new_result(), *values)
            result = result_like(first, array)
            return self.record(result, operands) if has_history and is_grad_enabled() else result
        target = array_of(out)
        _, common, dtype, launch, _ = self._job(tuple(layouts), target)
        if out._storage is not None and overlaps_itself(out):
            return written_in_turns(out, self, operands)
        if (has_history or out._node is not None) and is_grad_enabled():
            return recomputed_in_place(out, self, operands)
        if launch is None:
            computed = np.asarray(quiet().run(self._evaluate, values, common, dtype))
            loops.copy(begin_write(out), computed)
            return out
        for position, value in enumerate(values):
            if type(value) is np.ndarray and (apart := apart_from(target, value)) is not value:
                copied = [*operands[:position], result_like(first, apart), *operands[position + 1 :]]
                return self._apply(copied, out)
        launch(begin_write(out), *values)
        return out

    def _evaluate(self, values: Sequence[Any], common: DType, dtype: DType) -> Array:
        working = dtypes.working(common) if self.result is None else common
        typed = [np.asarray(value).astype(working, copy=False) for value in values[self.masks :]]
        return np.asarray(self.array(*values[: self.masks], *typed)).astype(dtype, copy=False)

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

    @cached_property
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


def _flat_loop(definition: Pointwise, dtype: DType, *by_value: bool) -> Callable[..., object] | None:
    """The op's loop over contiguous floats of one dtype, if it has one that is worth using yet."""
    if not (definition.is_hot and definition.scalar and definition.result is None and not definition.masks):
        return None
    if "f" not in definition.accepts or "f" not in definition.compiled:
        return None
    return loops.flat_loop(definition.scalar, (dtype,) * (1 + len(by_value)), (False, *by_value))


def unary(definition: Pointwise) -> Unary:
    """The function for an op of one operand, with a short path for contiguous floats."""
    launches: list[Any] = [None, None]  # for float32 and float64
    cost = definition.cost

    def op(x: Any, /, out: Any = None) -> Any:
        if out is not None or traces or not isinstance(x, Tensor):
            return definition(x, out=out)
        array = x._array if x._storage is None else array_of(x)
        dtype, size = array.dtype, array.size
        if (dtype is not float32 and dtype is not float64) or not array.flags.c_contiguous:
            return definition(x)
        launch = launches[1 if dtype is float64 else 0]
        if launch is None:
            launches[1 if dtype is float64 else 0] = _flat_loop(definition, dtype, False)
            return definition(x)
        result = _new(x._dialect)
        result._storage = result._node = None
        result._array = _empty(array.shape, dtype) if size < SMALL else allocate(array.shape, dtype)
        launch(size, cost, result._array, array)
        return result if x._node is None else definition.record(result, (x,))

    return _finished(op, definition)


def _may_receive(out: Any, x: Tensor) -> bool:
    """Whether `out` is like `x`, neither has a history, and writing it cannot change `x` too soon."""
    if not isinstance(out, Tensor):
        return False
    target = out._array if out._storage is None else array_of(out)
    source = x._array if x._storage is None else array_of(x)
    # With no storage, a tensor is a whole allocation: a contiguous one of its size is the same or apart.
    return (
        target.dtype is source.dtype
        and target.shape == source.shape
        and out._node is None is x._node
        and (out._storage is None or x._storage is None or not np.may_share_memory(target, source))
    )


def binary(definition: Pointwise) -> Binary:
    """The function for an op of two operands, with short paths for contiguous floats of one shape."""
    singles: list[Any] = [None, None]  # the launches for two arrays, and for an array and a number
    doubles: list[Any] = [None, None]
    cost = definition.cost

    def as_planned(a: Tensor, b: Any, x: Array, y: Any) -> Tensor:
        job = definition._jobs.get(((x.shape, x.strides, x.dtype), (y.shape, y.strides, y.dtype)))
        if job is None or job.launch is None:
            return definition(a, b)
        result = _new(a._dialect)
        result._storage = result._node = None
        result._array = array = job.new_result()
        job.launch(array, x, y)
        return result if a._node is None and b._node is None else definition.record(result, (a, b))

    def written(a: Tensor, b: Any, out: Any) -> Any:
        x = a._array if a._storage is None else array_of(a)
        dtype = x.dtype
        launches = singles if dtype is float32 else doubles if dtype is float64 else None
        if launches is None or a._node is not None or not (out is a or _may_receive(out, a)):
            return definition(a, b, out=out)
        if type(b) is float or (type(b) is int and -(2**53) < b < 2**53):
            y = b
        elif isinstance(b, Tensor) and _may_receive(out, b):
            y = b._array
        else:
            return definition(a, b, out=out)
        launch = launches[y is b]
        if launch is None:
            launches[y is b] = _flat_loop(definition, dtype, False, y is b)
            return definition(a, b, out=out)
        if out._storage is not None:
            flags = out._array.flags
            if not (flags.c_contiguous and flags.writeable):
                return definition(a, b, out=out)
            out._storage.note_write()
        try:
            launch(x.size, cost, out._array, x, y)
        except ValueError:  # an operand is not contiguous
            return definition(a, b, out=out)
        return out

    def op(a: Any, b: Any, /, out: Any = None) -> Any:
        if traces or not isinstance(a, Tensor):
            return definition(a, b, out=out)
        if out is not None:
            return written(a, b, out)
        x = a._array if a._storage is None else array_of(a)
        dtype = x.dtype
        launches = singles if dtype is float32 else doubles if dtype is float64 else None
        size = x.size
        if launches is None:
            return definition(a, b)
        shape = x.shape
        if isinstance(b, Tensor):
            y = b._array if b._storage is None else array_of(b)
            if size >= SMALL or y.dtype is not dtype or y.shape != shape:
                return as_planned(a, b, x, y)
            launch, history = launches[0], b._node
        elif size < SMALL and (type(b) is float or (type(b) is int and -(2**53) < b < 2**53)):
            y, launch, history = b, launches[1], None
        else:
            return definition(a, b)
        if launch is None:
            launches[y is b] = _flat_loop(definition, dtype, False, y is b)
            return definition(a, b)
        result = _new(a._dialect)
        result._storage = result._node = None
        result._array = array = _empty(shape, dtype)
        try:
            launch(size, cost, array, x, y)
        except ValueError:  # the launcher takes only contiguous arrays, and tells quicker than their flags
            return definition(a, b) if y is b else as_planned(a, b, x, y)
        return result if history is None and a._node is None else definition.record(result, (a, b))

    return _finished(op, definition)
