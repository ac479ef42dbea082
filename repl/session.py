"""Evaluating what the user types. Needs no terminal."""

import ast
import builtins
import codeop
import itertools
import linecache
from collections.abc import Iterable, Iterator
from types import CodeType, ModuleType
from typing import TYPE_CHECKING, Any

from . import reading
from .compiling import watching_kernels
from .names import bind_mentioned
from .settings import Settings

if TYPE_CHECKING:
    from . import lua

INPUT_PREFIX = "<input "

_input_numbers = itertools.count(1)


class CommandError(Exception):
    """A colon command that cannot do what was asked. Its text is the whole message."""


class Session:
    """A namespace, and the statements run in it."""

    def __init__(self) -> None:
        self.module = ModuleType("__main__")
        self.namespace: dict[str, Any] = vars(self.module)
        self.namespace["__builtins__"] = builtins
        self.settings = Settings()
        self.last_error: BaseException | None = None
        self.lua: lua.Session | None = None  # kept between visits
        self.speaks_lua = False
        self._compile: Any = codeop.Compile()  # remembers `from __future__` imports

    def _active_lua(self) -> "lua.Session | None":
        return self.lua if self.speaks_lua else None

    def statements(self, lines: Iterable[str]) -> Iterator[str]:
        """Lines as statements for `evaluate`, each in the language that the ones before have left."""
        return reading.statements(
            reading.unquoted(lines), lambda: (lua := self._active_lua()) and lua.is_complete
        )

    def split(self, text: str) -> Iterable[str]:
        """One entry at the prompt as statements. Lua stays whole, because its `local`s end with a chunk."""
        lines = text.splitlines(keepends=True)
        if self.speaks_lua and not any(line.strip() == ":python" for line in lines):
            return ["".join(reading.unquoted(lines))]
        return self.statements(lines)

    def is_ready(self, text: str) -> bool:
        """Whether Enter should run this text, or start another line."""
        if lua := self._active_lua():
            return bool(reading.COMMAND.fullmatch(text)) or lua.is_complete(text)
        return reading.is_ready(text)

    def evaluate(self, source: str) -> str | None:
        """Run Python, a colon command or a `name?`, and return the text to show, if there is any."""
        with watching_kernels():
            if command := reading.COMMAND.fullmatch(source):
                from . import colon_commands

                if lua := self._active_lua():
                    self.namespace.update(lua.variables())
                return colon_commands.run(self, command["name"], command["argument"])
            if source.strip() in ("exit", "quit") and source.strip() not in self.namespace:
                raise SystemExit
            if lua := self._active_lua():
                return lua.evaluate(source)
            if question := reading.QUESTION.fullmatch(source):
                from .explaining import explain

                marks = question["before"] or question["after"]
                return explain(self, question["first"] or question["last"], with_source=marks == "??")
            value = self.run(self.compile(source))
            return self.result(value, is_quiet=source.rstrip().endswith(";"))

    def compile(self, source: str) -> list[CodeType]:
        """Python as code for `run`, with the ready names that it mentions loaded."""
        name = f"{INPUT_PREFIX}{next(_input_numbers)}>"
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        module = ast.parse(source, name)
        _refuse_method_colon(module)
        last = module.body[-1] if module.body else None
        if isinstance(last, ast.Expr):
            module.body.pop()
        codes = [self._compile(module, name, "exec")]
        if isinstance(last, ast.Expr):
            codes.append(self._compile(ast.Expression(last.value), name, "eval"))
        bind_mentioned(source, self.namespace)
        return codes

    def run(self, codes: Iterable[CodeType]) -> Any:
        """Run compiled source, and return the value of its last statement if that is an expression."""
        value = None
        for code in codes:
            value = eval(code, self.namespace)
        return value

    def value_of(self, expression: str) -> Any:
        """The value of a command's argument. With none, it is the last result."""
        if not expression and "_" not in self.namespace:
            raise CommandError("there is no last result yet; give an expression")
        codes = self.compile(expression or "_")
        if len(codes) == 1:
            raise CommandError(f"expected an expression, but got `{expression}`")
        return self.run(codes)

    def result(self, value: object, is_quiet: bool = False) -> str | None:
        """Keep a value as `_`, and return its text."""
        if value is None:
            return None
        self.namespace["_"] = value
        from .formatting import format_value

        return None if is_quiet else format_value(value, self.settings)


def _refuse_method_colon(module: ast.Module) -> None:
    """Lua's `x:zero()` is valid Python, an annotation, and would do nothing that was meant."""
    for node in module.body:
        if isinstance(node, ast.AnnAssign) and not node.value and isinstance(node.annotation, ast.Call):
            call = f"{ast.unparse(node.target)}.{ast.unparse(node.annotation)}"
            raise SyntaxError(f"Python calls a method with a dot: {call}. `:lua` switches to Lua.")
