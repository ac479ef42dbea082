"""Image data sets."""

from dataclasses import dataclass

from ...core import dtypes, ops
from .._boundary import file_errors
from ._dialect import checked
from ._iterators import Iter2
from ._paths import FilePath
from ._tensor import Tensor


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


def _mnist_part(folder: FilePath, train: bool) -> tuple[Tensor, Tensor]:
    from ...core.datasets import mnist

    with file_errors():
        images, labels = mnist(folder, train)
    pixels = ops.flatten(ops.from_data(Tensor, images, dtypes.float32), 1)
    return ops.in_place(ops.div, pixels, 255), ops.from_data(Tensor, labels)


@checked
def LoadMNISTDir(dir: FilePath) -> Dataset:
    """MNIST, from a folder of its four files, gzipped or not. Images are Float `[n, 784]`, from 0 to 1."""
    return Dataset(*_mnist_part(dir, True), *_mnist_part(dir, False), 10)
