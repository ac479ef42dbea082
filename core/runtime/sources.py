"""What a kernel is made of: the helpers that it calls, and a fingerprint of all their code."""

import hashlib
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

from .primitives import DECLARED

_PACKAGE = __name__.partition(".")[0]


def _is_helper(value: object) -> bool:
    return isinstance(value, FunctionType) and value not in DECLARED


def _references(function: Callable[..., Any]) -> Iterator[object]:
    """The values of the closure cells, globals and attributes of our modules that a function names."""
    names = function.__code__.co_names
    yield from (cell.cell_contents for cell in function.__closure__ or ())
    for name in names:
        value = function.__globals__.get(name)
        yield value
        if isinstance(value, ModuleType) and value.__name__.startswith(_PACKAGE):
            yield from (vars(value).get(attribute) for attribute in names)


def functions_under(kernel: Callable[..., Any]) -> list[Callable[..., Any]]:
    """A kernel and every plain function that it reaches."""
    found: list[Any] = [kernel]
    for function in found:
        found.extend(value for value in _references(function) if _is_helper(value) and value not in found)
    return found


def _describe(value: object) -> str:
    if isinstance(value, CodeType):
        return repr((value.co_code, value.co_names, [_describe(each) for each in value.co_consts]))
    if isinstance(value, ModuleType):
        return value.__name__
    return f"{value.__module__}.{value.__qualname__}" if isinstance(value, FunctionType) else repr(value)


def fingerprint(kernel: Callable[..., Any], *facts: object) -> str:
    """A digest that changes with the code or constants of the kernel or of any helper, or with `facts`."""
    functions = functions_under(kernel)
    parts = [repr(facts)]
    for function in functions:
        parts += [_describe(function.__code__), repr(function.__defaults__)]
        parts += [
            f"helper {functions.index(value)}" if _is_helper(value) else _describe(value)  # type: ignore[arg-type]
            for value in _references(function)
        ]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:32]
