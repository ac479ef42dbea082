"""New tensors. The dtype comes from the options, never from the values."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ...core import ops, sparse
from ._dialect import expect, typed
from ._options import Sparse, TensorOptions, defaultOpts, element_type, strided_type
from ._tensor import Scalar, SparseTensor, Tensor, sizes_of

__all__ = [
    "arange", "eye", "eyeSquare", "full", "fullLike", "linspace", "logspace", "mkDefaultFactory", "mkFactory",
    "mkFactoryUnsafe", "ones", "onesLike", "sparseCooTensor", "zeros", "zerosLike",
]  # fmt: skip

_Made = TypeVar("_Made")
_Sizes = TypeVar("_Sizes")


@typed
def ones(shape: Sequence[int], opts: TensorOptions = defaultOpts) -> Tensor:
    """A tensor of ones."""
    return ops.ones(Tensor, shape, strided_type(opts))


@typed
def zeros(shape: Sequence[int], opts: TensorOptions = defaultOpts) -> Tensor:
    """A tensor of zeros, in either layout."""
    if opts.layout is Sparse:
        return SparseTensor.holding(sparse.zeros(Tensor, shape, element_type(opts)))
    return ops.zeros(Tensor, shape, element_type(opts))


@typed
def full(shape: Sequence[int], value: Scalar, opts: TensorOptions = defaultOpts) -> Tensor:
    """A tensor with `value` in every element."""
    return ops.full(Tensor, shape, value, strided_type(opts))


@typed
def onesLike(t: Tensor) -> Tensor:
    """Ones with the shape and dtype of `t`."""
    return ops.full_like(t, 1)


@typed
def zerosLike(t: Tensor) -> Tensor:
    """Zeros with the shape and dtype of `t`."""
    return ops.zeros_like(t)


@typed
def fullLike(t: Tensor, value: Scalar, opts: TensorOptions = defaultOpts) -> Tensor:
    """`full`, with the shape of `t` and nothing else of it."""
    return ops.full(Tensor, sizes_of(t), value, strided_type(opts))


@typed
def eye(nrows: int, ncols: int, opts: TensorOptions = defaultOpts) -> Tensor:
    """A matrix with ones on its diagonal."""
    return ops.eye(Tensor, nrows, ncols, strided_type(opts))


@typed
def eyeSquare(dim: int, opts: TensorOptions = defaultOpts) -> Tensor:
    """The identity matrix."""
    return ops.eye(Tensor, dim, dim, strided_type(opts))


@typed
def arange(start: int, end: int, step: int, opts: TensorOptions = defaultOpts) -> Tensor:
    """`start`, `start + step` and so on, stopping before `end`."""
    return ops.arange(Tensor, start, end, step, strided_type(opts))


@typed
def linspace(start: Scalar, end: Scalar, steps: int, opts: TensorOptions = defaultOpts) -> Tensor:
    """`steps` evenly spaced values from `start` to `end`, both included."""
    return ops.linspace(Tensor, start, end, steps, strided_type(opts))


@typed
def logspace(
    start: Scalar, end: Scalar, steps: int, base: float, opts: TensorOptions = defaultOpts
) -> Tensor:
    """`base` raised to each value of `linspace(start, end, steps)`."""
    return ops.logspace(Tensor, start, end, steps, base, strided_type(opts))


@typed
def sparseCooTensor(
    indices: Tensor, values: Tensor, size: Sequence[int], opts: TensorOptions = defaultOpts
) -> Tensor:
    """A sparse tensor from `[rank, count]` indices and `count` values. Duplicates add up.

    It has no autograd history.
    """
    values = ops.cast(ops.detach(values), element_type(opts))
    return SparseTensor.holding(sparse.from_entries(indices, values, size))


def made_by(
    name: str, f: Callable[[_Sizes, TensorOptions], _Made], shape: _Sizes, opts: TensorOptions
) -> _Made:
    """`f(shape, opts)`, for the plumbing function called `name`."""
    return expect(name, "f", Callable, f)(shape, expect(name, "opts", TensorOptions, opts))


def mkFactory(
    f: Callable[[Sequence[int], TensorOptions], _Made], shape: Sequence[int], opts: TensorOptions
) -> _Made:
    """`f(shape, opts)`."""
    return made_by("mkFactory", f, shape, opts)


def mkFactoryUnsafe(
    f: Callable[[Sequence[int], TensorOptions], _Made], shape: Sequence[int], opts: TensorOptions
) -> _Made:
    """`f(shape, opts)`. In Haskell this is `mkFactory` outside `IO`."""
    return made_by("mkFactoryUnsafe", f, shape, opts)


def mkDefaultFactory(f: Callable[[Sequence[int], TensorOptions], _Made], shape: Sequence[int]) -> _Made:
    """`f(shape, defaultOpts)`."""
    return made_by("mkDefaultFactory", f, shape, defaultOpts)
