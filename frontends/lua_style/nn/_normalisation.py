"""Batch normalisation, and normalisation of vectors and of neighbourhoods."""

import math
from typing import Any, Self

from ....core import ops
from ....core.errors import ShapeError
from ....core.nn import normalisation
from ....core.tensor import count_of, dtype_of, rank_of, shape_of
from ....core.torch7 import nn as torch7
from .._base import Tensor, check_rank, is_number, paired
from .._classes import fields_of, name_of, unexpanded
from . import tables
from ._activations import Sqrt, Square, Threshold
from ._arguments import given_or, require
from ._buffers import as_tensor, new_tensor, summed
from ._containers import Sequential
from ._convolution import SpatialConvolution, SpatialConvolutionMap
from ._layer import _Layer, _Learning
from ._module import Module
from ._reporting import reported
from ._resizing import SpatialZeroPadding
from ._shapes import Replicate
from ._tables import CDivTable, CSubTable


class BatchNormalization(_Learning):
    """Standardises each feature of a batch of vectors, then with `affine` scales and shifts it.

    Training uses the batch's statistics and updates the running ones. Inference uses the running ones,
    and so, as in Torch7, does training on a batch of one.
    """

    nDim = 2
    eps: float = 1e-5
    momentum: float = 0.1
    running_var: Any = None
    _version = 2
    _is_joint = True
    _scratch = (
        "buffer",
        "buffer2",
        "centered",
        "std",
        "normalized",
        "_input",
        "_gradOutput",
        "save_mean",
        "save_std",
    )

    def __init__(self, nOutput: int, eps: float = 1e-5, momentum: float = 0.1, affine: bool = True) -> None:
        super().__init__()
        self.eps, self.momentum, self.affine, self.train = eps, momentum, affine, True
        self.running_mean, self.running_var = new_tensor(nOutput), new_tensor(nOutput)
        if affine:
            self._allocate(weight=[nOutput], bias=[nOutput])
        self.reset()

    def reset(self, stdv: float | None = None) -> Self:
        """Draw the scales again from [0, 1), and reset the shifts and the running statistics."""
        if self.weight is not None:
            self.weight.uniform()
        if self.bias is not None:
            self.bias.zero()
        self.running_mean.zero()
        self.running_var.fill(1)
        return self

    def _upgrade(self, version: int) -> None:
        super()._upgrade(version)
        inverse = getattr(self, "running_std", None)  # 1 / sqrt(variance + eps)
        if isinstance(inverse, Tensor) and is_number(self.eps) and (version < 2 or self.running_var is None):
            self.running_var = ops.sub(ops.pow(unexpanded(inverse), -2.0), self.eps)
            delattr(self, "running_std")

    @reported
    def checkInputDim(self, input: Tensor) -> None:
        """Refuse an input that is not a batch of this layer's features."""
        features = count_of(self.running_mean)
        if rank_of(as_tensor(input)) != self.nDim or shape_of(input)[1] != features:
            raise ShapeError(
                "expected a {rank}D batch with {count} features, but the size is {shape}",
                rank=self.nDim,
                count=features,
                shape=shape_of(input),
            )

    def _measures(self, x: Tensor) -> bool:
        return bool(self.train) and shape_of(x)[0] > 1

    def _normalised(self, x: Tensor, weight: Tensor | None, bias: Tensor | None, updates: bool) -> Tensor:
        if rank_of(x) == self.nDim - 1 and self.train is False:
            x = ops.unsqueeze(x, 0)
        running = self.running_mean, self.running_var
        self.checkInputDim(x)
        self._check_type(x, running[0])
        measures = self._measures(x)
        mean, variance = (None, None) if measures and not updates else running
        return normalisation.batch_norm(x, mean, variance, weight, bias, measures, self.momentum, self.eps)

    def _advance(self, x: Tensor, weight: Tensor | None, bias: Tensor | None) -> Tensor:
        return self._normalised(x, weight, bias, updates=True)

    def _compute(self, x: Tensor, weight: Tensor | None, bias: Tensor | None) -> Tensor:
        return self._normalised(x, weight, bias, updates=False)

    def __str__(self) -> str:
        return f"{name_of(self)} ({self.nDim}D) ({count_of(self.running_mean)})"


