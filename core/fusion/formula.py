"""A formula: elementwise ops over some inputs, not yet computed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..dtypes import DType, Number
from ..errors import ArgumentError
from ..kernels import composing
from ..kernels.pointwise import Scalar
from ..storage import Array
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

    def unchanged_array(self) -> Array:
        """The array, provided that it still holds what the op saw."""
        if self.tensor._storage.version != self.version:  # type: ignore[union-attr]
            raise ArgumentError("a storage was changed directly while a fused function still had to read it")
        return self.tensor._array


class Constant:
    """A number. It is an argument of the kernel, so changing it compiles nothing."""

    __slots__ = ("dtype", "value")

    def __init__(self, value: Number, dtype: DType) -> None:
        self.value, self.dtype = value, dtype


class Step:
    """One op on earlier terms. `types` are its result's dtype, then those its operands are read in."""

    __slots__ = ("definition", "is_tracked", "most_terms", "operands", "types")

    def __init__(
        self, definition: Pointwise, operands: list[Any], types: tuple[DType, ...], most_terms: int
    ) -> None:
        self.definition, self.operands, self.types = definition, operands, types
        self.most_terms = most_terms  # bounds the terms in its formula, without the cost of listing them
        self.is_tracked = False


class Formula:
    """All that a step needs, as ordered sets of terms. Each step comes after its operands."""

    __slots__ = ("sources", "steps")

    def __init__(self, result: Step) -> None:
        self.sources: dict[Input | Constant, None] = {}
        self.steps: dict[Step, None] = {}
        self._add(result)

    def _add(self, step: Step) -> None:
        for term in step.operands:
            if type(term) is not Step:
                self.sources[term] = None
            elif term not in self.steps:
                self._add(term)
        self.steps[step] = None

    def inputs(self) -> list[Input]:
        """The sources that are tensors."""
        return [source for source in self.sources if type(source) is Input]

    def as_loop(self) -> tuple[Scalar, tuple[DType, ...], list[Any], int]:
        """The scalar function, its types (result first), its operands, and its cost per element."""
        places: dict[Any, int] = {}
        types, operands, program, cost = [], [], [], 0
        for source in self.sources:
            places[source] = len(places)
            if isinstance(source, Constant):
                operands.append(source.value)
                types.append(source.dtype)
            else:
                operands.append(source.unchanged_array())
                types.append(operands[-1].dtype)
        place_of = places.__getitem__
        for step in self.steps:
            places[step] = len(places)
            program.append((step.definition.scalar, tuple(map(place_of, step.operands)), step.types))
            cost += step.definition.cost
        return composing.compose(tuple(program)), (program[-1][2][0], *types), operands, cost
