"""Kernels and filters. A kernel's mean and deviation are fractions of its size."""

from typing import Literal

from ....core import dtypes, ops
from ....core.errors import ShapeError
from ....core.tensor import dtype_of, shape_of
from ....core.torch7 import image as torch7
from ....core.vision import filters
from .._base import Tensor, check_rank, tensor_class
from .._forms import plain, with_result
from .._kinds import AnyTensor
from .._types import Default
from ._calling import by_name, picture


def _kernel(
    axes: list[tuple[int, float, float]],
    amplitude: float,
    normalize: bool,
    tensor: Tensor | None,
    is_laplacian: bool = False,
) -> Tensor:
    if tensor is None:
        return torch7.kernel(tensor_class(), axes, amplitude, normalize, Default.dtype, is_laplacian)
    check_rank(tensor, len(axes))
    axes = [(size, mean, sigma) for size, (_, mean, sigma) in zip(shape_of(tensor), axes)]
    return ops.copy(
        tensor, torch7.kernel(tensor_class(), axes, amplitude, normalize, dtype_of(tensor), is_laplacian)
    )


@by_name
def gaussian(
    size: int = 3,
    sigma: float = 0.25,
    amplitude: float = 1,
    normalize: bool = False,
    width: int | None = None,
    height: int | None = None,
    sigma_horz: float | None = None,
    sigma_vert: float | None = None,
    mean_horz: float = 0.5,
    mean_vert: float = 0.5,
    tensor: Tensor | None = None,
) -> Tensor:
    """A 2D bell with this peak, or with the sum 1. A `tensor` gives the size, and is filled."""
    axes = [(height or size, mean_vert, sigma_vert or sigma), (width or size, mean_horz, sigma_horz or sigma)]
    return _kernel(axes, amplitude, normalize, tensor)


@by_name
def gaussian1D(
    size: int = 3,
    sigma: float = 0.25,
    amplitude: float = 1,
    normalize: bool = False,
    mean: float = 0.5,
    tensor: Tensor | None = None,
) -> Tensor:
    """`gaussian` as a vector."""
    return _kernel([(size, mean, sigma)], amplitude, normalize, tensor)


@by_name
def laplacian(
    size: int = 3,
    sigma: float = 0.1,
    amplitude: float = 1,
    normalize: bool = False,
    width: int | None = None,
    height: int | None = None,
    sigma_horz: float | None = None,
    sigma_vert: float | None = None,
    mean_horz: float = 0.5,
    mean_vert: float = 0.5,
    tensor: Tensor | None = None,
) -> Tensor:
    """The negated Laplacian of `gaussian`, with the same arguments."""
    axes = [(height or size, mean_vert, sigma_vert or sigma), (width or size, mean_horz, sigma_horz or sigma)]
    return _kernel(axes, amplitude, normalize, tensor, is_laplacian=True)


@with_result()
def convolve(src: Tensor, kernel: AnyTensor, mode: Literal["valid", "full", "same"] = "valid") -> Tensor:
    """Each channel convolved with one kernel, or with its own."""
    return filters.convolved(picture(src), kernel, mode)


@plain()
def lcn(src: Tensor, kernel: AnyTensor | None = None) -> Tensor:
    """A grey picture with its local contrast normalised, as a DoubleTensor less the kernel's margins."""
    if shape_of(picture(src))[:-2] not in ((), (1,)):
        raise ShapeError("grayscale image expected")
    weights = gaussian(9, 1.591 / 9, normalize=True) if kernel is None else kernel
    check_rank(weights, 2)
    return torch7.local_contrast(ops.reshape(ops.cast(src, dtypes.float64), shape_of(src)[-2:]), weights)


def _or_square(kernel: Tensor | None) -> Tensor:
    return ops.ones(tensor_class(), (3, 3), dtypes.float32) if kernel is None else kernel


@by_name
def erode(src: Tensor, kernel: AnyTensor | None = None, pad: float = 1) -> Tensor:
    """A picture of 0 and 1, eroded by a kernel of odd sizes, by default 3x3. `pad` lies past the edges."""
    return filters.erode(picture(src), _or_square(kernel), pad)


@by_name
def dilate(src: Tensor, kernel: AnyTensor | None = None, pad: float = 0) -> Tensor:
    """A picture of 0 and 1, dilated by a kernel of odd sizes, by default 3x3. `pad` lies past the edges."""
    return filters.dilate(picture(src), _or_square(kernel), pad)
