"""Reading a row of text as a value of the user's type, as `FromRecord` and `FromField` derive it."""

import dataclasses
import enum
import functools
import types
import typing
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from ....core.errors import ArgumentTypeError

_Parser: TypeAlias = Callable[[Any], Any]


def _member(kind: enum.EnumType, text: str) -> Any:
    for name, member in kind.__members__.items():
        if text.strip() in (name, str(typing.cast(enum.Enum, member).value)):
            return member
    raise ValueError


def _field_parser(kind: Any) -> _Parser:
    """It raises a `ValueError` for text that is not of its kind."""
    if typing.get_origin(kind) in (typing.Union, types.UnionType) and kind.__args__[1:] == (types.NoneType,):
        present = _field_parser(kind.__args__[0])
        return lambda text: present(text) if text.strip() else None
    if hasattr(kind, "parseField"):
        parse = kind.parseField
    elif isinstance(kind, enum.EnumType):
        parse = functools.partial(_member, kind)
    elif kind in (str, int, float):
        parse = kind
    else:
        raise ArgumentTypeError(
            "a field must be a str, an int, a float, an enum or a class with parseField, not {kind!r}",
            kind=kind,
        )

    def parsed(text: str) -> Any:
        try:
            value = parse(text)
        except (ValueError, KeyError):
            value = None
        if value is None:
            raise ValueError(f"{text[:40]!r} is not a valid {kind.__name__}")
        return value

    return parsed


def _fields_of(kind: Any) -> dict[str, _Parser]:
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        names = [field.name for field in dataclasses.fields(kind) if field.init]
    elif hasattr(kind, "_fields"):
        names = kind._fields
    else:
        raise ArgumentTypeError("cannot read a row as {kind!r}: use a dataclass or a named tuple", kind=kind)
    hints = typing.get_type_hints(kind)
    return {name: _field_parser(hints.get(name, str)) for name in names}


def _each(parsers: Sequence[_Parser], row: Sequence[str]) -> list[Any]:
    if len(row) != len(parsers):
        raise ValueError(f"expected {len(parsers)} fields, but there are {len(row)}")
    return [parse(text) for parse, text in zip(parsers, row)]


def row_parser(kind: Any) -> Callable[[list[str]], Any]:
    """What reads a list of fields by position."""
    if hasattr(kind, "parseRecord"):
        return kind.parseRecord
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin is list:
        parse = _field_parser(parts[0])
        return lambda row: [*map(parse, row)]
    if origin is tuple:
        parsers = [*map(_field_parser, parts)]
        return lambda row: tuple(_each(parsers, row))
    fields = _fields_of(kind)
    return lambda row: kind(**dict(zip(fields, _each([*fields.values()], row))))


def named_row_parser(kind: Any) -> Callable[[dict[str, str]], Any]:
    """What reads fields by their columns' names. It passes over columns that the type does not have."""
    if hasattr(kind, "parseNamedRecord"):
        return kind.parseNamedRecord
    if typing.get_origin(kind) is dict:
        parse = _field_parser(typing.get_args(kind)[1])
        return lambda row: {name: parse(text) for name, text in row.items()}
    fields = _fields_of(kind)

    def parsed(row: Mapping[str, str]) -> Any:
        if missing := [name for name in fields if name not in row]:
            raise ValueError(f"the header has no column {missing[0]!r}")
        return kind(**{name: parse(row[name]) for name, parse in fields.items()})

    return parsed
