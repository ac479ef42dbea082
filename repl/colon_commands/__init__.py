"""The commands that start with a colon."""

import difflib
import glob
import os
import re
import textwrap
import traceback
from collections.abc import Callable
from typing import NamedTuple

from ...frontends import _phrasebook as book
from ..completion import Suggestion, complete_python, starting_with
from ..names import FACADES, variables
from ..scripts import start_lua
from ..session import CommandError, Session
from . import dialects, files, inspecting, options, plotting, timing


class _Command(NamedTuple):
    arguments: str  # as `:help` shows them; capitals are words, brackets mark what is optional
    summary: str
    run: Callable[[Session, str], str | None]


def _help(session: Session, name: str) -> str:
    if name and name.lstrip(":") not in _COMMANDS:
        raise CommandError(f"there is no command :{name.lstrip(':')}; `{name}?` explains a Python name")
    rows = [(f":{each} {command.arguments}", command.summary) for each, command in _COMMANDS.items()]
    rows = [row for row in rows if row[0].startswith(f":{name.lstrip(':')} ")] if name else rows + _HABITS
    margin = max(len(usage) for usage, _ in rows) + 2
    room = max(session.settings.room() - margin, 20)
    return "\n".join(
        session.settings.paint(usage.ljust(margin), bold=True)
        + f"\n{' ' * margin}".join(textwrap.wrap(summary, room))
        for usage, summary in rows
    )


def _trace(session: Session, _: str) -> str:
    if (error := session.last_error) is None:
        return "Nothing has failed yet."
    # A facade hides the core's error, whose frames are the ones wanted here.
    hidden = error.__context__ if error.__suppress_context__ and not error.__cause__ else None
    before = [*traceback.format_exception(hidden), "\nThe dialect reported that as:\n\n"] if hidden else []
    return "".join([*before, *traceback.format_exception(error)]).rstrip()


def _lua(session: Session, _: str) -> None:
    lua = start_lua(session)
    lua.put(variables(session.namespace))
    session.speaks_lua = True


def _python(session: Session, _: str) -> None:
    session.speaks_lua = False


def _quit(session: Session, _: str) -> None:
    raise SystemExit


_COMMANDS = {
    "as": _Command("DIALECT [expr]", "the same memory in another dialect", dialects.show_as),
    "how": _Command("NAME", "an op's spelling in every dialect", dialects.how),
    "info": _Command("[expr]", "a tensor's layout and statistics, or a model's weights", inspecting.info),
    "plot": _Command("[expr]", "a line (1-D), heat map (2-D) or picture (3 x H x W)", plotting.plot),
    "hist": _Command("[expr]", "a histogram", plotting.histogram),
    "who": _Command("", "your variables", inspecting.who),
    "time": _Command("expr", "how long it takes, over several runs", timing.time_it),
    "load": _Command("FILE", "read a tensor file into _, or run a script here", files.load),
    "save": _Command("FILE [expr]", "write a file in the format that its suffix names", files.save),
    "set": _Command("[OPTION VALUE]", "precision, abridge, edge, width or colour", options.set_option),
    "trace": _Command("", "the last error, with the engine's frames", _trace),
    "lua": _Command("", "switch to Torch7's Lua, with your tensors", _lua),
    "python": _Command("", "switch back", _python),
    "help": _Command("[COMMAND]", "this list", _help),
    "quit": _Command("", "leave, as Ctrl-D does", _quit),
}
_HABITS = [
    ("name?  name??", "help, source; Torch.*norm*? searches"),
    ("_", "the last result, which [expr] defaults to"),
    ("Tab  Ctrl-R", "complete, search the history"),
    ("Ctrl-C", "stop a computation, and keep the variables"),
]


def run(session: Session, name: str, argument: str) -> str | None:
    """Carry out `:name argument`, and return its text."""
    name = {"?": "help", "q": "quit", "exit": "quit"}.get(name, name)
    if name not in _COMMANDS:
        close = difflib.get_close_matches(name.lower(), _COMMANDS, 1)
        advice = f"Did you mean :{close[0]}?" if close else ":help lists them."
        raise CommandError(f"There is no command :{name}. {advice}")
    command = _COMMANDS[name]
    if not command.arguments.startswith("[") and bool(argument) != bool(command.arguments):
        raise CommandError(f"Usage: :{name} {command.arguments}".rstrip())
    try:
        return command.run(session, argument)
    except CommandError as error:
        error.args = (f":{name}: {error}",)
        raise


def _words(kind: str, prefix: str) -> list[str]:
    if kind == "FILE":
        paths = glob.glob(glob.escape(os.path.expanduser(prefix)) + "*")
        return sorted(path + os.sep * os.path.isdir(path) for path in paths)
    if kind == "NAME":
        spelled = {phrase.word(facade) for phrase in book.PHRASES for facade in phrase.spellings()}
        return starting_with(prefix, filter(None, spelled))
    return starting_with(
        prefix, {"DIALECT": FACADES, "OPTION": options.NAMES, "COMMAND": _COMMANDS}.get(kind, ())
    )


def complete(session: Session, text: str) -> list[Suggestion]:
    """The ways to go on from what follows a colon."""
    name, space, rest = text.partition(" ")
    if not space:
        found = starting_with(name, _COMMANDS)
        return [Suggestion(each, len(name), lambda each=each: _COMMANDS[each].summary) for each in found]
    for kind in re.findall(r"\w+", _COMMANDS[name].arguments) if name in _COMMANDS else ():
        if kind == "expr":
            return complete_python(session, rest.lstrip())
        word, space, rest = rest.lstrip().partition(" ")
        if not space:
            return [Suggestion(each, len(word)) for each in _words(kind, word)]
    return []
