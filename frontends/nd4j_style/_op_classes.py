"""The commonest of ND4J's op classes that draw nothing, and `DynamicCustomOp`."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Self

from ...core import ops
from ...core.checks import out_of_bounds
from ...core.errors import ArgumentError
from ...core.random.counter import CounterGenerator
from ...core.tensor import rank_of
from ._array import INDArray
from ._conditions import Condition
from ._dialect import Ints, checked, listed
from ._executioner import CustomOp, Op
from ._factory import Nd4j
from ._families import dimensions_in, stored
from ._linalg import Broadcast
from ._methods.reductions import position
from ._order import transposed


class TransformOp(Op):
    """A function of each element of `x`. It overwrites `z`, or else `x`."""

    _op: ClassVar[Any]
    _x: Any

    @checked
    def __init__(self, x: INDArray, z: INDArray | None = None) -> None:
        self._x, self._z = x, x if z is None else z

    def _run(self, generator: CounterGenerator) -> INDArray:
        return ops.in_place(self._op, self._x) if self._z is self._x else stored(self._z, self._op(self._x))


class Abs(TransformOp):
    """The magnitude."""

    _op = staticmethod(ops.abs)


class Sqrt(TransformOp):
    """The square root."""

    _op = staticmethod(ops.sqrt)


class Exp(TransformOp):
    """The exponential."""

    _op = staticmethod(ops.exp)


class Log(TransformOp):
    """The natural logarithm."""

    _op = staticmethod(ops.log)


class Sin(TransformOp):
    """The sine."""

    _op = staticmethod(ops.sin)


class Cos(TransformOp):
    """The cosine."""

    _op = staticmethod(ops.cos)


class Tanh(TransformOp):
    """The hyperbolic tangent."""

    _op = staticmethod(ops.tanh)


class Sigmoid(TransformOp):
    """The logistic function."""

    _op = staticmethod(ops.sigmoid)


class ReduceOp(Op):
    """An op over some dimensions of `x`, or over all."""

    _x: Any

    @checked
    def __init__(self, x: INDArray, *dimensions: Ints) -> None:
        self._x, self._dimensions = x, dimensions

    @checked
    def getFinalResult(self) -> int:
        """The one number that the op gave."""
        if self._z is None:
            raise ArgumentError("the op has not run yet")
        return ops.item(self._z)


class IMax(ReduceOp):
    """Where the first largest element is."""

    def _run(self, generator: CounterGenerator) -> INDArray:
        return position(ops.argmax, self._x, self._dimensions)


class IMin(ReduceOp):
    """Where the first smallest element is."""

    def _run(self, generator: CounterGenerator) -> INDArray:
        return position(ops.argmin, self._x, self._dimensions)


class IAMax(ReduceOp):
    """Where the first largest magnitude is."""

    def _run(self, generator: CounterGenerator) -> INDArray:
        return position(ops.argmax, ops.abs(self._x), self._dimensions)


class MatchCondition(ReduceOp):
    """For how many elements a condition holds."""

    @checked
    def __init__(self, x: INDArray, condition: Condition, *dimensions: Ints) -> None:
        self._x, self._condition, self._dimensions = x, condition, dimensions

    def _run(self, generator: CounterGenerator) -> INDArray:
        return ops.sum(self._condition._mask(self._x), dimensions_in(self._dimensions))


class BroadcastOp(Op):
    """An op between `x` and a `y` that has only some of its dimensions. It overwrites `z`."""

    _op: ClassVar[Any]

    @checked
    def __init__(self, x: INDArray, y: INDArray, z: INDArray, *dimensions: Ints) -> None:
        self._x, self._y, self._z, self._dimensions = x, y, z, dimensions

    def _run(self, generator: CounterGenerator) -> INDArray:
        return self._op(self._x, self._y, self._z, *self._dimensions)


class BroadcastAddOp(BroadcastOp):
    """`Broadcast.add`."""

    _op = staticmethod(Broadcast.add)


class BroadcastSubOp(BroadcastOp):
    """`Broadcast.sub`."""

    _op = staticmethod(Broadcast.sub)


class BroadcastMulOp(BroadcastOp):
    """`Broadcast.mul`."""

    _op = staticmethod(Broadcast.mul)


class BroadcastDivOp(BroadcastOp):
    """`Broadcast.div`."""

    _op = staticmethod(Broadcast.div)


class SoftMax(CustomOp):
    """The softmax along a dimension. It overwrites `z`, or else `x`."""

    @checked
    def __init__(self, x: INDArray, z: INDArray | None = None, dimension: int = -1) -> None:
        self._x, self._z, self._dimension = x, x if z is None else z, dimension

    def _run(self) -> list[INDArray]:
        return [stored(self._z, ops.softmax(self._x, self._dimension))]


class ArgMax(CustomOp):
    """`Nd4j.argMax`."""

    _op = staticmethod(ops.argmax)

    @checked
    def __init__(self, x: INDArray, *dimensions: Ints) -> None:
        self._x, self._dimensions = x, dimensions

    def _run(self) -> list[INDArray]:
        return [position(self._op, self._x, self._dimensions)]


class ArgMin(ArgMax):
    """`Nd4j.argMin`."""

    _op = staticmethod(ops.argmin)


def _reverse(x: INDArray, *dims: int) -> INDArray:
    return ops.flip(x, dims or range(rank_of(x)))


# For each name, its function and how many inputs that takes. It takes the integer arguments after them.
_CUSTOM: dict[str, tuple[Callable[..., Any], int | None]] = {
    "add": (lambda x, y: x.add(y), 2),
    "subtract": (lambda x, y: x.sub(y), 2),
    "multiply": (lambda x, y: x.mul(y), 2),
    "divide": (lambda x, y: x.div(y), 2),
    "matmul": (lambda x, y, a=0, b=0, result=0: Nd4j.matmul(x, y, bool(a), bool(b), bool(result)), 2),
    "concat": (lambda arrays, dim: Nd4j.concat(dim, arrays), None),
    "stack": (lambda arrays, dim=0: Nd4j.stack(dim, arrays), None),
    "unstack": (lambda x, dim: [*map(ops.clone, ops.unbind(x, dim))], 1),
    "meshgrid": (lambda x, y: Nd4j.meshgrid(x, y), 2),
    "reverse": (_reverse, 1),
    "tile": (lambda x, *counts: ops.tile(x, counts), 1),
    "transpose": (lambda x: ops.clone(transposed(x)), 1),
    "permute": (lambda x, *dims: ops.clone(ops.permute(x, dims)), 1),
    "softmax": (lambda x, dim=-1: ops.softmax(x, dim), 1),
}


class DynamicCustomOp(CustomOp):
    """One of libnd4j's ops, by its name. It is its own builder: `builder(name).addInputs(x).build()`."""

    @checked
    def __init__(self, name: str) -> None:
        if name not in _CUSTOM:
            raise ArgumentError(
                "there is no op {name!r}; there are {known}", name=name, known=", ".join(_CUSTOM)
            )
        self._name, self._inputs, self._outputs, self._integers = name, [], [], []

    @staticmethod
    def builder(name: str) -> DynamicCustomOp:
        """An op with no arguments yet."""
        return DynamicCustomOp(name)

    @checked
    def addInputs(self, *arrays: INDArray | Sequence[INDArray]) -> Self:
        """Give it inputs."""
        self._inputs += listed(arrays)
        return self

    @checked
    def addOutputs(self, *arrays: INDArray | Sequence[INDArray]) -> Self:
        """Give it an array for each result. Without any, it makes its own."""
        self._outputs += listed(arrays)
        return self

    @checked
    def addIntegerArguments(self, *values: Ints) -> Self:
        """Give it integers, such as dimensions."""
        self._integers += listed(values)
        return self

    def build(self) -> Self:
        """The finished op."""
        return self

    def outputArguments(self) -> list[INDArray]:
        """The arrays for the results."""
        return [*self._outputs]

    @checked
    def getOutputArgument(self, index: int) -> INDArray:
        """One of `outputArguments`."""
        if not 0 <= index < len(self._outputs):
            raise out_of_bounds(index, 0, len(self._outputs))
        return self._outputs[index]

    def _run(self) -> list[INDArray]:
        function, count = _CUSTOM[self._name]
        arguments = [*([self._inputs] if count is None else self._inputs), *self._integers]
        if count not in (None, len(self._inputs)):
            raise ArgumentError("{name} takes {count} inputs", name=self._name, count=count)
        try:
            inspect.signature(function).bind(*arguments)
        except TypeError:
            raise ArgumentError(
                "{name} cannot take {count} integer arguments", name=self._name, count=len(self._integers)
            ) from None
        results = function(*arguments)
        results = results if isinstance(results, list) else [results]
        if len(self._outputs) not in (0, len(results)):
            raise ArgumentError("{name} has {count} outputs", name=self._name, count=len(results))
        self._outputs = [*map(stored, self._outputs or [None] * len(results), results)]
        return [*self._outputs]
