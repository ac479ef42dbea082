"""Gradient clipping."""

from collections.abc import Sequence

from ....core import ops
from ....core.optim import rules
from .._native import native
from .._tensor import Tensor

__all__ = ["clip_grad_norm_", "clip_grad_value_"]


def _gradients(parameters: Tensor | Sequence[Tensor]) -> list[Tensor]:
    listed = [parameters] if isinstance(parameters, Tensor) else parameters
    return [each.grad for each in listed if each.grad is not None]


@native
def clip_grad_norm_(parameters: Tensor | Sequence[Tensor], max_norm: float, norm_type: float = 2.0) -> Tensor:
    """Scale the gradients in place so that their joint norm is at most `max_norm`. Returns what it was."""
    return ops.alias(rules.clip_norm(_gradients(parameters), max_norm, norm_type), Tensor)


@native
def clip_grad_value_(parameters: Tensor | Sequence[Tensor], clip_value: float) -> None:
    """Clamp the gradients in place to within `clip_value` of zero."""
    rules.clip_values(_gradients(parameters), clip_value)


def __dir__() -> list[str]:
    return __all__
