"""Turning a function's syntax tree into closures.

Every value has a place in a frame, which is a list: arguments, constants, variables and partial results. A
step reads some places and writes one. A place is used again once its variable is dead, which frees the
tensor in it. Only the syntax that PyTorch writes is known, and a name is never looked up in Python.
"""

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ...core.errors import ArgumentTypeError
from . import operators, steps
from .program import Class, Function, Program, Type, dotted, literal, type_of
from .steps import Step
from .values import FAULTS, Object, ScriptError, as_key, reworded

_NAMESPACES = {"torch": "aten", "ops.aten": "aten"}
_BUILTINS = frozenset(
    {"bool", "complex", "float", "int", "len", "print", "sorted", "str", "chr", "ord", "hex", "bin", "oct"}
)
_HINTS = frozenset({"memory_format", "pin_memory", "implicit"})
"""Keywords that say only how memory is to be laid out."""


def _operator_named(name: str) -> str | None:
    """The whole name of the op that the code calls `name`, such as "aten::add", if that is an op's."""
    owner, _, last = name.rpartition(".")
    if owner in _NAMESPACES or name in _BUILTINS:
        return f"aten::{last}"
    return f"{owner.removeprefix('ops.')}::{last}" if owner.startswith("ops.") else None


def missing_ops(code: Mapping[str, bytes]) -> list[str]:
    """The ops that an archive's code names and that we lack, on whatever branch."""
    nodes = (node for function in Program(code).functions() for node in ast.walk(function.node))
    names = {_operator_named(dotted(node.func)) for node in nodes if isinstance(node, ast.Call)}
    return sorted(name for name in names if name and not operators.bodies_named(name))


def _unsupported(node: ast.AST) -> ScriptError:
    return ScriptError("this is not TorchScript that can be run: {text:.100}", text=ast.unparse(node))


