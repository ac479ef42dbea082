"""Running a function of tensors on each block of Dask arrays. Dask does all the scheduling."""

import importlib
import math
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np

from ..core import ops
from ..core.errors import ArgumentError, ArgumentTypeError, DTypeError, EngineError, ShapeError
from ..core.tensor import Tensor
from ._convert import convert, receiver_of


@dataclass(frozen=True)
class _OnBlocks:
    """The function as workers run it. A module does not pickle, so the facade goes by name."""

    function: Callable[..., Any]
    facade: str

    def computed(self, *blocks: np.ndarray) -> np.ndarray:
        facade = importlib.import_module(self.facade)
        # Copies: other tasks read the same blocks, which may also be reversed or read-only.
        result = self.function(*[convert(ops.from_data(Tensor, block), facade) for block in blocks])
        if not isinstance(result, Tensor | np.ndarray | np.generic | int | float | complex):
            raise ArgumentTypeError(
                "the function must return one tensor or number, not {kind}", kind=type(result).__name__
            ).during("map_blocks")
        return np.asarray(result)

    def __call__(self, *blocks: np.ndarray, block_info: Any = None) -> np.ndarray:
        """The result for one block, checked, because Dask takes its shape and dtype on trust."""
        shape, dtype = block_info[None]["chunk-shape"], np.dtype(block_info[None]["dtype"])
        if 0 in shape and not any(map(math.isnan, shape)):
            return np.empty(shape, dtype)
        result = self.computed(*blocks)
        if result.size == 1 == math.prod(shape):  # Torch7 has no 0-d tensors, and reduces to numbers
            result = result.reshape(shape)
        if result.ndim != len(shape) or not all(a == b or math.isnan(b) for a, b in zip(result.shape, shape)):
            raise ShapeError(
                "the function gave a block of shape {given}, not {shape}; "
                "describe its result with chunks=, drop_axis= or new_axis=",
                given=result.shape,
                shape=shape,
            ).during("map_blocks")
        if not np.can_cast(result.dtype, dtype, "same_kind"):
            raise DTypeError(
                "the function gave a block of {given}, but dtype is {dtype}", given=result.dtype, dtype=dtype
            ).during("map_blocks")
        return result.astype(dtype, copy=False)


def _result_dtype(task: _OnBlocks, arrays: tuple[Any, ...]) -> np.dtype[Any]:
    try:
        return task.computed(*[np.ones((1,) * array.ndim, array.dtype) for array in arrays]).dtype
    except Exception as error:
        raise ArgumentError(
            "pass dtype=, because a trial of the function on blocks of one element failed: {reason}",
            reason=str(error),
        ) from error


def map_blocks(
    function: Callable[..., Any], facade: ModuleType, *arrays: Any, dtype: Any = None, **options: Any
) -> Any:
    """The lazy Dask array that holds `function(*blocks)` for the matching blocks of some Dask arrays.

    The function gets tensors of the module `facade`, which it may overwrite, and returns a tensor or a
    number. Without `dtype`, it is first tried here on blocks of one element. The other options are
    `chunks`, `drop_axis` and `new_axis`, for a function that changes shapes, and `name`, as in
    `dask.array.map_blocks`.
    """
    try:
        import dask.array as da
    except ImportError as error:
        raise ImportError("map_blocks needs Dask: pip install 'tensorglot[dask]'", name="dask") from error
    try:
        receiver_of(facade)
        if not callable(function):
            raise ArgumentTypeError("expected a function, but got {kind}", kind=type(function).__name__)
        if not arrays or not all(isinstance(array, da.Array) for array in arrays):
            raise ArgumentTypeError("expected one or more Dask arrays; dask.array.from_array makes one")
        if unknown := options.keys() - {"chunks", "drop_axis", "new_axis", "name"}:
            raise ArgumentTypeError(
                "there is no option {name}; bind the function's own with functools.partial", name=min(unknown)
            )
        task = _OnBlocks(function, facade.__name__)
        dtype = _result_dtype(task, arrays) if dtype is None else np.dtype(dtype)
    except EngineError as error:
        error.during("map_blocks")
        raise
    return da.map_blocks(task, *arrays, dtype=dtype, meta=np.empty((0,), dtype), **options)
