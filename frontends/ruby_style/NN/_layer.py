"""What the built-in layers share: checked constructors, printing, and PyTorch's default initialisation."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, TypeVar, dataclass_transform

from ....core.nn import initialisers
from ....core.tensor import dtype_of
from .._errors import guarded
from .._native import method
from .._tensor import Tensor
from ._module import Module
from ._parameter import overwrite

_F = TypeVar("_F", bound=Callable[..., None])
_L = TypeVar("_L", bound="Layer")


def constructor(init: _F) -> _F:
    """An `__init__` that checks its arguments, and names its class in errors."""
    init.__name__ = init.__qualname__.split(".")[-2]
    return method(init)


def in_ruby(value: Any) -> str:
    """A setting as Ruby's `inspect` shows it."""
    if isinstance(value, str):
        return f'"{value}"'
    if isinstance(value, Sequence):
        return f"[{', '.join(map(in_ruby, value))}]"
    if isinstance(value, float) and "e" in repr(value) and "." not in repr(value):
        return repr(value).replace("e", ".0e")
    return "nil" if value is None else str(value).lower()


def described(*values: Any, **settings: Any) -> str:
    """Settings as torch.rb lists them when it prints a layer."""
    return ", ".join([*map(in_ruby, values), *[f"{name}: {in_ruby(v)}" for name, v in settings.items()]])


class Layer(Module):
    """A module whose settings are declared as fields, under `@layer`."""

    __dataclass_fields__: ClassVar[dict[str, dataclasses.Field[Any]]]

    def _settings(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}

    def extra_inspect(self) -> str:
        """The settings, except tensors and those that are not set."""
        settings = self._settings()
        if not settings.get("inplace"):
            settings.pop("inplace", None)
        return described(**{name: v for name, v in settings.items() if not isinstance(v, Tensor | None)})


@dataclass_transform(eq_default=False)
def layer(cls: type[_L]) -> type[_L]:
    """Give a layer the checked constructor that stores its fields, and then runs any `__post_init__`."""
    cls = dataclasses.dataclass(eq=False, repr=False)(cls)
    cls.__init__ = constructor(cls.__init__)
    return cls


@guarded
def reset_by_fan_in(fan_in: int, *parameters: Tensor | None) -> None:
    """Draw parameters afresh, in order, uniformly within `1 / sqrt(fan_in)`."""
    for each in parameters:
        if each is not None:
            overwrite(each, initialisers.fan_in_uniform(Tensor, each.shape, dtype_of(each), fan_in))
