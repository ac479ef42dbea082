"""Linear algebra. Where a factorisation is not unique, a case takes a function of it that is."""

import numpy as np
import scipy.linalg
import scipy.spatial
from op_case import Case
from tensorglot.core import ops

TALL, WIDE, SQUARE = (2, 5, 3), (2, 3, 5), (2, 4, 4)


def well_conditioned(rng):
    return rng.standard_normal(SQUARE) + 3 * np.eye(4)[::-1]


def dominant(rng):
    return rng.standard_normal(SQUARE) / 2 + 3 * np.eye(4)


def adjoint(a):
    return a.conj().swapaxes(-1, -2)


def gram(a):
    return ops.matmul(a, ops.adjoint(a))


def magnitudes(results):
    return [ops.abs(each) for each in results]


def each_matrix(function, *stacks):
    results = [function(*matrices) for matrices in zip(*stacks)]
    return [np.stack(each) for each in zip(*results)] if isinstance(results[0], tuple) else np.stack(results)


def real_and_complex(name, op, reference, inputs, gradients=2):
    """A case, and the same one on complex inputs that are made of two real ones each."""

    def complex_op(*parts):
        return op(*map(ops.complex_from_parts, parts[0::2], parts[1::2]))

    def complex_reference(*parts):
        return reference(*[real + 1j * imaginary for real, imaginary in zip(parts[0::2], parts[1::2])])

    doubled = tuple(each for each in inputs for _ in range(2))
    return [
        Case(name, op, reference, inputs, gradients=gradients),
        Case(f"{name}-complex", complex_op, complex_reference, doubled, ("float64",), gradients),
    ]


def from_svd(a):
    u, values, vh = ops.svd(a, full=False)
    return [values, ops.abs(u), ops.abs(vh), ops.matmul(u, vh)]


def from_numpy_svd(a):
    u, values, vh = np.linalg.svd(a, full_matrices=False)
    return [values, abs(u), abs(vh), u @ vh]


def by_reflections(a, b):
    packed, scales = ops.geqrf(a)
    return [ops.householder_product(packed, scales), ops.ormqr(packed, scales, b, by_adjoint=True)]


def reflections(packed, scales):
    q = np.eye(len(packed), dtype=packed.dtype)
    for vector, scale in zip((np.tril(packed, -1) + np.eye(*packed.shape)).T, scales):
        q = q - scale * np.outer(q @ vector, vector.conj())
    return q[:, : packed.shape[1]]


def solved_from_factors(a, b):
    factors = ops.lu_factor(a)
    return [
        ops.lu_solve(*factors, b),
        ops.lu_solve(*factors, b, of_adjoint=True),
        ops.lu_solve(*factors, b, left=False),
    ]


def with_pivots_undone(a):
    factor, order, rank = ops.pivoted_cholesky(gram(a))
    rows = ops.index_select(factor, 0, ops.argsort(order))
    return [gram(rows), rank]


SHAPES = {"tall": TALL, "wide": WIDE, "square": SQUARE}
ORDERS = ("fro", "nuc", 1, -1, 2, -2, np.inf, -np.inf)
SINGULAR = np.array([[[1.0, 2, 3], [2, 4, 6], [1, 0, 1]], [[2, 0, 1], [0, 1, 0], [1, 1, 3]]])

FAMILIES = [
    real_and_complex("solve", ops.solve, np.linalg.solve, (well_conditioned, (4, 2))),
    real_and_complex(
        "solve-vectors",
        ops.solve,
        lambda a, b: each_matrix(np.linalg.solve, a, b),
        (well_conditioned, (2, 4)),
    ),
    real_and_complex(
        "solve-right",
        lambda a, b: ops.solve(a, b, left=False),
        lambda a, b: b @ np.linalg.inv(a),
        (well_conditioned, (3, 4)),
    ),
    real_and_complex(
        "solve_triangular",
        lambda a, b: ops.solve_triangular(a, b, upper=True),
        lambda a, b: np.linalg.solve(np.triu(a), b),
        (dominant, (4, 2)),
    ),
    real_and_complex(
        "solve_triangular-unit-right",
        lambda a, b: ops.solve_triangular(a, b, upper=False, left=False, unit_diagonal=True),
        lambda a, b: b @ np.linalg.inv(np.tril(a, -1) + np.eye(4)),
        (dominant, (2, 4)),
    ),
    real_and_complex("inv", ops.inv, np.linalg.inv, (well_conditioned,)),
    real_and_complex("det", ops.det, np.linalg.det, (SQUARE,)),
    real_and_complex("slogdet", ops.slogdet, np.linalg.slogdet, (SQUARE,)),
    real_and_complex(
        "lu_solve",
        solved_from_factors,
        lambda a, b: [np.linalg.solve(a, b), np.linalg.solve(adjoint(a), b), b @ np.linalg.inv(a)],
        (well_conditioned, (4, 4)),
    ),
    real_and_complex(
        "cholesky", lambda a: ops.cholesky(gram(a)), lambda a: np.linalg.cholesky(a @ adjoint(a)), (WIDE,)
    ),
    real_and_complex(
        "cholesky-upper",
        lambda a: ops.cholesky(gram(a), upper=True),
        lambda a: np.linalg.cholesky(a @ adjoint(a), upper=True),
        (WIDE,),
    ),
    real_and_complex(
        "cholesky_solve",
        lambda a, b: ops.cholesky_solve(b, ops.tril(a)),
        lambda a, b: np.linalg.solve(np.tril(a) @ adjoint(np.tril(a)), b),
        (dominant, (4, 2)),
    ),
    real_and_complex(
        "cholesky_inverse",
        lambda a: ops.cholesky_inverse(ops.triu(a), upper=True),
        lambda a: np.linalg.inv(adjoint(np.triu(a)) @ np.triu(a)),
        (dominant,),
    ),
    real_and_complex(
        "eigh",
        lambda a: magnitudes(ops.eigh(gram(a))),
        lambda a: [abs(each) for each in np.linalg.eigh(a @ adjoint(a))],
        (WIDE,),
    ),
    real_and_complex(
        "eig",
        lambda a: magnitudes(ops.eig(a)),
        lambda a: [abs(each) for each in np.linalg.eig(a)],
        (SQUARE,),
    ),
    real_and_complex(
        "householder_product",
        ops.householder_product,
        lambda a, scales: each_matrix(reflections, a, scales),
        (TALL, (2, 3)),
    ),
    real_and_complex(
        "geqrf",
        by_reflections,
        lambda a, b: [np.linalg.qr(a).Q, adjoint(np.linalg.qr(a, "complete").Q) @ b],
        (TALL, (2, 5, 2)),
        0,
    ),
    real_and_complex("matrix_exp", ops.matrix_exp, scipy.linalg.expm, (SQUARE,)),
    *[
        family
        for name, shape in SHAPES.items()
        for family in (
            real_and_complex(f"lu-{name}", ops.lu, lambda a: each_matrix(scipy.linalg.lu, a), (shape,)),
            real_and_complex(f"qr-{name}", ops.qr, np.linalg.qr, (shape,)),
            real_and_complex(f"svd-{name}", from_svd, from_numpy_svd, (shape,)),
            real_and_complex(f"pinv-{name}", ops.pinv, np.linalg.pinv, (shape,)),
            real_and_complex(
                f"gels-{name}",
                lambda a, b: ops.gels(a, b)[0],
                lambda a, b: np.linalg.pinv(a) @ b,
                (shape, (shape[1], 2)),
            ),
        )
    ],
]

