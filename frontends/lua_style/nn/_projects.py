"""Layers from outside nn that well-known models use. All but one are only for files to name."""

from collections.abc import Sequence
from typing import Any, Self

from ....core import ops
from ....core.nn import normalisation, padding
from ....core.tensor import rank_of, shape_of
from ....core.torch7 import nn as torch7
from .._base import Tensor, check_rank
from ._arguments import checked
from ._buffers import as_tensor, leaves, mapped
from ._containers import Route
from ._decorators import Decorator, _Wrapping
from ._layer import _Layer, _Learning
from ._linear import OneHot
from ._module import Module
from ._normalisation import BatchNormalization
from ._regularisers import _Penalising
from ._reporting import reported
from ._shapes import Identity


class DataParallelTable(_Wrapping):
    """cunn's container for several GPUs. Here its first replica takes the whole batch."""

    def __init__(self, dimension: int, flattenParams: bool = False, usenccl: bool = False) -> None:
        super().__init__()
        self.dimension, self.flattenParams, self.usenccl = dimension, flattenParams, usenccl
        self.gpuAssignments: list[int] = []

    @checked
    def add(self, module: Module, gpus: int | Sequence[int] = 1) -> Self:
        """Add the network. The GPUs are only noted, for a saved file."""
        self.gpuAssignments = [*self.gpuAssignments, *leaves(gpus)]
        return super().add(module)

    def parameters(self) -> Any:
        """The first replica's parameters, and their gradients."""
        return self.modules[0].parameters() if self.modules else None

    def updateParameters(self, learningRate: float) -> None:
        """Update the first replica, and copy its parameters to the others."""
        self.modules[0].updateParameters(learningRate)
        self.syncParameters()

    def syncParameters(self) -> None:
        """Copy the first replica's parameters to the others, which only an old file has."""
        for replica in self._children()[1:]:
            for own, first in zip(replica._parameter_lists()[0], self._parameter_lists()[0]):
                own.copy(first)

    def __str__(self) -> str:
        return f"DataParallelTable: {len(self.gpuAssignments)} x {self.get(1)}"


class _Inception(Decorator, typename="nn.Inception"):
    """From dpnn, as in OpenFace: a DepthConcat that also takes a single image."""

    def _upgrade(self, version: int) -> None:
        super()._upgrade(version)
        if not self.modules and (inner := getattr(self, "module", None)) is not None:
            self.modules = [inner]

    @reported
    def updateOutput(self, input: Any) -> Any:
        if rank_of(as_tensor(input)) == 4:
            return super().updateOutput(input)
        self.output = ops.squeeze(super().updateOutput(ops.unsqueeze(input, 0)), 0)
        return self.output

    def _routes(self, input: Any, gradOutput: Any) -> Sequence[Route]:
        return [
            (input, gradOutput)
            if rank_of(input) == 4
            else (ops.unsqueeze(input, 0), ops.unsqueeze(gradOutput, 0))
        ]

    def _gathered(self, input: Any, gradients: Any) -> Any:
        return mapped(
            lambda each: each if each is None or rank_of(input) == 4 else ops.squeeze(each, 0),
            next(gradients),
        )


class _InstanceNormalization(_Learning, typename="nn.InstanceNormalization"):
    """From fast-neural-style: each plane of each image standardised, in training and at inference alike."""

    eps: float = 1e-5
    bn: Any = None

    def _was_trained_without_measuring(self) -> bool:
        """The layer hands `bn` a batch of one, which nn has not measured since August 2017.

        Weights from such a release have learnt to do without, and its `bn` still has its first statistics.
        """
        bn = self.bn
        if not isinstance(bn, BatchNormalization) or not bn.momentum:
            return False
        return bn.running_mean.eq(0).all() and bn.running_var.eq(1).all()

    def _compute(self, x: Tensor, weight: Tensor | None, bias: Tensor | None) -> Tensor:
        check_rank(x, 3, 4)
        batch = x if rank_of(x) == 4 else ops.unsqueeze(x, 0)
        if self._was_trained_without_measuring():
            mean, variance = (x.new(batch.size(2)).fill(value) for value in (0, 1))
            result = normalisation.batch_norm(batch, mean, variance, weight, bias, eps=self.eps)
        else:
            result = normalisation.instance_norm(batch, weight=weight, bias=bias, eps=self.eps)
        return ops.view(result, shape_of(x))

    def reset(self, stdv: float | None = None) -> Self:
        return self


class _ShaveImage(_Layer, typename="nn.ShaveImage"):
    """From fast-neural-style: crops `size` pixels from every side."""

    size: int

    def _compute(self, x: Tensor) -> Tensor:
        return padding.pad(x, [-self.size] * 4)


class _TotalVariation(_Penalising, typename="nn.TotalVariation"):
    """From fast-neural-style: penalises differences between neighbouring pixels."""

    strength: float = 0

    def _penalty(self, x: Tensor) -> Tensor:
        return ops.mul(torch7.roughness(x), self.strength)


class _InplaceClip01(Identity, typename="w2nn.InplaceClip01"):
    """From waifu2x: clamps its input in place, and hands the gradient back unchanged."""

    @reported
    def updateOutput(self, input: Any) -> Any:
        return super().updateOutput(as_tensor(input).clamp(0, 1))


class _CharacterOneHot(OneHot, typename="OneHot"):
    """From char-rnn."""
