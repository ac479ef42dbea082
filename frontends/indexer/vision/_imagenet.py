"""What models that were trained on ImageNet take and give."""

from typing import NamedTuple

from ....core import dtypes, ops
from ....core.datasets import folders, imagenet_classes
from ....core.errors import ArgumentError, ShapeError
from ....core.formats.files import as_path
from ....core.tensor import shape_of
from ....core.vision import normalising
from ....core.vision.normalising import IMAGENET_MEAN, IMAGENET_STD
from ..._boundary import file_errors
from .._dialect import checked
from .._paths import FilePath
from .._results import twin
from .._tensor import Tensor
from ._datasets import Dataset
from ._images import MustLoad, MustLoadAndResize, MustSave, pictures_in

__all__ = ["ImageNet", "NewImageNet", "TopItem"]

_CLASSES, _SIDE = 1000, 224


class TopItem(NamedTuple):
    """A class's score and its name."""

    Pvalue: float
    Label: str


class ImageNet:
    """Prepares pictures with ImageNet's means and deviations, and names its classes."""

    @checked
    def MustNormalize(self, tensor: Tensor) -> Tensor:
        """Values from 0 to 255, as the Float values that a model takes."""
        return normalising.normalised(normalising.from_bytes(tensor), IMAGENET_MEAN, IMAGENET_STD)

    @checked
    def MustUnNormalize(self, tensor: Tensor) -> Tensor:
        """The inverse of `Normalize`, as Uint8. Fractions are cut off."""
        return normalising.to_bytes(normalising.unnormalised(tensor, IMAGENET_MEAN, IMAGENET_STD))

    @checked
    def MustSaveImage(self, tensor: Tensor, path: FilePath) -> None:
        """`UnNormalize`, and then `Save`."""
        MustSave(self.MustUnNormalize(tensor), path)

    @checked
    def MustLoadImage(self, path: FilePath) -> Tensor:
        """`Load`, and then `Normalize`."""
        return self.MustNormalize(MustLoad(path))

    @checked
    def MustLoadImageAndResize(self, path: FilePath, w: int, h: int) -> Tensor:
        """`LoadAndResize`. As in gotch, the result is **not** normalised."""
        return MustLoadAndResize(path, w, h)

    @checked
    def MustLoadImageAndResize224(self, path: FilePath) -> Tensor:
        """A picture ready for a model: Float `[3, 224, 224]`, normalised."""
        return self.MustNormalize(MustLoadAndResize(path, _SIDE, _SIDE))

    @checked
    def MustLoadFromDir(self, path: FilePath) -> Dataset:
        """The pictures in `train/CLASS` and `val/CLASS`, by `LoadImageAndResize224`. Labels follow names."""
        parts = as_path(path) / "train", as_path(path) / "val"
        with file_errors():
            classes = sorted({name for part in parts for name in folders.class_names(part)})
        if not classes:
            raise ArgumentError("{folder} has no folder for a class", folder=parts[0])
        tensors = []
        for found in [[pictures_in(part / name) for name in classes] for part in parts]:
            images = [self.MustLoadImageAndResize224(path) for paths in found for path in paths]
            labels = [label for label, paths in enumerate(found) for _ in paths]
            tensors += [ops.stack(images, 0), ops.from_data(Tensor, labels, dtypes.int64)]
        return Dataset(*tensors, Labels=len(classes))

    Normalize = twin(MustNormalize)
    UnNormalize = twin(MustUnNormalize)
    SaveImage = twin(MustSaveImage)
    LoadImage = twin(MustLoadImage)
    LoadImageAndResize = twin(MustLoadImageAndResize)
    LoadImageAndResize224 = twin(MustLoadImageAndResize224)
    LoadFromDir = twin(MustLoadFromDir)

    def ClassCount(self) -> int:
        """1000."""
        return _CLASSES

    def Classes(self) -> list[str]:
        """The classes' names, in the order of a model's scores."""
        return imagenet_classes()

    @checked
    def Top(self, input: Tensor, k: int) -> list[TopItem]:
        """The `k` highest of one picture's 1000 scores, highest first."""
        shape, names = shape_of(input), imagenet_classes()
        if shape != (*[1] * (len(shape) - 1), _CLASSES):
            raise ShapeError("expected one picture's 1000 scores, but the shape is {shape}", shape=shape)
        scores, places = ops.topk(ops.flatten(input), k)
        return [TopItem(score, names[at]) for score, at in zip(scores.Float64Values(), places.Int64Values())]


def NewImageNet() -> ImageNet:
    """An `ImageNet`."""
    return ImageNet()
