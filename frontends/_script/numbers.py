"""The language's ops on numbers and bools. An int has 64 bits, and a float follows IEEE 754 as in C."""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from ...core.errors import ArgumentError
from .._aten.types import Scalar
from .table import Body, Table

OPS = Table()
_Real: TypeAlias = bool | int | float


def _wrapped(number: Any) -> Any:
    if type(number) is int and not -(2**63) <= number < 2**63:
        return (number + 2**63) % 2**64 - 2**63
    return number


def _in_c(function: Callable[..., Any]) -> Body:
    """A function of floats that gives an infinity or NaN where Python would raise."""

    def quietly(*numbers: Any) -> Any:
        with np.errstate(all="ignore"):
            return function(*[each if type(each) is complex else float(each) for each in numbers]).item()

    return quietly


def _of_one(function: Body) -> Body:
    def body(a: _Real) -> Any:
        return function(a)

    return body


def _of_two(function: Body) -> Body:
    def body(a: Scalar, b: Scalar) -> Any:
        return function(a, b)

    return body


def _arithmetic(function: Body) -> Body:
    def body(a: Scalar, b: Scalar) -> Any:
        return _wrapped(function(a, b))

    return body


def _dividing(function: Body, in_c: Body) -> Body:
    def body(a: Scalar, b: Scalar) -> Any:
        if b:
            return _wrapped(function(a, b))
        if type(a) is type(b) is int and function is not operator.truediv:
            raise ArgumentError("division by zero")
        return _in_c(in_c)(a, b)

    return body


def _bitwise(function: Body) -> Body:
    def body(a: bool | int, b: bool | int) -> Any:
        return _wrapped(function(a, b))

    return body


def _extreme(choose: Body) -> Body:
    def body(*operands: _Real | Sequence[_Real]) -> Any:
        items: Any = operands[0] if len(operands) == 1 else operands
        best = choose(items)
        return float(best) if any(type(each) is float for each in items) else best

    return body


for _name in ("eq", "ne", "lt", "le", "gt", "ge"):
    OPS(_name)(_of_two(getattr(operator, _name)))
for _name in ("add", "sub", "mul"):
    OPS(_name)(_arithmetic(getattr(operator, _name)))
for _name in ("__and__", "__or__", "__xor__"):
    OPS(_name)(_bitwise(getattr(operator, _name)))
for _name in ("sqrt", "exp", "expm1", "log", "log10", "log1p", "sin", "cos", "tan", "sinh", "cosh", "tanh"):
    OPS(_name)(_of_one(_in_c(getattr(np, _name))))
for _name in ("sin", "cos", "tan", "sinh", "cosh", "tanh"):
    OPS(f"a{_name}")(_of_one(_in_c(getattr(np, f"arc{_name}"))))
for _name in ("erf", "erfc", "gamma", "lgamma", "fabs", "degrees", "radians", "isnan", "isinf", "isfinite"):
    OPS(_name)(_of_one(getattr(math, _name)))

OPS("div")(_dividing(operator.truediv, np.divide))
OPS("floordiv")(_dividing(lambda a, b: a // b if type(a) is type(b) is int else _floor(a / b), np.divide))
OPS("remainder")(_dividing(operator.mod, np.fmod))
OPS("__lshift__")(_bitwise(lambda a, b: a << min(b, 64)))
OPS("__rshift__")(_bitwise(operator.rshift))
OPS("pow")(_of_two(_in_c(np.power)))
OPS("fmod")(_of_two(_in_c(np.fmod)))
OPS("log")(_of_two(_in_c(lambda a, base: np.log(a) / np.log(base))))
OPS("atan2")(_of_two(math.atan2))
OPS("copysign")(_of_two(math.copysign))
OPS("divmod")(_of_two(divmod))
OPS("complex")(_of_two(complex))
OPS("gcd")(_bitwise(math.gcd))
OPS("floor")(_of_one(lambda a: _wrapped(math.floor(a))))
OPS("ceil")(_of_one(lambda a: _wrapped(math.ceil(a))))
OPS("round")(_of_one(_in_c(np.rint)))
OPS("prim::min")(_extreme(min))
OPS("prim::max")(_extreme(max))
_floor = _in_c(np.floor)


@OPS("neg")
def _neg(a: Scalar) -> Any:
    return _wrapped(-a)


@OPS("prim::abs")
def _abs(a: Scalar) -> Any:
    return _wrapped(abs(a))


@OPS("__not__")
def _not(a: bool) -> bool:
    return not a


@OPS("bool")
def _bool(a: Scalar) -> bool:
    return bool(a)


@OPS("int")
def _int(a: _Real | str) -> int:
    return _wrapped(int(a))


@OPS("float")
def _float(a: _Real | str) -> float:
    return float(a)


@OPS("ScalarImplicit")
def _number(a: Scalar) -> Scalar:
    return a


@OPS("__range_length")
def _range_length(start: int, stop: int, step: int) -> int:
    return len(range(start, stop, step))


@OPS("__derive_index")
def _derive_index(position: int, start: int, step: int) -> int:
    return _wrapped(start + position * step)
