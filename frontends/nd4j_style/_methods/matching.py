"""The methods that take a condition or a mask."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

from ....core import ops
from .._conditions import Condition, fitted, replaced
from .._dialect import Methods, checked

if TYPE_CHECKING:
    from .._array import INDArray


class Matching(Methods):
    """The methods that pick elements by their values. `comp` takes the place of a condition's own value."""

    __slots__ = ()

    @checked
    def cond(self, condition: Condition) -> Self:
        """Where a condition holds, as BOOL."""
        return condition._mask(self)

    @checked
    def scan(self, condition: Condition) -> int:
        """For how many elements a condition holds."""
        return ops.item(ops.sum(condition._mask(self)))

    @checked
    def match(self, comp: float | INDArray, condition: Condition) -> Self:
        """Where a condition holds against `comp`, as BOOL."""
        return condition._mask(self, fitted(self, comp))

    @checked
    def getWhere(self, comp: float | INDArray, condition: Condition) -> Self:
        """A vector of the elements that `match`."""
        return ops.masked_select(self, condition._mask(self, fitted(self, comp)))

    @checked
    def putWhere(self, comp: float | INDArray, put: float | INDArray, condition: Condition) -> Self:
        """A copy, with `put` in place of the elements that `match`."""
        return replaced(self, condition._mask(self, fitted(self, comp)), put)

    @checked
    def putWhereWithMask(self, mask: INDArray, put: float | INDArray) -> Self:
        """A copy, with `put` wherever a mask holds."""
        return replaced(self, mask, put)

    @checked
    def replaceWhere(self, source: INDArray, condition: Condition) -> Self:
        """`BooleanIndexing.replaceWhere`. Returns this array."""
        return ops.copy(self, replaced(self, condition._mask(self), source))

    @checked
    def assignIf(self, source: INDArray, condition: Condition) -> Self:
        """`BooleanIndexing.assignIf`. Returns this array."""
        return ops.copy(self, replaced(self, condition._mask(source), source))
