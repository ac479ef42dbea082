"""Devices, of which there is one."""

from ._dialect import check_device
from ._native import method, native


class Device:
    """Where a tensor lives. The only device is "cpu"."""

    __slots__ = ()

    @method
    def __init__(self, name: str) -> None:
        check_device(name)

    def type(self) -> str:
        """Always "cpu"."""
        return "cpu"

    def index(self) -> None:
        """Always None: the CPU has no number."""

    def inspect(self) -> str:
        """The device as torch.rb prints it."""
        return 'device(type: "cpu")'

    __repr__ = inspect
    __str__ = type

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Device)

    def __hash__(self) -> int:
        return hash("cpu")


CPU = object.__new__(Device)


@native
def device(name: Device | str) -> Device:
    """The device with this name. Any name but "cpu" is an error."""
    check_device(name)
    return CPU
