"""The layers of nnx that programs use. Like nnx, they are named as part of nn."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ....core import ops
from ....core.nn import convolution, padding, pooling
from ....core.storage import Shape
from ....core.tensor import count_of, rank_of, shape_of
from .._base import Tensor, axis, check_rank, whole
from ._activations import _Softening
from ._arguments import given_or, require
from ._buffers import as_tensor, is_table, one_each, stored
from ._containers import Route, Sequential
from ._criterions import L1Cost, ParallelCriterion
from ._decorators import _Wrapping
from ._layer import _Layer, _Learning, _Transfer, gradient_of, operand, seed
from ._module import Module
from ._reporting import reported
from ._resizing import resampled


def _named(names: str, *given: Any) -> list[Any]:
    """Arguments that Lua may pass as one table of named ones."""
    if not isinstance(given[0], Mapping):
        return list(given)
    return [given_or(given[0].get(name), default) for name, default in zip(names.split(), (None, *given[1:]))]


class SpatialPadding(_Layer):
    """Pads the two dimensions `y_dim` and `x_dim` with a value. A negative width crops."""

    x_dim, y_dim = 3, 2
    val: float = 0

    def __init__(
        self,
        pad_l: int,
        pad_r: int | None = None,
        pad_t: int | None = None,
        pad_b: int | None = None,
        y_dim: int = 2,
        x_dim: int = 3,
        val: float = 0,
    ) -> None:
        super().__init__()
        self.pad_l, self.pad_r, self.pad_t, self.pad_b = (
            given_or(each, pad_l) for each in (pad_l, pad_r, pad_t, pad_b)
        )
        self.y_dim, self.x_dim, self.val = y_dim, x_dim, val

    def _compute(self, x: Tensor) -> Tensor:
        dims, widths = (
            [axis(x, self.y_dim), axis(x, self.x_dim)],
            (self.pad_l, self.pad_r, self.pad_t, self.pad_b),
        )
        padded = padding.pad(ops.movedim(x, dims, (-2, -1)), widths, "constant", self.val)
        require(count_of(padded), "an input of size {shape} is too small", shape=shape_of(x))
        return ops.movedim(padded, (-2, -1), dims)


class SpatialReSampling(_Layer):
    """Bilinear interpolation, by ratios or to sizes. The corners stay in place."""

    rwidth = rheight = owidth = oheight = None

    def __init__(
        self, rwidth: Any = None, rheight: Any = None, owidth: Any = None, oheight: Any = None
    ) -> None:
        super().__init__()
        given = _named("rwidth rheight owidth oheight", rwidth, rheight, owidth, oheight)
        self.rwidth, self.rheight, self.owidth, self.oheight = given
        require((given[0] or given[2]) and (given[1] or given[3]), "each direction needs a ratio or a size")

    def _compute(self, x: Tensor) -> Tensor:
        check_rank(x, 3, 4)
        wanted: Any = zip((self.oheight, self.owidth), (self.rheight, self.rwidth), shape_of(x)[-2:])
        return resampled(x, tuple(int(count or ratio * size) for count, ratio, size in wanted), "bilinear")

    def _backward(self, input: Any, gradOutput: Any) -> Any:
        """As in nnx, the gradient's own size is taken for the output's."""
        check_rank(x := operand(input), 3, 4)
        sizes = shape_of(operand(gradOutput))[-2:]
        weights = seed(gradOutput, (*shape_of(x)[:-2], *sizes), x)
        gradient = gradient_of(lambda x: ops.sum(ops.mul(resampled(x, sizes, "bilinear"), weights)), x)
        return stored(gradient, self.gradInput)


class SpatialUpSampling(_Layer):
    """Repeats each pixel `dH` times along dimension `yDim`, and `dW` times along `xDim`."""

    yDim, xDim = 2, 3

    def __init__(self, dW: Any, dH: Any = None, yDim: int = 2, xDim: int = 3) -> None:
        super().__init__()
        self.dW, self.dH, self.yDim, self.xDim = map(whole, _named("dW dH yDim xDim", dW, dH, yDim, xDim))

    def _compute(self, x: Tensor) -> Tensor:
        dims = [axis(x, self.yDim), axis(x, self.xDim)]
        sizes = shape_of(x)[dims[0]] * self.dH, shape_of(x)[dims[1]] * self.dW
        return ops.movedim(resampled(ops.movedim(x, dims, (-2, -1)), sizes, "nearest"), (-2, -1), dims)


class SpatialDownSampling(_Layer):
    """The mean of each block of `rW` by `rH` pixels."""

    def __init__(self, rW: Any, rH: Any = None) -> None:
        super().__init__()
        self.rW, self.rH = map(whole, _named("rW rH", rW, rH))

    def _compute(self, x: Tensor) -> Tensor:
        return pooling.avg_pool(2, x, (self.rH, self.rW))


class SpatialLinear(_Learning):
    """A Linear of the planes at each pixel."""

    def __init__(self, fanin: int = 1, fanout: int = 1) -> None:
        super().__init__()
        self.fanin, self.fanout, self.weightDecay = fanin, fanout, 0
        self._allocate(weight=[fanout, fanin], bias=[fanout])
        self.reset()

    def _fan_in(self) -> int:
        return self.fanout

    def _compute(self, x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        return convolution.convolve(2, x, ops.reshape(weight, (*shape_of(weight), 1, 1)), bias)


class SpatialClassifier(_Wrapping):
    """Runs a module on each pixel's planes. Without `spatialOutput`, it gives a row for each pixel."""

    def __init__(self, classifier: Module | None = None) -> None:
        super().__init__()
        self.classifier: Any = given_or(classifier, Sequential())
        self.modules, self.spatialOutput = [self.classifier], True

    def add(self, module: Module) -> Any:
        """Append a module to the classifier."""
        self.classifier.add(module)
        return self

    def _rows(self, image: Any) -> Tensor:
        check_rank(operand(image), 3)
        return ops.contiguous(ops.t(ops.flatten(image, 1)))

    def _image(self, rows: Any, sizes: Shape, buffer: Any) -> Tensor:
        return stored(ops.reshape(ops.t(as_tensor(rows)), (-1, *sizes[1:])), buffer)

    @reported
    def updateOutput(self, input: Any) -> Any:
        """The classifier's output for each pixel."""
        [rows] = self._each_output([self._rows(input)])
        self.output = self._image(rows, shape_of(input), self.output) if self.spatialOutput else rows
        return self.output

    def _routes(self, input: Any, gradOutput: Any) -> Sequence[Route]:
        return [(self._rows(input), self._rows(gradOutput) if self.spatialOutput else gradOutput)]

    def _gathered(self, input: Any, gradients: Iterator[Any]) -> Any:
        return self._image(next(gradients), shape_of(input), self.gradInput)


