"""What the linear algebra ops share: checks, the way to LAPACK, and the recording of several results."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeAlias

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import Rule, is_grad_enabled, record, tracked
from ...checks import broadcast_shapes, check_same_dtype, quiet, shape_with_rank
from ...dtypes import DType
from ...errors import ArgumentError, DTypeError, ShapeError
from ...kernels.elimination import Solvers, solvers
from ...kernels.pointwise import as_contiguous, copied, copy
from ...kernels.windows import vector_lanes
from ...planning import Layout, planned, result_layout
from ...storage import Array, Shape, check_fits
from ...tensor import T, Tensor, array_of, dtype_of, result_like

_LAPACK_DTYPES = (dtypes.float32, dtypes.float64, dtypes.complex64, dtypes.complex128)
_SMALL_MATRIX = 32
_CACHED_MATRIX = 512  # a panel of it fits scratch memory

Plan: TypeAlias = Callable[..., list[Any]]
"""`plan(x, *others)`: new tensors in `x`'s dialect, with no history."""


def matrices(x: Layout) -> Shape:
    """The shape of a matrix, or of a stack of them, whose dtype has to be one that LAPACK takes."""
    shape = shape_with_rank(x, 2)
    if x.dtype not in _LAPACK_DTYPES:
        raise DTypeError("expected float32, float64 or complex matrices, not {dtype}", dtype=x.dtype)
    check_fits(shape, x.dtype)
    return shape


def square_size(x: Tensor | Layout) -> int:
    """The size of matrices that must be square."""
    shape = shape_with_rank(x, 2)
    if shape[-1] != shape[-2]:
        raise ShapeError("expected square matrices, but the shape is {shape}", shape=shape)
    return shape[-1]


def square_matrices(x: Layout) -> int:
    """The size of `matrices` that must be square."""
    square_size(x)
    return matrices(x)[-1]


def check_finite(x: Tensor) -> None:
    """Refuse NaN and infinity, on which LAPACK's iterations might never end."""
    if np.count_nonzero(np.isfinite(x._array)) < x._array.size:
        raise ArgumentError("the matrix cannot contain NaN or infinity")


@planned
def system_shape(a: Layout, b: Layout) -> Shape:
    """The batch shape of the equations `a @ x = b`."""
    left, right = matrices(a), matrices(b)
    check_same_dtype(a, b)
    if left[-2] != right[-2]:
        raise ShapeError(
            "a matrix of shape {shape} does not fit a right side of shape {other}", shape=left, other=right
        )
    batch = broadcast_shapes(left[:-2], right[:-2])
    check_fits((*batch, max(left[-2:]), right[-1]), a.dtype)
    return batch


def own_solvers(a: Layout, needs_panel: bool = True) -> Solvers | None:
    """Our kernels, unless these matrices are for LAPACK. They are quick only with masked vector loads."""
    from ...runtime.machine import CPU_FEATURES

    most = _SMALL_MATRIX if "+avx2" not in CPU_FEATURES else _CACHED_MATRIX if needs_panel else math.inf
    return solvers(vector_lanes(a.dtype)[1]) if a.dtype.kind == "f" and max(a.shape[-2:]) <= most else None


@cache
def routine(name: str, dtype: DType) -> Any:
    """A LAPACK routine for a dtype. SciPy is imported on first use."""
    import scipy.linalg

    return (scipy.linalg.get_blas_funcs if name == "trsm" else scipy.linalg.get_lapack_funcs)(
        name, dtype=dtype
    )


def workspace(*sizes: int) -> int:
    """Room for LAPACK's blocked methods, in elements. SciPy's default is the least, which is slower."""
    return 4 * sum(sizes) + 1 if max(sizes) <= 32 else 72 * sum(sizes) + 4160


def not_converged() -> ArgumentError:
    """The error for an iteration of LAPACK's that did not end."""
    return ArgumentError("the computation failed: the iteration did not converge")


