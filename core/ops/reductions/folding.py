"""What ops along dimensions share: seeing a tensor as (outer, length, inner), and planning a loop over that.

An op is a `Loop`, a planned function that checks a layout and calls `Loop.plan`, and a call of `apply`.
"""

import itertools
import math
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
from ...planning import Layout, Plans, forget_plans, planned, result_layout
from ...storage import Array, Shape, allocate
from ...tensor import T, Tensor, layout_of, result_like

_new = object.__new__
_HOT_CALLS = 200  # of one plan, after which small tensors of its dtype are worth a kernel too
_hot: set[tuple["Loop", DType]] = set()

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
            order = [dim for dim in range(x.ndim) if dim not in self.dims] + sorted(self.dims)
            first = x.ndim - count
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

    def rearranging(self, launch: Launch, count: int) -> Launch:
        """A launch on folded arrays, made to take `count` results and then operands as they lie."""
        order, kept = self.order, kept_shape(self.layout.shape, self.dims)

        def rearranged(*arrays: Array) -> None:
            views = [
                (y if y.ndim == len(order) else y.reshape(kept)).transpose(order) for y in arrays[:count]
            ]
            stages = [y if y.flags.c_contiguous else allocate(y.shape, y.dtype) for y in views]
            launch(*stages, *[as_contiguous(x.transpose(order)) for x in arrays[count:]])
            for view, stage in zip(views, stages):
                if view is not stage:
                    copy(view, stage)

        return rearranged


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
        can_compile = bool(x.size) and dtype.kind != "c"
        is_due = x.size >= SMALL or (self, dtype) in _hot or (not self.exact and dtype.char in "fd")
        launch = None
        if not results[0].size:
            return lambda *arrays: None, *results
        if can_compile and is_due:
            launch = self.kernel(fold.extents, dtype, results[0].dtype, *options)
        if launch is None:
            launch = self._widening(fold, results, options)
            launch = self._counting(launch, dtype) if can_compile and not is_due else launch
        if not x.is_contiguous or fold.order != tuple(range(x.ndim)):
            launch = fold.rearranging(launch, len(results))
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
                found = function(source, *options)  # pyright: ignore[reportOptionalCall]
            else:
                kernel(*(found := tuple([allocate(y.shape, each) for y, each in zip(targets, wide)])), source)
            for target, values, dtype in zip(targets, found if type(found) is tuple else [found], wide):
                target[...] = values.astype(dtype, copy=False).reshape(target.shape)

        return lambda *arrays: quiet().run(compute, *arrays)

    def _counting(self, launch: Launch, dtype: DType) -> Launch:
        calls = itertools.count(1)

        def counted(*arrays: Array) -> None:
            if next(calls) >= _HOT_CALLS:
                _hot.add((self, dtype))
                forget_plans()
            launch(*arrays)

        return counted


def apply(plans: Plans[Plan], x: T, dims: Any, flag: Any, option: Any) -> T:
    """The one result of the plan for `x`'s layout and three more arguments, with no gradient."""
    layout = (isinstance(x, Tensor) and x._storage is None and x._layout) or layout_of(x)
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
    """The dtype of a sum or a product: int64 for integers and bools."""
    return dtype if dtypes.is_inexact(dtype) else dtypes.int64


def widened(array: Array) -> Array:
    """A copy in the 64-bit type of its kind, in which kernels accumulate."""
    return array.astype({"f": np.float64, "c": np.complex128}.get(array.dtype.kind, np.int64))
