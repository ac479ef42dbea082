"""Sums, means, spreads and extrema. With no `dim`, or an empty list, they cover every dimension."""

# pyright: reportInvalidTypeVarUse=false
from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Literal, overload

from ...core import dtypes, ops
from ...core.errors import ArgumentError
from ...core.tensor import dtype_of
from .forms import named, overloaded, reduced
from .types import Gathered, Ints, Out, ScalarType, Several, Tensor


def sum(
    input: Tensor,
    dim: Ints | None = None,
    keepdim: bool = False,
    *,
    dtype: ScalarType | None = None,
    out: Out = None,
) -> Tensor:
    """The sum. Integers and bools give int64."""
    return ops.sum(input, None if dim is None else reduced(dim), keepdim, dtype)


def sum_to_size(input: Tensor, *size: Gathered) -> Tensor:
    """The sum over the dimensions along which `size` would be broadcast to this shape."""
    return ops.sum_to_size(input, size)


def mean(
    input: Tensor,
    dim: Ints | None = None,
    keepdim: bool = False,
    *,
    dtype: ScalarType | None = None,
    out: Out = None,
) -> Tensor:
    """The mean."""
    return ops.mean(input, reduced(dim), keepdim, dtype)


def prod(
    input: Tensor,
    dim: int | None = None,
    keepdim: bool = False,
    *,
    dtype: ScalarType | None = None,
    out: Out = None,
) -> Tensor:
    """The product. Integers and bools give int64."""
    return ops.prod(input, dim, keepdim, dtype)


def _truth(x: Tensor, mask: Tensor) -> Tensor:
    """ATen answers for uint8 in uint8."""
    return ops.cast(mask, dtypes.uint8) if dtype_of(x) == dtypes.uint8 else mask


def all(input: Tensor, dim: Ints | None = None, keepdim: bool = False, *, out: Out = None) -> Tensor:
    """Whether every element is nonzero. An empty list of dimensions reduces none."""
    return _truth(input, ops.all(input, dim, keepdim))


def any(input: Tensor, dim: Ints | None = None, keepdim: bool = False, *, out: Out = None) -> Tensor:
    """Whether some element is nonzero. An empty list of dimensions reduces none."""
    return _truth(input, ops.any(input, dim, keepdim))


def count_nonzero(input: Tensor, dim: Ints | None = None) -> Tensor:
    """How many elements are not zero."""
    return ops.count_nonzero(input, reduced(dim))


def _spread(
    op: Callable[..., Any], x: Tensor, dim: Any, unbiased: Any, keepdim: bool, correction: Any
) -> Any:
    if type(dim) is bool and unbiased is None:  # ATen's overload `(input, unbiased)`
        dim, unbiased = None, dim
    if type(dim) is bool or (unbiased is not None and correction is not None):
        raise ArgumentError("give `unbiased` once, or `correction` instead")
    return op(x, reduced(dim), int(unbiased is not False) if correction is None else correction, keepdim)


_DIVISOR = "It divides by the count less `correction`, which is 1 unless `unbiased` is false."


def _one_spread(name: str, op: Callable[..., Any], doc: str):  # noqa: ANN202 (inferred, so that editors see the signature)
    def function(
        input: Tensor,
        dim: Ints | bool | None = None,
        unbiased: bool | None = None,
        keepdim: bool = False,
        *,
        correction: float | None = None,
        out: Out = None,
    ) -> Tensor:
        return _spread(op, input, dim, unbiased, keepdim, correction)

    return named(function, name, f"{doc} {_DIVISOR}")


def _spread_and_mean(name: str, op: Callable[..., Any], doc: str):  # noqa: ANN202
    def function(
        input: Tensor,
        dim: Ints | bool | None = None,
        unbiased: bool | None = None,
        keepdim: bool = False,
        *,
        correction: float | None = None,
        out: Out = None,
    ) -> Several[Tensor]:
        return _spread(op, input, dim, unbiased, keepdim, correction)

    return named(function, name, f"{doc} {_DIVISOR}")


var = _one_spread("var", ops.var, "The variance.")
std = _one_spread("std", ops.std, "The standard deviation.")
var_mean = _spread_and_mean("var_mean", ops.var_mean, "The variance and the mean.")
std_mean = _spread_and_mean("std_mean", ops.std_mean, "The standard deviation and the mean.")


def norm(
    input: Tensor,
    p: float | Literal["fro", "nuc"] | None = 2,
    dim: Ints | None = None,
    keepdim: bool = False,
    *,
    dtype: ScalarType | None = None,
    out: Out = None,
) -> Tensor:
    """The vector p-norm, or with "nuc", the sum of a matrix's singular values."""
    x = input if dtype is None else ops.cast(input, dtype)
    if p == "nuc":
        return ops.linalg_norm(x, "nuc", reduced(dim), keepdim)
    return ops.norm(x, 2 if p is None or p == "fro" else p, reduced(dim), keepdim)


def frobenius_norm(input: Tensor, dim: Ints, keepdim: bool = False, *, out: Out = None) -> Tensor:
    """The root of the sum of squares over one or two dimensions."""
    return ops.linalg_norm(input, None, reduced(dim), keepdim)


