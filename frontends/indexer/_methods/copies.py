"""Copies, casts and fills."""

from collections.abc import Sequence
from typing import Any, Self

from ....core import dtypes, ops
from ....core.tensor import T, dtype_of, resize
from ..._aten import copies as aten_copies
from ..._aten import joining as aten_joining
from ..._aten.forms import bodies_of, of_promised_size
from .._dialect import TensorBase, checked
from .._generating import Tensor, generated, in_place, on_copy, unary, unary_, with_scalar, with_tensor
from .._kinds import CPU, Device, DType, OptionalInts, ScalarLike, number, one, placed, require_cpu
from .._results import twin


def _totype(self: Any, scalarType: DType, del_: bool = False) -> Tensor: ...
def _resize_(self: Any, size: Sequence[int]) -> None: ...
def _resize_as_(self: Any, theTemplate: Tensor) -> None: ...
def _resize(self: Any, size: Sequence[int], del_: bool = False) -> Tensor: ...
def _copy(self: Any, src: Tensor, nonBlocking: bool, del_: bool = False) -> Tensor: ...
def _set_source_tensor_(self: Any, source: Tensor) -> None: ...
def _set_window_(
    self: Any, source: Tensor, storageOffset: int, size: Sequence[int], stride: Sequence[int]
) -> None: ...
def _fill_(self: Any, value: ScalarLike) -> None: ...
def _fill_tensor_(self: Any, value: Tensor) -> None: ...
def _repeat(self: Any, repeats: Sequence[int], del_: bool = False) -> Tensor: ...
def _flip(self: Any, dims: Sequence[int], del_: bool = False) -> Tensor: ...
def _tril(self: Any, diagonal: int, del_: bool = False) -> Tensor: ...
def _tril_(self: Any, diagonal: int) -> None: ...
def _diagflat(self: Any, offset: int, del_: bool = False) -> Tensor: ...
def _diag_embed(self: Any, offset: int, dim1: int, dim2: int, del_: bool = False) -> Tensor: ...
def _roll(self: Any, shifts: Sequence[int], dims: OptionalInts, del_: bool = False) -> Tensor: ...
def _rot90(self: Any, k: int, dims: Sequence[int], del_: bool = False) -> Tensor: ...
def _combinations(self: Any, r: int, withReplacement: bool, del_: bool = False) -> Tensor: ...
def _fft_fftshift(self: Any, dim: OptionalInts, del_: bool = False) -> Tensor: ...
def _fill_diagonal_(self: Any, fillValue: ScalarLike, wrap: bool) -> None: ...
def _fill_tensor(self: Any, value: Tensor, del_: bool = False) -> Tensor: ...


_set, _set_window = bodies_of(aten_copies.set_)


def _converted(x: T, dtype: dtypes.DType, must_copy: bool) -> T:
    return ops.clone(x) if must_copy and dtype == dtype_of(x) else ops.cast(x, dtype)


