"""Optimizers, with PyTorch's update rules, and their schedulers."""

from ..._boundary import publish as _publish
from . import LRScheduler
from ._optimizer import Optimizer
from ._rules import ASGD, SGD, Adadelta, Adagrad, Adam, Adamax, AdamW, RMSprop, Rprop

__all__ = [
    "ASGD",
    "SGD",
    "Adadelta",
    "Adagrad",
    "Adam",
    "AdamW",
    "Adamax",
    "LRScheduler",
    "Optimizer",
    "RMSprop",
    "Rprop",
]
_publish(__name__)
