"""Orders 'c' and 'f'. An array keeps no note of its order: its strides tell."""

from collections.abc import Sequence
from typing import Any

from ...core import ops
from ...core.dtypes import DType
from ...core.errors import ArgumentTypeError
from ...core.planning import planned
from ...core.storage import Shape, contiguous_strides
from ...core.tensor import T, Tensor, strides_of
from ._data_type import DataType, core_dtype
from ._dialect import Order, listed


def order_of(x: Tensor) -> Order:
    """'f' if the strides rise from the first dimension to the last, and are not those of order 'c'."""
    return _orders[x._array.shape, strides_of(x)]


@planned
def _orders(shape: Shape, strides: Shape) -> Order:
    rises = len(strides) > 1 and strides[0] > 0 and list(strides) == sorted(strides)
    return "f" if rises and strides != contiguous_strides(shape) else "c"


def transposed(x: T) -> T:
    """A view with the dimensions in reverse order."""
    rank = x._array.ndim
    return ops.t(x) if rank == 2 else ops.permute(x, range(rank)[::-1])


def copied(x: T, order: str) -> T:
    """A copy that lies in this order."""
    return ops.clone(x) if order == "c" else transposed(ops.clone(transposed(x)))


def laid_out(new: T, order: str) -> T:
    """A new array in order 'c' as it is, or else its copy in order 'f'."""
    return new if order == "c" else copied(new, order)


def reshaped(x: T, shape: Sequence[int], order: str, must_view: bool = False) -> T:
    """`x` in another shape, with its elements counted in this order both before and after."""
    reshape = ops.view if must_view else ops.reshape
    return reshape(x, shape) if order == "c" else transposed(reshape(transposed(x), shape[::-1]))


def layout(values: Sequence[Any], dtype: DType) -> tuple[Shape, DType, str]:
    """A checked shape, with a `DataType` and an order that may each stand before or after it."""
    for each in values:
        if type(each) is not int:
            break
    else:
        return tuple(values), dtype, "c"
    places = [place for place, each in enumerate(values) if type(each) in (int, list)]
    types = [each for each in values if type(each) is DataType]
    orders = [each for each in values if type(each) is str]
    if len(types) > 1 or len(orders) > 1 or (places and places[-1] - places[0] >= len(places)):
        raise ArgumentTypeError(
            "expected an integer: one DataType and one order go before or after the shape"
        )
    shape = tuple(listed([values[place] for place in places]))
    return shape, core_dtype(types[0]) if types else dtype, orders[0] if orders else "c"
