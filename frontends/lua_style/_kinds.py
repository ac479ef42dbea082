"""The kinds of argument in a call form: the shared rules, and Torch7's own for tensors and numbers."""

import functools
import operator
from collections.abc import Callable, Sequence
from ctypes import c_float
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import numpy as np

from ...core import dtypes, ops
from ...core.dtypes import DType
from ...core.errors import ArgumentError, DTypeError
from ...core.ops.exchange import index_list
from ...core.tensor import dtype_of
from ...core.torch7.ops import as_element
from .._boundary import as_is
from ._base import Tensor, tensor_class, whole
from ._dialect import BOUNDARY
from ._storage import Storage
from ._types import tensor_name, widest

Tag = DType | type
"""What choosing a form knows of an argument: a tensor's element type, or anything else's class."""

_Reader = Callable[[Any], Any]


class Kind(NamedTuple):
    """What an argument must be, and what reads one, given its tag and the element type of the call."""

    accepts: Callable[[Tag], bool]
    reader: Callable[[Any, DType], Any] = lambda tag, dtype: as_is


def _shared(annotation: Any) -> Kind:
    def reader(tag: Any, dtype: Any = None) -> _Reader | None:
        return BOUNDARY.rules[annotation].reader_for(tag) if isinstance(tag, type) else None

    return Kind(lambda tag: reader(tag) is not None, reader)


def _tensor_of(*types: DType) -> Kind:
    return Kind(lambda tag: isinstance(tag, np.dtype) and (not types or tag in types))


def _or_array(wanted: DType, convert: Callable[[np.ndarray], Tensor]) -> Kind:
    """A tensor of indices or a mask, for which a NumPy array will do."""

    def read(array: np.ndarray) -> Tensor:
        if dtype_of(x := convert(np.atleast_1d(array))) != wanted:
            raise DTypeError(
                "an array of {given} cannot stand for {wanted}",
                given=array.dtype.name,
                wanted=tensor_name(wanted),
            )
        return x

    def is_array(tag: Tag) -> bool:
        return isinstance(tag, type) and issubclass(tag, np.ndarray)

    is_tensor = _tensor_of(wanted).accepts
    return Kind(lambda tag: is_tensor(tag) or is_array(tag), lambda tag, _: read if is_array(tag) else as_is)


def mask_from(array: np.ndarray) -> Tensor:
    """A NumPy array as a tensor, in which bools are bytes."""
    return ops.from_data(tensor_class(), array, dtypes.uint8 if array.dtype == dtypes.bool_ else None)


def _element_reader(cls: type, dtype: DType) -> _Reader:
    if dtype == dtypes.float64:
        return as_is if cls is float else float
    if dtype == dtypes.float32 and cls in (float, int):
        return lambda value: c_float(value).value
    return lambda value: as_element(value, dtype)


def _whole_reader(cls: type, dtype: DType) -> _Reader:
    return as_is if cls is int else whole


def _one_of(letters: tuple[str, ...]) -> Kind:
    def read(letter: str) -> str:
        if letter not in letters:
            wanted = " or ".join(map(repr, letters))
            raise ArgumentError("expected the option {wanted}, got {letter!r}", wanted=wanted, letter=letter)
        return letter

    return Kind(_shared(str).accepts, lambda cls, dtype: read)


_is_number = _shared(float).accepts

SAME_TYPE = _tensor_of()
"""A parameter annotated `Tensor`. All of these in a call have one element type, which is the call's."""

AnyTensor = Annotated[Tensor, _tensor_of()]
Bytes = Annotated[Tensor, _tensor_of(dtypes.uint8)]
Ints = Annotated[Tensor, _tensor_of(dtypes.int32)]
Longs = Annotated[Tensor, _tensor_of(dtypes.int64)]
Positions = Annotated[Tensor, _or_array(dtypes.int64, lambda array: index_list(tensor_class(), array))]
Mask = Annotated[Tensor, _or_array(dtypes.uint8, mask_from)]
Floats = Annotated[Tensor, _tensor_of(dtypes.float32, dtypes.float64)]
Table = Annotated[Sequence[Any], _shared(list | tuple)]
Size = Annotated[float | Storage, Kind(lambda tag: _is_number(tag) or tag is Storage, _whole_reader)]
"""For `*sizes`: numbers, or one LongStorage. The body gets ints."""
Real = Annotated[float, Kind(_is_number, _element_reader)]
"""A number that is first cast to the element type: an IntTensor times 2.5 is doubled."""
Wide = Annotated[float, Kind(_is_number, lambda cls, dtype: _element_reader(cls, widest(dtype)))]
"""A number that is cast to Long for the integer types, and to Double for the others."""

_OWN = {
    int: Kind(_is_number, _whole_reader),
    float: Kind(_is_number, lambda cls, dtype: _element_reader(cls, dtypes.float64)),
    Any: Kind(lambda tag: True),
}


ints: Callable[[Sequence[Any]], list[int]] = list
"""A body's `*sizes` as a list of the ints that they are."""


def kind_of(annotation: Any) -> Kind:
    """The kind that an annotation stands for. `| None` only marks a parameter that may be left out."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return kind_of(next(part for part in parts if part is not NoneType))
    if origin is Annotated:
        return parts[1]
    if origin is Literal:
        return _one_of(parts)
    if annotation in (Tensor, tensor_class()):
        return SAME_TYPE
    return _OWN.get(annotation) or _shared(origin or annotation)


def stripped(annotation: Any) -> Any:
    """An annotation as users know it: without kinds."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return functools.reduce(operator.or_, map(stripped, parts))
    return (
        stripped(parts[0]) if origin is Annotated else tensor_class() if annotation is Tensor else annotation
    )
