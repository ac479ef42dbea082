"""The kinds of argument in a call form. A parameter's annotation says which kind it takes."""

from collections.abc import Callable, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import numpy as np

from ...core import dtypes
from ...core.dtypes import DType
from ...core.errors import ArgumentError
from ...core.torch7.ops import as_element
from ._base import NUMBERS, Tensor, whole
from ._storage import Storage, read_longs

Tag = DType | type
"""What choosing a form knows of an argument: a tensor's element type, or anything else's class."""


class Kind(NamedTuple):
    """What an argument must be, and how it is read, given the element type of the call."""

    accepts: Callable[[Tag], bool]
    read: Callable[[Any, DType], Any] | None = None


def _instance_of(*classes: type) -> Callable[[Tag], bool]:
    return lambda tag: isinstance(tag, type) and issubclass(tag, classes)


def _tensor_of(*types: DType) -> Kind:
    return Kind(lambda tag: isinstance(tag, np.dtype) and tag in types)


def _is_tensor(tag: Tag) -> bool:
    return isinstance(tag, np.dtype)


def _is_number(tag: Tag) -> bool:
    return tag is not bool and _instance_of(*NUMBERS)(tag)


def _read_sizes(given: Sequence[Any], dtype: DType) -> list[int]:
    if len(given) == 1 and isinstance(given[0], Storage):
        return read_longs(given[0])
    return [size if type(size) is int else whole(size) for size in given]


def _read_wide(value: Any, dtype: DType) -> Any:
    return as_element(value, dtypes.float64 if dtype.kind == "f" else dtypes.int64)


def _one_of(letters: tuple[str, ...]) -> Kind:
    def read(letter: str, dtype: DType) -> str:
        if letter not in letters:
            wanted = " or ".join(map(repr, letters))
            raise ArgumentError("expected the option {wanted}, got {letter!r}", wanted=wanted, letter=letter)
        return letter

    return Kind(_instance_of(str), read)


SAME_TYPE = Kind(_is_tensor)
"""A parameter annotated `Tensor`. All of these in a call have one element type, which is the call's."""

SIZES = Kind(lambda tag: _is_number(tag) or tag is Storage, _read_sizes)
"""Takes all the remaining arguments: numbers, or one LongStorage."""

AnyTensor = Annotated[Tensor, Kind(_is_tensor)]
Bytes = Annotated[Tensor, _tensor_of(dtypes.uint8)]
Ints = Annotated[Tensor, _tensor_of(dtypes.int32)]
Longs = Annotated[Tensor, _tensor_of(dtypes.int64)]
Floats = Annotated[Tensor, _tensor_of(dtypes.float32, dtypes.float64)]
Sizes = Annotated[list[int], SIZES]
Table = Annotated[Sequence[Any], Kind(_instance_of(list, tuple))]
Function = Annotated[Callable[..., Any], Kind(_instance_of(Callable))]  # pyright: ignore[reportArgumentType]
Real = Annotated[float, Kind(_is_number, as_element)]
"""A number that is first cast to the element type: an IntTensor times 2.5 is doubled."""
Wide = Annotated[float, Kind(_is_number, _read_wide)]
"""A number that is cast to Long for the integer types, and to Double for the others."""

_PLAIN = {
    Tensor: SAME_TYPE,
    int: Kind(
        _is_number, lambda value, dtype: value if type(value) is int and 0 <= value < 2**62 else whole(value)
    ),
    float: Kind(_is_number, lambda value, dtype: as_element(value, dtypes.float64)),
    bool: Kind(_instance_of(bool, np.bool_)),
}


def kind_of(annotation: Any) -> Kind:
    """The kind that an annotation stands for. `| None` only marks a parameter that may be left out."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return kind_of(next(part for part in parts if part is not NoneType))
    if origin is Annotated:
        return parts[1]
    if origin is Literal:
        return _one_of(parts)
    return _PLAIN.get(annotation) or Kind(_instance_of(origin or annotation))
