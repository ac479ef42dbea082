"""How torch.rb's boundary differs: its two errors, libtorch's wording, and 0-d tensors for numbers."""

import functools
import operator
import re
from typing import TYPE_CHECKING, Any

from ...core import dtypes, errors, ops
from ...core.autograd.graph import requires_grad
from ...core.tensor import rank_of
from .._aten import types
from .._boundary import Boundary, Dialect, Rule, Wording, instance_of
from ._messages import TOO_BIG, own_message

if TYPE_CHECKING:
    from ._tensor import Tensor

DEVICE_TYPES = ("cpu", "cuda", "mps", "xpu", "meta")
_ALIASES = {
    "short": "int16", "int": "int32", "long": "int64", "half": "float16", "float": "float32",
    "double": "float64", "cfloat": "complex64", "cdouble": "complex128",
}  # fmt: skip


class Error(errors.TensorError, RuntimeError):
    """A failure of shape, dtype, index range or autograd."""

    __module__ = "tensorglot.frontends.ruby_style"

    def message(self) -> str:
        """The first line of the text, which is torch.rb's own message wherever its tests assert one."""
        return str(self).partition("\n")[0]


class NotImplementedYet(Error, NotImplementedError):
    """What torch.rb has a name for, but does not do."""

    __module__ = "tensorglot.frontends.ruby_style"

    def __init__(self, message: str = "This feature has not been implemented yet.") -> None:
        super().__init__(message)


class ArgumentError(Error, TypeError):
    """Arguments that a function cannot take."""

    __module__ = "tensorglot.frontends.ruby_style"


class _RangeError(Error, IndexError, OverflowError):
    """An index that does not fit in 64 bits."""


def noted(error: Error, note: str) -> Error:
    """An error in torch.rb's words, with the facts that they leave out as a note."""
    error.add_note(errors.escaped(note))
    return error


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


def check_device(device: object, is_factory: bool = False) -> None:
    """Refuse any device but the CPU, in the words of a libtorch that has no other."""
    if not isinstance(device, str) or device == "cpu" or re.fullmatch("cpu:(0|[1-9][0-9]?)", device):
        return
    kind = device.partition(":")[0]
    if kind == "cpu":
        message = f"Invalid device string: '{device}'"
    elif kind not in DEVICE_TYPES:
        message = f"Expected one of {', '.join(DEVICE_TYPES)} device type at start of device string: {device}"
    elif is_factory:
        message = (
            f"Could not run 'aten::empty.memory_format' with arguments from the '{kind.upper()}' backend."
        )
    else:
        message = f"PyTorch is not linked with support for {kind} devices"
    raise Error(f'{message}\nthe only device is "cpu", not "{device}"')


def _check_layout(layout: str) -> None:
    if layout != "strided":
        raise noted(Error(f"Unsupported layout: {layout}"), 'the only layout is "strided"')


def _own_rule(annotation: Any) -> Rule | None:
    """How torch.rb spells what ATen leaves to each dialect."""
    from ._generator import Generator
    from ._options import Device

    return {
        types.ScalarType: instance_of("str", str, reader=dtype_named),
        types.Generator: instance_of("Generator", Generator, reader=operator.attrgetter("_twister")),
        types.Device: instance_of("Device or str", Device, str, reader=lambda name: check_device(name, True)),
        types.Layout: instance_of("str", str, reader=_check_layout),
    }.get(annotation)


class _Boundary(Boundary):
    def translate(self, name: str, failure: BaseException) -> Exception:
        """torch.rb's message comes first. A bad call is then put in Python's terms, on a second line."""
        error: Any = super().translate(name, failure)
        if "complaint" in (facts := getattr(failure, "facts", {})):
            first = f"{name}(){facts['complaint']}" if facts["complaint"] else "No matching signatures"
            error.args = error.args if first == str(error) else (f"{first}\n{error}",)
        elif message := own_message(name, failure):
            note, error.args = str(error), (message,)
            return noted(_RangeError(message) if message == TOO_BIG else error, note)
        return error


BOUNDARY = _Boundary(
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
