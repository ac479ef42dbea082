"""Scalars: the numbers that go with tensors."""

import math

from ...core.errors import ArgumentError
from ...core.ops.exchange import plain_numbers
from ._dialect import checked
from ._kinds import ScalarValue, number
from ._results import twin

__all__ = ["FloatScalar", "IntScalar", "Scalar"]


class Scalar(ScalarValue):
    """An int64 or a float64. Whatever takes one also takes a bare number."""

    __slots__ = ()

    def __init__(self, value: float) -> None:
        self._value = value if type(value) is float else plain_numbers(value)

    @checked
    def MustToInt(self) -> int:
        """The value, without its fraction."""
        if not math.isfinite(self._value):
            raise ArgumentError("{value} is not an integer", value=self._value)
        return int(number(int(self._value)))

    ToInt = twin(MustToInt)

    def MustToFloat(self) -> float:
        """The value as a float."""
        return float(self._value)

    ToFloat = twin(MustToFloat)

    def MustToString(self) -> str:
        """The value as text."""
        return str(number(self._value))

    ToString = twin(MustToString)

    def MustDrop(self) -> None:
        """Nothing: Python frees the scalar."""

    Drop = twin(MustDrop)

    def __repr__(self) -> str:
        return f"{'Float' if isinstance(self._value, float) else 'Int'}Scalar({self._value})"


@checked
def IntScalar(v: int) -> Scalar:
    """An integer scalar."""
    return Scalar(int(v))


@checked
def FloatScalar(v: float) -> Scalar:
    """A floating point scalar."""
    return Scalar(float(v))
