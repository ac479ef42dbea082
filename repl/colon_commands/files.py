"""`:load` and `:save`."""

import os
import re
from pathlib import Path

import numpy as np

from ...core.tensor import Tensor
from ...frontends import convert
from ..names import ready_value, variables
from ..scripts import is_lua, run_python, start_lua
from ..session import CommandError, Session
from ..subcommands._any_file import load_file, save_file
from ..subcommands._common import in_units, progress
from ..subcommands._tree import tree
from .operands import unwrapped

_QUOTED = re.compile(r"""(["'])(?P<name>.+?)\1(?:\s+(?P<rest>.*))?""", re.DOTALL)


def _path(name: str) -> Path:
    return Path(os.path.expanduser(name))


def _run_lua(session: Session, path: Path) -> None:
    lua = start_lua(session)
    if not session.speaks_lua:
        lua.put(variables(session.namespace))
    code = lua.run_file(path)
    session.namespace.update(lua.variables())
    if code:
        raise CommandError(f"{path} ended with code {code}")


def load(session: Session, argument: str) -> str | None:
    """Run a script among the session's variables, or make the contents of any other file the last result."""
    quoted = _QUOTED.fullmatch(argument)
    path = _path(quoted["name"] if quoted and not quoted["rest"] else argument)
    if not path.is_file():
        raise CommandError(f"{path} is a folder" if path.is_dir() else f"there is no file {path}")
    if is_lua(path):
        return _run_lua(session, path)
    if path.suffix.lower() == ".py":
        return run_python(path, session.namespace)
    with progress("Reading", path.stat().st_size):
        value = load_file(path, ready_value("Torch").Tensor)
    if isinstance(value, Tensor):
        return session.result(value)
    session.namespace["_"] = value
    return "\n".join(tree(value))


def save(session: Session, argument: str) -> str:
    """Write a value, and say what the format could not hold."""
    if quoted := _QUOTED.fullmatch(argument):
        name, expression = quoted["name"], quoted["rest"] or ""
    else:
        name, expression, *_ = *argument.split(maxsplit=1), ""
    path, value = _path(name), unwrapped(session.value_of(expression))
    if isinstance(value, np.ndarray):
        value = convert(value, ready_value("Torch"))
    verb = "Replaced" if path.exists() else "Wrote"
    notes = save_file(value, path)
    return "\n".join([*notes, f"{verb} {path} ({in_units(path.stat().st_size)})"])
