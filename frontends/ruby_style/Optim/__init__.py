"""Optimizers, with PyTorch's update rules, and their schedulers."""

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
