"""Data sets as NumPy arrays: a small one that is bundled, and the usual ones from local files.

`digits.npz` is the test part of "Optical Recognition of Handwritten Digits" (E. Alpaydin and
C. Kaynak, 1998; UCI Machine Learning Repository, https://doi.org/10.24432/C50P49), licensed under
CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/). It holds the values of scikit-learn's copy,
repacked as two arrays.

`imagenet_classes.txt` has the names of the 1000 classes of ILSVRC 2012 (O. Russakovsky et al., 2015), in
the order that published models score them. They are the words of WordNet 3.0's synsets (Copyright 2006
by Princeton University; https://wordnet.princeton.edu/license-and-commercial-use).
"""

from importlib import resources

import numpy as np

from ..storage import Array
from .cifar import cifar10, cifar100
from .idx import mnist

__all__ = ["cifar10", "cifar100", "digits", "imagenet_classes", "mnist"]


def digits() -> tuple[Array, Array]:
    """The UCI handwritten digits: uint8 images [1797, 8, 8] from 0 to 16, and int64 labels [1797]."""
    with resources.files(__name__).joinpath("digits.npz").open("rb") as file, np.load(file) as arrays:
        return arrays["images"], arrays["labels"].astype(np.int64)


def imagenet_classes() -> list[str]:
    """The names of ImageNet's 1000 classes. One with several names has them all, between commas."""
    return resources.files(__name__).joinpath("imagenet_classes.txt").read_text("utf-8").splitlines()
