"""How ND4J's boundary differs: its exceptions, and its `DataType` names."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...core.errors import ArgumentTypeError, BoundsError, TensorError
from .._boundary import FAILURES, Boundary, Dialect, Wording
from ._data_type import name_of


class ND4JException(TensorError, ValueError):
    """Any failure in this dialect. The text starts with the method's name or the op's label."""


class ND4JTypeException(ND4JException, TypeError):
    """An argument of the wrong Python type."""


class ND4JIndexException(ND4JException, IndexError):
    """An index outside its dimension."""


def _array_class() -> type:
    from ._array import INDArray

    return INDArray


BOUNDARY = Boundary(
    Dialect(
        tensor=_array_class,
        errors={
            Exception: ND4JException,
            ArgumentTypeError: ND4JTypeException,
            BoundsError: ND4JIndexException,
        },
        wording=Wording(dtype=name_of),
    )
)
translate, boundary = BOUNDARY.translate, BOUNDARY.guard


@contextmanager
def reporting(name: str) -> Iterator[None]:
    """A block that raises this dialect's errors under a name of the caller's choice."""
    try:
        yield
    except FAILURES as failure:
        raise translate(name, failure) from None
