"""Pooling over one to three spatial dimensions."""

from collections.abc import Sequence
from typing import Self

from ....core.errors import ShapeError
from ....core.nn import pooling
from ....core.tensor import T, rank_of, shape_of
from .._dialect import TensorBase, checked
from .._kinds import OptionalInts, one, some
from .._results import twin


def _unpooled(x: T, indices: T, sizes: Sequence[int], strides: Sequence[int], margins: Sequence[int]) -> T:
    """ATen gives the output's sizes where the core takes the kernel's, so work back to those."""
    if not len(sizes) == len(strides) == len(margins) < rank_of(x):
        raise ShapeError("output sizes {sizes} do not fit shape {shape}", sizes=sizes, shape=shape_of(x))
    facts = zip(shape_of(x)[-len(sizes) :], sizes, strides, margins)
    kernel = [max(size - (n - 1) * stride + 2 * margin, 1) for n, size, stride, margin in facts]
    return pooling.max_unpool(len(sizes), x, indices, kernel, strides, margins, sizes)


class Pooling(TensorBase):
    """An empty stride means the kernel's size."""

    __slots__ = ()

    @checked
    def MaxPool2DDefault(self, ksize: int, del_: bool = False) -> Self:
        """The maximum of each square window, `ksize` apart."""
        return pooling.max_pool(2, self, ksize)

    @checked
    def AvgPool2DDefault(self, ksize: int, del_: bool = False) -> Self:
        """The mean of each square window, `ksize` apart."""
        return pooling.avg_pool(2, self, ksize)

    @checked
    def MustMaxPool1d(
        self,
        kernelSize: Sequence[int],
        stride: OptionalInts,
        padding: Sequence[int],
        dilation: Sequence[int],
        ceilMode: bool,
        del_: bool = False,
    ) -> Self:
        """The maximum of each window."""
        return pooling.max_pool(1, self, kernelSize, some(stride), padding, dilation, ceilMode)

    MaxPool1d = twin(MustMaxPool1d)

    @checked
    def MustMaxPool1dWithIndices(
        self,
        kernelSize: Sequence[int],
        stride: OptionalInts,
        padding: Sequence[int],
        dilation: Sequence[int],
        ceilMode: bool,
        del_: bool = False,
    ) -> tuple[Self, Self]:
        """The maximum of each window, and where it is."""
        return pooling.max_pool_with_indices(1, self, kernelSize, some(stride), padding, dilation, ceilMode)

    MaxPool1dWithIndices = twin(MustMaxPool1dWithIndices)

    @checked
    def MustAvgPool1d(
        self,
        kernelSize: Sequence[int],
        stride: OptionalInts,
        padding: Sequence[int],
        ceilMode: bool,
        countIncludePad: bool,
        del_: bool = False,
    ) -> Self:
        """The mean of each window."""
        return pooling.avg_pool(1, self, kernelSize, some(stride), padding, ceilMode, countIncludePad)

    AvgPool1d = twin(MustAvgPool1d)

    @checked
    def MustAdaptiveAvgPool1d(self, outputSize: Sequence[int], del_: bool = False) -> Self:
        """The means of as many windows as give `outputSize`."""
        return pooling.adaptive_avg_pool(1, self, outputSize)

    AdaptiveAvgPool1d = twin(MustAdaptiveAvgPool1d)

    @checked
    def MustAdaptiveMaxPool1d(self, outputSize: Sequence[int], del_: bool = False) -> tuple[Self, Self]:
        """The maxima of as many windows as give `outputSize`, and where they are."""
        return pooling.adaptive_max_pool(1, self, outputSize)

    AdaptiveMaxPool1d = twin(MustAdaptiveMaxPool1d)

    @checked
    def MustMaxPool2d(
        self,
        kernelSize: Sequence[int],
        stride: OptionalInts,
        padding: Sequence[int],
        dilation: Sequence[int],
        ceilMode: bool,
        del_: bool = False,
    ) -> Self:
        """The maximum of each window."""
        return pooling.max_pool(2, self, kernelSize, some(stride), padding, dilation, ceilMode)

    MaxPool2d = twin(MustMaxPool2d)

    @checked
    def MustMaxPool2dWithIndices(
        self,
        kernelSize: Sequence[int],
        stride: OptionalInts,
        padding: Sequence[int],
        dilation: Sequence[int],
        ceilMode: bool,
        del_: bool = False,
    ) -> tuple[Self, Self]:
        """The maximum of each window, and where it is."""
        return pooling.max_pool_with_indices(2, self, kernelSize, some(stride), padding, dilation, ceilMode)

    MaxPool2dWithIndices = twin(MustMaxPool2dWithIndices)

    @checked
    def MustAvgPool2d(
        self,
        kernelSize: Sequence[int],
        stride: OptionalInts,
        padding: Sequence[int],
        ceilMode: bool,
        countIncludePad: bool,
        divisorOverride: OptionalInts,
        del_: bool = False,
    ) -> Self:
        """The mean of each window."""
        return pooling.avg_pool(
            2, self, kernelSize, some(stride), padding, ceilMode, countIncludePad, one(divisorOverride)
        )

    AvgPool2d = twin(MustAvgPool2d)

    @checked
    def MustAdaptiveAvgPool2d(self, outputSize: Sequence[int], del_: bool = False) -> Self:
        """The means of as many windows as give `outputSize`."""
        return pooling.adaptive_avg_pool(2, self, outputSize)

    AdaptiveAvgPool2d = twin(MustAdaptiveAvgPool2d)

    @checked
    def MustAdaptiveMaxPool2d(self, outputSize: Sequence[int], del_: bool = False) -> tuple[Self, Self]:
        """The maxima of as many windows as give `outputSize`, and where they are."""
        return pooling.adaptive_max_pool(2, self, outputSize)

    AdaptiveMaxPool2d = twin(MustAdaptiveMaxPool2d)

    @checked
    def MustMaxPool3d(
        self,
        kernelSize: Sequence[int],
        stride: OptionalInts,
        padding: Sequence[int],
        dilation: Sequence[int],
        ceilMode: bool,
        del_: bool = False,
    ) -> Self:
        """The maximum of each window."""
        return pooling.max_pool(3, self, kernelSize, some(stride), padding, dilation, ceilMode)

    MaxPool3d = twin(MustMaxPool3d)

    @checked
    def MustMaxPool3dWithIndices(
        self,
        kernelSize: Sequence[int],
        stride: OptionalInts,
        padding: Sequence[int],
        dilation: Sequence[int],
        ceilMode: bool,
        del_: bool = False,
    ) -> tuple[Self, Self]:
        """The maximum of each window, and where it is."""
        return pooling.max_pool_with_indices(3, self, kernelSize, some(stride), padding, dilation, ceilMode)

    MaxPool3dWithIndices = twin(MustMaxPool3dWithIndices)

    @checked
    def MustAvgPool3d(
        self,
        kernelSize: Sequence[int],
        stride: OptionalInts,
        padding: Sequence[int],
        ceilMode: bool,
        countIncludePad: bool,
        divisorOverride: OptionalInts,
        del_: bool = False,
    ) -> Self:
        """The mean of each window."""
        return pooling.avg_pool(
            3, self, kernelSize, some(stride), padding, ceilMode, countIncludePad, one(divisorOverride)
        )

    AvgPool3d = twin(MustAvgPool3d)

    @checked
    def MustAdaptiveAvgPool3d(self, outputSize: Sequence[int], del_: bool = False) -> Self:
        """The means of as many windows as give `outputSize`."""
        return pooling.adaptive_avg_pool(3, self, outputSize)

    AdaptiveAvgPool3d = twin(MustAdaptiveAvgPool3d)

    @checked
    def MustAdaptiveMaxPool3d(self, outputSize: Sequence[int], del_: bool = False) -> tuple[Self, Self]:
        """The maxima of as many windows as give `outputSize`, and where they are."""
        return pooling.adaptive_max_pool(3, self, outputSize)

    AdaptiveMaxPool3d = twin(MustAdaptiveMaxPool3d)

    @checked
    def MustMaxUnpool2d(self, indices: Self, outputSize: Sequence[int], del_: bool = False) -> Self:
        """Zeros of `outputSize`, with these values at the positions that pooling gave."""
        return _unpooled(self, indices, outputSize, (1, 1), (1, 1))

    MaxUnpool2d = twin(MustMaxUnpool2d)

    @checked
    def MustMaxUnpool3d(
        self,
        indices: Self,
        outputSize: Sequence[int],
        stride: Sequence[int],
        padding: Sequence[int],
        del_: bool = False,
    ) -> Self:
        """Zeros of `outputSize`, with these values at the positions that pooling gave."""
        return _unpooled(self, indices, outputSize, stride, padding)

    MaxUnpool3d = twin(MustMaxUnpool3d)
