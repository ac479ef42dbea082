"""`Torch::Utils::Data`: datasets, and the loader that serves them in batches."""

from ...._boundary import publish as _publish
from . import DataPipes
from ._datasets import Dataset, IterableDataset, Subset, TensorDataset, random_split
from ._loader import DataLoader

__all__ = ["DataLoader", "DataPipes", "Dataset", "IterableDataset", "Subset", "TensorDataset", "random_split"]
_publish(__name__)
