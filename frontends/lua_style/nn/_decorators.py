"""Containers that stand for one module."""

import itertools
import time
from collections.abc import Iterator, Sequence
from typing import Any

from ....core import ops
from ....core.dtypes import DType
from ....core.tensor import dtype_of, rank_of, shape_of
from .._base import Tensor, blank, converted, unexpected
from .._classes import fields_of, name_of, set_fields
from .._dialect import Error
from .._types import named, tensor_name
from ._arguments import given_or, require
from ._buffers import as_tensor, leaves, mapped, new_tensor, shared, stored
from ._containers import Route, _Routing
from ._module import Module
from ._reporting import reported


class _Wrapping(_Routing):
    """A container that stands for its first module."""

    @reported
    def updateOutput(self, input: Any) -> Any:
        """The inner module's output."""
        self.output = self._each_output([input][: len(self.modules)])[0]
        return self.output

    def _routes(self, input: Any, gradOutput: Any) -> Sequence[Route]:
        return [(input, gradOutput)]

    def _gathered(self, input: Any, gradients: Iterator[Any]) -> Any:
        return next(gradients)


class Decorator(_Wrapping):
    """The base of containers that wrap one module."""

    def __init__(self, module: Module) -> None:
        super().__init__()
        self.modules = [module]

    def __str__(self) -> str:
        return f"{name_of(self)} @ {self.modules[0]}"


class Bottle(Decorator):
    """Lets a module of `nInputDim` dimensions take more, by merging the leading ones into its batch."""

    def __init__(self, module: Module, nInputDim: int = 2, nOutputDim: int | None = None) -> None:
        super().__init__(module)
        self.nInputDim, self.nOutputDim = nInputDim, given_or(nOutputDim, nInputDim)
        self.dimDelta = nInputDim - self.nOutputDim
        self.inShape, self.outShape = new_tensor(nInputDim), new_tensor(self.nOutputDim)

    def _batch(self, input: Any) -> tuple[int, ...]:
        return shape_of(input)[: max(rank_of(as_tensor(input)) - self.nInputDim, 0) + 1]

    @reported
    def updateOutput(self, input: Any) -> Any:
        """The module's output, with the leading dimensions restored."""
        batch = self._batch(input)
        [output] = self._each_output([ops.flatten(input, 0, len(batch) - 1)])
        if len(batch) > 1:
            if rank_of(as_tensor(output)) != self.nOutputDim:
                raise unexpected(
                    output, f"the module to give {self.nOutputDim} dimensions, not {rank_of(output)}"
                )
            output = ops.reshape(output, (*batch[:-1], -1, *shape_of(output)[1:]))
        self.output = mapped(shared, output, self.output)
        return self.output

    def _routes(self, input: Any, gradOutput: Any) -> Sequence[Route]:
        last = len(self._batch(input)) - 1
        return [
            (ops.flatten(input, 0, last), ops.flatten(as_tensor(gradOutput), 0, last) if last else gradOutput)
        ]

    def _gathered(self, input: Any, gradients: Iterator[Any]) -> Any:
        gradient = next(gradients)
        return None if gradient is None else shared(ops.reshape(gradient, shape_of(input)), self.gradInput)


def _type_in(value: Any) -> DType | None:
    return next((dtype_of(x) for x in leaves(value) if isinstance(x, Tensor)), None)


def _in_type(value: Any, dtype: DType | None) -> Any:
    return mapped(lambda x: converted(x, dtype) if isinstance(x, Tensor) and dtype is not None else x, value)


class DontCast(Decorator):
    """Keeps a module in its type when the network is cast.

    With `castin`, inputs are converted to that type; with `castout`, which follows it, outputs are from it.
    """

    castin = castout = False
    moduleType: str | None = None

    def __init__(
        self, module: Module, castin: bool = False, castout: bool | None = None, moduleType: str | None = None
    ) -> None:
        super().__init__(module)
        self.castin, self.castout, self.moduleType = castin, given_or(castout, castin), moduleType
        if moduleType is None and (self.castin or self.castout):
            dtype: Any = _type_in([module.output, Module._parameter_lists(module)[0]])
            require(dtype is not None, "cannot tell the module's type; give it as the fourth argument")
            self.moduleType = tensor_name(dtype)

    def _inward(self, value: Any, is_cast: bool) -> Any:
        return _in_type(value, named(self.moduleType)) if is_cast and self.moduleType else value

    def _outward(self, value: Any, buffer: Any, is_cast: bool) -> Any:
        return (
            mapped(stored, _in_type(value, _type_in(buffer)), buffer)
            if is_cast and value is not None
            else value
        )

    @reported
    def updateOutput(self, input: Any) -> Any:
        """The module's output."""
        [output] = self._each_output([self._inward(input, self.castin)])
        self.output = self._outward(output, self.output, self.castout)
        return self.output

    def _routes(self, input: Any, gradOutput: Any) -> Sequence[Route]:
        return [(self._inward(input, self.castin), self._inward(gradOutput, self.castout))]

    def _gathered(self, input: Any, gradients: Iterator[Any]) -> Any:
        return self._outward(next(gradients), self.gradInput, self.castin)

    def type(self, type: str | None = None, tensorCache: Any = None) -> Any:
        """Choose the type outside, and leave the module as it is."""
        if type is None:
            return self._type
        self.output, self.gradInput, self._type = blank(named(type)), blank(named(type)), type
        return self


