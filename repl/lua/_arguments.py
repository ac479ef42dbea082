"""Lua's habits with arguments: spare ones are ignored, nil is none, and a numeral is a number."""

import contextlib
import functools
import inspect
from collections.abc import Callable
from types import UnionType
from typing import Any, get_args

from ...frontends import lua_style as torch
from ...frontends.lua_style.internal import has_forms

_MOST_READ = {
    name: count
    for count, names in {
        0: "getnumthreads getnumcores getdefaulttensortype",
        1: "dim nDimension nElement clone contiguous isContiguous t storage storageOffset totable retain free"
        " byte char short int long float double half real setnumthreads setdefaulttensortype",
        2: "copy resizeAs typeAs type size stride isSize isSameSizeAs isSetTo apply",
        3: "select transpose maskedCopy maskedFill map expandAs viewAs",
        4: "narrow unfold map2 split chunk",
    }.items()
    for name in names.split()
}
"""The functions whose spare arguments Torch7 never looks at, so that scripts have come to pass them."""


def _count_read(function: Callable[..., Any], arguments: list[Any]) -> int | None:
    owner, _, name = getattr(function, "__qualname__", "").rpartition(".")
    if isinstance(function, type) or name in ("new", "set"):  # as in `x:new(2, 3)`, which is a view of x
        source = name == "set"
        return source + 1 if any(isinstance(x, torch.Tensor | list) for x in arguments[source:][:1]) else None
    if owner == "Storage":
        return inspect.unwrap(function).__code__.co_argcount
    return _MOST_READ.get(name)


def _with_numbers(value: Any) -> Any:
    """Arguments with numbers for numerals such as "2.5", as Lua takes them; else `value` itself."""
    if isinstance(value, list | tuple):
        items = [_with_numbers(item) for item in value]
        return value if all(new is old for new, old in zip(items, value)) else items
    try:
        return float(value) if isinstance(value, str) else value
    except ValueError:
        return value


def call_again(function: Callable[..., Any], arguments: list[Any], refusal: Exception) -> Any:
    """Repeat a call that was refused, if Lua would read its arguments in another way."""
    read = _with_numbers(kept := arguments[: _count_read(function, arguments)])
    if read is kept and len(kept) == len(arguments):
        raise refusal
    return function(*read)


def _may_be_false(annotation: Any) -> bool:
    kinds = get_args(annotation) if isinstance(annotation, UnionType) else (annotation,)
    return any(
        isinstance(kind, str) or kind in (bool, object, Any, inspect.Parameter.empty) for kind in kinds
    )


def with_lua_arity(function: Callable[..., Any]) -> Callable[..., Any]:
    """Call as Lua does: spare arguments are dropped, missing ones are nil, and nil takes the default.

    A flag is on for any value but nil and false. For a number or an object, false is as good as nil.
    """
    if has_forms(function):
        return function
    parameters = inspect.signature(function).parameters.values()
    positional = [each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    defaults = [None if each.default is each.empty else each.default for each in positional]
    flags = [at for at, each in enumerate(positional) if each.annotation in (bool, bool | None)]
    nils = [None if _may_be_false(each.annotation) else False for each in positional]
    is_variadic = any(each.kind == each.VAR_POSITIONAL for each in parameters)

    def call(*arguments: Any) -> Any:
        given = [usual if a is None or a is nil else a for a, usual, nil in zip(arguments, defaults, nils)]
        for at in flags:
            if at < len(given) and given[at] is not None:
                given[at] = given[at] is not False
        spare = list(arguments[len(defaults) :]) if is_variadic else []
        while spare and spare[-1] is None:
            spare.pop()
        return function(*given, *defaults[len(given) :], *spare)

    call.__name__ = function.__name__
    return call


def storing_nils(constructor: Callable[..., None]) -> Callable[..., None]:
    """Most of Torch7's constructors only store their arguments, so scripts leave out those never used."""
    unchecked = inspect.unwrap(constructor)

    @functools.wraps(constructor)
    def construct(*arguments: Any) -> None:
        try:
            return constructor(*arguments)
        except TypeError:
            required = unchecked.__code__.co_argcount - len(unchecked.__defaults__ or ())
            if any(each is None for each in arguments[:required]):
                with contextlib.suppress(Exception):
                    return unchecked(*arguments)
            raise

    return construct
