"""Devices: the CPU, with or without an index."""

from ._dialect import check_device
from ._native import method, native


class Device:
    """Where a tensor lives: "cpu". As in torch.rb, "cpu:0" is the same place, but not an equal device."""

    __slots__ = ("_index",)

    @method
    def __init__(self, name: str) -> None:
        check_device(name)
        if index := name.partition(":")[2]:
            self._index = int(index)

    def type(self) -> str:
        """Always "cpu"."""
        return "cpu"

    def index(self) -> int | None:
        """The number after the colon, if there was one."""
        return getattr(self, "_index", None)

    def is_index(self) -> bool:
        """Whether it has an index."""
        return self.index() is not None

    def inspect(self) -> str:
        """The device as torch.rb prints it."""
        return f'device(type: "cpu", index: {self._index})' if self.is_index() else 'device(type: "cpu")'

    def to_s(self) -> str:
        """The name that makes this device."""
        return f"cpu:{self._index}" if self.is_index() else "cpu"

    __repr__ = inspect
    __str__ = to_s

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Device) and other.index() == self.index()

    def __hash__(self) -> int:
        return hash(self.to_s())


CPU = object.__new__(Device)


@native
def device(name: Device | str) -> Device:
    """The device with this name. Any but the CPU is an error."""
    return name if isinstance(name, Device) else Device(name)
