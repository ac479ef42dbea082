"""What all elementwise ops share: promotion, broadcasting, `out=`, the choice of loop, and recording."""

import functools
import inspect
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Protocol, TypeAlias

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import Node, is_grad_enabled, set_grad_enabled, snapshots
from ...checks import broadcast_shapes, operand_number, operand_type, quiet
from ...dtypes import DType, Number
from ...errors import ArgumentTypeError, DTypeError, EngineError
from ...kernels import pointwise as loops
from ...kernels.pointwise import SMALL, Scalar
from ...planning import Layout, Warmth, planned, result_layout
from ...storage import Array
from ...tensor import (
    T,
    Tensor,
    begin_write,
    current_trace,
    layout_of,
    result_like,
    shares_storage,
    traces,
)
from ..aliasing import check_may_overwrite, note_overwritten
from ..writing import (
    apart_from,
    check_result_fits,
    clone,
    copy,
    overlaps_itself,
    writes_directly,
    written_in_turns,
)
from .tracing import Program, Symbol

_new = object.__new__
_OPERAND_NAMES = "abcde"

_Operand: TypeAlias = Layout | type
"""What a plan knows of an operand: a tensor's layout, or a number's type."""

_Plan: TypeAlias = tuple[Layout, Callable[..., object] | None, Callable[..., Array]]
"""The result's layout, `launch(result, *operands)` if a kernel does the work, and else how NumPy does."""


