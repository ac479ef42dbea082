"""How ND4J's boundary differs: its exceptions, its `DataType` names, and Java's varargs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar, get_overloads

import numpy as np

from ...core import dtypes
from ...core.errors import ArgumentTypeError, BoundsError, TensorError
from ...core.tensor import Tensor
from .._boundary import FAILURES, Boundary, Dialect, Rule, Wording, as_is, instance_of
from ._data_type import name_of

_F = TypeVar("_F", bound=Callable[..., Any])

if TYPE_CHECKING:
    Methods = Tensor
else:
    Methods = object  # the base of `INDArray`'s parts, which must not be dialects of their own


class ND4JException(TensorError, ValueError):
    """Any failure in this dialect. The text starts with the method's name or the op's label."""


class ND4JTypeException(ND4JException, TypeError):
    """An argument of the wrong Python type."""


class ND4JIndexException(ND4JException, IndexError):
    """An index outside its dimension."""


def _array_class() -> type:
    from ._array import INDArray

    return INDArray


Ints: TypeAlias = int | Sequence[int]
"""Java's `long...`: separate ints, or one list of them."""

Order: TypeAlias = Literal["c", "f"]
"""Row-major or column-major."""

_CLASSES = {
    "Condition": "a condition from Conditions",
    "INDArray": "an INDArray",
    "INDArrayIndex": "an index from NDArrayIndex",
    "DataType": "a DataType",
    "RandomGenerator": "a RandomGenerator",
}


def _real_reader(cls: type) -> Callable[[Any], Any] | None:
    """A bool is as good as any number."""
    is_real = issubclass(cls, int | float | np.bool_ | np.integer | np.floating)
    return as_is if cls in (bool, int, float) else dtypes.as_number if is_real else None


def _own_rule(annotation: Any) -> Rule | None:
    if annotation is float:
        return Rule("a real number", _real_reader)
    wanted = _CLASSES.get(getattr(annotation, "__name__", ""))
    return None if wanted is None else instance_of(wanted, annotation)


BOUNDARY = Boundary(
    Dialect(
        tensor=_array_class,
        errors={
            Exception: ND4JException,
            ArgumentTypeError: ND4JTypeException,
            BoundsError: ND4JIndexException,
        },
        wording=Wording(
            wrong_type="expected {wanted} for {parameter}, but got {given}",
            wrong_element="expected {wanted} for {parameter}, but got a list of {given}",
            wanted={int: "an integer", bool: "a bool"},
            list_of="{} in each place of a list",
            dtype=name_of,
        ),
        own_rule=_own_rule,
    )
)
translate, checked, read = BOUNDARY.translate, BOUNDARY.checked, BOUNDARY.read


def overloaded(function: _F) -> _F:
    """`checked`, for Java's overloads: a call runs the body of the first `@overload` that it fits."""
    bodies = get_overloads(function)
    function.__doc__ = "\n".join([f"{function.__doc__}\n", *map(_form, bodies)])
    return checked(function, bodies=bodies)


def _form(body: Any) -> str:
    """One overload as `help()` shows it. `inspect.signature` would slow down the import."""
    code, hints = body.__code__, body.__annotations__
    plain = code.co_varnames[: code.co_argcount]
    optional = plain[len(plain) - len(body.__defaults__ or ()) :]
    parts = [
        f"{'*' * (name not in plain)}{name}: {hint}{' = ...' * (name in optional)}"
        for name, hint in hints.items()
        if name != "return"
    ]
    return f"{body.__name__}({', '.join(parts)}) -> {hints['return']}"


def listed(values: Sequence[Any]) -> Any:
    """Checked varargs, given separately or as one list."""
    for each in values:
        if type(each) is list:
            if len(values) > 1:
                raise ArgumentTypeError("expected separate values, or else one list of them")
            return each
    return values


@contextmanager
def reporting(name: str) -> Iterator[None]:
    """A block that raises this dialect's errors under a name of the caller's choice."""
    try:
        yield
    except FAILURES as failure:
        raise translate(name, failure) from None
