"""What ops along dimensions share: seeing a tensor as (outer, length, inner), and planning a loop over that.

An op is a `Loop`, a planned function that checks a layout and calls `Loop.plan`, and a call of `apply`.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from ... import dtypes
from ...checks import Dims, quiet, wrap_dims
from ...dtypes import DType
from ...errors import DTypeError
from ...kernels.pointwise import SMALL, as_contiguous, copy
from ...kernels.reductions import Launch
from ...planning import Layout, Plans, Warmth, planned, result_layout
from ...storage import Array, Shape, allocate
from ...tensor import T, Tensor, layout_of, result_like

_new = object.__new__
_LONG_ENOUGH = 16  # for a row to be worth a pass of its own
warmths: defaultdict[tuple[object, DType], Warmth] = defaultdict(Warmth)
"""By loop and dtype, so that a hot op compiles only for the dtypes that made it so."""

Plan: TypeAlias = tuple[Any, ...]
"""`launch(*results, *operands)`, and then each result's layout."""


def kept_shape(shape: Shape, dims: Sequence[int]) -> Shape:
    """A shape with 1 for each reduced dimension."""
    return tuple([1 if dim in dims else size for dim, size in enumerate(shape)])


def reduced_shape(shape: Shape, dims: Sequence[int], keepdim: bool) -> Shape:
    """The shape of a reduction's result."""
    return (
        kept_shape(shape, dims) if keepdim else tuple([n for dim, n in enumerate(shape) if dim not in dims])
    )


@planned
def keeping(shape: Shape, dims: Dims) -> tuple[Shape, int]:
    """For gradients: the `kept_shape` of dimensions as a caller gave them, and the elements they span."""
    chosen = wrap_dims(dims, len(shape))
    return kept_shape(shape, chosen), math.prod([shape[dim] for dim in chosen])


class Fold:
    """How to see an array as contiguous (outer, length, inner), where `length` spans some dimensions.

    A permuted array is read in memory order, with no copy, if those stay together and it need not be read
    `in_order`. With `as_rows`, they come last, so that `inner` is 1.
    """

    def __init__(self, x: Layout, dims: Dims, in_order: bool = False, as_rows: bool = False) -> None:
        self.layout, self.dims = x, wrap_dims(dims, x.ndim)
        order = list(range(x.ndim))
        if not (x.is_contiguous or in_order or 0 in x.strides):
            order.sort(key=lambda dim: -x.strides[dim])
        places = [place for place, dim in enumerate(order) if dim in self.dims] or [x.ndim]
        first, count = places[0], len(self.dims)
        if places[-1] - first >= len(places) or (as_rows and first + count < x.ndim):
            others = [dim for dim in range(x.ndim) if dim not in self.dims]
            # Short rows, such as a pool's windows, are slow to copy and to reduce, so they go down columns.
            is_short = math.prod([x.shape[dim] for dim in self.dims]) < _LONG_ENOUGH
            first = 0 if is_short and not as_rows else len(others)
            order = others[:first] + sorted(self.dims) + others[first:]
        sizes, stop = [x.shape[dim] for dim in order], first + count
        self.order, self.length = tuple(order), math.prod(sizes[first:stop])
        self.extents = math.prod(sizes[:first]), self.length, math.prod(sizes[stop:])

    def reduced(self, keepdim: bool, *result_dtypes: DType) -> list[Layout]:
        """The layouts of results that have one element in place of `length`."""
        shape = reduced_shape(self.layout.shape, self.dims, keepdim)
        return [result_layout(shape, dtype) for dtype in result_dtypes]

    def resized(self, length: int, *result_dtypes: DType) -> list[Layout]:
        """The layouts of results that have another length along the one dimension."""
        shape = tuple([length if dim in self.dims else size for dim, size in enumerate(self.layout.shape)])
        return [result_layout(shape, dtype) for dtype in result_dtypes]

    def rearranging(self, launch: Launch, results: Sequence[Layout]) -> Launch:
        """A launch on folded arrays, made to take results and then operands as they lie."""
        order, count, shape = self.order, len(results), results[0].shape
        shape = shape if len(shape) == len(order) else kept_shape(self.layout.shape, self.dims)
        spanning = [dim for dim in order if shape[dim] > 1]

        def with_operands_moved(*arrays: Array) -> None:
            launch(*arrays[:count], *[as_contiguous(x.transpose(order)) for x in arrays[count:]])

        def with_results_moved(*arrays: Array) -> None:
            views = [y.reshape(shape).transpose(order) for y in arrays[:count]]
            with_operands_moved(*(stages := [allocate(y.shape, y.dtype) for y in views]), *arrays[count:])
            for view, stage in zip(views, stages):
                copy(view, stage)

        return with_operands_moved if spanning == sorted(spanning) else with_results_moved


