"""Module and Criterion: the protocol that every layer and every loss follows."""

import builtins
import threading
import warnings
from collections.abc import Callable, Iterator, MutableMapping, MutableSequence, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar, Self

from ....core import ops
from ....core.errors import ArgumentError
from ....core.tensor import count_of, dtype_of, offset_of, shape_of
from .._base import Tensor, is_number, unexpected
from .._classes import fields_of, name_of
from .._dialect import Error
from .._types import Default, is_cuda_on_cpu, named, on_cpu, tensor_name
from ._arguments import _Checked, checked, given_or, require
from ._buffers import add_to, emptied, entries, is_table, leaves, mark_stale, new_tensor
from ._reporting import reported
from ._state import cast, duplicate, flattened


class _Casting(threading.local):
    cache: Any = None


_casting = _Casting()


@contextmanager
def cast_cache(given: Any) -> Iterator[Any]:
    """The outermost cast's record of what it has done, even if an overridden `type` does not hand it on."""
    outer = _casting.cache
    _casting.cache = given_or(outer, given_or(given, {}))
    try:
        yield _casting.cache
    finally:
        _casting.cache = outer


def converted_to(name: str, value: Any, cache: Any) -> Any:
    """A field's value with its tensors cast. Tables and modules change in place."""
    if isinstance(value, Tensor):
        return cast(value, named(name), cache)
    if isinstance(value, _Part | MutableSequence | MutableMapping) and f"{name} {id(value)}" not in cache:
        cache[f"{name} {id(value)}"] = [value]
        if isinstance(value, _Part):
            value.type(name, {})
        else:
            for key, item in list(entries(value)):
                if (new := converted_to(name, item, cache)) is not item:
                    value[key] = new
    return tuple(converted_to(name, item, cache) for item in value) if type(value) is tuple else value


class _Part(_Checked):
    """What modules and criterions have in common."""

    output: Any = None
    gradInput: Any = None
    _type: str | None = None

    @checked
    def type(self, type: str | None = None, tensorCache: Any = None) -> Any:
        """Cast every tensor to a type such as "torch.FloatTensor". With no argument, that type's name."""
        if type is None:
            return self._type
        named(type)
        with cast_cache(tensorCache) as cache:
            for name, value in fields_of(self).items():
                if (new := converted_to(type, value, cache)) is not value and isinstance(name, str):
                    setattr(self, name, new)
        self._type = type
        return self

    def float(self) -> Self:
        """Cast every tensor to Float."""
        self.type("torch.FloatTensor")
        return self

    def double(self) -> Self:
        """Cast every tensor to Double."""
        self.type("torch.DoubleTensor")
        return self

    def cuda(self) -> Self:
        """`float`, with TENSORGLOT_CUDA_ON_CPU=1. Otherwise an error: the only device is the CPU."""
        if not is_cuda_on_cpu():
            raise Error(
                f"{name_of(self)}: the only device is the CPU; use float() for cuda(), or --cuda-on-cpu"
            )
        self.type("torch.CudaTensor")
        return self

    def _upgrade(self, version: int) -> None:
        if isinstance(self._type, str):
            self._type = on_cpu(self._type)

    def __bool__(self) -> bool:
        return True


def _are_nodes(arguments: Sequence[Any]) -> bool:
    from ._nodes import Node

    return not arguments or any(isinstance(each, Node | Module) for each in leaves(arguments))


