"""What all elementwise ops share: promotion, broadcasting, `out=`, the choice of loop, and recording."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import record, tracked
from ..dtypes import DType, Number
from ..errors import ArgumentTypeError, DTypeError, EngineError
from ..kernels import pointwise as loops
from ..kernels.pointwise import SMALL, Scalar
from ..storage import Array, allocate, check_fits
from ..tensor import T, Tensor, array_of, begin_write, current_trace, result_like, traces
from .checks import broadcast_shapes, quiet
from .writing import (
    apart_from,
    check_distinct_elements,
    check_result_fits,
    recomputed_in_place,
    writes_directly,
)

_new = object.__new__
_OPERAND_NAMES = "abcd"


@dataclass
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

    def _apply(self, operands: Sequence[Any], out: Tensor | None) -> Tensor:
        first, values, kinds, shapes = None, [], [], []
        for operand in operands:
            if isinstance(operand, Tensor):
                first = operand if first is None else first
                value = array_of(operand)
                kinds.append((value.dtype, value.ndim > 0))
                shapes.append(value.shape)
            else:
                value = dtypes.as_number(operand)
                kinds.append(type(value))
            values.append(value)
        if first is None:
            raise ArgumentTypeError("expected a tensor, but got {kind}", kind=type(operands[0]).__name__)
        common, dtype, compiles = self.types_for(tuple(kinds))
        shape = broadcast_shapes(*shapes)
        compiles = compiles and (not self.exact or math.prod(shape) >= SMALL)
        if out is None:
            if compiles:
                array = allocate(shape, dtype)
                self._run(array, values, common, dtype)
            else:
                check_fits(shape, dtype)
                array = np.asarray(quiet().run(self._evaluate, values, common, dtype), order="C")
            result = result_like(first, array)
            return self.record(result, operands) if tracked(*operands) else result
        check_result_fits(dtype, shape, array_of(out))
        if tracked(out, *operands):
            return recomputed_in_place(out, self, operands)
        check_distinct_elements(out._array)
        if compiles and out._array.dtype in dtypes.COMPILED:
            array = begin_write(out)
            self._run(
                array, [apart_from(array, v) if type(v) is np.ndarray else v for v in values], common, dtype
            )
        else:
            computed = np.asarray(quiet().run(self._evaluate, values, common, dtype))
            loops.copy(begin_write(out), computed)
        return out

    def _run(self, out: Array, values: Sequence[Any], common: DType, dtype: DType) -> None:
        assert self.scalar is not None
        types = (dtype, *[dtypes.bool_] * self.masks, *[common] * (len(values) - self.masks))
        loops.run(self.scalar, types, out, values, self.cost)

    def _evaluate(self, values: Sequence[Any], common: DType, dtype: DType) -> Array:
        working = dtypes.working(common) if self.result is None else common
        typed = [np.asarray(value).astype(working, copy=False) for value in values[self.masks :]]
        return np.asarray(self.array(*values[: self.masks], *typed)).astype(dtype, copy=False)

    def record(self, result: Tensor, operands: Sequence[Any]) -> Tensor:
        """Put a result on the tape."""
        edges = []
        for operand, rule in zip(operands, self.gradients):
            if rule is not None and isinstance(operand, Tensor) and operand._node is not None:
                saved = saved_for(rule, result, operands)
                edges.append(
                    (operand, _conjugating(rule) if result._array.dtype.kind == "c" else rule, *saved)
                )
        return record(result, self.name, *edges)


def saved_for(rule: Callable[..., Any], result: Tensor, operands: Sequence[Any]) -> list[Any]:
    """The operands and result that a gradient's parameters name."""
    names = rule.__code__.co_varnames[1 : rule.__code__.co_argcount]
    return [result if name == "y" else operands[_OPERAND_NAMES.index(name)] for name in names]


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


def _unchanged_by(definition: Pointwise) -> frozenset[DType]:
    """The kernel dtypes that the op takes and computes in as they are."""
    accepted = set(definition.accepts) & set("f" if definition.to_float else "bif")
    return frozenset(dtype for dtype in dtypes.COMPILED if "bifc"[dtypes.category(dtype)] in accepted)


def unary(definition: Pointwise) -> Unary:
    """The function for an op of one operand, with a short path for contiguous floats."""
    launches: dict[DType, Callable[..., object]] = {}
    is_direct = definition.scalar is not None and definition.result is None and "f" in definition.accepts
    cost, exact = definition.cost, definition.exact

    def op(x: Any, /, out: Any = None) -> Any:
        if out is not None or traces or not is_direct or not isinstance(x, Tensor):
            return definition(x, out=out)
        array = x._array if x._storage is None else array_of(x)
        dtype, size = array.dtype, array.size
        if (dtype is not dtypes.float32 and dtype is not dtypes.float64) or not array.flags.c_contiguous:
            return definition(x)
        result = _new(x._dialect)
        result._storage = result._node = None
        if exact and size < SMALL and array.ndim:
            result._array = quiet().run(definition.array, array)
        else:
            if dtype not in launches:
                launches[dtype] = loops.flat_loop(definition.scalar, (dtype, dtype), (False, False))
            result._array = np.empty(array.shape, dtype) if size < SMALL else allocate(array.shape, dtype)
            launches[dtype](size, cost, result._array, array)
        return result if x._node is None else definition.record(result, (x,))

    return _finished(op, definition)


def binary(definition: Pointwise) -> Binary:
    """The function for an op of two operands, with a short path for small operands of one dtype."""
    direct = _unchanged_by(definition) if definition.exact else frozenset()
    ufunc = definition.array

    def op(a: Any, b: Any, /, out: Any = None) -> Any:
        if out is None and not traces and isinstance(a, Tensor):
            x = a._array if a._storage is None else array_of(a)
            if x.size < SMALL and x.dtype in direct and (x.ndim == 1 or (x.ndim and x.flags.c_contiguous)):
                if isinstance(b, Tensor):
                    y = b._array if b._storage is None else array_of(b)
                    fits, is_tracked = y.dtype is x.dtype and y.shape == x.shape, b._node is not None
                else:
                    y, is_tracked = b, False
                    fits = x.dtype.kind == "f" and (
                        type(b) is float or (type(b) is int and -(2**53) < b < 2**53)
                    )
                if fits:
                    result = _new(a._dialect)
                    result._array = quiet().run(ufunc, x, y)
                    result._storage = result._node = None
                    return definition.record(result, (a, b)) if is_tracked or a._node is not None else result
        return definition(a, b, out=out)

    return _finished(op, definition)
