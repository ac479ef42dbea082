"""Folds for cross-validation."""

from dataclasses import dataclass

from ....core.errors import ArgumentError
from .._dialect import checked
from .._results import twin
from ..nn._options import Option, as_keywords
from ._samplers import positions

__all__ = ["Fold", "KFold", "KFoldOption", "MustNewKFold", "NewKFold", "WithKFoldShuffle", "WithNFolds"]


@dataclass(slots=True)
class Fold:
    """The positions to train on, and those to test on."""

    Train: list[int]
    Test: list[int]


class KFoldOption(Option):
    """An option of `NewKFold`."""


@checked
def WithNFolds(nfolds: int) -> KFoldOption:
    """How many folds to make; by default 5."""
    return KFoldOption("folds", nfolds)


@checked
def WithKFoldShuffle(shuffle: bool) -> KFoldOption:
    """Whether the positions are shuffled first; by default they are not."""
    return KFoldOption("shuffle", shuffle)


class KFold:
    """Splits positions into folds of one size. Those left over are in none."""

    def __init__(self, n: int, folds: int = 5, shuffle: bool = False) -> None:
        if not 2 <= folds <= n:
            raise ArgumentError(
                "cannot make {folds} folds of {n} samples: from 2 to one each", folds=folds, n=n
            )
        self._count, self._folds, self._shuffle = n, folds, shuffle

    @checked
    def Split(self) -> list[Fold]:
        """Each fold in turn as the one to test on."""
        size = self._count // self._folds
        kept = positions(self._count, self._shuffle)[: size * self._folds]
        return [Fold(kept[:at] + kept[at + size :], kept[at : at + size]) for at in range(0, len(kept), size)]


@checked
def MustNewKFold(n: int, *opt: KFoldOption) -> KFold:
    """A splitter of `n` samples."""
    return KFold(n, **as_keywords(opt))


NewKFold = twin(MustNewKFold)
