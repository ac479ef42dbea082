"""The transforms as modules. The random ones follow `Torch.manual_seed`."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .....core.checks import require_probability
from .....core.vision import augmenting
from ..._native import method
from ..._tensor import Tensor
from ...NN import Module
from .._image import Image
from . import _functions as F
from ._functions import AnyPicture, Levels, Picture, PillowImage, Size


class Compose(Module):
    """Transforms, or any functions, applied in turn."""

    @method
    def __init__(self, transforms: Sequence[Callable[[Any], Any]]) -> None:
        super().__init__()
        self.transforms = transforms

    def forward(self, img: Any) -> Any:
        """What the last transform gives."""
        for transform in self.transforms:
            img = transform(img)
        return img


class ToTensor(Module):
    """`F.to_tensor`, as a module."""

    def forward(self, pic: Image | np.ndarray | PillowImage) -> Tensor:
        """Channels x height x width."""
        return F.to_tensor(pic)


class Normalize(Module):
    """`F.normalize`, as a module."""

    @method
    def __init__(self, mean: Levels, std: Levels, *, inplace: bool = False) -> None:
        super().__init__()
        self.mean, self.std, self.inplace = mean, std, inplace

    def forward(self, tensor: Tensor) -> Tensor:
        """The normalised tensor."""
        return F.normalize(tensor, self.mean, self.std, inplace=self.inplace)


class _Sized(Module):
    @method
    def __init__(self, size: Size) -> None:
        super().__init__()
        F.pair(size)
        self.size = size


class Resize(_Sized):
    """`F.resize`, as a module."""

    def forward(self, img: Picture) -> Picture:
        """The resized picture."""
        return F.resize(img, self.size)


class CenterCrop(_Sized):
    """`F.center_crop`, as a module."""

    def forward(self, img: Picture) -> Picture:
        """The picture's middle."""
        return F.center_crop(img, self.size)


class _Chancy(Module):
    @method
    def __init__(self, *, p: float = 0.5) -> None:
        super().__init__()
        require_probability(p, "p")
        self.p = p


class RandomHorizontalFlip(_Chancy):
    """`F.hflip`, with probability `p`."""

    def forward(self, img: Picture) -> Picture:
        """The picture, perhaps flipped."""
        return F.hflip(img) if augmenting.happens(self.p) else img


class RandomVerticalFlip(_Chancy):
    """`F.vflip`, with probability `p`."""

    def forward(self, img: Picture) -> Picture:
        """The picture, perhaps flipped."""
        return F.vflip(img) if augmenting.happens(self.p) else img


class RandomResizedCrop(Module):
    """A random part, resized. `scale` bounds its share of the area, and `ratio` its width over its height."""

    @method
    def __init__(
        self,
        size: Size,
        *,
        scale: tuple[float, float] = (0.08, 1.0),
        ratio: tuple[float, float] = (3 / 4, 4 / 3),
    ) -> None:
        super().__init__()
        self.size, self.scale, self.ratio = F.pair(size), scale, ratio

    @method
    def params(self, img: AnyPicture, scale: tuple[float, float], ratio: tuple[float, float]) -> list[int]:
        """The top, left, height and width of a random part."""
        return list(augmenting.box_to_keep(F.planes_of(img), scale, ratio))

    def forward(self, img: Picture) -> Picture:
        """A new part each time."""
        top, left, height, width = self.params(img, self.scale, self.ratio)
        return F.resized_crop(img, top, left, height, width, self.size)
