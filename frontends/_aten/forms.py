"""What ops are made with, and the forms that follow from an op: in place, with `out=`, and as a copy.

For several overloads, give each `@typing.overload` its own body, and put `@overloaded` on a last `def` that
has only the docstring.
"""

import functools
import typing
from collections.abc import Callable, Collection, Sequence
from typing import Any, NoReturn, TypeAlias, TypeVar

from ...core import ops
from ...core.autograd.graph import set_requires_grad
from ...core.dtypes import DType, float32
from ...core.errors import ArgumentError, ArgumentTypeError, ShapeError
from ...core.ops.writing import takes_out
from ...core.tensor import Tensor as AnyTensor
from ...core.tensor import dtype_of, shape_of
from .._boundary import Signature
from .types import Ints, Tensor, TensorOptions

_Op: TypeAlias = Callable[..., Any]
_F = TypeVar("_F", bound=_Op)


def named(function: _F, name: str, doc: str) -> _F:
    """One member of a family of ops, which share a `def`."""
    function.__name__, function.__qualname__, function.__doc__ = name, name, doc
    return function


def _one_of(bodies: Sequence[_Op], model: _Op) -> Any:
    @functools.wraps(model, updated=())
    def op(*arguments: Any, **options: Any) -> NoReturn:
        raise NotImplementedError(f"{op.__name__} has overloads: a boundary chooses among `bodies_of` it")

    vars(op)["bodies"] = bodies
    return op


def overloaded(function: _F) -> _F:
    """The op for the `@overload`s that come before this `def`."""
    return _one_of(typing.get_overloads(function), function)


def bodies_of(op: _Op) -> Sequence[_Op]:
    """An op's overloads, in the order to try them. Most ops are their own only one."""
    return getattr(op, "bodies", [op])


def _derived(op: _Op, suffix: str, doc: str, derive: Callable[[_Op], _Op]) -> Any:
    bodies = [functools.update_wrapper(derive(body), body, updated=()) for body in bodies_of(op)]
    form = _one_of(bodies, op) if bodies[1:] else bodies[0]
    return named(form, op.__name__ + suffix, doc.format(name=op.__name__, doc=op.__doc__))


def in_place(op: _F) -> _F:
    """The form of an op that writes its result into its first argument, and returns that."""
    return _derived(op, "_", "`{name}`, in place. {doc}", lambda body: functools.partial(ops.in_place, body))


def restriding(view: _F) -> _F:
    """The in-place form of a view: the tensor itself takes the view's layout."""

    def derive(body: _Op) -> _Op:
        return lambda input, *rest, **options: ops.restride_in_place(input, body(input, *rest, **options))

    return _derived(view, "_", "`{name}`, in place. {doc}", derive)


def copying(view: _F) -> _F:
    """The form of a view that gives a contiguous copy."""

    def copied(result: Any) -> Any:
        return [ops.clone(x) for x in result] if isinstance(result, list) else ops.clone(result)

    def derive(body: _Op) -> _Op:
        return lambda *arguments, **options: copied(body(*arguments, **options))

    return _derived(view, "_copy", "A copy of what `{name}` gives.", derive)


def for_count(op: _Op, count: int) -> _Op:
    """`op`, for calls with `count` arguments and no keyword: an elementwise in-place form then packs none."""
    if isinstance(op, functools.partial) and op.func is ops.in_place and takes_out(plain := op.args[0]):
        if count == 1:
            return lambda x: plain(x, out=x)
        if count == 2:
            return lambda x, other: plain(x, other, out=x)
    return op


def serving_out(signature: Signature, count: int, keywords: Collection[str]) -> _Op:
    """For a boundary: what to call for `count` arguments and these keywords, of which `out` may be one."""
    body = signature.body
    if "out" not in keywords:
        return body if keywords else for_count(body, count)
    if getattr(body, "func", None) is ops.in_place:
        raise ArgumentTypeError("unknown keyword: out")
    takes_dtype = "dtype" in signature.rules and "dtype" not in signature.positional[:count]

    def into(*arguments: Any, out: Any, **options: Any) -> Any:
        if out is None:
            return body(*arguments, **options)
        if takes_dtype and isinstance(out, AnyTensor) and options.get("dtype") is None:
            options["dtype"] = dtype_of(out)
        return ops.into(out, body, *arguments, **options)

    return into


def reduced(dim: Ints | None) -> Ints | None:
    """A `dim` argument as the core takes it: to ATen, an empty list means every dimension."""
    return None if dim == [] else dim


def of_promised_size(x: Tensor, dim: int, size: int | None) -> Tensor:
    """`x`, unless its size along `dim` is not the `output_size` that the caller said it would be."""
    if size is not None and size != (count := shape_of(x)[dim]):
        raise ShapeError("output_size is {size}, but the repeats add up to {count}", size=size, count=count)
    return x


def recurrent_weights(params: Sequence[Tensor], has_biases: bool, layers: int, bidirectional: bool) -> Any:
    """A flat list of parameters, cell by cell. An odd one in each cell is an LSTM's projection."""
    from ...core.nn.recurrent import Weights

    plain, cells = 4 if has_biases else 2, layers * (1 + bidirectional)
    if cells < 1 or len(params) not in (cells * plain, cells * (plain + 1)):
        raise ArgumentError(f"{len(params)} parameters do not make {layers} layers, of {plain} for each cell")
    each = len(params) // cells
    names = [*Weights._fields[:plain], "weight_hr"]
    return [
        Weights(**dict(zip(names, params[start : start + each]))) for start in range(0, len(params), each)
    ]


def over_packed(cell: Any) -> _Op:
    """The overload of a recurrent stack that takes packed sequences."""
    from ...core.nn import packing

    def body(
        data: Tensor,
        batch_sizes: Tensor,
        hx: Tensor | Sequence[Tensor],
        params: Sequence[Tensor],
        has_biases: bool,
        num_layers: int,
        dropout: float,
        train: bool,
        bidirectional: bool,
    ) -> Any:
        weights = recurrent_weights(params, has_biases, num_layers, bidirectional)
        state = hx if isinstance(hx, Sequence) else [hx]
        output, last = packing.run(cell, data, batch_sizes, state, weights, bidirectional, dropout, train)
        return output, *last

    return body


def chosen_dtype(options: TensorOptions, default: DType = float32) -> DType:
    """The dtype that a factory should make."""
    return options.get("dtype") or default


def finished(x: Tensor, options: TensorOptions) -> Tensor:
    """A factory's new tensor, made a leaf of the graph if the options ask for that."""
    return set_requires_grad(x, True) if options.get("requires_grad") else x


def made(
    make: _Op, cls: type[Tensor], size: Sequence[int], options: TensorOptions, default: DType, *rest: Any
) -> Tensor:
    """The result of a core factory that takes a class, a shape, a dtype and the rest."""
    if not options:
        return make(cls, size, default, *rest)
    return finished(make(cls, size, chosen_dtype(options, default), *rest), options)


def made_like(make: _Op, x: Tensor, options: TensorOptions, *rest: Any) -> Tensor:
    """`made`, with a tensor's class, shape and default dtype."""
    return made(make, x._dialect, shape_of(x), options, dtype_of(x), *rest)
