"""What gotch generates from ATen: `MustNarrow, Narrow = generated(ops.narrow, _narrow, "View ...")`.

The op is what runs. `_narrow` is a `def` with no body, which gives gotch's names, types and defaults for its
parameters, in the op's order. Each is converted as its annotation says, and `del_` is left out.
"""

import functools
import operator
from collections.abc import Callable, Collection
from types import NoneType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Concatenate,
    ParamSpec,
    Self,
    TypeAlias,
    TypeVar,
    get_args,
    overload,
)

from ...core import ops
from ...core.tensor import dtype_of
from .._aten.forms import copying, for_count
from .._boundary import UNFIT, Overloads, Rule, Rules, Signature, as_is, overloads_of, shown_as
from ._dialect import BOUNDARY, UNNAMED, Error, TensorBase
from ._kinds import (
    DType,
    OptionalFloats,
    OptionalInts,
    ScalarLike,
    ScalarValue,
    dtype_for,
    one,
    reduction_name,
)
from ._results import Result, twin

if TYPE_CHECKING:
    from ._tensor import Tensor as Tensor
else:
    Tensor = Self  # for the methods' signatures, which come before the class

_P = ParamSpec("_P")
_A = TypeVar("_A")
_B = TypeVar("_B")
_C = TypeVar("_C")
_Op: TypeAlias = Callable[..., Any]

OptionalInt: TypeAlias = Annotated[OptionalInts, "one or none"]
OptionalFloat: TypeAlias = Annotated[OptionalFloats, "one or none"]
OptionalText: TypeAlias = Annotated[str, "empty for the default"]
Reduction: TypeAlias = Annotated[int, "0: none, 1: mean, 2: sum"]


# The commonest signatures.
def unary(self: Any, del_: bool = False) -> Tensor: ...
def predicate(self: Any, del_: bool = False) -> bool: ...
def unary_(self: Any) -> None: ...
def with_tensor(self: Any, other: Tensor, del_: bool = False) -> Tensor: ...
def with_tensor_(self: Any, other: Tensor) -> None: ...
def with_scalar(self: Any, other: ScalarLike, del_: bool = False) -> Tensor: ...
def with_scalar_(self: Any, other: ScalarLike) -> None: ...


def _then(annotation: Any, convert: Callable[[Any], Any]) -> Rule:
    """The usual rule for an annotation, and then a conversion of anything but None."""
    rule = BOUNDARY.rules[annotation]

    def reader_for(cls: type) -> Callable[[Any], Any] | None:
        read = rule.reader_for(cls)
        if read is None or cls is NoneType:
            return read
        return (
            convert if read is as_is else lambda x: UNFIT if (value := read(x)) is UNFIT else convert(value)
        )

    return rule._replace(reader_for=reader_for)


def _optional_tensor(cls: type) -> Callable[[Any], Any] | None:
    if issubclass(cls, TensorBase):
        return as_is if cls._defined else lambda undefined: None
    return as_is if cls is NoneType else None


def _converting(annotation: Any) -> Rule | None:
    parts = get_args(annotation)
    if annotation in (OptionalInt, OptionalFloat, Reduction):
        return _then(parts[0], reduction_name if annotation == Reduction else one)
    if annotation == OptionalText:
        return _then(str, lambda text: text or None)
    if annotation in (OptionalInts, OptionalFloats):
        return _then(annotation, lambda values: values or None)
    if parts[1:] == (NoneType,) and BOUNDARY.rules[parts[0]].wanted == "Tensor":
        return Rule("Tensor or None", _optional_tensor)
    if annotation is DType:
        return _then(DType, operator.attrgetter("_dtype"))
    return _then(ScalarValue, operator.attrgetter("_value")) if annotation is ScalarValue else None


_RULES = Rules(BOUNDARY.dialect._replace(own_rule=_converting))


def _serve(op: _Op, signature: Signature, count: int, keywords: Collection[str]) -> _Op:
    """What to call for a call of this outline: the op itself, if its arguments are just the op's."""
    names = [name for name in signature.positional if name != "del_"]
    declared = zip(reversed(signature.positional), reversed(signature.body.__defaults__ or ()))
    defaults = {name: signature.rules[name].read(value) for name, value in declared}
    if signature.returns is NoneType:
        op = _without_result(for_count(op, len(names)))
    if keywords:

        def by_name(*arguments: Any, **options: Any) -> Any:
            given = defaults | dict(zip(names, arguments)) | options
            return op(*[given[name] for name in names])

        return by_name
    if count > len(names):
        return lambda *arguments: op(*arguments[:-1])
    rest = tuple([defaults[name] for name in names[count:]])
    return (lambda *arguments: op(*arguments + rest)) if rest else op


def _without_result(op: _Op) -> _Op:
    def update(*arguments: Any) -> None:
        op(*arguments)

    return update


def _pair(overloads: Overloads, doc: str) -> Any:
    must = BOUNDARY.entry(overloads.bodies[0], overloads)
    must.__name__ = must.__qualname__ = f"Must{UNNAMED}"
    must.__doc__, must.__module__ = doc, __name__
    return must, twin(must)


_Pair: TypeAlias = tuple[Callable[_P, _A], Callable[_P, _B]]