@dataclass(eq=False)
class Pointwise:
    """One elementwise op. Sets of dtypes are strings over b(ool), i(nt), f(loat), c(omplex).

    Each gradient is `lambda g, ...` and names what else it needs: the operands `a`, `b`, `c`, `d`, or
    the result `y`; or it takes `*operands`. Only those are saved. Complex ones arrive conjugated, so write
    the real formula. A gradient of several elementwise ops runs as one kernel.
    """

    name: str
    scalar: Scalar | None  # the op on one real element
    array: Callable[..., Any] | None = None  # the op in NumPy, if it is exact or takes complex numbers
    gradients: Sequence[Callable[..., Any] | None] = ()
    accepts: str = "bifc"
    _: KW_ONLY
    whole: Scalar | None = None  # the op on one integer or bool, if `scalar` does not do for those
    on_bits: Scalar | None = None  # the op on a 16-bit float as an int16, if it changes only the sign
    to_float: bool = False  # whether integers and bools are computed in float32
    result: Callable[[DType], DType] | None = None  # the result's dtype, if not the operands'
    exact: bool = False  # whether NumPy gives the same floats, so that small tensors need no compiling
    widens: bool = True  # whether 16-bit floats may be computed in float32
    stays_wide: bool = False  # whether their result is then float32 too
    masks: int = 0  # how many leading operands are bool, and take no part in promotion
    parameters: int = 0  # how many trailing operands are numbers that take no part in it either
    cost: int = 1  # roughly, in additions

    def __post_init__(self) -> None:
        self._plans = planned(functools.partial(self._plan, None))
        self._writing_plans = planned(self._plan)
        self._number_plans = planned(lambda out, x, count: self._plan(out, x, *[float] * count))
        self._warmths: dict[tuple[DType, ...], Warmth] = defaultdict(Warmth)

    def signature(self, *kinds: tuple[DType, bool] | type) -> tuple[Scalar | None, tuple[DType, ...]]:
        """The scalar function if a kernel can do the work; and the result's dtype, then each operand's.

        An operand is given as its dtype and whether it has dimensions, or as a number's type.
        """
        for kind in kinds[: self.masks]:
            if kind is not bool and (isinstance(kind, type) or kind[0].kind != "b"):
                raise DTypeError("the condition must be a bool tensor")
        promoted = kinds[self.masks : len(kinds) - self.parameters]
        common = dtypes.result_type(promoted)
        if self.to_float and not dtypes.is_inexact(common):
            common = dtypes.float32
        letter = "bifc"[dtypes.category(common)]
        if letter not in self.accepts:
            raise DTypeError("{dtype} tensors are not supported", dtype=common)
        working = dtypes.working(common) if self.widens else common
        read = common if self.result else working  # so 0.1 equals the float16 that was made from it
        result = self.result(common) if self.result else working if self.stays_wide else common
        types = (result, *[dtypes.bool_] * self.masks, *[read] * len(promoted), *[working] * self.parameters)
        if (
            "c" in (letter, result.kind)
            or dtypes.is_half(working)
            or (common in dtypes.WIDE_UNSIGNED and self.array)
        ):
            return None, types
        return (self.scalar if letter == "f" else self.whole or self.scalar), types

    def _plan(self, target: Layout | None, *operands: _Operand) -> _Plan:
        tensors = [each if isinstance(each, Layout) else None for each in operands]
        if not any(tensors):
            raise ArgumentTypeError("expected a tensor, but got only numbers")
        kinds = [(each.dtype, bool(each.ndim)) if isinstance(each, Layout) else each for each in operands]
        scalar, types = self.signature(*kinds)
        result = result_layout(broadcast_shapes(*[each.shape for each in tensors if each]), types[0])
        if target is not None:
            check_result_fits(result.dtype, result.shape, target)
        if not result.size:
            return result, None, lambda *_: result.new()
        if scalar is None:
            return result, None, self._with_numpy(tensors, types)
        is_exact = self.array is not None and (self.exact or not dtypes.is_inexact(types[1 + self.masks]))
        if is_exact and result.size < SMALL and not (warmth := self._warmths[types]).is_hot:
            return result, None, warmth.counting(self._with_numpy(tensors, types), min(self.cost, 8))
        if is_exact or result.size >= SMALL:  # 16-bit floats are worth a kernel of their own
            types = (
                result.dtype,
                *[
                    x.dtype if x and dtypes.is_half(x.dtype) and read == dtypes.float32 else read
                    for x, read in zip(tensors, types[1:])
                ],
            )
        elif target is None or target.dtype == result.dtype:
            types = (dtypes.working(result.dtype), *types[1:])
        written = result if target is None or target.dtype.kind == "c" else target
        headers = tuple([each and (each.shape, each.strides, each.dtype) for each in (written, *tensors)])
        if self.on_bits and dtypes.is_half(result.dtype) and all(x and x[2] == result.dtype for x in headers):
            scalar, types = self.on_bits, (dtypes.int16,) * len(types)
            headers = tuple([x and (*x[:2], dtypes.int16) for x in headers])
        launch, count, elements, tiling = loops.plan_for(scalar, types, headers, is_new=target is None)
        leading = (count, self.cost) if tiling is None else (count, self.cost * elements, tiling)
        launch = functools.partial(launch, *leading)

        def compute(*values: Any) -> Array:
            launch(array := result.new(), *values)
            return array

        return result, launch if written is (target or result) else None, compute

    def _with_numpy(self, tensors: list[Layout | None], types: tuple[DType, ...]) -> Callable[..., Array]:
        function: Any = self.array
        dtype, *read = types
        unready = [i for i, x in enumerate(tensors) if not (x and x.dtype == read[i])]

        def compute(*values: Any) -> Array:
            return np.asarray(function(*values), dtype, "C")

        def convert_and_compute(*values: Any) -> Array:
            typed = [*values]
            for position in unready:
                typed[position] = np.asarray(typed[position]).astype(read[position], copy=False)
            return np.asarray(function(*typed), dtype, "C")

        return convert_and_compute if unready else compute

    def with_numbers(self, x: Any, *numbers: float, out: Any = None) -> Any:
        """The op on a tensor and then Python floats, a little sooner than the general call."""
        if traces or not isinstance(x, Tensor):
            return self(x, *numbers, out=out)
        own = ((x._storage is None or x._storage.buffer is x._buffer) and x._layout) or layout_of(x)
        if out is not None:
            plan = self._number_plans[own if out is x else layout_of(out), own, len(numbers)]
            return self._write(out, plan, (x, *numbers), (x._array, *numbers), x._node is not None)
        layout, launch, compute = self._number_plans[None, own, len(numbers)]
        if launch is None:
            array = quiet().run(compute, x._array, *numbers)
        else:
            launch(array := layout.new(), x._array, *numbers)
        result = result_like(x, array, layout)
        return result if x._node is None else self.record(result, (x, *numbers))

    def apply(self, *operands: Any, out: Any = None) -> Any:
        """The op on tensors and numbers. Calling the definition itself takes a little longer."""
        try:
            if traces and (trace := current_trace()):
                deferred = trace.defer(self, operands, out)
                if deferred is not None:
                    return deferred
            first, layouts, values, has_history = None, (), (), False
            for x in operands:
                kind = type(x)
                if kind is float or (kind is int and -(2**29) < x < 2**29):
                    pass
                elif isinstance(x, Tensor):
                    kind = (
                        (x._storage is None or x._storage.buffer is x._buffer) and x._layout
                    ) or layout_of(x)
                    if first is None:
                        first = x
                    if x._node is not None:
                        has_history = True
                    x = x._array
                elif kind is Symbol:
                    return x.program.add(self, operands)
                elif (kind := type(x := operand_number(x, operands))) is int and x >= 2**63:
                    return self(*_with_tensor_at(len(values), operands), out=out)  # kernels take int64
                layouts += (kind,)
                values += (x,)
            if out is not None:
                plan = self._writing_plans[(layout_of(out),) + layouts]  # noqa: RUF005 (unpacking is slower)
                return self._write(out, plan, operands, values, has_history)
            layout, launch, compute = self._plans[layouts]
            if launch is None:
                array = quiet().run(compute, *values)
            else:
                launch(array := layout.new(), *values)
            result = result_like(first, array, layout)  # pyright: ignore[reportArgumentType]
            return self.record(result, operands) if has_history else result
        except EngineError as error:
            raise error.during(self.name) from None

    __call__ = apply

    def _write(
        self, out: Tensor, plan: _Plan, operands: Sequence[Any], values: Sequence[Any], has_history: bool
    ) -> Tensor:
        (layout, launch, compute), storage, target = plan, out._storage, out._array
        if storage is not None and not out._layout.is_contiguous and overlaps_itself(out):  # pyright: ignore[reportOptionalMemberAccess]
            return written_in_turns(out, self, operands)
        if (has_history or out._node is not None) and is_grad_enabled():
            return self._write_recorded(out, layout, operands)
        if launch is None:
            computed = quiet().run(compute, *values)
            loops.copy(begin_write(out), computed)
            return out
        if storage is not None:  # or else no other tensor has its memory
            for x in operands:
                other = x is not out and isinstance(x, Tensor) and x._storage
                is_near = other and (other is storage or other.borrowed or storage.borrowed)
                if is_near and (apart := apart_from(target, x._array)) is not x._array:
                    copied = result_like(out, apart)
                    return self(*[copied if each is x else each for each in operands], out=out)
            begin_write(out)
        launch(target, *values)
        return out

    def _write_recorded(self, out: Tensor, layout: Layout, operands: Sequence[Any]) -> Tensor:
        """Write in place, having copied only what the gradients need of the old values and of the new."""
        check_may_overwrite(out)
        needed = {
            place
            for position, _, places in self.rules
            if getattr(operands[position], "_node", None) is not None
            for place in (range(len(operands)) if places is None else places)
        }
        kept = [
            clone(x) if place in needed and isinstance(x, Tensor) and shares_storage(x, out) else x
            for place, x in enumerate(operands)
        ]
        if -1 in needed or layout.dtype != out._array.dtype or not dtypes.is_inexact(layout.dtype) or traces:
            return copy(out, self(*kept))
        written = self.record(result_like(out, out._array), kept)._node
        was_enabled = set_grad_enabled(False)
        try:
            self(*kept, out=out)
        finally:
            set_grad_enabled(was_enabled)
        note_overwritten(out, written)
        return out

    def record(self, result: Tensor, operands: Sequence[Any]) -> Tensor:
        """Put a result on the tape."""
        values, array, edges = (*operands, result), result._array, []
        if array.dtype.kind in "bui" or not is_grad_enabled():
            return result
        for position, rule, places in self.rules:
            operand = operands[position]
            if isinstance(operand, Tensor) and operand._node is not None:
                saved = (
                    snapshots(operands if places is None else [values[i] for i in places], result)
                    if places != []
                    else ()
                )
                edges.append((operand._node, _conjugating(rule) if array.dtype.kind == "c" else rule, saved))
        if edges:
            result._node = Node(self.name, array.shape, array.dtype, edges)
        return result

    @functools.cached_property
    def rules(self) -> list[tuple[int, Callable[..., Any], list[int] | None]]:
        """Each gradient's operand, its rule, and where its parameters are among the operands and result."""
        return [
            (i, _in_one_pass(self.name, rule), _places(rule)) for i, rule in enumerate(self.gradients) if rule
        ]


