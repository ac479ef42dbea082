"""Tensors whose dimensions have names. Only the functions that take names keep them."""

from collections.abc import Callable, Sequence
from typing import TypeAlias, TypeVar

from ...core import ops
from ...core.errors import ArgumentError, DimensionError
from ...core.random import pytorch
from ._dialect import typed
from ._factories import made_by
from ._options import TensorOptions, defaultOpts, strided_type
from ._tensor import Tensor, sizes_of
from ._types import DType, core_dtype

__all__ = [
    "indexCopyWithDimname", "mkDefaultFactoryWithDimnames", "mkFactoryUnsafeWithDimnames",
    "mkFactoryWithDimnames", "onesWithDimnames", "randWithDimnames", "randnWithDimnames", "sumWithDimnames",
    "zerosWithDimnames",
]  # fmt: skip

_Made = TypeVar("_Made")
_NamedShape: TypeAlias = Sequence[tuple[int, str]]
_WILDCARD = "*"


class NamedTensor(Tensor):
    """A tensor with a name, or the wildcard, for each dimension."""

    __slots__ = ("_names",)

    _names: tuple[str, ...]


def with_names(t: Tensor, names: Sequence[str]) -> Tensor:
    """A view of `t` with a name for each dimension."""
    for name in names:
        if name != _WILDCARD and not name.isidentifier():
            raise ArgumentError("a dimension's name must be an identifier, not {name!r}", name=name)
        if name != _WILDCARD and names.count(name) > 1:
            raise ArgumentError("two dimensions are named {name!r}", name=name)
    if len(names) != len(sizes_of(t)):
        raise ArgumentError("{names} are not one name for each dimension", names=names)
    named = ops.alias(t, NamedTensor)
    named._names = tuple(names)
    return named


def names_of(t: Tensor) -> tuple[str, ...]:
    """The name of each dimension, or the wildcard."""
    return t._names if isinstance(t, NamedTensor) else (_WILDCARD,) * len(sizes_of(t))


def dim_named(name: str, t: Tensor) -> int:
    """The position of the dimension with a name."""
    names = names_of(t)
    if name == _WILDCARD or name not in names:
        raise DimensionError("no dimension is named {name!r}; the names are {names}", name=name, names=names)
    return names.index(name)


def _named(factory: Callable[..., Tensor], shape: _NamedShape, opts: TensorOptions) -> Tensor:
    names = [name for _, name in shape]
    return with_names(factory(Tensor, [size for size, _ in shape], strided_type(opts)), names)


@typed
def onesWithDimnames(shape: _NamedShape, opts: TensorOptions = defaultOpts) -> Tensor:
    """`ones`, from a `(size, name)` pair for each dimension."""
    return _named(ops.ones, shape, opts)


@typed
def zerosWithDimnames(shape: _NamedShape, opts: TensorOptions = defaultOpts) -> Tensor:
    """`zeros`, from a `(size, name)` pair for each dimension."""
    return _named(ops.zeros, shape, opts)


@typed
def randWithDimnames(shape: _NamedShape, opts: TensorOptions = defaultOpts) -> Tensor:
    """`randIO`, from a `(size, name)` pair for each dimension."""
    return _named(pytorch.uniform, shape, opts)


@typed
def randnWithDimnames(shape: _NamedShape, opts: TensorOptions = defaultOpts) -> Tensor:
    """`randnIO`, from a `(size, name)` pair for each dimension."""
    return _named(pytorch.normal, shape, opts)


@typed
def sumWithDimnames(t: Tensor, dims: Sequence[str], keepdim: bool, dtype: DType) -> Tensor:
    """The sum over the named dimensions, or over all if none is given. The other names stay."""
    total = ops.sum(t, [dim_named(name, t) for name in dims] or None, keepdim, core_dtype(dtype))
    return with_names(total, [name for name in names_of(t) if keepdim or (dims and name not in dims)])


@typed
def indexCopyWithDimname(dim: str, index: Tensor, source: Tensor, t: Tensor) -> Tensor:
    """`indexCopy` along a named dimension."""
    return with_names(ops.index_copy(t, dim_named(dim, t), index, source), names_of(t))


def mkFactoryWithDimnames(
    f: Callable[[_NamedShape, TensorOptions], _Made], shape: _NamedShape, opts: TensorOptions
) -> _Made:
    """`f(shape, opts)`."""
    return made_by("mkFactoryWithDimnames", f, shape, opts)


def mkFactoryUnsafeWithDimnames(
    f: Callable[[_NamedShape, TensorOptions], _Made], shape: _NamedShape, opts: TensorOptions
) -> _Made:
    """`f(shape, opts)`. In Haskell this is `mkFactoryWithDimnames` outside `IO`."""
    return made_by("mkFactoryUnsafeWithDimnames", f, shape, opts)


def mkDefaultFactoryWithDimnames(
    f: Callable[[_NamedShape, TensorOptions], _Made], shape: _NamedShape
) -> _Made:
    """`f(shape, defaultOpts)`."""
    return made_by("mkDefaultFactoryWithDimnames", f, shape, defaultOpts)
