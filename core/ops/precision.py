"""Working in a wider type than the operands', so that an op of several steps rounds only its result."""

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar, cast

from .. import dtypes, ops
from ..dtypes import DType
from ..errors import ArgumentError, DTypeError
from ..storage import Array
from ..tensor import T, Tensor, array_of, dtype_of

_F = TypeVar("_F", bound=Callable[..., Any])
_FEW = 16  # elements that Python compares sooner than NumPy starts


def recast(value: Any, old: DType, new: DType) -> Any:
    """A tensor, or nested lists and tuples of anything, with the tensors of one dtype cast to another."""
    if isinstance(value, Tensor):
        return ops.cast(value, new) if dtype_of(value) == old else value
    if not isinstance(value, list | tuple):
        return value
    return getattr(value, "_make", type(value))([recast(each, old, new) for each in value])


def _inexact_dtypes(value: Any) -> Iterator[DType]:
    if isinstance(value, list | tuple):
        for each in value:
            yield from _inexact_dtypes(each)
    elif isinstance(value, Tensor) and dtypes.is_inexact(dtype_of(value)):
        yield dtype_of(value)


def rounds_once(op: _F, any_dtype: tuple[str, ...] = (), wide: DType = dtypes.float32) -> _F:
    """Make an op work in `wide` when its inexact operands all have one narrower dtype, and round to that.

    The parameters named in `any_dtype`, such as a mask, have no say. Operands of mixed dtypes reach the op
    as they are, for it to promote or refuse. The op must not write to an operand, nor return a view of one.
    """
    names, width = op.__code__.co_varnames[: op.__code__.co_argcount], wide.itemsize

    def widened(arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
        named = dict(zip(names, arguments)) | options
        deciding = [each for name, each in named.items() if name not in any_dtype]
        found = set(_inexact_dtypes([deciding, arguments[len(names) :]]))
        if len(found) == 1 and (own := found.pop()).itemsize < width:
            given, values = recast((arguments, [*options.values()]), own, wide)
            try:
                return recast(op(*given, **dict(zip(options, values))), wide, own)
            except DTypeError:
                pass  # the call below refuses too, and names the dtypes that the caller gave
        return op(*arguments, **options)

    @functools.wraps(op)
    def call(*arguments: Any, **options: Any) -> Any:
        for each in arguments:
            if isinstance(each, Tensor):
                if each._array.itemsize >= width:
                    return op(*arguments, **options)
                break
        return widened(arguments, options)

    return cast(_F, call)


def rounds_once_whatever(*any_dtype: str) -> Callable[[_F], _F]:
    """`rounds_once`, whatever the dtypes of some parameters."""
    return lambda op: rounds_once(op, any_dtype)


def in_doubles(op: _F) -> _F:
    """`rounds_once` from float64, for an op whose steps leave float32's range long before its result does."""
    return rounds_once(op, wide=dtypes.float64)


def is_mid_range(values: Array, limit: float = 1e30) -> bool:
    """Whether all lie between `1 / limit` and `limit`, so that float32 lost nothing at its range's ends."""
    if values.size <= _FEW:
        return all(1 / limit < each < limit for each in values.ravel().tolist())
    return 1 / limit < float(values.min()) and float(values.max()) < limit


def inexact(x: T) -> T:
    """`x`, as float32 if it holds integers or bools."""
    return x if dtypes.is_inexact(array_of(x).dtype) else ops.cast(x, dtypes.float32)


def working(x: T) -> T:
    """`x`, as float32 if it holds 16-bit floats."""
    return x if x._array.itemsize != 2 else ops.cast(x, dtypes.working(x._array.dtype))


def promoted(tensors: Sequence[T]) -> list[T]:
    """One or more tensors, cast to their common dtype."""
    if not tensors:
        raise ArgumentError("expected at least one tensor")
    dtype = functools.reduce(dtypes.promote, [array_of(x).dtype for x in tensors])
    return [ops.cast(x, dtype) for x in tensors]
