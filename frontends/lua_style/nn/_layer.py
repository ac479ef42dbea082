"""The one mechanism behind the built-in layers: each states its function, and the core differentiates it.

In training, `updateOutput` records the call. The record is only a cache, kept outside the layer: if a
gradient is wanted for another input, or something that it needs has been overwritten, the call is made again.
"""

import functools
import math
import weakref
from collections.abc import Callable, Sequence
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from ....core import ops
from ....core.errors import AutogradError, BoundsError, DTypeError, ShapeError
from ....core.nn.pullback import Pullback
from ....core.tensor import count_of, dtype_of, shape_of
from ....core.weak import watch
from ..._boundary import FAILURES
from .._base import Tensor, blank, check_not_blank, paired
from .._classes import name_of
from .._errors import translate
from .._types import Default
from ._arguments import given_or
from ._buffers import add_to, as_list, as_tensor, leaves, mapped, new_tensor, refilled, shared, stored, taken
from ._module import GRADIENT_FIELDS, Module

_P = ParamSpec("_P")
_R = TypeVar("_R")

_records: dict[int, tuple[weakref.ref[Tensor], Pullback[Tensor], bool | None]] = {}
"""By the id of a layer's `output`, for as long as that lives: a record, and the mode that it was made in."""


def _reworded(failure: BaseException) -> BaseException:
    """A layer gives the core a negative index only when it was given one below 1."""
    if isinstance(failure, BoundsError) and (index := failure.facts.get("index", 0)) < 0:
        return BoundsError("index {given} is out of range; indices and classes start at 1", given=index + 1)
    return failure


def reported(method: Callable[Concatenate[Any, _P], _R]) -> Callable[Concatenate[Any, _P], _R]:
    """A method that reports the core's errors under its class's name."""

    @functools.wraps(method)
    def call(self: Any, /, *arguments: _P.args, **keywords: _P.kwargs) -> _R:
        try:
            return method(self, *arguments, **keywords)
        except FAILURES as failure:
            raise translate(name_of(self), _reworded(failure)) from None

    return call


def _remember(layer: Module, record: Pullback[Tensor] | None) -> None:
    key = id(output := layer.output)
    if record is None or not isinstance(output, Tensor):
        _records.pop(key, None)
    else:
        _records[key] = watch(output, _records), record, layer.train


def tensors_in(input: Any) -> list[Tensor]:
    """The tensors of an input, which must be of one type and have elements."""
    tensors = [as_tensor(each) for each in leaves(input)]
    if not tensors:
        raise ShapeError("the input is an empty list")
    for x in tensors:
        check_not_blank(x)
        if dtype_of(x) != dtype_of(tensors[0]):
            raise DTypeError("the input mixes {one} and {other}", one=dtype_of(tensors[0]), other=dtype_of(x))
    return tensors


def gradient_of(function: Callable[[Any], Tensor], input: Any) -> Any:
    """The gradient of a function with one element, nested as its input is."""
    record = Pullback(tensors_in(input))
    [value] = record.record(lambda sources: [function(refilled(input, iter(sources)))])
    return refilled(input, iter(record.gradients([ops.full_like(value, 1)], slice(None))))


def _seeds(gradOutput: Any, shapes: Sequence[tuple[int, ...]]) -> list[Tensor]:
    given = [as_tensor(each) for each in leaves(gradOutput)]
    if [count_of(each) for each in given] != [math.prod(shape) for shape in shapes]:
        described = [
            " and ".join("x".join(map(str, shape)) for shape in each)
            for each in (map(shape_of, given), shapes)
        ]
        raise ShapeError(
            "a gradOutput of size {given} does not fit an output of size {sizes}",
            given=described[0],
            sizes=described[1],
        )
    return [x if shape_of(x) == shape else ops.reshape(x, shape) for x, shape in zip(given, shapes)]


