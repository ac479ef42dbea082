"""Image data sets, and random changes to their batches."""

from dataclasses import dataclass

from ....core import datasets, dtypes, ops
from ....core.storage import Array
from ....core.vision import augmenting
from ..._boundary import file_errors
from .._dialect import checked
from .._iterators import Iter2
from .._paths import FilePath
from .._tensor import Tensor

__all__ = ["Augmentation", "CFLoadDir", "Dataset", "LoadMNISTDir", "RandomCrop", "RandomCutout", "RandomFlip"]


@dataclass(eq=False, slots=True)
class Dataset:
    """Images and their labels, for training and for testing. `Labels` counts the classes."""

    TrainImages: Tensor
    TrainLabels: Tensor
    TestImages: Tensor
    TestLabels: Tensor
    Labels: int

    @checked
    def TrainIter(self, batchSize: int) -> Iter2:
        """One pass over the training set."""
        return Iter2(self.TrainImages, self.TrainLabels, batchSize)

    @checked
    def TestIter(self, batchSize: int) -> Iter2:
        """One pass over the test set."""
        return Iter2(self.TestImages, self.TestLabels, batchSize)


def _part(images: Array, labels: Array, is_flat: bool = False) -> tuple[Tensor, Tensor]:
    pixels = ops.in_place(ops.div, ops.from_data(Tensor, images, dtypes.float32), 255)
    return ops.flatten(pixels, 1) if is_flat else pixels, ops.from_data(Tensor, labels)


@checked
def LoadMNISTDir(dir: FilePath) -> Dataset:
    """MNIST, from a folder of its four files, gzipped or not. Images are Float `[n, 784]`, from 0 to 1."""
    with file_errors():
        train, test = datasets.mnist(dir, True), datasets.mnist(dir, False)
    return Dataset(*_part(*train, is_flat=True), *_part(*test, is_flat=True), 10)


@checked
def CFLoadDir(dir: FilePath) -> Dataset:
    """CIFAR-10, from a folder of its six `.bin` files. Images are Float `[n, 3, 32, 32]`, from 0 to 1."""
    with file_errors():
        train, test = datasets.cifar10(dir, True), datasets.cifar10(dir, False)
    return Dataset(*_part(*train), *_part(*test), 10)


@checked
def RandomFlip(t: Tensor) -> Tensor:
    """A batch `[n, channels, height, width]` in which each picture is mirrored or not, at even odds."""
    return augmenting.each_flipped(t)


@checked
def RandomCrop(t: Tensor, pad: int) -> Tensor:
    """A batch in which each picture is padded by reflection, and then cropped anywhere to its own size."""
    return augmenting.each_shifted(t, pad)


@checked
def RandomCutout(t: Tensor, sz: int) -> Tensor:
    """A batch in which each picture has a square of zeros, with sides of `sz`."""
    return augmenting.each_cut_out(t, sz)


@checked
def Augmentation(t: Tensor, flip: bool, crop: int, cutout: int) -> Tensor:
    """`RandomFlip`, `RandomCrop` and `RandomCutout` in turn. False or 0 leaves one out."""
    t = RandomFlip(t) if flip else t
    t = RandomCrop(t, crop) if crop > 0 else t
    return RandomCutout(t, cutout) if cutout > 0 else t
