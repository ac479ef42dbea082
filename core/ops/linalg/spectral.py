"""Singular values and eigenvalues, and what follows from them: rank, pseudo-inverse and least squares."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record, tracked
from ...checks import as_real, check_choice
from ...errors import ShapeError
from ...planning import Layout, planned
from ...storage import Array
from ...tensor import T, Tensor, array_of, dtype_of, layout_of, shape_of
from .lapack import (
    Plan,
    adjoint,
    as_column,
    as_row,
    check_finite,
    for_each,
    matrices,
    mirrored,
    not_converged,
    on_diagonal,
    product,
    record_together,
    routine,
    square_matrices,
    system_shape,
    untracked,
    workspace,
)
from .solving import holds_vectors, solve


def _converged(results: Sequence[Any]) -> Sequence[Any]:
    """A routine's results, the last of which is its status."""
    if results[-1]:
        raise not_converged()
    return results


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


@planned
def _singular(a: Layout, with_vectors: bool, full: bool) -> Plan:
    (rows, columns), gesdd = matrices(a)[-2:], routine("gesdd", a.dtype)
    size = min(rows, columns)
    values = (size,), dtypes.real_of(a.dtype)
    # The query answers in the matrix's own precision, which may have rounded it down.
    room = (
        size and int(routine("gesdd_lwork", a.dtype)(rows, columns, with_vectors, full)[0].real * 1.001) + 1
    )
    if not with_vectors:
        return for_each(
            lambda x: _converged(gesdd(x, False, False, room))[1:],
            [a],
            values,
            with_numpy=lambda x: [np.linalg.svdvals(x)],
        )
    u, vh = ((rows, rows if full else size), a.dtype), ((columns if full else size, columns), a.dtype)
    return for_each(
        lambda x: _converged(gesdd(x, True, full, room)),
        [a],
        u,
        values,
        vh,
        with_numpy=lambda x: np.linalg.svd(x, full),
    )


def svd(a: T, full: bool = True) -> tuple[T, T, T]:
    """U, the singular values from the largest down, and the adjoint of V. With `full`, U and V are square."""
    plan = _singular[layout_of(a), True, bool(full)]
    check_finite(a)
    u, values, vh = record_together(plan(a), "svd", a, _SVD_RULES)
    return u, values, vh


def svdvals(a: T) -> T:
    """The singular values, from the largest down."""
    plan = _singular[layout_of(a), False, False]
    check_finite(a)
    return svd(a, full=False)[1] if tracked(a) else plan(a)[0]


def _hermitian_vectors_gradient(gradient: Tensor, values: Tensor, vectors: Tensor) -> Tensor:
    within = product(adjoint(vectors), gradient)
    skew = ops.mul(ops.sub(within, adjoint(within)), 0.5)
    return product(vectors, _over_gaps(skew, values), adjoint(vectors))


_EIGH_RULES = (
    lambda g, values, vectors: product(ops.mul(vectors, as_row(g)), adjoint(vectors)),
    _hermitian_vectors_gradient,
)


@planned
def _hermitian(a: Layout, with_vectors: bool, upper: bool) -> Plan:
    size, solver = square_matrices(a), routine("heevd" if a.dtype.kind == "c" else "syevd", a.dtype)
    room = workspace(size, size) + 2 * size * size * with_vectors
    results = [((size,), dtypes.real_of(a.dtype)), ((size, size), a.dtype)][: 1 + with_vectors]

    def whole(x: Array) -> Sequence[Array]:
        side = "U" if upper else "L"
        return np.linalg.eigh(x, side) if with_vectors else [np.linalg.eigvalsh(x, side)]

    return for_each(
        lambda x: _converged(solver(x, with_vectors, not upper, room)), [a], *results, with_numpy=whole
    )


def eigh(a: T, upper: bool = False) -> tuple[T, T]:
    """Rising eigenvalues, and eigenvectors as columns, from one triangle of a Hermitian matrix."""
    values, vectors = record_together(_hermitian[layout_of(a), True, bool(upper)](a), "eigh", a, _EIGH_RULES)
    return values, vectors


def eigvalsh(a: T, upper: bool = False) -> T:
    """A Hermitian matrix's eigenvalues, in rising order."""
    plan = _hermitian[layout_of(a), False, bool(upper)]
    return eigh(a, upper)[0] if tracked(a) else plan(a)[0]


def _from_eigenbasis(inner: Tensor, vectors: Tensor) -> Tensor:
    return solve(adjoint(vectors), product(inner, adjoint(vectors)))


def _eigenvectors_gradient(gradient: Tensor, values: Tensor, vectors: Tensor) -> Tensor:
    # The vectors keep unit length, so the part of the gradient along each is dropped.
    along = ops.real(ops.sum(ops.mul(ops.conj(vectors), gradient), -2, keepdim=True))
    within = product(adjoint(vectors), ops.sub(gradient, ops.mul(vectors, along)))
    return _from_eigenbasis(_over_gaps(within, ops.conj(values)), vectors)


_EIG_RULES = (lambda g, values, vectors: _from_eigenbasis(ops.diag_embed(g), vectors), _eigenvectors_gradient)


