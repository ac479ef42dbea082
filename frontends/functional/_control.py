"""Composition and looping, which Haskell has operators and monads for."""

from collections.abc import Callable
from typing import Any, TypeVar

from ._dialect import expect

__all__ = ["foldLoop", "pipe"]

_State = TypeVar("_State")


def pipe(x: Any, *functions: Callable[[Any], Any]) -> Any:
    """Pass `x` through each function in turn: `pipe(x, f, g)` is `g(f(x))`."""
    for function in expect("pipe", "functions", list[Callable], functions):
        x = function(x)
    return x


def foldLoop(x: _State, count: int, block: Callable[[_State, int], _State]) -> _State:
    """Apply `x = block(x, i)` for i from 1 to `count`."""
    expect("foldLoop", "block", Callable, block)
    for i in range(1, expect("foldLoop", "count", int, count) + 1):
        x = block(x, i)
    return x
