"""The functions of `nn.utils`."""

from collections.abc import Sequence
from typing import Any

from ....core import ops
from ....core.tensor import resize, shape_of
from .._base import Tensor
from .._dialect import guarded
from .._layout import repoint
from ._arguments import given_or
from ._buffers import add_to, as_tensor, emptied, leaves, mapped, stored
from ._module import cast_cache, converted_to
from ._shapes import with_new_axis


@guarded
def recursiveType(param: Any, type: str, tensorCache: Any = None) -> Any:
    """A tensor, a module or a table of them in another type. Tensors that shared memory still do."""
    with cast_cache(tensorCache) as cache:
        return converted_to(type, param, cache)


def _written_back(target: Any, result: Any) -> Any:
    """`result`, in the table `target` if that can hold it, so that whoever has the table sees it."""
    if not (isinstance(target, list) and isinstance(result, list)):
        return result
    items = [_written_back(old, new) for old, new in zip(target, result)] + result[len(target) :]
    target.clear()
    target.extend(items)
    return target


@guarded
def recursiveResizeAs(t1: Any, t2: Any) -> tuple[Any, Any]:
    """`t1` with the nesting and the sizes of `t2`, and `t2`."""

    def resized(model: Any, old: Any) -> Tensor:
        return resize(old if isinstance(old, Tensor) else as_tensor(model).new(), shape_of(model))

    return _written_back(t1, mapped(resized, t2, t1)), t2


@guarded
def recursiveCopy(t1: Any, t2: Any) -> tuple[Any, Any]:
    """`t1` as a copy of `t2`, and `t2`."""

    def copied(source: Any, old: Any) -> Tensor:
        return resize(old, shape_of(source)).copy(source) if isinstance(old, Tensor) else stored(source, None)

    return _written_back(t1, mapped(copied, t2, t1)), t2


@guarded
def recursiveFill(t2: Any, val: float) -> Any:
    """Fill every tensor with a number."""
    for x in leaves(t2):
        as_tensor(x).fill(val)
    return t2


@guarded
def recursiveAdd(t1: Any, val: Any, t2: Any = None) -> tuple[Any, Any]:
    """Add `val` times `t2` to `t1`, or with two arguments the second itself. Returns both tables."""
    scale, addend = (1, val) if t2 is None else (given_or(val, 1), t2)
    add_to(t1, addend, scale)
    return t1, addend


@guarded
def addSingletonDimension(*arguments: Any) -> Tensor:
    """A view with a new dimension of size 1, by default the first: `([view,] tensor [, dim])`."""
    view, x, dim = arguments if len(arguments) == 3 else (None, *arguments, None)[:3]
    return repoint(view if view is None else as_tensor(view), with_new_axis(as_tensor(x), given_or(dim, 1)))


@guarded
def contiguousView(output: Tensor | None, input: Tensor, *sizes: Any) -> Tensor:
    """`output` as a view of `input` in new sizes, or of a copy if `input` is not contiguous."""
    return repoint(output, ops.contiguous(input).view(*sizes))


def clear(module: Any, *names: str | Sequence[str]) -> Any:
    """Empty the named fields of a module, and return it."""
    for name in leaves(names):
        if (value := getattr(module, name, None)) is not None:
            setattr(module, name, value.set() if isinstance(value, Tensor) else emptied(value))
    return module