@overload
def generated(op: _Op, signature: Callable[_P, None], doc: str) -> _Pair[_P, None, Error | None]: ...  # pyright: ignore[reportOverlappingOverload]
@overload
def generated(  # pyright: ignore[reportOverlappingOverload]
    op: _Op, signature: Callable[_P, tuple[_A, _B]], doc: str
) -> _Pair[_P, tuple[_A, _B], tuple[_A, _B, None] | tuple[None, None, Error]]: ...
@overload
def generated(  # pyright: ignore[reportOverlappingOverload]
    op: _Op, signature: Callable[_P, tuple[_A, _B, _C]], doc: str
) -> _Pair[_P, tuple[_A, _B, _C], tuple[_A, _B, _C, None] | tuple[None, None, None, Error]]: ...
@overload
def generated(  # pyright: ignore[reportOverlappingOverload]
    op: _Op, signature: Callable[_P, tuple[_A, _A, _A, _A]], doc: str
) -> _Pair[_P, tuple[_A, _A, _A, _A], tuple[_A, _A, _A, _A, None] | tuple[None, None, None, None, Error]]: ...
@overload
def generated(op: _Op, signature: Callable[_P, _A], doc: str) -> _Pair[_P, _A, Result[_A]]: ...
def generated(op: _Op, signature: _Op, doc: str) -> Any:
    """An op's `Must` function or method, and its twin."""
    receivers = int(signature.__code__.co_varnames[0] == "self")
    return _pair(Overloads(_RULES, [signature], receivers, functools.partial(_serve, op)), doc)


def in_place(op: _Op, signature: Callable[_P, None]) -> _Pair[_P, None, Error | None]:
    """`generated`, for the form that writes the op's result into the receiver."""
    return generated(functools.partial(ops.in_place, op), signature, f"`{UNNAMED}`, in place.")


def copy_form(view: _Op, signature: Callable[_P, Tensor]) -> _Pair[_P, Tensor, Result[Tensor]]:
    """`generated`, for the form of a view that has memory of its own."""
    return generated(copying(view), signature, "The view of this name without `Copy`, in memory of its own.")


def on_copy(update: _Op) -> _Op:
    """An op that writes to a tensor, as one that gives a changed copy."""

    def changed(x: Any, *arguments: Any) -> Any:
        update(copy := ops.clone(x), *arguments)
        return copy

    return changed


@functools.cache
def _with_outs(body: Any, outs: tuple[str, ...], dropped: tuple[str, ...] = ()) -> _Op:
    """A stand-in with `body`'s signature, but for tensors to write to, which follow any receiver."""
    names = body.__code__.co_varnames[: body.__code__.co_argcount]
    receivers, kept = int(names[0] == "self"), [name for name in names if name not in dropped]
    hints = {name: hint for name, hint in body.__annotations__.items() if name not in dropped}
    tensor = Self if receivers else (get_args(hints["return"]) or [hints["return"]])[0]
    form = shown_as(body, dict.fromkeys(outs, tensor) | hints, [*kept[:receivers], *outs, *kept[receivers:]])
    defaults = [*zip(reversed(names), reversed(body.__defaults__ or ()))]
    form.__defaults__ = tuple([value for name, value in reversed(defaults) if name not in dropped])
    return form


def _writing(must: _Op, outs: tuple[str, ...], dropped: tuple[str, ...] = ()) -> Any:
    source: Any = overloads_of(must)
    first = source.receivers

    def serve(signature: Signature, count: int, keywords: Collection[str]) -> _Op:
        placed = min(max(count - first, 0), len(outs))  # how many of `outs` come by position
        plain = source.target(source.signatures[0], count - placed, {*keywords} - {*outs})
        if first == placed == len(outs) and not dropped:
            return lambda self, out, *rest, **options: ops.into(out, plain, self, *rest, **options)

        def write(*arguments: Any, **options: Any) -> Any:
            targets = (*arguments[first : first + placed], *map(options.pop, outs[placed:]))
            rest = arguments[:first] + arguments[first + placed :]
            if dropped:  # only `del_` can follow the dtype
                rest = rest[: source.signatures[0].positional.index("dtype")]
                options["dtype"] = dtype_for(dtype_of(targets[0]))
            return ops.into(targets if outs[1:] else targets[0], plain, *rest, **options)

        return write

    doc = f"`{must.__name__.removeprefix('Must')}`, written into `{'`, `'.join(outs)}`."
    return _pair(Overloads(source.rules, [_with_outs(source.bodies[0], outs, dropped)], first, serve), doc)


def out_form(
    must: Callable[Concatenate[Any, _P], TensorBase],
) -> _Pair[Concatenate[Any, Tensor, _P], Tensor, Result[Tensor]]:
    """A `Must` method's `Out` form and its twin. `out` comes first, and is resized to take the result."""
    return _writing(must, ("out",))


def function_out_form(must: Callable[_P, Tensor]) -> _Pair[Concatenate[Tensor, _P], Tensor, Result[Tensor]]:
    """`out_form`, for a function."""
    return _writing(must, ("out",))


def filling_form(must: Callable[..., TensorBase]) -> _Pair[..., Tensor, Result[Tensor]]:
    """`out_form`, for a `@checked` factory. It takes no dtype and device, since `out` has them."""
    return _writing(must, ("out",), ("dtype", "device"))


def outs_form(must: _Op, *outs: str) -> _Pair[..., tuple[Tensor, ...], tuple[Any, ...]]:
    """`out_form`, for several results. The tensors that take them have these names."""
    return _writing(must, outs)
