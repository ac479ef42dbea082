"""Errors as a few lines: the user's own frames, the message, and a hint if there is one."""

import linecache
import re
import sys
import sysconfig
import traceback
from pathlib import Path

from .session import INPUT_PREFIX, CommandError, Session
from .settings import styled

_ROOT = Path(__file__).parent.parent
_ENGINE = tuple(str(_ROOT / package / "_")[:-1] for package in ("core", "frontends", "repl"))
_LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    "<frozen ",
    "<string>",
)
_MOST_CHAINED = 5


def _users_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """The frames that are neither the engine's nor those of a library that it called."""
    frames, is_engines = [], False
    for frame in traceback.extract_tb(error.__traceback__):
        name = frame.filename
        is_engines = name.startswith(_ENGINE) or (is_engines and name.startswith(_LIBRARIES))
        if not is_engines:
            frames.append(frame)
    return frames


def _is_lone_line(frames: list[traceback.FrameSummary]) -> bool:
    """Whether the frames would only repeat the one line that was just typed."""
    if len(frames) != 1 or not frames[0].filename.startswith(INPUT_PREFIX):
        return False
    return len("".join(linecache.getlines(frames[0].filename)).strip().split("\n")) == 1


def _message(error: BaseException) -> str:
    from ..core.errors import LAYOUT, escaped

    kind = type(error)
    if isinstance(error, CommandError) or kind.__name__ == "LuaError":
        return escaped(str(error), keep=LAYOUT)
    text = escaped("".join(traceback.format_exception_only(error)).rstrip(), keep=LAYOUT)
    if kind.__module__.startswith("tensorglot."):
        text = text.removeprefix(f"{kind.__module__}.")
    return text.replace(kind.__name__, styled(kind.__name__, sys.stderr, fg="red", bold=True), 1)


def _described(error: BaseException, depth: int = 0) -> str:
    frames = _users_frames(error)
    where = [] if _is_lone_line(frames) else traceback.format_list(frames)
    lines = ["Traceback (most recent call last):\n", *where] if where else []
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    if cause is not None and depth < _MOST_CHAINED and _users_frames(cause):
        lines.insert(0, f"{_described(cause, depth + 1)}\n\nThat led to:\n\n")
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    return "\n".join(["".join(lines) + _message(error), *(_described(each, depth + 1) for each in members)])


def describe_error(error: BaseException, session: Session) -> str:
    """An error as the REPL reports it."""
    if isinstance(error, KeyboardInterrupt):
        return "KeyboardInterrupt"
    if isinstance(error, SyntaxError) and re.match(r"%\w", error.text or ""):
        return f"{_described(error)}\nCommands start with a colon here; :help lists them."
    if not isinstance(error, AttributeError | NameError | SyntaxError | TypeError):
        return _described(error)
    from .hints import hint_for

    hint = hint_for(error, session.namespace)
    if hint is None:
        return _described(error)
    text = re.sub(r"\. Did you mean: .*\Z", "", _described(error))  # Python's own guess, from 3.12
    return f"{text}\n{styled(hint, sys.stderr, fg='cyan')}"
