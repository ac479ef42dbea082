"""The line that describes the array in a `.npy` file."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...core.errors import ArgumentError, DTypeError
from ._dialect import checked
from ._kinds import DType, dtype_for
from ._results import twin

__all__ = ["MustParseNpyHeader", "NewNpyHeader", "NpyHeader", "ParseNpyHeader"]

_LONGEST = 10_000


@dataclass(frozen=True)
class NpyHeader:
    """An array's dtype, order and shape."""

    _dtype: DType
    _is_fortran: bool
    _shape: tuple[int, ...]

    @checked
    def MustToString(self) -> str:
        """The header as NumPy writes it."""
        if self._dtype is DType.BFloat16:
            raise DTypeError("a .npy file cannot hold {dtype}", dtype=self._dtype)
        code, shape = self._dtype._dtype.str, f"{self._shape}".replace(" ", "")
        return f"{{'descr': '{code}', 'fortran_order': {self._is_fortran}, 'shape': {shape}, }}"

    ToString = twin(MustToString)


@checked
def NewNpyHeader(dtype: DType, fo: bool, shape: Sequence[int]) -> NpyHeader:
    """The header of an array, which is in Fortran's order if `fo` is set."""
    return NpyHeader(dtype, fo, tuple(shape))


@checked
def MustParseNpyHeader(header: str) -> NpyHeader:
    """The header whose `ToString` this is."""
    try:
        match ast.literal_eval(header.strip()) if len(header) <= _LONGEST else None:
            case {"descr": str(code), "fortran_order": bool(is_fortran), "shape": tuple(shape)}:
                if all(type(size) is int and size >= 0 for size in shape):
                    return NpyHeader(dtype_for(np.dtype(code)), is_fortran, shape)
    except (SyntaxError, ValueError, TypeError, RecursionError):
        pass
    raise ArgumentError("{header!r} is not the header of a tensor's .npy file", header=header[:200])


ParseNpyHeader = twin(MustParseNpyHeader)
