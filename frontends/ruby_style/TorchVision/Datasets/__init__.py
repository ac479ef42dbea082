"""`TorchVision::Datasets`. An item is `[image, label]`. Nothing is downloaded without `download=True`."""

from ...._boundary import publish as _publish
from ._base import VisionDataset
from ._folders import DatasetFolder, ImageFolder
from ._published import CIFAR10, CIFAR100, KMNIST, MNIST, FashionMNIST

__all__ = [
    "CIFAR10", "CIFAR100", "KMNIST", "MNIST", "DatasetFolder", "FashionMNIST", "ImageFolder", "VisionDataset",
]  # fmt: skip
_publish(__name__)
