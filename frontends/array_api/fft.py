"""The standard's Fourier transforms.

The signal is first cut, or padded with zeros, to `n` or `s` points. `norm` names the direction that divides
by their number, and "ortho" divides both by its root.
"""

from collections.abc import Callable, Sequence
from typing import Any, Literal, Protocol, TypeAlias

from ...core import dtypes, ops
from ._array import Array
from ._dialect import Device, DType, checked, named
from ._promotion import inexact

__all__ = [
    "fft", "fftfreq", "fftn", "fftshift", "hfft", "ifft", "ifftn", "ifftshift", "ihfft", "irfft", "irfftn",
    "rfft", "rfftfreq", "rfftn",
]  # fmt: skip

_Norm: TypeAlias = Literal["backward", "ortho", "forward"]
_Ints: TypeAlias = Sequence[int] | None


def __dir__() -> list[str]:
    return __all__


class _AlongOne(Protocol):
    def __call__(self, x: Array, /, *, n: int | None = ..., axis: int = ..., norm: _Norm = ...) -> Array: ...


class _AlongSeveral(Protocol):
    def __call__(self, x: Array, /, *, s: _Ints = ..., axes: _Ints = ..., norm: _Norm = ...) -> Array: ...


# Each `op` is a function that gives one, because the core imports its transforms when they are first named.


def _along_one(name: str, op: Callable[[], Any], doc: str) -> _AlongOne:
    def transform(x: Array, /, *, n: int | None = None, axis: int = -1, norm: _Norm = "backward") -> Array:
        return op()(inexact(x), None if n is None else [n], axis, norm)

    return named(name, doc, transform, transform)


def _along_several(name: str, op: Callable[[], Any], doc: str) -> _AlongSeveral:
    def transform(x: Array, /, *, s: _Ints = None, axes: _Ints = None, norm: _Norm = "backward") -> Array:
        return op()(inexact(x), s, axes, norm)

    return named(name, doc, transform, transform)


fft = _along_one("fft", lambda: ops.fftn, "The discrete Fourier transform.")
ifft = _along_one("ifft", lambda: ops.ifftn, "The inverse of `fft`.")
rfft = _along_one("rfft", lambda: ops.rfftn, "The transform of a real signal, without negative frequencies.")
irfft = _along_one("irfft", lambda: ops.irfftn, "The inverse of `rfft`. `n` is the length of the result.")
hfft = _along_one("hfft", lambda: ops.hfftn, "The real transform of a Hermitian signal, given half of it.")
ihfft = _along_one("ihfft", lambda: ops.ihfftn, "The inverse of `hfft`.")
fftn = _along_several("fftn", lambda: ops.fftn, "`fft` along several axes, by default all.")
ifftn = _along_several("ifftn", lambda: ops.ifftn, "The inverse of `fftn`.")
rfftn = _along_several("rfftn", lambda: ops.rfftn, "`rfft` along the last of the axes, `fft` along the rest.")
irfftn = _along_several("irfftn", lambda: ops.irfftn, "The inverse of `rfftn`.")


@checked
def fftfreq(n: int, /, *, d: float = 1.0, dtype: DType | None = None, device: Device | None = None) -> Array:
    """The frequency of each term of `fft`, for `n` samples `d` apart."""
    return ops.fftfreq(Array, n, d, dtypes.float64 if dtype is None else dtype)


@checked
def rfftfreq(n: int, /, *, d: float = 1.0, dtype: DType | None = None, device: Device | None = None) -> Array:
    """The frequency of each term of `rfft`, for `n` samples `d` apart."""
    return ops.fftfreq(Array, n, d, dtypes.float64 if dtype is None else dtype, is_half=True)


@checked
def fftshift(x: Array, /, *, axes: int | Sequence[int] | None = None) -> Array:
    """A spectrum with frequency 0 moved to the middle."""
    return ops.fftshift(x, axes)


@checked
def ifftshift(x: Array, /, *, axes: int | Sequence[int] | None = None) -> Array:
    """The inverse of `fftshift`."""
    return ops.ifftshift(x, axes)
