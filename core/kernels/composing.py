"""Scalar functions made of others: chains for fused kernels, and functions with a rare slow case."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeAlias

import numpy as np

from ..dtypes import DType, is_half
from ..runtime.primitives import like, rounded_to

Scalar: TypeAlias = Callable[..., Any]

Instruction: TypeAlias = tuple[Scalar, tuple[int | str, ...], tuple[DType | None, ...]]
"""A scalar function, its operands, and its types, result first. None is the type of the first source.

An operand is a place among the sources and the results so far, or a constant's `repr`.
"""

shortcuts: dict[Scalar, tuple[Scalar, Scalar]] = {}
"""For a function with a branch: a form that vectorises, and the test for operands that it gets wrong."""


def mostly(quick: Scalar, is_hard: Scalar, careful: Scalar) -> Scalar:
    """The function that is `careful` where `is_hard`, and `quick` elsewhere."""

    def either(*operands: Any) -> Any:
        return careful(*operands) if is_hard(*operands) else quick(*operands)

    shortcuts[either] = quick, is_hard
    return either


def _typed(value: str, dtype: DType | None) -> str:
    if dtype is None:
        return f"like(v0, {value})"
    if is_half(dtype):
        return f"rounded_to({dtype.name!r}, like(np.float32, {value}))"
    return f"like(np.{'bool_' if dtype.kind == 'b' else dtype.name}, {value})"


def _written_out(sources: int, program: Sequence[Instruction], result: str) -> Scalar:
    """One flat function. numba compiles that several times as fast as a closure for each instruction."""
    scope = {"__name__": __name__, "np": np, "like": like, "rounded_to": rounded_to}
    scope |= {"inf": math.inf, "nan": math.nan}
    lines = [f"def chain({', '.join(f'v{place}' for place in range(sources))}):"]
    for place, (scalar, operands, types) in enumerate(program, sources):
        scope[f"f{place}"] = scalar
        values = [each if isinstance(each, str) else f"v{each}" for each in operands]
        call = f"f{place}({', '.join(map(_typed, values, types[1:]))})"
        lines.append(f"    v{place} = {_typed(call, types[0])}")
    exec("\n".join([*lines, f"    return {result}"]), scope)  # from places, dtypes and numbers alone
    return scope["chain"]


@cache
def compose(sources: int, program: tuple[Instruction, ...]) -> Scalar:
    """The scalar function of some sources that runs the program and returns its last value."""
    last = f"v{sources + len(program) - 1}"
    whole = _written_out(sources, program, last)
    quick, tests = [], []
    for scalar, operands, types in program:
        scalar, is_hard = shortcuts.get(scalar, (scalar, None))
        quick.append((scalar, operands, types))
        if is_hard:
            tests.append((is_hard, operands, (np.dtype(bool), *types[1:])))
    if tests:
        any_test = " | ".join(f"v{sources + len(program) + i}" for i in range(len(tests)))
        shortcuts[whole] = _written_out(sources, quick, last), _written_out(sources, quick + tests, any_test)
    return whole
