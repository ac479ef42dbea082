"""The stand-in for an object whose class is not registered."""

from .._classes import Object


class _Unknown(Object):
    __slots__ = ("_typename", "_version")


def stand_in(name: str, version: int) -> Object:
    """An inert object that keeps its name, version and fields, and is saved as it was loaded."""
    value = object.__new__(_Unknown)
    value._typename, value._version = name, version
    return value
