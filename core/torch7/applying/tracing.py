"""Writing a function's loop by running it on symbols, once for each way through its branches.

The loop holds every number as a float64, and keeps Python's meaning with guards: it returns the
element's position where Python would raise, or where an integer would outgrow 53 bits. Constants
are arguments of the loop, so a captured value can change without recompiling.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ...dtypes import DType
from .isolation import isolated, refuse

_EXACT = 2**53
_MOST_BRANCHES = 40  # on one path; a loop that runs until the data says stop exceeds it
_MOST_LINES = 1000


class Program(NamedTuple):
    """The source of `loop(constants, x0, x1, ...)`, which returns how many elements it has done."""

    source: str
    constants: list[float]


class _Fork(BaseException):
    """The run has come to a branch that it has no decision for."""


class _TooLong(BaseException):
    """The function does not unroll into a short loop body."""


class _Run:
    """One run along given decisions. It keeps only the lines after the last of them: the rest are known."""

    def __init__(self, decisions: Sequence[bool], constants: list[float]) -> None:
        self._pending, self._constants = list(reversed(decisions)), constants
        self._symbols = 0
        self.lines: list[str] = []

    def emit(self, line: str) -> None:
        if not self._pending:
            self.lines.append(line)
        if len(self.lines) > _MOST_LINES:
            raise _TooLong

    def require(self, condition: str) -> None:
        self.emit(f"if not ({condition}): return i")

    def decide(self, name: str) -> bool:
        if not self._pending:
            raise _Fork(name)
        return self._pending.pop()

    def define(self, kind: type, expression: str) -> _Symbol:
        """A new variable. A bool's expression is a condition."""
        self._symbols += 1
        name = f"v{self._symbols}"
        if kind is int:
            self.emit(f"{name} = ({expression}) + 0.0")  # an integer has no negative zero
            self.require(f"abs({name}) < {_EXACT}.0")
        else:
            self.emit(f"{name} = 1.0 if {expression} else 0.0" if kind is bool else f"{name} = {expression}")
        return _Symbol(self, name, kind)

    def symbol(self, value: Any) -> _Symbol:
        """A symbol as it is, or a number as a constant."""
        if isinstance(value, _Symbol):
            return value
        if type(value) not in (float, int, bool) or (type(value) is int and abs(value) >= _EXACT):
            refuse()
        if not self._pending:
            self._constants.append(value)
        return _Symbol(self, f"c{len(self._constants) - 1}", type(value))


def _common_kind(a: _Symbol, b: _Symbol) -> type:
    return float if float in (a._kind, b._kind) else int


def _arithmetic(operator: str) -> Callable[[_Symbol, _Symbol], _Symbol]:
    def compute(a: _Symbol, b: _Symbol) -> _Symbol:
        if operator in ("/", "//", "%"):
            a._run.require(f"{b._name} != 0")
        return a._run.define(
            float if operator == "/" else _common_kind(a, b), f"{a._name} {operator} {b._name}"
        )

    return compute


def _bitwise(operator: str) -> Callable[[_Symbol, _Symbol], _Symbol]:
    def compute(a: _Symbol, b: _Symbol) -> _Symbol:
        kind = bool if a._kind is b._kind is bool else _common_kind(a, b)
        return refuse() if kind is float else a._run.define(kind, f"int({a._name}) {operator} int({b._name})")

    return compute


def _comparison(operator: str) -> Callable[[_Symbol, _Symbol], _Symbol]:
    return lambda a, b: a._run.define(bool, f"{a._name} {operator} {b._name}")


def _library_call(name: str, *operands: _Symbol) -> _Symbol:
    """A function of `math`. Python raises when one makes a NaN or an infinity out of none."""
    run, names = operands[0]._run, [each._name for each in operands]
    result = run.define(float, f"math.{name}({', '.join(names)})")
    had_nan = " or ".join(f"math.isnan({each})" for each in names)
    had_infinity = " or ".join(f"math.isinf({each})" for each in names)
    is_inherited = f"{had_nan} or (math.isinf({result._name}) and ({had_infinity}))"
    run.require(f"math.isfinite({result._name}) or {is_inherited}")
    return result


def _power(a: _Symbol, b: _Symbol) -> _Symbol:
    result = _library_call("pow", a, b)
    return a._run.define(int, result._name) if _common_kind(a, b) is int and b >= 0 else result


def _method(compute: Callable[[_Symbol, _Symbol], _Symbol]) -> Callable[[_Symbol, Any], Any]:
    return lambda self, other: compute(self, self._run.symbol(other))


def _methods(compute: Callable[[_Symbol, _Symbol], _Symbol]) -> tuple[Callable[[_Symbol, Any], Any], ...]:
    return _method(compute), _method(lambda a, b: compute(b, a))


def _rounding(template: str) -> Callable[[_Symbol], _Symbol]:
    def rounded(x: _Symbol) -> _Symbol:
        x._run.require(f"abs({x._name}) < {_EXACT}.0")
        return x._run.define(int, template.format(x._name))

    return rounded


