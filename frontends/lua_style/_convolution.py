"""Convolution and cross-correlation of images and volumes."""

from collections.abc import Callable
from typing import Literal

from ...core import ops
from ...core.errors import ShapeError
from ...core.nn.convolution import convolve
from ...core.tensor import shape_of
from ._base import Tensor, sizes_of
from ._forms import family_member, forms

_DOC = """The {rank}D {what} of `x` with `kernel`: the valid part for "V", the default, or all of it for "F".

    Both are {rank}D; or both have one more dimension in front, of planes that are taken in pairs; or
    `x` has p planes and `kernel` q x p, which gives q sums."""


def _sliding(name: str, rank: int, is_flipped: bool) -> Callable[..., Tensor]:
    def body(x: Tensor, kernel: Tensor, extent: Literal["V", "F"] = "V") -> Tensor:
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
            raise ShapeError(
                "the input, {shape}, is smaller than the kernel, {sizes}", shape=shape, sizes=sizes
            )
        weight = ops.flip(kernel, range(-rank, 0)) if is_flipped else kernel
        result = convolve(
            rank,
            x if planes else ops.unsqueeze(x, 0),
            weight if extra == (1, 2) else ops.reshape(weight, (-1, 1, *taps)),
            padding=[tap - 1 for tap in taps] if extent == "F" else 0,
            groups=planes[0] if extra == (1, 1) else 1,
        )
        return result if planes else ops.squeeze(result, 0)

    doc = _DOC.format(rank=rank, what="convolution" if is_flipped else "cross-correlation")
    return forms("[res] x kernel [extent]")(family_member(body, name, doc))


conv2 = _sliding("conv2", 2, is_flipped=True)
conv3 = _sliding("conv3", 3, is_flipped=True)
xcorr2 = _sliding("xcorr2", 2, is_flipped=False)
xcorr3 = _sliding("xcorr3", 3, is_flipped=False)
