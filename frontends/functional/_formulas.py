"""hasktorch's `Torch.Elementwise`: conditions for a formula that runs on numbers and on tensors alike."""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from ...core import dtypes, ops
from ...core.tensor import dtype_of
from .._aten.forms import named
from ._dialect import typed
from ._tensor import Tensor, as_tensor

__all__ = ["emap", "eqE", "ezipWith", "geE", "gtE", "leE", "ltE", "maxE", "minE", "neE", "whereE"]

_Value: TypeAlias = Tensor | float


def _comparison(name: str, sign: str, of_numbers: Callable[..., bool], op: Callable[..., Tensor]):  # noqa: ANN202 (inferred, for editors)
    def compare(a: _Value, b: _Value) -> _Value:
        t = a if isinstance(a, Tensor) else b
        return ops.cast(op(a, b), dtype_of(t)) if isinstance(t, Tensor) else float(of_numbers(a, b))

    return typed(named(compare, name, f"1 where `a {sign} b` and 0 elsewhere, in the operands' own type."))


ltE = _comparison("ltE", "<", operator.lt, ops.lt)
leE = _comparison("leE", "<=", operator.le, ops.le)
gtE = _comparison("gtE", ">", operator.gt, ops.gt)
geE = _comparison("geE", ">=", operator.ge, ops.ge)
eqE = _comparison("eqE", "==", operator.eq, ops.eq)
neE = _comparison("neE", "!=", operator.ne, ops.ne)


def _are_numbers(*values: _Value) -> bool:
    return not any(isinstance(value, Tensor) for value in values)


@typed
def whereE(condition: _Value, a: _Value, b: _Value) -> _Value:
    """`a` where the condition is not 0, and `b` elsewhere."""
    if _are_numbers(condition, a, b):
        return a if condition != 0 else b
    return ops.where(ops.cast(as_tensor(condition), dtypes.bool_), a, b)


@typed
def maxE(a: _Value, b: _Value) -> _Value:
    """The larger of each pair."""
    pair: Any = a, b
    return max(pair) if _are_numbers(a, b) else ops.maximum(*pair)


@typed
def minE(a: _Value, b: _Value) -> _Value:
    """The smaller of each pair."""
    pair: Any = a, b
    return min(pair) if _are_numbers(a, b) else ops.minimum(*pair)


@typed
def emap(f: Callable[[Any], Any], t: Tensor) -> Tensor:
    """A formula of one number, applied to the whole tensor at once."""
    return as_tensor(f(t))


@typed
def ezipWith(f: Callable[[Any, Any], Any], a: Tensor, b: Tensor) -> Tensor:
    """`emap`, for a formula of two numbers."""
    return as_tensor(f(a, b))
