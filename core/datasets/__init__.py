"""Small data sets, as NumPy arrays.

`digits.npz` is the test part of "Optical Recognition of Handwritten Digits" (E. Alpaydin and
C. Kaynak, 1998; UCI Machine Learning Repository, https://doi.org/10.24432/C50P49), licensed under
CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/). It holds the values of scikit-learn's copy,
repacked as two arrays.
"""

from importlib import resources

import numpy as np

from ..storage import Array
from .idx import mnist

__all__ = ["digits", "mnist"]


def digits() -> tuple[Array, Array]:
    """The UCI handwritten digits: uint8 images [1797, 8, 8] from 0 to 16, and int64 labels [1797]."""
    with resources.files(__name__).joinpath("digits.npz").open("rb") as file, np.load(file) as arrays:
        return arrays["images"], arrays["labels"].astype(np.int64)
