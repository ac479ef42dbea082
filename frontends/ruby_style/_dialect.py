"""How torch.rb's boundary differs: its two errors, libtorch's wording, and 0-d tensors for numbers."""

import functools
import operator
from typing import TYPE_CHECKING, Any

from ...core import dtypes, errors, ops
from ...core.autograd.graph import requires_grad
from ...core.tensor import rank_of
from .._aten import types
from .._boundary import Boundary, Dialect, Rule, Wording, instance_of

if TYPE_CHECKING:
    from ._tensor import Tensor

_ALIASES = {
    "short": "int16", "int": "int32", "long": "int64", "half": "float16", "float": "float32",
    "double": "float64", "cfloat": "complex64", "cdouble": "complex128",
}  # fmt: skip


class Error(errors.TensorError, RuntimeError):
    """A failure of shape, dtype, index range or autograd."""

    __module__ = "tensorglot.frontends.ruby_style"


class ArgumentError(Error, TypeError):
    """Arguments that a function cannot take."""

    __module__ = "tensorglot.frontends.ruby_style"


@functools.cache
def tensor_class() -> type["Tensor"]:
    """It is imported late, since its methods are made with this boundary."""
    from ._tensor import Tensor

    return Tensor


def _as_numbers(value: Any) -> Any:
    """A value in which 0-d tensors outside the graph have become numbers."""
    if isinstance(value, (list, tuple)):
        return [each if isinstance(each, (list, tuple)) else _as_numbers(each) for each in value]
    is_number = isinstance(value, tensor_class()) and not rank_of(value) and not requires_grad(value)
    return ops.item(value) if is_number else value


@functools.cache
def dtype_named(name: str) -> dtypes.DType:
    """The core's dtype for a name or an alias."""
    return dtypes.named(_ALIASES.get(name, name))


@functools.cache
def name_of(dtype: dtypes.DType) -> str:
    """A dtype's name, which NumPy is slow to work out."""
    return dtype.name


def check_device(device: object) -> None:
    """Refuse any device but the CPU."""
    if isinstance(device, str) and device not in ("cpu", "cpu:0"):
        raise Error(f'the only device is "cpu", not "{device}"')


def _check_layout(layout: str) -> None:
    if layout != "strided":
        raise Error(f'the only layout is "strided", not "{layout}"')


def _own_rule(annotation: Any) -> Rule | None:
    """How torch.rb spells what ATen leaves to each dialect."""
    from ._generator import Generator
    from ._options import Device

    return {
        types.ScalarType: instance_of("str", str, reader=dtype_named),
        types.Generator: instance_of("Generator", Generator, reader=operator.attrgetter("_twister")),
        types.Device: instance_of("Device or str", Device, str, reader=check_device),
        types.Layout: instance_of("str", str, reader=_check_layout),
    }.get(annotation)


BOUNDARY = Boundary(
    Dialect(
        tensor=tensor_class,
        errors={Exception: Error, errors.ArgumentError: ArgumentError},
        wording=Wording(
            failure="{name}(): {message}",
            wrong_type="argument '{parameter}' must be {wanted}, not {given}",
            wrong_element="argument '{parameter}' must be {wanted}, "
            "but found element of type {given} at pos {place}",
            list_of="array of {}s",
        ),
        own_rule=_own_rule,
        coerce=_as_numbers,
    )
)
translate, guarded = BOUNDARY.translate, BOUNDARY.guard
