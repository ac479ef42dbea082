"""`LegacyRandomOp`, and the `ResultSet` and `Status` that it answers with."""

import math
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import Any

from ...core import dtypes, ops
from ...core.checks import out_of_bounds
from ...core.errors import ArgumentError, DTypeError, ShapeError
from ...core.storage import Shape
from ...core.tensor import count_of, dtype_of, shape_of
from ._array import INDArray
from ._dialect import checked, read, reporting
from ._generator import RandomGenerator
from ._random_calls import DEFINITIONS, Call, described_output


class Status(IntEnum):
    """How an op ended."""

    OK = 0
    KERNEL_FAILURE = 50


class ResultSet:
    """An op's status and the arrays that it made."""

    def __init__(self, status: Status, arrays: Sequence[INDArray] = ()) -> None:
        self._status, self._arrays = status, tuple(arrays)

    def status(self) -> Status:
        """`Status.OK`, or `Status.KERNEL_FAILURE` for an op number that does not exist."""
        return self._status

    def size(self) -> int:
        """How many arrays there are."""
        return len(self._arrays)

    @checked
    def at(self, index: int) -> INDArray:
        """One of the arrays, counting from 0."""
        if not 0 <= index < len(self._arrays):
            raise out_of_bounds(index, 0, len(self._arrays))
        return self._arrays[index]

    __len__ = size
    __getitem__ = at

    def __iter__(self) -> Iterator[INDArray]:
        return iter(self._arrays)

    def __repr__(self) -> str:
        return f"ResultSet({self._status.name}, shapes={[x.shape() for x in self._arrays]})"


def _call(inputs: Any, t_args: Any, i_args: Any) -> Call:
    arrays = [x for x in read("inputs", Sequence[INDArray | None], inputs) if x is not None]
    if not arrays:
        raise ArgumentError("requires at least one input")
    numbers = read("t_args", Sequence[float], t_args), read("i_args", Sequence[int], i_args)
    return Call(arrays[0], arrays[1:], *numbers)


class LegacyRandomOp:
    """One of libnd4j's thirteen random ops, by its number in `random`."""

    @checked
    def __init__(self, op_num: int) -> None:
        self._number = op_num

    def clone(self) -> "LegacyRandomOp":
        """A new op with the same number."""
        return LegacyRandomOp(self._number)

    def calculateOutputShape(
        self, inputs: Sequence[INDArray | None], i_args: Sequence[int] = ()
    ) -> list[list[int]]:
        """The shape of each output. Only `Choice` finds it in `i_args`."""
        definition = DEFINITIONS.get(self._number)
        with reporting(definition.label if definition else "LegacyRandomOp"):
            output = definition.output if definition else described_output
            return [list(output(_call(inputs, (), i_args))[0])]

    def execute(
        self,
        rng: RandomGenerator,
        inputs: Sequence[INDArray | None],
        t_args: Sequence[float] = (),
        i_args: Sequence[int] = (),
        inplace: bool = False,
    ) -> ResultSet:
        """Run the op, and move `rng` on.

        Input 0 gives the output's shape. Parameters are the scalar inputs after it or, if there are too
        few of those, `t_args` and `i_args`. With `inplace`, the output is input 0, overwritten.
        """
        definition = DEFINITIONS.get(self._number)
        if definition is None:
            return ResultSet(Status.KERNEL_FAILURE)
        with reporting(definition.label):
            read("rng", RandomGenerator, rng)
            call = _call(inputs, t_args, i_args)
            output = definition.output(call)
            if inplace:
                _check_holds(call.x, output[0])
            result = definition.run(call, output, rng._state)
            if inplace:
                result = ops.copy(call.x, ops.reshape(result, shape_of(call.x)))
            return ResultSet(Status.OK, [result])

    def __repr__(self) -> str:
        return f"LegacyRandomOp({self._number})"


def _check_holds(x: INDArray, shape: Shape) -> None:
    if not dtypes.is_floating(dtype_of(x)):
        raise DTypeError("to work in place, input 0 must be floating, not {dtype}", dtype=dtype_of(x))
    if shape != shape_of(x) and not math.prod(shape) == count_of(x) == 1:
        raise ShapeError(
            "an output of shape {shape} cannot be written in place to shape {own}",
            shape=shape,
            own=shape_of(x),
        )
