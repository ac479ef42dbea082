"""Matrix and vector products. Both operands have one dtype."""

import math

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import broadcast_shapes, number_array, quiet
from ...dtypes import Number, float32, float64
from ...errors import DTypeError, ShapeError
from ...kernels import matmul as loops
from ...kernels.matmul import LEAST_WORK, tiny_product
from ...kernels.pointwise import as_contiguous
from ...storage import Array, allocate, check_fits
from ...tensor import T, Tensor, array_of, dtype_of, result_like, shape_of
from ..precision import rounds_once

_TINY_WORK = 256

_new = object.__new__
_empty = np.empty


def _stacked(array: Array, batch: tuple[int, ...]) -> Array:
    matrix = array.shape[-2:]
    spread = array if array.shape[:-2] == batch else np.broadcast_to(array, batch + matrix)
    return spread.reshape(math.prod(batch), *matrix)


def _multiply(a: Array, b: Array) -> Array:
    batch = broadcast_shapes(a.shape[:-2], b.shape[:-2])
    shape, working = (*batch, a.shape[-2], b.shape[-1]), dtypes.working(a.dtype)
    if working != a.dtype:
        return as_contiguous(_multiply(as_contiguous(a, working), as_contiguous(b, working)), a.dtype)
    if (
        working.kind != "f"
        or math.prod(shape) * a.shape[-1] < LEAST_WORK
        or (1 in shape[-2:] and math.prod(batch) > 1)
    ):
        check_fits(shape, working)
        return as_contiguous(quiet().run(loops.numpy_product, a, b))
    out = allocate(shape, working)
    loops.matmul(_stacked(a, batch), _stacked(b, batch), out)
    return out


def _adjoint(x: Tensor) -> Tensor:
    return ops.conj(ops.transpose(x, -1, -2))


def _left_gradient(gradient: Tensor, b: Tensor) -> Tensor:
    return matmul(gradient, _adjoint(b))


def _right_gradient(gradient: Tensor, a: Tensor) -> Tensor:
    return matmul(_adjoint(a), gradient)


def _recorded(a: T, b: T, product: Array) -> T:
    result = result_like(a, product)
    if a._node is None and b._node is None:
        return result
    return record(result, "matmul", (a, _left_gradient, b), (b, _right_gradient, a))


def _mismatch(a: Tensor, b: Tensor) -> ShapeError:
    return ShapeError("shapes {shape} and {other} cannot be multiplied", shape=shape_of(a), other=shape_of(b))


def matmul(a: T, b: T) -> T:
    """PyTorch's `a @ b`: vectors act as a row and a column, and leading dimensions broadcast."""
    x, y = array_of(a), array_of(b)
    if x.dtype != y.dtype or x.dtype == dtypes.bool_:
        raise DTypeError("cannot multiply {dtype} by {other} matrices", dtype=x.dtype, other=y.dtype)
    if not x.ndim or not y.ndim or x.shape[-1] != y.shape[-min(y.ndim, 2)]:
        raise _mismatch(a, b)
    if (
        x.ndim == 2 == y.ndim
        and x.size
        and y.size
        and (x.dtype is y.dtype is float32 or x.dtype is y.dtype is float64)
    ):
        return mm(a, b)
    if x.ndim + y.ndim < 4 and a._node is None and b._node is None:  # views on the tape would cost the most
        rows = result_like(a, x if x.ndim == 2 else x[None])
        columns = result_like(b, y if y.ndim == 2 else y[:, None])
        return result_like(a, matmul(rows, columns)._array.reshape(x.shape[:-1] + y.shape[1:]))
    if y.ndim == 1:
        return ops.squeeze(matmul(a, ops.unsqueeze(b, 1)), -1)
    if x.ndim == 1:
        return ops.squeeze(matmul(ops.unsqueeze(a, 0), b), -2)
    if x.ndim > 2 and y.ndim == 2:  # one tall product, and no batch of gradients for `b` to sum
        return ops.view(matmul(ops.flatten(a, 0, -2), b), (*x.shape[:-1], y.shape[1]))
    return _recorded(a, b, _multiply(x, y))


