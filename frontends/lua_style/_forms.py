"""Stating Torch7's call forms. They are a function's own signature, or else its typed overloads.

    @with_result()  # tril(x, k), and tril(res, x, k)
    def tril(x: Tensor, k: int = 0) -> Tensor:

A call takes the first form that its arguments' kinds fit, and a parameter with a default may be left out
anywhere. The body gets each argument under its name. A result tensor that it has no parameter for is
filled from what it returns. A parameter called `dtype` receives the element type of the call: its
tensors', or else the one that a last argument such as "torch.FloatTensor" names, or else the default.
If it has a default, it receives that only in a call without tensors.
"""

import functools
import inspect
import typing
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, overload

from ...core.dtypes import DType
from ._base import Tensor, store
from ._routes import REQUIRED, Deliver, Form, Routine, Slot, entry
from ._types import NUMERIC

_F = TypeVar("_F", bound=Callable[..., Any])
_P = ParamSpec("_P")
_Q = ParamSpec("_Q")
_R = TypeVar("_R", covariant=True)
_Types = frozenset[DType]

_RESULTS = {"indices": "Longs", "pivots": "Ints"}  # the others have the call's type


class WithResult(Protocol[_P, _R]):
    """A function that may first be given a tensor for its result. A method's own tensor can be that."""

    @overload
    def __call__(self, *arguments: _P.args, **keywords: _P.kwargs) -> _R: ...
    @overload
    def __call__(self, res: Tensor, /, *arguments: _P.args, **keywords: _P.kwargs) -> _R: ...
    @overload
    def __get__(self, x: None, owner: type) -> "WithResult[_P, _R]": ...
    @overload
    def __get__(
        self: "WithResult[Concatenate[Any, _Q], _R]", x: object, owner: type
    ) -> "WithResult[_Q, _R]": ...


class WithResults(Protocol[_P, _R]):
    """`WithResult`, for up to three."""

    @overload
    def __call__(self, *arguments: _P.args, **keywords: _P.kwargs) -> _R: ...
    @overload
    def __call__(self, res: Tensor, /, *arguments: _P.args, **keywords: _P.kwargs) -> _R: ...
    @overload
    def __call__(self, res: Tensor, res2: Tensor, /, *arguments: _P.args, **keywords: _P.kwargs) -> _R: ...
    @overload
    def __call__(
        self, a: Tensor, b: Tensor, c: Tensor, /, *arguments: _P.args, **keywords: _P.kwargs
    ) -> _R: ...
    @overload
    def __get__(self, x: None, owner: type) -> "WithResults[_P, _R]": ...
    @overload
    def __get__(
        self: "WithResults[Concatenate[Any, _Q], _R]", x: object, owner: type
    ) -> "WithResults[_Q, _R]": ...


def _form_of(function: Any) -> Form:
    code, hints, defaults = function.__code__, function.__annotations__, function.__defaults__ or ()
    count = code.co_argcount
    names = code.co_varnames[: count + bool(code.co_flags & inspect.CO_VARARGS)]
    defaults = [REQUIRED] * (count - len(defaults)) + [*defaults, REQUIRED]
    slots = [Slot(name, hints[name], defaults[at], at == count) for at, name in enumerate(names)]
    return Form(slots, hints["return"])


def _merged(found: list[Form], form: Form) -> list[Form]:
    """A form that only adds a parameter to an earlier one, before its last, makes that optional there."""
    slots, result = form
    for at, slot in enumerate(slots[:-1]):
        if (shorter := Form(slots[:at] + slots[at + 1 :], result)) in found:
            place = found.index(shorter)
            both = Form([*slots[:at], slot._replace(default=None), *slots[at + 1 :]], result)
            return _merged(found[:place], both) + found[place + 1 :]
    return [*found, form]


@functools.cache
def _overloads_of(body: Any) -> list[Form]:
    return functools.reduce(_merged, map(_form_of, typing.get_overloads(body)), [])


def plain(types: _Types = NUMERIC) -> Callable[[_F], _F]:
    """Make a Torch7 function for these element types, whose one form is its signature."""
    return lambda body: entry(Routine(body, [_form_of(body)], types))


def with_results(
    names: str, types: _Types = NUMERIC, deliver: Deliver = store
) -> Callable[[Callable[_P, _R]], WithResults[_P, _R]]:
    """`plain`, after result tensors: any of "[res] [indices]", or both or neither of "res res2"."""

    def decorate(body: Any) -> Any:
        (own, result), words = _form_of(body), [word.strip("[]") for word in names.split()]
        default, hints = None if "[" in names else REQUIRED, _RESULTS | body.__annotations__
        results = [Slot(word, hints.get(word, "Tensor"), default) for word in words]
        own = [slot for slot in own if slot.name not in words]
        forms = [Form(own, result)] * (default is REQUIRED) + [Form(results + own, result)]
        return entry(Routine(body, forms, types, deliver))

    return decorate


def with_result(
    types: _Types = NUMERIC, deliver: Deliver = store
) -> Callable[[Callable[_P, _R]], WithResult[_P, _R]]:
    """`plain`, after an optional result tensor, which `deliver(res, value)` fills."""
    return typing.cast(Any, with_results("[res]", types, deliver))


def overloaded(
    types: _Types = NUMERIC, direct: Any = None
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make a Torch7 function of the body that follows some overloads, which are its forms."""
    return lambda body: entry(Routine(body, _overloads_of(body), types, direct=direct))


def family(body: Callable[..., Any]) -> Callable[..., Any]:
    """Mark overloads and a body as the model of several functions. The body takes an op first."""
    return body


def passing_family(body: Callable[..., Any]) -> Callable[..., Any]:
    """A `family` whose body only passes its operands to the op, unless it is given more than those."""
    vars(body)["passes_on"] = True
    return body


def member(model: _F, name: str, op: Any, doc: str, types: _Types = NUMERIC) -> _F:
    """The function of a `family` for one op."""
    forms = _overloads_of(model) or [(own := _form_of(model))._replace(slots=own.slots[1:])]
    direct = op if "passes_on" in vars(model) else None
    return entry(Routine(model, forms, types, op=op, direct=direct), name, doc)


def like(model: _F, types: _Types = NUMERIC, direct: Any = None) -> Callable[[Callable[..., Any]], _F]:
    """Make a Torch7 function that has another's forms."""
    return lambda body: entry(Routine(body, vars(model)["__wrapped__"].forms, types, direct=direct))


def in_place(function: _F) -> _F:
    """A function as a method of its result: the tensor is `res`, and also `x` if that is left out."""
    own = {"res": REQUIRED, "x": None}
    forms = [
        Form([slot._replace(default=own[slot.name]) if slot.name in own else slot for slot in slots], result)
        for slots, result in vars(function)["__wrapped__"].forms
        if slots[0].name == "res"
    ]
    return _method(function, forms)


def in_place_like(model: _F, function: Callable[..., Any]) -> _F:
    """`in_place`, with the overloads of a `family` for its forms."""
    return _method(function, _overloads_of(model))


def _method(function: Any, forms: list[Form]) -> Any:
    summary = (function.__doc__ or "").partition("\n")[0]
    doc = f"{summary} In place: the tensor itself is `res`, and stands in for any input left out."
    return entry(function.__wrapped__._replace(forms=forms), function.__name__, doc)