class Minus(_Transfer):
    """`-x`."""

    _compute = staticmethod(ops.neg)

    def _gradient(self, gradient: Tensor, x: Tensor, out: Tensor | None) -> Tensor:
        return ops.neg(gradient, out)


class MultiSoftMax(_Softening):
    """The softmax along the last dimension of a matrix, or of a batch of them."""

    @staticmethod
    def _axis(x: Tensor) -> int:
        check_rank(x, 2, 3)
        return rank_of(x) - 1


class SaturatedLU(_Layer):
    """The input, with `v` in place of what is below `th`, and `v2` in place of what is above `th2`."""

    def __init__(self, th: float = -1, v: float = -1, th2: float = 1, v2: float = 1) -> None:
        super().__init__()
        self.threshold, self.val, self.threshold2, self.val2 = th, v, th2, v2

    def _compute(self, x: Tensor) -> Tensor:
        raised = ops.masked_fill(x, ops.lt(x, self.threshold), self.val)
        return ops.masked_fill(raised, ops.gt(raised, self.threshold2), self.val2)


class SparseCriterion(L1Cost):
    """The mean of the input's magnitudes. It has no target."""

    def __init__(self) -> None:
        super().__init__()
        self.sizeAverage = True


class SuperCriterion(ParallelCriterion):
    """A ParallelCriterion that repeats its target unless that is a list."""

    def _terms(self, input: Any, target: Any) -> list[tuple[Any, Any]]:
        count = len(self.criterions)
        return list(
            zip(one_each(input, count), one_each(target, count) if is_table(target) else [target] * count)
        )
