"""New tensors, from data, from sizes and from ranges."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Unpack, overload

from ...core import dtypes, ops
from ...core.dtypes import DType
from ...core.tensor import dtype_of, resize, shape_of
from .forms import chosen_dtype, finished, made, made_like, overloaded
from .types import Gathered, Out, Scalar, Tensor, TensorOptions


def scalar_tensor(cls: type[Tensor], s: Scalar, **options: Unpack[TensorOptions]) -> Tensor:
    """A 0-d tensor, float32 by default."""
    return _full(cls, (), s, options, dtypes.float32)


def _full(
    cls: type[Tensor], size: Sequence[int], value: Scalar, options: TensorOptions, default: DType
) -> Tensor:
    return finished(ops.full(cls, size, value, chosen_dtype(options, default)), options)


def empty(cls: type[Tensor], *size: Gathered, out: Out = None, **options: Unpack[TensorOptions]) -> Tensor:
    """A tensor whose elements are not initialised."""
    return made(ops.empty, cls, size, options, dtypes.float32)


def zeros(cls: type[Tensor], *size: Gathered, out: Out = None, **options: Unpack[TensorOptions]) -> Tensor:
    """A tensor of zeros."""
    return made(ops.zeros, cls, size, options, dtypes.float32)


def ones(cls: type[Tensor], *size: Gathered, out: Out = None, **options: Unpack[TensorOptions]) -> Tensor:
    """A tensor of ones."""
    return made(ops.ones, cls, size, options, dtypes.float32)


def full(
    cls: type[Tensor],
    size: Sequence[int],
    fill_value: Scalar,
    *,
    out: Out = None,
    **options: Unpack[TensorOptions],
) -> Tensor:
    """A tensor with one value throughout, whose type gives the default dtype."""
    return _full(cls, size, fill_value, options, dtypes.NUMBER_DTYPES[type(dtypes.as_number(fill_value))])


def empty_like(input: Tensor, **options: Unpack[TensorOptions]) -> Tensor:
    """`empty` with a tensor's shape and dtype."""
    return made_like(ops.empty, input, options)


def zeros_like(input: Tensor, **options: Unpack[TensorOptions]) -> Tensor:
    """`zeros` with a tensor's shape and dtype."""
    return made_like(ops.zeros, input, options)


def ones_like(input: Tensor, **options: Unpack[TensorOptions]) -> Tensor:
    """`ones` with a tensor's shape and dtype."""
    return made_like(ops.ones, input, options)


def full_like(input: Tensor, fill_value: Scalar, **options: Unpack[TensorOptions]) -> Tensor:
    """`full` with a tensor's shape and dtype."""
    return _full(input._dialect, shape_of(input), fill_value, options, dtype_of(input))


def new_empty(input: Tensor, *size: Gathered, **options: Unpack[TensorOptions]) -> Tensor:
    """`empty` in this tensor's dtype."""
    return made(ops.empty, input._dialect, size, options, dtype_of(input))


def new_zeros(input: Tensor, *size: Gathered, **options: Unpack[TensorOptions]) -> Tensor:
    """`zeros` in this tensor's dtype."""
    return made(ops.zeros, input._dialect, size, options, dtype_of(input))


def new_ones(input: Tensor, *size: Gathered, **options: Unpack[TensorOptions]) -> Tensor:
    """`ones` in this tensor's dtype."""
    return made(ops.ones, input._dialect, size, options, dtype_of(input))


def new_full(
    input: Tensor, size: Sequence[int], fill_value: Scalar, **options: Unpack[TensorOptions]
) -> Tensor:
    """`full` in this tensor's dtype."""
    return _full(input._dialect, size, fill_value, options, dtype_of(input))


def eye(
    cls: type[Tensor], n: int, m: int | None = None, *, out: Out = None, **options: Unpack[TensorOptions]
) -> Tensor:
    """An `n` by `m` matrix, square by default, with ones on its diagonal."""
    return finished(ops.eye(cls, n, n if m is None else m, chosen_dtype(options)), options)


def _arange(cls: type[Tensor], start: float, end: float, step: float, options: TensorOptions) -> Tensor:
    are_ints = float not in (type(start), type(end), type(step))
    dtype = chosen_dtype(options, dtypes.int64 if are_ints else dtypes.float32)
    return finished(ops.arange(cls, start, end, step, dtype), options)


@overload
def arange(
    cls: type[Tensor], end: bool | float, *, out: Out = None, **options: Unpack[TensorOptions]
) -> Tensor:
    return _arange(cls, 0, end, 1, options)


@overload
def arange(
    cls: type[Tensor],
    start: bool | float,
    end: bool | float,
    step: bool | float = 1,
    *,
    out: Out = None,
    **options: Unpack[TensorOptions],
) -> Tensor:
    return _arange(cls, start, end, step, options)


@overloaded
def arange(*arguments: Any, **options: Any) -> Any:
    """Values `step` apart, from `start` up to but not including `end`."""


def _spaced_dtype(start: Scalar, end: Scalar, options: TensorOptions) -> DType:
    is_complex = isinstance(start, complex) or isinstance(end, complex)
    return chosen_dtype(options, dtypes.complex64 if is_complex else dtypes.float32)


def linspace(
    cls: type[Tensor],
    start: Scalar,
    end: Scalar,
    steps: int,
    *,
    out: Out = None,
    **options: Unpack[TensorOptions],
) -> Tensor:
    """Evenly spaced values from `start` to `end`, both included."""
    return finished(ops.linspace(cls, start, end, steps, _spaced_dtype(start, end, options)), options)


def logspace(
    cls: type[Tensor],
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
    return finished(ops.logspace(cls, start, end, steps, base, dtype), options)


def _strided(
    cls: type[Tensor], size: Sequence[int], stride: Sequence[int], options: TensorOptions, default: DType
) -> Tensor:
    x = ops.empty(cls, (0,), chosen_dtype(options, default))
    return finished(resize(x, size, stride), options)


def empty_strided(
    cls: type[Tensor], size: Sequence[int], stride: Sequence[int], **options: Unpack[TensorOptions]
) -> Tensor:
    """`empty` with the given strides."""
    return _strided(cls, size, stride, options, dtypes.float32)


def new_empty_strided(
    input: Tensor, size: Sequence[int], stride: Sequence[int], **options: Unpack[TensorOptions]
) -> Tensor:
    """`empty_strided` in this tensor's dtype."""
    return _strided(input._dialect, size, stride, options, dtype_of(input))


def tril_indices(
    cls: type[Tensor], row: int, col: int, offset: int = 0, **options: Unpack[TensorOptions]
) -> Tensor:
    """The rows, above the columns, of the elements that `tril` keeps."""
    dtype = chosen_dtype(options, dtypes.int64)
    return finished(ops.triangle_indices(cls, row, col, offset, True, dtype), options)


def triu_indices(
    cls: type[Tensor], row: int, col: int, offset: int = 0, **options: Unpack[TensorOptions]
) -> Tensor:
    """The rows, above the columns, of the elements that `triu` keeps."""
    dtype = chosen_dtype(options, dtypes.int64)
    return finished(ops.triangle_indices(cls, row, col, offset, False, dtype), options)
