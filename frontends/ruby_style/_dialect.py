"""How torch.rb's boundary differs: its two errors, libtorch's wording, and 0-d tensors for numbers."""

import functools
from typing import Any

from ...core import errors, ops
from ...core.autograd.graph import requires_grad
from ...core.tensor import rank_of
from .._boundary import Boundary, Dialect, Wording


class Error(errors.TensorError, RuntimeError):
    """A failure of shape, dtype, index range or autograd."""

    __module__ = "tensorglot.frontends.ruby_style"


class ArgumentError(Error, TypeError):
    """Arguments that a function cannot take."""

    __module__ = "tensorglot.frontends.ruby_style"


@functools.cache
def _tensor_class() -> type:
    from ._tensor import Tensor

    return Tensor


def _as_numbers(value: Any) -> Any:
    """A value in which 0-d tensors outside the graph have become numbers."""
    if isinstance(value, list | tuple):
        return [each if isinstance(each, list | tuple) else _as_numbers(each) for each in value]
    is_number = isinstance(value, _tensor_class()) and not rank_of(value) and not requires_grad(value)
    return ops.item(value) if is_number else value


BOUNDARY = Boundary(
    Dialect(
        tensor=_tensor_class,
        errors={Exception: Error, errors.ArgumentError: ArgumentError},
        wording=Wording(
            failure="{name}(): {message}",
            wrong_type="argument '{parameter}' must be {wanted}, not {given}",
            wrong_element="argument '{parameter}' must be {wanted}, "
            "but found element of type {given} at pos {place}",
            list_of="array of {}s",
        ),
        coerce=_as_numbers,
    )
)
translate, guarded = BOUNDARY.translate, BOUNDARY.guard
