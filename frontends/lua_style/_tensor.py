"""The tensor class: its operators, and the methods of each subject."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Iterator
from typing import Any, Self

from ...core import ops
from ...core.tensor import array_of, dtype_of, shape_of
from ...core.torch7 import ops as torch7
from .._boundary import FAILURES
from . import _applying as applying
from . import _convolution as convolution
from . import _elementwise as elementwise
from . import _factories as factories
from . import _files as files
from . import _layout as layout
from . import _operators as operators
from . import _ordering as ordering
from . import _products as products
from . import _random as sampling
from . import _reductions as reductions
from . import _routes as routes
from . import _selection as selection
from . import _subscripts as subscripts
from . import _views as views
from ._base import TensorBase
from ._dialect import translate
from ._printing import format_tensor
from ._types import NAMES, Default


class Tensor(
    applying.Methods,
    convolution.Methods,
    elementwise.Methods,
    factories.Methods,
    layout.Methods,
    ordering.Methods,
    products.Methods,
    sampling.Methods,
    reductions.Methods,
    selection.Methods,
    views.Methods,
    TensorBase,
):
    """A view of a storage, indexed from 1. `torch.Tensor` makes the default type; every tensor is one.

    Tensor() has no dimension
    Tensor(list) holds the numbers in nested lists
    Tensor(size1, size2, ...) or Tensor(sizes [, strides]), with LongStorages, holds zeros
    Tensor(tensor) views the same memory
    Tensor(storage [, offset, sizes [, strides]]) or Tensor(storage, offset, size1, stride1, ...)
    """

    __slots__ = ()
    _reduces_to_numbers = True
    _writes_when_expanded = True
    _first_index = 1

    def __new__(cls, *arguments: Any) -> Tensor:
        return _attempt("Tensor", layout.construct, Default.dtype, arguments)

    def __str__(self) -> str:
        return _attempt("tostring", lambda: format_tensor(array_of(self)))

    def __repr__(self) -> str:
        return str(self).rstrip()

    def _dtype_name(self) -> str:
        return NAMES[dtype_of(self)]

    def __len__(self) -> int:
        return shape_of(self)[0]

    @property
    def shape(self) -> tuple[int, ...]:
        """The sizes, where scikit-learn and other Python libraries look for them."""
        return shape_of(self)

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(1, len(self) + 1))

    def __reversed__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self), 0, -1))

    def __neg__(self) -> Tensor:
        return operators.product(self, -1)

    __getitem__ = subscripts.get
    __setitem__ = subscripts.put
    __add__ = __radd__ = operators.arithmetic("+", ops.add)
    __sub__ = operators.arithmetic("-", ops.sub)
    __rsub__ = operators.arithmetic("-", lambda x, number: ops.sub(number, x))
    __mul__ = __rmul__ = operators.product
    __truediv__ = operators.arithmetic("/", torch7.divide, "cdiv")
    __mod__ = operators.arithmetic("%", torch7.remainder, "cremainder")
    __iadd__ = operators.augmented("+=", ops.add)
    __isub__ = operators.augmented("-=", ops.sub)
    __imul__ = operators.augmented("*=", ops.mul, "cmul")
    __itruediv__ = operators.augmented("/=", torch7.divide, "cdiv")
    __imod__ = operators.augmented("%=", torch7.remainder, "cremainder")
    __rtruediv__ = operators.refused("/", "write torch.cinv(x) * number")
    __rmod__ = operators.refused("%", "write torch.cremainder(a, b) for two tensors")
    __matmul__ = __rmatmul__ = operators.refused("@", "x * y is the matrix product")
    __pow__ = __rpow__ = operators.refused("**", "write torch.pow(a, b)")
    __lt__ = __le__ = __gt__ = __ge__ = operators.refused(
        "comparison", "write x.lt(y), le, gt or ge for a mask"
    )
    __bool__ = operators.refused("bool", "write mask.all(), mask.any(), x.dim() > 0 or `x is not None`")
    __eq__ = operators.equality("==", "eq")  # pyright: ignore[reportAssignmentType]
    __ne__ = operators.equality("!=", "ne")  # pyright: ignore[reportAssignmentType]
    __hash__ = object.__hash__

    def new(self, *arguments: Any) -> Tensor:
        """A new tensor of this one's type, from any of the constructor's arguments."""
        return _attempt("new", layout.construct, dtype_of(self), arguments)

    def set(self, *arguments: Any) -> Self:
        """View another tensor's memory, or part of a storage, given as to the constructor."""
        return _attempt("set", layout.set_to, self, arguments)

    def dim(self) -> builtins.int:
        """The number of dimensions."""
        return self._array.ndim if self._array.size else 0

    def nElement(self) -> builtins.int:
        """The number of elements."""
        return self._array.size

    def isContiguous(self) -> bool:
        """Whether the elements lie in row-major order with no gaps."""
        return self._array.flags.c_contiguous

    def elementSize(self) -> builtins.int:
        """The bytes in one element."""
        return dtype_of(self).itemsize

    def isTensor(self) -> bool:
        """Whether this is a tensor: `torch.Tensor.isTensor(value)` is `torch.isTensor(value)`."""
        return isinstance(self, Tensor)

    def retain(self) -> None:
        """Do nothing: Python counts the references."""

    def free(self) -> None:
        """Do nothing: the memory goes when the last reference does."""

    nDimension = dim
    read = files.read
    write = files.write


TensorBase._dialect = routes.own_class = Tensor
TensorBase.__name__ = TensorBase.__qualname__ = "Tensor"  # as signatures show it


def _attempt(name: str, function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except FAILURES as failure:
        raise translate(name, failure) from None
