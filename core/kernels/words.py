"""What one lane of a product's operands holds: an element, or two bfloat16 if the CPU multiplies pairs."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ..runtime.primitives import add_pair_products, fma, pointer_to


class Words(NamedTuple):
    """For kernels to close over. `as_words` and `as_elements` take a pointer to either."""

    per_word: int
    accumulate: Callable[[Any, Any, Any], Any]
    as_words: Callable[[Any], Any]
    as_elements: Callable[[Any], Any]


def _unchanged(pointer: Any) -> Any:
    return pointer


def _as_singles(pointer: Any) -> Any:
    return pointer_to(np.float32, pointer)


def _as_bits(pointer: Any) -> Any:
    return pointer_to(np.uint16, pointer)


ELEMENTS = Words(1, fma, _unchanged, _unchanged)
PAIRS = Words(2, add_pair_products, _as_singles, _as_bits)


@cache
def multiplies_pairs() -> bool:
    """Whether this CPU has `add_pair_products`."""
    from ..runtime.machine import CPU_FEATURES

    return "+avx512bf16" in CPU_FEATURES and "+avx512f" in CPU_FEATURES
