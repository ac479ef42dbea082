"""The mechanism behind the built-in layers.

A layer states its function with core ops, and the core differentiates it: once a gradient has been asked
for, `updateOutput` records each call. The commonest layers also state their gradients, and so record nothing
and write straight into their buffers.

What a forward pass leaves behind is only a cache, kept outside the layer: if there is none, or it is for
another input, or something that it needs has been overwritten, the function is computed again.
"""

import math
import operator
import weakref
from collections.abc import Callable, Sequence
from typing import Any, Self

from ....core import ops
from ....core.errors import AutogradError, DTypeError, ShapeError
from ....core.storage import Shape
from ....core.tensor import count_of, dtype_of, shape_of, storage_of, strides_of
from ....core.torch7.passes import MIXED_TYPES, ConvolutionPasses, LinearPasses, Provenance
from ....core.torch7.pullback import Pullback
from ....core.weak import watch
from ..._boundary import FAILURES
from .._base import Tensor, blank, check_not_blank, paired
from .._types import Default
from ._buffers import (
    add_to,
    as_list,
    as_tensor,
    leaves,
    mapped,
    new_tensor,
    refilled,
    shared,
    spare,
    stored,
    taken,
)
from ._module import Module
from ._reporting import layer_error, reported

_records: dict[int, tuple[weakref.ref[Tensor], Any, bool | None]] = {}
"""By the id of a layer's `output`, for as long as that lives: a record, and the mode that it was made in."""
_NO_RECORD = None, None, None


def remember(output: Any, record: Pullback[Tensor] | Provenance | None, mode: bool | None = None) -> None:
    if record is None or not isinstance(output, Tensor):
        _records.pop(id(output), None)
    else:
        last = _records.get(key := id(output))
        _records[key] = last[0] if last else watch(output, _records), record, mode


def recalled(output: Any) -> Any:
    """What the forward pass that gave this output left behind, or None."""
    return _records.get(id(output), _NO_RECORD)[1]


def operand(value: Any) -> Tensor:
    """A tensor to compute with: it has elements, and no history from another dialect."""
    if not (isinstance(value, Tensor) and value._array.size):
        check_not_blank(as_tensor(value))
    return value if value._node is None else ops.detach(value)


def operands(input: Any, count: int | None = None) -> list[Tensor]:
    """A flat list of operands, which must be of one type."""
    tensors = [operand(each) for each in as_list(input, count)]
    if not tensors:
        raise ShapeError("the input is an empty list")
    dtype = tensors[0]._array.dtype
    for x in tensors:
        if x._array.dtype is not dtype and dtype_of(x) != dtype:
            raise DTypeError("the input mixes {one} and {other}", one=dtype, other=dtype_of(x))
    return tensors


def tensors_in(input: Any) -> list[Tensor]:
    """The tensors of an input, which must be of one type and have elements."""
    return [operand(input)] if isinstance(input, Tensor) else operands(leaves(input))


def gradient_of(function: Callable[[Any], Tensor], input: Any) -> Any:
    """The gradient of a function with one element, nested as its input is."""
    record = Pullback(tensors_in(input))
    [value] = record.record(lambda sources: [function(refilled(input, iter(sources)))])
    return refilled(input, iter(record.gradients([ops.full_like(value, 1)], slice(None))))


def seed(gradOutput: Any, shape: Shape, model: Tensor) -> Tensor:
    """The gradient of an output of this shape, in that shape and in the model's type."""
    if not (isinstance(gradOutput, Tensor) and gradOutput._array.shape == shape):
        [gradOutput] = seeds(gradOutput, [shape])
    if gradOutput._array.dtype is not model._array.dtype:
        gradOutput = ops.cast(gradOutput, dtype_of(model))
    return gradOutput if gradOutput._node is None else ops.detach(gradOutput)


