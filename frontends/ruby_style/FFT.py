"""Discrete Fourier transforms.

The signal is first cut or padded with zeros to `n` points, or to the sizes `s`. `norm` names the direction
that divides by the number of points, by default `"backward"`; `"ortho"` divides both by its root.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, TypeAlias, Unpack

from ...core import ops
from ...core.errors import ArgumentError
from ._native import native
from ._options import TensorOptions, chosen_dtype, finished
from ._tensor import Tensor
from ._types import Ints, Ints1, Out

__all__ = [
    "fft", "fft2", "fftfreq", "fftn", "fftshift", "hfft", "hfft2", "hfftn", "ifft", "ifft2", "ifftn",
    "ifftshift", "ihfft", "ihfft2", "ihfftn", "irfft", "irfft2", "irfftn", "rfft", "rfft2", "rfftfreq",
    "rfftn",
]  # fmt: skip

_Norm: TypeAlias = Literal["backward", "ortho", "forward"] | None


def _in_one(name: str, op: Callable[..., Tensor], doc: str):  # noqa: ANN202 (inferred, so that editors see the signature)
    def function(
        input: Tensor, n: int | None = None, dim: int = -1, norm: _Norm = None, *, out: Out = None
    ) -> Tensor:
        if n is not None and n < 1:
            raise ArgumentError("a transform needs at least one point, not {count}", count=n)
        return op(input, None if n is None else [n], dim, norm)

    function.__name__, function.__doc__ = name, doc
    return native(function)


def _in_several(name: str, op: Callable[..., Tensor], default: Ints | None, doc: str):  # noqa: ANN202 (likewise)
    def function(
        input: Tensor,
        s: Ints1 | None = None,
        dim: Ints | None = default,
        norm: _Norm = None,
        *,
        out: Out = None,
    ) -> Tensor:
        return op(input, s, dim, norm)

    function.__name__, function.__doc__ = name, doc
    return native(function)


fft = _in_one("fft", ops.fftn, "The Fourier transform along one dimension.")
ifft = _in_one("ifft", ops.ifftn, "The inverse of `fft`.")
rfft = _in_one("rfft", ops.rfftn, "`fft` of a real signal, without the negative frequencies.")
irfft = _in_one("irfft", ops.irfftn, "The inverse of `rfft`. The result has `n` points, by default even.")
hfft = _in_one("hfft", ops.hfftn, "`fft` of a Hermitian signal, from half of it. The result is real.")
ihfft = _in_one("ihfft", ops.ihfftn, "The inverse of `hfft`.")

fft2 = _in_several("fft2", ops.fftn, (-2, -1), "`fft` over two dimensions.")
ifft2 = _in_several("ifft2", ops.ifftn, (-2, -1), "The inverse of `fft2`.")
rfft2 = _in_several("rfft2", ops.rfftn, (-2, -1), "`rfft` over two dimensions; the last is halved.")
irfft2 = _in_several("irfft2", ops.irfftn, (-2, -1), "The inverse of `rfft2`.")
hfft2 = _in_several("hfft2", ops.hfftn, (-2, -1), "`hfft` over two dimensions; the last is halved.")
ihfft2 = _in_several("ihfft2", ops.ihfftn, (-2, -1), "The inverse of `hfft2`.")

fftn = _in_several("fftn", ops.fftn, None, "`fft` over `dim`: by default the last `len(s)`, or all.")
ifftn = _in_several("ifftn", ops.ifftn, None, "The inverse of `fftn`.")
rfftn = _in_several("rfftn", ops.rfftn, None, "`rfft` over any dimensions; the last is halved.")
irfftn = _in_several("irfftn", ops.irfftn, None, "The inverse of `rfftn`.")
hfftn = _in_several("hfftn", ops.hfftn, None, "`hfft` over any dimensions; the last is halved.")
ihfftn = _in_several("ihfftn", ops.ihfftn, None, "The inverse of `hfftn`.")


@native
def fftshift(input: Tensor, dim: Ints | None = None) -> Tensor:
    """A spectrum with frequency 0 moved to the middle."""
    return ops.fftshift(input, dim)


@native
def ifftshift(input: Tensor, dim: Ints | None = None) -> Tensor:
    """The inverse of `fftshift`."""
    return ops.ifftshift(input, dim)


@native
def fftfreq(n: int, d: float = 1.0, *, out: Out = None, **options: Unpack[TensorOptions]) -> Tensor:
    """The frequency of each term of `fft`, for `n` samples that are `d` apart."""
    return finished(ops.fftfreq(Tensor, n, d, chosen_dtype(options)), options)


@native
def rfftfreq(n: int, d: float = 1.0, *, out: Out = None, **options: Unpack[TensorOptions]) -> Tensor:
    """The frequency of each term of `rfft`, for `n` samples that are `d` apart."""
    return finished(ops.fftfreq(Tensor, n, d, chosen_dtype(options), is_half=True), options)


def __dir__() -> list[str]:
    return __all__
