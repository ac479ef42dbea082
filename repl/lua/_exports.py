"""Describing the facade's functions and classes to Lua, by what they are rather than from a list."""

import importlib
import inspect
import operator
from collections.abc import Iterator
from typing import Any

from ...frontends import lua_style as torch
from ...frontends.lua_style.internal import NAMES, Object
from ._arguments import storing_nils, with_lua_arity
from ._bridge import Bridge
from ._views import members_of

_SPECIAL = {
    "__init__": "__init",
    "__str__": "__tostring__",
    "__call__": "__call__",
    "__len__": "__len__",
    "__neg__": "__unm__",
    "__rsub__": "__sub__",
}
_CLASS_FIELDS = {"nDim"}
"""What Torch7 keeps in a class. Python's other class attributes are defaults, for fields that are nil."""
_TENSOR_OPERATORS = {
    "__add__": operator.add,
    "__sub__": operator.sub,
    "__mul__": operator.mul,
    "__div__": operator.truediv,
    "__mod__": operator.mod,
    "__unm__": lambda x, *_: -x,
    "__len__": lambda x, *_: x.size(),
    "__tostring__": lambda x: str(x),
}


def _subscript(flat: tuple[Any, ...]) -> list[Any]:
    """A table such as {2, {1, 3}, {}}, from each item's length, or -1 for a number, and its two bounds."""
    if len(flat) == 3:
        return [flat[1] if flat[0] < 0 else flat[1 : 1 + flat[0]]]
    return _subscript(flat[:3]) + _subscript(flat[3:])


def _get_part(x: Any, *flat: Any) -> Any:
    return x[_subscript(flat)]


def _put_part(x: Any, value: Any, *flat: Any) -> None:
    x[_subscript(flat)] = value


_PARTS = {"get_part": _get_part, "put_part": _put_part}


def _public(owner: Any) -> Iterator[tuple[str, Any]]:
    members = ((name, getattr(owner, name)) for name in dir(owner) if not name.startswith("_"))
    return ((name, each) for name, each in members if not isinstance(each, property))


def tensor_library(bridge: Bridge) -> dict[str, Any]:
    """What `library/torch.lua` makes the `torch` package from."""
    loaded = vars(torch).items()  # `dir` would import the parts that load on first use
    groups = {
        "functions": {name: each for name, each in loaded if name[0] != "_" and inspect.isfunction(each)},
        "Tensor": dict(_public(torch.Tensor)) | _TENSOR_OPERATORS,
        "Storage": dict(_public(torch.Storage))
        | {"__tostring__": lambda x: str(x), "__len__": lambda x, *_: len(x)},
        "subscripts": {"get": operator.getitem, "put": operator.setitem} | _PARTS,
        "constructors": {
            name + kind: getattr(torch, name + kind)
            for name in NAMES.values()
            for kind in ("Tensor", "Storage")
        }
        | {"Generator": torch.Generator},
    }
    library = {
        group: {name: bridge.tensor_function(function) for name, function in functions.items()}
        for group, functions in groups.items()
    }
    for fills_a_table in (torch.split, torch.chunk, torch.multinomialAliasSetup):
        library["functions"][fills_a_table.__name__] = bridge.function(fills_a_table)
    bridge.box_as(torch.Generator, "torch.Generator")
    return library


def _name_of(cls: type) -> str | None:
    name = vars(cls).get("_typename")
    return name if isinstance(name, str) else None


def _own_members(cls: type, parent: type) -> dict[str, Any]:
    """The members that a class adds to its Lua parent's, under their Lua names."""
    inherited = members_of(parent)
    return {
        _SPECIAL.get(name, name): member
        for name, member in members_of(cls).items()
        if (name in _SPECIAL or not name.startswith("_")) and member is not inherited.get(name)
    }


def _exported(bridge: Bridge, key: str, member: Any) -> Any:
    if key == "__sub__":  # Lua gives the operands in the order written
        return bridge.function(lambda left, right: member(right, left))
    if inspect.isfunction(member):
        return bridge.function(with_lua_arity(storing_nils(member) if key == "__init" else member), member)
    if isinstance(member, staticmethod):
        return bridge.function(with_lua_arity(member.__func__))
    return member if key in _CLASS_FIELDS else None


def define_class(bridge: Bridge, cls: type[Object]) -> None:
    """Give Lua a class and its ancestors, unless it has them."""
    name = _name_of(cls)
    if name is None or name in bridge.classes:
        return
    parent = next(filter(_name_of, cls.__mro__[1:]), Object)
    define_class(bridge, parent)
    bridge.classes[name] = cls
    members = {key: _exported(bridge, key, member) for key, member in _own_members(cls, parent).items()}
    bridge.call(bridge.module.define_class, name, _name_of(parent), members | {"__version": cls._version})


def package(bridge: Bridge, name: str) -> tuple[dict[str, Any], dict[str, str]]:
    """A part of the facade, such as "nn": its functions and inner parts, and its classes' full names."""
    functions, classes = {}, {}
    module = importlib.import_module(f"{torch.__name__}.{name}")
    for key, member in _public(module):
        if key not in getattr(module, "__all__", [key]):
            continue
        if inspect.ismodule(member) and member.__name__ == f"{module.__name__}.{key}":
            functions[key] = package(bridge, f"{name}.{key}")[0]
        elif inspect.isfunction(member):
            functions[key] = bridge.function(with_lua_arity(member))
        elif isinstance(member, type) and issubclass(member, Object):
            define_class(bridge, member)
            classes[key] = member._typename
    return functions, classes
