"""Torch7's optimisers: `optim.sgd(feval, x, config [, state])` moves `x` in place.

`feval(x)` returns the loss and its gradient. `config` is a dict of options, and also holds the optimiser's
state between calls unless `state` is given.
"""

from ..._boundary import publish as _publish
from ._confusion import ConfusionMatrix
from ._logger import Logger
from ._minimisers import cg, lbfgs, lswolfe
from ._searches import FistaLS, checkgrad, cmaes, de, polyinterp
from ._steps import adadelta, adagrad, adam, adamax, asgd, nag, rmsprop, rprop, sgd

__all__ = [
    "ConfusionMatrix",
    "FistaLS",
    "Logger",
    "adadelta",
    "adagrad",
    "adam",
    "adamax",
    "asgd",
    "cg",
    "checkgrad",
    "cmaes",
    "de",
    "lbfgs",
    "lswolfe",
    "nag",
    "polyinterp",
    "rmsprop",
    "rprop",
    "sgd",
]
_publish(__name__)
