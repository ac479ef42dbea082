"""The fields that describe a sliding window: a prefix and an axis, as in kW, dH and padT."""

import functools
import sys
from collections.abc import Sequence

from ....core.storage import Shape
from ._arguments import require
from ._layer import _Layer


@functools.cache
def _fields(prefix: str, axes: str) -> list[str]:
    return [sys.intern(prefix + letter) for letter in axes]


class _Windowed(_Layer):
    _axes = "HW"
    """In the order of the input's dimensions."""

    def _set_sizes(self, **sizes: Sequence[int]) -> None:
        for prefix, values in sizes.items():
            for letter, value in zip(self._axes, values):
                if prefix in ("k", "d", "dilation"):
                    require(
                        value > 0, "{name} must be positive, not {value}", name=prefix + letter, value=value
                    )
                setattr(self, prefix + letter, value)

    def _sizes(self, prefix: str, default: int) -> Shape:
        sizes = ()
        for name in _fields(prefix, self._axes):
            sizes += (default if (size := getattr(self, name, None)) is None else size,)
        return sizes

    def _kernel(self) -> Shape:
        return self._sizes("k", 1)

    def _stride(self) -> Shape:
        return self._sizes("d", 1)

    def _padding(self) -> Shape:
        return self._sizes("pad", 0)

    def _dilation(self) -> Shape:
        return self._sizes("dilation", 1)

    def _listed(self, prefix: str, default: int, separator: str = ",") -> str:
        """Some sizes as Torch7 prints them, with the width before the height."""
        *time, height, width = self._sizes(prefix, default)
        return separator.join(map(str, (*time, width, height)))

    def _gaps(self) -> list[str]:
        """The dilation as it is printed, if this kind of layer has one."""
        return [self._listed("dilation", 1)] * any(self._sizes("dilation", 0))
