"""An archive's code, parsed: its classes and functions by name, and the types that they declare."""

import ast
import contextlib
import warnings
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ...core.tensor import Tensor
from .values import Key, Member, ScriptError

MOST_NESTING = 150
"""How deep statements and expressions may lie in one another."""


class Type(NamedTuple):
    """An annotation, such as `List[int]`. A class goes by its whole name."""

    name: str
    parts: tuple["Type", ...] = ()

    def __str__(self) -> str:
        if self.name == "Tuple" and not self.parts:
            return "Tuple[()]"
        return f"{self.name}[{', '.join(map(str, self.parts))}]" if self.parts else self.name


ANY = Type("Any")


def dotted(node: ast.AST) -> str:
    """The text of `a.b.c`, or "" for any other expression."""
    if isinstance(node, ast.Attribute) and (owner := dotted(node.value)):
        return f"{owner}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def type_of(node: ast.expr | None) -> Type:
    """The type that an annotation names."""
    match node:
        case ast.Constant(None):
            return Type("NoneType")
        case ast.Subscript(ast.Name("Final"), inner):
            return type_of(inner)
        case ast.Subscript(ast.Name(name), inner):
            return Type(name, tuple(map(type_of, inner.elts if isinstance(inner, ast.Tuple) else [inner])))
    return Type(dotted(node)) if node and dotted(node) else ANY


def literal(node: ast.AST) -> Any:
    """The number, string, bool or None that a node spells, or else `...`."""
    match node:
        case ast.Constant(str(text)):
            with contextlib.suppress(UnicodeError):
                return text.encode("latin-1").decode()  # it is written as escapes of UTF-8's bytes
            return text
        case ast.Constant(int(value)) if value > 2**63:
            return ...
        case ast.Constant(value) if not isinstance(value, bytes):
            return value
        case ast.Name("inf" | "nan" as name):
            return float(name)
        case ast.UnaryOp(ast.USub(), operand) if isinstance(value := literal(operand), int | float | complex):
            return -value
    return ...


class Function:
    """A function or a method. `run` takes every argument by position."""

    def __init__(self, program: "Program", name: str, node: ast.FunctionDef) -> None:
        self.program, self.name, self.node = program, name, node
        self.types = {each.arg: type_of(each.annotation) for each in node.args.args}
        self.run = self._first_run

    def _first_run(self, arguments: Any) -> Any:
        from .compiler import compiled

        self.run = compiled(self)
        return self.run(arguments)

    def __repr__(self) -> str:
        return f"<function {self.name!r}>"


class Class:
    """A module's class, a plain one, a named tuple or an enum. `base` says which."""

    def __init__(self, program: "Program", name: str, node: ast.ClassDef) -> None:
        self.name, self.base = name, dotted(node.bases[0]) if node.bases else ""
        self.types: dict[str, Type] = {}
        self.methods: dict[str, Function] = {}
        self.members: dict[str, Member] = {}
        self._lists: dict[str, list[str]] = {}
        for statement in node.body:
            match statement:
                case ast.FunctionDef(method):
                    self.methods[method] = Function(program, f"{node.name}.{method}", statement)
                case ast.AnnAssign(ast.Name(attribute), annotation):
                    self.types[attribute] = type_of(annotation)
                case ast.Assign([ast.Subscript(ast.Name("__annotations__"), key)], annotation):
                    self.types[str(literal(key))] = type_of(annotation)
                case ast.Assign([ast.Name(list_name)], ast.List(items)):
                    self._lists[list_name] = [str(literal(item)) for item in items]
                case ast.Assign([ast.Name(member)], value) if isinstance(literal(value), Key):
                    self.members[member] = Member(name, member, literal(value))

    def listed(self, what: str) -> list[str]:
        """The names of its "parameters", "buffers", "forward_hooks" or "forward_pre_hooks"."""
        return self._lists.get(f"__{what}__", [])


def _check_nesting(tree: ast.AST) -> None:
    level = [tree]
    for _ in range(MOST_NESTING):
        if not (level := [child for node in level for child in ast.iter_child_nodes(node)]):
            return
    raise RecursionError


def _parsed(path: str, source: bytes) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source.decode())
        _check_nesting(tree)
    except (SyntaxError, ValueError) as error:
        raise ScriptError("cannot parse {path}: {reason}", path=path, reason=str(error)) from None
    except (RecursionError, MemoryError):  # the second is how Python's parser says so
        raise ScriptError("{path} is nested more than {most} deep", path=path, most=MOST_NESTING) from None
    return tree


class Program:
    """The code and constants of one archive, for one dialect's tensors."""

    def __init__(self, code: Mapping[str, bytes], version: int = 0, tensor: type[Tensor] = Tensor) -> None:
        self.code, self.version, self.tensor = dict(code), version, tensor
        self.constants: list[Any] = []
        self.classes: dict[str, Class] = {}
        self._functions: dict[str, Function] = {}
        for path, source in code.items():
            home = path.removeprefix("code/").removesuffix(".py").replace("/", ".")
            for node in _parsed(path, source).body:
                if isinstance(node, ast.ClassDef):
                    self.classes[f"{home}.{node.name}"] = Class(self, f"{home}.{node.name}", node)
                elif isinstance(node, ast.FunctionDef):
                    self._functions[f"{home}.{node.name}"] = Function(self, node.name, node)

    def find(self, name: str) -> Function | Class | Member:
        """What a whole name stands for."""
        owner, _, last = name.rpartition(".")
        found = self._functions.get(name) or self.classes.get(name)
        if cls := self.classes.get(owner):
            found = found or cls.methods.get(last) or cls.members.get(last)
        if found is None and name.startswith("__torch__.torch.classes."):
            raise ScriptError("it needs {name}, a class of libtorch's own, as quantized models do", name=name)
        if found is None:
            raise ScriptError("the archive does not define {name}", name=name)
        return found

    def functions(self) -> Iterator[Function]:
        """Every function and method."""
        yield from self._functions.values()
        for cls in self.classes.values():
            yield from cls.methods.values()

    def parts_of(self, declared: Type, value: Any) -> tuple[Type, list[Type]]:
        """A container's type, out of any `Optional`, and the type of each of its values."""
        if declared.name in ("Optional", "Union"):
            names = ("Dict",) if type(value) is dict else ("List", "Tuple")
            fitting = (each for each in declared.parts if each.name in names or each.name in self.classes)
            declared = next(fitting, ANY)
        if (cls := self.classes.get(declared.name)) and cls.base == "NamedTuple":
            declared = Type("Tuple", tuple(cls.types.values()))
        if declared.name == "Tuple" and len(declared.parts) == len(value):
            return declared, [*declared.parts]
        if declared.name == ("Dict" if type(value) is dict else "List") and declared.parts:
            return declared, [declared.parts[-1]] * len(value)
        return ANY, [ANY] * len(value)
