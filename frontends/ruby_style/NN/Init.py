"""Filling parameters in place, unrecorded. Each function returns its tensor."""

from collections.abc import Callable
from typing import Any, Literal

from ....core import checks, ops
from ....core.nn import initialisers
from ....core.random import pytorch as random
from ....core.tensor import dtype_of
from ..._aten.types import Scalar
from .._native import native
from .._tensor import Tensor
from ._parameter import overwrite

__all__ = [
    "calculate_gain",
    "constant_",
    "dirac_",
    "eye_",
    "kaiming_normal_",
    "kaiming_uniform_",
    "normal_",
    "ones_",
    "orthogonal_",
    "sparse_",
    "uniform_",
    "xavier_normal_",
    "xavier_uniform_",
    "zeros_",
]

_Mode = Literal["fan_in", "fan_out"]


def _drawn(tensor: Tensor, initialiser: Callable[..., Tensor], *arguments: Any, **options: Any) -> Tensor:
    return overwrite(tensor, initialiser(Tensor, tensor.shape, dtype_of(tensor), *arguments, **options))


@native
def calculate_gain(nonlinearity: str, *, param: float | None = 0.01) -> float:
    """The factor that keeps the variance through a nonlinearity. `param` is the slope of "leaky_relu"."""
    return initialisers.gain_for(nonlinearity, 0.01 if param is None else param)


@native
def uniform_(tensor: Tensor, *, a: float = 0.0, b: float = 1.0) -> Tensor:
    """Uniform draws from `a` to `b`."""
    return _drawn(tensor, random.uniform, a, b)


@native
def normal_(tensor: Tensor, *, mean: float = 0.0, std: float = 1.0) -> Tensor:
    """Normal draws."""
    return _drawn(tensor, random.normal, mean, std)


@native
def constant_(tensor: Tensor, val: Scalar) -> Tensor:
    """One value everywhere."""
    ops.fill(ops.detach(tensor), val)
    return tensor


@native
def ones_(tensor: Tensor) -> Tensor:
    """Ones."""
    return constant_(tensor, 1)


@native
def zeros_(tensor: Tensor) -> Tensor:
    """Zeros."""
    return constant_(tensor, 0)


@native
def eye_(tensor: Tensor) -> Tensor:
    """The identity matrix."""
    rows, columns = checks.require_rank(tensor, "the tensor", 2)
    return overwrite(tensor, ops.eye(Tensor, rows, columns, dtype_of(tensor)))


@native
def dirac_(tensor: Tensor, groups: int = 1) -> Tensor:
    """The convolution weight that passes its input channels on unchanged."""
    return _drawn(tensor, initialisers.dirac, groups)


@native
def xavier_uniform_(tensor: Tensor, *, gain: float = 1.0) -> Tensor:
    """Uniform draws with deviation `gain * sqrt(2 / (fan_in + fan_out))`."""
    return _drawn(tensor, initialisers.xavier, gain)


@native
def xavier_normal_(tensor: Tensor, *, gain: float = 1.0) -> Tensor:
    """Normal draws with deviation `gain * sqrt(2 / (fan_in + fan_out))`."""
    return _drawn(tensor, initialisers.xavier, gain, normal=True)


@native
def kaiming_uniform_(
    tensor: Tensor, *, a: float = 0, mode: _Mode = "fan_in", nonlinearity: str = "leaky_relu"
) -> Tensor:
    """Uniform draws with deviation `gain / sqrt(fan)`. `a` is the slope of "leaky_relu"."""
    return _drawn(tensor, initialisers.kaiming, initialisers.gain_for(nonlinearity, a), mode)


@native
def kaiming_normal_(
    tensor: Tensor, *, a: float = 0, mode: _Mode = "fan_in", nonlinearity: str = "leaky_relu"
) -> Tensor:
    """Normal draws with deviation `gain / sqrt(fan)`. `a` is the slope of "leaky_relu"."""
    return _drawn(tensor, initialisers.kaiming, initialisers.gain_for(nonlinearity, a), mode, normal=True)


@native
def orthogonal_(tensor: Tensor, *, gain: float = 1) -> Tensor:
    """A random matrix with orthonormal rows or columns, times `gain`."""
    return _drawn(tensor, initialisers.orthogonal, gain)


@native
def sparse_(tensor: Tensor, sparsity: float, std: float = 0.01) -> Tensor:
    """Normal draws, with that share of each column left at zero."""
    return _drawn(tensor, initialisers.sparse, sparsity, std)


def __dir__() -> list[str]:
    return __all__