def seeds(gradOutput: Any, shapes: list[Shape]) -> list[Tensor]:
    """The gradients of outputs of these shapes, in those shapes."""
    given = [as_tensor(each) for each in leaves(gradOutput)]
    if [shape_of(each) for each in given] == shapes:
        return given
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
    _picks = False
    """Whether Torch7 keeps the places of its maxima, so that the input may change before `backward`."""
    _compute: Any
    """The output for an input and, if the layer learns, its weight and bias. It changes nothing."""
    _advance: Any = property(operator.attrgetter("_compute"))
    """`_compute`, with whatever a forward pass also does, such as drawing noise."""

    def _read_input(self, input: Any) -> Any:
        if self._inputs != 1:
            return as_list(input, self._inputs)
        return input if isinstance(input, Tensor) else as_tensor(input)

    _sources: Any = staticmethod(tensors_in)
    """The tensors that the output depends on."""

    def _call(self, function: Callable[..., Any], input: Any, sources: Sequence[Any]) -> Any:
        return function(sources[0] if isinstance(input, Tensor) else refilled(input, iter(sources)))

    def _recorded(self, function: Callable[..., Any], input: Any) -> tuple[Pullback[Tensor], Any]:
        record, layout = Pullback(self._sources(input)), []

        def flat(sources: Sequence[Any]) -> list[Any]:
            layout.append(self._call(function, input, sources))
            return leaves(layout[0])

        results = record.record(flat)
        return record, refilled(layout[0], iter(results))

    def _gradients(self, input: Any, gradOutput: Any, wanted: slice) -> list[Any]:
        _, record, mode = _records.get(id(self.output), _NO_RECORD)
        if type(record) is Pullback and mode == self.train and record.is_for(self._sources(input)):
            try:
                return record.gradients(seeds(gradOutput, record.shapes), wanted)
            except AutogradError:
                pass
        record, _ = self._recorded(self._compute, input)
        remember(self.output, None if self.inplace else record, self.train)
        return record.gradients(seeds(gradOutput, record.shapes), wanted)

    def _forward(self, input: Any) -> Any:
        """The new `output`."""
        input, output, inplace, record = self._read_input(input), self.output, self.inplace, None
        last = _records.get(id(output))
        if not inplace and ((last and last[2] == self.train) or (self._picks and self.train is not False)):
            record, result = self._recorded(self._advance, input)
        else:
            sources = self._sources(input)
            for x in sources:
                if x._node is not None or x._storage is None:  # which `taken` would take for a new result
                    sources = [*map(ops.detach, sources)]
                    break
            result = self._call(self._advance, input, sources)
        if inplace:
            result = ops.copy(leaves(input)[0], result)
        keep = shared if inplace or self._is_view else taken
        output = keep(result, output) if isinstance(result, Tensor) else mapped(keep, result, output)
        if last or record:
            remember(output, record, self.train)
        return output

    def _before_overwriting(self, input: Any) -> Any:
        """An input at which the gradient is what it was, given one that holds the output."""
        return input

    def _backward(self, input: Any, gradOutput: Any) -> Any:
        """The new `gradInput`."""
        input = self._read_input(input)
        point = self._before_overwriting(input) if self.inplace else input
        gradients = self._gradients(point, gradOutput, slice(len(leaves(input))))
        if self.inplace and 0 not in strides_of(gradOutput):
            gradients = [ops.copy(gradOutput, paired(gradOutput, gradients[0]))] * len(gradients)
        keep = shared if self.inplace or self._is_view else stored
        return mapped(keep, refilled(input, iter(gradients)), self.gradInput)

    # The passes are not `reported`, which would add a tenth to a small layer's time.

    def updateOutput(self, input: Any) -> Any:
        """Compute `output`, and return it."""
        try:
            output = self._forward(input)
        except FAILURES as failure:
            raise layer_error(self, failure) from None
        if output is not self.output:
            self.output = output
        return output

    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """Compute `gradInput`, the gradient with respect to the input, and return it."""
        try:
            gradient = self._backward(input, gradOutput)
        except FAILURES as failure:
            raise layer_error(self, failure) from None
        if gradient is not self.gradInput:
            self.gradInput = gradient
        return gradient

    def clearState(self) -> Self:
        """Empty the buffers, as before saving."""
        remember(self.output, None)
        return super().clearState()


class _Transfer(_Layer):
    """A layer whose output has its input's shape, and which states its gradient.

    `_compute(x, out)` and `_gradient(gradient, at, out)` may write into `out`, which may be None.
    """

    _reads_output = False
    """Whether the gradient is stated at the output, and not at the input."""
    _is_affine = False
    """Whether the gradient is the same at every input, so that Torch7 takes nil for one."""
    _gradient: Any

    def _forward(self, input: Any) -> Any:
        x = operand(input)
        if self.inplace:
            result = self._advance(x, x)
            return shared(x if result is x else ops.copy(x, result), self.output)
        output = self.output
        if (result := self._advance(x, spare(output, x._array.shape, x))) is not output:
            output = stored(x, output) if result is x else taken(result, output)
        if self._reads_output:
            remember(output, Provenance(x, output))
        return output

    def _backward(self, input: Any, gradOutput: Any) -> Any:
        at = x = operand(gradOutput if input is None and self._is_affine and not self.inplace else input)
        if self.inplace:
            at = self._before_overwriting(x)
        elif self._reads_output:
            record = recalled(at := self.output)
            if not (type(record) is Provenance and record.holds(x, at)):
                at = self._compute(x, None)
        gradient = seed(gradOutput, shape := x._array.shape, at)
        if self.inplace and gradient is gradOutput and 0 not in strides_of(gradient):
            result = self._gradient(gradient, at, gradient)
            return shared(gradient if result is gradient else ops.copy(gradient, result), self.gradInput)
        out = spare(self.gradInput, shape, gradient, at)
        result = self._gradient(gradient, at, out)
        return stored(result, self.gradInput) if result is gradient else taken(result, self.gradInput)


