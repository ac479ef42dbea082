"""What the built-in layers share: settings declared as fields, and PyTorch's default initialisation."""

import dataclasses
from typing import Any, ClassVar, TypeVar, dataclass_transform

from ....core.nn import initialisers
from ....core.tensor import dtype_of
from .._dialect import guarded
from .._tensor import Tensor
from ._module import Module
from ._parameter import overwrite
from ._settings import constructor, described

_L = TypeVar("_L", bound="Layer")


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
