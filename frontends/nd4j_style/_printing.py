"""ND4J's printed form: right-aligned columns with four decimals."""

import math
import sys
from typing import Any

import numpy as np

from ...core.tensor import Tensor, array_of

_WIDTH = 10


def _text(value: Any) -> str:
    value = value.item()
    if not isinstance(value, float):
        return str(value).lower()
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    return f"{value:.4f}" if value == 0 or 1e-3 <= abs(value) < 1e4 else f"{value:.3e}"


def formatted(x: Tensor) -> str:
    """The array as text. Beyond 1000 elements, each long dimension shows three at either end."""
    array = array_of(x)
    if not array.ndim:
        return _text(array)
    return np.array2string(
        array,
        max_line_width=sys.maxsize,
        separator=",",
        formatter={"all": lambda value: _text(value).rjust(_WIDTH)},
        threshold=1000,
        edgeitems=3,
    )