class _Learning(_Layer):
    """A layer with a weight, a bias or both. Setting its `gradInput` to None saves computing that."""

    _is_joint = False
    """Whether one pass gives all its gradients, so that `updateGradInput` should keep the parameters'."""

    def _allocate(self, **shapes: Sequence[int] | None) -> None:
        for name, shape in shapes.items():
            if shape is not None:
                setattr(self, name, new_tensor(*shape))
                setattr(self, self._learnt[name], new_tensor(*shape))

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
        if dtype_of(x) is not dtype_of(parameter) and dtype_of(x) != dtype_of(parameter):
            raise DTypeError(MIXED_TYPES, given=dtype_of(x), own=dtype_of(parameter))

    def _sources(self, input: Any) -> list[Tensor]:
        sources = tensors_in(input)
        for name in self._learnt:
            if (parameter := getattr(self, name)) is not None:
                if as_tensor(parameter)._array.dtype is not sources[0]._array.dtype:
                    self._check_type(sources[0], parameter)
                sources.append(parameter)
        return sources

    def _call(self, function: Callable[..., Any], input: Any, sources: Sequence[Any]) -> Any:
        rest = iter(sources)
        x = next(rest) if isinstance(input, Tensor) else refilled(input, rest)
        return function(x, *[None if getattr(self, name) is None else next(rest) for name in self._learnt])

    def _gradients(self, input: Any, gradOutput: Any, wanted: slice) -> list[Any]:
        if not self._is_joint:
            return super()._gradients(input, gradOutput, wanted)
        record = recalled(self.output)
        if wanted.start and type(record) is Pullback and record.is_for(self._sources(input)):
            (witness, kept), record.kept = record.kept or (None, []), None
            if witness is not None and witness.holds(gradOutput, gradOutput):
                return kept
        gradients = super()._gradients(input, gradOutput, slice(None))
        record = recalled(self.output)
        if not wanted.start and type(record) is Pullback:
            storage_of(gradOutput)  # which counts the writes
            record.kept = Provenance(gradOutput, gradOutput), gradients[wanted.stop :]
        return gradients[wanted]

    def _accumulate(self, input: Any, gradOutput: Any, scale: float) -> None:
        names = [name for name in self._learnt if getattr(self, name) is not None]
        if names:
            gradients = self._gradients(self._read_input(input), gradOutput, slice(-len(names), None))
            add_to([self._gradient_of(name) for name in names], gradients, scale)

    @reported
    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """Compute `gradInput` and return it, unless it has been set to None."""
        if (buffer := self.gradInput) is None or (gradient := self._backward(input, gradOutput)) is buffer:
            return buffer
        self.gradInput = gradient
        return gradient

    @reported
    def accGradParameters(self, input: Any, gradOutput: Any, scale: float | None = 1) -> None:
        """Add `scale` times the gradients of the parameters to `gradWeight` and `gradBias`."""
        self._accumulate(input, gradOutput, 1 if scale is None else scale)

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


class _Affine(_OptionalBias):
    """A layer that is linear in its input and in its weight, whose passes the core plans."""

    def _passes(self, x: Tensor, weight: Tensor, bias: Tensor | None) -> LinearPasses | ConvolutionPasses:
        raise NotImplementedError

    def _forward(self, input: Any) -> Any:
        x, weight, bias, output = operand(input), self.weight, self.bias, self.output
        passes = self._passes(x, weight, bias)
        return taken(passes.output(x, weight, bias, spare(output, passes.shape, x, weight)), output)

    def _backward(self, input: Any, gradOutput: Any) -> Any:
        x, weight, buffer = operand(input), self.weight, self.gradInput
        passes = self._passes(x, weight, self.bias)
        gradient = seed(gradOutput, passes.shape, x)
        out = spare(buffer, shape_of(x), gradient, weight)
        return taken(passes.input_gradient(gradient, weight, out), buffer)

    def _add_gradients(self, input: Any, gradOutput: Any, scale: float, weights: Tensor) -> None:
        x, bias = operand(input), self.bias
        passes, biases = (
            self._passes(x, self.weight, bias),
            None if bias is None else self._gradient_of("bias"),
        )
        passes.accumulate(x, seed(gradOutput, passes.shape, x), scale, weights, biases)

    def _accumulate(self, input: Any, gradOutput: Any, scale: float) -> None:
        self._add_gradients(input, gradOutput, scale, self._gradient_of("weight"))