class SpatialBatchNormalization(BatchNormalization):
    """BatchNormalization of each plane of a batch of images."""

    nDim = 4


class VolumetricBatchNormalization(BatchNormalization):
    """BatchNormalization of each plane of a batch of volumes."""

    nDim = 5


class Normalize(_Layer):
    """Scales a vector, or each row of a matrix, to a p-norm of 1."""

    eps: float = 1e-10
    _scratch = ("_output", "_indices", "_gradInput", "buffer", "norm", "normp", "cross")

    def __init__(self, p: float, eps: float = 1e-10) -> None:
        require(p > 0, "p must be positive, not {p}", p=p)
        super().__init__()
        self.p, self.eps = p, eps

    def _compute(self, x: Tensor) -> Tensor:
        check_rank(x, 1, 2)
        return torch7.normalize(x, self.p, self.eps)

    def __str__(self) -> str:
        return f"{name_of(self)}({self.p:{'.0f' if self.p % 1 == 0 else 'f'}})"


class SpatialCrossMapLRN(_Layer):
    """`x / (k + alpha * m) ** beta`, where m is the mean square over `size` neighbouring planes."""

    _scratch = ("scale", "paddedRatio", "accumRatio")

    def __init__(self, size: int, alpha: float = 1e-4, beta: float = 0.75, k: float = 1) -> None:
        super().__init__()
        self.size, self.alpha, self.beta, self.k = size, alpha, beta, k

    def _compute(self, x: Tensor) -> Tensor:
        check_rank(x, 3, 4)
        batch = x if rank_of(x) == 4 else ops.unsqueeze(x, 0)
        return ops.view(
            normalisation.local_response_norm(batch, self.size, self.alpha, self.beta, self.k), shape_of(x)
        )


def _read_kernel(kernel: Tensor | None) -> Tensor:
    if kernel is None:
        return new_tensor(9, 9).fill(1)
    check_rank(kernel, 1, 2)
    require(all(size % 2 for size in shape_of(kernel)), "the averaging kernel must have odd sizes")
    return kernel.clone()


