"""A transformer, made of options. It applies them in a fixed order, whatever order they come in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from .....core import dtypes
from .....core.checks import check_floating, require_probability, require_rank
from .....core.errors import ArgumentError, DTypeError
from .....core.tensor import dtype_of
from .....core.vision import augmenting, normalising
from ..._dialect import checked
from ..._results import twin
from ..._tensor import Tensor

__all__ = ["Augment", "Byte2FloatImage", "Compose", "Float2ByteImage", "MustCompose", "OneOf", "Option"]

_ORDER = (
    "rotate", "random rotate", "resize", "jitter", "blur", "hflip", "vflip", "crop", "centre crop", "cutout",
    "perspective", "affine", "grey", "solarize", "posterize", "invert", "autocontrast", "sharpness",
    "equalize", "normalize", "zoom in", "zoom out",
)  # fmt: skip


@dataclass(frozen=True)
class Option:
    """One step for `Compose`, from a `With...` function."""

    _kind: str
    _change: Callable[[Tensor], Tensor]
    _probability: float = 1


def step(kind: str, change: Callable[..., Any], probability: float = 1, **settings: object) -> Option:
    """The option that calls `change(picture, **settings)`, with this probability."""
    require_probability(probability, "the probability")
    return Option(kind, partial(change, **settings), probability)


def counted(values: Sequence[float], what: str, *counts: int) -> Sequence[float]:
    """The values, if there are this many."""
    if len(values) not in counts:
        raise ArgumentError(
            "{what} takes {counts} values, not {values}",
            what=what,
            counts=" or ".join(map(str, counts)),
            values=values,
        )
    return values


def require_bytes(x: Tensor) -> None:
    """Refuse any other dtype."""
    if dtype_of(x) != dtypes.uint8:
        raise DTypeError("expected a picture of Uint8, not {dtype}", dtype=dtype_of(x))


class Augment:
    """The `Transformer` that `Compose` makes."""

    def __init__(self, steps: Sequence[Option]) -> None:
        self._steps = steps

    @checked
    def Transform(self, image: Tensor) -> Tensor:
        """The picture after each step, with new draws each time. `ts.ManualSeed` repeats them."""
        require_rank(image, "a picture", 3)
        require_bytes(image)
        for each in self._steps:
            if each._probability == 1 or augmenting.happens(each._probability):
                image = each._change(image)
        return image


@checked
def MustCompose(*opts: Option | None) -> Augment:
    """A transformer of these steps, in gotch's **fixed** order. Of two of a kind, the last wins."""
    given = {each._kind: each for each in opts if each}
    return Augment([given[kind] for kind in _ORDER if kind in given])


Compose = twin(MustCompose)


@checked
def OneOf(pvalue: float, *tfOpts: Option | None) -> Option | None:
    """With this probability one of the options, and otherwise none. It is drawn **once**, now."""
    require_probability(pvalue, "the probability")
    return tfOpts[augmenting.below(len(tfOpts))] if tfOpts and augmenting.happens(pvalue) else None


@checked
def Byte2FloatImage(x: Tensor) -> Tensor:
    """Uint8, as Float from 0 to 1."""
    require_bytes(x)
    return normalising.from_bytes(x)


@checked
def Float2ByteImage(x: Tensor) -> Tensor:
    """Values from 0 to 1, as Uint8. Fractions are cut off, and the rest saturates."""
    check_floating(dtype_of(x))
    return normalising.to_bytes(x)
