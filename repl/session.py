"""Evaluating what the user types. Needs no terminal."""

import ast
import codeop
import importlib
import linecache
import traceback
from collections.abc import Iterable, Iterator
from typing import Any

FACADES = {
    "torch": "lua_style",
    "Torch": "ruby_style",
    "F": "functional",
    "ts": "indexer",
    "nd4j": "nd4j_style",
}
_INPUT_PREFIX = "<input "
_CONTINUATIONS = ("else", "elif", "except", "finally")


def ready_namespace() -> dict[str, Any]:
    """The names that a session starts with: each facade under its usual name, and `convert`."""
    from ..frontends import convert

    facades = {
        alias: importlib.import_module(f"..frontends.{name}", __package__) for alias, name in FACADES.items()
    }
    return {"__name__": "__main__", "convert": convert, **facades}


def is_complete(source: str, mode: str = "single") -> bool:
    """Whether more lines could not help: the source is a whole statement, or is already wrong."""
    try:
        return codeop.compile_command(source, symbol=mode) is not None
    except (SyntaxError, ValueError, OverflowError):
        return True


def statements(lines: Iterable[str]) -> Iterator[str]:
    """Piped lines, grouped as a script groups them: a block ends where the indentation does."""
    block = ""
    for line in lines:
        starts_anew = (
            line[:1].strip()
            and not line.startswith("#")
            and line.split()[0].rstrip(":*") not in _CONTINUATIONS
        )
        if block and starts_anew and is_complete(block, "exec"):
            yield block
            block = ""
        block += line
    if block.strip():
        yield block


class Session:
    """A namespace, and the statements run in it."""

    def __init__(self) -> None:
        self.namespace = ready_namespace()
        self._inputs = 0

    def evaluate(self, source: str) -> str | None:
        """Run statements. If the last is an expression with a value, keep it as `_` and return its text."""
        self._inputs += 1
        name = f"{_INPUT_PREFIX}{self._inputs}>"
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        module = ast.parse(source, name)
        last = module.body.pop() if module.body and isinstance(module.body[-1], ast.Expr) else None
        exec(compile(module, name, "exec"), self.namespace)
        if not isinstance(last, ast.Expr):
            return None
        value = eval(compile(ast.Expression(last.value), name, "eval"), self.namespace)
        if value is None:
            return None
        self.namespace["_"] = value
        return repr(value)


def describe_error(error: BaseException) -> str:
    """An error with the user's own frames only."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename.startswith(_INPUT_PREFIX)
    ]
    where = traceback.format_list(frames) if len(frames) > 1 else []
    what = (
        traceback.format_exception_only(error)
        if isinstance(error, SyntaxError)
        else [f"{type(error).__name__}: {error}"]
    )
    return "".join(where + what).rstrip()
