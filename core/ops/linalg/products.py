"""Matrix and vector products. Both operands have one dtype."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import Rule, record
from ...checks import broadcast_shapes, number_array, quiet
from ...dtypes import Number, float32, float64
from ...errors import DTypeError, ShapeError
from ...kernels import matmul as loops
from ...kernels.matmul import LEAST_WORK, Launch, launches
from ...kernels.pointwise import SMALL, as_contiguous, copy
from ...kernels.small_products import tiny_affine, tiny_product
from ...planning import Layout, Plans, layouts, planned, result_layout
from ...storage import Array, Shape, allocate
from ...tensor import T, Tensor, array_of, dtype_of, layout_of, result_like, shape_of
from ..precision import rounds_once

_TINY_WORK = 512
_REALS = (int, float)

_new = object.__new__

_Plan: TypeAlias = tuple[Layout, Callable[[Array, Array, Array], object], Rule, Rule]
"""The result's layout, `multiply(a, b, out)`, and the rules for the gradients of `a` and `b`."""


def as_rows(x: T) -> T:
    """A matrix with a row for each vector along the last dimension."""
    *batch, features = shape_of(x)
    return x if len(batch) == 1 else ops.reshape(x, (math.prod(batch), features))


def _adjoint(x: Tensor) -> Tensor:
    return ops.conj(ops.transpose(x, -1, -2))


def _gradient_rules(first: int, second: int) -> tuple[Rule, Rule]:
    """By the operands' ranks. Each takes the result's gradient and the other operand."""
    if first == 1 == second:
        return lambda g, b: ops.mul(g, ops.conj(b)), lambda g, a: ops.mul(g, ops.conj(a))
    if second == 1:
        return (
            lambda g, b: ops.mul(ops.unsqueeze(g, -1), ops.conj(b)),
            lambda g, a: matmul(ops.flatten(g), ops.conj(as_rows(a))),
        )
    if first == 1:
        return (
            lambda g, b: ops.squeeze(matmul(ops.unsqueeze(g, -2), _adjoint(b)), -2),
            lambda g, a: ops.mul(ops.unsqueeze(ops.conj(a), 1), ops.unsqueeze(g, -2)),
        )
    if first > second == 2:  # one tall product, and no batch of gradients for `b` to sum
        return lambda g, b: matmul(g, _adjoint(b)), lambda g, a: matmul(_adjoint(as_rows(a)), as_rows(g))
    return lambda g, b: matmul(g, _adjoint(b)), lambda g, a: matmul(_adjoint(a), g)


_MATRIX_RULES = _gradient_rules(2, 2)


