"""Activations, the linear map and resizing, from ATen's `nn` namespace."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal

from ...core.nn import activations, interpolation
from ...core.nn import linear as maps
from .forms import named
from .types import (
    Ints,
    Tensor,
)

_Scale = float | None  # the factor that drives the sampling; None derives it from the two sizes


def leaky_relu(input: Tensor, negative_slope: float = 0.01, *, out: Tensor | None = None) -> Tensor:
    """The input with its negative elements scaled."""
    return activations.leaky_relu(input, negative_slope)


def elu(
    input: Tensor, alpha: float = 1, scale: float = 1, input_scale: float = 1, *, out: Tensor | None = None
) -> Tensor:
    """`scale * x` above zero, and `scale * alpha * (exp(input_scale * x) - 1)` below."""
    return activations.elu(input, alpha, scale, input_scale)


def hardtanh(input: Tensor, min_val: float = -1, max_val: float = 1, *, out: Tensor | None = None) -> Tensor:
    """Each element clamped."""
    return activations.hardtanh(input, min_val, max_val)


def softplus(input: Tensor, beta: float = 1, threshold: float = 20, *, out: Tensor | None = None) -> Tensor:
    """`log(1 + exp(beta * x)) / beta`, or `x` itself where `beta * x` passes the threshold."""
    return activations.softplus(input, beta, threshold)


def softshrink(input: Tensor, lambd: float = 0.5, *, out: Tensor | None = None) -> Tensor:
    """Each element moved toward zero by `lambd`, and no further than zero."""
    return activations.softshrink(input, lambd)


def gelu(
    input: Tensor, *, approximate: Literal["none", "tanh"] = "none", out: Tensor | None = None
) -> Tensor:
    """`x` times the normal distribution function at `x`."""
    return activations.gelu(input, approximate)


def glu(input: Tensor, dim: int = -1, *, out: Tensor | None = None) -> Tensor:
    """The first half of a dimension times the sigmoid of the second."""
    return activations.glu(input, dim)


def _activation(op: Callable[..., Any], doc: str):  # noqa: ANN202 (inferred, so that editors see it)
    def function(input: Tensor, *, out: Tensor | None = None) -> Tensor:
        return op(input)

    return named(function, op.__name__, doc)


relu6 = _activation(activations.relu6, "Each element clamped between 0 and 6.")
silu = _activation(activations.silu, "`x * sigmoid(x)`.")
mish = _activation(activations.mish, "`x * tanh(softplus(x))`.")
log_sigmoid = _activation(activations.log_sigmoid, "The logarithm of `sigmoid`, without underflow.")
hardsigmoid = _activation(activations.hardsigmoid, "The ramp from 0 at -3 to 1 at 3.")
hardswish = _activation(activations.hardswish, "`x * hardsigmoid(x)`.")


def linear(input: Tensor, weight: Tensor, bias: Tensor | None = None, *, out: Tensor | None = None) -> Tensor:
    """`input @ weight.T + bias`."""
    return maps.linear(input, weight, bias)


def upsample_nearest1d(
    input: Tensor, output_size: Ints, scales: _Scale = None, *, out: Tensor | None = None
) -> Tensor:
    """Sequences resized by taking the nearest element."""
    return interpolation.upsample(1, input, output_size, "nearest", False, [scales])


def upsample_nearest2d(
    input: Tensor,
    output_size: Ints,
    scales_h: _Scale = None,
    scales_w: _Scale = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Images resized by taking the nearest element."""
    return interpolation.upsample(2, input, output_size, "nearest", False, [scales_h, scales_w])


def upsample_nearest3d(
    input: Tensor,
    output_size: Ints,
    scales_d: _Scale = None,
    scales_h: _Scale = None,
    scales_w: _Scale = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Volumes resized by taking the nearest element."""
    return interpolation.upsample(3, input, output_size, "nearest", False, [scales_d, scales_h, scales_w])


def upsample_linear1d(
    input: Tensor, output_size: Ints, align_corners: bool, scales: _Scale = None, *, out: Tensor | None = None
) -> Tensor:
    """Sequences resized by linear interpolation."""
    return interpolation.upsample(1, input, output_size, "linear", align_corners, [scales])


def upsample_bilinear2d(
    input: Tensor,
    output_size: Ints,
    align_corners: bool,
    scales_h: _Scale = None,
    scales_w: _Scale = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Images resized by bilinear interpolation."""
    return interpolation.upsample(2, input, output_size, "bilinear", align_corners, [scales_h, scales_w])


def upsample_bicubic2d(
    input: Tensor,
    output_size: Ints,
    align_corners: bool,
    scales_h: _Scale = None,
    scales_w: _Scale = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Images resized by bicubic interpolation."""
    return interpolation.upsample(2, input, output_size, "bicubic", align_corners, [scales_h, scales_w])


def upsample_trilinear3d(
    input: Tensor,
    output_size: Ints,
    align_corners: bool,
    scales_d: _Scale = None,
    scales_h: _Scale = None,
    scales_w: _Scale = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Volumes resized by trilinear interpolation."""
    return interpolation.upsample(
        3, input, output_size, "trilinear", align_corners, [scales_d, scales_h, scales_w]
    )