class Module(_Part):
    """The base of every layer. A subclass defines `updateOutput` and `updateGradInput`.

    One that learns keeps `weight` and `bias` beside `gradWeight` and `gradBias`, and defines
    `accGradParameters`. Results stay in `output` and `gradInput`, which the next call overwrites.
    """

    weight: Any = None
    bias: Any = None
    gradWeight: Any = None
    gradBias: Any = None
    modules: Any = None
    train: bool | None = None
    shared: bool | None = None

    _learnt: ClassVar[dict[str, str]] = {"weight": "gradWeight", "bias": "gradBias"}
    """The field of each parameter, and that of its gradient."""
    _scratch: tuple[str, ...] = ()
    """The other fields that `clearState` empties. Most are only ever filled by Torch7, in a saved file."""

    def __init__(self) -> None:
        self.output, self.gradInput = new_tensor(), new_tensor()
        self._type = tensor_name(Default.dtype)

    def _upgrade(self, version: int) -> None:
        super()._upgrade(version)
        for buffer in (self.output, self.gradInput):
            for each in buffer if isinstance(buffer, list) else [buffer]:
                mark_stale(each)
        if self._unnamed.keys() & {"forward", "updateOutput"} and name_of(self) != "nn.Copy":
            message = f"a saved Lua function replaced the forward pass of a {name_of(self)}; it is not used"
            warnings.warn(message, stacklevel=2)

    def updateOutput(self, input: Any) -> Any:
        """Compute `output`, and return it."""
        return self.output

    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """Compute `gradInput`, the gradient with respect to the input, and return it."""
        return self.gradInput

    def accGradParameters(self, input: Any, gradOutput: Any, scale: builtins.float | None = 1) -> None:
        """Add `scale` times the gradients of the parameters to `gradWeight` and `gradBias`."""

    def forward(self, input: Any) -> Any:
        """The output for an input. Clone it to keep it past the next call."""
        return self.updateOutput(input)

    def backward(self, input: Any, gradOutput: Any, scale: builtins.float | None = 1) -> Any:
        """After `forward` of the same input: `updateGradInput`, then `accGradParameters`."""
        self.updateGradInput(input, gradOutput)
        self.accGradParameters(input, gradOutput, given_or(scale, 1))
        return self.gradInput

    def backwardUpdate(self, input: Any, gradOutput: Any, lr: builtins.float) -> Any:
        """`updateGradInput`, then `accUpdateGradParameters`."""
        self.updateGradInput(input, gradOutput)
        self.accUpdateGradParameters(input, gradOutput, lr)
        return self.gradInput

    def accUpdateGradParameters(self, input: Any, gradOutput: Any, lr: builtins.float) -> None:
        """Take a step of gradient descent on the parameters themselves."""
        step = self.sharedAccUpdateGradParameters if self.shared else self.defaultAccUpdateGradParameters
        step(input, gradOutput, lr)

    def defaultAccUpdateGradParameters(self, input: Any, gradOutput: Any, lr: builtins.float) -> None:
        """The step, taken by letting `accGradParameters` add to the parameters."""
        gradients = [getattr(self, field, None) for field in self._learnt.values()]
        for name, field in self._learnt.items():
            setattr(self, field, getattr(self, name))
        try:
            self.accGradParameters(input, gradOutput, -lr)
        finally:
            for field, gradient in zip(self._learnt.values(), gradients):
                setattr(self, field, gradient)

    def sharedAccUpdateGradParameters(self, input: Any, gradOutput: Any, lr: builtins.float) -> None:
        """The step, taken by way of `gradWeight` and `gradBias`, which it overwrites."""
        self.zeroGradParameters()
        self.accGradParameters(input, gradOutput, 1)
        self.updateParameters(lr)

    def _gradient_of(self, name: str) -> Any:
        """A parameter's gradient, made anew if it was removed or emptied to shrink a file."""
        field = self._learnt[name]
        parameter, gradient = getattr(self, name), getattr(self, field, None)
        if isinstance(parameter, Tensor) and not (
            isinstance(gradient, Tensor)
            and count_of(gradient) == count_of(parameter)
            and dtype_of(gradient) == dtype_of(parameter)
        ):
            gradient = ops.zeros(parameter._dialect, shape_of(parameter), dtype_of(parameter))
            setattr(self, field, gradient)
        return gradient

    def parameters(self) -> Any:
        """A list of the parameters and a list of their gradients, or None for a layer that has none."""
        names = [name for name in self._learnt if getattr(self, name) is not None]
        if not names:
            return None
        return [getattr(self, name) for name in names], [self._gradient_of(name) for name in names]

    def _parameter_lists(self) -> tuple[list[Tensor], list[Tensor]]:
        found = self.parameters()
        return ([], []) if not found or found[0] is None else (leaves(found[0]), leaves(found[1]))

    @checked
    def getParameters(self) -> tuple[Tensor, Tensor]:
        """All the parameters as one vector, and their gradients as another. The layers then view these."""
        parameters, gradients = self._parameter_lists()
        flat, flat_gradients = flattened(parameters), flattened(gradients)
        offsets = [[offset_of(x) for x in each] for each in (parameters, gradients)]
        if count_of(flat) != count_of(flat_gradients) or offsets[0] != offsets[1]:
            raise ArgumentError("layers that share parameters must share gradWeight and gradBias too")
        return flat, flat_gradients

    @staticmethod
    def flatten(parameters: Sequence[Tensor] | None) -> Tensor:
        """One vector with the elements of some tensors, which become views of it."""
        return flattened(list(parameters or ()))

    def zeroGradParameters(self) -> None:
        """Set the accumulated gradients to zero."""
        for gradient in self._parameter_lists()[1]:
            ops.fill(gradient, 0)

    @reported
    def updateParameters(self, learningRate: builtins.float) -> None:
        """Subtract `learningRate` times the accumulated gradients from the parameters."""
        if not is_number(learningRate):
            raise unexpected(learningRate, "a number for learningRate")
        add_to(*self._parameter_lists(), -learningRate)

    def reset(self, stdv: builtins.float | None = None) -> Any:
        """Draw the parameters again, with this standard deviation if one is given."""

    def training(self) -> None:
        """Switch to training, which matters to dropout and batch normalisation."""
        self.train = True

    def evaluate(self) -> None:
        """Switch to inference."""
        self.train = False

    def share(self, other: "Module", *names: str) -> Self:
        """Make the named tensors, such as "weight", views of another module's."""
        for name in names:
            if (own := getattr(self, name, None)) is not None:
                theirs = getattr(other, name, None)
                if not (isinstance(own, Tensor) and isinstance(theirs, Tensor)):
                    raise Error(f"{name_of(self)}: only tensors can be shared, and {name} is not one in both")
                own.set(theirs)
                self.shared = other.shared = True
        return self

    def clone(self, *names: str) -> Self:
        """A deep copy, which shares the named tensors with this module."""
        copy = duplicate(self, names)
        if names:
            copy.share(self, *names)
        return copy

    def clearState(self) -> Self:
        """Empty the buffers, as before saving."""
        for name in ("output", "gradInput", *self._scratch):
            if (value := getattr(self, name, None)) is not None:
                setattr(self, name, emptied(value))
        return self

    def _children(self) -> list[Any]:
        modules = self.modules
        if type(modules) is list:
            return modules.copy()
        return [child for _, child in entries(modules)] if is_table(modules) else []

    def apply(self, callback: Callable[["Module"], Any]) -> None:
        """Call a function with this module and with every one inside it."""
        callback(self)
        for child in self._children():
            child.apply(callback)

    def replace(self, callback: Callable[["Module"], "Module"]) -> "Module":
        """Put a function's result in the place of every module inside this one, and return this one's."""
        replacement = callback(self)
        for position, child in enumerate(self._children()):
            self.modules[position] = child.replace(callback)
        return replacement

    def listModules(self) -> list["Module"]:
        """This module and every one inside it, parents first."""
        return [self, *[each for child in self._children() for each in child.listModules()]]

    def findModules(self, typename: str, container: "Module | None" = None) -> tuple[list[Any], list[Any]]:
        """The modules of a class such as "nn.Linear", and the container of each."""
        found, owners = ([self], [given_or(container, self)]) if name_of(self) == typename else ([], [])
        for child in self._children():
            more, their_owners = child.findModules(typename, self)
            found += more
            owners += their_owners
        return found, owners

    def __call__(self, *arguments: Any) -> Any:
        """Given nothing, a node or a list of nodes, a node for `gModule`. Given an input, `forward`.

        Given a gradient too, also `backward`, and the result is `output` and `gradInput`.
        """
        if _are_nodes(arguments):
            from ._nodes import node_for

            return node_for(self, *arguments)
        return self._run(*arguments)

    @checked
    def _run(self, input: Any, gradOutput: Any = None) -> Any:
        require(input is not None, "the input is None")
        output = self.forward(input)
        return output if gradOutput is None else (output, self.backward(input, gradOutput))

    def __neg__(self) -> Any:
        return self()

    def __rsub__(self, nodes: Any) -> Any:
        return self(nodes)


class Criterion(_Part):
    """The base of every loss. A subclass defines `updateOutput` and `updateGradInput`."""

    def __init__(self) -> None:
        self.output, self.gradInput = 0, new_tensor()

    def updateOutput(self, input: Any, target: Any) -> Any:
        """Compute the loss, keep it in `output`, and return it."""

    def updateGradInput(self, input: Any, target: Any) -> Any:
        """Compute `gradInput`, the gradient of the loss with respect to the input, and return it."""

    def forward(self, input: Any, target: Any = None) -> Any:
        """The loss, as a number."""
        return self.updateOutput(input, target)

    def backward(self, input: Any, target: Any = None) -> Any:
        """The gradient of the loss. Clone it to keep it past the next call."""
        return self.updateGradInput(input, target)

    def clone(self) -> Self:
        """A deep copy."""
        return duplicate(self)

    def __call__(self, *arguments: Any) -> Any:
        """Given a list of two nodes, a node for `gModule`. Given an input and a target, loss and gradient."""
        if _are_nodes(arguments):
            from ._graph import ModuleFromCriterion

            return ModuleFromCriterion(self)(*arguments)
        return self.forward(*arguments), self.backward(*arguments)

    def __rsub__(self, nodes: Any) -> Any:
        return self(nodes)
