"""Watching a model run, and noting its core ops as a graph.

The watcher is Python's profiling hook, so ops know nothing of it and cost nothing more. An op that has a rule
is noted whole. Any other is looked into, and what it makes by other means than ops is refused by name.
"""

import functools
import hashlib
import inspect
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from types import CodeType, FrameType
from typing import Any, NamedTuple

from .. import dtypes, ops
from ..autograd.graph import grad_mode
from ..ops import on_demand
from ..ops.indexing.subscripts import position_in
from ..storage import Array, Storage
from ..tensor import Tensor, array_of, count_of, dtype_of, from_array, shape_of, storage_of
from ..torch7 import ops as torch7
from .graph import INPUT, ExportError, Value, cast, constant, exported, refused, shaped
from .memory import Memory, Place

_CORE = __name__.removesuffix("onnx.tracing")
_WRITTEN = ("out", "target")  # the parameters whose old values an op does not read
_WRAPPERS = ("in_place", "into", "call", "widened")


class _Rule(NamedTuple):
    op: Callable[..., Any]
    marks: dict[str, Any]  # what tells it from other ops of the same code: its closure, or its `self`
    translate: Callable[..., Any] | None
    when: Callable[..., Any] | None


_rules: dict[CodeType, list[_Rule]] = defaultdict(list)


def _marks(op: Any) -> dict[str, Any]:
    marks = {name: cell.cell_contents for name, cell in zip(op.__code__.co_freevars, op.__closure__ or ())}
    return marks | ({"self": op.__self__} if inspect.ismethod(op) else {})


def _matching(table: dict[CodeType, list[_Rule]], frame: FrameType) -> _Rule | None:
    candidates, given = table.get(frame.f_code, ()), frame.f_locals
    return next((each for each in candidates if all(given[n] is v for n, v in each.marks.items())), None)


@functools.cache
def _made_ops() -> dict[CodeType, list[_Rule]]:
    """The ops that are closures, whose frames do not say their names."""
    table = defaultdict(list)
    for op in (vars(ops) | vars(on_demand)).values():
        if inspect.isfunction(op) and op.__closure__:
            table[op.__code__].append(_Rule(op, _marks(op), None, None))
    return table


def rule(*functions: Any, when: Callable[..., Any] | None = None) -> Callable[[Any], Any]:
    """Give ops their ONNX form: `translate(result, *arguments)`, with a `Value` for each tensor argument.

    The arguments come in the op's order, without `out`. `when(*arguments)`, if false, has the op looked into.
    """

    def register(translate: Any) -> Any:
        for op in functions:
            _rules[op.__code__].append(_Rule(op, _marks(op), translate, when))
        return translate

    return register


rule(torch7.integer_range)(None)  # it only checks indices

_READERS = {
    each.__code__
    for each in (
        *(ops.item, ops.to_list, ops.equal, ops.allclose, position_in, torch7.wide_total),
        *(Tensor.__array__, Tensor.__dlpack__),
    )
}


def tensors_in(value: Any) -> Iterator[Tensor]:
    """The tensors in nested lists, tuples and dicts."""
    if isinstance(value, Tensor):
        yield value
    elif isinstance(value, list | tuple) or type(value) is dict:
        for each in value.values() if isinstance(value, dict) else value:
            yield from tensors_in(each)


def mapped(function: Callable[[Any], Any], value: Any) -> Any:
    """Nested lists, tuples and dicts, with `function` of each tensor."""
    if isinstance(value, list | tuple):
        return getattr(value, "_make", type(value))([mapped(function, each) for each in value])
    if type(value) is dict:
        return {key: mapped(function, each) for key, each in value.items()}
    return function(value) if isinstance(value, Tensor) else value


def _module_of(frame: FrameType) -> str:
    return frame.f_globals.get("__name__", "")


def _arguments(op: Callable[..., Any], frame: FrameType) -> dict[str, Any]:
    """What an op has just been called with, by name and in order, through any wrapper."""
    names, rest, options, given = inspect.getargvalues(frame)
    count = frame.f_code.co_argcount
    positional = [given[name] for name in names[:count]] + list(given[rest] if rest else ())
    named = {name: given[name] for name in names[count:]} | (given[options] if options else {})
    bound = inspect.signature(op).bind(*positional[inspect.ismethod(op) :], **named)
    bound.apply_defaults()
    return bound.arguments


class _Call(NamedTuple):
    """A call into the core that has not returned."""

    frame: FrameType
    name: str
    tensors: list[Tensor]
    is_traced: bool  # whether an argument depends on the inputs
    finish: Callable[[Any], None] | None = None  # for one that is noted whole


