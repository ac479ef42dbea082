"""Running a file of Python or Lua in a session."""

import importlib.util
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .compiling import watching_kernels
from .names import bind_mentioned
from .session import CommandError, Session

SCRIPT_VARIABLE = "_TENSORGLOT_SCRIPT"


def is_lua(path: Path) -> bool:
    """Whether a script is for Torch7's `th`, by its suffix or else by its first line."""
    if path.suffix or not path.is_file():
        return path.suffix.lower() == ".lua"
    with path.open("rb") as file:
        return re.match(rb"#!.*[/ ](th|luajit|lua)\b", file.readline()) is not None


def run_python(path: Path, namespace: dict[str, Any]) -> None:
    """Run a file with the ready names defined."""
    try:
        source = importlib.util.decode_source(path.read_bytes())
    except (SyntaxError, UnicodeDecodeError):
        raise CommandError(
            f"{path} is not UTF-8 text, and declares no other encoding that it is in"
        ) from None
    code = compile(source, str(path.absolute()), "exec", dont_inherit=True)
    bind_mentioned(source, namespace)
    exec(code, namespace)


@contextmanager
def _needing_lua() -> Iterator[Any]:
    from . import lua

    try:
        yield lua
    except lua.Unavailable as error:
        raise CommandError(str(error)) from None


def start_lua(session: Session) -> Any:
    """The session's Lua interpreter, which is started if need be."""
    with _needing_lua() as lua:
        session.lua = session.lua or lua.Session()
    return session.lua


def run_main(
    session: Session, path: Path | None, arguments: Sequence[str], stays: bool, lua_first: Sequence[str] = ()
) -> int:
    """Run a script as `python` or `th` would. Lua's errors are printed and become the exit code."""
    with watching_kernels():
        if path is None or lua_first or is_lua(path):
            if not stays:
                with _needing_lua() as lua:
                    return lua.run_script(path, arguments, before=lua_first)
            code = start_lua(session).run_file(path, arguments, lua_first)
            session.speaks_lua = True
            return code
        sys.argv = [str(path), *arguments]
        sys.path.insert(0, str(path.resolve().parent))
        session.namespace["__file__"] = os.environ[SCRIPT_VARIABLE] = str(path.absolute())
        session.module.__spec__ = importlib.util.find_spec(".spawned", __package__)
        run_python(path, session.namespace)
        return 0
