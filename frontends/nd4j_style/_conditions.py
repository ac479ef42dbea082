"""`Conditions`, and `BooleanIndexing`, which applies them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, overload

from ...core import dtypes, nd4j, ops
from ...core.errors import ShapeError
from ...core.tensor import T, Tensor, count_of, dtype_of, shape_of
from ._dialect import Ints, checked, overloaded
from ._families import Method, Op, dimensions_in

if TYPE_CHECKING:
    from ._array import INDArray

_TESTS: dict[str, Op] = {
    "==": lambda x, value, _: ops.eq(x, value),
    "!=": lambda x, value, _: ops.ne(x, value),
    "<": lambda x, value, _: ops.lt(x, value),
    "<=": lambda x, value, _: ops.le(x, value),
    ">": lambda x, value, _: ops.gt(x, value),
    ">=": lambda x, value, _: ops.ge(x, value),
    "near": nd4j.is_near,
    "far": lambda x, value, eps: ops.logical_not(nd4j.is_near(x, value, eps)),
    "nan": lambda x, *_: ops.isnan(x),
    "infinite": lambda x, *_: ops.isinf(x),
    "finite": lambda x, *_: ops.isfinite(x),
    "not finite": lambda x, *_: ops.logical_not(ops.isfinite(x)),
}


@dataclass(frozen=True)
class Condition:
    """A test of each element. `Conditions` makes these."""

    _test: str
    _value: float = 0
    _of_magnitude: bool = False
    _eps: float = nd4j.EPSILON

    def _mask(self, x: T, value: Any = None) -> T:
        """Where it holds: against its own value, or else another number or array."""
        tested = ops.abs(x) if self._of_magnitude else x
        return _TESTS[self._test](tested, self._value if value is None else value, self._eps)

    def getValue(self) -> float:
        """The number that elements are compared with."""
        return float(self._value)

    @checked
    def apply(self, value: float) -> bool:
        """Whether it holds for one number."""
        return ops.item(self._mask(ops.full(Tensor, (), value, dtypes.float64)))


class _Comparison(Protocol):
    def __call__(self, value: float = 0) -> Condition: ...


def _comparison(test: str, doc: str, of_magnitude: bool = False) -> Method[_Comparison]:
    def condition(value: float = 0) -> Condition:
        return Condition(test, value, of_magnitude)

    return Method(condition, doc)


def _property(test: str, doc: str) -> Method[Callable[[], Condition]]:
    def condition() -> Condition:
        return Condition(test)

    return Method(condition, doc)


class Conditions:
    """Makes conditions. The value may be left out where a method, such as `match`, gives its own."""

    equals = _comparison("==", "`x == value`.")
    notEquals = _comparison("!=", "`x != value`.")
    lessThan = _comparison("<", "`x < value`.")
    lessThanOrEqual = _comparison("<=", "`x <= value`.")
    greaterThan = _comparison(">", "`x > value`.")
    greaterThanOrEqual = _comparison(">=", "`x >= value`.")
    absLessThan = _comparison("<", "`|x| < value`.", of_magnitude=True)
    absLessThanOrEqual = _comparison("<=", "`|x| <= value`.", of_magnitude=True)
    absGreaterThan = _comparison(">", "`|x| > value`.", of_magnitude=True)
    absGreaterThanOrEqual = _comparison(">=", "`|x| >= value`.", of_magnitude=True)
    epsNotEquals = _comparison("far", "`x` is more than 1e-5 from `value`.")
    isNan = _property("nan", "`x` is NaN.")
    isInfinite = _property("infinite", "`x` is infinite.")
    isFinite = _property("finite", "`x` is neither NaN nor infinite.")
    notFinite = _property("not finite", "`x` is NaN or infinite.")

    @staticmethod
    @checked
    def epsEquals(value: float = 0, epsilon: float = nd4j.EPSILON) -> Condition:
        """`x` is at most `epsilon` from `value`."""
        return Condition("near", value, False, epsilon)


def fitted(x: Tensor, other: Any) -> Any:
    """A number or a scalar as it is, or else an array of `x`'s length in its shape."""
    if not isinstance(other, Tensor) or shape_of(other) == shape_of(x):
        return other
    if count_of(other) not in (1, count_of(x)):
        raise ShapeError(
            "shapes {shape} and {other} differ in length", shape=shape_of(x), other=shape_of(other)
        )
    return ops.reshape(other, shape_of(x) if count_of(other) == count_of(x) else ())


def replaced(x: T, mask: Any, value: Any) -> T:
    """A copy of `x` with `value`, in `x`'s type, wherever a mask holds."""
    mask = ops.cast(fitted(x, mask), dtypes.bool_)
    if isinstance(value, Tensor):
        return ops.where(mask, ops.cast(fitted(x, value), dtype_of(x)), x)
    return ops.masked_fill(x, mask, value)


class BooleanIndexing:
    """Finds and replaces the elements for which a condition holds."""

    @staticmethod
    @checked
    def replaceWhere(to: INDArray, source: float | INDArray, condition: Condition) -> None:
        """Overwrite the elements of `to` for which it holds, with a number or with those of `source`."""
        ops.copy(to, replaced(to, condition._mask(to), source))

    @staticmethod
    @checked
    def assignIf(to: INDArray, source: INDArray, condition: Condition) -> None:
        """Copy the elements of `source` for which it holds to the same places in `to`."""
        ops.copy(to, replaced(to, condition._mask(source), source))

    @staticmethod
    @checked
    def firstIndex(array: INDArray, condition: Condition, *dimensions: Ints) -> INDArray:
        """Where it first holds, along some dimensions or as a row-major position; -1 if it never does."""
        return nd4j.match_position(condition._mask(array), dimensions_in(dimensions), last=False)

    @staticmethod
    @checked
    def lastIndex(array: INDArray, condition: Condition, *dimensions: Ints) -> INDArray:
        """`firstIndex`, for where it last holds."""
        return nd4j.match_position(condition._mask(array), dimensions_in(dimensions), last=True)

    @staticmethod
    @overload
    def and_(array: INDArray, condition: Condition) -> bool:
        return ops.item(ops.all(condition._mask(array)))

    @staticmethod
    @overload
    def and_(array: INDArray, condition: Condition, dimension: Ints, /, *others: int) -> list[bool]:
        return ops.to_list(ops.flatten(ops.all(condition._mask(array), dimensions_in((dimension, *others)))))

    @staticmethod
    @overloaded
    def and_(*arguments: Any, **options: Any) -> Any:
        """Java's `and`: whether it holds everywhere, in the array or in each subtensor."""

    @staticmethod
    @overload
    def or_(array: INDArray, condition: Condition) -> bool:
        return ops.item(ops.any(condition._mask(array)))

    @staticmethod
    @overload
    def or_(array: INDArray, condition: Condition, dimension: Ints, /, *others: int) -> list[bool]:
        return ops.to_list(ops.flatten(ops.any(condition._mask(array), dimensions_in((dimension, *others)))))

    @staticmethod
    @overloaded
    def or_(*arguments: Any, **options: Any) -> Any:
        """Java's `or`: whether it holds somewhere, in the array or in each subtensor."""
