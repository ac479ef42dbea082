"""Singular values and eigenvalues, and what follows from them: rank, pseudo-inverse and least squares."""

from typing import Any

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record, tracked
from ...checks import as_real, check_choice
from ...errors import ShapeError
from ...kernels.pointwise import as_contiguous
from ...storage import check_fits
from ...tensor import T, Tensor, array_of, dtype_of, result_like, shape_of
from .lapack import (
    adjoint,
    as_column,
    as_row,
    finite,
    matrices,
    mirrored,
    on_diagonal,
    product,
    record_together,
    square_matrices,
    system_shape,
    tensors_like,
    with_numpy,
)
from .solving import holds_vectors, solve


def _over_gaps(x: Tensor, values: Tensor) -> Tensor:
    """`x[i, j] / (values[j] - values[i])`, and 0 on the diagonal."""
    is_diagonal = on_diagonal(shape_of(values)[-1])
    gaps = ops.where(is_diagonal, 1, ops.sub(as_row(values), as_column(values)))
    return ops.where(is_diagonal, 0, ops.div(x, gaps))


def _thin(u: Tensor, values: Tensor, vh: Tensor) -> tuple[Tensor, Tensor]:
    size = shape_of(values)[-1]
    return ops.narrow(u, -1, 0, size), ops.narrow(vh, -2, 0, size)


def _vectors_gradient(gradient: Tensor, u: Tensor, values: Tensor, vh: Tensor, with_phase: bool) -> Tensor:
    """The gradient through the left vectors. A pair of vectors shares one phase, so it counts once."""
    u, vh = _thin(u, values, vh)
    rows, size = shape_of(u)[-2:]
    gradient = ops.narrow(gradient, -1, 0, size)
    within = product(adjoint(u), gradient)
    inner = ops.mul(_over_gaps(ops.sub(within, adjoint(within)), ops.square(values)), as_row(values))
    if with_phase and dtypes.is_complex(dtype_of(u)):
        turns = ops.div(ops.imag(ops.diagonal(within, 0, -2, -1)), values)
        inner = ops.add(inner, ops.diag_embed(ops.mul(turns, 1j)))
    result = product(u, inner)
    if rows > size:
        result = ops.add(result, ops.div(ops.sub(gradient, product(u, within)), as_row(values)))
    return product(result, vh)


def _singular_values_gradient(gradient: Tensor, u: Tensor, values: Tensor, vh: Tensor) -> Tensor:
    u, vh = _thin(u, values, vh)
    return product(ops.mul(u, as_row(gradient)), vh)


_SVD_RULES = (
    lambda g, u, values, vh: _vectors_gradient(g, u, values, vh, True),
    _singular_values_gradient,
    lambda g, u, values, vh: adjoint(_vectors_gradient(adjoint(g), adjoint(vh), values, adjoint(u), False)),
)


def svd(a: T, full: bool = True) -> tuple[T, T, T]:
    """U, the singular values from the largest down, and the adjoint of V. With `full`, U and V are square."""
    array = finite(matrices(a))
    if full:
        check_fits((*array.shape[:-2], *[max(array.shape[-2:])] * 2), array.dtype)
    u, values, vh = record_together(
        tensors_like(a, with_numpy(np.linalg.svd, array, full)), "svd", a, _SVD_RULES
    )
    return u, values, vh


def svdvals(a: T) -> T:
    """The singular values, from the largest down."""
    array = finite(matrices(a))
    return (
        svd(a, full=False)[1]
        if tracked(a)
        else result_like(a, as_contiguous(with_numpy(np.linalg.svdvals, array)))
    )


def _hermitian_vectors_gradient(gradient: Tensor, values: Tensor, vectors: Tensor) -> Tensor:
    within = product(adjoint(vectors), gradient)
    skew = ops.mul(ops.sub(within, adjoint(within)), 0.5)
    return product(vectors, _over_gaps(skew, values), adjoint(vectors))


_EIGH_RULES = (
    lambda g, values, vectors: product(ops.mul(vectors, as_row(g)), adjoint(vectors)),
    _hermitian_vectors_gradient,
)


def eigh(a: T, upper: bool = False) -> tuple[T, T]:
    """Rising eigenvalues, and eigenvectors as columns, from one triangle of a Hermitian matrix."""
    results = with_numpy(np.linalg.eigh, square_matrices(a), "U" if upper else "L")
    values, vectors = record_together(tensors_like(a, results), "eigh", a, _EIGH_RULES)
    return values, vectors


def eigvalsh(a: T, upper: bool = False) -> T:
    """A Hermitian matrix's eigenvalues, in rising order."""
    array = square_matrices(a)
    if tracked(a):
        return eigh(a, upper)[0]
    return result_like(a, as_contiguous(with_numpy(np.linalg.eigvalsh, array, "U" if upper else "L")))


def _from_eigenbasis(inner: Tensor, vectors: Tensor) -> Tensor:
    return solve(adjoint(vectors), product(inner, adjoint(vectors)))


def _eigenvectors_gradient(gradient: Tensor, values: Tensor, vectors: Tensor) -> Tensor:
    # The vectors keep unit length, so the part of the gradient along each is dropped.
    along = ops.real(ops.sum(ops.mul(ops.conj(vectors), gradient), -2, keepdim=True))
    within = product(adjoint(vectors), ops.sub(gradient, ops.mul(vectors, along)))
    return _from_eigenbasis(_over_gaps(within, ops.conj(values)), vectors)


