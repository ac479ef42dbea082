"""Giving public classes and functions their public module, for `help()`, tracebacks and pickles."""

import sys
import typing
from types import FunctionType
from typing import Any

DEFINED_IN: dict[type, str] = {}
"""The module that has a class's source. `inspect` would look for that in `__module__`."""


def publish(home: str, *unlisted: type) -> None:
    """Call last in a public module. Its private modules keep their names, so older pickles still load.

    `unlisted` classes, such as kinds of error, can be found there too. Its `__dir__` should leave them out.
    """
    names = vars(sys.modules[home])
    facade = ".".join(home.split(".")[:3])

    def is_private(value: Any) -> bool:
        return value.__module__.startswith(facade) and "._" in value.__module__

    def move(function: Any, qualname: str) -> None:
        overloads = typing.get_overloads(function)
        for each in (function, *overloads):
            each.__module__, each.__qualname__ = home, qualname
        for each in overloads:
            typing.overload(each)  # they are filed under those two names

    names.update({cls.__name__: cls for cls in unlisted})
    listed = [names[name] for name in names["__all__"] if getattr(names.get(name), "__name__", None) == name]
    listed += unlisted
    for value in listed:
        if type(value) is FunctionType and is_private(value):
            move(value, value.__name__)
    for value in listed:
        for cls in filter(is_private, (*value.__mro__, type(value))) if isinstance(value, type) else ():
            hints = vars(cls).get("__annotations__", {})
            for name, hint in hints.items():
                if isinstance(text := getattr(hint, "__forward_arg__", hint), str):
                    hints[name] = typing.ForwardRef(text, False, cls.__module__, is_class=True)
            for name, member in vars(cls).items():
                if isinstance(member, type) and member.__qualname__ == f"{cls.__qualname__}.{name}":
                    listed.append(member)
                function = member.__func__ if type(member) is staticmethod else member
                if (
                    type(function) is FunctionType
                    and is_private(function)
                    and getattr(value, name) is function
                ):
                    move(function, f"{value.__qualname__}.{name}")
            DEFINED_IN[cls], cls.__module__ = cls.__module__, home
