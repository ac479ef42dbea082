"""The Python halves of the packages that a Torch7 installation had. Their Lua halves are in `library`."""

import functools
import importlib
import inspect
from typing import Any

from .._arguments import with_lua_arity
from .._bridge import Bridge
from .._errors import Unavailable


def python_half(bridge: Bridge, name: str) -> dict[str, Any]:
    """The public functions of one module here, for Lua. It is imported now, with the library under it.

    A function whose first parameter is `bridge` is given that of the state which calls it.
    """
    try:
        module = importlib.import_module(f"{__name__}.{name}")
    except ModuleNotFoundError as error:
        raise Unavailable(
            f'{name} needs {error.name}. Install it with: pip install "tensorglot[lua]"'
        ) from None
    functions = {}
    for key, member in vars(module).items():
        if inspect.isfunction(member) and member.__module__ == module.__name__ and not key.startswith("_"):
            if next(iter(inspect.signature(member).parameters), None) == "bridge":
                member = functools.partial(member, bridge)
                member.__name__ = key  # pyright: ignore[reportAttributeAccessIssue]
            functions[key] = bridge.function(with_lua_arity(member))
    return functions