_nan_numbers = itertools.count(1)


class NaN(Decorator):
    """Raises an error as soon as a module gives a NaN, and says where it came from."""

    def __init__(self, module: Module, id: Any = None) -> None:
        super().__init__(module)
        self.id = self.newId() if id is None else id

    @staticmethod
    def newId() -> int:
        """The next of the numbers that tell these containers apart."""
        return next(_nan_numbers)

    def recursiveIsNaN(self, tensor: Any) -> bool:
        """Whether a tensor, or any in a table, holds a NaN."""
        return any(x.ne(x).any() for x in leaves(tensor) if isinstance(x, Tensor) and x.nElement())

    def _check(self, **places: Any) -> None:
        """If the last of these has a NaN, blame the first that does."""
        if self.recursiveIsNaN([*places.values()][-1]):
            place = next(name for name, value in places.items() if self.recursiveIsNaN(value))
            raise Error(f"NaN found in {place} of module :\n{self}")

    def updateOutput(self, input: Any) -> Any:
        """The module's output, checked."""
        self._check(input=input, parameters=self._parameter_lists()[0], output=super().updateOutput(input))
        return self.output

    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """The module's `gradInput`, checked."""
        self._check(gradOutput=gradOutput, gradInput=super().updateGradInput(input, gradOutput))
        return self.gradInput

    def accGradParameters(self, input: Any, gradOutput: Any, scale: float | None = 1) -> None:
        """Have the module accumulate its gradients, and check them."""
        super().accGradParameters(input, gradOutput, scale)
        self._check(gradParameters=self._parameter_lists()[1])

    def __str__(self) -> str:
        return f"{name_of(self)}({self.id}) @ {self.modules[0]}"


class Profile(Decorator):
    """Prints how long a module took, after every `print_interval` passes in each direction."""

    def __init__(self, module: Module, print_interval: int = 100, name: str | None = None) -> None:
        require(print_interval > 0, "print_interval must be positive")
        super().__init__(module)
        self.module, self.print_interval, self.name = module, print_interval, given_or(name, name_of(module))
        self.numFwds = self.numBwds = self.summedFwdTime = self.summedBwdTime = 0

    def _counted(self, start: float, count: int, seconds: float, direction: str) -> tuple[int, float]:
        count, seconds = count + 1, seconds + time.perf_counter() - start
        if count < self.print_interval:
            return count, seconds
        print(f"{self.name} took {seconds:.3f} seconds for {count} {direction} passes")
        return 0, 0

    def updateOutput(self, input: Any) -> Any:
        """The module's output, timed."""
        start, output = time.perf_counter(), super().updateOutput(input)
        self.numFwds, self.summedFwdTime = self._counted(start, self.numFwds, self.summedFwdTime, "forward")
        return output

    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """The module's `gradInput`, timed."""
        start, gradient = time.perf_counter(), super().updateGradInput(input, gradOutput)
        self.numBwds, self.summedBwdTime = self._counted(start, self.numBwds, self.summedBwdTime, "backward")
        return gradient


class GPU(Decorator):
    """Notes which GPU a module was meant for. It runs on the CPU."""

    def __init__(self, module: Module, device: int, outdevice: int | None = None) -> None:
        super().__init__(module)
        self.device, self.outdevice = device, given_or(outdevice, device)

    def setDevice(self, device: int | None = None) -> "GPU":
        """Note another GPU."""
        self.device = given_or(device, self.device)
        return self

    def write(self, file: Any) -> None:
        """Write the type and the device, and then the fields, as Torch7 does."""
        fields = fields_of(self)
        file.writeObject([self._type, fields.get("device")])
        file.writeObject(fields)

    def read(self, file: Any, version: int | None = None) -> None:
        """Read what `write` wrote."""
        file.readObject()
        set_fields(self, dict(file.readObject().items()))

    def __str__(self) -> str:
        return f"{name_of(self)}({self.device}) @ {self.modules[0]}"
