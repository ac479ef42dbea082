"""Torch7's optimisers: `optim.sgd(feval, x, config [, state])` moves `x` in place.

`feval(x)` returns the loss and its gradient. `config` is a dict of options, and also holds the optimiser's
state between calls unless `state` is given.
"""

from ._confusion import ConfusionMatrix
from ._logger import Logger
from ._minimisers import cg, lbfgs, lswolfe
from ._steps import adadelta, adagrad, adam, asgd, rmsprop, sgd

__all__ = [
    "ConfusionMatrix",
    "Logger",
    "adadelta",
    "adagrad",
    "adam",
    "asgd",
    "cg",
    "lbfgs",
    "lswolfe",
    "rmsprop",
    "sgd",
]
