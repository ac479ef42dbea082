"""Every op that a model can call: ATen's, and the language's own. The shared boundary picks overloads."""

import functools
from collections.abc import Callable, Collection
from typing import Any, NoReturn

from ...core.errors import ArgumentError, DTypeError, EngineError
from ...core.tensor import Tensor
from .._aten import find, forms, types
from .._boundary import Boundary, Dialect, Rule, Signature, Wording, instance_of
from . import containers, numbers, tensors, texts
from .table import Body
from .values import ScriptError, kind_of, reworded

_TABLES = (numbers.OPS, containers.OPS, texts.OPS, tensors.OPS)
_REDUCTIONS = {0: "none", 1: "mean", 2: "sum"}


def _dtype(code: int) -> Any:
    if code not in tensors.DTYPES:
        raise DTypeError("there is no dtype with the code {code}, such as a quantized one", code=code)
    return tensors.DTYPES[code]


def _check_layout(code: int) -> None:
    if code:
        raise ArgumentError("the only layout is strided")


_OWN_RULES: dict[Any, Rule] = {
    types.ScalarType: instance_of("a dtype", int, reader=_dtype),
    types.Reduction: instance_of("a reduction", int, reader=_REDUCTIONS.__getitem__),
    types.Layout: instance_of("a layout", int, reader=_check_layout),
    types.Device: instance_of("a device", str),  # whichever it was saved for, a model runs on the CPU
    types.Generator: instance_of("a generator"),
}


class _Boundary(Boundary):
    def translate(self, name: str, failure: BaseException) -> Exception:
        """The core's error still, since it is the dialect that called the model which words it."""
        return failure if type(failure) is ScriptError else reworded(failure, before=f"{name}: ")


@functools.cache
def boundary_for(tensor: type[Tensor]) -> Boundary:
    """The checker for code whose tensors are of this class."""
    wording = Wording(given=lambda value, wanted: kind_of(value))
    return _Boundary(Dialect(lambda: tensor, {Exception: EngineError}, wording, own_rule=_OWN_RULES.get))


def bodies_named(name: str) -> list[Body]:
    """The overloads of an op such as "aten::add", in the order to try them. There are none if we lack it."""
    namespace, _, short = name.partition("::")
    op = find(short) if namespace == "aten" else None
    return [
        *[body for table in _TABLES for body in table.get(name, ())],
        *(forms.bodies_of(op) if op else ()),
    ]


def is_for_tensors(name: str) -> bool:
    """Whether an op is sure neither to change nor to give back a list that it is passed."""
    return name not in containers.OPS


def _serve(signature: Signature, count: int, keywords: Collection[str]) -> Body:
    target = forms.serving_out(signature, count, keywords)
    if signature.returns == types.ScalarType:
        return lambda *arguments, **options: tensors.CODES[target(*arguments, **options)]
    return target


def entry(name: str, tensor: type[Tensor], version: int) -> Body:
    """What to call for an op, as it was in this version of the format. One that we lack fails when called."""

    def missing(*arguments: Any, **options: Any) -> NoReturn:
        raise ScriptError("the op {name} is not supported", name=name)

    if not bodies_named(name):
        return missing
    return _entry(name, tensor, version <= tensors.LAST_VERSIONS.get(name, -1))


@functools.cache
def _entry(name: str, tensor: type[Tensor], is_old: bool) -> Callable[..., Any]:
    bodies = [*(tensors.OLD_OPS[name] if is_old else ()), *bodies_named(name)]
    return boundary_for(tensor).checked(
        bodies[0], bodies=bodies, receivers=0, serve=_serve, called=lambda own, first: name
    )
