"""A formula: elementwise ops over some inputs, not yet computed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from ..dtypes import DType, Number
from ..kernels import composing
from ..kernels.pointwise import Scalar
from ..tensor import Tensor, become

if TYPE_CHECKING:
    from ..ops.pointwise import Pointwise


class Input:
    """A tensor as an op saw it, whatever happens to the user's object afterwards."""

    __slots__ = ("tensor", "version")

    def __init__(self, x: Tensor) -> None:
        self.tensor = object.__new__(Tensor)
        become(self.tensor, x)
        self.version = self.tensor._storage.version  # type: ignore[union-attr]


class Constant:
    """A number. It is an argument of the kernel, so changing it compiles nothing."""

    __slots__ = ("dtype", "value")

    def __init__(self, value: Number, dtype: DType) -> None:
        self.value, self.dtype = value, dtype


class Step:
    """One op on earlier terms. `types` are its result's dtype, then those its operands are read in."""

    __slots__ = ("definition", "is_tracked", "operands", "types")

    def __init__(self, definition: Pointwise, operands: list[Any], types: tuple[DType, ...]) -> None:
        self.definition, self.operands, self.types = definition, operands, types
        self.is_tracked = False


class Formula(NamedTuple):
    """Ordered sets of terms. Each step comes after its operands, and the last is the result."""

    sources: dict[Input | Constant, None]
    steps: dict[Step, None]

    def inputs(self) -> list[Input]:
        """The sources that are tensors."""
        return [source for source in self.sources if type(source) is Input]

    def as_loop(self) -> tuple[Scalar, tuple[DType, ...], list[Any], int]:
        """The scalar function, its types (result first), its operands, and its cost per element."""
        places = {term: place for place, term in enumerate((*self.sources, *self.steps))}
        program = tuple(
            [
                (step.definition.scalar, tuple([places[each] for each in step.operands]), step.types)
                for step in self.steps
            ]
        )
        operands = [each.tensor._array if isinstance(each, Input) else each.value for each in self.sources]
        types = [each.tensor._array.dtype if isinstance(each, Input) else each.dtype for each in self.sources]
        cost = sum([step.definition.cost for step in self.steps])
        return composing.compose(program), (program[-1][2][0], *types), operands, cost
