"""torch.rb's forms of a function: plain, as a method, in place, and with `out=`.

`@native` makes a public function of a typed `def`. For several overloads, give each `@typing.overload`
its own body, and put `@native` on a last `def` that has only the docstring.
"""

import functools
import inspect
import typing
from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar

from ...core import errors, ops
from ...core.ops import writing
from ...core.tensor import Tensor as AnyTensor
from .._boundary import Signature, overloads_of
from ._dialect import BOUNDARY

_F = TypeVar("_F", bound=Callable[..., Any])

writes_directly = writing.writes_directly
"""Marks a body that passes `out` on to an elementwise op, so that no form of it needs a temporary."""


def _serving_out(signature: Signature, given: Collection[str]) -> Callable[..., Any]:
    body = signature.body
    if "out" not in given:
        return body
    takes_dtype = "dtype" in signature.rules

    def into(*arguments: Any, out: Any, **options: Any) -> Any:
        if out is None:
            return body(*arguments, **options)
        is_open = takes_dtype and "dtype" not in signature.positional[: len(arguments)]
        if is_open and isinstance(out, AnyTensor) and options.get("dtype") is None:
            options["dtype"] = typing.cast(Any, out).dtype
        return ops.into(out, body, *arguments, **options)

    return into


def _serving_in_place(signature: Signature, given: Collection[str]) -> Callable[..., Any]:
    if "out" in given:
        raise errors.ArgumentTypeError("unknown keyword: out")
    return functools.partial(ops.in_place, signature.body)


def _form(model: _F, name: str, bodies: Sequence[Any] = (), receivers: int = 0, serve: Any = None) -> _F:
    """A public function that is like `model`, which may be a plain `def`, except as the arguments say."""
    source = overloads_of(model)
    bodies = bodies or (source.bodies if source else [model])
    serve = serve or (source.serve if source else _serving_out)
    entry = BOUNDARY.checked(model, bodies=bodies, receivers=receivers, serve=serve)
    entry.__name__ = entry.__qualname__ = name
    return entry


def native(function: _F) -> _F:
    """The public function for a typed `def`, or for the `@overload`s that come before it."""
    overloads = typing.get_overloads(function)
    entry = _form(function, function.__name__, overloads)
    for body in overloads:
        form = str(inspect.signature(body)).replace("'", "")
        entry.__doc__ = f"{entry.__doc__ or ''}\n\n    {function.__name__}{form}"
    return entry


def named(function: _F, name: str, doc: str) -> _F:
    """`native` for one member of a family of functions, which share a `def`."""
    function.__name__, function.__doc__ = name, doc
    return native(function)


def method(function: _F) -> _F:
    """The method form of a native function. On a plain `def` in a class, it stands for `@native`."""
    return _form(function if overloads_of(function) else native(function), function.__name__, receivers=1)


def in_place(function: _F) -> _F:
    """The form of a native function that writes its result into its first argument, and returns that."""
    entry = _form(function, f"{function.__name__}_", serve=_serving_in_place)
    entry.__doc__ = f"`{function.__name__}`, in place. {function.__doc__}"
    entry.__module__ = __package__ or __name__  # where pickle will find it
    return entry


def in_place_method(function: _F) -> _F:
    """The method form of `in_place`."""
    return method(in_place(function))


def renamed(name: str, function: _F) -> _F:
    """A native function under another name, which its errors use too."""
    source = overloads_of(function)
    return _form(function, name, receivers=source.receivers if source else 0)


def _followed_by(function: Callable[..., Any], suffix: str, finish: Callable[[Any, Any], Any]) -> Any:
    """A native function whose result passes through `finish(first argument, result)`."""

    def extend(body: Callable[..., Any]) -> Callable[..., Any]:
        return functools.wraps(body, updated=())(
            lambda x, *rest, **options: finish(x, body(x, *rest, **options))
        )

    source = overloads_of(function)
    bodies = source.bodies if source else [function]
    return _form(function, function.__name__ + suffix, [extend(body) for body in bodies])


def restriding(view: _F) -> _F:
    """The in-place form of a view: the tensor itself takes the view's layout."""
    entry = _followed_by(view, "_", ops.restride_in_place)
    entry.__doc__ = f"`{view.__name__}`, in place. {view.__doc__}"
    return entry


def copying(view: _F) -> _F:
    """The form of a view that gives a contiguous copy."""

    def copied(_: AnyTensor, result: Any) -> Any:
        return [ops.clone(x) for x in result] if isinstance(result, list) else ops.clone(result)

    entry = _followed_by(view, "_copy", copied)
    entry.__doc__ = f"A copy of what `{view.__name__}` gives."
    return entry