def _with_tensor_at(position: int, operands: Sequence[Any]) -> list[Any]:
    model = next(x for x in operands if isinstance(x, Tensor))
    number = result_like(model, np.array(operands[position], dtypes.uint64))
    return [number if place == position else x for place, x in enumerate(operands)]


def _places(rule: Callable[..., Any]) -> list[int] | None:
    """None stands for all the operands."""
    code = rule.__code__
    if code.co_flags & inspect.CO_VARARGS:
        return None
    return [
        -1 if name == "y" else _OPERAND_NAMES.index(name) for name in code.co_varnames[1 : code.co_argcount]
    ]


class _Formula(Pointwise):
    """An op whose scalar function is written out when it is first needed, and not at import."""

    def __init__(self, name: str, program: Program, *arguments: Any, **options: Any) -> None:
        super().__init__(name, None, program.on_arrays, *arguments, **options)
        self._program = program
        del self.scalar

    @functools.cached_property
    def scalar(self) -> Scalar:  # pyright: ignore[reportIncompatibleVariableOverride]
        return self._program.scalar()


def composed(
    name: str, formula: Callable[..., Any], gradients: Sequence[Any] = (), accepts: str = "f", **options: Any
) -> Pointwise:
    """The op that computes a formula in other elementwise ops in one pass, and rounds 16-bit floats once."""
    program = Program(formula)
    exact, cost = all(op.exact for op, _ in program.steps), sum(op.cost for op, _ in program.steps)
    return _Formula(name, program, gradients, accepts, exact=exact, cost=cost, **options)


