"""Affine maps of samples that are given as a few numbered features each. They read only those rows."""

from typing import Generic

import numpy as np

from .. import dtypes, ops
from ..checks import check_indices
from ..errors import ShapeError
from ..tensor import T, Tensor, array_of, dtype_of, from_array, shape_of


class Features(Generic[T]):
    """A batch, as the indices and the values of its samples' features, and how many each sample has."""

    def __init__(self, indices: Tensor, values: T, counts: Tensor, size: int) -> None:
        from scipy.sparse import csr_array

        keys, lengths, entries = (array_of(each).ravel() for each in (indices, counts, values))
        if not len(keys) == len(entries) == lengths.sum() or lengths.min() < 0:
            raise ShapeError(
                "{keys} keys and {values} values do not make samples of {total} features in all",
                keys=len(keys),
                values=len(entries),
                total=int(lengths.sum()),
            )
        check_indices(keys, 0, size)
        used, columns = np.unique(keys, return_inverse=True)
        ends = np.cumsum([0, *lengths], dtype=dtypes.int64)
        self._matrix, self._dialect = (
            csr_array((entries, columns, ends), (len(lengths), len(used))),
            values._dialect,
        )
        self.used: T = from_array(self._dialect, used)
        """The features that occur."""

    def __len__(self) -> int:
        return len(self._matrix.indptr) - 1

    def affine(self, table: Tensor, bias: Tensor) -> T:
        """For each sample, the bias plus its values times their rows of a table."""
        rows = array_of(ops.index_select(table, 0, self.used))
        return ops.add(from_array(self._dialect, np.ascontiguousarray(self._matrix @ rows)), bias)

    def row_gradients(self, gradient: Tensor) -> T:
        """The gradients of the `used` rows of that table."""
        return from_array(self._dialect, np.ascontiguousarray(self._matrix.T @ array_of(gradient)))


def step_rows(table: Tensor, used: Tensor, terms: Tensor, scale: float, kept: float = 1) -> None:
    """Multiply distinct rows of a table by `kept`, and add `scale` times a row of `terms` to each."""
    rows = ops.index_select(table, 0, used)
    ops.assign(table, (used,), ops.add_scaled(rows if kept == 1 else ops.mul(rows, kept), terms, scale))


def numbered(rows: T) -> T:
    """Each element of a matrix as a pair: its column, counting from 1, and itself."""
    columns = np.arange(1, shape_of(rows)[1] + 1, dtype=dtype_of(rows))
    return ops.stack([ops.expand(from_array(rows._dialect, columns), shape_of(rows)), rows], 2)
