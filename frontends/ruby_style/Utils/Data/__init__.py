"""`Torch::Utils::Data`: datasets, and the loader that serves them in batches."""

from ...._boundary import publish as _publish
from ._datasets import Dataset, IterableDataset, Subset, TensorDataset, random_split
from ._loader import DataLoader

__all__ = ["DataLoader", "DataPipes", "Dataset", "IterableDataset", "Subset", "TensorDataset", "random_split"]
_publish(__name__)

from . import DataPipes  # noqa: E402 (last, or it would publish the bases of its pipes as its own)
