"""Convolution and cross-correlation of images and volumes."""

from __future__ import annotations

from typing import Literal, overload

from ...core import ops
from ...core.errors import ShapeError
from ...core.tensor import shape_of
from ._base import Tensor, sizes_of
from ._forms import family, member

__all__ = ["conv2", "conv3", "xcorr2", "xcorr3"]

_DOC = """The {rank}D {what} of `x` with `kernel`: the valid part for "V", the default, or all of it for "F".

    Both are {rank}D; or both have one more dimension in front, of planes that are taken in pairs; or
    `x` has p planes and `kernel` q x p, which gives q sums."""


@overload
def _sliding(x: Tensor, kernel: Tensor, extent: Literal["V", "F"] = "V") -> Tensor: ...
@overload
def _sliding(res: Tensor, x: Tensor, kernel: Tensor, extent: Literal["V", "F"] = "V") -> Tensor: ...
@family
def _sliding(kind: tuple[int, bool], x: Tensor, kernel: Tensor, extent: str = "V") -> Tensor:
    from ...core.nn.convolution import convolve  # not at the top: it is slow to import

    rank, is_flipped = kind
    shape, sizes = sizes_of(x), sizes_of(kernel)
    planes, taps = shape[:-rank], sizes[-rank:]
    extra = (len(shape) - rank, len(sizes) - rank)
    if extra not in ((0, 0), (1, 1), (1, 2)) or (planes and sizes[-rank - 1] != planes[0]):
        raise ShapeError(
            "an input of size {shape} does not suit a kernel of size {sizes}",
            shape=shape_of(x),
            sizes=shape_of(kernel),
        )
    if extent == "V" and any(size < tap for size, tap in zip(shape[-rank:], taps)):
        raise ShapeError("the input, {shape}, is smaller than the kernel, {sizes}", shape=shape, sizes=sizes)
    weight = ops.flip(kernel, range(-rank, 0)) if is_flipped else kernel
    result = convolve(
        rank,
        x if planes else ops.unsqueeze(x, 0),
        weight if extra == (1, 2) else ops.reshape(weight, (-1, 1, *taps)),
        padding=[tap - 1 for tap in taps] if extent == "F" else 0,
        groups=planes[0] if extra == (1, 1) else 1,
    )
    return result if planes else ops.squeeze(result, 0)


conv2 = member(_sliding, "conv2", (2, True), _DOC.format(rank=2, what="convolution"))
conv3 = member(_sliding, "conv3", (3, True), _DOC.format(rank=3, what="convolution"))
xcorr2 = member(_sliding, "xcorr2", (2, False), _DOC.format(rank=2, what="cross-correlation"))
xcorr3 = member(_sliding, "xcorr3", (3, False), _DOC.format(rank=3, what="cross-correlation"))


class Methods:
    __slots__ = ()

    conv2 = conv2
    conv3 = conv3
    xcorr2 = xcorr2
    xcorr3 = xcorr3
