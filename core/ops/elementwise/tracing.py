"""Turning a formula in elementwise ops into one scalar function, by running it on symbols."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

from ... import dtypes
from ...kernels.composing import Scalar, compose
from ...storage import Array

if TYPE_CHECKING:
    from .pointwise import Pointwise


class Symbol:
    """An operand or result of a formula. Elementwise ops take it, and anything else raises."""

    __slots__ = ("place", "program")

    def __init__(self, program: Program, place: int) -> None:
        self.program, self.place = program, place

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("a formula cannot depend on its operands' values")

    __bool__ = __eq__ = __ne__ = _refuse


class Program:
    """The ops that a formula applies. All of them work in the dtype of its operands."""

    def __init__(self, formula: Callable[..., Any]) -> None:
        self.arity = formula.__code__.co_argcount
        self.steps: list[tuple[Pointwise, tuple[int | str, ...]]] = []
        formula(*[Symbol(self, place) for place in range(self.arity)])

    def add(self, op: Pointwise, operands: Sequence[Any]) -> Symbol:
        """Note an op on symbols and real numbers."""
        if op.scalar is None:
            raise TypeError(f"{op.name} has no kernel")
        self.steps.append((op, tuple([x.place if type(x) is Symbol else repr(float(x)) for x in operands])))
        return Symbol(self, self.arity + len(self.steps) - 1)

    def scalar(self) -> Scalar:
        """The formula on one element."""
        program = [
            (op.scalar, places, (None, *[dtypes.bool_] * op.masks, *[None] * (len(places) - op.masks)))
            for op, places in self.steps
        ]
        return compose(self.arity, tuple(program))

    def on_arrays(self, *operands: Array) -> Array:
        """The formula in NumPy."""
        values, dtype = [*operands], operands[0].dtype
        for op, places in self.steps:
            given = [float(place) if isinstance(place, str) else values[place] for place in places]
            assert op.array is not None
            values.append(
                op.array(*[np.asarray(x, dtype if i >= op.masks else bool) for i, x in enumerate(given)])
            )
        return values[-1]
