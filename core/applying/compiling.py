"""Compiling a traced loop, once it has had enough work to repay that."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

_WORTH_COMPILING = 500_000  # elements; Python takes about as long over these as numba takes to compile


@dataclass
class _Record:
    elements: int = 0
    loop: Callable[..., int] | None = None


@lru_cache(maxsize=256)
def _record_of(source: str) -> _Record:
    return _Record()


def loop_for(source: str, elements: int) -> Callable[..., int] | None:
    """The function `loop` that `source` defines, or None while interpreting is still the cheaper way."""
    record = _record_of(source)
    record.elements += elements
    if record.loop is None and record.elements >= _WORTH_COMPILING:
        import numba

        scope: dict[str, Any] = {"math": math, "float64": numba.float64}
        exec(source, scope)  # written by `tracing`, from operator names alone
        record.loop = numba.njit(nogil=True, error_model="numpy")(scope["loop"])
    return record.loop
