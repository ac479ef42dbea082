"""Sums, extrema and other statistics: a number for a whole tensor, or size 1 along a dimension."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, overload

from ...core import dtypes, ops
from ...core.tensor import count_of, dtype_of
from ...core.torch7 import ops as torch7
from ._base import Tensor, axis, check_not_blank, check_rank, paired
from ._forms import family, in_place, like, member, overloaded, plain, with_result
from ._kinds import Longs, Real
from ._selection import from_one
from ._types import FLOATING, widest

__all__ = [
    "all", "any", "cumprod", "cumsum", "dist", "equal", "max", "mean", "min", "norm", "prod", "renorm", "std",
    "sum", "trace", "var",
]  # fmt: skip

_BYTE = frozenset({dtypes.uint8})


def _widened(x: Tensor) -> Tensor:
    return ops.cast(x, widest(x._array.dtype))


@overload
def sum(x: Tensor) -> float: ...
@overload
def sum(x: Tensor, dim: int) -> Tensor: ...
@overload
def sum(res: Tensor, x: Tensor, dim: int) -> Tensor: ...
@overloaded(direct=torch7.wide_total)
def sum(x: Tensor, dim: int | None = None) -> Any:
    """The sum of all the elements, or the sums along `dim`."""
    return torch7.wide_total(x) if dim is None else ops.sum(x, axis(x, dim), True, x._array.dtype)


@like(sum)
def prod(x: Tensor, dim: int | None = None) -> Any:
    """The product of all the elements, or the products along `dim`."""
    return ops.item(ops.prod(_widened(x))) if dim is None else ops.prod(x, axis(x, dim), True, dtype_of(x))


@like(sum, FLOATING)
def mean(x: Tensor, dim: int | None = None) -> Any:
    """The mean of all the elements, or the means along `dim`."""
    check_not_blank(x)
    return torch7.wide_total(x) / count_of(x) if dim is None else ops.mean(x, axis(x, dim), True)


@overload
def _spread(x: Tensor, biased: bool = False) -> float: ...  # pyright: ignore[reportOverlappingOverload]
@overload
def _spread(x: Tensor, dim: int, biased: bool = False) -> Tensor: ...
@overload
def _spread(res: Tensor, x: Tensor, dim: int, biased: bool = False) -> Tensor: ...
@family
def _spread(op: Callable[..., Tensor], x: Tensor, dim: int | None = None, biased: bool = False) -> Any:
    check_not_blank(x)
    if dim is None:
        return ops.item(op(_widened(x), None, int(not biased)))
    return op(x, axis(x, dim), int(not biased), True)


@overload
def _extreme(x: Tensor) -> float: ...
@overload
def _extreme(x: Tensor, dim: int) -> tuple[Tensor, Tensor]: ...
@overload
def _extreme(res: Tensor, x: Tensor, dim: int) -> tuple[Tensor, Tensor]: ...
@overload
def _extreme(res: Tensor, indices: Longs, x: Tensor, dim: int) -> tuple[Tensor, Tensor]: ...
@overload
def _extreme(indices: Longs, x: Tensor, dim: int) -> tuple[Tensor, Tensor]: ...
@family
def _extreme(overall_and_along: Any, x: Tensor, dim: int | None = None) -> Any:
    check_not_blank(x)
    if dim is None:
        return ops.item(overall_and_along[0](x))
    values, indices = overall_and_along[1](x, axis(x, dim), True)
    return values, from_one(indices)


_SPREAD = "The {} of all the elements, or along `dim`. It divides by n - 1, or by n if `biased`."
_EXTREME = "The {0}imum of all the elements; or along `dim`, the {0}ima and their indices. NaN wins."
var = member(_spread, "var", ops.var, _SPREAD.format("variance"), FLOATING)
std = member(_spread, "std", ops.std, _SPREAD.format("standard deviation"), FLOATING)
max = member(_extreme, "max", (ops.amax, ops.max_along), _EXTREME.format("max"))
min = member(_extreme, "min", (ops.amin, ops.min_along), _EXTREME.format("min"))


@with_result()
def cumsum(x: Tensor, dim: int = 1) -> Tensor:
    """Running sums along `dim`, by default the first."""
    return ops.cumsum(x, axis(x, dim), x._array.dtype)


@with_result()
def cumprod(x: Tensor, dim: int = 1) -> Tensor:
    """Running products along `dim`, by default the first."""
    return ops.cumprod(x, axis(x, dim), x._array.dtype)


@overload
def norm(x: Tensor, p: Real = 2) -> float: ...
@overload
def norm(x: Tensor, p: Real, dim: int) -> Tensor: ...
@overload
def norm(res: Tensor, x: Tensor, p: Real, dim: int) -> Tensor: ...
@overloaded(FLOATING)
def norm(x: Tensor, p: float = 2, dim: int | None = None) -> Any:
    """The p-norm of all the elements, or the norms along `dim`. The 0-norm counts nonzeros."""
    if dim is None:
        return ops.item(ops.norm(_widened(x), p)) if count_of(x) else 0.0
    return ops.cast(ops.norm(_widened(x), p, axis(x, dim), True), dtype_of(x))


@plain(FLOATING)
def dist(x: Tensor, y: Tensor, p: Real = 2) -> float:
    """The p-norm of `x - y`."""
    difference = ops.sub(x, paired(x, y))
    return ops.item(ops.norm(difference, p)) if count_of(x) else 0.0


@plain()
def trace(x: Tensor) -> float:
    """The sum of a matrix's diagonal."""
    check_rank(x, 2)
    return torch7.wide_total(ops.diagonal(x))


@plain()
def equal(x: Tensor, y: Tensor) -> bool:
    """Whether two tensors have the same sizes and equal elements."""
    return ops.equal(x, y)


@plain(_BYTE)
def all(x: Tensor) -> bool:
    """Whether no element of a ByteTensor is zero."""
    check_not_blank(x)
    return ops.item(ops.all(x))


@plain(_BYTE)
def any(x: Tensor) -> bool:
    """Whether some element of a ByteTensor is not zero."""
    check_not_blank(x)
    return ops.item(ops.any(x))


@with_result(FLOATING)
def renorm(x: Tensor, p: Real, dim: int, limit: Real) -> Tensor:
    """Each slice along `dim` whose p-norm exceeds `limit`, scaled down to it."""
    return ops.renorm(x, p, axis(x, dim), limit)


class Methods:
    __slots__ = ()

    sum = sum
    prod = prod
    mean = mean
    var = var
    std = std
    max = max
    min = min
    cumsum = cumsum
    cumprod = cumprod
    norm = norm
    dist = dist
    trace = trace
    equal = equal
    all = all
    any = any
    renorm = in_place(renorm)
