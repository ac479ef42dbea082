"""Discrete Fourier transforms.

The signal is first cut or padded with zeros to `n` points, or to the sizes `s`. `norm` names the direction
that divides by the number of points, by default `"backward"`; `"ortho"` divides both by its root.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, TypeAlias, Unpack

from ...core import ops
from ...core.errors import ArgumentError
from .forms import chosen_dtype, finished, named
from .types import Ints, Ints1, Out, Tensor, TensorOptions

_Norm: TypeAlias = Literal["backward", "ortho", "forward"] | None


def _in_one(name: str, op: Callable[..., Any], doc: str):  # noqa: ANN202 (inferred, so that editors see the signature)
    def function(
        input: Tensor, n: int | None = None, dim: int = -1, norm: _Norm = None, *, out: Out = None
    ) -> Tensor:
        if n is not None and n < 1:
            raise ArgumentError("a transform needs at least one point, not {count}", count=n)
        return op(input, None if n is None else [n], dim, norm)

    return named(function, name, doc)


def _in_several(name: str, op: Callable[..., Any], default: Ints | None, doc: str):  # noqa: ANN202 (likewise)
    def function(
        input: Tensor,
        s: Ints1 | None = None,
        dim: Ints | None = default,
        norm: _Norm = None,
        *,
        out: Out = None,
    ) -> Tensor:
        return op(input, s, dim, norm)

    return named(function, name, doc)


fft_fft = _in_one("fft_fft", ops.fftn, "The Fourier transform along one dimension.")
fft_ifft = _in_one("fft_ifft", ops.ifftn, "The inverse of `fft`.")
fft_rfft = _in_one("fft_rfft", ops.rfftn, "`fft` of a real signal, without the negative frequencies.")
fft_irfft = _in_one(
    "fft_irfft", ops.irfftn, "The inverse of `rfft`. The result has `n` points, by default even."
)
fft_hfft = _in_one("fft_hfft", ops.hfftn, "`fft` of a Hermitian signal, from half of it. The result is real.")
fft_ihfft = _in_one("fft_ihfft", ops.ihfftn, "The inverse of `hfft`.")

fft_fft2 = _in_several("fft_fft2", ops.fftn, (-2, -1), "`fft` over two dimensions.")
fft_ifft2 = _in_several("fft_ifft2", ops.ifftn, (-2, -1), "The inverse of `fft2`.")
fft_rfft2 = _in_several("fft_rfft2", ops.rfftn, (-2, -1), "`rfft` over two dimensions; the last is halved.")
fft_irfft2 = _in_several("fft_irfft2", ops.irfftn, (-2, -1), "The inverse of `rfft2`.")
fft_hfft2 = _in_several("fft_hfft2", ops.hfftn, (-2, -1), "`hfft` over two dimensions; the last is halved.")
fft_ihfft2 = _in_several("fft_ihfft2", ops.ihfftn, (-2, -1), "The inverse of `hfft2`.")

fft_fftn = _in_several("fft_fftn", ops.fftn, None, "`fft` over `dim`: by default the last `len(s)`, or all.")
fft_ifftn = _in_several("fft_ifftn", ops.ifftn, None, "The inverse of `fftn`.")
fft_rfftn = _in_several("fft_rfftn", ops.rfftn, None, "`rfft` over any dimensions; the last is halved.")
fft_irfftn = _in_several("fft_irfftn", ops.irfftn, None, "The inverse of `rfftn`.")
fft_hfftn = _in_several("fft_hfftn", ops.hfftn, None, "`hfft` over any dimensions; the last is halved.")
fft_ihfftn = _in_several("fft_ihfftn", ops.ihfftn, None, "The inverse of `hfftn`.")


def fft_fftshift(input: Tensor, dim: Ints | None = None) -> Tensor:
    """A spectrum with frequency 0 moved to the middle."""
    return ops.fftshift(input, dim)


def fft_ifftshift(input: Tensor, dim: Ints | None = None) -> Tensor:
    """The inverse of `fftshift`."""
    return ops.ifftshift(input, dim)


def fft_fftfreq(
    cls: type[Tensor], n: int, d: float = 1.0, *, out: Out = None, **options: Unpack[TensorOptions]
) -> Tensor:
    """The frequency of each term of `fft`, for `n` samples that are `d` apart."""
    return finished(ops.fftfreq(cls, n, d, chosen_dtype(options)), options)


def fft_rfftfreq(
    cls: type[Tensor], n: int, d: float = 1.0, *, out: Out = None, **options: Unpack[TensorOptions]
) -> Tensor:
    """The frequency of each term of `rfft`, for `n` samples that are `d` apart."""
    return finished(ops.fftfreq(cls, n, d, chosen_dtype(options), is_half=True), options)