def _in_one_pass(name: str, rule: Callable[..., Any]) -> Callable[..., Any]:
    """A gradient that runs as one kernel once that pays, unless it has to be recorded or `fuse` takes it."""
    try:
        if _places(rule) is None or (steps := len(Program(rule).steps)) < 2:
            return rule
    except (EngineError, TypeError, AttributeError):  # it is not a formula in elementwise ops alone
        return rule
    warmth = Warmth()

    def op_by_op(*operands: Any) -> Any:
        dtype, first = dtypes.working(operand_type(operands)), operands[0]  # as the kernel reads them
        tensors = [
            x if isinstance(x, Tensor) else result_like(first, quiet().run(np.array, x, dtype))
            for x in operands
        ]
        return rule(*[ops.cast(x, dtype) for x in tensors])

    @functools.cache
    def fused() -> Callable[..., Any]:
        definition = composed(name, rule, accepts="fc")
        definition.exact = False  # or it would start out on NumPy, though it is hot already
        return binary(definition) if rule.__code__.co_argcount == 2 else definition.apply

    @planned
    def ways(is_small: bool) -> Callable[..., Any]:
        return warmth.counting(op_by_op, steps) if is_small and not warmth.is_hot else fused()

    def gradient(*operands: Any) -> Any:
        return (op_by_op if traces or is_grad_enabled() else ways[operands[0]._array.size < SMALL])(*operands)

    return gradient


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


# `unary` and `binary` are `Pointwise.apply` with its loop over the operands written out.


def unary(definition: Pointwise) -> Unary:
    """The function for an op of one operand."""
    plans, writing_plans = definition._plans, definition._writing_plans

    def op(x: Any, /, out: Any = None) -> Any:
        if traces or not isinstance(x, Tensor):
            return definition(x, out=out)
        own = ((x._storage is None or x._storage.buffer is x._buffer) and x._layout) or layout_of(x)
        if out is not None:
            plan = writing_plans[own if out is x else layout_of(out), own]
            return definition._write(out, plan, (x,), (x._array,), x._node is not None)
        layout, launch, compute = plans[own]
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
            return definition.apply(a, b, out=out)
        first = ((a._storage is None or a._storage.buffer is a._buffer) and a._layout) or layout_of(a)
        second: Any = type(b)
        if second is float or (second is int and -(2**29) < b < 2**29):
            value, history = b, a._node
        elif isinstance(b, Tensor):
            second = ((b._storage is None or b._storage.buffer is b._buffer) and b._layout) or layout_of(b)
            value, history = b._array, a._node or b._node
        elif first.dtype == dtypes.uint64:
            return definition.apply(a, b, out=out)
        else:
            second, history = type(value := dtypes.as_number(b)), a._node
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
