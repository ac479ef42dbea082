"""`Torch::Utils::Data`: datasets, and the loader that serves them in batches."""

from ...._boundary import publish as _publish
from ._datasets import Dataset, Subset, TensorDataset, random_split
from ._loader import DataLoader

__all__ = ["DataLoader", "Dataset", "Subset", "TensorDataset", "random_split"]
_publish(__name__)
