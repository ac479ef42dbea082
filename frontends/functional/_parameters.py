"""Models as plain values: finding their parameters, and building new ones around others."""

import copy
import dataclasses
import gc
import types
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, TypeVar, runtime_checkable

from ...core import ops
from ...core.autograd.graph import requires_grad
from ...core.errors import ArgumentError, ArgumentTypeError
from ...core.tensor import Tensor as CoreTensor
from ._autograd import Parameter, leaf
from ._dialect import expect, refuse_foreign, typed
from ._options import Device, check_available
from ._tensor import Tensor, as_tensor
from ._types import DType, core_dtype
from ._values import MutableTensor, converted, newMutableTensor

__all__ = [
    "HasForward", "Randomizable", "flattenParameters", "forward", "forwardStoch", "replaceParameters",
    "sample", "toDevice", "toType",
]  # fmt: skip

_Model = TypeVar("_Model")
_Sampled = TypeVar("_Sampled", covariant=True)

# Not looked into: a function or a class leads to its module's globals, which are no part of a model.
_OPAQUE = (type, types.ModuleType, types.FunctionType, types.FrameType, CoreTensor)


def _refuse_hidden_parameters(owner: object, attributes: Iterable[object]) -> None:
    seen, unvisited = set[int](), list(attributes)
    while unvisited:
        value = unvisited.pop()
        if isinstance(value, Parameter):
            raise ArgumentTypeError(
                "a {kind} holds parameters that could not be replaced; "
                "keep them in dataclass fields, tuples, lists or dicts",
                kind=type(owner).__name__,
            )
        if id(value) not in seen and not isinstance(value, _OPAQUE):
            seen.add(id(value))
            unvisited += gc.get_referents(value)


def _is_tensor(value: object) -> bool:
    return isinstance(value, (Parameter, CoreTensor))


def _rebuilt(value: Any, change: Callable[[Any], Any], is_part: Callable[[Any], bool]) -> Any:
    if is_part(value):
        return change(value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        fields = [field.name for field in dataclasses.fields(value) if hasattr(value, field.name)]
        others = [each for name, each in getattr(value, "__dict__", {}).items() if name not in fields]
        _refuse_hidden_parameters(value, others)
        record = copy.copy(value)  # not `replace`, whose `__post_init__` might draw new parameters
        for name in fields:
            object.__setattr__(record, name, _rebuilt(getattr(value, name), change, is_part))
        return record
    if not isinstance(value, tuple | list | dict):
        _refuse_hidden_parameters(value, [value])
        return value
    _refuse_hidden_parameters(value, getattr(value, "__dict__", {}).values())
    if isinstance(value, tuple):
        parts = [_rebuilt(part, change, is_part) for part in value]
        return getattr(type(value), "_make", type(value))(parts)
    container: Any = copy.copy(value)
    for key, part in value.items() if isinstance(value, dict) else enumerate(value):
        container[key] = _rebuilt(part, change, is_part)
    return container


def mapped(
    model: _Model, change: Callable[[Any], Any], is_part: Callable[[Any], bool] = _is_tensor
) -> _Model:
    """A model of the same types, with `change` applied in order to each parameter and tensor, or part."""
    try:
        return _rebuilt(model, change, is_part)
    except RecursionError:
        raise ArgumentError("the model contains itself, or is nested too deeply") from None


def parameters_of(model: object) -> list[Parameter]:
    """`flattenParameters`, raising the core's errors."""
    found: list[Any] = []
    mapped(model, lambda each: found.append(each) or each)
    return [each for each in found if isinstance(each, Parameter)]


def check_count(what: str, given: Sequence[object], parameters: Sequence[object]) -> None:
    """Refuse a list that does not have one item for each parameter."""
    if len(given) != len(parameters):
        raise ArgumentError(
            "there are {count} parameters, but {given} {what}",
            count=len(parameters),
            given=len(given),
            what=what,
        )


def _replaced(model: _Model, parameters: Sequence[Parameter]) -> _Model:
    supply = iter(parameters)
    return mapped(model, lambda each: next(supply) if isinstance(each, Parameter) else each)


def with_values(model: _Model, parameters: Sequence[Parameter], values: Sequence[Tensor]) -> _Model:
    """The model with a fresh leaf for each of its parameters. A shared one stays shared, if it can."""
    latest: dict[int, Parameter] = {}
    fresh = []
    for old, value in zip(parameters, values):
        if id(old) not in latest or not ops.equal(latest[id(old)].toDependent, value):
            latest[id(old)] = leaf(value)
        fresh.append(latest[id(old)])
    return _replaced(model, fresh)


@typed
def flattenParameters(model: object) -> list[Parameter]:
    """The `IndependentTensor`s in nested dataclasses, tuples, lists and dicts, in order."""
    return parameters_of(model)


@typed
def replaceParameters(model: _Model, parameters: Sequence[Parameter]) -> _Model:
    """A new model of the same types, with these parameters in `flattenParameters` order."""
    check_count("replacements", parameters, parameters_of(model))
    return _replaced(model, parameters)


@typed
def toType(dtype: DType, model: _Model) -> _Model:
    """A tensor, or every tensor in a model, in another dtype. Parameters become new leaves."""
    leaves: dict[int, Parameter] = {}

    def change(each: Any) -> Any:
        if isinstance(each, Parameter):
            t = each.toDependent
            return leaves.setdefault(id(each), leaf(converted(t, core_dtype(dtype)), requires_grad(t)))
        t = converted(as_tensor(each), core_dtype(dtype))
        return newMutableTensor(t) if isinstance(each, MutableTensor) else t

    refuse_foreign(model)
    return mapped(model, change)


@typed
def toDevice(device: Device, model: _Model) -> _Model:
    """A tensor or a model as it is, since the only device is the CPU."""
    check_available(device)
    refuse_foreign(model)
    return model


@runtime_checkable
class Randomizable(Protocol[_Sampled]):
    """A spec: anything with a `sample` method."""

    def sample(self) -> _Sampled:
        """A new model with random parameters."""
        ...


@runtime_checkable
class HasForward(Protocol):
    """A model with a `forward` method."""

    def forward(self, x: Any, /) -> Any:
        """The model's output."""
        ...


def sample(spec: Randomizable[_Model]) -> _Model:
    """`spec.sample()`: a new model, drawn from the global stream."""
    return expect("sample", "spec", Randomizable, spec).sample()


def forward(model: HasForward, x: Any) -> Any:
    """`model.forward(x)`."""
    return expect("forward", "model", HasForward, model).forward(x)


def forwardStoch(model: HasForward, x: Any) -> Any:
    """`model.forwardStoch(x)`, the pass that may use dropout; `forward` for a model without one."""
    model = expect("forwardStoch", "model", HasForward, model)
    return getattr(model, "forwardStoch", model.forward)(x)