class _Symbol:
    """A Python float, int or bool whose value only the loop will know."""

    __slots__ = ("_kind", "_name", "_run")

    def __init__(self, run: _Run, name: str, kind: type) -> None:
        self._run, self._name, self._kind = run, name, kind

    def __bool__(self) -> bool:
        return self._run.decide(self._name)

    def _unary(self, function: str) -> _Symbol:
        return self._run.define(_common_kind(self, self), f"{function}({self._name})")

    def __neg__(self) -> _Symbol:
        return self._unary("-")

    def __pos__(self) -> _Symbol:
        return self._unary("+")

    def __abs__(self) -> _Symbol:
        return self._unary("abs")

    __add__, __radd__ = _methods(_arithmetic("+"))
    __sub__, __rsub__ = _methods(_arithmetic("-"))
    __mul__, __rmul__ = _methods(_arithmetic("*"))
    __truediv__, __rtruediv__ = _methods(_arithmetic("/"))
    __floordiv__, __rfloordiv__ = _methods(_arithmetic("//"))
    __mod__, __rmod__ = _methods(_arithmetic("%"))
    __pow__, __rpow__ = _methods(_power)
    __and__, __rand__ = _methods(_bitwise("&"))
    __or__, __ror__ = _methods(_bitwise("|"))
    __xor__, __rxor__ = _methods(_bitwise("^"))
    __lt__, __gt__ = _methods(_comparison("<"))
    __le__, __ge__ = _methods(_comparison("<="))
    __eq__ = _method(_comparison("=="))  # pyright: ignore[reportAssignmentType]
    __ne__ = _method(_comparison("!="))  # pyright: ignore[reportAssignmentType]
    __floor__ = _rounding("math.floor({})")
    __ceil__ = _rounding("math.ceil({})")
    __trunc__ = _rounding("int({})")
    __round__ = _rounding("round({})")
    __hash__ = __repr__ = __format__ = refuse


def _stand_in(real: Callable[..., Any], arity: int, compute: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any) -> Any:
        for each in arguments:
            if isinstance(each, _Symbol):
                return compute(*map(each._run.symbol, arguments)) if len(arguments) == arity else refuse()
        return real(*arguments)

    return call


def _from_library(real: Callable[..., Any], arity: int) -> Callable[..., Any]:
    return _stand_in(real, arity, lambda *operands: _library_call(real.__name__, *operands))


def _predicate(real: Callable[..., Any]) -> Callable[..., Any]:
    return _stand_in(real, 1, lambda x: x._run.define(bool, f"math.{real.__name__}({x._name})"))


# Only functions that Python and numba both take straight from the C library, so that they agree exactly.
_OF_ONE = (
    "sqrt exp expm1 log log1p log2 log10 sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh erf fabs"
)
_THROUGH_OPERATORS = (abs, min, max, pow, round, bool, range, len, math.floor, math.ceil, math.trunc)

_STAND_INS: dict[Any, Any] = {
    **{real: real for real in _THROUGH_OPERATORS},
    **{getattr(math, name): _from_library(getattr(math, name), 1) for name in _OF_ONE.split()},
    **{real: _from_library(real, 2) for real in (math.pow, math.atan2, math.copysign)},
    **{real: _predicate(real) for real in (math.isnan, math.isinf, math.isfinite)},
    int: _stand_in(int, 1, math.trunc),
    float: _stand_in(float, 1, lambda x: x._run.define(float, x._name)),
}


def _store(run: _Run, result: Any, dtype: DType) -> None:
    if result is None:
        run.emit("pass")
        return
    value = run.symbol(result)
    if value._kind is bool:
        refuse()
    if dtype.kind != "f":
        run.require(f"abs({value._name}) < {2**63}.0")
    run.emit(f"x0[i] = {value._name}" if dtype.kind == "f" else f"x0[i] = int({value._name})")


def trace(function: Callable[..., Any], dtype: DType, arity: int) -> Program | None:
    """The loop for a function of `arity` elements of this dtype, or None if it is not pure and numeric."""
    constants: list[float] = []
    body: list[str] = []

    def explore(decisions: tuple[bool, ...]) -> bool:
        """Write all that follows these decisions, and tell whether any of it reaches a result."""
        if len(decisions) > _MOST_BRANCHES or len(body) > _MOST_LINES:
            raise _TooLong
        run, indent = _Run(decisions, constants), "    " * (2 + len(decisions))
        condition, has_result = None, False
        try:
            elements = [
                run.define(float if dtype.kind == "f" else int, f"float64(x{n}[i])") for n in range(arity)
            ]
            _store(run, copy(*elements), dtype)
            has_result = True
        except _Fork as fork:
            condition = fork.args[0]
        except Exception:  # the real function will show what happens here
            run.lines.append("return i")
        body.extend(indent + line for line in run.lines)
        if condition is not None:
            for heading, decision in ((f"if {condition} != 0:", True), ("else:", False)):
                body.append(indent + heading)
                has_result |= explore((*decisions, decision))
        return has_result

    try:
        copy = isolated(function, _STAND_INS)
        if not explore(()):
            return None
    except (_TooLong, RecursionError):
        return None
    lines = [
        f"def loop(constants, {', '.join(f'x{n}' for n in range(arity))}):",
        *[f"    c{n} = constants[{n}]" for n in range(len(constants))],
        "    for i in range(len(x0)):",
        *body,
        "    return len(x0)",
    ]
    return Program("\n".join(lines), constants)