def for_each(
    function: Callable[..., Sequence[Any]],
    operands: Sequence[Layout],
    *results: tuple[Shape, DType],
    with_numpy: Callable[[Array], Sequence[Any]] | None = None,
) -> Plan:
    """A function of single matrices, whose leading results are stacked.

    `with_numpy` takes over for an empty operand, which otherwise gives zeros, and for a stack of small
    matrices, since it loops in C.
    """
    batch = broadcast_shapes(*[x.shape[:-2] for x in operands])
    layouts, count = [result_layout((*batch, *shape), dtype) for shape, dtype in results], math.prod(batch)

    def tensors_of(x: Tensor, values: Sequence[Any]) -> list[Any]:
        return [
            result_like(x, as_contiguous(np.asarray(value, layout.dtype)), layout)
            for value, layout in zip(values, layouts)
        ]

    def single(x: Tensor, *others: Tensor) -> list[Any]:
        return tensors_of(
            x, function(x._array, *[each._array for each in others]) if others else function(x._array)
        )

    def at_once(x: Tensor) -> list[Any]:
        try:
            return quiet().run(lambda: tensors_of(x, with_numpy(x._array) if with_numpy else ()))
        except np.linalg.LinAlgError:
            raise not_converged() from None

    def stacked(*tensors: Tensor) -> list[Any]:
        stacks = [layout.new() for layout in layouts]
        flat = [stack.reshape(count, *shape) for stack, (shape, _) in zip(stacks, results)]
        if all(x.size for x in operands):
            arrays = [np.broadcast_to(x._array, (*batch, *x._array.shape[-2:])) for x in tensors]
            for place, values in enumerate(map(function, *[x.reshape(count, *x.shape[-2:]) for x in arrays])):
                for stack, value in zip(flat, values):
                    stack[place] = value
        else:
            for stack in flat:
                stack[...] = 0
        return [result_like(tensors[0], stack, layout) for stack, layout in zip(stacks, layouts)]

    if with_numpy and (not operands[0].size or (count > 1 and max(operands[0].shape[-2:]) <= _SMALL_MATRIX)):
        return at_once
    return stacked if batch or not all(x.size for x in operands) else single


def spread_copy(array: Array, layout: Layout) -> Array:
    """A new array of a layout that `array` broadcasts to, for a kernel to work on in place."""
    if array.shape == layout.shape:
        return copied(array)
    copy(out := layout.new(), array)
    return out


def stack_for(array: Array, batch: Shape, rank: int) -> Array:
    """A contiguous matrix or vector of this rank, or else a stack with one for each of a batch."""
    is_fit = array.ndim == rank or array.shape[:-rank] == batch
    return as_contiguous(array if is_fit else np.broadcast_to(array, batch + array.shape[-rank:]))


def check_status(status: Tensor, problem: str) -> None:
    """Refuse unless every LAPACK status is 0. `problem` may name the `{order}` that one reports."""
    if np.count_nonzero(codes := array_of(status)):
        where, position = (
            "matrix {position} of the batch " if codes.ndim else "the matrix ",
            np.flatnonzero(codes)[0],
        )
        raise ArgumentError(where + problem, position=int(position), order=codes.flat[position])


def untracked(x: T) -> T:
    """A tensor with `x`'s values and no history, which may be `x` itself."""
    array_of(x)
    return x if x._node is None else ops.detach(x)


def record_together(results: list[T], name: str, source: Tensor, rules: Sequence[Rule]) -> list[T]:
    """Record results whose gradients need one another: each rule is `rule(gradient, *results)`."""
    if tracked(source):
        values = [ops.detach(result) for result in results]
        for position, result in enumerate(results):
            record(result, name, (source, _apply_rule, name, rules, position, source, *values))
    return results


def _apply_rule(
    gradient: Tensor, name: str, rules: Sequence[Rule], position: int, source: Tensor, *values: Tensor
) -> Any:
    # The results are saved without history, which would be a cycle, and get it back only when it is needed.
    results = record_together(list(values), name, source, rules) if is_grad_enabled() else values
    return rules[position](gradient, *results)


def adjoint(x: T) -> T:
    """Each matrix transposed and conjugated."""
    shape_with_rank(x, 2)
    return ops.conj(ops.transpose(x, -1, -2))


def product(first: T, *others: Tensor) -> T:
    """The matrix product of several tensors, from left to right."""
    result: Any = first
    for other in others:
        result = ops.matmul(result, other)
    return result


def identity(model: T, size: int) -> T:
    """An identity matrix in the dialect and dtype of `model`."""
    return ops.eye(model._dialect, size, size, dtype_of(model))


def on_diagonal(size: int) -> Tensor:
    """A bool matrix that holds on its diagonal."""
    return ops.eye(Tensor, size, size, dtypes.bool_)


def as_row(x: T) -> T:
    """Each vector as a matrix of one row, which scales columns."""
    return ops.unsqueeze(x, -2)


def as_column(x: T) -> T:
    """Each vector as a matrix of one column, which scales rows."""
    return ops.unsqueeze(x, -1)


def block(x: T, rows: slice, columns: slice) -> T:
    """A view of part of each matrix."""
    return ops.sliced(x, (..., rows, columns))


def mirrored(x: T, upper: bool) -> T:
    """The Hermitian matrices that have one triangle of `x`."""
    half = adjoint(x) if upper else x
    below = ops.tril(half, -1)
    return ops.add(ops.add(below, adjoint(below)), ops.real(ops.triu(ops.tril(half))))