@overload
def nuclear_norm(input: Tensor, keepdim: bool = False, *, out: Out = None) -> Tensor:
    return ops.linalg_norm(input, "nuc", None, keepdim)


@overload
def nuclear_norm(input: Tensor, dim: Sequence[int], keepdim: bool = False, *, out: Out = None) -> Tensor:
    return ops.linalg_norm(input, "nuc", dim, keepdim)


@overloaded
def nuclear_norm(*arguments: Any, **options: Any) -> Any:
    """The sum of the singular values of a matrix, or of the matrices along two dimensions."""


def logsumexp(input: Tensor, dim: Ints, keepdim: bool = False, *, out: Out = None) -> Tensor:
    """`log(sum(exp(x)))`, without overflow."""
    return ops.logsumexp(input, reduced(dim), keepdim)


@overload
def max(input: Tensor, *, out: Out = None) -> Tensor:
    return ops.amax(input)


@overload
def max(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    return ops.maximum(input, other)


@overload
def max(input: Tensor, dim: int, keepdim: bool = False, *, out: Out = None) -> Several[Tensor]:
    return ops.max_along(input, dim, keepdim)


@overloaded
def max(*arguments: Any, **options: Any) -> Any:
    """The largest element; the larger of each pair; or the maxima along `dim` and their indices."""


@overload
def min(input: Tensor, *, out: Out = None) -> Tensor:
    return ops.amin(input)


@overload
def min(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    return ops.minimum(input, other)


@overload
def min(input: Tensor, dim: int, keepdim: bool = False, *, out: Out = None) -> Several[Tensor]:
    return ops.min_along(input, dim, keepdim)


@overloaded
def min(*arguments: Any, **options: Any) -> Any:
    """The smallest element; the smaller of each pair; or the minima along `dim` and their indices."""


def amax(input: Tensor, dim: Ints | None = None, keepdim: bool = False, *, out: Out = None) -> Tensor:
    """The maxima over any dimensions, without indices."""
    return ops.amax(input, reduced(dim), keepdim)


def amin(input: Tensor, dim: Ints | None = None, keepdim: bool = False, *, out: Out = None) -> Tensor:
    """The minima over any dimensions, without indices."""
    return ops.amin(input, reduced(dim), keepdim)


def aminmax(
    input: Tensor, *, dim: int | None = None, keepdim: bool = False, out: Out = None
) -> Several[Tensor]:
    """The minima and the maxima."""
    return ops.aminmax(input, dim, keepdim)


def argmax(input: Tensor, dim: int | None = None, keepdim: bool = False, *, out: Out = None) -> Tensor:
    """Where the first maximum is: along `dim`, or in the flattened tensor."""
    return ops.argmax(input, dim, keepdim)


def argmin(input: Tensor, dim: int | None = None, keepdim: bool = False, *, out: Out = None) -> Tensor:
    """Where the first minimum is: along `dim`, or in the flattened tensor."""
    return ops.argmin(input, dim, keepdim)


def cumsum(input: Tensor, dim: int, *, dtype: ScalarType | None = None, out: Out = None) -> Tensor:
    """Running sums."""
    return ops.cumsum(input, dim, dtype)


def cumprod(input: Tensor, dim: int, *, dtype: ScalarType | None = None, out: Out = None) -> Tensor:
    """Running products."""
    return ops.cumprod(input, dim, dtype)


def softmax(input: Tensor, dim: int, dtype: ScalarType | None = None, *, out: Out = None) -> Tensor:
    """`exp(x)` scaled to add up to 1 along `dim`."""
    return ops.softmax(input, dim, dtype)


def log_softmax(input: Tensor, dim: int, dtype: ScalarType | None = None, *, out: Out = None) -> Tensor:
    """The logarithm of `softmax`, without underflow."""
    return ops.log_softmax(input, dim, dtype)


def nansum(
    input: Tensor,
    dim: Ints | None = None,
    keepdim: bool = False,
    *,
    dtype: ScalarType | None = None,
    out: Out = None,
) -> Tensor:
    """The sum of the elements that are not NaN."""
    return ops.nansum(input, reduced(dim), keepdim, dtype)


def nanmean(
    input: Tensor,
    dim: Ints | None = None,
    keepdim: bool = False,
    *,
    dtype: ScalarType | None = None,
    out: Out = None,
) -> Tensor:
    """The mean of the elements that are not NaN."""
    return ops.nanmean(input, reduced(dim), keepdim, dtype)


def cummax(input: Tensor, dim: int, *, out: Out = None) -> Several[Tensor]:
    """The running maxima, and where each was last seen."""
    return ops.cummax(input, dim)


def cummin(input: Tensor, dim: int, *, out: Out = None) -> Several[Tensor]:
    """The running minima, and where each was last seen."""
    return ops.cummin(input, dim)


def cov(
    input: Tensor, *, correction: int = 1, fweights: Tensor | None = None, aweights: Tensor | None = None
) -> Tensor:
    """The covariance of the rows. Each column is an observation, weighted by frequency and by reliability."""
    return ops.cov(input, correction, fweights, aweights)


def corrcoef(input: Tensor) -> Tensor:
    """Pearson's correlation of the rows."""
    return ops.corrcoef(input)
