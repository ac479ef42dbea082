"""The ordinary values of sparse and quantized tensors."""

from typing import Any

import numpy as np

from ...storage import Array, Shape, allocate
from ..streams import damaged

SPARSE_PARTS = {
    "torch.sparse_coo": ("indices", "values"),
    "torch.sparse_csr": ("crow_indices", "col_indices", "values"),
    "torch.sparse_bsr": ("crow_indices", "col_indices", "values"),
    "torch.sparse_csc": ("ccol_indices", "row_indices", "values"),
    "torch.sparse_bsc": ("ccol_indices", "row_indices", "values"),
}
"""The tensors that make up a sparse one of each layout."""


def densified(layout: str, parts: list[Array], shape: Shape) -> Array:
    """A sparse tensor with its zeros filled in."""
    *indices, values = parts
    dense = allocate(shape, values.dtype, zeroed=True)
    try:
        if any(each.dtype.kind != "i" or (each.size and each.min() < 0) for each in indices):
            raise ValueError
        if layout == "torch.sparse_coo":
            _scatter(dense, indices[0], values)
        elif dense.size:
            _expand(dense, indices[0], indices[1], values, layout)
    except (ValueError, IndexError, TypeError, ZeroDivisionError):
        raise damaged("a sparse tensor's indices do not suit it") from None
    return dense


def _scatter(dense: Array, indices: Any, values: Array) -> None:
    if values.shape != (indices.shape[1], *dense.shape[len(indices) :]):
        raise ValueError
    np.add.at(dense[None], (np.zeros(len(values), int), *indices), values)


def _expand(dense: Array, starts: Array, others: Array, values: Array, layout: str) -> None:
    for batch in np.ndindex(dense.shape[: starts.ndim - 1]):
        matrix, entries, counts = dense[batch], values[batch], np.diff(starts[batch])
        if counts.size and (counts.max() > len(entries) or counts.sum() != len(entries)):
            raise ValueError
        places = [np.repeat(np.arange(len(counts)), counts), others[batch]]
        if layout.startswith("torch.sparse_b"):
            (rows, columns, *rest), (height, width) = matrix.shape, entries.shape[1:3]
            matrix = matrix.reshape(rows // height, height, columns // width, width, *rest).swapaxes(1, 2)
        _scatter(matrix, np.stack(places if layout.endswith("r") else places[::-1]), entries)


def dequantized(integers: Array, scale: Array, zero: Array, axis: int | None) -> Array:
    """Each integer less the zero point, times the scale. Along an axis, each slice has its own of both."""
    shape = [size if place == axis else 1 for place, size in enumerate(integers.shape)]
    try:
        with np.errstate(all="ignore"):
            scale, zero = (np.real(each).reshape(shape).astype(np.float64) for each in (scale, zero))
            return np.array((integers - zero) * scale.astype(np.float32), np.float32, order="C")
    except (ValueError, TypeError):
        raise damaged("a quantized tensor's scales do not suit it") from None
