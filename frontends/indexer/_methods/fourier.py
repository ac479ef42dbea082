"""Complex numbers and Fourier transforms."""

from collections.abc import Sequence
from typing import Any

from ....core import ops
from ..._aten import fft, signals
from .._dialect import TensorBase
from .._generating import OptionalInt, OptionalText, Tensor, copy_form, generated, in_place, unary, unary_
from .._kinds import OptionalInts


# fmt: off
def _in_one(self: Any, n: OptionalInt, dim: int, norm: OptionalText, del_: bool = False) -> Tensor: ...
def _in_two(
    self: Any, s: OptionalInts, dim: Sequence[int], norm: OptionalText, del_: bool = False
) -> Tensor: ...
def _in_any(
    self: Any, s: OptionalInts, dim: OptionalInts, norm: OptionalText, del_: bool = False
) -> Tensor: ...
def _stft(
    self: Any, nFft: int, hopLength: OptionalInt, winLength: OptionalInt, window: Tensor | None,
    normalized: bool, onesided: bool, returnComplex: bool, del_: bool = False,
) -> Tensor: ...
def _stft_center(
    self: Any, nFft: int, hopLength: OptionalInt, winLength: OptionalInt, window: Tensor | None, center: bool,
    padMode: str, normalized: bool, onesided: bool, returnComplex: bool, del_: bool = False,
) -> Tensor: ...
def _istft(
    self: Any, nFft: int, hopLength: OptionalInt, winLength: OptionalInt, window: Tensor | None, center: bool,
    normalized: bool, onesided: bool, length: OptionalInt, returnComplex: bool, del_: bool = False,
) -> Tensor: ...
# fmt: on


def _uncentred(x: Any, size: int, hop: int | None, width: int | None, window: Any, *flags: Any) -> Any:
    return signals.stft(x, size, hop, width, window, False, "constant", *flags)


def _itself(x: Any) -> Any:
    return x


class Fourier(TensorBase):
    """A signal is first cut or padded to the optional sizes `n` or `s`.

    `norm` is the direction that divides by the number of points: "backward" or "", "forward", or "ortho".
    """

    __slots__ = ()

    MustReal, Real = generated(ops.real, unary, "View the real parts.")
    MustImag, Imag = generated(ops.imag, unary, "View the imaginary parts.")
    MustConj, Conj = generated(ops.conj, unary, "The complex conjugate: a copy, unless the dtype is real.")
    MustConjPhysical, ConjPhysical = generated(ops.conj, unary, "Another name for `Conj`.")
    MustConjPhysical_, ConjPhysical_ = in_place(ops.conj, unary_)
    MustResolveConj, ResolveConj = generated(_itself, unary, "This tensor: no conjugate is ever pending.")
    MustResolveNeg, ResolveNeg = generated(_itself, unary, "This tensor: no negation is ever pending.")
    MustViewAsReal, ViewAsReal = generated(ops.view_as_real, unary, "View as pairs, in a new last dimension.")
    MustViewAsRealCopy, ViewAsRealCopy = copy_form(ops.view_as_real, unary)
    MustViewAsComplex, ViewAsComplex = generated(ops.view_as_complex, unary, "The reverse of `ViewAsReal`.")
    MustViewAsComplexCopy, ViewAsComplexCopy = copy_form(ops.view_as_complex, unary)

    MustFftFft, FftFft = generated(fft.fft_fft, _in_one, "The transform along one dimension.")
    MustFftIfft, FftIfft = generated(fft.fft_ifft, _in_one, "The inverse of `FftFft`.")
    MustFftRfft, FftRfft = generated(fft.fft_rfft, _in_one, "Half of `FftFft`, for a real signal.")
    MustFftIrfft, FftIrfft = generated(fft.fft_irfft, _in_one, "The inverse of `FftRfft`.")
    MustFftHfft, FftHfft = generated(fft.fft_hfft, _in_one, "`FftFft` of a Hermitian signal.")
    MustFftIhfft, FftIhfft = generated(fft.fft_ihfft, _in_one, "The inverse of `FftHfft`.")
    MustFftFft2, FftFft2 = generated(fft.fft_fft2, _in_two, "The transform over two dimensions.")
    MustFftIfft2, FftIfft2 = generated(fft.fft_ifft2, _in_two, "The inverse of `FftFft2`.")
    MustFftRfft2, FftRfft2 = generated(fft.fft_rfft2, _in_two, "Half of `FftFft2`, for a real signal.")
    MustFftIrfft2, FftIrfft2 = generated(fft.fft_irfft2, _in_two, "The inverse of `FftRfft2`.")
    MustFftHfft2, FftHfft2 = generated(fft.fft_hfft2, _in_two, "`FftFft2` of a Hermitian signal.")
    MustFftIhfft2, FftIhfft2 = generated(fft.fft_ihfft2, _in_two, "The inverse of `FftHfft2`.")
    MustFftFftn, FftFftn = generated(fft.fft_fftn, _in_any, "The transform over some dimensions.")
    MustFftIfftn, FftIfftn = generated(fft.fft_ifftn, _in_any, "The inverse of `FftFftn`.")
    MustFftRfftn, FftRfftn = generated(fft.fft_rfftn, _in_any, "Half of `FftFftn`, for a real signal.")
    MustFftIrfftn, FftIrfftn = generated(fft.fft_irfftn, _in_any, "The inverse of `FftRfftn`.")
    MustFftHfftn, FftHfftn = generated(fft.fft_hfftn, _in_any, "`FftFftn` of a Hermitian signal.")
    MustFftIhfftn, FftIhfftn = generated(fft.fft_ihfftn, _in_any, "The inverse of `FftHfftn`.")

    MustStft, Stft = generated(
        _uncentred, _stft, "The spectrum of each windowed frame, as (frequency, frame)."
    )
    MustStftCenter, StftCenter = generated(
        signals.stft, _stft_center, "`Stft`, after padding each end by half a frame if `center` is set."
    )
    MustIstft, Istft = generated(signals.istft, _istft, "The signal whose `StftCenter` this is.")