class Copies(TensorBase):
    """Methods that make a tensor like this one, or overwrite it."""

    __slots__ = ()

    @checked
    def Copy_(self, src: Self) -> None:
        """Overwrite this tensor with `src`, which broadcasts and converts."""
        ops.copy(self, src)

    MustContiguous, Contiguous = generated(
        ops.contiguous, unary, "This tensor if it is contiguous, and otherwise a copy that is."
    )

    @checked
    def MustClone(self, out: Self, del_: bool = False) -> Self:
        """Copy into `out`, which is resized, and return that."""
        return ops.into(out, ops.clone, self)

    Clone = twin(MustClone)

    @checked
    def MustTo(self, device: Device = CPU, del_: bool = False) -> Self:
        """This tensor, since the only device is `CPU`."""
        require_cpu(device)
        return self

    To = twin(MustTo)

    MustTotype, Totype = generated(
        ops.cast, _totype, "This tensor if it has the dtype, and otherwise a converted copy."
    )
    MustTypeAs, TypeAs = generated(aten_copies.type_as, with_tensor, "`Totype` with `other`'s dtype.")

    @checked
    def MustToDtype(self, dtype: DType, nonBlocking: bool, copy: bool, del_: bool = False) -> Self:
        """`Totype`, which always copies if `copy` is set. A CPU copy always blocks."""
        return _converted(self, dtype._dtype, copy)

    ToDtype = twin(MustToDtype)

    @checked
    def MustToDevice(
        self, device: Device, dtype: DType, nonBlocking: bool, copy: bool, del_: bool = False
    ) -> Self:
        """`ToDtype`, on a device."""
        return _converted(self, placed(dtype, device), copy)

    ToDevice = twin(MustToDevice)

    @checked
    def MustToDtypeLayout(
        self, dtype: DType, device: Device, nonBlocking: bool, copy: bool, del_: bool = False
    ) -> Self:
        """`ToDtype`, on a device."""
        return _converted(self, placed(dtype, device), copy)

    ToDtypeLayout = twin(MustToDtypeLayout)

    @checked
    def MustToOther(self, other: Self, nonBlocking: bool, copy: bool, del_: bool = False) -> Self:
        """`ToDtype` with `other`'s dtype."""
        return _converted(self, dtype_of(other), copy)

    ToOther = twin(MustToOther)

    MustResize_, Resize_ = generated(resize, _resize_, "Take on other sizes, growing the storage if need be.")
    MustResizeAs_, ResizeAs_ = generated(
        aten_copies.resize_as_, _resize_as_, "`Resize_` to another tensor's sizes."
    )
    MustFill, Fill = generated(
        ops.full_like, with_scalar, "A tensor like this one, with `value` in every element."
    )
    MustFill_, Fill_ = generated(ops.fill, _fill_, "Set every element to `value`.")
    MustFillTensor_, FillTensor_ = generated(
        ops.fill, _fill_tensor_, "Set every element to the value of a 0-d tensor."
    )
    MustZero_, Zero_ = generated(aten_copies.zero_, unary_, "Set every element to zero.")
    MustZerosLike, ZerosLike = generated(ops.zeros_like, unary, "Zeros with this tensor's sizes and dtype.")
    MustZero, Zero = generated(ops.zeros_like, unary, "Zeros with this tensor's sizes and dtype.")
    MustEmptyLike, EmptyLike = generated(ops.zeros_like, unary, "Zeros with this tensor's sizes and dtype.")

    @checked
    def MustOnesLike(self, del_: bool = False) -> Self:
        """Ones with this tensor's sizes and dtype."""
        return ops.full_like(self, 1)

    OnesLike = twin(MustOnesLike)
    MustFullLike, FullLike = generated(
        ops.full_like, with_scalar, "One value, with this tensor's sizes and dtype."
    )

    @checked
    def MustNewZeros(
        self, size: Sequence[int], dtype: DType = DType.Float, device: Device = CPU, del_: bool = False
    ) -> Self:
        """A new tensor of zeros."""
        return ops.zeros(type(self), size, placed(dtype, device))

    NewZeros = twin(MustNewZeros)

    @checked
    def MustNewEmpty(
        self, size: Sequence[int], dtype: DType = DType.Float, device: Device = CPU, del_: bool = False
    ) -> Self:
        """A new tensor of zeros."""
        return ops.zeros(type(self), size, placed(dtype, device))

    NewEmpty = twin(MustNewEmpty)

    @checked
    def MustNewOnes(
        self, size: Sequence[int], dtype: DType = DType.Float, device: Device = CPU, del_: bool = False
    ) -> Self:
        """A new tensor of ones."""
        return ops.ones(type(self), size, placed(dtype, device))

    NewOnes = twin(MustNewOnes)

    @checked
    def MustNewFull(
        self,
        size: Sequence[int],
        fillValue: ScalarLike,
        dtype: DType = DType.Float,
        device: Device = CPU,
        del_: bool = False,
    ) -> Self:
        """A new tensor of one value."""
        return ops.full(type(self), size, number(fillValue), placed(dtype, device))

    NewFull = twin(MustNewFull)

    MustRepeat, Repeat = generated(
        ops.repeat, _repeat, "A copy tiled `repeats[i]` times along each dimension."
    )
    MustFlip, Flip = generated(ops.flip, _flip, "A copy with the order reversed along some dimensions.")
    MustFliplr, Fliplr = generated(ops.fliplr, unary, "A copy with the columns reversed.")
    MustFlipud, Flipud = generated(ops.flipud, unary, "A copy with the rows reversed.")
    MustTril, Tril = generated(ops.tril, _tril, "Each matrix with zeros above a diagonal.")
    MustTril_, Tril_ = in_place(ops.tril, _tril_)
    MustTriu, Triu = generated(ops.triu, _tril, "Each matrix with zeros below a diagonal.")
    MustTriu_, Triu_ = in_place(ops.triu, _tril_)
    MustDiag, Diag = generated(
        ops.diag, _tril, "A matrix with this vector on a diagonal, or a diagonal of this matrix."
    )
    MustDiagflat, Diagflat = generated(
        aten_joining.diagflat, _diagflat, "A matrix with all the elements on a diagonal."
    )
    MustDiagEmbed, DiagEmbed = generated(
        ops.diag_embed, _diag_embed, "Matrices that have the last dimension on a diagonal."
    )
    MustTile, Tile = generated(ops.tile, _flip, "`Repeat`, where missing counts in front are 1.")
    MustRoll, Roll = generated(
        ops.roll,
        _roll,
        "The elements moved on along some dimensions, wrapping round; with none, as if flattened.",
    )
    MustRot90, Rot90 = generated(ops.rot90, _rot90, "`k` quarter turns in the plane of two dimensions.")

    @checked
    def MustRepeatInterleaveSelfInt(
        self, repeats: int, dim: OptionalInts, outputSize: OptionalInts, del_: bool = False
    ) -> Self:
        """Each slice along an optional dimension, repeated where it stands."""
        repeated = ops.repeat_interleave(self, repeats, one(dim))
        return of_promised_size(repeated, one(dim) or 0, one(outputSize))

    RepeatInterleaveSelfInt = twin(MustRepeatInterleaveSelfInt)

    @checked
    def MustRepeatInterleaveSelfTensor(
        self, repeats: Self, dim: OptionalInts, outputSize: OptionalInts, del_: bool = False
    ) -> Self:
        """Each slice along an optional dimension, repeated where it stands."""
        repeated = ops.repeat_interleave(self, repeats, one(dim))
        return of_promised_size(repeated, one(dim) or 0, one(outputSize))

    RepeatInterleaveSelfTensor = twin(MustRepeatInterleaveSelfTensor)

    MustCombinations, Combinations = generated(
        ops.combinations, _combinations, "Every way to choose `r` elements of a vector, a row each."
    )
    MustFftFftshift, FftFftshift = generated(
        ops.fftshift, _fft_fftshift, "A spectrum with frequency 0 moved to the middle."
    )
    MustFftIfftshift, FftIfftshift = generated(ops.ifftshift, _fft_fftshift, "The inverse of `FftFftshift`.")
    MustFillDiagonal_, FillDiagonal_ = generated(
        ops.fill_diagonal,
        _fill_diagonal_,
        "Set the main diagonal. With `wrap`, it starts again down a tall matrix.",
    )
    MustFillTensor, FillTensor = generated(
        aten_copies.fill,
        _fill_tensor,
        "A tensor like this one, with the value of a 0-d tensor in every element.",
    )

    MustSetSourceTensor_, SetSourceTensor_ = generated(
        _set, _set_source_tensor_, "Become a view of `source`'s memory, with its sizes."
    )
    MustSetSourceTensorStorageOffset_, SetSourceTensorStorageOffset_ = generated(
        _set_window, _set_window_, "Become any window on `source`'s memory."
    )
    MustSet_, Set_ = generated(_set, unary_, "Become empty.")
    MustSet, Set = generated(on_copy(_set), unary, "An empty tensor of this dtype.")
    MustSetSourceTensor, SetSourceTensor = generated(on_copy(_set), with_tensor, "A view of `other`.")
    MustResize, Resize = generated(on_copy(resize), _resize, "A copy, after `Resize_`.")
    MustResizeAs, ResizeAs = generated(
        on_copy(aten_copies.resize_as_), with_tensor, "A copy, after `ResizeAs_`."
    )
    MustCopy, Copy = generated(
        aten_copies.copy, _copy, "`src`, broadcast and converted to be like this tensor."
    )

    @checked
    def MustToDense(self, dtype: DType, maskedGrad: bool, del_: bool = False) -> Self:
        """`Totype`, since every tensor is dense. `maskedGrad` is only for sparse ones."""
        return ops.cast(self, dtype._dtype)

    ToDense = twin(MustToDense)

    @checked
    def MustNewEmptyStrided(
        self,
        size: Sequence[int],
        stride: Sequence[int],
        dtype: DType = DType.Float,
        device: Device = CPU,
        del_: bool = False,
    ) -> Self:
        """A new tensor with these strides, whose elements are not initialised."""
        from ..._aten.factories import new_empty_strided

        return new_empty_strided(self, size, stride, dtype=placed(dtype, device))

    NewEmptyStrided = twin(MustNewEmptyStrided)