_EIG_RULES = (lambda g, values, vectors: _from_eigenbasis(ops.diag_embed(g), vectors), _eigenvectors_gradient)


def eig(a: T) -> tuple[T, T]:
    """The eigenvalues, and eigenvectors of unit length as columns. Both are complex."""
    array = finite(square_matrices(a))
    results = [
        as_contiguous(each, dtypes.complex_of(array.dtype)) for each in with_numpy(np.linalg.eig, array)
    ]
    values, vectors = record_together(tensors_like(a, results), "eig", a, _EIG_RULES)
    return values, vectors


def eigvals(a: T) -> T:
    """The eigenvalues, as complex numbers."""
    array = finite(square_matrices(a))
    if tracked(a):
        return eig(a)[0]
    return result_like(a, as_contiguous(with_numpy(np.linalg.eigvals, array), dtypes.complex_of(array.dtype)))


def _is_significant(values: T, a: Tensor, atol: T | float | None, rtol: T | float | None) -> Any:
    """Which singular values exceed both tolerances. By default, those that rounding cannot explain."""

    def as_tolerance(given: Any) -> Tensor:
        return (
            as_column(ops.detach(given))
            if isinstance(given, Tensor)
            else ops.full(Tensor, (), as_real(given), dtypes.float64)
        )

    absolute = as_tolerance(0 if atol is None else atol)
    rounding = float(np.finfo(dtype_of(values)).eps) * max(shape_of(a)[-2:])
    relative = ops.where(ops.gt(absolute, 0), 0, rounding) if rtol is None else as_tolerance(rtol)
    largest = ops.narrow(values, -1, 0, min(shape_of(values)[-1], 1))
    return ops.gt(values, ops.maximum(absolute, ops.mul(largest, relative)))


def matrix_rank(
    a: T, atol: T | float | None = None, rtol: T | float | None = None, hermitian: bool = False
) -> T:
    """How many singular values exceed `atol`, and `rtol` times the largest."""
    source = ops.detach(a)
    values = ops.sort(ops.abs(eigvalsh(source)), descending=True)[0] if hermitian else svdvals(source)
    return ops.sum(_is_significant(values, a, atol, rtol), -1)


def _pinv_gradient(gradient: Tensor, a: Tensor, inverse: Tensor) -> Tensor:
    if shape_of(a)[-2] > shape_of(a)[-1]:  # keeps every square product on the short side
        return adjoint(_pinv_gradient(adjoint(gradient), adjoint(a), adjoint(inverse)))
    pulled, back = product(adjoint(gradient), inverse), adjoint(inverse)
    onto_range = product(pulled, back)
    outside_range = ops.sub(onto_range, product(a, inverse, onto_range))
    outside_rows = product(back, inverse, ops.sub(adjoint(gradient), product(pulled, a)))
    return ops.sub(ops.add(outside_range, outside_rows), product(adjoint(pulled), back))


def pinv(a: T, atol: T | float | None = None, rtol: T | float | None = None, hermitian: bool = False) -> T:
    """The pseudo-inverse, treating as 0 the singular values that `matrix_rank` would not count."""
    source = ops.detach(a)
    if hermitian:
        square_matrices(source)
    u, values, vh = svd(mirrored(source, upper=False) if hermitian else source, full=False)
    inverted = ops.where(_is_significant(values, a, atol, rtol), ops.reciprocal(values), 0)
    result = product(ops.mul(adjoint(vh), as_row(inverted)), adjoint(u))
    return record(result, "pinv", (a, _pinv_gradient, a, result))


def lstsq(a: T, b: T, rcond: float | None = None, driver: str = "gelsy") -> tuple[T, T, T, T]:
    """The least-squares x of least norm for `a @ x = b`; its squared residuals, a's rank and singular values.

    Those of the last three that LAPACK's `driver` would not report are empty.
    """
    check_choice(driver, "driver", ("gels", "gelsy", "gelsd", "gelss"))
    is_vector = holds_vectors(a, b)
    if array_of(b).ndim > matrices(a).ndim:
        raise ShapeError(
            "a right side of shape {other} does not fit shape {shape}", other=shape_of(b), shape=shape_of(a)
        )
    sides = as_column(b) if is_vector else b
    rows, columns = shape_of(a)[-2:]
    a = ops.expand(a, (*system_shape(a, sides), rows, columns))
    rtol = 0 if driver == "gels" else rcond
    solution, values = product(pinv(a, rtol=rtol), sides), svdvals(ops.detach(a))
    rank = ops.sum(_is_significant(values, a, None, rtol), -1)
    residuals = ops.sum(ops.square(ops.abs(ops.sub(product(a, solution), sides))), -2)

    def reported(x: T, is_reported: bool) -> T:
        return x if is_reported else ops.empty(a._dialect, (0,), dtype_of(x))

    has_residuals = rows > columns and driver != "gelsy" and bool((array_of(rank) == columns).all())
    return (
        ops.squeeze(solution, -1) if is_vector else solution,
        reported(residuals, has_residuals),
        reported(rank, driver != "gels"),
        reported(values, driver in ("gelsd", "gelss")),
    )
