"""`Torch::Utils::Data::DataPipes`: iterable datasets that are chained. The sources are in `Iter`."""

from ....._boundary import publish as _publish
from . import Iter
from ._pipes import FilterIterDataPipe, IterDataPipe

__all__ = ["FilterIterDataPipe", "Iter", "IterDataPipe"]
_publish(__name__)