def _averager(planes: int, kernel: Tensor) -> Sequential:
    """A network that sums each neighbourhood over all the planes, and gives the sum to every plane."""
    height, width = shape_of(kernel)[0], shape_of(kernel)[-1]
    if rank_of(kernel) == 2:
        filters = [SpatialConvolution(planes, 1, width, height)]
    else:
        filters = [
            SpatialConvolutionMap(tables.oneToOne(planes), width, 1),
            SpatialConvolution(planes, 1, 1, height),
        ]
    network = Sequential().add(SpatialZeroPadding(width // 2, width // 2, height // 2, height // 2))
    for layer in filters:
        layer.weight.copy(ops.expand(kernel, (planes, *shape_of(kernel))))
        layer.bias.zero()
        network.add(layer)
    return network.add(Replicate(planes, 1, 3))


class _Local(Module):
    """These keep Torch7's inner networks, whose weights are all that an old file says about the kernel."""

    meanestimator: Any
    divider: Any
    coef: Any = None
    _scratch = ("coef", "ones", "_coef", "_inpsz", "localsums", "adjustedsums", "localstds", "adjustedstds")

    def _coverage(self, x: Tensor) -> Tensor:
        """How much of the kernel lies inside the image at each pixel."""
        coef = self.coef
        if coef is None or (shape_of(coef), dtype_of(coef)) != (shape_of(x), dtype_of(x)):
            check_rank(x, 3, 4)
            image = ops.full(x._dialect, shape_of(x)[-3:], 1, dtype_of(x))
            sums = paired(image, self.meanestimator.updateOutput(image))
            coef = self.coef = ops.expand(ops.clone(sums), shape_of(x))
        return coef

    def clearState(self) -> Self:
        """Empty the buffers, as before saving."""
        for field in fields_of(self).values():
            if isinstance(field, Module):
                field.clearState()
        return super().clearState()


class SpatialSubtractiveNormalization(_Local):
    """Subtracts the weighted mean of each pixel's neighbourhood in all planes. A 1D kernel is separable."""

    def __init__(self, nInputPlane: int = 1, kernel: Tensor | None = None) -> None:
        super().__init__()
        kernel = _read_kernel(kernel)
        self.nInputPlane, self.kernel = nInputPlane, kernel.div(kernel.sum() * nInputPlane)
        self.meanestimator = _averager(nInputPlane, kernel)
        self.subtractor, self.divider, self.coef = CSubTable(), CDivTable(), new_tensor()

    @reported
    def updateOutput(self, input: Any) -> Any:
        """Compute `output`, and return it."""
        coef = self._coverage(as_tensor(input))
        means = self.divider.updateOutput([self.meanestimator.updateOutput(input), coef])
        self.output = self.subtractor.updateOutput([input, means])
        return self.output

    @reported
    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """After `forward`, compute `gradInput` and return it."""
        direct, of_means = self.subtractor.updateGradInput([input, self.divider.output], gradOutput)
        of_sums, _ = self.divider.updateGradInput([self.meanestimator.output, self.coef], of_means)
        self.gradInput = summed(
            iter([direct, self.meanestimator.updateGradInput(input, of_sums)]), self.gradInput
        )
        return self.gradInput


class SpatialDivisiveNormalization(_Local):
    """Divides by each neighbourhood's weighted deviation, or by `thresval` if that is under `threshold`."""

    def __init__(
        self,
        nInputPlane: int = 1,
        kernel: Tensor | None = None,
        threshold: float = 1e-4,
        thresval: float | None = None,
    ) -> None:
        super().__init__()
        kernel = _read_kernel(kernel)
        kernel.div(kernel.sum() * (nInputPlane if rank_of(kernel) == 2 else math.sqrt(nInputPlane)))
        self.nInputPlane, self.kernel, self.coef = nInputPlane, kernel, new_tensor()
        self.threshold, self.thresval = threshold, given_or(thresval, threshold)
        self.meanestimator, self.stdestimator = _averager(nInputPlane, kernel), _averager(nInputPlane, kernel)
        self.stdestimator.add(Sqrt()).insert(Square(), 1)
        self.normalizer, self.divider = CDivTable(), CDivTable()
        self.thresholder = Threshold(self.threshold, self.thresval)

    @reported
    def updateOutput(self, input: Any) -> Any:
        """Compute `output`, and return it."""
        coef = self._coverage(as_tensor(input))
        deviations = self.divider.updateOutput([self.stdestimator.updateOutput(input), coef])
        self.output = self.normalizer.updateOutput([input, self.thresholder.updateOutput(deviations)])
        return self.output

    @reported
    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """After `forward`, compute `gradInput` and return it."""
        direct, of_divisors = self.normalizer.updateGradInput([input, self.thresholder.output], gradOutput)
        of_deviations = self.thresholder.updateGradInput(self.divider.output, of_divisors)
        of_roots, _ = self.divider.updateGradInput([self.stdestimator.output, self.coef], of_deviations)
        self.gradInput = summed(
            iter([direct, self.stdestimator.updateGradInput(input, of_roots)]), self.gradInput
        )
        return self.gradInput


class SpatialContrastiveNormalization(_Local):
    """SpatialSubtractiveNormalization, then SpatialDivisiveNormalization."""

    def __init__(
        self,
        nInputPlane: int = 1,
        kernel: Tensor | None = None,
        threshold: float = 1e-4,
        thresval: float | None = None,
    ) -> None:
        super().__init__()
        centring = SpatialSubtractiveNormalization(nInputPlane, kernel)
        scaling = SpatialDivisiveNormalization(nInputPlane, kernel, threshold, thresval)
        self.nInputPlane, self.kernel = nInputPlane, scaling.kernel
        self.threshold, self.thresval = scaling.threshold, scaling.thresval
        self.normalizer = Sequential().add(centring).add(scaling)

    def updateOutput(self, input: Any) -> Any:
        """Compute `output`, and return it."""
        self.output = self.normalizer.updateOutput(input)
        return self.output

    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """After `forward`, compute `gradInput` and return it."""
        self.gradInput = self.normalizer.updateGradInput(input, gradOutput)
        return self.gradInput
