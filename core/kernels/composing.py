"""Chaining scalar functions into one, for fused kernels."""

from functools import cache
from typing import Any, TypeAlias

from ..dtypes import DType
from ..runtime.primitives import like
from .pointwise import Scalar

Instruction: TypeAlias = tuple[Scalar, tuple[int, ...], tuple[DType, ...]]
"""A scalar function, the places of its operands among the values so far, and its types, result first."""


def _sources(values: Any) -> Any:
    return values


@cache
def _extended(program: tuple[Instruction, ...]) -> Scalar:
    """The function from the tuple of sources to that tuple with each instruction's value added."""
    if not program:
        return _sources
    earlier, (scalar, places, types) = _extended(program[:-1]), program[-1]
    arity = len(places)
    i, j, k, m = (places * 4)[:4]
    result, a, b, c, d = (dtype.type for dtype in (types[0], *types[1:] * 4)[:5])

    def extended(sources: Any) -> Any:
        values = earlier(sources)
        operands = (like(a, values[i]), like(b, values[j]), like(c, values[k]), like(d, values[m]))
        return values + (like(result, scalar(*operands[:arity])),)  # noqa: RUF005  (numba cannot unpack here)

    return extended


@cache
def compose(program: tuple[Instruction, ...]) -> Scalar:
    """The scalar function of the sources that runs the program and returns its last value."""
    extended = _extended(program)

    def fused(*sources: Any) -> Any:
        return extended(sources)[-1]

    return fused
