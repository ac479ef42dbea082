"""Copies, casts and fills."""

from collections.abc import Sequence
from typing import Self

from ....core import dtypes, ops
from ....core.errors import ShapeError
from ....core.tensor import T, dtype_of, offset_of, resize, set_storage, shape_of, storage_of, strides_of
from .._dialect import TensorBase, checked
from .._kinds import CPU, Device, DType, OptionalInts, ScalarLike, number, one, placed, require_cpu, some
from .._results import twin
from .families import unary, with_scalar


def _converted(x: T, dtype: dtypes.DType, must_copy: bool) -> T:
    return ops.clone(x) if must_copy and dtype == dtype_of(x) else ops.cast(x, dtype)


def of_promised_size(x: T, dim: int, size: int | None) -> T:
    """`x`, unless its size along `dim` is not the one that the caller said it would be."""
    if size not in (None, shape_of(x)[dim]):
        raise ShapeError("the output size is {actual}, not {size}", actual=shape_of(x)[dim], size=size)
    return x


class Copies(TensorBase):
    """Methods that make a tensor like this one, or overwrite it."""

    __slots__ = ()

    @checked
    def Copy_(self, src: Self) -> None:
        """Overwrite this tensor with `src`, which broadcasts and converts."""
        ops.copy(self, src)

    MustContiguous, Contiguous = unary(
        ops.contiguous, "This tensor if it is contiguous, and otherwise a copy that is."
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

    @checked
    def MustTotype(self, scalarType: DType, del_: bool = False) -> Self:
        """This tensor if it has the dtype, and otherwise a converted copy."""
        return ops.cast(self, scalarType.value)

    Totype = twin(MustTotype)

    @checked
    def MustTypeAs(self, other: Self, del_: bool = False) -> Self:
        """`Totype` with `other`'s dtype."""
        return ops.cast(self, dtype_of(other))

    TypeAs = twin(MustTypeAs)

    @checked
    def MustToDtype(self, dtype: DType, nonBlocking: bool, copy: bool, del_: bool = False) -> Self:
        """`Totype`, which always copies if `copy` is set. A CPU copy always blocks."""
        return _converted(self, dtype.value, copy)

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

    @checked
    def MustResize_(self, size: Sequence[int]) -> None:
        """Take on other sizes, growing the storage if need be."""
        resize(self, size)

    Resize_ = twin(MustResize_)

    @checked
    def MustResizeAs_(self, theTemplate: Self) -> None:
        """`Resize_` to another tensor's sizes."""
        resize(self, shape_of(theTemplate))

    ResizeAs_ = twin(MustResizeAs_)
    MustFill, Fill = with_scalar(ops.full_like, "A tensor like this one, with `value` in every element.")

    @checked
    def MustFill_(self, value: ScalarLike) -> None:
        """Set every element to `value`."""
        ops.fill(self, number(value))

    Fill_ = twin(MustFill_)

    @checked
    def MustFillTensor_(self, value: Self) -> None:
        """Set every element to the value of a 0-d tensor."""
        ops.fill(self, value)

    FillTensor_ = twin(MustFillTensor_)

    @checked
    def MustZero_(self) -> None:
        """Set every element to zero."""
        ops.fill(self, 0)

    Zero_ = twin(MustZero_)
    MustZerosLike, ZerosLike = unary(ops.zeros_like, "Zeros with this tensor's sizes and dtype.")
    MustZero, Zero = unary(ops.zeros_like, "Zeros with this tensor's sizes and dtype.")
    MustEmptyLike, EmptyLike = unary(ops.zeros_like, "Zeros with this tensor's sizes and dtype.")

    @checked
    def MustOnesLike(self, del_: bool = False) -> Self:
        """Ones with this tensor's sizes and dtype."""
        return ops.full_like(self, 1)

    OnesLike = twin(MustOnesLike)
    MustFullLike, FullLike = with_scalar(ops.full_like, "One value, with this tensor's sizes and dtype.")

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

    @checked
    def MustRepeat(self, repeats: Sequence[int], del_: bool = False) -> Self:
        """A copy tiled `repeats[i]` times along each dimension."""
        return ops.repeat(self, repeats)

    Repeat = twin(MustRepeat)

    @checked
    def MustFlip(self, dims: Sequence[int], del_: bool = False) -> Self:
        """A copy with the order reversed along some dimensions."""
        return ops.flip(self, dims)

    Flip = twin(MustFlip)
    MustFliplr, Fliplr = unary(ops.fliplr, "A copy with the columns reversed.")
    MustFlipud, Flipud = unary(ops.flipud, "A copy with the rows reversed.")

    @checked
    def MustTril(self, diagonal: int, del_: bool = False) -> Self:
        """Each matrix with zeros above a diagonal."""
        return ops.tril(self, diagonal)

    Tril = twin(MustTril)

    @checked
    def MustTril_(self, diagonal: int) -> None:
        """`Tril`, in place."""
        ops.in_place(ops.tril, self, diagonal)

    Tril_ = twin(MustTril_)

    @checked
    def MustTriu(self, diagonal: int, del_: bool = False) -> Self:
        """Each matrix with zeros below a diagonal."""
        return ops.triu(self, diagonal)

    Triu = twin(MustTriu)

    @checked
    def MustTriu_(self, diagonal: int) -> None:
        """`Triu`, in place."""
        ops.in_place(ops.triu, self, diagonal)

    Triu_ = twin(MustTriu_)

    @checked
    def MustDiag(self, diagonal: int, del_: bool = False) -> Self:
        """A matrix with this vector on a diagonal, or a diagonal of this matrix."""
        return ops.diag(self, diagonal)

    Diag = twin(MustDiag)

    @checked
    def MustDiagflat(self, offset: int, del_: bool = False) -> Self:
        """A matrix with all the elements on a diagonal."""
        return ops.diag(ops.flatten(self), offset)

    Diagflat = twin(MustDiagflat)

    @checked
    def MustDiagEmbed(self, offset: int, dim1: int, dim2: int, del_: bool = False) -> Self:
        """Matrices that have the last dimension on a diagonal."""
        return ops.diag_embed(self, offset, dim1, dim2)

    DiagEmbed = twin(MustDiagEmbed)

    @checked
    def MustTile(self, dims: Sequence[int], del_: bool = False) -> Self:
        """`Repeat`, where missing counts in front are 1."""
        return ops.tile(self, dims)

    Tile = twin(MustTile)

    @checked
    def MustRoll(self, shifts: Sequence[int], dims: OptionalInts, del_: bool = False) -> Self:
        """The elements moved on along some dimensions, wrapping round; with none, as if flattened."""
        return ops.roll(self, shifts, some(dims))

    Roll = twin(MustRoll)

    @checked
    def MustRot90(self, k: int, dims: Sequence[int], del_: bool = False) -> Self:
        """`k` quarter turns in the plane of two dimensions."""
        return ops.rot90(self, k, dims)

    Rot90 = twin(MustRot90)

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

    @checked
    def MustCombinations(self, r: int, withReplacement: bool, del_: bool = False) -> Self:
        """Every way to choose `r` elements of a vector, a row each."""
        return ops.combinations(self, r, withReplacement)

    Combinations = twin(MustCombinations)

    @checked
    def MustFftFftshift(self, dim: OptionalInts, del_: bool = False) -> Self:
        """A spectrum with frequency 0 moved to the middle."""
        return ops.fftshift(self, some(dim))

    FftFftshift = twin(MustFftFftshift)

    @checked
    def MustFftIfftshift(self, dim: OptionalInts, del_: bool = False) -> Self:
        """The inverse of `FftFftshift`."""
        return ops.ifftshift(self, some(dim))

    FftIfftshift = twin(MustFftIfftshift)

    @checked
    def MustFillDiagonal_(self, fillValue: ScalarLike, wrap: bool) -> None:
        """Set the main diagonal. With `wrap`, it starts again down a tall matrix."""
        ops.fill_diagonal(self, number(fillValue), wrap)

    FillDiagonal_ = twin(MustFillDiagonal_)

    @checked
    def MustFillTensor(self, value: Self, del_: bool = False) -> Self:
        """A tensor like this one, with the value of a 0-d tensor in every element."""
        return ops.fill(ops.clone(self), value)

    FillTensor = twin(MustFillTensor)

    @checked
    def MustSetSourceTensor_(self, source: Self) -> None:
        """Become a view of `source`'s memory, with its sizes."""
        set_storage(self, storage_of(source), offset_of(source), shape_of(source), strides_of(source))

    SetSourceTensor_ = twin(MustSetSourceTensor_)
