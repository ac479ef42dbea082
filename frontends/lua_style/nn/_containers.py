"""Modules that hold other modules. They reach their children only through the protocol."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self

from ....core import ops
from ....core.errors import ShapeError
from ....core.tensor import shape_of
from ....core.torch7 import nn as torch7
from .._base import Tensor, axis, whole
from .._classes import name_of
from .._dialect import Error
from ._arguments import checked, given_or, require
from ._buffers import as_list, as_tensor, new_tensor, one_each, summed, taken
from ._module import Module
from ._reporting import reported

Route = tuple[Any, Any]
"""A child's input, and the gradient of its output."""


def _indented(module: Module, margin: str) -> str:
    return str(module).replace("\n", f"\n{margin}")


class Container(Module):
    """The base of modules that hold others, in the list `modules`."""

    def __init__(self) -> None:
        super().__init__()
        self.modules = []

    def _upgrade(self, version: int) -> None:
        super()._upgrade(version)
        if not self.modules:
            self.modules = []

    def add(self, module: Module) -> Self:
        """Append a module. A subclass may hand on None, which adds nothing."""
        return self if module is None else self._append(module)

    @checked
    def _append(self, module: Module) -> Self:
        self.modules.append(module)
        return self

    @reported
    def get(self, index: int) -> Any:
        """The module at an index, counting from 1, or None."""
        return self.modules[whole(index) - 1] if 1 <= whole(index) <= len(self.modules) else None

    def size(self) -> int:
        """The number of modules."""
        return len(self.modules)

    def rethrowErrors(self, module: Any, moduleIndex: int, funcName: str, *arguments: Any) -> Any:
        """Call a child's method, and have any error say which child it came from."""
        try:
            return getattr(module, funcName)(*arguments)
        except Error as error:
            error.args = (f"In {moduleIndex} module of {name_of(self)}:\n{error}",)
            raise

    def applyToModules(self, func: Callable[[Any], Any]) -> None:
        """Call a function with each child."""
        for module in self._children():
            func(module)

    def parameters(self) -> Any:
        """A list of all the parameters inside, and a list of their gradients."""
        lists = [Module._parameter_lists(module) for module in self._children()]
        return [x for each, _ in lists for x in each], [x for _, each in lists for x in each]

    def zeroGradParameters(self) -> None:
        """Set every child's accumulated gradients to zero."""
        self.applyToModules(lambda module: module.zeroGradParameters())

    def updateParameters(self, learningRate: float) -> None:
        """Have every child subtract `learningRate` times its accumulated gradients."""
        self.applyToModules(lambda module: module.updateParameters(learningRate))

    def training(self) -> None:
        """Switch everything inside to training."""
        self.applyToModules(lambda module: module.training())
        super().training()

    def evaluate(self) -> None:
        """Switch everything inside to inference."""
        self.applyToModules(lambda module: module.evaluate())
        super().evaluate()

    def reset(self, stdv: float | None = None) -> Any:
        """Have every child draw its parameters again."""
        self.applyToModules(lambda module: module.reset() if stdv is None else module.reset(stdv))

    def share(self, other: Module, *names: str) -> Self:
        """Make the named tensors of each child views of those of the same child of another container."""
        if len(other._children()) < len(self.modules):
            raise Error(f"{name_of(self)}: cannot share with a container that has fewer modules")
        for own, theirs in zip(self._children(), other._children()):
            own.share(theirs, *names)
        return self

    def clearState(self) -> Self:
        """Empty the buffers of everything inside, as before saving."""
        self.applyToModules(lambda module: module.clearState())
        return super().clearState()


class _Routing(Container):
    """A container that says in `_send_back` how a gradient reaches its children."""

    def _send_back(self, method: str, input: Any, gradOutput: Any, *rest: Any) -> Iterator[Any]:
        """Call a method of each child in turn with its input and its gradient, and yield the results."""
        for index, (module, route) in enumerate(zip(self._children(), self._routes(input, gradOutput)), 1):
            yield self.rethrowErrors(module, index, method, *route, *rest)

    def _routes(self, input: Any, gradOutput: Any) -> Sequence[Route]:
        raise NotImplementedError

    def _gathered(self, input: Any, gradients: Iterator[Any]) -> Any:
        """`gradInput`, from the children's."""
        return summed(gradients, self.gradInput)

    def _each_output(self, inputs: Sequence[Any]) -> list[Any]:
        require(inputs, "it has no modules")
        return [
            self.rethrowErrors(module, index, "updateOutput", x)
            for index, (module, x) in enumerate(zip(self._children(), inputs), 1)
        ]

    @reported
    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """Have each child compute its `gradInput`, and return the container's."""
        self.gradInput = self._gathered(input, self._send_back("updateGradInput", input, gradOutput))
        return self.gradInput

    @reported
    def accGradParameters(self, input: Any, gradOutput: Any, scale: float | None = 1) -> None:
        """After `updateGradInput`, have each child accumulate the gradients of its parameters."""
        list(self._send_back("accGradParameters", input, gradOutput, given_or(scale, 1)))

    @reported
    def accUpdateGradParameters(self, input: Any, gradOutput: Any, lr: float) -> None:
        """After `updateGradInput`, have each child take a step of gradient descent."""
        list(self._send_back("accUpdateGradParameters", input, gradOutput, lr))

    def _drawn_as_branches(self) -> str:
        lines, children = [f"{name_of(self)} {{", "  input"], self._children()
        for index, module in enumerate(children, 1):
            arrow, margin = ("     `-> ", " " * 9) if index == len(children) else ("    |`-> ", "    |    ")
            lines.append(f"{arrow}({index}): {_indented(module, margin)}")
        return "\n".join([*lines, "     ... -> output", "}"])


