"""`RandomGenerator`: libnd4j's face on the counter generator."""

import copy
import time
from typing import Self

from ...core import dtypes, ops
from ...core.errors import ArgumentError
from ...core.random import counter
from ...core.random.counter import CounterGenerator, as_word
from ...core.tensor import Tensor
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

    def nextDouble(self) -> float:
        """One uniform draw on [0, 1). Like each `next` method, it moves the generator on."""
        return CounterGenerator(*self._state.advance(1)).draw(0)

    def nextFloat(self) -> float:
        """`nextDouble`, whose 23 bits a FLOAT can hold."""
        return self.nextDouble()

    def nextBoolean(self) -> bool:
        """True or false, with equal chances."""
        return self.nextDouble() < 0.5

    @checked
    def nextInt(self, first: int | None = None, bound: int | None = None) -> int:
        """An integer below one bound, from 0; or from `first` up to `bound`; with neither, below 2**31."""
        low, high = (first or 0, bound) if bound is not None else (0, first)
        low, high = (0, 2**31) if high is None else (low, high)
        if not -(2**31) <= low < high <= 2**31:
            raise ArgumentError("there is no 32-bit integer from {low} up to {high}", low=low, high=high)
        return low + self._bits(2) * (high - low) // 2**46

    def nextLong(self) -> int:
        """An integer from 0 up to 2**63."""
        return self._bits(3) % 2**63

    def _bits(self, draws: int) -> int:
        """23 random bits from each draw."""
        old = CounterGenerator(*self._state.advance(draws))
        return sum(int(old.draw(index) * 2**23) << 23 * index for index in range(draws))

    def nextGaussian(self) -> float:
        """One standard normal draw."""
        return ops.item(counter.normal(Tensor, (1,), dtypes.float64, 0, 1, self._state))

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        return f"RandomGenerator({self.rootState()}, {self.nodeState()})"


class GlobalRandom(RandomGenerator):
    """The kind of generator that `Nd4j.getRandom` and `RandomFactory` give."""

    @checked
    def setSeed(self, seed: int) -> None:
        """Set the states to `seed` and `seed ^ 0xdeadbeef`. Here 0 is just a number."""
        self._state = CounterGenerator(seed, as_word(seed) ^ 0xDEADBEEF)


shared = GlobalRandom()
"""What draws when a caller gives no generator."""


class RandomFactory:
    """Makes generators. `Nd4j.getRandomFactory` gives one."""

    def getRandom(self) -> RandomGenerator:
        """`Nd4j.getRandom()`."""
        return shared

    @checked
    def getNewRandomInstance(self, seed: int | None = None) -> RandomGenerator:
        """A new generator, seeded as by `Nd4j.getRandom().setSeed`. With no seed, that one draws it."""
        generator = GlobalRandom()
        generator.setSeed(
            int(shared.nextDouble() * 2**23) << 23 | int(shared.nextDouble() * 2**23)
            if seed is None
            else seed
        )
        return generator
