"""Products of vectors, matrices and tensors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, overload

from ...core import ops
from .forms import overloaded
from .types import Out, Scalar, Tensor


def matmul(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """The matrix product. Vectors act as a row and a column, and leading dimensions broadcast."""
    return ops.matmul(input, other)


def mm(input: Tensor, mat2: Tensor, *, out: Out = None) -> Tensor:
    """The product of two matrices."""
    return ops.mm(input, mat2)


def bmm(input: Tensor, mat2: Tensor, *, out: Out = None) -> Tensor:
    """The products of two stacks of matrices."""
    return ops.bmm(input, mat2)


def mv(input: Tensor, vec: Tensor, *, out: Out = None) -> Tensor:
    """A matrix times a vector."""
    return ops.mv(input, vec)


def dot(input: Tensor, tensor: Tensor, *, out: Out = None) -> Tensor:
    """The inner product of two vectors."""
    return ops.dot(input, tensor)


def vdot(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """`dot`, with the first vector conjugated."""
    return ops.vdot(input, other)


def outer(input: Tensor, vec2: Tensor, *, out: Out = None) -> Tensor:
    """The matrix of products of two vectors' elements."""
    return ops.outer(input, vec2)


ger = outer


def addmm(
    input: Tensor, mat1: Tensor, mat2: Tensor, *, beta: Scalar = 1, alpha: Scalar = 1, out: Out = None
) -> Tensor:
    """`beta * input + alpha * mm(mat1, mat2)`."""
    return ops.addmm(input, mat1, mat2, beta, alpha)


def addmv(
    input: Tensor, mat: Tensor, vec: Tensor, *, beta: Scalar = 1, alpha: Scalar = 1, out: Out = None
) -> Tensor:
    """`beta * input + alpha * mv(mat, vec)`."""
    return ops.addmv(input, mat, vec, beta, alpha)


def addr(
    input: Tensor, vec1: Tensor, vec2: Tensor, *, beta: Scalar = 1, alpha: Scalar = 1, out: Out = None
) -> Tensor:
    """`beta * input + alpha * outer(vec1, vec2)`."""
    return ops.addr(input, vec1, vec2, beta, alpha)


def baddbmm(
    input: Tensor, batch1: Tensor, batch2: Tensor, *, beta: Scalar = 1, alpha: Scalar = 1, out: Out = None
) -> Tensor:
    """`beta * input + alpha * bmm(batch1, batch2)`."""
    return ops.baddbmm(input, batch1, batch2, beta, alpha)


def addbmm(
    input: Tensor, batch1: Tensor, batch2: Tensor, *, beta: Scalar = 1, alpha: Scalar = 1, out: Out = None
) -> Tensor:
    """`beta * input + alpha * bmm(batch1, batch2).sum(0)`."""
    return ops.addbmm(input, batch1, batch2, beta, alpha)


def einsum(equation: str, tensors: Sequence[Tensor]) -> Tensor:
    """The sum of products that an equation such as "bij,jk->bik" describes, over a list of tensors."""
    return ops.einsum(equation, tensors)


@overload
def tensordot(
    input: Tensor, other: Tensor, dims_self: Sequence[int], dims_other: Sequence[int], *, out: Out = None
) -> Tensor:
    return ops.tensordot(input, other, [dims_self, dims_other])


@overload
def tensordot(
    input: Tensor, other: Tensor, dims: int | Sequence[Sequence[int]] = 2, *, out: Out = None
) -> Tensor:
    return ops.tensordot(input, other, dims)


@overloaded
def tensordot(*arguments: Any, **options: Any) -> Any:
    """The sum of products over two lists of dimensions, or over `input`'s last and `other`'s first few."""


def inner(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """The sum of products over the last dimension of each."""
    return ops.inner(input, other)


def kron(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """The Kronecker product."""
    return ops.kron(input, other)


def cross(input: Tensor, other: Tensor, dim: int | None = None, *, out: Out = None) -> Tensor:
    """Cross products along a dimension of size 3, by default the first such."""
    return ops.cross(input, other, dim)


def chain_matmul(matrices: Sequence[Tensor], *, out: Out = None) -> Tensor:
    """The product of several matrices, in the cheapest order."""
    return ops.clone(matrices[0]) if len(matrices) == 1 else ops.multi_dot(matrices)