@planned
def _general(a: Layout, with_vectors: bool) -> Plan:
    size, geev, dtype = square_matrices(a), routine("geev", a.dtype), dtypes.complex_of(a.dtype)
    room = workspace(size, size)

    def solved(matrix: Array) -> tuple[Array, Array]:
        *parts, _, vectors, _ = _converged(geev(matrix, False, with_vectors, room))
        values = parts[0].astype(dtype)
        if len(parts) == 2:  # the vectors of a conjugate pair come as a real and an imaginary column
            values.imag, vectors = parts[1], vectors.astype(dtype)
            for first in (parts[1] > 0).nonzero()[0].tolist() if with_vectors else ():
                vectors.imag[:, first] = vectors.real[:, first + 1]
                vectors[:, first + 1] = vectors[:, first].conj()
        return values, vectors

    return for_each(
        solved,
        [a],
        *[((size,), dtype), ((size, size), dtype)][: 1 + with_vectors],
        with_numpy=np.linalg.eig if with_vectors else lambda x: [np.linalg.eigvals(x)],
    )


def eig(a: T) -> tuple[T, T]:
    """The eigenvalues, and eigenvectors of unit length as columns. Both are complex."""
    plan = _general[layout_of(a), True]
    check_finite(a)
    values, vectors = record_together(plan(a), "eig", a, _EIG_RULES)
    return values, vectors


def eigvals(a: T) -> T:
    """The eigenvalues, as complex numbers."""
    plan = _general[layout_of(a), False]
    check_finite(a)
    return eig(a)[0] if tracked(a) else plan(a)[0]


def _rounding(a: Tensor) -> float:
    return float(np.finfo(dtype_of(a)).eps) * max(shape_of(a)[-2:])


def _is_significant(values: T, a: Tensor, atol: T | float | None, rtol: T | float | None) -> Any:
    """Which singular values exceed both tolerances. By default, those that rounding cannot explain."""

    def as_tolerance(given: Any) -> Any:
        return as_column(ops.detach(given)) if isinstance(given, Tensor) else float(as_real(given))

    absolute = as_tolerance(0 if atol is None else atol)
    if rtol is not None:
        relative = as_tolerance(rtol)
    elif isinstance(absolute, float):
        relative = 0.0 if absolute > 0 else _rounding(a)
    else:
        relative = ops.where(ops.gt(absolute, 0), 0, _rounding(a))
    largest = ops.narrow(values, -1, 0, min(shape_of(values)[-1], 1))
    return ops.gt(values, ops.maximum(ops.mul(largest, relative), absolute))


def matrix_rank(
    a: T, atol: T | float | None = None, rtol: T | float | None = None, hermitian: bool = False
) -> T:
    """How many singular values exceed `atol`, and `rtol` times the largest."""
    source = untracked(a)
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
    source = untracked(a)
    if hermitian:
        square_matrices(layout_of(source))
    u, values, vh = svd(mirrored(source, upper=False) if hermitian else source, full=False)
    inverted = ops.where(_is_significant(values, a, atol, rtol), ops.reciprocal(values), 0)
    result = product(ops.mul(adjoint(vh), as_row(inverted)), adjoint(u))
    return record(result, "pinv", (a, _pinv_gradient, a, result))


@planned
def _fitting(a: Layout, b: Layout, rcond: float) -> Plan:
    (rows, columns), count, gelsy = a.shape[-2:], b.shape[-1], routine("gelsy", a.dtype)
    room = workspace(rows, columns, count)

    def fitted(matrix: Array, sides: Array) -> tuple[Array, int]:
        sides = sides if rows >= columns else np.pad(sides, ((0, columns - rows), (0, 0)))
        _, solution, _, rank, _ = gelsy(matrix, sides, np.zeros(columns, np.int32), rcond, room)
        return solution[:columns], rank

    return for_each(fitted, [a, b], ((columns, count), a.dtype), ((), dtypes.int64))


def lstsq(a: T, b: T, rcond: float | None = None, driver: str = "gelsy") -> tuple[T, T, T, T]:
    """The least-squares x of least norm for `a @ x = b`; its squared residuals, a's rank and singular values.

    Those of the last three that LAPACK's `driver` would not report are empty.
    """
    check_choice(driver, "driver", ("gels", "gelsy", "gelsd", "gelss"))
    is_vector = holds_vectors(a, b)
    if array_of(b).ndim > len(matrices(layout_of(a))):
        raise ShapeError(
            "a right side of shape {other} does not fit shape {shape}", other=shape_of(b), shape=shape_of(a)
        )
    sides, (rows, columns) = as_column(b) if is_vector else b, shape_of(a)[-2:]
    batch, real = system_shape[layout_of(a), layout_of(sides)], dtypes.real_of(dtype_of(a))
    residuals, values = ops.empty(a._dialect, (0,), real), ops.empty(a._dialect, (0,), real)
    if driver == "gelsy" and sides._array.size and not tracked(a, b):
        check_finite(a)
        plan = _fitting[layout_of(a), layout_of(sides), _rounding(a) if rcond is None else as_real(rcond)]
        solution, rank = plan(a, sides)
    else:
        a, rtol = ops.expand(a, (*batch, rows, columns)), 0 if driver == "gels" else rcond
        solution, found = product(pinv(a, rtol=rtol), sides), svdvals(untracked(a))
        rank = ops.sum(_is_significant(found, a, None, rtol), -1)
        if rows > columns and driver != "gelsy" and (array_of(rank) == columns).all():
            residuals = ops.sum(ops.square(ops.abs(ops.sub(product(a, solution), sides))), -2)
        rank = ops.empty(a._dialect, (0,), dtypes.int64) if driver == "gels" else rank
        values = found if driver in ("gelsd", "gelss") else values
    return ops.squeeze(solution, -1) if is_vector else solution, residuals, rank, values
