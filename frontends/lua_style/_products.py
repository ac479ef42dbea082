"""Vector and matrix products: Torch7's BLAS."""

from __future__ import annotations

from collections.abc import Callable
from typing import overload

from ...core import ops
from ...core.errors import ShapeError
from ...core.tensor import shape_of
from ...core.torch7 import ops as torch7
from ._base import Tensor, axis, check_not_blank, check_rank, paired
from ._forms import family, in_place, in_place_like, member, passing_family, plain, with_result
from ._kinds import Real

__all__ = ["addbmm", "addmm", "addmv", "addr", "baddbmm", "bmm", "cross", "dot", "ger", "match", "mm", "mv"]

_Product = Callable[[Tensor, Tensor], Tensor]
_Sum = Callable[[Tensor, Tensor, Tensor, float, float], Tensor]


def _checked(op: _Product, first: int, second: int) -> _Product:
    def multiply(a: Tensor, b: Tensor) -> Tensor:
        check_rank(a, first)
        check_rank(b, second)
        return op(a, b)

    return multiply


@overload
def _product(a: Tensor, b: Tensor) -> Tensor: ...
@overload
def _product(res: Tensor, a: Tensor, b: Tensor) -> Tensor: ...
@passing_family
def _product(multiply: _Product, a: Tensor, b: Tensor) -> Tensor:
    return multiply(a, b)


@overload
def _added(x: Tensor, a: Tensor, b: Tensor) -> Tensor: ...
@overload
def _added(res: Tensor, x: Tensor, a: Tensor, b: Tensor) -> Tensor: ...
@overload
def _added(x: Tensor, alpha: Real, a: Tensor, b: Tensor) -> Tensor: ...
@overload
def _added(res: Tensor, x: Tensor, alpha: Real, a: Tensor, b: Tensor) -> Tensor: ...
@overload
def _added(beta: Real, x: Tensor, a: Tensor, b: Tensor) -> Tensor: ...
@overload
def _added(res: Tensor, beta: Real, x: Tensor, a: Tensor, b: Tensor) -> Tensor: ...
@overload
def _added(beta: Real, x: Tensor, alpha: Real, a: Tensor, b: Tensor) -> Tensor: ...
@overload
def _added(res: Tensor, beta: Real, x: Tensor, alpha: Real, a: Tensor, b: Tensor) -> Tensor: ...
@family
def _added(add: _Sum, x: Tensor, a: Tensor, b: Tensor, beta: float = 1, alpha: float = 1) -> Tensor:
    result = add(x, a, b, beta, alpha)
    if result._array.shape != x._array.shape:  # the core broadcasts
        raise ShapeError(
            "size mismatch: a product of size {shape} cannot be added to {other}",
            shape=shape_of(result),
            other=shape_of(x),
        )
    return result


@overload
def _adding(res: Tensor, a: Tensor, b: Tensor) -> Tensor: ...
@overload
def _adding(res: Tensor, alpha: Real, a: Tensor, b: Tensor) -> Tensor: ...
@overload
def _adding(res: Tensor, x: Tensor, a: Tensor, b: Tensor) -> Tensor: ...
@overload
def _adding(res: Tensor, x: Tensor, alpha: Real, a: Tensor, b: Tensor) -> Tensor: ...
@overload
def _adding(res: Tensor, beta: Real, alpha: Real, a: Tensor, b: Tensor) -> Tensor: ...
@overload
def _adding(res: Tensor, beta: Real, x: Tensor, alpha: Real, a: Tensor, b: Tensor) -> Tensor: ...
@family
def _adding() -> None:
    """The methods' forms. In `r.addmm(2, a, b)` the lone number is `alpha`; `beta` comes only with it."""


mv = member(_product, "mv", _checked(ops.mv, 2, 1), "A matrix times a vector.")
mm = member(_product, "mm", ops.mm, "The product of two matrices.")
bmm = member(_product, "bmm", ops.bmm, "The products of two equally long batches of matrices.")
ger = member(_product, "ger", _checked(ops.outer, 1, 1), "The outer product of two vectors.")

_ADDED = "`beta * x + alpha * {}`. Both numbers default to 1."
addmv = member(_added, "addmv", ops.addmv, _ADDED.format("mv(a, b)"))
addmm = member(_added, "addmm", ops.addmm, _ADDED.format("mm(a, b)"))
addr = member(_added, "addr", ops.addr, _ADDED.format("ger(a, b)"))
baddbmm = member(_added, "baddbmm", ops.baddbmm, _ADDED.format("bmm(a, b)"))
addbmm = member(_added, "addbmm", ops.addbmm, _ADDED.format("bmm(a, b).sum(1)[1]"))


def inner_product(x: Tensor, y: Tensor) -> float:
    y = paired(x, y)
    return ops.item(ops.dot(x, y) if x._array.ndim == 1 else ops.dot(ops.flatten(x), ops.flatten(y)))


@plain()
def dot(x: Tensor, y: Tensor) -> float:
    """The sum of the products of the elements, whatever the two tensors' sizes."""
    return inner_product(x, y)


@with_result()
def match(a: Tensor, b: Tensor, gain: Real = 1) -> Tensor:
    """`gain` times the squared distance between each slice of `a` and each slice of `b`."""
    check_not_blank(a)
    check_not_blank(b)
    rows, others = [x if x._array.ndim == 2 else ops.reshape(x, (shape_of(x)[0], -1)) for x in (a, b)]
    distances = torch7.squared_distances(rows, others)
    return distances if gain == 1 else ops.mul(distances, gain)


@with_result()
def cross(a: Tensor, b: Tensor, dim: int | None = None) -> Tensor:
    """Cross products along `dim`, by default the first dimension of size 3."""
    if shape_of(a) != shape_of(b):
        raise ShapeError(
            "inconsistent tensor sizes {shape} and {other}", shape=shape_of(a), other=shape_of(b)
        )
    return ops.cross(a, b, None if dim is None else axis(a, dim))


class Methods:
    __slots__ = ()

    dot = dot
    cross = cross
    mv = in_place(mv)
    mm = in_place(mm)
    bmm = in_place(bmm)
    ger = in_place(ger)
    match = in_place(match)
    addmv = in_place_like(_adding, addmv)
    addmm = in_place_like(_adding, addmm)
    addr = in_place_like(_adding, addr)
    addbmm = in_place_like(_adding, addbmm)
    baddbmm = in_place_like(_adding, baddbmm)
