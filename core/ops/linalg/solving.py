"""Square systems of equations, inverses and determinants."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import is_grad_enabled, record, record_jointly
from ...checks import as_int, quiet, wrap_dims
from ...errors import ArgumentError, ShapeError
from ...kernels.elimination import STRIP
from ...planning import Layout, planned, result_layout
from ...storage import Array
from ...tensor import T, Tensor, array_of, dtype_of, layout_of, result_like, shape_of
from .lapack import (
    adjoint,
    as_column,
    as_row,
    identity,
    on_diagonal,
    own_solvers,
    product,
    routine,
    spread_copy,
    square_size,
    stack_for,
    system_shape,
    untracked,
)


def _triangular_right_gradient(gradient: Tensor, a: Tensor, upper: bool, unit_diagonal: bool) -> Tensor:
    return solve_triangular(adjoint(a), gradient, not upper, unit_diagonal=unit_diagonal)


def _triangle_gradient(gradient: Tensor, a: Tensor, x: Tensor, upper: bool, unit_diagonal: bool) -> Tensor:
    whole = ops.neg(product(_triangular_right_gradient(gradient, a, upper, unit_diagonal), adjoint(x)))
    return ops.triu(whole, int(unit_diagonal)) if upper else ops.tril(whole, -int(unit_diagonal))


@planned
def _substituting(
    a: Layout, b: Layout, upper: bool, is_unit: bool
) -> tuple[Layout, Callable[[Array, Array], object]]:
    """The solution's layout, and `launch(a, x)`, which finds it in place of the right side."""
    size, batch, columns = square_size(a), system_shape[a, b], b.shape[-1]
    layout, count = result_layout((*batch, size, columns), a.dtype), math.prod(batch)
    if not layout.size:
        return layout, lambda matrices, x: None
    if own := own_solvers(a, needs_panel=False):
        sizes = size, columns, size * size if a.ndim > 2 else 0, upper, is_unit
        items, cost = count * -(-columns // STRIP), size * size * min(columns, 16)
        return layout, partial(own.substitute[a.dtype, a.dtype], items, cost, *sizes)
    trsm = routine("trsm", a.dtype)

    def launch(matrices: Array, x: Array) -> None:
        for place, sides in enumerate(x.reshape(count, size, columns)):
            matrix = matrices.reshape(-1, size, size)[place if a.ndim > 2 else 0]
            trsm(1, matrix.T, sides.T, 1, upper, 0, is_unit, True)  # to BLAS, rows are columns

    return layout, launch


def solve_triangular(a: T, b: T, upper: bool, left: bool = True, unit_diagonal: bool = False) -> T:
    """The x of `a @ x = b`, or of `x @ a = b`, reading one triangle of `a`. If singular, x is not finite."""
    if not left:
        return adjoint(solve_triangular(adjoint(a), adjoint(b), not upper, True, unit_diagonal))
    layout, launch = _substituting[layout_of(a), layout_of(b), bool(upper), bool(unit_diagonal)]
    launch(stack_for(a._array, layout.shape[:-2], 2), out := spread_copy(b._array, layout))
    x = result_like(a, out, layout)
    if a._node is None and b._node is None:
        return x
    return record(
        x,
        "solve_triangular",
        (a, _triangle_gradient, a, x, upper, unit_diagonal),
        (b, _triangular_right_gradient, a, upper, unit_diagonal),
    )


def holds_vectors(a: Tensor, b: Tensor) -> bool:
    """Whether the right side of `a @ x = b` is one vector, or one for each matrix, rather than matrices."""
    return array_of(b).ndim == 1 or shape_of(b) == array_of(a).shape[:-1]


def _solution_gradients(
    gradient: Tensor, a: Tensor, x: Tensor, factors: Tensor, pivots: Tensor, left: bool
) -> tuple[Tensor | None, Tensor]:
    if is_grad_enabled():  # the saved factors have no history
        factors, pivots, _ = ops.lu_factor_ex(a)
    of_sides = ops.lu_solve(factors, pivots, gradient, of_adjoint=left)
    if a._node is None:
        return None, of_sides
    first, second = (ops.neg(of_sides), x) if left else (x, ops.neg(of_sides))
    return product(first, adjoint(second)), of_sides


def _solved(a: T, b: T, left: bool, factorise: Callable[[T], Sequence[T]]) -> list[T]:
    """The solution, and then the status if `factorise` gives one."""
    square_size(a)
    is_vector = left and holds_vectors(a, b)
    sides = as_column(b) if is_vector else b if left else adjoint(b)
    system_shape[layout_of(a), layout_of(sides)]
    factors, pivots, *status = factorise(untracked(a))
    x = ops.lu_solve(factors, pivots, untracked(sides), of_adjoint=not left)
    record_jointly(x, "solve", (a, sides), _solution_gradients, a, x, factors, pivots, left)
    return [ops.squeeze(x, -1) if is_vector else x if left else adjoint(x), *status]


def solve(a: T, b: T, left: bool = True) -> T:
    """The x of `a @ x = b`, or of `x @ a = b`. A singular matrix is refused."""
    return _solved(a, b, left, ops.lu_factor)[0]


def solve_ex(a: T, b: T, left: bool = True) -> tuple[T, T]:
    """`solve`, with the status of `lu_factor_ex` instead of a refusal."""
    x, status = _solved(a, b, left, ops.lu_factor_ex)
    return x, status


def _inverse_gradient(gradient: Tensor, inverse: Tensor) -> Tensor:
    return ops.neg(product(adjoint(inverse), gradient, adjoint(inverse)))


def _inverted(a: T, factors: T, pivots: T) -> T:
    x = ops.lu_solve(factors, pivots, identity(a, square_size(a)))
    return record(x, "inv", (a, _inverse_gradient, x))


def inv(a: T) -> T:
    """The inverse. A singular matrix is refused."""
    square_size(a)
    return _inverted(a, *ops.lu_factor(untracked(a)))


def inv_ex(a: T) -> tuple[T, T]:
    """`inv`, with the status of `lu_factor_ex` instead of a refusal."""
    factors, pivots, status = ops.lu_factor_ex(untracked(a))
    return _inverted(a, factors, pivots), status


def _scaled_inverse(scale: Tensor, a: Tensor) -> Tensor:
    return ops.mul(as_row(as_column(scale)), adjoint(inv_ex(a)[0]))


def _det_gradient(gradient: Tensor, a: Tensor, determinant: Tensor) -> Tensor:
    if array_of(determinant).all():
        return _scaled_inverse(ops.mul(gradient, ops.conj(determinant)), a)
    # A singular matrix has no inverse, but its cofactors follow from its singular values.
    u, values, vh = ops.svd(a)
    others = ops.prod(ops.where(on_diagonal(square_size(a)), 1, as_row(values)), -1)
    scale = ops.mul(gradient, ops.conj(det(product(u, vh))))
    return product(ops.mul(u, as_row(ops.mul(as_column(scale), others))), vh)


def _signed_pivots(a: Tensor) -> Array:
    """For each matrix, numbers whose product is its determinant."""
    size = square_size(a)
    factors, pivots, _ = ops.lu_factor_ex(untracked(a))
    diagonal = factors._array.diagonal(0, -2, -1)
    return np.where(pivots._array == np.arange(1, size + 1, dtype=np.int32), diagonal, -diagonal)


def _product_of(values: Array) -> Array:
    return np.asarray(np.multiply.reduce(values, -1) + 0, order="C")  # a zero has no sign


def det(a: T) -> T:
    """The determinant."""
    result = result_like(a, quiet().run(_product_of, _signed_pivots(a)))
    return record(result, "det", (a, _det_gradient, a, result))


def _sign_gradient(gradient: Tensor, a: Tensor, sign: Tensor) -> Tensor:
    if not dtypes.is_complex(dtype_of(a)):
        return ops.zeros_like(a)
    return _scaled_inverse(ops.mul(ops.imag(ops.mul(gradient, ops.conj(sign))), 1j), a)


def slogdet(a: T) -> tuple[T, T]:
    """The determinant's sign, and the logarithm of its magnitude."""
    values, run = _signed_pivots(a), quiet().run
    sign = result_like(a, run(_product_of, run(np.sign, values)))
    logarithm = result_like(a, run(lambda: np.asarray(np.add.reduce(np.log(abs(values)), -1), order="C")))
    return (
        record(sign, "slogdet", (a, _sign_gradient, a, sign)),
        record(logarithm, "slogdet", (a, _scaled_inverse, a)),
    )


def logdet(a: T) -> T:
    """The logarithm of the determinant; NaN where a real one is negative."""
    sign, logarithm = slogdet(a)
    if dtypes.is_complex(dtype_of(a)):
        return ops.add(ops.log(sign), logarithm)
    return ops.masked_fill(logarithm, ops.lt(sign, 0), math.nan)


def _as_square(a: T, split: int) -> T:
    shape = shape_of(a)
    size = math.prod(shape[:split])
    if size != math.prod(shape[split:]):
        raise ShapeError(
            "shape {shape} is not square when cut after {count} dimensions", shape=shape, count=split
        )
    return ops.reshape(a, (size, size))


def tensorinv(a: T, split: int = 2) -> T:
    """The inverse of `a` under `tensordot` over `split` dimensions."""
    if not 0 < as_int(split) <= array_of(a).ndim:
        raise ArgumentError(
            "cannot cut shape {shape} after {count} dimensions", shape=shape_of(a), count=split
        )
    return ops.reshape(inv(_as_square(a, split)), shape_of(a)[split:] + shape_of(a)[:split])


def tensorsolve(a: T, b: T, dims: Sequence[int] | None = None) -> T:
    """The x of `tensordot(a, x, rank of x) = b`, once `dims` of `a` have been moved to the end."""
    moved = () if dims is None else wrap_dims(dims, array_of(a).ndim)
    a, split = ops.movedim(a, moved, range(-len(moved), 0)), array_of(b).ndim
    return ops.reshape(solve(_as_square(a, split), ops.flatten(b)), shape_of(a)[split:])
