"""Sums, extrema and other statistics: a number for a whole tensor, or size 1 along a dimension."""

from collections.abc import Callable
from typing import Any

from ...core import dtypes, ops
from ...core.dtypes import DType
from ...core.tensor import count_of
from ...core.torch7 import ops as torch7
from ._base import Tensor, axis, check_not_blank, check_rank, paired
from ._forms import family_member, forms
from ._kinds import Real
from ._selection import from_one
from ._types import FLOATING

_BYTE = frozenset({dtypes.uint8})


def _widened(x: Tensor, dtype: DType) -> Tensor:
    """`x` in the type that Torch7 accumulates a whole tensor in."""
    return ops.cast(x, dtypes.float64 if dtype in FLOATING else dtypes.int64)


@forms("x", "[res] x dim")
def sum(x: Tensor, dtype: DType, dim: int | None = None) -> Any:
    """The sum of all the elements, or the sums along `dim`."""
    return torch7.wide_total(x) if dim is None else ops.sum(x, axis(x, dim), True, dtype)


@forms("x", "[res] x dim")
def prod(x: Tensor, dtype: DType, dim: int | None = None) -> Any:
    """The product of all the elements, or the products along `dim`."""
    return ops.item(ops.prod(_widened(x, dtype))) if dim is None else ops.prod(x, axis(x, dim), True, dtype)


@forms("x", "[res] x dim", types=FLOATING)
def mean(x: Tensor, dim: int | None = None) -> Any:
    """The mean of all the elements, or the means along `dim`."""
    check_not_blank(x)
    return torch7.wide_total(x) / count_of(x) if dim is None else ops.mean(x, axis(x, dim), True)


def _spread(name: str, op: Callable[..., Tensor], what: str) -> Callable[..., Any]:
    def body(x: Tensor, dtype: DType, dim: int | None = None, biased: bool = False) -> Any:
        check_not_blank(x)
        if dim is None:
            return ops.item(op(_widened(x, dtype), None, int(not biased)))
        return op(x, axis(x, dim), int(not biased), True)

    doc = f"The {what} of all the elements, or along `dim`. It divides by n - 1, or by n if `biased`."
    return forms("x [biased]", "[res] x dim [biased]", types=FLOATING)(family_member(body, name, doc))


def _extreme(name: str, overall: Callable[..., Tensor], along: Callable[..., Any]) -> Callable[..., Any]:
    def body(x: Tensor, dim: int | None = None) -> Any:
        check_not_blank(x)
        if dim is None:
            return ops.item(overall(x))
        values, indices = along(x, axis(x, dim), True)
        return values, from_one(indices)

    doc = f"The {name}imum of all the elements; or along `dim`, the {name}ima and their indices. NaN wins."
    return forms("x", "[res] [indices] x dim")(family_member(body, name, doc))


var = _spread("var", ops.var, "variance")
std = _spread("std", ops.std, "standard deviation")
max = _extreme("max", ops.amax, ops.max_along)
min = _extreme("min", ops.amin, ops.min_along)


@forms("[res] x [dim]")
def cumsum(x: Tensor, dtype: DType, dim: int = 1) -> Tensor:
    """Running sums along `dim`, by default the first."""
    return ops.cumsum(x, axis(x, dim), dtype)


@forms("[res] x [dim]")
def cumprod(x: Tensor, dtype: DType, dim: int = 1) -> Tensor:
    """Running products along `dim`, by default the first."""
    return ops.cumprod(x, axis(x, dim), dtype)


@forms("x [p]", "[res] x p dim", types=FLOATING)
def norm(x: Tensor, dtype: DType, p: Real = 2, dim: int | None = None) -> Any:
    """The p-norm of all the elements, or the norms along `dim`. The 0-norm counts nonzeros."""
    if dim is None:
        return ops.item(ops.norm(_widened(x, dtype), p)) if count_of(x) else 0.0
    return ops.cast(ops.norm(_widened(x, dtype), p, axis(x, dim), True), dtype)


@forms(types=FLOATING)
def dist(x: Tensor, y: Tensor, p: Real = 2) -> float:
    """The p-norm of `x - y`."""
    difference = ops.sub(x, paired(x, y))
    return ops.item(ops.norm(difference, p)) if count_of(x) else 0.0


@forms()
def trace(x: Tensor) -> Any:
    """The sum of a matrix's diagonal."""
    check_rank(x, 2)
    return torch7.wide_total(ops.diagonal(x))


@forms()
def equal(x: Tensor, y: Tensor) -> bool:
    """Whether two tensors have the same sizes and equal elements."""
    return ops.equal(x, y)


@forms(types=_BYTE)
def all(x: Tensor) -> bool:
    """Whether no element of a ByteTensor is zero."""
    check_not_blank(x)
    return ops.item(ops.all(x))


@forms(types=_BYTE)
def any(x: Tensor) -> bool:
    """Whether some element of a ByteTensor is not zero."""
    check_not_blank(x)
    return ops.item(ops.any(x))


@forms("[res] x p dim limit", types=FLOATING)
def renorm(x: Tensor, p: Real, dim: int, limit: Real) -> Tensor:
    """Each slice along `dim` whose p-norm exceeds `limit`, scaled down to it."""
    return ops.renorm(x, p, axis(x, dim), limit)