def _steps(x: Layout) -> list[int]:
    """The strides, in elements, of `x` as a stack of matrices that broadcasts."""
    return [0] * (3 - x.ndim) + [0 if n == 1 else s // x.dtype.itemsize for n, s in zip(x.shape, x.strides)]


def _tiny_arguments(a: Layout, b: Layout, result: Layout) -> tuple[int, ...] | None:
    """What the kernels for tiny products take first, if they serve."""
    inner, work = a.shape[-1], result.size * a.shape[-1]
    if not 0 < work <= _TINY_WORK or a.ndim > 3 or b.ndim > 3 or a.dtype not in (float32, float64):
        return None
    m, n, steps = a.shape[-2] if a.ndim > 1 else 1, b.shape[-1] if b.ndim > 1 else 1, _steps(b)
    return result.size // (m * n), 1, m, inner, n, *_steps(a), *(steps if b.ndim > 1 else (0, steps[2], 0))


def _stacked(array: Array, batch: Shape) -> Array:
    matrix = array.shape[-2:]
    spread = array if array.shape[:-2] == batch else np.broadcast_to(array, batch + matrix)
    return spread.reshape(math.prod(batch), *matrix)


def _stride_across(shape: Shape, strides: Shape) -> int | None:
    """The one stride that goes through some dimensions in order, if there is one."""
    long = [(n, stride) for n, stride in zip(shape, strides) if n > 1]
    if any(outer != n * stride for (_, outer), (n, stride) in pairwise(long)):
        return None
    return long[-1][1] if long else 0


def _has_runs(x: Layout | Array) -> bool:
    """Whether its rows or its columns are contiguous, which a product with a vector needs to be quick."""
    return x.dtype.itemsize in [stride for n, stride in zip(x.shape[-2:], x.strides[-2:]) if n > 1]


def matrix_launch(a: Layout, b: Layout, addend: Layout | None = None) -> Launch | None:
    """`launch(a, b, addend, out)`, if one pass on the pool can write `addend + a @ b` for a matrix `b`."""
    (inner, n), m, dtype, addend_row = b.shape, math.prod(a.shape[:-1]), a.dtype, -1
    if m * inner * n < LEAST_WORK or dtype != b.dtype or not dtypes.is_floating(dtype):
        return None
    if addend:
        if (
            addend.dtype != dtype
            or not addend.is_contiguous
            or addend.shape not in ((n,), (*a.shape[:-1], n))
        ):
            return None
        addend_row = 0 if addend.ndim == 1 else n
    if min(m, n) == 1 and not (_has_runs(a) and _has_runs(b)):
        return None
    row, size = _stride_across(a.shape[:-1], a.strides[:-1]), dtype.itemsize
    strides = (inner * size, size) if row is None else (row, a.strides[-1])
    launch = launches[dtype, (1, m, inner, n), (0, *strides, 0, *b.strides), addend_row]
    return launch if row is not None else lambda x, *others: launch(as_contiguous(x), *others)


def _multiplier(a: Layout, b: Layout, batch: Shape) -> Callable[[Array, Array, Array], object]:
    dtype, working, inner = a.dtype, dtypes.working(a.dtype), a.shape[-1]
    m, n = a.shape[-2] if a.ndim > 1 else 1, b.shape[-1] if b.ndim > 1 else 1
    if b.ndim < 3:
        m, batch = m * math.prod(batch), ()
        if launch := matrix_launch(a, b if b.ndim == 2 else layouts[(inner, 1), (*b.strides, 0), dtype]):
            return lambda x, y, out: launch(x, y, out, out)
    left, right, shape = (
        (a.shape[:-2] if batch else ()) + (m, inner),
        (*b.shape[:-2], inner, n),
        (*batch, m, n),
    )
    is_small = math.prod(shape) * inner < LEAST_WORK
    is_for_numpy = is_small or working.kind != "f"

    def multiply(x: Array, y: Array, out: Array) -> None:
        x, y, out = x.reshape(left), y.reshape(right), out.reshape(shape)
        if is_for_numpy:
            quiet().run(loops.numpy_product, x, y, out)
            return
        if 1 in (m, n):
            x, y = (each if _has_runs(each) else as_contiguous(each) for each in (x, y))
        loops.matmul(_stacked(x, batch), _stacked(y, batch), out)

    def multiply_widened(x: Array, y: Array, out: Array) -> None:
        multiply(as_contiguous(x, working), as_contiguous(y, working), wide := allocate(out.shape, working))
        copy(out, wide)

    if working != dtype and is_for_numpy:
        return multiply_widened
    if is_small and a.ndim == 2 == b.ndim and min(m, inner, n) > 1:
        return lambda x, y, out: quiet().run(x.dot, y, out)
    return multiply


def _mismatch(a: Layout, b: Layout) -> ShapeError:
    return ShapeError("shapes {shape} and {other} cannot be multiplied", shape=a.shape, other=b.shape)


def _check_ranks(a: Layout, b: Layout, ranks: tuple[int, int]) -> None:
    if (a.ndim, b.ndim) != ranks:
        wanted = "two matrices" if ranks == (2, 2) else "a {}-D and a {}-D tensor".format(*ranks)
        raise ShapeError(
            "expected {wanted}, but the shapes are {shape} and {other}",
            wanted=wanted,
            shape=a.shape,
            other=b.shape,
        )
    if ranks == (3, 3) and a.shape[0] != b.shape[0]:
        raise _mismatch(a, b)


def _multiplying(ranks: tuple[int, int] | None, a: Layout, b: Layout) -> _Plan:
    if ranks:
        _check_ranks(a, b, ranks)
    if a.dtype != b.dtype or a.dtype == dtypes.bool_:
        raise DTypeError("cannot multiply {dtype} by {other} matrices", dtype=a.dtype, other=b.dtype)
    if not a.ndim or not b.ndim or a.shape[-1] != b.shape[-min(b.ndim, 2)]:
        raise _mismatch(a, b)
    batch = broadcast_shapes(a.shape[:-2], b.shape[:-2])
    result = result_layout(batch + a.shape[-2:-1] + (b.shape[-1:] if b.ndim > 1 else ()), a.dtype)
    tiny = _tiny_arguments(a, b, result)
    multiply = partial(tiny_product[(a.dtype,) * 3], *tiny) if tiny else _multiplier(a, b, batch)
    return result, multiply, *_gradient_rules(a.ndim, b.ndim)


def _product(name: str, ranks: tuple[int, int] | None, doc: str) -> Callable[[T, T], T]:
    plans: Plans[_Plan] = planned(partial(_multiplying, ranks))

    def op(a: Any, b: Any) -> Any:
        try:
            key = (
                ((a._storage is None or a._storage.buffer is a._buffer) and a._layout) or layout_of(a),
                ((b._storage is None or b._storage.buffer is b._buffer) and b._layout) or layout_of(b),
            )
        except AttributeError:
            key = layout_of(a), layout_of(b)
        layout, multiply, left_rule, right_rule = plans[key]
        result = _new(a._dialect)
        result._storage = result._node = None
        result._layout = layout
        result._array = out = layout.new()
        multiply(a._array, b._array, out)
        if a._node is None and b._node is None:
            return result
        return record(result, "matmul", (a, left_rule, b), (b, right_rule, a))

    op.__name__ = op.__qualname__ = name
    op.__doc__ = doc
    return op


matmul = _product(
    "matmul", None, "`a @ b`: vectors act as a row and a column, and leading dimensions broadcast."
)
mm = _product("mm", (2, 2), "The product of two matrices.")
mv = _product("mv", (2, 1), "A matrix times a vector.")
dot = _product("dot", (1, 1), "The inner product of two vectors, as a 0-d tensor.")
bmm = _product("bmm", (3, 3), "The products of two equally long stacks of matrices.")


def outer(a: T, b: T) -> T:
    """The matrix of products of two vectors' elements."""
    if array_of(a).ndim != 1 or array_of(b).ndim != 1:
        _check_ranks(layout_of(a), layout_of(b), (1, 1))
    return ops.mul(ops.unsqueeze(a, 1), b)


def add_product(x: T, product: T, beta: Number = 1, alpha: Number = 1) -> T:
    """`beta * x + alpha * product`, as in BLAS: `x` broadcasts, and its NaNs do not count if `beta` is 0."""
    shape = array_of(product).shape
    spread = x if array_of(x).shape in (shape, shape[-1:]) else ops.expand(x, shape)
    if array_of(x).dtype != array_of(product).dtype:
        raise DTypeError(
            "cannot add a {dtype} product to a {other} tensor",
            dtype=product._array.dtype,
            other=x._array.dtype,
        )
    if not dtypes.is_inexact(x._array.dtype):
        whole = dtypes.bool_ if x._array.dtype == dtypes.bool_ else dtypes.int64
        beta, alpha = (number_array(each, whole).item() for each in (beta, alpha))
    if beta == 0:
        spread = ops.masked_fill(spread, ops.ones(x._dialect, (), dtypes.bool_), 0)
    return ops.add_scaled(spread if beta in (0, 1) else ops.mul(spread, beta), product, alpha)


def tiny_sum(x: Layout, a: Layout, b: Layout, result: Layout) -> Callable[..., object] | None:
    """`launch(a, b, out, x, beta, alpha)`, if one tiny kernel can write `beta * x + alpha * (a @ b)`."""
    fits = x.ndim <= result.ndim and all(n in (1, own) for n, own in zip(x.shape[::-1], result.shape[::-1]))
    tiny = _tiny_arguments(a, b, result) if fits and x.dtype == a.dtype else None
    steps = _steps(x) if b.ndim > 1 else (*_steps(x)[1:], 0)
    return partial(tiny_affine[(a.dtype,) * 4], *tiny, *steps) if tiny else None


@planned
def _adding(
    multiply: Callable[..., Any], x: Layout, a: Layout, b: Layout
) -> tuple[Layout, Any, Launch | None]:
    """The result's layout, its `tiny_sum`, and its `matrix_launch`."""
    if multiply is outer:
        _check_ranks(a, b, (1, 1))
        if a.dtype != b.dtype or a.dtype not in (float32, float64):
            return x, None, None
        a, b = (
            layouts[(*a.shape, 1), (*a.strides, 0), a.dtype],
            layouts[(1, *b.shape), (0, *b.strides), b.dtype],
        )
    result = _multiplying((3, 3) if multiply is bmm else (2, 1 if multiply is mv else 2), a, b)[0]
    return result, tiny_sum(x, a, b, result), matrix_launch(a, b, x) if multiply is mm else None


@rounds_once
def _composed_sum(x: T, a: T, b: T, beta: Number, alpha: Number, multiply: Callable[[T, T], T]) -> T:
    return add_product(x, multiply(a, b), beta, alpha)


def _added(multiply: Callable[[T, T], T], x: T, a: T, b: T, beta: Number, alpha: Number) -> T:
    layout, tiny, large = _adding[multiply, layout_of(x), layout_of(a), layout_of(b)]
    if type(beta) in _REALS and type(alpha) in _REALS:
        if tiny and not (x._node or a._node or b._node):
            tiny(a._array, b._array, out := layout.new(), x._array, beta, alpha)
            return result_like(x, out, layout)
        if large and beta == 1 == alpha:
            large(a._array, b._array, x._array, out := layout.new())
            left, right = _MATRIX_RULES
            return record(result_like(x, out, layout), "addmm", (x, lambda g: g), (a, left, b), (b, right, a))
    return _composed_sum(x, a, b, beta, alpha, multiply)


def addmm(x: T, a: T, b: T, beta: Number = 1, alpha: Number = 1) -> T:
    """`beta * x + alpha * mm(a, b)`."""
    return _added(mm, x, a, b, beta, alpha)


def addmv(x: T, matrix: T, vector: T, beta: Number = 1, alpha: Number = 1) -> T:
    """`beta * x + alpha * mv(matrix, vector)`."""
    return _added(mv, x, matrix, vector, beta, alpha)


@planned
def _is_plain_update(x: Layout, a: Layout, b: Layout) -> bool:
    is_fit = a.ndim == 1 == b.ndim and x.shape == a.shape + b.shape
    return is_fit and x.dtype == a.dtype == b.dtype and dtypes.is_floating(x.dtype)


def addr(x: T, a: T, b: T, beta: Number = 1, alpha: Number = 1) -> T:
    """`beta * x + alpha * outer(a, b)`."""
    if (
        array_of(x).size >= SMALL
        and beta == 1 == alpha
        and _is_plain_update[layout_of(x), layout_of(a), layout_of(b)]
    ):
        own, column, row = ops.detach(x), ops.unsqueeze(ops.detach(a), 1), ops.detach(b)
        edges = (x, lambda g: g), (a, mv, b), (b, lambda g, a: matmul(a, g), a)
        return record(ops.addcmul(own, column, row), "addr", *edges)
    return _added(outer, x, a, b, beta, alpha)


def baddbmm(x: T, a: T, b: T, beta: Number = 1, alpha: Number = 1) -> T:
    """`beta * x + alpha * bmm(a, b)`."""
    return _added(bmm, x, a, b, beta, alpha)


@rounds_once
def addbmm(x: T, a: T, b: T, beta: Number = 1, alpha: Number = 1) -> T:
    """`beta * x`, plus `alpha` times the sum of the stack `bmm(a, b)`."""
    return add_product(x, ops.sum(bmm(a, b), 0, dtype=dtype_of(a)), beta, alpha)