class _Layer(Module):
    """A module that is a function of its input, written with core ops in `_compute`."""

    inplace: bool = False

    _inputs: int | None = 1
    """How many items the input has. 1 stands for a bare tensor, and None for any number."""
    _is_view = False
    """Whether the output shares the input's memory."""
    _compute: Any
    """The output for an input and, if the layer learns, its weight and bias. It changes nothing."""

    def _advance(self, *arguments: Any, **keywords: Any) -> Any:
        """`_compute`, with whatever a forward pass also does, such as drawing noise."""
        return self._compute(*arguments)

    def _read_input(self, input: Any) -> Any:
        return as_tensor(input) if self._inputs == 1 else as_list(input, self._inputs)

    def _sources(self, input: Any) -> list[Tensor]:
        return tensors_in(input)

    def _call(self, function: Callable[..., Any], input: Any, sources: Sequence[Any]) -> Any:
        return function(refilled(input, iter(sources)))

    def _recorded(self, function: Callable[..., Any], input: Any) -> tuple[Pullback[Tensor], Any]:
        record, layout = Pullback(self._sources(input)), []

        def flat(sources: Sequence[Any]) -> list[Any]:
            layout.append(self._call(function, input, sources))
            return leaves(layout[0])

        results = record.record(flat)
        return record, refilled(layout[0], iter(results))

    def _gradients(self, input: Any, gradOutput: Any, wanted: slice) -> list[Any]:
        _, record, mode = _records.get(id(self.output), (None, None, None))
        if record is not None and mode == self.train and record.is_for(self._sources(input)):
            try:
                return record.gradients(_seeds(gradOutput, record.shapes), wanted)
            except AutogradError:
                pass
        record, _ = self._recorded(self._compute, input)
        _remember(self, None if self.inplace else record)
        return record.gradients(_seeds(gradOutput, record.shapes), wanted)

    @reported
    def updateOutput(self, input: Any) -> Any:
        """Compute `output`, and return it."""
        input, record = self._read_input(input), None
        if self.inplace or self.train is False:
            result = self._call(self._advance, input, [ops.detach(x) for x in self._sources(input)])
        else:
            record, result = self._recorded(self._advance, input)
        if self.inplace:
            result = ops.copy(leaves(input)[0], result)
        self.output = mapped(shared if self.inplace or self._is_view else taken, result, self.output)
        _remember(self, record)
        return self.output

    def _before_overwriting(self, input: Any) -> Any:
        """An input at which the gradient is what it was, given one that holds the output."""
        return input

    @reported
    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """Compute `gradInput`, the gradient with respect to the input, and return it."""
        input = self._read_input(input)
        point = self._before_overwriting(input) if self.inplace else input
        gradients = self._gradients(point, gradOutput, slice(len(leaves(input))))
        if self.inplace and 0 not in gradOutput._array.strides:
            gradients = [ops.copy(gradOutput, paired(gradOutput, gradients[0]))] * len(gradients)
        keep = shared if self.inplace or self._is_view else stored
        self.gradInput = mapped(keep, refilled(input, iter(gradients)), self.gradInput)
        return self.gradInput

    def clearState(self) -> Self:
        """Empty the buffers, as before saving."""
        _remember(self, None)
        return super().clearState()


class _Learning(_Layer):
    """A layer with a weight, a bias or both. Setting its `gradInput` to None saves computing that."""

    def _allocate(self, **shapes: Sequence[int] | None) -> None:
        for name, shape in shapes.items():
            if shape is not None:
                setattr(self, name, new_tensor(*shape))
                setattr(self, GRADIENT_FIELDS[name], new_tensor(*shape))

    def _fan_in(self) -> int:
        return math.prod(shape_of(self.weight)[1:])

    def reset(self, stdv: float | None = None) -> Self:
        """Draw the parameters again from a uniform distribution, with this standard deviation if given."""
        bound = 1 / math.sqrt(self._fan_in()) if stdv is None else float(stdv) * math.sqrt(3)
        for parameter in (self.weight, self.bias):
            if parameter is not None:
                parameter.uniform(-bound, bound)
        return self

    def _check_type(self, x: Tensor, parameter: Tensor) -> None:
        if dtype_of(x) != dtype_of(parameter):
            raise DTypeError(
                "the input is {given}, but the parameters are {own}; cast either with float() or double()",
                given=dtype_of(x),
                own=dtype_of(parameter),
            )

    def _sources(self, input: Any) -> list[Tensor]:
        sources = tensors_in(input)
        for parameter in (self.weight, self.bias):
            if parameter is not None:
                self._check_type(sources[0], as_tensor(parameter))
                sources.append(parameter)
        return sources

    def _call(self, function: Callable[..., Any], input: Any, sources: Sequence[Any]) -> Any:
        rest = iter(sources)
        x = refilled(input, rest)
        return function(x, *[None if each is None else next(rest) for each in (self.weight, self.bias)])

    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """Compute `gradInput` and return it, unless it has been set to None."""
        return None if self.gradInput is None else super().updateGradInput(input, gradOutput)

    @reported
    def accGradParameters(self, input: Any, gradOutput: Any, scale: float | None = 1) -> None:
        """Add `scale` times the gradients of the parameters to `gradWeight` and `gradBias`."""
        names = [name for name in GRADIENT_FIELDS if getattr(self, name) is not None]
        if names:
            gradients = self._gradients(self._read_input(input), gradOutput, slice(-len(names), None))
            add_to([self._gradient_of(name) for name in names], gradients, given_or(scale, 1))

    def sharedAccUpdateGradParameters(self, input: Any, gradOutput: Any, lr: float) -> None:
        """The default step, which is safe here: every gradient is computed before anything is written."""
        self.defaultAccUpdateGradParameters(input, gradOutput, lr)

    def _upgrade(self, version: int) -> None:
        super()._upgrade(version)
        if self.gradInput is None:  # removed to shrink the file
            self.gradInput = blank(
                dtype_of(self.weight) if isinstance(self.weight, Tensor) else Default.dtype
            )


class _OptionalBias(_Learning):
    def noBias(self) -> Self:
        """Remove the bias."""
        self.bias = self.gradBias = None
        return self

    def _bias_note(self) -> str:
        return " without bias" if self.bias is None else ""
