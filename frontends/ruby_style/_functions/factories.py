"""New tensors, from data, from sizes and from ranges."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Unpack, overload

import numpy as np

from ....core import dtypes, ops
from ....core.dtypes import DType
from ....core.tensor import count_of, dtype_of, resize, shape_of
from ... import ruby_style as _package
from .._native import native
from .._options import TensorOptions, chosen_dtype, finished, optional_dtype
from .._types import Gathered, Out, Scalar

if TYPE_CHECKING:
    from .._tensor import Tensor


def tensor_class() -> type[Tensor]:
    """The class that factories make. It is imported late, since its methods come from these modules."""
    return _package.Tensor


def _from_data(data: Any, options: TensorOptions, default: DType | None = None) -> Tensor:
    x = ops.from_data(tensor_class(), data, optional_dtype(options.get("dtype")) or default)
    is_untyped = isinstance(data, Sequence) and not count_of(x) and default is None
    return finished(ops.cast(x, chosen_dtype(options, dtypes.int64 if is_untyped else dtype_of(x))), options)


@native
def tensor(data: Any, **options: Unpack[TensorOptions]) -> Tensor:
    """A copy of a number, nested lists or a NumPy array. Ints, or no values, give int64; floats float32."""
    return _from_data(data, options)


@native
def new_tensor(input: Tensor, data: Any, **options: Unpack[TensorOptions]) -> Tensor:
    """`Torch.tensor` in this tensor's dtype."""
    return _from_data(data, options, dtype_of(input))


@native
def from_numo(array: np.ndarray) -> Tensor:
    """A copy of a NumPy array, in its dtype."""
    return ops.from_data(tensor_class(), array)


@native
def scalar_tensor(s: Scalar, **options: Unpack[TensorOptions]) -> Tensor:
    """A 0-d tensor, float32 by default."""
    return _full((), s, options, dtypes.float32)


@native
def new(input: Tensor) -> Tensor:
    """An empty tensor of this one's dtype."""
    return ops.empty(tensor_class(), (0,), dtype_of(input))


def made(
    make: Callable[..., Tensor], size: Sequence[int], options: TensorOptions, default: DType = dtypes.float32
) -> Tensor:
    """The result of a core factory that takes a class, a shape and a dtype."""
    return finished(make(tensor_class(), size, chosen_dtype(options, default)), options)


def _full(size: Sequence[int], value: Scalar, options: TensorOptions, default: DType) -> Tensor:
    return finished(ops.full(tensor_class(), size, value, chosen_dtype(options, default)), options)


@native
def empty(*size: Gathered, out: Out = None, **options: Unpack[TensorOptions]) -> Tensor:
    """A tensor whose elements are not initialised."""
    return made(ops.empty, size, options)


@native
def zeros(*size: Gathered, out: Out = None, **options: Unpack[TensorOptions]) -> Tensor:
    """A tensor of zeros."""
    return made(ops.zeros, size, options)


@native
def ones(*size: Gathered, out: Out = None, **options: Unpack[TensorOptions]) -> Tensor:
    """A tensor of ones."""
    return made(ops.ones, size, options)


@native
def full(
    size: Sequence[int], fill_value: Scalar, *, out: Out = None, **options: Unpack[TensorOptions]
) -> Tensor:
    """A tensor with one value throughout, whose type gives the default dtype."""
    return _full(size, fill_value, options, dtypes.NUMBER_DTYPES[type(dtypes.as_number(fill_value))])


@native
def empty_like(input: Tensor, **options: Unpack[TensorOptions]) -> Tensor:
    """`empty` with a tensor's shape and dtype."""
    return made(ops.empty, shape_of(input), options, dtype_of(input))


@native
def zeros_like(input: Tensor, **options: Unpack[TensorOptions]) -> Tensor:
    """`zeros` with a tensor's shape and dtype."""
    return made(ops.zeros, shape_of(input), options, dtype_of(input))


@native
def ones_like(input: Tensor, **options: Unpack[TensorOptions]) -> Tensor:
    """`ones` with a tensor's shape and dtype."""
    return made(ops.ones, shape_of(input), options, dtype_of(input))


@native
def full_like(input: Tensor, fill_value: Scalar, **options: Unpack[TensorOptions]) -> Tensor:
    """`full` with a tensor's shape and dtype."""
    return _full(shape_of(input), fill_value, options, dtype_of(input))


