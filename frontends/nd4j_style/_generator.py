"""`RandomGenerator`: libnd4j's face on the counter generator."""

import copy
import time
from typing import Self

from ...core.errors import ArgumentError
from ...core.random.counter import CounterGenerator, as_word
from ._dialect import checked

_DEFAULT_NODE = 1298567341


def seeded(root: int, node: int) -> CounterGenerator:
    """The state for two seeds, where 0 stands for the default of each."""
    return CounterGenerator(as_word(root) or time.time_ns() // 10**6, as_word(node) or _DEFAULT_NODE)


def _signed(word: int) -> int:
    return word - 2**64 if word >= 2**63 else word


class RandomGenerator:
    """Two 64-bit states, root and node. Draw i depends only on them and on i.

    A root seed of 0 means the clock in milliseconds, and a node seed of 0 means 1298567341.
    """

    @checked
    def __init__(self, rootSeed: int = 0, nodeSeed: int = 0) -> None:
        self._state = seeded(rootSeed, nodeSeed)

    @checked
    def setStates(self, rootSeed: int, nodeSeed: int = 0) -> None:
        """Set both states, by the constructor's rules."""
        self._state = seeded(rootSeed, nodeSeed)

    @checked
    def setSeed(self, seed: int) -> None:
        """Set the node state alone."""
        self._state = CounterGenerator(self._state.root, seed)

    def rootState(self) -> int:
        """The root state, as a signed integer."""
        return _signed(self._state.root)

    def nodeState(self) -> int:
        """The node state, as a signed integer."""
        return _signed(self._state.node)

    @checked
    def relativeT(self, index: int, lo: float | None = None, hi: float | None = None) -> float:
        """Draw `index`, on [0, 1) or on [lo, hi). The state stays as it is."""
        if (lo is None) != (hi is None):
            raise ArgumentError("give both bounds or neither")
        return self._state.draw(index, *[end for end in (lo, hi) if end is not None])

    @checked
    def rewindH(self, steps: int) -> None:
        """Move the node state on, as an op does after it has drawn `steps` elements."""
        self._state.advance(steps)

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        return f"RandomGenerator({self.rootState()}, {self.nodeState()})"


class GlobalRandom(RandomGenerator):
    """The generator behind `Nd4j.rand` and `Nd4j.randn`."""

    @checked
    def setSeed(self, seed: int) -> None:
        """Set the states to `seed` and `seed ^ 0xdeadbeef`. Here 0 is just a number."""
        self._state = CounterGenerator(seed, as_word(seed) ^ 0xDEADBEEF)
