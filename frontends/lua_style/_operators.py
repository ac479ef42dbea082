"""Python's operators, with Torch7's meanings. One that Torch7 lacks raises, and shows what to write."""

from collections.abc import Callable
from typing import Any, NoReturn

from ...core import ops
from ...core.errors import ArgumentTypeError, DTypeError, ShapeError
from ...core.torch7 import ops as torch7
from .._boundary import FAILURES
from ._base import Tensor, is_foreign, is_number, paired, sizes_of, unexpected
from ._dialect import InvalidArguments, translate
from ._products import inner_product
from ._types import FLOATING, NUMERIC, tensor_name

_Op = Callable[..., Any]


def _operand(x: Tensor, other: Any, hint: str | None) -> Any:
    """The second operand, ready for the core. `hint` names the method to use if a tensor is not allowed."""
    dtype = x._array.dtype
    if dtype not in NUMERIC:
        raise DTypeError("{type} has no arithmetic", type=tensor_name(dtype))
    if type(other) is not type(x):
        if type(other) is int or is_number(other):
            return torch7.as_element(other, dtype)
    elif hint is not None:
        raise ArgumentTypeError("expected a number; for each element of a tensor, use {hint}", hint=hint)
    elif other._array.dtype == dtype:
        return other
    raise unexpected(other, "a number" if hint else f"a number or a {tensor_name(dtype)}")


def arithmetic(symbol: str, op: _Op, hint: str | None = None) -> Callable[[Tensor, Tensor | float], Tensor]:
    """`x op other`, elementwise. Given a `hint`, `other` has to be a number."""

    def operator(x: Tensor, other: Any) -> Tensor:
        try:
            if type(other) is not type(x) or hint:
                return op(x, _operand(x, other, hint))
            layout = x._layout
            if layout is None or layout is not other._layout or layout.dtype not in NUMERIC:
                other = paired(x, _operand(x, other, hint))
            return op(x, other)
        except FAILURES as failure:
            raise translate(symbol, failure) from None

    return operator


def augmented(symbol: str, op: _Op, hint: str | None = None) -> Callable[[Tensor, Tensor | float], Tensor]:
    """`x op= other`, in place."""
    return arithmetic(symbol, lambda x, other: op(x, other, x), hint)


def product(x: Tensor, other: Any) -> Any:
    """Times a number; or the dot, matrix-vector or matrix product."""
    try:
        if type(other) is float and x._array.dtype in FLOATING:  # the op itself rounds it
            return ops.mul(x, other)
        other = _operand(x, other, None)
        if type(other) is not type(x):
            return ops.mul(x, other)
        ranks = len(sizes_of(x)), len(sizes_of(other))
        if ranks == (1, 1):
            return inner_product(x, other)
        if ranks not in ((2, 1), (2, 2)):
            raise ShapeError(
                "there is no product of a {first}D and a {second}D tensor; cmul multiplies elements",
                first=ranks[0],
                second=ranks[1],
            )
        return ops.mm(x, other) if ranks[1] == 2 else ops.mv(x, other)
    except FAILURES as failure:
        raise translate("*", failure) from None


def refused(symbol: str, advice: str) -> Callable[..., NoReturn]:
    """An operator that would mislead."""

    def operator(x: Tensor, *others: Any) -> NoReturn:
        for other in filter(is_foreign, others):
            raise translate(symbol, unexpected(other, "a tensor"))
        raise InvalidArguments(f"{symbol}: a Torch7 tensor has no such operator; {advice}")

    return operator


def equality(symbol: str, method: str) -> Callable[[Tensor, Any], Any]:
    """`==` or `!=`. Lua compares identities and NumPy elements, so numbers and tensors are refused."""
    refuse = refused(symbol, f"write x.{method}(y) for a mask, x.equal(y) for one answer, or `x is y`")

    def operator(x: Tensor, other: Any) -> Any:
        is_comparable = isinstance(other, Tensor) or is_number(other) or is_foreign(other)
        return refuse(x, other) if is_comparable else NotImplemented

    return operator
