"""Moving, stacking and scattering elements, and products that sum over any dimensions."""

import itertools

import numpy as np
import scipy.linalg
from op_case import Case, indices
from tensorglot.core import dtypes, ops

SHAPE = (3, 4, 2)
MASK = np.array([[True, False, True, True], [False, False, True, False]])
POSITIONS = np.array([[5, -1], [0, 9]])
NUMBERS = ("float32", "float64", "int64")
REDUCTIONS = {"sum": np.sum, "prod": np.prod, "mean": np.mean, "amax": np.max, "amin": np.min}
EQUATIONS = {
    "ij,jk->ik": ((2, 3), (3, 4)),
    "ba,cb": ((2, 3), (4, 2)),
    "iji->j": ((3, 2, 3),),
    "...ij,...j->...i": ((2, 1, 3, 4), (5, 4)),
    "ij,kl,jk->li": ((2, 3), (4, 2), (3, 4)),
    "ij,ij->": ((1, 3), (2, 3)),
    "i,,j->ji": ((2,), (), (3,)),
}


def written(x, where, values):
    x[where] = values
    return x


def reduced_by_loops(x, index, source, reduction, include_self):
    for row, column in np.ndindex(x.shape):
        landing = source[row, : index.shape[1]][index[row] == column].tolist()
        if landing:
            x[row, column] = REDUCTIONS[reduction](landing + [x[row, column]] * include_self)
    return x


def scatter_case(reduction, include_self):
    return Case(
        f"scatter_reduce-{reduction}-{include_self}",
        lambda x, index, source: ops.scatter_reduce(x, 1, index, source, reduction, include_self),
        lambda x, index, source: reduced_by_loops(x, index, source, reduction, include_self),
        ((3, 4), indices((3, 5), 4), (3, 6)),
    )


def on_lists(op, reference, shapes):
    return Case(op.__name__, lambda *tensors: op(tensors), lambda *arrays: reference(arrays), shapes)


def alike(op, reference, shapes, *arguments):
    """A case for an op that NumPy has with the same arguments."""
    return Case(
        op.__name__, lambda *xs: op(*xs, *arguments), lambda *xs: reference(*xs, *arguments), shapes, NUMBERS
    )


CASES = [
    alike(ops.take, np.take, (SHAPE, POSITIONS)),
    alike(ops.take_along_dim, np.take_along_axis, (SHAPE, indices((1, 5, 2), 4)), 1),
    alike(ops.repeat_interleave, np.repeat, (SHAPE, np.array([2, 0, 1, 3])), 1),
    alike(ops.tile, np.tile, (SHAPE,), (2, 3)),
    alike(ops.roll, np.roll, (SHAPE,), (1, -6), (0, 1)),
    alike(ops.rot90, np.rot90, (SHAPE,), 3, (2, 1)),
    alike(ops.fliplr, np.fliplr, (SHAPE,)),
    alike(ops.flipud, np.flipud, (SHAPE,)),
    alike(ops.tensor_split, np.array_split, (SHAPE,), 3, 1),
    alike(ops.hsplit, np.hsplit, (SHAPE,), 2),
    alike(ops.vsplit, np.vsplit, (SHAPE,), [1, 5]),
    alike(ops.dsplit, np.dsplit, (SHAPE,), 2),
    alike(ops.tensordot, np.tensordot, (SHAPE, (2, 5, 3)), ([0, 2], [2, 0])),
    alike(ops.inner, np.inner, (SHAPE, (5, 2))),
    alike(ops.vdot, np.vdot, ((4,), (4,))),
    alike(ops.kron, np.kron, (SHAPE, (2, 3))),
    Case("vecdot", ops.vecdot, np.vecdot, (SHAPE, (4, 2)), ("float64", "complex128")),
    *[
        Case(
            f"einsum-{text}",
            lambda *xs, text=text: ops.einsum(text, xs),
            lambda *xs, text=text: np.einsum(text, *xs),
            shapes,
            NUMBERS,
        )
        for text, shapes in EQUATIONS.items()
    ],
    on_lists(ops.hstack, np.hstack, ((2,), (), (3,))),
    on_lists(ops.vstack, np.vstack, ((3,), (2, 3))),
    on_lists(ops.dstack, np.dstack, ((2, 3), (2, 3, 2))),
    on_lists(ops.column_stack, np.column_stack, ((3,), (3, 2))),
    on_lists(ops.block_diag, lambda arrays: scipy.linalg.block_diag(*arrays), ((2, 3), (2,), ())),
    on_lists(ops.meshgrid, lambda arrays: np.meshgrid(*arrays, indexing="ij"), ((2,), (3,), (4,))),
    on_lists(ops.cartesian_prod, lambda arrays: np.array([*itertools.product(*arrays)]), ((2,), (3,))),
    Case(
        "combinations",
        lambda x: ops.combinations(x, 3),
        lambda x: np.array([*itertools.combinations(x, 3)]),
        ((5,),),
    ),
    Case(
        "put",
        ops.put,
        lambda x, index, source: written(x.ravel(), index, source).reshape(SHAPE),
        (SHAPE, POSITIONS, (2, 2)),
    ),
    Case(
        "masked_scatter",
        ops.masked_scatter,
        lambda x, mask, source: written(x, mask, source.ravel()[:4]),
        ((2, 4), MASK, (2, 3)),
    ),
    Case(
        "unravel_index",
        lambda x: ops.unravel_index(x, SHAPE),
        lambda x: np.unravel_index(x, SHAPE),
        (indices(5, 24),),
        gradients=0,
    ),
    Case(
        "triangle_indices",
        lambda x: ops.triangle_indices(type(x), 3, 4, 1, False, dtypes.int64),
        lambda x: np.stack(np.triu_indices(3, 1, 4)),
        ((),),
        gradients=0,
    ),
    *[scatter_case(reduction, include_self) for reduction in REDUCTIONS for include_self in (False, True)],
    Case(
        "index_reduce-with-zeros",
        lambda x, index, source: ops.index_reduce(x, 0, index, source, "prod"),
        lambda x, index, source: x * [source[0] * source[2], 1, source[1] * source[3]],
        ((3,), np.array([0, 2, 0, 2]), np.array([0.0, 0, 3, 0])),
        gradients=1,
    ),
    Case(
        "with_view_replaced",
        lambda x, source: ops.with_view_replaced(x, source, lambda copy: ops.select(copy, 1, 2)),
        lambda x, source: written(x, np.s_[:, 2], source),
        (SHAPE, (3, 2)),
    ),
]
