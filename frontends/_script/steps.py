"""The closures that compiled code is made of. Each takes a frame, and is made from places in it."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from ...core.errors import EngineError
from .arguments import UNFIT, fitted
from .program import Function, Program, Type
from .values import FAULTS, Member, Object, ScriptError, kind_of, reworded

Frame: TypeAlias = list[Any]
Step: TypeAlias = Callable[[Frame], None]


def located(fault: BaseException, name: str, line: int) -> EngineError:
    """An error that says where in the code it arose. The innermost place stands."""
    if isinstance(fault, EngineError) and fault.op:
        return fault
    return reworded(fault, after=f" (in {name}, line {line})").during(name)


def _expected(wanted: str, value: object) -> ScriptError:
    return ScriptError("expected {wanted}, but got {kind}", wanted=wanted, kind=kind_of(value))


def _reader(places: Sequence[int]) -> Callable[[Frame], Sequence[Any]]:
    if len(places) > 1:
        return operator.itemgetter(*places)
    return operator.itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


def block(steps: list[Step], lines: list[int], name: str) -> Step:
    """Steps in turn. Each has a line in the function `name`."""

    def run(frame: Frame) -> None:
        for step in steps:
            try:
                step(frame)
            except FAULTS as fault:
                raise located(fault, name, lines[steps.index(step)]) from None

    return run


def function(
    steps: list[Step], lines: list[int], name: str, count: int, rest: Frame, result: int
) -> Callable[[Sequence[Any]], Any]:
    """`block` in a new frame, which has `count` arguments and then `rest`."""

    def run(arguments: Sequence[Any]) -> Any:
        if len(arguments) != count:
            raise ScriptError("{name} takes {count} arguments", name=name, count=count)
        frame = [*arguments, *rest]
        for step in steps:
            try:
                step(frame)
            except FAULTS as fault:
                raise located(fault, name, lines[steps.index(step)]) from None
        return frame[result]

    return run


def call(target: Callable[..., Any], places: Sequence[int], into: int) -> Step:
    """A call of one of the interpreter's own functions. The commonest counts pack no arguments."""
    (a, b, *_), read = (*places, 0, 0), _reader(places)

    def one(frame: Frame) -> None:
        frame[into] = target(frame[a])

    def two(frame: Frame) -> None:
        frame[into] = target(frame[a], frame[b])

    def several(frame: Frame) -> None:
        frame[into] = target(*read(frame))

    return {1: one, 2: two}.get(len(places), several)


def move(sources: Sequence[int], targets: Sequence[int]) -> Step:
    """An assignment of several values at once."""
    source, target, read = *[(*each, 0)[0] for each in (sources, targets)], _reader(sources)

    def one(frame: Frame) -> None:
        frame[target] = frame[source]

    def several(frame: Frame) -> None:
        for place, value in zip(targets, read(frame)):
            frame[place] = value

    return one if len(targets) == 1 else several


def unpack(source: int, targets: Sequence[int]) -> Step:
    """An assignment of a tuple's or a list's items."""

    def run(frame: Frame) -> None:
        values = frame[source]
        if type(values) is not tuple and type(values) is not list:
            raise _expected("a tuple or a list", values)
        if len(values) != len(targets):
            raise ScriptError("expected {count} values, but got {got}", count=len(targets), got=len(values))
        for place, value in zip(targets, values):
            frame[place] = value

    return run


def _lacking(owner: object, what: str, name: str) -> ScriptError:
    kind = owner.cls.name if type(owner) is Object else kind_of(owner)
    return ScriptError("{kind} has no {what} {name!r}", kind=kind, what=what, name=name)


def attribute(source: int, name: str, into: int) -> Step:
    """Reading an object's attribute, which is an item of a dict and never one of Python's."""

    def run(frame: Frame) -> None:
        owner = frame[source]
        if type(owner) is Object and name in owner.attributes:
            frame[into] = owner.attributes[name]
        elif type(owner) is Member and name in ("name", "value"):
            frame[into] = owner.name if name == "name" else owner.value
        else:
            raise _lacking(owner, "attribute", name)

    return run


def set_attribute(owner: object, name: str, value: Any) -> None:
    """Set an attribute that the object's class declares."""
    if type(owner) is not Object or name not in owner.cls.types:
        raise _lacking(owner, "attribute", name)
    owner.attributes[name] = value


def method_of(owner: object, name: str) -> Function:
    """One of the methods in the archive's code."""
    if type(owner) is not Object or name not in owner.cls.methods:
        raise _lacking(owner, "method", name)
    return owner.cls.methods[name]


def method_call(name: str, places: Sequence[int], into: int) -> Step:
    """A call of a method of the object in the first place."""
    read = _reader(places)

    def run(frame: Frame) -> None:
        arguments = read(frame)
        owner = arguments[0]
        if type(owner) is not Object or name not in owner.cls.methods:
            raise _lacking(owner, "method", name)
        frame[into] = owner.cls.methods[name].run(arguments)

    return run


def call_function(callee: object, *arguments: Any) -> Any:
    """Call one of the archive's functions."""
    if type(callee) is not Function:
        raise _expected("a function", callee)
    return callee.run(arguments)


def is_instance(program: Program, value: Any, declared: Type) -> bool:
    """Whether a value has a type, as it is."""
    return fitted(program, value, declared, exactly=True) is not UNFIT


def branch(test: int, then: Step, otherwise: Step) -> Step:
    """`if`."""

    def run(frame: Frame) -> None:
        if (flag := frame[test]) is False:
            otherwise(frame)
        elif flag is True:
            then(frame)
        else:
            raise _expected("a bool", flag)

    return run


def counted_loop(count: int, counter: int, body: Step) -> Step:
    """`for` over a range."""

    def run(frame: Frame) -> None:
        if type(frame[count]) is not int:
            raise _expected("an int", frame[count])
        for position in range(frame[count]):
            frame[counter] = position
            body(frame)

    return run


def loop(flag: int, test: Step, body: Step) -> Step:
    """`while`. The step `test` sets the flag."""

    def run(frame: Frame) -> None:
        test(frame)
        while frame[flag] is True:
            body(frame)
            test(frame)
        if frame[flag] is not False:
            raise _expected("a bool", frame[flag])

    return run


def within(source: int, entered: int, body: Step) -> Step:
    """`with`."""

    def run(frame: Frame) -> None:
        manager = frame[source]
        leave = method_of(manager, "__exit__")
        frame[entered] = method_of(manager, "__enter__").run([manager])
        try:
            body(frame)
        finally:
            leave.run([manager, None, None, None])

    return run
