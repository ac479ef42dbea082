"""Passing a tensor from one dialect to another."""

from types import ModuleType
from typing import Any

import numpy as np

from ..core import ops
from ..core.errors import ArgumentTypeError, StorageError
from ..core.tensor import Tensor


def convert(x: Any, facade: ModuleType) -> Any:
    """`x` as a tensor of a facade module: a view that shares its memory, and that gradients flow through.

    `x` is any facade's tensor, a NumPy array or a DLPack object. In `lua_style`, a 0-d tensor has one
    element and bool is Byte. Any other dtype that the facade lacks is an error.
    """
    receive = getattr(facade, "_receive", None)
    if receive is None:
        raise ArgumentTypeError(
            "expected a facade module, such as lua_style, but got {given!r}", given=facade
        )
    return receive(x if isinstance(x, Tensor) else ops.borrow(Tensor, _shared_array(x)))


def _shared_array(x: Any) -> np.ndarray:
    if isinstance(x, np.ndarray):
        return x
    if not hasattr(x, "__dlpack__"):
        raise ArgumentTypeError("expected a tensor or an array, but got {kind}", kind=type(x).__name__)
    try:
        return np.from_dlpack(x)
    except (BufferError, RuntimeError) as error:
        raise StorageError(
            "cannot share this {kind}: {reason}", kind=type(x).__name__, reason=error
        ) from None
