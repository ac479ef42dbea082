"""Running a Python function on each element of a tensor, compiled when that is safe and pays.

`isolation` copies the function so that it can have no effect, `tracing` runs that copy on symbols to
write a loop, and `compiling` hands the loop to numba. The loop stops at the first element for which
Python would raise or do something that it cannot, and the function itself takes over from there.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ...autograd.graph import tracked
from ...errors import ArgumentTypeError, AutogradError, DTypeError, ShapeError
from ...kernels.overlaps import may_overlap
from ...kernels.pointwise import as_contiguous, copy
from ...storage import Array
from ...tensor import T, Tensor, array_of, begin_write
from ..ops import as_element

_WORTH_TRACING = 4096


def apply(function: Callable[..., Any], x: T, others: Sequence[Tensor] = ()) -> T:
    """Set each element of `x`, in row-major order, to `function(it, *those of the others)`. Returns `x`.

    The tensors have one dtype and equally many elements. A result of None leaves the element as it is.
    """
    arrays = [array_of(each) for each in (x, *others)]
    for array in arrays:
        if array.dtype != arrays[0].dtype or array.dtype.kind not in "iuf" or array.dtype == np.float16:
            raise DTypeError("cannot apply a function to {dtype} elements here", dtype=array.dtype)
        if array.size != arrays[0].size:
            raise ShapeError(
                "{shape} and {other} differ in their number of elements",
                shape=arrays[0].shape,
                other=array.shape,
            )
    if tracked(x, *others):
        raise AutogradError("a Python function has no gradient")
    begin_write(x)
    arrays = [array.squeeze() for array in arrays]  # NumPy's flat iterator takes only 32 dimensions
    done = _run_compiled(function, arrays) if arrays[0].size >= _WORTH_TRACING else 0
    _interpret(function, arrays, done)
    return x


def _interpret(function: Callable[..., Any], arrays: Sequence[Array], start: int) -> None:
    target, dtype = arrays[0].flat, arrays[0].dtype
    positions = range(start, arrays[0].size)
    stored_as_is = float if dtype == np.float64 else None
    # Each element is read only when its turn comes, since earlier calls may have written it.
    for position, elements in zip(positions, zip(*[map(array.item, positions) for array in arrays])):
        result = function(*elements)
        if type(result) is stored_as_is:
            target[position] = result
        elif isinstance(result, int | float | np.integer | np.floating) and type(result) is not bool:
            target[position] = as_element(result, dtype)
        elif result is not None:
            raise ArgumentTypeError(
                "the function must return a number or None, not {kind}", kind=type(result).__name__
            )


def _can_be_staged(arrays: Sequence[Array]) -> bool:
    """Whether working on contiguous copies gives what working in place would."""
    if all(array.flags.c_contiguous for array in arrays):
        return True
    target, *sources = arrays
    overlaps = may_overlap(target.shape, target.strides)
    return not (overlaps or any(np.may_share_memory(target, each) for each in sources))


def _run_compiled(function: Callable[..., Any], arrays: Sequence[Array]) -> int:
    """Do as many leading elements as compiled code can, and return their number."""
    from . import compiling, tracing

    program = tracing.trace(function, arrays[0].dtype, len(arrays)) if _can_be_staged(arrays) else None
    loop = program and compiling.loop_for(program.source, arrays[0].dtype, len(arrays), arrays[0].size)
    if program is None or loop is None:
        return 0
    staged = [as_contiguous(array) for array in arrays]
    done = loop(np.array(program.constants, np.float64), *[array.reshape(-1) for array in staged])
    if staged[0] is not arrays[0]:
        copy(arrays[0], staged[0])
    return done
