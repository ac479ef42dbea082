"""Passing a tensor from one dialect, or another library, to a dialect."""

from collections.abc import Callable
from types import ModuleType
from typing import Any, Protocol, TypeVar, overload

import numpy as np

from ..core import ops
from ..core.dlpack import shared_array
from ..core.errors import ArgumentTypeError, EngineError
from ..core.tensor import Tensor

_Own = TypeVar("_Own", covariant=True)


class _Facade(Protocol[_Own]):
    """A facade's module, to a type checker."""

    def _receive(self, x: Tensor, /) -> _Own: ...


@overload
def convert(x: object, facade: _Facade[_Own]) -> _Own: ...
@overload
def convert(x: object, facade: ModuleType) -> Any: ...
def convert(x: object, facade: Any) -> Any:
    """`x` as a tensor of a facade module: a view that shares its memory, and that gradients flow through.

    `x` is any facade's tensor, a NumPy array or a DLPack object. In `lua_style`, a 0-d tensor has one
    element and bool is Byte. Any other dtype that the facade lacks is an error, and so is memory that
    cannot be shared, such as a reversed array's.
    """
    try:
        return receiver_of(facade)(x if isinstance(x, Tensor) else ops.borrow(Tensor, _memory_of(x)))
    except EngineError as error:
        raise error.during("convert") from None


def receiver_of(facade: ModuleType) -> Callable[[Tensor], Any]:
    """The function by which a facade takes in any dialect's tensor."""
    if not isinstance(facade, ModuleType) or not hasattr(facade, "_receive"):
        raise ArgumentTypeError(
            "expected a facade module, such as lua_style, but got {given}", given=repr(facade)
        )
    return facade._receive


def _memory_of(x: Any) -> np.ndarray:
    if isinstance(x, np.ndarray):
        return x
    if not hasattr(x, "__dlpack__"):
        raise ArgumentTypeError("expected a tensor or an array, but got {kind}", kind=type(x).__name__)
    return shared_array(x)
