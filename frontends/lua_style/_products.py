"""Vector and matrix products: Torch7's BLAS."""

from collections.abc import Callable
from typing import Any

from ...core import ops
from ...core.errors import ShapeError
from ...core.tensor import dtype_of, shape_of
from ...core.torch7 import ops as torch7
from ._base import Tensor, axis, check_not_blank, check_rank, paired
from ._forms import family_member, forms
from ._kinds import Real

_Product = Callable[[Tensor, Tensor], Tensor]

ACCUMULATING = ("res [x] [alpha] a b", "res beta [x] alpha a b")
"""The methods' forms. In `r.addmm(2, a, b)` the lone number is `alpha`; `beta` comes only with it."""


def _checked(op: _Product, first: int, second: int) -> _Product:
    def multiply(a: Tensor, b: Tensor) -> Tensor:
        check_rank(a, first)
        check_rank(b, second)
        return op(a, b)

    return multiply


def _plain(
    name: str, multiply: _Product, doc: str, shortcut: _Product | None = None
) -> Callable[..., Tensor]:
    def body(a: Tensor, b: Tensor) -> Tensor:
        return multiply(a, b)

    return forms("[res] a b", shortcut=shortcut)(family_member(body, name, doc))


def _accumulating(name: str, multiply: _Product, product_name: str) -> Callable[..., Tensor]:
    def body(x: Tensor, a: Tensor, b: Tensor, beta: Real = 1, alpha: Real = 1) -> Tensor:
        product = multiply(a, b)
        if shape_of(product) != shape_of(x):
            raise ShapeError(
                "size mismatch: a product of size {shape} cannot be added to {other}",
                shape=shape_of(product),
                other=shape_of(x),
            )
        return ops.add_product(x, product, beta, alpha)

    doc = f"`beta * x + alpha * {product_name}`. Both numbers default to 1."
    return forms("[res] [beta] x [alpha] a b")(family_member(body, name, doc))


def _summed_bmm(a: Tensor, b: Tensor) -> Tensor:
    products = ops.bmm(a, b)
    return ops.sum(products, 0, dtype=dtype_of(products))


_outer = _checked(ops.outer, 1, 1)
_mv = _checked(ops.mv, 2, 1)

mv = _plain("mv", _mv, "A matrix times a vector.")
mm = _plain("mm", ops.mm, "The product of two matrices.", shortcut=ops.mm)
bmm = _plain("bmm", ops.bmm, "The products of two equally long batches of matrices.")
ger = _plain("ger", _outer, "The outer product of two vectors.")

addmv = _accumulating("addmv", _mv, "mv(a, b)")
addmm = _accumulating("addmm", ops.mm, "mm(a, b)")
addr = _accumulating("addr", _outer, "ger(a, b)")
baddbmm = _accumulating("baddbmm", ops.bmm, "bmm(a, b)")
addbmm = _accumulating("addbmm", _summed_bmm, "bmm(a, b).sum(1)[1]")


def inner_product(x: Tensor, y: Tensor) -> Any:
    return ops.item(ops.dot(ops.flatten(x), ops.flatten(paired(x, y))))


@forms()
def dot(x: Tensor, y: Tensor) -> Any:
    """The sum of the products of the elements, whatever the two tensors' sizes."""
    return inner_product(x, y)


@forms("[res] a b [gain]")
def match(a: Tensor, b: Tensor, gain: Real = 1) -> Tensor:
    """`gain` times the squared distance between each slice of `a` and each slice of `b`."""
    check_not_blank(a)
    check_not_blank(b)
    rows, others = (ops.reshape(each, (shape_of(each)[0], -1)) for each in (a, b))
    return ops.mul(torch7.squared_distances(rows, others), gain)


@forms("[res] a b [dim]")
def cross(a: Tensor, b: Tensor, dim: int | None = None) -> Tensor:
    """Cross products along `dim`, by default the first dimension of size 3."""
    if shape_of(a) != shape_of(b):
        raise ShapeError(
            "inconsistent tensor sizes {shape} and {other}", shape=shape_of(a), other=shape_of(b)
        )
    return ops.cross(a, b, None if dim is None else axis(a, dim))
