"""Connection tables for SpatialConvolutionMap. Each row holds an input plane and an output plane."""

from .._base import Tensor as _Tensor
from .._dialect import Error as _Error
from .._random import randperm as _randperm
from ._buffers import new_tensor as _new_tensor

__all__ = ["full", "oneToOne", "random"]


def full(nin: int, nout: int) -> _Tensor:
    """Every input plane to every output plane."""
    return _new_tensor().new([[i + 1, j + 1] for j in range(nout) for i in range(nin)])


def oneToOne(nfeat: int) -> _Tensor:
    """Each plane to itself."""
    return _new_tensor().new([[i + 1, i + 1] for i in range(nfeat)])


def random(nin: int, nout: int, nto: int) -> _Tensor:
    """`nto` different input planes to each output plane, dealt from shuffles of them all."""
    if not 1 <= nto <= nin:
        raise _Error(f"nn.tables.random: cannot choose {nto} of {nin} planes")
    rows, deck = [], _randperm(nin).totable()
    for target in range(1, nout + 1):
        rows += [[source, target] for source in deck[:nto]]
        deck = deck[nto:] if len(deck) >= 2 * nto else _randperm(nin).totable()
    return _new_tensor().new(rows)
