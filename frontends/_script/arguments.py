"""Holding a caller's values to the types that a model declares."""

from typing import Any

from ...core.errors import ArgumentTypeError
from .._boundary import UNFIT as UNFIT
from .operators import boundary_for
from .program import ANY, Program, Type
from .values import Key, Member, Object, kind_of

_NUMBERS: dict[str, Any] = {
    "bool": bool,
    "int": int,
    "float": float,
    "complex": complex,
    "number": int | float | complex,
}
_ATOMS = (type(None), bool, int, float, complex, str, Object, Member)


def _fitted_container(program: Program, value: Any, declared: Type, exactly: bool) -> Any:
    actual, parts = program.parts_of(declared, value)
    kind = {"List": list, "Tuple": tuple, "Dict": dict}.get(actual.name)
    if (kind is None and declared != ANY) or (exactly and kind not in (None, type(value))):
        return UNFIT
    items = value.values() if type(value) is dict else value
    items = [fitted(program, item, part, exactly) for item, part in zip(items, parts)]
    if type(value) is not dict:
        return UNFIT if any(each is UNFIT for each in items) else (kind or type(value))(items)
    keys = [fitted(program, key, (*actual.parts, ANY)[0], exactly) for key in value]
    is_unfit = any(each is UNFIT for each in items) or not all(isinstance(key, Key) for key in keys)
    return UNFIT if is_unfit else dict(zip(keys, items))


def fitted(program: Program, value: Any, declared: Type, exactly: bool = False) -> Any:
    """A value as code that declares this type takes it, or `UNFIT`. Containers are copied.

    Unless `exactly`, an int will do for a float, and a list and a tuple for each other.
    """
    name = declared.name
    if isinstance(value, program.tensor) and name in ("Tensor", "Any"):
        return value
    if name in ("Optional", "Union"):
        if value is None and name == "Optional":
            return None
        for is_exact in (True, exactly):
            for part in declared.parts:
                if (result := fitted(program, value, part, is_exact)) is not UNFIT:
                    return result
        return UNFIT
    if isinstance(value, list | tuple | dict):
        plain = (
            tuple(value) if isinstance(value, tuple) else dict(value) if isinstance(value, dict) else [*value]
        )
        return _fitted_container(program, plain, declared, exactly)
    if name in _NUMBERS:
        number = boundary_for(program.tensor).rules[_NUMBERS[name]].read(value)
        if number is UNFIT or (type(number) is int and not -(2**63) <= number < 2**63):
            return UNFIT
        if name == "number" or type(number) is _NUMBERS[name]:
            return number
        return UNFIT if exactly else _NUMBERS[name](number)
    if cls := program.classes.get(name):
        if type(value) is Object:
            return value if value.cls is cls or "Interface" in cls.base else UNFIT
        wanted = value.value if type(value) is Member else value
        members = cls.members.values() if isinstance(wanted, Key) else ()
        return next((each for each in members if each.value == wanted), UNFIT)
    classes = {"Any": _ATOMS, "NoneType": (type(None),), "str": (str,), "Device": (str,)}
    return value if type(value) in classes.get(name, ()) else UNFIT


def checked(program: Program, name: str, value: Any, declared: Type) -> Any:
    """`fitted`, or the error for the argument or attribute `name`."""
    if type(value) is program.tensor and declared.name == "Tensor":
        return value
    if (result := fitted(program, value, declared)) is not UNFIT:
        return result
    given = kind_of(value)
    if given == "Tensor" and not isinstance(value, program.tensor):
        given = "another dialect's; pass it through tensorglot.frontends.convert(x, facade) first"
    raise ArgumentTypeError(
        "'{name}' must be {wanted}, but got {given}", name=name, wanted=str(declared), given=given
    )
