"""What the linear algebra ops share: checks, the way to LAPACK, and the recording of several results."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import Rule, is_grad_enabled, record, tracked
from ...checks import broadcast_shapes, check_same_dtype, quiet, shape_with_rank
from ...dtypes import DType
from ...errors import ArgumentError, DTypeError, ShapeError
from ...kernels.pointwise import as_contiguous
from ...storage import Array, Shape, allocate, check_fits
from ...tensor import T, Tensor, array_of, dtype_of, result_like, shape_of

_LAPACK_DTYPES = (dtypes.float32, dtypes.float64, dtypes.complex64, dtypes.complex128)


def matrices(x: Tensor) -> Array:
    """The array of a matrix, or of a stack of them, in a dtype that LAPACK takes."""
    shape = shape_with_rank(x, 2)
    if dtype_of(x) not in _LAPACK_DTYPES:
        raise DTypeError("expected float32, float64 or complex matrices, not {dtype}", dtype=dtype_of(x))
    check_fits(shape, dtype_of(x))
    return array_of(x)


def square_size(x: Tensor) -> int:
    """The size of matrices that must be square."""
    shape = shape_with_rank(x, 2)
    if shape[-1] != shape[-2]:
        raise ShapeError("expected square matrices, but the shape is {shape}", shape=shape)
    return shape[-1]


def square_matrices(x: Tensor) -> Array:
    """`matrices`, which must be square."""
    square_size(x)
    return matrices(x)


def finite(array: Array) -> Array:
    """An array that has no NaN or infinity, on which LAPACK's iterations might never end."""
    if not np.isfinite(array).all():
        raise ArgumentError("the matrix cannot contain NaN or infinity")
    return array


def system_shape(a: Tensor, b: Tensor) -> Shape:
    """The batch shape of the equations `a @ x = b`."""
    left, right = matrices(a).shape, matrices(b).shape
    check_same_dtype(a, b)
    if left[-2] != right[-2]:
        raise ShapeError(
            "a matrix of shape {shape} does not fit a right side of shape {other}", shape=left, other=right
        )
    batch = broadcast_shapes(left[:-2], right[:-2])
    check_fits((*batch, max(left[-2:]), right[-1]), dtype_of(a))
    return batch


def with_numpy(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call a function of `numpy.linalg`, which loops over a stack itself."""
    try:
        return quiet().run(function, *arguments)
    except np.linalg.LinAlgError as error:
        raise ArgumentError("the computation failed: {reason}", reason=str(error).lower()) from None


def routine(name: str, dtype: DType) -> Any:
    """A LAPACK routine for a dtype. SciPy is imported on first use."""
    import scipy.linalg

    return scipy.linalg.get_lapack_funcs(name, dtype=dtype)


def for_each(
    function: Callable[..., Sequence[Any]], arrays: Sequence[Array], *results: tuple[Shape, DType]
) -> list[Array]:
    """The stacked results of a function of single matrices. With an empty matrix, they are zeros."""
    batch = broadcast_shapes(*[array.shape[:-2] for array in arrays])
    stacks = [allocate((*batch, *shape), dtype, zeroed=True) for shape, dtype in results]
    if all(array.size for array in arrays):
        arrays = [np.broadcast_to(array, (*batch, *array.shape[-2:])) for array in arrays]
        for place in np.ndindex(batch):
            for stack, value in zip(stacks, function(*[array[place] for array in arrays])):
                stack[place] = value
    return stacks


def check_status(status: Tensor, problem: str) -> None:
    """Refuse unless every LAPACK status is 0. `problem` may name the `{order}` that one reports."""
    failures = np.flatnonzero(array_of(status))
    if failures.size:
        where = "matrix {position} of the batch " if shape_of(status) else "the matrix "
        raise ArgumentError(
            where + problem, position=int(failures[0]), order=array_of(status).flat[failures[0]]
        )


def tensors_like(x: T, arrays: Sequence[Any]) -> list[T]:
    """A tensor in `x`'s dialect for each new array."""
    return [result_like(x, as_contiguous(np.asarray(array))) for array in arrays]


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