@dataclass(eq=False)
class Loop:
    """One computation along `length`, by a kernel and by NumPy. Both take the same options last.

    NumPy does what is empty or complex, and what is small until it is hot, so that little has to compile.
    """

    kernel: Callable[..., Launch | None]  # from the extents, the operand's dtype and the first result's
    array: Callable[..., Any] | None = None  # from an (outer, length, inner) array to one or a tuple
    exact: bool = True  # whether NumPy gives the same bits for floats; if not, they always take the kernel

    def plan(self, fold: Fold, results: Sequence[Layout], *options: Any) -> Plan:
        """The plan that fills these results."""
        x, dtype = fold.layout, fold.layout.dtype
        can_compile = bool(x.size) and dtype.kind != "c" and dtype not in dtypes.WIDE_UNSIGNED
        is_due = x.size >= SMALL or warmths[self, dtype].is_hot or (not self.exact and dtype.char in "fd")
        launch = None
        if not results[0].size:
            return lambda *arrays: None, *results
        if can_compile and is_due:
            launch = self.kernel(fold.extents, dtype, results[0].dtype, *options)
        if launch is None:
            launch = self._widening(fold, results, options)
            launch = warmths[self, dtype].counting(launch) if can_compile and not is_due else launch
        if not x.is_contiguous or fold.order != tuple(range(x.ndim)):
            launch = fold.rearranging(launch, results)
        return launch, *results

    def _widening(self, fold: Fold, results: Sequence[Layout], options: tuple[Any, ...]) -> Launch:
        """The launch in which 16-bit floats are converted first, and NumPy computes if it may."""
        x, extents, function = fold.layout, fold.extents, self.array
        working, wide = dtypes.working(x.dtype), [dtypes.working(each.dtype) for each in results]
        has_kernel = not self.exact and x.size and working.kind == "f"
        kernel = self.kernel(extents, working, wide[0], *options) if has_kernel else None

        def compute(*arrays: Array) -> None:
            *targets, source = arrays
            source = (source != 0 if working.kind == "b" else np.asarray(source, working)).reshape(extents)
            if kernel is None:
                found: Any = function(source, *options)  # pyright: ignore[reportOptionalCall]
            else:
                kernel(*(found := tuple([allocate(y.shape, each) for y, each in zip(targets, wide)])), source)
            for target, values, dtype in zip(targets, found if type(found) is tuple else [found], wide):
                target[...] = values.astype(dtype, copy=False).reshape(target.shape)

        return lambda *arrays: quiet().run(compute, *arrays)


def in_two_passes(
    x: Layout, dims: Dims, first: Callable[[Layout, Shape], Plan], second: Callable[[Layout], Plan]
) -> Plan | None:
    """A plan that spares a large array its copy when other dimensions lie between the last ones and the rest.

    `first` plans the reduction of those last ones, and keeps them. `second` plans the whole on its result.
    """
    chosen, split = wrap_dims(dims, x.ndim), x.ndim
    while split - 1 in chosen:
        split -= 1
    if (
        not x.is_contiguous
        or x.size < SMALL
        or math.prod(x.shape[split:]) < _LONG_ENOUGH
        or min(chosen) == split
    ):
        return None
    along_rows, between = first(x, tuple(range(split, x.ndim)))
    rest, result = second(between)

    def launch(out: Array, array: Array) -> None:
        along_rows(partial := between.new(), array)
        rest(out, partial)

    return launch, result


def apply(plans: Plans[Plan], x: T, dims: Any, flag: Any, option: Any) -> T:
    """The one result of the plan for `x`'s layout and three more arguments, with no gradient."""
    is_current = isinstance(x, Tensor) and (x._storage is None or x._storage.buffer is x._buffer)
    layout = (is_current and x._layout) or layout_of(x)
    launch, layout = plans[layout, tuple(dims) if type(dims) is list else dims, flag, option]
    result = _new(x._dialect)
    result._storage = result._node = None
    result._layout = layout
    result._array = array = layout.new()
    launch(array, x._array)
    return result


def apply_pair(plans: Plans[Plan], x: T, dim: int, flag: Any, option: Any) -> tuple[T, T]:
    """`apply`, for an op with two results."""
    launch, first, second = plans[layout_of(x), dim, flag, option]
    launch(values := first.new(), indices := second.new(), x._array)
    return result_like(x, values, first), result_like(x, indices, second)


def check_inexact(dtype: DType) -> None:
    """Refuse a dtype that is neither floating nor complex."""
    if not dtypes.is_inexact(dtype):
        raise DTypeError("expected a floating point or complex dtype, not {dtype}", dtype=dtype)


def check_ordered(dtype: DType) -> None:
    """Refuse a complex dtype."""
    if dtypes.is_complex(dtype):
        raise DTypeError("complex numbers have no order")


def accumulated(dtype: DType) -> DType:
    """The dtype of a sum or a product: int64 for bools, and for integers but uint64."""
    return dtype if dtypes.is_inexact(dtype) or dtype == dtypes.uint64 else dtypes.int64


def widened(array: Array) -> Array:
    """A copy in the 64-bit type of its kind, in which kernels accumulate."""
    return array.astype({"f": np.float64, "c": np.complex128}.get(array.dtype.kind, accumulated(array.dtype)))