class Trace:
    """One run of a model: its `inputs` and `outputs` as values, and its `results` as arrays.

    Layers in the modules named in `trusted` read values only to report them. Traces that share a
    `pool` hold one array for equal constants.
    """

    def __init__(
        self, model: Callable[..., Any], arguments: Any, trusted: Collection[str], pool: dict[Any, Array]
    ) -> None:
        self._trusted, self._pool = trusted, pool
        self._memories: dict[Storage, Memory] = {}
        self._constants: set[Storage] = set()
        self._calls: list[_Call] = []
        self._peeking: set[FrameType | None] = set()  # a facade's calls that hold an array, and may read it
        self._failure: Exception | None = None
        self.inputs: list[Value] = []
        arguments = mapped(self._input, arguments)
        self._top, previous = sys._getframe(), sys.getprofile()
        try:
            with grad_mode(False):
                sys.setprofile(self._watch)
                result = model(*arguments)
        finally:
            sys.setprofile(previous if callable(previous) else None)
            if enable := getattr(previous, "enable", None):  # cProfile's hook is not a function
                enable()
            del self._top
        if self._failure:
            raise self._failure
        results = _returned(result)
        if not results:
            raise ExportError("the model must return tensors, but returned none")
        self.outputs = [_as_output(self._read(x)) for x in results]
        self.results = [array_of(x).astype(exported(dtype_of(x))) for x in results]
        self._memories.clear()
        self._constants.clear()

    def _input(self, example: Tensor) -> Tensor:
        x = ops.clone(ops.detach(example))  # the model may write to it
        self.inputs.append(Value(INPUT, exported(dtype_of(x)), attributes={"index": len(self.inputs)}))
        self._write(x, self.inputs[-1])
        return x

    def _is_traced(self, x: Tensor) -> bool:
        return getattr(x, "_storage", None) in self._memories

    def _read(self, x: Tensor) -> Value:
        array = array_of(x)
        if self._is_traced(x) and array.size:
            buffer = storage_of(x).buffer
            if buffer.dtype != array.dtype and {buffer.dtype, array.dtype} != {dtypes.bool_, dtypes.uint8}:
                return refused(f"it views {buffer.dtype} memory as {array.dtype}", array.dtype, array.shape)
            return cast(self._memories[storage_of(x)].read(Place.of(x), buffer), array.dtype)
        value = constant(array)
        if value.array is not None:
            key = value.dtype, value.shape, hashlib.sha256(value.array).digest()
            value.array = self._pool[key] = self._pool[key] if key in self._pool else value.array.copy()
        return value

    def _write(self, x: Tensor, value: Value) -> None:
        if count_of(x):
            memory = self._memories.setdefault(storage_of(x), Memory())
            memory.write(Place.of(x), shaped(cast(value, storage_of(x).buffer.dtype), shape_of(x)))

    def _layer_of(self, frame: FrameType) -> FrameType | None:
        """The innermost method of a layer that led to this frame."""
        caller = frame
        while (caller := caller.f_back) and caller is not self._top:
            if caller.f_code.co_varnames[:1] == ("self",) and not _module_of(caller).startswith(_CORE):
                owner = type(caller.f_locals.get("self"))
                if any(hasattr(owner, method) for method in ("forward", "Forward", "ForwardT")):
                    return caller
        return None

    def _culprit(self, frame: FrameType) -> str:
        """The op that the model called, and the layer that it is in."""
        names = [call.name for call in self._calls if call.name.isidentifier() and call.name not in _WRAPPERS]
        name, layer = names[0] if names else frame.f_code.co_name, self._layer_of(frame)
        return f"{name} (in {type(layer.f_locals['self']).__name__})" if layer else name

    def _refuse_reading(self, frame: FrameType) -> None:
        if not ((layer := self._layer_of(frame)) and _module_of(layer) in self._trusted):
            raise ExportError(
                "cannot export the model: {op} takes values out of a tensor that depends on the input",
                op=self._culprit(frame),
            )

    def _watch(self, frame: FrameType, event: str, result: Any) -> None:
        calls = self._calls
        try:
            if event == "return" and calls and calls[-1].frame is frame:
                (calls[-1].finish or self._left)(result)
                calls.pop()
            elif event == "return" and frame in self._peeking:
                self._peeking.remove(frame)
                if result is not None and not list(tensors_in(result)):
                    self._refuse_reading(frame)
            elif event == "call" and not (calls and calls[-1].finish) and _module_of(frame).startswith(_CORE):
                self._enter(frame)
        except Exception as error:  # kept until the end, as the model might catch or reword it
            self._failure = error
            sys.setprofile(None)

    def _enter(self, frame: FrameType) -> None:
        code, given, calls = frame.f_code, frame.f_locals, self._calls
        found = _matching(_rules, frame)
        named = found or _matching(_made_ops(), frame)
        tensors = list(tensors_in([each for name, each in given.items() if name[0] != "."]))
        is_traced = any(map(self._is_traced, tensors))
        if code is from_array.__code__ and calls:
            is_traced = calls[-1].is_traced
        calls.append(_Call(frame, named.op.__name__ if named else code.co_name, tensors, is_traced))
        if found and is_traced:
            calls[-1] = calls[-1]._replace(finish=self._noting(found, frame))
        elif code is Storage.note_write.__code__:
            if given["self"] in self._memories or any(call.is_traced for call in calls[-3:]):
                self._spoil(given["self"], frame)
        elif is_traced and code in _READERS:
            self._refuse_reading(frame)
            calls[-1] = calls[-1]._replace(finish=lambda _: None)
        elif is_traced and code is array_of.__code__ and len(calls) == 1:
            self._peeking.add(frame.f_back)

    def _spoil(self, storage: Storage, frame: FrameType) -> None:
        shape = storage.buffer.shape
        value = refused(f"{self._culprit(frame)} has no ONNX form", storage.buffer.dtype, shape)
        self._memories.setdefault(storage, Memory()).write(Place(0, shape, (1,)), value)

    def _left(self, result: Any) -> None:
        """Sort the new tensors of a call that was looked into: they are constants, or were made unseen."""
        call = self._calls[-1]
        if not any(each.is_traced for each in self._calls):
            return
        if type(result) is float and len(self._calls) == 1:
            self._refuse_reading(call.frame)
        for x in tensors_in(result):
            if self._is_traced(x) or not count_of(x) or (storage := storage_of(x)) in self._constants:
                continue
            if call.is_traced and all(storage is not getattr(y, "_storage", None) for y in call.tensors):
                self._spoil(storage, call.frame)
            else:
                self._constants.add(storage)

    def _noting(self, found: _Rule, frame: FrameType) -> Callable[[Any], None] | None:
        """Read an op's arguments before it can overwrite them, and give what notes its results."""
        if (translate := found.translate) is None:
            return lambda _: None
        given = _arguments(found.op, frame)
        read = [each for name, each in given.items() if name not in (*_WRITTEN, "in_place")]
        if found.when and not found.when(*read):
            return None
        values, source = mapped(self._read, read), self._culprit(frame)
        versions = {storage_of(x): storage_of(x).version for x in tensors_in(read)}

        def finish(result: Any) -> None:
            # A result on an argument's memory, to which nothing was written, is only a view.
            results = list(tensors_in(result))
            if all(versions.get(storage_of(x)) == storage_of(x).version for x in results):
                return
            try:
                if any(dtype_of(x).kind == "c" for x in results):
                    raise ExportError("complex numbers")
                made = _flat(translate(result, *values))
            except ExportError as error:
                reason = f"{source} has no ONNX form for {error}"
                made = [refused(reason, dtype_of(x), shape_of(x)) for x in results]
            for x, value in zip(results, made, strict=True):
                _label(value, source)
                self._write(x, value)

        return finish


def _returned(result: Any) -> list[Tensor]:
    """A model's outputs in order. None is passed over, and an error, as gotch returns them, is raised."""
    if isinstance(result, list | tuple | Mapping):
        items = result.values() if isinstance(result, Mapping) else result
        return [x for item in items for x in _returned(item)]
    if isinstance(result, Exception):
        raise result
    if not isinstance(result, Tensor | None):
        raise ExportError("the model must return tensors, not {kind}", kind=type(result).__name__)
    return [] if result is None else [result]


def _as_output(value: Value) -> Value:
    """An output as a node of its own, even if it is an input, a constant or another output."""
    return Value("Identity", value.dtype, [value], shape=value.shape, source="the output")


def _flat(made: Value | Sequence[Any]) -> list[Value]:
    return [made] if isinstance(made, Value) else [value for each in made for value in _flat(each)]


def _label(value: Value | None, source: str) -> None:
    pending = [value]
    while pending:
        if (each := pending.pop()) and not each.source:
            each.source = source
            pending += each.operands