class _Compiler:
    def __init__(self, function: Function) -> None:
        self.program, self.name = function.program, function.name
        self.frame: list[Any] = [None] * len(function.node.args.args)
        self.variables = {each.arg: place for place, each in enumerate(function.node.args.args)}
        self.free: list[int] = []
        self.dying: list[
            int
        ] = []  # the places of variables that the current statement reads for the last time
        self.scratch: list[int] = []  # the places that the current statement has borrowed
        self.steps: list[Step] = []
        self.lines: list[int] = []
        self.line = function.node.lineno

    # Places

    def constant(self, value: Any) -> int:
        self.frame.append(value)
        return len(self.frame) - 1

    def vacant(self) -> int:
        return self.free.pop() if self.free else self.constant(None)

    def borrowed(self) -> int:
        self.scratch.append(self.vacant())
        return self.scratch[-1]

    def result(self, operands: Sequence[int], into: int | None) -> int:
        """Where a step is to write: `into`, or else over a partial result that it has no more use for."""
        spent = [place for place in operands if place in self.scratch]
        return into if into is not None else spent[0] if spent else self.borrowed()

    def variable(self, target: ast.expr | None) -> int:
        if not isinstance(target, ast.Name):
            raise _unsupported(target or ast.Pass())
        if target.id not in self.variables:
            self.variables[target.id] = self.vacant()
        return self.variables[target.id]

    def emit(self, step: Step) -> None:
        self.steps.append(step)
        self.lines.append(self.line)

    # Statements

    def block(self, fill: Callable[[], object]) -> Step:
        """The steps that `fill` emits, as one."""
        outer, line = (self.steps, self.lines), self.line
        self.steps, self.lines = [], []
        fill()
        inner = steps.block(self.steps, self.lines, self.name)
        (self.steps, self.lines), self.line = outer, line
        return inner

    def suite(self, statements: Sequence[ast.stmt]) -> Step:
        return self.block(lambda: [self.statement(each) for each in statements])

    def body(self, statements: Sequence[ast.stmt]) -> int:
        """A function's statements, and the place of its result. PyTorch moves every `return` to the end."""
        mentions = [[node.id for node in ast.walk(each) if type(node) is ast.Name] for each in statements]
        last_use = {name: position for position, names in enumerate(mentions) for name in names}
        for position, statement in enumerate(statements[:-1]):
            dead = [name for name in dict.fromkeys(mentions[position]) if last_use[name] == position]
            if isinstance(statement, ast.Assign):
                self.dying = [self.variables[name] for name in dead if name in self.variables]
            self.statement(statement)
            taken = {self.variables.get(name) for name in mentions[position] if last_use[name] > position}
            self.free += {self.variables.pop(name) for name in dead if name in self.variables} - taken
            self.dying = []
        return self.ending(statements[-1])

    def ending(self, statement: ast.stmt) -> int:
        if not isinstance(statement, ast.Return):
            self.statement(statement)
            return self.constant(None)
        self.line = statement.lineno
        return self.value(statement.value or ast.Constant(None))

    def statement(self, node: ast.stmt) -> None:
        self.line, outer, self.scratch = node.lineno, self.scratch, []
        match node:
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                self.assignment(target, value)
            case ast.Expr(value):
                self.value(value)
            case ast.If(test, body, otherwise):
                self.emit(steps.branch(self.value(test), self.suite(body), self.suite(otherwise)))
            case ast.For(target, ast.Call(ast.Name("range"), [count], []), body, []):
                self.emit(steps.counted_loop(self.value(count), self.variable(target), self.suite(body)))
            case ast.While(test, body, []):
                flag = self.borrowed()
                self.emit(steps.loop(flag, self.block(lambda: self.value(test, flag)), self.suite(body)))
            case ast.With([ast.withitem(manager, target)], body):
                entered = self.variable(target) if target else self.borrowed()
                self.emit(steps.within(self.value(manager), entered, self.suite(body)))
            case ast.FunctionDef(name, ast.arguments(args=[]), [*body, last]):
                self.emit(self.suite(body))  # what is forked runs at once, and its future is its result
                self.emit(steps.move([self.ending(last)], [self.variable(ast.Name(name))]))
            case ast.Pass():
                pass
            case _:
                raise _unsupported(node)
        self.free += self.scratch
        self.scratch = outer

    def assignment(self, target: ast.expr, value: ast.expr) -> None:
        match target, value:
            case ast.Tuple(names), ast.Tuple(items) if len(names) == len(items):
                self.emit(steps.move(self.values(items), [*map(self.variable, names)]))
            case ast.Tuple(names), _:
                self.emit(steps.unpack(self.value(value), [*map(self.variable, names)]))
            case ast.Attribute(owner, name), _:
                places = [self.value(owner), self.constant(name), self.value(value)]
                self.call(steps.set_attribute, places, None)
            case ast.Name(name), _ if name not in self.variables:
                self.variables[name] = self.value(value, self.dying[-1] if self.dying else self.vacant())
            case _:
                self.value(value, self.variable(target))

    # Expressions. Each gives the place of its value, which is `into` if that is given.

    def values(self, nodes: Sequence[ast.expr]) -> list[int]:
        return [self.value(node) for node in nodes]

    def moved(self, place: int, into: int | None) -> int:
        if into is None:
            return place
        self.emit(steps.move([place], [into]))
        return into

    def call(self, function: Callable[..., Any], places: Sequence[int], into: int | None) -> int:
        into = self.result(places, into)
        self.emit(steps.call(function, places, into))
        return into

    def is_global(self, name: str) -> bool:
        return bool(name) and name.partition(".")[0] not in self.variables

    def value(self, node: ast.expr, into: int | None = None) -> int:
        if isinstance(node, ast.Name) and node.id in self.variables:
            return self.moved(self.variables[node.id], into)
        if (plain := literal(node)) is not ...:
            return self.moved(self.constant(plain), into)
        if self.is_global(name := dotted(node)):
            return self.moved(self.constant(self.global_named(name)), into)
        match node:
            case ast.Attribute(owner, name) | ast.Call(ast.Name("getattr"), [owner, ast.Constant(str(name))]):
                into = self.result([place := self.value(owner)], into)
                self.emit(steps.attribute(place, literal(ast.Constant(name)), into))
                return into
            case ast.Call():
                return self.application(node, into)
            case ast.Subscript(container, key):
                return self.operator("aten::__getitem__", [container, key], [], into)
            case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):  # a complex number
                return self.operator(f"aten::{type(sign).__name__.lower()}", [left, right], [], into)
            case ast.List(items):
                return self.call(lambda *items: [*items], self.values(items), into)
            case ast.Tuple(items):
                return self.call(lambda *items: items, self.values(items), into)
            case ast.Dict(keys, items) if None not in keys:
                places = self.values([part for pair in zip(keys, items) for part in pair if part])
                return self.call(lambda *parts: dict(zip(map(as_key, parts[::2]), parts[1::2])), places, into)
        raise _unsupported(node)

    def global_named(self, name: str) -> Any:
        numbered = re.fullmatch(r"CONSTANTS\.c([0-9]{1,9})", name)
        if numbered and int(numbered[1]) < len(self.program.constants):
            return self.program.constants[int(numbered[1])]
        if isinstance(found := self.program.find(name), Class):
            raise ScriptError("the class {name} is used as a value", name=name)
        return found

    def application(self, node: ast.Call, into: int | None) -> int:
        name = dotted(node.func)
        if self.is_global(name) and (operator := _operator_named(name)):
            return self.operator(operator, node.args, node.keywords, into)
        if node.keywords:
            raise _unsupported(node)
        match name if self.is_global(name) else "", node.args:
            case "annotate", [declared, inner] if type_of(declared).name in ("number", "int", "float"):
                kind = type_of(declared).name
                return self.operator("aten::" + kind.replace("number", "ScalarImplicit"), [inner], [], into)
            case ("annotate" | "unchecked_cast", [_, inner]) | ("fork", [inner]):
                return self.value(inner, into)
            case "fork", [function, *arguments]:
                return self.application(ast.Call(function, arguments, []), into)
            case "uninitialized", [_]:
                return self.moved(self.constant(None), into)
            case "isinstance", [inner, declared]:
                choices = declared.elts if isinstance(declared, ast.Tuple) else [declared]
                union = Type("Union", tuple(map(type_of, choices)))
                places = [self.constant(self.program), self.value(inner), self.constant(union)]
                return self.call(steps.is_instance, places, into)
            case _, arguments if cls := self.program.classes.get(name.removesuffix(".__new__")):
                if cls.base == "NamedTuple":
                    return self.value(ast.Tuple(arguments), into)
                if name.endswith(".__new__"):
                    return self.call(Object, [self.constant(cls)], into)
        if isinstance(node.func, ast.Attribute) and not self.is_global(name):
            if node.func.attr == "tolist":
                return self.operator("prim::tolist", [node.func.value, *node.args], [], into)
            into = self.result(places := self.values([node.func.value, *node.args]), into)
            self.emit(steps.method_call(node.func.attr, places, into))
            return into
        return self.call(steps.call_function, self.values([node.func, *node.args]), into)

    def operator(
        self, name: str, arguments: Sequence[ast.expr], keywords: Sequence[ast.keyword], into: int | None
    ) -> int:
        op = operators.entry(name, self.program.tensor, self.program.version)
        keywords = [each for each in keywords if each.arg not in _HINTS]
        read = self.operand if operators.is_for_tensors(name) else self.value
        places = [read(each) for each in [*arguments, *[keyword.value for keyword in keywords]]]
        if not keywords:
            return self.call(op, places, into)
        names, count = [str(each.arg) for each in keywords], len(arguments)
        return self.call(lambda *all: op(*all[:count], **dict(zip(names, all[count:]))), places, into)

    def operand(self, node: ast.expr) -> int:
        """`value`, for an op that neither keeps nor changes a list, so that one of literals is made once."""
        if isinstance(node, ast.List) and not any(map(dotted, node.elts)):
            items = [*map(literal, node.elts)]
            if ... not in items:
                return self.constant(items)
        return self.value(node)


def compiled(function: Function, statements: Sequence[ast.stmt] = ()) -> Callable[[Sequence[Any]], Any]:
    """What runs a function, or other statements in its place, given all of its arguments."""
    compiler, count = _Compiler(function), len(function.node.args.args)
    try:
        result = compiler.body(statements or function.node.body)
    except FAULTS as fault:
        raise steps.located(reworded(fault), function.name, compiler.line) from None
    return steps.function(
        compiler.steps, compiler.lines, function.name, count, compiler.frame[count:], result
    )


def default_of(function: Function, name: str) -> Any:
    """The value of a parameter that a caller has left out."""
    arguments = function.node.args
    defaults = {each.arg: value for each, value in zip(arguments.args[::-1], arguments.defaults[::-1])}
    if name not in defaults:
        raise ArgumentTypeError("{function} needs the argument '{name}'", function=function.name, name=name)
    ending = ast.Return(defaults[name], lineno=defaults[name].lineno)
    return compiled(function, [ending])([None] * len(arguments.args))
