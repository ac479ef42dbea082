"""What the built-in layers share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Protocol

from .._dialect import checked
from .._tensor import NewTensor, Tensor
from ._init import Init, default_biases
from ._path import Path


class Layer(ABC):
    """A module that acts the same in training and evaluation."""

    @abstractmethod
    def Forward(self, xs: Tensor) -> Tensor:
        """The output for `xs`."""

    @checked
    def ForwardT(self, xs: Tensor, train: bool) -> Tensor:
        """`Forward`, whatever `train` is."""
        return self.Forward(xs)


class Weighted(Protocol):
    """The part of a config that says how a weight and its bias start."""

    Bias: bool
    WsInit: Init
    BsInit: Init | None


def weight_and_bias(vs: Path, shape: Sequence[int], outputs: int, config: Weighted) -> tuple[Tensor, Tensor]:
    """A layer's two variables. The bias is undefined if the config has none."""
    weight = vs._made("weight", shape, config.WsInit, True)
    if not config.Bias:
        return weight, NewTensor()
    return weight, vs._made("bias", [outputs], config.BsInit or default_biases(shape), True)
