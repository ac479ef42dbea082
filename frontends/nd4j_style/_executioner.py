"""`OpExecutioner`, and the bases of the ops that it runs."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, overload

from ...core.random.counter import CounterGenerator
from ._array import INDArray
from ._dialect import overloaded
from ._generator import RandomGenerator, shared


class Op(ABC):
    """An op with its operands, and one result. Nothing happens until `Nd4j.exec` runs it."""

    _x: INDArray | None = None
    _z: INDArray | None = None

    @abstractmethod
    def _run(self, generator: CounterGenerator) -> INDArray: ...

    def x(self) -> INDArray | None:
        """The first input, if there is one."""
        return self._x

    def z(self) -> INDArray | None:
        """The array for the result. If none was given, there is one only after the op has run."""
        return self._z


class CustomOp(ABC):
    """An op with a list of results."""

    @abstractmethod
    def _run(self) -> list[INDArray]: ...


def run(op: Op, rng: RandomGenerator) -> INDArray:
    """Run an op, and have it keep its result."""
    op._z = result = op._run(rng._state)
    return result


class OpExecutioner:
    """Runs ops. `Nd4j.getExecutioner` gives one."""

    @overload
    def exec(self, op: Op, rng: RandomGenerator = shared) -> INDArray:
        return run(op, rng)

    @overload
    def exec(self, op: CustomOp) -> list[INDArray]:
        return op._run()

    @overloaded
    def exec(self, *arguments: Any, **options: Any) -> Any:
        """Run an op, and return its result. A random op draws from `rng`, or else `Nd4j.getRandom()`."""

    @overload
    def execAndReturn(self, op: Op) -> Op:
        run(op, shared)
        return op

    @overload
    def execAndReturn(self, op: CustomOp) -> CustomOp:
        op._run()
        return op

    @overloaded
    def execAndReturn(self, *arguments: Any, **options: Any) -> Any:
        """Run an op, and return the op."""

    def commit(self) -> None:
        """Wait for the ops that are running. There are none: each has finished when `exec` returns."""
