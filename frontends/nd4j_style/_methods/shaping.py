"""Copies, and views of a whole array in another shape."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self, overload

from ....core import dtypes, ops
from ....core.tensor import shape_of
from .._data_type import DataType, core_dtype
from .._dialect import Ints, Methods, Order, checked, listed, overloaded
from .._families import as_matrix, nullary
from .._order import copied, laid_out, order_of, reshaped, transposed

if TYPE_CHECKING:
    from .._array import INDArray


class Shaping(Methods):
    """The methods that copy an array or rearrange it."""

    __slots__ = ()

    @checked
    def dup(self, order: Order = "c") -> Self:
        """A copy, which lies in this order."""
        return ops.clone(self) if order == "c" else copied(self, order)

    @checked
    def castTo(self, dataType: DataType) -> Self:
        """This array if it has that type, else a converted copy."""
        return ops.cast(self, core_dtype(dataType))

    like = nullary(lambda x: laid_out(ops.zeros_like(x), order_of(x)), "Zeros of this shape, type and order.")
    ulike = nullary(lambda x: x.like(), "`like`, for elements that are about to be overwritten.")

    @overload
    def reshape(self, *shape: int) -> Self:
        return ops.reshape(self, shape)

    @overload
    def reshape(self, shape: Sequence[int], /) -> Self:
        return ops.reshape(self, shape)

    @overload
    def reshape(self, order: Order, enforceView: bool, /, *shape: Ints) -> Self:
        return reshaped(self, listed(shape), order, enforceView)

    @overload
    def reshape(self, order: Order, /, *shape: Ints) -> Self:
        return reshaped(self, listed(shape), order)

    @overloaded
    def reshape(self, *arguments: Any, **options: Any) -> Any:
        """The elements, counted in an order, in another shape. One size may be -1. A view if possible."""

    @checked
    def ravel(self, order: Order = "c") -> Self:
        """All elements as a vector, counted in this order. A view if possible."""
        return ops.flatten(self if order == "c" else transposed(self))

    transpose = nullary(transposed, "A view with the dimensions in reverse order.")
    transposei = nullary(
        lambda x: ops.restride_in_place(x, transposed(x)), "`transpose`, of this array itself."
    )

    @checked
    def permute(self, *dimensions: Ints) -> Self:
        """A view with the dimensions in another order."""
        return ops.permute(self, listed(dimensions))

    @checked
    def permutei(self, *dimensions: Ints) -> Self:
        """`permute`, of this array itself."""
        return ops.restride_in_place(self, ops.permute(self, listed(dimensions)))

    @checked
    def swapAxes(self, dimension: int, other: int) -> Self:
        """A view with two dimensions swapped."""
        return ops.transpose(self, dimension, other)

    @overload
    def broadcast(self, *shape: Ints) -> Self:
        return ops.clone(ops.expand(self, listed(shape)))

    @overload
    def broadcast(self, result: INDArray, /) -> INDArray:
        return ops.copy(result, ops.expand(self, shape_of(result)))

    @overloaded
    def broadcast(self, *arguments: Any, **options: Any) -> Any:
        """A copy that is repeated to fill a larger shape, or another array."""

    @checked
    def repeat(self, dimension: int, *repeats: Ints) -> Self:
        """Each slice along a dimension repeated where it stands: all alike, or each by its own count."""
        counts = listed(repeats)
        each = counts[0] if len(counts) == 1 else ops.from_data(self._dialect, [*counts], dtypes.int64)
        return ops.repeat_interleave(self, each, dimension)

    @checked
    def repmat(self, *counts: Ints) -> Self:
        """A matrix tiled so many times down and across."""
        return ops.repeat(as_matrix(self), listed(counts))

    # No array is ever in a workspace, so these do what ND4J's do outside one.

    detach = nullary(lambda x: x, "This array, which is in no workspace.")
    leverage = nullary(lambda x: x, "This array, which is in no workspace.")

    def isAttached(self) -> bool:
        """Whether this array is in a workspace, which it never is."""
        return False
