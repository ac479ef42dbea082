"""How hasktorch's boundary differs. Arguments are checked as Haskell's compiler would check them."""

import enum
import functools
import inspect
from collections.abc import Callable
from typing import Any, ParamSpec, Protocol, TypeVar, overload

import numpy as np

from ...core import dtypes, ops
from ...core.errors import ArgumentTypeError, TensorError
from ...core.tensor import Tensor as CoreTensor
from .._boundary import FAILURES, Boundary, Dialect, Wording, foreign_operand

__all__ = ["FileFailure", "MissingFile", "RunFailure", "TypeMismatch"]

_P = ParamSpec("_P")
_Q = ParamSpec("_Q")
_R = TypeVar("_R", covariant=True)


class TypeMismatch(TensorError, TypeError):
    """A call that Haskell would reject at compile time."""


class RunFailure(TensorError, RuntimeError):
    """A well-typed call that cannot be carried out: a bad shape, index, dtype or gradient."""


class NotOneNumber(RunFailure, TypeError):
    """`float` of several elements. matplotlib, like NumPy, takes a TypeError to mean a sequence."""


class FileFailure(OSError, RunFailure):
    """A file that the system would not read or write."""


class MissingFile(FileFailure, FileNotFoundError):
    """A file, or the folder for one, that does not exist."""


@functools.cache
def _tensor_class() -> type[CoreTensor]:
    from ._tensor import Tensor

    return Tensor


def _dtype_name(dtype: np.dtype) -> object:
    from ._types import DType

    return next((each for each in DType if each.value == dtype.name), dtype)


_MAKE_TENSOR = "make one with F.asTensor"
_ADVICE = {
    "bool": "a == b is one bool, so use F.eq(a, b) to compare elementwise",
    "IndependentTensor": "use F.toDependent(p) to compute with a parameter",
    "list": _MAKE_TENSOR,
    "tuple": _MAKE_TENSOR,
}


def _given(value: Any, wanted: str) -> str:
    kind = type(value).__name__
    given = (
        value.name
        if isinstance(value, enum.Enum)
        else f"a tuple of {len(value)}"
        if kind == "tuple"
        else kind
    )
    if wanted == "MutableTensor":
        return f"{given}; make one with F.newMutableTensor"
    return f"{given}; {_ADVICE[kind]}" if wanted.startswith("Tensor") and kind in _ADVICE else given


def _as_tensors(value: Any) -> Any:
    """A value in which numbers have become 0-d tensors, as Haskell's literals do."""
    if isinstance(value, (list, tuple)):
        return [each if isinstance(each, (list, tuple)) else _as_tensors(each) for each in value]
    is_number = isinstance(value, (int, float, complex, np.number)) and not isinstance(value, bool)
    return ops.from_data(_tensor_class(), dtypes.as_number(value)) if is_number else value


BOUNDARY = Boundary(
    Dialect(
        tensor=_tensor_class,
        errors={
            Exception: RunFailure,
            ArgumentTypeError: TypeMismatch,
            OSError: FileFailure,
            FileNotFoundError: MissingFile,
        },
        wording=Wording(
            wrong_type="argument {parameter}: expected {wanted}, but got {given}",
            wrong_element="argument {parameter}: expected {wanted}, but at position {place} got {given}",
            wrong_count="expected the arguments {usage}",
            list_of="[{}]",
            wanted={complex: "a number"},
            given=_given,
            dtype=_dtype_name,
        ),
        coerce=_as_tensors,
    )
)
translate = BOUNDARY.translate


def typed(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """A public function: its arguments are checked, and the core's errors become the dialect's."""
    return BOUNDARY.checked(function)


def expect(name: str, parameter: str, annotation: Any, value: Any) -> Any:
    """Check one argument of a function that cannot be `typed`, because it calls the user's code."""
    try:
        return BOUNDARY.read(parameter, annotation, value)
    except FAILURES as failure:
        raise translate(name, failure) from None


def refuse_foreign(value: object) -> None:
    """Refuse a NumPy array or another dialect's tensor."""
    if isinstance(value, (CoreTensor, np.ndarray)) and not isinstance(value, _tensor_class()):
        raise foreign_operand(value)


class TwoForms(Protocol[_P, _Q, _R]):
    """A function that also takes the arguments of its primed sibling."""

    @overload
    def __call__(self, *arguments: _P.args, **keywords: _P.kwargs) -> _R: ...
    @overload
    def __call__(self, *arguments: _Q.args, **keywords: _Q.kwargs) -> _R: ...


def _with_opts_last(full: Callable[..., Any], place: int) -> Callable[..., Any]:
    """`opts` stands before the generator, yet may be given as a keyword."""

    @functools.wraps(full)
    def form(*arguments: Any, opts: Any) -> Any:
        return full(*arguments[:place], opts, *arguments[place:])

    parameters = [*inspect.signature(full).parameters.values()]
    opts = parameters.pop(place).replace(kind=inspect.Parameter.KEYWORD_ONLY)
    leading = [each.replace(kind=each.POSITIONAL_ONLY) for each in parameters]
    vars(form)["__signature__"] = inspect.Signature([*leading, opts])
    return form


def primed(short: Callable[_Q, _R]) -> Callable[[Callable[_P, _R]], TwoForms[_P, _Q, _R]]:
    """`typed`, for a function with a primed form, `short`. The number of arguments picks the form."""

    def decorate(full: Callable[..., Any]) -> Any:
        leading = full.__code__.co_varnames[: full.__code__.co_argcount - 1]
        by_keyword = [_with_opts_last(full, leading.index("opts"))] if "opts" in leading else []
        return BOUNDARY.checked(full, bodies=[full, short, *by_keyword])

    return decorate


class Record:
    """The base of the dialect's frozen dataclasses, whose fields are checked as arguments are."""

    def __post_init__(self) -> None:
        try:
            BOUNDARY.check_fields(self, "{field}")
        except FAILURES as failure:
            raise translate(type(self).__name__, failure) from None