class _OnePass(_Routing):
    @reported
    def backward(self, input: Any, gradOutput: Any, scale: float | None = 1) -> Any:
        """Call `backward` of each child, and return the container's `gradInput`."""
        self.gradInput = self._gathered(
            input, self._send_back("backward", input, gradOutput, given_or(scale, 1))
        )
        return self.gradInput


class Sequential(_OnePass):
    """Feeds each module's output to the next."""

    def __len__(self) -> int:
        return len(self.modules)

    def _link_ends(self) -> None:
        has_any = len(self.modules) > 0
        self.output = self.modules[-1].output if has_any else new_tensor()
        self.gradInput = self.modules[0].gradInput if has_any else new_tensor()

    @checked
    def add(self, module: Module) -> Self:
        """Append a module."""
        super().add(module)
        self._link_ends()
        return self

    @checked
    def insert(self, module: Module, index: int | None = None) -> None:
        """Put a module at an index, by default after the last."""
        index = given_or(index, len(self.modules) + 1)
        require(index in range(1, len(self.modules) + 2), "index {given} is out of range", given=index)
        self.modules.insert(whole(index) - 1, module)
        self._link_ends()

    @checked
    def remove(self, index: int | None = None) -> None:
        """Take out the module at an index, by default the last."""
        index = given_or(index, len(self.modules))
        require(index in range(1, len(self.modules) + 1), "index {given} is out of range", given=index)
        self.modules.pop(whole(index) - 1)
        self._link_ends()

    def updateOutput(self, input: Any) -> Any:
        """Run the modules in order, and return the last one's output."""
        for index, module in enumerate(self._children(), 1):
            input = self.rethrowErrors(module, index, "updateOutput", input)
        self.output = input
        return self.output

    def _send_back(self, method: str, input: Any, gradOutput: Any, *rest: Any) -> Iterator[Any]:
        children = self._children()
        for index in range(len(children), 0, -1):
            module, x = children[index - 1], children[index - 2].output if index > 1 else input
            result = self.rethrowErrors(module, index, method, x, gradOutput, *rest)
            if method == "backward":
                module.gradInput = result
            gradOutput = result if method in ("backward", "updateGradInput") else module.gradInput
        yield gradOutput

    def _gathered(self, input: Any, gradients: Iterator[Any]) -> Any:
        return next(gradients)

    def __str__(self) -> str:
        children = list(enumerate(self._children(), 1))
        chain = " -> ".join(["input", *[f"({index})" for index, _ in children], "output"])
        lines = [f"  ({index}): {_indented(module, '  ')}" for index, module in children]
        return "\n".join(["nn.Sequential {", f"  [{chain}]", *lines, "}"])


class ConcatTable(_OnePass):
    """Gives its input to every module, and lists their outputs."""

    def __init__(self) -> None:
        super().__init__()
        self.output = []

    @reported
    def updateOutput(self, input: Any) -> Any:
        """The list of each module's output."""
        self.output = self._each_output([input] * len(self.modules))
        return self.output

    def _routes(self, input: Any, gradOutput: Any) -> Sequence[Route]:
        return [(input, each) for each in one_each(gradOutput, len(self.modules))]

    __str__ = _Routing._drawn_as_branches


class ParallelTable(_Routing):
    """Gives each item of a list to its own module, and lists their outputs."""

    def __init__(self) -> None:
        super().__init__()
        self.output, self.gradInput = [], []

    def _count_for(self, input: Any) -> int:
        return len(self.modules)

    @reported
    def updateOutput(self, input: Any) -> Any:
        """The list of each module's output for its item."""
        self.output = self._each_output(one_each(input, self._count_for(input)))
        return self.output

    def _routes(self, input: Any, gradOutput: Any) -> Sequence[Route]:
        count = self._count_for(input)
        return list(zip(one_each(input, count), one_each(gradOutput, count)))

    def _gathered(self, input: Any, gradients: Iterator[Any]) -> Any:
        return list(gradients)

    __str__ = _Routing._drawn_as_branches


