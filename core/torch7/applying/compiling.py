"""Compiling a traced loop, once it has had enough work to repay that."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from ...dtypes import DType
from ...runtime import native

_WORTH_COMPILING = 500_000  # elements; Python takes about as long over these as numba takes to compile


@dataclass
class _Record:
    elements: int = 0
    loop: Callable[..., int] | None = None


@lru_cache(maxsize=256)
def _record_of(source: str, dtype: DType) -> _Record:
    return _Record()


def _compile(source: str, dtype: DType, arity: int) -> Callable[..., int]:
    import numba

    scope: dict[str, Any] = {"math": math, "float64": numba.float64}
    exec(source, scope)  # written by `tracing`, from operator names alone
    target = numba.types.Array(numba.from_dtype(dtype), 1, "C")
    signature = (numba.float64[::1], target, *[target.copy(readonly=True)] * (arity - 1))
    return numba.njit(signature, nogil=True, error_model="numpy")(scope["loop"])


def loop_for(source: str, dtype: DType, arity: int, elements: int) -> Callable[..., int] | None:
    """The function `loop` that `source` defines, or None while interpreting is still the cheaper way."""
    record = _record_of(source, dtype)
    record.elements += elements
    if record.loop is None and record.elements >= _WORTH_COMPILING:
        record.loop = native.compiled(partial(_compile, source, dtype, arity))
    return record.loop
