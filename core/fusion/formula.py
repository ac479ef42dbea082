"""A formula: elementwise ops over some inputs, not yet computed."""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING, Any

from ..dtypes import DType, Number, working
from ..kernels import composing
from ..kernels.pointwise import Scalar, copied
from ..kernels.tiles import MAX_OPERANDS
from ..storage import Array
from ..tensor import Tensor, array_of, storage_of

if TYPE_CHECKING:
    from ..ops.elementwise.pointwise import Pointwise


class Input:
    """A tensor's values as an op saw them. It reads the tensor's own memory until that is about to change."""

    __slots__ = ("__weakref__", "array")

    def __init__(self, array: Array) -> None:
        self.array = array

    def keep_copy(self) -> None:
        """Stop depending on the tensor's memory."""
        self.array = copied(self.array)


def input_for(x: Tensor) -> Input:
    """The term for a computed tensor. It is the same one for as long as the values are."""
    array, storage = array_of(x), storage_of(x)
    if storage.readers is None:
        storage.readers = {}
    readers = storage.readers
    for reference in list(readers)[-MAX_OPERANDS:]:
        if (known := reference()) is None:
            readers.pop(reference, None)
        elif known.array is array:
            return known
    readers[weakref.ref(term := Input(array))] = None
    return term


class Constant:
    """A number. It is an argument of the kernel, so changing it compiles nothing."""

    __slots__ = ("dtype", "value")

    def __init__(self, value: Number, dtype: DType) -> None:
        self.value, self.dtype = value, dtype


class Step:
    """One op on earlier terms. `types` are its result's dtype, then those its operands are read in."""

    __slots__ = ("definition", "most_terms", "operands", "scalar", "types")

    def __init__(
        self,
        definition: Pointwise,
        scalar: Scalar,
        operands: list[Any],
        types: tuple[DType, ...],
        most_terms: int,
    ) -> None:
        self.definition, self.scalar, self.operands, self.types = definition, scalar, operands, types
        self.most_terms = most_terms  # bounds the terms in its formula, without the cost of listing them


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

    def as_loop(self) -> tuple[Scalar, tuple[DType, ...], list[Any], int]:
        """The scalar function, its types (result first), its operands, and its cost per element."""
        places: dict[Any, int] = {}
        types, operands, program, cost = [], [], [], 0
        for source in self.sources:
            places[source] = len(places)
            if isinstance(source, Constant):
                operands.append(source.value)
                types.append(working(source.dtype))
            else:
                operands.append(source.array)
                types.append(operands[-1].dtype)
        place_of = places.__getitem__
        for step in self.steps:
            places[step] = len(places)
            program.append((step.scalar, tuple(map(place_of, step.operands)), step.types))
            cost += step.definition.cost
        return composing.compose(len(operands), tuple(program)), (program[-1][2][0], *types), operands, cost