@native
def new_empty(input: Tensor, *size: Gathered, **options: Unpack[TensorOptions]) -> Tensor:
    """`empty` in this tensor's dtype."""
    return made(ops.empty, size, options, dtype_of(input))


@native
def new_zeros(input: Tensor, *size: Gathered, **options: Unpack[TensorOptions]) -> Tensor:
    """`zeros` in this tensor's dtype."""
    return made(ops.zeros, size, options, dtype_of(input))


@native
def new_ones(input: Tensor, *size: Gathered, **options: Unpack[TensorOptions]) -> Tensor:
    """`ones` in this tensor's dtype."""
    return made(ops.ones, size, options, dtype_of(input))


@native
def new_full(
    input: Tensor, size: Sequence[int], fill_value: Scalar, **options: Unpack[TensorOptions]
) -> Tensor:
    """`full` in this tensor's dtype."""
    return _full(size, fill_value, options, dtype_of(input))


@native
def eye(n: int, m: int | None = None, *, out: Out = None, **options: Unpack[TensorOptions]) -> Tensor:
    """An `n` by `m` matrix, square by default, with ones on its diagonal."""
    return finished(ops.eye(tensor_class(), n, n if m is None else m, chosen_dtype(options)), options)


def _arange(start: float, end: float, step: float, options: TensorOptions) -> Tensor:
    are_ints = all(isinstance(each, int) for each in (start, end, step))
    dtype = chosen_dtype(options, dtypes.int64 if are_ints else dtypes.float32)
    return finished(ops.arange(tensor_class(), start, end, step, dtype), options)


@overload
def arange(end: bool | float, *, out: Out = None, **options: Unpack[TensorOptions]) -> Tensor:
    return _arange(0, end, 1, options)


@overload
def arange(
    start: bool | float,
    end: bool | float,
    step: bool | float = 1,
    *,
    out: Out = None,
    **options: Unpack[TensorOptions],
) -> Tensor:
    return _arange(start, end, step, options)


@native
def arange(*arguments: Any, **options: Any) -> Any:
    """Values `step` apart, from `start` up to but not including `end`."""


def _spaced_dtype(start: Scalar, end: Scalar, options: TensorOptions) -> DType:
    is_complex = isinstance(start, complex) or isinstance(end, complex)
    return chosen_dtype(options, dtypes.complex64 if is_complex else dtypes.float32)


@native
def linspace(
    start: Scalar, end: Scalar, steps: int, *, out: Out = None, **options: Unpack[TensorOptions]
) -> Tensor:
    """Evenly spaced values from `start` to `end`, both included."""
    return finished(
        ops.linspace(tensor_class(), start, end, steps, _spaced_dtype(start, end, options)), options
    )


@native
def logspace(
    start: Scalar,
    end: Scalar,
    steps: int,
    base: float = 10.0,
    *,
    out: Out = None,
    **options: Unpack[TensorOptions],
) -> Tensor:
    """`base` raised to each value of `linspace`."""
    dtype = _spaced_dtype(start, end, options)
    return finished(ops.logspace(tensor_class(), start, end, steps, base, dtype), options)


def _strided(size: Sequence[int], stride: Sequence[int], options: TensorOptions, default: DType) -> Tensor:
    x = ops.empty(tensor_class(), (0,), chosen_dtype(options, default))
    return finished(resize(x, size, stride), options)


@native
def empty_strided(size: Sequence[int], stride: Sequence[int], **options: Unpack[TensorOptions]) -> Tensor:
    """`empty` with the given strides."""
    return _strided(size, stride, options, dtypes.float32)


@native
def new_empty_strided(
    input: Tensor, size: Sequence[int], stride: Sequence[int], **options: Unpack[TensorOptions]
) -> Tensor:
    """`empty_strided` in this tensor's dtype."""
    return _strided(size, stride, options, dtype_of(input))


@native
def tril_indices(row: int, col: int, offset: int = 0, **options: Unpack[TensorOptions]) -> Tensor:
    """The rows, above the columns, of the elements that `tril` keeps."""
    dtype = chosen_dtype(options, dtypes.int64)
    return finished(ops.triangle_indices(tensor_class(), row, col, offset, True, dtype), options)


@native
def triu_indices(row: int, col: int, offset: int = 0, **options: Unpack[TensorOptions]) -> Tensor:
    """The rows, above the columns, of the elements that `triu` keeps."""
    dtype = chosen_dtype(options, dtypes.int64)
    return finished(ops.triangle_indices(tensor_class(), row, col, offset, False, dtype), options)
