"""The stand-in for an object whose class is not registered."""

from typing import Any, NoReturn

from .._classes import Object, name_of
from .._dialect import Error
from ._module import Module


class _Unknown(Object):
    __slots__ = ("_typename", "_version")

    def _upgrade(self, version: int) -> None:
        if self._typename.startswith(("nn.", "cudnn.")) or vars(self).keys() & {"output", "gradInput"}:
            self.__class__ = _UnknownLayer  # pyright: ignore[reportAttributeAccessIssue]

    def __repr__(self) -> str:
        return name_of(self)


class _UnknownLayer(_Unknown, Module):
    """It can be listed, cast, copied and switched between modes. Only running it fails."""

    __slots__ = ()

    def _refuse(self, *arguments: Any, **keywords: Any) -> NoReturn:
        name = name_of(self)
        raise Error(
            f"{name} is not a known layer, so it cannot run. Define it before loading the file:\n"
            f"    class {name.rpartition('.')[2] or 'Layer'}(nn.Module, typename={name!r}):\n"
            "        def updateOutput(self, input): ...  # the saved fields are attributes of self"
        )

    forward = backward = updateOutput = updateGradInput = accGradParameters = _refuse

    def training(self) -> None:
        for module in self._children():
            module.training()
        super().training()

    def evaluate(self) -> None:
        for module in self._children():
            module.evaluate()
        super().evaluate()

    def parameters(self) -> Any:
        inside = [module._parameter_lists() for module in self._children()]
        parts = [super().parameters() or ([], []), *inside]
        return [x for each, _ in parts for x in each], [x for _, each in parts for x in each]


def stand_in(name: str, version: int) -> Object:
    """An inert object that keeps its name, version and fields, and is saved as it was loaded."""
    value = object.__new__(_Unknown)
    value._typename, value._version = name, version
    return value
