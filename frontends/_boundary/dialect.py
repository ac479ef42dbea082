"""The record of how one dialect's boundary differs from the others'."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from ...core.dtypes import DType
from ...core.storage import Shape

if TYPE_CHECKING:
    from .rules import Rule


def _class_name(value: object, wanted: str) -> str:
    return type(value).__name__


class Wording(NamedTuple):
    """How a dialect puts things in its messages. The strings are format templates."""

    failure: str = "{name}: {message}"
    wrong_type: str = "{parameter} must be {wanted}, but got {given}"
    wrong_element: str = "{parameter} must be {wanted}, but got a list of {given}"
    wrong_count: str = "wrong number of arguments (given {given}, expected {expected})"
    list_of: str = "a list of {}"
    wanted: Mapping[Any, str] = {}  # by annotation, where its Python name would not do
    given: Callable[[Any, str], str] = _class_name  # for a value that is not what was wanted
    dtype: Callable[[DType], object] = str
    shape: Callable[[Shape], object] = list
    file: Callable[[OSError], str] = str


class Dialect(NamedTuple):
    """What the shared checker and translator need to know of a facade."""

    tensor: Callable[[], type[Any]]
    """The class that `Tensor`, `Self` and the core's `T` stand for. It is defined after the boundary."""

    errors: Mapping[type[Exception], type[Exception]]
    """The dialect's class for each kind of error that it names. `Exception` gives the base."""

    wording: Wording = Wording()
    first_index: int = 0

    own_rule: Callable[[Any], "Rule | None"] = lambda annotation: None
    """The rule for an annotation that the dialect reads in its own way."""

    coerce: Callable[[Any], Any] | None = None
    """What else an argument may stand for, if the call fits nothing as it is."""

    none_is_default: bool = False
    """Whether None, as Lua's nil, stands for an argument that is left out."""