CASES = [
    *[case for family in FAMILIES for case in family],
    Case("det-singular", ops.det, np.linalg.det, (SINGULAR,), gradients=1),
    Case("logdet", ops.logdet, lambda a: np.log(np.linalg.det(a)), (dominant,)),
    Case("inv_ex", ops.inv_ex, lambda a: [np.linalg.inv(a), np.zeros(2)], (well_conditioned,)),
    Case("pivoted_cholesky", with_pivots_undone, lambda a: [a @ a.T, 2], ((4, 2),), ("float64",), 0),
    Case("svdvals", ops.svdvals, np.linalg.svdvals, (TALL,)),
    Case(
        "eigvalsh-upper",
        lambda a: ops.eigvalsh(a, upper=True),
        lambda a: np.linalg.eigvalsh(a, "U"),
        (SQUARE,),
        gradients=0,
    ),
    Case(
        "lstsq",
        lambda a, b: ops.lstsq(a, b, driver="gelsd"),
        np.linalg.lstsq,
        ((5, 3), (5, 2)),
        gradients=0,
    ),
    Case(
        "lstsq-solution",
        lambda a, b: ops.lstsq(a, b)[0],
        lambda a, b: np.linalg.pinv(a) @ b,
        (TALL, (2, 5, 2)),
    ),
    Case("matrix_rank", ops.matrix_rank, np.linalg.matrix_rank, (SINGULAR,), gradients=0),
    Case("tensorinv", ops.tensorinv, np.linalg.tensorinv, ((2, 3, 6),)),
    Case("tensorsolve", ops.tensorsolve, np.linalg.tensorsolve, ((2, 3, 6), (2, 3))),
    *[
        Case(
            f"matrix_power-{n}",
            lambda a, n=n: ops.matrix_power(a, n),
            lambda a, n=n: np.linalg.matrix_power(a, n),
            (dominant,),
        )
        for n in (-2, 0, 1, 5)
    ],
    *[
        Case(
            f"matrix_norm-{p}",
            lambda a, p=p: ops.matrix_norm(a, p, (2, 0)),
            lambda a, p=p: np.linalg.norm(a, p, (2, 0)),
            (TALL,),
        )
        for p in ORDERS
    ],
    *[
        Case(f"cond-{p}", lambda a, p=p: ops.cond(a, p), lambda a, p=p: np.linalg.cond(a, p), (dominant,))
        for p in (None, 1, -2)
    ],
    Case("trace", ops.trace, np.trace, ((3, 4),), ("float64", "int32")),
    Case("cross", ops.cross, np.cross, ((4, 3), (1, 3)), ("float32", "int64")),
    Case(
        "multi_dot",
        lambda *chain: ops.multi_dot(chain),
        lambda *chain: np.linalg.multi_dot(chain),
        ((3,), (3, 6), (6, 2), (2, 5)),
    ),
    Case("vander", ops.vander, lambda x: np.vander(x, increasing=True), ((4,),), ("float64", "int64")),
    Case(
        "renorm",
        lambda x: ops.renorm(x, 2, 0, 2),
        lambda x: x * np.minimum(1, 2 / (np.linalg.norm(x, axis=1, keepdims=True) + 1e-7)),
        ((6, 5),),
    ),
    Case(
        "dist",
        lambda a, b: ops.dist(a, b, 3),
        lambda a, b: np.linalg.norm((a - b).ravel(), 3),
        ((2, 3), (3,)),
    ),
    Case("cdist", ops.cdist, lambda a, b: np.linalg.norm(a[:, :, None] - b, axis=-1), (TALL, (4, 3))),
    Case("pdist", ops.pdist, scipy.spatial.distance.pdist, ((4, 3),)),
]
