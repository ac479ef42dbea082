"""Many pictures as one."""

from collections.abc import Sequence

from ....core import ops
from ....core.checks import require_rank
from ....core.nn.padding import pad
from ....core.tensor import shape_of
from ....core.vision import grids, normalising
from ....core.vision.pixels import extent
from .._native import native
from .._tensor import Tensor
from ._image import FilePath, Image

_SLACK = 1e-5  # torchvision-ruby widens a range by this, so that it is never empty


def _stretched(x: Tensor, bounds: tuple[float, float] | None) -> Tensor:
    low, high = bounds or (float(x.min()), float(x.max()))
    return grids.stretched(ops.clamp(x, low, high), low, high + _SLACK)


@native
def make_grid(
    tensor: Tensor | Sequence[Tensor],
    *,
    nrow: int = 8,
    padding: int = 2,
    normalize: bool = False,
    range: tuple[float, float] | None = None,
    scale_each: bool = False,
    pad_value: float = 0,
) -> Tensor:
    """A batch as one picture, `nrow` to a row. `normalize` takes `range`, or the extremes, to 0 and 1."""
    x = tensor if isinstance(tensor, Tensor) else ops.stack(tensor, 0)
    require_rank(x, "the pictures", 2, 3, 4)
    x = ops.reshape(x, (1, 1, *shape_of(x)[:-2], *extent(x))[-4:])
    x = ops.repeat(x, (1, 3, 1, 1)) if shape_of(x)[1] == 1 else x
    if normalize:
        x = ops.cat([_stretched(each, range) for each in (ops.split(x, 1) if scale_each else [x])], 0)
    if shape_of(x)[0] == 1:
        return ops.squeeze(x, 0)
    rest_of_border = [padding - padding // 2, padding // 2] * 2
    return pad(grids.tiled(x, nrow, padding, pad_value), rest_of_border, value=pad_value)


@native
def save_image(
    tensor: Tensor | Sequence[Tensor],
    fp: FilePath,
    *,
    nrow: int = 8,
    padding: int = 2,
    normalize: bool = False,
    range: tuple[float, float] | None = None,
    scale_each: bool = False,
    pad_value: float = 0,
) -> None:
    """Write `make_grid` of values from 0 to 1, in the format of the path's suffix."""
    grid = make_grid(
        tensor, nrow=nrow, padding=padding, normalize=normalize, range=range, scale_each=scale_each,
        pad_value=pad_value,
    )  # fmt: skip
    Image(normalising.to_bytes(ops.detach(grid), rounds=True)).write_to_file(fp)