def mm(a: T, b: T) -> T:
    """The product of two matrices."""
    try:
        x = a._array if a._storage is None else array_of(a)
        y = b._array if b._storage is None else array_of(b)
    except AttributeError:
        x, y = array_of(a), array_of(b)
    try:
        m, inner = x.shape
        depth, n = y.shape
    except ValueError:
        raise ShapeError(
            "expected two matrices, but the shapes are {shape} and {other}", shape=x.shape, other=y.shape
        ) from None
    dtype, work = x.dtype, m * inner * n
    if inner != depth or not work or dtype is not y.dtype or (dtype is not float32 and dtype is not float64):
        return matmul(a, b)
    result = _new(a._dialect)
    result._storage = result._node = result._layout = None
    if work <= _TINY_WORK:
        result._array = out = _empty((m, n), dtype)
        launch = tiny_product.singles if dtype is float32 else tiny_product.doubles
        try:
            launch(m, 1, x, y, out, inner, n)
        except ValueError:  # not contiguous
            launch(m, 1, as_contiguous(x), as_contiguous(y), out, inner, n)
    elif work < LEAST_WORK:
        result._array = quiet().run(x.dot, y)
    else:
        result._array = allocate((m, n), dtype)
        loops.matmul(x, y, result._array)
    return result if a._node is None and b._node is None else _recorded(a, b, result._array)


def _check_ranks(a: Tensor, b: Tensor, ranks: tuple[int, int]) -> None:
    if (array_of(a).ndim, array_of(b).ndim) != ranks:
        raise ShapeError(
            "expected a {first}-D and a {second}-D tensor, but the shapes are {shape} and {other}",
            first=ranks[0],
            second=ranks[1],
            shape=shape_of(a),
            other=shape_of(b),
        )


def mv(matrix: T, vector: T) -> T:
    """A matrix times a vector."""
    _check_ranks(matrix, vector, (2, 1))
    return matmul(matrix, vector)


def dot(a: T, b: T) -> T:
    """The inner product of two vectors, as a 0-d tensor."""
    _check_ranks(a, b, (1, 1))
    return matmul(a, b)


def bmm(a: T, b: T) -> T:
    """The products of two equally long stacks of matrices."""
    _check_ranks(a, b, (3, 3))
    if shape_of(a)[0] != shape_of(b)[0]:
        raise _mismatch(a, b)
    return matmul(a, b)


def outer(a: T, b: T) -> T:
    """The matrix of products of two vectors' elements."""
    _check_ranks(a, b, (1, 1))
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


@rounds_once
def addmm(x: T, a: T, b: T, beta: Number = 1, alpha: Number = 1) -> T:
    """`beta * x + alpha * mm(a, b)`."""
    return add_product(x, mm(a, b), beta, alpha)


@rounds_once
def addmv(x: T, matrix: T, vector: T, beta: Number = 1, alpha: Number = 1) -> T:
    """`beta * x + alpha * mv(matrix, vector)`."""
    return add_product(x, mv(matrix, vector), beta, alpha)


@rounds_once
def addr(x: T, a: T, b: T, beta: Number = 1, alpha: Number = 1) -> T:
    """`beta * x + alpha * outer(a, b)`."""
    return add_product(x, outer(a, b), beta, alpha)


@rounds_once
def baddbmm(x: T, a: T, b: T, beta: Number = 1, alpha: Number = 1) -> T:
    """`beta * x + alpha * bmm(a, b)`."""
    return add_product(x, bmm(a, b), beta, alpha)


@rounds_once
def addbmm(x: T, a: T, b: T, beta: Number = 1, alpha: Number = 1) -> T:
    """`beta * x`, plus `alpha` times the sum of the stack `bmm(a, b)`."""
    return add_product(x, ops.sum(bmm(a, b), 0, dtype=dtype_of(a)), beta, alpha)