class MapTable(ParallelTable):
    """Applies one module to every item of a list, through clones that share its parameters by default."""

    module: Any = None
    sharedparams: Sequence[str] = ("weight", "bias", "gradWeight", "gradBias")

    def __init__(self, module: Module | None = None, shared: bool = True) -> None:
        super().__init__()
        self.shared, self.sharedparams = shared, list(MapTable.sharedparams)
        if module is not None:
            self.add(module)

    @checked
    def add(self, module: Module) -> Self:
        """Set the module."""
        require(self.module is None, "it takes a single module")
        self.module, self.modules = module, [module]
        return self

    def _extend(self, count: int) -> None:
        require(self.module is not None, "it has no module")
        while len(self.modules) < count:
            self.modules.append(self.module.clone(*(() if self.shared is False else self.sharedparams)))

    def _count_for(self, input: Any) -> int:
        self._extend(count := len(as_list(input)))
        return count

    @checked
    def resize(self, n: int) -> None:
        """Keep the module and just enough clones for `n` items."""
        self._extend(n)
        self.modules = self._children()[: max(n, 1)]

    def zeroGradParameters(self) -> None:
        """Set the accumulated gradients to zero."""
        for module in self._children()[: None if self.shared is False else 1]:
            module.zeroGradParameters()

    def updateParameters(self, learningRate: float) -> None:
        """Subtract `learningRate` times the accumulated gradients: once, if they are shared."""
        for module in self._children()[: None if self.shared is False else 1]:
            module.updateParameters(learningRate)

    def clearState(self) -> Self:
        """Drop the clones, and empty the buffers."""
        self.modules = self._children()[:1]
        return super().clearState()

    def __str__(self) -> str:
        inside = " " if self.module is None else f"\n  {_indented(self.module, ' ' * 8)}\n"
        return f"{name_of(self)} {{{inside}}}"


def _joined(outputs: Sequence[Any], dimension: int) -> Tensor:
    """Outputs side by side. As in Torch7, a later one needs only the right number of elements."""
    first = as_tensor(outputs[0])
    return torch7.join([as_tensor(each) for each in outputs], axis(first, dimension))


def _parts(gradOutput: Any, modules: Sequence[Any], dimension: int) -> list[Tensor]:
    dim = axis(as_tensor(gradOutput), dimension)
    return ops.split(gradOutput, [as_tensor(module.output).size(dimension) for module in modules], dim)


class Concat(_OnePass):
    """Gives its input to every module, and joins their outputs along a dimension."""

    def __init__(self, dimension: int) -> None:
        super().__init__()
        self.dimension = dimension

    def _join(self, outputs: list[Any]) -> Tensor:
        return _joined(outputs, self.dimension)

    @reported
    def updateOutput(self, input: Any) -> Any:
        """The modules' outputs, joined."""
        self.output = taken(self._join(self._each_output([input] * len(self.modules))), self.output)
        return self.output

    def _routes(self, input: Any, gradOutput: Any) -> Sequence[Route]:
        return [(input, part) for part in _parts(gradOutput, self._children(), self.dimension)]

    __str__ = _Routing._drawn_as_branches


class DepthConcat(Concat):
    """A Concat that centres smaller outputs among zeros."""

    def _join(self, outputs: list[Any]) -> Tensor:
        return torch7.join_centred([as_tensor(each) for each in outputs], axis(outputs[0], self.dimension))

    def _routes(self, input: Any, gradOutput: Any) -> Sequence[Route]:
        return [
            (input, torch7.centre(part, shape_of(module.output)))
            for module, (_, part) in zip(self._children(), super()._routes(input, gradOutput))
        ]


class Parallel(_Routing):
    """Gives each slice along one dimension to its own module, and joins their outputs along another."""

    def __init__(self, inputDimension: int, outputDimension: int) -> None:
        super().__init__()
        self.inputDimension, self.outputDimension = inputDimension, outputDimension

    def _slices(self, input: Any) -> list[Tensor]:
        count = as_tensor(input).size(self.inputDimension)
        if count > len(self.modules):
            raise ShapeError(
                "the input has {count} slices for {own} modules", count=count, own=len(self.modules)
            )
        return [input.select(self.inputDimension, index) for index in range(1, count + 1)]

    @reported
    def updateOutput(self, input: Any) -> Any:
        """The modules' outputs for their slices, joined."""
        self.output = taken(
            _joined(self._each_output(self._slices(input)), self.outputDimension), self.output
        )
        return self.output

    def _routes(self, input: Any, gradOutput: Any) -> Sequence[Route]:
        slices = self._slices(input)
        return list(zip(slices, _parts(gradOutput, self._children()[: len(slices)], self.outputDimension)))

    def _gathered(self, input: Any, gradients: Iterator[Any]) -> Any:
        return taken(
            ops.stack([as_tensor(each) for each in gradients], self.inputDimension - 1), self.gradInput
        )

    __str__ = _Routing._drawn_as_branches


# Stored pickles name these under this module.
def __getattr__(name: str) -> Any:
    from . import _decorators

    if name in ("Bottle", "Decorator"):
        return getattr(_decorators, name)
    raise AttributeError(name)
