"""Fusing a function's elementwise ops into one kernel."""

import functools
from collections.abc import Callable
from typing import ParamSpec, TypeVar

_P = ParamSpec("_P")
_R = TypeVar("_R")


def fuse(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """`function`, in any dialect, with its elementwise ops and a final sum or mean run as one kernel.

    The function runs on every call, so it always sees current closure values, shapes and dtypes; only
    the kernels are cached. Other ops run as usual. Reading a tensor's value inside it is an error.
    """
    from .trace import Tracing

    @functools.wraps(function)
    def fused(*arguments: _P.args, **options: _P.kwargs) -> _R:
        with Tracing((function, arguments, options)):
            return function(*arguments, **options)

    return fused
