"""Torch7's named classes: the registry that `typename`, the loader and the saver share.

An object's fields are its ordinary attributes. A field that a file lacks reads as the class's default.
"""

from collections.abc import Callable, Mapping
from functools import wraps
from types import MemberDescriptorType
from typing import Any, ClassVar

from ...core.errors import LAYOUT, StorageError, escaped
from ...core.formats.t7.values import Function
from ...core.tensor import T, count_of, storage_of

_REGISTRY: dict[str, type["Object"]] = {}


class Object:
    """The base of every Torch7 class but tensors, storages and generators.

    Defining a subclass registers it, so that files which name it load as it:
    `class Swish(nn.Module, typename="nn.Swish")`. Without `typename` its name is the class's own.
    """

    _typename: str
    _version: int = 1
    _unnamed: ClassVar[Mapping[Any, Any]] = {}
    """The fields that cannot be attributes, such as those whose keys are not strings."""

    def __init_subclass__(cls, typename: str | None = None) -> None:
        if typename or not cls.__name__.startswith("_"):
            cls._typename = typename or _default_name(cls)
            _REGISTRY[cls._typename] = cls
        if cls.__module__.startswith(f"{__package__}."):
            for name in vars(cls).keys() & {"__str__", "__repr__"}:
                setattr(cls, name, _escaping(vars(cls)[name]))

    def _upgrade(self, version: int) -> None:
        """Convert the fields of an older release, once the whole file has been read."""


def _escaping(describe: Callable[[Any], str]) -> Callable[[Any], str]:
    """An object's class name and fields may be any text from a file."""
    return wraps(describe)(lambda value: escaped(describe(value), keep=LAYOUT))


def _default_name(cls: type) -> str:
    """The library's own classes are named after their package, as in "nn.Linear"."""
    inner = cls.__module__.removeprefix(f"{__package__}.")
    return cls.__name__ if inner == cls.__module__ else f"{inner.partition('.')[0]}.{cls.__name__}"


def name_of(value: Object) -> str:
    """The class name that `typename` gives and a file records."""
    return value._typename


def version_of(value: Object) -> int:
    """The class version that a file records."""
    return value._version


def blank_instance(name: str, version: int) -> Object:
    """An object with no fields, made without running a constructor; a stand-in if the name is unknown."""
    from .nn._unknown import stand_in  # which also registers the layers

    return object.__new__(_REGISTRY[name]) if name in _REGISTRY else stand_in(name, version)


def blank_like(value: Object) -> Object:
    """An object of the same class with no fields."""
    copy = object.__new__(type(value))
    for slot in ("_typename", "_version"):
        if isinstance(getattr(type(value), slot, None), MemberDescriptorType):  # a stand-in's own
            setattr(copy, slot, getattr(value, slot))
    return copy


def set_fields(value: Object, fields: Mapping[Any, Any]) -> None:
    """Give an object the fields from a file. No descriptor runs, whatever their names are."""
    aside = {key: field for key, field in fields.items() if not is_attribute(type(value), key, field)}
    vars(value).update((key, field) for key, field in fields.items() if key not in aside)
    if aside:
        vars(value)["_unnamed"] = aside


def is_attribute(cls: type, key: Any, field: Any) -> bool:
    """A saved function cannot run, so it must not hide a method. Nor may anything hide a class's workings."""
    if not isinstance(key, str) or key == "_typename":
        return False
    if key.startswith("_"):
        return key == "_type" or not hasattr(cls, key)
    return not (isinstance(field, Function) and callable(getattr(cls, key, None)))


def upgrade(value: Object, version: int) -> None:
    """Let an object convert old fields. Call it once every object in the file has its fields."""
    value._upgrade(version)


def unexpanded(x: T) -> T:
    """A tensor for `_upgrade` to compute on. With strides of 0, a few bytes of a file could fill memory."""
    if count_of(x) > len(storage_of(x).buffer):
        raise StorageError("a tensor in it has more elements than its storage")
    return x


def fields_of(value: Object) -> dict[Any, Any]:
    """The fields to save. Lua has no field whose value is nil."""
    named = {key: field for key, field in vars(value).items() if field is not None and key != "_unnamed"}
    return {**named, **value._unnamed}
